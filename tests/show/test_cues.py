"""The keys of cues, on each kind of cue."""

import numpy as np
import pytest
from PIL import Image
from stage import (
    MIDDLE,
    alive,
    dot,
    headings,
    lit_box,
    lit_size,
    near,
    picture,
    place,
    reel,
    shells,
    shots,
    speeds,
    staged,
)

pytestmark = pytest.mark.usefixtures("among_props")

WORDS, LOGO = "text: HI, font: matrix, height: 300", "image: logo.png, height: 200"
CAPTION = "caption: HI, font: matrix, height: 300, position: [0.5, 0.5]"
FIRED = ["effect: peony", WORDS, LOGO, "show: calm, shells: peony"]


def held(cue, time=2.0):
    """The sparks that form a figure."""
    particles = alive(staged(cue), time)
    return particles[particles.release > particles.birth + 0.01]


def width(particles):
    return np.ptp(particles.x)


def test_at_and_position_may_be_ranges_and_at_may_be_negative():
    planned = dot("at: 1..2, position: [0.25..0.5, 0.75], repeat: 200")
    particles = alive(planned, 2)
    assert (particles.birth.min(), particles.birth.max()) == near((1, 2), 0.03)
    assert (particles.x.min(), particles.x.max(), *set(particles.y)) == near((-270, 0, 270), 9)
    assert place(dot("at: -1, velocity: [100, 0]")) == near((100, 0), 0.01)


def test_a_cues_randomness_comes_from_the_seed_and_its_id_or_time():
    def drawn(keys, time, top=""):
        return sorted(alive(dot(f"burst: 9, speed: 0..99, at: {time}, {keys}", top), time).vx)

    assert drawn("id: a", 0) == drawn("id: a", 1) != drawn("id: b", 1)
    assert drawn("", 1) != drawn("", 0) != drawn("", 0, "seed: 1")
    twins = alive(staged(*["effect: dot, speed: 0..99"] * 2))
    assert len(set(twins.vx)) == 2


@pytest.mark.parametrize("kept", FIRED)
def test_editing_one_cue_never_changes_another(kept):
    def sparks(*cues):
        particles = alive(staged(*cues), 1)
        return set(zip(particles.key, particles.x, particles.y, particles.r, strict=True))

    alone = sparks(kept)
    assert alone < sparks("effect: ring", kept)
    assert alone < sparks(kept, "at: 0.5, effect: peony, burst: 9")
    if "show" not in kept:  # A show makes room for words.
        assert alone < sparks(kept, "at: 0.1, text: A, font: matrix, position: [0.5, 0.5]")


def test_scale_multiplies_every_length_speed_and_acceleration():
    keys = (
        "burst: 30, speed: 90, gravity: 50, thrust: 20, wander: 99, shape: circle, radius: 30, "
        "velocity: [9, 9], orbit: {radius: 20}, children: {effect: {speed: 40}, on: 0.2}"
    )
    small, large = (alive(dot(f"{keys}, scale: {scale}"), 1) for scale in (1, 3))
    for field in ("x", "y", "size"):
        assert large[field] == near(3 * small[field], 0.02)
    for figure in (WORDS, LOGO):
        assert width(held(f"{figure}, scale: 0.5")) / width(held(figure)) == near(0.5, 0.03)
    half, whole = (lit_size(picture(staged(f"{CAPTION}, scale: {s}"), 1)) for s in (0.5, 1))
    assert half == near(np.divide(whole, 2), 15)
    half, whole = (shells(staged(f"show: calm, scale: {s}"))[0].scale for s in (0.25, 0.5))
    assert half == near(whole / 2, 1e-9)


@pytest.mark.parametrize("cue", [*FIRED, CAPTION])
def test_colour_on_each_kind(cue):
    red, green, blue = picture(staged(f"{cue}, color: lime"), 1.2).sum(axis=(0, 1))
    assert green > 2 * max(red, blue)


def test_an_image_has_its_own_colours():
    sparks = held(LOGO)
    assert (sparks.r[sparks.x < -20] > 0.9).all()
    assert (sparks.b[sparks.x > 20] > 0.9).all()


