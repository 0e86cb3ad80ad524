"""Playing the show's sound events."""

from __future__ import annotations

import math
from dataclasses import astuple
from random import Random
from typing import TYPE_CHECKING

from fireworks_render.media.audio import SAMPLE_RATE
from fireworks_render.sound.layers import DECAYS_HEARD
from fireworks_render.sound.recipes import RECIPES
from fireworks_render.sound.spans import Samples, overlap, sample_at, shifted, silence, within

if TYPE_CHECKING:
    from fireworks_render.show.plan import Plan
    from fireworks_render.show.sounds import SoundEvent

# The longest that any sound rings on after its event has ended.
TAIL_S = max(
    layer.echo_s + DECAYS_HEARD * layer.decay_s for recipe in RECIPES.values() for layer in recipe
)
# How far towards one speaker a sound at the frame's edge goes. The sky is in front of the listener,
# so even then both ears hear it.
DIRECT_WIDTH = 0.7
DIFFUSE_WIDTH = 0.2


def play_effects(plan: Plan, span: range) -> Samples:
    """The sum of every sound that is heard in a span, at the scene's volume."""
    mix = silence(span)
    if plan.scene.sound > 0:
        events = plan.sounds(span.start / SAMPLE_RATE - TAIL_S, span.stop / SAMPLE_RATE)
        # Floats must be added in one order to give the same sum whatever the span.
        for event in sorted(events, key=astuple):
            _add_event(mix, span, event)
        mix *= plan.scene.sound
    return mix


def _add_event(mix: Samples, span: range, event: SoundEvent) -> None:
    random = Random(event.key)
    held = sample_at(event.duration)
    for layer in RECIPES[event.name]:
        start = sample_at(event.at) + sample_at(layer.echo_s * random.uniform(1 / 3, 1))
        left_seed, right_seed = random.getrandbits(32), random.getrandbits(32)
        heard = overlap(span, range(start, start + held + layer.decay_samples))
        if not heard:
            continue
        ages = shifted(heard, -start)
        left = layer.play(ages, held, left_seed)
        right = layer.play(ages, held, right_seed) if layer.diffuse else left
        # Constant power: the gains are a cosine and a sine, scaled to be 1 in the middle.
        angle = (1 + event.pan * (DIFFUSE_WIDTH if layer.diffuse else DIRECT_WIDTH)) * math.pi / 4
        volume = event.volume * math.sqrt(2)
        mix[0, within(heard, span)] += left * (volume * math.cos(angle))
        mix[1, within(heard, span)] += right * (volume * math.sin(angle))
