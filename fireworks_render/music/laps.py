"""Moving a song to the scene's clock, and repeating it for a loop."""

from __future__ import annotations

import math
from typing import TypeVar

from fireworks_render.music.song import (
    LEVELS_PER_SECOND,
    Accent,
    Beat,
    BigMoment,
    Rest,
    Section,
    Song,
)

_Instant = TypeVar("_Instant", Beat, Accent, BigMoment)
_Span = TypeVar("_Span", Section, Rest)

DECIMALS = 6  # Moved times are rounded, so that 10.3 minus 10 is 0.3.
SHORTEST_LAP_S = 0.25  # Anything shorter loops as a drone, with nothing to follow.
SEAM_S = 0.05  # A sound this close to the end of a lap counts as the start of the next lap.


def on_scene_clock(song: Song, start: float, loops_for: float) -> Song:
    """The song from `start`. The part from there to its end is repeated until `loops_for`."""
    lap = song.end - start
    laps = range(1, math.ceil(loops_for / lap) if lap >= SHORTEST_LAP_S else 0)
    stop = song.end - SEAM_S if laps else math.inf

    def moved(time: float, number: int) -> float:
        return round(time - start + number * lap, DECIMALS)

    def instants(events: tuple[_Instant, ...]) -> tuple[_Instant, ...]:
        first = [(event, 0) for event in events if event.time < stop]
        again = [(event, n) for n in laps for event, _ in first if event.time >= start - SEAM_S]
        return tuple(event._replace(time=moved(event.time, n)) for event, n in first + again)

    def spans(events: tuple[_Span, ...]) -> tuple[_Span, ...]:
        looped = [it._replace(time=max(it.time, start)) for it in events if it.end > start]
        played = [(event, 0) for event in events] + [(it, n) for n in laps for it in looped]
        return tuple(it._replace(time=moved(it.time, n), end=moved(it.end, n)) for it, n in played)

    levels = bytearray(song.levels)
    for number in laps:
        del levels[round((start + number * lap) * LEVELS_PER_SECOND) :]
        levels += song.levels[int(start * LEVELS_PER_SECOND) :]
    return Song(
        start=moved(0, 0),
        end=moved(song.end, len(laps)),
        music_start=moved(song.music_start, 0),
        music_end=moved(song.music_end, len(laps)),
        levels=bytes(levels),
        beats=instants(song.beats),
        accents=instants(song.accents),
        moments=instants(song.moments),
        sections=spans(song.sections),
        rests=spans(song.rests),
    )
