"""The firing of children, which are the effects that a particle starts.

A *link* joins a parent emitter to a child emitter. It fires either once, at a share of the parent's
life, or *in flight*, which means at regular ticks all along that life. Each firing adds a source.
"""

import math
from typing import NamedTuple

from fireworks_render.kernels.hashing import derive, uniform
from fireworks_render.kernels.helpers import mix
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import Lanes, Mask, as_single, least, most, pick, where
from fireworks_render.kernels.packs import Member, Together, member
from fireworks_render.simulate import records
from fireworks_render.simulate.lookup import curve_position, first_tick, kept_share
from fireworks_render.simulate.random_purposes import CHANCE, CHOSEN, FIRST_LINK, LINK_PHASE
from fireworks_render.simulate.records import Record, Records, Tables


class StepTimes(NamedTuple):
    """When a step begins and ends for each particle. A first step begins at the birth."""

    begin: Lanes
    end: Lanes


@helper
def fire_children(
    particles: Together,
    moving: Mask,
    pack: Record,
    tables: Tables,
    step: StepTimes,
    fired: Records,
    count: int,
) -> int:
    """Append the sources that some particles fire during one step. Return the new count."""
    emitter = tables.emitters[pack.emitter]
    shot = tables.shots[pack.shot]
    share_of_life = most((step.end - particles.release) / particles.life, 0.0)
    curve_index, _ = curve_position(as_single(share_of_life))
    for index in range(emitter.first_link, emitter.end_link):
        link = tables.links[index]
        in_flight = link.life_share == records.IN_FLIGHT
        due = moving & (particles.progress < link.life_share) & (link.life_share <= share_of_life)
        if not (in_flight or due):
            continue
        child = tables.emitters[link.emitter]
        # A small shot has fewer particles. A child that emits single particles is therefore fired
        # less often, while a child that bursts gets smaller bursts in `birth.py`.
        is_burst = child.count.low + child.count.span > 1
        rate = link.rate * (1.0 if is_burst else kept_share(child, shot))
        link_key = derive(particles.key, FIRST_LINK + link.purpose)
        chosen = moving
        if link.parent_share < 1:
            chosen &= uniform(link_key, CHOSEN) < link.parent_share
            if not chosen:
                continue
        # Siblings start their emissions at different phases, or their sparks would form rings.
        start = particles.birth + uniform(link_key, LINK_PHASE) / rate
        tick = where(chosen & in_flight, first_tick(step.begin - start, rate), 0)
        while True:  # Each pass handles one tick. A link that fires once needs only one pass.
            if in_flight:
                time = start + tick / rate
                is_before_end = chosen & (time < least(step.end, particles.death))
                if not is_before_end:
                    break
                due = is_before_end & (time >= step.begin)
            else:
                if link.life_share == 0:  # The link fires at birth, even in a held word.
                    time = step.begin
                else:
                    time = particles.release + link.life_share * particles.life
                time = least(most(time, step.begin), step.end)
            share_of_step = (time - step.begin) / most(step.end - step.begin, 1e-12)
            for lane in due:
                key = derive(pick(link_key, lane), pick(tick, lane))
                chance = float(link.chance)
                if in_flight:
                    chance *= link.rate_curve[pick(curve_index, lane)]
                if uniform(key, CHANCE) < chance:
                    parent = member(particles, lane)
                    source = fired[count]
                    source.start = pick(time, lane)
                    source.stop = math.inf
                    source.key = derive(key, child.part)
                    # Only a child that is fired in flight inherits the parent's `per_shot` values.
                    source.shot_key = parent.shot_key if in_flight else key
                    _inherit(parent, link, pick(share_of_step, lane), source)
                    count += 1
            if not in_flight:
                break
            tick += 1
    particles.progress = share_of_life
    return count


@helper
def _inherit(particle: Member, link: Record, share_of_step: float, source: Record) -> None:
    """Give a new source the position, velocity and colour of the particle that fires it."""
    source.x = mix(particle.last_x, particle.x, share_of_step)
    source.y = mix(particle.last_y, particle.y, share_of_step)
    source.vx = particle.vx * link.inherit_velocity
    source.vy = particle.vy * link.inherit_velocity
    source.r, source.g, source.b, source.a = particle.r, particle.g, particle.b, particle.a
    source.prominence = particle.prominence
    source.emitter = link.emitter
    source.shot = particle.shot
    source.is_root = False
