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
POLL_INTERVAL_S = 0.1


class Watcher:
    """Notices changes to files by polling their stamps, such as the modification time."""

    def __init__(self, files: Iterable[Path]) -> None:
        self._reported_stamps = {file: file_stamp(file) for file in files}
        self._polled_stamps = dict(self._reported_stamps)

    def follow(self, files: Iterable[Path]) -> None:
        """Watch these files too."""
        for file in files:
            self._reported_stamps.setdefault(file, file_stamp(file))

    @contextmanager
    def noting_problems(self) -> Iterator[None]:
        """Watch the files that an error points at, since the user will fix one of them next."""
        try:
            yield
        except SceneError as error:
            locations = (problem.place for problem in error.problems if problem.place)
            # A location with no line is a command-line option and not a file.
            self.follow(Path(location.file) for location in locations if location.line)
            raise

    def has_changed(self) -> bool:
        """Return True once for each change, when the files have stayed the same for two polls."""
        previous = self._polled_stamps
        self._polled_stamps = {file: file_stamp(file) for file in self._reported_stamps}
        is_settled = self._polled_stamps == previous
        if not is_settled or self._polled_stamps == self._reported_stamps:
            return False
        self._reported_stamps = dict(self._polled_stamps)
        return True

    def wait(self) -> None:
        while not self.has_changed():
            time.sleep(POLL_INTERVAL_S)
