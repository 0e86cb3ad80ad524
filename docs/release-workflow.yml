# Copy this to .github/workflows/release-video.yml. docs/ci.md explains how to set it up.
name: Release video

on:
  release:
    types: [published]

permissions:
  contents: write # This allows the video to be attached to the release.

env:
  # The scripts below read these as variables, so a tag or a name can never run as a command.
  PROJECT: ${{ github.event.repository.name }}
  TAG: ${{ github.event.release.tag_name }}
  LOGO: "" # Optional: the path of a picture in the repository, such as docs/logo.svg.

jobs:
  video:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # The names come from the history.
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install -r .github/fwrender-requirements.txt

      - name: List the contributors
        shell: bash
        run: |
          commits="refs/tags/$TAG"
          if previous=$(git describe --tags --abbrev=0 "refs/tags/$TAG^" 2> /dev/null); then
            commits="refs/tags/$previous..$commits"
          fi
          git shortlog --summary --numbered --group=author --group=trailer:co-authored-by "$commits" -- |
            cut -f 2- | sed '/\[bot\]$/d' > "$RUNNER_TEMP/contributors.txt"

      - name: Render the video
        shell: bash
        run: |
          version=$TAG
          if [[ $TAG == v[0-9]* ]]; then version=${TAG#v}; fi
          contributors="$RUNNER_TEMP/contributors.txt"
          if [[ ! -s $contributors ]]; then contributors=""; fi
          fwrender release --var "project=$PROJECT" --var "version=$version" --var "logo=$LOGO" \
            --var "contributors=$contributors" --for github -o "$RUNNER_TEMP/release.mp4"

      - name: Attach the video to the release
        run: gh release upload --clobber -- "$TAG" "$RUNNER_TEMP/release.mp4"
        env:
          GH_TOKEN: ${{ github.token }}
