import pytest

from fireworks_render.errors import MOST_PROBLEMS, SceneError
from fireworks_render.scene import limits, load


def chain(length, link, step=1):
    """Effects e0 to e<length>, each defined by the one before it, listed in either order."""
    lines = ["  e0: {burst: 1}"]
    lines += [f"  e{i + 1}: {{burst: 1, {link.replace('@', f'e{i}')}}}" for i in range(length)]
    return "effects:\n" + "\n".join(lines[::step]) + f"\ntimeline: [{{at: 0, effect: e{length}}}]"


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(
    ("link", "limit"), [("like: @", 32), ("children: [@]", 8), ("parts: [@]", 16)]
)
def test_depth_limits_are_exact(desk, link, limit, step):
    assert desk.scene(chain(limit, link, step)).timeline[0].name == f"e{limit}"
    assert f"more than {limit} deep" in desk.problems(chain(limit + 1, link, step))[0].message
    assert "deep" in desk.problems(chain(300, link, step))[0].message


def test_shared_parts_are_shared_and_counted(desk):
    effect = desk.scene(chain(12, "parts: [@, @]")).timeline[0].effect
    assert effect.parts[0] is effect.parts[1]
    assert len(repr(effect)) < 100
    assert "the limit is 10,000" in desk.problem(chain(15, "parts: [@, @, @, @, @]")).message


def test_include_depth_and_cycles(desk):
    for i in range(33):
        desk.write(f"{i}.yaml", f"include: [{i - 1}.yaml, {i - 1}.yaml]" if i else "effects: {}")
    assert len(desk.scene("include: 31.yaml").files) == 33
    assert "more than 32 deep" in desk.problems("include: 32.yaml")[0].message
    desk.write("back.yaml", "include: scene.yaml")
    assert "includes itself" in desk.problem("include: back.yaml").message


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(40))
TOWER = "a0: &a0 [x]\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}]\n" for i in range(70))
CUE = "timeline: [{at: 0, %s}]"
REFUSED = {
    "2,000,000": BOMB,
    "64 deep": "a: " + "[" * 100_000,
    "nested more than 64": TOWER,
    "no anchor above": "timeline: &t [*t]",
    "16 MB": "#" * (limits.FILE_BYTES + 1),
    "circle": "effects: {a: {like: b}, b: {like: a}}",
    "contains itself": "effects: {a: {burst: 1, children: [{effect: {like: a}}]}}",
    "0 to 1,000,000": CUE % "effect: peony, burst: 1000000000",
    "1,200,000 shots": "timeline: [&a {at: 0, effect: peony, repeat: {count: 600000}}, *a]",
    "3,600,000 shots": CUE % "show: calm, rate: 1000, until: 1h",
    "after 24 hours": CUE % "effect: peony, repeat: {count: 26, every: 1h}",
    "10,000": CUE % f"text: {'a' * 10_001}",
    "16,384": "size: 16385x1000",
    "70 megapixels": "size: 10000x10000",
    "64 times": "size: 16384x2",
    "15:1": "size: 100:1",
    "240": "fps: 241",
    "24 hours": "duration: 24:00:01",
    "0.0001": "dt: 1e-5",
}


@pytest.mark.parametrize("limit", REFUSED)
def test_a_refusal_names_the_limit(desk, limit):
    assert limit in desk.problems(REFUSED[limit])[0].message


@pytest.mark.parametrize("name", ["a.yaml", "a.json"])
def test_too_many_values_without_any_alias(desk, monkeypatch, name):
    monkeypatch.setattr(limits, "NODES", 8)
    text = '{"timeline": [{"at": 1, "text": "a"}]}'
    assert load(desk.write(name, text)).timeline[0].text == ("a",)
    with pytest.raises(SceneError, match="holds more than"):
        load(desk.write(name, text.replace('"a"', '["a"]')))


def test_a_flood_of_problems_is_cut_short(desk):
    problems = desk.problems("timeline:\n" + "- {at: x, text: a}\n" * 1000)
    assert len(problems) == MOST_PROBLEMS + 1


def test_data_that_nests_without_end(desk):
    circular = {}
    circular["timeline"] = circular
    for source in (circular, desk.write("deep.json", "[" * 100_000)):
        with pytest.raises(SceneError, match="64 deep"):
            load(source)
