"""The HTTP server. It answers only the page itself, in a browser on this machine."""

from __future__ import annotations

import errno
import json
import secrets
import shutil
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from importlib.resources import files
from pathlib import Path
from socketserver import ThreadingTCPServer
from urllib.parse import parse_qs, urlsplit

from fireworks_render.errors import refusal
from fireworks_render.pipeline.staging import scratch_folder
from fireworks_render.preview.choices import Question, RefusedError
from fireworks_render.preview.making import failure_message
from fireworks_render.preview.project import PreviewArguments
from fireworks_render.preview.routes import Answer, Routes, json_answer

HOST = "127.0.0.1"
CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}
PAGE_FOLDER = Path(__file__).with_name("page")
PAGE_FILES = {
    f"/{file.name}": file for file in PAGE_FOLDER.iterdir() if file.suffix in CONTENT_TYPES
}
# The page's headings use the font of the cards' own `serif` captions.
PAGE_FILES["/serif.ttf"] = Path(str(files("fontpkg_eb_garamond") / "files/EBGaramond[wght].ttf"))
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob:; media-src blob:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
LONGEST_QUESTION_BYTES = 100_000
ONLY_THE_OWNER = 0o700
WRONG_TOKEN = (
    "this tab may not upload or make files; open the whole address that `fwrender preview` "
    "printed when it last started"
)


class PreviewServer(ThreadingTCPServer):
    """The server owns a temporary folder for uploads and results, and deletes it on closing."""

    daemon_threads = True
    allow_reuse_address = sys.platform != "win32"  # Windows would share a port that is in use.
    request_queue_size = 32  # A page opens many connections at once.

    def __init__(self, arguments: PreviewArguments, port: int) -> None:
        """Port 0 means any free port. Raises SceneError."""
        self.is_stopping = False
        self._cleanup = ExitStack()
        try:
            super().__init__((HOST, port), _Handler)
        except OSError as error:
            cause = "is in use" if error.errno == errno.EADDRINUSE else f"is refused ({error})"
            message = f"port {port} {cause}; choose another, or leave out --port to get a free one"
            raise refusal("--port", message) from None
        self.folder = self._cleanup.enter_context(
            scratch_folder(Path(tempfile.gettempdir()).resolve())
        )
        self.folder.chmod(ONLY_THE_OWNER)
        self.routes = Routes(arguments, self.folder)
        self._cleanup.callback(self.routes.close)
        port = self.server_address[1]
        # A browser leaves the default port, 80, out of the Host header.
        self.hosts = {f"{name}:{port}".removesuffix(":80") for name in (HOST, "localhost")}
        # Only someone who can read the terminal learns the token. The server never sends it.
        self.token = secrets.token_urlsafe(16)
        self.url = f"http://{HOST}:{port}/#{self.token}"

    def server_close(self) -> None:
        self.is_stopping = True
        super().server_close()
        self._cleanup.close()


class _Handler(BaseHTTPRequestHandler):
    server: PreviewServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(ConnectionError):  # The tab was closed, or it gave up on a stale frame.
            super().handle()

    def do_GET(self) -> None:
        self._send(self._checked(self._get))

    def do_POST(self) -> None:
        self._send(self._checked(self._post))

    def log_message(self, format: str, *args: object) -> None:
        """Requests are not logged."""

    def _get(self) -> Answer:
        url = urlsplit(self.path)
        routes = self.server.routes
        path = url.path
        if path == "/":
            shows_gallery = routes.has_gallery and "template" not in parse_qs(url.query)
            path = "/gallery.html" if shows_gallery else "/card.html"
        if file := PAGE_FILES.get(path):
            return Answer(file.read_bytes(), CONTENT_TYPES[file.suffix])
        kind, _, name = path.removeprefix("/").partition("/")
        if kind not in routes.resources:
            raise RefusedError(HTTPStatus.NOT_FOUND)
        return routes.resources[kind](name)

    def _post(self) -> Answer:
        url = urlsplit(self.path)
        routes = self.server.routes
        if url.path in routes.questions:
            return routes.questions[url.path](self._question())
        if url.path != "/upload" and url.path not in routes.questions_with_token:
            raise RefusedError(HTTPStatus.NOT_FOUND)
        token = self.headers.get("X-Token", "")
        if not secrets.compare_digest(token.encode(), self.server.token.encode()):
            raise RefusedError(HTTPStatus.FORBIDDEN, WRONG_TOKEN)
        if url.path != "/upload":
            return routes.questions_with_token[url.path](self._question())
        query = {name: values[0] for name, values in parse_qs(url.query).items()}
        name = query.get("name", "the file")
        upload = routes.uploads.receive(self.rfile, self._length(), name, query.get("kind", ""))
        return json_answer({"id": upload.id, "name": upload.name})

    def _length(self) -> int:
        length = self.headers.get("Content-Length", "")
        if not length.isdecimal():
            raise RefusedError(HTTPStatus.LENGTH_REQUIRED)
        return int(length)

    def _question(self) -> Question:
        question = None
        if self._length() <= LONGEST_QUESTION_BYTES:
            with suppress(ValueError, RecursionError):
                question = json.loads(self.rfile.read(self._length()))
        if not isinstance(question, dict):
            raise RefusedError(HTTPStatus.BAD_REQUEST)
        return question

    def _is_from_the_page(self) -> bool:
        """Check Origin against cross-site requests, and Host against DNS rebinding."""
        host = self.headers.get("Host")
        return host in self.server.hosts and self.headers.get("Origin") in (None, f"http://{host}")

    def _checked(self, make_answer: Callable[[], Answer]) -> Answer:
        """Call `make_answer`, and turn any refusal or failure into an error response."""
        stopping = json_answer("the preview has stopped", HTTPStatus.SERVICE_UNAVAILABLE)
        if self.server.is_stopping:
            return stopping
        try:
            if not self._is_from_the_page():
                raise RefusedError(HTTPStatus.FORBIDDEN)
            return make_answer()
        except Exception as error:
            if self.server.is_stopping:  # Work that was under way was cancelled, or lost its files.
                return stopping
            if isinstance(error, RefusedError):
                return json_answer(str(error), error.status)
            message = self.server.routes.uploads.with_own_names(failure_message(error))
            return json_answer(message, HTTPStatus.INTERNAL_SERVER_ERROR)

    def _send(self, answer: Answer) -> None:
        body = answer.body
        length = body.stat().st_size if isinstance(body, Path) else len(body)
        headers = HEADERS | {"Content-Type": answer.content_type, "Content-Length": str(length)}
        if answer.frame_number is not None:
            headers["X-Frame"] = str(answer.frame_number)
        if answer.status != HTTPStatus.OK:  # The request's body may not have been read.
            headers["Connection"] = "close"
        self.send_response(answer.status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        if isinstance(body, Path):
            with body.open("rb") as file:
                shutil.copyfileobj(file, self.wfile)
        else:
            self.wfile.write(body)
