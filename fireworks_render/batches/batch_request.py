"""What a batch is asked for, and what that comes to for one row."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from fireworks_render.batches.batch_options import BatchOptions, read_seeds, render_options
from fireworks_render.batches.data.columns import Columns
from fireworks_render.batches.data.reading import Data, read_data
from fireworks_render.batches.data.rows import Row, rows_from, with_seeds
from fireworks_render.batches.name_patterns import OWN_FIELDS, NamePattern
from fireworks_render.batches.sharing.dependence import Dependence, find_dependence
from fireworks_render.errors import SceneError
from fireworks_render.pipeline.destinations import find_destination
from fireworks_render.pipeline.request import Options, refusal
from fireworks_render.scene import Document, Scene, read
from fireworks_render.scene.document import Source, variables_as_text
from fireworks_render.scene.problems import near_match


@dataclass(frozen=True)
class Order:
    document: Document
    dependence: Dependence
    rows: Sequence[Row]
    patterns: Sequence[NamePattern]
    defaults: Mapping[str, str]  # The scene's, and over them those of --var.
    overrides: Mapping[str, object]
    options: Options

    @property
    def folder(self) -> Path:
        """Where the manifest and the index go."""
        return self.patterns[0].folder

    def variables(self, row: Row) -> dict[str, str]:
        """Raises SceneError for an empty cell that has no default."""
        for name, value in row.values.items():
            if not value and name not in self.defaults and not self._is_seed(name):
                raise SceneError(
                    f"{name!r} is empty and has no default; fill it in, or give it one under "
                    "`vars` or with --var"
                )
        return {**self.defaults, **{name: value for name, value in row.values.items() if value}}

    def scene(self, row: Row) -> Scene:
        """Raises SceneError."""
        variables = self.variables(row)
        seed = row.seed or (variables.get("seed") if self._is_seed("seed") else None)
        known = {k: v for k, v in variables.items() if k in self.document.variables}
        return self.document.bind(known, **{**self.overrides, **({"seed": seed} if seed else {})})

    def names(self, row: Row, scene: Scene) -> list[str]:
        """The row's outputs."""
        values = self.variables(row) | {"row": str(row.number), "seed": scene.seed}
        return [pattern.fill(values) for pattern in self.patterns]

    def _is_seed(self, column: str) -> bool:
        """A `seed` column sets the seed, unless the scene has a use of its own for `$seed`."""
        return column == "seed" and column not in self.document.variables


def read_order(
    source: Source,
    data: Data | None,
    outputs: Sequence[str | os.PathLike[str]],
    options: BatchOptions,
) -> Order:
    """Raises SceneError for what is wrong with the data or the options as a whole."""
    if isinstance(source, Scene):
        raise TypeError("a batch fills in the variables itself: give it a path or a mapping")
    per_row, document = render_options(options), read(source)
    names = outputs or [_default_name(document, data, options)]
    patterns = [NamePattern(name, document.variables) for name in names]
    fields = [field for pattern in patterns for field in pattern.fields if field not in OWN_FIELDS]
    columns = Columns([*document.variables, *fields, "seed"])
    rows = _read_rows(data, columns, options)

    given = variables_as_text(options.get("vars"))
    for name in given.keys() - {*document.variables, *fields}:
        hint = near_match(name, document.variables)
        raise refusal("--var", f"the scene has no variable {name!r}{hint}")
    defaults = {k: v for k, v in document.variables.items() if v is not None} | given
    known = [*rows[0].values, *defaults, *OWN_FIELDS]
    for pattern in patterns:
        for field in (field for field in pattern.fields if field not in known):
            hint = near_match(field, known) or f"; there are {', '.join(dict.fromkeys(known))}"
            raise refusal(pattern.text, f"no column or variable fills {{{field}}}{hint}")
    overrides = options.get("overrides") or {}
    dependence = find_dependence(document.root)
    return Order(document, dependence, rows, patterns, defaults, overrides, per_row)


def _read_rows(data: Data | None, columns: Columns, options: BatchOptions) -> list[Row]:
    seeds, reading = options.get("seeds"), (options.get("encoding"), options.get("worksheet"))
    if seeds is not None and (options.get("overrides") or {}).get("seed") is not None:
        raise refusal("--seeds", "give --seed or --seeds, not both")
    if data is not None:
        source = os.fspath(data) if isinstance(data, str | os.PathLike) else "rows"
        rows = rows_from(read_data(data, columns, *reading), columns, source)
        return rows if seeds is None else with_seeds(rows, read_seeds(seeds))
    if seeds is None:
        raise SceneError("a batch needs rows; give --data people.csv, or --seeds 1..50")
    if reading != (None, None):
        raise SceneError("--encoding and --worksheet describe a data file; add --data")
    return with_seeds(None, read_seeds(seeds))


def _default_name(document: Document, data: Data | None, options: BatchOptions) -> str:
    """Numbered files, in a folder named after the scene."""
    fields = ["{row}"] * (data is not None) + ["{seed}"] * (options.get("seeds") is not None)
    place = options.get("destination")
    extension = ((place and find_destination(place).formats) or ["mp4"])[0]
    if options.get("at") is not None or options.get("contact_sheet"):
        extension = "png"
    folder = document.name.replace("{", "{{").replace("}", "}}")
    return f"{folder}/{'-'.join(fields)}.{extension}"
