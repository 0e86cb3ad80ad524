"""How shows compose the sky: tiers, sizes, edges, the horizon and room for words."""

from collections import Counter

import numpy as np
import pytest
from stage import dressed, near, refusal, shells, shots

from fireworks_render.show.choreography.extents import extent_of

SHAPES = ["192x108", "108x192", "108x108"]
SHORE = "scenery: {horizon: 0.7}"


def bursts(planned):
    """The time, place and radius of each shell in the air."""
    return np.rec.fromrecords(
        [
            (shot.start, *shot.route[0][1:3], shot.scale * extent_of(shot.system.effect).radius)
            for shot in shells(planned)
            if shot.route[0].y < planned.sky.horizon
        ],
        names="at,x,y,radius",
    )


def open_at(fired, time):
    return fired[(time - 1.8 < fired.at) & (fired.at < time - 0.4)]


@pytest.mark.parametrize(("show", "rate"), [("calm", 1.3), ("celebration", 2.8), ("finale", 4.6)])
def test_a_show_has_its_rate_and_builds_up_to_each_salvo(show, rate):
    seconds = 15 * round(45 / rate)
    times = bursts(dressed(f"at: 0, show: {show}, until: {seconds}")).at
    assert len(times) / seconds == near(rate, 0.2 * rate)
    early, late = np.histogram((times - 0.01) % 15, (2, 7, 12))[0]
    assert late > 1.05 * early


@pytest.mark.parametrize("size", SHAPES)
@pytest.mark.parametrize("show", ["celebration", "finale"])
def test_shells_come_in_tiers_and_few_cross_an_edge(show, size):
    planned = dressed(f"at: 0, show: {show}, until: 90", top=f"size: {size}")
    fired = bursts(planned)
    width, height = planned.sky.width, planned.sky.height
    small, large = np.percentile(fired.radius, (5, 95))
    assert large > 3 * small
    assert fired.y[fired.radius >= large].mean() < fired.y[fired.radius < small].mean() - height / 6
    room = np.minimum.reduce([fired.x, width - fired.x, fired.y])
    assert (room > 0.4 * fired.radius).all()
    cut, times = fired[room < 0.75 * fired.radius], np.arange(1, 90, 0.5)
    assert len(cut) < len(fired) / 3
    assert np.mean([len(open_at(fired, time)) >= 2 for time in times]) > 0.9


def test_the_shows_of_a_scene_rise_from_a_few_mortars():
    planned = dressed("at: 0, show: celebration", "at: 11, show: finale", top=SHORE)
    starts = Counter(round(shot.route[0].x) for shot in shots(planned) if shot.route[0].y > 755)
    assert sum(count for _, count in starts.most_common(12)) > 0.85 * starts.total()


def test_no_two_shells_are_mirror_images():
    fired = bursts(dressed("at: 0, show: celebration, until: 90"))
    one, other = fired[:-1], fired[1:]
    together = other.at - one.at < 0.15
    twins = (abs(one.x + other.x - 1920) < 20) & (abs(one.y - other.y) < 10)
    assert together.sum() > 50
    assert (together & twins).sum() <= 1


@pytest.mark.parametrize("size", SHAPES)
def test_a_salvo_ends_with_one_leading_shell_above_smaller_ones(size):
    fired = bursts(dressed("at: 0, show: finale, until: 9", top=f"size: {size}"))
    (leader,) = fired[fired.at == 9]
    companions = fired[(fired.at > 8.35) & (fired.at < 9)]
    assert len(set(companions.at)) == len(companions) >= 9
    assert leader.radius > 1.5 * np.median(companions.radius)
    assert leader.y < np.median(companions.y)


def test_seeds_give_many_leading_colors():
    def leading_color(seed):
        planned = dressed("at: 0, show: finale, until: 7, shells: [peony]", top=f"seed: {seed}")
        colors = Counter(shot.system.emissions[0].color for shot in shells(planned))
        return colors.most_common(1)[0][0]

    assert len({leading_color(seed) for seed in range(12)}) >= 7


