"""A bare stage to try one thing on: black, 1080 units square, with no trails, glow or smoke."""

from fractions import Fraction

import numpy as np
import pytest
import yaml

from fireworks_render.draw.frames import FrameFormat, draw_frames
from fireworks_render.errors import SceneError
from fireworks_render.kernels.lanes import WIDTH
from fireworks_render.scene import load
from fireworks_render.show.plan import plan
from fireworks_render.show.shots import Shot
from fireworks_render.simulate import records
from fireworks_render.simulate.simulator import Simulator

MIDDLE = 540
UNITS_PER_PIXEL = 10
BARE = {
    "size": "108x108",
    "background": "black",
    "trails": "none",
    "look": {"glow": 0, "smoke": 0, "sky_flash": 0},
}


def keys(text):
    return yaml.load(f"{{{text}}}", yaml.CBaseLoader)


def dressed(*cues, top=""):
    """The plan of a scene with the product's own defaults."""
    return plan(load({"size": "192x108", **keys(top), "timeline": list(map(keys, cues))}))


def staged(*cues, top=""):
    """A cue is at 0 unless it says, and may fire `dot`: one still, white particle in the middle."""
    dot = keys("burst: 1, life: 2, color: white, position: [0.5, 0.5]")
    timeline = [{"at": 0} | keys(cue) for cue in cues]
    return plan(load(BARE | keys(top) | {"effects": {"dot": dot}, "timeline": timeline}))


def dot(overrides="", top=""):
    return staged(f"effect: dot, {overrides}", top=top)


def refusal(*cues, top=""):
    """The one problem with a scene, which must have a place."""
    with pytest.raises(SceneError) as caught:
        staged(*cues, top=top)
    (problem,) = caught.value.problems
    assert problem.place
    return problem.message


def shots(planned):
    found = planned.shots(-1e3, float(planned.duration))
    return sorted(found, key=lambda shot: shot.start)


def shells(planned):
    """The shots that are not rockets."""
    return [shot for shot in shots(planned) if isinstance(shot, Shot) and len(shot.route) == 1]


def particles_in(simulator):
    """All that the pool still holds, as plain records."""
    packs = simulator.pool.packs_in_use
    held = packs["alive"][:, None] >> np.arange(WIDTH) & 1 == 1
    particles = np.empty(held.sum(), records.PARTICLE)
    for name in records.PARTICLE.names:
        particles[name] = simulator.pool.particles[name][: len(packs)][held]
    return particles


def alive_in(simulator, time):
    pool = particles_in(simulator)
    is_seen = simulator.tables.emitters["sprite"][pool["emitter"]] < records.FLASH
    alive = pool[(pool["birth"] <= time) & (time < pool["death"]) & is_seen].view(np.recarray)
    end = alive.step * simulator.dt
    back = ((end - time) / np.clip(end - alive.birth, 1e-12, simulator.dt)).clip(0, 1)
    alive.x += (alive.last_x - alive.x) * back - MIDDLE
    alive.y += (alive.last_y - alive.y) * back - MIDDLE
    return alive[np.lexsort((alive.key, alive.birth))]


def alive(planned, time=0.0):
    """The live particles, oldest first, with x and y counted from the middle of the stage."""
    return alive_in(Simulator(planned, time), time)


def place(planned, time=0.0):
    """Where the only particle is."""
    (particle,) = alive(planned, time)
    return particle.x, particle.y


def speeds(particles):
    return np.hypot(particles.vx, particles.vy)


def headings(particles):
    return np.degrees(np.arctan2(-particles.vy, particles.vx)) % 360


def reel(planned, numbers, fps=30, threads=1):
    """Frames as signed RGBA levels."""
    form = FrameFormat(*planned.scene.size, Fraction(fps), False, True)
    frames = draw_frames(planned, form, list(numbers), threads)
    return np.array([frame.rgba for frame in frames], np.int16)


def picture(planned, time=0.0, fps=30):
    return reel(planned, [round(time * fps)], fps)[0, ..., :3]


def middle(planned, time=0.0):
    """The colour in the middle of the stage."""
    frame = picture(planned, time)
    return tuple(frame[len(frame) // 2, len(frame) // 2].tolist())


def lit_box(frame, level=40):
    """The left, top, right and bottom of what is lit, in units from the middle of the stage."""
    rows, columns = np.nonzero(frame.max(axis=2) > level)
    sides = np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1])
    return sides * 1080 / len(frame) - MIDDLE


def lit_size(frame, level=40):
    left, top, right, bottom = lit_box(frame, level)
    return right - left, bottom - top


def light(frames):
    """sRGB levels as linear light."""
    level = np.asarray(frames) / 255
    return np.where(level <= 0.04045, level / 12.92, ((level + 0.055) / 1.055) ** 2.4)


def near(expected, within):
    return pytest.approx(expected, abs=within)
