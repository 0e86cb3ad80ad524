"""Finding a photo's mask with the model."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from fireworks_render.photo.filters import planes_of
from fireworks_render.photo.mask import PhotoMask
from fireworks_render.photo.model.download import model_weights
from fireworks_render.photo.model.edges import refined_mask
from fireworks_render.photo.model.encoder import patch_features
from fireworks_render.photo.model.head import Head


def find_mask(pixels: NDArray[np.uint8]) -> PhotoMask:
    """Return a mask as large as `pixels`. Raise MediaError if the model is unavailable."""
    features = patch_features(Image.fromarray(pixels).convert("RGB"), model_weights())
    return refined_mask(planes_of(pixels), Head.load().classify(features))
