"""What a file says about its colours, and the ffmpeg filters that take them to sRGB."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

# By their numbers in ITU-T H.273. The primaries and curves of SD and HD television are missing on
# purpose: they are close to sRGB's, are often tagged wrongly, and players show them as they are.
PRIMARIES = {8: "film", 9: "bt2020", 10: "smpte428", 11: "smpte431", 12: "smpte432"}
TRANSFERS = {8: "linear", 16: "smpte2084", 17: "smpte428", 18: "arib-std-b67"}
HDR_TRANSFERS = ("smpte2084", "arib-std-b67")
SRGB_CURVE = "iec61966-2-1"
SRGB_CHROMATICITY = (0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06)  # White, red, green, blue.
HDR_WHITE_NITS = 203  # Where HDR puts the white of a page (ITU-R BT.2408).
# Unlike ffmpeg, players take an untagged video for BT.709 if it is HD wide or taller than PAL.
HD_WIDTH, PAL_HEIGHT = 1280, 576
ZSCALE = "zscale=agamma=0"  # Its approximate curves differ from one CPU to the next.


class ColorTags(NamedTuple):
    """In ffmpeg's words."""

    primaries: str = "unknown"
    transfer: str = "unknown"
    matrix: str = "gbr"


def tags_in(log: str) -> ColorTags:
    """The first frame's, from the log of ffmpeg's `showinfo`."""
    found = re.search(r"color_space:(\S+) color_primaries:(\S+) color_trc:(\S+)", log)
    return ColorTags(found[2], found[3], found[1]) if found else ColorTags()


def numbered_tags(primaries: int, transfer: int) -> ColorTags:
    return ColorTags(PRIMARIES.get(primaries, "unknown"), TRANSFERS.get(transfer, "unknown"))


def filters_to_srgb(
    tags: ColorTags, size: tuple[int, int] = (0, 0), alpha: bool = False
) -> list[str]:
    """None, if the colours can be shown as they are. `size` helps to guess a missing matrix."""
    is_hdr = tags.transfer in HDR_TRANSFERS
    primaries = "bt2020" if is_hdr and tags.primaries in ("unknown", "reserved") else tags.primaries
    filters = []
    if tags.matrix in ("unknown", "reserved"):
        is_hd = primaries == "bt709" or max(size) >= HD_WIDTH or min(size) > PAL_HEIGHT
        matrix = "bt2020nc" if primaries == "bt2020" else "bt709" if is_hd else "smpte170m"
        filters.append(f"setparams=colorspace={matrix}")
    primaries = primaries if primaries in PRIMARIES.values() else "bt709"
    transfer = tags.transfer if tags.transfer in TRANSFERS.values() else SRGB_CURVE
    if (primaries, transfer) == ("bt709", SRGB_CURVE):
        return filters
    # For HLG the setting also picks a model: ffmpeg's usual one, which works on each channel alone.
    to_light = "zscale=agamma=1" if transfer == "arib-std-b67" else ZSCALE
    return [
        *filters,
        f"setparams=color_primaries={primaries}:color_trc={transfer}",
        f"{to_light}:t=linear:npl={HDR_WHITE_NITS},format={'gbrapf32le' if alpha else 'gbrpf32le'}",
        f"{ZSCALE}:p=bt709",
        f"tonemap=mobius:desat=0,{ZSCALE}:t=bt709" if is_hdr else f"{ZSCALE}:t={SRGB_CURVE}",
    ]


def filters_from_chromaticity(chromaticity: Sequence[float], power: float | None) -> list[str]:
    """For RGB that gives its own white and primaries, as x and y, and a curve other than sRGB's."""
    import numpy as np

    def to_xyz(points: Sequence[float]) -> np.ndarray:
        """Scaled so that white stays white."""
        x, y = np.reshape(points, (4, 2)).T
        xyz = np.stack([x, y, 1 - x - y])
        return np.asarray(xyz[:, 1:] * np.linalg.solve(xyz[:, 1:], xyz[:, 0]) / xyz[:, :1])

    matrix = np.linalg.solve(to_xyz(SRGB_CHROMATICITY), to_xyz(chromaticity))
    # Halved, for the mixer takes no weight over 2. Rounded, so that every CPU agrees.
    weights = (f"{'rgb'[i]}{'rgb'[j]}={matrix[i, j] / 2:.4f}" for i, j in np.ndindex(3, 3))
    curve = ":".join(f"{channel}=gammaval({power})" for channel in "rgb")
    return [
        f"lutrgb={curve}" if power else "null",
        f"setparams=color_primaries=bt709:color_trc={'linear' if power else SRGB_CURVE}",
        f"{ZSCALE}:t=linear,format=gbrpf32le",
        f"colorchannelmixer={':'.join(weights)},colorchannelmixer=rr=2:gg=2:bb=2",
        f"{ZSCALE}:t={SRGB_CURVE}",
    ]
