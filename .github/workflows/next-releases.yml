# Tries the newest releases of the dependencies that pyproject.toml caps, pre-releases included.
# When this passes on a new minor release, raise the cap.
name: Next releases

on:
  schedule:
    - cron: "17 4 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        packages: [numba llvmlite, typer]
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v7
      - run: uv sync
      - run: >-
          uv pip install --prerelease allow
          $(printf -- '--upgrade-package %s ' ${{ matrix.packages }}) ${{ matrix.packages }}
      - run: uv pip list
      - run: uv run --no-sync pytest
