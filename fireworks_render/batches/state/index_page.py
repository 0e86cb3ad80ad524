"""Writing `index.html`, which shows every row's card. Users' text is always escaped."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import quote

from fireworks_render.batches.state.listing import VIDEO_SUFFIXES, ListedRow
from fireworks_render.batches.state.manifest import SIGNATURE
from fireworks_render.pipeline.destinations import format_bytes

TEMPLATE = Path(__file__).with_name("index_page.html")
PICTURE_SUFFIXES = (".gif", ".webp", ".apng", ".png", ".jpg", ".jpeg")
# A row that has no video or picture shows one of these texts, according to its status.
PLACEHOLDERS = {
    "done": "No preview of this format",
    "failed": "Failed",
    "pending": "Not rendered yet",
}
SEPARATOR = " · "


def page_text(title: str, rows: Sequence[ListedRow]) -> Iterator[str]:
    counts = Counter[str](row.outcome.status for row in rows)
    summary = [f"{counts[status]:,} {status}" for status in PLACEHOLDERS if counts[status]]
    summary.append(format_bytes(sum(sum(row.files.values()) for row in rows)))
    head, tail = TEMPLATE.read_text("utf-8").split("$cards")
    yield Template(head).substitute(
        generator=SIGNATURE, title=escape(title), summary=SEPARATOR.join(summary)
    )
    yield from map(_card, rows)
    yield tail


def _card(row: ListedRow) -> str:
    variant = row.variant
    # The first column is the title. A batch of seeds has no columns.
    title, *other_values = list(variant.variables.values()) or [f"Seed {variant.seed}"]
    parts = [f'<li class="{escape(row.outcome.status)}">', _preview(row)]
    parts.append(f"<h2><bdi>{escape(title)}</bdi></h2>")
    if any(other_values):
        values = [f"<bdi>{escape(value)}</bdi>" for value in other_values if value]
        parts.append(f"<p>{SEPARATOR.join(values)}</p>")
    details = [f"Row {variant.row.number}", *_links(row)]
    if row.files:
        details.append(format_bytes(sum(row.files.values())).replace(" ", "&nbsp;"))
    parts.append(f"<p>{SEPARATOR.join(details)}</p>")
    if row.outcome.error:
        parts.append(f'<p class="error">{escape(row.outcome.error)}</p>')
    return "".join(parts) + "</li>\n"


def _links(row: ListedRow) -> list[str]:
    names = [name for name in row.outputs if name in row.files]
    # A sequence is named by a pattern, so its link goes to its first frame.
    names = names or list(row.files)[:1]
    return [f'<a href="{_url(name)}"><bdi dir="ltr">{escape(name)}</bdi></a>' for name in names]


def _preview(row: ListedRow) -> str:
    videos = [name for name in row.files if name.lower().endswith(VIDEO_SUFFIXES)]
    pictures = [name for name in row.files if name.lower().endswith(PICTURE_SUFFIXES)]
    if videos:
        source = f"{_url(videos[0])}#t={row.moment or 0:.2f}"
        return f'<video data-src="{source}" tabindex="0" playsinline></video>'
    if pictures:
        middle_picture = pictures[len(pictures) // 2]
        return f'<img src="{_url(middle_picture)}" loading="lazy" alt="">'
    return f"<div>{PLACEHOLDERS.get(row.outcome.status, '')}</div>"


def _url(name: str) -> str:
    return quote(os.fsencode(name))
