"""The soundtrack: synthesised effects and music, mixed and limited.

Every stage is a function from a range of sample numbers to samples, with no state carried between
calls. So memory is flat, and any part of the track equals the same part of the whole.
"""

from fireworks_render.media.audio import SAMPLE_RATE
from fireworks_render.sound.mix import has_sound, soundtrack

__all__ = ["SAMPLE_RATE", "has_sound", "soundtrack"]
