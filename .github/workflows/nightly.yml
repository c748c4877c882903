name: nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

# Two nights at once would each save the cache without the other.
concurrency: nightly-${{ github.ref }}

env:
  STATE: diffrig-out/nightly
  # A cache's key and an artifact's name cannot be used again when a job is re-run.
  TRY: ${{ github.run_id }}-${{ github.run_attempt }}

jobs:
  # One date for all shards, even if the night crosses midnight or its failed jobs are re-run later.
  date:
    runs-on: ubuntu-latest
    outputs:
      date: ${{ steps.today.outputs.date }}
    steps:
      - id: today
        run: echo "date=$(date -u +%F)" >> "$GITHUB_OUTPUT"

  shard:
    needs: date
    runs-on: ubuntu-latest
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v7
        with:
          # A known divergence is held against the commit that it was filed at.
          fetch-depth: 0
      - uses: actions/setup-node@v7
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      # The earlier nights, for their corpus.
      - uses: actions/cache/restore@v5
        with:
          path: ${{ env.STATE }}
          key: nights-${{ env.TRY }}
          restore-keys: nights-
      # A finding is for the merge to report, so only a shard that could not work fails here.
      - run: node dist/bin/diffrig.js nightly --out "$STATE" --date "$DATE" --shard "$SHARD" --time 60m --jobs 2 || test $? -eq 1
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
          DATE: ${{ needs.date.outputs.date }}
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: shard-${{ matrix.shard }}-${{ env.TRY }}
          path: ${{ env.STATE }}/shards/${{ matrix.shard }}

  merge:
    needs: [date, shard]
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          # The merge builds last night's commit, to learn each finding's age.
          fetch-depth: 0
      - uses: actions/setup-node@v7
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      # The newest cache has all the earlier nights, with every earlier try at this one.
      - id: restore
        uses: actions/cache/restore@v5
        with:
          path: ${{ env.STATE }}
          key: nights-${{ env.TRY }}
          restore-keys: nights-
      # Every try at every shard. The merge takes the last of each.
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          path: ${{ env.STATE }}/shards
      - run: exec node dist/bin/diffrig.js nightly --out "$STATE" --date "$DATE" --merge --github "report-$TRY"
        env:
          DATE: ${{ needs.date.outputs.date }}
      - uses: actions/cache/save@v5
        if: always() && steps.restore.outcome == 'success'
        with:
          path: ${{ env.STATE }}
          key: nights-${{ env.TRY }}
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: report-${{ env.TRY }}
          path: ${{ env.STATE }}/${{ needs.date.outputs.date }}
