"""Turning the names of effects into emitters: `like`, overrides, and the limits on nesting."""

from functools import cache, lru_cache
from typing import NamedTuple

from fireworks_render import catalog
from fireworks_render.errors import AlreadyReportedError, Report
from fireworks_render.scene import limits
from fireworks_render.scene.kinds import strings
from fireworks_render.scene.kinds.context import Context
from fireworks_render.scene.kinds.mappings import Model, build, key
from fireworks_render.scene.model.emitter import BLANK, Child, Emitter, Launch
from fireworks_render.scene.model.idle_keys import refuse_idle_keys
from fireworks_render.scene.syntax.nodes import Node, Table, as_table, excerpt, plain_name
from fireworks_render.scene.syntax.parser import parse_file
from fireworks_render.scene.values import ONE
from fireworks_render.suggestions import near_match

DEFAULT_TAIL = "rocket"

# `end_color` does nothing while `gradient` is set, so writing it drops an inherited `gradient`. The
# other pairs work in the same way.
MASKED_BY = {"end_color": "gradient", "end_size": "size_curve", "spread": "pattern"}

_EXPECTED_DEFINITION = "an emitter's keys, as in {like: peony, color: gold}"
_TOO_DEEP = (
    f"parts and children are nested more than {limits.EFFECT_DEPTH} deep, which is the limit"
)


class LikeKey(Model):
    """The key `like`. The finished emitter does not keep it, only the values that it inherits."""

    like: str | None = key(
        strings.LABEL,
        None,
        "An effect to start from. If it is this effect's own name, it means the built-in effect of "
        "that name.",
        "peony",
    )


@cache
def builtin_effect(name: str) -> Emitter:
    """Return an effect or part from the catalogue. Raises KeyError for an unknown name."""
    context = Context(read_inner_effect=read_inner_effect, in_catalog=True)
    effect = _define(parse_file(catalog.effect_files()[name]), context)
    return effect.changed(has_default_position=True)


def read_effect(node: Node, context: Context) -> Emitter:
    """Return the emitter for an effect's name, or for a mapping of emitter keys."""
    found = node if isinstance(node, Table) else _find(node, context)
    if isinstance(found, Emitter):
        return found
    if found in context.open_effects:
        raise node.refusal(
            "this effect contains itself through its parts, children or tail, so it would "
            "never end; name another effect here"
        )
    if len(context.open_effects) > limits.EFFECT_DEPTH:
        raise node.refusal(_TOO_DEEP)
    context.open_effects.append(found)
    try:
        return context.once(found, _define)
    finally:
        context.open_effects.pop()


def read_definition(node: Node, context: Context) -> Emitter:
    """Read an entry of the scene's `effects`."""
    return read_effect(as_table(node, _EXPECTED_DEFINITION), context)


def read_firing(node: Node, context: Context) -> Emitter:
    """Like `read_effect`, for an effect that is fired by itself and so must emit something."""
    return check_emits(read_effect(node, context), node)


def read_inner_effect(node: Node, context: Context) -> Emitter:
    """Like `read_effect`, for a part, child or tail, which fires wherever its parent is."""
    emitter = read_effect(node, context)
    if isinstance(node, Table):
        for name, value in (("position", emitter.position), ("launch", emitter.launch)):
            if value and (written := node.get(name)):
                raise written.refusal(
                    f"`{name}` does nothing on a part, child or tail, which fires where its "
                    "parent is; remove it, or give this effect a cue of its own"
                )
    return emitter


def _ancestry(table: Table, context: Context) -> tuple[Emitter, list[Table]]:
    """Follow the chain of `like` from this mapping.

    Return the built-in or blank emitter at its root, and the mappings from there to `table`.
    """
    chain = [table]
    while like := chain[-1].get("like"):
        found = _find(like, context, asked_by=chain[-1])
        if isinstance(found, Emitter):
            return found, chain[::-1]
        if found in chain:
            raise like.refusal("these effects are `like` each other in a circle; remove one `like`")
        if len(chain) > limits.LIKE_DEPTH:
            raise like.refusal(
                f"`like` goes more than {limits.LIKE_DEPTH} deep, which is the limit"
            )
        chain.append(as_table(found, _EXPECTED_DEFINITION))
    return BLANK, chain[::-1]


def _find(node: Node, context: Context, asked_by: Node | None = None) -> Node | Emitter:
    """Look up an effect's name: first in the scene, which gives a node, then in the catalogue."""
    text = context.text(node, "an effect's name")
    name = plain_name(text)
    builtins = catalog.effect_files()
    definition = context.effects.get(name)
    # In `peony: {like: peony}`, the second name means the built-in effect.
    extends_builtin = definition is asked_by and name in builtins
    if definition and not extends_builtin:
        return definition
    if name in builtins:
        return builtin_effect(name)
    if context.include_failed:  # The effect may be in the file that could not be included.
        raise AlreadyReportedError
    hint = near_match(name, [*context.effects, *builtins])
    hint = hint or "; `fwrender effects` lists the built-in ones"
    raise node.refusal(f"unknown effect {excerpt(text)}{hint}")


