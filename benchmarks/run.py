"""Print the benchmark tables: all of them, or those named. See README.md beside this file.

uv run --group bench benchmarks/run.py [TABLE ...]
"""

import compileall
import importlib
import platform
import sys
import tempfile
from pathlib import Path

from measuring import HERE, fwrender, print_table, seconds

import fireworks_render
from fireworks_render.pipeline.request import cpu_count

TABLES = (
    "cards",
    "peers",
    "harbour",
    "growth",
    "features",
    "gif",
    "fitting",
    "batch",
    "music",
    "preview",
)


def main(names: list[str]) -> None:
    if unknown := set(names) - set(TABLES):
        raise SystemExit(f"no table {', '.join(unknown)}; choose from {', '.join(TABLES)}")
    # An installed package has bytecode, and all but a first render find the kernels compiled.
    compileall.compile_dir(Path(fireworks_render.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        seconds(fwrender(HERE / "bench-harbour.yaml", Path(folder, "warm.gif"), "--to", 1))
    print(f"{cpu_count()} CPUs, {platform.machine()}, Python {platform.python_version()}")
    for name in names or TABLES:
        print(f"\n## {name}\n")
        print_table(importlib.import_module(name).rows())


if __name__ == "__main__":
    main(sys.argv[1:])
