"""Checking that one row can be rendered, and that its outputs replace nothing that is needed."""

from __future__ import annotations

import unicodedata
from collections.abc import Hashable, Sequence
from dataclasses import replace
from pathlib import Path

from fireworks_render.batches.batch_request import BoundRow
from fireworks_render.batches.data.rows import DataRow
from fireworks_render.batches.name_patterns import NamePattern
from fireworks_render.errors import Location, Problem, SceneError, gather
from fireworks_render.pipeline.outputs import Output
from fireworks_render.pipeline.plans import in_each_size
from fireworks_render.pipeline.request import Request
from fireworks_render.pipeline.targets import choose_outputs, choose_targets
from fireworks_render.scene import CaptionCue, Cue, EffectCue, Scene, TextCue, Trace
from fireworks_render.show.cues.planned import PlannedCue
from fireworks_render.show.plan import Plan, plan
from fireworks_render.show.word_warnings import replan_words, word_warnings

MOST_CACHED_PLANS = 1024


class RowChecker:
    """Checks rows one after another.

    Planning a whole show takes a hundred times as long as looking up the glyphs of a name. So when
    rows differ only in words, colours and seed, only the first of them is planned. Such rows are
    said to have the same *structure*.
    """

    def __init__(self, patterns: Sequence[NamePattern]) -> None:
        """If `patterns` is empty, the scenes are checked but their outputs are not."""
        self._patterns = patterns
        self._plan_of_structure: dict[Hashable, Plan] = {}
        self._row_that_writes: dict[str, DataRow] = {}
        self._inputs: set[Path] = set()

    def check(self, bound: BoundRow) -> list[Problem]:
        """Return the warnings about the row's words. Raises SceneError."""
        warnings = []
        for scene in in_each_size(bound.scene, bound.request):
            self._inputs.update(scene.files)
            # An error may quote an output's name as requested or, later, as it was resolved.
            names = [name.text for name in bound.request.outputs]
            try:
                outputs = choose_outputs(scene, bound.request) if self._patterns else ()
                names = [output.name for output in outputs]
                cues = self._planned_cues(scene, outputs, bound.request)
            except SceneError as error:
                raise self._located_at_patterns(error, names) from None
            for output in outputs:
                self._reserve_name(output, bound.row)
            warnings += word_warnings(cues)
        return list(dict.fromkeys(warnings))

    def refuse_replaced_inputs(self) -> None:
        """Raise SceneError if an output would replace a file that a scene uses.

        Call this after the last row, since one row's output may be a later row's photo.
        """
        problems = []
        for file in self._inputs:
            if row := self._row_that_writes.get(_comparable_path(file)):
                message = f"its output would replace {file.name}, which the scene uses"
                problems.append(row.problem(message))
        if problems:
            raise SceneError(*problems)

    def _planned_cues(
        self, scene: Scene, outputs: Sequence[Output], request: Request
    ) -> Sequence[PlannedCue[Cue]]:
        formats = tuple((output.format, output.is_sequence) for output in outputs)
        structure = (_structure(scene, request), formats)
        if similar_plan := self._plan_of_structure.get(structure):
            cues = replan_words(similar_plan.cues, scene)
            gather(lambda cue: cue.check(), cues)
            return cues
        new_plan = plan(scene)
        if outputs:
            choose_targets([new_plan], request)  # This raises if a format cannot hold the clip.
        if len(self._plan_of_structure) >= MOST_CACHED_PLANS:
            self._plan_of_structure.clear()
        self._plan_of_structure[structure] = new_plan
        return new_plan.cues

    def _located_at_patterns(self, error: SceneError, names: Sequence[str]) -> SceneError:
        """Replace `Ada.mp4` with `{name}.mp4`, so that a problem in all rows is reported once."""
        pattern_locations = {
            Location(name): Location(pattern.text)
            for name, pattern in zip(names, self._patterns, strict=False)
        }
        problems = (
            replace(problem, place=pattern_locations[problem.place])
            if problem.place in pattern_locations
            else problem
            for problem in error.problems
        )
        return SceneError(*problems)

    def _reserve_name(self, output: Output, row: DataRow) -> None:
        path = _comparable_path(output.path or Path())
        other_row = self._row_that_writes.get(path)
        if other_row is row:
            raise SceneError(f"two of its outputs are {output.name}; give each its own name")
        if other_row:
            field = "{seed}" if row.seed != other_row.seed else "{row}"
            raise SceneError(
                f"{output.name} is also the output of {other_row}; add {field} to the output's name"
            )
        self._row_that_writes[path] = row


def _comparable_path(path: Path) -> str:
    """Normalise a path, so that names which are one file on Windows or macOS compare as equal."""
    return unicodedata.normalize("NFC", str(path)).casefold()


def _structure(scene: Scene, request: Request) -> Hashable:
    """The scene without its words, colours and seed."""
    # The seed changes an automatic duration a little. That matters only if an option picks a time.
    picks_time = request.at or request.start or request.destination.most_frames
    return scene.changed(
        timeline=tuple(_cue_structure(cue) for cue in scene.timeline),
        scenery=scene.scenery and scene.scenery.changed(seed=""),
        seed=scene.seed if picks_time else "",
    )


def _cue_structure(cue: Cue) -> Hashable:
    """The cue without its colour, and with only the lengths of its words."""
    blanks: dict[str, object] = {"color": None}
    if isinstance(cue.path, Trace):
        blanks["path"] = cue.path.changed(text=None)
    if isinstance(cue, EffectCue):
        blanks["effect"] = cue.effect.changed(color=None)
    elif isinstance(cue, TextCue):
        blanks["text"] = ()
    elif isinstance(cue, CaptionCue) and cue.text is not None:
        blanks["caption"] = ""
    return cue.changed(**blanks), tuple(len(text) for text in _words(cue))


def _words(cue: Cue) -> tuple[str, ...]:
    if isinstance(cue, TextCue):
        return cue.text
    if isinstance(cue, CaptionCue):
        return (cue.text or "",)
    if isinstance(cue.path, Trace):
        return (cue.path.text or "",)
    return ()
