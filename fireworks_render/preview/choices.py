"""What the user has chosen on the page, as the page sends it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any, TypeVar

T = TypeVar("T")

Question = Mapping[str, Any]  # The JSON object in the body of a request.


class RefusedError(Exception):
    """A request that the server will not answer. The page shows the message."""

    def __init__(self, status: HTTPStatus, message: str | None = None) -> None:
        super().__init__(message or status.phrase)
        self.status = status


@dataclass(frozen=True)
class Choices:
    """The page's choices. None leaves a value to the data, the command line or the scene."""

    row: int = 0  # Counted from 0.
    size: str | None = None
    seed: str | None = None
    variables: Mapping[str, str] = field(default_factory=dict)  # The values that were typed.
    files: Mapping[str, Sequence[str]] = field(default_factory=dict)  # Upload ids, by variable.
    place: str | None = None  # The name of a drawn place, or "none".
    place_photo: str | None = None  # An upload id.
    sound: str | None = None  # "effects", "song" or "silent".
    song: str | None = None  # An upload id.
    destination: str | None = None
    wants_gif: bool = False


def read_choices(question: Question) -> Choices:
    """Read the choices in a request. Raises RefusedError if a value has the wrong type."""
    variables = optional(question, "variables", dict) or {}
    files = optional(question, "files", dict) or {}
    return Choices(
        row=read_index(question, "row", below=float("inf")),
        size=optional(question, "size", str),
        seed=optional(question, "seed", str),
        variables={name: optional(variables, name, str) or "" for name in variables},
        files={name: list(map(str, optional(files, name, list) or ())) for name in files},
        place=optional(question, "place", str),
        place_photo=optional(question, "placePhoto", str),
        sound=optional(question, "sound", str),
        song=optional(question, "song", str),
        destination=optional(question, "destination", str),
        wants_gif=bool(question.get("wantsGif")),
    )


def optional(question: Question, name: str, kind: type[T]) -> T | None:
    value = question.get(name)
    if value is not None and not isinstance(value, kind):
        raise RefusedError(HTTPStatus.BAD_REQUEST, f"{name!r} has the wrong type")
    return value


def read_index(question: Question, name: str, below: float) -> int:
    index = optional(question, name, int) or 0
    if not 0 <= index < below:
        raise RefusedError(HTTPStatus.BAD_REQUEST, f"{name!r} is out of range")
    return index
