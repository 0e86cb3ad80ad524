"""From a parsed file and its variables to a scene. A batch parses once and binds for each row."""

from __future__ import annotations

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from fireworks_render import catalog
from fireworks_render.errors import Place, Problem, SceneError
from fireworks_render.scene.kinds import colors, times
from fireworks_render.scene.kinds.context import Context, Memo, Tempo
from fireworks_render.scene.kinds.kind import OFF_WORDS, word_in
from fireworks_render.scene.kinds.mappings import build
from fireworks_render.scene.model.definitions import Definitions, Preamble, read_glyph
from fireworks_render.scene.model.named_effects import read_carried, read_definition
from fireworks_render.scene.model.scene import Scene
from fireworks_render.scene.model.settings import BPM, SONG_TIME, Background, Music
from fireworks_render.scene.model.timeline import refuse_late_cues
from fireworks_render.scene.model.variables import read_declarations
from fireworks_render.scene.problems import Report, gather, in_reading_order, near_match
from fireworks_render.scene.syntax.nodes import (
    Node,
    Scalar,
    Table,
    as_table,
    from_python,
    python_text,
)
from fireworks_render.scene.syntax.parser import parse_file
from fireworks_render.scene.values import Glyphs

Source = str | os.PathLike[str] | Mapping[str, object]
Variables = Mapping[str, object] | None

# An option's lone value replaces just this key of the scene's mapping.
PARTLY_OVERRIDDEN = {"trails": "mode", "music": "file"}


def load(source: Source, vars: Variables = None, **overrides: object) -> Scene:
    """Read a scene from a file, a template or a mapping. Raises SceneError with all its problems.

    Overrides are top-level keys, spelled as on the command line; one that is None is not given.
    """
    return read(source).bind(vars, **overrides)


def read(source: Source) -> Document:
    """Parse a scene. Only what makes it unreadable is raised here; `bind` finds the rest."""
    if isinstance(source, Mapping):
        return Document(as_table(from_python(source, "scene")), None)
    name = source.strip().lower() if isinstance(source, str) else ""
    if name in catalog.templates() and not os.path.isfile(source):  # noqa: PTH113
        return read_template(name)
    root = as_table(parse_file(Path(source)), "a scene's keys, such as `timeline:`")
    return Document(root, Path(source))


def read_template(name: str) -> Document:
    """As if it were in the current folder, but with its own pictures still at hand."""
    path = catalog.templates()[name]
    return Document(as_table(parse_file(path)), path, stands_in=Path.cwd())


def read_time(value: object, option: str, music: Music | None = None) -> Fraction:
    """An instant given to an option such as `--at`, in seconds. Beats follow the scene's music."""
    context = Context()
    if music and music.bpm:
        bpm, first, start = (Fraction(str(n)) for n in (music.bpm, music.first_beat, music.start))
        context.tempo = Tempo(60 / bpm, first - start)
    return times.SCENE_TIME.exact(from_python(value, option, as_typed=True), context)


def variables_as_text(vars: Variables) -> dict[str, str]:
    """A variable whose value is None is not given."""
    return {name: python_text(value) for name, value in (vars or {}).items() if value is not None}


