# Replays the regression cases, fuzzes with each engine, and uploads the report.
# It fails on a changed regression, or on a bug that no earlier night has met.
name: nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
    inputs:
      seconds:
        description: Seconds for each engine
        default: "1200"

permissions:
  contents: read

concurrency: nightly

jobs:
  fuzz:
    runs-on: ubuntu-latest
    container: debian:bookworm
    timeout-minutes: 180
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4

      - name: Build
        id: build
        run: scripts/build

      - name: Restore the corpus and the findings
        uses: actions/cache/restore@v4
        with:
          path: campaign
          key: campaign-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: campaign-

      - name: Replay
        run: build/bin/mlir-assay replay corpora/regressions

      - name: Fuzz
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        env:
          ENGINE_SECONDS: ${{ inputs.seconds || '1200' }}
        run: |
          known=(--known corpora/regressions)
          if compgen -G 'campaign/findings/*' >/dev/null; then
            cp -r campaign/findings earlier
            known+=(--known earlier)
          fi
          status=0
          for engine in random libfuzzer afl; do
            build/bin/mlir-assay fuzz --engine "$engine" -o campaign \
              -j "$(nproc)" --time "$ENGINE_SECONDS" "${known[@]}" || status=$?
          done
          build/bin/mlir-assay fuzz --minimize -o campaign
          exit "$status"

      - name: Report
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        run: |
          mkdir -p report
          build/bin/mlir-assay report campaign -o report/index.html
          build/bin/mlir-assay report campaign -o report/junit.xml

      - name: Upload the report
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        uses: actions/upload-artifact@v4
        with:
          name: report
          path: |
            report
            campaign/findings

      - name: Keep the corpus and the findings
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        uses: actions/cache/save@v4
        with:
          path: campaign
          key: campaign-${{ github.run_id }}-${{ github.run_attempt }}
