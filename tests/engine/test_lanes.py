"""Lanes and packs, against NumPy."""

import math

import numpy as np

from fireworks_render.kernels.jit import kernel
from fireworks_render.kernels.lanes import WIDTH, as_single, count_of, pick, ramp, where
from fireworks_render.kernels.numbers import flicker
from fireworks_render.kernels.packs import append, fetch, member, packed, padded, together
from fireworks_render.simulate.records import record_type

WIDE = record_type(f8="time result", u8="key", f4="x", i4="count")
NARROW = padded(record_type(f4="x y", i4="count"))


def a_pack():
    random, pack = np.random.default_rng(2), np.zeros(1, packed(WIDE))
    pack["time"], pack["x"] = 86_000 + random.random(WIDTH), random.normal(size=WIDTH)
    pack["key"] = random.integers(2**64, size=WIDTH, dtype=np.uint64)
    return pack


@kernel
def _step_the_positive(packs):
    everyone = together(packs[0], True)
    some = together(everyone, everyone.x > 0)
    some.result = some.time + some.x * 0.1
    everyone.count = math.floor(where(everyone.x < -1, abs(everyone.x), everyone.x) * 3)
    everyone.x = as_single(everyone.time - 86_000)


def test_only_masked_lanes_are_written_and_each_keeps_its_precision():
    before, after = a_pack()[0], a_pack()
    _step_the_positive(after)
    x, time = before["x"], before["time"]
    assert np.array_equal(after[0]["result"], np.where(x > 0, time + x * 0.1, 0))
    assert np.array_equal(after[0]["count"], np.floor(np.where(x < -1, -x, x) * 3))
    assert np.array_equal(after[0]["x"], (time - 86_000).astype(np.float32))


@kernel
def _flicker_both_ways(packs, together_out):
    everyone = together(packs[0], True)
    levels = flicker(everyone.key, everyone.time)
    for lane in ramp() >= 0:
        one = member(everyone, lane)
        one.result, together_out[lane] = flicker(one.key, one.time), pick(levels, lane)


def test_randomness_is_the_same_in_lanes_as_alone():
    pack, levels = a_pack(), np.zeros(WIDTH)
    _flicker_both_ways(pack, levels)
    assert np.array_equal(pack[0]["result"], levels)
    assert len(set(levels)) == WIDTH


@kernel
def _odd_ones_backward(records, out):
    pack = fetch(records, len(records) - 1 - ramp())
    is_odd = pack.count & 1 == 1
    append(out, 1, pack, is_odd)
    return count_of(is_odd)


def test_records_survive_being_packed_and_unpacked():
    records = np.array([(n / 3, -n, n * n // 3) for n in range(20)], NARROW)
    out = np.zeros(1 + WIDTH, NARROW)
    count = _odd_ones_backward(records, out)
    expected = [record for record in records[::-1][:WIDTH].tolist() if record[2] % 2]
    assert out[: 1 + count].tolist() == [(0, 0, 0), *expected]
