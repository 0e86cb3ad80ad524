"""Reading a batch's scene, data and options, and finding each row's scene and outputs.

A *field* is a `{name}` in the pattern of an output's name. A *choice* is a variable that the scene
derives from other variables. A *sample* is a variable's example value, which a batch never uses.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, cast

from fireworks_render.batches.data.columns import SEED, Columns, find_name
from fireworks_render.batches.data.reading import DataSource, ReadingOptions, read_data, source_name
from fireworks_render.batches.data.rows import (
    DataRow,
    read_list,
    rows_from,
    rows_of_seeds,
    under_each_seed,
)
from fireworks_render.batches.name_patterns import BUILT_IN_FIELDS, NamePattern
from fireworks_render.batches.sharing.dependence import Dependence, find_dependence
from fireworks_render.batches.wording import quoted_list
from fireworks_render.errors import SceneError, refusal
from fireworks_render.pipeline.outputs import OutputName
from fireworks_render.pipeline.request import (
    GivenOutputs,
    Options,
    Request,
    check_names,
    default_extension,
    read_count,
    read_request,
    read_sizes,
)
from fireworks_render.scene import Document, Scene, Use, read
from fireworks_render.scene.document import SceneSource, variables_as_text
from fireworks_render.scene.kinds.switches import yes_or_no
from fireworks_render.scene.syntax.nodes import VARIABLE_USE, excerpt, variable_name
from fireworks_render.suggestions import near_match

SHARD = re.compile(r"(?P<number>[0-9]{1,7})\s*/\s*(?P<count>[0-9]{1,7})")


class BatchOptions(Options, total=False):
    """The options of a render, and those that only a batch has. None means "not given"."""

    vars: Mapping[str, object] | None  # --var: values for the rows that leave them empty.
    overrides: Mapping[str, object] | None  # Top-level keys of the scene, as `load` takes them.
    columns: Mapping[str, str] | None  # --column: the heading of the column for each variable.
    seeds: str | Iterable[object] | None
    encoding: str | None
    worksheet: str | None
    header_row: int | None
    only_rows: str | int | Iterable[int] | None  # --rows
    merge: str | os.PathLike[str] | None
    shard: str | None
    jobs: int | None
    scheduler: str | None
    force: bool


class BoundRow(NamedTuple):
    """A row with its own scene, and the request for its render."""

    row: DataRow
    scene: Scene
    request: Request
    variables: Mapping[str, str]  # The values of its columns, with defaults for empty cells.


@dataclass(frozen=True)
class BatchRequest:
    document: Document
    dependence: Dependence
    rows: Sequence[DataRow]
    selected: Sequence[int]  # The indices of the rows that --shard and --rows leave to this run.
    patterns: Sequence[NamePattern]
    has_default_names: bool  # This is true if the user did not name the outputs with -o.
    given: Mapping[str, str]  # The variables that --var sets.
    overrides: Mapping[str, object]
    render_options: Options

    @property
    def folder(self) -> Path:
        """The folder that holds the manifest and the index."""
        return self.patterns[0].folder

    def bind(self, row: DataRow) -> BoundRow:
        """Make the row's scene and name its outputs. Raises SceneError if the row is wrong."""
        scene = self.scene_for(row)
        values = self.values(row)
        variables = {name: values.get(name, "") for name in row.values}
        field_values = values | {"row": str(row.number), SEED: scene.seed}
        # With several sizes, `{size}` is the size of the frame, even if a column has that name.
        if "size" in field_values and _has_several_sizes(self.render_options):
            del field_values["size"]
        names = [OutputName(pattern.fill(field_values)) for pattern in self.patterns]
        return BoundRow(row, scene, read_request(scene, names, self.render_options), variables)

    def scene_for(
        self,
        row: DataRow,
        variables: Mapping[str, str] | None = None,
        overrides: Mapping[str, object] | None = None,
    ) -> Scene:
        """The row's scene. Any variables and overrides given here outrank the row's own."""
        variables = variables or {}
        for name, value in row.values.items():
            if name not in variables:
                self._check_cell(name, value)
        values = {**self.scene_variables(row), **variables}
        # A workbook may display 1234.5 as $1,234.50. The card shows the displayed text, while keys
        # that need a number get the plain value.
        displayed = {**values, **row.displayed, **variables}
        plain = {name: value for name, value in values.items() if value != displayed[name]}
        all_overrides = dict(self.overrides)
        if seed := self.seed(row):
            all_overrides[SEED] = seed
        all_overrides.update(overrides or {})
        return self.document.bind(displayed, plain=plain, **all_overrides)

    def scene_variables(self, row: DataRow) -> dict[str, str]:
        """The scene's variables that the row's cells or --var set."""
        explicit = self._explicit_values(row).items()
        return {name: value for name, value in explicit if name in self.document.variables}

    def values(self, row: DataRow) -> dict[str, str]:
        """Every value that the row has: from its cells, --var, the scene's defaults and choices."""
        return self.document.values(self.scene_variables(row)) | self._explicit_values(row)

    def seed(self, row: DataRow) -> str | None:
        """The seed from --seeds, or else from a `seed` column that is not a scene's variable."""
        if row.seed or SEED in self.document.variables:
            return row.seed
        return row.values.get(SEED) or None

    def _explicit_values(self, row: DataRow) -> dict[str, str]:
        """The values from --var, overridden by the row's cells that are not empty."""
        return {**self.given, **{name: value for name, value in row.values.items() if value}}

    def _check_cell(self, name: str, value: str) -> None:
        if not value and not self._may_be_empty(name):
            raise SceneError(
                f"{name!r} is empty and has no default; fill it in, or give it a default with --var"
            )
        is_only_a_switch = self.document.uses.get(name) == frozenset([Use.SWITCH])
        if value and is_only_a_switch and yes_or_no(value) is None:
            raise SceneError(
                f"{name!r} is used by `if`, but {excerpt(value)} is neither yes nor no; write yes "
                "or no, or add a variable that says what each word means, as in "
                f'{{by: ${name}, "{value}": yes, else: no}}'
            )

    def _may_be_empty(self, name: str) -> bool:
        document = self.document
        if name in self.given or name in document.choices:
            return True
        if name in document.samples:
            # If the scene needs this value, binding the scene will report it as missing. So only
            # the output names are checked here.
            return not any(name in pattern.fields for pattern in self.patterns)
        if name in document.variables:
            return document.variables[name] is not None
        return name == SEED


