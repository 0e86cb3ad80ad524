import numpy as np
import pytest

from fireworks_render.photo import cache
from fireworks_render.photo.mask import Material, PhotoMask
from fireworks_render.photo.model import find_mask


@pytest.fixture(autouse=True)
def empty_photo_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path / "cache")


@pytest.fixture
def analyses(monkeypatch):
    """Replaces the model by one that takes light blue for sky. Lists each photo's shape."""
    shapes = []

    def find(pixels):
        shapes.append(pixels.shape[:2])
        sky = (pixels[..., 2] > 220).astype(np.float32)
        return PhotoMask(sky, np.full(sky.shape, Material.OTHER, np.uint8))

    monkeypatch.setattr(find_mask, "find_mask", find)
    return shapes
