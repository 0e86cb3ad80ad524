"""Noticing that a scene, or a file that it uses, has changed."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from fireworks_render.errors import SceneError
from fireworks_render.media.file_cache import file_stamp

# A scene has a handful of files, so polling costs little. Unlike the system's notifications, it
# also works on network drives and container mounts, and misses nothing saved during a render.
LOOK_EVERY_S = 0.1


class Watcher:
    """The files that a scene has used, each as it was when last read."""

    def __init__(self, files: Iterable[Path]) -> None:
        self._stamps = {file: file_stamp(file) for file in files}
        self._latest = dict(self._stamps)

    def follow(self, files: Iterable[Path]) -> None:
        """Watch these files too."""
        for file in files:
            self._stamps.setdefault(file, file_stamp(file))

    @contextmanager
    def noting_problems(self) -> Iterator[None]:
        """Watch the files that an error points at, since the user will fix one of them next."""
        try:
            yield
        except SceneError as error:
            self.follow(Path(p.place.file) for p in error.problems if p.place and p.place.line)
            raise

    def has_changed(self) -> bool:
        """True once, when a file has changed and then stayed the same, as a finished save does."""
        previous = self._latest
        self._latest = {file: file_stamp(file) for file in self._stamps}
        is_settled = self._latest == previous
        if not is_settled or self._latest == self._stamps:
            return False
        self._stamps = dict(self._latest)
        return True

    def wait(self) -> None:
        while not self.has_changed():
            time.sleep(LOOK_EVERY_S)
