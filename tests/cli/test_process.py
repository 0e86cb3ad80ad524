"""The command as a process: what it imports, its pipes, signals and a disk that fills."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

COMMAND = [sys.executable, "-m", "fireworks_render"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")


@contextmanager
def running(line):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, *line.split()], start_new_session=True, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def assert_untouched(folder):
    assert sorted(path.name for path in folder.iterdir()) == ["a.mp4", "card.yaml"]
    assert Path("a.mp4").read_text() == "earlier"


@pytest.mark.parametrize(
    ("line", "unwanted"),
    [
        ("--help", {"numba", "numpy", "rich", "yaml"}),
        ("check card.yaml", {"numba", "numpy", "rich"}),
        (
            "card.yaml",
            {"rich", "PIL.ImageFont", "uharfbuzz", "fontTools", "fireworks_render.photo"},
        ),
    ],
)
def test_only_what_is_needed_is_imported(line, unwanted):
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], *line.split()]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {entry.rpartition("|")[2].strip() for entry in log.splitlines()}
    assert "typer" in imported
    assert imported & unwanted == set()


def test_a_name_prints_in_any_encoding():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    ran = subprocess.run([*COMMAND, "check", "花火.yaml"], capture_output=True, env=environment)
    assert ran.returncode == 2
    assert ran.stderr.startswith(rb"\u82b1\u706b.yaml: ")


@posix_only
@pytest.mark.parametrize("fault", ["ctrl-c", "terminate", "closed pipe"])
def test_a_stopped_render_leaves_nothing_behind(folder, fault):
    Path("a.mp4").write_text("earlier")
    with running("card.yaml --duration 1:00:00 -o a.mp4 -o frames/%d.png -o -") as process:
        assert process.stdout.read(20_000).startswith(b"YUV4MPEG2 W64 H36 F10:1 ")
        if fault == "ctrl-c":
            os.killpg(process.pid, signal.SIGINT)
        elif fault == "terminate":
            process.terminate()
        else:
            process.stdout.close()
        assert process.wait(60) == (1 if fault == "closed pipe" else 130)
        assert b"Traceback" not in process.stderr.read()
        with pytest.raises(ProcessLookupError):  # No ffmpeg is left in its group.
            os.killpg(process.pid, 0)
    assert_untouched(folder)


@posix_only
@pytest.mark.parametrize("output", ["a.mp4", "a.y4m"])
def test_a_file_that_cannot_grow(folder, output):
    Path("a.mp4").write_text("earlier")
    limited = ["sh", "-c", 'ulimit -f 2 && exec "$@"', "sh", *COMMAND, "card.yaml", "-o", output]
    ran = subprocess.run(limited, capture_output=True, text=True)
    assert ran.returncode == 1
    assert ran.stderr.splitlines()[-1].startswith("error: cannot ")
    assert_untouched(folder)


@posix_only
def test_watch_survives_a_broken_save_and_follows_included_files():
    Path("colors.yaml").write_text("palettes: {mine: [red]}")
    scene = Path("card.yaml").read_text() + "include: [colors.yaml]\n"
    Path("card.yaml").write_text(scene)
    with running("card.yaml --watch --var hue=mine --at 0.5 --json -q") as process:

        def after_saving(name, text):
            Path("saving").write_text(text)
            Path("saving").replace(name)
            return json.loads(process.stdout.readline())["status"]

        assert json.loads(process.stdout.readline())["status"] == 0
        red = Path("card.png").read_bytes()
        assert after_saving("card.yaml", "timeline: [") == 2
        assert Path("card.png").read_bytes() == red
        assert after_saving("card.yaml", scene) == 0
        assert after_saving("colors.yaml", "palettes: {mine: [blue]}") == 0
        assert Path("card.png").read_bytes() != red
        process.terminate()
        assert process.wait(60) != 0
        assert b"card.yaml:" in process.stderr.read()


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_signal_while_the_command_is_loading(name):
    script = f"""
import signal, sys
from fireworks_render.cli import main
def stop(event, details):
    if event == "import" and details[0] == "typer":
        signal.raise_signal(signal.{name})
sys.addaudithook(stop)
main()
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert (ran.returncode, ran.stderr) == (130, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="needs a device that is always full")
@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("--help >/dev/full", 1, "No space"),
        ("new --list >/dev/full", 1, "No space"),
        ("check card.yaml -q --json >/dev/full", 1, "No space"),
        ("check card.yaml 2>/dev/full", 0, ""),
        ("check absent.yaml 2>&-", 2, ""),
    ],
)
def test_a_standard_stream_that_cannot_be_written(line, status, said):
    command = ["sh", "-c", f'unset PYTHONUNBUFFERED; exec "$@" {line}', "sh", *COMMAND]
    ran = subprocess.run(command, capture_output=True, text=True)
    assert (ran.returncode, ran.stdout) == (status, "")
    assert said in ran.stderr
    assert len(ran.stderr.splitlines()) == bool(said)


@posix_only
def test_a_signal_during_a_callback_from_c_is_not_lost():
    script = """
import ctypes, signal, time
from fireworks_render.cli.session import Session
with Session():
    ctypes.CFUNCTYPE(None)(lambda: signal.raise_signal(signal.SIGTERM))()
    for _ in range(3000):
        time.sleep(0.01)
    print("went on")
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (ran.returncode, ran.stdout, ran.stderr) == (130, "", "error: interrupted\n")


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_signal_ends_a_render_that_is_stuck_in_compiled_code(folder, name):
    script = """
import hashlib, sys
from fireworks_render.cli import main
from fireworks_render.pipeline import passes
def stuck(*arguments):
    print("stuck", file=sys.stderr)
    hashlib.pbkdf2_hmac("sha256", b"", b"", 2**31 - 1)
passes.draw = stuck
main()
"""
    Path("a.mp4").write_text("earlier")
    command = [sys.executable, "-c", script, "card.yaml", "-o", "a.mp4", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            assert process.stderr.readline() == b"stuck\n"
            time.sleep(0.2)  # For it to leave Python.
            process.send_signal(getattr(signal, name))
            assert process.wait(60) == json.loads(process.stdout.read())["status"] == 130
        finally:
            process.kill()
    assert_untouched(folder)
