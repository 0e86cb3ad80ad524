"""WCAG 2.3.1: at most a quarter of any 10-degree field may flash more than three times a second.

The guideline takes that field as 341 by 256 pixels of a screen that is 1024 pixels wide. The
frame is taken to fill the screen's width, or its height if the frame is upright.
"""

import numpy as np
import pytest
from stage import dressed, light, reel

from fireworks_render.scene import load
from fireworks_render.show.plan import plan

FPS = 20
LARGEST_SHARE = 0.25
MOST_TRANSITIONS = 6  # A flash is two opposing transitions.
LUMINANCE_STEP = 0.1
BRIGHT_LUMINANCE = 0.8  # A change is no flash if even its darker side is this bright.
RED_STEP = 20 / 320  # The change in red less green and blue, in linear light.
SATURATED_RED = 0.8  # Red's share of the three channels.


def transitions(levels, step, qualifies):
    """Where each pixel turns from rising to falling or back, by `step`, in each frame.

    A transition counts only if a frame since the one before it `qualifies`.
    """
    low, high = levels[0].copy(), levels[0].copy()
    direction = np.zeros(low.shape, int)
    qualified = np.zeros(low.shape, bool)
    found = np.zeros(levels.shape, bool)
    for number, level in enumerate(levels):
        low, high = np.minimum(low, level), np.maximum(high, level)
        qualified |= qualifies[number]
        rises = qualified & (direction != 1) & (level - low >= step)
        falls = qualified & (direction != -1) & (high - level >= step) & ~rises
        turned = found[number] = rises | falls
        direction[rises], direction[falls] = 1, -1
        low[turned] = high[turned] = level[turned]
        qualified[turned] = qualifies[number][turned]
    return found


def window_sums(values, length, axis):
    sums = np.moveaxis(values, axis, 0).cumsum(axis=0, dtype=np.int32)
    windows = np.concatenate([sums[[length - 1]], sums[length:] - sums[:-length]])
    return np.moveaxis(windows, 0, axis)


def worst_share(found, fps):
    """The greatest share of a 10-degree field that flashes too often in any second."""
    _, height, width = found.shape
    screen_width = max(width, height * 4 / 3)
    field_width, field_height = round(screen_width / 3), round(screen_width / 4)
    flashing = window_sums(found, fps, axis=0) > MOST_TRANSITIONS
    areas = window_sums(window_sums(flashing, field_height, axis=1), field_width, axis=2)
    return areas.max() / (field_width * field_height)


def flashing_shares(frames, fps=FPS):
    """The worst shares for general flashes and for red flashes."""
    linear = light(np.arange(256)).astype(np.float32)[frames[..., :3]]
    red, green, blue = np.moveaxis(linear, -1, 0)
    luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue
    is_saturated = (red > 0) & (red >= SATURATED_RED * (red + green + blue))
    general = transitions(luminance, LUMINANCE_STEP, luminance < BRIGHT_LUMINANCE)
    reds = transitions(np.maximum(red - green - blue, 0), RED_STEP, is_saturated)
    return worst_share(general, fps), worst_share(reds, fps)


@pytest.mark.parametrize(
    ("color", "period", "width", "expected"),
    [
        ((255, 255, 255), 5, 48, (1, 0)),
        ((255, 255, 255), 10, 48, (0, 0)),  # Two flashes a second are allowed.
        ((255, 255, 255), 5, 4, (0.25, 0)),
        ((60, 60, 60), 5, 48, (0, 0)),
        ((120, 0, 0), 5, 48, (0, 1)),
    ],
)
def test_the_measure_knows_a_flash(color, period, width, expected):
    frames = np.zeros((2 * FPS, 27, 48, 3), int)
    frames[::period, :, :width] = color
    assert flashing_shares(frames) == expected


@pytest.mark.parametrize(
    ("cue", "top"),
    [
        ("show: finale, color: red", "seed: 1"),
        ("show: finale, color: red", "seed: 3, scenery: harbour"),
        ("show: finale, color: white", "seed: 4"),
        ("show: finale", "seed: 2"),
    ],
)
def test_a_show_flashes_over_too_small_an_area_to_harm(cue, top):
    planned = dressed(f"at: 0, until: 8, {cue}", top=f"size: 160x90, {top}")
    assert max(flashing_shares(reel(planned, range(2 * FPS, 10 * FPS), FPS))) <= LARGEST_SHARE


# These are the templates with the most red, the most white and the most sudden light.
@pytest.mark.parametrize("name", ["spring-festival", "eid", "new-year"])
def test_a_template_flashes_over_too_small_an_area_to_harm(name):
    planned = plan(load(name, size="72x128" if name == "spring-festival" else "128x72"))
    frames = reel(planned, range(int(planned.duration * FPS)), FPS)
    assert max(flashing_shares(frames)) <= LARGEST_SHARE
