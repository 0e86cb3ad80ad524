"""What the server keeps for each open tab, so that tabs never disturb each other."""

from __future__ import annotations

import threading
from concurrent.futures import CancelledError
from http import HTTPStatus
from typing import NamedTuple

from fireworks_render.pipeline.request import cpu_count
from fireworks_render.preview.choices import RefusedError
from fireworks_render.preview.frame_source import FrameSource, NumberedFrame, draw_still
from fireworks_render.preview.project import Project
from fireworks_render.preview.sound_source import SoundSource
from fireworks_render.preview.uploads import new_id
from fireworks_render.preview.views import CardView

TABS_KEPT = 6  # The least recently used tab is dropped, and must then load its card again.
VIEWS_KEPT = 3  # Requests for an earlier view may still be on their way.
CLOSING_S = 0.2  # Ctrl-C must not wait for a slow frame, such as one that compiles kernels.


class ShownCard(NamedTuple):
    project: Project
    view: CardView
    is_ready: bool  # Whether it may be rendered: no stand-in replaces a wrong value.


class Tab:
    def __init__(self) -> None:
        self._cards: dict[str, ShownCard] = {}
        self._frames = FrameSource(cpu_count())
        self._frames_lock = threading.Lock()
        self._sounds = SoundSource()
        self._sounds_lock = threading.Lock()
        self._latest_still_cancelled = threading.Event()

    def keep(self, card: ShownCard) -> str:
        """Store a card, and return the id by which the page asks for its frames."""
        view_id = new_id()
        oldest_first = [*self._cards.items(), (view_id, card)]
        self._cards = dict(oldest_first[-VIEWS_KEPT:])
        return view_id

    def card(self, view_id: str | None) -> ShownCard:
        card = self._cards.get(view_id or "")
        if card is None:
            raise RefusedError(HTTPStatus.GONE)
        return card

    def still(self, view: CardView, number: int) -> NumberedFrame:
        """Draw one frame. If the tab's previous still is not finished, it is cancelled."""
        self._latest_still_cancelled.set()
        cancelled = threading.Event()
        self._latest_still_cancelled = cancelled
        # A request for a still means that playback has stopped, so its memory can be freed.
        _close_unless_busy(self._frames, self._frames_lock, wait_s=0)
        try:
            return draw_still(view, number, cpu_count(), cancelled)
        except CancelledError:
            raise RefusedError(HTTPStatus.CONFLICT, "a later seek replaced this one") from None

    def playing(self, view: CardView, number: int) -> NumberedFrame:
        self._latest_still_cancelled.set()
        with self._frames_lock:
            return self._frames.playing(view, number)

    def sound(self, view: CardView, piece: int) -> bytes:
        with self._sounds_lock:
            return self._sounds.piece(view.plan, piece)

    def close(self) -> None:
        self._latest_still_cancelled.set()
        _close_unless_busy(self._frames, self._frames_lock, CLOSING_S)
        _close_unless_busy(self._sounds, self._sounds_lock, CLOSING_S)


def _close_unless_busy(
    source: FrameSource | SoundSource, lock: threading.Lock, wait_s: float
) -> None:
    if lock.acquire(timeout=wait_s):
        try:
            source.close()
        finally:
            lock.release()


class Tabs:
    """The tabs that were used most recently."""

    def __init__(self) -> None:
        self._by_id: dict[str, Tab] = {}
        self._lock = threading.Lock()

    def get(self, tab_id: str) -> Tab:
        forgotten = None
        with self._lock:
            tab = self._by_id.pop(tab_id, None) or Tab()
            self._by_id[tab_id] = tab
            if len(self._by_id) > TABS_KEPT:
                least_recent_id = next(iter(self._by_id))
                forgotten = self._by_id.pop(least_recent_id)
        if forgotten:
            forgotten.close()
        return tab

    def close(self) -> None:
        with self._lock:
            tabs = list(self._by_id.values())
        for tab in tabs:
            tab.close()
