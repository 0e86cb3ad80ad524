"""GIFs of made-up frames, decoded by Pillow and by ffmpeg."""

import gc
import sys
import tracemalloc
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence

from fireworks_render.encode.gif.palette import choose_palette
from fireworks_render.encode.gif.quality import GIF_LADDER, GifSettings
from fireworks_render.encode.gif.writer import GifWriter
from fireworks_render.media.ffmpeg import Ffmpeg, input_file

WIDTH, HEIGHT = 160, 90
Y, X = np.mgrid[:HEIGHT, :WIDTH]
STANDARD = GIF_LADDER[1]


def rgba(colors, alpha=255):
    frame = np.empty((HEIGHT, WIDTH, 4), np.uint8)
    frame[..., :3], frame[..., 3] = np.rint(colors).clip(0, 255), alpha
    return frame


def sky():
    return [2, 3, 10] + Y[..., None] / HEIGHT * [30, 50, 110]


def burst(count=30):
    """Unlit, then a glow and sparks on the left half that fade away, then unlit again."""
    random = np.random.default_rng(3)
    glow = np.maximum(0, 1 - np.hypot(X - 40, Y - 45) / 38)[..., None] ** 2 * [220, 120, 40]
    frames = [rgba(sky())]
    for strength in np.linspace(1, 0, count - 1):
        sparks = (random.random((HEIGHT, WIDTH, 1)) < 0.03) * random.random((HEIGHT, WIDTH, 3))
        frames.append(rgba(sky() + strength**2 * (glow + 255 * sparks * (X < 80)[..., None])))
    return frames


def save(path, frames, settings=STANDARD, fps=25, transparent=False, samples=None, threads=1):
    height, width, _ = frames[0].shape
    palette = choose_palette(iter(frames if samples is None else samples), settings, transparent)
    with GifWriter(path, width, height, Fraction(fps), palette, settings, threads) as writer:
        for frame in frames:
            writer.write(frame)
    return path


def decode(path):
    """The frames, on which two independent decoders must agree wherever they are visible."""
    with Image.open(path) as gif:
        frames = np.array([frame.convert("RGBA") for frame in ImageSequence.Iterator(gif)])
    raw = ["-fps_mode", "passthrough", "-pix_fmt", "rgba", "-f", "rawvideo", "pipe:1"]
    with Ffmpeg(["-f", "gif", *input_file(path), *raw]) as ffmpeg:
        second_opinion = np.frombuffer(ffmpeg.read(), np.uint8).reshape(frames.shape)
    assert np.array_equal(frames[..., 3], second_opinion[..., 3])
    assert np.array_equal(frames[frames[..., 3] > 0], second_opinion[frames[..., 3] > 0])
    return frames


def error(decoded, frames):
    return decoded[..., :3].astype(int) - np.array(frames)[..., :3]


@pytest.mark.parametrize("colors", [2, 3, 4, 16, 100, 255])
@pytest.mark.parametrize("shape", [(1, 1), (1, 300), (7, 1), (131, 257)])
def test_few_enough_colours_with_no_tolerance_come_back_exactly(tmp_path, colors, shape):
    random = np.random.default_rng(colors)
    table = random.integers(256, size=(colors, 4), dtype=np.uint8) | np.uint8([0, 0, 0, 255])
    frames = table[random.integers(colors, size=(3, *shape))]
    assert np.array_equal(decode(save(tmp_path / "a.gif", frames, GifSettings(colors, 0))), frames)


@pytest.mark.parametrize("settings", GIF_LADDER)
def test_no_flicker_and_no_residue(tmp_path, settings):
    decoded = decode(save(tmp_path / "a.gif", burst(), settings))
    assert (decoded[:, :, 80:] == decoded[0, :, 80:]).all()
    assert not np.array_equal(decoded[1], decoded[0])
    assert np.array_equal(decoded[-1], decoded[0])


def test_no_residue_when_the_clip_starts_lit(tmp_path):
    frames = burst()
    decoded = decode(save(tmp_path / "a.gif", frames[1:] + frames[1:]))
    alone = decode(save(tmp_path / "b.gif", frames[:1], samples=frames[1:] + frames[1:]))
    assert np.array_equal(decoded[len(frames) - 2], alone[0])
    assert np.array_equal(decoded[-1], alone[0])


def test_no_residue_after_something_darker_than_the_backdrop(tmp_path):
    shades = [rgba(sky() * share) for share in np.linspace(0.3, 1, 30)]
    decoded = decode(save(tmp_path / "a.gif", shades[-1:] + shades + shades[-1:] * 12))
    assert np.array_equal(decoded[-1], decoded[0])


def test_a_flat_sky_keeps_its_exact_colour(tmp_path):
    frames = [rgba((frame[..., :3] - sky()).clip(0) + np.array([5, 7, 13])) for frame in burst()]
    for frame in frames:
        frame[:, 80:, :3] = 5, 7, 13
    decoded = decode(save(tmp_path / "a.gif", frames, GIF_LADDER[-2]))
    assert (decoded[:, :, 80:, :3] == (5, 7, 13)).all()


def test_a_colour_that_no_sample_had_is_still_roughly_right(tmp_path):
    green = rgba(np.array([30, 240, 60]))
    dark = [rgba(frame[..., :3] * [1, 0.3, 0.3]) for frame in burst()]
    decoded = decode(save(tmp_path / "a.gif", [green], samples=dark))
    assert np.abs(error(decoded, [green])).max() < 70


def test_a_gradient_has_no_visible_bands(tmp_path):
    frames = burst()
    row_errors = error(decode(save(tmp_path / "a.gif", frames)), frames)[0].mean(axis=1)
    assert np.abs(np.diff(row_errors.reshape(-1, 2, 3).mean(axis=1), axis=0)).max() < 2.5


