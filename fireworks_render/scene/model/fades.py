"""Refusing a fade that is longer than the clip, which would leave it dark or silent."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from fireworks_render.errors import Location, Problem, SceneError
from fireworks_render.scene.model.cues import CaptionCue
from fireworks_render.scene.model.scene import Scene


class _Fade(NamedTuple):
    key: str
    seconds: float
    location: Location


def _fades(scene: Scene) -> Iterator[_Fade]:
    for key in ("fade_in", "fade_out"):
        yield _Fade(key, getattr(scene, key), scene.location_of(key))
        if scene.music:
            yield _Fade(f"music.{key}", getattr(scene.music, key), scene.location_of("music"))
    for cue in scene.timeline:
        if isinstance(cue, CaptionCue) and cue.is_written("fade"):
            yield _Fade("fade", cue.fade, cue.location_of("fade"))


def longest_fade(scene: Scene) -> float:
    """The length in seconds of the longest fade of the picture, the music or a caption."""
    return max(fade.seconds for fade in _fades(scene))


def refuse_long_fades(scene: Scene, duration: Fraction) -> None:
    problems = [
        Problem(
            f"`{fade.key}` is {fade.seconds:g} s, but the clip is only {float(duration):g} s; "
            "a plain number is in seconds, so write half a second as 0.5 or 500ms",
            fade.location,
        )
        for fade in _fades(scene)
        if fade.seconds > float(duration)
    ]
    if problems:
        raise SceneError(*problems)
