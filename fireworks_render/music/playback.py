"""A song as a scene plays it: trimmed, perhaps looped, and perhaps with beats from the user."""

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

# When a passage is chosen, its biggest moment should come after this share of its length.
PEAK_SHARE = 0.7
RING_OUT_S = 1.0  # A passage may run this far past the end of the music.
ACCENT_REACH_S = 0.5  # Where there is no beat, a cue moves at most this far to an accent.
SNAP_REACH = Fraction(5, 4)  # A cue moves to a beat or bar line by at most this many beats or bars.
BEAT_DECIMALS = 6  # Beat numbers are rounded, so that a time on a beat is not counted as after it.

_analysis_lock = threading.Lock()  # With this lock, the rows of a batch share a single analysis.


@dataclass(frozen=True)
class Playback:
    """A song and the way in which a scene plays it.

    The song is analysed on first use, and pickling keeps the analysis. `start` and `first_beat` are
    times in the sound file. The methods take and return scene times. They raise MediaError for an
    unreadable song, and SceneError for a wrong beats file.
    """

    file: Path
    start: Fraction = Fraction(0)
    bpm: Fraction | None = None
    first_beat: Fraction = Fraction(0)
    beats_file: Path | None = None
    loops: bool = False
    until: float = 0.0  # The scene time up to which a looped song is repeated.
    sync: bool = True  # Whether shows follow the music.
    peak_at: Fraction | None = None  # The scene time of the big moment that determined `start`.

    @cached_property
    def song(self) -> Song:
        from fireworks_render.music.analysis.listening import listen

        with _analysis_lock:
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
        """Return the number of the first beat at or after a time, or None with no steady beat."""
        if not self.grid:
            return None
        number = self.grid["beat"].number_at(exact(time))
        return math.ceil(round(number, BEAT_DECIMALS))

    def beat_number(self, time: float) -> float | None:
        """Return 4.5 halfway from beat 4 to beat 5, and so on. Outside the beats, return None."""
        if not self.grid:
            return None
        number = self.grid["beat"].number_at(exact(time))
        # With `bpm` the beats never end. Otherwise, the last beat lasts for one gap.
        end_number = math.inf if self.bpm else len(self.grid["beat"].marks) + 1
        return float(number) if 1 <= number < end_number else None

    def snapped(self, time: float, unit: Unit, earliest: float, latest: float) -> float:
        """Move a time to the nearest beat or bar line between `earliest` and `latest`.

        If there is none, move it to a nearby accent, or else leave it unchanged.
        """
        if self.grid:
            ruler = self.grid[unit]
            previous_number = math.floor(ruler.number_at(exact(time)))
            numbers = [previous_number, previous_number + 1]
            if not self.bpm:  # A song's beats end, while those made from `bpm` go on forever.
                numbers = [number for number in numbers if 1 <= number <= len(ruler.marks)]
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
        # The passage starts on a bar line if one is near, or else on an accent.
        for starts in (song.bars, [accent.time for accent in song.accents]):
            allowed = [start for start in starts if earliest <= start <= latest]
            fitting = [start for start in allowed if start <= peak < start + length]
            nearest = min(fitting, key=lambda start: abs(start - wanted), default=math.inf)
            if abs(nearest - wanted) <= length * (1 - PEAK_SHARE):
                return exact(nearest)
        return exact(round(wanted, 2))

    def with_nearest_peak(self, time: Fraction, length: Fraction | None) -> Playback:
        """Choose the song's start so that a big moment falls at `time`, in a scene of this length.

        The biggest moment that is at least `time` into the song is used. If there is none, the song
        plays from its beginning. If `time` is outside the scene, the best passage is played.
        """
        if time < 0 or (length is not None and time >= length):
            return replace(self, start=self.best_start(float(length))) if length else self
        song = self.whole_song()
        late_enough = [moment for moment in song.moments if exact(moment.time) >= time]
        # The song's peak is preferred. A final hit ranks lowest, since no music follows it.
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
        # Beat 0 is at `first_beat`, and the beats before it have negative indices.
        indices = range(math.ceil(-first / step), math.ceil((song.end - first) / step))
        return tuple(Beat(first + index * step, index % BEATS_IN_BAR + 1) for index in indices)
