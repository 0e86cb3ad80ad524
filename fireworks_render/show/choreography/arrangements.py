"""The arrangements that a show's tiers fire: bunches and rows of shells, and fans of comets.

A tier is a class of shots: large, medium or small shells, or ground effects. Positions are on the
plan of the sky, which runs from -1 (left) to 1 (right) and from 0 (low) to 1 (high). Ground effects
are fired from three barges, at -1, 0 and 1. A constant that is a pair of numbers is a range from
which a value is chosen at random. Angles are in degrees.
"""

from collections.abc import Callable
from typing import NamedTuple

from fireworks_render.randomness import Rng
from fireworks_render.show.choreography.phrases import Arrangement, PhraseShot, Role, Tier

# These sizes are multiples of the effect's natural size.
SIZES: dict[Tier, tuple[float, float]] = {
    "large": (1.25, 1.65),
    "medium": (0.6, 0.86),
    "small": (0.4, 0.58),
    "ground": (0.75, 1.1),
}
HEIGHTS: dict[Tier, tuple[float, float]] = {
    "large": (0.6, 1.0),
    "medium": (0.15, 0.6),
    "small": (0.03, 0.3),
    "ground": (0.0, 0.0),
}
# A name that is listed twice is picked twice as often.
TIER_ARRANGEMENTS: dict[Tier, tuple[str, ...]] = {
    "large": ("bunch", "pairs"),
    "medium": ("pairs", "pairs", "bunch", "climb"),
    "small": ("bow", "bunch", "climb", "pairs"),
    "ground": ("fan", "fan", "fan", "fans", "fans", "front", "chase", "crossing", "mines", "mines"),
}

# Each shell strays from its arrangement by up to this much, so that no two look alike.
SIZE_VARIETY = 0.14
ACROSS_VARIETY = 0.07
HEIGHT_VARIETY = 0.11
LONGEST_SHELL_LAG = 0.15  # Seconds.
# Each mortar on the ground has its own strength, lean and delay. Its shots differ a little more.
MORTAR_STRENGTHS = (0.65, 1.2)
MORTAR_LEANS = (-9, 9)
LONGEST_MORTAR_LAG = 0.3  # Seconds.
GROUND_SHOT_STRENGTHS = (0.82, 1.1)
GROUND_SHOT_LEANS = (-3, 3)


def arrange(
    tier: Tier, count: int, rng: Rng, name: str | None = None, size: float | None = None
) -> Arrangement:
    """Return an arrangement of about `count` shots. A missing name or size is chosen at random."""
    recipe = RECIPES[name or rng.pick(TIER_ARRANGEMENTS[tier], "shape")]
    size = size or rng.between(*SIZES[tier], "size")
    height = rng.between(*HEIGHTS[tier], "height")
    vary = _varied_ground_shot if tier == "ground" else varied_shell
    shots = [
        vary(shot._replace(height=height + shot.height, size=size * shot.size), rng, index)
        for index, shot in enumerate(recipe.make_shots(count, rng))
    ]
    role = "small" if tier in ("medium", "small") else recipe.role
    return Arrangement(role, shots, recipe.spacing, recipe.keeps_time)


def varied_shell(shot: PhraseShot, phrase_rng: Rng, index: int) -> PhraseShot:
    """Move, resize and delay a shell a little."""
    rng = phrase_rng.of(index)
    return shot._replace(
        across=shot.across + ACROSS_VARIETY * rng.between(-1, 1, "across"),
        height=shot.height + HEIGHT_VARIETY * rng.between(-1, 1, "height"),
        size=shot.size * (1 + SIZE_VARIETY * rng.between(-1, 1, "size")),
        lag=rng.between(0, LONGEST_SHELL_LAG, "lag"),
    )


def _varied_ground_shot(shot: PhraseShot, phrase_rng: Rng, index: int) -> PhraseShot:
    mortar_rng = phrase_rng.of("mortar", shot.across)
    shot_rng = phrase_rng.of(index)
    mortar_strength = mortar_rng.between(*MORTAR_STRENGTHS, "size")
    mortar_lean = mortar_rng.between(*MORTAR_LEANS, "lean")
    return shot._replace(
        size=shot.size * mortar_strength * shot_rng.between(*GROUND_SHOT_STRENGTHS, "size"),
        turn=shot.turn + mortar_lean + shot_rng.between(*GROUND_SHOT_LEANS, "lean"),
        lag=mortar_rng.between(0, LONGEST_MORTAR_LAG, "lag"),
    )


def evenly(count: int) -> list[float]:
    """Return evenly spaced positions from -1 to 1. A single position is at 0."""
    if count == 1:
        return [0.0]
    return [2 * index / (count - 1) - 1 for index in range(count)]


