"""A scene's wind, forces and ground, as the kernels take them."""

import math

import numpy as np

from fireworks_render.geometry import Point
from fireworks_render.randomness import Rng
from fireworks_render.scene import Force
from fireworks_render.show.plan import Plan
from fireworks_render.simulate import records
from fireworks_render.simulate.record_arrays import as_record
from fireworks_render.simulate.records import Weather

FORESHORE = 5.0  # Stars land this many units below the ground, so a mortar can stand on it.
BREEZE_STRENGTHS = (0.7, 1.4)  # These multiply the drift that the catalogue gives to smoke.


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
        ground=plan.sky.ground + FORESHORE if scene.scenery else math.inf,
        forces=np.array(forces, records.FORCE),
    )


def _breeze(wind_x: float, rng: Rng) -> float:
    """All smoke drifts one way: with the scene's wind, or else as the seed chooses."""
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
