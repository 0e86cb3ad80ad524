"""Fireworks over a photo with a drawn mask: placing, hiding, light, reflection and faces."""

from itertools import cycle

import numpy as np
import pytest
from stage import BARE, keys, picture, reel, shells, shots
from streets import GROUND, LAKE, street

from fireworks_render import catalog
from fireworks_render.geometry import Box
from fireworks_render.photo.mask import Material
from fireworks_render.scene import load
from fireworks_render.show.plan import plan
from fireworks_render.show.word_warnings import word_warnings

pytestmark = pytest.mark.usefixtures("folder")

LEFT_TOWER = (Material.WALL, (0, 0, 0.45, 0.9))
RIGHT_TOWER = (Material.WALL, (0.85, 0, 1, 0.9))
CANYON = (GROUND, LEFT_TOWER, RIGHT_TOWER)


def person(x, y):
    body = (Material.BODY, (x - 0.09, y + 0.1, x + 0.09, 1))
    return body, (Material.HEAD, (x - 0.06, y - 0.1, x + 0.06, y + 0.1))


def over(parts, *cues, bare=False, **top):
    scenery = street(parts) | {"focus": [0.5, 0.5]}
    scene = {"size": "192x108", "scenery": scenery, "timeline": list(map(keys, cues)), **top}
    if bare:
        scene |= {"trails": "none", "look": BARE["look"]}
    return plan(load(scene))


def lamp(x, y, more=""):
    return f"at: 0, effect: {{burst: 1, life: 2, size: 90, color: red}}, position: [{x}, {y}]{more}"


def light_of(parts, cue):
    """What a cue adds to the red of the frame."""
    later = cue.replace("at: 0", "at: 5")
    return (picture(over(parts, cue, bare=True)) - picture(over(parts, later, bare=True)))[..., 0]


def test_shells_burst_in_the_gap_between_towers_and_rise_from_out_of_sight():
    planned = over(CANYON, "at: 0, show: celebration, until: 20", "at: 1, effect: peony")
    sky = planned.sky
    bursts = [shot.route[0] for shot in shells(planned) if shot.route[0].y < sky.horizon]
    assert len(bursts) > 20
    assert all(burst.y < sky.skyline_at(burst.x) for burst in bursts)
    mortars = [shot.route[0] for shot in shots(planned) if len(shot.route) > 1]
    assert all(mortar.y >= sky.skyline_at(mortar.x) for mortar in mortars)


def test_a_wall_hides_a_burst_but_not_one_below_the_horizon_or_on_a_higher_layer():
    assert light_of(CANYON, lamp(0.65, 0.3)).max() > 150
    assert light_of(CANYON, lamp(0.2, 0.3)).max() < 30
    assert light_of(CANYON, lamp(0.2, 0.3, ", layer: 1")).max() > 120
    assert light_of(CANYON, lamp(0.2, 0.93)).max() > 120
    assert light_of(CANYON, lamp(0.2, 0.93, ", layer: 0")).max() < 30


def test_a_burst_lights_the_wall_beside_it_in_its_own_colour():
    burst = "burst: 200, life: 2, size: 20, shape: circle, radius: 100, color: red"
    planned = over(CANYON, f"at: 1, effect: {{{burst}}}, position: [0.6, 0.4]", bare=True)
    red, green, _ = (picture(planned, 1.5) - picture(planned))[35:55, 60:78].mean(axis=(0, 1))
    assert red > 3
    assert green < 0.5


def test_water_reflects_only_the_burst_that_shows():
    parts = (GROUND, LAKE, (Material.WALL, (0, 0.2, 0.45, 0.74)))
    assert light_of(parts, lamp(0.7, 0.55))[86:].max() > 50
    assert light_of(parts, lamp(0.2, 0.55))[86:].max() < 8


def test_written_words_stay_put_and_in_front_while_their_rocket_rises_from_behind():
    planned = over(CANYON, "at: 0, text: H, font: matrix, position: [0.2, 0.4], color: red")
    rocket, words = shots(planned)
    assert words.route[0].x == pytest.approx(0.2 * planned.sky.width)
    assert rocket.system.emissions[0].layer == 0
    assert (picture(planned, 1.5) - picture(planned, 9))[30:56, 25:52, 0].max() > 120


@pytest.mark.parametrize("cue", ["", ", position: [0.5, 0.3], max_width: 0.7, max_height: 0.3"])
def test_words_move_into_the_open_sky_if_unplaced_or_asked_to(cue):
    planned = over(CANYON, f"at: 0, text: Hello there{cue}", fit_to_photo=bool(cue))
    (shown,) = planned.cues[0].shown(0, 1)
    for box in shown.subject.boxes(shown.center, None):
        assert box.bottom < planned.sky.skyline_at(box.center[0])


def test_a_torch_before_a_face_is_left_out():
    torches = "at: 0, effect: hand-torch, position: [0.2, 0.9], repeat: {count: 2, to: [0.8, 0.9]}"
    parts = (GROUND, *person(0.2, 0.7))
    assert len(shots(over(parts, torches))) == 2
    (kept,) = shots(over(parts, torches, fit_to_photo=True))
    assert kept.route[0].x > 1000


CARDS = sorted(set(catalog.templates()) - {"overlay"})
HEADS = [[(0.5, 0.45)], [(0.3, 0.75), (0.55, 0.7)], [(0.15, 0.2)]]


@pytest.mark.parametrize(("name", "heads"), list(zip(CARDS, cycle(HEADS), strict=False)))
def test_no_template_covers_a_face_or_its_own_words(name, heads, folder):
    scenery = street([GROUND, *(part for head in heads for part in person(*head))])
    source = catalog.templates()[name]
    portrait = str(folder / "street.png")
    wanted = {"photo": portrait, "logo": portrait, "name": "Mia", "sender": "From us all"}
    wanted |= {"names": "Ana & Leo", "project": "Widget", "version": "3.0"}
    text = source.read_text("utf-8")
    variables = {key: value for key, value in wanted.items() if f"\n  {key}:" in text}
    planned = plan(load(source, variables).changed(scenery=over_scenery(scenery)))
    assert planned.sky.heads
    for cue in planned.cues:
        for shown in cue.shown(cue.first, cue.last):
            boxes = shown.subject.boxes(shown.center, shown.layout)
            assert not any(Box(*box).overlaps(head) for box in boxes for head in planned.sky.heads)
    assert not word_warnings(planned.cues)


def over_scenery(scenery):
    return load({"scenery": scenery, "timeline": [{"at": 0, "effect": "peony"}]}).scenery


def test_any_part_on_any_number_of_threads_equals_the_whole():
    cues = "at: 0, show: celebration", "at: 0.3, text: H, font: matrix"
    planned = over((*CANYON, LAKE), *cues)
    whole = reel(planned, range(40))
    assert np.array_equal(reel(planned, range(40), threads=5), whole)
    assert np.abs(reel(planned, [39]) - whole[39]).max() <= 1
