"""Checking every row before anything is rendered."""

from __future__ import annotations

import logging
import unicodedata
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path

from fireworks_render.batches.batch_request import BatchRequest, BoundRow
from fireworks_render.batches.data.rows import Row, note_empty_cells
from fireworks_render.errors import Problem, SceneError, log
from fireworks_render.pipeline.plans import in_each_size
from fireworks_render.pipeline.request import Request
from fireworks_render.pipeline.targets import choose_outputs, choose_targets
from fireworks_render.scene import CaptionCue, Cue, EffectCue, Scene, TextCue, Trace, limits
from fireworks_render.scene.problems import gather
from fireworks_render.show.cues.planned import PlannedCue
from fireworks_render.show.plan import Plan, plan
from fireworks_render.show.word_warnings import reworded, word_warnings

STRUCTURES_KEPT = 1024
NOTES_OF_A_KIND = 3  # A thousand rows must not say the same thing a thousand times.
WARNINGS_TOLD = 100


def checked_rows(batch: BatchRequest, *, writes: bool = True) -> Iterator[BoundRow]:
    """Each good row; then SceneError with the others' problems: values, glyphs, files and names.

    Without `writes` no outputs are in view, so only the scenes are checked.
    """
    checker, blamed, checked, failed = _Checker(writes), defaultdict(list), 0, 0
    warned = defaultdict[Problem, list[Row]](list)
    for row in batch.rows:
        checked += 1
        try:
            for warning in checker.check(bound := batch.bind(row)):
                warned[warning].append(row)
            yield bound
        except SceneError as error:
            for problem in error.problems:
                blamed[problem].append(row)
            if (failed := failed + 1) >= limits.PROBLEMS:
                break
    problems = [_told(problem, rows, checked) for problem, rows in blamed.items()]
    if checked < len(batch.rows) and any(len(rows) < checked for rows in blamed.values()):
        problems.append(Problem(f"stopped after {failed} wrong rows"))
    if problems := problems or list(checker.replaced_inputs()):
        raise SceneError(*problems)
    note_empty_cells(batch.rows, batch.defaults)
    for warning, rows in islice(warned.items(), WARNINGS_TOLD):
        log.warning(_told(warning, rows, checked))
    if len(warned) > WARNINGS_TOLD:
        log.warning("%d more warnings about words were left out", len(warned) - WARNINGS_TOLD)


@contextmanager
def few_notes() -> Iterator[None]:
    """Let through only the first few different warnings with each wording."""
    said = defaultdict[object, set[str]](set)

    def is_news(record: logging.LogRecord) -> bool:
        kind, note = said[record.msg], record.getMessage()
        if note in kind or len(kind) >= NOTES_OF_A_KIND:
            return False
        kind.add(note)
        return True

    log.addFilter(is_news)
    try:
        yield
    finally:
        log.removeFilter(is_news)


def _told(problem: Problem, rows: Sequence[Row], checked: int) -> Problem:
    """A problem that all rows have is the scene's; any other belongs to the data."""
    if problem.place and len(rows) == checked > 1:
        return problem
    place = problem.place
    used_at = f" (at {place.file}:{place.line}:{place.column})" if place and place.line else ""
    others = f"; likewise {len(rows) - 1:,} more, up to {rows[-1]}" if len(rows) > 1 else ""
    return rows[0].problem(f"{problem.message if used_at else problem}{used_at}{others}")


class _Checker:
    """Planning a whole show takes a hundred times as long as looking up a name's glyphs. So of
    the rows that differ only in words, colours and seed, the first is planned and stands for all.
    """

    def __init__(self, writes: bool) -> None:
        self._writes = writes
        self._passed: dict[Hashable, Plan] = {}
        self._writers: dict[str, Row] = {}
        self._inputs: set[Path] = set()

    def check(self, bound: BoundRow) -> list[Problem]:
        """Returns warnings about its words."""
        found = (
            self._check(bound.row, scene, bound.request)
            for scene in in_each_size(bound.scene, bound.request)
        )
        return list(dict.fromkeys(chain.from_iterable(found)))

    def _check(self, row: Row, scene: Scene, request: Request) -> list[Problem]:
        self._inputs.update(scene.files)
        outputs = choose_outputs(scene, request) if self._writes else ()
        structure = _structure(scene, request), *((o.format, o.is_sequence) for o in outputs)
        if like := self._passed.get(structure):
            cues: Sequence[PlannedCue[Cue]] = reworded(like.cues, scene)
            gather(lambda planned: planned.check(), cues)
        else:
            like = plan(scene)
            if self._writes:
                choose_targets([like], request)
            if len(self._passed) >= STRUCTURES_KEPT:
                self._passed.clear()
            self._passed[structure], cues = like, like.cues
        for output in outputs:
            self._claim(output.path or Path(), output.name, row)
        return word_warnings(cues)

    def replaced_inputs(self) -> Iterator[Problem]:
        for file in self._inputs:
            if row := self._writers.get(_folded(file)):
                yield row.problem(f"its output would replace {file.name}, which the scene uses")

    def _claim(self, path: Path, name: str, row: Row) -> None:
        if earlier := self._writers.get(_folded(path)):
            if earlier is row:
                raise SceneError(f"two of its outputs are {name}; give each its own name")
            field = "{seed}" if row.seed != earlier.seed else "{row}"
            raise SceneError(
                f"{name} is also the output of {earlier}; add {field} to the output's name"
            )
        self._writers[_folded(path)] = row


def _folded(path: Path) -> str:
    """The same for names that are one file on Windows or macOS, where outputs may be sent."""
    return unicodedata.normalize("NFC", str(path)).casefold()


def _structure(scene: Scene, request: Request) -> Hashable:
    # A seed moves an automatic duration a little, which matters only to a chosen time.
    picks_time = request.at or request.start or request.destination.most_frames
    timeline = tuple(map(_outline, scene.timeline))
    scenery = scene.scenery and scene.scenery.changed(seed="")
    return scene.changed(timeline=timeline, scenery=scenery, seed=scene.seed if picks_time else "")


def _outline(cue: Cue) -> Hashable:
    """A cue without its colour, and with only the lengths of its words."""
    blanks: dict[str, object] = {"color": None}
    if isinstance(cue.path, Trace):
        blanks["path"] = cue.path.changed(text=None)
    if isinstance(cue, EffectCue):
        blanks["effect"] = cue.effect.changed(color=None)
    elif isinstance(cue, TextCue):
        blanks["text"] = ()
    elif isinstance(cue, CaptionCue) and cue.text is not None:
        blanks["caption"] = ""
    return cue.changed(**blanks), *map(len, _words(cue))


def _words(cue: Cue) -> tuple[str, ...]:
    if isinstance(cue, TextCue):
        return cue.text
    holder = cue if isinstance(cue, CaptionCue) else cue.path
    return (holder.text or "",) if isinstance(holder, CaptionCue | Trace) else ()
