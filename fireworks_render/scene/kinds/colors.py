"""Colours, choices of colours, and gradients."""

import re
from functools import cache

from fireworks_render import catalog
from fireworks_render.colors import HEX_DIGITS, from_hex, named_colors, parse_css_color
from fireworks_render.errors import AlreadyReportedError, SceneError, gather
from fireworks_render.scene import limits
from fireworks_render.scene.kinds.context import Context
from fireworks_render.scene.kinds.kind import Kind, Schema, any_of, word_in
from fireworks_render.scene.kinds.numeric import DECIMAL, over_life, parse_number
from fireworks_render.scene.syntax.nodes import Node, Table, as_items, excerpt, plain_name
from fireworks_render.scene.uses import Use
from fireworks_render.scene.values import ColorChoice, OwnColor, Rgba, Stop
from fireworks_render.suggestions import near_match

WITH_OPACITY = re.compile(rf"(?P<color>.*\S) (?P<opacity>{DECIMAL}%)")
BURNING_GOLD = from_hex("#ffac38")  # The gold of CSS looks lemon yellow when it shines.
COLOR_SCHEMA: Schema = {"type": "string"}
COLORS_SCHEMA = any_of(COLOR_SCHEMA, {"type": "array", "items": COLOR_SCHEMA, "minItems": 1})


def _split_opacity(text: str) -> tuple[str, float]:
    """Split `gold 40%` into `gold` and 0.4."""
    spelled = " ".join(text.lower().split())
    match = WITH_OPACITY.fullmatch(spelled)
    opacity = parse_number(match["opacity"]) if match else None
    if match and opacity is not None and 0 <= opacity <= 1:
        return match["color"], float(opacity)
    return spelled, 1.0


def parse_color(text: str) -> Rgba | None:
    """Read a CSS colour and an optional opacity, as in `gold 40%`. Anything else gives None."""
    spelled, opacity = _split_opacity(text)
    if "(" not in spelled:
        spelled = spelled.replace(" ", "").replace("-", "")  # `light blue` is `lightblue`.
    color = BURNING_GOLD if spelled == "gold" else parse_css_color(spelled)
    if color is None:
        return None
    return color._replace(a=color.a * opacity)


def unknown_color(text: str, node: Node, other_names: list[str]) -> SceneError:
    """Build the error for text that is not a colour. `other_names` may also be suggested."""
    if text.count("(") != text.count(")"):
        hint = '; inside [] or {} a colour with commas needs quotes: "rgb(255, 0, 0)"'
    elif re.fullmatch(HEX_DIGITS, text.lower()):
        hint = f'; a hex colour starts with #, and needs quotes: "#{text}"'
    else:
        hint = near_match(text, [*named_colors(), *other_names])
    hint = hint or '; use a CSS name, "#rrggbb", "rgb(255, 160, 0)" or "hsl(40, 100%, 50%)"'
    return node.refusal(f"{excerpt(text)} is not a colour{hint}")


def read_color(node: Node, context: Context) -> Rgba:
    text = context.text(node, "one colour", Use.COLOR)
    color = parse_color(text)
    if color is None:
        raise unknown_color(text, node, [])
    return color


def read_colors(node: Node, context: Context) -> tuple[Rgba, ...]:
    if not as_items(node):
        raise node.refusal("this list is empty; give it at least one colour")
    return gather(lambda item: read_color(item, context), as_items(node))


def _read_stop(node: Node, context: Context) -> Stop:
    """Read one colour of a gradient."""
    text = context.text(node, "one colour, or the word `color`", Use.COLOR)
    spelled, opacity = _split_opacity(text)
    stop = OwnColor(opacity) if spelled == "color" else parse_color(text)
    if stop is None:
        raise unknown_color(text, node, ["color"])
    return stop


@cache
def builtin_palettes() -> dict[str, tuple[str, ...]]:
    return {name: tuple(colors) for name, colors in catalog.read_data("palettes.yaml").items()}


def builtin_palette(name: str) -> tuple[Rgba, ...]:
    """Return the colours of a built-in palette. Raises KeyError for an unknown name."""
    colors = tuple(map(parse_color, builtin_palettes()[name]))
    if None in colors:
        raise ValueError(f"the built-in palette {name!r} holds something that is not a colour")
    return tuple(filter(None, colors))


def _read_color_or_palette(node: Node, context: Context) -> tuple[Rgba, ...]:
    text = context.text(node, "a colour or a palette's name", Use.COLOR)
    name = plain_name(text)
    if name in context.palettes:
        palette = context.palettes[name]
        return context.once(palette, read_colors)
    if color := parse_color(text):
        return (color,)
    if name in builtin_palettes():
        return builtin_palette(name)
    if context.include_failed:  # The palette may be in the file that could not be included.
        raise AlreadyReportedError
    if name in ("random", "rainbow"):
        raise node.refusal(f"`{name}` cannot be part of a list or a mix; write it alone")
    raise unknown_color(text, node, [*context.palettes, *builtin_palettes(), "random", "rainbow"])


def _read_choice(node: Node, context: Context) -> ColorChoice:
    word = word_in(node, context)
    if word in ("random", "rainbow") and word not in context.palettes:
        return ColorChoice("random" if word == "random" else "rainbow")
    mixed = node.get("mix") if isinstance(node, Table) and len(node.entries) == 1 else None
    if isinstance(node, Table) and mixed is None:
        raise node.refusal("a colour can be a mapping only in the form {mix: [red, gold]}")
    items = as_items(mixed or node)
    if not items:
        raise node.refusal("this list is empty; give it at least one colour")
    groups = gather(lambda item: _read_color_or_palette(item, context), items)
    if sum(map(len, groups)) > limits.COLORS:
        raise node.refusal(f"this choice has more than the limit of {limits.COLORS:,} colours")
    colors = tuple(color for group in groups for color in group)
    return ColorChoice("mix" if mixed else "one_of", colors)


_MIX_SCHEMA = {
    "type": "object",
    "properties": {"mix": COLORS_SCHEMA},
    "required": ["mix"],
    "additionalProperties": False,
}
COLOR = Kind("colour", COLOR_SCHEMA, read_color)
COLORS = Kind("list of colours", COLORS_SCHEMA, read_colors)
CHOICE = Kind("colour choice", any_of(COLORS_SCHEMA, _MIX_SCHEMA), _read_choice)
STOP = Kind("colour or `color`", COLOR_SCHEMA, _read_stop)
GRADIENT = over_life("gradient", STOP)
