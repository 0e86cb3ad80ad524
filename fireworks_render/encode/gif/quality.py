"""The settings that trade a GIF's quality for its size."""

from __future__ import annotations

from dataclasses import dataclass

from fireworks_render.encode.formats import Encoding

# A GIF's table has 256 entries, and one of them means "no change here".
MOST_COLORS = 255


@dataclass(frozen=True)
class GifSettings:
    """How faithful a GIF is."""

    colors: int = MOST_COLORS
    # How far a changing pixel may stray from its best entry, as a multiple of the palette's
    # typical error. A given tolerance therefore costs every clip a similar share of its quality.
    tolerance: float = 2.6


# The rungs run from best to smallest. More tolerance adds grain, and fewer colours lose hues.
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
    """Start at the quality's rung, and interpolate toward the last rung by `encoding.loss`."""
    first = GIF_RUNGS[encoding.quality]
    last = len(GIF_LADDER) - 1
    position = first + (last - first) * encoding.loss
    rung = min(int(position), last - 1)
    above = GIF_LADDER[rung]
    below = GIF_LADDER[rung + 1]
    share = position - rung
    return GifSettings(
        round(above.colors + (below.colors - above.colors) * share),
        above.tolerance + (below.tolerance - above.tolerance) * share,
    )
