"""Getting the pretrained network's weights. This is the only code in fwrender that downloads."""

import hashlib
import os
from pathlib import Path

from fireworks_render.errors import MediaError, log

REPOSITORY = "facebook/dinov2-small"
REVISION = "ed25f3a31f01632728cabb09d1542f84ab7b0056"
FILE_NAME = "model.safetensors"
SHA256 = "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1"

_REMEDIES = (
    f"put {FILE_NAME} from https://huggingface.co/{REPOSITORY} in a folder and set FWRENDER_MODEL "
    "to that folder, or give the scenery a `mask`"
)


def model_weights() -> Path:
    """Return the verified weights file, downloading it on first use."""
    folder = os.environ.get("FWRENDER_MODEL")
    if folder:
        return _from_folder(Path(folder))
    # The library is imported late, and its slow client only when there is something to download.
    from huggingface_hub.constants import HF_HUB_CACHE

    model_folder = "models--" + REPOSITORY.replace("/", "--")
    cached = Path(HF_HUB_CACHE, model_folder, "snapshots", REVISION, FILE_NAME)
    if cached.is_file() and _is_intact(cached):
        return cached
    return _downloaded(is_damaged=cached.is_file())


def _downloaded(is_damaged: bool) -> Path:
    from huggingface_hub import hf_hub_download

    log.warning("downloading the model that finds the sky in photos (88 MB); this happens once")
    try:
        # The library gives the file its name only when it is complete.
        path = hf_hub_download(REPOSITORY, FILE_NAME, revision=REVISION, force_download=is_damaged)
    except Exception as error:  # The library passes on the errors of several HTTP clients.
        raise MediaError(
            f"the model that finds the sky could not be downloaded ({type(error).__name__}); "
            f"try again when you are online, {_REMEDIES}"
        ) from error
    if not _is_intact(Path(path)):
        raise MediaError(f"the downloaded model has the wrong checksum; try again, {_REMEDIES}")
    return Path(path)


def _from_folder(folder: Path) -> Path:
    path = folder / FILE_NAME
    if not path.is_file():
        raise MediaError(f"FWRENDER_MODEL is {folder}, which has no {FILE_NAME}; {_REMEDIES}")
    if not _is_intact(path):
        raise MediaError(f"{path} is damaged or is another model; {_REMEDIES}")
    return path


def _is_intact(path: Path) -> bool:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == SHA256
