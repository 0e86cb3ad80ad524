"""The structure of a song: its beats, bars, loudness, accents, sections and big moments.

Only `analysis/` loads NumPy, and it is imported when a song is first analysed.
"""

from fireworks_render.music.playback import Playback
from fireworks_render.music.song import Accent, Beat, BigMoment, Rest, Section, Song

__all__ = ["Accent", "Beat", "BigMoment", "Playback", "Rest", "Section", "Song"]
