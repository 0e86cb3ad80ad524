"""Sound as a player gets it: real MP4 files, decoded."""

import wave
from fractions import Fraction

import numpy as np
import pytest

import fireworks_render as fw
from fireworks_render.media.ffmpeg import Ffmpeg, input_file
from fireworks_render.sound import SAMPLE_RATE

WIDTH, HEIGHT = 128, 72
AAC_BLOCK = 1024


def render(tmp_path, **scene):
    path = tmp_path / "out.mp4"
    fw.render(fw.load({"size": f"{WIDTH}x{HEIGHT}", "background": "black", **scene}), path)
    return path


def decode(path, *output):
    with Ffmpeg([*input_file(path), *output, "pipe:1"]) as ffmpeg:
        return ffmpeg.read()


def sound_of(path):
    return np.frombuffer(decode(path, "-map", "0:a", "-f", "f32le"), "<f4").reshape(-1, 2)


def brightness_of(path):
    pixels = decode(path, "-map", "0:v", "-pix_fmt", "gray", "-f", "rawvideo")
    return np.frombuffer(pixels, np.uint8).reshape(-1, WIDTH * HEIGHT).max(axis=1)


def stated_end_s(path, stream):
    """When the container says that a track ends."""
    lines = decode(path, "-map", stream, "-c", "copy", "-f", "framecrc").decode().splitlines()
    tick_s = next(Fraction(line.split()[-1]) for line in lines if line.startswith("#tb"))
    packets = [line.split(",") for line in lines if not line.startswith("#")]
    return tick_s * max(int(packet[2]) + int(packet[3]) for packet in packets)


@pytest.mark.parametrize(
    ("fps", "rate", "at"), [("30", 30, 0.51), ("29.97", Fraction(30000, 1001), 40.26)]
)
def test_a_bang_starts_within_a_frame_of_its_flash(tmp_path, fps, rate, at):
    cue = {"at": at, "effect": "peony", "launch": False}
    path = render(tmp_path, fps=fps, duration=at + 0.6, timeline=[cue])
    flash_s = np.flatnonzero(brightness_of(path) > 60)[0] / rate
    bang_s = np.flatnonzero(np.abs(sound_of(path)).max(axis=1) > 0.1)[0] / SAMPLE_RATE
    assert bang_s == pytest.approx(at, abs=0.005)
    assert abs(bang_s - flash_s) <= 1 / rate


@pytest.mark.parametrize(("fps", "duration"), [("30", 4.1), ("29.97", 2), ("24", 1.01)])
def test_the_sound_is_as_long_as_the_picture(tmp_path, fps, duration):
    path = render(tmp_path, fps=fps, duration=duration, timeline=[{"at": 0.3, "effect": "peony"}])
    picture_s = stated_end_s(path, "0:v")
    assert abs(stated_end_s(path, "0:a") - picture_s) <= 0.001
    # Some decoders hand over the padding of the last block too.
    assert -48 <= len(sound_of(path)) - picture_s * SAMPLE_RATE < AAC_BLOCK


@pytest.mark.parametrize("cue", [{"show": "finale", "until": 4}, {"effect": "crackle"}])
def test_nothing_clips_however_loud_the_scene(tmp_path, cue):
    path = render(tmp_path, sound=4, duration=4, timeline=[{"at": 0.2, **cue}])
    assert 0.5 < np.abs(sound_of(path)).max() < 1


def test_the_last_echo_of_a_loop_carries_on_at_its_start(tmp_path):
    cue = {"at": 1.7, "effect": "peony", "launch": False}
    sound = sound_of(render(tmp_path, loop=True, duration=2, timeline=[cue]))[: 2 * SAMPLE_RATE]
    before, after = sound[-4800:], sound[:4800]
    assert 0.5 < after.std() / before.std() < 1.5
    assert np.abs(after[0] - before[-1]).max() < 2 * np.abs(np.diff(before, axis=0)).max()


def test_music_wraps_around_a_loop_without_a_click(tmp_path):
    # After one second this tone is at the opposite peak from where it began.
    tone = np.cos(2 * np.pi * 200.5 * np.arange(2 * SAMPLE_RATE) / SAMPLE_RATE)
    with wave.open(str(tmp_path / "tone.wav"), "wb") as file:
        file.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
        file.writeframes((tone * 30_000).astype("<i2").tobytes())
    scene = {"music": str(tmp_path / "tone.wav"), "sound": False, "loop": True, "duration": 1}
    path = render(tmp_path, **scene, timeline=[{"at": 0, "effect": "pop"}])
    sound = sound_of(path)[:SAMPLE_RATE]
    assert np.abs(sound[0] - sound[-1]).max() < 0.15 * np.abs(sound).max()


@pytest.mark.parametrize("effect", ["torch", "fountain", "sparkler", "waterfall", "wheel"])
def test_an_effect_that_nothing_stops_sounds_to_the_end(tmp_path, effect):
    sound = sound_of(render(tmp_path, timeline=[{"at": 0, "effect": effect}]))
    early, late = sound[SAMPLE_RATE : 2 * SAMPLE_RATE], sound[-SAMPLE_RATE : -SAMPLE_RATE // 2]
    assert late.std() > 0.5 * early.std() > 0
