"""The preview in headless Chromium: playing, seeking and memory, at 960x540.

python benchmarks/preview.py [--minutes 2] [TEMPLATE ...]
"""

from __future__ import annotations

import argparse
import random
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import psutil
from measuring import FWRENDER, SCENES, Row, at_most, fwrender, print_table, race
from playwright.sync_api import Page, sync_playwright

import fireworks_render as fw

SIZE = ("--size", "960x540")
SEEKS = (0.8, 0.2, 0.65, 0.35, 0.5)  # Shares of the clip.
# Frames and the screen's refreshes are not in step, so now and then two fall in one.
MOST_DROPPED = 0.02
PATIENCE_MS = 120_000

# The page marks its canvas with the number of each frame that it paints.
NOTE_PAINTS = """() => {
    window.paints = [];
    new MutationObserver(() => paints.push([+picture.dataset.frame, performance.now()]))
        .observe(picture, {attributeFilter: ["data-frame"]});
    onpointerdown = (event) => { paints = []; window.pressed = event.timeStamp };
}"""


def rows(names: Sequence[str] = (), minutes: float = 2) -> Iterator[Row]:
    scenes = [SCENES / f"{name}.yaml" for name in names] or sorted(SCENES.glob("*.yaml"))
    for scene in scenes:
        with _previewing(scene) as (page, _):
            yield _playing(page, scene)
            yield _seeking(page, scene)
    yield _memory(scenes[0], minutes)


@contextmanager
def _previewing(scene: Path) -> Iterator[tuple[Page, psutil.Process]]:
    command = [str(FWRENDER), "preview", str(scene), "--no-open", *SIZE]
    with psutil.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            with sync_playwright() as driver:
                page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
                page.set_default_timeout(PATIENCE_MS)
                page.goto(server.stdout.readline().strip())
                page.wait_for_selector("body.drawn")
                if page.is_hidden("#tools"):
                    page.click("#tools-switch")
                page.evaluate(NOTE_PAINTS)
                yield page, server
        finally:
            server.terminate()


def _playing(page: Page, scene: Path) -> Row:
    _seek(page, 0)
    page.keyboard.press("Space")
    page.wait_for_timeout(1000 * _duration(page))  # Asleep, since looking would take CPU.
    if fw.load(scene).loop:
        page.keyboard.press("Space")
    page.wait_for_selector("body:not(.playing)")
    painted = {frame for frame, _ in page.evaluate("paints")}
    frames = round(_duration(page) * float(page.inner_text("#status").split()[-2]))
    dropped = frames - len(painted)
    return at_most(f"{scene.stem}: frames dropped", "all", dropped, frames, MOST_DROPPED)


def _seeking(page: Page, scene: Path) -> Row:
    ours = statistics.mean(_seek(page, share) for share in SEEKS)
    with tempfile.TemporaryDirectory() as folder:
        times = (f"{share * _duration(page):.2f}" for share in SEEKS)
        stills = [fwrender(scene, Path(folder, "a.png"), "--at", at, *SIZE) for at in times]
        theirs = statistics.mean(race(*stills, runs=1))
    return at_most(f"{scene.stem}: a seek", "fwrender --at", ours, theirs, 0.33)


def _memory(scene: Path, minutes: float) -> Row:
    """Seeking, playing and changing the seed without a pause, far faster than a person would."""
    chance, peaks = random.Random(1), []
    with _previewing(scene) as (page, server):
        for _ in range(3):  # The first third fills the caches.
            until, peak = time.monotonic() + 20 * minutes, 0
            while time.monotonic() < until:
                page.click("#next-seed")
                _seek(page, chance.uniform(0, 0.8))
                page.keyboard.press("Space")
                page.wait_for_timeout(500)
                page.keyboard.press("Space")
                peak = max(peak, server.memory_info().rss)
            peaks.append(peak / 1e6)
    work = f"server's peak MB, last third of {minutes:g} min"
    return at_most(work, "middle third", peaks[2], peaks[1], 1.1)


def _seek(page: Page, share: float) -> float:
    """Seconds from the press to the picture."""
    box = page.locator("#ruler").bounding_box()
    page.mouse.click(box["x"] + 1 + share * (box["width"] - 2), box["y"] + 5)
    while not (paints := page.evaluate("paints")):
        page.wait_for_timeout(50)
    return (paints[0][1] - page.evaluate("pressed")) / 1000


def _duration(page: Page) -> float:
    return float(page.get_attribute("#tracks", "aria-valuemax"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("templates", nargs="*", help="all by default")
    parser.add_argument("--minutes", type=float, default=2, help="of use; the target is for 60")
    arguments = parser.parse_args()
    print_table(rows(arguments.templates, arguments.minutes))


if __name__ == "__main__":
    main()
