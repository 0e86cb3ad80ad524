"""`text`, `image` and `caption` cues."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from fireworks_render.errors import Problem, SceneError
from fireworks_render.scene import (
    CaptionCue,
    ColorChoice,
    ImageCue,
    Position,
    Rgba,
    TextCue,
    builtin_palette,
)
from fireworks_render.scene.values import exactly
from fireworks_render.show.dice import Dice
from fireworks_render.show.figures import count_letters
from fireworks_render.show.repeats import Firing, RepeatedRun
from fireworks_render.show.runs import Run, Venue
from fireworks_render.show.shots import Caption, Formation, Shot
from fireworks_render.show.subjects import fit_subject

FORMED_POSITION = Position(exactly(0.5), exactly(0.44))
CAPTION_POSITION = Position(exactly(0.5), exactly(0.86))
CAPTION_LAYER = 1000  # In front of any effect that does not ask to be.

# Default heights, in units.
TEXT_HEIGHT, COUNTDOWN_HEIGHT, IMAGE_HEIGHT = 260.0, 620.0, 560.0
CAPTION_TEXT_HEIGHT, CAPTION_IMAGE_HEIGHT = 76.0, 150.0

# Default seconds to form, hold and fall.
PHASES = (0.8, 1.8, 1.7)
# A countdown's, as shares of its beat: each number is gone before the next can be read.
COUNTDOWN_PHASES = (0.32, 0.42, 0.5)
MATRIX_STAGGER = 0.01
SHORTEST_FORM = 0.001
SPARKS_EACH = 50_000  # More than any figure has, with its glitter.


class FormationRun(RepeatedRun[TextCue | ImageCue]):
    def __init__(self, cue: TextCue | ImageCue, dice: Dice, venue: Venue) -> None:
        super().__init__(cue, dice, venue, FORMED_POSITION)
        self.rig = venue.rigger.rig(cue.sparks, cue.color, cue.layer)
        self._contents: tuple[str | Path, ...]
        phases, self._height, self._stagger = PHASES, IMAGE_HEIGHT, 0.0
        letters = 0
        if isinstance(cue, ImageCue):
            self._contents = (cue.image,)
        else:
            self._contents, self._height, letters = cue.text, TEXT_HEIGHT, max(map(len, cue.text))
            if len(cue.text) > 1:
                beat = cue.repeat.every.low or 1.0
                form, hold, fall = (min(share * beat, 1.7) for share in COUNTDOWN_PHASES)
                phases = (form, max(hold, beat - form - fall), fall)
                self._height = COUNTDOWN_HEIGHT if letters <= 2 else TEXT_HEIGHT
            default_stagger = MATRIX_STAGGER if "matrix" in cue.font else 0.0
            self._stagger = default_stagger if cue.stagger is None else cue.stagger
        if cue.until is not None and len(self._contents) == 1:
            phases = (phases[0], math.inf, phases[2])  # It holds until then.
        given = (cue.form, cue.hold, cue.fall)
        self._phases = [span or exactly(time) for span, time in zip(given, phases, strict=True)]
        self._letters_seconds = self._stagger * letters

        longest = [span.high for span in self._phases]
        self.bound(self._seconds(self.first, *longest) + self.rig.reach, SPARKS_EACH)
        # The rig's own reach counts one fall as a second.
        embers = self.rig.light_reach - self.rig.effect.life.high
        self.light_ends = min(self.last + self._seconds(self.last, *longest) + embers, self.cut)

    def _seconds(self, at: float, form: float, hold: float, fall: float) -> float:
        """From a burst until its last spark dies."""
        return self._letters_seconds + form + self._held(at, form, hold) + fall

    def _held(self, at: float, form: float, hold: float) -> float:
        return max(min(hold, self.stop - at - form), 0.0)

    def check(self) -> None:
        cue = self.cue
        for number, content in enumerate(self._contents):
            with self.blaming("text" if isinstance(cue, TextCue) else "image"):
                self._formation(self.firing(number, self.first)).subject.check()
            if isinstance(cue, TextCue) and cue.layout:
                if (letters := count_letters(str(content))) != len(cue.layout):
                    message = (
                        f"`layout` has {len(cue.layout)} positions, but {content!r} has {letters} "
                        "characters, spaces apart; give one position to each"
                    )
                    raise SceneError(Problem(message, cue.place_of("layout")))

    def fire_one(self, firing: Firing) -> Iterator[Shot]:
        formation = self._formation(firing)
        shot = self.shot(self.rig, firing.dice, firing.at, firing.place, math.inf)
        seconds = self._seconds(firing.at, formation.form, formation.hold, formation.fall)
        end = min(shot.end + seconds, self.cut + self.venue.afterglow)
        shot = replace(shot, end=end, scale=firing.scale, formation=formation)
        return self.launched(shot, firing.launch)

    def _formation(self, firing: Firing) -> Formation:
        cue, dice = self.cue, firing.dice
        height = dice.draw(cue.height, "height") if cue.height else self._height
        content = self._contents[firing.number % len(self._contents)]
        form, hold, fall = (dice.draw(span, index) for index, span in enumerate(self._phases))
        layout = None
        if isinstance(cue, TextCue) and cue.layout:
            places = enumerate(cue.layout)
            layout = tuple(self.venue.sky.point(place, dice.of(index)) for index, place in places)
        return Formation(
            subject=fit_subject(content, cue, height * firing.scale, firing.place, self.venue),
            form=max(form, SHORTEST_FORM),
            hold=self._held(firing.at, form, hold),
            fall=fall,
            stagger=self._stagger,
            layout=layout,
        )


class CaptionRun(Run[CaptionCue]):
    def __init__(self, cue: CaptionCue, dice: Dice, venue: Venue) -> None:
        super().__init__(cue, dice, venue)
        self.first = self.last = dice.draw(cue.at, "at")
        # A card ends on its caption, except in a loop, where the end is no end.
        stays = cue.until in (None, math.inf)
        self.light_ends = math.inf if stays else self.stop
        end = min(self.stop, venue.closing_time) if venue.scene.loop else self.light_ends
        self.reach = end - self.first

        center = venue.sky.point(cue.position or CAPTION_POSITION, dice)
        default_height = CAPTION_IMAGE_HEIGHT if cue.image else CAPTION_TEXT_HEIGHT
        height = dice.draw(cue.height or exactly(default_height), "height")
        height *= dice.draw(cue.scale, "scale")
        self._caption = Caption(
            subject=fit_subject(cue.caption, cue, height, center, venue),
            key=dice.key,
            start=self.first,
            end=end,
            center=center,
            color=_one_color(cue.color, dice),
            layer=CAPTION_LAYER if cue.layer is None else cue.layer,
            fade=cue.fade,
        )

    def check(self) -> None:
        with self.blaming("caption"):
            self._caption.subject.check()

    def fire(self, earliest: float, latest: float) -> Iterator[Caption]:
        yield self._caption


def _one_color(choice: ColorChoice | None, dice: Dice) -> Rgba:
    """A caption is one colour, so even a mix or a rainbow gives it just one."""
    if choice is None:
        return Rgba(1.0, 1.0, 1.0)
    return dice.pick(choice.colors or builtin_palette("pyro"), "color")
