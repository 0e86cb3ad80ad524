"""Decoding the text files that users give us."""

import webencodings

from fireworks_render.errors import Location, Problem, SceneError


def decode_text(data: bytes, encoding: str, file: str, message: str) -> str:
    """Decode a file's bytes. A byte order mark, if there is one, overrides `encoding`.

    If a byte cannot be decoded, this raises SceneError with `message` and that byte's line.
    """
    try:
        text: str = webencodings.decode(data, encoding, errors="strict")[0]
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise SceneError(Problem(message, Location(file, line))) from None
    return text
