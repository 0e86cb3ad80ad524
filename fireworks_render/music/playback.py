"""A song as a scene plays it: from its start time, perhaps looped, perhaps with beats given."""

from __future__ import annotations

import math
import threading
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from pathlib import Path

from fireworks_render.errors import MediaError
from fireworks_render.music.beats_file import read_beats
from fireworks_render.music.laps import on_scene_clock
from fireworks_render.music.rulers import BEATS_IN_BAR, Rulers, Unit, exact, grid_of, steady_grid
from fireworks_render.music.song import Beat, Song

# The best passage has its peak this far through, which leaves time to enjoy it.
PEAK_SHARE = 0.7
RING_OUT_S = 1.0  # A passage may run this far past the end of the music.
ACCENT_REACH_S = 0.5  # Where there is no beat, a cue moves at most this far to an accent.
SNAP_REACH = Fraction(5, 4)  # A cue moves to a beat or bar line by at most this many usual gaps.

_listening = threading.Lock()  # The rows of a batch wait for one analysis.


@dataclass(frozen=True)
class Playback:
    """The song is analysed on first use, and the analysis is kept when this is pickled.

    Its fields are in the song's own time, and its results on the scene's clock. Its methods
    raise MediaError for an unreadable song, and SceneError for a wrong file of beats.
    """

    file: Path
    start: Fraction = Fraction(0)
    bpm: Fraction | None = None
    first_beat: Fraction = Fraction(0)
    beats_file: Path | None = None
    loops: bool = False
    until: float = 0.0  # The scene time up to which a looped song is repeated.
    sync: bool = True
    peak_at: Fraction | None = None  # The scene time on which `start` has put a big moment.

    @cached_property
    def song(self) -> Song:
        from fireworks_render.music.analysis.listening import listen

        with _listening:
            song = listen(self.file)
        return on_scene_clock(replace(song, beats=self._beats(song)), float(self.start), self.until)

    @cached_property
    def grid(self) -> Rulers | None:
        """The beats and bars, or None if there is no steady beat. `bpm` avoids the analysis."""
        if self.bpm:
            return steady_grid(self.bpm, self.first_beat - self.start)
        return grid_of(self.song.beats) if len(self.song.beats) > 1 else None

    @cached_property
    def end(self) -> float:
        """The scene time at which the song first ends. With `bpm`, this needs no analysis."""
        if not self.bpm:
            return self.song.end
        from fireworks_render.media.audio import audio_seconds

        try:
            return audio_seconds(self.file) - float(self.start)
        except MediaError:
            return math.inf  # An unreadable file is reported when the scene's files are checked.

    def beat_at(self, time: float) -> int | None:
        """The number of the first beat from a time on. None for a song with no steady beat."""
        return math.ceil(round(self.grid["beat"].number_at(exact(time)), 6)) if self.grid else None

    def beat_number(self, time: float) -> float | None:
        """Return 4.5 halfway from beat 4 to beat 5, and so on. Outside the beats, return None."""
        if not self.grid:
            return None
        number = self.grid["beat"].number_at(exact(time))
        is_inside = number >= 1 and (self.bpm or number < len(self.grid["beat"].marks) + 1)
        return float(number) if is_inside else None

    def snapped(self, time: float, unit: Unit, earliest: float, latest: float) -> float:
        """Move a time to the nearest beat or bar line between `earliest` and `latest`.

        If there is none, move it to a nearby accent, or else leave it unchanged.
        """
        if self.grid:
            ruler = self.grid[unit]
            before = math.floor(ruler.number_at(exact(time)))
            numbers = [n for n in (before, before + 1) if self.bpm or 1 <= n <= len(ruler.marks)]
            marks = [float(ruler.time_of(Fraction(number))) for number in numbers]
            allowed = [mark for mark in marks if earliest <= mark < latest]
            nearest = min(allowed, key=lambda mark: abs(mark - time), default=math.inf)
            if abs(nearest - time) <= ruler.step * SNAP_REACH:
                return nearest
        earliest = max(earliest, time - ACCENT_REACH_S)
        latest = min(latest, time + ACCENT_REACH_S)
        accents = [accent for accent in self.song.accents if earliest <= accent.time < latest]
        return max(accents, key=lambda accent: accent.strength).time if accents else time

    def whole_song(self) -> Song:
        """Return the song on its own clock: from its beginning, and without looping."""
        return replace(self, start=Fraction(0), until=0.0).song

    def best_start(self, length: float) -> Fraction:
        """Return the start of a passage of this length that builds up to the biggest moment."""
        song = self.whole_song()
        peak = song.peak()
        if peak is None or song.end <= length:
            return Fraction(0)
        # The passage avoids speech and applause as far as the length of the music allows.
        earliest = min(song.music_start, song.end - length)
        latest = min(max(song.music_end + RING_OUT_S - length, earliest), song.end - length)
        wanted = min(max(peak - PEAK_SHARE * length, earliest), latest)
        for starts in (song.bars, [accent.time for accent in song.accents]):
            fitting = [at for at in starts if earliest <= at <= latest and at <= peak < at + length]
            nearest = min(fitting, key=lambda at: abs(at - wanted), default=math.inf)
            if abs(nearest - wanted) <= length * (1 - PEAK_SHARE):
                return exact(nearest)
        return exact(round(wanted, 2))

    def with_nearest_peak(self, time: Fraction, length: Fraction | None) -> Playback:
        """Put the biggest moment that can fall at `time` there, in a scene of this length.

        A moment that comes earlier in the song than `time` cannot. If there is no other, the song
        plays from its beginning. If `time` is outside the scene, the best passage is played.
        """
        if time < 0 or (length is not None and time >= length):
            return replace(self, start=self.best_start(float(length))) if length else self
        song = self.whole_song()
        late_enough = [moment for moment in song.moments if exact(moment.time) >= time]
        # After a last hit the song is over, so any other moment leaves more music to play.
        biggest = max(
            late_enough,
            key=lambda moment: (
                moment.time == song.peak(),
                moment.kind != "last_hit",
                moment.strength,
            ),
            default=None,
        )
        if biggest is None:
            return self
        return replace(self, start=exact(biggest.time) - time, peak_at=time)

    def _beats(self, song: Song) -> tuple[Beat, ...]:
        if self.beats_file:
            return read_beats(self.beats_file)
        if not self.bpm:
            return song.beats
        first = float(self.first_beat)
        step = float(60 / self.bpm)
        numbers = range(math.ceil(-first / step), math.ceil((song.end - first) / step))
        return tuple(Beat(first + n * step, n % BEATS_IN_BAR + 1) for n in numbers)
