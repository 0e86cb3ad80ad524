"""The fields of the page's form: which control suits each variable, and what it is called."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from fireworks_render.scene import Document, Use
from fireworks_render.scene.syntax.nodes import VARIABLE_USE, Node, Scalar, Series, Table

# A field's label is its variable's name, except for these variables.
LABELS = {
    "text": "Words",
    "sender": "From",
    "turning": "Age",
    "photo": "Portrait",
    "photos": "Photos for a slideshow",
    "contributors": "List of contributors",
    "thanks": "Heading above the contributors",
    "color": "Colour",
}
# The control for each use. A variable with several uses gets the first control that is listed.
CONTROLS = {
    Use.WORDS: "words",
    Use.COLOR: "color",
    Use.PICTURES: "pictures",
    Use.PICTURE: "picture",
    Use.NAMES: "names",
    Use.SONG: "song",
    Use.VIDEO: "file",
    Use.FILE: "file",
}
PICTURE_KEYS = ("image", "photo")  # A `focus` key applies to the picture in one of these keys.


@dataclass(frozen=True)
class FormField:
    name: str
    label: str
    control: str  # A value of CONTROLS, or "switch", or "line" for any other line of text.
    sample: str | None
    is_optional: bool
    focus_variable: str | None  # The variable that a click on this picture sets.


def form_fields(document: Document) -> list[FormField]:
    """Return the fields. A focus variable has no field, and nor has a variable with `by`."""
    used_in_part = _variables_used_in_part(document.root)
    controls = {
        name: _control(uses, is_whole_value=name not in used_in_part)
        for name, uses in document.uses.items()
        if name not in document.choices
    }
    focus_of = {
        picture: focus
        for picture, focus in _focus_variables(document.root).items()
        if controls.get(picture) == "picture"
    }
    return [
        FormField(
            name=name,
            label=LABELS.get(name) or name.replace("_", " ").capitalize(),
            control=control,
            sample=document.samples.get(name),
            is_optional=document.variables[name] == "",
            focus_variable=focus_of.get(name),
        )
        for name, control in controls.items()
        if name not in focus_of.values()
    ]


def _control(uses: frozenset[Use], *, is_whole_value: bool) -> str:
    """Choose a variable's control. Part of a value, as in `$name.jpg`, gets no picker."""
    if uses == {Use.SWITCH}:
        return "switch"
    for use, control in CONTROLS.items():
        if use in uses and (is_whole_value or use is Use.WORDS):
            return control
    return "line"


def _variables_used_in_part(root: Table) -> set[str]:
    scalars = (node for node in _nodes_with_variables(root) if isinstance(node, Scalar))
    return {name for node in scalars if not _whole_variable(node) for name in node.variables}


def _focus_variables(root: Table) -> dict[str, str]:
    """For each variable that names a picture, the variable that gives that picture's focus."""
    found = {}
    for node in _nodes_with_variables(root):
        if isinstance(node, Table) and (focus := _whole_variable(node.get("focus"))):
            for key in PICTURE_KEYS:
                if picture := _whole_variable(node.get(key)):
                    found[picture] = focus
    return found


def _whole_variable(node: Node | None) -> str | None:
    """The variable's name, if the value is one variable and nothing else."""
    if isinstance(node, Scalar) and node.variables and VARIABLE_USE.fullmatch(node.text):
        return min(node.variables)  # The set holds exactly one name.
    return None


def _nodes_with_variables(node: Node) -> Iterator[Node]:
    if not node.variables:
        return
    yield node
    if isinstance(node, Series):
        for item in node.items:
            yield from _nodes_with_variables(item)
    elif isinstance(node, Table):
        for _, value in node.entries.values():
            yield from _nodes_with_variables(value)
