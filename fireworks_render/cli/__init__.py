"""The `fwrender` command: the only code that prints or exits."""

import gc
import io
import os
import sys

# Importing makes some hundred thousand objects that all stay. At Python's usual threshold the
# collector would go through them again and again.
OBJECTS_BETWEEN_COLLECTIONS = 100_000


def main() -> None:
    """Set the process up for a short life, and run the command."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    # Nothing here uses BLAS, which would start a thread for each CPU as NumPy is imported.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # As stderr is already.

    from fireworks_render.cli.app import run

    try:
        run(sys.argv[1:])
    finally:
        gc.freeze()  # Spares the collections that Python makes as it exits.
