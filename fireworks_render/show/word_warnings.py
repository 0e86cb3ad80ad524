"""Finding words that can be drawn, but not as their author would want."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from fireworks_render.errors import Problem
from fireworks_render.figures.lettering import lacking_letters
from fireworks_render.figures.subjects import Subject
from fireworks_render.geometry import Box, Point, enclose
from fireworks_render.media.text.characters import describe
from fireworks_render.scene import Cue, EffectCue, Scene, ShowCue, TextCue, Trace
from fireworks_render.scene.model.cues import OverlayCue
from fireworks_render.scene.syntax.nodes import excerpt
from fireworks_render.show.backgrounds import hidden_share
from fireworks_render.show.cues.planned import PlannedCue, Shown
from fireworks_render.show.over_photos import over_photo

MOST_SHOWINGS = 100  # Only this many repeats of a cue are checked. More would add no new warning.
SHORTEST_OVERLAP = 0.1  # Seconds. A shorter overlap is one cue giving way to the next.
SHORTEST_REFUSED_OVERLAP = 1.0  # Seconds. A longer overlap makes both texts unreadable.
MOST_LETTERS_NAMED = 4
MOST_HIDDEN_SHARE = 0.25  # A foreground may cover this share of a text without a warning.


def word_warnings(cues: Sequence[PlannedCue[Cue]]) -> list[Problem]:
    """Warn of words that overlap, are hidden, leave the frame or lack a glyph in their font."""
    showings = _showings(cues)
    if not any(showing.text for showing in showings):
        return []
    problems = [problem for showing in showings if showing.text for problem in showing.problems()]
    problems += (
        overlap.problem("move one, end one with `until`, or limit its size with `max_height`")
        for overlap in _overlaps(showings, SHORTEST_OVERLAP)
    )
    return list(dict.fromkeys(problems))


def overprinted_words(cues: Sequence[PlannedCue[Cue]]) -> list[Problem]:
    """Return errors for pairs of texts that overlap because neither has a position."""
    unplaced = [planned for planned in cues if not _is_placed(planned.cue)]
    problems = (
        overlap.problem("give one of them a `position`, or end the first with `until`")
        for overlap in _overlaps(_showings(unplaced), SHORTEST_REFUSED_OVERLAP)
        if overlap.earlier.planned is not overlap.later.planned
    )
    return list(dict.fromkeys(problems))


def replan_words(cues: Sequence[PlannedCue[Cue]], scene: Scene) -> list[PlannedCue[Cue]]:
    """Plan only the words and pictures of `scene`. This is quicker than planning all of it.

    `cues` were planned for the same scene with other words, such as another row of a batch.
    """
    return [
        type(planned)(
            over_photo(cue, scene, planned.context.sky),
            planned.rng,
            replace(planned.context, scene=scene, kept={}),
        )
        for planned, cue in zip(cues, scene.timeline, strict=True)
        if _shows_words_or_picture(cue)
    ]


def _shows_words_or_picture(cue: Cue) -> bool:
    is_fireworks = isinstance(cue, EffectCue | ShowCue)
    return not is_fireworks or isinstance(cue.path, Trace)


def _is_placed(cue: Cue) -> bool:
    has_layout = isinstance(cue, TextCue) and cue.layout
    return bool(cue.is_written("position") or cue.repeat.to or cue.repeat.fan or has_layout)


@lru_cache(maxsize=64)
def _text_boxes(subject: Subject, center: Point, layout: tuple[Point, ...] | None) -> list[Box]:
    """Measure a text. The result is cached, since every row of a batch has the same greeting."""
    return subject.boxes(center, layout)


class _Showing:
    """One showing of words or a picture, which is measured only when that is needed."""

    def __init__(self, planned: PlannedCue[Cue], shown: Shown) -> None:
        self.planned = planned
        self.shown = shown
        content = shown.subject.content
        self.text = None if isinstance(content, Path) else content
        self.name = excerpt(content.name if isinstance(content, Path) else content)

    @cached_property
    def boxes(self) -> list[Box]:
        shown = self.shown
        measure = _text_boxes if self.text else Subject.boxes
        return measure(shown.subject, shown.center, shown.layout)

    @cached_property
    def bounds(self) -> Box:
        return enclose(self.boxes)

    def problems(self) -> Iterator[Problem]:
        lettering = self.shown.subject.lettering
        cue = self.planned.cue
        sky = self.planned.context.sky
        lacking = lacking_letters(self.text or "", lettering)
        if lacking:
            message = (
                f"the font lacks {_listed(lacking)} in {self.name}, so another font is used "
                "there; to choose that font, add it to `font`"
            )
            yield Problem(message, cue.location_of("font"))
        # A `max_width` that is wider than the frame asks for words that run off it.
        should_fit = lettering.max_width <= sky.width
        if should_fit and not Box(0, 0, sky.width, sky.height).contains(self.bounds):
            yield Problem(f"{self.name} leaves the frame; move it away from the edge", cue.location)
        if self._is_hidden():
            message = f"the foreground hides {self.name}; move the words, or give them `layer: 1`"
            yield Problem(message, cue.location)

    def _is_hidden(self) -> bool:
        cue = self.planned.cue
        context = self.planned.context
        # A caption is in front by default, and any other cue only with a `layer` above 0.
        is_in_front = isinstance(cue, OverlayCue) if cue.layer is None else cue.layer > 0
        if is_in_front or not context.foreground:
            return False
        shares = (hidden_share(context.foreground, box, context.sky) for box in self.boxes)
        return max(shares, default=0) > MOST_HIDDEN_SHARE

    def overlaps(self, other: _Showing) -> bool:
        if self.shown.subject.content == other.shown.subject.content:
            return False  # A second copy is a shadow or an echo.
        if not (self.text or other.text) or not self.bounds.overlaps(other.bounds):
            return False
        for picture, words in ((self, other), (other, self)):
            if not picture.text and picture.bounds.contains(words.bounds):
                return False  # The picture is a backing for the words.
        nearby = [box for box in other.boxes if box.overlaps(self.bounds)]
        return any(box.overlaps(own_box) for box in nearby for own_box in self.boxes)


class _Overlap(NamedTuple):
    earlier: _Showing
    later: _Showing

    def problem(self, remedy: str) -> Problem:
        time = max(self.later.shown.readable, 0)
        message = f"{self.later.name} overlaps {self.earlier.name} at {time:.1f} s; {remedy}"
        return Problem(message, self.later.planned.cue.location)


def _showings(cues: Sequence[PlannedCue[Cue]]) -> list[_Showing]:
    return [
        _Showing(planned, shown)
        for planned in cues
        for shown in islice(planned.shown(planned.first, planned.last), MOST_SHOWINGS)
    ]


def _overlaps(showings: Sequence[_Showing], least_seconds: float) -> Iterator[_Overlap]:
    on_screen: list[_Showing] = []
    for later in sorted(showings, key=lambda showing: showing.shown.readable):
        least_overlap_end = later.shown.readable + least_seconds
        if later.shown.leaving < least_overlap_end:
            continue
        on_screen = [earlier for earlier in on_screen if earlier.shown.leaving >= least_overlap_end]
        earlier = next(filter(later.overlaps, on_screen), None)
        if earlier:
            yield _Overlap(earlier, later)
        on_screen.append(later)


def _listed(letters: Sequence[str]) -> str:
    named = ", ".join(f"{letter} {describe(letter[0])}" for letter in letters[:MOST_LETTERS_NAMED])
    more = len(letters) - MOST_LETTERS_NAMED
    return f"{named} and {more} more" if more > 0 else named
