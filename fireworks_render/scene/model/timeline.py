"""Reading the timeline: finding each cue's kind, and filling in its effects and defaults."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate

from fireworks_render import catalog
from fireworks_render.errors import Problem, Report, SceneError, gather
from fireworks_render.music import Playback
from fireworks_render.scene import limits
from fireworks_render.scene.kinds.context import Context
from fireworks_render.scene.kinds.kind import Kind, any_of, reference, word_in
from fireworks_render.scene.kinds.mappings import build, unknown_keys
from fireworks_render.scene.kinds.switches import condition_text, is_blank, is_false
from fireworks_render.scene.kinds.times import BEAT_OR_BAR
from fireworks_render.scene.model.cue_parts import Repeat
from fireworks_render.scene.model.cues import (
    CaptionCue,
    CreditsCue,
    Cue,
    EffectCue,
    ImageCue,
    Shells,
    ShowCue,
    SlideshowCue,
    TextCue,
    effect_name,
)
from fireworks_render.scene.model.emitter import BLANK, Emitter, Launch
from fireworks_render.scene.model.idle_keys import refuse_idle_keys
from fireworks_render.scene.model.named_effects import (
    builtin_effect,
    check_emits,
    check_extent,
    overridden,
    read_changes,
    with_tail,
)
from fireworks_render.scene.model.snapping import on_the_beat
from fireworks_render.scene.syntax.nodes import Node, Series, Table, as_table, unexpected
from fireworks_render.scene.uses import Use
from fireworks_render.scene.values import ONE, ZERO
from fireworks_render.suggestions import near_match

CUE_KINDS: dict[str, type[Cue]] = {
    "effect": EffectCue,
    "text": TextCue,
    "image": ImageCue,
    "caption": CaptionCue,
    "slideshow": SlideshowCue,
    "credits": CreditsCue,
    "show": ShowCue,
}
_ONE_KIND = (
    "a cue has exactly one of `effect`, `text`, `image`, `caption`, `slideshow`, `credits` "
    "and `show`"
)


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
    for item, shots in zip(node.items, accumulate(map(_shot_count, cues)), strict=True):
        if shots > limits.SHOTS:
            raise item.refusal(
                f"with this cue the scene has {shots:,} shots; the limit is {limits.SHOTS:,}"
            )
    return tuple(_ranked(cues))


def _shot_count(cue: Cue) -> int:
    """The number of a cue's shots, as far as it can be known without the scene's duration."""
    if isinstance(cue, ShowCue) and cue.rate and cue.until not in (None, math.inf):
        return math.ceil(cue.rate * ((cue.until or 0) - cue.at.low))
    return cue.repeat.count


def _read_entry(node: Node, context: Context) -> Cue:
    """Read one entry of the timeline. If its `if` leaves it out, the result is a stand-in."""
    table = as_table(node, "a cue, such as {at: 1, effect: peony}")
    if _is_kept(table, context):
        cue = _read_cue(table.without("if"), context)
        return cue.changed(condition=True) if table.get("if") else cue
    # An empty or false variable is no mistake here, since it is the reason to leave the cue out.
    unread = [name for name, value in context.variables.items() if is_false(value or "")]
    checking = context.for_left_out([*unread, *context.unset])
    report = Report()
    with report:
        _read_cue(table.without("if"), checking)
    if report.error().problems:
        raise report.error()
    return _stand_in(table, checking)


def _stand_in(table: Table, context: Context) -> Cue:
    """A cue that is left out, with just the keys that `_ranked` needs."""
    cue = Cue(at=ZERO)
    with suppress(SceneError):  # One of these keys may use a variable that is not read.
        cue = on_the_beat(
            build(Cue, table.only("at", "snap", "until", "id"), context),
            table.without("repeat"),
            context,
        )
    name = _kind_of_cue(table).__name__
    if effect := table.get("effect"):
        with suppress(SceneError):
            name = effect_name(effect, context)
    return cue.changed(condition=False, name=name)


def _ranked(cues: Iterable[Cue]) -> Iterator[Cue]:
    """Number the cues that would share a random stream. Those that are left out count too."""
    seen = Counter[object]()
    for cue in cues:
        if cue.id is None:
            seen[cue.stream] += 1
        rank = seen[cue.stream] if cue.id is None else 1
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
    # "No" is also a name, so a cue that draws the word itself is kept.
    survey = context.for_survey()
    survey_cue(table, survey)
    return any(Use.WORDS in survey.uses[name] for name in condition.variables)


def survey_cue(table: Table, survey: Context) -> None:
    """Record in the context how a cue uses variables, whether or not its `if` would keep it."""
    if condition := table.get("if"):
        with suppress(SceneError):
            condition_text(condition, survey)
    with suppress(SceneError):
        _read_cue(table.without("if"), survey)


def _read_cue(table: Table, context: Context) -> Cue:
    model = _kind_of_cue(table)
    cue = _read_effect_cue(table, context) if model is EffectCue else build(model, table, context)
    if isinstance(cue, TextCue | ImageCue):
        cue = _with_sparks(cue)
    elif isinstance(cue, ShowCue):
        cue = _with_shells(cue)
    elif isinstance(cue, SlideshowCue):
        cue = _with_burst(cue)
    if cue.launch:
        check_emits(cue.launch.tail, table.get("launch") or table)
    counted = bool(BEAT_OR_BAR.match(word_in(table.entries["at"][1], context) or ""))
    cue = cue.changed(
        repeat=_completed_repeat(cue, table), locations=table.locations, at_is_counted=counted
    )
    return on_the_beat(cue, table, context)


def _kind_of_cue(table: Table) -> type[Cue]:
    kinds = [name for name in table.entries if name in CUE_KINDS]
    if len(kinds) > 1:
        raise table.entries[kinds[1]][0].refusal(
            f"{_ONE_KIND}; put `{kinds[1]}` in a cue of its own, starting with a dash"
        )
    if kinds:
        return CUE_KINDS[kinds[0]]
    known = set(Emitter.keys).union(*(model.keys for model in CUE_KINDS.values()))
    typos = [name for name in table.entries if name not in known and near_match(name, CUE_KINDS)]
    if typos:
        raise unknown_keys(table.only(*typos), CUE_KINDS)
    raise table.refusal(f"{_ONE_KIND}, and this has none; add one")


def _read_effect_cue(table: Table, context: Context) -> EffectCue:
    """Read a cue whose keys may include emitter keys, which change its effect."""
    overrides = table.only(*Emitter.keys).without(*EffectCue.keys)
    report = Report()
    with report:
        cue = build(EffectCue, table, context, siblings=Emitter.keys)
    with report:
        changes = read_changes(overrides, context) if overrides.entries else BLANK
    report.check()
    shared = {name: value for name, value in cue.written().items() if name in ("color", "layer")}
    effect = _launched(overridden(cue.effect, changes.changed(**shared)), cue)
    named = table.entries["effect"][1]
    check_extent(check_emits(effect, named), named)
    refuse_idle_keys(effect, overrides)
    launch = effect.launch or cue.launch
    return cue.changed(effect=effect, launch=launch, name=effect_name(named, context))


def _launched(effect: Emitter, cue: Cue) -> Emitter:
    """The effect, with the cue's `launch` applied to its rocket."""
    if cue.launch is None:
        return effect
    return overridden(effect, BLANK.changed(launch=cue.launch or None))


