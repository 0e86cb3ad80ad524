"""A name is suggested only where it is likely to be the one that was meant."""

import pytest

from fireworks_render.scene import Emitter, Scene, TextCue
from fireworks_render.suggestions import near_match

KEYS = {*Emitter.keys, *Scene.keys, *TextCue.keys} - {"weight", "text"}


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("colour", "color"),
        ("Colours", "color"),
        ("hieght", "height"),
        ("ravity", "gravity"),
        ("psoition", "position"),
        ("rotate", "rotation"),
        ("maxWidth", "max_width"),
        ("text_color", "color"),
        ("lifetime", "life"),
        ("untill", "until"),
    ],
)
def test_a_slip_or_variant_is_recognised(written, meant):
    assert near_match(written, KEYS) == f"; did you mean {meant!r}?"


@pytest.mark.parametrize(
    "written", ["weight", "portrait", "border", "opacity", "title", "logo", "style", "wait", "bold"]
)
def test_another_word_is_not_taken_for_a_key(written):
    assert near_match(written, KEYS) == ""


def test_an_unlikely_key_gets_the_keys_that_there_are(desk):
    assert "the keys here are mode, length" in desk.problem("trails: {strength: 2}").message


def test_a_key_in_the_wrong_place_is_shown_its_own(desk):
    assert "caption: {image:" in desk.problem("timeline: [{at: 0, text: A, crop: circle}]").message
    assert "scenery: {horizon:" in desk.problem("horizon: 0.7").message
