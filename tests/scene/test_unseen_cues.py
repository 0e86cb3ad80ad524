"""A cue that can never be seen is refused, and one that can be is not."""

import wave

import pytest

from fireworks_render.errors import SceneError
from fireworks_render.show.plan import plan

SONG = 'music: {file: song.wav, start: "0:42", bpm: 92}\n'


@pytest.fixture(autouse=True)
def song(desk):
    with wave.open(str(desk.folder / "song.wav"), "wb") as file:
        file.setparams((1, 1, 8000, 0, "NONE", ""))
        file.writeframes(bytes(8000 * 60))


@pytest.mark.parametrize(
    "cue",
    [
        "effect: peony",
        "text: Hi",
        "show: calm",
        "caption: Hi, until: beat 20",
        "effect: fountain, until: beat 9",
    ],
)
def test_a_cue_before_the_clip_is_told_the_first_beat(desk, cue):
    with pytest.raises(SceneError) as caught:
        plan(desk.scene(f"{SONG}timeline:\n  - {{at: beat 8, {cue}}}"))
    (problem,) = caught.value.problems
    assert "the clip starts at beat 66" in problem.message  # 42 s is 64.4 beats after beat 1.
    assert (problem.place.line, problem.place.column) == (3, 10)


def test_a_cue_after_the_clip_is_told_the_last_beat(desk):
    problem = desk.problem(f"{SONG}duration: 10\ntimeline: [{{at: beat 81, effect: peony}}]")
    assert "last beat is 80" in problem.message


@pytest.mark.parametrize(
    "scene",
    [
        "timeline: [{at: -1, effect: peony}]",
        "timeline: [{at: -6, effect: peony}]",  # Its smoke still hangs.
        "timeline: [{at: -30, effect: torch}]",
        "timeline: [{at: -30, caption: Hi}]",
        "timeline: [{at: -30..-1, effect: peony}]",
        "timeline: [{at: -30, effect: peony, repeat: {count: 31, every: 1}}]",
        "loop: true\nduration: 4\ntimeline: [{at: -30, effect: peony}]",
    ],
)
def test_an_early_cue_that_can_reach_the_clip_is_kept(desk, scene):
    assert len(plan(desk.scene(scene)).cues) == 1


def test_a_last_caption_has_time_to_be_read(desk):
    cues = "timeline: [{at: 0, caption: One, until: 3}, {at: 2.9, caption: Two}]"
    assert plan(desk.scene(cues)).duration == 5


def test_a_cue_in_seconds_may_come_early_for_its_smoke_beside_cues_in_beats(desk):
    cues = "[{at: -5, effect: peony}, {at: beat 70, effect: peony}]"
    assert len(plan(desk.scene(f"{SONG}timeline: {cues}")).cues) == 2
