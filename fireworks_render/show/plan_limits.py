"""The limits that only a whole plan can break. Each is blamed on the cue that does most to it."""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate

from fireworks_render.errors import Problem
from fireworks_render.scene import Cue, limits
from fireworks_render.show.cues.planned import PlannedCue
from fireworks_render.show.systems.particle_system import all_emissions

Cues = Sequence[PlannedCue[Cue]]

PACK = 16  # The simulator moves this many particles at once, even for a shot of one.
# Rough sizes, only to tell what fills the memory. A pixel's is that of all its buffers and queues.
PARTICLE_BYTES, TRAIL_POINT_BYTES, PIXEL_BYTES = 300, 12, 100
FEWER_PARTICLES = "lower its `burst`, `rate`, `life`, `repeat` or children"
FEWER_POINTS = "lower its `trails.points`"


def broken_limits(cues: Cues, duration: Fraction) -> Iterator[Problem]:
    if duration > limits.SECONDS:
        latest = max(
            cues, key=lambda cue: cue.light_ends if cue.light_ends < math.inf else cue.last
        )
        yield Problem("this cue ends after 24 hours, which is the limit", latest.cue.place)

    shots, alive, points = _total(cues, _shots), _peak(cues, _alive), _peak(cues, _trail_points)
    if shots > limits.SHOTS:
        message = f"the scene has {shots:,} shots, most of them here; the limit is {limits.SHOTS:,}"
        yield Problem(message, max(cues, key=_shots).cue.place)
    if alive > limits.ALIVE:
        message = (
            f"up to {alive:,.0f} particles would be alive at once, most of them from this cue; the "
            f"limit is {limits.ALIVE:,}, so {FEWER_PARTICLES}"
        )
        yield Problem(message, max(cues, key=_alive).cue.place)
    elif points > limits.TRAIL_POINTS:
        message = (
            f"history trails would hold up to {points:,.0f} points at once, most of them from this "
            f"cue; the limit is {limits.TRAIL_POINTS:,}, so {FEWER_POINTS}"
        )
        yield Problem(message, max(cues, key=_trail_points).cue.place)
    elif (steps := _total(cues, _steps_before_start)) > limits.STEPS_BEFORE_START:
        oldest = max(cues, key=_steps_before_start)
        cause = "earlier turns of the loop" if oldest.context.scene.loop else "before 0 s"
        message = (
            f"the first frame would wait for {steps:,.0f} steps of particles that live on from "
            f"{cause}, most of them from this cue; the limit is {limits.STEPS_BEFORE_START:,}, "
            "so shorten its `life`"
        )
        yield Problem(message, oldest.cue.place)


def memory_advice(cues: Cues, pixels: int) -> str:
    """What takes the most memory in frames of so many pixels, and how to make it less."""
    alive, points = _peak(cues, _alive), _peak(cues, _trail_points)
    if pixels * PIXEL_BYTES >= alive * PARTICLE_BYTES + points * TRAIL_POINT_BYTES:
        return "try a smaller --size"
    if points * TRAIL_POINT_BYTES > alive * PARTICLE_BYTES:
        load, amount, remedy = f"{points:,.0f} points of trails", _trail_points, FEWER_POINTS
    else:
        load, amount, remedy = f"{alive:,.0f} particles", _alive, FEWER_PARTICLES
    number = 1 + cues.index(max(cues, key=amount))
    place = cues[number - 1].cue.place
    cue = f"the cue on line {place.line}" if place and place.line else f"cue {number}"
    return f"the scene holds up to {load} at once, most of them from {cue}; {remedy}"


def _turns(cue: PlannedCue[Cue]) -> int:
    """In a loop, a cue's earlier turns may still be in the air."""
    return cue.turns(cue.context.closing_time) if cue.context.scene.loop else 1


def _shots(cue: PlannedCue[Cue]) -> int:
    return cue.shot_count * _turns(cue)


def _alive(cue: PlannedCue[Cue]) -> float:
    return cue.most_alive * _turns(cue)


def _trail_points(cue: PlannedCue[Cue]) -> float:
    return _alive(cue) * cue.trail_points_each()


def _steps_before_start(cue: PlannedCue[Cue]) -> float:
    """The steps that the particles alive at 0 s have taken since their births."""
    scene = cue.context.scene
    life = max((each.emitter.life.high for each in all_emissions(*cue.systems)), default=0.0)
    life = min(life, cue.busy_for)
    if scene.loop:
        age = life / 2
    else:
        age = min(max(-cue.first, 0), life) if cue.last + cue.reach > 0 else 0
    return max(cue.most_alive, PACK) * _turns(cue) * age / float(scene.dt)


def _total(cues: Cues, amount: Callable[[PlannedCue[Cue]], float]) -> float:
    return sum(map(amount, cues))


def _peak(cues: Cues, amount: Callable[[PlannedCue[Cue]], float]) -> float:
    """The most that the cues which are under way together add up to."""
    if cues[0].context.scene.loop:
        return _total(cues, amount)
    changes = [(cue.first - cue.lead, amount(cue)) for cue in cues]
    changes += [(cue.last + cue.busy_for, -amount(cue)) for cue in cues]
    return max(accumulate(change for _, change in sorted(changes)))
