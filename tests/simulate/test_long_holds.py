"""A still of words that have been held for a long time costs no more than an early one."""

import numpy as np
import pytest
from stage import reel, staged

from fireworks_render.simulate import simulator

HELD = [
    "text: Hi, font: matrix, until: end",
    "effect: sparkler, path: {text: l, duration: 1, height: 100}",
]


@pytest.mark.parametrize("cue", HELD)
def test_the_work_for_a_still_does_not_grow_with_the_hold(cue, monkeypatch):
    firings = []

    def counting_move(*arguments, move=simulator.move):
        moved, fired = move(*arguments)
        firings[-1] += fired
        return moved, fired

    monkeypatch.setattr(simulator, "move", counting_move)
    planned = staged(cue, top="duration: 1h")
    for time in (30, 3300):
        firings.append(0)
        simulator.Simulator(planned, time)
    assert 0 < firings[1] < 1.1 * firings[0]


@pytest.mark.parametrize("time", [25, 30.5])
def test_skipping_changes_no_pixel(time, monkeypatch):
    planned = staged("text: Hi, until: 30", top="duration: 40, look: {smoke: 1}")
    skipped = reel(planned, [round(time * 30)])
    monkeypatch.setattr(simulator.Simulator, "_skip_holds", lambda *_: None)
    assert skipped[..., :3].max() > 100
    assert np.abs(skipped - reel(planned, [round(time * 30)])).max() <= 1
