"""The running order of `show: music`, written bar by bar from the song.

A bar's loudness decides how many shots it gets. Large shells take its strongest beats, and medium
shells take the beats between those. Small shells lead up to the next bar line, and comets keep time
below. A section's patterns and colours depend on its theme, so they return when the theme returns.

A *tick* is an instant at which a shot may be fired, such as a beat. A *tier* is a class of shots:
large, medium, small or ground. A *part* is a run of bars that is planned at one time.
"""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from fireworks_render.music import Song
from fireworks_render.randomness import Rng
from fireworks_render.show.choreography.arrangements import SIZES, arrange
from fireworks_render.show.choreography.beat_grid import BAR, BEAT, MOMENT, Tick, beat_grid_of
from fireworks_render.show.choreography.phrases import Arrangement, Phrase, Tier
from fireworks_render.show.choreography.programs import PacedProgram, Program, ShowStyle
from fireworks_render.show.choreography.salvos import salvo

BARS_IN_PART = 16
BARS_IN_PATTERN = 4  # The numbers of shots in each tier repeat after this many bars.
BARS_IN_SCHEME = 16  # A long section changes its colours after this many bars.
SCHEME_STEP = 2  # Each such change skips one scheme, which belongs to the next theme.
LONGEST_BAR = 4.5  # Seconds. A longer bar, such as one after a pause, is split at a tick.
LINGER_SECONDS = 0.7  # A bar's loudness includes this much of the next, where its shells fade.
DRONE_TICK_GAP = 1.1  # Seconds. A long note with no accents gets ticks this far apart.
# A bar's energy is 0 at the loudness of the song's quiet bars, and 1 at that of its loud ones.
QUIET_QUANTILE = 0.05
LOUD_QUANTILE = 0.95
# The range from quiet to loud counts as at least this share of the loud level, so that small
# differences in a steady song are not exaggerated.
LEAST_RANGE = 0.36
SILENT = 0.03  # Sound below this share of the loud level counts as silence.
FIRST_ENERGY = 0.8  # Energy is multiplied by this at the start, to save some for the end.
# The show's rate is multiplied by these factors in its quietest and loudest bars.
QUIET_PACE = 0.27
LOUD_PACE = 1.7
QUIET_SIZE = 0.42  # In the quietest bars, shells have this share of their usual size.
SLOW_ENERGY = 0.25  # A bar with less energy than this gets long-burning shells.
BUILD_BARS = 2  # The shells climb for this many bars before a big moment.
BUILD_RISE = 0.3  # They climb this far on the plan of the sky.
BREATH_SECONDS = 0.45  # Nothing bursts within this time before a salvo or a rest.
OPENING_SECONDS = 0.8  # Nothing bursts within this time after a salvo.
REST_END_SECONDS = 0.1  # A tick this near the end of a rest belongs to the music that follows.
TICK_SOUND_SECONDS = 0.2  # The loudness of a tick is measured over this long.
ENDING_SECONDS = 3  # The loudness of the ending is measured at the end, and this long before it.
MOST_STEPS_ON_ONE_TICK = 5  # A fan with more firing steps than this is spread over two ticks.
MOMENT_STRENGTH = 0.8  # A salvo inside the song is smaller than a full closing salvo.
CLOSING_GAIN = 1.5  # A song that ends at two thirds of its loud level gets a full closing salvo.
ENCORE_PAUSE_SECONDS = 1.5  # The song's last salvo has the sky to itself for this long.
SALVO_GAP_SECONDS = 3.0  # If two big moments are closer than this, only the second has a salvo.
# A burst first shows in the next frame. To show on the beat, it is half a frame early at 30 fps.
EARLY_SECONDS = 1 / 60
SHORTEST_REST = 0.5  # Seconds. A shorter rest is part of the rhythm.
METRE_WEIGHT = 0.35  # Each rank of a tick (half beat, beat, bar) adds this much to its accent.
MID_BAR_RANK_BONUS = 0.5  # The middle beat of a bar ranks between a beat and a bar line.
# A tier's budget is its number of shots in a bar, and is seldom an integer. Before it is rounded
# down, one of these numbers is added, for each bar of a pattern in turn. So a budget of half a shot
# fires in every other bar, and the tiers take turns.
BUDGET_OFFSETS: dict[Tier, tuple[float, ...]] = {
    "large": (0.95, 0.25, 0.7, 0.1),
    "medium": (0.1, 0.9, 0.35, 0.7),
    "small": (0.0, 0.6, 0.2, 0.95),
    "ground": (0.6, 0.2, 0.9, 0.4),
}


