"""A grid of stills, each labelled with its time and, with music, its beat."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from fireworks_render.clock_text import clock_text
from fireworks_render.encode.formats import Encoding, FramePixels, Write
from fireworks_render.encode.stills import compress
from fireworks_render.music import Playback

# The paper is lighter than a night sky, so that the tiles' edges show.
PAPER = "#202228"
INK = "#d8dae0"
WIDE_COLUMNS = 4  # The number of columns for wide or square tiles.
TALL_COLUMNS = 8
GAP_PX = 6
LABEL_PX = 15
LABEL_BAND_PX = 22
LABEL_INDENT_PX = 2
LABEL_DROP_PX = 1  # The text sits this far below the middle of its band.


@contextmanager
def sheet_writer(
    path: Path, encoding: Encoding, frames: Sequence[int], music: Playback | None
) -> Iterator[Write]:
    """Collect the given frames as tiles, and write the sheet when all have come."""
    columns = min(len(frames), WIDE_COLUMNS if encoding.width >= encoding.height else TALL_COLUMNS)
    font = ImageFont.load_default(LABEL_PX)
    labels = [label(float(frame / encoding.fps), music) for frame in frames]
    label_width = math.ceil(max(map(font.getlength, labels))) + GAP_PX
    cell_width = max(encoding.width, label_width) + GAP_PX
    cell_height = encoding.height + LABEL_BAND_PX + GAP_PX
    rows = math.ceil(len(frames) / columns)
    sheet = Image.new("RGBA", (columns * cell_width + GAP_PX, rows * cell_height + GAP_PX), PAPER)
    pen = ImageDraw.Draw(sheet)
    cells = enumerate(labels)

    def write(rgba: FramePixels) -> None:
        cell, text = next(cells)
        row, column = divmod(cell, columns)
        left = GAP_PX + column * cell_width
        top = GAP_PX + row * cell_height
        sheet.alpha_composite(Image.fromarray(rgba), (left, top))
        middle = top + encoding.height + LABEL_BAND_PX // 2 + LABEL_DROP_PX
        pen.text((left + LABEL_INDENT_PX, middle), text, INK, font, anchor="lm")

    yield write
    path.write_bytes(compress(np.asarray(sheet), replace(encoding, transparent=False)))


def label(seconds: float, music: Playback | None) -> str:
    """Return a tile's time, and its beat if there is music, in the form that `--at` accepts."""
    time = clock_text(seconds) if round(seconds, 2) >= 60 else f"{seconds:.2f}s"
    beat = music.beat_number(seconds) if music else None
    return time if beat is None else f"{time}   beat {round(beat, 1):g}"
