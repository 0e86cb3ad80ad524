"""From a parsed file and its variables to a scene. A batch parses once and binds for each row."""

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
from fireworks_render.scene.kinds import colors, frame, times
from fireworks_render.scene.kinds.clock import Clock
from fireworks_render.scene.kinds.context import Context, ReadingCache
from fireworks_render.scene.kinds.mappings import build
from fireworks_render.scene.kinds.timecode import FrameRates
from fireworks_render.scene.model.definitions import DefinitionKeys, Definitions, read_glyph
from fireworks_render.scene.model.music_clock import (
    hear_for_shows,
    is_song,
    read_clock,
    with_song,
)
from fireworks_render.scene.model.named_effects import read_definition, read_inner_effect
from fireworks_render.scene.model.scene import Scene
from fireworks_render.scene.model.settings import Background
from fireworks_render.scene.model.timeline import refuse_late_cues, survey_cue
from fireworks_render.scene.model.variables import read_declarations
from fireworks_render.scene.syntax.nodes import (
    Node,
    Scalar,
    Table,
    as_items,
    as_table,
    from_python,
    python_text,
)
from fireworks_render.scene.syntax.parser import parse_file
from fireworks_render.scene.uses import Use
from fireworks_render.scene.values import Glyphs
from fireworks_render.suggestions import near_match

SceneSource = str | os.PathLike[str] | Mapping[str, object] | CardText
VariableValues = Mapping[str, object] | None
PlainValues = Mapping[str, str] | None

# An option's lone value replaces just this key of the scene's mapping.
PARTLY_OVERRIDDEN = {"trails": "mode"}


def load(source: SceneSource, vars: VariableValues = None, **overrides: object) -> Scene:
    """Read a scene from a file, a template or a mapping. Raises SceneError with all its problems.

    Overrides are top-level keys, spelled as on the command line; one that is None is not given.
    """
    return read(source).bind(vars, plain=None, **overrides)


def read(source: SceneSource) -> Document:
    """Parse a scene. Only what makes it unreadable is raised here; `bind` finds the rest."""
    if isinstance(source, CardText):
        path = catalog.templates()[TEMPLATE]
        root = source.written_into(as_table(parse_file(path)))
        return Document(root, path, stands_in=Path.cwd())
    if isinstance(source, Mapping):
        return Document(as_table(from_python(source, "scene")), None)
    name = source.strip().lower() if isinstance(source, str) else ""
    if name in catalog.templates() and not os.path.isfile(source):  # noqa: PTH113
        _refuse_namesake(name)
        return read_template(name)
    path = as_stored(Path(source))
    root = as_table(parse_file(path), "a scene's keys, such as `timeline:`")
    return Document(root, path)


def _refuse_namesake(template: str) -> None:
    """Someone who has edited birthday.yaml and then asks for `birthday` may mean either."""
    own = Path(f"{template}.yaml")
    if own.is_file() and not filecmp.cmp(own, catalog.templates()[template], shallow=False):
        raise refusal(
            template,
            f"this could mean the template or your file {own}; for your own scene, give {own}, "
            "and for the template, rename your file or work in another folder",
        )


def read_template(name: str) -> Document:
    """As if it were in the current folder, but with its own pictures still at hand."""
    path = catalog.templates()[name]
    return Document(as_table(parse_file(path)), path, stands_in=Path.cwd())


def read_time(value: object, option: str, scene: Scene) -> Fraction:
    """An instant given to an option such as `--at`, in seconds on the scene's clock."""
    context = Context(
        clock=Clock(scene.playback, scene.duration, location=scene.location_of("music")),
        frame_rates=FrameRates(scene.own_fps, scene.fps),
    )
    return times.SCENE_TIME.exact(from_python(value, option, as_typed=True), context)


def variables_as_text(vars: VariableValues) -> dict[str, str]:
    """A variable whose value is None is not given."""
    return {name: python_text(value) for name, value in (vars or {}).items() if value is not None}


class _SharedReadings(NamedTuple):
    """Cues without variables read the same for every row that has this clock and these rates."""

    clock: Clock
    frame_rates: FrameRates
    cache: ReadingCache


