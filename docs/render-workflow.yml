# Copy to .github/workflows/cards.yml, in a repository that holds card.yaml and people.csv.
name: Cards

on:
  workflow_dispatch:
  push:
    paths: [card.yaml, people.csv, requirements.txt]

permissions:
  contents: read

env:
  PYTHON: "3.12"
  SCENE: card.yaml
  DATA: people.csv
  OUTPUT: out/{name}.mp4

jobs:
  render:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      FWRENDER_CACHE: ${{ github.workspace }}/.kernels
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ env.PYTHON }}
          cache: pip
      - run: pip install -r requirements.txt
      - name: Find the outputs' folder
        run: |
          folder=$(dirname "${OUTPUT%%\{*}_")
          test "$folder" != . || { echo "OUTPUT needs a folder, as in out/{name}.mp4"; exit 1; }
          echo "FOLDER=$folder" >> "$GITHUB_ENV"

      # Kernels are compiled for one kind of CPU, and runners come in several.
      - name: Identify the CPU
        id: cpu
        run: echo "id=$(grep -m 2 -E '^(model name|flags|Features)' /proc/cpuinfo | sha256sum | cut -c 1-16)" >> "$GITHUB_OUTPUT"
      - uses: actions/cache@v5
        with:
          path: ${{ env.FWRENDER_CACHE }}
          key: kernels-${{ steps.cpu.outputs.id }}-${{ env.PYTHON }}-${{ hashFiles('requirements.txt') }}

      - run: fwrender batch "$SCENE" --data "$DATA" -o "$OUTPUT" --shard "$SHARD"
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: ${{ env.FOLDER }}
          include-hidden-files: true # The rows' records, in .fwrender.
          if-no-files-found: error
          compression-level: 0
          retention-days: 1

  collect:
    needs: render
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ env.PYTHON }}
          cache: pip
      - run: pip install -r requirements.txt
      - name: Find the outputs' folder
        run: |
          folder=$(dirname "${OUTPUT%%\{*}_")
          test "$folder" != . || { echo "OUTPUT needs a folder, as in out/{name}.mp4"; exit 1; }
          echo "FOLDER=$folder" >> "$GITHUB_ENV"
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          path: ${{ env.FOLDER }}
          merge-multiple: true

      # Every row is up to date, so this only writes one manifest and one index for them all.
      - run: fwrender batch "$SCENE" --data "$DATA" -o "$OUTPUT"
      - uses: actions/upload-artifact@v7
        with:
          name: cards
          path: ${{ env.FOLDER }}
          if-no-files-found: error
          compression-level: 0
