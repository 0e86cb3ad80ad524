r"""Phrases: a few shots that belong together, and the shapes that they make.

A show fires four tiers at once. Its shapes are laid out on a plan of the sky that runs from
-1 (left) to 1 (right) and from 0 (low) to 1 (high):

    large        (  * ( *  )  * )       an overlapping cluster, high up
    medium    ( * )        ( * )        round its skirt
    small          (*)(*)               a few, below
    ground          \ | /    \|/        comets and mines

A shape has no times, only an order. A program gives it times: a show's own, or a song's.
"""

import math
from collections.abc import Callable
from typing import Literal, NamedTuple

from fireworks_render.randomness import Rng

Tier = Literal["large", "medium", "small", "ground"]
Role = Literal["shells", "small", "closers", "comet", "mine"]  # Which effects a phrase fires.

# Against an effect's own size. Shells of one calibre differ as they are near or far.
SIZES: dict[Tier, tuple[float, float]] = {
    "large": (1.1, 1.6),
    "medium": (0.62, 0.92),
    "small": (0.36, 0.54),
    "ground": (0.75, 1.1),
}
HEIGHTS: dict[Tier, tuple[float, float]] = {
    "large": (0.6, 1.0),
    "medium": (0.15, 0.6),
    "small": (0.03, 0.3),
    "ground": (0.0, 0.0),
}
# No two shells of a phrase are twins: each differs by up to this much in size, place and time.
SIZE_VARIETY, ACROSS_VARIETY, HEIGHT_VARIETY, LONGEST_LAG = 0.14, 0.07, 0.11, 0.15
CHASES = ("chase", "crossing")  # These shapes fire their comets one after another.
SALVO_SECONDS = 0.9  # From a salvo's first burst to its last.
COMPANION_LEAD = (0.05, 0.7)  # How early a companion bursts, as a share of that time.
COMETS_LEAD_SECONDS = 0.35
FEWEST_RAYS = 5  # Fewer comets than this do not look like a fan.
FRONT_MORTARS = (3, 3, 5)


class CompanionRow(NamedTuple):
    """A line of shells on the plan of the sky, from its first shell to its last."""

    across: tuple[float, float]
    height: tuple[float, float]
    sizes: tuple[float, float]  # The smallest and the largest.


class SalvoLayout(NamedTuple):
    leader_across: float
    leader_height: float
    leader_size: float
    upper: CompanionRow
    lower: CompanionRow
    ground: tuple[str, ...]  # The shapes that its comets may make.


SALVO_LAYOUTS = (
    # A bouquet: the companions gather under the leader, over one fan.
    SalvoLayout(
        leader_across=0.03,
        leader_height=0.95,
        leader_size=1.6,
        upper=CompanionRow(across=(-0.33, 0.36), height=(0.65, 0.5), sizes=(0.7, 1.0)),
        lower=CompanionRow(across=(-0.26, 0.28), height=(0.1, 0.2), sizes=(0.36, 0.6)),
        ground=("fan", "fans"),
    ),
    # A staircase: the companions climb toward the leader from one side.
    SalvoLayout(
        leader_across=0.2,
        leader_height=0.95,
        leader_size=1.55,
        upper=CompanionRow(across=(-0.42, -0.06), height=(0.4, 0.85), sizes=(0.7, 1.05)),
        lower=CompanionRow(across=(-0.3, 0.42), height=(0.05, 0.25), sizes=(0.36, 0.6)),
        ground=("fans", "front"),
    ),
    # A wall: a wide, low row of shells under a high one, over a line of mortars.
    SalvoLayout(
        leader_across=-0.08,
        leader_height=0.85,
        leader_size=1.4,
        upper=CompanionRow(across=(-0.44, 0.44), height=(0.7, 0.85), sizes=(0.8, 1.1)),
        lower=CompanionRow(across=(-0.45, 0.45), height=(0.15, 0.1), sizes=(0.42, 0.58)),
        ground=("front", "crossing"),
    ),
    # A tower: the companions are stacked under the leader.
    SalvoLayout(
        leader_across=0.0,
        leader_height=1.0,
        leader_size=1.65,
        upper=CompanionRow(across=(-0.22, 0.26), height=(0.3, 0.6), sizes=(0.62, 0.92)),
        lower=CompanionRow(across=(0.2, -0.18), height=(0.0, 0.15), sizes=(0.36, 0.55)),
        ground=("fan", "front"),
    ),
)


class Step(NamedTuple):
    order: int  # Steps of one order are fired together.
    across: float  # On the ground, the barges are at -1, 0 and 1.
    height: float = 0.0
    size: float = 1.0
    accent: bool = False  # Takes the phrase's second colour.
    turn: float = 0.0  # Degrees, on the ground.
    lag: float = 0.0  # Seconds by which it misses its time, when there is no music to keep to.


