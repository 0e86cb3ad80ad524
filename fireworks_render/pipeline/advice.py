"""Notes about a render that works, but may not be what was wanted."""

from collections.abc import Sequence
from pathlib import Path

from fireworks_render.errors import log
from fireworks_render.media.file_cache import cached_by_file
from fireworks_render.pipeline.request import Request
from fireworks_render.pipeline.targets import Target
from fireworks_render.scene import Background, EffectCue, ShowCue
from fireworks_render.show.plan import Plan

PALEST_SKY, NIGHT_SKY = 110, 45  # Levels of green, which stands for brightness.


def warn_about_words(plan: Plan) -> None:
    if any(cue.path or not isinstance(cue, EffectCue | ShowCue) for cue in plan.scene.timeline):
        from fireworks_render.show.word_warnings import word_warnings  # This loads fonts.

        for warning in word_warnings(plan.cues):
            log.warning(warning)


@cached_by_file  # Each row of a batch asks.
def _sky_level(photo: Path) -> float:
    from fireworks_render.media.pictures import read_picture

    upper_half = read_picture(photo, (16, 16))[:8]
    return float((upper_half[..., 1] * (upper_half[..., 3] / 255)).mean())


def _warn_of_daylight(background: Background) -> None:
    photo = background.image
    if photo and not background.says("dim") and (level := _sky_level(photo)) > PALEST_SKY:
        note = "%s is bright, so the fireworks look pale; give the background `dim: %.1f`"
        log.warning(note, photo.name, 1 - NIGHT_SKY / level)


def advise(targets: Sequence[Target], request: Request) -> None:
    """Warn of what the user should know about finished outputs."""
    _warn_of_daylight(targets[0].plan.scene.background)
    if request.destination.advice:
        log.warning("%s", request.destination.advice)
    for target in targets:
        output = target.output
        if output.path and output.is_sequence:
            following = output.path.with_name(output.file_name(target.frames[-1] + 1))
            if following.exists():
                log.warning("%s is from an earlier render, and was left as it is", following.name)
