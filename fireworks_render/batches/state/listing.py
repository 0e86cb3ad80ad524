"""Collecting each row's files from this and earlier batches, for the manifest and the index.

A batch to MP4 may be followed by a batch to GIF in the same folder. The MP4s are then listed with
the rows that have the same scene, seed and values, even if the rows are now in another order.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fireworks_render.batches.state.row_records import RowIdentity, RowOutcome, RowRecords
from fireworks_render.batches.state.variants import Variant

VIDEO_SUFFIXES = (".mp4", ".webm")  # The videos that a browser can play.
NUMBER = re.compile("[0-9]+")


@dataclass
class ListedRow:
    variant: Variant
    outcome: RowOutcome  # The row's outcome in this batch.
    outputs: list[str]  # The names from this batch come first, then those from earlier batches.
    files: dict[str, int]  # The size in bytes of every finished file.
    moment: float | None  # The time in its video that the index shows.


class FolderListing(NamedTuple):
    rows: list[ListedRow]
    strays: list[str]  # Files of earlier batches that belong to none of the rows.


def list_folder(
    records: RowRecords, variants: Sequence[Variant], scene_variables: Collection[str]
) -> FolderListing:
    def card_key(scene_name: str, seed: str, values: Mapping[str, str]) -> Hashable:
        # Columns that only name the outputs may differ from one batch to the next.
        scene_values = frozenset(
            (name, value) for name, value in values.items() if name in scene_variables
        )
        return scene_name, seed, scene_values

    rows = []
    rows_by_card = defaultdict[Hashable, dict[int, ListedRow]](dict)
    for variant in variants:
        outcome = records.outcome_of(variant)
        row = ListedRow(
            variant, outcome, list(variant.outputs), dict(outcome.files), outcome.moment
        )
        rows.append(row)
        key = card_key(variant.scene_name, variant.seed, variant.variables)
        rows_by_card[key][variant.row.number] = row

    current_names = {name for row in rows for name in (*row.outputs, *row.files)}
    strays = set[str]()
    for record in records.of_other_batches(variants).values():
        intact = records.intact_files(record)
        files = {
            name: size_bytes for name, size_bytes in intact.items() if name not in current_names
        }
        identity = record.identity
        if not files or identity is None:
            strays.update(files)
            continue
        key = card_key(identity.scene_name, identity.seed, identity.variables)
        owner = _owner(rows_by_card.get(key, {}), identity.row, identity.variables)
        if owner is None or _is_renumbered(identity, owner.variant):
            strays.update(files)
            continue
        # A sequence of frames is listed by its pattern, which is not the name of a file.
        names = [name for name in identity.outputs if name in files or "%" in name]
        owner.outputs += [name for name in names if name not in owner.outputs]
        owner.files |= files
        if any(name.lower().endswith(VIDEO_SUFFIXES) for name in files):
            owner.moment = record.outcome.moment
    return FolderListing(rows, sorted(strays))


def _is_renumbered(earlier: RowIdentity, variant: Variant) -> bool:
    """Whether a row has moved, and its old files are only copies under its old `{row}` number."""

    def without_numbers(names: Sequence[str]) -> list[str]:
        return [NUMBER.sub("", name) for name in names]

    has_moved = earlier.row != variant.row.number
    return has_moved and without_numbers(earlier.outputs) == without_numbers(variant.outputs)


def _owner(
    same_card_rows: Mapping[int, ListedRow], earlier_number: int, earlier_values: Mapping[str, str]
) -> ListedRow | None:
    """Find the row that matches a row of an earlier batch, or None if it is unclear.

    `same_card_rows` holds the rows that have the same card, by number. There can be several, since
    two people can have the same name.
    """

    def agrees(row: ListedRow) -> bool:
        values = row.variant.variables.items()
        return all(earlier_values.get(name, value) == value for name, value in values)

    same_number_row = same_card_rows.get(earlier_number)
    if same_number_row and agrees(same_number_row):
        return same_number_row
    matches = [row for row in same_card_rows.values() if agrees(row)]
    return matches[0] if len(matches) == 1 else None
