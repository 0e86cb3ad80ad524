"""Reading a file's colour tags, and building the ffmpeg filters that convert it to sRGB."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

# The keys are the numbers of ITU-T H.273. The primaries and curves of SD and HD television are left
# out: they are close to sRGB's, are often tagged wrongly, and players show them as they are.
PRIMARIES = {8: "film", 9: "bt2020", 10: "smpte428", 11: "smpte431", 12: "smpte432"}
TRANSFERS = {8: "linear", 16: "smpte2084", 17: "smpte428", 18: "arib-std-b67"}
PQ_CURVE = "smpte2084"
HLG_CURVE = "arib-std-b67"
HDR_TRANSFERS = (PQ_CURVE, HLG_CURVE)
UNTAGGED = ("unknown", "reserved")
SRGB_CURVE = "iec61966-2-1"
# These are the x and y of white, red, green and blue.
SRGB_CHROMATICITY = (0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06)
HDR_WHITE_NITS = 203  # The brightness of white paper in HDR (ITU-R BT.2408).
# Unlike ffmpeg, players assume BT.709 for an untagged video as wide as HD or taller than PAL.
HD_WIDTH = 1280
PAL_HEIGHT = 576
# `agamma=0` turns off approximate curves, whose results differ from CPU to CPU.
ZSCALE = "zscale=agamma=0"


class ColorTags(NamedTuple):
    """A file's colour space, with ffmpeg's names for its parts."""

    primaries: str = "unknown"
    transfer: str = "unknown"
    matrix: str = "gbr"


def tags_in(log: str) -> ColorTags:
    """Return the tags of the first frame, from the log of ffmpeg's `showinfo` filter."""
    found = re.search(r"color_space:(\S+) color_primaries:(\S+) color_trc:(\S+)", log)
    if not found:
        return ColorTags()
    matrix, primaries, transfer = found.groups()
    return ColorTags(primaries, transfer, matrix)


def numbered_tags(primaries: int, transfer: int) -> ColorTags:
    return ColorTags(PRIMARIES.get(primaries, "unknown"), TRANSFERS.get(transfer, "unknown"))


def filters_to_srgb(
    tags: ColorTags, size: tuple[int, int] = (0, 0), alpha: bool = False
) -> list[str]:
    """Return any filters needed to convert to sRGB. `size` helps to guess a missing tag."""
    is_hdr = tags.transfer in HDR_TRANSFERS
    primaries = tags.primaries
    if is_hdr and primaries in UNTAGGED:
        primaries = "bt2020"
    filters = []
    if tags.matrix in UNTAGGED:
        filters.append(f"setparams=colorspace={_guessed_matrix(primaries, size)}")
    primaries = primaries if primaries in PRIMARIES.values() else "bt709"
    transfer = tags.transfer if tags.transfer in TRANSFERS.values() else SRGB_CURVE
    if (primaries, transfer) == ("bt709", SRGB_CURVE):
        return filters
    # For HLG, `agamma=1` selects the usual conversion, which treats each channel separately.
    to_linear = "zscale=agamma=1" if transfer == HLG_CURVE else ZSCALE
    float_format = "gbrapf32le" if alpha else "gbrpf32le"
    from_linear = (
        f"tonemap=mobius:desat=0,{ZSCALE}:t=bt709" if is_hdr else f"{ZSCALE}:t={SRGB_CURVE}"
    )
    return [
        *filters,
        f"setparams=color_primaries={primaries}:color_trc={transfer}",
        f"{to_linear}:t=linear:npl={HDR_WHITE_NITS},format={float_format}",
        f"{ZSCALE}:p=bt709",
        from_linear,
    ]


def _guessed_matrix(primaries: str, size: tuple[int, int]) -> str:
    if primaries == "bt2020":
        return "bt2020nc"
    is_hd = primaries == "bt709" or max(size) >= HD_WIDTH or min(size) > PAL_HEIGHT
    return "bt709" if is_hd else "smpte170m"


def filters_from_chromaticity(chromaticity: Sequence[float], power: float | None) -> list[str]:
    """Return the filters that convert to sRGB, given the x and y of white, red, green and blue.

    `power` is the exponent of the picture's transfer curve, or None for the sRGB curve.
    """
    import numpy as np

    def to_xyz(points: Sequence[float]) -> np.ndarray:
        """Return the matrix from RGB to XYZ, scaled so that white stays white."""
        x, y = np.reshape(points, (4, 2)).T
        xyz = np.stack([x, y, 1 - x - y])
        white = xyz[:, 0]
        primaries = xyz[:, 1:]
        return np.asarray(primaries * np.linalg.solve(primaries, white) / white[:, None])

    matrix = np.linalg.solve(to_xyz(SRGB_CHROMATICITY), to_xyz(chromaticity))
    # ffmpeg's `colorchannelmixer` rejects weights over 2, so the weights are halved and a second
    # mixer doubles the result. The weights are rounded so that every CPU agrees.
    weights = [
        f"{output}{source}={matrix[row, column] / 2:.4f}"
        for row, output in enumerate("rgb")
        for column, source in enumerate("rgb")
    ]
    curve = ":".join(f"{channel}=gammaval({power})" for channel in "rgb")
    return [
        f"lutrgb={curve}" if power else "null",
        f"setparams=color_primaries=bt709:color_trc={'linear' if power else SRGB_CURVE}",
        f"{ZSCALE}:t=linear,format=gbrpf32le",
        f"colorchannelmixer={':'.join(weights)},colorchannelmixer=rr=2:gg=2:bb=2",
        f"{ZSCALE}:t={SRGB_CURVE}",
    ]
