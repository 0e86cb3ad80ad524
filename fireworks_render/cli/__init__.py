"""The `fwrender` command: the only code that prints or exits."""

import gc
import os
import sys

from fireworks_render.cli import process

# Starting a render creates over 200,000 objects, and few are garbage. At a lower threshold, the
# garbage collector would spend a twentieth of a short render on going through them.
OBJECTS_BETWEEN_COLLECTIONS = 300_000


def main() -> None:
    """Prepare the process, and run the command."""
    process.on_stop_signals(process.stop_at_once)  # A Session later sets its own handler.
    process.prepare_streams()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    # Nothing here uses BLAS, which would start a thread for each CPU as NumPy is imported.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    from fireworks_render.cli.app import run  # It is slow to import, so signals are set up first.

    try:
        run(sys.argv[1:])
    except OSError as error:  # A Session reports every other error.
        process.tell(f"error: cannot write stdout: {error.strerror}")
        sys.exit(process.FAILED)
    finally:
        process.drop_unwritable_text()
        gc.freeze()  # This skips the garbage collection that Python does as it exits.
