"""Adapting cues to a photo, so that its ground does not hide them and they cover no faces.

A card has three *zones*: words in the sky, a portrait under them, and captions at the foot. The
zones move to suit the photo, and each cue moves with its zone. A cue's *size keys* are its
`height`, `max_width` and `max_height`.
"""

from __future__ import annotations

import math
from dataclasses import replace
from typing import TypeVar

from fireworks_render.geometry import Box
from fireworks_render.scene import (
    HORIZON,
    CaptionCue,
    Cue,
    EffectCue,
    Position,
    Range,
    Scene,
    ShowCue,
    Trace,
)
from fireworks_render.scene.model.cue_parts import Sized
from fireworks_render.scene.model.cues import CreditsCue, FormedCue, SlideshowCue
from fireworks_render.scene.values import exactly
from fireworks_render.show.cues.repeats import Firing
from fireworks_render.show.open_sky import (
    FOOT_ZONE,
    SKY_ZONE,
    Zone,
    clear_of,
    heads_of,
    zones_of,
)
from fireworks_render.show.sky import Sky

SizedKeys = TypeVar("SizedKeys", bound=Sized)

FRONT_LAYER = 1
# A cue's room is estimated from its size keys and not from its text, so that a long name does not
# change the layout.
TEXT_LINES = 2.4  # A block of text is assumed to be this many times as tall as its `height`.
PICTURE_ASPECT = 1.8  # A picture is assumed to have this ratio of width to height.
NEAR_EFFECT_SIZE = 260.0  # Units. An effect near the camera is about this wide and high.


def over_photo(cue: Cue, scene: Scene, sky: Sky) -> Cue:
    """Return the cue as it is planned over a photo. Without a photo, the cue is unchanged."""
    if not sky.skyline or isinstance(cue, ShowCue):
        return cue
    if cue.position is None:
        cue = _in_its_zone(cue, sky)
    elif scene.fit_to_photo:
        cue = _moved_with_its_zone(cue, sky)
    return _in_front(cue, sky)


def is_left_out(cue: EffectCue, firing: Firing, scene: Scene, sky: Sky) -> bool:
    """Return whether `fit_to_photo` leaves out one shot of an effect that is near the camera."""
    if not (sky.skyline and scene.fit_to_photo and cue.effect.layer) or cue.path:
        return False
    if cue.effect.blend == "normal":  # Unlit paint, such as confetti, looks stuck onto a photo.
        return True
    # A torch or a fountain must not burn in front of a face.
    size = NEAR_EFFECT_SIZE * firing.scale
    flame = Box.around(firing.place, size, size).moved(0, -size / 2)
    return any(flame.overlaps(head) for head in sky.heads)


def _in_its_zone(cue: Cue, sky: Sky) -> Cue:
    """Position a cue that has no position: a caption at the foot, and others in the open sky."""
    keys = _sized_keys(cue)
    if keys is None or getattr(cue, "layout", None):
        return cue
    home = FOOT_ZONE if isinstance(cue, CaptionCue) else SKY_ZONE
    x, y = home.center
    cue = replace(cue, position=Position(exactly(x), exactly(y)))
    if not _is_panel(cue):
        cue = _with_keys(cue, _limited(keys, home))
    return _moved_with_its_zone(cue, sky)


def _moved_with_its_zone(cue: Cue, sky: Sky) -> Cue:
    assert cue.position
    has_waypoints = isinstance(cue.path, tuple)
    if cue.position.y.high == HORIZON or has_waypoints:
        return cue
    zones = zones_of(sky)
    zone = zones.at(_middle(cue.position.y))
    keys = _sized_keys(cue)
    if keys is None:
        # A shell goes into the open sky with the words. An effect near the ground does not move.
        is_shell = zone == zones.sky or (cue.launch and zone == zones.portrait)
        return _moved(cue, zones.shells) if is_shell else cue
    if not _is_panel(cue):
        cue = _moved(cue, zone)
    return _clear_of_heads(cue, sky)


def _clear_of_heads(cue: Cue, sky: Sky) -> Cue:
    """Move a cue off people's heads. Its zone avoids them, but a cue can overflow its zone."""
    keys = _sized_keys(cue)
    if not (sky.heads and keys):
        return cue
    room = _room(cue, keys, sky)
    cue = _with_keys(cue, _limited(keys, room))
    heads = heads_of(sky)
    zones = zones_of(sky)
    taken = []
    if _is_panel(cue):
        taken = [zones.foot.moved]
    elif isinstance(cue, CaptionCue) and cue.image and any(map(room.overlaps, heads)):
        taken = [zones.sky.moved, zones.foot.moved]  # A logo or a portrait gives way to the words.
    return _moved(cue, Zone(room, clear_of(room, heads, taken)))