def read_batch(
    source: SceneSource, data: DataSource | None, outputs: GivenOutputs, options: BatchOptions
) -> BatchRequest:
    """Read the scene and the data. `check_batch` does this and also checks each row.

    Raises SceneError for whatever is wrong with the data or the options as a whole.
    """
    if isinstance(source, Scene):
        raise TypeError("a batch fills in the variables itself: give it a path or a mapping")
    check_names(options, BatchOptions.__optional_keys__)
    jobs = options.get("jobs")
    if jobs is not None:
        read_count(jobs, "--jobs")
    document = read(source)
    if data is not None:
        document = document.without_samples()
    names = outputs or [_default_name(document, data, options)]
    patterns = []
    fields: list[str] = []
    for name in names:
        patterns.append(NamePattern(name, [*document.variables, *fields]))
        fields += [field for field in patterns[-1].fields if field not in BUILT_IN_FIELDS]
    given = _read_given(options, document, fields)
    rows = _read_rows(data, document, _columns(document, fields, given, options), options)
    render_options = {
        key: value for key, value in options.items() if key in Options.__optional_keys__
    }
    batch = BatchRequest(
        document=document,
        dependence=find_dependence(document),
        rows=rows,
        selected=_select_rows(rows, options),
        patterns=patterns,
        has_default_names=not outputs,
        given=given,
        overrides=options.get("overrides") or {},
        render_options=cast(Options, render_options),
    )
    _check_fields(batch)
    _refuse_variables_in_values(batch)
    return batch


def _read_given(options: BatchOptions, document: Document, fields: Sequence[str]) -> dict[str, str]:
    given = variables_as_text(options.get("vars"))
    for name in given:
        if name not in document.variables and name not in fields:
            raise _unknown_variable("--var", name, document)
    return given


def _unknown_variable(option: str, name: str, document: Document) -> SceneError:
    known = list(document.variables)
    hint = near_match(name, known) or f"; it has {quoted_list(known) or 'none'}"
    return refusal(option, f"the scene has no variable {name!r}{hint}")


def _columns(
    document: Document, fields: Sequence[str], given: Mapping[str, str], options: BatchOptions
) -> Columns:
    assigned = {}
    for written_name, heading in (options.get("columns") or {}).items():
        name = find_name(written_name, [*document.variables, *fields, SEED])
        if name is None:
            raise _unknown_variable("--column", written_name, document)
        assigned[name] = str(heading).strip()
    unset_words = {
        name: document.variables[name]
        for name in _drawn_as_words(document)
        if name not in given and name not in document.choices
    }
    return Columns(list(document.variables), fields, assigned, unset_words, frozenset(given))


