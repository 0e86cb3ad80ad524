"""The signature in a file's metadata, which says that fwrender has made the file.

It is kept in the field that names the software, where a format has one. A program that edits the
file writes its own name there, so an edited copy is not mistaken for ours.
"""

from __future__ import annotations

import re
from pathlib import Path

from fireworks_render.encode.formats import MOV, MP4, WEBM, Format
from fireworks_render.media.ffmpeg import FfmpegError, describe, input_file

SIGNATURE = "fwrender"
# ffmpeg lets us set the software's name in MP4 and WebM files, but not in MOV files.
FFMPEG_FIELDS = {MP4: "encoding_tool", WEBM: "encoding_tool", MOV: "comment"}
Y4M_TAG = f"XSOFTWARE={SIGNATURE}"
XMP_PACKET = (
    '<x:xmpmeta xmlns:x="adobe:ns:meta/">'
    '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
    f'<rdf:Description xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmp:CreatorTool="{SIGNATURE}"/>'
    "</rdf:RDF></x:xmpmeta>"
).encode()
# Pillow finds the signature in `Software` for PNG, `comment` for GIF and JPEG, and `xmp` for WebP.
PILLOW_FIELDS = {"Software": SIGNATURE, "comment": SIGNATURE.encode(), "xmp": XMP_PACKET}


def is_signed(path: Path, format: Format) -> bool:
    """Return whether fwrender made this MP4 or picture. An unreadable file counts as unsigned."""
    try:
        if format == MP4:
            description = describe([*input_file(path), "-t", "0", "-c", "copy"])
            return bool(re.search(rf"^encoder +: {SIGNATURE}$", description, re.MULTILINE))
        return _is_picture_signed(path)
    except (OSError, FfmpegError):
        return False


def _is_picture_signed(path: Path) -> bool:
    from PIL import Image  # Most renders never need Pillow.

    try:
        with Image.open(path) as picture:
            return any(picture.info.get(name) == value for name, value in PILLOW_FIELDS.items())
    except (ValueError, Image.DecompressionBombError):
        return False
