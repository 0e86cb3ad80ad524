"""A small card, and ways to run and inspect its batches."""

import json
import subprocess
import sys
import time
from pathlib import Path

from fireworks_render.batches.checking import check_batch

# At 10 fps the rocket leaves at frame 20 or later, and the name bursts at frame 40.
CARD = """\
size: 96x54
fps: 10
duration: 6
vars: {name: World}
timeline:
  - {at: 0.5, effect: peony}
  - {at: 3.5, effect: willow, position: [0.3, 0.3]}
  - {at: 4, text: $name, font: matrix, hold: 1, launch: {rise: 1.5}}
"""
PATIENCE_S = 120  # Only a failure waits this long.


def named(*names):
    return [{"name": name} for name in names]


def checked(data, output="out/{row}.mp4", scene="card.yaml", **options):
    return check_batch(scene, data, [output], options)


def texts(data, **options):
    """What each row's video says."""
    batch = checked(data, **options)
    return [batch.bind(row).scene.timeline[-1].text[0] for row in batch.rows]


def saved(name, content):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


def manifest(folder="out"):
    return json.loads(Path(folder, "manifest.json").read_bytes())


def statuses(folder="out"):
    return [row["status"] for row in manifest(folder)["rows"]]


def videos(folder="out"):
    return {path.name: path.read_bytes() for path in Path(folder).glob("*.mp4")}


def leftovers(folder="out"):
    return [*Path(folder).glob(".fwrender/work-*"), *Path(folder).glob(".fwrender-*")]


def start(line, **options):
    return subprocess.Popen([sys.executable, "-m", "fireworks_render", *line.split()], **options)


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return value
