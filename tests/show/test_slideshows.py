"""Photos that are shown in turn."""

import tracemalloc
from fractions import Fraction
from pathlib import Path

import numpy as np
import pillow_heif
import pytest
from PIL import ExifTags, Image
from stage import dressed, near, reel, refusal, shots, staged

import fireworks_render as fw
from fireworks_render.batches.executors.assets import assets_of
from fireworks_render.draw.frames import FrameFormat, draw_frames
from fireworks_render.music import Song
from fireworks_render.music.song import Beat
from fireworks_render.pipeline.watching import Watcher
from fireworks_render.show.cues.slideshows import arrival_times
from fireworks_render.show.plan import plan
from fireworks_render.show.shots import Caption, Shot
from fireworks_render.show.word_warnings import word_warnings

# The bursts are black, so that only the photos can be seen.
SHOW = "slideshow: us, position: [0.5, 0.5], launch: false, color: black"


def photo(name, color="red", size=(60, 40), **options):
    Path("us").mkdir(exist_ok=True)
    Image.new("RGB", size, color).save(f"us/{name}", **options)


def slides(planned):
    return [shot for shot in shots(planned) if isinstance(shot, Caption)]


def test_a_folder_is_read_in_natural_order_without_its_clutter():
    for name in ("IMG_10.JPG", "img_9.png", "IMG_100.webp", "Église.png", ".hidden.png"):
        photo(name)
    for name in ("._IMG_10.JPG", ".DS_Store", "Thumbs.db", "IMG_10.MOV", "IMG_10.CR2"):
        Path("us", name).write_bytes(b"\0\5\26\7")
    Path("us/old.jpg").mkdir()
    names = [slide.subject.content.name for slide in slides(staged(SHOW))]
    assert names == ["Église.png", "img_9.png", "IMG_10.JPG", "IMG_100.webp"]


def test_each_photo_is_whole_upright_and_framed_in_its_turn():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    photo("1.png", "red", (300, 50))
    photo("2.jpg", "lime", (80, 40), exif=exif)
    pillow_heif.from_pillow(Image.new("RGB", (64, 64), "blue")).save("us/3.heic")
    planned = staged(f"{SHOW}, until: 9, border: white", top="size: 216x216, background: black")
    frames = reel(planned, [75, 165, 245])[..., :3]
    for channel, (frame, aspect) in enumerate(zip(frames, (6, 0.5, 1), strict=True)):
        is_photo = (frame[..., channel] > 200) & (frame.min(axis=2) < 128)
        width, height = is_photo.any(axis=0).sum(), is_photo.any(axis=1).sum()
        assert width / height == pytest.approx(aspect, rel=0.05)
        assert frame[108, : is_photo[108].argmax()].min(axis=1).max() > 200  # The white frame.


def test_the_zoom_is_smooth_and_does_not_shimmer():
    Path("us").mkdir()
    noise = np.random.default_rng(1).integers(60, 200, (400, 600), np.uint8)
    Image.fromarray(noise).save("us/noise.png")
    planned = staged(f"{SHOW}, until: 9", top="size: 216x216, background: transparent")
    frames = reel(planned, range(120, 160))
    widths = frames[:, 108, :, 3].sum(axis=1) / 255
    steps = np.diff(widths)
    assert 0.02 < steps.min() <= steps.max() < 0.16  # Pixels a frame: it never jumps or pauses.
    detail = frames[:, 90:126, 150:180, 1].std(axis=(1, 2))
    assert np.ptp(detail) < 0.12 * detail.mean()
    assert np.abs(reel(planned, [140])[0] - frames[20]).max() <= 1


def test_a_burst_comes_with_each_photo_and_shows_leave_room():
    for number in range(3):
        photo(f"{number}.png")
    planned = dressed("at: 1, until: 13, slideshow: us", "at: 0, until: 13, show: celebration")
    bursts = [shot for shot in shots(planned) if isinstance(shot, Shot) and len(shot.route) == 1]
    assert [shot.start for shot in bursts if not shot.dims_near_words] == [1, 5, 9]
    x, y = slides(planned)[0].center
    others = [shot.route[0] for shot in bursts if shot.dims_near_words and 1 < shot.start < 12]
    assert len(others) > 10
    assert not [place for place in others if abs(place.x - x) < 350 and abs(place.y - y) < 230]


