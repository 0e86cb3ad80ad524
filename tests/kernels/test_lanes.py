"""Lanes and packs, against NumPy."""

import math
from string import ascii_letters

import numba
import numpy as np
import pytest

from fireworks_render.kernels.hashing import flicker
from fireworks_render.kernels.jit import kernel
from fireworks_render.kernels.lanes import (
    WIDTH,
    as_double,
    as_single,
    count_of,
    least,
    pick,
    ramp,
    rgb,
    where,
)
from fireworks_render.kernels.memory import gather, load, load_quads, load_rgb, store, store_rgb
from fireworks_render.kernels.packs import append, fetch, member, packed, padded, together
from fireworks_render.simulate.records import record_type

WIDE = record_type(f8="time result", u8="key", f4="x", i4="count")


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
def _convert(packs):
    everyone = together(packs[0], True)
    everyone.result = math.floor(everyone.time) + 0.0
    everyone.time = as_double(everyone.key)


def test_wide_whole_numbers_convert_exactly():
    pack = a_pack()
    pack["time"] = np.arange(-8, 8) ** 15 * 64 + 0.5 * np.sign(pack["x"])
    pack["time"][0, 0] = 1 - 2.0**51
    before = pack.copy()
    _convert(pack)
    assert np.array_equal(pack["result"], np.floor(before["time"]))
    assert np.array_equal(pack["time"], before["key"].astype(np.float64))


@kernel
def _shade(planes):
    color, weight = load_rgb(planes, (0, 0)), load(planes, (3, 0))
    store_rgb(planes, (0, 0), least(1 - color * weight + rgb(1, 2, weight) / color, 3))


def test_colours_are_worked_out_by_channel():
    planes = np.random.default_rng(3).random((4, WIDTH), np.float32)
    color, weight = planes[:3].copy(), planes[3]
    _shade(planes)
    numerators = np.array([[1] * WIDTH, [2] * WIDTH, weight], np.float32)
    assert np.array_equal(planes[:3], np.minimum(1 - color * weight + numerators / color, 3))


def _odd_ones_backward(records, out):
    pack = fetch(records, len(records) - 1 - ramp())
    is_odd = pack.count & 1 == 1
    pack.count += 100
    append(out, 1, pack, is_odd)
    return count_of(is_odd)


@pytest.mark.parametrize("fields", [3, 8, 13])
def test_records_survive_being_packed_and_unpacked(fields):
    kind = padded(record_type(f4=" ".join(ascii_letters[: fields - 1]), i4="count"))
    rows = [(*(n / 3 - 30 * field for field in range(fields - 1)), n * n // 3) for n in range(20)]
    records = np.array(rows, kind)
    out = np.zeros(1 + WIDTH, kind)
    count = kernel(_odd_ones_backward)(records, out)
    expected = [(*rest, last + 100) for *rest, last in records[::-1][:WIDTH].tolist() if last % 2]
    assert out[: 1 + count].tolist() == [(0,) * fields, *expected]


def _overrun(numbers, records, way, at):
    """Each way reaches the last element when `at` is 0."""
    if way == 0:
        store(numbers, (2, at), load(numbers, (0, 0)))
    elif way == 1:
        store(numbers, (0, 0), load_rgb(numbers, (0, at)).b)
    elif way == 2:
        store(numbers, (0, 0), gather(numbers, (2, 0), ramp() + at))
    elif way == 3:
        store(numbers, (0, 0), load_quads(numbers, (0, at), 4).b)
    elif way == 4:
        records[0].x = pick(fetch(records, ramp() + at).x, 0)
    else:
        append(records, at, fetch(records, ramp()), True)


def test_bounds_checks_see_every_lane():
    checked = numba.njit(_overrun, boundscheck=True)
    numbers = np.zeros((3, WIDTH), np.float32)
    records = np.zeros(WIDTH, padded(record_type(f4="x y z")))
    for way in range(6):
        checked(numbers, records, way, 0)
        for at in (1, -3 * WIDTH):
            with pytest.raises(IndexError):
                checked(numbers, records, way, at)
