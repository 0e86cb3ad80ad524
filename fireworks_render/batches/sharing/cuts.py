"""Where a row's video is cut into segments.

A cue is *personal* if it uses a column of the data. The video is cut where personal cues start and
stop showing, so that the segments between them are the same for every row.

    cues       |--- show ---|   |------ finale ------|
                                         rocket |--- $name ---|
    cuts       |                           |    |             |
    rendered   |           once            |once| for each row|

The cuts depend only on the scene and the row, so a video is the same in any batch, shard or order.
They fall on whole seconds, so that rows with slightly different timing still get the same cuts.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from fireworks_render.batches.sharing.dependence import VariableNames
from fireworks_render.draw.timing import timing_of
from fireworks_render.pipeline.targets import Target
from fireworks_render.scene import FormedCue
from fireworks_render.show.plan import Plan
from fireworks_render.show.shots import Shot


class SegmentFrames(NamedTuple):
    frames: range
    is_shared: bool  # Whether the segment shows nothing personal, so that other rows can use it.


CuttingRule = Callable[[Target], list[SegmentFrames]]


@dataclass
class _SecondContent:
    """What is personal in one second of the video. A cut falls wherever this changes."""

    columns: set[str] = field(default_factory=set)  # The columns that the visible cues use.
    # The rocket that carries a name is nearly always the same for every name. It gets a segment of
    # its own, so that a row whose rocket does differ renders only that segment again.
    has_only_rocket: bool = False


def cut_at_personal_cues(
    target: Target, columns_by_cue: Sequence[VariableNames]
) -> list[SegmentFrames]:
    """Cut wherever the personal content changes.

    `columns_by_cue` holds the columns that each cue uses, including cues that this row leaves out.
    """
    content = _content_by_second(target, columns_by_cue)
    seconds = _all_seconds(target)
    cut_seconds = [second for second in seconds[1:] if content[second] != content[second - 1]]
    # This row may leave out a cue that other rows show. A cut at that cue's start lets them all
    # share what comes before it.
    for cue_index, start in target.plan.scene.left_out.items():
        if columns_by_cue[cue_index] and math.floor(start) in seconds:
            cut_seconds.append(math.floor(start))
    segments = []
    for frames in _frames_between(target, cut_seconds):
        first_second = math.floor(frames.start / target.encoding.fps)
        segments.append(SegmentFrames(frames, is_shared=not content[first_second].columns))
    return segments


def cut_evenly(target: Target, segment_s: int) -> list[SegmentFrames]:
    cut_seconds = _all_seconds(target)[segment_s::segment_s]
    all_frames = _frames_between(target, cut_seconds)
    return [SegmentFrames(frames, is_shared=False) for frames in all_frames]


def personal_cues(
    plan: Plan, columns_by_cue: Sequence[VariableNames]
) -> Iterator[tuple[Plan, VariableNames]]:
    """For each personal cue that the row shows, a plan of that cue alone, and its columns."""
    left_out = plan.scene.left_out
    shown_columns = (
        columns for index, columns in enumerate(columns_by_cue) if index not in left_out
    )
    for planned, columns in zip(plan.cues, shown_columns, strict=True):
        if columns:
            yield replace(plan, cues=(planned,)), columns


def visible_interval(target: Target) -> tuple[float, float]:
    """The start and end, in seconds, of the time in which a shot can affect the target's frames."""
    fps = target.encoding.fps
    return float(target.frames[0] / fps) - _trail_seconds(target), float(target.frames[-1] / fps)


def _content_by_second(
    target: Target, columns_by_cue: Sequence[VariableNames]
) -> defaultdict[int, _SecondContent]:
    content = defaultdict[int, _SecondContent](_SecondContent)
    for cue_plan, columns in personal_cues(target.plan, columns_by_cue):
        is_in_sparks = isinstance(cue_plan.cues[0].cue, FormedCue)
        for shot in cue_plan.shots(*visible_interval(target)):
            # In a cue that writes in sparks, the only shot with no formation is the rocket.
            is_rocket = is_in_sparks and isinstance(shot, Shot) and not shot.formation
            for second in _seconds_touched(target, shot.start, shot.end + _trail_seconds(target)):
                if not is_rocket:
                    content[second].columns.update(columns)
                content[second].has_only_rocket = not content[second].columns
    return content


def _trail_seconds(target: Target) -> float:
    """How long a shot's trails can stay in the picture after the shot has ended."""
    return timing_of(target.plan, target.encoding.fps).lead_in_seconds


def _all_seconds(target: Target) -> range:
    return _seconds_touched(target, -math.inf, math.inf)


def _seconds_touched(target: Target, start: float, end: float) -> range:
    """The whole seconds of the target that overlap a span of time."""
    start = max(start, float(target.span.start))
    end = min(end, float(target.span.end))
    return range(math.floor(start), math.ceil(end))


def _frames_between(target: Target, cut_seconds: Iterable[int]) -> list[range]:
    edges = {math.ceil(second * target.encoding.fps) for second in cut_seconds}
    edges |= {target.frames[0], target.frames[-1] + 1}
    return [range(start, stop) for start, stop in pairwise(sorted(edges))]
