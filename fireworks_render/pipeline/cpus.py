"""How many CPUs this process may keep busy."""

import math
import os
from contextlib import suppress
from functools import cache
from pathlib import Path

CGROUP = Path("/sys/fs/cgroup")
# The files that hold a container's quota and its period, in cgroups 2 and 1.
QUOTA_FILES = (("cpu.max",), ("cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"))


def cpu_count(cgroup: Path = CGROUP) -> int:
    """The CPUs that it may run on, or its container's quota if that is less."""
    count = (
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    )
    return min(count, _quota(cgroup) or count)


@cache  # A batch asks for every row.
def _quota(cgroup: Path) -> int | None:
    for names in QUOTA_FILES:
        with suppress(OSError, ValueError):  # Not Linux, or a quota of "max".
            quota, period = map(int, " ".join((cgroup / n).read_text() for n in names).split())
            if quota > 0:
                return math.ceil(quota / period)
    return None
