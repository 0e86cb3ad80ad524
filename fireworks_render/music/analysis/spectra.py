"""Short-time spectra of mono samples: in frequency bands for rhythm, and in semitones for notes.

NumPy's FFT and its complex product round differently from CPU to CPU, so the transform is written
out in real products and sums. Each step works on many frames at once, so this is about as fast
as NumPy. A Numba kernel would take longer to load than a song takes to analyse.
"""

from __future__ import annotations

import math
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from fireworks_render.kernels.arithmetic import direction
from fireworks_render.music.analysis.signals import Signal

SAMPLE_RATE = 16_000
FRAMES_PER_SECOND = 100
HOP = SAMPLE_RATE // FRAMES_PER_SECOND  # The number of samples from one frame to the next.
WINDOW = 512  # Samples, which is 32 ms.
# Each band begins at one of these frequency bins. In the bass a band is one bin (31 Hz) wide, and
# higher up it is about two semitones wide.
BAND_EDGES = (
    *range(1, 12),
    *(12, 14, 16, 18, 20, 23, 26, 29, 33, 37, 42, 47, 53, 60, 67, 75, 84, 94, 106, 119, 134),
    *(150, 168, 189, 212, 240),
)
BAND_HZ = np.array(BAND_EDGES[:-1]) * SAMPLE_RATE // WINDOW

# Notes need a long window but no treble, so they are found in every fourth sample.
DECIMATION = 4
NOTE_WINDOW = 1024  # Decimated samples, which is 256 ms.
FRAMES_PER_NOTE_FRAME = 4
LOWEST_NOTE_HZ = 55.0
NOTE_COUNT = 60  # Five octaves.
SEMITONE = 1.0594630943592953  # The frequency ratio of a semitone: the twelfth root of 2.
# These are the weights of a low-pass filter that is 6 dB down at 1.8 kHz.
LOW_PASS = (-1, -2, -4, -4, 0, 10, 26, 42, 55, 60, 55, 42, 26, 10, 0, -4, -4, -2, -1)

# This many samples are transformed at once, which keeps the work in the processor's cache.
BLOCK_SAMPLES = 1 << 16


def band_spectra(samples: NDArray[np.int16]) -> Signal:
    """Return amplitudes as [band, frame]. Frame n is centred on sample n * HOP."""
    return _amplitudes(samples, WINDOW, HOP, BAND_EDGES)


def note_spectra(samples: NDArray[np.int16]) -> Signal:
    """Return amplitudes as [semitone, note frame]."""
    padded = np.pad(samples, len(LOW_PASS) // 2)
    decimated = np.zeros(math.ceil(len(samples) / DECIMATION), np.float32)
    for index, weight in enumerate(LOW_PASS):
        if weight:
            inputs = padded[index::DECIMATION][: len(decimated)]
            decimated += inputs * np.float32(weight / sum(LOW_PASS))
    hop = HOP * FRAMES_PER_NOTE_FRAME // DECIMATION
    return _amplitudes(decimated, NOTE_WINDOW, hop, _note_edges())


@cache
def _note_edges() -> tuple[int, ...]:
    edges = []
    hz = LOWEST_NOTE_HZ * 2 / (1 + SEMITONE)  # This is halfway to the semitone below.
    for _ in range(NOTE_COUNT + 1):
        edges.append(int(hz * NOTE_WINDOW * DECIMATION / SAMPLE_RATE) + 1)
        hz *= SEMITONE
    return tuple(edges)


def _amplitudes(
    samples: NDArray[np.int16] | Signal, window: int, hop: int, edges: tuple[int, ...]
) -> Signal:
    """Return the amplitude of each band. `edges` are the frequency bins at which bands begin."""
    frame_count = math.ceil(len(samples) / hop)
    padded_count = frame_count + frame_count % 2  # The frames are transformed in pairs.
    frames = sliding_window_view(np.pad(samples, (window // 2, window + hop)), window)[::hop]
    cosines, _ = _twiddle_factors(window)
    hann = (1 - cosines) * np.float32(1 / window)
    frames_per_block = BLOCK_SAMPLES // window
    power = np.empty((edges[-1], frame_count + 1), np.float32)
    bins = slice(1, edges[-1])
    mirrored = slice(window - 1, window - edges[-1], -1)  # These are the negative frequencies.
    # Two real frames are transformed as one complex frame, and separated by its symmetry.
    for first in range(0, frame_count, frames_per_block):
        stop = min(first + frames_per_block, padded_count)
        even = np.multiply(frames[first:stop:2].T, hann, order="C")
        odd = np.multiply(frames[first + 1 : stop : 2].T, hann, order="C")
        real, imaginary = _transform(even, odd)
        power[bins, first:stop:2] = _squared_magnitude(
            real[bins] + real[mirrored], imaginary[bins] - imaginary[mirrored]
        )
        power[bins, first + 1 : stop : 2] = _squared_magnitude(
            real[bins] - real[mirrored], imaginary[bins] + imaginary[mirrored]
        )
    bands = np.zeros((len(edges) - 1, frame_count), np.float32)
    for band, low_bin, high_bin in zip(bands, edges, edges[1:], strict=False):
        # The lowest semitones are narrower than a bin, so several of them read the same bin.
        for row in power[low_bin : max(high_bin, low_bin + 1), :frame_count]:
            band += row
    return np.sqrt(bands)


def _squared_magnitude(real: Signal, imaginary: Signal) -> Signal:
    return real * real + imaginary * imaginary


def _transform(real: Signal, imaginary: Signal) -> tuple[Signal, Signal]:
    """Return the Fourier transform of each column. Stockham's method needs no reordering."""
    size = len(real)
    cosines, sines = _twiddle_factors(size)
    length = 1  # The length of the partial transforms, which each pass doubles.
    while length < size:
        stride = size // (2 * length)
        cosine = cosines[: size // 2 : stride]
        sine = sines[: size // 2 : stride]
        real = real.reshape(length, 2, -1)
        imaginary = imaginary.reshape(length, 2, -1)
        rotated_real = real[:, 1] * cosine - imaginary[:, 1] * sine
        rotated_imaginary = real[:, 1] * sine + imaginary[:, 1] * cosine
        real = _butterfly(real[:, 0], rotated_real)
        imaginary = _butterfly(imaginary[:, 0], rotated_imaginary)
        length *= 2
    return real.reshape(size, -1), imaginary.reshape(size, -1)


def _butterfly(first: Signal, second: Signal) -> Signal:
    both = np.empty((2, *first.shape), np.float32)
    np.add(first, second, out=both[0])
    np.subtract(first, second, out=both[1])
    return both


@cache
def _twiddle_factors(size: int) -> tuple[Signal, Signal]:
    """Return the cosines and sines of `size` equal steps around a circle, as two columns."""
    table = np.array([direction(360 * step / size) for step in range(size)], np.float32)
    return table[:, :1], table[:, 1:]
