"""The answers to the page's requests. Each request comes on its own thread.

A *question* is the JSON body of a POST request.
"""

from __future__ import annotations

import json
import shutil
import threading
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple

from fireworks_render import catalog
from fireworks_render.pipeline import framing
from fireworks_render.preview.choices import (
    Question,
    RefusedError,
    optional,
    read_choices,
    read_index,
)
from fireworks_render.preview.gallery import Gallery, template_facts, template_source
from fireworks_render.preview.making import RenderJob
from fireworks_render.preview.project import PreviewArguments, Project
from fireworks_render.preview.report import Reporter
from fireworks_render.preview.scene_archive import write_archive
from fireworks_render.preview.sound_source import PIECE_S
from fireworks_render.preview.tabs import ShownCard, Tab, Tabs
from fireworks_render.preview.uploads import LARGEST_UPLOAD_BYTES, Uploads, new_id, thumbnail

JOBS_KEPT = 10  # The files of older renders are deleted.
STOPPING_S = 0.5  # How long a cancelled render gets to stop, before its folder is deleted.
CLIP_TYPES = {"mp4": "video/mp4", "mov": "video/quicktime", "gif": "image/gif"}


class Answer(NamedTuple):
    body: bytes | memoryview | Path  # A path is sent as a download.
    content_type: str = "application/octet-stream"
    status: HTTPStatus = HTTPStatus.OK
    frame_number: int | None = None


def json_answer(value: object, status: HTTPStatus = HTTPStatus.OK) -> Answer:
    return Answer(json.dumps(value).encode(), "application/json", status)


