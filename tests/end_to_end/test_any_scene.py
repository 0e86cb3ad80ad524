"""Any scene that the schema allows is drawn or refused, though kernels check no index.

For a longer hunt, set FWRENDER_EXAMPLES.
"""

import os

import numpy as np
import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st
from stage import keys, particles_in, reel

from fireworks_render.errors import SceneError
from fireworks_render.scene import Emitter, load
from fireworks_render.show.plan import plan
from fireworks_render.simulate.simulator import Simulator

pytestmark = pytest.mark.usefixtures("among_props")

EXAMPLES = int(os.environ.get("FWRENDER_EXAMPLES", "60"))
MOST_PARTICLES = 3000  # Larger scenes are only planned, to keep this quick.

# The ends of each key's range, with whatever the key needs beside it.
EMITTER = """
flash: 10 | flash: 1e-30 | smoke: 10 | smoke: 1e-300 | delay: 0..24h | delay: {per_shot: 0..1}
rate: 1e-300 | rate: 0..300 | rate: 1000000, emit_for: 1ms | rate: 9, emit_for: 0
burst: 0..2 | burst: 1000000 | burst_every: 1ms | burst_every: 24h | restart: true
max_particles: 1 | orbit: {radius: -100000..100000, speed: 36000} | position: [-2..3, 3]
shape: circle, radius: 100000 | shape: rectangle, box: [0, 100000] | shape: cone, cone_angle: 180
angle: -3600..3600 | speed: -100000..100000 | speed: 1e-40 | speed: 300 | speed_jitter: 1
velocity: [100000, -100000] | spread: sphere | spread: ring | pattern: [[0, 0]] | tilt: 90
pattern: M 0 0 L 1e-9 0 | life: 1ms | life: 1ms..1h | life: 1h | gravity: [-100000, 100000]
drag: 1000 | thrust: -100000..100000 | wander: 100000 | space: local
noise: {strength: 100000, frequency: 1, scroll: -1000, octaves: 4} | noise: {frequency: 0.0001}
floor: {y: 0.41, bounce: 1, friction: 1, life_loss: 1} | floor: {y: 3, bounce: 0}
sprite: diamond, rotation: 3600, spin: -36000, flutter: 240 | size: 0 | size: 10000 | size: 1e-40
end_size: 10000 | end_size: 0, size_easing: in | size_curve: [100, 0, 100] | color: transparent
color: rainbow | color: black, hue_jitter: 180 | core_color: color | end_color: transparent
sprite: circle, core_color: red, core_at: birth, outline: {width: 1000} | color: {mix: pyro}
end_color: red, color_easing: out | gradient: {1: color 0%} | brightness: 1000 | brightness: 0
brightness_curve: [100, 0] | twinkle: 1 | strobe: 0..240, strobe_from: 1 | layer: -100 | layer: 100
sprite: {image: sheet.png, columns: 16, rows: 16, fps: 240} | sprite: {image: line.svg, fps: 0}
lopsided: 1 | missing: -1..1 | missing: 1 | size_jitter: 1 | halo: 10 | sprite: bowl
trails: {taper: 24h} | trails: {taper: 1e-40} | thin_below: 10 | thin_below: 1e-40
sprite: flame | sprite: flame, size: 0 | sprite: flame, speed: 100000, flutter: 240
blend: multiply | blend: premultiplied | blend: screen | blend: normal | trails: false
trails: {mode: history, length: 60, points: 2, width: 1000, min_distance: 0}
trails: {length: 1ms, points: 1024, stroke: ribbon} | trails: {mode: hybrid, tint: black}
sound: [{name: hiss, delay: 24h}, pop] | launch: {rise: 0.01, inherit_velocity: -10}
"""
CHILD = """
on: birth | on: 1e-300 | on: death, inherit_velocity: 10 | on: flight, rate: 10000, chance: 0.001
on: flight, rate: 1e-300 | on: flight, rate: 0 | on: flight, rate_curve: [0, 0] | on: flight
"""
CUE = """
at: -1 | at: -60..0.5 | at: 0.5 | scale: 100 | scale: 0.001 | position: [3, -2] | until: end
until: 0.6, clear: true | until: 24h | launch: {from: [3, -2], rise: 60} | launch: false
repeat: {count: 3, every: 0..0.1, to: [-2, 3], fan: 360} | repeat: 2 | color: transparent
if: 0 | if: true | snap: bar | at: end - 0.5 | position: [0.5, -2..horizon]
"""
KINDS = """
effect: dot, path: [{at: 0, position: [0, 0]}, {at: 0, position: [3, 3]}] | show: calm, shells: dot
effect: dot, path: {text: ., duration: 1ms, height: 4} | show: finale, rate: 0.001, shells: dot
effect: dot, path: {svg: line.svg, duration: 24h, height: 10000} | effect: dot
text: ., font: matrix, height: 4, form: 0, hold: 0, fall: 0 | text: [I, .], max_width: 0.01
text: AB, font: matrix, height: 10000, max_width: 4, stagger: 60, layout: [[3, 3], [0.5, 0.5]]
image: logo.png, height: 4, form: 1200 | caption: {image: line.svg}, height: 10000, max_width: 4
text: AB, font: script, weight: 100, spacing: -0.1 | caption: I I, spacing: 2, shadow: 3
effect: sparkler, path: {text: I I, duration: 0.1, weight: 900, line_height: 0.5, max_height: 0.01}
caption: {image: logo.png, crop: circle, border: red}, height: 4, color: black
caption: I, height: 4, fade: 24h | caption: W, font: matrix, height: 10000, fade: 0
"""
TOP = """
scenery: {horizon: 0.1, water: 1} | scenery: {horizon: 1, water: 0}
scenery: {place: harbour, lights: 10, horizon: 0.999, water: 0}
fade_in: 1e-300 | fade_out: 1e-300 | fade_in: 24h, fade_out: 24h
size: 2x2 | size: 128x2 | size: 17x33 | dt: 1/20 | dt: 1/1000 | loop: true, duration: 1ms
loop: true, duration: 0.7 | loop: true | duration: 24h | trails: {length: 1ms} | trails: history
trails: {mode: hybrid, tint: white} | trails: none | wind: [100000, -100000]
look: {exposure: 10, glow: 10, sky_flash: 10, smoke: 10} | look: {exposure: 0, sky_flash: 0}
forces: [{type: point, strength: 100000, position: [0.5, 0.4]}, {type: drag, strength: 100000}]
forces: {type: vortex, strength: -100000, radius: 1e-40, falloff: true} | background: transparent
"""


