"""The *marks* of smoke, which say where to draw it and how thick it is.

A *puff* is a round cloud, and a *track* is the thin line of smoke that a star leaves. Smoke is not
simulated in steps: a formula gives its position at any age.
"""

from fireworks_render.draw.marks.appearance import LanePoint, appearance_at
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

TEXTURE_SIDE = 320  # Texels.
# A puff shows a disc of the texture. Its radius in texels follows the puff's `size`, within limits.
UNITS_PER_TEXEL = 1.3
FEWEST_TEXELS = 26.0
MOST_TEXELS = 72.0
CRISP_TEXELS = 50  # A puff with a larger radius than this starts with a softer edge.
CHURN = 1.6  # The texture moves through a puff by this many texels a second.
BLURRING_SECONDS = 2.5  # The time constant with which a puff loses its sharp edge.
STRETCHING = 0.1  # On average, a puff widens by this share of its width each second.

# Each density is multiplied by LEAST_WEIGHT + WEIGHT_RANGE times the cube of a random share. So
# most smoke is thin and some is thick, and the mean weight is 1.
LEAST_WEIGHT = 0.4
WEIGHT_RANGE = 2.4
# Subtracting this from every density removes the thinnest smoke, which is wide and slow to draw.
FAINTEST = 0.025

# The wind is faster high up. Its speed is multiplied by WIND_AT_TOP at the top of the frame, and
# that factor falls with each unit downward until it reaches LEAST_WIND.
WIND_AT_TOP = 1.5
LEAST_WIND = 0.6
WIND_LOSS_PER_UNIT = 1 / 1100

# Gusts bend the tracks of stars.
GUST_UNITS = 70.0  # The size of one gust.
GUST_SPEED = 8.0  # Units a second.
GUST_SLANT = 0.3  # Gusts run at a slant, so that no track is parallel to them.
SECOND_GUST_PHASE = 99  # This keeps the upward gusts unrelated to the sideways ones.


@kernel
def mark_smoke(pool: Pool, tables: Tables, weather: Weather, time: float, out: Records) -> int:
    """Write the marks of all smoke, and return their number. `out` has room for every particle."""
    count = 0
    mark = blank_for(out)
    for index in range(pool.used[PACKS]):
        pack = pool.packs[index]
        emitter = tables.emitters[pack.emitter]
        shot = tables.shots[pack.shot]
        is_smoke = emitter.sprite >= records.PUFF  # PUFF and TRACK are the last sprite codes.
        if not is_smoke:
            continue
        smoke = together(pool.particles[index], from_bits(pack.alive))
        shown = from_bits(pack.alive) & (smoke.birth <= time) & (smoke.death > time)
        age = clamp(as_single(time - smoke.birth), 0.0, smoke.life)
        drift_x, drift_y = _drift(smoke, weather, age)
        if emitter.sprite == records.PUFF:
            # Drag slows the puff, so it travels its initial velocity times this duration.
            coasting_seconds = (1 - decay(smoke.drag * age)) / smoke.drag
            mark.x = smoke.x + smoke.vx * coasting_seconds + drift_x
            mark.y = smoke.y + smoke.vy * coasting_seconds + drift_y
            _texture_puff(mark, smoke, age)
        else:
            # A piece of track is as long as the star's flight until the next piece.
            half_x, half_y = smoke.vx * (0.5 / TRACK_RATE), smoke.vy * (0.5 / TRACK_RATE)
            x0, y0 = _bent((smoke.x - half_x, smoke.y - half_y), shot.key, age)
            x1, y1 = _bent((smoke.x + half_x, smoke.y + half_y), shot.key, age)
            mark.x, mark.y = (x0 + x1) * 0.5 + drift_x, (y0 + y1) * 0.5 + drift_y
            mark.across = (x1 - x0) * 0.5
            mark.down = (y1 - y0) * 0.5
            mark.texels = 0.0
        appearance = appearance_at(smoke, pack, tables, smoke.birth + age, splat(1))
        random_share = as_single(uniform(smoke.key, SMOKE_WEIGHT))
        weight = LEAST_WEIGHT + WEIGHT_RANGE * random_share * random_share * random_share
        # Smoke fades out before its shot is cut off.
        weight = weight * least((shot.cut - time) / FADING_SECONDS, 1)
        mark.radius = appearance.size * 0.5
        mark.density = appearance.brightness * weight - FAINTEST
        shown &= (mark.density > 0) & (mark.radius > 0)
        append(out, count, mark, shown)
        count += count_of(shown)
    return count


@helper
def _drift(smoke: Together, weather: Weather, age: Lanes) -> LanePoint:
    """Return how far the wind, the breeze and its own gravity have carried some smoke."""
    # Smoke accelerates toward its terminal velocity. The distance that it covers is that velocity
    # times this duration, which is shorter than its age.
    effective_seconds = age - (1 - decay(smoke.drag * age)) / smoke.drag
    height_factor = clamp(WIND_AT_TOP - smoke.y * WIND_LOSS_PER_UNIT, LEAST_WIND, WIND_AT_TOP)
    terminal_vx = (weather.wind_x + weather.breeze * smoke.gravity_x / smoke.drag) * height_factor
    terminal_vy = weather.wind_y + smoke.gravity_y / smoke.drag
    return terminal_vx * effective_seconds, terminal_vy * effective_seconds


@helper
def _texture_puff(mark: Together, smoke: Together, age: Lanes) -> None:
    """Choose the part of the texture that each puff shows, and how it is turned and stretched."""
    mark.across, mark.down = direction(as_single(uniform(smoke.key, SMOKE_TURN)) * 360)
    mark.texels = clamp(smoke.size * (0.5 / UNITS_PER_TEXEL), FEWEST_TEXELS, MOST_TEXELS)
    # The disc must stay inside the texture for all of the puff's life.
    free_texels = TEXTURE_SIDE - 2 * mark.texels - CHURN * smoke.life
    mark.u = mark.texels + as_single(uniform(smoke.key, SMOKE_U)) * free_texels
    mark.v = mark.texels + as_single(uniform(smoke.key, SMOKE_V)) * free_texels + CHURN * age
    mark.crispness = decay(age * (1 / BLURRING_SECONDS)) * least(CRISP_TEXELS / mark.texels, 1)
    mark.stretch = 1 + age * (STRETCHING * 2) * as_single(uniform(smoke.key, SMOKE_STRETCH))


@helper
def _bent(point: LanePoint, key: int, age: Lanes) -> LanePoint:
    """Move a point of a track with the gusts. Nearby points move alike, so pieces stay joined."""
    x, y = point
    sideways = flicker(key, (GUST_SLANT * x + y) * (1 / GUST_UNITS)) - 0.5
    upward = flicker(key, (x - GUST_SLANT * y) * (1 / GUST_UNITS) + SECOND_GUST_PHASE) - 0.5
    return x + as_single(sideways) * age * GUST_SPEED, y + as_single(upward) * age * GUST_SPEED
