"""Smoke particles to smoke marks. Smoke takes no steps: it is a closed form of birth and age."""

from fireworks_render.draw.marks.appearance import Point, look_at
from fireworks_render.kernels.hashing import flicker, uniform
from fireworks_render.kernels.helpers import clamp, decay, direction
from fireworks_render.kernels.jit import helper, kernel
from fireworks_render.kernels.lanes import Lanes, as_single, count_of, from_bits, least, splat
from fireworks_render.kernels.packs import Together, append, blank_for, together
from fireworks_render.show.systems.smoke_sources import FADING_SECONDS, TRACK_RATE
from fireworks_render.simulate import records
from fireworks_render.simulate.pool import PACKS, Pool
from fireworks_render.simulate.random_purposes import (
    SMOKE_STRETCH,
    SMOKE_TURN,
    SMOKE_U,
    SMOKE_V,
    SMOKE_WEIGHT,
)
from fireworks_render.simulate.records import Records, Tables, Weather

TEXTURE_SIDE = 320
UNITS_PER_TEXEL, FEWEST_TEXELS, MOST_TEXELS = 1.3, 26.0, 135.0  # Of a puff's radius, at its `size`.
CHURN = 1.6  # Texels a second by which the texture moves through a puff.
FAINTEST = 0.025  # Taken from every density. The thinnest smoke is the widest, and costs the most.
BLURRING_SECONDS = 2.5
STRETCHING = 0.08  # A share of its width each second, on average.
SHEAR = (1.5, 1 / 1100, 0.6)  # The wind's share at the top, its loss per unit down, and its least.
EDDY_UNITS, EDDY_SPEED = 70.0, 8.0  # The gusts that bend a track.


@kernel
def mark_smoke(pool: Pool, tables: Tables, weather: Weather, time: float, out: Records) -> int:
    """Returns how many marks there are. `out` has room for the lanes of every smoke pack."""
    count, mark = 0, blank_for(out)
    for index in range(pool.used[PACKS]):
        pack = pool.packs[index]
        emitter, shot = tables.emitters[pack.emitter], tables.shots[pack.shot]
        if emitter.sprite < records.PUFF:
            continue
        smoke = together(pool.particles[index], from_bits(pack.alive))
        shown = from_bits(pack.alive) & (smoke.birth <= time) & (smoke.death > time)
        age = clamp(as_single(time - smoke.birth), 0.0, smoke.life)
        drift_x, drift_y = _drift(smoke, weather, age)
        if emitter.sprite == records.PUFF:
            coasted = (1 - decay(smoke.drag * age)) / smoke.drag
            mark.x = smoke.x + smoke.vx * coasted + drift_x
            mark.y = smoke.y + smoke.vy * coasted + drift_y
            _dress_puff(mark, smoke, age)
        else:
            reach_x, reach_y = smoke.vx * (0.5 / TRACK_RATE), smoke.vy * (0.5 / TRACK_RATE)
            x0, y0 = _bent((smoke.x - reach_x, smoke.y - reach_y), shot.key, age)
            x1, y1 = _bent((smoke.x + reach_x, smoke.y + reach_y), shot.key, age)
            mark.x, mark.y = (x0 + x1) * 0.5 + drift_x, (y0 + y1) * 0.5 + drift_y
            mark.across, mark.down, mark.texels = (x1 - x0) * 0.5, (y1 - y0) * 0.5, 0.0
        look = look_at(smoke, pack, tables, smoke.birth + age, splat(1))
        # Cubed, so that most smoke is thin and some is thick. The factor keeps its mean at 1.
        weight = as_single(uniform(smoke.key, SMOKE_WEIGHT))
        weight = (0.4 + 2.4 * weight * weight * weight) * least(
            (shot.cut - time) / FADING_SECONDS, 1
        )
        mark.radius, mark.density = look.size * 0.5, look.brightness * weight - FAINTEST
        shown &= (mark.density > 0) & (mark.radius > 0)
        append(out, count, mark, shown)
        count += count_of(shown)
    return count


@helper
def _drift(smoke: Together, weather: Weather, age: Lanes) -> Point:
    """How far smoke has been carried by the wind, which is faster aloft, and by its own gravity."""
    seconds = age - (1 - decay(smoke.drag * age)) / smoke.drag
    aloft = clamp(SHEAR[0] - smoke.y * SHEAR[1], SHEAR[2], SHEAR[0])
    across = (weather.wind_x + weather.breeze * smoke.gravity_x / smoke.drag) * aloft
    return across * seconds, (weather.wind_y + smoke.gravity_y / smoke.drag) * seconds


@helper
def _dress_puff(mark: Together, smoke: Together, age: Lanes) -> None:
    mark.across, mark.down = direction(as_single(uniform(smoke.key, SMOKE_TURN)) * 360)
    mark.texels = clamp(smoke.size * (0.5 / UNITS_PER_TEXEL), FEWEST_TEXELS, MOST_TEXELS)
    room = TEXTURE_SIDE - 2 * mark.texels - CHURN * smoke.life
    mark.u = mark.texels + as_single(uniform(smoke.key, SMOKE_U)) * room
    mark.v = mark.texels + as_single(uniform(smoke.key, SMOKE_V)) * room + CHURN * age
    mark.crispness = decay(age * (1 / BLURRING_SECONDS)) * least(50 / mark.texels, 1)
    mark.stretch = 1 + age * (STRETCHING * 2) * as_single(uniform(smoke.key, SMOKE_STRETCH))


@helper
def _bent(point: Point, key: int, age: Lanes) -> Point:
    """Neighbouring points of a track are moved alike, so its pieces stay joined."""
    x, y = point
    sideways = flicker(key, (0.3 * x + y) * (1 / EDDY_UNITS)) - 0.5
    upward = flicker(key, (x - 0.3 * y) * (1 / EDDY_UNITS) + 99) - 0.5
    return x + as_single(sideways) * age * EDDY_SPEED, y + as_single(upward) * age * EDDY_SPEED
