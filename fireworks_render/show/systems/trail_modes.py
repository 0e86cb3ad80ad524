"""Which trails a particle leaves: light in the scene's fade buffer, its own history, or both."""

import math
from typing import Literal, NamedTuple

from fireworks_render.scene import EffectTrails, Emitter, Rgba, Trails
from fireworks_render.scene.model.emitter_parts import HISTORY_KEYS
from fireworks_render.scene.values import TrailMode

HYBRID_FADE_SECONDS = 0.33
POINTS_PER_SECOND = 32  # The default for a history trail, which is enough for a smooth arc.
FEWEST_POINTS = 6
MOST_POINTS = 128
MIN_DISTANCE = 3.0  # Units. This is about a spark's width, so closer points would add nothing.


class History(NamedTuple):
    """A trail that is redrawn from a particle's past points."""

    stroke: Literal["fade", "gradient", "segments", "ribbon"]
    length: float
    points: int
    width: float  # 0 means the particle's size.
    taper: float
    min_distance: float
    tint: Rgba | None


def fade_length(mode: TrailMode, length: float) -> float:
    """Return the seconds of a trail that the fade buffer holds, or 0 if the mode has no buffer."""
    if mode == "hybrid":
        return min(length, HYBRID_FADE_SECONDS)
    return length if mode == "fade" else 0.0


def trails_of(
    effect: Emitter, scene_trails: Trails, layer: int, *, is_child: bool
) -> tuple[float, History | None]:
    """Return the length of a particle's trail in the fade buffer, and its history trail."""
    effect_trails = effect.trails or EffectTrails()
    mode = _mode(effect_trails, scene_trails)
    if effect.trails is False or mode == "none":
        return 0.0, None
    stroke = effect_trails.stroke or scene_trails.stroke
    if effect.picture:
        # A fade trail has one colour, and it would pile up over a slow sprite and hide it.
        if mode == "fade" and effect.trails is None:
            return 0.0, None
        mode = "history"
        stroke = "gradient" if stroke == "fade" else stroke
    length = _length(effect_trails, scene_trails)
    tint = effect_trails.tint or scene_trails.tint
    fade = fade_length(mode, length)
    # The fade buffer has one length and one tint, and holds only additive light at layer 0.
    matches_buffer = (
        fade == fade_length(scene_trails.mode, scene_trails.length) and tint == scene_trails.tint
    )
    fits_buffer = matches_buffer and layer == 0 and effect.blend in ("add", "screen")
    buffered_length = fade if fits_buffer else 0.0
    # In a hybrid scene, a child has a history trail only if it sets its own `mode`.
    has_hybrid_history = mode == "hybrid" and (effect_trails.mode or not is_child)
    wants_history = mode == "history" or has_hybrid_history
    if buffered_length and not wants_history:
        return buffered_length, None
    usual_points = min(max(math.ceil(length * POINTS_PER_SECOND), FEWEST_POINTS), MOST_POINTS)
    # Without `wants_history`, this history trail imitates a fade that does not fit the buffer.
    return buffered_length, History(
        stroke=stroke if wants_history else "fade",
        length=length if wants_history else fade,
        points=effect_trails.points or usual_points,
        width=effect_trails.width or 0.0,
        taper=effect_trails.taper or 0.0,
        min_distance=MIN_DISTANCE
        if effect_trails.min_distance is None
        else effect_trails.min_distance,
        tint=tint,
    )


def _length(effect_trails: EffectTrails, scene_trails: Trails) -> float:
    if effect_trails.length:
        return effect_trails.length
    if effect_trails.default_length and not scene_trails.is_written("length"):
        return effect_trails.default_length
    return scene_trails.length


def _mode(effect_trails: EffectTrails, scene_trails: Trails) -> TrailMode:
    asks_for_history = any(getattr(effect_trails, name) is not None for name in HISTORY_KEYS)
    if effect_trails.mode:
        return effect_trails.mode
    return "history" if asks_for_history and scene_trails.mode == "fade" else scene_trails.mode
