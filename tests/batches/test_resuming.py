"""The manifest and the index: re-runs, failures, kills and shards."""

import json
import shutil
import signal
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote

import pytest
from batches.cards import CARD, leftovers, manifest, named, start, statuses, videos, wait_for
from PIL import Image

import fireworks_render as fw
from fireworks_render.batches.executors import tasks
from fireworks_render.cli.app import run

NAMES = "ABCDEFGH"
COMMAND = "batch card.yaml --data people.csv -o out/{name}.mp4 --threads 1 --quiet"


@pytest.fixture(autouse=True)
def people(folder):
    Path("people.csv").write_text("\n".join(["name", *NAMES]))


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    """The videos of a run that nothing disturbs."""
    folder = tmp_path_factory.mktemp("undisturbed")
    (folder / "card.yaml").write_text(CARD)
    fw.batch(folder / "card.yaml", named(*NAMES), folder / "{name}.mp4", threads=1)
    return videos(folder)


def test_the_manifest():
    fw.batch("card.yaml", [{"name": "Zoë", "email": "private"}])
    facts = manifest("card")
    assert facts["rows"][0].pop("seconds") > 0
    row = {"row": 1, "variables": {"name": "Zoë"}, "seed": "0", "outputs": ["1.mp4"]}
    row |= {"status": "done", "bytes": Path("card/1.mp4").stat().st_size, "error": None}
    assert facts == {"generator": "fwrender batch", "version": 1, "scene": "card", "rows": [row]}


def test_a_default_that_is_written_out_counts_as_a_change():
    fw.batch("card.yaml", named("A"), "out/{row}.png", at=4.5)
    Path("card.yaml").write_text(CARD.replace("effect: peony", "effect: peony, if: true"))
    assert fw.batch("card.yaml", named("A"), "out/{row}.png", at=4.5).rendered == 1


def test_a_file_of_the_same_size_from_another_batch_is_not_up_to_date():
    both = "out/{row}.y4m", "out/{row}.mp4"
    fw.batch("card.yaml", named("A"), *both)
    first = Path("out/1.y4m").read_bytes()
    fw.batch("card.yaml", named("B"), both[0])
    assert Path("out/1.y4m").read_bytes() != first
    fw.batch("card.yaml", named("A"), *both)
    assert Path("out/1.y4m").read_bytes() == first


def test_a_re_run_does_only_what_is_missing_or_changed(folder, monkeypatch):
    Path("card.yaml").write_text(f"{CARD}background: $photo\n")
    rows = [{"name": name, "photo": f"{name}.png"} for name in "AB"]
    for row in rows:
        Image.new("RGB", (8, 8), "navy").save(row["photo"])

    def rendered(**options):
        return fw.batch("card.yaml", rows, "out/{row}.png", **{"at": 5} | options).rendered

    assert [rendered(), rendered(), rendered(threads=1), rendered(force=True)] == [2, 0, 0, 2]
    Path("card.yaml").write_text(f"# A comment.\n{CARD}background: $photo\n")
    Path("A.png").touch()
    monkeypatch.chdir(shutil.copytree(folder, folder.with_name(f"{folder.name}-moved")))
    assert rendered() == 0
    for change in (
        lambda: Image.new("RGB", (8, 8), "teal").save("A.png"),
        lambda: rows[1].update(name="Bo"),
        lambda: Path("out/1.png").unlink(),
        lambda: Path("out/2.png").write_text("cut short"),
        lambda: next(Path("out/.fwrender/rows").iterdir()).write_text("{"),
    ):
        change()
        assert rendered() == 1
    assert rendered(at=4) == 2
    Path("card.yaml").write_text(f"{CARD}background: $photo\nseed: 2\n")
    assert rendered(at=4) == 2


def test_a_row_that_fails_does_not_stop_the_others(monkeypatch, capsys):
    write_frames = tasks.write_frames

    def failing(targets, *rest):
        if targets[0].output.name == "out/B.mp4" and targets[0].frames[0] == 40:
            raise OSError(28, "No space left on device")
        write_frames(targets, *rest)

    Path("people.csv").write_text("name\nA\nB\nC\n")
    with monkeypatch.context() as patch, pytest.raises(SystemExit) as ended:
        patch.setattr(tasks, "write_frames", failing)
        run([*COMMAND.split(), "--json"])
    report = json.loads(capsys.readouterr().out)
    assert (ended.value.code, report["rendered"], report["failed"]) == (1, 2, 1)
    assert "row 2: cannot write out/B.mp4: No space" in report["problems"][0]["message"]
    assert statuses() == ["done", "failed", "done"]
    assert "No space" in manifest()["rows"][1]["error"]
    assert fw.batch("card.yaml", "people.csv", "out/{name}.mp4").rendered == 1


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals")
@pytest.mark.parametrize(("stop", "status"), [("SIGKILL", -9), ("SIGTERM", 130)])
def test_a_batch_that_is_stopped_resumes(stop, status, expected):
    with start(COMMAND) as process:
        wait_for(lambda: len(list(Path("out").glob(".fwrender/rows/*"))) >= 2)
        process.send_signal(getattr(signal, stop))
    assert process.returncode == status
    assert "pending" in statuses()
    assert videos().items() <= expected.items()
    assert bool(leftovers()) == (stop == "SIGKILL")

    resumed = fw.batch("card.yaml", "people.csv", "out/{name}.mp4", threads=1)
    assert 2 <= resumed.up_to_date < len(NAMES)
    assert videos() == expected
    assert set(statuses()) == {"done"}
    assert not list(Path("out").glob(".fwrender/work-*"))


