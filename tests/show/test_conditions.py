"""What `if` does to the picture."""

import numpy as np
from stage import picture, staged


def test_a_cue_that_is_left_out_changes_no_other():
    burst = "effect: dot, burst: 30, speed: 300, size: 30, position: [%s, 0.5]"
    alone = picture(staged(burst % 0.8), 0.5)
    without, both = (picture(staged(f"{burst % 0.2}, if: {it}", burst % 0.8), 0.5) for it in "01")
    assert np.array_equal(without, alone)
    assert np.array_equal(both[:, 54:], alone[:, 54:])
    assert both[:, :54].any()
    assert not alone[:, :54].any()


def test_a_cue_that_is_left_out_keeps_its_rank_among_twins():
    burst = "effect: dot, burst: 30, speed: 300, size: 30, position: [%s, 0.5], if: %s"
    without, both = (picture(staged(burst % (0.2, it), burst % (0.8, 1)), 0.5) for it in "01")
    assert without[:, 54:].any()
    assert np.array_equal(without[:, 54:], both[:, 54:])
