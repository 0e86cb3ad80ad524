"""The soundtrack: synthesised firework sounds and the music, mixed and limited.

Every stage is a function from a range of sample numbers to samples, with no state carried between
calls. So memory use does not grow with the length, and a part that is made alone has exactly the
samples that it has in the whole track.
"""

from fireworks_render.media.audio import SAMPLE_RATE
from fireworks_render.sound.mix import has_sound, soundtrack

__all__ = ["SAMPLE_RATE", "has_sound", "soundtrack"]
