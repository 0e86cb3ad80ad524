"""The sources that particles fire: in flight, or at a share of their life."""

import math

from fireworks_render.kernels.hashing import derive, uniform
from fireworks_render.kernels.helpers import mix
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import Lanes, Mask, as_single, least, most, pick, where
from fireworks_render.kernels.packs import Member, Together, member
from fireworks_render.simulate import records
from fireworks_render.simulate.lookup import curve_position, first_tick, kept_share
from fireworks_render.simulate.random_purposes import CHANCE, CHOSEN, FIRST_LINK
from fireworks_render.simulate.records import Record, Records, Tables


@helper
def fire(
    parents: tuple[Together, Mask],
    rows: tuple[Record, Record],
    tables: Tables,
    step: tuple[Lanes, Lanes],
    fired: Records,
    count: int,
) -> int:
    """Append the sources that particles' links fire during one step. Returns the new count."""
    (particles, moving), (emitter, shot), (begin, end) = parents, rows, step
    share = most((end - particles.release) / particles.life, 0.0)
    step_of_life, _ = curve_position(as_single(share))
    for index in range(emitter.first_link, emitter.end_link):
        link = tables.links[index]
        in_flight = link.share == records.IN_FLIGHT
        due = moving & (particles.progress < link.share) & (link.share <= share)
        if not (in_flight or due):
            continue
        child = tables.emitters[link.emitter]
        rate = link.rate * (
            1.0 if child.count.low + child.count.span > 1 else kept_share(child, shot)
        )
        link_key = derive(particles.key, FIRST_LINK + link.purpose)
        firing = moving
        if link.parents < 1:
            firing &= uniform(link_key, CHOSEN) < link.parents
            if not firing:
                continue
        # Siblings start their emissions at different phases, or their sparks would form rings.
        start = particles.birth + uniform(link_key, -1) / rate
        tick = where(firing & in_flight, first_tick(begin - start, rate), 0)
        while True:
            if in_flight:
                time = start + tick / rate
                reached = firing & (time < least(end, particles.death))
                if not reached:
                    break
                due = reached & (time >= begin)
            else:
                time = particles.release + link.share * particles.life if link.share else begin
                time = least(most(time, begin), end)
            along_step = (time - begin) / most(end - begin, 1e-12)
            for lane in due:
                key, chance = derive(pick(link_key, lane), pick(tick, lane)), float(link.chance)
                if in_flight:
                    chance *= link.rate_curve[pick(step_of_life, lane)]
                if uniform(key, CHANCE) < chance:
                    particle, source = member(particles, lane), fired[count]
                    source.start, source.stop = pick(time, lane), math.inf
                    source.key = derive(key, child.part)
                    source.shot_key = particle.shot_key if in_flight else key
                    _hand_down(particle, link, pick(along_step, lane), source)
                    count += 1
            if not in_flight:
                break
            tick += 1
    particles.progress = share
    return count


@helper
def _hand_down(particle: Member, link: Record, along_step: float, source: Record) -> None:
    source.x = mix(particle.last_x, particle.x, along_step)
    source.y = mix(particle.last_y, particle.y, along_step)
    source.vx, source.vy = particle.vx * link.inherit, particle.vy * link.inherit
    source.r, source.g, source.b, source.a = particle.r, particle.g, particle.b, particle.a
    source.nearness = particle.nearness
    source.emitter, source.shot, source.is_root = link.emitter, particle.shot, False
