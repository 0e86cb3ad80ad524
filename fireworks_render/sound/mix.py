"""The whole soundtrack, block by block."""

from __future__ import annotations

from collections.abc import Generator
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from fireworks_render.sound.events import TAIL_S, firework_samples
from fireworks_render.sound.limiter import limit
from fireworks_render.sound.music import DECLICK_SAMPLES, PlayedMusic, open_music
from fireworks_render.sound.spans import Samples, fade_in, fade_out, sample_at

if TYPE_CHECKING:
    from fireworks_render.show.plan import Plan

# Each block has a fixed overhead, which is small for a block of this length.
BLOCK_S = 5
# Echoes and music outlast the light, so they are faded out over the clip's last moments.
CLOSING_FADE_S = 0.35
# The fireworks have their full volume beside a song of this level. Beside a softer song they are
# softer in proportion, so a finale stays about 6 dB under the song.
LOUD_SONG_LEVEL = 0.3
LEAST_FIREWORKS_GAIN = 0.05  # The fireworks keep this gain beside a song that is almost silent.
LONGEST_CLOSING_SHARE = 0.25  # The closing fade takes at most this share of a short clip.


def has_sound(plan: Plan) -> bool:
    """Return whether there is anything to hear. If not, the video gets no sound track."""
    if plan.scene.music is not None:
        return True
    # Sounds that begin shortly before the clip can still be heard in it.
    return plan.scene.sound > 0 and any(True for _ in plan.sounds(-TAIL_S, float(plan.duration)))


def soundtrack(plan: Plan, start: Fraction, end: Fraction) -> Generator[Samples]:
    """Yield the sound between two times, in blocks of shape (sample count, 2)."""
    with open_music(plan) as music:
        yield from mixed_with(music, plan, start, end)


def mixed_with(
    music: PlayedMusic | None, plan: Plan, start: Fraction, end: Fraction
) -> Generator[Samples]:
    """Yield the same blocks as `soundtrack`, from music that the caller has already opened."""
    stop = sample_at(end)
    block_length = sample_at(BLOCK_S)
    for first in range(sample_at(start), stop, block_length):
        block = range(first, min(first + block_length, stop))
        left, right = _faded(plan, music, block)
        yield np.stack((left, right), axis=1)


def _faded(plan: Plan, music: PlayedMusic | None, span: range) -> Samples:
    samples = _limited(plan, music, span)
    clip_length = sample_at(plan.duration)
    if not plan.scene.loop:
        closing_samples = min(sample_at(CLOSING_FADE_S), int(clip_length * LONGEST_CLOSING_SHARE))
        fade_in(samples, span, range(DECLICK_SAMPLES))
        fade_out(samples, span, range(clip_length - closing_samples, clip_length))
    if plan.scene.fade_in:
        fade_in(samples, span, range(sample_at(plan.scene.fade_in)))
    if plan.scene.fade_out:
        fade_out(samples, span, range(clip_length - sample_at(plan.scene.fade_out), clip_length))
    return samples


def _limited(plan: Plan, music: PlayedMusic | None, span: range) -> Samples:
    """Mix the fireworks with the song. Only the fireworks are turned down to make room."""
    if music is None:
        return limit(partial(firework_samples, plan), span)
    gain = np.float32(min(max(music.level / LOUD_SONG_LEVEL, LEAST_FIREWORKS_GAIN), 1))

    def fireworks(part: range) -> Samples:
        return firework_samples(plan, part) * gain

    limited_song = partial(limit, music.source)
    return limit(fireworks, span, fixed=limited_song)
