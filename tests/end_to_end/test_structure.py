"""Rules that the source keeps."""

import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import fireworks_render
from fireworks_render import catalog
from fireworks_render.scene import Emitter
from fireworks_render.simulate import random_purposes, records

PACKAGE = Path(fireworks_render.__file__).parent
# Each package may import only those that come after it.
PACKAGES = [
    "cli",
    "preview",
    "batches",
    "pipeline",
    "encode",
    "sound",
    "draw",
    "scenery",
    "grids",
    "simulate",
    "show",
    "figures",
    "photo",
    "scene",
    "music",
    "catalog",
    "media",
    "kernels",
]


def nodes_in(package):
    for path in (PACKAGE / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            yield path, node


def imported(node):
    if isinstance(node, ast.ImportFrom):
        return [f"{node.module}.{alias.name}" for alias in node.names]
    return [alias.name for alias in node.names] if isinstance(node, ast.Import) else []


def breaks_layering(package, module):
    """Whether `package` is not allowed to import `module`."""
    above = PACKAGES[: PACKAGES.index(package)]
    banned = [f"fireworks_render.{name}" for name in above]
    if package != "kernels":
        banned += ["numba", "llvmlite"]
        if "simulate" in above:  # Loading and planning must work without Numba.
            banned += ["fireworks_render.kernels.jit", "fireworks_render.kernels.lanes"]
    return any(f"{module}.".startswith(f"{name}.") for name in banned)


@pytest.mark.parametrize("package", PACKAGES)
def test_imports_point_down(package):
    for path, node in nodes_in(package):
        assert not [name for name in imported(node) if breaks_layering(package, name)], path


def test_the_layering_rule_tells_scene_from_scenery():
    assert breaks_layering("scene", "fireworks_render.show.plan")
    assert breaks_layering("scene", "fireworks_render.scenery.place")
    assert not breaks_layering("scenery", "fireworks_render.scene.values")


def test_the_layering_rule_knows_every_package():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(PACKAGES)


def test_no_files_import_each_other_in_a_circle():
    """Imports inside functions, and those for types alone, count too."""
    files = {
        ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(
            ".__init__"
        ): path
        for path in PACKAGE.rglob("*.py")
    }

    def needs(path):
        for node in ast.walk(ast.parse(path.read_bytes())):
            for name in imported(node):
                yield name if name in files else name.rpartition(".")[0]

    graph = {name: set(needs(path)) & files.keys() for name, path in files.items()}
    TopologicalSorter(graph).prepare()  # Its error names a circle.


@pytest.mark.parametrize("package", ["simulate", "draw"])
def test_no_effect_is_known_by_name(package):
    # A few effects are named after a general thing, such as the `ring` spread.
    names = set(catalog.effect_names()) - {*records.SPREADS, *records.SPRITES, *Emitter.keys}
    for path, node in nodes_in(package):
        assert not (isinstance(node, ast.Constant) and node.value in names), path
        assert not any(re.search("catalog|builtin_effect", name) for name in imported(node)), path


def test_no_two_random_draws_share_a_purpose():
    named = [number for number in vars(random_purposes).values() if type(number) is int]
    numbers = [*random_purposes.RANGES.values(), *named]
    assert len(set(numbers)) == len(numbers)
    assert max(numbers) == random_purposes.NEXT_FREE


def test_a_scene_loads_only_what_it_uses():
    script = """
import sys
import fireworks_render as fw
from fireworks_render.show.plan import plan

cues = [{"at": 0, "show": "finale"}, {"at": 0, "effect": "peony", "color": "gold"}]
plan(fw.load({"timeline": cues}))
assert not {"numpy", "numba"} & set(sys.modules)
cues[0] = {"at": -1, "text": "Hi", "font": "matrix"}
assert fw.still({"size": "64x64", "timeline": cues}, 0).max() > 99
assert not {"uharfbuzz", "fontTools", "svgelements"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True, cwd=PACKAGE.parent)


def test_many_threads_can_load_and_plan_at_once():
    script = """
import sys
from concurrent.futures import ThreadPoolExecutor
from fireworks_render.scene import load
from fireworks_render.show.plan import plan

sys.setswitchinterval(1e-6)
source = {"timeline": [{"at": 1, "show": "finale"}, {"at": 2, "text": "Hi", "font": "matrix"}]}
with ThreadPoolExecutor(8) as pool:
    print(len({one.duration for one in pool.map(plan, pool.map(load, [source] * 64))}))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert done.stdout.split() == [b"1"]
