"""These have moved to `errors` and `suggestions`."""

from fireworks_render.errors import Report, blaming, gather
from fireworks_render.suggestions import near_match

__all__ = ["Report", "blaming", "gather", "near_match"]
