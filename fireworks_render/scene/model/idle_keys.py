"""Refusing *idle* keys: emitter keys that would do nothing, given the emitter's other keys."""

from collections.abc import Callable
from typing import NamedTuple

from fireworks_render.errors import Report
from fireworks_render.scene.model.emitter import BLANK, Emitter
from fireworks_render.scene.model.emitter_parts import HISTORY_KEYS, SUSTAINED_SOUNDS, EffectTrails
from fireworks_render.scene.syntax.nodes import Table


class Requirement(NamedTuple):
    """What some keys need in order to have any effect."""

    keys: str  # The names of the keys, separated by spaces.
    is_met: Callable[[Emitter], object]  # Only the truth of its result matters.
    message_end: str  # The end of a message that starts "`key` does nothing".


def _is_solid(effect: Emitter) -> bool:
    return effect.sprite in ("circle", "square", "diamond")


def _emits_repeatedly(effect: Emitter) -> bool:
    return bool(effect.rate.high or effect.burst_every or effect.restart)


_SOLID = "`sprite: circle`, `square` or `diamond`"
REQUIREMENTS = (
    Requirement(
        "burst_every restart", lambda effect: effect.burst.high, "without a `burst`; add one"
    ),
    Requirement(
        "burst_every", lambda effect: not effect.restart, "together with `restart`; keep one"
    ),
    Requirement(
        "emit_for",
        _emits_repeatedly,
        "for a single burst; add `burst_every` or a `rate`, or use `life`",
    ),
    Requirement(
        "radius", lambda effect: effect.shape in ("circle", "cone"), "here; add `shape: circle`"
    ),
    Requirement("box", lambda effect: effect.shape == "rectangle", "here; add `shape: rectangle`"),
    Requirement("cone_angle", lambda effect: effect.shape == "cone", "here; add `shape: cone`"),
    Requirement(
        "spread lopsided missing",
        lambda effect: not effect.pattern,
        "together with `pattern`; keep one",
    ),
    Requirement("floor", lambda effect: effect.space == "world", "with `space: local`; keep one"),
    Requirement(
        "end_size", lambda effect: not effect.size_curve, "together with `size_curve`; keep one"
    ),
    Requirement(
        "size_easing",
        lambda effect: effect.end_size and not effect.size_curve,
        "without `end_size`; add it",
    ),
    Requirement(
        "end_color", lambda effect: not effect.gradient, "together with `gradient`; keep one"
    ),
    Requirement(
        "color_easing",
        lambda effect: effect.end_color and not effect.gradient,
        "without `end_color`; add it",
    ),
    Requirement("strobe_from", lambda effect: effect.strobe.high, "without `strobe`; add it"),
    Requirement(
        "rotation spin flutter",
        lambda effect: effect.sprite != "glow",
        "to a round glow; add a `sprite`, such as `square`",
    ),
    Requirement("outline", _is_solid, f"here; it needs {_SOLID}"),
    Requirement(
        "core_at",
        lambda effect: _is_solid(effect) and effect.core_color,
        f"here; it needs a `core_color` and {_SOLID}",
    ),
    Requirement("core_color", lambda effect: not effect.picture, "to a picture; remove it"),
    Requirement("halo", lambda effect: effect.sprite == "glow", "here; it needs `sprite: glow`"),
)


# The keys that act on an effect as a whole, or that its parts inherit.
WHOLE_EFFECT_KEYS = (
    *("description", "position", "launch", "sound", "flash", "smoke", "parts", "delay"),
    *("rate", "burst", "orbit", "color", "layer"),
)


def _refuse_particle_keys(effect: Emitter, written: Table) -> None:
    """Refuse the keys that describe particles, in an effect that has only parts."""
    idle = written.only(*Emitter.keys).without(*WHOLE_EFFECT_KEYS)
    if any(sound.name in SUSTAINED_SOUNDS and not sound.duration for sound in effect.sound):
        idle = idle.without("life")  # Here `life` sets the length of the sound.
    report = Report()
    for name, (_, node) in idle.entries.items():
        if getattr(effect, name):  # Switching a key off is harmless.
            report.add(
                node.refusal(
                    f"`{name}` does nothing here, since this effect has only `parts` and no "
                    "particles of its own; set it on the parts, or use `scale` on the cue"
                )
            )
    report.check()


def refuse_idle_keys(effect: Emitter, written: Table) -> None:
    """Refuse each key in `written` that does nothing in the effect. Inherited keys are allowed."""
    has_particles = effect.burst.high > 0 or effect.rate.high > 0
    if effect.parts and not has_particles:
        _refuse_particle_keys(effect, written)
    report = Report()
    for requirement in REQUIREMENTS:
        for name in requirement.keys.split():
            node = written.get(name)
            is_changed = node is not None and getattr(effect, name) != getattr(BLANK, name)
            if node and is_changed and not requirement.is_met(effect):
                report.add(node.refusal(f"`{name}` does nothing {requirement.message_end}"))
    trails = written.get("trails")
    mode = effect.trails.mode if isinstance(effect.trails, EffectTrails) else None
    if isinstance(trails, Table) and mode in ("fade", "none"):
        for name, (_, node) in trails.only(*HISTORY_KEYS).entries.items():
            report.add(node.refusal(f"`{name}` is for history trails; add `mode: history`"))
    report.check()
