"""What the manifest and the index list for each row, with the files of earlier batches.

A batch to MP4 may be followed by a batch to GIF in the same folder. The MP4s are then listed with
the rows that have the same scene, seed and values, even if the rows are now in another order.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fireworks_render.batches.state.row_records import RowOutcome, RowRecords
from fireworks_render.batches.state.variants import Variant

VIDEO_SUFFIXES = (".mp4", ".webm")  # The videos that a browser can play.


@dataclass
class ListedRow:
    variant: Variant
    outcome: RowOutcome  # In this batch.
    outputs: list[str]  # This batch's come first, then those of earlier batches.
    files: dict[str, int]  # The size in bytes of every finished file.
    moment: float | None  # The time in its video that the index shows.


class FolderListing(NamedTuple):
    rows: list[ListedRow]
    strays: list[str]  # Files of earlier batches that belong to none of the rows.


def list_folder(
    store: RowRecords, variants: Sequence[Variant], scene_variables: Collection[str]
) -> FolderListing:
    def card_key(scene_name: str, seed: str, values: Mapping[str, str]) -> Hashable:
        # Columns that only name the outputs may differ from one batch to the next.
        drawn = frozenset(item for item in values.items() if item[0] in scene_variables)
        return scene_name, seed, drawn

    rows = []
    rows_by_card = defaultdict[Hashable, dict[int, ListedRow]](dict)
    for variant in variants:
        outcome = store.outcome_of(variant)
        row = ListedRow(
            variant, outcome, list(variant.outputs), dict(outcome.files), outcome.moment
        )
        rows.append(row)
        key = card_key(variant.scene_name, variant.seed, variant.variables)
        rows_by_card[key][variant.row.number] = row

    own_names = {name for row in rows for name in (*row.outputs, *row.files)}
    strays = set[str]()
    for record in store.of_other_batches(variants).values():
        intact = store.intact_files(record)
        files = {name: size_bytes for name, size_bytes in intact.items() if name not in own_names}
        identity = record.identity
        if not files or identity is None:
            strays.update(files)
            continue
        key = card_key(identity.scene_name, identity.seed, identity.variables)
        owner = _owner(rows_by_card.get(key, {}), identity.row, identity.variables)
        if owner is None:
            strays.update(files)
            continue
        # A sequence of frames is listed by its pattern, which is not the name of a file.
        names = [name for name in identity.outputs if name in files or "%" in name]
        owner.outputs += [name for name in names if name not in owner.outputs]
        owner.files |= files
        if any(name.lower().endswith(VIDEO_SUFFIXES) for name in files):
            owner.moment = record.outcome.moment
    return FolderListing(rows, sorted(strays))


def _owner(
    same_cards: Mapping[int, ListedRow], earlier_number: int, earlier_values: Mapping[str, str]
) -> ListedRow | None:
    """The row that an earlier row has become. Two people can have the same card."""

    def agrees(row: ListedRow) -> bool:
        values = row.variant.variables.items()
        return all(earlier_values.get(name, value) == value for name, value in values)

    same_number = same_cards.get(earlier_number)
    if same_number and agrees(same_number):
        return same_number
    matches = [row for row in same_cards.values() if agrees(row)]
    return matches[0] if len(matches) == 1 else None