def _drawn_as_words(document: Document) -> list[str]:
    return [name for name, uses in document.uses.items() if Use.WORDS in uses]


def _read_rows(
    data: DataSource | None, document: Document, columns: Columns, options: BatchOptions
) -> list[DataRow]:
    seeds = options.get("seeds")
    if seeds is not None and (options.get("overrides") or {}).get(SEED) is not None:
        raise refusal("--seeds", "give --seed or --seeds, not both")
    reading = ReadingOptions(
        options.get("encoding"), options.get("worksheet"), options.get("header_row")
    )
    if data is not None:
        entries = read_data(data, columns, reading)
        rows = rows_from(entries, columns, set(_drawn_as_words(document)), source_name(data))
        return rows if seeds is None else under_each_seed(rows, read_list(seeds, "--seeds"))
    if reading != ReadingOptions() or columns.assigned:
        raise SceneError(
            "--column, --header-row, --encoding and --worksheet describe a data file; add --data"
        )
    if seeds is None:
        raise SceneError("a batch needs rows; give --data people.csv, or --seeds 1..50")
    return rows_of_seeds(read_list(seeds, "--seeds"))


def _check_fields(batch: BatchRequest) -> None:
    """Raise SceneError if an output's name has a field that no column or variable fills."""
    first_row = batch.rows[0]
    filled = [*first_row.values, *batch.values(first_row), *batch.document.choices]
    known = list(dict.fromkeys([*filled, *BUILT_IN_FIELDS, "size"]))
    for pattern in batch.patterns:
        for field in pattern.fields:
            if field not in known:
                headings = [heading for heading, _ in first_row.cells]
                hint = near_match(field, [*known, *headings]) or f"; there are {', '.join(known)}"
                raise refusal(pattern.text, f"no column or variable fills {{{field}}}{hint}")


def _refuse_variables_in_values(batch: BatchRequest) -> None:
    """Refuse `--var 'greeting=Dear $name'`, which would put those very words on every card."""
    headings = [heading for heading, _ in batch.rows[0].cells if heading]
    known = [*batch.document.variables, *headings]
    for name in _drawn_as_words(batch.document):
        for use in VARIABLE_USE.finditer(batch.given.get(name, "")):
            if variable_name(use) and find_name(variable_name(use), known):
                raise refusal(
                    "--var",
                    f"the value of {name!r} is plain text, so every card would show {use[0]} as it "
                    f"is written; write {use[0]} in a cue of the scene instead, or fill {name!r} "
                    "from a column that holds each card's whole text",
                )


def _default_name(document: Document, data: DataSource | None, options: BatchOptions) -> str:
    """The default pattern, which puts numbered files in a folder named after the scene."""
    fields = []
    if data is not None:
        fields.append("{row}")
    if options.get("seeds") is not None:
        fields.append("{seed}")
    if _has_several_sizes(options):
        fields.append("{size}")
    folder = document.name.replace("{", "{{").replace("}", "}}")
    return f"{folder}/{'-'.join(fields)}.{default_extension(options)}"


def _has_several_sizes(options: Options) -> bool:
    return len(read_sizes(options.get("sizes") or ())) > 1


def _select_rows(rows: Sequence[DataRow], options: BatchOptions) -> Sequence[int]:
    indices = _shard_indices(options.get("shard"), len(rows))
    only_rows = options.get("only_rows")
    if only_rows is None:
        return indices
    last_number = rows[-1].number
    numbers = set()
    for text in read_list(only_rows, "--rows"):
        if not (text.isdecimal() and 1 <= int(text) <= last_number):
            raise refusal(
                "--rows", f"there is no row {text}; the rows are numbered 1 to {last_number}"
            )
        numbers.add(int(text))
    return [index for index in indices if rows[index].number in numbers]


def _shard_indices(text: str | None, row_count: int) -> range:
    """Select every nth row, so that the shards get similar work even if the data is sorted."""
    if text is None:
        return range(row_count)
    shard = SHARD.fullmatch(str(text).strip())
    if not shard or not 1 <= int(shard["number"]) <= int(shard["count"]):
        raise refusal("--shard", f"expected one of 1/N to N/N, such as 2/8, not {text!r}")
    return range(int(shard["number"]) - 1, row_count, int(shard["count"]))
