"""A look-ahead limiter whose gain at each sample depends only on the samples near it."""

from __future__ import annotations

import numpy as np

from fireworks_render.sound.spans import Samples, SampleSource, silence

# The ceiling is -4 dB, because AAC and Opus can raise the peaks of dense bangs by up to 3 dB.
CEILING = 0.63
# The gain falls over 2**7 samples (2.7 ms) before a peak. A faster fall would click.
ATTACK_DOUBLINGS = 7
# The gain rises from 0 to 1 over 2**14 samples (0.34 s). A faster rise would distort the bass.
RELEASE_DOUBLINGS = 14


def limit(source: SampleSource, span: range, fixed: SampleSource = silence) -> Samples:
    """Mix `source` with `fixed`, and turn `source` down where the sum would pass the ceiling.

    `fixed` is never turned down, so it must stay under the ceiling by itself.
    """
    lookahead = (1 << ATTACK_DOUBLINGS) - 1
    lookback = (1 << RELEASE_DOUBLINGS) - 1 + lookahead
    padded_span = range(span.start - lookback, span.stop + lookahead)
    samples = source(padded_span)
    fixed_samples = fixed(padded_span)
    amplitudes = np.abs(samples)
    # A fixed sample of the same sign leaves less room, and one of the opposite sign leaves more.
    headroom = np.maximum(CEILING - np.sign(samples) * fixed_samples, np.float32(1e-9))
    if (amplitudes > headroom).any():
        left_gain, right_gain = headroom / np.maximum(amplitudes, headroom)
        samples[:, lookback:-lookahead] *= _smooth(np.minimum(left_gain, right_gain))
    return samples[:, lookback:-lookahead] + fixed_samples[:, lookback:-lookahead]


def _smooth(gain: Samples) -> Samples:
    """Smooth a gain without ever raising it. The result lacks the margins that `limit` adds.

    Each pass joins two windows into one of twice the width, so wide windows take few passes.
    """
    # This limits how fast the gain may rise.
    for reach in _powers_of_two(RELEASE_DOUBLINGS):
        gain = np.minimum(gain[reach:], gain[:-reach] + reach / (1 << RELEASE_DOUBLINGS))
    # A moving minimum and then a moving mean round off the falls. Their windows have the same
    # width, so the result never exceeds the original gain.
    for reach in _powers_of_two(ATTACK_DOUBLINGS):
        gain = np.minimum(gain[reach:], gain[:-reach])
    for reach in _powers_of_two(ATTACK_DOUBLINGS):
        gain = gain[reach:] + gain[:-reach]
    return gain / np.float32(1 << ATTACK_DOUBLINGS)


def _powers_of_two(count: int) -> list[int]:
    return [1 << exponent for exponent in range(count)]
