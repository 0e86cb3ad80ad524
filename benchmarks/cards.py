"""The jobs that users really run, with default settings. Each is run once."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from pathlib import Path

from features import write_names, write_photo, write_photos
from measuring import Command, Row, fwrender, seconds


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for job, output, command in _jobs(folder):
            seconds([*command, "--size", "128x72", "--fps", 2])  # This compiles any new kernels.
            yield {"job": job, "seconds": seconds(command), "MB": output.stat().st_size / 1e6}


def _jobs(folder: Path) -> Iterator[tuple[str, Path, Command]]:
    photos = write_photos(write_photo(folder), folder / "photos", 8)
    names = write_names(folder / "names.txt", 30)
    birthday = ("birthday", "--var", "name=Mia")
    wedding = ("wedding", "--var", "names=Ana & Leo", "--var", f"photos={photos}")
    release = ("release", "--var", "project=Widget", "--var", "version=3.0")
    jobs = {
        "`birthday`, 16 s of 1080p": ("card.mp4", *birthday),
        "the same as a GIF of its highlight": ("card.gif", *birthday),
        "the same as a still": ("card.jpg", *birthday),
        "`release` with 30 names": ("card.mp4", *release, "--var", f"contributors={names}"),
        "`wedding` with 8 photos, 60 s of 1080p": ("card.mp4", *wedding),
    }
    for job, (name, template, *options) in jobs.items():
        yield job, folder / name, fwrender(Path(template), folder / name, *options)
