r"""Phrases: groups of shots that belong together.

A show fires four *tiers* of shots at once. Their positions are given on a *plan of the sky*, which
runs from -1 (left) to 1 (right) and from 0 (low) to 1 (high):

    large           (   *   )           one leading shell, high up
    medium     ( * )        ( * )       its companions
    small         (*)  (*)(*)           a few more, below
    ground          \ | /    \|/        comets and mines, from three barges

An *arrangement* says where some shots go and in which order, but not when. A *program* gives it
times, from the show's own pace or from a song, and that makes it a *phrase*.
"""

import math
from typing import Literal, NamedTuple

from fireworks_render.randomness import Rng

Tier = Literal["large", "medium", "small", "ground"]
# A role says which of the show's lists of effects an arrangement is fired with.
Role = Literal["shells", "small", "closers", "comet", "mine"]


class PhraseShot(NamedTuple):
    """One shot of an arrangement, on the plan of the sky."""

    order: int  # Its step in the firing sequence. Shots of the same step are fired together.
    across: float  # On the ground, the barges are at -1, 0 and 1.
    height: float = 0.0
    size: float = 1.0
    accent: bool = False  # Whether it takes the phrase's second colour.
    turn: float = 0.0  # The degrees by which a shot from the ground leans to the left.
    lag: float = 0.0  # The shot's delay in seconds. It is ignored when shots follow music.


class Arrangement(NamedTuple):
    role: Role
    shots: list[PhraseShot]
    spacing: float = 0.0  # The seconds between firing steps, when there is no music.
    keeps_time: bool = False  # Whether one comet is fired on each beat, when there is music.


class Phrase(NamedTuple):
    """An arrangement with a time for each shot."""

    arrangement: Arrangement
    times: list[float]
    rng: Rng  # This places the shots and shapes their bursts.
    style_rng: Rng  # This picks the effect and colours. Phrases that repeat each other share it.
    scheme: int  # The number of its colour scheme.
    slow: bool = False  # Whether it wants effects that hang in the sky.
    dark_by: float = math.inf  # The time by which the sky should be dark again.
    is_salvo: bool = False
