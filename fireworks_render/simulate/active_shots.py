"""The shots that have started and not yet ended, as tables that the kernels read."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fireworks_render.show.shots import Shot
from fireworks_render.simulate import records
from fireworks_render.simulate.formations import sag_and_drift, targets_of
from fireworks_render.simulate.record_arrays import GrowingArray, as_record
from fireworks_render.simulate.records import Records


class ActiveShots:
    """The table of shots. A shot keeps one row while it lasts, and then the row is reused."""

    def __init__(self) -> None:
        self.shots: dict[int, Shot] = {}
        self._table = GrowingArray(records.SHOT)
        self._free_rows: list[int] = []
        # These two dictionaries map a shot's row to the bytes of its records.
        self._waypoints: dict[int, bytes] = {}
        self._targets: dict[int, bytes] = {}

    def enter(self, shot: Shot) -> int:
        """Add a shot that is starting, and return its row."""
        row = self._free_rows.pop() if self._free_rows else self._table.add_blank(1)
        formation = shot.formation
        origin = shot.route[0]
        self.shots[row] = shot
        sag, drift = sag_and_drift(formation) if formation else (0, 0)
        self._table.array[row] = as_record(
            records.SHOT,
            start=shot.start,
            stop=shot.stop,
            cut=min(shot.cut, shot.end),
            key=shot.key,
            scale=shot.scale,
            turn=shot.turn,
            form=formation.form if formation else 1,  # Kernels divide by this time.
            fall=formation.fall if formation else 0,
            sag=sag,
            drift=drift,
            dims_near_words=shot.dims_near_words,
        )
        waypoints = np.array([tuple(point) for point in shot.route], records.WAYPOINT)
        self._waypoints[row] = waypoints.tobytes()
        if formation:
            self._targets[row] = targets_of(formation, (origin.x, origin.y)).tobytes()
        return row

    def retire(self, time: float) -> list[int]:
        """Drop the shots that ended before a time, and return their rows."""
        rows = [row for row, shot in self.shots.items() if shot.end < time]
        for row in rows:
            del self.shots[row], self._waypoints[row]
            self._targets.pop(row, None)
        self._free_rows += rows
        return rows

    def tables(self) -> tuple[Records, Records, Records]:
        """Return the table of shots, and the waypoints and targets that it points into."""
        shots = self._table.array
        waypoints = _joined(
            self._waypoints, records.WAYPOINT, shots["first_waypoint"], shots["waypoint_count"]
        )
        targets = _joined(
            self._targets, records.TARGET, shots["first_target"], shots["target_count"]
        )
        return shots, waypoints, targets


def _joined(
    parts: dict[int, bytes], dtype: np.dtype[Any], firsts: NDArray[Any], counts: NDArray[Any]
) -> Records:
    """Join the records of all shots in one array.

    In each shot's row, `firsts` receives the index of its first record and `counts` their number.
    """
    rows = list(parts)
    lengths = np.array([len(part) for part in parts.values()], np.int64) // dtype.itemsize
    firsts[rows] = lengths.cumsum() - lengths
    counts[rows] = lengths
    # Joining bytes is many times quicker than `np.concatenate`, which compares the record types.
    return np.frombuffer(bytearray().join(parts.values()), dtype)
