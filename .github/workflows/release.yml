# Tests and builds on three systems. For a tag such as v1.2.3, it attaches the results and publishes the site.
name: Test and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: ubuntu-24.04, tests: .ci/run }
          - { system: macos-15, tests: tools/test }
          - { system: windows-2025, tests: tools/test }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 240
    env:
      IS_RELEASE: ${{ github.ref_type == 'tag' || github.event_name == 'workflow_dispatch' }}
      # A later Rust has new lints, which must not hold up a tag.
      RUSTUP_TOOLCHAIN: 1.95.0
    steps:
      - uses: actions/checkout@v5
        with:
          # tools/test-install has Cargo clone the checkout, which it cannot do to a shallow one.
          fetch-depth: 0
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --no-self-update
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
        if: runner.os != 'Windows'
        with:
          init-shell: none
      - run: brew install nginx
        if: runner.os == 'macOS'
      - run: ${{ matrix.tests }}
      - run: tools/release dist
        if: env.IS_RELEASE == 'true'
      - run: tools/test-install --debug dist
        if: env.IS_RELEASE == 'true'
      - uses: actions/upload-artifact@v4
        if: env.IS_RELEASE == 'true'
        with:
          name: release-${{ matrix.system }}
          path: dist

  attach:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v5
        with:
          pattern: release-*
          path: dist
      - run: tools/attach-release "$GITHUB_REF_NAME" dist/*
        env:
          GH_TOKEN: ${{ github.token }}

  site:
    needs: attach
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: release-ubuntu-24.04
      - run: unzip -q ./*-site.zip && mv ./*-site site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site
      - uses: actions/deploy-pages@v4
        id: deployment
