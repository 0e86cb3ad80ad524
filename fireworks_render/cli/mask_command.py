"""`fwrender mask`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from fireworks_render.cli.new_files import write_new_file
from fireworks_render.cli.options import ReportFlags
from fireworks_render.cli.session import Session
from fireworks_render.errors import MediaError, refusal

OUTPUT_HELP = "The PNG file to write. By default it is NAME-mask.png in the current folder."


def mask(
    *,
    photo: Annotated[Path, Argument(metavar="PHOTO", help="An outdoor photo.")],
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help=OUTPUT_HELP)
    ] = None,
    reporting: ReportFlags,
) -> None:
    """Write the mask that says where a photo's sky is. An existing file is never replaced.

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
        session.say(f"Wrote {path}. Name it in a scene's `scenery` as `mask`.")
