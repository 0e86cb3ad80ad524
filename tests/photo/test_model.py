"""Getting the model, and the real model's answers."""

import hashlib
from pathlib import Path

import huggingface_hub
import numpy as np
import pytest
from PIL import Image, ImageDraw

from fireworks_render.errors import MediaError
from fireworks_render.photo.model import download
from fireworks_render.photo.model.find_mask import find_mask

WEIGHTS = b"weights"


@pytest.fixture
def hub(monkeypatch, folder):
    """Stands in for the hub's client. Each download takes the next answer of the returned list."""
    answers = []
    snapshot = folder / "models--facebook--dinov2-small" / "snapshots" / download.REVISION
    snapshot.mkdir(parents=True)
    stored = snapshot / download.FILE_NAME

    def fetch(*_names, revision, force_download):
        if stored.exists() and not force_download:
            return str(stored)
        answer = answers.pop(0)
        if isinstance(answer, Exception):
            raise answer
        stored.write_bytes(answer)
        return str(stored)

    monkeypatch.delenv("FWRENDER_MODEL", raising=False)
    monkeypatch.setattr(download, "SHA256", hashlib.sha256(WEIGHTS).hexdigest())
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", fetch)
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(folder))
    return answers


def test_the_model_is_downloaded_once_with_a_message(hub, caplog):
    hub.append(WEIGHTS)
    assert download.model_weights() == download.model_weights()
    assert caplog.text.count("downloading the model") == 1


@pytest.mark.parametrize("failure", [ConnectionError(), b"weig"])
def test_a_failed_download_names_both_remedies_and_the_next_one_works(hub, failure):
    hub += [failure, WEIGHTS]
    with pytest.raises(MediaError, match=r"FWRENDER_MODEL.*`mask`"):
        download.model_weights()
    assert download.model_weights().read_bytes() == WEIGHTS


def test_a_named_folder_is_verified_and_nothing_is_downloaded(hub, monkeypatch):
    Path("model").mkdir()
    file = Path("model", download.FILE_NAME)
    monkeypatch.setenv("FWRENDER_MODEL", "model")
    with pytest.raises(MediaError, match=r"has no model\.safetensors"):
        download.model_weights()
    file.write_bytes(b"other")
    with pytest.raises(MediaError, match="damaged or is another model"):
        download.model_weights()
    file.write_bytes(WEIGHTS)
    assert download.model_weights() == file


def test_the_real_model_finds_the_sky_and_not_a_blue_wall():
    try:
        download.model_weights()
    except MediaError as error:
        pytest.skip(str(error))
    down = np.linspace(0, 1, 360)[:, None, None]
    sky = (70, 130, 220) + down * (170, 120, 40) + np.zeros((640, 1))
    land = Image.new("RGBA", (640, 360))
    draw = ImageDraw.Draw(land)
    draw.rectangle((0, 280, 640, 360), (60, 105, 40))
    draw.rectangle((180, 170, 440, 300), (130, 175, 230))
    draw.polygon([(160, 170), (310, 95), (460, 170)], (110, 50, 40))
    for left in (200, 280, 360):
        draw.rectangle((left, 195, left + 50, 250), (35, 40, 50), outline="white", width=4)
    pixels = np.asarray(land)
    is_sky = pixels[..., 3] == 0
    grain = np.random.default_rng(0).normal(0, 9, (360, 640, 1))
    photo = np.where(is_sky[..., None], sky, pixels[..., :3] + grain).clip(0, 255).astype(np.uint8)

    found = find_mask(photo).sky > 0.5
    assert (found & is_sky).sum() / (found | is_sky).sum() > 0.98
