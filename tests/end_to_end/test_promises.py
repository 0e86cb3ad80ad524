"""The same show, however and wherever it is rendered, and in whatever pieces."""

import gc
import os
import subprocess
import sys
import tracemalloc
from collections import deque
from dataclasses import replace
from fractions import Fraction
from hashlib import sha256
from itertools import islice, pairwise
from pathlib import Path

import numpy as np
import pytest
from stage import alive, alive_in, dot, dressed, light, near, picture, reel

from fireworks_render.draw.frames import FrameFormat, draw_frames
from fireworks_render.simulate.simulator import Simulator

pytestmark = pytest.mark.usefixtures("among_props")

# Children, history, paint, sprites, noise, words, a caption and a show that dims behind them.
BUSY = (
    "at: 0.3, effect: crossette, position: [0.2, 0.3]",
    "at: -0.5, effect: willow, burst: 20",
    "at: 0, effect: torch-classic, until: end",
    "at: 0.2, effect: smoke, rate: 30, until: 1",
    "at: 0.5, effect: confetti, burst: 30, floor: 0.9, layer: 1",
    "at: 0.4, effect: {rate: 9, speed: 300, size: 80, sprite: {image: sheet.png}}, until: 2",
    "at: 0.9, text: Hi, font: matrix, hold: 0.3, fall: 0.5",
    "at: 0.6, caption: OK, font: matrix, until: 1.6, position: [0.5, 0.3]",
    "at: 0, show: calm, shells: [{like: ring, burst: 20}], until: 2",
)
WEATHER = "wind: 40, forces: {type: vortex, strength: 60}"


def digest(threads=1):
    planned = dressed(*BUSY, top=f"{WEATHER}, background: {{gradient: [black, navy], stars: 30}}")
    form = FrameFormat(*planned.scene.size, Fraction(30), True, True)
    frames = [*draw_frames(planned, form, range(0, 50, 7), threads)]
    for scenery in ("harbour", "lake"):  # Between them they use every builder.
        frames += draw_frames(dressed(*BUSY, top=f"scenery: {scenery}"), form, [20, 21], threads)
    return sha256(b"".join(bytes(pixels) for frame in frames for pixels in frame)).hexdigest()


def test_the_thread_count_changes_no_bit():
    assert digest(threads=1) == digest(threads=3) == digest(threads=16)


def test_another_process_on_a_plain_cpu_gives_the_same_bits(tmp_path):
    plain = {
        "FWRENDER_CACHE": str(tmp_path),
        "NUMBA_CPU_NAME": "generic",
        "NUMBA_CPU_FEATURES": "",
        "NPY_DISABLE_CPU_FEATURES": " ".join(
            np.show_config("dicts")["SIMD Extensions"].get("found", [])
        ),
        "PYTHONHASHSEED": "7",
        "PYTHONPATH": os.pathsep.join(map(str, Path(__file__).parents[1:3])),
    }
    script = "from end_to_end.test_promises import digest; print(digest())"
    output = subprocess.check_output([sys.executable, "-c", script], env=os.environ | plain)
    assert output.decode().strip() == digest()
    assert any(tmp_path.iterdir())


def test_the_pace_of_frames_changes_no_particle():
    planned = dressed(*BUSY, top=WEATHER)
    expected = alive(planned, 2)
    for fps in (1, 24, 60):
        simulator = Simulator(planned, 0)
        for number in range(1, 2 * fps + 1):
            simulator.advance(number / fps)
            simulator.settle(number / fps)
        found = alive_in(simulator, 2)
        for field in ("key", "x", "y", "r", "size", "death"):
            assert np.array_equal(found[field], expected[field])


