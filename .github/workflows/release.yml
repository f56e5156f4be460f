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
      # The tests take kubo from conda-forge.
      - uses: mamba-org/setup-micromamba@v3
      - run: .ci/run

  page:
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      pages: read
    outputs:
      # Empty unless this run publishes the page, so that no package links to one that is not there.
      url: ${{ steps.pages.outputs.base_url && format('{0}/', steps.pages.outputs.base_url) }}
    steps:
      - uses: actions/checkout@v5
      - id: pages
        if: github.ref_type == 'tag'
        uses: actions/configure-pages@v6
        continue-on-error: true
      - run: rustup update stable && rustup default stable
      - run: app/page/build page
      - run: python3 app/packaging/notices.py >page/THIRD-PARTY-NOTICES.txt
      - uses: actions/upload-artifact@v7
        with:
          name: page
          path: page
      - uses: actions/upload-pages-artifact@v5
        with:
          path: page

  package:
    needs: page
    env:
      CAVALCADE_PAGE: page
      CAVALCADE_PAGE_URL: ${{ needs.page.outputs.url }}
      CAVALCADE_DOWNLOAD_URL: ${{ github.server_url }}/${{ github.repository }}/releases/latest
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15, macos-15-intel]
        include:
          # Debian 12, so that the program runs with an older C library than the runner's.
          - os: ubuntu-24.04
            container: rust:1-bookworm
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable && rustup default stable
      - uses: actions/download-artifact@v8
        with:
          name: page
          path: page
      - run: rm page/THIRD-PARTY-NOTICES.txt
      - run: app/packaging/build
      - name: Play a game with the packaged program
        run: >-
          target/release/cavalcade host --headless --network loopback --data-dir "$RUNNER_TEMP/data"
          --game petits-chevaux --seats me,hard --name Trial --autoplay medium | tail -n 1 | grep finished
      - uses: actions/upload-artifact@v7
        with:
          name: package-${{ matrix.os }}
          path: target/packages/*
          if-no-files-found: error

  publish-page:
    if: needs.page.outputs.url != ''
    needs: [check, page, package]
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ needs.page.outputs.url }}
    steps:
      - uses: actions/deploy-pages@v5

  publish:
    if: github.ref_type == 'tag'
    needs: [check, package]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: package-*
          merge-multiple: true
      - run: sha256sum cavalcade* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes cavalcade* SHA256SUMS
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
