"""A look-ahead limiter whose gain at each sample depends only on the samples near it."""

from __future__ import annotations

import numpy as np

from fireworks_render.sound.spans import Samples, SampleSource, silence

# -4 dB. AAC and Opus rebuild a dense run of bangs with peaks up to 3 dB above those that went in.
CEILING = 0.63
# The gain falls over 2**7 samples (2.7 ms) before a peak. A faster fall would click.
ATTACK_DOUBLINGS = 7
# It would take 2**14 samples (0.34 s) to recover from silence. Faster would distort bass.
RELEASE_DOUBLINGS = 14


def limit(source: SampleSource, span: range, fixed: SampleSource = silence) -> Samples:
    """Mix `source` with `fixed`, and turn `source` down where the sum would pass the ceiling.

    `fixed` is never turned down, so it must stay under the ceiling by itself.
    """
    ahead = (1 << ATTACK_DOUBLINGS) - 1
    behind = (1 << RELEASE_DOUBLINGS) - 1 + ahead
    wide = range(span.start - behind, span.stop + ahead)
    samples = source(wide)
    fixed_samples = fixed(wide)
    amplitudes = np.abs(samples)
    headroom = np.maximum(CEILING - np.sign(samples) * fixed_samples, np.float32(1e-9))
    if (amplitudes > headroom).any():
        left_gain, right_gain = headroom / np.maximum(amplitudes, headroom)
        samples[:, behind:-ahead] *= _smooth(np.minimum(left_gain, right_gain))
    return samples[:, behind:-ahead] + fixed_samples[:, behind:-ahead]


def _smooth(gain: Samples) -> Samples:
    """Smooth a gain without ever raising it. The result lacks the margins that `limit` adds.

    Each pass joins two windows into one of twice the width, so wide windows take few passes.
    """
    for reach in (1 << n for n in range(RELEASE_DOUBLINGS)):
        gain = np.minimum(gain[reach:], gain[:-reach] + reach / (1 << RELEASE_DOUBLINGS))
    # The mean over a window of the minima over that window never exceeds the gain at its centre.
    for reach in (1 << n for n in range(ATTACK_DOUBLINGS)):
        gain = np.minimum(gain[reach:], gain[:-reach])
    for reach in (1 << n for n in range(ATTACK_DOUBLINGS)):
        gain = gain[reach:] + gain[:-reach]
    return gain / np.float32(1 << ATTACK_DOUBLINGS)
