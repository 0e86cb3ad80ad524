"""Synthesising the sounds of the fireworks. A *span* is a range of sample numbers."""

from __future__ import annotations

import math
from operator import attrgetter
from random import Random
from typing import TYPE_CHECKING

from fireworks_render.media.audio import SAMPLE_RATE
from fireworks_render.sound.layers import DECAYS_HEARD, LayerVariation, SoundLayer
from fireworks_render.sound.recipes import RECIPES
from fireworks_render.sound.spans import Samples, overlap, sample_at, shifted, silence, within

if TYPE_CHECKING:
    from fireworks_render.show.plan import Plan
    from fireworks_render.show.sound_events import SoundEvent

# No sound continues for longer than this after its event has ended.
TAIL_S = max(
    layer.echo_s + DECAYS_HEARD * layer.decay_s for recipe in RECIPES.values() for layer in recipe
)
# A sound at the frame's edge is panned by this share of the way to one speaker. It is less than 1
# because the sky is in front of the listener. Diffuse layers, such as echoes, are panned less.
DIRECT_WIDTH = 0.7
DIFFUSE_WIDTH = 0.2
# Each layer of each sound is up to this share louder or softer than its recipe says.
LEVEL_SPREAD = 0.2
# Each tone is up to this many octaves higher or lower.
PITCH_SPREAD = 0.3
EARLIEST_ECHO = 1 / 3  # An echo is delayed by at least this share of its layer's `echo_s`.


def firework_samples(plan: Plan, span: range) -> Samples:
    """Return the sum of every firework sound in a span, at the scene's volume."""
    mix = silence(span)
    if plan.scene.sound > 0:
        events = plan.sounds(span.start / SAMPLE_RATE - TAIL_S, span.stop / SAMPLE_RATE)
        # A sum of floats depends on its order, so every span must add the events in the same order.
        for event in sorted(events, key=attrgetter("at", "key", "name", "pan")):
            _add_event(mix, span, event)
        mix *= plan.scene.sound
    return mix


def _add_event(mix: Samples, span: range, event: SoundEvent) -> None:
    random = Random(event.key)
    # A sound may have no end. Ending it a second after the span changes nothing inside the span.
    until_span_ends = max(span.stop / SAMPLE_RATE - event.at, 0)
    sustain_samples = sample_at(min(event.duration, until_span_ends + 1))
    for layer in RECIPES[event.name]:
        start = sample_at(event.at) + sample_at(layer.echo_s * random.uniform(EARLIEST_ECHO, 1))
        level = layer.level * (1 + random.uniform(-LEVEL_SPREAD, LEVEL_SPREAD)) * event.volume
        left_variation = _random_variation(random)
        right_variation = _random_variation(random)
        audible_span = overlap(span, range(start, start + sustain_samples + layer.decay_samples))
        if not audible_span:
            continue
        ages = shifted(audible_span, -start)  # These are sample numbers from the layer's start.
        left = layer.play(ages, sustain_samples, left_variation)
        right = layer.play(ages, sustain_samples, right_variation) if layer.diffuse else left.copy()
        for channel, samples, gain in zip(mix, (left, right), _pan(layer, event.pan), strict=True):
            samples *= level * gain
            channel[within(audible_span, span)] += samples


def _random_variation(random: Random) -> LayerVariation:
    return LayerVariation(
        random.getrandbits(32), math.exp2(random.uniform(-PITCH_SPREAD, PITCH_SPREAD))
    )


def _pan(layer: SoundLayer, pan: float) -> tuple[float, float]:
    """Return left and right gains whose total power is constant. Both are 1 in the middle."""
    width = DIFFUSE_WIDTH if layer.diffuse else DIRECT_WIDTH
    # The angle runs from 0 (fully left) to a right angle (fully right).
    angle = (1 + pan * width) * math.pi / 4
    return math.sqrt(2) * math.cos(angle), math.sqrt(2) * math.sin(angle)
