"""The page's server. It answers only this machine's browser, and only about the one scene."""

from __future__ import annotations

import errno
import json
import sys
import uuid
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from fractions import Fraction
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from typing import Any, NamedTuple

from fireworks_render.errors import MediaError, RenderError, SceneError, refusal, unforeseen
from fireworks_render.media.ffmpeg import FfmpegError
from fireworks_render.pipeline import framing
from fireworks_render.pipeline.request import cpu_count
from fireworks_render.preview.frame_source import FrameSource
from fireworks_render.preview.outline import outline, problem_facts
from fireworks_render.preview.project import Choices, Project, View
from fireworks_render.preview.sound_source import PIECE_S, SoundSource

HOST = "127.0.0.1"
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
PAGE = {
    f"/{it.name}": it for it in Path(__file__).with_name("page").iterdir() if it.suffix in TYPES
}
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
LONGEST_QUESTION = 100_000  # Bytes.
VIEWS_KEPT = 4  # For a few tabs, and for the picture that stays under a broken save's errors.

Question = Mapping[str, Any]


class Answer(NamedTuple):
    body: bytes | memoryview
    type: str = "application/octet-stream"
    status: HTTPStatus = HTTPStatus.OK
    frame: int | None = None


class PreviewServer(ThreadingTCPServer):
    """Each connection has a thread, but loading, drawing and mixing each keep to one."""

    daemon_threads = True
    allow_reuse_address = sys.platform != "win32"  # There it would share a port that is in use.

    def __init__(self, project: Project, port: int) -> None:
        """Port 0 is any that is free. Raises SceneError."""
        self._project, self._frames, self._sounds = project, FrameSource(cpu_count()), SoundSource()
        self._views: dict[str, View] = {}
        self._loading, self._drawing, self._mixing = (ThreadPoolExecutor(1) for _ in range(3))
        self.routes: dict[str, tuple[ThreadPoolExecutor, Callable[[Question], Answer]]] = {
            "/saves": (self._loading, lambda _: _json(project.saves())),
            "/scene": (self._loading, self._scene),
            "/frame": (self._drawing, self._frame),
            "/sound": (self._mixing, self._sound),
        }
        try:
            super().__init__((HOST, port), _Handler)
        except OSError as error:
            cause = "is in use" if error.errno == errno.EADDRINUSE else f"is refused: {error}"
            message = f"port {port} {cause}; choose another, or leave this out for a free one"
            raise refusal("--port", message) from None
        port = self.server_address[1]
        self.url = f"http://{HOST}:{port}/"
        self.hosts = {f"{name}:{port}".removesuffix(":80") for name in (HOST, "localhost")}

    def server_close(self) -> None:
        super().server_close()
        for worker in (self._loading, self._drawing, self._mixing):
            worker.shutdown(cancel_futures=True)
        self._frames.close()
        self._sounds.close()

    def _scene(self, question: Question) -> Answer:
        view, controls, problems = self._project.load(_choices(question))
        facts = {"controls": controls, "problems": list(map(problem_facts, problems))}
        if view:
            name = uuid.uuid4().hex
            facts["view"] = {"id": name, **outline(view)}
            self._views = dict([*self._views.items(), (name, view)][-VIEWS_KEPT:])
        return _json(facts)

    def _frame(self, question: Question) -> Answer:
        """Raw RGBA: over loopback that is quicker than compressing it, and it is exact."""
        view = self._view(question)
        number = _whole(question, "frame", framing.frame_count(view.plan, view.encoding.fps))
        if question.get("playing"):
            number, pixels = self._frames.playing(view, number)
        else:
            pixels = self._frames.still(view, number)
        return Answer(pixels.reshape(-1).data, frame=number)

    def _sound(self, question: Question) -> Answer:
        plan = self._view(question).plan
        return Answer(self._sounds.piece(plan, _whole(question, "piece", plan.duration / PIECE_S)))

    def _view(self, question: Question) -> View:
        if view := self._views.get(str(question.get("view"))):
            return view
        raise _RefusedError(HTTPStatus.GONE)


class _RefusedError(Exception):
    def __init__(self, status: HTTPStatus = HTTPStatus.BAD_REQUEST) -> None:
        self.status = status


class _Handler(BaseHTTPRequestHandler):
    server: PreviewServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(ConnectionError):  # The tab was closed.
            super().handle()

    def do_GET(self) -> None:
        self._send(self._page)

    def do_POST(self) -> None:
        self._send(self._route)

    def log_message(self, format: str, *args: object) -> None:
        """Requests are not worth telling."""

    def _page(self) -> Answer:
        name = self.path.partition("?")[0]
        if not (file := PAGE.get("/index.html" if name == "/" else name)):
            raise _RefusedError(HTTPStatus.NOT_FOUND)
        return Answer(file.read_bytes(), f"{TYPES[file.suffix]}; charset=utf-8")

    def _route(self) -> Answer:
        if self.path not in self.server.routes:
            raise _RefusedError(HTTPStatus.NOT_FOUND)
        question = None
        with suppress(ValueError, RecursionError):
            if 0 < (length := int(self.headers.get("Content-Length", 0))) <= LONGEST_QUESTION:
                question = json.loads(self.rfile.read(length))
        if not isinstance(question, dict):
            raise _RefusedError
        worker, answer = self.server.routes[self.path]
        return worker.submit(answer, question).result()

    def _is_from_the_page(self) -> bool:
        """Another site can send requests here, and can point its own name at this address."""
        host, origin = self.headers.get("Host"), self.headers.get("Origin")
        return host in self.server.hosts and origin in (None, f"http://{host}")

    def _send(self, make: Callable[[], Answer]) -> None:
        try:
            if not self._is_from_the_page():
                raise _RefusedError(HTTPStatus.FORBIDDEN)
            answer = make()
        except _RefusedError as refused:
            answer = _json(refused.status.phrase, refused.status)
        except (SceneError, RenderError, MediaError, FfmpegError, OSError) as error:
            answer = _json(str(error), HTTPStatus.INTERNAL_SERVER_ERROR)
        except Exception as error:
            answer = _json(unforeseen(error), HTTPStatus.INTERNAL_SERVER_ERROR)
        headers = HEADERS | {"Content-Type": answer.type, "Content-Length": str(len(answer.body))}
        if answer.frame is not None:
            headers["X-Frame"] = str(answer.frame)
        if answer.status != HTTPStatus.OK:  # Its body may be unread.
            headers["Connection"] = "close"
        self.send_response(answer.status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(answer.body)


def _json(value: object, status: HTTPStatus = HTTPStatus.OK) -> Answer:
    return Answer(json.dumps(value).encode(), "application/json", status)


def _whole(question: Question, name: str, below: float | Fraction) -> int:
    value = question.get(name, 0)
    if not (isinstance(value, int) and 0 <= value < below):
        raise _RefusedError
    return value


def _choices(question: Question) -> Choices:
    size, seed, typed = question.get("size"), question.get("seed"), question.get("variables", {})
    if not isinstance(typed, dict):
        raise _RefusedError
    variables = {name: str(value) for name, value in typed.items()}
    row = _whole(question, "row", float("inf"))
    return Choices(size and str(size), seed and str(seed), row, variables)
