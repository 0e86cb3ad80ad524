"""The boxes around words in which fireworks, smoke and reflections are dimmed."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from fireworks_render.grids.dimming import DIMMED_BOX
from fireworks_render.show.shots import Caption, Formation, Shot
from fireworks_render.simulate.records import Records

# Fireworks lose these shares of their brightness behind words of sparks, and behind a caption.
BEHIND_WORDS = 0.86
BEHIND_CAPTION = 0.6
# The dimming fades in over this share of a word's `form` time, and fades out over the same share
# of its `fall` time.
EASING = 0.7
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
            origin = shot.route[0]
            box = shot.formation.center_and_half_size((origin.x, origin.y))
            rows.append((*box, strength))
    return np.array(rows, DIMMED_BOX)


def _presence(formation: Formation, age: float) -> float:
    """Return a share that rises from 0 to 1 as the words form, and falls as they crumble."""
    rise_seconds = WRITING_EASE_SECONDS if formation.line else EASING * formation.form
    fall_seconds = max(EASING * formation.fall, 1e-9)
    seconds_left = formation.form + formation.hold + fall_seconds - age
    return max(min(age / rise_seconds, seconds_left / fall_seconds, 1), 0)