@pytest.mark.parametrize("size", SHAPES)
def test_a_show_starts_from_the_horizon_and_bursts_above_it(size):
    planned = dressed("at: 0, show: celebration", top=f"size: {size}, {SHORE}")
    horizon, fired = 0.7 * planned.sky.height, bursts(planned)
    rockets = [shot.route[0].y for shot in shots(planned) if len(shot.route) > 1]
    ground = [shot.route[0].y for shot in shells(planned) if not shot.system.effect.launch]
    assert len(rockets) == len(fired)
    assert len(ground) > 20
    assert [*rockets, *ground] == near([horizon] * len(rockets + ground), 1e-6)
    assert (fired.y + 0.8 * fired.radius < horizon).all()


@pytest.mark.parametrize(
    ("cue", "y"),
    [
        ("effect: mine", 0.7),
        ("effect: fountain", 0.7),
        ("effect: classic", 0.35 * 0.7),
        ("effect: {like: classic, burst: 9}", 0.35 * 0.7),
        ("effect: {burst: 9}", 0.4 * 0.7),
        ("effect: classic, position: [0.5, 0.35]", 0.35),
        ("effect: {like: classic, position: [0.5, 0.35]}", 0.35),
        ("effect: mine, position: [0.5, 1]", 1),
    ],
)
def test_a_default_position_follows_the_horizon_and_a_written_one_stays(cue, y):
    (shot,) = shells(dressed(f"at: 0, {cue}", top=SHORE))
    assert shot.route[0].y == near(1080 * y, 1e-6)


def test_a_rocket_for_a_burst_below_the_horizon_still_climbs():
    rocket, _ = shots(dressed("at: 2, effect: peony, position: [0.5, 0.8]", top=SHORE))
    assert rocket.route[0].y > 1080


@pytest.mark.parametrize("size", SHAPES)
@pytest.mark.parametrize("top", ["seed: 1", SHORE])
def test_nothing_bursts_in_the_box_that_is_kept_clear(size, top):
    show = "at: 0, show: finale, until: 30"
    planned = dressed(f"{show}, keep_clear: [[0.3, 0.2], [0.7, 1]]", top=f"size: {size}, {top}")
    width, height = planned.sky.width, planned.sky.height
    fired = bursts(planned)
    beside = np.maximum(abs(fired.x - width / 2) - 0.2 * width, 0)
    above = np.maximum(0.2 * height - fired.y, 0)
    assert (np.hypot(beside, above) >= fired.radius - 1e-6).all()
    assert len(fired) > 0.9 * len(bursts(dressed(show, top=f"size: {size}, {top}")))
    assert 0.25 < np.mean(fired.x < width / 2) < 0.75
    mortars = [shot.route[0].x for shot in shells(planned) if not shot.system.effect.launch]
    assert all(abs(x - width / 2) > 0.2 * width for x in mortars)
    assert mortars or width <= height


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("keep_clear: [[0, 0], [1, 1]]", "leaves no sky"),
        ("keep_clear: [[0, 0], [0.5, 1]], area: [[0.1, 0.1], [0.4, 0.5]]", "leaves no sky"),
        ("keep_clear: [[0, 0]]", "two corners"),
    ],
)
def test_an_impossible_box_to_keep_clear_is_refused(keys, words):
    assert words in refusal(f"show: calm, {keys}")


@pytest.mark.parametrize("size", SHAPES)
@pytest.mark.parametrize(
    ("words", "top"),
    [
        ("at: 2, text: NAME, hold: 6", ""),
        ("at: 8, text: NAME, hold: 6", "loop: true, duration: 10"),
    ],
)
def test_shells_keep_out_of_the_box_of_words_whatever_they_say(words, top, size):
    def planned(name):
        cue = f"{words.replace('NAME', name)}, font: matrix"
        return dressed("at: 0, show: finale", cue, top=f"size: {size}, {top}")

    short, long = planned("Al"), planned("Bartholomew Featherstonehaugh")
    fired = list(short.cues[0].fire(0, 10))
    assert list(map(repr, fired)) == list(map(repr, long.cues[0].fire(0, 10)))

    (box,) = short.cues[1].reserved(0, 10)
    inset = (box.bottom - box.top) / 2  # The corners are left to the shells.

    def inside(show):
        return [
            shot
            for shot in show.fire(2, 4)
            if len(shot.route) == 1
            and box.left + inset < shot.route[0].x < box.right - inset
            and box.top < shot.route[0].y < box.bottom
        ]

    assert not inside(short.cues[0])
    assert inside(dressed("at: 0, show: finale", top=f"size: {size}, {top}").cues[0])
