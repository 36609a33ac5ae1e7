name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch: # builds and checks, and releases nothing
permissions:
  contents: read

jobs:
  app:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A program runs only on a Linux as new as its builder, so this one is Debian 12.
          - { os: ubuntu-latest, container: "python:3.11-bookworm" }
          - { os: windows-latest }
          - { os: macos-latest }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - if: github.ref_type == 'tag'
        name: The tag is the version
        run: grep -Fx "VERSION = \"${GITHUB_REF_NAME#v}\"" game/version.py
      - if: ${{ !matrix.container }}
        uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: bash .ci/app
      - uses: actions/upload-artifact@v6
        with:
          name: passed-${{ matrix.os }}
          path: dist/mc2048-*
          if-no-files-found: error
      - if: failure() # a build that fails its check can be looked into, and is not released
        uses: actions/upload-artifact@v6
        with:
          name: failed-${{ matrix.os }}
          path: dist/mc2048-*

  release:
    # One system's failure withholds only its own download.
    if: ${{ !cancelled() && github.ref_type == 'tag' }}
    needs: app
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: passed-*
          path: dist
          merge-multiple: true
      - name: At least one app has passed
        run: ls dist/mc2048-*
      - name: Attach the apps to the tag's release, which is made if there is none
        run: |
          if gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1; then
            gh release upload "$GITHUB_REF_NAME" dist/* --clobber
          else
            gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes
          fi