def test_each_step_down_the_ladder_is_smaller_and_coarser(tmp_path):
    frames = burst()
    files = [save(tmp_path / f"{n}.gif", frames, step) for n, step in enumerate(GIF_LADDER)]
    errors = [error(decode(file), frames).std() for file in files]
    assert (np.diff([file.stat().st_size for file in files]) < 0).all()
    assert errors == sorted(errors)
    assert errors[1] < 3


@pytest.mark.parametrize("fps", [1, 12, 25, 30, Fraction(30000, 1001), 50])
@pytest.mark.parametrize("count", [7, 100, 101])
def test_timing_never_drifts(tmp_path, fps, count):
    frames = [np.full((2, 2, 4), (n * 2, 0, 0, 255), np.uint8) for n in range(count)]
    with Image.open(save(tmp_path / "a.gif", frames, GifSettings(tolerance=0), fps)) as gif:
        assert gif.info["loop"] == 0
        elapsed_ms = 0
        for frame in ImageSequence.Iterator(gif):
            number = frame.convert("RGB").getpixel((0, 0))[0] // 2
            assert abs(elapsed_ms - 1000 * number / fps) <= 5
            assert frame.info["duration"] >= 20
            elapsed_ms += frame.info["duration"]
        assert gif.n_frames == count
    assert abs(elapsed_ms - 1000 * count / fps) <= 10


def test_transparency_is_one_bit_with_no_dark_rim_and_no_ghosts(tmp_path):
    alphas = [(255 - 12 * np.hypot(X - x, Y - 45)).clip(0) for x in (-99, 30, 36, 120, 999, 60)]
    frames = [rgba((alpha > 0)[..., None] * [255, 200, 60], alpha) for alpha in alphas]
    decoded = decode(save(tmp_path / "a.gif", frames, transparent=True))
    assert (decoded[np.array(alphas) >= 128] == (255, 200, 60, 255)).all()
    assert (decoded[np.array(alphas) < 64][:, 3] == 0).all()
    assert (decoded[decoded[..., 3] > 0] == (255, 200, 60, 255)).all()


def test_a_clip_with_nothing_to_see_is_still_a_gif(tmp_path):
    decoded = decode(save(tmp_path / "a.gif", [rgba(0, 0)] * 2, transparent=True))
    assert decoded.shape == (2, HEIGHT, WIDTH, 4)
    assert not decoded[..., 3].any()


@pytest.mark.parametrize("transparent", [False, True])
@pytest.mark.parametrize("colors", [2, 16, 255])
def test_a_busy_frame_is_the_same_in_strips_on_any_threads(tmp_path, colors, transparent):
    random = np.random.default_rng(colors)
    inks = random.integers(256, size=(colors, 4), dtype=np.uint8) | np.uint8([0, 0, 0, 255])
    frames = [inks[random.integers(colors, size=(401, 503))] for _ in range(3)]
    settings = GifSettings(255, 0)
    one, five = (
        save(tmp_path / f"{n}.gif", frames, settings, transparent=transparent, threads=n)
        for n in (1, 5)
    )
    assert one.read_bytes() == five.read_bytes()
    assert np.abs(decode(five) - np.array(frames, int)).mean() < 1


def test_memory_does_not_grow_with_length(tmp_path):
    frames = burst()

    def bytes_held(laps):
        palette = choose_palette(frames, STANDARD, False)
        with GifWriter(tmp_path / "a.gif", WIDTH, HEIGHT, Fraction(25), palette, STANDARD) as gif:
            gif.write(frames[0])
            tracemalloc.start()
            for n in range(laps * len(frames)):
                gif.write(frames[n % len(frames)])
            gc.collect()  # Python's free lists and its cache of names fill slowly, up to a limit.
            getattr(sys, "_clear_internal_caches", sys._clear_type_cache)()
            held, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return held

    assert bytes_held(20) < bytes_held(1) + 20_000


@pytest.mark.skipif(sys.platform != "linux", reason="needs a device that is always full")
@pytest.mark.parametrize("frames", [[rgba(0)], burst()], ids=["on closing", "on writing"])
def test_a_full_disk_is_not_hidden(frames):
    with pytest.raises(OSError, match="No space left"):
        save(Path("/dev/full"), frames)


def sparks_on_the_left(random, behind):
    sparks = (random.random((HEIGHT, WIDTH, 1)) < 0.4) * random.random((HEIGHT, WIDTH, 3))
    return rgba(np.where((X < 110)[..., None], 255 * sparks, behind))


def test_a_flash_beside_many_sparks_has_no_rings(tmp_path):
    random = np.random.default_rng(1)
    flash = np.maximum(0, 1 - np.hypot(X - 110, Y - 45) / 70)[..., None] * [50, 24, 6]
    frames = [sparks_on_the_left(random, sky() / 4 + flash * n / 20) for n in range(20)]
    errors = error(decode(save(tmp_path / "a.gif", frames)), frames)[:, :88, 112:]
    assert errors.reshape(20, 22, 4, 12, 4, 3).mean(axis=(2, 4)).std() < 1.5


def test_a_still_photo_keeps_its_colours_beside_many_sparks(tmp_path):
    random = np.random.default_rng(1)
    skin = random.uniform(0.5, 1, (HEIGHT, WIDTH, 1)) * [240, 170, 140]
    frames = [sparks_on_the_left(random, skin) for _ in range(8)]
    errors = error(decode(save(tmp_path / "a.gif", frames, GIF_LADDER[-3])), frames)
    assert errors[:, :, 112:].std() < 2