class Shape(NamedTuple):
    role: Role
    steps: list[Step]
    spacing: float = 0.0  # Seconds from one order to the next, when there is no music.
    keeps_time: bool = False  # Whether its comets go one to a beat, when there is music.


class Phrase(NamedTuple):
    """A shape with a time for each step."""

    shape: Shape
    times: list[float]
    rng: Rng  # Of its shots.
    look: Rng  # Of its effect and colours. Phrases that repeat each other share it.
    scheme: int  # Which of the show's colour schemes it is in.
    slow: bool = False  # Whether it wants effects that hang in the sky.
    dark_by: float = math.inf  # When the sky should be dark.
    is_salvo: bool = False


def shape_of(
    tier: Tier, count: int, rng: Rng, name: str | None = None, size: float | None = None
) -> Shape:
    """One of a tier's shapes, with about so many shots. What is not given is drawn."""
    name = name or rng.pick(TIER_SHAPES[tier], "shape")
    steps_of, role, spacing = SHAPES[name]
    size = size or rng.between(*SIZES[tier], "size")
    height = rng.between(*HEIGHTS[tier], "height")
    roughened = _off_its_mark if tier == "ground" else _roughened
    steps = [
        roughened(step._replace(height=height + step.height, size=size * step.size), rng, index)
        for index, step in enumerate(steps_of(count, rng))
    ]
    return Shape("small" if tier in ("medium", "small") else role, steps, spacing, name in CHASES)


def salvo(count: int, rng: Rng, *, hangs: bool) -> list[Shape]:
    """One leading shell, its smaller companions, and comets from the ground.

    The companions burst first, so that the leading shell lands on the salvo's own time.
    """
    layout = rng.pick(SALVO_LAYOUTS, "layout")
    side = rng.pick((-1, 1), "side")
    leader = Step(0, side * layout.leader_across, layout.leader_height, layout.leader_size)
    shapes = [Shape("closers" if hangs else "shells", [leader])]
    if count == 1:
        return shapes
    for name, row, shells in (("upper", layout.upper, count - 1), ("lower", layout.lower, count)):
        shapes.append(Shape("small", _companions(row, shells, side, rng.of(name))))
    comets = shape_of("ground", 3 * count + 4, rng, rng.pick(layout.ground, "ground")).steps
    early = [step._replace(order=0, lag=step.lag - COMETS_LEAD_SECONDS) for step in comets]
    return [*shapes, Shape("comet", early)]


def _companions(row: CompanionRow, count: int, side: int, rng: Rng) -> list[Step]:
    steps = []
    for index, position in enumerate(_evenly(count)):
        along = (position + 1) / 2
        across = row.across[0] + (row.across[1] - row.across[0]) * along
        height = row.height[0] + (row.height[1] - row.height[0]) * along
        size = rng.between(*row.sizes, ("size", index))
        step = _roughened(Step(0, side * across, height, size), rng, index)
        lag = -SALVO_SECONDS * rng.between(*COMPANION_LEAD, ("early", index))
        steps.append(step._replace(lag=lag, accent=index % 2 == 1))
    return steps


def _roughened(step: Step, phrase: Rng, index: int) -> Step:
    rng = phrase.of(index)
    return step._replace(
        across=step.across + ACROSS_VARIETY * rng.between(-1, 1, "across"),
        height=step.height + HEIGHT_VARIETY * rng.between(-1, 1, "height"),
        size=step.size * (1 + SIZE_VARIETY * rng.between(-1, 1, "size")),
        lag=rng.between(0, LONGEST_LAG, "lag"),
    )


def _off_its_mark(step: Step, phrase: Rng, index: int) -> Step:
    """Each barge's mortar has its own lean, strength and delay, and so has each shot from it."""
    mortar, shot = phrase.of("mortar", step.across), phrase.of(index)
    return step._replace(
        size=step.size * mortar.between(0.65, 1.2, "size") * shot.between(0.82, 1.1, "size"),
        turn=step.turn + mortar.between(-9, 9, "lean") + shot.between(-3, 3, "lean"),
        lag=mortar.between(0, 2 * LONGEST_LAG, "lag"),
    )


def _evenly(count: int) -> list[float]:
    """From -1 to 1, or the middle alone."""
    return [2 * index / (count - 1) - 1 if count > 1 else 0.0 for index in range(count)]