class Document:
    """A parsed scene whose variables have no values yet."""

    def __init__(self, root: Table, path: Path | None, stands_in: Path | None = None) -> None:
        self._stands_in = stands_in
        self.name = path.stem if path else "scene"
        self.root = root
        self._own_file = (Path(os.path.realpath(path)),) if path else ()
        self._included: dict[Path, Node] = {}
        self._shared = _SharedReadings(Clock(), FrameRates(), {})

        self._problems = Report()  # `bind` tells them, among the rest.
        self._declared = declared = read_declarations(root.get("vars"), self._problems)
        self._allows_samples = True
        self._definitions = Definitions(self._included)
        with suppress(SceneError):
            self._definitions.take(root, self._context({}, None, Report()), self._own_file)
        #: The sample of each variable that has one.
        self.samples = {name: sample.text for name, sample in declared.samples.items()}
        #: For each choice, the variables that it depends on.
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
        """A copy for binding to data. It uses no sample, even for a row that sets nothing."""
        document = copy.copy(self)
        document._allows_samples = False
        return document

    @cached_property
    def uses(self) -> dict[str, frozenset[Use]]:
        """What each variable is read as, anywhere in the scene and whatever its value is."""
        choices = self._declared.choices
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
        # Every reading of a variable fails, but only after it has been recorded.
        with Report():
            gather(lambda choice: choice.key(survey), choices.values())
        with Report():
            Definitions(self._included).take(self.root, survey, self._own_file)
        with Report():
            _read_definitions(self._definitions, survey)
        with Report():
            build(Scene, self.root.without("timeline"), survey, siblings=DefinitionKeys.keys)
        timeline = self.root.get("timeline")
        for cue in as_items(timeline) if timeline else ():
            if isinstance(cue, Table):
                survey_cue(cue, survey)
        return {name: frozenset(survey.uses[name]) for name in self.variables}

    def values(self, vars: VariableValues = None, plain: PlainValues = None) -> dict[str, str]:
        """The text of every variable that has a value: given, default, sample or chosen."""
        context = self._context(variables_as_text(vars), plain, Report())
        known = context.variables.items()
        return {
            name: text for name, text in known if text is not None and name not in context.unset
        }

    def chosen(self, vars: VariableValues = None, plain: PlainValues = None) -> dict[str, str]:
        """The value of each choice. It is empty where `bind` would report a problem."""
        values = self.values(vars, plain)
        return {name: values.get(name, "") for name in self.choices}

    def unmatched(self, vars: VariableValues = None, plain: PlainValues = None) -> dict[str, str]:
        """For each choice that takes its `else`, the value that matched none of its keys."""
        return self._declared.unmatched(self._context(variables_as_text(vars), plain, Report()))

    def _context(self, given: Mapping[str, str], plain: PlainValues, report: Report) -> Context:
        samples = self._allows_samples and not given
        return self._declared.context(given, plain or {}, report, samples=samples)

    def bind(
        self, vars: VariableValues = None, *, plain: PlainValues = None, **overrides: object
    ) -> Scene:
        """The scene for these values, which are literal text. Raises SceneError.

        Samples are used only if no variable is given. A value in `plain` takes the place of the
        one in `vars` wherever the variable is not drawn as words.
        """
        report, given = Report(), variables_as_text(vars)
        with report:
            self._problems.check()
        context = self._context(given, plain, report)
        context.read_inner_effect = read_inner_effect
        context.first_folder = self._stands_in
        definitions = Definitions(self._included)
        with report:
            context.include_failed = True
            definitions.take(self.root, context, self._own_file)
            context.include_failed = False
        for name in sorted(given.keys() - self.variables.keys() - definitions.variables):
            report.add(self._unknown_variable(name))
        root = self.root
        with report:
            root = _overridden(root, overrides, context)
        self._prepare(root, context, definitions, report)
        with report:
            glyphs = _read_definitions(definitions, context)
        with report:
            scene = _without_left_out(build(Scene, root, context, siblings=DefinitionKeys.keys))
            # An option may cut a scene short, and in a loop a late cue wraps to the start.
            if scene.duration and overrides.get("duration") is None and not scene.loop:
                refuse_late_cues(scene.timeline, scene.duration, context.clock.playback)
            scene = replace(scene, playback=hear_for_shows(context.clock, scene.timeline))
        try:
            report.check()
        except SceneError as error:
            raise in_reading_order(error) from None
        if scene.scenery:
            background = scene.background if scene.says("background") else None
            scene = replace(scene, scenery=scene.scenery.completed(scene.seed, background))
        scene = replace(
            scene, own_duration=self._own_duration(context), own_fps=context.frame_rates.written
        )
        files = tuple(dict.fromkeys([*self._own_file, *context.files]))
        return replace(scene, glyphs=glyphs, name=self.name, files=files, locations=root.locations)

    def _own_duration(self, context: Context) -> Fraction | None:
        with suppress(SceneError):  # An option may have replaced a wrong one.
            if written := self.root.get("duration"):
                return frame.DURATION.read(written, context)
        return None

    def _unknown_variable(self, name: str) -> SceneError:
        hint = near_match(name, self.variables)
        hint = hint or f"; it has {', '.join(self.variables) or 'none'}"
        return SceneError(Problem(f"the scene has no variable {name!r}{hint}", Location("--var")))

    def _prepare(
        self, root: Table, context: Context, definitions: Definitions, report: Report
    ) -> None:
        """Give the context all that values can refer to."""
        context.palettes = definitions.sections["palettes"]
        context.effects = definitions.sections["effects"]
        context.frame_rates = _read_frame_rates(self.root, root, context)
        # An option that silences the music leaves its timing, so the pictures stay the same.
        timed = root if is_song(root.get("music"), context) else self.root
        suits_any_song = not is_song(self.root.get("music"), context)
        context.clock = read_clock(
            timed.get("music"), root.get("duration"), context, report, suits_any_song=suits_any_song
        )
        if not definitions.variables:
            shared = self._shared
            if (shared.clock, shared.frame_rates) != (context.clock, context.frame_rates):
                shared = _SharedReadings(context.clock, context.frame_rates, {})
                self._shared = shared
            context.clock = shared.clock  # It may already hold the analysis of the song.
            context.shared_cache = shared.cache


