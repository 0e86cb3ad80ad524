"""The commands that show and copy the catalogue: `new`, `effects` and `schema`."""

from __future__ import annotations

import json
import os
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Annotated, cast

from typer import Option

from fireworks_render import catalog
from fireworks_render.cli.options import SceneFlags, VarOption, argument
from fireworks_render.cli.session import Session
from fireworks_render.errors import RenderError, SceneError, refusal
from fireworks_render.file_names import as_stored


def new(
    template: Annotated[str, argument("TEMPLATE")] = "new-year",
    output: Annotated[
        Path,
        Option("--output", "-o", metavar="FILE", help="The scene file to write."),
    ] = Path("scene.yaml"),
    var: VarOption = None,
    show_list: Annotated[
        bool, Option("--list", help="List the templates, and write nothing.")
    ] = False,
) -> None:
    """Write a scene file to start from. An existing scene or picture is never replaced.

    TEMPLATE is the template to copy. The default is new-year, and --list shows them all.
    """
    with Session() as session:
        templates = catalog.templates()
        if show_list:
            _print_table({name: catalog.template_description(name) for name in templates})
            return
        name = _choose(template, templates, "template")
        values = SceneFlags(var).variables()
        required = _required_samples(name, values)
        _create(output, templates[name], _with_defaults(name, values, required, output.parent))
        options = "".join(f" --var {variable}=..." for variable in required)
        session.say(f"Wrote {output}. Render it with: fwrender {output}{options}")


def effects(
    name: Annotated[str | None, argument("NAME")] = None,
) -> None:
    """List the built-in effects, or print one as YAML.

    NAME is the effect to print.
    """
    with Session():
        if name is None:
            from fireworks_render.scene import builtin_effect

            names = catalog.effect_names()
            _print_table({effect: builtin_effect(effect).description for effect in names})
        else:
            print(catalog.effect_source(_choose(name, catalog.effect_files(), "effect")), end="")


def schema() -> None:
    """Print the JSON Schema of a scene, for editors."""
    with Session():
        from fireworks_render.scene.schema import schema_text

        print(schema_text(), end="")


def _required_samples(name: str, values: Mapping[str, str]) -> list[str]:
    """Return the variables that the template requires and that `values` does not set.

    A template shows sample values, such as a name, until the user sets any variable.
    """
    if not values:
        return []
    from fireworks_render.scene.document import read_template

    document = read_template(name)
    filled = {**document.samples, **values}
    document.bind(filled)  # This refuses a wrong name or value.
    required = []
    unset = [variable for variable in document.samples if variable not in values]
    for variable in unset:
        try:
            document.without_samples().bind({**filled, variable: None})
        except SceneError:
            required.append(variable)
    return required


def _with_defaults(
    name: str, values: Mapping[str, str], required: Collection[str], folder: Path
) -> str:
    """Return a template's text with these values under `vars`, and its sample values removed."""
    text = catalog.templates()[name].read_text("utf-8")
    if not values:
        return text
    import yaml

    from fireworks_render.scene.document import read_template

    document = read_template(name)
    # This is the YAML after each variable's colon. A required variable gets no default.
    yaml_values = {variable: "" if variable in required else ' ""' for variable in document.samples}
    for variable, value in values.items():
        is_file = any(use.is_file for use in document.uses[variable])
        if is_file and value and as_stored(Path(value)).exists() and not Path(value).is_absolute():
            value = Path(os.path.relpath(value, folder)).as_posix()  # Relative to the new scene.
        yaml_values[variable] = " " + json.dumps(value, ensure_ascii=False)
    root = cast(yaml.MappingNode, yaml.compose(text))
    vars_node = next(node for key, node in root.value if key.value == "vars")
    # The text is edited in place to keep its comments, and from the end to keep positions valid.
    for key, node in reversed(vars_node.value):
        if key.value in yaml_values:
            before = text[: key.end_mark.index]
            value_end = len(text[: node.end_mark.index].rstrip())
            after = text[value_end:]
            text = f"{before}:{yaml_values[key.value]}{after}"
    return text


def _create(path: Path, template: Path, text: str) -> None:
    """Write the scene and the schema, and copy the template's pictures if they are missing."""
    from fireworks_render.pipeline.staging import staging
    from fireworks_render.scene.schema import SCHEMA_FILE, schema_text

    if path.suffix.lower() not in (".yaml", ".yml"):
        raise refusal(str(path), "a template is YAML; end its name in .yaml")
    try:
        if path.exists() or path.is_symlink():
            raise refusal(str(path), "this file exists; choose another name with -o")
        with staging([path.absolute().parent]) as (stage,):
            (stage.finished / path.name).write_bytes(text.encode())
            for asset in template.parent.glob(f"{template.stem}-*"):
                if asset.suffix != ".yaml" and not path.with_name(asset.name).exists():
                    (stage.finished / asset.name).write_bytes(asset.read_bytes())
            (stage.finished / SCHEMA_FILE).write_bytes(schema_text().encode())
    except OSError as error:
        raise RenderError(f"cannot write {path}: {error.strerror}") from error


def _choose(name: str, known: Collection[str], noun: str) -> str:
    from fireworks_render.suggestions import near_match

    key = name.strip().lower()
    if key in known:
        return key
    hint = near_match(name, known) or f"; choose from {', '.join(sorted(known))}"
    raise SceneError(f"there is no {noun} {name!r}{hint}")


def _print_table(rows: dict[str, str]) -> None:
    width = max(map(len, rows), default=0)
    for name, description in rows.items():
        print(f"{name:<{width}}  {description}")
