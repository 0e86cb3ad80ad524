"""Watching a scene on the preview's page, driven in headless Chromium."""

from pathlib import Path

import numpy as np
import pytest
from decoding import ffmpeg
from PIL import Image
from previewing import arguments_of, edit, picture, point_at, seek, shows, wait_until

NAME = "[data-variable=name] textarea"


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
    assert shows(page, 2.7)  # The shell has opened by then.
    assert page.inner_text("#chosen").startswith("card.yaml:6 - {at: 2, effect: peony")


def test_a_seek_does_not_wait_for_a_slow_earlier_one(visit):
    page = visit()
    held = []
    page.route("**/frame", lambda route: held.append(route), times=1)
    point_at(page, 1)
    page.mouse.down()
    point_at(page, 2.5)
    page.mouse.up()
    assert shows(page, 2.5)
    assert held[0].request.post_data_json["frame"] == 10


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
    assert page.is_disabled("#copy")
    assert page.is_disabled("#make")
    edit("<b>peony</b>", "willow")
    assert shows(page, 2.5)
    assert page.is_hidden("#problems"), page.inner_text("#problems")


def test_a_variable_a_seed_and_a_shape_and_the_command_that_renders_them(visit, fwrender):
    page = visit()
    name = "<i>'$5"
    seek(page, 4)
    page.fill(NAME, name)
    page.click("#next-seed")
    assert shows(page, 4, {"name": name}, seed=1)
    assert page.inner_text(".cue.words") == name
    page.check("[value=still]")
    page.click("#copy")
    assert fwrender(arguments_of(page.evaluate("navigator.clipboard.readText()"))).status == 0
    assert np.array_equal(Image.open("card.png").convert("RGB"), picture(page))
    page.check("[value='9:16']")
    assert shows(page, 4, {"name": name}, seed=1, size="540x960")
    assert "--size 9:16" in page.inner_text("#command")


def test_edits_survive_other_rows_and_a_reload_and_write_nothing(visit, folder):
    edit("{name: Mia}", "{name: Mia, tint: red}")
    edit("color: red", "color: $tint")
    Path("people.csv").write_text("name,seed\nAnn,\nBob,7\n")
    page = visit(data="people.csv")
    page.fill("[data-variable=tint] [type=color]", "#00ff00")
    page.fill(NAME, "Anne")
    page.press(NAME, "Enter")
    assert page.input_value(NAME) == "Anne"
    seek(page, 4)
    assert shows(page, 4, {"name": "Anne", "tint": "#00ff00"})
    page.fill("#row", "9")
    assert shows(page, 4, {"name": "Bob", "tint": "#00ff00"}, seed=7)
    assert page.inner_text("#command").endswith("--var name=Bob --var 'tint=#00ff00' --seed 7")
    page.press("#row", "ArrowUp")
    assert page.input_value("#row") == "1"
    page.reload()
    page.wait_for_selector("body.drawn")
    seek(page, 4)
    assert shows(page, 4, {"name": "Anne", "tint": "#00ff00"})
    assert sorted(path.name for path in folder.iterdir()) == ["card.yaml", "people.csv"]


def test_long_seeds_are_exact_and_an_edited_seed_belongs_to_its_row(visit):
    page = visit(seeds="12345678901234567,5")
    page.focus("#next-seed")
    page.keyboard.press("Space")  # It presses the button, and does not play.
    wait_until(lambda: page.inner_text("#command").endswith("--seed 12345678901234568"))
    assert page.get_attribute("#play", "aria-label") == "Play"
    page.keyboard.press("ArrowDown")
    wait_until(lambda: page.input_value("#seed") == "5")
    page.keyboard.press("M")
    assert page.get_attribute("#mute", "aria-pressed") == "true"


def test_the_playhead_returns_after_the_scene_was_briefly_shorter(visit):
    page = visit()
    seek(page, 4.5)
    edit("duration: 6", "duration: 4")
    assert shows(page, 3.9)
    edit("duration: 4", "duration: 6")
    assert shows(page, 4.5)


def test_warnings_are_in_view_on_half_a_screen(visit):
    edit("timeline:", "timeline:\n  - {at: 3, text: Hi, font: matrix, position: [0.5, 0.4]}")
    edit("hold: 1", "hold: 1, position: [0.5, 0.4]")
    page = visit()
    page.set_viewport_size({"width": 720, "height": 700})
    assert "overlaps" in page.inner_text("#warnings")
    for name in "#warnings", "#make":
        box = page.locator(name).bounding_box()
        assert box["y"] + box["height"] <= 700


def test_after_a_restart_the_page_matches_the_new_server(visit, serve):
    Path("people.csv").write_text("name\nAnn\nBob\n")
    page = visit(data="people.csv")
    page.click("#next-row")
    page.click("#play")
    port = page.server.server_address[1]
    page.server.stop()
    page.wait_for_selector(f"#stopped:visible:has-text('--port {port}')")
    assert page.get_attribute("#play", "aria-label") == "Play"
    assert page.is_hidden("#problems"), page.inner_text("#problems")
    edit("peony", "penny")
    serve(port=port)
    page.wait_for_selector("body.broken:not(.drawn)")
    assert page.is_disabled("#play")
    assert page.is_hidden("#rows")


def test_a_click_on_the_picture_copies_its_position(visit):
    page = visit()
    box = page.locator("#picture").bounding_box()
    page.mouse.click(box["x"] + 0.25 * box["width"], box["y"] + 0.8 * box["height"])
    assert page.inner_text("#pointer") == "position: [0.25, 0.8]"
    assert page.evaluate("navigator.clipboard.readText()") == "[0.25, 0.8]"


def test_the_time_is_also_told_in_the_song_s_bars_and_beats(visit):
    ffmpeg("-f", "lavfi", "-i", "sine=duration=9", "song.wav")
    edit("fps: 10", "fps: 10\nmusic: {file: song.wav, bpm: 120, start: 1}")
    page = visit()
    seek(page, 2.2)
    assert page.inner_text("#beat") == "bar 2 · beat 7.4"
    assert page.locator("#bar-numbers span").all_inner_texts() == ["bar 2", "bar 3", "bar 4"]
    assert page.locator("#waveform").bounding_box()["height"] > 10