def test_shards_write_to_one_folder_at_once(expected):
    shards = [start(f"{COMMAND} --shard {n}/2 --json", stdout=subprocess.PIPE) for n in (1, 2)]
    assert [json.loads(shard.communicate()[0])["rendered"] for shard in shards] == [4, 4]
    assert videos() == expected
    assert set(statuses()) == {"done"}


def test_the_folders_of_shards_merge_by_copying():
    for n in (1, 2):
        fw.batch("card.yaml", named(*"ABC"), f"{n}/{{name}}.png", at=5, shard=f"{n}/2")
        shutil.copytree(str(n), "out", dirs_exist_ok=True)
    assert statuses() == ["pending", "done", "pending"]
    assert fw.batch("card.yaml", named(*"ABC"), "out/{name}.png", at=5).rendered == 0
    assert statuses() == ["done"] * 3


@pytest.mark.parametrize("name", ["index.html", "manifest.json"])
def test_somebody_else_s_page_is_not_replaced(name):
    Path(name).write_text("mine")
    with pytest.raises(fw.SceneError, match="a folder of its own"):
        fw.batch("card.yaml", named("A"), "{name}.mp4")
    assert Path(name).read_text() == "mine"


def test_a_default_name_does_not_replace_the_user_s_own_file():
    assert fw.batch("card.yaml", named("A"), at=5).rendered == 1
    assert fw.batch("card.yaml", named("B"), at=5).rendered == 1
    Image.new("RGB", (8, 8)).save("card/2.png")
    with pytest.raises(fw.SceneError, match=r"2\.png: .* with -o"):
        fw.batch("card.yaml", named("B", "C"), at=5)
    assert Image.open("card/2.png").size == (8, 8)


def test_users_text_stays_text_in_the_index():
    name = "<script>'\"#%41&amp;$title"
    fw.batch("card.yaml", named(name), "out/{name}.mp4")
    tags, texts, parser = [], [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.handle_data = texts.append
    parser.feed(Path("out/index.html").read_text("utf-8"))
    assert name in texts
    assert [tag for tag, _ in tags].count("script") == 1
    source, moment = dict(tags)["video"]["data-src"].split("#t=")
    assert [unquote(source)] == list(videos())
    assert 4.8 < float(moment) < 5.8  # While the name is held.


def test_outputs_of_rows_that_have_left_the_data_are_named(caplog):
    fw.batch("card.yaml", named("A", "B"), "out/{name}.png", at=5)
    assert "earlier batch" not in caplog.text
    fw.batch("card.yaml", named("A"), "out/{name}.png", at=5)
    assert "no row uses them: 'B.png'" in caplog.text


def outputs():
    return [row["outputs"] for row in manifest()["rows"]]


def test_the_last_numbered_file_is_left_over_when_a_row_is_deleted(caplog):
    fw.batch("card.yaml", named("A", "B", "C"), "out/{row}.png", at=5)
    fw.batch("card.yaml", named("A", "C"), "out/{row}.png", at=5)
    assert outputs() == [["1.png"], ["2.png"]]
    assert "no row uses them: '3.png'" in caplog.text


def test_a_second_format_is_listed_with_the_first(caplog):
    fw.batch("card.yaml", named("A", "B"), "out/{row}.mp4")
    fw.batch("card.yaml", named("B", "C", "A"), "out/{name}.gif")
    assert outputs() == [["B.gif", "2.mp4"], ["C.gif"], ["A.gif", "1.mp4"]]
    index = Path("out/index.html").read_text("utf-8")
    assert 'href="1.mp4"' in index
    assert 'href="A.gif"' in index
    assert "earlier batch" not in caplog.text

    assert fw.batch("card.yaml", named("A", "B"), "out/{row}.mp4").up_to_date == 2
    assert outputs() == [["1.mp4", "A.gif"], ["2.mp4", "B.gif"]]


def test_a_file_is_never_listed_with_another_person():
    fw.batch("card.yaml", named("A"), "out/{row}.png", "out/{row}.jpg", at=5)
    fw.batch("card.yaml", named("A"), "out/{row}.png", at=5)
    assert outputs() == [["1.png", "1.jpg"]]
    fw.batch("card.yaml", named("B"), "out/{row}.png", at=5)
    assert outputs() == [["1.png"]]


# What version 2.0.0 wrote for `batch card.yaml --data people.csv -o 'out/{name}.mp4'`.
FOLDER_FROM_VERSION_2 = {
    "Ann.mp4": "v" * 1966,
    "index.html": '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
    '<meta name="generator" content="fwrender batch">\n',
    "manifest.json": '{"generator": "fwrender batch", "version": 1, "scene": "card", "rows": [\n'
    '{"row": 1, "variables": {"name": "Ann"}, "seed": "0", "outputs": ["Ann.mp4"], '
    '"status": "done", "bytes": 1966, "seconds": 2.45, "error": null}\n]}\n',
    ".fwrender/rows/5bac080d1ea27839aebdb6f6c2607e73.json": '{"fingerprint": '
    '"06cf973bae6b82c2856e101f787d8591", "record": {"status": "done", "files": {"Ann.mp4": 1966}, '
    '"seconds": 2.45, "error": null, "moment": 0.5}}',
}


def test_a_folder_from_version_2_keeps_its_videos():
    Path("out/.fwrender/rows").mkdir(parents=True)
    for name, text in FOLDER_FROM_VERSION_2.items():
        Path("out", name).write_text(text)
    for _ in range(2):
        (row,) = fw.batch("card.yaml", named("Ann"), "out/{name}.png", at=5).rows
        assert row.outputs == ("Ann.png", "Ann.mp4")
        assert row.bytes == 1966 + Path("out/Ann.png").stat().st_size
    assert "Ann.mp4#t=0.50" in Path("out/index.html").read_text("utf-8")
