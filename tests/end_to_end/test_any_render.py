"""Whatever small scene passes the check renders, with its sound, to each format that holds it.

For a longer hunt, set FWRENDER_EXAMPLES.
"""

import math
import os
from contextlib import chdir

import numpy as np
from decoding import over_black, raw_video, rgba_frames, samples
from end_to_end.playing import AAC_SAMPLES
from end_to_end.test_any_scene import CUE, choices, emitters, merged
from hypothesis import HealthCheck, Phase, assume, given, settings
from hypothesis import strategies as st

import fireworks_render as fw
from fireworks_render import catalog
from fireworks_render.encode.formats import FORMATS
from fireworks_render.show.plan import plan
from fireworks_render.sound import SAMPLE_RATE, has_sound, soundtrack

EXAMPLES = int(os.environ.get("FWRENDER_EXAMPLES", "10"))
FPS, LONGEST_SECONDS = 10, 1
MOST_PARTICLES = 200_000
# Mean levels by which a decoded frame may differ in brightness from the one that was drawn.
LOSS = {"png": 0, "apng": 0, "y4m": 2, "mov": 2} | dict.fromkeys(
    ("mp4", "webm", "webp", "gif", "jpg"), 8
)
LUMA = (0.2126, 0.7152, 0.0722)

KINDS = """
text: Zoë 新年 | text: [2, 1], font: matrix | caption: مبارك | caption: {image: photo.jpg}
image: logo.svg | show: finale | show: calm, until: 1
effect: sparkler, path: {text: i, duration: 1, font: script} | show: music
text: Ab cd, font: serif, weight: 900, spacing: 0.3, max_height: 0.1 | caption: Hi, shadow: 3
caption: {image: photo.jpg, crop: circle, border: gold} | caption: {image: logo.svg}, color: red
effect: peony, snap: bar | effect: mine, at: peak | effect: torch, position: [0.5, horizon]
effect: salute, at: end - 0.2 | effect: comet, at: bar 1, repeat: {count: 2, every: 1 beat}
"""
TOP = """
scenery: harbour | scenery: {place: mountains, water: true, horizon: 0.2} | scenery: lake
scenery: {horizon: 0.5, water: 0}, background: harbour.jpg | scenery: city, size: 17x33
music: {file: song.mp3, start: best}, duration: 2 | music: {file: song.mp3, bpm: 1000, sync: false}
fade_in: 0.5 | fade_out: 1e-9 | fade_in: 9, fade_out: 9
size: 2x2 | size: 17x33 | size: 36x64 | duration: 0.35 | duration: 1ms | loop: true, duration: 1
trails: history | trails: none | background: transparent | background: harbour.jpg | wind: 200
foreground: logo.svg | sound: false | sound: 10 | music: song.mp3 | look: {exposure: 10, smoke: 10}
music: {file: song.mp3, start: 99.9, loop: true, fade_in: 2, volume: 10}
"""

effects = st.sampled_from(catalog.effect_names()) | emitters(1)
kinds = st.sampled_from(choices(KINDS)) | st.fixed_dictionaries({"effect": effects})
cues = st.builds(lambda kind, keys: {"at": 0} | kind | keys, kinds, merged(CUE, 1))


def brightness(frames):
    return (over_black(frames) if frames.shape[-1] == 4 else frames) @ LUMA


@settings(
    max_examples=EXAMPLES,
    derandomize=True,
    database=None,
    deadline=None,
    phases=[Phase.generate],  # Shrinking would take minutes.
    suppress_health_check=list(HealthCheck),
)
@given(st.lists(cues, min_size=1, max_size=3), merged(TOP, 3))
def test_an_accepted_scene_renders_to_every_format(desk, tmp_path_factory, timeline, top):
    try:
        with chdir(desk):
            scene = fw.load({"size": "64x36", "fps": FPS, "timeline": timeline} | top)
        planned = plan(scene)
    except fw.SceneError:
        assume(False)
    turns = [cue.turns(float(planned.duration)) if scene.loop else 1 for cue in planned.cues]
    assume(np.dot([cue.most_alive for cue in planned.cues], turns) < MOST_PARTICLES)
    end = min(planned.duration, LONGEST_SECONDS)
    drawn = np.array(list(fw.frames(scene, end=end)))
    assert len(drawn) == math.ceil(end * FPS)

    folder, is_even = tmp_path_factory.mktemp("formats"), not any(side % 2 for side in scene.size)
    paths = {
        format: folder / (f"out.{format.name}" if format.moving else f"out-%d.{format.name}")
        for format in FORMATS.values()
        if (format.alpha or not scene.background.transparent) and (is_even or not format.even_sides)
    }
    results = fw.render(scene, *paths.values(), end=end)
    for (format, path), result in zip(paths.items(), results, strict=True):
        assert result.frames == len(drawn)
        check_frames(format, path, drawn)
        if format.sound_kbps and has_sound(planned):
            check_sound(format, samples(path), planned, result.frames / result.fps)


def check_frames(format, path, drawn):
    if format.name == "y4m":  # It cannot name its colour matrix, so only its luma is read.
        luma, width, height = raw_video(path, "gray")
        frames = luma.reshape(-1, height, width, 1).repeat(3, axis=3)
    elif format.moving:
        frames = rgba_frames(path)
    else:
        files = sorted(path.parent.glob(f"*.{format.name}"), key=lambda it: int(it.stem[4:]))
        frames = np.concatenate([rgba_frames(file) for file in files])
    if format.name in ("gif", "webp", "apng") and len(frames) < len(drawn):
        frames, drawn = frames[:1], drawn[:1]  # These show one frame for longer than repeat it.
    assert frames.shape[:3] == drawn.shape[:3], format.name
    error = np.abs(brightness(frames) - brightness(drawn))
    if format.name == "gif" and drawn.shape[-1] == 4:
        error *= np.isin(drawn[..., 3], (0, 255))  # It has no partly clear pixels.
    assert error.mean() <= LOSS[format.name] + 1e-9, format.name


def check_sound(format, heard, planned, seconds):
    mixed = np.concatenate(list(soundtrack(planned, 0, seconds)))
    assert np.abs(mixed).max() <= 1
    assert abs(len(heard) - seconds * SAMPLE_RATE) <= AAC_SAMPLES, format.name
    error = heard[: len(mixed)] - mixed[: len(heard)]
    # Uncompressed, it is the mix. A codec keeps the loudness, but not the shape of noise.
    assert format.name != "mov" or np.abs(error).max() < 1e-3
    heard_level, mixed_level = (np.sqrt(np.square(it).sum() / len(mixed)) for it in (heard, mixed))
    assert abs(heard_level - mixed_level) <= 0.3 * mixed_level + 1e-3, format.name
