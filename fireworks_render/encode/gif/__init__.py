"""Streaming GIFs: one palette for the clip, and each frame holds only what visibly changed."""

from fireworks_render.encode.gif.palette import SAMPLE_FRAMES, Palette, choose_palette
from fireworks_render.encode.gif.settings import GIF_LADDER, GifSettings
from fireworks_render.encode.gif.writer import GifWriter

__all__ = ["GIF_LADDER", "SAMPLE_FRAMES", "GifSettings", "GifWriter", "Palette", "choose_palette"]