@pytest.mark.parametrize("cue", [*FIRED, CAPTION])
def test_layer_on_each_kind(cue):
    wall = "effect: dot, sprite: square, blend: normal, color: black, size: 2000, layer: 1"
    assert not picture(staged(wall, f"{cue}, layer: 0"), 1).any()
    assert picture(staged(wall, f"{cue}, layer: 2"), 1).any()


@pytest.mark.parametrize("cue", FIRED)
def test_launch_on_each_kind(cue):
    def rises(keys):
        rockets = [shot for shot in shots(staged(f"{cue}, {keys}")) if len(shot.route) > 1]
        return {round(rocket.route[-1].after, 6) for rocket in rockets}

    assert rises("launch: false") == set()
    assert rises("launch: {rise: 2.5}") == {2.5}
    assert rises("") - {2.5}


@pytest.mark.parametrize("launch", ["", "from: [0.1, 0.9], rise: 0.7", "from: [1, 0], rise: 30"])
def test_a_rocket_arrives_exactly(launch):
    tail = "{burst: 1, life: 99, space: local}"
    planned = dot(f"at: 40.003, position: [0.25, 0.25], launch: {{tail: {tail}, {launch}}}")
    rocket, shell = alive(planned, 40.02)
    assert shell.birth == 40.003
    assert (rocket.x, rocket.y, shell.x, shell.y) == near([-270] * 4, 0.02)
    if "0.7" in launch:
        assert place(planned, rocket.birth) == near((-432, 432), 0.01)
        assert rocket.birth == near(39.303, 1e-9)


def test_a_rocket_slows_to_its_apex():
    rocket, _ = shots(dot("launch: true"))
    climbs = -np.diff([point.y for point in rocket.route])
    assert rocket.start == near(-1.3, 0.1)
    assert (np.diff(climbs) < 0).all()
    assert 0 < climbs[-1] < 0.03 * climbs[0]


def test_stars_keep_a_share_of_the_rockets_velocity():
    def velocity(share):
        return shells(dot(f"launch: {{from: [0, 1], inherit_velocity: {share}}}"))[0].velocity

    assert velocity(0) == (0, 0)
    assert velocity(1)[0] > 0 > velocity(1)[1]
    star = alive(dot("launch: {from: [0, 1], inherit_velocity: 0.5}"))[-1]
    assert (star.vx, star.vy) == near(np.divide(velocity(1), 2), 0.01)


def test_until_on_each_kind():
    assert len(alive(dot("burst: 0, rate: 10, until: 1"), 1.5)) == 10
    assert len(alive(dot("repeat: {count: 9, every: 0.25}, until: 1"), 1.5)) == 4
    assert len(alive(dot("burst: 0, rate: 10, life: 9, until: end", "duration: 3"), 5)) == 30
    for figure in (WORDS, LOGO):
        assert held(f"{figure}, until: 6").release.min() == near(6, 0.02)
    assert shells(staged("show: calm, until: 7"))[-1].start == near(7, 1e-9)
    assert shells(staged("show: calm, until: end", top="duration: 20"))[-1].start == near(
        15.4, 1e-9
    )
    is_shown = reel(staged(f"{CAPTION}, until: 1"), [29, 30])[..., :3].any(axis=(1, 2, 3))
    assert list(is_shown) == [True, False]


@pytest.mark.parametrize("cue", FIRED)
def test_clear_on_each_kind(cue):
    before, after = reel(staged(f"{cue}, until: 1, clear: true"), [29, 30])[..., :3]
    assert before.any()
    assert not after.any()
    assert picture(staged(f"{cue}, until: 1"), 1).any()


def test_a_repeat_sweeps_evenly():
    particles = alive(dot("repeat: {count: 4, every: 0.1, to: [1, 0.25]}"), 0.3)
    assert list(particles.birth) == [0, 0.1, 0.2, 0.3]
    assert (list(particles.x), list(particles.y)) == ([0, 180, 360, 540], [0, -90, -180, -270])
    gaps = np.diff(alive(dot("life: 99, repeat: {count: 99, every: 0.1..0.3}"), 40).birth)
    assert (gaps.min(), gaps.max()) == near((0.1, 0.3), 0.01)


