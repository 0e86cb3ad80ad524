"""An output is complete or absent, and a failure never damages an earlier file."""

import subprocess
import threading
from pathlib import Path

import pytest
from pipeline.scenes import loud, names, tiny

import fireworks_render as fw
from fireworks_render import sound
from fireworks_render.pipeline import frame_arrays, passes, staging

OUTPUTS = ("a.mp4", "a.gif", "a.webp", "new/%d.png")


@pytest.fixture
def children(monkeypatch):
    """Every process that the test starts."""
    started, popen = [], subprocess.Popen

    def spy(*arguments, **keywords):
        started.append(popen(*arguments, **keywords))
        return started[-1]

    monkeypatch.setattr(subprocess, "Popen", spy)
    return started


@pytest.fixture(autouse=True)
def nothing_changes(folder, children):
    Path("a.mp4").write_text("earlier")
    threads = set(threading.enumerate())
    yield
    assert names(folder) == ["a.mp4"]
    assert Path("a.mp4").read_text() == "earlier"
    assert all(child.returncode is not None for child in children)
    assert set(threading.enumerate()) <= threads


def test_an_interruption():
    def interrupt(progress):
        if progress.frames_done == 5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fw.render(loud(), *OUTPUTS, progress=interrupt)


@pytest.mark.parametrize("frame", [1, 10])
def test_a_killed_ffmpeg(children, frame):
    def kill(progress):
        if progress.frames_done == frame:
            children[0].kill()

    with pytest.raises(fw.RenderError, match=r"a\.mp4.*ffmpeg"):
        fw.render(tiny(), *OUTPUTS, progress=kill)


def test_a_missing_ffmpeg(folder, monkeypatch):
    monkeypatch.setenv("IMAGEIO_FFMPEG_EXE", str(folder / "absent"))
    with pytest.raises(fw.RenderError, match="IMAGEIO_FFMPEG_EXE"):
        fw.render(tiny(), *OUTPUTS)


def test_a_failure_in_the_sound(monkeypatch):
    def broken(plan, start, end):
        yield from ()
        raise fw.RenderError("no sound")

    monkeypatch.setattr(sound, "soundtrack", broken)
    with pytest.raises(fw.RenderError, match="no sound"):
        fw.render(loud(), *OUTPUTS)


def test_the_last_file_cannot_be_put_in_place():
    Path("3.png").mkdir()
    with pytest.raises(fw.RenderError, match=r"3\.png is a folder"):
        fw.render(tiny(), "a.mp4", "a.y4m", "%d.png")
    Path("3.png").rmdir()


def test_an_output_that_a_player_holds_open_on_windows(monkeypatch):
    replace = Path.replace

    def as_windows(source, destination):
        if any(path.exists() and path.samefile("a.mp4") for path in (source, destination)):
            raise PermissionError(13, "Access is denied")
        return replace(source, destination)

    monkeypatch.setattr(staging, "IS_WINDOWS", True)
    monkeypatch.setattr(Path, "replace", as_windows)
    with pytest.raises(fw.RenderError, match=r"a\.mp4 is .* open in another program"):
        fw.render(tiny(), "a.y4m", "a.mp4")


@pytest.mark.parametrize("render", [lambda s: fw.render(s, "a.mp4"), lambda s: list(fw.frames(s))])
def test_running_out_of_memory_names_the_cause(monkeypatch, render):
    def exhaust(*arguments):
        raise MemoryError

    monkeypatch.setattr(passes, "draw", exhaust)
    monkeypatch.setattr(frame_arrays, "draw", exhaust)
    effect = {"burst": 20_000, "life": 1, "trails": {"mode": "history", "points": 512}}
    with pytest.raises(fw.RenderError, match=r"out of memory; .*trail"):
        render({"size": "64x36", "timeline": [{"at": 0, "effect": effect}]})
