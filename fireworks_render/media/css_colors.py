"""Converting every kind of CSS colour in an SVG file into a plain sRGB colour."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Any

import tinycss2

from fireworks_render.colors import in_own_space, to_rgba

Tokens = list[Any]

COLOR_PROPERTIES = {"fill", "stroke", "color", "stop-color", "flood-color", "lighting-color"}
COLOR_FUNCTIONS = {
    *("rgb", "rgba", "hsl", "hsla", "hwb", "lab", "lch", "oklab", "oklch"),
    *("color", "color-mix", "light-dark", "device-cmyk"),
}
KEYWORD_REPLACEMENTS = {
    **{word: word for word in ("none", "inherit", "context-fill", "context-stroke")},
    **dict.fromkeys(("unset", "revert", "revert-layer"), "inherit"),
    **dict.fromkeys(("null", "undefined"), "inherit"),  # Web editors write these for "not set".
    **dict.fromkeys(("canvastext", "windowtext", "buttontext", "fieldtext"), "black"),
    **dict.fromkeys(("canvas", "window", "field"), "white"),
    "currentcolor": "currentColor",
}
INITIAL_COLORS = {"stroke": "none", "lighting-color": "white"}  # Other properties start as black.
# SVG 1.1 allows a colour for printing, such as `icc-color(...)`, after the colour for screens.
PRINT_COLOR = re.compile(r"(?<=\S)\s+(icc|device|cielab)[\w-]*\(.*")
PLAIN_HEX = re.compile("#([0-9a-f]{3}){1,2}", re.IGNORECASE)
GAMUT_SLACK = 0.002  # A colour may be this far outside sRGB, which is half an 8-bit step.


def parse(value: str) -> Tokens:
    return list(tinycss2.parse_component_value_list(value, skip_comments=True))


def split_at_commas(tokens: Tokens) -> list[Tokens]:
    parts: list[Tokens] = [[]]
    for token in tokens:
        if token == ",":
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


@lru_cache(1024)
def plain_colors(name: str, value: str) -> str:
    """Return a property's value with its colours made plain.

    Raises ValueError if one cannot be read.
    """
    if name not in COLOR_PROPERTIES:
        return "".join(map(_with_plain_colors, parse(value))) if "(" in value else value
    tokens = _without_whitespace(parse(PRINT_COLOR.sub("", value)))
    # A gradient or a pattern is named by a URL, which may be followed by a fallback colour.
    words = []
    if tokens and _function_name(tokens[0]) == "url":
        words.append(tokens.pop(0).serialize())
    if len(tokens) > 1:
        raise ValueError(value)
    words += (_paint(name, token) for token in tokens)
    return " ".join(words) or "inherit"


@lru_cache(1024)
def is_in_srgb(value: str) -> bool:
    """Return whether sRGB can show every colour in the value."""
    colors = (token for token in parse(value) if _function_name(token) in COLOR_FUNCTIONS)
    return all(_color(token).in_gamut("srgb", tolerance=GAMUT_SLACK) for token in colors)


def _paint(name: str, token: Any) -> str:
    word = str(token.serialize()).lower()
    if word == "initial":
        return INITIAL_COLORS.get(name, "black")
    if word in KEYWORD_REPLACEMENTS:
        return KEYWORD_REPLACEMENTS[word]
    return word if PLAIN_HEX.fullmatch(word) else _srgb(token)


def _with_plain_colors(token: Any) -> str:
    if _function_name(token) == "var":
        raise ValueError(token.serialize())
    if _function_name(token) in COLOR_FUNCTIONS:
        return _srgb(token)
    if token.type == "function":
        return f"{token.name}({''.join(map(_with_plain_colors, token.arguments))})"
    return str(token.serialize())


def _srgb(token: Any) -> str:
    color = to_rgba(_color(token))
    red, green, blue = (round(255 * channel) for channel in color[:3])
    return f"rgba({red},{green},{blue},{color.a:.4f})"


def _color(token: Any) -> Any:
    if _function_name(token) == "light-dark":
        [light_theme_color] = _without_whitespace(split_at_commas(token.arguments)[0])
        return _color(light_theme_color)
    if _function_name(token) == "color-mix":
        return _mix(*map(_without_whitespace, split_at_commas(token.arguments)))
    text = token.serialize()
    return in_own_space(KEYWORD_REPLACEMENTS.get(text.lower(), text))


def _mix(*arguments: Tokens) -> Any:
    """Evaluate `color-mix(in SPACE [METHOD hue], COLOUR [SHARE], COLOUR [SHARE])`."""
    *method, first, second = arguments
    words = [token.serialize().lower() for part in method for token in part] or ["in", "oklab"]
    _in_keyword, space, *hue_words = words
    hue = hue_words[0] if hue_words else "shorter"
    first_color, first_share = _color_and_share(first)
    second_color, second_share = _color_and_share(second)
    if first_share is None:
        first_share = 0.5 if second_share is None else 1 - second_share
    total_share = 1 if second_share is None else first_share + second_share
    first_weight = first_share / total_share if total_share else first_share
    space = "xyz-d65" if space == "xyz" else space
    # The library's `mix` takes the weight of the second colour.
    mixed = first_color.mix(second_color, 1 - first_weight, space=space, hue=hue)
    # Shares that add up to less than 100% make the colour partly transparent.
    return mixed.set("alpha", mixed.alpha(nans=False) * min(total_share, 1))


def _color_and_share(tokens: Tokens) -> tuple[Any, float | None]:
    [color] = (token for token in tokens if token.type != "percentage")
    shares = (token.value / 100 for token in tokens if token is not color)
    return _color(color), next(shares, None)


def _function_name(token: Any) -> str:
    """Return the name of a function token, or else the type of the token."""
    return str(token.lower_name if token.type == "function" else token.type)


def _without_whitespace(tokens: Tokens) -> Tokens:
    return [token for token in tokens if token.type != "whitespace"]
