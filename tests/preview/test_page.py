"""The preview's page, driven in headless Chromium."""

import base64
import io
import shlex
from pathlib import Path

import numpy as np
import pytest
from decoding import ffmpeg
from PIL import Image

import fireworks_render as fw
from fireworks_render.cli.app import run

PATIENCE_MS = 120_000  # The first frame may compile the kernels. Only a failure waits this long.


@pytest.fixture
def visit(browser, serve):
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    page, errors = context.new_page(), []
    page.set_default_timeout(PATIENCE_MS)
    page.on("pageerror", lambda error: errors.append(error))

    def open_page(*data, **options):
        page.goto(serve(*data, **options).url)
        page.wait_for_selector("body.drawn, body.broken")
        return page

    yield open_page
    context.close()
    assert errors == []


def picture(page):
    url = page.evaluate("picture.toDataURL()")
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(url.split(",")[1]))).convert("RGB"))


def shows(page, at, variables=None, **overrides):
    """Wait until the picture is, bit for bit, the still of that moment."""
    expected = fw.still(fw.load("card.yaml", variables, **overrides), at)
    for _ in range(PATIENCE_MS // 50):
        if np.array_equal(picture(page), expected):
            return page.inner_text("#seconds") == f"{at:.2f}"
        page.wait_for_timeout(50)
    return False


def point_at(page, seconds):
    box = page.locator("#ruler").bounding_box()
    page.mouse.move(box["x"] + box["width"] * seconds / 6, box["y"] + 5)


def seek(page, seconds):
    point_at(page, seconds)
    page.mouse.down()
    page.mouse.up()


def edit(old, new):
    Path("card.yaml").write_text(Path("card.yaml").read_text().replace(old, new))


def test_seeking_by_pointer_keys_and_cue(visit):
    page = visit()
    seek(page, 2.5)
    assert shows(page, 2.5)
    for key, at in ("ArrowRight", 2.6), ("Shift+ArrowLeft", 1.6), ("End", 5.9):
        page.keyboard.press(key)
        assert shows(page, at)
    ruler, bar = (page.locator(name).bounding_box() for name in ("#ruler", ".cue.effect"))
    assert (bar["x"] - ruler["x"]) / ruler["width"] == pytest.approx(0.5 / 6, abs=0.002)
    page.click(".cue.effect")
    assert shows(page, 2)
    assert page.inner_text("#chosen").startswith("card.yaml:6 - {at: 2, effect: peony")


def test_scrubbing_asks_only_for_the_latest_frame(visit):
    page, held = visit(), []
    page.route("**/frame", lambda route: held.append(route))
    point_at(page, 1)
    page.mouse.down()
    for tenths in range(11, 26):
        point_at(page, tenths / 10)
    page.mouse.up()
    with page.expect_request("**/frame") as following:
        (first,) = held
        first.continue_()
    assert [first.request.post_data_json["frame"], following.value.post_data_json["frame"]] == [
        10,
        25,
    ]


def test_playing_is_heard_and_ends_on_the_last_frame(visit):
    page = visit()
    page.evaluate("""() => {
        const start = AudioBufferSourceNode.prototype.start;
        window.loudest = 0;
        AudioBufferSourceNode.prototype.start = function (...times) {
            loudest = this.buffer.getChannelData(0).reduce((a, b) => Math.max(a, b), loudest);
            start.apply(this, times);
        };
        window.painted = [];
        new MutationObserver(() => painted.push(+picture.dataset.frame))
            .observe(picture, {attributeFilter: ["data-frame"]});
    }""")
    page.keyboard.press("Space")
    page.wait_for_selector("body.playing")
    page.wait_for_selector("body:not(.playing)")
    assert shows(page, 5.9)
    painted = page.evaluate("painted")
    assert painted == sorted(painted)
    assert len(set(painted)) > 3
    assert page.evaluate("loudest") > 0.01


def test_saves_refresh_the_same_moment_and_a_broken_one_keeps_the_picture(visit):
    page = visit()
    seek(page, 2.5)
    Image.new("RGB", (16, 9), "navy").save("sky.png")
    edit("fps: 10", "fps: 10\nbackground: sky.png")
    assert shows(page, 2.5)
    Image.new("RGB", (16, 9), "maroon").save("sky.png")
    assert shows(page, 2.5)
    good = picture(page)
    assert good[0, 0].argmax() == 0

    edit("peony", "<b>peony</b>")
    page.wait_for_selector("#problems:visible")
    assert page.inner_text("#problems b") == "card.yaml:7"
    assert page.inner_text("#problems mark") == "<b>peony</b>"
    assert np.array_equal(picture(page), good)
    edit("<b>peony</b>", "willow")
    assert shows(page, 2.5)
    assert page.is_hidden("#problems")


def test_a_variable_a_seed_and_a_shape_and_the_command_that_renders_them(visit):
    page, name = visit(), "<i>'$5"
    seek(page, 4)
    page.fill("[name=name]", name)
    page.click("#seed-on")
    assert shows(page, 4, {"name": name}, seed=1)
    assert page.inner_text(".cue.words") == name
    page.click("text=This frame")
    page.click("#copy")
    with pytest.raises(SystemExit):
        run(shlex.split(page.evaluate("navigator.clipboard.readText()"))[1:])
    assert np.array_equal(Image.open("card.png").convert("RGB"), picture(page))
    page.click("text=9:16")
    assert shows(page, 4, {"name": name}, seed=1, size="540x960")
    assert "--size 9:16" in page.inner_text("#command")


def test_stepping_through_rows_writes_nothing(visit, folder):
    Path("people.csv").write_text("name,seed\nAnn,\nBob,7\n")
    page = visit("people.csv")
    seek(page, 4)
    assert shows(page, 4, {"name": "Ann"})
    page.click("#row-on")
    assert shows(page, 4, {"name": "Bob"}, seed=7)
    assert page.inner_text("#command") == "fwrender card.yaml --var name=Bob --seed 7"
    page.fill("#row", "9")
    page.press("#row", "Enter")
    assert page.input_value("#row") == "2"
    assert sorted(path.name for path in folder.iterdir()) == ["card.yaml", "people.csv"]


def test_a_click_on_the_picture_copies_its_position(visit):
    page = visit()
    box = page.locator("#picture").bounding_box()
    page.mouse.click(box["x"] + 0.25 * box["width"], box["y"] + 0.8 * box["height"])
    assert page.inner_text("#pointer") == "position: [0.25, 0.8]"
    assert page.evaluate("navigator.clipboard.readText()") == "[0.25, 0.8]"


def test_the_time_is_also_told_in_the_song_s_beats(visit):
    ffmpeg("-f", "lavfi", "-i", "sine=duration=9", "song.wav")
    edit("fps: 10", "fps: 10\nmusic: {file: song.wav, bpm: 120, start: 1}")
    page = visit()
    seek(page, 2.2)
    assert page.inner_text("#beat") == "beat 7.4"
    assert page.locator("#waveform").bounding_box()["height"] > 10
