"""A real Dask scheduler and its workers, all on loopback."""

import json
import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from batches.cards import CARD, named, statuses, videos, wait_for
from decoding import ffmpeg, frame_times, picture_types, rgba_frames, samples
from PIL import Image

import fireworks_render as fw
from fireworks_render.batches.executors import cluster
from fireworks_render.cli.app import run

pytest.importorskip("distributed")

LOOPBACK = "--host 127.0.0.1 --no-dashboard --dashboard-address 127.0.0.1:0"
# A worker that opens a file of the client's, or has ffmpeg do so, fails its task. The doomed one
# stops for good in the middle of its second task, so that the kill always finds it at work.
PRELOAD = """
import os, pathlib, sys, time

encoders = []

def audit(event, arguments):
    if event in ("open", "subprocess.Popen") and os.environ["CLIENT_FOLDER"] in str(arguments[:2]):
        raise PermissionError("this machine does not have the client's folder")
    if event == "subprocess.Popen" and "pipe:0" in arguments[1] and os.environ.get("DOOMED"):
        encoders.append(arguments)
        if len(encoders) == 2:
            pathlib.Path("at-work").touch()
            time.sleep(600)

sys.addaudithook(audit)
"""


class Cluster:
    def __init__(self, home, client_folder, stack):
        self.home, self._stack = home, stack
        self._environment = os.environ | {"TMPDIR": str(home), "CLIENT_FOLDER": str(client_folder)}
        (home / "preload.py").write_text(PRELOAD)
        self.scheduler = self._start(f"scheduler {LOOPBACK} --port 0 --scheduler-file address")
        file = home / "address"
        wait_for(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def add_worker(self, **environment):
        options = "--nthreads 1 --no-nanny --preload preload.py"
        return self._start(f"worker {self.address} {LOOPBACK} {options}", **environment)

    def _start(self, line, **environment):
        command = [sys.executable, "-m", "dask", *line.split()]
        process = subprocess.Popen(command, cwd=self.home, env=self._environment | environment)
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        return process


@pytest.fixture
def dask(tmp_path_factory, folder):
    with ExitStack() as stack:
        yield Cluster(tmp_path_factory.mktemp("cluster"), folder, stack)


def test_every_output_is_right_though_a_worker_is_killed(dask):
    Image.new("RGB", (16, 9), "navy").save("sky.png")
    Image.new("RGB", (8, 8), "orange").save("logo.png")
    ffmpeg("-f", "lavfi", "-i", "sine=duration=6", "song.wav")
    cue = "  - {at: 1, effect: {burst: 5, size: 90, speed: 99, sprite: {image: logo.png}}}\n"
    Path("us").mkdir()
    Image.new("RGB", (8, 6), "lime").save("us/1.jpg")
    Path("names.txt").write_text("Ada\nBo\n")
    cue += "  - {at: 0, until: 2, slideshow: us, position: [0.2, 0.3], height: 200}\n"
    cue += "  - {at: 0, until: 3, credits: names.txt, position: [0.8, 0.2]}\n"
    Path("card.yaml").write_text(f"{CARD}{cue}background: sky.png\nmusic: song.wav\n")
    rows, outputs = named(*"ABCD"), ["{name}.mp4", "{name}.webp"]

    with ThreadPoolExecutor(1) as pool:
        doomed, _ = dask.add_worker(DOOMED="yes"), dask.add_worker()
        remote = [f"out/{output}" for output in outputs]
        batch = pool.submit(fw.batch, "card.yaml", rows, *remote, scheduler=dask.address)
        wait_for(lambda: (dask.home / "at-work").exists() or batch.done())
        doomed.kill()
        assert batch.result().rendered == len(rows)
    assert (dask.home / "at-work").exists()

    fw.batch("card.yaml", rows, *(f"here/{output}" for output in outputs), threads=1)
    assert videos() == videos("here")
    assert Path("out/D.webp").read_bytes() == Path("here/D.webp").read_bytes()

    # The worker that is left also makes the segments of one long video.
    with pytest.raises(SystemExit) as ended:
        run(["card.yaml", "--duration", "17", "-o", "long.mp4", "--scheduler", dask.address])
    assert not ended.value.code
    fw.render(fw.load("card.yaml", duration=17), "single.mp4")
    long, single = Path("long.mp4"), Path("single.mp4")
    assert frame_times(long) == [Fraction(n, 10) for n in range(170)]
    assert {picture_types(long)[n] for n in (0, 80, 160)} == {"I"}  # Each segment starts afresh.
    assert np.abs(rgba_frames(long).astype(int) - rgba_frames(single)).mean() < 2
    assert np.array_equal(samples(long), samples(single))


def test_a_large_asset_is_sent_once_and_quietly(dask, monkeypatch, recwarn):
    ffmpeg("-f", "lavfi", "-i", "sine=duration=70:sample_rate=96000", "song.wav")
    assert Path("song.wav").stat().st_size > 13e6
    Path("card.yaml").write_text(f"{CARD}music: {{file: song.wav, bpm: 60}}\n")
    sent, send = [], cluster.ClusterExecutor._send
    monkeypatch.setattr(
        cluster.ClusterExecutor, "_send", lambda self, path: sent.append(path) or send(self, path)
    )
    dask.add_worker()
    fw.batch("card.yaml", named("A", "B"), "out/{name}.mp4", scheduler=dask.address)
    assert [path.name for path in sent] == ["song.wav"]
    assert not [warning for warning in recwarn if "large" in str(warning.message)]


def test_no_workers_is_an_error_not_a_hang(dask, monkeypatch):
    monkeypatch.setattr(cluster, "NO_WORKERS_TIMEOUT_S", 0.5)
    with pytest.raises(fw.RenderError, match="has had no workers"):
        fw.batch("card.yaml", named("A", "B"), "out/{name}.mp4", scheduler=dask.address)
    assert statuses() == ["pending"] * 2


def test_a_scheduler_that_does_not_answer(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_TIMEOUT_S", 0.2)
    with socket.socket() as deaf, pytest.raises(fw.RenderError, match="no scheduler answers"):
        deaf.bind(("127.0.0.1", 0))
        fw.batch("card.yaml", named("A"), scheduler=f"127.0.0.1:{deaf.getsockname()[1]}")


def test_a_worker_with_other_code_refuses():
    with pytest.raises(fw.RenderError, match="another version"):
        cluster.run_task(b"", {}, 1, "another build")
