"""What a viewer gets from a small render."""

import math

import numpy as np
from decoding import rgba_frames, samples

import fireworks_render as fw
from fireworks_render.show.plan import plan
from fireworks_render.sound import SAMPLE_RATE, has_sound

FPS = 3
SMALL = {"size": "96x54", "fps": FPS}
AAC_SAMPLES = 2048  # The most by which a codec's frames pad the sound.


def played(scene, path):
    """The decoded frames and sound of an MP4, which must be as long as the scene."""
    (result,) = fw.render(scene, path)
    planned, frames = plan(scene), rgba_frames(path)[..., :3].astype(int)
    assert len(frames) == result.frames == math.ceil(planned.duration * scene.fps)
    if not has_sound(planned):
        return frames, None
    sound = samples(path)
    assert abs(len(sound) - len(frames) / scene.fps * SAMPLE_RATE) <= AAC_SAMPLES
    assert 0.005 < np.abs(sound).max() <= 1.05
    return frames, sound


def lit(frames, levels=40):
    """For each frame, whether some pixel is well above its darkest in the clip."""
    return (frames - frames.min(axis=0)).max(axis=(1, 2, 3)) > levels
