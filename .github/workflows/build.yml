name: build

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: linux-x64 }
          - { os: ubuntu-24.04-arm, target: linux-arm64 }
          - { os: macos-14, target: macos-arm64 }
          - { os: windows-2022, target: windows-x64 }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - run: npm ci
      - run: npm run lint && npm run typecheck
      - run: npm run compile
      - name: Install into a scratch home, and try the hooks
        run: |
          export HOME="$RUNNER_TEMP/home" USERPROFILE="$RUNNER_TEMP/home"
          unset XDG_CONFIG_HOME
          mkdir "$HOME"
          dist/bin/treekeep install --guard
          dist/bin/treekeep doctor
      - if: runner.os != 'Windows'
        run: npm test
      # The scenarios are POSIX shell scripts. On Windows, doctor's cycle above stands in for them.
      - if: runner.os == 'Windows'
        run: npm test -- git-parsers other-systems verdict
      # tar keeps the hard links, so the seven names take the room of one.
      - name: Pack
        env:
          TARGET: ${{ matrix.target }}
        run: cp LICENSE dist/bin/ && tar -czf "treekeep-$TARGET.tar.gz" -C dist/bin .
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: treekeep-*.tar.gz

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: native
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum treekeep-*.tar.gz > SHA256SUMS
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes treekeep-*.tar.gz SHA256SUMS
