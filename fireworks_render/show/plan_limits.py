"""The limits that only a whole plan can break. Each error names the cue that is most to blame."""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate

from fireworks_render.errors import Problem
from fireworks_render.scene import Cue, Scene, limits
from fireworks_render.show.cues.planned import PlannedCue
from fireworks_render.show.systems.particle_system import all_emissions

Cues = Sequence[PlannedCue[Cue]]

PACK_SIZE = 16  # The simulator moves this many particles at once, even if a shot has only one.
# These sizes are rough. They only serve to tell the user what fills the memory.
PARTICLE_BYTES = 300
TRAIL_POINT_BYTES = 12
PIXEL_BYTES = 100  # This counts all the buffers and queues that hold a frame.
FEWER_PARTICLES = "lower its `burst`, `rate`, `life`, `repeat` or children"
FEWER_POINTS = "lower its `trails.points`"


def broken_limits(cues: Cues, duration: Fraction) -> Iterator[Problem]:
    if duration > limits.SECONDS:
        latest = max(
            cues, key=lambda cue: cue.light_ends if cue.light_ends < math.inf else cue.last
        )
        yield Problem(
            "this cue ends after 24 hours, which is the limit; make it earlier or shorter",
            latest.cue.location,
        )

    shots = _total(cues, _shot_count)
    alive = _peak(cues, _live_particles)
    points = _peak(cues, _trail_points)
    steps = _total(cues, _steps_before_start)
    if shots > limits.SHOTS:
        message = f"the scene has {shots:,} shots, most of them here; the limit is {limits.SHOTS:,}"
        yield Problem(message, max(cues, key=_shot_count).cue.location)
    if alive > limits.ALIVE:
        message = (
            f"up to {alive:,.0f} particles would be alive at once, most of them from this cue; the "
            f"limit is {limits.ALIVE:,}, so {FEWER_PARTICLES}"
        )
        yield Problem(message, max(cues, key=_live_particles).cue.location)
    elif points > limits.TRAIL_POINTS:
        message = (
            f"history trails would hold up to {points:,.0f} points at once, most of them from this "
            f"cue; the limit is {limits.TRAIL_POINTS:,}, so {FEWER_POINTS}"
        )
        yield Problem(message, max(cues, key=_trail_points).cue.location)
    elif steps > limits.STEPS_BEFORE_START:
        oldest = max(cues, key=_steps_before_start)
        cause = "earlier turns of the loop" if oldest.context.scene.loop else "before 0 s"
        message = (
            f"the first frame would wait for {steps:,.0f} steps of particles that live on from "
            f"{cause}, most of them from this cue; the limit is {limits.STEPS_BEFORE_START:,}, "
            "so shorten its `life`"
        )
        yield Problem(message, oldest.cue.location)


def unseen_cues(cues: Cues, scene: Scene) -> Iterator[Problem]:
    """Find cues that are over before the clip begins. Loading refuses cues that come too late."""
    if scene.loop:
        return  # An early cue wraps round to the end.
    starts_inside_song = scene.playback and scene.playback.start
    for planned in cues:
        # If `at` is a range, its latest time is used, so the result does not depend on the seed.
        latest_at = planned.cue.at.high
        if latest_at >= 0:
            continue
        first_beat = None
        if scene.playback and starts_inside_song and planned.cue.at_is_counted:
            first_beat = scene.playback.beat_at(0)
        if first_beat is None:
            # An author may fire a cue early on purpose, so that only its smoke is seen.
            ends = planned.light_ends + planned.smoke_lingers
            remedy = "make it later"
        else:
            ends = planned.light_ends
            remedy = (
                f"beats count from the start of the song, and the clip starts at beat {first_beat}"
            )
        latest_end = ends + max(latest_at - planned.first, 0)
        if latest_end <= 0:
            cause = f"this cue is at {latest_at:.4g} s, and is over before the clip starts"
            yield Problem(f"{cause}; {remedy}", planned.cue.location_of("at"))


def memory_advice(cues: Cues, pixels: int) -> str:
    """Say what takes the most memory when a frame has this many pixels, and how to reduce it."""
    alive = _peak(cues, _live_particles)
    points = _peak(cues, _trail_points)
    if pixels * PIXEL_BYTES >= alive * PARTICLE_BYTES + points * TRAIL_POINT_BYTES:
        return "try a smaller --size"
    if points * TRAIL_POINT_BYTES > alive * PARTICLE_BYTES:
        load = f"{points:,.0f} points of trails"
        heaviest = max(cues, key=_trail_points)
        remedy = FEWER_POINTS
    else:
        load = f"{alive:,.0f} particles"
        heaviest = max(cues, key=_live_particles)
        remedy = FEWER_PARTICLES
    line = heaviest.cue.location.line
    cue = f"the cue on line {line}" if line else f"cue {cues.index(heaviest) + 1}"
    return f"the scene holds up to {load} at once, most of them from {cue}; {remedy}"


def _overlapping_turns(cue: PlannedCue[Cue]) -> int:
    """Return how many repetitions of a loop can have this cue's particles alive at once."""
    return cue.turns(cue.context.closing_time) if cue.context.scene.loop else 1


def _shot_count(cue: PlannedCue[Cue]) -> int:
    return cue.shot_count * _overlapping_turns(cue)


def _live_particles(cue: PlannedCue[Cue]) -> float:
    return cue.most_alive * _overlapping_turns(cue)


def _trail_points(cue: PlannedCue[Cue]) -> float:
    return _live_particles(cue) * cue.trail_points_each()


def _steps_before_start(cue: PlannedCue[Cue]) -> float:
    """Estimate the simulation steps that the particles alive at 0 s have already taken."""
    scene = cue.context.scene
    life = max((each.emitter.life.high for each in all_emissions(*cue.systems)), default=0.0)
    life = min(life, cue.busy_for)
    if scene.loop:
        age = life / 2  # Particles of all ages are alive, so this is their mean age.
    elif cue.last + cue.reach > 0:
        age = min(max(-cue.first, 0), life)
    else:
        age = 0  # The cue is over before 0 s.
    return max(cue.most_alive, PACK_SIZE) * _overlapping_turns(cue) * age / float(scene.dt)


def _total(cues: Cues, amount: Callable[[PlannedCue[Cue]], float]) -> float:
    return sum(map(amount, cues))


def _peak(cues: Cues, amount: Callable[[PlannedCue[Cue]], float]) -> float:
    """Return the largest sum of `amount` over the cues that are under way at the same time."""
    if cues[0].context.scene.loop:
        return _total(cues, amount)
    changes = [(cue.first - cue.lead, amount(cue)) for cue in cues]
    changes += [(cue.last + cue.busy_for, -amount(cue)) for cue in cues]
    return max(accumulate(change for _, change in sorted(changes)))
