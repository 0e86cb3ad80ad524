"""Moving a song to the scene's clock, and repeating it for a loop. Each repeat is a *lap*."""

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
SHORTEST_LAP_S = 0.25  # A shorter lap sounds like one long note, so its events are not repeated.
SEAM_S = 0.05  # A sound this close to the end of a lap counts as the start of the next lap.


def on_scene_clock(song: Song, start: float, loops_for: float) -> Song:
    """Play the song from `start`, and repeat the part from there to its end until `loops_for`."""
    lap_length = song.end - start
    lap_count = math.ceil(loops_for / lap_length) if lap_length >= SHORTEST_LAP_S else 1
    repeats = range(1, lap_count)
    stop = song.end - SEAM_S if repeats else math.inf

    def moved(time: float, lap: int) -> float:
        return round(time - start + lap * lap_length, DECIMALS)

    def instants(events: tuple[_Instant, ...]) -> tuple[_Instant, ...]:
        first_lap = [event for event in events if event.time < stop]
        later_lap = [event for event in first_lap if event.time >= start - SEAM_S]
        return tuple(
            event._replace(time=moved(event.time, lap))
            for lap in (0, *repeats)
            for event in (later_lap if lap else first_lap)
        )

    def spans(events: tuple[_Span, ...]) -> tuple[_Span, ...]:
        later_lap = [
            event._replace(time=max(event.time, start)) for event in events if event.end > start
        ]
        return tuple(
            event._replace(time=moved(event.time, lap), end=moved(event.end, lap))
            for lap in (0, *repeats)
            for event in (later_lap if lap else events)
        )

    levels = bytearray(song.levels)
    for lap in repeats:
        del levels[round((start + lap * lap_length) * LEVELS_PER_SECOND) :]
        levels += song.levels[int(start * LEVELS_PER_SECOND) :]
    return Song(
        start=moved(0, 0),
        end=moved(song.end, len(repeats)),
        music_start=moved(song.music_start, 0),
        music_end=moved(song.music_end, len(repeats)),
        levels=bytes(levels),
        beats=instants(song.beats),
        accents=instants(song.accents),
        moments=instants(song.moments),
        sections=spans(song.sections),
        rests=spans(song.rests),
    )
