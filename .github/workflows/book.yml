name: Test and publish the book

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
    timeout-minutes: 60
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

  # Colab's buttons open these, since only a built notebook knows where to install lclib from.
  notebooks:
    if: github.ref == 'refs/heads/main' && github.event_name != 'pull_request'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: notebooks
          path: chapters
      - run: |
          git init --quiet --initial-branch notebooks
          git add chapters
          git -c user.name=github-actions -c user.email=actions@github.com commit --quiet -m "Built from $GITHUB_SHA"
          git push --force "https://x-access-token:$TOKEN@github.com/$GITHUB_REPOSITORY" notebooks
        env:
          TOKEN: ${{ github.token }}

  build:
    if: github.ref == 'refs/heads/main' && github.event_name != 'pull_request'
    needs: test
    runs-on: ubuntu-24.04
    container: python:3.13-bookworm
    steps:
      - uses: actions/checkout@v6
      - run: apt-get update -qq && apt-get install -y -qq chromium fonts-dejavu-core
      - run: make pdf
        env:
          LCLIB_SOLUTIONS: ${{ vars.LCLIB_SOLUTIONS }}
          LCLIB_SITE: ${{ vars.LCLIB_SITE }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html
      - uses: actions/upload-artifact@v7
        with:
          name: notebooks
          path: _build/html/_sources/chapters/*.ipynb

  publish:
    needs: build
    runs-on: ubuntu-24.04
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
