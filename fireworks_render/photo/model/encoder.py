"""DINOv2-small, a vision transformer, in NumPy. It describes each small square of a photo.

The architecture is that of Oquab and others, "DINOv2: Learning Robust Visual Features without
Supervision" (2023). The names of the weights are those of facebook/dinov2-small.
"""

import math
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image
from safetensors import safe_open

from fireworks_render.photo.filters import Planes

# The side of a patch, in pixels of the picture that the network is shown.
PATCH_SIDE = 14
# More patches find smaller windows, but the cost of attention grows with their square.
PATCH_COUNT = 1300
# The blocks, counted from 1, whose outputs are kept.
# Early blocks respond to edges, and late blocks to objects.
KEPT_BLOCKS = (4, 8, 11)

_CHANNELS = 384
_ATTENTION_HEADS = 6
_NORM_EPSILON = 1e-6
# The mean and the deviation of each colour channel in the pictures that the network learnt from.
_COLOR_MEAN = np.array([0.485, 0.456, 0.406], np.float32)
_COLOR_DEVIATION = np.array([0.229, 0.224, 0.225], np.float32)


def patch_features(photo: Image.Image, weights_file: Path) -> Planes:
    """Return the features of an RGB photo, as an array of (rows, columns, features)."""
    rows = max(1, round(math.sqrt(PATCH_COUNT * photo.height / photo.width)))
    columns = max(1, round(PATCH_COUNT / rows))

    def read_weight(name: str) -> Planes:
        # The file is mapped into memory while it is open, so it is opened for each weight.
        with safe_open(weights_file, framework="numpy") as weights:
            return np.asarray(weights.get_tensor(name))

    network = _Network(read_weight)
    tokens = network.embed(photo, rows, columns)
    kept = []
    for block in range(max(KEPT_BLOCKS)):
        tokens = network.run_block(tokens, f"encoder.layer.{block}")
        if block + 1 in KEPT_BLOCKS:
            # The first token stands for the whole picture, not for a patch.
            kept.append(_standardized(tokens[1:]))
    return np.concatenate(kept, axis=1).reshape(rows, columns, -1)


class _Network:
    """The layers of the network. Tokens are arrays of (tokens, channels)."""

    def __init__(self, read_weight: Callable[[str], Planes]) -> None:
        self._weight = read_weight

    def embed(self, photo: Image.Image, rows: int, columns: int) -> Planes:
        size = (columns * PATCH_SIDE, rows * PATCH_SIDE)
        colors = np.asarray(photo.resize(size, Image.Resampling.BICUBIC), np.float32) / 255
        colors = (colors - _COLOR_MEAN) / _COLOR_DEVIATION
        patches = colors.reshape(rows, PATCH_SIDE, columns, PATCH_SIDE, 3)
        # The axes become patch row, patch column, channel, and y and x within the patch.
        patches = np.einsum("ryqxc->rqcyx", patches).reshape(rows * columns, -1)
        tokens = self._linear(patches, "embeddings.patch_embeddings.projection")

        positions = self._weight("embeddings.position_embeddings")[0]
        tokens += _resized_positions(positions[1:], rows, columns)
        whole_picture = self._weight("embeddings.cls_token")[0] + positions[0]
        return np.concatenate([whole_picture, tokens])

    def run_block(self, tokens: Planes, name: str) -> Planes:
        attended = self._attend(self._normalize(tokens, f"{name}.norm1"), f"{name}.attention")
        tokens = tokens + attended * self._weight(f"{name}.layer_scale1.lambda1")

        hidden = self._linear(self._normalize(tokens, f"{name}.norm2"), f"{name}.mlp.fc1")
        change = self._linear(_gelu(hidden), f"{name}.mlp.fc2")
        return np.asarray(tokens + change * self._weight(f"{name}.layer_scale2.lambda1"))

    def _attend(self, tokens: Planes, name: str) -> Planes:
        head_width = _CHANNELS // _ATTENTION_HEADS
        queries = self._linear(tokens, f"{name}.attention.query") / math.sqrt(head_width)
        keys = self._linear(tokens, f"{name}.attention.key")
        values = self._linear(tokens, f"{name}.attention.value")
        mixed = np.empty_like(values)
        # The attention heads are computed one at a time, to save memory.
        for start in range(0, _CHANNELS, head_width):
            head = slice(start, start + head_width)
            scores = queries[:, head] @ keys[:, head].T
            scores -= scores.max(axis=1, keepdims=True)
            np.exp(scores, out=scores)
            mixed[:, head] = scores @ values[:, head] / scores.sum(axis=1, keepdims=True)
        return self._linear(mixed, f"{name}.output.dense")

    def _linear(self, tokens: Planes, name: str) -> Planes:
        bias = self._weight(f"{name}.bias")
        result = tokens @ self._weight(f"{name}.weight").reshape(len(bias), -1).T
        result += bias
        return result

    def _normalize(self, tokens: Planes, name: str) -> Planes:
        scaled = _standardized(tokens) * self._weight(f"{name}.weight")
        return np.asarray(scaled + self._weight(f"{name}.bias"))


def _standardized(tokens: Planes) -> Planes:
    centred = tokens - tokens.mean(axis=1, keepdims=True)
    variance = np.square(centred).mean(axis=1, keepdims=True)
    return np.asarray(centred / np.sqrt(variance + _NORM_EPSILON))


def _gelu(values: Planes) -> Planes:
    """Compute GELU as 0.5 x (1 + tanh(sqrt(2 / pi) (x + 0.044715 x^3))), mostly in place."""
    gate = np.square(values)
    gate *= 0.044715
    gate += 1
    gate *= values
    gate *= math.sqrt(2 / math.pi)
    np.tanh(gate, out=gate)
    gate += 1
    gate *= values
    gate *= 0.5
    return gate


def _resized_positions(positions: Planes, rows: int, columns: int) -> Planes:
    """Stretch the square grid of learnt positions over the photo's grid of patches."""
    side = math.isqrt(len(positions))
    planes = np.ascontiguousarray(positions.T).reshape(_CHANNELS, side, side)
    resized = [
        Image.fromarray(plane).resize((columns, rows), Image.Resampling.BICUBIC) for plane in planes
    ]
    return np.array(resized, np.float32).reshape(_CHANNELS, -1).T
