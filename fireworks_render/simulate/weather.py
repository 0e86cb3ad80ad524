"""A scene's wind, forces and ground, in the form that the kernels read."""

import math

import numpy as np

from fireworks_render.geometry import Point
from fireworks_render.randomness import Rng
from fireworks_render.scene import Force
from fireworks_render.show.plan import Plan
from fireworks_render.simulate import records
from fireworks_render.simulate.record_arrays import as_record
from fireworks_render.simulate.records import Weather

# Stars go out this many units below ground level, so that a shot fired from the ground still counts
# as starting above it.
LANDING_DEPTH = 5.0
# The sideways drift that the catalogue gives to smoke is multiplied by a factor in this range.
BREEZE_STRENGTHS = (0.7, 1.4)


def weather_of(plan: Plan) -> Weather:
    scene = plan.scene
    rng = Rng().of(scene.seed)
    forces = [
        _force(force, plan.sky.point(force.position, rng.of("force", index)))
        for index, force in enumerate(scene.forces)
    ]
    wind_x = rng.draw(scene.wind.x, "wind x")
    return Weather(
        dt=float(scene.dt),
        wind_x=wind_x,
        wind_y=rng.draw(scene.wind.y, "wind y"),
        breeze=_breeze(wind_x, rng),
        period=float(plan.duration) if scene.loop else 0.0,
        ground=plan.sky.ground + LANDING_DEPTH if scene.scenery else math.inf,
        forces=np.array(forces, records.FORCE),
    )


def _breeze(wind_x: float, rng: Rng) -> float:
    """Return the factor on the drift of smoke. It has the wind's sign, or a random sign."""
    direction = math.copysign(1, wind_x) if wind_x else rng.pick((-1, 1), "breeze direction")
    return direction * rng.between(*BREEZE_STRENGTHS, "breeze")


def _force(force: Force, center: Point) -> tuple[object, ...]:
    return as_record(
        records.FORCE,
        kind=records.FORCES.index(force.type),
        start=force.at,
        stop=math.inf if force.until is None else force.until,
        strength=force.strength,
        x=center[0],
        y=center[1],
        angle=force.angle,
        radius=force.radius,
        falloff=force.falloff,
    )
