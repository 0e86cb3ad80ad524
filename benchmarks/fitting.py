"""`--max-size`: how near the limit it lands, and its time against a plain render's."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from pathlib import Path

from measuring import SCENES, Row, fwrender, seconds

# A scene, a format and a limit in MB.
CASES = (
    ("new-year", "mp4", 10),
    ("wedding", "mp4", 1),
    ("happynewyear2022", "webm", 0.5),
    ("birthday", "gif", 2),
    ("happynewyear2022", "gif", 0.5),
    ("eid", "webp", 1),
)


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as temporary:
        for name, extension, limit in CASES:
            scene, out = SCENES / f"{name}.yaml", Path(temporary, f"out.{extension}")
            seconds(fwrender(scene, out, "--duration", 0.2))  # Compiles the format's kernels.
            plain, plain_megabytes = seconds(fwrender(scene, out)), out.stat().st_size / 1e6
            ratio = seconds(fwrender(scene, out, "--max-size", f"{limit}MB")) / plain
            filled = out.stat().st_size / 1e6 / limit
            yield {
                "work": f"{name}.{extension}",
                "plain_MB": plain_megabytes,
                "limit_MB": limit,
                "share_of_limit": filled,
                "time_ratio": ratio,
                "target": "0.7 to 1, at most 3x",
                "met": 0.7 <= filled <= 1 and ratio <= 3,
            }
