name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v3
      # Ubuntu forbids the user namespaces that Chromium needs.
      - run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      # The job below has real Windows, so Wine is left out.
      - run: bash .ci/run linux newest

  desktop:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        system: [windows-2025, macos-26]
        python: ["3.11", "3.15"]
    env:
      # These runners' English code page cannot print the Chinese report.
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python .ci/first_day.py
      - run: python course.py test --all
