"""Words and pictures as arrays: targets for sparks, crisp captions and pen strokes.

Lengths are in units, y is down, and every result is centred on (0, 0) by the bounds of its ink.
Names load on first use, so that a scene pays only for the libraries that it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from fireworks_render.media.text.characters import count_letters
from fireworks_render.show.figures.lettering import Lettering, check_text, text_size

if TYPE_CHECKING:
    from fireworks_render.show.figures.captions import caption_text
    from fireworks_render.show.figures.figure import Figure
    from fireworks_render.show.figures.logos import image_figure
    from fireworks_render.show.figures.picture_captions import caption_image, image_size
    from fireworks_render.show.figures.shadows import with_shadow
    from fireworks_render.show.figures.text_points import text_figure
    from fireworks_render.show.figures.tracing import trace_svg, trace_text

__all__ = [
    "Figure",
    "Lettering",
    "caption_image",
    "caption_text",
    "check_text",
    "count_letters",
    "image_figure",
    "image_size",
    "text_figure",
    "text_size",
    "trace_svg",
    "trace_text",
    "with_shadow",
]

_MODULES = {
    "Figure": "figure",
    "caption_image": "picture_captions",
    "caption_text": "captions",
    "image_figure": "logos",
    "image_size": "picture_captions",
    "text_figure": "text_points",
    "trace_svg": "tracing",
    "trace_text": "tracing",
    "with_shadow": "shadows",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
