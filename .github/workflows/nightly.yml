name: Nightly

on:
  # A lane each, apart from one another and off the hour, when GitHub's schedulers are busiest.
  schedule:
    - cron: "17 2 * * *"
    - cron: "43 3 * * *"
  workflow_dispatch:
    inputs:
      lane:
        description: One lane of the config; all of them when empty
        type: string
      accept:
        description: Play nothing, and make the lane's last night its baseline
        type: boolean

permissions:
  contents: read

# Each night builds on the history of the one before.
concurrency:
  group: nightly-${{ github.ref }}

env:
  CONFIG: examples/nightly/nightly.yaml
  HISTORY: .rehearse/nightly
  LANE: ${{ github.event.schedule == '17 2 * * *' && 'reference' || github.event.schedule == '43 3 * * *' && 'behaviour' || inputs.lane }}

jobs:
  play:
    name: Shard ${{ matrix.shard }}
    if: ${{ !inputs.accept && !(github.event_name == 'schedule' && github.event.repository.fork) }}
    runs-on: ubuntu-latest
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
      - name: Build
        run: pnpm turbo build --filter=@rehearse/nightly... --output-logs=errors-only
      - name: Restore the history
        uses: actions/cache/restore@v5
        with:
          path: ${{ env.HISTORY }}
          key: nightly-history-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: nightly-history-
      - name: Play the shard
        # The verdict is the merge's to give, and it counts a lost shard as no verdict.
        continue-on-error: true
        env:
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        run: node apps/nightly/bin/rehearse-nightly.js run --config "$CONFIG" --shard "$SHARD" ${LANE:+--lane "$LANE"}
      - uses: actions/upload-artifact@v7
        with:
          name: shard-${{ matrix.shard }}
          path: ${{ env.HISTORY }}/*/shards
          include-hidden-files: true
          overwrite: true
          retention-days: 3

  verdict:
    needs: play
    if: ${{ !cancelled() && (inputs.accept || needs.play.result != 'skipped') }}
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
      actions: read
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/setup
      - name: Build
        run: pnpm turbo build --filter=@rehearse/nightly... --output-logs=errors-only
      - name: Restore the history
        id: history
        uses: actions/cache/restore@v5
        with:
          path: ${{ env.HISTORY }}
          key: nightly-history-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: nightly-history-
      # The restore succeeds on a miss too, also when the cache service is down. Only a first night may start empty.
      - name: Check the history
        id: checked
        env:
          RESTORED: ${{ steps.history.outputs.cache-matched-key }}
          GH_TOKEN: ${{ github.token }}
        run: |
          if [ -n "$RESTORED" ]; then exit 0; fi
          saved=$(gh cache list --repo "$GITHUB_REPOSITORY" --ref "$GITHUB_REF" --key nightly-history- --json key --jq length)
          if [ "${saved:-0}" != 0 ]; then
            echo "::error::A history is saved, but it was not restored. Run this job again."
            exit 1
          fi
      - if: ${{ !inputs.accept }}
        uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          merge-multiple: true
          path: ${{ env.HISTORY }}
      - name: Merge the shards
        id: merge
        if: ${{ !inputs.accept }}
        env:
          REHEARSE_WEBHOOK: ${{ secrets.REHEARSE_WEBHOOK }}
        run: node apps/nightly/bin/rehearse-nightly.js merge --config "$CONFIG" ${LANE:+--lane "$LANE"}
      - name: Accept the last night
        if: inputs.accept
        run: node apps/nightly/bin/rehearse-nightly.js accept --config "$CONFIG" ${LANE:+--lane "$LANE"}
      # A red night is history too, but a history that was never restored must not replace the real one.
      - name: Save the history
        if: ${{ !cancelled() && steps.checked.outcome == 'success' }}
        uses: actions/cache/save@v5
        with:
          path: ${{ env.HISTORY }}
          key: nightly-history-${{ github.run_id }}-${{ github.run_attempt }}
      # Until the merge has run, the restored reports are those of an earlier night.
      - if: ${{ !cancelled() && steps.merge.outcome != 'skipped' }}
        uses: actions/upload-artifact@v7
        with:
          name: reports
          path: |
            ${{ env.HISTORY }}/summary.md
            ${{ env.HISTORY }}/*/latest
          include-hidden-files: true
          overwrite: true
