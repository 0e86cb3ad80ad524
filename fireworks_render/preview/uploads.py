"""The files that the user chooses on the page. They are kept in a temporary folder."""

from __future__ import annotations

import hashlib
import io
import secrets
import shutil
from collections.abc import Sequence
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from fireworks_render.errors import MediaError
from fireworks_render.media.audio import check_audio
from fireworks_render.media.pictures import picture_size, read_picture, scaled_size
from fireworks_render.pipeline.destinations import format_bytes
from fireworks_render.preview.choices import RefusedError
from fireworks_render.scene.kinds.listings import PHOTO_SUFFIXES
from fireworks_render.scene.kinds.strings import FONT_SUFFIXES
from fireworks_render.scene.model.scene import VIDEO_SUFFIXES

LARGEST_UPLOAD_BYTES = 200_000_000
COPY_BYTES = 1 << 20  # An upload is written in pieces of this size, so that memory stays flat.
THUMBNAIL_PX = 480  # This is the length of the longer side.
ID_BYTES = 12
ID_HEX_DIGITS = 2 * ID_BYTES

SOUND_SUFFIXES = (".mp3", ".m4a", ".wav", ".flac", ".ogg", ".opus", ".aac", ".aiff", ".mid")
# Some loaders choose the format by suffix. A stored file gets its suffix from this list, and never
# directly from the uploaded name.
KNOWN_SUFFIXES = (*PHOTO_SUFFIXES, *VIDEO_SUFFIXES, *FONT_SUFFIXES, *SOUND_SUFFIXES, ".txt")
# A file with an unknown suffix gets one of these. Its format is then recognised by its content.
DEFAULT_SUFFIXES = {"picture": ".jpg", "song": ".mp3", "names": ".txt"}


class Upload(NamedTuple):
    id: str
    name: str  # The name on the user's machine. It is displayed, and never used as a path.
    path: Path


class Uploads:
    def __init__(self, folder: Path) -> None:
        folder.mkdir()
        self.folder = folder
        self._by_id: dict[str, Upload] = {}

    def receive(self, body: io.BufferedIOBase, length: int, name: str, kind: str) -> Upload:
        """Store a file, and check that it is of the kind that is wanted. Raises RefusedError."""
        if length > LARGEST_UPLOAD_BYTES:
            limit = format_bytes(LARGEST_UPLOAD_BYTES)
            message = f"{name} is larger than the limit of {limit}; choose a smaller file"
            raise RefusedError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, message)
        upload_id = new_id()
        upload = Upload(upload_id, name, self.folder / f"{upload_id}{_suffix_for(name, kind)}")
        try:
            _write(upload.path, body, length)
            if kind == "picture":
                thumbnail(upload.path)
            elif kind == "song":
                check_audio(upload.path)
        except MediaError as error:
            upload.path.unlink()
            message = _with_name_of(upload, str(error))
            raise RefusedError(HTTPStatus.UNPROCESSABLE_ENTITY, message) from None
        self._by_id[upload_id] = upload
        return upload

    def find(self, upload_id: str) -> Upload:
        if upload_id not in self._by_id:
            raise RefusedError(HTTPStatus.NOT_FOUND, "a chosen file is gone; choose it again")
        return self._by_id[upload_id]

    def as_folder(self, upload_ids: Sequence[str]) -> Path:
        """A folder that holds just these files, with names that sort in this order."""
        uploads = [self.find(upload_id) for upload_id in upload_ids]
        digest = hashlib.sha256(" ".join(upload_ids).encode()).hexdigest()
        folder = self.folder / digest[:ID_HEX_DIGITS]
        folder.mkdir(exist_ok=True)
        for number, upload in enumerate(uploads, 1):
            member = folder / f"{number:03}{upload.path.suffix}"
            with suppress(OSError):  # The link exists already, or the disk has no links.
                member.hardlink_to(upload.path)
            if not member.exists():
                shutil.copyfile(upload.path, member)
        return folder

    def with_own_names(self, text: str) -> str:
        """The text, with the user's name for each upload in place of its temporary name."""
        for upload in list(self._by_id.values()):
            text = _with_name_of(upload, text)
        return text


def new_id() -> str:
    """A name that nobody can guess."""
    return secrets.token_hex(ID_BYTES)


def thumbnail(path: Path) -> bytes:
    """A small, upright WebP of any picture that a scene can use. Raises MediaError."""
    size = picture_size(path)
    pixels = read_picture(path, scaled_size(size, THUMBNAIL_PX / max(size)))
    encoded = io.BytesIO()
    Image.fromarray(pixels).save(encoded, "WEBP")
    return encoded.getvalue()


def _suffix_for(name: str, kind: str) -> str:
    known = PHOTO_SUFFIXES if kind == "picture" else KNOWN_SUFFIXES
    matches = (suffix for suffix in known if name.lower().endswith(suffix))
    return next(matches, DEFAULT_SUFFIXES.get(kind, ".bin"))


def _write(path: Path, body: io.BufferedIOBase, length: int) -> None:
    with path.open("wb") as file:
        while file.tell() < length:
            piece = body.read(min(COPY_BYTES, length - file.tell()))
            if not piece:
                raise MediaError(f"only a part of {path.name} arrived; choose it again")
            file.write(piece)


def _with_name_of(upload: Upload, text: str) -> str:
    return text.replace(str(upload.path), upload.name).replace(upload.path.name, upload.name)
