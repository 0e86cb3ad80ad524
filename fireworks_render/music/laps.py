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


def on_scene_clock(song: Song, start: float, loop_until: float) -> Song:
    """Shift the song's times so that `start` becomes time 0.

    The part from `start` to the song's end is repeated up to the scene time `loop_until`.
    """
    lap_length = song.end - start
    lap_count = math.ceil(loop_until / lap_length) if lap_length >= SHORTEST_LAP_S else 1
    repeat_laps = range(1, lap_count)
    seam_start = song.end - SEAM_S if repeat_laps else math.inf

    def moved(time: float, lap: int) -> float:
        return round(time - start + lap * lap_length, DECIMALS)

    def moved_instants(events: tuple[_Instant, ...]) -> tuple[_Instant, ...]:
        first_lap_events = [event for event in events if event.time < seam_start]
        repeated_events = [event for event in first_lap_events if event.time >= start - SEAM_S]
        laps = [first_lap_events] + [repeated_events] * len(repeat_laps)
        return tuple(
            event._replace(time=moved(event.time, lap))
            for lap, events_in_lap in enumerate(laps)
            for event in events_in_lap
        )

    def moved_spans(events: tuple[_Span, ...]) -> tuple[_Span, ...]:
        repeated_events = [
            event._replace(time=max(event.time, start)) for event in events if event.end > start
        ]
        laps = [list(events)] + [repeated_events] * len(repeat_laps)
        return tuple(
            event._replace(time=moved(event.time, lap), end=moved(event.end, lap))
            for lap, events_in_lap in enumerate(laps)
            for event in events_in_lap
        )

    levels = bytearray(song.levels)
    for lap in repeat_laps:
        # Each lap is cut to its exact length, so that rounding errors do not add up.
        del levels[round((start + lap * lap_length) * LEVELS_PER_SECOND) :]
        levels += song.levels[int(start * LEVELS_PER_SECOND) :]
    return Song(
        start=moved(0, lap=0),
        end=moved(song.end, lap=len(repeat_laps)),
        music_start=moved(song.music_start, lap=0),
        music_end=moved(song.music_end, lap=len(repeat_laps)),
        levels=bytes(levels),
        beats=moved_instants(song.beats),
        accents=moved_instants(song.accents),
        moments=moved_instants(song.moments),
        sections=moved_spans(song.sections),
        rests=moved_spans(song.rests),
    )
