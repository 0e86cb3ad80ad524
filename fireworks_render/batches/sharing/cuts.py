"""Where a row's video is cut into segments, and what makes two segments the same.

    cues     |--- show ---|   |------ finale ------|
                                       rocket |--- $name ---|
    cuts     |                           |    |             |
    made     |           once            |once| for each row|

Cuts depend on the scene and the row alone, so a video is the same in any batch, shard or order.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields, replace
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from fireworks_render.batches.sharing.dependence import Names
from fireworks_render.batches.state.digests import digest
from fireworks_render.draw.timing import timing_of
from fireworks_render.pipeline.targets import Target
from fireworks_render.scene import Cue, FormedCue
from fireworks_render.show.cues.planned import PlannedCue
from fireworks_render.show.shots import Shot
from fireworks_render.show.systems.smoke_sources import FADING_SECONDS

# The keys of a scene that reach its pictures only through its shots, or not at all.
NOT_IN_EVERY_FRAME = {
    "timeline",
    "duration",
    "sound",
    "music",
    "playback",
    "name",
    "files",
    "places",
}


class Span(NamedTuple):
    frames: range
    is_common: bool  # No column has a say in it, so other rows will wait for it.


def cut_at_variables(target: Target, uses: Sequence[Names]) -> list[Span]:
    """Cut on each second at which the columns that have a say change. `uses` is by cue."""
    says = defaultdict[int, set[str]](set)
    rockets = set[int]()
    for planned, names in _with_uses(target, uses):
        if not names:
            continue
        for shot in replace(target.plan, cues=(planned,)).shots(*_reach(target)):
            # The rocket of words is nearly always the same for all: it gets a segment of its own.
            carries = (
                isinstance(planned.cue, FormedCue) and isinstance(shot, Shot) and not shot.formation
            )
            for second in _seconds(target, shot.start, shot.end + _lead_in(target)):
                if carries:
                    rockets.add(second)
                else:
                    says[second].update(names)

    def state(second: int) -> object:
        return says.get(second) or second in rockets

    whole = _seconds(target, -math.inf, math.inf)
    changes = [second for second in whole[1:] if state(second) != state(second - 1)]
    # Where another row starts a cue that this one leaves out, so that they share what is before.
    starts = (math.floor(at) for number, at in target.plan.scene.left_out.items() if uses[number])
    changes += [second for second in starts if second in whole]
    return [
        Span(frames, not says.get(math.floor(frames[0] / target.encoding.fps)))
        for frames in _between(target, changes)
    ]


def cut_evenly(target: Target, seconds: int) -> list[Span]:
    whole = _seconds(target, -math.inf, math.inf)
    return [Span(frames, False) for frames in _between(target, whole[seconds::seconds])]


def segment_key(segment: Target) -> str:
    """Equal for segments whose frames and encoding are equal. Files go by their paths, which is
    enough within one run."""
    plan = segment.plan
    shown = [
        it.name for it in fields(plan.scene) if it.compare and it.name not in NOT_IN_EVERY_FRAME
    ]
    settings = [getattr(plan.scene, name) for name in shown]
    fades = plan.scene.fade_out and segment.span[1] > plan.duration - Fraction(plan.scene.fade_out)
    period = plan.duration if plan.scene.loop or fades else None
    encoding = replace(segment.encoding, sound_kbps=0)
    # Smoke fades just before its shot ends. How much later than that it ends does not show.
    later = float(segment.span[1]) + FADING_SECONDS
    shots = [
        digest(replace(shot, end=min(shot.end, later)) if isinstance(shot, Shot) else shot)
        for shot in plan.shots(*_reach(segment))
    ]
    return digest("pictures", settings, plan.sky, period, encoding, segment.frames, shots)


def sound_key(target: Target) -> str:
    """Equal for targets whose encoded sound is equal."""
    from fireworks_render.sound.events import TAIL_S

    plan, scene = target.plan, target.plan.scene
    events = [digest(event) for event in plan.sounds(-TAIL_S - 1, float(plan.duration) + 1)]
    mix = scene.sound, scene.music, scene.loop, scene.fade_in, scene.fade_out, plan.duration
    return digest("sound", mix, events, target.span, target.encoding.sound_kbps)


def thumbnail_time(target: Target, uses: Sequence[Names]) -> float:
    """When in the clip the first words or picture that a column has a say in can best be read."""
    plan, (first, last) = target.plan, map(float, target.span)
    cues = tuple(planned for planned, names in _with_uses(target, uses) if names)
    end, moments = float(plan.duration), []
    for shot in replace(plan, cues=cues).shots(0, end):
        if not isinstance(shot, Shot):
            moments.append((True, (max(shot.start, 0) + min(shot.end, end)) / 2))
        elif shot.formation:
            formed = shot.start + shot.formation.form
            moments.append((False, (formed + min(formed + shot.formation.hold, end)) / 2))
    moment = min(moments)[1] if moments else first
    return moment - first if first < moment < last else (last - first) / 2


def _with_uses(target: Target, uses: Sequence[Names]) -> Iterator[tuple[PlannedCue[Cue], Names]]:
    kept = (names for number, names in enumerate(uses) if number not in target.plan.scene.left_out)
    return zip(target.plan.cues, kept, strict=True)


def _lead_in(target: Target) -> float:
    return timing_of(target.plan, target.encoding.fps).lead_in_seconds


def _reach(target: Target) -> tuple[float, float]:
    fps = target.encoding.fps
    return float(target.frames[0] / fps) - _lead_in(target), float(target.frames[-1] / fps)


def _seconds(target: Target, start: float, end: float) -> range:
    """The target's whole seconds that a span of time touches."""
    first, last = map(float, target.span)
    return range(math.floor(max(start, first)), math.ceil(min(end, last)))


def _between(target: Target, seconds: Iterable[int]) -> Iterator[range]:
    first, stop = target.frames[0], target.frames[-1] + 1
    cuts = {math.ceil(second * target.encoding.fps) for second in seconds}
    return (range(*edges) for edges in pairwise(sorted({first, *cuts, stop})))
