#!/bin/sh
# One night of diffrig, for a CI matrix or for cron.
#   nightly.sh shard I/N [run options]     one shard, into $DIFFRIG_OUT/shards/I
#   nightly.sh merge [merge options]       all the shards, into $DIFFRIG_OUT/report
#   nightly.sh all N [run options]         N shards side by side on this machine, then the merge
# docs/nightly.md lists the DIFFRIG_ variables.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
out=${DIFFRIG_OUT:-diffrig-out/nightly}
date=${DIFFRIG_DATE:-$(date -u +%F)}
known=${DIFFRIG_KNOWN:-known-divergences.json}
regressions=${DIFFRIG_REGRESSIONS:-tests/regressions}
baseline=${DIFFRIG_BASELINE:-$out/last-report}

diffrig() {
  [ -z "${DIFFRIG_GAME:-}" ] || set -- "$@" --game "$DIFFRIG_GAME"
  node "$here/../dist/bin/diffrig.js" "$@"
}

shard() {
  part=$1
  shift
  [ ! -f "$known" ] || set -- --known "$known" "$@"
  [ ! -d "$regressions" ] || set -- --regressions "$regressions" "$@"
  # A finding is for the merge to report; only a shard that could not work fails here.
  diffrig run --nightly "$date" --time "${DIFFRIG_TIME:-30m}" --shard "$part" --keep-going --canary \
    --out "$out/shards/${part%/*}" "$@" || [ $? -eq 1 ]
}

merge() {
  if [ -f "$out/report/result.json" ]; then
    rm -rf "$out/last-report"
    mv "$out/report" "$out/last-report"
  fi
  [ ! -f "$baseline/result.json" ] || set -- --baseline "$baseline" "$@"
  status=0
  diffrig merge "$out"/shards/* --out "$out/report" "$@" || status=$?
  if [ -n "${GITHUB_STEP_SUMMARY:-}" ] && [ -f "$out/report/summary.md" ]; then
    cat "$out/report/summary.md" >>"$GITHUB_STEP_SUMMARY"
  fi
  return $status
}

all() {
  count=$1
  shift
  rm -rf "$out/shards"
  for index in $(seq "$count"); do shard "$index/$count" "$@" & done
  # A shard that failed is missing or marked, and so fails the merge.
  wait
  merge
}

case "${1:-} $#" in
  "shard 1" | "all 1") ;;
  "shard "* | "merge "* | "all "*)
    "$@"
    exit
    ;;
esac
sed -n '2,6s/^# //p' "$0" >&2
exit 2
