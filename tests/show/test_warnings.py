"""Words that overlap, leave the frame or borrow a letter are pointed out."""

import pytest
from PIL import Image
from stage import refusal, staged

from fireworks_render import catalog, load
from fireworks_render.scene import read
from fireworks_render.show.plan import plan
from fireworks_render.show.word_warnings import replan_words, word_warnings

NAMES = [
    "Al",
    "Jessica & Michael",
    "Sarah Johnson & Michael Brown",
    "Đặng Thị Hường " * 2 + "Nguyễn Văn",
    "张伟 & 刘丽娜",
]
MIDDLE = "position: [0.5, 0.5]"


def warnings(*cues):
    return [problem.message for problem in word_warnings(staged(*cues, top="duration: 9").cues)]


@pytest.mark.parametrize(
    "words", ["text: Mia", "caption: Mia", "effect: sparkler, path: {text: Mia, duration: 1}"]
)
def test_words_overlap_only_at_one_place_and_time(words):
    first = f"{words}, {MIDDLE}, until: 4"
    (warning,) = warnings(first, f"at: 2, caption: June, {MIDDLE}")
    assert warning.startswith("'June' overlaps 'Mia' at 2.4 s")
    assert not warnings(first, f"at: 3.8, caption: June, {MIDDLE}")
    assert not warnings(first, "at: 2, caption: June")


@pytest.mark.parametrize("kind", ["caption", "text"])
def test_words_written_over_each_other_by_default_are_refused(kind):
    first, second = f"{kind}: Mia", f"at: 0.5, {kind}: June"
    assert "give one of them a `position`" in refusal(first, second, top="duration: 9")
    assert not warnings(f"{first}, until: 0.5", second)


def test_a_picture_may_back_words_but_not_cut_them(tmp_path):
    Image.new("RGB", (40, 40), "red").save(plate := tmp_path / "plate.png")
    picture = f"caption: {{image: '{plate}'}}, height: 300, {MIDDLE}"
    assert not warnings(picture, f"caption: Mia, {MIDDLE}")
    assert "overlaps 'plate.png'" in warnings(picture, f"caption: Jessica & Michael, {MIDDLE}")[0]


def test_words_that_leave_the_frame():
    assert "leaves the frame" in warnings("caption: Mia, position: [0.5, 0.995]")[0]
    assert "leaves the frame" in warnings("text: AB, layout: [[0.5, 0.5], [0.99, 0.5]]")[0]
    assert not warnings("text: A very long greeting indeed, position: [0.2, 0.9]")


def test_a_letter_that_the_font_lacks_is_named(make_font):
    font = f"font: '{make_font('ukasz')}'"
    (warning,) = warnings(f"text: Łukasz 🎉, {font}")
    assert warning.startswith("the font lacks Ł U+0141 (LATIN CAPITAL LETTER L WITH STROKE) in")
    assert not warnings(f"text: Łukasz, font: ['{make_font('ukasz')}', Noto Sans]")


def test_other_words_are_judged_without_planning_again():
    def card(name):
        cues = [{"at": 0, "text": name}, {"at": 0, "caption": "June", "position": [0.5, 0.6]}]
        return load({"timeline": [{"at": 0, "show": "calm"}, *cues]})

    cues = plan(card("Mia  Zo")).cues
    assert not word_warnings(cues)
    assert len(word_warnings(replan_words(cues, card("Mia\nZoe")))) == 1


@pytest.mark.parametrize("size", ["1920x1080", "1080x1920", "1080x1080"])
@pytest.mark.parametrize(
    "template", sorted(catalog.TEMPLATES.glob("*.yaml")), ids=lambda path: path.stem
)
def test_no_name_spoils_a_template(template, size):
    variables = {"name", "names", "sender", "project", "version"} & set(read(template).variables)
    for name in NAMES if variables else NAMES[:1]:
        scene = load(template, dict.fromkeys(variables, name), size=size)
        assert word_warnings(plan(scene).cues) == []


def test_the_room_that_words_reserve_does_not_depend_on_them():
    def reserved(text):
        cues = [f"text: {text}, stagger: 0.1", f"caption: {text}"]
        cues.append(f"effect: sparkler, path: {{text: {text}, duration: 1, max_height: 0.2}}")
        return [box for cue in staged(*cues, top="duration: 9").cues for box in cue.reserved(0, 9)]

    short, long = reserved("Al"), reserved("Wolfgang Amadeus Mozart")
    assert short == long
    assert short[2][2:] == pytest.approx((75.6, 432, 1004.4, 648))


@pytest.mark.parametrize("scenery", ["none", "harbour"])
@pytest.mark.parametrize("words", ["text: %s", "effect: sparkler, path: {duration: 1, text: %s}"])
def test_words_in_their_default_places_keep_clear_of_each_other_and_the_ground(words, scenery):
    cues = (words % "Happy New Year to Maximiliane Jørgensen and all the family", "caption: June")
    planned = staged(*cues, top=f"size: 320x180, duration: 4, scenery: {scenery}")
    assert not word_warnings(planned.cues)
    for shown in (shown for cue in planned.cues for shown in cue.shown(0, 4)):
        assert (
            max(box.bottom for box in shown.subject.boxes(shown.center, None)) < planned.sky.horizon
        )
