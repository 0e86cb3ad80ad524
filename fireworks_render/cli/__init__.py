"""The `fwrender` command: the only code that prints or exits."""

import gc
import os
import sys

from fireworks_render.cli import process

# Importing makes nearly this many objects, which all stay. At Python's usual threshold the
# collector would go through them again and again.
OBJECTS_BETWEEN_COLLECTIONS = 200_000


def main() -> None:
    """Set the process up for a short life, and run the command."""
    process.on_stop_signals(process.stop_at_once)  # Until a Session takes them over.
    process.prepare_streams()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    # Nothing here uses BLAS, which would start a thread for each CPU as NumPy is imported.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    from fireworks_render.cli.app import run

    try:
        run(sys.argv[1:])
    except OSError as error:  # A Session explains all others.
        process.tell(f"error: cannot write stdout: {error.strerror}")
        sys.exit(process.FAILED)
    finally:
        process.drop_unwritable_text()
        gc.freeze()  # Spares the collections that Python makes as it exits.
