name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable && rustup default stable
      - run: .ci/run

  package:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu on offer, so that the program runs with older C libraries too.
        os: [ubuntu-22.04, windows-2025, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable && rustup default stable
      - run: app/packaging/build
      - name: Play a game with the packaged program
        run: >-
          target/release/cavalcade host --headless --network loopback --data-dir "$RUNNER_TEMP/data"
          --game petits-chevaux --seats me,hard --name Trial --autoplay medium | tail -n 1 | grep finished
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: target/packages/*
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: [check, package]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: sha256sum cavalcade* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes cavalcade* SHA256SUMS
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
