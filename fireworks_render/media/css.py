"""Resolving an SVG's styles into what resvg understands: one plain `style` on each element.

resvg supports no CSS variables, few selectors and only the colours of CSS 3. It paints any other
colour black.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, SubElement

import cssselect2
import tinycss2

from fireworks_render.media.css_colors import (
    COLOR_PROPERTIES,
    Tokens,
    is_in_srgb,
    parse,
    plain_colors,
    split_at_commas,
)

# A media query applies if it has only these words. They describe a screen with a light theme.
MEDIA_WORDS = {"all", "only", "screen", "and", "prefers-color-scheme", "light", "color"}
# Variables that refer to each other can grow exponentially, so their expanded length is limited.
MAX_VARIABLE_LENGTH = 100_000
_SKIP_BLANKS = {"skip_comments": True, "skip_whitespace": True}
_QUOTED_CHARACTERS = 80  # An error quotes at most this much of a value.


class _Declaration(NamedTuple):
    name: str
    values: tuple[str, ...]  # A block may repeat a property, with its fallback values first.
    important: bool


def resolve_styles(root: Element) -> Element:
    """Return the drawing with plain styles. Raises ValueError for a colour that cannot be read."""
    matcher = cssselect2.Matcher()
    for sheet in root.iterfind(".//{*}style"):
        _add_rules(matcher, tinycss2.parse_stylesheet("".join(sheet.itertext()), **_SKIP_BLANKS))
        sheet.clear()
    wrappers = cssselect2.ElementWrapper.from_xml_root(root).iter_subtree()
    styles = {wrapper.etree_element: _cascade(wrapper, matcher) for wrapper in wrappers}
    element_by_link = {f"#{element.get('id')}": element for element in root.iter()}

    def target_of(element: Element) -> Element | None:
        """Return the element that a <use> refers to. Other elements have no target."""
        if not element.tag.endswith("use"):
            return None
        links = (value for key, value in element.items() if key.endswith("href"))
        return element_by_link.get(next(links, ""))

    def has_variables(element: Element | None) -> bool:
        if element is None:
            return False
        if "var(" in str(styles[element]).lower():
            return True
        return any(map(has_variables, [*element, target_of(element)]))

    # An element with variables is copied for each <use>, since each use may give them other values.
    reused = {target for target in map(target_of, styles) if has_variables(target)}
    # A definition or symbol is shown only through a <use>, so its original can be dropped.
    templates = reused & {*root.iterfind(".//{*}defs/*"), *root.iterfind(".//{*}symbol")}

    instance_numbers = count()

    def resolved(element: Element, inherited: Mapping[str, str]) -> Element:
        style = styles[element]
        variables = dict(inherited)
        declared = {name: values[-1] for name, values in style.items() if name.startswith("--")}
        for name, value in declared.items():
            # A variable is undefined while its value is expanded, which stops endless recursion.
            variables[name] = _substitute(value, {**inherited, **declared, name: None})
        other_attributes = {name: value for name, value in element.items() if name not in style}
        result = Element(element.tag, other_attributes)
        result.text = element.text
        result.tail = element.tail
        plain_style = {
            name: _value(name, style[name], variables) for name in style if name not in declared
        }
        # An attribute stays an attribute, since some of them are not allowed in `style`.
        result.attrib |= {
            name: plain_style.pop(name) for name in element.attrib if name in plain_style
        }
        result.set(
            "style", ";".join(f"{name}:{value}" for name, value in plain_style.items() if value)
        )
        result.extend([resolved(child, variables) for child in element if child not in templates])
        target = target_of(element)
        if target is not None and target in reused:
            instance = resolved(target, variables)
            instance_id = f"instance-{next(instance_numbers)}"
            instance.set("id", instance_id)
            namespace = element.tag.removesuffix("use")
            SubElement(result, f"{namespace}defs").append(instance)
            result.attrib |= {
                key: f"#{instance_id}" for key in result.attrib if key.endswith("href")
            }
        return result

    return resolved(root, {})


def _add_rules(matcher: Any, rules: Tokens) -> None:
    for rule in rules:
        if rule.type == "qualified-rule":
            try:
                selectors = cssselect2.compile_selector_list(rule.prelude)
            except cssselect2.SelectorError:
                continue  # A browser also skips a rule that it cannot parse.
            for selector in selectors:
                if selector.pseudo_element is None:
                    matcher.add_selector(selector, _declarations(tinycss2.serialize(rule.content)))
        elif rule.type == "at-rule" and rule.content and _applies(rule):
            _add_rules(matcher, tinycss2.parse_rule_list(rule.content, **_SKIP_BLANKS))


def _applies(rule: Any) -> bool:
    """Return whether the rules inside an @media, @supports or @layer rule are used."""
    queries = [set(_words(query)) for query in split_at_commas(rule.prelude)]
    if rule.lower_at_keyword == "media":
        return any(words <= MEDIA_WORDS for words in queries)
    if rule.lower_at_keyword == "supports":
        # Rules for wide-gamut colours are skipped, since they only override a rule for sRGB.
        return queries[0].isdisjoint({"not", "display-p3", "rec2020"})
    return bool(rule.lower_at_keyword == "layer")


def _words(tokens: Tokens) -> Iterator[str]:
    for token in tokens:
        if token.type == "ident":
            yield token.lower_value
        yield from _words(getattr(token, "content", None) or getattr(token, "arguments", []))


@lru_cache(1024)
def _declarations(block: str) -> tuple[_Declaration, ...]:
    values: dict[tuple[str, bool], list[str]] = {}
    for item in tinycss2.parse_blocks_contents(block, **_SKIP_BLANKS):
        if item.type == "declaration":
            name = item.name if item.name.startswith("--") else item.lower_name
            value = tinycss2.serialize(item.value).strip()
            values.setdefault((name, item.important), []).append(value)
    return tuple(
        _Declaration(name, tuple(texts), important) for (name, important), texts in values.items()
    )


def _cascade(wrapper: Any, matcher: Any) -> dict[str, tuple[str, ...]]:
    """Return each property's values. `style` overrides sheets, which override attributes."""
    element = wrapper.etree_element
    declarations = [
        _Declaration(name, (value,), important=False)
        for name, value in element.items()
        if name in COLOR_PROPERTIES or (name != "style" and "var(" in value.lower())
    ]
    for *_, rule_declarations in matcher.match(wrapper):
        declarations += rule_declarations
    declarations += _declarations(element.get("style", ""))
    declarations.sort(key=lambda declaration: declaration.important)  # Later declarations win.
    return {declaration.name: declaration.values for declaration in declarations}


