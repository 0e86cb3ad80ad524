"""Making a whole card on the preview's page, driven in headless Chromium."""

from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest
from decoding import ffmpeg, rgba_frames, samples
from PIL import Image
from previewing import arguments_of, picture, save_two_colours, seek, shows, wait_until

from fireworks_render.pipeline import passes
from fireworks_render.preview import making, routes

PORTRAIT = "[data-variable=photo]"


def download(page, button):
    with page.expect_download() as started:
        page.click(button)
    path = Path("downloads", started.value.suggested_filename)
    started.value.save_as(path)
    return path


def test_from_the_gallery_to_a_video_that_equals_the_command_s(visit, fwrender):
    save_two_colours("us.png")
    ffmpeg("-f", "lavfi", "-i", "sine=duration=5", "song.wav")
    page = visit(source=None)
    wait_until(lambda: page.evaluate("document.querySelector('.frame img').naturalWidth") == 96)
    page.click("text=Tiny")
    page.wait_for_selector("body.drawn")
    assert shows(page, 2, source="tiny")  # This is the middle of the highlight.
    assert page.is_hidden("#tools")

    page.get_by_label("Name").fill("Mia")
    page.set_input_files(f"{PORTRAIT} [type=file]", "us.png")
    wait_until(lambda: page.evaluate("document.querySelector('.focus img').naturalWidth"))
    box = page.locator(".focus img").bounding_box()
    page.click(".focus img", position={"x": 0.9 * box["width"], "y": 0.5 * box["height"]})
    page.check("[value=lake]")
    page.check("[value=song]")
    page.select_option("#destination", "whatsapp")
    held = []
    page.route("**/may-upload", lambda route: held.append(route), times=1)
    with page.expect_request("**/may-upload"):
        page.set_input_files("#song-chooser-input", "song.wav")
    page.click("#make")  # The video must wait for the song, which is still on its way.
    held[0].continue_()
    video = download(page, "#download")

    options = "--var name=Mia --var photo=us.png --var focus=0.9,0.5 --scenery lake"
    assert fwrender(f"tiny {options} --music song.wav --for whatsapp -o own.mp4").status == 0
    assert video.read_bytes() == Path("own.mp4").read_bytes()
    red, _, blue, _ = rgba_frames(video)[5, 38, 14]
    assert blue > 200 > red  # The crop has kept the right side of the portrait.
    assert np.abs(samples(video)).max() > 0.01

    page.click("#tools-switch")
    assert fwrender(arguments_of(page.inner_text("#command"))).status == 0
    assert Path("tiny.mp4").read_bytes() == video.read_bytes()

    with ZipFile(download(page, "#download-scene")) as archive:
        archive.extractall("unpacked")
    page.server.stop()
    assert not page.server.folder.exists()
    assert fwrender("unpacked/tiny.yaml --for whatsapp -o unpacked.mp4").status == 0
    assert Path("unpacked.mp4").read_bytes() == video.read_bytes()


def test_a_gif_is_made_from_the_keyboard_and_an_edit_makes_it_stale(visit, fwrender):
    page = visit(source="tiny")
    page.focus("#as-video")
    for key in "ArrowRight", "Tab", "Space":
        page.keyboard.press(key)
    page.wait_for_selector("#download:focus")
    gif = download(page, "#download")
    assert fwrender("tiny -o own.gif").status == 0
    assert gif.read_bytes() == Path("own.gif").read_bytes()
    assert len(rgba_frames(gif)) == 8
    page.get_by_label("Name").fill("Bob")
    page.wait_for_selector("#make:visible")
    assert page.is_hidden("#download")
    assert download(page, "#earlier-download").read_bytes() == Path("own.gif").read_bytes()


def test_a_field_shows_its_moment_and_its_own_problem(visit):
    page = visit(source="tiny")
    page.get_by_label("From").fill("/ Mum & Dad /")
    page.wait_for_selector("[data-variable=name] .field-problem:text('Fill this in.')")
    assert shows(page, 3.5, {"name": "Sam", "sender": "/ Mum & Dad /"}, source="tiny")
    assert page.is_hidden("#problems")
    assert page.is_disabled("#make")
    assert page.inner_text("#making-note") == "Name: Fill this in."
    page.get_by_label("Name").fill("Mia")
    assert shows(page, 2, {"name": "Mia", "sender": "/ Mum & Dad /"}, source="tiny")
    page.wait_for_selector("#make:enabled")
    page.click("#reset")
    assert shows(page, 2, source="tiny")


