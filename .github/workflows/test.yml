name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    strategy:
      matrix:
        python: ["3.11", "3.13"]
    # Debian, for its Chromium. The grader's sandbox makes namespaces, which needs the privilege.
    container:
      image: python:${{ matrix.python }}-bookworm
      options: --privileged --init --shm-size=1g
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          bash .ci/run
        env:
          HOME: /root # Firefox refuses to run as root with the runner's own
          PIP_EXTRA_INDEX_URL: https://download.pytorch.org/whl/cpu

  # An instructor's laptop: nothing but pip, and so the portable sandbox.
  laptop:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest, ubuntu-24.04]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install ".[teach,test]"
      - run: >-
          python -m pytest -k "not bubblewrap" tests/lcteach/test_sandbox.py tests/lcteach/test_assign.py
          tests/lcteach/test_amend.py tests/lcteach/test_written.py tests/lcteach/test_stored.py
          tests/lcteach/test_typeset.py tests/bundling/test_fetching.py
