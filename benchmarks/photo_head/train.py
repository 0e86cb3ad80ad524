"""Train the head that tells sky, water, walls, windows and people apart.

    uv run benchmarks/photo_head/train.py FOLDER

FOLDER holds the photos that photos.yaml lists, each at its `file`. The features of each photo are
kept beside it, so only the first run takes minutes. The head is written into the package.
"""

import sys
from pathlib import Path

import numpy as np
import yaml
from PIL import Image, ImageOps

from fireworks_render.media.pictures import read_picture
from fireworks_render.photo.filters import planes_of
from fireworks_render.photo.mask import Material
from fireworks_render.photo.model.download import model_weights
from fireworks_render.photo.model.edges import refined_mask
from fireworks_render.photo.model.encoder import PATCH_SIDE, patch_features
from fireworks_render.photo.model.head import Head

# The materials that each label allows, and the label's weight. Rare labels count for more.
LABELS = {
    "other": ({Material.OTHER}, 1),
    "sky": ({Material.SKY}, 1),
    "water": ({Material.WATER}, 1.5),
    "wall": ({Material.WALL}, 1.5),
    "window": ({Material.WINDOW}, 4),
    "wall or window": ({Material.WALL, Material.WINDOW}, 1.5),
    "town": ({Material.TOWN}, 1.5),
    "any building": ({Material.WALL, Material.WINDOW, Material.TOWN}, 1.5),
    "body": ({Material.BODY}, 2),
    "head": ({Material.HEAD}, 3),
    "land": ({Material.OTHER, Material.WALL, Material.WINDOW, Material.TOWN}, 1),
}
ALLOWED = np.array([[m in allowed for m in Material] for allowed, _ in LABELS.values()], np.float32)
LABEL_WEIGHTS = np.array([weight for _, weight in LABELS.values()], np.float32)

SAMPLES_PER_PATCH = 4  # Along each side, when boxes are turned into shares of patches.
DARKENED_EVERY = 2  # Few of the photos were taken at night, so some are also used darkened.
FOUND_WEIGHT = 0.7  # Of what the first head finds, where a box has a weight of 1.
HIDDEN_UNITS = 64
EPOCHS = 10
BATCH_SIZE = 512
LEARNING_RATE = 0.002
WEIGHT_DECAY = 0.5
DROPOUT = 0.3


def main(folder):
    """Boxes say little about edges. So a first head finds them, and a second learns from both."""
    photos = yaml.safe_load(Path(__file__).with_name("photos.yaml").read_text(encoding="utf-8"))
    paths = [folder / photo["file"] for photo in photos]
    grids = [features_of(path, is_darkened=False) for path in paths]
    darkened = [features_of(path, is_darkened=True) for path in paths[::DARKENED_EVERY]]

    def trained_on(shares):
        features = []
        labels = []
        pairs = zip(grids + darkened, shares + shares[::DARKENED_EVERY], strict=True)
        for grid, own_shares in pairs:
            is_labelled = own_shares.sum(axis=-1) > 0.3
            features.append(grid[is_labelled])
            labels.append(own_shares[is_labelled] * LABEL_WEIGHTS)
        return fit(np.concatenate(features), np.concatenate(labels))

    boxed = [
        label_shares(photo["boxes"], *grid.shape[:2])
        for photo, grid in zip(photos, grids, strict=True)
    ]
    first_head = trained_on(boxed)
    completed = []
    for path, grid, shares in zip(paths, grids, boxed, strict=True):
        unlabelled = 1 - shares.sum(axis=-1, keepdims=True)
        completed.append(shares + FOUND_WEIGHT * unlabelled * found_shares(path, grid, first_head))
    trained_on(completed).save()