def _with_sparks(cue: TextCue | ImageCue) -> Cue:
    """The cue, with the built-in effect that its figure is made of."""
    if isinstance(cue, ImageCue):
        sparks = builtin_effect("logo")
    else:
        sparks = builtin_effect("words-matrix" if "matrix" in cue.font else "words")
    if cue.launch is None:
        cue = cue.changed(launch=Launch())
    return cue.changed(sparks=sparks, launch=_launched(sparks, cue).launch or False)


def _with_burst(cue: SlideshowCue) -> SlideshowCue:
    burst = _launched(builtin_effect("slide-burst"), cue)
    return cue.changed(burst=burst, launch=burst.launch or False)


def _with_shells(cue: ShowCue) -> ShowCue:
    """The cue, with the shells for each role: the ones that it lists, or the catalogue's."""

    def listed(role: str) -> Shells:
        names = catalog.read_data("shows.yaml")[cue.show].get(role, ())
        return tuple((name, builtin_effect(name)) for name in names)

    def launched(shells: Shells) -> Shells:
        return tuple((name, _launched(shell, cue)) for name, shell in shells)

    return cue.changed(
        shells=launched(cue.shells or listed("shells")),
        small=launched(cue.shells or listed("small")),
        closers=launched(cue.shells or listed("closers")),
        ground=() if cue.shells else listed("ground"),
        launch=cue.launch and with_tail(cue.launch),
    )


def _completed_repeat(cue: Cue, table: Table) -> Repeat:
    """The cue's `repeat`, checked, and with the count and interval that a `text` list implies."""
    repeat = cue.repeat
    written = table.get("repeat")
    if isinstance(cue, TextCue) and isinstance(table.get("text"), Series):
        if written and repeat.says("count") and repeat.count != len(cue.text):
            raise written.refusal(
                f"`count` is {repeat.count}, but `text` has {len(cue.text)} entries; remove `count`"
            )
        every = repeat.every if repeat.says("every") else ONE
        repeat = repeat.changed(count=len(cue.text), every=every)
    elif written and not repeat.says("count"):
        raise written.refusal("`count` is missing; add it, as in `count: 5`")
    if cue.at.high + (repeat.count - 1) * repeat.every.high > limits.SECONDS:
        raise (written or table).refusal("the last shot comes after 24 hours, which is the limit")
    return repeat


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