def _bunch(count: int, rng: Rng) -> list[Step]:
    """Shells from one barge, left and right of the first in turn, each further and smaller."""
    return [
        Step(
            order=index,
            across=(-1) ** index * min(0.55 / count, 0.24) * ((index + 1) // 2),
            height=rng.between(-0.25, 0.25, ("rise", index)) if index else 0.0,
            size=rng.between(0.62, 0.95, ("far", index)) if index else 1.0,
            accent=index % 3 == 1,
        )
        for index in range(count)
    ]


def _pairs(count: int, rng: Rng) -> list[Step]:
    """Left and right together, closing in. The right is nearer, so larger and higher."""
    pairs, width = (count + 1) // 2, rng.between(0.15, 0.32, "width")
    steps = []
    for index in range(count):
        pair, is_left = divmod(index, 2)
        side, size = (-1, 0.72) if is_left else (1, 1.0)
        across, height = side * width * (1 - pair / pairs), 0.1 * side + 0.2 * pair / pairs
        steps.append(Step(pair, across, height, size, accent=pair % 2 == 1))
    return steps


def _bow(count: int, rng: Rng) -> list[Step]:
    """A chase across the sky."""
    width, rise = min(0.08 * count, 0.5), rng.between(0.05, 0.35, "rise")
    return [
        Step(index, place * width, rise * (0.6 - place * place))
        for index, place in enumerate(_evenly(count))
    ]


def _climb(count: int, rng: Rng) -> list[Step]:
    """Each shell higher and larger than the last."""
    width, mixed = min(0.07 * count, 0.45), rng.pick((True, False), "mixed")
    return [
        Step(index, place * width, 0.15 + 0.3 * place, 1 + 0.2 * place, mixed and index % 2 == 1)
        for index, place in enumerate(_evenly(count))
    ]


def _fan(count: int, rng: Rng) -> list[Step]:
    """Comets from one barge, opening like a hand. Every other one is shorter."""
    spread, sweeps = rng.between(24, 40, "spread"), rng.pick((True, False), "sweeps")
    return [
        Step(
            order=index if sweeps else abs(2 * index - count + 1) // 2,
            across=rng.pick((0, 0, 1), "barge"),
            size=1 - 0.2 * (index % 2),
            turn=place * spread,
        )
        for index, place in enumerate(_evenly(count))
    ]


def _fans(count: int, rng: Rng) -> list[Step]:
    """Two unequal fans from the outer barges, leaning outward."""
    return [
        ray._replace(across=barge, size=ray.size * size, turn=0.7 * ray.turn - 8 * barge)
        for barge, share, size in ((-1, 0.35, 0.7), (1, 0.65, 1.1))
        for ray in _fan(max(round(share * count), 4), rng.of(barge))
    ]


def _front(count: int, rng: Rng) -> list[Step]:
    """A low row of small fans from a line of mortars."""
    rays = max(count // 3, FEWEST_RAYS)
    spread = rng.between(14, 28, "spread")
    return [
        Step(0, 1.3 * mortar, size=0.75 - 0.12 * abs(mortar), turn=spread * ray)
        for mortar in _evenly(rng.pick(FRONT_MORTARS, "mortars"))
        for ray in _evenly(rays)
    ]


def _chase(count: int, rng: Rng) -> list[Step]:
    """Comets one after another from barge to barge, sweeping across the sky."""
    sweep = rng.between(18, 32, "sweep")
    return [Step(n, round(1.4 * at), turn=-sweep * at) for n, at in enumerate(_evenly(count))]


def _crossing(count: int, rng: Rng) -> list[Step]:
    """Comets from the outer barges, leaning in ever further so that their tails cross."""
    pairs = (count + 1) // 2
    return [
        Step(pair, barge, turn=barge * (6 + 28 * pair / pairs))
        for pair in range(pairs)
        for barge in (-1, 1)
    ]


def _mines(count: int, rng: Rng) -> list[Step]:
    """A large mine and, on another barge, a small one after it."""
    other = rng.pick((-1, 0), "barge")
    return [Step(0, 1, size=1.15, turn=-8), Step(2, other, size=0.7, turn=-8 * other)]


# Each shape's steps, the effects that fire it, and its spacing.
SHAPES: dict[str, tuple[Callable[[int, Rng], list[Step]], Role, float]] = {
    "bunch": (_bunch, "shells", 0.34),
    "pairs": (_pairs, "shells", 0.5),
    "bow": (_bow, "shells", 0.22),
    "climb": (_climb, "shells", 0.28),
    "fan": (_fan, "comet", 0.05),
    "fans": (_fans, "comet", 0.07),
    "front": (_front, "comet", 0.0),
    "chase": (_chase, "comet", 0.12),
    "crossing": (_crossing, "comet", 0.2),
    "mines": (_mines, "mine", 0.14),
}
TIER_SHAPES: dict[Tier, tuple[str, ...]] = {
    "large": ("bunch", "pairs"),
    "medium": ("pairs", "pairs", "bunch", "climb"),
    "small": ("bow", "bunch", "climb", "pairs"),
    "ground": ("fan", "fan", "fan", "fans", "front", "chase", "crossing", "mines", "mines"),
}
