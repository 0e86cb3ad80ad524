"""Choreographed shows, automatic durations and the catalogue."""

import weakref
from colorsys import rgb_to_hsv

import numpy as np
import pytest
from stage import (
    alive,
    dressed,
    light,
    near,
    particles_in,
    picture,
    reel,
    shots,
    staged,
)

from fireworks_render import catalog
from fireworks_render.scene import builtin_effect
from fireworks_render.show.systems.bounds import most_alive
from fireworks_render.simulate.simulator import Simulator

pytestmark = pytest.mark.usefixtures("among_props")

SHOWS = ["calm", "celebration", "finale"]


@pytest.mark.parametrize("show", SHOWS)
def test_a_show_that_fills_a_scene_has_died_by_its_end(show):
    salvo, last = reel(
        dressed(f"at: 0, show: {show}", top="duration: 11, background: black"), [75, 109], 10
    )
    assert light(last[..., :3]).sum() < 0.02 * light(salvo[..., :3]).sum()


def test_a_show_does_not_drown_words():
    words, show = "at: 2, text: HELLO, font: matrix, hold: 2", "at: 0, show: finale"
    for time in (3, 4.5):
        alone, both = (
            picture(dressed(*cues), time).max(axis=2) for cues in ([words], [words, show])
        )
        rows, columns = np.nonzero(alone > 120)
        box = np.s_[rows.min() : rows.max(), columns.min() : columns.max()]
        assert np.corrcoef(alone[box].ravel(), both[box].ravel())[0, 1] > 0.9


@pytest.mark.parametrize(
    "cue",
    [
        "effect: peony",
        "effect: willow",
        "effect: crackle",
        "effect: fountain, until: 2",
        "effect: fountain, until: 2.2, clear: true",
        "effect: salute, launch: {tail: trunk}",
        "effect: pop, repeat: {count: 3, every: 1}",
        "text: Hi, font: matrix",
        "image: logo.png, until: 3",
        "caption: Hi, font: matrix, until: 3",
        "show: calm, until: 4",
    ],
)
def test_an_automatic_duration_ends_soon_after_the_last_light(cue):
    planned = dressed(f"at: 1, {cue}", top="size: 320x180, background: black")
    end = round(planned.duration * 10)
    before, after = reel(planned, [end - 16, end], fps=10)[..., :3]
    assert before.max() > 3 >= after.max()


def test_the_duration_of_endless_cues():
    assert dressed("at: 2, effect: torch").duration == 12
    assert dressed("at: 0, effect: torch", "at: 0, effect: pop").duration < 3
    assert dressed("at: 9, effect: torch, until: end", "at: 0, effect: pop").duration == 11


@pytest.mark.parametrize("name", catalog.effect_names())
def test_a_built_in_effect_shows_recolours_and_scales(name):
    def planned(keys):
        return staged(f"effect: {name}, launch: false, {keys}")

    time = {"salute": 0.2, "pop": 0.3, "pearls": 0.6, "snow": 2}.get(name, 1.2)
    red, blue = (
        picture(planned(f"color: {color}"), time).sum(axis=(0, 1)) for color in ("red", "blue")
    )
    assert red.sum() > 100
    assert blue[2] > 1.1 * red[2]
    # Smaller shots thin their dust.
    small, large = (alive(planned(f"scale: {scale}"), time) for scale in (1.5, 3))
    assert large["size"] == near(2 * small["size"], 1e-3)
    assert large.y.std() / small.y.std() == near(2, 0.6 if builtin_effect(name).noise else 0.1)
    assert builtin_effect(name).description


@pytest.mark.parametrize("name", ["bouquet", "crackle", "firecrackers", "sparkler", "roman-candle"])
def test_the_bound_on_live_particles_holds_and_is_not_wild(name):
    planned = dressed(f"at: 0, effect: {name}, launch: false")
    bound = most_alive(shots(planned)[0].system)
    most = max(len(particles_in(Simulator(planned, time / 4))) for time in range(12))
    assert most <= bound < 20 * most


def test_finding_the_bound_frees_its_copies_without_the_garbage_collector():
    system = shots(dressed("at: 0, effect: crackle, launch: false"))[0].system
    visited = []

    def weight(emission):
        visited.append(weakref.ref(emission))
        return 1.0

    most_alive(system, weight=weight)
    # The last visit is to a copy of one of the system's own emissions, and not to a child.
    assert visited[-1]() is None


def test_all_colours_of_a_shell_share_one_copy_of_its_sprite():
    shell = "{burst: 1, life: 9, sprite: {image: sheet.png}}"
    effects = Simulator(staged(f"show: finale, until: 5, shells: [{shell}]"), 5).effects
    assert effects.emitters.count > 1
    assert len(effects.sheets) == 1


@pytest.mark.parametrize("cue", ["effect: peony", "text: HI", "caption: HI, shadow: false"])
def test_gold_has_the_hue_of_burning_charcoal(cue):
    frame = picture(staged(f"{cue}, color: gold"), 1.2)
    hue, _, _ = rgb_to_hsv(*frame[frame.max(axis=2) > 80].mean(axis=0))
    assert 360 * hue == near(37, 4)