def found_shares(path, grid, head):
    """Like `label_shares`, from the mask that a head and the photo's own edges give."""
    rows, columns, _ = grid.shape
    colors = planes_of(read_picture(path, (columns * PATCH_SIDE, rows * PATCH_SIDE)))
    mask = refined_mask(colors, head.classify(grid))
    found = {
        "sky": mask.sky,
        "water": mask.share_of(Material.WATER),
        "body": mask.share_of(Material.BODY),
        "head": mask.share_of(Material.HEAD),
    }
    found["land"] = np.maximum(1 - sum(found.values()), 0)
    planes = np.stack([found.get(label, np.zeros_like(mask.sky)) for label in LABELS], axis=-1)
    return planes.reshape(rows, PATCH_SIDE, columns, PATCH_SIDE, -1).mean(axis=(1, 3))


def features_of(path, is_darkened):
    kept = path.with_name(f"{path.name}.{'dark' if is_darkened else 'plain'}.npy")
    if not kept.exists():
        photo = Image.fromarray(read_picture(path)).convert("RGB")
        if is_darkened:
            mirrored = ImageOps.mirror(photo).point(lambda level: 110 * (level / 255) ** 1.8)
            grid = patch_features(mirrored, model_weights())[:, ::-1]
        else:
            grid = patch_features(photo, model_weights())
        np.save(kept, grid.astype(np.float16))
    return np.load(kept)


def label_shares(boxes, rows, columns):
    """The share of each patch that has each label, as [row, column, label]."""
    height = rows * SAMPLES_PER_PATCH
    width = columns * SAMPLES_PER_PATCH
    painted = np.full((height, width), -1)
    for label, written in boxes.items():
        for box in written.split():
            percents = np.array(box.split(","), float)
            left, top, right, bottom = np.rint(percents * (width, height, width, height) / 100)
            painted[int(top) : int(bottom), int(left) : int(right)] = list(LABELS).index(label)
    samples = painted.reshape(rows, SAMPLES_PER_PATCH, columns, SAMPLES_PER_PATCH, 1)
    return (samples == np.arange(len(LABELS))).mean(axis=(1, 3), dtype=np.float32)


def fit(features, labels):
    """Minimises the cross entropy by AdamW, with a learning rate that falls to zero."""
    random = np.random.default_rng(0)
    feature_count = features.shape[1]
    head = Head(
        random.normal(0, 0.02, (feature_count, HIDDEN_UNITS)).astype(np.float32),
        np.zeros(HIDDEN_UNITS, np.float32),
        random.normal(0, 0.1, (HIDDEN_UNITS, len(Material))).astype(np.float32),
        np.zeros(len(Material), np.float32),
    )
    means = [np.zeros_like(array) for array in head]
    mean_squares = [np.zeros_like(array) for array in head]
    step_count = EPOCHS * len(features) // BATCH_SIZE
    for step in range(1, step_count + 1):
        chosen = random.integers(len(features), size=BATCH_SIZE)
        is_kept = random.random((BATCH_SIZE, feature_count), np.float32) > DROPOUT
        inputs = features[chosen].astype(np.float32) * is_kept / (1 - DROPOUT)
        rate = LEARNING_RATE * (1 - step / step_count)
        slopes = gradients(head, inputs, labels[chosen])
        for array, slope, mean, mean_square in zip(head, slopes, means, mean_squares, strict=True):
            mean += 0.1 * (slope - mean)
            mean_square += 0.01 * (slope * slope - mean_square)
            spread = np.sqrt(mean_square / (1 - 0.99**step)) + 1e-8
            array -= rate * (mean / (1 - 0.9**step) / spread + WEIGHT_DECAY * array)
    return head


def gradients(head, inputs, labels):
    """The loss of a label is minus the logarithm of the probability of all that it allows."""
    hidden = head.hidden(inputs)
    probabilities = head.probabilities(hidden)
    label_probabilities = probabilities @ ALLOWED.T + 1e-9
    targets = probabilities * ((labels / label_probabilities) @ ALLOWED)
    score_slopes = (probabilities * labels.sum(axis=1, keepdims=True) - targets) / len(inputs)
    hidden_slopes = (score_slopes @ head.output_weights.T) * (hidden > 0)
    return Head(
        inputs.T @ hidden_slopes,
        hidden_slopes.sum(axis=0),
        hidden.T @ score_slopes,
        score_slopes.sum(axis=0),
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
