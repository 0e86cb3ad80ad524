"""Colours, choices of colours, and gradients."""

import re
from colorsys import hls_to_rgb
from functools import cache

from fireworks_render import catalog
from fireworks_render.errors import SceneError
from fireworks_render.scene import limits
from fireworks_render.scene.kinds.context import Context
from fireworks_render.scene.kinds.kind import Kind, Schema, any_of, word_in
from fireworks_render.scene.kinds.numeric import DECIMAL, over_life, parse_number
from fireworks_render.scene.problems import gather, near_match
from fireworks_render.scene.syntax.nodes import Node, Table, as_items, excerpt, plain_name
from fireworks_render.scene.uses import Use
from fireworks_render.scene.values import ColorChoice, OwnColor, Rgba, Stop

HEX_DIGITS = r"(?:[0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})"
FUNCTION = re.compile(r"(rgb|hsl)a?\((.*)\)")
WITH_OPACITY = re.compile(rf"(.*\S) ({DECIMAL}%)")
BURNING_GOLD = "ffac38"  # The gold of CSS looks lemon yellow when it shines.
SPELLING: Schema = {"type": "string"}
SPELLINGS = any_of(SPELLING, {"type": "array", "items": SPELLING, "minItems": 1})


@cache
def _css_colors() -> dict[str, Rgba]:
    from PIL.ImageColor import colormap, getrgb  # Slow to import.

    named = {name: Rgba(*(level / 255 for level in getrgb(name))) for name in colormap}
    return named | {"transparent": Rgba(0.0, 0.0, 0.0, 0.0), "gold": _from_hex(BURNING_GOLD)}


def _from_hex(digits: str) -> Rgba:
    if len(digits) <= 4:
        digits = "".join(digit * 2 for digit in digits)
    return Rgba(*(level / 255 for level in bytes.fromhex(digits)))


def _from_function(name: str, arguments: str) -> Rgba | None:
    """Pillow reads these too, but takes the alpha of `rgba(255, 0, 0, 1)` as 1 in 255."""
    parts = re.split(r" ?[,/] ?| ", arguments.strip())
    if len(parts) not in (3, 4):
        return None
    full_scales = (255, 255, 255, 1) if name == "rgb" else (360, 100, 100, 1)
    shares = []
    for part, full_scale in zip(parts, full_scales, strict=False):
        number = parse_number(part.removesuffix("deg"))
        if number is None:
            return None
        shares.append(number if part.endswith("%") else number / full_scale)
    if name == "hsl":
        shares[0] %= 1
    if not all(0 <= share <= 1 for share in shares):
        return None
    first, second, third, *alpha = map(float, shares)
    rgb = (first, second, third) if name == "rgb" else hls_to_rgb(first, third, second)
    return Rgba(*(min(max(channel, 0.0), 1.0) for channel in (*rgb, *alpha)))


def _split_opacity(text: str) -> tuple[str, float]:
    """`gold 40%` as `gold` and 0.4."""
    spelled = " ".join(text.lower().split())
    match = WITH_OPACITY.fullmatch(spelled)
    opacity = parse_number(match[2]) if match else None
    if match and opacity is not None and 0 <= opacity <= 1:
        return match[1], float(opacity)
    return spelled, 1.0


def parse_color(text: str) -> Rgba | None:
    """A CSS colour, with an optional opacity after it; None for anything else."""
    spelled, opacity = _split_opacity(text)
    color: Rgba | None
    if re.fullmatch(f"#{HEX_DIGITS}", spelled):
        color = _from_hex(spelled[1:])
    elif call := FUNCTION.fullmatch(spelled):
        color = _from_function(*call.groups())
    else:
        color = _css_colors().get(spelled.replace(" ", "").replace("-", ""))
    return color and color._replace(a=color.a * opacity)


def unknown_color(text: str, node: Node, others: list[str]) -> SceneError:
    """`others` are the names that the key takes beside those of colours."""
    if text.count("(") != text.count(")"):
        hint = '; inside [] or {} a colour with commas needs quotes: "rgb(255, 0, 0)"'
    elif re.fullmatch(HEX_DIGITS, text.lower()):
        hint = f'; a hex colour starts with #, and needs quotes: "#{text}"'
    else:
        hint = near_match(text, [*_css_colors(), *others])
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
    """The colours of a palette in the catalogue. Raises KeyError if there is none."""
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
    if context.names_are_missing:
        raise SceneError  # The cause has been told.
    if name in ("random", "rainbow"):
        raise node.refusal(f"`{name}` stands alone; it cannot be in a list or a mix")
    raise unknown_color(text, node, [*context.palettes, *builtin_palettes(), "random", "rainbow"])


def _read_choice(node: Node, context: Context) -> ColorChoice:
    word = word_in(node, context)
    if word in ("random", "rainbow") and word not in context.palettes:
        return ColorChoice("random" if word == "random" else "rainbow")
    mixed = node.get("mix") if isinstance(node, Table) and len(node.entries) == 1 else None
    if isinstance(node, Table) and mixed is None:
        raise node.refusal("the only mapping that is a colour is {mix: [red, gold]}")
    items = as_items(mixed or node)
    if not items:
        raise node.refusal("this list is empty; give it at least one colour")
    groups = gather(lambda item: _read_color_or_palette(item, context), items)
    if sum(map(len, groups)) > limits.COLORS:
        raise node.refusal(f"more than {limits.COLORS:,} colours to choose from, the limit")
    return ColorChoice("mix" if mixed else "one_of", tuple(c for group in groups for c in group))


_MIX = {
    "type": "object",
    "properties": {"mix": SPELLINGS},
    "required": ["mix"],
    "additionalProperties": False,
}
COLOR = Kind("colour", SPELLING, read_color)
COLORS = Kind("list of colours", SPELLINGS, read_colors)
CHOICE = Kind("colour choice", any_of(SPELLINGS, _MIX), _read_choice)
STOP = Kind("colour or `color`", SPELLING, _read_stop)
GRADIENT = over_life("gradient", STOP)