BUNCH_WIDTH = 0.55
BUNCH_WIDEST_GAP = 0.24
BUNCH_RISES = (-0.25, 0.25)
BUNCH_SIZES = (0.62, 0.95)
BUNCH_SIZE_PURPOSE = "far"  # This names the random choice of size: a smaller shell looks farther.


def _bunch(count: int, rng: Rng) -> list[PhraseShot]:
    """Make one shell, and then smaller ones to its left and right in turn."""
    gap = min(BUNCH_WIDTH / count, BUNCH_WIDEST_GAP)
    shots = [PhraseShot(order=0, across=0.0)]
    for index in range(1, count):
        side = -1 if index % 2 else 1
        gaps_from_middle = (index + 1) // 2
        shot = PhraseShot(
            order=index,
            across=side * gap * gaps_from_middle,
            height=rng.between(*BUNCH_RISES, ("rise", index)),
            size=rng.between(*BUNCH_SIZES, (BUNCH_SIZE_PURPOSE, index)),
            accent=index % 3 == 1,
        )
        shots.append(shot)
    return shots


PAIR_WIDTHS = (0.15, 0.32)
PAIR_TILT = 0.1  # The right shell of a pair is this much higher, and the left one this much lower.
PAIR_LEFT_SIZE = 0.72
PAIRS_RISE = 0.2  # The pairs climb this far as they close in.


def _pairs(count: int, rng: Rng) -> list[PhraseShot]:
    """Make pairs of shells that close in from both sides. The right shell of each is larger."""
    pair_count = (count + 1) // 2
    width = rng.between(*PAIR_WIDTHS, "width")
    shots = []
    for index in range(count):
        pair, is_left = divmod(index, 2)
        side = -1 if is_left else 1
        shot = PhraseShot(
            order=pair,
            across=side * width * (1 - pair / pair_count),
            height=PAIR_TILT * side + PAIRS_RISE * pair / pair_count,
            size=PAIR_LEFT_SIZE if is_left else 1.0,
            accent=pair % 2 == 1,
        )
        shots.append(shot)
    return shots


BOW_WIDTH_PER_SHELL = 0.08
WIDEST_BOW = 0.5
BOW_RISES = (0.05, 0.35)
BOW_TOP = 0.6  # This share of the arch stands above the arrangement's base height.


def _bow(count: int, rng: Rng) -> list[PhraseShot]:
    """Make shells that follow each other along an arch."""
    width = min(BOW_WIDTH_PER_SHELL * count, WIDEST_BOW)
    rise = rng.between(*BOW_RISES, "rise")
    return [
        PhraseShot(
            order=index, across=position * width, height=rise * (BOW_TOP - position * position)
        )
        for index, position in enumerate(evenly(count))
    ]


CLIMB_WIDTH_PER_SHELL = 0.07
WIDEST_CLIMB = 0.45
CLIMB_MIDDLE_HEIGHT = 0.15
CLIMB_RISE = 0.3
CLIMB_GROWTH = 0.2


def _climb(count: int, rng: Rng) -> list[PhraseShot]:
    """Make a row in which each shell is higher and larger than the last."""
    width = min(CLIMB_WIDTH_PER_SHELL * count, WIDEST_CLIMB)
    has_two_colors = rng.pick((True, False), "mixed")
    return [
        PhraseShot(
            order=index,
            across=position * width,
            height=CLIMB_MIDDLE_HEIGHT + CLIMB_RISE * position,
            size=1 + CLIMB_GROWTH * position,
            accent=has_two_colors and index % 2 == 1,
        )
        for index, position in enumerate(evenly(count))
    ]


FAN_HALF_ANGLES = (24, 40)
FAN_BARGE_CHOICES = (0, 0, 1)  # The middle barge is picked twice as often as the right one.
SHORT_RAY_SIZE = 0.8


def _fan(count: int, rng: Rng) -> list[PhraseShot]:
    """Make a fan of comets from one barge. It sweeps from one side, or opens from its middle."""
    half_angle = rng.between(*FAN_HALF_ANGLES, "spread")
    sweeps = rng.pick((True, False), "sweeps")
    barge = rng.pick(FAN_BARGE_CHOICES, "barge")
    middle_index = (count - 1) / 2
    shots = []
    for index, position in enumerate(evenly(count)):
        rays_from_middle = int(abs(index - middle_index))
        shot = PhraseShot(
            order=index if sweeps else rays_from_middle,
            across=barge,
            size=SHORT_RAY_SIZE if index % 2 else 1.0,
            turn=position * half_angle,
        )
        shots.append(shot)
    return shots


class SideFan(NamedTuple):
    barge: int
    share_of_comets: float
    size: float


SIDE_FANS = (
    SideFan(-1, share_of_comets=0.35, size=0.7),
    SideFan(1, share_of_comets=0.65, size=1.1),
)
FEWEST_SIDE_FAN_RAYS = 4
SIDE_FAN_NARROWING = 0.7
OUTWARD_LEAN = 8


