"""What a GIF can trade for size."""

from __future__ import annotations

from dataclasses import dataclass

from fireworks_render.encode.formats import Encoding

# A GIF's table has 256 entries, and one of them means "no change here".
MOST_COLORS = 255
# Beyond this the picture is gone.
MOST_TOLERANCE = 10


@dataclass(frozen=True)
class GifSettings:
    """How faithful a GIF is."""

    colors: int = MOST_COLORS
    # How far a changing pixel may stray from its best entry, in multiples of the palette's own
    # typical error. So it costs every clip about the same share of its fidelity.
    tolerance: float = 2.6

    def __post_init__(self) -> None:
        if not 2 <= self.colors <= MOST_COLORS:
            raise ValueError(f"a GIF has 2 to {MOST_COLORS} colours, not {self.colors}")
        if not 0 <= self.tolerance <= MOST_TOLERANCE:
            raise ValueError(f"a GIF's tolerance is 0 to {MOST_TOLERANCE}, not {self.tolerance}")


# From best to smallest. More tolerance turns to grain, and fewer colours lose the hues.
GIF_LADDER = (
    GifSettings(tolerance=1.3),
    GifSettings(),
    GifSettings(175, 2.9),
    GifSettings(119, 3.2),
    GifSettings(71, 3.2),
    GifSettings(31, 3.2),
)
GIF_RUNGS = {"high": 0, "standard": 1, "draft": 2}


def gif_settings(encoding: Encoding) -> GifSettings:
    """The quality's rung of the ladder, or with loss a point between lower rungs."""
    first, last = GIF_RUNGS[encoding.quality], len(GIF_LADDER) - 1
    position = first + (last - first) * encoding.loss
    rung = min(int(position), last - 1)
    above, below, share = GIF_LADDER[rung], GIF_LADDER[rung + 1], position - rung
    return GifSettings(
        round(above.colors + (below.colors - above.colors) * share),
        above.tolerance + (below.tolerance - above.tolerance) * share,
    )
