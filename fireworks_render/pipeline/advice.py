"""Notes about a render that works, but may not be what was wanted."""

from collections.abc import Sequence

from fireworks_render.errors import log
from fireworks_render.pipeline.request import Request
from fireworks_render.pipeline.targets import Target
from fireworks_render.scene import EffectCue, ShowCue
from fireworks_render.show.plan import Plan


def warn_about_words(plan: Plan) -> None:
    if any(cue.path or not isinstance(cue, EffectCue | ShowCue) for cue in plan.scene.timeline):
        from fireworks_render.show.word_warnings import word_warnings  # This loads fonts.

        for warning in word_warnings(plan.cues):
            log.warning(warning)


def advise(targets: Sequence[Target], request: Request) -> None:
    """Warn of what the user should know about finished outputs."""
    if request.destination.advice:
        log.warning("%s", request.destination.advice)
    for target in targets:
        output = target.output
        if output.path and output.is_sequence:
            following = output.path.with_name(output.file_name(target.frames[-1] + 1))
            if following.exists():
                log.warning("%s is from an earlier render, and was left as it is", following.name)