def _room(cue: Cue, keys: Sized, sky: Sky) -> Box:
    """Estimate the box that a cue fills, in shares of the frame."""
    assert cue.position
    width = min(keys.max_width, 1)
    height = keys.max_height
    if keys.height and not isinstance(cue, CreditsCue):
        height_in_units = keys.height.high * cue.scale.high
        if isinstance(cue, SlideshowCue) or (isinstance(cue, CaptionCue) and cue.image):
            height = min(height, height_in_units / sky.height)
            width = min(width, PICTURE_ASPECT * height * sky.height / sky.width)
        else:
            height = min(height, TEXT_LINES * height_in_units / sky.height)
    return Box.around((_middle(cue.position.x), _middle(cue.position.y)), width, height)


def _moved(cue: Cue, zone: Zone) -> Cue:
    """Move and shrink a cue with its zone.

    This uses `replace` and not `changed`, so the new values do not count as written by the user.
    """
    if zone.moved == zone.home:
        return cue
    assert cue.position
    keys = _sized_keys(cue)
    shrink = min(zone.width_scale, zone.height_scale)
    if keys is None:  # A shell shrinks less than words do, since it may open partly behind roofs.
        shrink = math.sqrt(shrink)
    repeat = cue.repeat
    if repeat.to:
        repeat = replace(repeat, to=_moved_position(repeat.to, zone))
    cue = replace(
        cue,
        position=_moved_position(cue.position, zone),
        scale=cue.scale._replace(low=cue.scale.low * shrink, high=cue.scale.high * shrink),
        repeat=repeat,
    )
    if keys is None:
        return cue
    max_width = keys.max_width * zone.width_scale
    max_height = keys.max_height * zone.height_scale
    return _with_keys(cue, replace(keys, max_width=max_width, max_height=max_height))


def _moved_position(position: Position, zone: Zone) -> Position:
    x, y = position
    return Position(
        x._replace(low=zone.x(x.low), high=zone.x(x.high)),
        y._replace(low=zone.y(y.low), high=zone.y(y.high)),
    )


def _in_front(cue: Cue, sky: Sky) -> Cue:
    """Draw words, and cues below the horizon, in front of the photo unless they name a layer."""
    if cue.layer is not None or not isinstance(cue, EffectCue | FormedCue):
        return cue
    is_near = _stands_below_horizon(cue, sky)
    if isinstance(cue, EffectCue):
        if cue.effect.layer is not None or not (is_near or isinstance(cue.path, Trace)):
            return cue
        cue = cue.changed(effect=cue.effect.changed(layer=FRONT_LAYER))
    # `changed` marks the layer as written by the user, which brings the cue's rocket to the front
    # too. `replace` does not, so the rocket for words in the sky still rises behind the land.
    return cue.changed(layer=FRONT_LAYER) if is_near else replace(cue, layer=FRONT_LAYER)


def _stands_below_horizon(cue: Cue, sky: Sky) -> bool:
    position = cue.position
    if position is None and isinstance(cue.path, tuple):
        position = cue.path[0].position
    if position is None and isinstance(cue, EffectCue) and not cue.effect.has_default_position:
        position = cue.effect.position
    if position is None or position.y.low == HORIZON:
        return False
    return position.y.low * sky.height > sky.horizon


def _is_panel(cue: Cue) -> bool:
    """Return whether a cue fills the middle of the frame, and so belongs to no zone."""
    return isinstance(cue, SlideshowCue | CreditsCue)


def _sized_keys(cue: Cue) -> Sized | None:
    """Return the object that holds the cue's size keys: its traced path, or the cue itself."""
    keys = cue.path or cue
    return keys if isinstance(keys, Sized) else None


def _with_keys(cue: Cue, keys: Sized) -> Cue:
    if isinstance(keys, Trace):
        return replace(cue, path=keys)
    return replace(cue, max_width=keys.max_width, max_height=keys.max_height)  # type: ignore[call-arg]


def _limited(keys: SizedKeys, box: Box) -> SizedKeys:
    max_width = min(keys.max_width, box.width)
    return replace(keys, max_width=max_width, max_height=min(keys.max_height, box.height))


def _middle(span: Range) -> float:
    return (span.low + span.high) / 2
