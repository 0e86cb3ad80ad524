"""Playing the show's sound events."""

from __future__ import annotations

import math
from operator import attrgetter
from random import Random
from typing import TYPE_CHECKING

from fireworks_render.media.audio import SAMPLE_RATE
from fireworks_render.sound.layers import DECAYS_HEARD, SoundLayer, Variation
from fireworks_render.sound.recipes import RECIPES
from fireworks_render.sound.spans import Samples, overlap, sample_at, shifted, silence, within

if TYPE_CHECKING:
    from fireworks_render.show.plan import Plan
    from fireworks_render.show.sound_events import SoundEvent

# The longest that any sound rings on after its event has ended.
TAIL_S = max(
    layer.echo_s + DECAYS_HEARD * layer.decay_s for recipe in RECIPES.values() for layer in recipe
)
# How far towards one speaker a sound at the frame's edge goes. The sky is in front of the listener,
# so even then both ears hear it.
DIRECT_WIDTH = 0.7
DIFFUSE_WIDTH = 0.2
# Each layer of each sound is up to this share louder or softer than its recipe says.
LEVEL_SPREAD = 0.2
# Each tone is up to this many octaves higher or lower.
PITCH_SPREAD = 0.3
EARLIEST_ECHO = 1 / 3  # A share of a layer's `echo_s`.


def play_effects(plan: Plan, span: range) -> Samples:
    """The sum of every sound that is heard in a span, at the scene's volume."""
    mix = silence(span)
    if plan.scene.sound > 0:
        events = plan.sounds(span.start / SAMPLE_RATE - TAIL_S, span.stop / SAMPLE_RATE)
        # Floats must be added in one order to give the same sum whatever the span.
        for event in sorted(events, key=attrgetter("at", "key", "name", "pan")):
            _add_event(mix, span, event)
        mix *= plan.scene.sound
    return mix


def _add_event(mix: Samples, span: range, event: SoundEvent) -> None:
    random = Random(event.key)
    # A sound may have no end. Ending it a second after the span changes nothing inside the span.
    until_span_ends = max(span.stop / SAMPLE_RATE - event.at, 0)
    held = sample_at(min(event.duration, until_span_ends + 1))
    for layer in RECIPES[event.name]:
        start = sample_at(event.at) + sample_at(layer.echo_s * random.uniform(EARLIEST_ECHO, 1))
        level = layer.level * (1 + random.uniform(-LEVEL_SPREAD, LEVEL_SPREAD)) * event.volume
        left_variation = _draw_variation(random)
        right_variation = _draw_variation(random)
        heard = overlap(span, range(start, start + held + layer.decay_samples))
        if not heard:
            continue
        ages = shifted(heard, -start)
        left = layer.play(ages, held, left_variation)
        right = layer.play(ages, held, right_variation) if layer.diffuse else left.copy()
        for channel, samples, gain in zip(mix, (left, right), _pan(layer, event.pan), strict=True):
            samples *= level * gain
            channel[within(heard, span)] += samples


def _draw_variation(random: Random) -> Variation:
    return Variation(random.getrandbits(32), math.exp2(random.uniform(-PITCH_SPREAD, PITCH_SPREAD)))


def _pan(layer: SoundLayer, pan: float) -> tuple[float, float]:
    """Left and right gains of constant power, both 1 in the middle."""
    angle = (1 + pan * (DIFFUSE_WIDTH if layer.diffuse else DIRECT_WIDTH)) * math.pi / 4
    return math.sqrt(2) * math.cos(angle), math.sqrt(2) * math.sin(angle)
