"""Telling a line of totals from a customer called Total."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence

from fireworks_render.batches.data.columns import Cell, Line
from fireworks_render.errors import Place, Problem, SceneError

# What spreadsheets and their users call such a line.
LABEL = re.compile(
    r"\b((grand |sub-?)?tota(ls?|le|al|lt)|summ[ae]|gesamt\w*|ergebnis|итого?|всего|toplam|razem)\b"
    r"|合計|合计|总计|總計|総計|集計|汇总|小計|小计|합계|요약|المجموع|الإجمالي",
    re.IGNORECASE,
)


def total_lines(lines: Sequence[Line], file: str) -> set[int]:
    """The numbers of those that are marked as totals, or are so labelled and add up others."""
    totals, group_start = set[int](), 0
    for index, line in enumerate(lines):
        words = [c for c in line.cells if isinstance(c, str) and any(map(str.isalpha, c))]
        label = words[0].strip(" :：") if len(words) == 1 else ""
        if not (line.is_totals or LABEL.search(label)):
            continue
        is_bare = bool(LABEL.fullmatch(label))
        groups = (
            [it for it in lines[n:index] if it.number not in totals] for n in (0, group_start)
        )
        if line.is_totals or any(_adds_up(line, group, may_count=is_bare) for group in groups):
            totals.add(line.number)
            group_start = index + 1
        elif is_bare and 0 < index == len(lines) - 1 and not line.is_hidden:
            message = (
                f"{label!r} may be a line of totals or a variant; delete it if it is the former, "
                "or else move it up from the last line"
            )
            raise SceneError(Problem(message, Place(file, line.number)))
    return totals


def _adds_up(line: Line, above: Sequence[Line], may_count: bool) -> bool:
    for group in (above, [it for it in above if not it.is_hidden]):
        for column, total in enumerate(map(_number, line.cells)):
            parts = [_number(it.cells[column]) for it in group if column < len(it.cells)]
            is_count = may_count and total == len(group) and not any(parts)
            if total and len(group) > 1 and (is_count or math.isclose(total, sum(parts))):
                return True
    return False


def _number(cell: Cell) -> float:
    """`1,234.50`, `1.234,50 €` or the like; 0 for anything else."""
    match = re.fullmatch(
        r"[^\w-]*(-?[0-9][0-9.,\s']*?)(?:[.,]([0-9]{1,2}|[0-9]{4,}))?\W*", str(cell)
    )
    return float(f"{re.sub('[^0-9-]', '', match[1])}.{match[2] or 0}") if match else 0
