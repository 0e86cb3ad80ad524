"""The classification head: a small network that predicts a patch's material from its features.

benchmarks/photo_head trains it.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file, save_file

from fireworks_render.photo.filters import Planes

HEAD_FILE = Path(__file__).with_name("head.safetensors")


class Head(NamedTuple):
    """A perceptron with one hidden layer."""

    hidden_weights: Planes
    hidden_bias: Planes
    output_weights: Planes
    output_bias: Planes

    @classmethod
    def load(cls) -> "Head":
        stored = load_file(HEAD_FILE)
        return cls(*(stored[name].astype(np.float32) for name in cls._fields))

    def save(self) -> None:
        half_precision = {name: array.astype(np.float16) for name, array in self._asdict().items()}
        save_file(half_precision, HEAD_FILE)

    def classify(self, features: Planes) -> Planes:
        """Turn [row, column, feature] features into [material, row, column] probabilities."""
        probabilities = self.probabilities(self.hidden(features.astype(np.float32)))
        return np.ascontiguousarray(np.moveaxis(probabilities, -1, 0))

    def hidden(self, features: Planes) -> Planes:
        return np.asarray(np.maximum(features @ self.hidden_weights + self.hidden_bias, 0))

    def probabilities(self, hidden: Planes) -> Planes:
        """Return the probability of each Material, along the last axis."""
        scores = hidden @ self.output_weights + self.output_bias
        odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
        return np.asarray(odds / odds.sum(axis=-1, keepdims=True))
