from pathlib import Path

import pytest
from decoding import frame_times, picture_types, rgba_frames, samples, streams
from pipeline.scenes import loud, names, tiny

import fireworks_render as fw
from fireworks_render.catalog import read_data
from fireworks_render.pipeline.destinations import format_bytes, parse_bytes
from fireworks_render.pipeline.request import read_request
from fireworks_render.pipeline.targets import choose_targets
from fireworks_render.show.plan import plan


@pytest.mark.parametrize(
    ("text", "size"),
    [("5MB", 5_000_000), ("1.5 mb", 1_500_000), ("500k", 500_000), ("8MiB", 8 << 20), (4096, 4096)],
)
def test_sizes_are_read_as_written(text, size):
    assert parse_bytes(text) == size


def test_sizes_are_shown_to_three_figures():
    shown = [format_bytes(size) for size in (999, 1234, 128_000, 999_900, 16_000_000)]
    assert shown == ["999 bytes", "1.23 KB", "128 KB", "1 MB", "16 MB"]


@pytest.mark.parametrize(
    ("name", "share"),
    [("a.mp4", 0.6), ("a.mp4", 0.25), ("a.gif", 0.5), ("a.gif", 0.1), ("a.webp", 0.3)],
)
def test_a_fitted_file_is_just_under_the_limit_and_as_long(name, share):
    scene = tiny(size="256x144", fps=25)
    (plain,) = fw.render(scene, name)
    limit = int(plain.bytes * share)
    (fitted,) = fw.render(scene, name, max_size=limit)
    assert 0.7 * limit <= Path(name).stat().st_size == fitted.bytes <= limit
    assert fitted.reduced
    assert rgba_frames(Path(name)).shape == (fitted.frames, fitted.height, fitted.width, 4)
    assert fitted.frames / fitted.fps >= 1


def test_sound_gives_way_when_it_is_most_of_the_file():
    (plain,) = fw.render(loud(), "a.mp4")
    (fitted,) = fw.render(loud(), "a.mp4", max_size=int(plain.bytes * 0.7))
    assert 0.49 <= fitted.bytes / plain.bytes <= 0.7
    assert any(choice.startswith("sound") for choice in fitted.reduced)
    assert len(samples(Path("a.mp4"))) == 48_000


def test_a_file_that_fits_is_left_alone():
    fw.render(tiny(), "plain.mp4")
    (result,) = fw.render(tiny(), "a.mp4", max_size="1MB")
    assert result.reduced == ()
    assert Path("a.mp4").read_bytes() == Path("plain.mp4").read_bytes()


def test_a_limit_out_of_reach_gives_the_smallest_size_and_writes_nothing(folder):
    with pytest.raises(fw.RenderError, match=r"smallest size reached was [\d.]+ KB"):
        fw.render(tiny(), "new/a.mp4", max_size="100 bytes")
    assert names(folder) == []


@pytest.mark.parametrize(("name", "rules"), read_data("destinations.yaml").items())
def test_every_destination_is_within_its_limits(name, rules):
    scene = tiny(duration=3, fps=10) if name == "reels" else tiny(duration=2.5, fps=25)
    (result,) = fw.render(scene, destination=name)
    path = Path(f"scene.{rules['formats'][0]}")
    count, height, width = result.frames, result.height, result.width
    if name == "reels":  # Too large to decode whole.
        assert f"{width}x{height}" in streams(path)["Video"]
        assert len(frame_times(path)) == count
    else:
        assert rgba_frames(path).shape == (count, height, width, 4)
    limit = rules["max_size"]["gif"] if name == "email" else rules["max_size"]
    assert path.stat().st_size <= parse_bytes(limit)
    assert [width, height] == rules.get("size", [64, 36])
    assert count <= rules.get("most_frames", count)
    assert count / result.fps >= scene.duration
    if "lowest_fps" in rules:
        assert frame_times(path)[1] <= 1 / 22.99
    if name == "whatsapp":
        assert "(Main)" in streams(path)["Video"]
        assert "B" not in picture_types(path)


def test_reels_refuses_a_clip_that_is_too_short():
    with pytest.raises(fw.SceneError, match="3 to 900 s, not 1 s; set --duration"):
        fw.render(tiny(duration=1), destination="reels")


@pytest.mark.parametrize(
    ("options", "gif", "mp4"),
    [
        ({"max_size": "gif=1MB"}, 10**6, None),
        ({"max_size": ["mp4=5MB", "2MB"]}, 2 * 10**6, 5 * 10**6),
        ({"max_size": {".GIF": 4000, "mp4": "1MiB"}}, 4000, 2**20),
        ({"destination": "email"}, 10**6, 18 * 10**6),
        ({"destination": "email", "max_size": "5MB"}, 10**6, 5 * 10**6),
        ({"destination": "discord"}, 20 * 2**20, 20 * 2**20),
    ],
)
def test_each_format_gets_its_own_limit(options, gif, mp4):
    request = read_request(tiny(), ["a.gif", "a.mp4"], options)
    assert [target.max_bytes for target in choose_targets([plan(tiny())], request)] == [gif, mp4]


def test_a_limit_for_one_format_leaves_the_others_alone():
    scene = tiny(size="256x144")
    plain_gif, plain_mp4 = fw.render(scene, "a.gif", "a.mp4")
    limit = min(plain_gif.bytes, plain_mp4.bytes) // 2
    gif, mp4 = fw.render(scene, "a.gif", "a.mp4", max_size=f"gif={limit}")
    assert gif.bytes <= limit
    assert mp4 == plain_mp4


@pytest.mark.parametrize(
    ("limit", "message"), [("gif=1MB", "no such output"), ("gfi=1MB", "did you mean 'gif'")]
)
def test_a_limit_for_a_format_that_is_not_written_is_refused(limit, message):
    with pytest.raises(fw.SceneError, match=message):
        fw.render(tiny(), "a.mp4", max_size=limit)


@pytest.mark.parametrize(
    ("keys", "output", "is_advised"),
    [({}, "a.gif", True), ({"highlight": "0..1"}, "a.gif", False), ({}, "a.mp4", False)],
)
def test_mail_advises_on_a_first_frame_that_nobody_chose(caplog, keys, output, is_advised):
    fw.render(tiny(**keys), output, destination="email")
    assert ("Outlook" in caplog.text) == is_advised
