"""Pieces of the soundtrack on request, with the song decoded once for each view."""

from __future__ import annotations

from contextlib import ExitStack
from fractions import Fraction

from fireworks_render.show.plan import Plan
from fireworks_render.sound.mix import mixed_with
from fireworks_render.sound.music import PlayedMusic, open_music

PIECE_S = 2  # This length of a piece must match the one in page/sound.js.


class SoundSource:
    """Mixes pieces of a card's soundtrack. Only one thread may use it at a time."""

    def __init__(self) -> None:
        self._exit_stack = ExitStack()
        self._plan: Plan | None = None
        self._music: PlayedMusic | None = None

    def piece(self, plan: Plan, number: int) -> bytes:
        """The samples as float32, with the left and right channels alternating."""
        if plan is not self._plan:
            self.close()
            self._music = self._exit_stack.enter_context(open_music(plan))
            self._plan = plan
        start = Fraction(PIECE_S * number)
        blocks = mixed_with(self._music, plan, start, min(start + PIECE_S, plan.duration))
        return b"".join(block.astype("<f4").tobytes() for block in blocks)

    def close(self) -> None:
        self._plan = None
        self._music = None
        self._exit_stack.close()
