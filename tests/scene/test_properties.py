"""Whatever the input, loading gives a scene or a SceneError that says something."""

import re

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fireworks_render.errors import SceneError
from fireworks_render.scene import load
from fireworks_render.scene.schema import MODELS, describe_keys

quick = settings(
    max_examples=150,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)

SCENE = b"""vars: {name: Ada}
palettes: {p: [red, "#00f"]}
effects:
  e: &e {like: peony, children: [{effect: {life: 1..2}, on: flight}], gradient: {0: color}}
timeline:
  - {at: 0:01, effect: e, color: {mix: p}, position: [0.5, 0.5]}
  - at: 2
    text: "Hi $name"
  - {at: 3, effect: {<<: *e}}
"""
PIECES = [*"{}[],:#&*!|>-?'\"\\$%\t\n .09e", "..", ": ", "${", "<<", "\ufeff", "\u2028", "\0", "é"]
pieces = st.lists(st.sampled_from(PIECES), max_size=4).map("".join)

KEYS = {name: key.example for model in MODELS for name, key in describe_keys(model).items()}
WORDS = sorted(set(re.findall(r"[^\s,:{}\[\]\"]+", " ".join(KEYS.values()))))
scalars = st.sampled_from(WORDS) | st.floats() | st.booleans() | st.none() | pieces | st.text()
values = st.recursive(
    scalars,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(sorted(KEYS)), inner, max_size=3)
    ),
    max_leaves=5,
)


def check(source):
    try:
        scene = load(source)
    except SceneError as error:
        assert error.problems
        assert all(problem.message and problem.place for problem in error.problems)
    else:
        assert not re.search(r"=nan|=-inf|(?<!until)=inf", repr(scene))
        assert hash(scene) == hash(load(source))


@quick
@given(st.binary(max_size=60), st.sampled_from(["a.yaml", "a.json"]))
def test_any_bytes(desk, data, name):
    check(desk.write(name, data))


@quick
@given(st.integers(0, len(SCENE)), st.integers(0, 3), pieces)
def test_any_slip_of_the_hand(desk, start, length, typed):
    check(desk.write("a.yaml", SCENE[:start] + typed.encode() + SCENE[start + length :]))


@quick
@given(st.sampled_from(sorted(KEYS)), values)
def test_any_value_for_any_key(name, value):
    check({"timeline": [{"at": 0, "text": "a"}], name: value})
    check({"timeline": [{"at": 0, "effect": "peony", name: value}]})
    check({"timeline": [{"at": 0, "text": "a", name: value}]})
