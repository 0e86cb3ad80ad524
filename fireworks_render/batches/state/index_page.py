"""`index.html`: every variant at a glance. Users' text is always escaped."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path, PurePosixPath
from string import Template
from urllib.parse import quote

from fireworks_render.batches.state.manifest import SIGNATURE, RowResult
from fireworks_render.batches.state.row_records import Record
from fireworks_render.pipeline.destinations import format_bytes

TEMPLATE = Path(__file__).with_name("index_page.html")
VIDEOS = (".mp4", ".webm")
PICTURES = (".gif", ".webp", ".apng", ".png", ".jpg", ".jpeg")
STAND_INS = {"done": "No preview of this format", "failed": "Failed", "pending": "Not rendered yet"}


def page_text(title: str, rows: Sequence[RowResult], records: Sequence[Record]) -> Iterator[str]:
    counts = Counter(row.status for row in rows)
    facts = [
        f"{counts[status]:,} {status}" for status in ("done", "failed", "pending") if counts[status]
    ]
    facts.append(format_bytes(sum(row.bytes or 0 for row in rows)))
    head, tail = TEMPLATE.read_text("utf-8").split("$cards")
    yield Template(head).substitute(
        generator=SIGNATURE, title=escape(title), summary=" · ".join(facts)
    )
    yield from map(_card, rows, records)
    yield tail


def _card(row: RowResult, record: Record) -> str:
    name, *others = list(row.variables.values()) or [f"Seed {row.seed}"]
    # A sequence is named by a pattern, so its link is to one of its frames.
    files = [output for output in row.outputs if output in record.files] or list(record.files)[:1]
    links = [f'<a href="{_url(file)}"><bdi dir="ltr">{escape(file)}</bdi></a>' for file in files]
    size = [format_bytes(row.bytes).replace(" ", "&nbsp;")] if row.bytes else []
    lines = [
        f'<li class="{escape(row.status)}">{_preview(row, record)}',
        f"<h2><bdi>{escape(name)}</bdi></h2>",
        f"<p>{' · '.join(f'<bdi>{escape(value)}</bdi>' for value in others)}</p>" * bool(others),
        f"<p>{' · '.join([f'Row {row.row}', *links, *size])}</p>",
        f'<p class="error">{escape(row.error)}</p>' if row.error else "",
    ]
    return f"{''.join(lines)}</li>\n"


def _preview(row: RowResult, record: Record) -> str:
    names = list(record.files)
    for name in filter(lambda name: _suffix(name) in VIDEOS, names):
        source = f"{_url(name)}#t={record.moment or 0:.2f}"
        return f'<video data-src="{source}" tabindex="0" playsinline></video>'
    if pictures := [name for name in names if _suffix(name) in PICTURES]:
        return f'<img src="{_url(pictures[len(pictures) // 2])}" loading="lazy" alt="">'
    return f"<div>{STAND_INS.get(row.status, '')}</div>"


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def _url(name: str) -> str:
    return quote(os.fsencode(name))
