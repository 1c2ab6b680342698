name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  both-languages:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with: {fetch-depth: 0}
      - uses: actions/setup-python@v5
        with:
          python-version-file: .python-version
      - uses: r-lib/actions/setup-r@v2
        with:
          use-public-rspm: true
      - uses: r-lib/actions/setup-pandoc@v2
      - name: Install torch for R's backend, then require every R and parity test
        run: python scripts/test.py --require-r

  torch-versions:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with: {fetch-depth: 0}
      - uses: actions/setup-python@v5
        with:
          # Torch 2.4 has no build for a later Python.
          python-version: "3.12"
      - run: python scripts/test.py --torch-versions
