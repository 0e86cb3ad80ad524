"""`fwrender mask`."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Annotated

from typer import Option

from fireworks_render.cli.new_files import write_new_file
from fireworks_render.cli.options import ReportFlags, argument
from fireworks_render.cli.session import Session
from fireworks_render.errors import MediaError, log, refusal

OUTPUT_HELP = "The PNG file to write. By default it is NAME-mask.png in the current folder."


def mask(
    *,
    photo: Annotated[Path, argument("PHOTO")],
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help=OUTPUT_HELP)
    ] = None,
    reporting: ReportFlags,
) -> None:
    """Write the mask that says where a photo's sky is. An existing file is never replaced.

    PHOTO is an outdoor photo.

    The sky is blue and water is green. Walls are dark red, windows yellow, distant buildings olive,
    heads orange, bodies red, and all else is black. Correct the mask in any paint program, and name
    it in a scene: `scenery: {photo: street.jpg, mask: street-mask.png}`.
    """
    with Session(reporting) as session:
        from fireworks_render.photo.analysis import analysed_mask

        path = output or Path(f"{photo.stem}-mask.png")
        if path.suffix.lower() != ".png":
            raise refusal(str(path), "a mask is a PNG file; end its name with .png")
        try:
            content = analysed_mask(photo).read_bytes()
        except MediaError as error:
            raise refusal(str(photo), str(error)) from None
        write_new_file(path, content)
        session.facts["path"] = str(path)
        session.say(f"Wrote {path}.")
        if problem := _framing_problem(photo, path):
            log.warning("a render with this mask will be refused: %s", problem)
            session.say("If the mask is wrong, correct it. The sky must be pure blue.")
        scenery = f"scenery: {{photo: {_quoted(photo)}, mask: {_quoted(path)}}}"
        session.say("To use the mask after you have corrected it, write this in your scene:")
        session.say(f"  {scenery}")


def _framing_problem(photo: Path, mask_file: Path) -> str | None:
    """Return the reason why a render in the photo's default shape would refuse it, if any."""
    # These are slow to import, and `--help` does not need them.
    from fireworks_render.photo.framing import frame_photo
    from fireworks_render.scene.model.scenery import Scenery

    shape = Scenery(photo=photo).photo_shape()
    try:
        frame_photo(photo, mask_file, shape.ratio, focus=None)
    except MediaError as error:
        return str(error)
    return None


def _quoted(path: Path) -> str:
    """Return the path as a scene spells it, in quotes and with any dollar sign doubled."""
    return json.dumps(path.as_posix().replace("$", "$$"), ensure_ascii=False)
