"""Smoke: where it is left, how it drifts, what lights it and when it ends."""

import numpy as np
import pytest
from stage import MIDDLE, alive, dressed, near, picture, shots, staged

from fireworks_render.draw.light.smoke import add_smoke, billows, densities_for
from fireworks_render.draw.marks.atlas import Atlas
from fireworks_render.draw.marks.collector import MarkCollector
from fireworks_render.draw.marks.records import SMOKE
from fireworks_render.draw.timing import DrawnMoment
from fireworks_render.grids.layout import Layout
from fireworks_render.grids.upsample import Grid
from fireworks_render.simulate.simulator import Simulator

SMOKY = "look: {smoke: 1}"
SHELL = "effect: dot, burst: 200, spread: ring, speed: 300, life: 1, size: 0, smoke: 1"


def smoke(planned, time):
    """Its puffs and its pieces of track, with x and y counted from the middle of the stage."""
    moment = DrawnMoment(time, since=time - 0.01, frame_number=0, is_frame=True, starts_afresh=True)
    simulator = Simulator(planned, moment.since)
    simulator.advance(time)
    collector = MarkCollector(Atlas(Layout(108, 108, planned.sky)), moments_in_flight=1)
    marks = collector.collect(simulator, moment).smoke
    marks = marks.copy().view(np.recarray)
    marks.x, marks.y = marks.x - MIDDLE, marks.y - MIDDLE
    return marks[marks.texels > 0], marks[marks.texels == 0]


def test_smoke_shows_only_where_light_falls():
    def haze(smoke, strength, lamp):
        smoker = f"effect: dot, burst: 60, speed: 0..200, life: 1, size: 0, smoke: {smoke}"
        lamp = f"effect: dot, size: 60, brightness: {lamp}"
        return picture(staged(smoker, lamp, top=f"look: {{smoke: {strength}}}"), 1.5).sum()

    assert haze(1, 1, lamp=0) == 0
    assert haze(0, 1, lamp=9) == haze(1, 0, lamp=9) < haze(1, 1, lamp=9) < haze(1, 3, lamp=9)


def test_a_later_burst_lights_it_in_its_own_colour():
    lamp = "at: 3, effect: dot, size: 80, brightness: 9, color: '#00ff00', position: [0.4, 0.5]"
    lit = picture(staged(SHELL, lamp, top=SMOKY), 3.5) - picture(staged(lamp, top=SMOKY), 3.5)
    red, green, blue = lit.sum(axis=(0, 1))
    assert green > 20 * max(red, blue, 100)


def test_a_break_leaves_its_thickest_smoke_in_the_middle():
    puffs, _ = smoke(staged(SHELL, top=SMOKY), 0.4)
    thickest = puffs[puffs.density.argmax()]
    assert np.hypot(thickest.x, thickest.y) < 40


def test_tracks_lie_along_the_paths_of_some_real_stars():
    planned = staged(SHELL.replace("200", "30"), top=SMOKY)
    (_, tracks), stars = smoke(planned, 0.5), alive(planned, 0.5)
    # How far each piece is from the line that each star flew along.
    apart = np.abs(np.outer(tracks.x, stars.y) - np.outer(tracks.y, stars.x)) / 150
    assert apart.min(axis=1).max() < 6
    assert 10 < len(tracks) < 60
    assert 75 < np.hypot(tracks.x, tracks.y).max() < 150  # They take a moment to show.


def test_a_rocket_leaves_a_plume_where_it_starts():
    planned = staged("at: 2, effect: dot, launch: {from: [0.2, 0.9], rise: 1}", top=SMOKY)
    puffs, _ = smoke(planned, 1.2)
    thickest = puffs[puffs.density.argmax()]
    assert (thickest.x, thickest.y) == near((216 - MIDDLE, 972 - MIDDLE), 30)


def test_it_drifts_with_the_wind():
    def drift(wind, seed=0):
        planned = staged(SHELL, top=f"{SMOKY}, wind: [{wind}, 0], seed: {seed}")
        return smoke(planned, 5)[0].x.mean() - smoke(planned, 4)[0].x.mean()

    breezes = [drift(0, seed) for seed in range(6)]
    assert all(15 < abs(breeze) < 90 for breeze in breezes)
    assert min(breezes) < 0 < max(breezes)
    assert drift(-1) < 0 < drift(1)
    assert drift(-51) - drift(-1) == near(-50, 6)


@pytest.mark.parametrize("effect", ["peony", "willow", "palm", "comet", "mine", "crossette"])
def test_it_outlasts_the_light_but_not_twelve_seconds_and_lengthens_nothing(effect):
    cue = f"at: 3, effect: {effect}"
    planned, clear = dressed(cue), dressed(cue, top="look: {smoke: 0}")
    assert planned.duration == clear.duration
    assert len(smoke(planned, float(planned.duration) + 0.5)[0])
    assert not any(map(len, smoke(planned, 3 + 12)))


def test_that_of_words_ends_with_them():
    cue = "at: 3, text: HI, font: matrix"
    planned, clear = dressed(cue), dressed(cue, top="look: {smoke: 0}")
    assert len(smoke(planned, 4)[0])
    assert max(shot.end for shot in shots(planned)) == max(shot.end for shot in shots(clear))


def test_it_moves_no_spark():
    sparks = [
        alive(dressed("at: 0, effect: pistil", top=top), 1) for top in ("", "look: {smoke: 0}")
    ]
    assert np.array_equal(sparks[0].x, sparks[1].x)


def test_it_dims_behind_words():
    lamp = "effect: dot, size: 80, brightness: 9, position: [0.5, 0.3]"
    words = "caption: I I, font: matrix, height: 300, position: [0.5, 0.5], color: '#00000001'"
    plain, dimmed = (picture(staged(SHELL, lamp, *more, top=SMOKY), 1) for more in ((), (words,)))
    assert 0 < dimmed[48:60, 48:60].sum() < 0.7 * plain[48:60, 48:60].sum()
    assert np.array_equal(dimmed[:20], plain[:20])


def test_a_huge_burst_leaves_no_more_than_a_large_one():
    large, huge = (staged(SHELL.replace("200", stars), top=SMOKY) for stars in ("400", "20000"))
    assert len(smoke(huge, 1)[1]) == pytest.approx(len(smoke(large, 1)[1]), rel=0.35)


@pytest.mark.parametrize("center", [(540, 540), (301, 702), (0, 1080)])
def test_a_faint_puff_on_the_broad_grid_matches_a_thick_one_on_the_fine_grid(center):
    grid = Grid.covering((1080, 1080), (4.0, 4.0), margin=2)

    def drawn(density):
        puff = np.zeros(1, SMOKE).view(np.recarray)
        puff.x, puff.y = center
        puff.radius, puff.stretch, puff.across = 400, 1, 1
        puff.texels, puff.u, puff.v = 30, 100, 100
        puff.density = density
        densities = densities_for(grid)
        add_smoke(np.asarray(puff).view(SMOKE), grid, billows(), densities)
        return densities.fine[:, : grid.columns] / density, densities.broad.any()

    faint, is_faint_broad = drawn(0.05)
    thick, is_thick_broad = drawn(2)
    assert (is_faint_broad, is_thick_broad) == (True, False)
    assert np.abs(faint - thick).sum() < 0.04 * thick.sum()
