"""Planning a card for the page, and finding the form's field that caused each problem."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from fireworks_render.encode.formats import PNG, Encoding
from fireworks_render.errors import Problem, SceneError
from fireworks_render.pipeline import framing
from fireworks_render.pipeline.plans import plan_each_size
from fireworks_render.preview.order import CardOrder
from fireworks_render.preview.project import Project
from fireworks_render.scene import PixelSize, Scene
from fireworks_render.show.plan import Plan

SHORT_SIDE_PX = 540  # This size looks sharp in half a screen, and still plays on two cores.
OVERRIDES_WITH_FIELDS = ("scenery", "music", "seed")


class CardView(NamedTuple):
    """A planned card, and the size and frame rate at which the page shows it."""

    order: CardOrder
    scene: Scene  # This is the scene before planning. `plan.scene` also holds planning's results.
    plan: Plan
    encoding: Encoding


class LoadedCard(NamedTuple):
    # If only fields are wrong, the view shows the card with a stand-in for each wrong value.
    # A stand-in is the variable's sample or default, or the scene's own setting.
    view: CardView | None
    problems: Sequence[Problem]  # The problems that no field caused.
    field_problems: Mapping[str, Problem]  # The keys are `$name` for a variable, or a scene's key.


class _Trial(NamedTuple):
    """An order in which one field has a stand-in for its value."""

    field: str
    order: CardOrder


def load_card(project: Project, order: CardOrder) -> LoadedCard:
    """Plan the card, and sort its problems by field.

    A problem belongs to a field if it goes away when a stand-in replaces the field's value.
    """
    view, problems = _attempt(project, order)
    field_problems: dict[str, Problem] = {}
    trials = list(_trials(project, order))
    while problems and trials:
        trial = trials.pop()
        trial_view, remaining = _attempt(project, trial.order)
        solved = [problem for problem in problems if problem not in remaining]
        if solved:
            field_problems[trial.field] = solved[0]
            view = trial_view
            problems = remaining
            trials = list(_trials(project, trial.order))
    return LoadedCard(view, problems, field_problems)


def _attempt(project: Project, order: CardOrder) -> tuple[CardView | None, Sequence[Problem]]:
    """Return either a view and no problems, or no view and the problems."""
    try:
        scene = project.scene_for(order)
        (plan,) = plan_each_size(scene, order.request(scene, Path()))
    except SceneError as error:
        return None, error.problems
    size = framing.frame_size(plan, PNG)
    is_size_given_in_pixels = "size" in order.overrides and isinstance(scene.size, PixelSize)
    if min(size) > SHORT_SIDE_PX and not is_size_given_in_pixels:
        size = framing.with_short_side(plan.aspect, SHORT_SIDE_PX)
    encoding = Encoding(PNG, *size, fps=framing.scene_fps(scene, PNG))
    return CardView(order, scene, plan, encoding), ()


def _trials(project: Project, order: CardOrder) -> Iterator[_Trial]:
    for key in OVERRIDES_WITH_FIELDS:
        if key in order.overrides:
            others = {other: value for other, value in order.overrides.items() if other != key}
            yield _Trial(key, replace(order, overrides=others))
    document = project.files().document
    values = document.values(order.variables)
    for name, default in document.variables.items():
        stand_in = document.samples.get(name, default)
        if stand_in is None:  # With no sample and no default, the card shows the variable's name.
            stand_in = name
        if name not in document.choices and values.get(name) != stand_in:
            yield _Trial(f"${name}", replace(order, edits={**order.edits, name: stand_in}))
