"""The figures that a show is made of.

A phrase is a few shells that belong together. It places them on a plan of the sky that runs from
-1 (left) to 1 (right) and from 0 (low) to 1 (high), and times them in beats from its start.
"""

from collections.abc import Callable
from typing import NamedTuple

from fireworks_render.show.rng import Rng


class Step(NamedTuple):
    beat: float
    across: float
    height: float
    size: float
    accent: bool = False  # Takes the phrase's second effect and colour.
    turn: float = 0.0  # Degrees, for ground effects.


class Phrase(NamedTuple):
    steps: list[Step]
    weight: float  # How many ordinary shells it counts as, in the pace of the show.
    ground: int | None = None  # Which of the show's ground effects it fires, if not shells.
    closes: bool = False


def _solo(rng: Rng) -> Phrase:
    across = rng.between(-0.55, 0.55, "across")
    return Phrase([Step(0, across, rng.between(0.6, 1, "height"), 1.25)], 1.5)


def _pair(rng: Rng) -> Phrase:
    across, height = rng.between(0.5, 0.95, "across"), rng.between(0.35, 0.95, "height")
    return Phrase([Step(0, -across, height, 1), Step(0.12, across, height, 1)], 2)


def _arc(rng: Rng) -> Phrase:
    """Two low wings, then a large shell between them."""
    across, low = rng.between(0.7, 1, "across"), rng.between(0.1, 0.45, "height")
    wings = [Step(0, -across, low, 0.78), Step(0.1, across, low, 0.78)]
    return Phrase([*wings, Step(1.2, rng.between(-0.1, 0.1, "middle"), 0.9, 1.2, True)], 3.2)


def _sweep(rng: Rng) -> Phrase:
    """Small shells chase across the sky along a bow."""
    side, count = rng.pick((-1, 1), "side"), rng.pick((5, 6, 7), "count")
    low, bow = rng.between(0.2, 0.5, "height"), rng.between(0.1, 0.5, "bow")
    places = [2 * index / (count - 1) - 1 for index in range(count)]
    steps = [
        Step(index * 0.42, side * place, low + bow * (1 - place * place), 0.64)
        for index, place in enumerate(places)
    ]
    return Phrase(steps, count * 0.62)


def _scatter(rng: Rng) -> Phrase:
    """Shells of all sizes, one to each fifth of the sky, in a shuffled order."""
    lanes = sorted(range(5), key=lambda lane: rng.of(lane).key)
    steps = [
        Step(
            beat=index * 0.7,
            across=(lane - 2) * 0.45 + rng.between(-0.1, 0.1, ("across", lane)),
            height=rng.between(0, 1, ("height", lane)),
            size=rng.between(0.6, 1.1, ("size", lane)),
            accent=lane % 2 == 1,
        )
        for index, lane in enumerate(lanes)
    ]
    return Phrase(steps, 4.4)


def _fan(rng: Rng) -> Phrase:
    """Comets from one spot, opening like a hand."""
    side = rng.pick((-1, 0, 1), "side")
    steps = [Step((3 + side * ray) * 0.14, 0, 0, 0.95, turn=ray * 12) for ray in range(-3, 4)]
    return Phrase(steps, 1.4, ground=0)


def _mines(rng: Rng) -> Phrase:
    """A row of mines, from the middle outward."""
    steps = [
        Step(abs(place) * 0.3, place * 0.45, 0, 0.72, turn=place * -5) for place in range(-2, 3)
    ]
    return Phrase(steps, 1.2, ground=-1)


def salvo(count: int) -> Phrase:
    """The last word: large shells all across the sky at once."""
    places = [2 * (index + 0.5) / count - 1 for index in range(count)]
    steps = [
        Step(
            -0.5 * abs(place), place * 1.2, max(1 - 1.5 * place * place, 0), 1.4 - 0.5 * abs(place)
        )
        for place in places
    ]
    return Phrase(steps, count, closes=True)


PHRASES: dict[str, Callable[[Rng], Phrase]] = {
    "solo": _solo,
    "pair": _pair,
    "arc": _arc,
    "sweep": _sweep,
    "scatter": _scatter,
    "fan": _fan,
    "mines": _mines,
}
GROUND_PHRASES = ("fan", "mines")
