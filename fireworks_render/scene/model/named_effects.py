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

# A key on the left does nothing while the key on the right is set. So writing the one on the left
# drops an inherited value of the one on the right.
MASKED_BY = {"end_color": "gradient", "end_size": "size_curve", "spread": "pattern"}

_DEFINITION = "an emitter's keys, as in {like: peony, color: gold}"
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
    """An effect or part from the catalogue. Raises KeyError if there is none."""
    context = Context(read_inner_effect=read_inner_effect, in_catalog=True)
    effect = _define(parse_file(catalog.effect_files()[name]), context)
    return effect.changed(has_default_position=True)


def read_effect(node: Node, context: Context) -> Emitter:
    """The emitter that a name or an inline mapping stands for."""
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
    """The emitter of an entry under `effects`."""
    return read_effect(as_table(node, _DEFINITION), context)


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
    """Follow `like` to its end. Returns the emitter there, and the mappings that build on it."""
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
        chain.append(as_table(found, _DEFINITION))
    return BLANK, chain[::-1]


def _find(node: Node, context: Context, asked_by: Node | None = None) -> Node | Emitter:
    """Look up an effect's name: first among the scene's own, then among the built-in ones."""
    text = context.text(node, "an effect's name")
    name = plain_name(text)
    builtins = catalog.effect_files()
    own = context.effects.get(name)
    # In `peony: {like: peony}`, the second name means the built-in effect.
    extends_builtin = own is asked_by and name in builtins
    if own and not extends_builtin:
        return own
    if name in builtins:
        return builtin_effect(name)
    if context.include_failed:
        raise AlreadyReportedError
    hint = near_match(name, [*context.effects, *builtins])
    hint = hint or "; `fwrender effects` lists the built-in ones"
    raise node.refusal(f"unknown effect {excerpt(text)}{hint}")


def _define(node: Node, context: Context) -> Emitter:
    """The emitter of a mapping, with all that it inherits through `like`."""
    table = as_table(node, _DEFINITION)
    report = Report()
    with report:
        emitter, chain = _ancestry(table, context)
        for ancestor in chain[:-1]:
            emitter = overridden(emitter, context.once(ancestor, _own_keys))
    with report:
        own = context.once(table, _own_keys)
    report.check()
    emitter = overridden(emitter, own).changed(description=own.description)
    refuse_idle_keys(emitter, table)
    return check_extent(emitter, table)


def _own_keys(node: Node, context: Context) -> Emitter:
    return read_changes(as_table(node), context)


def read_changes(table: Table, context: Context) -> Emitter:
    """Read the emitter keys of a mapping, so that `overridden` can apply them to an effect."""
    changes = build(Emitter, table, context, siblings=LikeKey.keys)
    for part in changes.parts:
        if not (part.flash or part.sound):
            check_emits(part, table.get("parts") or table)
    if changes.launch and changes.launch.says("tail"):
        check_emits(changes.launch.tail, table.get("launch") or table)
    return changes


def overridden(base: Emitter, changes: Emitter) -> Emitter:
    """A copy of `base` with the keys that were written in `changes`."""
    update = changes.written()
    for name, value in update.items():
        inherited = getattr(base, name)
        # Inner mappings are merged key by key, except that a new sprite replaces the old one.
        if isinstance(value, Model) and type(value) is type(inherited) and name != "sprite":
            update[name] = inherited.changed(**value.written())
    for name in changes.says(*MASKED_BY):
        update.setdefault(MASKED_BY[name], None)
    if "position" in update:
        update["has_default_position"] = False
    if update.get("launch"):
        update["launch"] = with_tail(update["launch"])
    if "children" in update:
        update["children"] = tuple(map(_with_a_particle, changes.children))
    return base.changed(**update) if update else base


def with_tail(launch: Launch) -> Launch:
    """The rocket, with the default tail if it has none."""
    if launch.says("tail"):
        return launch
    return launch.changed(tail=builtin_effect(DEFAULT_TAIL))


def _emits(emitter: Emitter) -> bool:
    return bool(emitter.rate.high or emitter.burst.high or emitter.parts)


def _with_a_particle(child: Child) -> Child:
    """A child that would emit nothing emits one particle."""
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
    """Check the limits on a finished effect. Reading misses some, as it reuses earlier results."""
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
