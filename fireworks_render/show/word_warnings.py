"""Words that can be drawn, but not as their author would want."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from pathlib import Path

from fireworks_render.errors import Problem
from fireworks_render.figures.lettering import lacking_letters
from fireworks_render.geometry import Box, enclose
from fireworks_render.media.text.characters import describe
from fireworks_render.scene import CaptionCue, Cue, ImageCue, Scene, TextCue, Trace
from fireworks_render.scene.syntax.nodes import excerpt
from fireworks_render.show.cues.planned import PlannedCue, Shown

SHOWINGS_OF_A_CUE = 100  # Those of a longer repeat are more of the same.
SHORTEST_OVERLAP = 0.1  # Seconds. Less is one cue giving way to the next.
LETTERS_NAMED = 4


def word_warnings(cues: Sequence[PlannedCue[Cue]]) -> list[Problem]:
    """Where words overlap or leave the frame, or a scene's font lacks a character."""
    placed = [
        _Placed(planned, shown)
        for planned in cues
        for shown in islice(planned.shown(planned.first, planned.last), SHOWINGS_OF_A_CUE)
    ]
    if not any(one.text for one in placed):
        return []
    problems = [problem for one in placed if one.text for problem in one.problems()]
    return list(dict.fromkeys([*problems, *_overlaps(placed)]))


def reworded(cues: Sequence[PlannedCue[Cue]], scene: Scene) -> list[PlannedCue[Cue]]:
    """The words and pictures of a scene, planned like those of one that differs only in words."""
    return [
        type(planned)(cue, planned.rng, replace(planned.context, scene=scene, kept={}))
        for planned, cue in zip(cues, scene.timeline, strict=True)
        if isinstance(cue, TextCue | ImageCue | CaptionCue) or isinstance(cue.path, Trace)
    ]


class _Placed:
    def __init__(self, planned: PlannedCue[Cue], shown: Shown) -> None:
        self.planned, self.shown, content = planned, shown, shown.subject.content
        self.text = None if isinstance(content, Path) else content
        self.name = excerpt(content.name if isinstance(content, Path) else content)

    @cached_property
    def boxes(self) -> list[Box]:
        return self.shown.subject.boxes(self.shown.center, self.shown.layout)

    @cached_property
    def bounds(self) -> Box:
        return enclose(self.boxes)

    def problems(self) -> Iterator[Problem]:
        lettering, cue = self.shown.subject.lettering, self.planned.cue
        frame = Box(0, 0, self.planned.context.sky.width, self.planned.context.sky.height)
        if lacking := lacking_letters(self.text or "", lettering):
            named = ", ".join(f"{one} {describe(one[0])}" for one in lacking[:LETTERS_NAMED])
            more = f" and {len(lacking) - LETTERS_NAMED} more" * (len(lacking) > LETTERS_NAMED)
            message = f"the font lacks {named}{more} in {self.name}, so another stands in"
            yield Problem(f"{message}; to choose it, add it to `font`", cue.place_of("font"))
        # A `max_width` past the frame's own asks for words that run off it.
        if lettering.max_width <= frame.width and not frame.contains(self.bounds):
            yield Problem(f"{self.name} leaves the frame; move it in from the edge", cue.place)

    def overlaps(self, other: _Placed) -> bool:
        if self.shown.subject.content == other.shown.subject.content:
            return False  # A second copy is a shadow or an echo.
        if not (self.text or other.text) or not self.bounds.overlaps(other.bounds):
            return False
        for picture, words in ((self, other), (other, self)):
            if not picture.text and picture.bounds.contains(words.bounds):
                return False  # The picture is their backing.
        near = [box for box in other.boxes if box.overlaps(self.bounds)]
        return any(box.overlaps(own) for box in near for own in self.boxes)


def _overlaps(placed: Sequence[_Placed]) -> Iterator[Problem]:
    showing: list[_Placed] = []
    for one in sorted(placed, key=lambda one: one.shown.readable):
        time = one.shown.readable
        if one.shown.leaving < time + SHORTEST_OVERLAP:
            continue
        showing = [other for other in showing if other.shown.leaving >= time + SHORTEST_OVERLAP]
        if other := next(filter(one.overlaps, showing), None):
            yield Problem(
                f"{one.name} overlaps {other.name} at {max(time, 0):.1f} s; move one, "
                "end one with `until`, or limit its size with `max_height`",
                one.planned.cue.place,
            )
        showing.append(one)