def _define(node: Node, context: Context) -> Emitter:
    """Read a mapping as an emitter, with all that it inherits through `like`."""
    table = as_table(node, _EXPECTED_DEFINITION)
    report = Report()
    with report:
        emitter, chain = _ancestry(table, context)
        for ancestor in chain[:-1]:
            emitter = overridden(emitter, context.once(ancestor, _read_without_inheritance))
    with report:
        changes = context.once(table, _read_without_inheritance)
    report.check()
    emitter = overridden(emitter, changes)
    emitter = emitter.changed(description=changes.description)  # A description is never inherited.
    refuse_idle_keys(emitter, table)
    return check_extent(emitter, table)


def _read_without_inheritance(node: Node, context: Context) -> Emitter:
    return read_changes(as_table(node), context)


def read_changes(table: Table, context: Context) -> Emitter:
    """Read the emitter keys of a mapping, so that `overridden` can apply them to an effect."""
    changes = build(Emitter, table, context, siblings=LikeKey.keys)
    for part in changes.parts:
        if not (part.flash or part.sound):  # A flash or a sound needs no particles.
            check_emits(part, table.get("parts") or table)
    if changes.launch and changes.launch.is_written("tail"):
        check_emits(changes.launch.tail, table.get("launch") or table)
    return changes


def overridden(base: Emitter, changes: Emitter) -> Emitter:
    """Return a copy of `base` with the keys that were written in `changes`."""
    update = changes.written()
    for name, value in update.items():
        inherited = getattr(base, name)
        # Inner mappings are merged key by key, except that a new sprite replaces the old one.
        if isinstance(value, Model) and type(value) is type(inherited) and name != "sprite":
            update[name] = inherited.changed(**value.written())
    for name in changes.written_among(*MASKED_BY):
        update.setdefault(MASKED_BY[name], None)
    if "position" in update:
        update["has_default_position"] = False
    if update.get("launch"):
        update["launch"] = with_tail(update["launch"])
    if "children" in update:
        update["children"] = tuple(map(_with_a_particle, changes.children))
    return base.changed(**update) if update else base


def with_tail(launch: Launch) -> Launch:
    """Give the rocket the default tail, if it has no tail."""
    if launch.is_written("tail"):
        return launch
    return launch.changed(tail=builtin_effect(DEFAULT_TAIL))


def _emits(emitter: Emitter) -> bool:
    return bool(emitter.rate.high or emitter.burst.high or emitter.parts)


def _with_a_particle(child: Child) -> Child:
    """Give the child a burst of one particle, if it would otherwise emit nothing."""
    if _emits(child.effect):
        return child
    return child.changed(effect=child.effect.changed(burst=ONE))


def check_emits(emitter: Emitter, node: Node) -> Emitter:
    if not _emits(emitter):
        raise node.refusal("this effect emits nothing; give it a `burst`, a `rate` or a `like`")
    return emitter


class _Extent(NamedTuple):
    """How large an effect is, with everything inside it."""

    emitters: int
    depth: int  # How deeply its parts, children and tails are nested.
    generations: int  # How deeply its children alone are nested.


@lru_cache(maxsize=limits.EMITTERS)
def _extent(emitter: Emitter) -> _Extent:
    tails = (emitter.launch.tail,) if emitter.launch else ()
    parts = [_extent(part) for part in (*emitter.parts, *tails)]
    children = [_extent(child.effect) for child in emitter.children]
    generations = [part.generations for part in parts]
    generations += [child.generations + 1 for child in children]
    return _Extent(
        emitters=1 + sum(inner.emitters for inner in parts + children),
        depth=max((inner.depth + 1 for inner in parts + children), default=0),
        generations=max(generations, default=0),
    )


def check_extent(emitter: Emitter, node: Node) -> Emitter:
    """Check the limits on a finished effect.

    The check in `read_effect` is not enough, since it does not descend into cached effects.
    """
    extent = _extent(emitter)
    if extent.generations > limits.CHILD_DEPTH:
        raise node.refusal(
            f"children are nested more than {limits.CHILD_DEPTH} deep, which is the limit"
        )
    if extent.depth > limits.EFFECT_DEPTH:
        raise node.refusal(_TOO_DEEP)
    if extent.emitters > limits.EMITTERS:
        raise node.refusal(
            f"with its parts and children this effect has {extent.emitters:,} emitters; "
            f"the limit is {limits.EMITTERS:,}"
        )
    return emitter
