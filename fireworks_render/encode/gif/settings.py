"""What a GIF can trade for size."""

from __future__ import annotations

from dataclasses import dataclass

# A GIF's table has 256 entries, and one of them means "no change here".
MOST_COLORS = 255


@dataclass(frozen=True)
class GifSettings:
    """How faithful a GIF is."""

    colors: int = MOST_COLORS
    # How much worse than the palette's best a pixel may be, in levels of 255 on each channel.
    tolerance: float = 3.0

    def __post_init__(self) -> None:
        if not 2 <= self.colors <= MOST_COLORS:
            raise ValueError(f"a GIF has 2 to {MOST_COLORS} colours, not {self.colors}")
        if not 0 <= self.tolerance <= 255:
            raise ValueError(f"a GIF's tolerance is 0 to 255 levels, not {self.tolerance}")


# From best to smallest. The first is `high` quality and the second `standard`.
GIF_LADDER = (
    GifSettings(tolerance=1.5),
    GifSettings(),
    GifSettings(tolerance=5),
    GifSettings(127, 8),
    GifSettings(63, 12),
    GifSettings(31, 18),
)
