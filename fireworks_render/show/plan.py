"""The plan of a scene: its shape, its duration, and the shots of any span of time."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from fireworks_render.errors import Problem, Report, SceneError, blaming
from fireworks_render.randomness import Rng
from fireworks_render.scene import (
    AspectRatio,
    CaptionCue,
    CreditsCue,
    Cue,
    EffectCue,
    ImageCue,
    PixelSize,
    Scene,
    ShowCue,
    SlideshowCue,
    TextCue,
    Trace,
)
from fireworks_render.scene.model.fades import longest_fade, refuse_long_fades
from fireworks_render.scene.values import Passage
from fireworks_render.show.backgrounds import Foreground, dimming_of, foreground_of, framed
from fireworks_render.show.choreography.show_cues import PlannedShow
from fireworks_render.show.cues.effect_cues import PlannedEffect
from fireworks_render.show.cues.planned import PlanContext, PlannedCue
from fireworks_render.show.input_files import check_input_files
from fireworks_render.show.over_photos import over_photo
from fireworks_render.show.photos import with_framed_photo
from fireworks_render.show.plan_limits import broken_limits, memory_advice, unseen_cues
from fireworks_render.show.shots import Caption, Shot
from fireworks_render.show.sky import Sky
from fireworks_render.show.sound_events import SoundEvent, longest_sound, sounds_of
from fireworks_render.show.systems.flattening import Flattener

if TYPE_CHECKING:
    from fireworks_render.photo.framing import FramedPhoto

ENDLESS_SCENE_SECONDS = 10  # How long `auto` lets a scene run when no cue ever ends.
LEAST_CUE_SECONDS = 2  # `auto` shows a cue that never ends for at least this long.
# An automatic duration is a multiple of this, so it has whole frames at 25, 30, 50 and 60 fps.
DURATION_STEP = Fraction(1, 5)
ROUNDING_SLACK = 1e-6  # Without it, the rounding of a time could lose a shot or add a step.


@dataclass(frozen=True)
class Plan:
    scene: Scene
    duration: Fraction
    aspect: Fraction  # Width over height.
    native_size: tuple[int, int] | None  # The background's size, for `size: background`.
    sky: Sky
    fade_length: float  # The length of the trails in the fade buffer, or 0 if there is no buffer.
    cues: tuple[PlannedCue[Cue], ...]
    foreground: Foreground | None
    photo: FramedPhoto | None  # How the scenery's photo lies in the frame.

    @property
    def highlight(self) -> Passage | None:
        """The scene's `highlight`, unless the scene loops or its duration cuts into the passage."""
        passage = self.scene.highlight
        if passage is None or self.scene.loop or not _is_within(passage, self.duration):
            return None
        return passage

    def shots(self, start: float, end: float) -> Iterator[Shot | Caption]:
        """Yield every shot that can show at some time from `start` to `end`."""
        found = self._fire(lambda planned: start - planned.reach, end)
        return (shot for shot in found if shot.start <= end and shot.end > start)

    def shots_starting(self, after: float, end: float) -> Iterator[Shot | Caption]:
        """Yield every shot that starts later than `after`, and no later than `end`."""
        found = self._fire(lambda planned: after, end)
        return (shot for shot in found if after < shot.start <= end)

    def sounds(self, start: float, end: float) -> Iterator[SoundEvent]:
        for shot in self.shots(start - self._longest_sound, end):
            if isinstance(shot, Shot):
                yield from sounds_of(shot, self.sky, start, end)

    def memory_advice(self, pixels: int) -> str:
        """Say what to change when frames with this many pixels run out of memory."""
        return memory_advice(self.cues, pixels)

    @cached_property
    def _longest_sound(self) -> float:
        return longest_sound(*(system for planned in self.cues for system in planned.systems))

    def _fire(
        self, earliest_of: Callable[[PlannedCue[Cue]], float], end: float
    ) -> Iterator[Shot | Caption]:
        """Yield the shots that each cue fires between `earliest_of(cue)` and `end`."""
        period = float(self.duration)
        for planned in self.cues:
            earliest = earliest_of(planned) - ROUNDING_SLACK
            latest = end + planned.lead + ROUNDING_SLACK
            if not self.scene.loop:
                if planned.first <= latest and planned.last >= earliest:
                    yield from planned.fire(earliest, latest)
                continue
            # In a loop, the cue fires again in every turn (repetition), even in those before 0 s.
            first_turn = math.ceil((earliest - planned.last) / period)
            last_turn = math.floor((latest - planned.first) / period)
            for turn in range(first_turn, last_turn + 1):
                shift = turn * period
                for shot in planned.fire(earliest - shift, latest - shift):
                    yield shot.later(shift)


