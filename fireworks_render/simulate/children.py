"""The sources that particles fire: in flight, or at a share of their life."""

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
        in_flight = link.share == records.IN_FLIGHT
        due = moving & (particles.progress < link.share) & (link.share <= share_of_life)
        if not (in_flight or due):
            continue
        child = tables.emitters[link.emitter]
        # A small shot thins a child's bursts at birth, and a stream of single particles here.
        is_burst = child.count.low + child.count.span > 1
        rate = link.rate * (1.0 if is_burst else kept_share(child, shot))
        link_key = derive(particles.key, FIRST_LINK + link.purpose)
        firing = moving
        if link.parents < 1:
            firing &= uniform(link_key, CHOSEN) < link.parents
            if not firing:
                continue
        # Siblings start their emissions at different phases, or their sparks would form rings.
        start = particles.birth + uniform(link_key, LINK_PHASE) / rate
        tick = where(firing & in_flight, first_tick(step.begin - start, rate), 0)
        while True:
            if in_flight:
                time = start + tick / rate
                reached = firing & (time < least(step.end, particles.death))
                if not reached:
                    break
                due = reached & (time >= step.begin)
            else:
                time = particles.release + link.share * particles.life if link.share else step.begin
                time = least(most(time, step.begin), step.end)
            along_step = (time - step.begin) / most(step.end - step.begin, 1e-12)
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
                    source.shot_key = parent.shot_key if in_flight else key
                    _inherit(parent, link, pick(along_step, lane), source)
                    count += 1
            if not in_flight:
                break
            tick += 1
    particles.progress = share_of_life
    return count


@helper
def _inherit(particle: Member, link: Record, along_step: float, source: Record) -> None:
    """Give a new source the position, velocity and colour of the particle that fires it."""
    source.x = mix(particle.last_x, particle.x, along_step)
    source.y = mix(particle.last_y, particle.y, along_step)
    source.vx, source.vy = particle.vx * link.inherit, particle.vy * link.inherit
    source.r, source.g, source.b, source.a = particle.r, particle.g, particle.b, particle.a
    source.prominence = particle.prominence
    source.emitter = link.emitter
    source.shot = particle.shot
    source.is_root = False