class Bar(NamedTuple):
    start: float
    end: float
    loudness: float
    ticks: list[Tick]


def music_program(
    start: float, end: float, style: ShowStyle, song: Song, rng: Rng, music_stops: float | None
) -> Program:
    """Follow the song. If the music stops early, go on from then at the show's own pace."""
    if music_stops is None:
        return _BarByBar(start, end, style, song, rng)
    with_music = _BarByBar(start, music_stops, style, song, rng)
    after_music = PacedProgram(music_stops + ENCORE_PAUSE_SECONDS, end, style, None, rng)
    return _WithEncore(with_music, after_music)


class _WithEncore(NamedTuple):
    """Two programs in turn. The parts of the encore are numbered after those of the music."""

    music: _BarByBar
    encore: PacedProgram

    def parts(self, earliest: float, latest: float) -> range:
        music_parts = self.music.parts(earliest, latest)
        if latest < self.encore.start - ENCORE_PAUSE_SECONDS:
            return music_parts
        encore_parts = self.encore.parts(earliest, latest)
        offset = self.music.part_count
        first = music_parts.start if earliest <= self.encore.start else offset + encore_parts.start
        return range(first, offset + encore_parts.stop)

    def phrases(self, part: int) -> Iterator[Phrase]:
        if part < self.music.part_count:
            return self.music.phrases(part)
        return self.encore.phrases(part - self.music.part_count)


