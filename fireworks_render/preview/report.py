"""The answer that tells the page all about its card: the form, the problems and the command."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, NamedTuple, get_args

from fireworks_render import catalog
from fireworks_render.colors import parse_css_color
from fireworks_render.encode.formats import GIF
from fireworks_render.errors import Problem, SceneError
from fireworks_render.pipeline.destinations import find_destination
from fireworks_render.pipeline.targets import choose_targets
from fireworks_render.preview.choices import Choices
from fireworks_render.preview.form import FormField, form_fields
from fireworks_render.preview.gallery import title_of
from fireworks_render.preview.notes import collected_notes
from fireworks_render.preview.order import CardOrder, video_format
from fireworks_render.preview.outline import outline
from fireworks_render.preview.project import Project
from fireworks_render.preview.uploads import Uploads
from fireworks_render.preview.views import CardView, LoadedCard, load_card
from fireworks_render.scene import Scene
from fireworks_render.scene.kinds.switches import is_false
from fireworks_render.scene.model.scenery import PlaceName
from fireworks_render.scene.syntax.nodes import Scalar, Table
from fireworks_render.show.word_warnings import word_warnings

Facts = dict[str, Any]  # A part of the answer, ready for JSON.

# The page puts "For" before each label.
DESTINATION_LABELS = {
    "whatsapp": "WhatsApp",
    "email": "email",
    "wechat": "WeChat",
    "reels": "Instagram Reels",
    "discord": "Discord",
    "github": "GitHub",
    "wechat-sticker": "a WeChat sticker",
    "slack-emoji": "a Slack emoji",
}
EMPTY_FIELD = "Fill this in."
# Some messages end with an example for the command line, which does not help beside a field.
COMMAND_LINE_ADVICE = re.compile(r" with --var \S+=.*")


class CardReport(NamedTuple):
    facts: Facts
    view: CardView | None
    is_ready: bool  # This is false if a sample or a default stands in for a wrong value.


class Reporter:
    """Makes one report. Hold the project's lock while using it."""

    def __init__(self, project: Project, uploads: Uploads, choices: Choices) -> None:
        self._project = project
        self._uploads = uploads
        self._choices = choices

    def report(self) -> CardReport:
        project = self._project
        path = project.scene_path
        facts: Facts = {
            "title": title_of(path.stem) if project.is_template else path.name,
            "isTemplate": project.is_template,
        }
        try:
            order = project.order(self._choices)
        except SceneError as error:
            facts["problems"] = self._problem_facts(error.problems)
            return CardReport(facts, None, is_ready=False)
        with collected_notes() as notes:
            loaded = load_card(project, order)
        warnings = word_warnings(loaded.view.plan.cues) if loaded.view else []
        all_notes = map(Problem, dict.fromkeys([*project.files().notes, *notes]))
        facts["problems"] = self._problem_facts(loaded.problems)
        facts["warnings"] = self._problem_facts([*warnings, *all_notes])
        facts["form"] = self._form_facts(order, loaded)
        is_ready = loaded.view is not None and not loaded.field_problems
        if loaded.view:
            facts["view"] = self._view_facts(loaded.view)
            facts["output"] = self._output_facts(loaded.view, is_ready=is_ready)
        return CardReport(facts, loaded.view, is_ready)

    def _problem_facts(self, problems: Sequence[Problem]) -> list[Facts]:
        return [
            {
                "message": self._uploads.with_own_names(problem.message),
                "location": asdict(problem.place) if problem.place else None,
            }
            for problem in problems
        ]

    def _view_facts(self, view: CardView) -> Facts:
        facts = outline(view, self._project.files().document)
        for cue in facts["cues"]:
            cue["label"] = self._uploads.with_own_names(cue["label"])
        if facts["song"]:
            facts["song"]["name"] = self._uploads.with_own_names(facts["song"]["name"])
        return facts

    def _form_facts(self, order: CardOrder, loaded: LoadedCard) -> Facts:
        document, batch, _ = self._project.files()
        scene = loaded.view.scene if loaded.view else None
        problems = {}
        for field, problem in loaded.field_problems.items():
            is_variable = field.startswith("$")
            value = order.variables.get(field.removeprefix("$"), "")
            is_empty = is_variable and not value.strip()
            message = COMMAND_LINE_ADVICE.sub("", self._uploads.with_own_names(problem.message))
            problems[field] = EMPTY_FIELD if is_empty else message
        return {
            "fields": [self._field_facts(field, order, scene) for field in form_fields(document)],
            "problems": problems,
            "rowCount": len(batch.rows) if batch else 0,
            "rowHasSeed": bool(batch and order.row and batch.seed(order.row)),
            "seed": order.overrides.get("seed", scene.seed if scene else ""),
            "places": get_args(PlaceName),
            "ownPlace": self._default_place(),
            "isTransparent": bool(scene and scene.background.transparent),
            "isMuted": order.is_muted,
            "song": self._song_name(scene),
        }

    def _field_facts(self, field: FormField, order: CardOrder, scene: Scene | None) -> Facts:
        values = self._project.files().document.variables | order.variables
        value = values[field.name] or ""
        facts = {
            "name": field.name,
            "label": field.label,
            "control": field.control,
            "sample": field.sample,
            "isOptional": field.is_optional,
            "isFromRow": bool(order.row and field.name in order.row.values),
            "value": value,
        }
        if field.focus_variable:
            facts["focus"] = {"name": field.focus_variable, "value": values[field.focus_variable]}
        if field.control == "switch":
            facts["isOn"] = not is_false(value)
        if field.control == "color" and (color := parse_css_color(value)):
            facts["hex"] = "#" + bytes(round(255 * channel) for channel in color[:3]).hex()
        if field.control == "picture" and scene and value:
            facts["hasPicture"] = self._project.file_named(value, scene) is not None
        return facts

    def _default_place(self) -> str:
        """Return the place that applies until the page chooses one.

        It is the name of a drawn place, "none" for an open sky, or "other" for anything else.
        """
        given = self._project.order(Choices()).overrides
        node = self._project.files().document.root.get("scenery")
        if isinstance(node, Table):
            node = node.get("place") or node
        if "scenery" in given:
            name = str(given["scenery"])
        elif "background" in given or isinstance(node, Table):
            name = "other"
        else:
            name = node.text if isinstance(node, Scalar) else "none"
        return name if name in (*get_args(PlaceName), "none") else "other"

    def _song_name(self, scene: Scene | None) -> str | None:
        if scene and scene.music and scene.music.file:
            return self._uploads.with_own_names(scene.music.file.name)
        return None

    def _output_facts(self, view: CardView, *, is_ready: bool) -> Facts:
        """Describe the file that the page would render, without writing anything."""
        scene = view.scene
        facts: Facts = {"destinations": _destination_facts(scene)}
        try:
            (target,) = choose_targets([view.plan], view.order.request(scene, self._uploads.folder))
        except SceneError as error:
            return facts | {"problem": error.problems[0].message}
        facts |= {
            "width": target.encoding.width,
            "height": target.encoding.height,
            "seconds": float(target.seconds),
            "hasSound": bool(target.encoding.sound_kbps),
            "isHighlight": target.highlight is not None,
            "maxBytes": target.max_bytes,
        }
        if is_ready:
            commands = view.order.commands(scene)
            facts["commands"] = commands._asdict()
            facts["usesUploads"] = any(
                file.is_relative_to(self._uploads.folder) for file in scene.files
            )
        return facts


def _destination_facts(scene: Scene) -> list[Facts]:
    known = catalog.read_data("destinations.yaml")
    names = dict.fromkeys([*DESTINATION_LABELS, *known])
    facts = []
    for destination in map(find_destination, names):
        facts.append(
            {
                "name": destination.name,
                "label": DESTINATION_LABELS.get(destination.name, destination.name),
                "takesVideo": video_format(scene).name in destination.formats,
                "takesGif": GIF.name in destination.formats,
                "setsSize": destination.size is not None,
            }
        )
    return facts
