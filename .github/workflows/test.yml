name: Test

on: [push, pull_request]

permissions:
  contents: read

defaults:
  run:
    shell: bash -el {0}

jobs:
  linux:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run

  others:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, qgis: "3.44" }
          - { os: macos-latest, qgis: "3.44" }
          - { os: ubuntu-latest, qgis: "3.40" }
    runs-on: ${{ matrix.os }}
    env:
      QT_QPA_PLATFORM: offscreen
    steps:
      - uses: actions/checkout@v4
      - run: sed 's/qgis=3.44/qgis=${{ matrix.qgis }}/' environment.yml > matrix.yml
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-file: matrix.yml
          environment-name: dcam
      - run: pytest

  first-run:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    env:
      QT_QPA_PLATFORM: offscreen
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: qgis
          create-args: python=3.12 qgis=3.44 libopenblas libgdal-jp2openjpeg scipy shapely jinja2
      - run: python -m scripts.package
      - run: python -m scripts.first_run NEW_BUNDLE=build/bundle.zip
      - run: python -m scripts.first_run BUNDLE=build/bundle.zip