def _read_frame_rates(own_root: Table, overridden_root: Table, context: Context) -> FrameRates:
    def read_fps(root: Table) -> Fraction | None:
        node = root.get("fps")
        with suppress(SceneError):  # Its problem is reported when the whole scene is read.
            return frame.FPS.read(node, context) if node else None
        return None

    rendered = read_fps(overridden_root)
    is_wrong = rendered is None and overridden_root.get("fps") is not None
    return FrameRates(read_fps(own_root), rendered, is_wrong)


def _without_left_out(scene: Scene) -> Scene:
    left_out = {n: cue.at.low for n, cue in enumerate(scene.timeline) if not cue.condition}
    timeline = tuple(cue for cue in scene.timeline if cue.condition)
    return replace(scene, timeline=timeline, left_out=left_out) if left_out else scene


def _read_definitions(definitions: Definitions, context: Context) -> Glyphs:
    """Read even what no cue uses, so that a mistake in it is found now."""
    report, sections = Report(), definitions.sections
    with report:
        gather(lambda node: context.once(node, colors.read_colors), sections["palettes"].values())
    with report:
        gather(lambda node: read_definition(node, context), sections["effects"].values())
    with report:
        glyphs = sections["glyphs"]
        rows = gather(lambda character: read_glyph(character, glyphs[character], context), glyphs)
    report.check()
    return Glyphs(dict(zip(glyphs, rows, strict=True)))


def _is_a_place(background: Node, context: Context) -> bool:
    """Whether it is more than a sky, so that the scene's own scenery would not fit it."""
    with suppress(SceneError):  # It is read again with the scene, which tells its problems.
        read = Scene.keys["background"].kind.read(background, context)
        assert isinstance(read, Background)
        return bool(read.image or read.video or read.transparent)
    return False


def _overridden(root: Table, overrides: Mapping[str, object], context: Context) -> Table:
    own_music = root.get("music")
    for name, value in overrides.items():
        if name not in Scene.keys:
            raise SceneError(f"{name!r} cannot be overridden{near_match(name, Scene.keys)}")
        if value is None:
            continue
        node, own = from_python(value, f"--{name}", as_typed=True), root.get(name)
        if name in PARTLY_OVERRIDDEN and isinstance(own, Table) and isinstance(node, Scalar):
            node = own.updated(Table.holding(PARTLY_OVERRIDDEN[name], node))
        root = root.updated(Table.holding(name, node))
        if name == "background" and overrides.get("scenery") is None and _is_a_place(node, context):
            root = root.without("scenery")
    song = root.get("music")
    if is_song(song, context) and song is not own_music and isinstance(song, Scalar):
        root = root.updated(Table.holding("music", with_song(own_music, song, root, context)))
    return root


Source = SceneSource  # OLD NAME
