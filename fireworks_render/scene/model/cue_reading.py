"""Reading one cue: finding its kind, and filling in its effects and defaults."""

from fireworks_render import catalog
from fireworks_render.errors import Report
from fireworks_render.scene import limits
from fireworks_render.scene.kinds.context import Context
from fireworks_render.scene.kinds.kind import word_in
from fireworks_render.scene.kinds.mappings import build, unknown_keys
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
from fireworks_render.scene.syntax.nodes import Series, Table
from fireworks_render.scene.values import ONE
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


def read_cue(table: Table, context: Context) -> Cue:
    """Read a cue of any kind. Its `if` is handled by the timeline."""
    model = kind_of_cue(table)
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


def kind_of_cue(table: Table) -> type[Cue]:
    """The model of the cue, which one of its keys names."""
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
