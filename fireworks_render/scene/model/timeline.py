"""Reading the timeline: which cues are kept, how they are numbered, and how many there are."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction

from fireworks_render.errors import Problem, Report, SceneError, gather
from fireworks_render.music import Playback
from fireworks_render.scene import limits
from fireworks_render.scene.kinds.context import Context
from fireworks_render.scene.kinds.kind import Kind, any_of, reference
from fireworks_render.scene.kinds.mappings import build
from fireworks_render.scene.kinds.switches import condition_text, is_blank, is_false
from fireworks_render.scene.model.cue_reading import CUE_KINDS, kind_of_cue, read_cue
from fireworks_render.scene.model.cues import (
    Cue,
    ShowCue,
    effect_name,
)
from fireworks_render.scene.model.snapping import on_the_beat
from fireworks_render.scene.syntax.nodes import Node, Series, Table, as_table, unexpected
from fireworks_render.scene.uses import Use
from fireworks_render.scene.values import ZERO


def _read_timeline(node: Node, context: Context) -> tuple[Cue, ...]:
    if not isinstance(node, Series):
        raise unexpected(
            node, "a list of cues, each starting with a dash: - {at: 1, effect: peony}"
        )
    if not node.items:
        raise node.refusal("the timeline is empty; add a cue, such as {at: 1, effect: peony}")
    cues = gather(lambda item: context.once(item, _read_entry), node.items)
    if not any(cue.condition for cue in cues):
        raise node.refusal("`if` leaves out every cue, so there is nothing to show")
    shots = 0
    for item, cue in zip(node.items, cues, strict=True):
        shots += _shot_count(cue)
        if shots > limits.SHOTS:
            raise item.refusal(
                f"with this cue the scene has {shots:,} shots; the limit is {limits.SHOTS:,}"
            )
    return tuple(_ranked(cues))


def _shot_count(cue: Cue) -> int:
    """The number of a cue's shots, as far as it can be known without the scene's duration."""
    if isinstance(cue, ShowCue) and cue.rate and cue.until is not None and cue.until < math.inf:
        return math.ceil(cue.rate * (cue.until - cue.at.low))
    return cue.repeat.count


def _read_entry(node: Node, context: Context) -> Cue:
    """Read one entry of the timeline. If its `if` leaves it out, the result is a stand-in."""
    table = as_table(node, "a cue, such as {at: 1, effect: peony}")
    if _is_kept(table, context):
        cue = read_cue(table.without("if"), context)
        # `Cue.stream` needs to know that the cue has an `if`.
        return cue.changed(condition=True) if table.get("if") else cue
    # The cue is still checked for mistakes. Empty and false variables are skipped, since they may
    # be the very reason why the cue is left out.
    unread = [name for name, value in context.variables.items() if is_false(value or "")]
    checking_context = context.for_left_out([*unread, *context.unset])
    report = Report()
    with report:
        read_cue(table.without("if"), checking_context)
    if report.error().problems:  # Skipping a variable also fails, but adds no problem.
        raise report.error()
    return _stand_in(table, checking_context)


def _stand_in(table: Table, context: Context) -> Cue:
    """Build a placeholder for a cue that is left out. It has just the keys that `_ranked` needs."""
    cue = Cue(at=ZERO)
    with suppress(SceneError):  # One of these keys may use a variable that is not read.
        timing = build(Cue, table.only("at", "snap", "until", "id"), context)
        cue = on_the_beat(timing, table.without("repeat"), context)
    name = kind_of_cue(table).__name__
    if effect := table.get("effect"):
        with suppress(SceneError):
            name = effect_name(effect, context)
    return cue.changed(condition=False, name=name)


def _ranked(cues: Iterable[Cue]) -> Iterator[Cue]:
    """Number the cues that would otherwise get the same random choices.

    Cues that are left out count too, so that leaving one out does not change the others.
    """
    seen = Counter[object]()
    for cue in cues:
        rank = 1
        if cue.id is None:
            seen[cue.stream] += 1
            rank = seen[cue.stream]
        yield cue if rank == 1 else cue.changed(rank=rank)


def _is_kept(table: Table, context: Context) -> bool:
    """Whether a cue passes its `if`."""
    condition = table.get("if")
    if condition is None:
        return True
    text = condition_text(condition, context)
    if is_blank(text):
        return False
    if not is_false(text):
        return True
    # A word such as "No" may be a person's name, so the cue is kept if it draws that variable.
    survey = context.for_survey()
    survey_cue(table, survey)
    return any(Use.WORDS in survey.uses[name] for name in condition.variables)


def survey_cue(table: Table, survey: Context) -> None:
    """Record in the context how a cue uses variables, whether or not its `if` would keep it."""
    if condition := table.get("if"):
        with suppress(SceneError):
            condition_text(condition, survey)
    with suppress(SceneError):
        read_cue(table.without("if"), survey)


def refuse_late_cues(cues: tuple[Cue, ...], duration: Fraction, music: Playback | None) -> None:
    """Raise SceneError for every cue that starts at or after the end of the clip."""
    late = [cue for cue in cues if cue.at.low >= float(duration)]
    if not late:
        return
    cause = f"this cue comes too late to be seen, since `duration` is {float(duration):g} s"
    if music and any(cue.at_is_counted for cue in late):
        first_beat_after = music.beat_at(float(duration))
        if first_beat_after:
            cause += f" and the clip's last beat is {first_beat_after - 1}"
    message = f"{cause}; make it earlier or the scene longer"
    raise SceneError(*(Problem(message, cue.location_of("at")) for cue in late))


TIMELINE = Kind(
    "list of [cues](#cue)",
    {
        "type": "array",
        "items": any_of(*(reference(model.__name__) for model in CUE_KINDS.values())),
        "minItems": 1,
    },
    _read_timeline,
)
