"""The boxes in which shows, smoke and reflections dim, so that words stay readable."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from fireworks_render.grids.dimming import DIMMED_BOX
from fireworks_render.show.shots import Caption, Formation, Shot
from fireworks_render.simulate.records import Records

# How much of its displayed brightness a show loses behind held words, and behind a caption.
BEHIND_WORDS = 0.86
BEHIND_CAPTION = 0.6
EASING = 0.7  # The share of `form` and of `fall` that the dimming takes to come and go.
WRITING_EASE_SECONDS = 0.6  # A written line has no `form` time, so its dimming takes this long.


def dimmed_boxes(time: float, shots: Iterable[Shot], captions: Iterable[Caption]) -> Records:
    """Return a box for each caption and each figure of sparks that is shown at a time."""
    rows = []
    for caption in captions:
        width, height = caption.subject.size
        strength = BEHIND_CAPTION * caption.opacity(time)
        rows.append((*caption.center, width / 2, height / 2, strength))
    for shot in shots:
        if shot.formation and time < shot.cut:
            strength = BEHIND_WORDS * _presence(shot.formation, time - shot.start)
            rows.append((*shot.formation.box(shot.route[0][1:3]), strength))
    return np.array(rows, DIMMED_BOX)


def _presence(formation: Formation, age: float) -> float:
    """Return a share that rises from 0 to 1 as the words form, and falls as they crumble."""
    forming = EASING * formation.form
    crumbling = max(EASING * formation.fall, 1e-9)
    if formation.line:
        forming = WRITING_EASE_SECONDS
    seconds_left = formation.form + formation.hold + crumbling - age
    return max(min(age / forming, seconds_left / crumbling, 1), 0)
