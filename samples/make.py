"""Render the samples: `uv run samples/make.py`."""

from pathlib import Path

import fireworks_render as fw

SAMPLES = Path(__file__).parent
SCENES = SAMPLES.parent / "scenes"

if __name__ == "__main__":
    hello = fw.load(SAMPLES / "hello.yaml", size="880x440", fps=20)
    fw.render(hello, SAMPLES / "hello.webp", max_size="5MB")
    first = fw.load(SCENES / "happynewyear2022.yaml", size="720p")
    fw.render(first, SAMPLES / "happynewyear2022.mp4", max_size="8MB")
    fw.render(SCENES / "diwali.yaml", SAMPLES / "diwali.jpg", at=6.5)