class _BarByBar:
    """The program that follows a song, one bar at a time."""

    def __init__(self, start: float, end: float, style: ShowStyle, song: Song, rng: Rng) -> None:
        self._start = max(start, song.start)
        self._end = min(end, song.end)
        self._style = style
        self._song = song
        self._rng = rng.of(song.levels)  # Another song has other patterns and colours.
        self._first_scheme = self._rng.of("scheme").key
        self._bars = _bars(song, self._start, self._end)
        self._starts = [bar.start for bar in self._bars]
        levels = sorted(bar.loudness for bar in self._bars) or [0.0]
        quiet = levels[int(QUIET_QUANTILE * len(levels))]
        self._loud_level = levels[int(LOUD_QUANTILE * len(levels))]
        self._level_range = max(self._loud_level - quiet, LEAST_RANGE * self._loud_level, SILENT)
        self._salvos = self._big_moments()
        self._rests = [rest for rest in song.rests if rest.end - rest.time >= SHORTEST_REST]

    @property
    def part_count(self) -> int:
        return len(self._bars) // BARS_IN_PART + 1

    def parts(self, earliest: float, latest: float) -> range:
        first = self._bar_number_at(earliest)
        last = self._bar_number_at(latest + 2 * EARLY_SECONDS)
        return range(first // BARS_IN_PART, last // BARS_IN_PART + 1)

    def phrases(self, part: int) -> Iterator[Phrase]:
        numbers = range(len(self._bars))[part * BARS_IN_PART : (part + 1) * BARS_IN_PART]
        for number in numbers:
            bar = self._bars[number]
            yield from self._phrases_of_bar(number)
            for time, strength in self._salvos.items():
                ends_last_bar = time == bar.end == self._end
                if bar.start <= time < bar.end or ends_last_bar:
                    yield from self._salvo(number, time, strength)

    def _bar_number_at(self, time: float) -> int:
        return max(bisect_right(self._starts, time) - 1, 0)

    def _big_moments(self) -> dict[float, float]:
        """Return the strength of each salvo, by its time."""
        ticks = (tick for bar in self._bars for tick in bar.ticks)
        moments = [
            (tick.time, MOMENT_STRENGTH * tick.strength) for tick in ticks if tick.rank == MOMENT
        ]
        final_loudness = max(
            self._song.loudness(self._end + at, self._end + at + 1) for at in (-ENDING_SECONDS, 0)
        )
        if self._style.salvo and final_loudness > SILENT * self._loud_level:
            # A quiet ending gets a small salvo.
            closing_strength = CLOSING_GAIN * final_loudness / max(self._loud_level, SILENT)
            moments.append((self._end, min(closing_strength, 1)))
        return {
            time: strength
            for (time, strength), (next_time, _) in pairwise([*moments, (math.inf, 0.0)])
            if next_time - time >= SALVO_GAP_SECONDS
        }

    def _salvo(self, number: int, time: float, strength: float) -> Iterator[Phrase]:
        rng = self._rng.of("salvo", time)
        is_closing = time == self._end
        if not is_closing:
            strength *= (1 + self._energy(self._bars[number])) / 2
        fewest_shells = 2 if is_closing else 1
        count = max(round(1 + (self._style.salvo - 1) * strength), fewest_shells)
        _, scheme = self._position_in_song(number)
        for index, arrangement in enumerate(salvo(count, rng, hangs=is_closing)):
            phrase_rng = rng.of(index)
            times = [self._early(time)] * len(arrangement.shots)
            yield Phrase(arrangement, times, phrase_rng, phrase_rng, scheme, is_salvo=True)

    def _position_in_song(self, number: int) -> tuple[int, int]:
        """Return a bar's number within its section, and the number of its colour scheme."""
        bar = self._bars[number]
        sections = self._song.sections
        middle = (bar.start + bar.end) / 2
        section = next((each for each in sections if each.time <= middle < each.end), None)
        first_bar = 0
        theme = 0
        if section:
            half_bar = middle - bar.start
            first_bar = bisect_left(self._starts, section.time - half_bar)
            theme = section.theme
        bar_in_section = max(number - first_bar, 0)
        scheme_changes = bar_in_section // BARS_IN_SCHEME
        return bar_in_section, self._first_scheme + theme + SCHEME_STEP * scheme_changes

    def _phrases_of_bar(self, number: int) -> Iterator[Phrase]:
        bar = self._bars[number]
        bar_in_section, scheme = self._position_in_song(number)
        ticks = [tick for tick in bar.ticks if self._is_free(tick)]
        if not ticks:
            return
        energy = self._energy(bar)
        build_up = self._build_up(number)
        pace = QUIET_PACE + (LOUD_PACE - QUIET_PACE) * energy * math.sqrt(energy)
        budget = self._style.rate * pace * min(bar.end - bar.start, LONGEST_BAR)
        size = QUIET_SIZE + (1 - QUIET_SIZE) * energy
        dark_by = next((rest.time for rest in self._rests if rest.time > bar.start), math.inf)
        taken: list[Tick] = []
        for tier, (share, counts) in self._style.tiers.items():
            # Odd and even bars alternate between two styles, which last for two patterns.
            pattern_pair = bar_in_section // (2 * BARS_IN_PATTERN)
            style_rng = self._rng.of(scheme, tier, bar_in_section % 2, pattern_pair)
            # A row or a fan needs several shots, so shots are handed out in whole groups.
            group_size = min(counts)
            offset = BUDGET_OFFSETS[tier][bar_in_section % BARS_IN_PATTERN]
            shot_count = group_size * int(budget * share / group_size + offset)
            name = None
            if build_up and tier in ("small", "ground"):
                shot_count = max(shot_count, len(ticks))
                name = "climb" if tier == "small" else "chase"
            if not shot_count:
                continue
            tier_size = size * sum(SIZES[tier]) / 2  # This uses the middle of the tier's range.
            arrangement = arrange(tier, shot_count, style_rng, name, tier_size)
            raised = [
                shot._replace(height=shot.height + BUILD_RISE * build_up)
                for shot in arrangement.shots
            ]
            arrangement = arrangement._replace(shots=raised)
            chosen = _ticks_for(tier, arrangement, ticks, taken)
            taken += chosen
            step_count = max(shot.order for shot in arrangement.shots) + 1
            shot_ticks = (
                chosen[shot.order * len(chosen) // step_count] for shot in arrangement.shots
            )
            times = [self._early(tick.time) for tick in shot_ticks]
            rng = self._rng.of(number, tier)
            yield Phrase(arrangement, times, rng, style_rng, scheme, energy < SLOW_ENERGY, dark_by)

    def _early(self, time: float) -> float:
        return max(time - EARLY_SECONDS, self._start)

    def _energy(self, bar: Bar) -> float:
        """Return a bar's loudness from 0 to 1, reduced a little near the start of the show."""
        energy = min(max(1 - (self._loud_level - bar.loudness) / self._level_range, 0), 1)
        progress = (bar.start - self._start) / (self._end - self._start)
        if not self._style.salvo:  # A loop has no ending to save energy for.
            return energy
        return energy * (FIRST_ENERGY + (1 - FIRST_ENERGY) * progress)

    def _build_up(self, number: int) -> float:
        """Return how near a salvo is: 1 in the last bar before it, and 0 if none is near."""
        ahead = self._bars[number : number + BUILD_BARS]
        for bars_to_wait, bar in enumerate(ahead):
            if bar.end in self._salvos:
                return 1 - bars_to_wait / BUILD_BARS
        return 0.0

    def _is_free(self, tick: Tick) -> bool:
        """Return whether the music sounds at a tick, and no salvo or rest needs the sky."""
        time = tick.time
        return not (
            self._song.loudness(time, time + TICK_SOUND_SECONDS) < SILENT * self._loud_level
            or any(-BREATH_SECONDS < time - at < OPENING_SECONDS for at in self._salvos)
            or any(
                rest.time - BREATH_SECONDS < time < rest.end - REST_END_SECONDS
                for rest in self._rests
            )
        )


def _bars(song: Song, start: float, end: float) -> list[Bar]:
    """Split a span of a song into bars. A long note or a drone first gets evenly spaced ticks."""
    ticks = beat_grid_of(song).between(start, end)
    for before, after in pairwise([start - DRONE_TICK_GAP, *(tick.time for tick in ticks), end]):
        if after - before > LONGEST_BAR:
            count = int((after - before) / DRONE_TICK_GAP)
            ticks += (Tick(before + number * DRONE_TICK_GAP, BEAT) for number in range(1, count))
    groups: list[list[Tick]] = []
    for tick in sorted(ticks):
        if not groups or tick.rank >= BAR or tick.time - groups[-1][0].time > LONGEST_BAR:
            groups.append([])
        groups[-1].append(tick)
    bar_spans = pairwise([*(group[0].time for group in groups), end])
    return [
        Bar(bar_start, bar_end, song.loudness(bar_start, bar_end + LINGER_SECONDS), group)
        for (bar_start, bar_end), group in zip(bar_spans, groups, strict=True)
    ]


def _ticks_for(
    tier: Tier, arrangement: Arrangement, ticks: list[Tick], taken: list[Tick]
) -> list[Tick]:
    """Choose the ticks of a bar on which an arrangement's shots are fired."""
    step_count = max(shot.order for shot in arrangement.shots) + 1
    beats = [tick for tick in ticks if tick.rank >= BEAT] or ticks
    if tier == "small":
        return ticks[-step_count:]
    if tier == "ground" and arrangement.keeps_time:
        return ticks if step_count >= len(ticks) else beats
    if tier == "ground":  # A fan or a row of mines is fired once or twice.
        half_bars = beats[:: max(len(beats) // 2, 1)]
        return half_bars[:2] if step_count > MOST_STEPS_ON_ONE_TICK else half_bars[:1]

    def weight(tick: Tick) -> tuple[bool, float]:
        """Prefer ticks that no other tier has taken, and then the strongest."""
        is_middle_of_bar = tick is beats[len(beats) // 2]
        rank = tick.rank + MID_BAR_RANK_BONUS if is_middle_of_bar else tick.rank
        return tick not in taken, tick.strength + METRE_WEIGHT * rank

    return sorted(sorted(ticks, key=weight, reverse=True)[:step_count])