def _fans(count: int, rng: Rng) -> list[PhraseShot]:
    """Make two unequal fans that lean outward from the outer barges."""
    shots = []
    for fan in SIDE_FANS:
        rays = max(round(fan.share_of_comets * count), FEWEST_SIDE_FAN_RAYS)
        for ray in _fan(rays, rng.of(fan.barge)):
            turn = SIDE_FAN_NARROWING * ray.turn - OUTWARD_LEAN * fan.barge
            shots.append(ray._replace(across=fan.barge, size=ray.size * fan.size, turn=turn))
    return shots


FRONT_MORTAR_COUNTS = (3, 3, 5)  # One of these is picked at random.
FRONT_WIDTH = 1.3
FEWEST_FRONT_RAYS = 5  # Fewer comets than this do not look like a fan.
FRONT_HALF_ANGLES = (14, 28)
FRONT_MIDDLE_SIZE = 0.75
FRONT_END_SHRINKING = 0.12


def _front(count: int, rng: Rng) -> list[PhraseShot]:
    """Make a low row of small fans, which a line of mortars fires at once."""
    rays = max(count // min(FRONT_MORTAR_COUNTS), FEWEST_FRONT_RAYS)
    half_angle = rng.between(*FRONT_HALF_ANGLES, "spread")
    return [
        PhraseShot(
            order=0,
            across=FRONT_WIDTH * mortar,
            size=FRONT_MIDDLE_SIZE - FRONT_END_SHRINKING * abs(mortar),
            turn=half_angle * ray,
        )
        for mortar in evenly(rng.pick(FRONT_MORTAR_COUNTS, "mortars"))
        for ray in evenly(rays)
    ]


CHASE_HALF_ANGLES = (18, 32)
# Positions are rounded to the nearest barge. At this width, each barge fires a third of the comets.
CHASE_WIDTH = 1.4


def _chase(count: int, rng: Rng) -> list[PhraseShot]:
    """Make comets that follow each other from barge to barge, sweeping across the sky."""
    half_angle = rng.between(*CHASE_HALF_ANGLES, "sweep")
    return [
        PhraseShot(order=index, across=round(CHASE_WIDTH * position), turn=-half_angle * position)
        for index, position in enumerate(evenly(count))
    ]


CROSSING_FIRST_LEAN = 6
CROSSING_ADDED_LEAN = 28


def _crossing(count: int, rng: Rng) -> list[PhraseShot]:
    """Make comets from the outer barges that lean ever further in, so that their tails cross."""
    pair_count = (count + 1) // 2
    shots = []
    for pair in range(pair_count):
        lean = CROSSING_FIRST_LEAN + CROSSING_ADDED_LEAN * pair / pair_count
        shots += [PhraseShot(order=pair, across=barge, turn=barge * lean) for barge in (-1, 1)]
    return shots


LARGE_MINE_SIZE = 1.15
SMALL_MINE_SIZE = 0.7
SMALL_MINE_ORDER = 2  # The small mine is fired this many steps after the large one.


def _mines(count: int, rng: Rng) -> list[PhraseShot]:
    """Make a large mine, and a small one after it on another barge."""
    other_barge = rng.pick((-1, 0), "barge")
    return [
        PhraseShot(order=0, across=1, size=LARGE_MINE_SIZE, turn=-OUTWARD_LEAN),
        PhraseShot(
            order=SMALL_MINE_ORDER,
            across=other_barge,
            size=SMALL_MINE_SIZE,
            turn=-OUTWARD_LEAN * other_barge,
        ),
    ]


class ArrangementRecipe(NamedTuple):
    make_shots: Callable[[int, Rng], list[PhraseShot]]
    role: Role
    spacing: float  # The seconds between shots, when there is no music.
    keeps_time: bool = False  # Whether one comet is fired on each beat, when there is music.


RECIPES = {
    "bunch": ArrangementRecipe(_bunch, "shells", spacing=0.34),
    "pairs": ArrangementRecipe(_pairs, "shells", spacing=0.5),
    "bow": ArrangementRecipe(_bow, "shells", spacing=0.22),
    "climb": ArrangementRecipe(_climb, "shells", spacing=0.28),
    "fan": ArrangementRecipe(_fan, "comet", spacing=0.05),
    "fans": ArrangementRecipe(_fans, "comet", spacing=0.07),
    "front": ArrangementRecipe(_front, "comet", spacing=0.0),
    "chase": ArrangementRecipe(_chase, "comet", spacing=0.12, keeps_time=True),
    "crossing": ArrangementRecipe(_crossing, "comet", spacing=0.2, keeps_time=True),
    "mines": ArrangementRecipe(_mines, "mine", spacing=0.14),
}
