"""Planning `text`, `image` and `caption` cues."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from fireworks_render.errors import Problem, SceneError, blaming
from fireworks_render.geometry import Point
from fireworks_render.media.text.characters import count_letters
from fireworks_render.randomness import Rng
from fireworks_render.scene import (
    CaptionCue,
    ColorChoice,
    ImageCue,
    Position,
    Range,
    Rgba,
    TextCue,
    builtin_palette,
)
from fireworks_render.scene.values import exactly
from fireworks_render.show.cues.planned import PlanContext, PlannedCue, Shown
from fireworks_render.show.cues.repeats import Firing, RepeatedCue
from fireworks_render.show.shots import Caption, Formation, Shot
from fireworks_render.show.sky import Sky

# These are the default positions, as shares of the way down to the horizon.
FORMED_DEPTH = 0.44
CAPTION_DEPTH = 0.86
CAPTION_LAYER = 1000  # In front of every effect, and of the foreground.

# Default heights, in units.
TEXT_HEIGHT = 260.0
COUNTDOWN_HEIGHT = 620.0
IMAGE_HEIGHT = 560.0
CAPTION_TEXT_HEIGHT = 76.0
CAPTION_IMAGE_HEIGHT = 150.0

# These are the default seconds to form, to hold and to fall.
PHASES = (0.8, 1.8, 1.7)
# In a countdown, they are shares of the time between two numbers. Each number is gone before the
# next can be read.
COUNTDOWN_PHASES = (0.32, 0.42, 0.5)
LONGEST_COUNTDOWN_PHASE = 1.7  # Seconds. In a slow countdown, the hold fills the rest.
COUNTDOWN_LETTERS = 2  # A countdown with at most this many letters in each entry is drawn large.
MATRIX_STAGGER = 0.01  # Seconds from one letter of the dot font to the next.
READABLE_FALL = 0.5  # Words can still be read for this share of their fall.
SHORTEST_FORM = 0.001  # Seconds.
SPARKS_PER_FORMATION = 50_000  # An upper bound, for words that fill the frame.


class _Contents(NamedTuple):
    """What a cue forms, and the defaults that suit it."""

    entries: tuple[str | Path, ...]  # One for each shot, in turn.
    height: float
    phases: tuple[float, ...] = PHASES
    stagger: float = 0.0  # The seconds from one letter to the next.
    stagger_seconds: float = 0.0  # A bound on the time from the first letter to the last.


def _contents(cue: TextCue | ImageCue) -> _Contents:
    if isinstance(cue, ImageCue):
        return _Contents((cue.image,), IMAGE_HEIGHT)
    stagger = MATRIX_STAGGER if "matrix" in cue.font else 0.0
    if cue.stagger is not None:
        stagger = cue.stagger
    most_letters = max(map(len, cue.text))
    contents = _Contents(cue.text, TEXT_HEIGHT, PHASES, stagger, stagger * (most_letters - 1))
    if len(cue.text) == 1:
        return contents
    interval = cue.repeat.every.low or 1.0
    form, hold, fall = (
        min(share * interval, LONGEST_COUNTDOWN_PHASE) for share in COUNTDOWN_PHASES
    )
    return contents._replace(
        height=COUNTDOWN_HEIGHT if most_letters <= COUNTDOWN_LETTERS else TEXT_HEIGHT,
        phases=(form, max(hold, interval - form - fall), fall),
    )


def _phases(cue: TextCue | ImageCue, contents: _Contents) -> tuple[Range, ...]:
    """Return the times to form, hold and fall."""
    form, hold, fall = contents.phases
    if cue.until is not None and len(contents.entries) == 1:
        hold = math.inf  # The words stay until the cue's `until`.
    return cue.form or exactly(form), cue.hold or exactly(hold), cue.fall or exactly(fall)


class PlannedFormation(RepeatedCue[TextCue | ImageCue]):
    """Shells whose sparks gather into words or a picture."""

    def __init__(self, cue: TextCue | ImageCue, rng: Rng, context: PlanContext) -> None:
        super().__init__(cue, rng, context, centered(FORMED_DEPTH, context.sky))
        system = context.flattener.flatten(cue.sparks, cue.color, cue.layer)
        self._system = system
        self._contents = _contents(cue)
        self._phases = _phases(cue, self._contents)
        longest = [span.high for span in self._phases]
        # The sparks die within the fall. The embers that they shed last this much longer.
        ember_seconds = system.light_reach - system.effect.life.high
        self.set_bounds(
            system,
            reach=self._total_seconds(self.first, *longest) + system.light_reach,
            light_reach=self._total_seconds(self.last, *longest) + ember_seconds,
            alive_each=SPARKS_PER_FORMATION,
        )

    def _total_seconds(self, at: float, form: float, hold: float, fall: float) -> float:
        """Return the seconds from a burst until its last spark dies."""
        return self._contents.stagger_seconds + form + self._hold_seconds(at, form, hold) + fall

    def _hold_seconds(self, at: float, form: float, hold: float) -> float:
        """Shorten the hold if the cue stops before it ends."""
        return max(min(hold, self.stop - at - form), 0.0)

    def check(self) -> None:
        self.check_sprites("launch")
        for number, content in enumerate(self._contents.entries):
            subject = self._formation(self.firing(number, self.first)).subject
            if isinstance(content, Path):
                with blaming(self.cue.location_of("image")):
                    # Making the figure is the only way to find out whether any spark would show.
                    _ = self.context.keep(subject).figure
            else:
                with blaming(self.cue.location_of("text")):
                    subject.check()
                self._check_layout(content)

    def _check_layout(self, text: str) -> None:
        layout = self.cue.layout if isinstance(self.cue, TextCue) else None
        if layout and count_letters(text) != len(layout):
            message = (
                f"`layout` has {len(layout)} positions, but {text!r} has {count_letters(text)} "
                "characters, not counting spaces; give one position to each"
            )
            raise SceneError(Problem(message, self.cue.location_of("layout")))

    def shown(self, start: float, end: float) -> Iterator[Shown]:
        for number, at in self._schedule.between(start - self.reach, end):
            firing = self.firing(number, at)
            formation = self._formation(firing)
            formed = at + formation.form
            leaving = min(formed + formation.hold, self.cut)
            gone = min(leaving + READABLE_FALL * formation.fall, self.cut)
            yield Shown(
                at, formed, leaving, gone, formation.subject, firing.place, formation.layout
            )

    def fire_one(self, firing: Firing) -> Iterator[Shot]:
        formation = self._formation(firing)
        shot = self.shot(self._system, firing.rng, firing.at, firing.place, math.inf)
        seconds = self._total_seconds(firing.at, formation.form, formation.hold, formation.fall)
        # The smoke ends with the light, so that later frames are equal in all rows of a batch.
        end = min(firing.at + seconds + self._system.light_reach, self.cut) + self.context.afterglow
        shot = replace(shot, end=end, scale=firing.scale, formation=formation)
        return self.launched(shot, firing.launch)

    def _formation(self, firing: Firing) -> Formation:
        cue = self.cue
        rng = firing.rng
        contents = self._contents
        height = rng.draw(cue.height, "height") if cue.height else contents.height
        content = contents.entries[firing.number % len(contents.entries)]
        form, hold, fall = (rng.draw(span, index) for index, span in enumerate(self._phases))
        return Formation(
            subject=self.context.subject(content, cue, height * firing.scale, firing.place),
            form=max(form, SHORTEST_FORM),
            hold=self._hold_seconds(firing.at, form, hold),
            fall=fall,
            stagger=contents.stagger,
            layout=self._layout(firing),
            recolored=isinstance(cue, ImageCue) and cue.color is not None,
        )

    def _layout(self, firing: Firing) -> tuple[Point, ...] | None:
        if not (isinstance(self.cue, TextCue) and self.cue.layout):
            return None
        sky = self.context.sky
        across, down = firing.shift
        centers = (
            sky.point(position, firing.rng.of(index))
            for index, position in enumerate(self.cue.layout)
        )
        return tuple((x + across, y + down) for x, y in centers)


class PlannedCaption(PlannedCue[CaptionCue]):
    def __init__(self, cue: CaptionCue, rng: Rng, context: PlanContext) -> None:
        super().__init__(cue, rng, context)
        start = rng.draw(cue.at, "at")
        stop = self.stop
        fade = cue.fade
        self.light_ends = stop
        if cue.until in (None, math.inf):
            # The caption stays to the end. In a loop, a caption that fills the turn never fades.
            stop = math.inf
            self.light_ends = math.inf
            if context.scene.loop and start <= 0:
                start = 0.0
                fade = 0.0
            if context.scene.loop:
                stop = context.end_for(start)
        self.first = self.last = start
        self.reach = stop + context.afterglow - start

        center = context.sky.point(cue.position or centered(CAPTION_DEPTH, context.sky), rng)
        default_height = CAPTION_IMAGE_HEIGHT if cue.image else CAPTION_TEXT_HEIGHT
        height = rng.draw(cue.height or exactly(default_height), "height")
        height *= rng.draw(cue.scale, "scale")
        content = cue.caption if isinstance(cue.caption, str) else cue.caption.image
        self._caption = Caption(
            subject=context.subject(content, cue, height, center),
            key=rng.key,
            start=start,
            stop=stop,
            end=stop + context.afterglow,
            center=center,
            color=one_color(cue.color, rng),
            layer=CAPTION_LAYER if cue.layer is None else cue.layer,
            fade=fade,
        )

    def check(self) -> None:
        with blaming(self.cue.location_of("caption")):
            self._caption.subject.check()

    def shown(self, start: float, end: float) -> Iterator[Shown]:
        yield Shown.of_caption(self._caption)

    def fire(self, earliest: float, latest: float) -> Iterator[Caption]:
        yield self._caption


def centered(depth: float, sky: Sky) -> Position:
    return Position(exactly(0.5), exactly(depth * (sky.horizon / sky.height)))


def one_color(choice: ColorChoice | None, rng: Rng) -> Rgba:
    """Pick a single colour for a caption, even if the cue asks for a mix or a rainbow."""
    if choice is None:
        return Rgba(1.0, 1.0, 1.0)
    return rng.pick(choice.colors or builtin_palette("pyro"), "color")