def _value(name: str, values: tuple[str, ...], variables: Mapping[str, str]) -> str:
    """Return the last value that sRGB can show, or else the last value that can be parsed."""
    last_readable = None
    last_in_srgb = None
    for value in values:
        text = _substitute(value, variables)
        with suppress(ValueError):
            fits_srgb = is_in_srgb(text)
            last_readable = plain_colors(name, text)
            if fits_srgb:
                last_in_srgb = last_readable
    if last_in_srgb is not None:
        return last_in_srgb
    if last_readable is not None:
        return last_readable
    if name in COLOR_PROPERTIES or name == "filter":
        raise ValueError(f"{name}: {values[-1][:_QUOTED_CHARACTERS]}")
    return ""


def _substitute(value: str, variables: Mapping[str, str | None]) -> str:
    """Return a value with its variables filled in. A variable with no value or fallback is kept."""

    def substitute(token: Any) -> str:
        if token.type != "function":
            return str(token.serialize())
        name, *fallback = map(tinycss2.serialize, split_at_commas(token.arguments))
        if token.lower_name == "var":
            name = name.strip()
            known = variables.get(name)
            if known is not None:
                return _substitute(known, {**variables, name: None})
            if fallback:
                return _substitute(",".join(fallback).strip(), variables)
        return f"{token.name}({''.join(map(substitute, token.arguments))})"

    text = "".join(map(substitute, parse(value))) if "var(" in value.lower() else value
    if len(text) > max(len(value), MAX_VARIABLE_LENGTH):
        raise ValueError(value[:_QUOTED_CHARACTERS])
    return text
