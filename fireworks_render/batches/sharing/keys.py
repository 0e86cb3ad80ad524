"""Keys that are equal when two rows would encode the same segment, or the same sound.

A key covers a file's path and not its content, which is enough within one run.
"""

from __future__ import annotations

from dataclasses import fields, replace
from fractions import Fraction

from fireworks_render.batches.sharing.cuts import visible_interval
from fireworks_render.batches.state.digests import digest
from fireworks_render.pipeline.targets import Target
from fireworks_render.show.shots import Shot
from fireworks_render.show.systems.smoke_sources import FADING_SECONDS

# The fields of a scene that affect its pictures only through its shots, or not at all.
LEFT_OUT_OF_SEGMENT_KEY = {
    "timeline",
    "duration",
    "highlight",
    "sound",
    "music",
    "playback",
    "name",
    "files",
    "locations",
}
SOUND_MARGIN_S = 1  # Sounds this far outside the clip are included, to allow for rounding.


def segment_key(segment: Target) -> str:
    plan = segment.plan
    scene = plan.scene
    settings = [
        getattr(scene, field.name)
        for field in fields(scene)
        if field.compare and field.name not in LEFT_OUT_OF_SEGMENT_KEY
    ]
    # The show's duration affects a segment only through a loop or the final fade.
    is_in_fade_out = scene.fade_out and segment.span.end > plan.duration - Fraction(scene.fade_out)
    duration = plan.duration if scene.loop or is_in_fade_out else None
    # A shot's smoke fades during its last FADING_SECONDS. If that fade starts after this segment,
    # the shot's end time does not affect the frames, so it is clamped before it is hashed.
    latest_visible_end = float(segment.span.end) + FADING_SECONDS
    shots = []
    for shot in plan.shots(*visible_interval(segment)):
        if isinstance(shot, Shot) and shot.end > latest_visible_end:
            shots.append(digest(replace(shot, end=latest_visible_end)))
        else:
            shots.append(digest(shot))
    encoding = replace(segment.encoding, sound_kbps=0)
    return digest("pictures", settings, plan.sky, duration, encoding, segment.frames, shots)


def sound_key(target: Target) -> str:
    from fireworks_render.sound.events import TAIL_S  # Importing `sound` loads Numba.

    plan = target.plan
    scene = plan.scene
    events = plan.sounds(-TAIL_S - SOUND_MARGIN_S, float(plan.duration) + SOUND_MARGIN_S)
    event_digests = [digest(event) for event in events]
    settings = (scene.sound, scene.music, scene.loop, scene.fade_in, scene.fade_out, plan.duration)
    return digest("sound", settings, event_digests, target.span, target.encoding.sound_kbps)
