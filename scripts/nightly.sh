#!/bin/sh
# One night of diffrig, for a CI matrix or for cron.
#   nightly.sh shard I/N [run options]     one shard, into $DIFFRIG_OUT/shards/I
#   nightly.sh merge [merge options]       all the shards, into $DIFFRIG_OUT/report
#   nightly.sh all N [run options]         N shards side by side on this machine, then the merge
# docs/nightly.md lists the DIFFRIG_ variables.
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
out=${DIFFRIG_OUT:-diffrig-out/nightly}
date=${DIFFRIG_DATE:-$(date -u +%F)}
known=${DIFFRIG_KNOWN:-known-divergences.json}
regressions=${DIFFRIG_REGRESSIONS:-tests/regressions}
baseline=${DIFFRIG_BASELINE:-$out/last-report}
children=
stopped=

fail() {
  echo "nightly.sh: $1" >&2
  exit 2
}

# Old built files would test old code, and be green.
build_if_stale() {
  for pair in "dist/bin/diffrig.js harness generators spellgrid" "engine-a/dist/cli.bundle.mjs engine-a/src" \
    "engine-b/dist/cli.bundle.mjs engine-b/src"; do
    # shellcheck disable=SC2086
    if ! (cd "$root" && set -- $pair && built=$1 && shift && [ -f "$built" ] && [ -z "$(find "$@" -newer "$built")" ]); then
      (cd "$root" && npm run build >&2) || fail "the built files are missing or older than the sources, and \"npm run build\" failed"
      return
    fi
  done
}

start() {
  [ -z "${DIFFRIG_GAME:-}" ] || set -- "$@" --game "$DIFFRIG_GAME"
  node "$root/dist/bin/diffrig.js" "$@" &
  children="$children $!"
}

# A shell runs a trap only while it waits for a command in the background. Each shard then writes its reports.
pass_on() {
  stopped=yes
  # shellcheck disable=SC2086
  [ -z "$children" ] || kill -s TERM $children 2>/dev/null || :
}

# Sets `status` to that of the last child.
await() {
  for child in $children; do
    status=0
    wait "$child" || status=$?
    [ -z "$stopped" ] || wait
  done
  children=
  [ -z "$stopped" ] || fail "stopped by a signal; add --resume to the same command to go on"
}

start_shard() {
  part=$1
  shift
  [ -z "${DIFFRIG_KNOWN:-}" ] && [ ! -f "$known" ] || set -- --known "$known" "$@"
  [ -z "${DIFFRIG_REGRESSIONS:-}" ] && [ ! -d "$regressions" ] || set -- --regressions "$regressions" "$@"
  # A night of a few seeds that was asked for by their number is whole when it has run them.
  case " $* " in
    *" --seeds"*) least=${DIFFRIG_MIN_SEEDS:-1} ;;
    *) least=${DIFFRIG_MIN_SEEDS:-100} ;;
  esac
  start run --nightly "$date" --time "${DIFFRIG_TIME:-30m}" --min-seeds "$least" --shard "$part" --keep-going --canary \
    --out "$out/shards/${part%/*}" "$@"
}

# Node's own exit code for a program that cannot load is 1 too, so only a result makes that a finding.
check_result() {
  [ "$status" -gt 1 ] || [ -f "$1/result.json" ] || fail "diffrig ended with code $status and wrote no result"
}

shard() {
  rm -f "$out/shards/${1%/*}/result.json"
  start_shard "$@"
  await
  check_result "$out/shards/${1%/*}"
  # A finding is for the merge to report; only a shard that could not work fails here.
  [ "$status" -le 1 ] || exit "$status"
}

merge() {
  # A report that was merged from these very shards is no earlier night.
  shards=$(cat "$out"/shards/*/run.json 2>/dev/null | cksum)
  if [ -f "$out/report/result.json" ] && [ "$shards" != "$(cat "$out/report/shards.sum" 2>/dev/null)" ]; then
    rm -rf "$out/last-report"
    mv "$out/report" "$out/last-report"
  fi
  rm -rf "$out/report"
  [ ! -f "$baseline/result.json" ] || set -- --baseline "$baseline" "$@"
  start merge "$out"/shards/* --nightly "$date" --out "$out/report" "$@"
  await
  check_result "$out/report"
  [ ! -f "$out/report/result.json" ] || echo "$shards" >"$out/report/shards.sum"
  if [ -n "${GITHUB_STEP_SUMMARY:-}" ] && [ -f "$out/report/summary.md" ]; then
    cat "$out/report/summary.md" >>"$GITHUB_STEP_SUMMARY"
  fi
  exit "$status"
}

all() {
  count=$1
  shift
  case " $* " in
    *" --resume "*) ;;
    *) rm -rf "$out/shards" ;;
  esac
  for index in $(seq "$count"); do start_shard "$index/$count" --jobs 1 "$@"; done
  # A shard that failed is missing or marked, and so fails the merge.
  await
  merge
}

case "${1:-} $#" in
  "shard 1" | "all 1") ;;
  "shard "* | "merge "* | "all "*)
    # Under nohup a shell cannot trap HUP, and so goes on.
    trap pass_on INT TERM HUP
    build_if_stale
    "$@"
    exit
    ;;
esac
sed -n '2,6s/^# //p' "$0" >&2
exit 2