def test_a_fan_turns_headings_and_rockets():
    fanned = alive(dot("angle: 90, speed: 9, repeat: {count: 3, every: 0.1, fan: 60}"), 1)
    assert headings(fanned) == near([120, 90, 60], 0.01)
    planned = dot("launch: {from: [0.5, 1]}, repeat: {count: 3, every: 0.1, fan: 60}")
    assert [shot.route[0].x - MIDDLE for shot in shells(planned)] == near([-270, 0, 270], 0.01)


PATH = "path: [{at: 0, position: [0, 0.5]}, {at: 1, position: [0.5, 0.5]}]"


def test_a_path_is_timed_from_the_cue():
    assert alive(dot(f"at: 5, burst_every: 0.5, {PATH}"), 6.6).x == near([-540, -270, 0, 0], 0.01)
    later = "position: [1, 0.5], path: [{at: 1, position: [0.5, 0.5]}]"
    assert alive(dot(f"burst_every: 0.5, {later}"), 1).x == near([540, 270, 0], 0.01)


def test_a_path_moves_with_a_repeat_and_starts_where_its_rocket_arrives():
    first, second = (
        s.route for s in shots(dot(f"{PATH}, repeat: {{count: 2, every: 1, to: [0, 1]}}"))
    )
    assert [(p.x, p.y) for p in second] == [(p.x, p.y + 540) for p in first]
    rocket, shell = shots(dot(f"{PATH}, launch: true"))
    assert rocket.route[-1][1:3] == near(shell.route[0][1:3], 1e-6)


def test_a_drawing_is_traced_in_its_time_and_size():
    def traced(keys):
        return alive(dot(f"burst: 0, rate: 100, path: {{svg: line.svg, duration: 0.5, {keys}}}"), 1)

    assert traced("height: 200").x == near(np.arange(-100, 100, 4), 0.01)
    assert width(traced("max_width: 0.1")) == near(108, 3)


def test_the_pen_lifts_between_letters():
    ink = alive(dot("burst: 0, rate: 500, path: {text: I I, font: matrix, duration: 1}"), 1.5)
    assert ink.x.min() < -50 < 50 < ink.x.max()
    assert np.abs(ink.x).min() > 30


@pytest.mark.parametrize("figure", [f"{WORDS}, stagger: 0", LOGO])
def test_a_figure_forms_holds_and_falls(figure):
    cue = f"{figure}, form: 0.5, hold: 1, fall: 2"
    early, formed, last = (held(cue, time) for time in (0.1, 0.5, 1.49))
    assert np.abs(early.x - last.x).mean() > 10
    assert formed.x == near(last.x, 6)
    assert held(cue, 2.4).y.mean() > last.y.mean() + 15
    assert last.death.max() == near(3.4, 0.1)


def test_a_countdown_gives_one_entry_to_each_shot():
    planned = staged("text: [3, 2, 1], font: matrix")
    found = [(shot.start, shot.formation.subject.content) for shot in shells(planned)]
    assert found == [(0, "3"), (1, "2"), (2, "1")]


def test_letters_burst_in_turn_and_where_they_are_laid_out():
    cue = f"{WORDS}, stagger: 0.3, layout: [[0.25, 0.25], [0.75, 0.5]]"
    sparks = held(cue)
    for birth, center in ((0, (-270, -270)), (0.3, (270, 0))):
        letter = sparks[np.isclose(sparks.birth, birth)]
        assert (letter.x.mean(), letter.y.mean()) == near(center, 12)
    first, second = shells(
        staged(f"{cue}, position: [0, 0], repeat: {{count: 2, every: 1, to: [0, 0.1]}}")
    )
    assert np.subtract(second.formation.layout, first.formation.layout)[:, 1] == near(108, 1e-6)


@pytest.mark.parametrize("kind", ["text: H", "image: logo.png", "caption: H"])
def test_height_and_max_width(kind):
    def size(keys):
        cue = f"{kind}, position: [0.5, 0.5], {keys}"
        if "caption" in kind:
            return np.array(lit_size(picture(staged(cue), 2.5), 90))
        sparks = held(cue)  # Their drips are no part of the size.
        return np.array([np.ptp(sparks.x), np.ptp(sparks.y)])

    assert size("height: 400") / size("height: 200") == near(2, 0.25)
    assert size("height: 900, max_width: 0.2")[0] == near(216, 60)


