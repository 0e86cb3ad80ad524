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
from fireworks_render.scene.values import exactly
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
ONE_SECOND = exactly(1)
_ONE_KIND_MESSAGE = (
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
    at_text = word_in(table.entries["at"].value, context) or ""
    at_is_in_beats = bool(BEAT_OR_BAR.match(at_text))
    cue = cue.changed(
        repeat=_completed_repeat(cue, table),
        locations=table.locations,
        at_is_counted=at_is_in_beats,
    )
    return on_the_beat(cue, table, context)


def kind_of_cue(table: Table) -> type[Cue]:
    """Return the cue's class. Exactly one of its keys, such as `text`, must name a kind of cue."""
    kinds = [name for name in table.entries if name in CUE_KINDS]
    if len(kinds) > 1:
        raise table.entries[kinds[1]].key.refusal(
            f"{_ONE_KIND_MESSAGE}; put `{kinds[1]}` in a cue of its own, starting with a dash"
        )
    if kinds:
        return CUE_KINDS[kinds[0]]
    known = set(Emitter.keys).union(*(model.keys for model in CUE_KINDS.values()))
    typos = [name for name in table.entries if name not in known and near_match(name, CUE_KINDS)]
    if typos:
        raise unknown_keys(table.only(*typos), CUE_KINDS)
    raise table.refusal(f"{_ONE_KIND_MESSAGE}, and this has none; add one")


def _read_effect_cue(table: Table, context: Context) -> EffectCue:
    """Read a cue whose keys may include emitter keys, which change its effect."""
    overrides = table.only(*Emitter.keys).without(*EffectCue.keys)
    report = Report()
    with report:
        cue = build(EffectCue, table, context, siblings=Emitter.keys)
    with report:
        changes = read_changes(overrides, context) if overrides.entries else BLANK
    report.check()
    # These two keys belong to cues as well as emitters, so they are passed on to the effect.
    shared = {name: value for name, value in cue.written().items() if name in ("color", "layer")}
    effect = overridden(cue.effect, changes.changed(**shared))
    effect = _with_cue_launch(effect, cue)
    effect_node = table.entries["effect"].value
    check_emits(effect, effect_node)
    check_extent(effect, effect_node)
    refuse_idle_keys(effect, overrides)
    launch = effect.launch or cue.launch
    return cue.changed(effect=effect, launch=launch, name=effect_name(effect_node, context))


def _with_cue_launch(effect: Emitter, cue: Cue) -> Emitter:
    """Return the effect with the cue's `launch` applied to its rocket."""
    # On a cue, None keeps the effect's rocket and False removes it. On an effect, None means none.
    if cue.launch is None:
        return effect
    return overridden(effect, BLANK.changed(launch=cue.launch or None))


def _with_sparks(cue: TextCue | ImageCue) -> Cue:
    """Give the cue the built-in effect that its words or picture are made of."""
    if isinstance(cue, ImageCue):
        sparks = builtin_effect("logo")
    else:
        sparks = builtin_effect("words-matrix" if "matrix" in cue.font else "words")
    if cue.launch is None:
        cue = cue.changed(launch=Launch())
    return cue.changed(sparks=sparks, launch=_with_cue_launch(sparks, cue).launch or False)


def _with_burst(cue: SlideshowCue) -> SlideshowCue:
    burst = _with_cue_launch(builtin_effect("slide-burst"), cue)
    return cue.changed(burst=burst, launch=burst.launch or False)


def _with_shells(cue: ShowCue) -> ShowCue:
    """Give the show its shells for each role. Shells that the cue lists replace the catalogue's."""

    def from_catalog(role: str) -> Shells:
        names = catalog.read_data("shows.yaml")[cue.show].get(role, ())
        return tuple((name, builtin_effect(name)) for name in names)

    def with_cue_launch(shells: Shells) -> Shells:
        return tuple((name, _with_cue_launch(shell, cue)) for name, shell in shells)

    return cue.changed(
        shells=with_cue_launch(cue.shells or from_catalog("shells")),
        small=with_cue_launch(cue.shells or from_catalog("small")),
        closers=with_cue_launch(cue.shells or from_catalog("closers")),
        ground=() if cue.shells else from_catalog("ground"),
        launch=cue.launch and with_tail(cue.launch),
    )


def _completed_repeat(cue: Cue, table: Table) -> Repeat:
    """Check the cue's `repeat`, and fill in the count and interval that a `text` list implies."""
    repeat = cue.repeat
    written = table.get("repeat")
    if isinstance(cue, TextCue) and isinstance(table.get("text"), Series):
        if written and repeat.is_written("count") and repeat.count != len(cue.text):
            raise written.refusal(
                f"`count` is {repeat.count}, but `text` has {len(cue.text)} entries; remove `count`"
            )
        every = repeat.every if repeat.is_written("every") else ONE_SECOND
        repeat = repeat.changed(count=len(cue.text), every=every)
    elif written and not repeat.is_written("count"):
        raise written.refusal("`count` is missing; add it, as in `count: 5`")
    last_shot_time = cue.at.high + (repeat.count - 1) * repeat.every.high
    if last_shot_time > limits.SECONDS:
        raise (written or table).refusal("the last shot comes after 24 hours, which is the limit")
    return repeat
