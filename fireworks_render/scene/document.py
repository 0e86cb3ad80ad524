"""Loading a scene in two steps: `read` parses it, and `bind` fills in its variables.

A batch reads the scene once, and binds it once for each row.
"""

from __future__ import annotations

import copy
import filecmp
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from fireworks_render import catalog
from fireworks_render.errors import (
    Location,
    Problem,
    Report,
    SceneError,
    gather,
    in_reading_order,
    refusal,
)
from fireworks_render.file_names import as_stored
from fireworks_render.scene.card import TEMPLATE, CardText
from fireworks_render.scene.kinds import frame, times
from fireworks_render.scene.kinds.clock import Clock
from fireworks_render.scene.kinds.context import Context, ReadingCache
from fireworks_render.scene.kinds.mappings import build
from fireworks_render.scene.kinds.timecode import FrameRates
from fireworks_render.scene.model.definitions import DefinitionKeys, Definitions
from fireworks_render.scene.model.music_clock import (
    is_song,
    playback_for_shows,
    read_clock,
)
from fireworks_render.scene.model.named_effects import read_inner_effect
from fireworks_render.scene.model.scene import Scene
from fireworks_render.scene.model.timeline import refuse_late_cues, survey_cue
from fireworks_render.scene.model.variables import read_declarations
from fireworks_render.scene.overrides import with_overrides
from fireworks_render.scene.syntax.nodes import (
    Node,
    Table,
    as_items,
    as_table,
    from_python,
    python_text,
)
from fireworks_render.scene.syntax.parser import parse_file
from fireworks_render.scene.uses import Use
from fireworks_render.suggestions import near_match

SceneSource = str | os.PathLike[str] | Mapping[str, object] | CardText
VariableValues = Mapping[str, object] | None
# A spreadsheet's cell may show $3.33 and hold 3.3333. The number that it holds is its plain value.
PlainValues = Mapping[str, str] | None


def load(source: SceneSource, vars: VariableValues = None, **overrides: object) -> Scene:
    """Read a scene from a file, a template or a mapping. Raises SceneError with all its problems.

    Overrides replace top-level keys, and are spelled as on the command line. None is ignored.
    """
    return read(source).bind(vars, plain=None, **overrides)


def read(source: SceneSource) -> Document:
    """Parse a scene. This raises only syntax errors; `bind` finds all the other problems."""
    if isinstance(source, CardText):
        path = catalog.templates()[TEMPLATE]
        root = source.written_into(as_table(parse_file(path)))
        return Document(root, path, first_folder=Path.cwd())
    if isinstance(source, Mapping):
        return Document(as_table(from_python(source, "scene")), None)
    if isinstance(source, str):  # Only a string can name a template.
        name = source.strip().lower()
        if name in catalog.templates() and not os.path.isfile(source):  # noqa: PTH113
            _refuse_ambiguous_template(name)
            return read_template(name)
    path = as_stored(Path(source))
    root = as_table(parse_file(path), "a scene's keys, such as `timeline:`")
    return Document(root, path)


def _refuse_ambiguous_template(template: str) -> None:
    """Someone who has edited birthday.yaml and then asks for `birthday` may mean either."""
    file = Path(f"{template}.yaml")
    if file.is_file() and not filecmp.cmp(file, catalog.templates()[template], shallow=False):
        raise refusal(
            template,
            f"this could mean the template or your file {file}; for your own scene, give {file}, "
            "and for the template, rename your file or work in another folder",
        )


def read_template(name: str) -> Document:
    """Parse a template. Files that it names are sought in the current folder, then beside it."""
    path = catalog.templates()[name]
    return Document(as_table(parse_file(path)), path, first_folder=Path.cwd())


def read_time(value: object, option: str, scene: Scene) -> Fraction:
    """Read the value of an option such as `--at`, as seconds from the start of the scene."""
    context = Context(
        clock=Clock(scene.playback, scene.duration, location=scene.location_of("music")),
        frame_rates=FrameRates(scene.written_fps, scene.fps),
    )
    return times.SCENE_TIME.exact(from_python(value, option, verbatim=True), context)


def variables_as_text(vars: VariableValues) -> dict[str, str]:
    """Convert the values to a scene's text. A variable whose value is None is left out."""
    return {name: python_text(value) for name, value in (vars or {}).items() if value is not None}


class _SharedReadings(NamedTuple):
    """A cache of the cues that use no variables. It is valid for one clock and one set of rates."""

    clock: Clock
    frame_rates: FrameRates
    cache: ReadingCache


