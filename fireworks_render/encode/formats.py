"""The output formats, and everything that decides how a file is encoded."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Literal, TypeAlias

from fireworks_render.scene import limits

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

FramePixels: TypeAlias = "NDArray[np.uint8]"  # RGBA, or YUV 4:2:0 if `Encoding.takes_yuv` is true.
Write: TypeAlias = "Callable[[FramePixels], None]"
Quality = Literal["draft", "standard", "high"]


@dataclass(frozen=True)
class Format:
    """What a kind of file can hold."""

    name: str  # This is also the file extension, and ffmpeg's name for the container.
    alpha: bool = False
    sound_kbps: int = 0  # The usual bit rate of its sound, or 0 if it has no sound.
    even_sides: bool = False  # Whether width and height must be even, for subsampled colour.
    moving: bool = True
    shows_highlight: bool = False  # Whether it holds only a highlight, as a whole clip is large.
    short_side: int = 1080  # The default in pixels, for a scene that gives only an aspect ratio.
    longest_side: int = limits.SIDE_PIXELS
    fps: int = 30
    highest_fps: int = limits.FPS


MP4 = Format("mp4", sound_kbps=160, even_sides=True)
# Browsers slow down a GIF frame shorter than 20 ms, and a WebP or APNG frame of 10 ms or less.
GIF = Format("gif", alpha=True, shows_highlight=True, short_side=360, fps=25, highest_fps=50)
WEBM = Format("webm", alpha=True, sound_kbps=128, even_sides=True)
MOV = Format("mov", alpha=True, sound_kbps=1536, even_sides=True)
WEBP = Format(
    "webp", alpha=True, shows_highlight=True, short_side=360, longest_side=16_383, highest_fps=90
)
APNG = Format("apng", alpha=True, shows_highlight=True, short_side=360, highest_fps=90)
PNG = Format("png", alpha=True, moving=False)
JPEG = Format("jpg", moving=False)
Y4M = Format("y4m", even_sides=True)

FORMATS = {f.name: f for f in (MP4, GIF, WEBM, MOV, WEBP, APNG, PNG, JPEG, Y4M)} | {"jpeg": JPEG}


@dataclass(frozen=True)
class Encoding:
    """The frames that go into a file, and how faithfully it keeps them."""

    format: Format
    width: int
    height: int
    fps: Fraction
    transparent: bool = False
    quality: Quality = "standard"
    loss: float = 0  # For size limits: from 0 (no loss of `quality`) to 1 (barely worth watching).
    sound_kbps: int = 0  # 0 for no sound track.
    simple_h264: bool = False  # Main profile with no B-frames, which messengers play everywhere.
    peak_mbps: float | None = None  # The highest video bit rate in any one second of an MP4.
    edit_lists: bool = True  # Whether an MP4 may use edit lists to hide its encoders' delays.

    @property
    def pixel_count(self) -> int:
        return self.width * self.height

    @property
    def has_b_frames(self) -> bool:
        """Whether B-frames are allowed. They delay the video unless an edit list corrects that."""
        return self.edit_lists and not self.simple_h264

    @property
    def takes_yuv(self) -> bool:
        """Whether the writer wants `Frame.yuv` rather than `Frame.rgba`."""
        return self.format in (MP4, WEBM, Y4M) and not self.transparent

    def level(self, usual: float, coarsest: float) -> int:
        """Return a codec's quality number, moved from `usual` toward `coarsest` by `loss`."""
        return round(usual + (coarsest - usual) * self.loss)
