"""Rules that the source keeps."""

import ast
import re
import subprocess
import sys
from collections import Counter
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path

import pytest

import fireworks_render
from fireworks_render import catalog
from fireworks_render.scene import Cue, Emitter
from fireworks_render.scene.schema import MODELS
from fireworks_render.simulate import random_purposes, records

PACKAGE = Path(fireworks_render.__file__).parent
LAYERS = (
    "cli preview batches pipeline encode sound draw scenery simulate show scene music catalog "
    "media kernels errors"
)
MOST_FILES = 18  # In one folder.
# These reach no pixel. The soundtrack's tests, and the catalogue's listing, have them.
UNSEEN = ("Music.", "Scene.music", "Scene.sound", "Emitter.description")


def nodes_in(layer):
    for path in (PACKAGE / layer).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            yield path, node


def imported(node):
    if isinstance(node, ast.ImportFrom):
        return [f"{node.module}.{alias.name}" for alias in node.names]
    return [alias.name for alias in node.names] if isinstance(node, ast.Import) else []


@pytest.mark.parametrize("layer", LAYERS.split()[1:-1])
def test_imports_point_down(layer):
    above = LAYERS.partition(layer)[0].split()
    banned = [f"fireworks_render.{name}." for name in above]
    if layer != "kernels":
        banned += ["numba", "llvmlite", "fireworks_render.kernels.compiler"]
    if "simulate" in above and layer != "kernels":
        banned += [f"fireworks_render.kernels.{name}" for name in ("jit", "numbers", "lanes")]
    for path, node in nodes_in(layer):
        assert not [name for name in imported(node) if f"{name}.".startswith(tuple(banned))], path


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


def test_no_folder_of_code_is_crowded():
    sizes = Counter(path.parent for path in PACKAGE.rglob("*.py"))
    assert {folder.name: files for folder, files in sizes.items() if files > MOST_FILES} == {}


@pytest.mark.parametrize("layer", ["simulate", "draw"])
def test_no_effect_is_known_by_name(layer):
    # A few effects are named after a general thing, such as the `ring` spread.
    names = set(catalog.effect_names()) - {*records.SPREADS, *records.SPRITES, *Emitter.keys}
    for path, node in nodes_in(layer):
        assert not (isinstance(node, ast.Constant) and node.value in names), path
        assert not any(re.search("catalog|builtin_effect", name) for name in imported(node)), path


def test_no_two_random_draws_share_a_purpose():
    named = [number for number in vars(random_purposes).values() if type(number) is int]
    numbers = [*random_purposes.RANGES.values(), *named]
    assert len(set(numbers)) == len(numbers)
    assert max(numbers) == random_purposes.NEXT_FREE


def test_every_key_has_a_test_of_its_behaviour():
    modules = [
        import_module(f"engine.{path.stem}") for path in Path(__file__).parent.glob("test_*.py")
    ]
    tests = [
        test
        for module in modules
        for name, test in vars(module).items()
        if name.startswith("test_")
    ]
    covered = {key for test in tests for key in vars(test).get("covered", ())}
    declared = {
        f"{'Cue' if issubclass(model, Cue) and name in Cue.keys else model.__name__}.{name}"
        for model in MODELS
        for name in model.keys
    }
    assert covered == {key for key in declared if not key.startswith(UNSEEN)}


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
