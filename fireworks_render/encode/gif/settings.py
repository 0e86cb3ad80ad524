"""What a GIF can trade for size."""

from __future__ import annotations

from dataclasses import dataclass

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
    tolerance: float = 1.9

    def __post_init__(self) -> None:
        if not 2 <= self.colors <= MOST_COLORS:
            raise ValueError(f"a GIF has 2 to {MOST_COLORS} colours, not {self.colors}")
        if not 0 <= self.tolerance <= MOST_TOLERANCE:
            raise ValueError(f"a GIF's tolerance is 0 to {MOST_TOLERANCE}, not {self.tolerance}")


# From best to smallest. The first is `high` quality and the second `standard`.
# A higher tolerance turns to grain, and fewer colours than the last has lose the hues.
GIF_LADDER = (
    GifSettings(tolerance=1.0),
    GifSettings(),
    GifSettings(159, 2.2),
    GifSettings(95, 2.5),
    GifSettings(63, 2.8),
    GifSettings(31, 2.8),
)
