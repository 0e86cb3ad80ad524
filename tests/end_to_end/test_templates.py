"""What every template but the overlay promises."""

from fractions import Fraction

import numpy as np
import pytest
import yaml

import fireworks_render as fw
from fireworks_render import catalog
from fireworks_render.scene import read
from fireworks_render.scene.syntax.nodes import VARIABLE_USE
from fireworks_render.show.plan import plan
from fireworks_render.show.shots import Shot
from fireworks_render.show.word_warnings import word_warnings

pytestmark = pytest.mark.parametrize("name", sorted(catalog.templates().keys() - {"overlay"}))

LONG_NAME = "Maximiliane Wolfeschlegelstein-Jørgensen"


def test_all_wording_is_in_variables(name):
    for cue in yaml.safe_load(catalog.templates()[name].read_bytes())["timeline"]:
        words = cue.get("path", cue).get("text", cue.get("caption"))
        if isinstance(words, str):
            assert not any(map(str.isalnum, VARIABLE_USE.sub("", words)))


def test_it_opens_on_fireworks_and_ends_in_black(name):
    scene = fw.load(name, size="160x90", scenery="none")
    assert (fw.still(scene, 0)[:60].max(axis=2) > 80).mean() > 0.04
    assert fw.still(scene, scene.duration - Fraction(1, 30)).max() < 8


def test_there_are_words_for_half_of_it(name):
    planned = plan(fw.load(name))
    times = np.arange(0, float(planned.duration), 0.1)
    readable = np.zeros(len(times), bool)
    for cue in planned.cues:
        for shown in cue.shown(cue.first, cue.last):
            if isinstance(shown.subject.content, str):
                readable |= (shown.readable <= times) & (times < shown.leaving)
    assert readable.mean() >= 0.5


@pytest.mark.parametrize("size", ["landscape", "portrait", "square"])
def test_there_is_room_for_everything_at_once(name, size, desk):
    variables = read(name).variables.keys()
    names = {"name", "names", "sender", "text", "project", "version"} & variables
    files = {"photo": desk / "photo.jpg", "logo": desk / "logo.svg"}
    files = {key: file for key, file in files.items() if key in variables}
    scene = fw.load(name, dict.fromkeys(names, LONG_NAME) | files, size=size)
    assert {file.resolve() for file in files.values()} <= set(scene.files)
    assert word_warnings(plan(scene).cues) == []


def test_it_follows_a_song(name, desk):
    song = {"file": desk / "song.mp3", "bpm": 97}
    shots = plan(fw.load(name, music=song)).shots_starting(0.5, 99)
    half_beats = [
        shot.start * 97 / 30
        for shot in shots
        if isinstance(shot, Shot) and shot.system.effect.flash
    ]
    assert np.mean(np.abs(half_beats - np.round(half_beats)) < 0.15) > 0.6  # By chance, 0.3.


def test_it_can_be_cut_to_one_second(name):
    scene = fw.load(name, duration=1, size="96x54", scenery="none")
    frames = list(fw.frames(scene))
    assert len(frames) == 30
    assert frames[0].max() > 30


def test_its_display_goes_on_when_it_is_made_longer(name):
    scene = fw.load(name, duration=40, size="96x54", scenery="none")
    late_shots = [shot for shot in plan(scene).shots(28, 36) if 28 < shot.start < 36]
    assert len(late_shots) > 8
    assert fw.still(scene, 34)[:30].max() > 150


def test_its_highlight_starts_with_readable_words_and_shows_the_name(name):
    variables = read(name).variables
    personal = next(key for key in ("name", "names", "project", "text", "year") if key in variables)
    values = {personal: "Zed"} | ({"version": "2"} if "version" in variables else {})
    planned = plan(fw.load(name, vars=values))
    start, end = planned.highlight
    assert 3 <= round(end - start, 3) <= 5
    readable = [
        shown.subject.content
        for cue in planned.cues
        for shown in cue.shown(cue.first, cue.last)
        if isinstance(shown.subject.content, str) and shown.readable <= start + 1e-6 < shown.leaving
    ]
    assert any("Zed" in words for words in readable)