def plan(scene: Scene) -> Plan:
    """Plan a scene. Raises SceneError with every problem that loading could not find."""
    report = Report()
    native_size = check_input_files(scene, report)
    aspect = _aspect(scene, native_size)
    foreground = None
    with report:
        scene = framed(scene, aspect, native_size)
    with report, blaming(scene.location_of("foreground")):
        foreground = foreground_of(scene, native_size)
    photo = None
    with report:
        scene, photo = with_framed_photo(scene, aspect)
    sky = _sky(scene, aspect, photo)
    context = PlanContext(scene, sky, Flattener(scene.trails, scene.look), foreground)
    duration = scene.duration or _natural_duration(_plan_cues(context))
    cues = _plan_cues(replace(context, closing_time=float(duration)))
    for planned in cues:
        with report:
            planned.check()
    for problem in (*broken_limits(cues, duration), *unseen_cues(cues, scene)):
        report.add(SceneError(problem))
    if longest_fade(scene) > duration:
        # --duration may cut a scene short, so fades are checked against the scene file's length.
        own_duration = scene.own_duration or _natural_duration(_plan_cues(context))
        with report:
            refuse_long_fades(scene, max(duration, own_duration))
    with report:
        _check_highlight(scene, duration)
    report.check()
    _refuse_overprinting(cues)

    dim = dimming_of(scene, aspect, [system for planned in cues for system in planned.systems])
    # Only `dim: auto` darkens the foreground. An author who sets `dim` prepares the foreground too.
    if foreground and scene.background.dim is None:
        foreground = foreground._replace(dim=dim)
    return Plan(
        scene=replace(scene, background=replace(scene.background, dim=dim)),
        duration=duration,
        aspect=aspect,
        native_size=native_size if scene.size == "background" else None,
        sky=sky,
        fade_length=context.flattener.fade_length,
        cues=cues,
        foreground=foreground,
        photo=photo,
    )


def _sky(scene: Scene, aspect: Fraction, photo: FramedPhoto | None) -> Sky:
    horizon = scene.scenery.horizon if scene.scenery else 1.0
    if photo:
        return Sky.shaped(aspect, horizon, photo.skyline, photo.heads)
    return Sky.shaped(aspect, horizon)


def _is_within(passage: Passage, duration: Fraction) -> bool:
    return passage.start >= 0 and passage.end <= duration


def _check_highlight(scene: Scene, duration: Fraction) -> None:
    """Refuse a highlight outside the clip, unless an option has changed the clip's length."""
    if scene.highlight is None or scene.loop or _is_within(scene.highlight, duration):
        return
    is_duration_an_option = scene.location_of("duration").file == "--duration"
    if not is_duration_an_option:
        message = f"the highlight must lie within the clip, which lasts {float(duration):g} s"
        raise SceneError(Problem(message, scene.location_of("highlight")))


def _refuse_overprinting(cues: tuple[PlannedCue[Cue], ...]) -> None:
    cues_with_words = [
        planned for planned in cues if any(planned.shown(planned.first, planned.first))
    ]
    if len(cues_with_words) > 1:
        from fireworks_render.show.word_warnings import overprinted_words  # It loads fonts.

        problems = overprinted_words(cues)
        if problems:
            raise SceneError(*problems)


def _aspect(scene: Scene, background_size: tuple[int, int] | None) -> Fraction:
    if isinstance(scene.size, AspectRatio):
        return scene.size.ratio
    if isinstance(scene.size, PixelSize):
        return Fraction(*scene.size)
    if not background_size:
        return Fraction(1)  # The background is unreadable, which has already been reported.
    return Fraction(*background_size)


def _plan_cues(context: PlanContext) -> tuple[PlannedCue[Cue], ...]:
    timeline = context.scene.timeline
    scene_rng = Rng().of(context.scene.seed)

    def rng_of(cue: Cue) -> Rng:
        return scene_rng.of(cue.stream, cue.rank) if cue.id is None else scene_rng.of(cue.id)

    # Shows are planned last, since they leave room for the other cues.
    planned = {
        index: _plan_cue(cue, rng_of(cue), context)
        for index, cue in enumerate(timeline)
        if not isinstance(cue, ShowCue)
    }
    other_cues = list(planned.values())
    for index, cue in enumerate(timeline):
        if isinstance(cue, ShowCue):
            planned[index] = PlannedShow(cue, rng_of(cue), context, other_cues)
    return tuple(planned[index] for index in range(len(timeline)))


def _plan_cue(cue: Cue, rng: Rng, context: PlanContext) -> PlannedCue[Cue]:
    cue = over_photo(cue, context.scene, context.sky)
    if isinstance(cue, EffectCue) and isinstance(cue.path, Trace):
        from fireworks_render.show.cues.trace_cues import PlannedTrace  # It loads fonts.

        return PlannedTrace(cue, rng, context)
    if isinstance(cue, EffectCue):
        return PlannedEffect(cue, rng, context)
    if isinstance(cue, SlideshowCue):
        from fireworks_render.show.cues.slideshows import PlannedSlideshow  # It loads Pillow.

        return PlannedSlideshow(cue, rng, context)
    if isinstance(cue, CreditsCue):
        from fireworks_render.show.cues.credits import PlannedCredits  # It loads fonts.

        return PlannedCredits(cue, rng, context)
    from fireworks_render.show.cues.text_cues import (  # These load fonts.
        PlannedCaption,
        PlannedFormation,
    )

    if isinstance(cue, CaptionCue):
        return PlannedCaption(cue, rng, context)
    assert isinstance(cue, TextCue | ImageCue)
    return PlannedFormation(cue, rng, context)


def _natural_duration(cues: tuple[PlannedCue[Cue], ...]) -> Fraction:
    """Return the length of a scene with `duration: auto`, which lasts until its last light dies."""
    ends = [planned.light_ends for planned in cues if 0 < planned.light_ends < math.inf]
    last_start = max(0, *(planned.first for planned in cues))
    seconds = max(ends, default=last_start + ENDLESS_SCENE_SECONDS)
    endless_starts = [planned.first for planned in cues if planned.light_ends == math.inf]
    for start in endless_starts:
        if start > 0:
            seconds = max(seconds, start + LEAST_CUE_SECONDS)
    if last_start >= seconds:  # The last cue gives no light.
        seconds = last_start + LEAST_CUE_SECONDS
    steps = math.ceil(seconds / DURATION_STEP - ROUNDING_SLACK)
    return max(steps, 1) * DURATION_STEP
