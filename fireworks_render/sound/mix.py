"""The whole soundtrack, block by block."""

from __future__ import annotations

from collections.abc import Generator
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from fireworks_render.sound.events import TAIL_S, play_effects
from fireworks_render.sound.limiter import limit
from fireworks_render.sound.music import DECLICK_SAMPLES, PlayedMusic, open_music
from fireworks_render.sound.spans import Samples, fade_in, fade_out, sample_at

if TYPE_CHECKING:
    from fireworks_render.show.plan import Plan

# In a block of this length, the limiter's margins and the planner's look-ups cost little.
BLOCK_S = 5
# Echoes and music outlast the light, so they are faded out over the clip's last moments.
CLOSING_S = 0.35
# Effects have their full strength beside a song of this level. Beside a softer song they are softer
# in proportion, so a finale stays about 6 dB under the song.
FULL_EFFECTS_LEVEL = 0.3
SOFTEST_EFFECTS = 0.05  # The effects' gain beside a song that is almost silent.


def has_sound(plan: Plan) -> bool:
    """Whether there is anything to hear. If not, the video gets no sound track."""
    if plan.scene.music is not None:
        return True
    return plan.scene.sound > 0 and any(True for _ in plan.sounds(-TAIL_S, float(plan.duration)))


def soundtrack(plan: Plan, start: Fraction, end: Fraction) -> Generator[Samples]:
    """The sound between two times, as (n, 2) blocks. Parts that meet join without a gap."""
    with open_music(plan) as music:
        yield from mixed_with(music, plan, start, end)


def mixed_with(
    music: PlayedMusic | None, plan: Plan, start: Fraction, end: Fraction
) -> Generator[Samples]:
    """This is `soundtrack` for a caller that keeps the plan's music open between parts."""
    last = sample_at(end)
    for first in range(sample_at(start), last, sample_at(BLOCK_S)):
        left, right = _faded(plan, music, range(first, min(first + sample_at(BLOCK_S), last)))
        yield np.stack((left, right), axis=1)


def _faded(plan: Plan, music: PlayedMusic | None, span: range) -> Samples:
    samples = _limited(plan, music, span)
    clip_length = sample_at(plan.duration)
    if not plan.scene.loop:
        closing = min(sample_at(CLOSING_S), clip_length // 4)
        fade_in(samples, span, range(DECLICK_SAMPLES))
        fade_out(samples, span, range(clip_length - closing, clip_length))
    if plan.scene.fade_in:
        fade_in(samples, span, range(sample_at(plan.scene.fade_in)))
    if plan.scene.fade_out:
        fade_out(samples, span, range(clip_length - sample_at(plan.scene.fade_out), clip_length))
    return samples


def _limited(plan: Plan, music: PlayedMusic | None, span: range) -> Samples:
    """Mix the effects with the song. Only the effects are turned down to make room."""
    if music is None:
        return limit(partial(play_effects, plan), span)
    gain = np.float32(min(max(music.level / FULL_EFFECTS_LEVEL, SOFTEST_EFFECTS), 1))
    return limit(lambda part: play_effects(plan, part) * gain, span, partial(limit, music.source))
