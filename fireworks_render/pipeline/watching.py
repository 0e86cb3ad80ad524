"""Noticing that a scene, or a file that it uses, has changed."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from fireworks_render.errors import SceneError

# A scene has a handful of files, so looking costs nothing. Unlike the system's notifications, it
# also works on network drives and container mounts, and misses nothing saved during a render.
LOOK_EVERY_S = 0.1

Stamp = tuple[int, int, int] | None


class Watcher:
    """The files that a scene has used, each as it was when last read."""

    def __init__(self, scene: Path) -> None:
        self._stamps = {scene: file_stamp(scene)}

    def follow(self, files: Iterable[Path]) -> None:
        """Watch these too."""
        for file in files:
            self._stamps.setdefault(file, file_stamp(file))

    @contextmanager
    def noting_problems(self) -> Iterator[None]:
        """Watch the files that an error points at: mending one of them is the next change."""
        try:
            yield
        except SceneError as error:
            self.follow(Path(p.place.file) for p in error.problems if p.place and p.place.line)
            raise

    def wait(self) -> None:
        """Return once a file has changed and then stayed the same, as a finished save does."""
        latest = self._stamps
        while True:
            time.sleep(LOOK_EVERY_S)
            earlier, latest = latest, {file: file_stamp(file) for file in self._stamps}
            if latest == earlier != self._stamps:
                self._stamps = latest
                return


def file_stamp(file: Path) -> Stamp:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
