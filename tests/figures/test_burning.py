"""Held words are fire, and can still be read."""

import numpy as np
import pytest
from stage import alive, dressed, picture, staged


def held_sparks(planned, time):
    sparks = alive(planned, time)
    return sparks[sparks.release > sparks.birth]


def test_words_sag_quickly_at_first_and_never_far():
    planned = staged("text: HI, launch: false, hold: 60")
    formed, later, last = (held_sparks(planned, time) for time in (1, 2, 60))
    assert 4 < (later.y - formed.y).mean() < 6
    assert (last.y - formed.y).max() < 25
    assert 0.1 < np.abs(later.x - formed.x).mean() < 0.7


@pytest.mark.parametrize("face", ["sans", "serif", "script"])
def test_burning_words_keep_their_shape_at_360p(face):
    keys = f"Zoë 张伟, font: {face}, height: 200, position: [0.5, 0.5]"
    crisp, burning = (
        picture(dressed(f"at: -1, {kind}: {keys}", top="size: 640x360"), 0.8).max(axis=2)
        for kind in ("caption", "text")
    )
    likeness = (
        np.corrcoef(np.roll(crisp, sag, 0).ravel(), burning.ravel())[0, 1] for sag in range(6)
    )
    assert max(likeness) > 0.8
    foot = np.flatnonzero((crisp > 128).any(axis=1)).max()
    assert np.count_nonzero(burning[foot + 10 :] > 50) > 20  # Drips.


def test_a_written_line_has_a_white_core_and_a_coloured_fringe():
    cue = "effect: sparkler, path: {text: l, duration: 0.2, height: 900}"
    frame = picture(staged(cue, top="size: 1080x1080"), 1.5)[400:700]
    assert np.median(frame[:, 538:542].max(axis=1), axis=0).min() > 235
    fringe = frame[:, 555:600][frame[:, 555:600, 0] > 60]
    assert len(fringe) > 100
    assert fringe[:, 0].mean() > 1.8 * fringe[:, 2].mean()
