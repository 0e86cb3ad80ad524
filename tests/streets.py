"""Small drawn photos with their masks."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from fireworks_render.photo.mask import MASK_COLORS, Material

DAYLIGHT = {
    Material.SKY: (150, 190, 240),
    Material.OTHER: (70, 110, 50),
    Material.WATER: (90, 130, 170),
    Material.WALL: (220, 210, 190),
    Material.WINDOW: (40, 45, 55),
    Material.TOWN: (140, 140, 150),
    Material.BODY: (200, 40, 40),
    Material.HEAD: (200, 150, 120),
}
# Each part is a material and its box, in shares of the photo. The rest is sky.
GROUND = (Material.OTHER, (0, 0.7, 1, 1))
HOUSE = (Material.WALL, (0.1, 0.45, 0.4, 0.8))
WINDOW = (Material.WINDOW, (0.14, 0.52, 0.22, 0.64))
LAKE = (Material.WATER, (0, 0.75, 1, 1))
STREET = (GROUND, HOUSE, WINDOW)


def painted(parts, colors, size):
    picture = Image.new("RGB", size, colors[Material.SKY])
    for material, box in parts:
        left, top, right, bottom = np.rint(np.multiply(box, size * 2))
        ImageDraw.Draw(picture).rectangle((left, top, right - 1, bottom - 1), colors[material])
    return picture


def street(parts=STREET, size=(320, 180), colors=None, name="street"):
    """Save a photo and its mask, and return the scenery that names them."""
    photo = Path(f"{name}.png")
    mask = Path(f"{name}-mask.png")
    painted(parts, DAYLIGHT | (colors or {}), size).save(photo)
    painted(parts, MASK_COLORS, size).save(mask)
    return {"photo": str(photo), "mask": str(mask)}
