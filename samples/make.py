"""Render the samples: `uv run samples/make.py`."""

from pathlib import Path

import fireworks_render as fw

SAMPLES = Path(__file__).parent
SCENES = SAMPLES.parent / "scenes"

if __name__ == "__main__":
    fw.render(fw.load(SAMPLES / "hello.yaml", size="800x400", fps=20), SAMPLES / "hello.webp")
    fw.render(SCENES / "happynewyear2022.yaml", SAMPLES / "happynewyear2022.gif", max_size="2MB")
    fw.render(
        fw.load(SCENES / "new-year.yaml", size="720p"), SAMPLES / "new-year.mp4", max_size="6MB"
    )
    fw.render(SCENES / "diwali.yaml", SAMPLES / "diwali.jpg", at=6.5)
