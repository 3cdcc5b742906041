name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch: # builds and tests, and publishes nothing

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux bundle needs the glibc that built it, or a newer one. This image has 2.34.
          - { os: ubuntu-24.04, container: "almalinux:9", python: python3.12 }
          - { os: ubuntu-24.04-arm, container: "almalinux:9", python: python3.12 }
          - { os: macos-15, python: python }
          - { os: macos-15-intel, python: python }
          - { os: windows-2025, python: python }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - if: matrix.container
        run: dnf install --assumeyes binutils git gzip python3.12 tar
      - if: ${{ !matrix.container }}
        uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v5
        with:
          node-version: "22"
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - run: ${{ matrix.python }} scripts/dev.py test
      - run: ${{ matrix.python }} scripts/dev.py vsix
      - run: ${{ matrix.python }} scripts/dev.py test-vsix
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.os }}
          path: dist/

  publish:
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
