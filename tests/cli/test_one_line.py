"""Cards from one line: no scene, a template's name, and several sizes."""

import json
from pathlib import Path

import numpy as np
import pytest
from decoding import ffmpeg, streams
from PIL import Image

import fireworks_render as fw
from fireworks_render import catalog

SMALL = "--size 96x54 --fps 10"


def pixels(name):
    return np.asarray(Image.open(name).convert("RGB"))


def test_text_alone_is_a_card(fwrender):
    Path("card").write_text("not a scene")
    assert "Wrote card.mp4" in fwrender(f"--text Mia {SMALL} --to 1").err
    for text in "Mia", "$x":
        assert fwrender(f"--text {text} {SMALL} --at 5 -o {text}.png").status == 0
    assert (pixels("Mia.png") != pixels("$x.png")).any()


def test_a_typed_backslash_n_breaks_the_cards_line(fwrender):
    assert fwrender(rf"--text A\nB {SMALL} --at 3 -o typed.png").status == 0
    scene = fw.load(catalog.templates()["card"], {"text": "A\nB"}, size="96x54", fps=10)
    assert np.array_equal(pixels("typed.png"), fw.still(scene, 3)[..., :3])


def test_a_song_alone_is_a_show_under_its_name(fwrender):
    ffmpeg("-f", "lavfi", "-i", "sine=duration=4:beep_factor=4", "tune.wav")
    (made,) = json.loads(fwrender(f"--music tune.wav {SMALL} --json").out)["outputs"]
    assert (made["path"], made["sound"]) == ("tune.mp4", True)
    assert made["frames"] >= 40
    assert "--music: ok" in fwrender("check --music tune.wav").err
    assert fwrender(f"--music tune.wav {SMALL} --no-audio --to 1 -o silent.mp4").status == 0
    assert streams(Path("silent.mp4")).keys() == {"Video"}


def test_scenery_and_music_change_a_scene(fwrender):
    ffmpeg("-f", "lavfi", "-i", "sine=duration=2", "tune.wav")
    assert fwrender("card.yaml --scenery lake --at 0.6").status == 0
    assert np.array_equal(pixels("card.png"), fw.still(fw.load("card.yaml", scenery="lake"), 0.6))
    assert (pixels("card.png") != fw.still("card.yaml", 0.6)).any()
    Path("card.yaml").write_text(Path("card.yaml").read_text() + "sound: false\n")
    assert "sound" not in fwrender("card.yaml").err
    assert "sound" in fwrender("card.yaml --music tune.wav").err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Glückwunsch!", "fwrender --text 'Glückwunsch!'"),
        ("birthdy", "did you mean 'birthday'"),
        ("song.mp3", "fwrender --music song.mp3"),
        ("--size 720p", "give a scene"),
        ("card.yaml --text Hi", "--var"),
        ("--text Hi card.yaml", "--var"),
        ("--text Happy Birthday", '--text "Happy Birthday"'),
        ("--text=Happy New Year! -o a.mp4", "--text 'Happy New Year!'"),
        ("check --text Happy Birthday", '--text "Happy Birthday"'),
        ("birthday --var name=Mary Ann", '--var "name=Mary Ann"'),
        ("card.yaml --max-size 1MB -oa.mp4 --max-size=2MB -o b.mp4", "--max-size is given 2 times"),
        ("card.yaml --size 16:9 --size 1:1 -o a.mp4", "needs {size}"),
        ("card.yaml --size 16:9 --size 1080p", "the same file"),
        ("card.yaml --size 16:9 --size wide", "--size"),
        ("card.yaml --size 16:9 --size 1:1 --for reels", "only one size"),
        ("card.yaml --size 64x36 --size 65x36", "even"),
        ("new birthday --var nmae=Mia", "did you mean 'name'"),
    ],
)
def test_a_wrong_guess_gets_the_right_command(fwrender, folder, line, message):
    ran = fwrender(line)
    assert ran.status == 2
    assert message in ran.err
    assert [path.name for path in folder.iterdir()] == ["card.yaml"]


def test_a_template_works_by_name_unless_a_file_has_it(fwrender):
    Path("birthday").mkdir()
    assert fwrender(f"birthday --var name=Mia {SMALL} --at 5").status == 0
    expected = fw.load(catalog.templates()["birthday"], {"name": "Mia"}, size="96x54", fps=10)
    assert np.array_equal(pixels("birthday.png"), fw.still(expected, 5))
    assert "for your own scene, give card.yaml" in fwrender("check card").err
    Path("card.yaml").rename("wedding")
    assert "wedding: ok, 1 s" in fwrender("check wedding").err


