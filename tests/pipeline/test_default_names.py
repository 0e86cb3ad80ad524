"""A name that the user did not choose replaces only a file that fwrender has made."""

from pathlib import Path

import pytest
from decoding import ffmpeg
from PIL import Image
from pipeline.scenes import loud, tiny

import fireworks_render as fw

DEFAULTS = [
    ("scene.mp4", {}),
    ("scene.gif", {"destination": "email"}),
    ("scene.png", {"at": 0.5}),
    ("scene.png", {"contact_sheet": True}),
    ("scene-32x18.mp4", {"sizes": ["64x36", "32x18"]}),
]


@pytest.mark.parametrize(("name", "options"), DEFAULTS)
def test_a_default_name_replaces_an_earlier_render(name, options):
    fw.render(loud(), **options)
    earlier = Path(name).read_bytes()
    fw.render(tiny(), **options)
    fw.render(tiny(background="red"), **options)
    assert Path(name).read_bytes() != earlier


@pytest.mark.parametrize(("name", "options"), DEFAULTS)
@pytest.mark.parametrize("is_readable", [True, False])
def test_a_default_name_keeps_a_users_file(name, options, is_readable):
    if is_readable:
        ffmpeg("-f", "lavfi", "-i", "testsrc2=s=64x64", "-frames:v", 1, name)
    else:
        Path(name).write_text("fwrender")
    own = Path(name).read_bytes()
    with pytest.raises(fw.SceneError, match="with -o"):
        fw.render(tiny(), **options)
    assert Path(name).read_bytes() == own


def test_an_edited_render_is_the_users_file():
    fw.render(tiny(), "made.mp4")
    ffmpeg("-i", "made.mp4", "-t", 0.5, "-c", "copy", "scene.mp4")
    with pytest.raises(fw.SceneError, match="not marked as made by fwrender"):
        fw.render(tiny())
    fw.render(tiny(), "scene.mp4")


def test_a_song_in_a_video_is_not_replaced_by_its_show(fwrender):
    fw.render(loud(), "party.mp4")
    ran = fwrender("--music party.mp4")
    assert ran.status == 2
    assert "choose another name with -o" in ran.err


def test_every_format_names_its_maker():
    videos = ["a.mp4", "a.webm", "a.mov", "a.y4m"]
    pictures = {"a.gif": "comment", "a.jpg": "comment", "a.webp": "xmp"}
    pictures |= dict.fromkeys(["a.png", "a.apng"], "Software")
    fw.render(loud(), *videos, *pictures)
    for name in videos:
        assert b"fwrender" in Path(name).read_bytes()
    for name, field in pictures.items():
        with Image.open(name) as picture:
            assert "fwrender" in str(picture.info[field])
