"""Cues that are over before the clip begins. Loading has refused those that come too late."""

from collections.abc import Iterable, Iterator

from fireworks_render.errors import Problem
from fireworks_render.scene import Cue, Scene
from fireworks_render.show.cues.planned import PlannedCue


def unseen_cues(cues: Iterable[PlannedCue[Cue]], scene: Scene) -> Iterator[Problem]:
    if scene.loop:
        return  # An early cue wraps to the end.
    trimmed = scene.playback if scene.playback and scene.playback.start else None
    for planned in cues:
        beat = trimmed.beat_at(0) if trimmed and planned.cue.at_is_counted else None
        remedy = "make it later"
        if beat is not None:
            remedy = f"beats count from the start of the song, and the clip starts at beat {beat}"
        at = planned.cue.at.high  # The latest of a range, so that no seed decides it.
        # A cue may be early on purpose, for its smoke. One counted from a song's start is a slip.
        ends = planned.light_ends + (planned.smoke_lingers if beat is None else 0)
        if at < 0 and ends + max(at - planned.first, 0) <= 0:
            cause = f"this cue is at {at:.4g} s, and is over before the clip starts"
            yield Problem(f"{cause}; {remedy}", planned.cue.place_of("at"))