@pytest.mark.parametrize(
    "cue",
    [
        'text: "H\\nH", %s',
        "image: logo.png, %s",
        'caption: "H\\nH", %s',
        'effect: sparkler, path: {text: "H\\nH", duration: 0.5, %s}',
    ],
)
def test_max_height(cue):
    planned = staged(cue % "height: 500, max_height: 0.3" + ", position: [0.5, 0.5]")
    assert lit_size(picture(planned, 1.5), 110)[1] == near(324, 40)


@pytest.mark.parametrize(
    "cue", ["text: %s", "caption: %s", "effect: sparkler, path: {duration: 0.2, text: %s}"]
)
def test_weight_spacing_and_line_height(cue):
    def drawn(keys):
        keys = f'"HH\\nHH", height: 250, {keys}'
        return picture(staged(cue % keys + ", position: [0.5, 0.5]", top="size: 270x270"), 1.4)

    assert np.count_nonzero(drawn("weight: 900") > 110) > 1.5 * np.count_nonzero(
        drawn("weight: 200") > 110
    )
    growth = np.subtract(
        lit_size(drawn("spacing: 0.4, line_height: 1.6"), 220), lit_size(drawn("spacing: 0"), 220)
    )
    assert growth == near((100, 150), 25)


def test_a_shadow_is_on_over_a_picture(tmp_path):
    Image.new("RGB", (8, 8), "white").save(snow := tmp_path / "snow.png")

    def darkest(background, keys=""):
        return picture(
            staged(f"caption: Hi, height: 400, {keys}", top=f"background: {background}"), 1
        ).min()

    over_snow = f"{{image: '{snow}'}}"
    assert (
        darkest(over_snow, "shadow: 2")
        < darkest(over_snow)
        < darkest(over_snow, "shadow: 0.3")
        < 230
    )
    assert darkest(over_snow) == darkest("white", "shadow: true") < 110
    assert darkest(over_snow, "shadow: false") == darkest("white") == 255
    clear = [
        reel(staged(f"caption: Hi, {keys}", top="background: transparent"), [30])
        for keys in ("", "shadow: true")
    ]
    assert clear[1][..., 3].sum() > 1.5 * clear[0][..., 3].sum()


@pytest.mark.parametrize("kind", ["text", "caption"])
def test_align(kind):
    def top_line(align):
        cue = f'{kind}: "I\\nHHH", font: matrix, height: 200, position: [0.5, 0.5], align: {align}'
        return picture(staged(cue), 2)[:50, :, 0].sum(axis=0).argmax()

    assert top_line("left") + 8 < top_line("center") < top_line("right") - 8


@pytest.mark.parametrize(
    "cue", ["text: %s", "caption: %s", "effect: sparkler, path: {duration: 1, text: %s}"]
)
def test_font_and_language_choose_the_letters(cue):
    def drawn(keys):
        return picture(staged(cue % f"{keys}, height: 500"), 0.9)

    assert (drawn("A") != drawn("A, font: matrix")).any()
    assert (drawn("直, lang: ja") != drawn("直, lang: zh-Hans")).any()


def test_a_caption_fades_in_and_out():
    cue = "caption: {image: logo.png}, position: [0.5, 0.5], height: 200, fade: 1, until: 3"
    frames = reel(staged(cue), [0, 2, 6, 11, 12], fps=4)
    assert frames[:, 54, 44, 0] == near([0, 128, 255, 64, 0], 1)
    assert lit_box(frames[2, ..., :3]) == near([-200, -100, 200, 100], 20)


def test_a_shows_own_rate_shells_and_area():
    planned = staged(
        "show: finale, until: 60, rate: 2, shells: dot, area: [[0.5, 0.1], [0.2, 0.3]]"
    )
    assert len(shots(planned)) == near(120, 40)
    assert {speed for time in (9, 30) for speed in speeds(alive(planned, time))} == {0}
    x, y = np.transpose([shot.route[0][1:3] for shot in shots(planned)]) / 1080
    assert (x.min(), x.max(), y.min(), y.max()) == near((0.2, 0.5, 0.1, 0.3), 0.01)