def test_with_a_template_files_are_found_from_the_current_folder(fwrender):
    Image.new("RGB", (8, 8), "red").save("mine.png")
    assert Path("mine.png").resolve() in fw.load("company-card", {"logo": "mine.png"}).files
    Path("a.csv").write_text("name,logo\nAnn,mine.png\nBob,\n")
    assert "2 rendered" in fwrender(f"batch company-card --data a.csv {SMALL} --at 4").err
    assert str(Path("no.png").resolve()) in fwrender("check company-card --var logo=no.png").err


def test_new_writes_no_samples_once_it_is_given_a_variable(fwrender):
    assert "fwrender a.yaml --var names=..." in fwrender("new wedding --var logo= -o a.yaml").err
    assert "sample" not in Path("a.yaml").read_text()
    assert "'names' has no value" in fwrender("check a.yaml").err
    assert (
        fw.load("a.yaml", {"names": "Al"}).timeline == fw.load("wedding", {"names": "Al"}).timeline
    )


def test_new_writes_values_as_they_were_typed(fwrender):
    Image.new("RGB", (8, 8), "red").save("mine.png")
    values = {"name": 'Zoë:#"$5",}🎉$x', "logo": "mine.png"}
    given = " ".join(f"--var {name}={value}" for name, value in values.items())
    assert fwrender(f"new company-card -o cards/a.yaml {given}").status == 0
    assert fw.load("cards/a.yaml").timeline == fw.load("company-card", values).timeline


def test_each_size_is_its_own_render(fwrender):
    ran = fwrender("card.yaml --size 64x36 --size 36x64 --at 0.6 --json")
    names = [output["path"] for output in json.loads(ran.out)["outputs"]]
    assert names == ["card-64x36.png", "card-36x64.png"]
    assert np.array_equal(pixels(names[1]), fw.still(fw.load("card.yaml", size="36x64"), 0.6))


def test_the_size_in_a_name_is_that_of_the_file():
    results = fw.render("card.yaml", "{size}.png", "{size}.gif", sizes=["4:5", "1:1"], end=0.1)
    assert [it.path for it in results] == [f"{it.width}x{it.height}.{it.format}" for it in results]
    assert (len(results), results[0].path) == (4, "1080x1350.png")


def test_a_batch_in_several_sizes():
    rows, sizes = [{"hue": "red", "size": "XL"}], ["64x36", "36x64"]

    def outputs(*names, **options):
        done = fw.batch("card.yaml", rows, *names, **options)
        assert done.rendered == 1
        assert all((done.folder / name).exists() for name in done.rows[0].outputs)
        return done.rows[0].outputs

    assert outputs(sizes=sizes) == ("1-64x36.mp4", "1-36x64.mp4")
    assert fw.batch("card.yaml", rows, sizes=sizes).up_to_date == 1
    assert outputs("out/{size}.mp4", sizes=sizes) == ("64x36.mp4", "36x64.mp4")
    assert outputs("out/{size}.mp4", sizes=sizes[:1])[0] == "XL.mp4"


def test_check_takes_text(fwrender):
    assert fwrender(r"check --text A\nB").err.startswith("--text: ok, ")
    assert "give a scene" in fwrender("check").err
    Path("a.csv").write_text("name\nAda\n")
    assert "ok, 1 row" in fwrender("check --text Hi,$name --data a.csv").err
    assert fwrender("check --text Hi,$nmae --data a.csv").status == 2


def test_a_batch_fills_columns_into_text(fwrender):
    Path("a.csv").write_text("name\nAda\n$5\n")
    assert fwrender(rf"batch --text Hi\n$name --data a.csv {SMALL} --at 5").status == 0
    for row, name in enumerate(["Ada", "$5"], 1):
        scene = fw.load(catalog.templates()["card"], {"text": f"Hi\n{name}"}, size="96x54", fps=10)
        assert np.array_equal(pixels(f"card/{row}.png"), fw.still(scene, 5))
    assert fwrender(rf"--text Hi\n$name --var name=Ada {SMALL} --at 5").status == 0
    assert np.array_equal(pixels("card.png"), pixels("card/1.png"))
