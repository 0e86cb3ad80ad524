"""Salvos, which are the volleys of many shots that close each section of a show.

Positions run from -1 (left) to 1 (right), and heights from 0 (low) to 1 (high).
"""

from typing import NamedTuple

from fireworks_render.randomness import Rng
from fireworks_render.show.choreography.arrangements import arrange, evenly, varied_shell
from fireworks_render.show.choreography.phrases import Arrangement, PhraseShot

SALVO_SECONDS = 0.9
# A companion shell bursts before the leading shell, by a share of SALVO_SECONDS in this range.
COMPANION_LEAD = (0.05, 0.7)
COMETS_LEAD_SECONDS = 0.35
FEWEST_COMETS = 4
COMETS_PER_SHELL = 3


class CompanionRow(NamedTuple):
    """A line of shells on the plan of the sky, with `across` and `height` as (first, last)."""

    across: tuple[float, float]
    height: tuple[float, float]
    sizes: tuple[float, float]  # The smallest and the largest.


class SalvoLayout(NamedTuple):
    leader_across: float
    leader_height: float
    leader_size: float
    upper: CompanionRow
    lower: CompanionRow
    ground: tuple[str, ...]  # The names of the arrangements that its comets may have.


SALVO_LAYOUTS = (
    # A bouquet: the companions gather under the leader, over one fan.
    SalvoLayout(
        leader_across=0.03,
        leader_height=0.95,
        leader_size=1.6,
        upper=CompanionRow(across=(-0.38, 0.4), height=(0.65, 0.5), sizes=(0.7, 1.0)),
        lower=CompanionRow(across=(-0.32, 0.34), height=(0.1, 0.2), sizes=(0.36, 0.6)),
        ground=("fan", "fans"),
    ),
    # A staircase: the companions climb toward the leader from one side.
    SalvoLayout(
        leader_across=0.2,
        leader_height=0.95,
        leader_size=1.55,
        upper=CompanionRow(across=(-0.46, -0.1), height=(0.4, 0.85), sizes=(0.7, 1.05)),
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
        upper=CompanionRow(across=(-0.3, 0.34), height=(0.3, 0.6), sizes=(0.62, 0.92)),
        lower=CompanionRow(across=(0.27, -0.25), height=(0.0, 0.15), sizes=(0.36, 0.55)),
        ground=("fan", "front"),
    ),
)


def salvo(count: int, rng: Rng, *, hangs: bool) -> list[Arrangement]:
    """Return one leading shell, two rows of smaller companions, and comets from the ground.

    The upper row has `count - 1` shells, and the lower row has `count`. The companions burst first,
    and the leader bursts exactly at the salvo's time. If `hangs` is true, the leader is one of the
    show's long-burning gold shells.
    """
    layout = rng.pick(SALVO_LAYOUTS, "layout")
    side = rng.pick((-1, 1), "side")
    leader_shot = PhraseShot(
        order=0,
        across=side * layout.leader_across,
        height=layout.leader_height,
        size=layout.leader_size,
    )
    leader = Arrangement("closers" if hangs else "shells", [leader_shot])
    if count == 1:
        return [leader]
    upper = _companions(layout.upper, count - 1, side, rng.of("upper"))
    lower = _companions(layout.lower, count, side, rng.of("lower"))
    return [leader, upper, lower, _comets(layout, count, rng)]


def _companions(row: CompanionRow, count: int, side: int, rng: Rng) -> Arrangement:
    first_across, last_across = row.across
    first_height, last_height = row.height
    shots = []
    for index, position in enumerate(evenly(count)):
        along = (position + 1) / 2
        shot = PhraseShot(
            order=0,
            across=side * (first_across + (last_across - first_across) * along),
            height=first_height + (last_height - first_height) * along,
            size=rng.between(*row.sizes, ("size", index)),
            accent=index % 2 == 1,
        )
        lead = SALVO_SECONDS * rng.between(*COMPANION_LEAD, ("early", index))
        shots.append(varied_shell(shot, rng, index)._replace(lag=-lead))
    return Arrangement("small", shots)


def _comets(layout: SalvoLayout, shell_count: int, rng: Rng) -> Arrangement:
    count = FEWEST_COMETS + COMETS_PER_SHELL * shell_count
    comets = arrange("ground", count, rng, rng.pick(layout.ground, "ground")).shots
    together = [shot._replace(order=0, lag=shot.lag - COMETS_LEAD_SECONDS) for shot in comets]
    return Arrangement("comet", together)