@pytest.mark.parametrize(("count", "step"), [(8, 2.0), (18, 2.0), (30, 0.5)])
def test_photos_arrive_on_bar_lines_or_on_beats_if_bars_are_too_long(count, step):
    beats = tuple(Beat(0.3 + number / 2, number % 4 + 1) for number in range(100))
    times = np.array(arrival_times(count, 1, 41, Song(0, 50, 0, 50, b"", beats)))
    assert (times - 0.3) / step == near(np.round((times - 0.3) / step), 1e-6)
    assert np.abs(np.diff([*times, 41]) - 40 / count).max() <= step


def test_photos_go_on_evenly_after_the_song():
    beats = tuple(Beat(number / 2, number % 4 + 1) for number in range(20))
    assert arrival_times(4, 0, 30, Song(0, 10, 0, 10, b"", beats)) == [0, 8, 15, 22.5]


def test_the_last_photo_stays_unless_there_is_an_until():
    photo("1.png")
    photo("2.png", "blue")
    assert slides(staged(SHOW))[-1].stop == 8
    assert reel(staged(SHOW, top="duration: 5"), [149])[0, 54, 54, :3].tolist() == [0, 0, 255]
    looped = reel(staged(SHOW, top="duration: 5, loop: true"), [3, 30, 153])
    assert (looped[0] == looped[2]).all()
    assert looped[1, 54, 54, :3].tolist() == [255, 0, 0]


def test_memory_does_not_grow_with_the_number_of_photos():
    def peak(count):
        for number in range(count):
            photo(f"{number}.png")
        planned = staged(f"{SHOW}, until: {count}", top="size: 216x216")
        form = FrameFormat(216, 216, Fraction(2), False, True)
        tracemalloc.start()
        for _ in draw_frames(planned, form, range(2 * count), 1):
            pass
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(2)
    few = peak(8)
    assert peak(32) < few + 500_000  # Each photo that was kept would add over 100 kB.


def test_mistakes_are_located_before_any_work():
    assert "no folder or file 'us'" in refusal(SHOW)
    Path("us").mkdir()
    assert "has no photos" in refusal(SHOW)
    noise = np.random.default_rng(1).integers(0, 256, (99, 99, 3), np.uint8)
    Image.fromarray(noise).save("us/cut.jpg")
    Path("us/cut.jpg").write_bytes(Path("us/cut.jpg").read_bytes()[:3000])
    assert "cut.jpg is damaged" in refusal(SHOW)
    for name in ("cut.jpg", "2.png", "3.png"):
        photo(name)
    assert "3 photos need at least 3 s" in refusal(f"{SHOW}, until: 2")
    Path("us/4.dng").touch()
    assert "4.dng is in a format that cannot be read" in refusal(SHOW)


def test_the_photos_are_shipped_to_workers_and_a_new_one_is_noticed():
    photo("1.png")
    scene = staged(SHOW).scene
    assert assets_of(scene) == [Path("us/1.png").resolve()]
    watcher = Watcher(scene.files)
    photo("2.png")
    assert [watcher.has_changed(), watcher.has_changed()] == [False, True]


def test_a_batch_renders_again_when_a_photo_changes(fwrender):
    photo("1.png")
    Path("rows.csv").write_text("photos\nus\n")
    Path("film.yaml").write_text("{size: 32x32, timeline: [{at: 0, slideshow: $photos}]}")

    def middle_color():
        assert fwrender("batch film.yaml --data rows.csv -o out/{row}.png --at 2").status == 0
        (still,) = Path("out").glob("*.png")
        return Image.open(still).getpixel((16, 14))[:3]

    assert middle_color() == (255, 0, 0)
    photo("1.png", "blue")
    assert middle_color() == (0, 0, 255)


@pytest.mark.parametrize("size", ["landscape", "portrait", "square"])
def test_the_wedding_becomes_a_film(size):
    for number, shape in enumerate([(60, 40), (40, 60), (90, 20)]):
        photo(f"{number}.png", size=shape)
    given = {"names": "Ana & Leo", "date": "1 May", "photos": "us", "photo": "us/1.png"}
    planned = plan(fw.load("wedding", given, size=size))
    assert planned.duration == 60
    assert sum(slide.subject.style.is_slide for slide in slides(planned)) == 3
    assert word_warnings(planned.cues) == []