class Routes:
    """The server's state and handlers. Its files go in `folder`, except the gallery's pictures."""

    def __init__(self, arguments: PreviewArguments, folder: Path) -> None:
        self.has_gallery = arguments.source is None
        self.uploads = Uploads(folder / "uploads")
        self._arguments = arguments
        self._folder = folder
        self._launch_id = new_id()
        self._gallery = Gallery(folder)
        self._tabs = Tabs()
        self._projects: dict[str | None, Project] = {}
        self._jobs: dict[str, RenderJob] = {}
        self._archives: dict[str, Path] = {}
        self._lock = threading.Lock()
        self.questions: dict[str, Callable[[Question], Answer]] = {
            "/status": self._status,
            "/templates": lambda _: json_answer(template_facts()),
            "/card": self._card,
            "/frame": self._frame,
            "/sound": self._sound,
            "/portrait": self._portrait,
            "/job": self._job,
        }
        self.questions_with_token: dict[str, Callable[[Question], Answer]] = {
            # The page tests its token with this route before it sends a large file.
            "/may-upload": lambda _: json_answer(True),
            "/make": self._make,
            "/cancel": self._cancel,
            "/archive": self._archive,
        }
        # These answer GET requests such as /gallery/birthday. No name is used as a path.
        self.resources: dict[str, Callable[[str], Answer]] = {
            "gallery": lambda name: Answer(self._gallery.picture(name), "image/webp"),
            "thumbnails": lambda name: _thumbnail_answer(self.uploads.find(name).path),
            "downloads": self._download,
        }

    def project(self, template: str | None) -> Project:
        """The scene of the command line, or else the template that the page has chosen."""
        arguments = self._arguments
        if not self.has_gallery:
            template = None
        elif template in catalog.templates():
            arguments = arguments._replace(source=template_source(template))
        else:
            raise RefusedError(HTTPStatus.NOT_FOUND, "there is no such template")
        with self._lock:
            if template not in self._projects:
                self._projects[template] = Project(arguments, self.uploads)
            return self._projects[template]

    def close(self) -> None:
        jobs = list(self._jobs.values())
        for job in jobs:
            job.cancel()
        self._tabs.close()
        for job in jobs:
            job.wait(STOPPING_S)

    def _status(self, question: Question) -> Answer:
        template = optional(question, "template", str)
        has_project = template in catalog.templates() or not self.has_gallery
        return json_answer(
            {
                "launch": self._launch_id,
                "hasGallery": self.has_gallery,
                "largestUpload": LARGEST_UPLOAD_BYTES,
                "scene": str(self.project(template).source) if has_project else None,
                "saves": self.project(template).count_saves() if has_project else 0,
            }
        )

    def _card(self, question: Question) -> Answer:
        project = self.project(optional(question, "template", str))
        with project.lock:
            facts, view, is_ready = Reporter(project, self.uploads, read_choices(question)).report()
        if view:
            facts["view"]["id"] = self._tab(question).keep(ShownCard(project, view, is_ready))
        return json_answer(facts)

    def _frame(self, question: Question) -> Answer:
        """Send a frame as raw RGBA. On one machine, that is quicker than compressing it first."""
        tab = self._tab(question)
        view = self._shown_card(question).view
        number = read_index(question, "frame", framing.frame_count(view.plan, view.encoding.fps))
        frame = tab.playing(view, number) if question.get("playing") else tab.still(view, number)
        return Answer(frame.pixels.reshape(-1).data, frame_number=frame.number)

    def _sound(self, question: Question) -> Answer:
        view = self._shown_card(question).view
        piece = read_index(question, "piece", float(view.plan.duration / PIECE_S))
        return Answer(self._tab(question).sound(view, piece))

    def _portrait(self, question: Question) -> Answer:
        """A thumbnail of the picture that a variable names, if the card uses that picture."""
        project, view, _ = self._shown_card(question)
        with project.lock:
            values = project.files().document.values(view.order.variables)
        value = values.get(optional(question, "variable", str) or "", "")
        file = project.file_named(value, view.scene)
        if file is None:
            raise RefusedError(HTTPStatus.NOT_FOUND)
        return _thumbnail_answer(file)

    def _make(self, question: Question) -> Answer:
        view = self._ready_card(question).view
        job_id = new_id()
        with self._lock:
            self._jobs[job_id] = RenderJob(view.order, view.scene, self._folder / job_id)
            for old_id in list(self._jobs)[:-JOBS_KEPT]:
                if self._jobs[old_id].state != "running":
                    shutil.rmtree(self._jobs.pop(old_id).folder, ignore_errors=True)
        return json_answer(job_id)

    def _job(self, question: Question) -> Answer:
        job = self._find_job(optional(question, "job", str))
        facts = {
            "state": job.state,
            "fileName": job.file_name,
            "shareDone": job.share_done,
            "passNumber": job.pass_number,
            "failure": job.failure and self.uploads.with_own_names(job.failure),
        }
        if job.result:
            facts |= {"bytes": job.result.bytes, "isReduced": bool(job.result.reduced)}
        return json_answer(facts)

    def _cancel(self, question: Question) -> Answer:
        self._find_job(optional(question, "job", str)).cancel()
        return json_answer(None)

    def _archive(self, question: Question) -> Answer:
        project, view, _ = self._ready_card(question)
        archive_id = new_id()
        path = self._folder / f"{archive_id}.zip"
        with project.lock:
            write_archive(path, project, view.order, view.scene)
        self._archives[archive_id] = path
        return json_answer({"id": archive_id, "fileName": f"{view.scene.name}.zip"})

    def _download(self, download_id: str) -> Answer:
        if download_id in self._archives:
            return Answer(self._archives[download_id], "application/zip")
        result = self._find_job(download_id).result
        if result is None:
            raise RefusedError(HTTPStatus.NOT_FOUND)
        return Answer(Path(result.path), CLIP_TYPES[result.format])

    def _tab(self, question: Question) -> Tab:
        return self._tabs.get(optional(question, "tab", str) or "")

    def _shown_card(self, question: Question) -> ShownCard:
        return self._tab(question).card(optional(question, "view", str))

    def _ready_card(self, question: Question) -> ShownCard:
        card = self._shown_card(question)
        if not card.is_ready:
            raise RefusedError(HTTPStatus.CONFLICT, "correct the marked fields first")
        return card

    def _find_job(self, job_id: str | None) -> RenderJob:
        job = self._jobs.get(job_id or "")
        if job is None:
            raise RefusedError(HTTPStatus.NOT_FOUND, "this file is gone; make it again")
        return job


def _thumbnail_answer(path: Path) -> Answer:
    return Answer(thumbnail(path), "image/webp")