def choices(text):
    return [keys(choice) for line in text.strip().splitlines() for choice in line.split("|")]


def merged(text, most):
    parts = st.lists(st.sampled_from(choices(text)), max_size=most)
    return parts.map(lambda parts: {key: value for part in parts for key, value in part.items()})


def emitters(depth):
    own = merged(EMITTER, 4).map(lambda own: {"burst": 3} | own)
    if not depth:
        return own
    inner = emitters(depth - 1).map(
        lambda inner: {key: inner[key] for key in inner if key not in ("launch", "position")}
    )
    child = st.builds(
        lambda effect, how: how | {"effect": effect}, inner, st.sampled_from(choices(CHILD))
    )
    held = st.fixed_dictionaries({}, optional={"parts": inner, "children": child})
    return st.builds(dict.__or__, own, held)


def test_the_extremes_name_every_emitter_key():
    named = {key for choice in choices(EMITTER) for key in choice}
    assert set(Emitter.keys) - named == {"description", "parts", "children"}


@settings(
    max_examples=EXAMPLES,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
@given(
    emitters(2),
    st.sampled_from(choices(KINDS)) | st.just({"effect": "dot"}),
    merged(CUE, 2),
    merged(TOP, 3),
)
def test_any_scene_is_drawn_or_refused(effect, kind, cue, top):
    source = {"size": "48x32", "effects": {"dot": effect}, "timeline": [{"at": 0} | kind | cue]}
    try:
        planned = plan(load(source | top))
    except SceneError as error:
        assert error.problems
        assert all(problem.place for problem in error.problems)
        return
    (run,) = planned.cues
    turns = run.turns(float(planned.duration)) if planned.scene.loop else 1
    assume(
        turns < 50 and (run.most_alive * turns < MOST_PARTICLES or kind.keys() & {"text", "image"})
    )
    assert all(np.isfinite(sound.at + sound.duration) for sound in planned.sounds(0, 1))
    particles = particles_in(Simulator(planned, 0.7))
    assert all(np.isfinite(particles[field]).all() for field in ("x", "y", "vx", "vy", "size", "r"))
    (_, run_on), (alone,) = reel(planned, [0, 7], fps=10), reel(planned, [7], fps=10, threads=2)
    run_on, alone = (np.rint(it[..., :3] * (it[..., 3:] / 255)) for it in (run_on, alone))
    assert np.abs(run_on - alone).max() <= 1
