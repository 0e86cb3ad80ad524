"""What the page's timeline shows of a scene: its cues, its song and its problems."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import Any

from fireworks_render.errors import Problem
from fireworks_render.pipeline import framing
from fireworks_render.preview.project import View
from fireworks_render.scene import (
    CaptionCue,
    CreditsCue,
    Cue,
    EffectCue,
    ImageCue,
    ShowCue,
    SlideshowCue,
    TextCue,
)
from fireworks_render.show.cues.planned import PlannedCue
from fireworks_render.show.plan import Plan
from fireworks_render.show.word_warnings import word_warnings
from fireworks_render.sound import has_sound

WAVEFORM_POINTS = 600
BEAT_MARGIN_S = 2  # Beats just outside the clip let the page count those at its ends.


def outline(view: View) -> dict[str, Any]:
    """Times are in seconds."""
    plan, encoding, request = view
    return {
        "width": encoding.width,
        "height": encoding.height,
        "fps": float(encoding.fps),
        "frames": framing.frame_count(plan, encoding.fps),
        "duration": float(plan.duration),
        "opening": float(sum(plan.highlight) / 2) if plan.highlight else None,
        "loops": plan.scene.loop,
        "sound": not request.mute and has_sound(plan),
        "cues": [_cue(planned, float(plan.duration)) for planned in plan.cues],
        "song": _song(plan),
        "warnings": list(map(problem_facts, word_warnings(plan.cues))),
    }


def problem_facts(problem: Problem) -> dict[str, Any]:
    return {"message": problem.message, "place": problem.place and asdict(problem.place)}


def _cue(planned: PlannedCue[Cue], duration: float) -> dict[str, Any]:
    """`launch` is when its first rocket leaves, and `best` the moment that shows it best."""
    kind, label = _label(planned.cue)
    first = planned.first
    shown = next(planned.shown(first, first), None)
    return {
        "kind": kind,
        "label": label,
        "launch": min([first, *(shot.start for shot in planned.fire(first, first + planned.lead))]),
        "at": first,
        "best": shown.readable if shown else first,
        "end": min(planned.light_ends, duration),
        "place": asdict(planned.cue.location),
    }


def _label(cue: Cue) -> tuple[str, str]:
    if isinstance(cue, TextCue):
        return "words", " · ".join(cue.text)
    if isinstance(cue, CaptionCue):
        return "caption", cue.text or "picture"
    if isinstance(cue, ImageCue):
        return "words", Path(cue.image).name
    if isinstance(cue, SlideshowCue):
        return "caption", "slideshow"
    if isinstance(cue, CreditsCue):
        return "caption", "credits"
    if isinstance(cue, ShowCue):
        return "show", cue.show
    assert isinstance(cue, EffectCue)
    return "effect", cue.name


def _song(plan: Plan) -> dict[str, Any] | None:
    playback, song, duration = plan.scene.playback, plan.scene.song, float(plan.duration)
    if playback is None or song is None:
        return None
    step = duration / WAVEFORM_POINTS
    levels = (song.loudness(n * step, (n + 1) * step) for n in range(WAVEFORM_POINTS))
    beats = [
        {"time": time, "number": round(number), "is_bar": place == 1}
        for time, place in song.beats
        if -BEAT_MARGIN_S <= time <= duration + BEAT_MARGIN_S
        and (number := playback.beat_number(time + 1e-6))
    ]
    return {"name": playback.file.name, "levels": [round(it, 2) for it in levels], "beats": beats}
