name: Apps

on:
  push:
    tags: ["v*"]
  pull_request:
    paths: ["packaging/**", "pyproject.toml", ".github/workflows/apps.yml"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux app runs on nothing older than the system that built it: here, glibc 2.39.
        os: [windows-latest, macos-latest, ubuntu-24.04]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: packaging/constraints.txt
      - name: Build the zip, and try it
        run: python packaging/launch.py build
      - uses: actions/upload-artifact@v7
        with:
          name: cutline-${{ runner.os }}
          path: dist/
          compression-level: 0
          if-no-files-found: error
      - name: Keep the trial's pictures and PyInstaller's log
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: trial-${{ runner.os }}
          path: |
            build/*/trial-*
            build/*/pyinstaller.log
      - name: Test
        run: python packaging/launch.py test

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with:
          pattern: cutline-*
          merge-multiple: true
          path: dist
      - name: Check that the tag is the apps' version, and that each zip is whole
        working-directory: dist
        run: |
          ls Cutline-"${GITHUB_REF_NAME#v}"-*.zip
          sha256sum --check --strict ./*.sha256
      - name: Attach the apps and their checksums to a release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          awk '/^## /{n++; next} n==1' CHANGELOG.md > notes.md
          gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --title "Cutline ${GITHUB_REF_NAME#v}" --notes-file notes.md
