"""The commands that hand out the catalogue: `new`, `effects` and `schema`."""

from __future__ import annotations

import json
from collections.abc import Collection
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from fireworks_render import catalog
from fireworks_render.cli.session import Session
from fireworks_render.errors import RenderError, SceneError, refusal

# The first line of each template points editors at this file.
SCHEMA_FILE = "fwrender.schema.json"


def new(
    template: Annotated[
        str, Argument(metavar="[TEMPLATE]", help="See --list. Default: new-year")
    ] = "new-year",
    output: Annotated[
        Path,
        Option("--output", "-o", metavar="FILE", help="Where to write it. Default: scene.yaml"),
    ] = Path("scene.yaml"),
    show_list: Annotated[bool, Option("--list", help="List the templates instead.")] = False,
) -> None:
    """Write a starter scene. An existing file is never replaced."""
    with Session() as session:
        templates = {file.stem: file for file in sorted(catalog.TEMPLATES.glob("*.yaml"))}
        if show_list:
            _print_table({name: _description(file) for name, file in templates.items()})
            return
        _create(output, templates[_choose(template, templates, "template")])
        session.say(f"Wrote {output}. Render it with: fwrender {output}")


def effects(
    name: Annotated[str | None, Argument(metavar="[NAME]", help="Print this one's YAML.")] = None,
) -> None:
    """List the built-in effects, or print the YAML of one."""
    with Session():
        if name is None:
            from fireworks_render.scene import builtin_effect

            _print_table({n: builtin_effect(n).description for n in catalog.effect_names()})
        else:
            print(catalog.effect_source(_choose(name, catalog.effect_files(), "effect")), end="")


def schema() -> None:
    """Print the JSON Schema of a scene, for editors."""
    with Session():
        print(_schema_text(), end="")


def _schema_text() -> str:
    from fireworks_render.scene import json_schema

    return json.dumps(json_schema(), indent=2) + "\n"


def _create(path: Path, template: Path) -> None:
    """Write a template, the schema, and those of its NAME-* pictures that are not there yet."""
    from fireworks_render.pipeline.staging import staging

    if path.suffix.lower() not in (".yaml", ".yml"):
        raise refusal(str(path), "a template is YAML; end its name in .yaml")
    try:
        if path.exists() or path.is_symlink():
            raise refusal(str(path), "this file exists; name another with -o")
        with staging([path.absolute().parent]) as (stage,):
            (stage.finished / path.name).write_bytes(template.read_bytes())
            for asset in template.parent.glob(f"{template.stem}-*"):
                if asset.suffix != ".yaml" and not path.with_name(asset.name).exists():
                    (stage.finished / asset.name).write_bytes(asset.read_bytes())
            (stage.finished / SCHEMA_FILE).write_bytes(_schema_text().encode())
    except OSError as error:
        raise RenderError(f"cannot write {path}: {error.strerror}") from error


def _choose(name: str, known: Collection[str], noun: str) -> str:
    from fireworks_render.scene.problems import near_match

    if (key := name.strip().lower()) in known:
        return key
    hint = near_match(name, known) or f"; choose from {', '.join(sorted(known))}"
    raise SceneError(f"there is no {noun} {name!r}{hint}")


def _description(template: Path) -> str:
    """The first comment after the one for editors."""
    comments = (line for line in template.read_text("utf-8").splitlines() if line.startswith("#"))
    return next((line.lstrip("# ") for line in comments if "$schema" not in line), "")


def _print_table(rows: dict[str, str]) -> None:
    width = max(map(len, rows), default=0)
    for name, description in rows.items():
        print(f"{name:<{width}}  {description}")
