"""The birthday template's optional age."""

import pytest

import fireworks_render as fw
from fireworks_render.show.plan import plan
from fireworks_render.show.word_warnings import word_warnings


def words_shown(planned):
    return {
        shown.subject.content: shown
        for cue in planned.cues
        for shown in cue.shown(cue.first, cue.last)
    }


@pytest.mark.parametrize("size", ["landscape", "portrait", "square"])
@pytest.mark.parametrize("age", ["7", "40"])
def test_the_age_is_shown_larger_than_the_name(age, size):
    planned = plan(fw.load("birthday", vars={"name": "Mia", "turning": age}, size=size))
    shown = words_shown(planned)
    assert shown[age].subject.size[1] > 1.5 * shown["Mia"].subject.size[1]
    assert shown[age].leaving - shown[age].readable >= 3
    assert word_warnings(planned.cues) == []


def test_there_is_no_age_unless_it_is_given():
    shown = words_shown(plan(fw.load("birthday", vars={"name": "Mia"})))
    assert shown.keys() == {"Happy Birthday", "Mia", "Happy Birthday, Mia"}