class Document:
    """A parsed scene whose variables have no values yet."""

    def __init__(self, root: Table, path: Path | None, stands_in: Path | None = None) -> None:
        self._stands_in = stands_in
        self.name = path.stem if path else "scene"
        self.root = root
        self._own_file = (Path(os.path.realpath(path)),) if path else ()
        self._included: dict[Path, Node] = {}
        self._lasting: Memo = {}

        self._problems = Report()  # `bind` tells them, among the rest.
        self._declared = declared = read_declarations(root.get("vars"), self._problems)
        definitions = Definitions(self._included)
        with suppress(SceneError):
            definitions.take(root, Context(declared.values({}, Report())), self._own_file)
        #: Each variable that others choose, with those others.
        self.choices = {name: choice.variables for name, choice in declared.choices.items()}
        used = root.without("vars").variables.union(definitions.variables, *self.choices.values())
        #: Every variable that is declared or used, with its default if it has one.
        self.variables = dict.fromkeys([*declared.names, *sorted(used)]) | declared.defaults

    def chosen(self, vars: Mapping[str, str]) -> dict[str, str]:
        """The value of each choice, for variables that `bind` accepts."""
        values = self._declared.values(vars, Report())
        return {name: values[name] or "" for name in self.choices}

    def bind(self, vars: Variables = None, **overrides: object) -> Scene:
        """The scene for these values, which are literal text. Raises SceneError."""
        report, given = Report(), variables_as_text(vars)
        with report:
            self._problems.check()
        context = Context(self._declared.values(given, report), read_carried=read_carried)
        context.first_folder = self._stands_in
        definitions = Definitions(self._included)
        with report:
            context.names_are_missing = True
            definitions.take(self.root, context, self._own_file)
            context.names_are_missing = False
        for name in given.keys() - self.variables.keys() - definitions.variables:
            report.add(self._unknown_variable(name))
        with report:
            self._prepare(context, definitions)
        with report:
            glyphs = _read_definitions(definitions, context)
        with report:
            root = _overridden(self.root, overrides, context)
            scene = _without_left_out(build(Scene, root, context, siblings=Preamble.keys))
            # An option may cut a scene short, and in a loop a late cue wraps to the start.
            if scene.duration and overrides.get("duration") is None and not scene.loop:
                refuse_late_cues(scene.timeline, scene.duration, scene.music)
        try:
            report.check()
        except SceneError as error:
            raise in_reading_order(error) from None
        if scene.scenery:
            background = scene.background if scene.says("background") else None
            scene = replace(scene, scenery=scene.scenery.completed(scene.seed, background))
        files = tuple(dict.fromkeys([*self._own_file, *context.files]))
        return replace(scene, glyphs=glyphs, name=self.name, files=files, places=root.places)

    def _unknown_variable(self, name: str) -> SceneError:
        hint = near_match(name, self.variables)
        hint = hint or f"; it has {', '.join(self.variables) or 'none'}"
        return SceneError(Problem(f"the scene has no variable {name!r}{hint}", Place("--var")))

    def _prepare(self, context: Context, definitions: Definitions) -> None:
        """Give the context all that values can refer to."""
        context.palettes = definitions.sections["palettes"]
        context.effects = definitions.sections["effects"]
        music = self.root.get("music")
        beat = music.only("bpm", "first_beat", "start") if isinstance(music, Table) else None
        if not definitions.variables and not (beat and beat.variables):
            context.lasting = self._lasting  # A cue with no variables is the same for every row.
        if beat and beat.get("bpm"):
            context.tempo_is_wrong = True
            context.tempo, context.tempo_is_wrong = _read_tempo(beat, context), False


def _without_left_out(scene: Scene) -> Scene:
    left_out = {n: cue.at.low for n, cue in enumerate(scene.timeline) if not cue.condition}
    timeline = tuple(cue for cue in scene.timeline if cue.condition)
    return replace(scene, timeline=timeline, left_out=left_out) if left_out else scene


def _read_tempo(music: Table, context: Context) -> Tempo:
    def song_time(name: str) -> Fraction:
        node = music.get(name)
        return SONG_TIME.exact(node, context) if node else Fraction(0)

    bpm = BPM.exact(music.entries["bpm"][1], context)
    return Tempo(60 / bpm, song_time("first_beat") - song_time("start"))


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
    for name, value in overrides.items():
        if name not in Scene.keys:
            raise SceneError(f"{name!r} cannot be overridden{near_match(name, Scene.keys)}")
        if value is None:
            continue
        node, own = from_python(value, f"--{name}", as_typed=True), root.get(name)
        silences = name == "music" and word_in(node, context) in OFF_WORDS
        is_lone_value = isinstance(node, Scalar) and not silences
        if name in PARTLY_OVERRIDDEN and isinstance(own, Table) and is_lone_value:
            node = own.updated(Table.holding(PARTLY_OVERRIDDEN[name], node))
        root = root.updated(Table.holding(name, node))
        if name == "background" and overrides.get("scenery") is None and _is_a_place(node, context):
            root = root.without("scenery")
    return root