class Document:
    """A parsed scene whose variables have no values yet."""

    def __init__(self, root: Table, path: Path | None, first_folder: Path | None = None) -> None:
        self._first_folder = first_folder
        self.name = path.stem if path else "scene"
        self.root = root
        # This is a tuple of the scene's file, and is empty for a scene that came from a mapping.
        self._scene_files = (Path(os.path.realpath(path)),) if path else ()
        self._included: dict[Path, Node] = {}
        self._shared = _SharedReadings(Clock(), FrameRates(), {})

        self._problems = Report()  # `bind` reports these together with the problems that it finds.
        declared = read_declarations(root.get("vars"), self._problems)
        self._declared = declared
        self._allows_samples = True
        self._definitions = Definitions(self._included)
        with suppress(SceneError):  # `bind` reads the definitions again, and reports any problem.
            self._definitions.add(root, self._context({}, None, Report()), self._scene_files)
        #: A sample is an example value, which is used only when no variable at all is given.
        self.samples = {name: sample.text for name, sample in declared.samples.items()}
        #: A choice is a variable whose value another variable selects. This maps each choice to the
        #: variables that it depends on.
        self.choices = {
            name: choice.by.variables | choice.ingredients
            for name, choice in declared.choices.items()
        }
        used = root.without("vars").variables.union(
            self._definitions.variables, *self.choices.values()
        )
        #: Every variable that is declared or used, with its default. A sample is not a default.
        self.variables = dict.fromkeys([*declared.names, *sorted(used)]) | declared.defaults

    def without_samples(self) -> Document:
        """Return a copy for a batch. It uses no sample, even for a row that sets no variable."""
        document = copy.copy(self)
        document._allows_samples = False
        return document

    @cached_property
    def uses(self) -> dict[str, frozenset[Use]]:
        """The ways in which the scene uses each variable: as words, as a colour, and so on."""
        choices = self._declared.choices
        # The whole scene is read with no values. Reading a variable then fails, but its use is
        # recorded first, so all the errors are ignored.
        survey = Context(
            dict.fromkeys(self.variables),
            ingredients={name: choice.ingredients for name, choice in choices.items()},
            palettes=self._definitions.sections["palettes"],
            effects=self._definitions.sections["effects"],
            read_inner_effect=read_inner_effect,
            left_out=True,
            clock=Clock(music_is_wrong=True, duration_is_wrong=True),
            frame_rates=FrameRates(is_wrong=True),
        )
        with suppress(SceneError):
            gather(lambda choice: choice.key(survey), choices.values())
        with suppress(SceneError):
            Definitions(self._included).add(self.root, survey, self._scene_files)
        with suppress(SceneError):
            self._definitions.read_all(survey)
        with suppress(SceneError):
            build(Scene, self.root.without("timeline"), survey, siblings=DefinitionKeys.keys)
        timeline = self.root.get("timeline")
        cues = as_items(timeline) if timeline else ()
        for cue in cues:
            if isinstance(cue, Table):
                survey_cue(cue, survey)
        return {name: frozenset(survey.uses[name]) for name in self.variables}

    def values(self, vars: VariableValues = None, plain: PlainValues = None) -> dict[str, str]:
        """Return the text of every variable that has a value, from whatever source."""
        context = self._context(variables_as_text(vars), plain, Report())
        known = context.variables.items()
        return {
            name: text for name, text in known if text is not None and name not in context.unset
        }

    def chosen(self, vars: VariableValues = None, plain: PlainValues = None) -> dict[str, str]:
        """Return the value of each choice. It is empty where `bind` would report a problem."""
        values = self.values(vars, plain)
        return {name: values.get(name, "") for name in self.choices}

    def unmatched(self, vars: VariableValues = None, plain: PlainValues = None) -> dict[str, str]:
        """Map each choice that falls back on its `else` to the value that matched no key."""
        return self._declared.unmatched(self._context(variables_as_text(vars), plain, Report()))

    def _context(self, given: Mapping[str, str], plain: PlainValues, report: Report) -> Context:
        use_samples = self._allows_samples and not given
        return self._declared.context(given, plain or {}, report, use_samples=use_samples)

    def bind(
        self, vars: VariableValues = None, *, plain: PlainValues = None, **overrides: object
    ) -> Scene:
        """Build the scene with these values for its variables. Raises SceneError.

        Samples are used only if no variable is given. A value in `plain` replaces the value in
        `vars` wherever the variable is not drawn as words.
        """
        report = Report()
        given = variables_as_text(vars)
        with report:
            self._problems.check()
        context = self._context(given, plain, report)
        context.read_inner_effect = read_inner_effect
        context.first_folder = self._first_folder

        definitions = self._collect_definitions(context, report)
        for name in sorted(given.keys() - self.variables.keys() - definitions.variables):
            report.add(self._unknown_variable(name))
        root = self.root
        with report:
            root = with_overrides(root, overrides, context)
        self._complete_context(root, context, definitions, report)

        with report:
            glyphs = definitions.read_all(context)
        with report:
            scene = _without_left_out(build(Scene, root, context, siblings=DefinitionKeys.keys))
            # A cue after the end is allowed if `--duration` cut the scene short, or in a loop.
            if scene.duration and overrides.get("duration") is None and not scene.loop:
                refuse_late_cues(scene.timeline, scene.duration, context.clock.playback)
            playback = playback_for_shows(context.clock, scene.timeline)
        try:
            report.check()
        except SceneError as error:
            raise in_reading_order(error) from None

        if scene.scenery:
            background = scene.background if scene.is_written("background") else None
            scene = replace(scene, scenery=scene.scenery.completed(scene.seed, background))
        if scene.scenery and scene.scenery.photo and not scene.is_written("size"):
            scene = replace(scene, size=scene.scenery.photo_shape())
        return replace(
            scene,
            name=self.name,
            files=tuple(dict.fromkeys([*self._scene_files, *context.files])),
            locations=root.locations,
            glyphs=glyphs,
            playback=playback,
            own_duration=self._written_duration(context),
            written_fps=context.frame_rates.written,
        )

    def _collect_definitions(self, context: Context, report: Report) -> Definitions:
        """Collect the definitions again, since a variable may name an included file."""
        definitions = Definitions(self._included)
        try:
            definitions.add(self.root, context, self._scene_files)
        except SceneError as error:
            report.add(error)
            context.include_failed = True
        return definitions

    def _written_duration(self, context: Context) -> Fraction | None:
        with suppress(SceneError):  # The written duration may be wrong if an option replaced it.
            if written := self.root.get("duration"):
                return frame.DURATION.read(written, context)
        return None

    def _unknown_variable(self, name: str) -> SceneError:
        hint = near_match(name, self.variables)
        hint = hint or f"; it has {', '.join(self.variables) or 'none'}"
        return SceneError(Problem(f"the scene has no variable {name!r}{hint}", Location("--var")))

    def _complete_context(
        self, root: Table, context: Context, definitions: Definitions, report: Report
    ) -> None:
        """Add the palettes, effects, frame rates and clock, which other values may refer to."""
        context.palettes = definitions.sections["palettes"]
        context.effects = definitions.sections["effects"]
        context.frame_rates = _read_frame_rates(self.root, root, context)
        # An option that silences the music keeps its timing, so the pictures stay the same.
        timing_root = root if is_song(root.get("music"), context) else self.root
        suits_any_song = not is_song(self.root.get("music"), context)
        context.clock = read_clock(
            timing_root.get("music"),
            root.get("duration"),
            context,
            report,
            suits_any_song=suits_any_song,
        )
        # The rows of a batch can share a cache only if they share their palettes and effects.
        if not definitions.variables:
            shared = self._shared
            if (shared.clock, shared.frame_rates) != (context.clock, context.frame_rates):
                shared = _SharedReadings(context.clock, context.frame_rates, {})
                self._shared = shared
            context.clock = (
                shared.clock
            )  # The shared clock may already hold the analysis of the song.
            context.shared_cache = shared.cache


def _read_frame_rates(written_root: Table, overridden_root: Table, context: Context) -> FrameRates:
    def read_fps(root: Table) -> Fraction | None:
        node = root.get("fps")
        with suppress(SceneError):  # Its problem is reported when the whole scene is read.
            return frame.FPS.read(node, context) if node else None
        return None

    rendered = read_fps(overridden_root)
    is_wrong = rendered is None and overridden_root.get("fps") is not None
    return FrameRates(read_fps(written_root), rendered, is_wrong)


def _without_left_out(scene: Scene) -> Scene:
    """Remove the cues that `if` left out, and keep only their times."""
    left_out = {index: cue.at.low for index, cue in enumerate(scene.timeline) if not cue.condition}
    timeline = tuple(cue for cue in scene.timeline if cue.condition)
    return replace(scene, timeline=timeline, left_out=left_out) if left_out else scene