def test_play_shows_the_whole_card_and_then_its_highlight_again(visit):
    page = visit(source="tiny")
    with page.expect_request("**/frame") as first:
        page.click("#play")
    assert first.value.post_data_json["frame"] == 0
    page.wait_for_selector("body:not(.playing)")
    assert shows(page, 2, source="tiny")


def test_a_damaged_or_huge_upload_is_refused_beside_its_field(visit, props, monkeypatch):
    monkeypatch.setattr(routes, "LARGEST_UPLOAD_BYTES", 1000)
    page = visit(source="tiny")
    before = picture(page)
    page.set_input_files(f"{PORTRAIT} [type=file]", props / "broken.png")
    refusal = page.wait_for_selector(f"{PORTRAIT} .field-problem:has-text('broken.png')")
    assert str(page.server.folder) not in refusal.inner_text()
    page.set_input_files(f"{PORTRAIT} [type=file]", props / "photo.png")
    page.wait_for_selector(f"{PORTRAIT} :text('photo.png is larger than the limit of 1 KB')")
    assert np.array_equal(picture(page), before)
    assert page.is_enabled("#make")
    assert list(page.server.routes.uploads.folder.iterdir()) == []


def test_dropped_photos_and_a_list_of_names_fill_their_cues(visit):
    Path("card.yaml").write_text("""
        size: 96x54
        fps: 10
        duration: 12
        vars: {photos: "", people: ""}
        timeline:
          - {at: 0, until: 6, if: $photos, slideshow: $photos}
          - {at: 7, if: $people, credits: $people}
    """)
    Path("us").mkdir()
    files = []
    for name, colour in ("10.png", "blue"), ("2.png", "red"):
        Image.new("RGB", (40, 30), colour).save(f"us/{name}")
        files.append([name, list(Path("us", name).read_bytes())])
    Path("people.txt").write_text("Ann\nBob\n")
    page = visit()
    transfer = page.evaluate_handle(
        """(files) => {
            const transfer = new DataTransfer();
            for (const [name, bytes] of files) {
                transfer.items.add(new File([new Uint8Array(bytes)], name));
            }
            return transfer;
        }""",
        files,
    )
    page.dispatch_event(".chooser.pictures", "drop", {"dataTransfer": transfer})
    page.wait_for_selector(".cue:has-text('slideshow')")
    page.set_input_files("[data-variable=people] [type=file]", "people.txt")
    page.wait_for_selector(".cue:has-text('credits')")
    for at in 1.5, 9:
        seek(page, at)
        assert shows(page, at, {"photos": "us", "people": "people.txt"})


@pytest.fixture
def held_render(monkeypatch):
    """A render stops at its second frame, until it is cancelled."""

    def control(threads, on_progress, cancelled):
        def hold(progress):
            on_progress(progress)
            if progress.frames_done == 2:
                cancelled.wait()

        return passes.Control(threads, hold, cancelled)

    monkeypatch.setattr(making, "Control", control)


def test_seeks_are_answered_during_a_render_and_cancel_leaves_nothing(visit, held_render):
    page = visit()
    page.click("#make")
    page.wait_for_selector("#making-note:has-text('3%')")
    seek(page, 2.5)
    assert shows(page, 2.5)
    page.click("#cancel")
    page.wait_for_selector("#make:visible")
    wait_until(lambda: [path.name for path in page.server.folder.iterdir()] == ["uploads"])


def test_a_failed_render_says_why_and_can_be_tried_again(visit, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    page = visit(source="tiny")
    with monkeypatch.context() as patch:
        patch.setattr(passes, "clip_writer", full_disk)
        page.click("#make")
        note = page.wait_for_selector("#making-note.failure").inner_text()
    assert "write tiny.mp4: No space left on device" in note
    page.click("#make")
    assert len(rgba_frames(download(page, "#download"))) == 40
