"""Score the sky that fwrender finds against true masks.

    uv run benchmarks/photo_head/score.py PHOTOS MASKS

Each picture in the folder PHOTOS has a PNG of the same name in MASKS, which is white for the sky
and black elsewhere. The score is the intersection over the union (IoU) of the two skies.
"""

import sys
from pathlib import Path

import numpy as np

from fireworks_render.media.pictures import read_picture
from fireworks_render.photo.model.find_mask import find_mask

ENOUGH_SKY = 0.1  # The share of a photo that a card needs, roughly.


def main(photos, masks):
    scores = []
    shares = []
    for photo in sorted(photos.iterdir()):
        true = read_picture(masks / f"{photo.stem}.png")[..., 0] > 127
        found = find_mask(read_picture(photo)).sky > 0.5
        scores.append((true & found).sum() / (true | found).sum())
        shares.append(true.mean())
    scores = np.array(scores)
    with_sky = scores[np.array(shares) >= ENOUGH_SKY]
    for name, chosen in (("All photos", scores), (f"With {ENOUGH_SKY:.0%} sky", with_sky)):
        print(
            f"{name}: {len(chosen)}, mean {chosen.mean():.3f}, median {np.median(chosen):.3f}, "
            f"{(chosen < 0.8).sum()} under 0.8"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
