name: Test

on:
  pull_request:
  workflow_call: # from pages.yml, which deploys what the `book` job uploads

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  CPU_TORCH: https://download.pytorch.org/whl/cpu

jobs:
  # Lint and the package's tests, on the oldest and the newest Python.
  package:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
          cache: pip
          cache-dependency-path: constraints.txt
      - name: Install the CPU build of torch
        if: runner.os == 'Linux'
        run: python -m pip install --no-deps torch -c constraints.txt --index-url "$CPU_TORCH"
      - run: python -m pip install -r requirements.txt -c constraints.txt
      - run: ruff check && ruff format --check code tests && mypy
      - run: pytest --ignore tests/bookbuild --ignore tests/editions

  # Every edition, built and tested.
  book:
    runs-on: ubuntu-24.04
    timeout-minutes: 75
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      - uses: actions/setup-node@v7
        with:
          node-version: 24
          cache: npm
      - name: Install the CPU build of torch
        run: |
          python -m venv .venv
          .venv/bin/pip install --no-deps torch -c constraints.txt --index-url "$CPU_TORCH"
      - name: Install TeX, Poppler and WebKit
        working-directory: code
        run: |
          sudo apt-get update
          python -m bookbuild.tex | xargs sudo apt-get install --yes --no-install-recommends poppler-utils webkit2gtk-driver xvfb
      - run: npm ci --ignore-scripts && npm run lint
      # The runner's image comes with Chromium, Firefox and geckodriver.
      - run: make test-book
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html
      - uses: actions/upload-artifact@v7
        with:
          name: notebooks
          path: _build/html/notebooks/*.ipynb
