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
