"""What the page needs to know to play a card and to draw its timeline. Times are in seconds."""

from __future__ import annotations

import math
from collections import defaultdict
from dataclasses import asdict
from pathlib import Path
from typing import Any

from fireworks_render.music.rulers import exact
from fireworks_render.pipeline import framing
from fireworks_render.preview.views import CardView
from fireworks_render.scene import (
    CaptionCue,
    CreditsCue,
    Cue,
    Document,
    EffectCue,
    ImageCue,
    ShowCue,
    SlideshowCue,
    TextCue,
)
from fireworks_render.scene.syntax.nodes import Table, as_items
from fireworks_render.scene.values import Passage
from fireworks_render.show.cues.planned import PlannedCue
from fireworks_render.show.plan import Plan
from fireworks_render.sound import has_sound

WAVEFORM_POINTS = 600
BEAT_MARGIN_S = 2  # Beats this far outside the clip are sent too, for counting at its edges.
ROUNDING_S = 1e-6  # This keeps a beat's rounded time from falling just before the beat.
SPREADING_S = 0.7  # A shell is one dot when it bursts. Its stars take this long to spread.
TIMING_KEYS = ("if", "at", "until")  # A variable in these keys does not appear in the picture.


def outline(view: CardView, document: Document) -> dict[str, Any]:
    plan = view.plan
    return {
        "width": view.encoding.width,
        "height": view.encoding.height,
        "fps": float(view.encoding.fps),
        "frames": framing.frame_count(plan, view.encoding.fps),
        "duration": float(plan.duration),
        "opening": opening_time(plan),
        "loops": plan.scene.loop,
        "hasSound": has_sound(plan) and not view.order.is_muted,
        "cues": [_cue_facts(planned, plan) for planned in plan.cues],
        "song": _song_facts(plan),
        "visibleSpans": _visible_spans(plan, document),
    }


def opening_time(plan: Plan) -> float:
    """The moment that the page shows first. The first frame itself may be an empty sky."""
    if plan.highlight:
        return _middle(plan.highlight)
    figure_cues = [planned for planned in plan.cues if isinstance(planned.cue, TextCue | ImageCue)]
    times = (_best_span(planned, plan)[0] for planned in (*figure_cues, *plan.cues))
    return next((time for time in times if 0 <= time < plan.duration), float(plan.duration / 2))


def _middle(passage: Passage) -> float:
    return float((passage.start + passage.end) / 2)


def _best_span(planned: PlannedCue[Cue], plan: Plan) -> tuple[float, float]:
    """The start and end of the time in which a cue can first be seen well."""
    fade_out_start = float(plan.duration) - plan.scene.fade_out
    if shown := next(planned.shown(planned.first, planned.first), None):
        return shown.readable, max(shown.readable, min(shown.leaving, fade_out_start))
    light_ends = min(planned.light_ends, float(plan.duration))
    halfway = (planned.first + light_ends) / 2  # After this, most of the light is fading.
    return min(planned.first + SPREADING_S, halfway), halfway


def _visible_spans(plan: Plan, document: Document) -> dict[str, list[tuple[float, float]]]:
    """For each variable, the spans of time in which its value can be seen."""
    timeline = document.root.get("timeline")
    nodes = as_items(timeline) if timeline else ()
    variables_by_location = {
        node.location: node.without(*TIMING_KEYS).variables
        for node in nodes
        if isinstance(node, Table)
    }
    spans = defaultdict(list)
    for planned in plan.cues:
        start, end = _best_span(planned, plan)
        if end < 0 or start >= plan.duration:
            continue
        used = variables_by_location.get(planned.cue.location, frozenset())
        # A variable with `by` also shows the effect of the variables that choose its value.
        choosers = (document.choices.get(name, ()) for name in used)
        for name in used.union(*choosers):
            spans[name].append((max(start, 0), end))
    return spans


def _cue_facts(planned: PlannedCue[Cue], plan: Plan) -> dict[str, Any]:
    """Describe a cue. `launch` is its first rocket's start, and `best` is its clearest moment."""
    kind, label = _kind_and_label(planned.cue)
    first_shots = planned.fire(planned.first, planned.first + planned.lead)
    return {
        "kind": kind,
        "label": label,
        "launch": min([planned.first, *(shot.start for shot in first_shots)]),
        "at": planned.first,
        "best": _best_span(planned, plan)[0],
        "end": min(planned.light_ends, float(plan.duration)),
        "location": asdict(planned.cue.location),
    }


def _kind_and_label(cue: Cue) -> tuple[str, str]:
    """Return a cue's kind, which sets the colour of its bar on the timeline, and its label."""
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


def _song_facts(plan: Plan) -> dict[str, Any] | None:
    playback = plan.scene.playback
    song = plan.scene.song
    if playback is None or song is None:
        return None
    duration = float(plan.duration)
    step = duration / WAVEFORM_POINTS
    levels = [song.loudness(index * step, (index + 1) * step) for index in range(WAVEFORM_POINTS)]
    beats = []
    for beat in song.beats:
        time = beat.time + ROUNDING_S
        is_near = -BEAT_MARGIN_S <= time <= duration + BEAT_MARGIN_S
        if is_near and playback.grid and (number := playback.beat_number(time)):
            bar = playback.grid["bar"].number_at(exact(time))
            beats.append(
                {
                    "time": beat.time,
                    "number": round(number),
                    "bar": math.floor(bar),
                    "startsBar": beat.number_in_bar == 1,
                }
            )
    return {
        "name": playback.file.name,
        "levels": [round(level, 2) for level in levels],
        "beats": beats,
    }
