# Put this in .github/workflows, and `gate` in ci/. The runner needs mlir-assay,
# and whatever builds your tool.
name: assay

on: pull_request

permissions:
  contents: read

jobs:
  gate:
    runs-on: self-hosted
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: base

      - name: Build both
        run: |
          for source in . base; do
            cmake -S "$source" -B "$source/build" -G Ninja
            cmake --build "$source/build" --target my-opt
          done

      - run: ci/gate base/build/bin/my-opt build/bin/my-opt my-pass test

      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: findings
          path: |
            assay.html
            assay-out