def coarse_light(frame):
    """The mean light in each of 9 by 16 parts of a frame."""
    return light(frame).reshape(9, len(frame) // 9, 16, -1).mean(axis=(1, 3))


@pytest.mark.parametrize("mode", ["fade", "history"])
def test_size_and_frame_rate_change_only_the_sampling(mode):
    def seen(size, fps):
        cue = "at: 0, effect: peony, launch: false, brightness: 0.5, size: 8, twinkle: 0"
        top = f"size: {size}, trails: {mode}, background: black"
        return coarse_light(picture(dressed(cue, top=top), 1, fps))

    expected = seen("640x360", 30)
    for size, fps in (("640x360", 10), ("640x360", 60), ("320x180", 25), ("1280x720", 30)):
        assert np.abs(seen(size, fps) - expected).sum() < 0.1 * expected.sum()


@pytest.mark.parametrize(
    "top",
    [
        "trails: none",
        "trails: fade",
        "trails: {tint: red, length: 0.3}",
        "trails: history",
        "trails: hybrid",
        "loop: true, duration: 3",
        "background: clip.y4m",
        "scenery: harbour",
        "scenery: {horizon: 0.7, water: true}, background: clip.y4m",
    ],
)
def test_stills_and_parts_equal_the_whole(top):
    planned = dressed(*BUSY, top=f"{WEATHER}, {top}")
    whole = reel(planned, range(36), fps=12)
    for numbers in ([0], [20], [33, 34], [3, 35]):
        assert np.abs(reel(planned, numbers, fps=12) - whole[numbers]).max() <= 1


def test_memory_does_not_grow_with_duration():
    every_second = "repeat: {count: 99, every: 1}"
    planned = dressed(
        f"at: 0, effect: ring, burst: 9, launch: false, {every_second}",
        f"at: 0, text: A, font: matrix, launch: false, hold: 0.3, {every_second}",
        *(f"at: {n}, caption: B, font: matrix, until: {n + 0.9}" for n in range(20)),
        top="scenery: harbour",
    )
    form = FrameFormat(48, 28, Fraction(20), True, True)
    frames = draw_frames(planned, form, range(500), threads=1)
    deque(islice(frames, 100), maxlen=0)  # By then the kernels are loaded and the arrays are grown.

    def bytes_held_after(count):
        deque(islice(frames, count), maxlen=0)
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        held = [bytes_held_after(40) for _ in range(9)]
    finally:
        tracemalloc.stop()
        frames.close()
    # Caches fill and arrays double, but a leak of one small array a frame shows in every step.
    assert np.diff(held).min() < 40 * 100


def test_the_simulators_tables_do_not_grow_with_duration():
    planned = dressed(
        "at: 0, show: celebration, shells: {like: ring, burst: 9}, launch: false, until: 1h",
        "at: 0, effect: torch-classic, until: end",
        "at: 0, text: A, font: matrix, launch: false, repeat: {count: 99, every: 20}",
    )
    simulator, sizes = Simulator(planned, 0), []
    for time in range(1, 601):
        simulator.advance(time)
        simulator.settle(time)
        sizes.append(
            [*map(len, simulator.tables), len(simulator.pool.packs_in_use), len(simulator.shots)]
        )
    # A table may double once for a crowded moment; steady growth would be sixfold.
    assert (np.max(sizes[500:], axis=0) <= 2.2 * np.max(sizes[:100], axis=0)).all()


def test_transparent_frames_over_black_equal_the_render_on_black():
    clear, black = (
        reel(dressed(*BUSY, top=f"background: {sky}"), [20, 40]) for sky in ("transparent", "black")
    )
    over_black = np.rint(clear[..., :3] * (clear[..., 3:] / 255))
    assert np.array_equal(over_black, black[..., :3])
    faint = clear[(clear[..., 3] > 0) & (clear[..., 3] < 30)]
    assert np.median(faint[:, :3].max(axis=1)) == 255  # Straight alpha: faint light is not dark.


@pytest.mark.parametrize(
    "cue",
    [
        "at: 1.5, effect: peony, burst: 40",
        "at: 0, effect: fountain, rate: 90",
        "at: -1, effect: fountain, rate: 90, until: end",
        "at: -1.1, show: calm, shells: [{like: ring, burst: 20}]",
        "at: 1, text: A, font: matrix",
    ],
)
def test_a_loop_runs_into_its_own_start(cue):
    planned = dressed(
        cue, top="loop: true, duration: 2, forces: {type: point, strength: 99, at: 1}"
    )
    first, _, before, last, following = reel(planned, [0, 1, 38, 39, 40], fps=20)
    assert np.abs(following - first).max() <= 1
    assert np.abs(first - last).sum() / np.abs(last - before).sum() == near(1, 0.4)


@pytest.mark.parametrize("start", ["at: 0", "at: -0.7", "at: -1, until: end"])
def test_what_never_ends_is_steady_through_a_loop(start):
    top = "loop: true, duration: 2"
    stream = dot(f"{start}, burst: 0, rate: 10, life: 0.5", top)
    assert {len(alive(stream, 0.01 + time / 5)) for time in range(10)} == {5}
    frames = reel(dressed(f"{start}, caption: A, font: matrix", top=top), range(20), fps=10)
    assert frames[0].max(axis=(0, 1))[0] > 150
    assert (frames == frames[0]).all()


class Without:
    """A cue's run, less one of its shots."""

    def __init__(self, run, key):
        self.first, self.last, self.lead, self.reach = run.first, run.last, run.lead, run.reach
        self.fire = lambda *span: (shot for shot in run.fire(*span) if shot.key != key)


class Unending:
    """A cue's run whose shots are never dropped, so that any light after their end would show."""

    def __init__(self, run):
        self.first, self.last, self.lead, self.reach = run.first, run.last, run.lead, np.inf
        self.fire = lambda *span: (replace(shot, end=np.inf) for shot in run.fire(*span))


LAMP = "at: 0, show: calm, rate: 3, shells: [{burst: 9, speed: 99, size: 99, life: 3}], until: 9"


@pytest.mark.parametrize("mode", ["fade", "history", "none"])
@pytest.mark.parametrize(
    "cue",
    [
        "effect: {burst: 1, size: 99, life: 0.3, brightness: 1000}",
        "effect: {burst: 9, size: 99, life: 0.2, trails: {length: 1}, delay: 0..0.5, flash: 3}",
        "effect: {burst: 9, life: 0.2, smoke: 9, children: {effect: {rate: 9, size: 99}}}",
        "effect: {rate: 9, size: 99, launch: {tail: {rate: 9, size: 99}}}, until: 2.5, clear: true",
        "text: AB, font: matrix, stagger: 0.5, hold: 0.2, launch: false",
        "caption: AB, font: matrix, height: 900, position: [0.5, 0.4], fade: 0, until: 2.5",
    ],
)
def test_a_shot_shows_only_from_its_start_to_its_end(cue, mode):
    # Words end before their smoke would, and fade it out. An unending shot would keep that smoke.
    look = ", look: {smoke: 0}" if cue.startswith("text") else ""
    planned = dressed(f"at: 2, {cue}", LAMP, top=f"size: 96x54, trails: {mode}{look}")
    run, lamp = planned.cues
    for shot in run.fire(2, 2):
        start, end = int(np.ceil(shot.start * 10)), int(np.ceil(shot.end * 10))
        numbers = [start - 1, start + 2, end, end + 1]
        having, lacking = (
            reel(replace(planned, cues=(variant, lamp)), numbers, fps=10)
            for variant in (Unending(run), Without(Unending(run), shot.key))
        )
        change = np.abs(having - lacking).max(axis=(1, 2, 3))
        assert change[1] > 1 >= change[[0, 2, 3]].max()


def test_a_plan_gives_the_same_shots_in_any_stretches():
    for top in ("", "loop: true, duration: 7"):
        planned = dressed(*BUSY, "at: 1, show: finale, until: 40", top=top)
        end = float(planned.duration)
        cuts = np.linspace(0, end, 24)
        found = [s for span in pairwise(cuts) for s in planned.shots_starting(*span)]
        expected = [shot for shot in planned.shots(0, end) if shot.start > 0]
        assert sorted((s.start, s.key) for s in found) == sorted((s.start, s.key) for s in expected)
