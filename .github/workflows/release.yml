name: Release

# Run by hand, it builds the same files and attaches nothing.
on:
  release:
    types: [published]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: python -m pip install -e ".[site]" uv
      - run: python -m pip wheel --no-deps --wheel-dir dist .
      - run: python -m release.windows dist
      - run: oddice site oddice-site
      - run: python -m zipfile --create dist/oddice-site.zip oddice-site
      - uses: actions/upload-artifact@v7
        with:
          name: downloads
          path: dist
          if-no-files-found: error

  attach:
    if: github.event_name == 'release'
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: downloads
          path: dist
      - uses: softprops/action-gh-release@v3
        with:
          files: dist/*
          fail_on_unmatched_files: true
