"""Cues that are over before the clip begins. Loading has refused those that come too late."""

from collections.abc import Iterable, Iterator

from fireworks_render.errors import Problem
from fireworks_render.scene import Cue, Scene
from fireworks_render.show.cues.planned import PlannedCue


def unseen_cues(cues: Iterable[PlannedCue[Cue]], scene: Scene) -> Iterator[Problem]:
    if scene.loop:
        return  # An early cue wraps to the end.
    remedy = "make it later"
    if scene.playback and scene.playback.start and (beat := scene.playback.beat_at(0)) is not None:
        remedy = f"beats count from the start of the song, and the clip starts at beat {beat}"
    for planned in cues:
        at = planned.cue.at.high  # The latest of a range, so that no seed decides it.
        if at < 0 and planned.light_ends + max(at - planned.first, 0) <= 0:
            cause = f"this cue is at {at:.4g} s, and is over before the clip starts"
            yield Problem(f"{cause}; {remedy}", planned.cue.place_of("at"))
