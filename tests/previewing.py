"""Asking a preview's server and driving its page, as the page and a user would."""

import base64
import io
import json
import shlex
import time
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

import fireworks_render as fw

PATIENCE_S = 120


class Reply(NamedTuple):
    status: int
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


def ask(server, path, question=None, **headers):
    """A GET, or a POST of JSON or bytes. It carries the token unless the headers replace it."""
    body = question if isinstance(question, bytes | None) else json.dumps(question)
    headers = {"X-Token": server.token} | headers
    with closing(HTTPConnection(*server.server_address)) as connection:
        connection.request("GET" if question is None else "POST", path, body, headers)
        response = connection.getresponse()
        return Reply(response.status, response.read())


def upload(server, file, kind="picture"):
    return ask(server, f"/upload?name={file}&kind={kind}", Path(file).read_bytes()).json["id"]


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.03)


def arguments_of(command):
    """The arguments that a copied command gives to fwrender."""
    words = shlex.split(command)
    names = [Path(word).stem for word in words]
    program = next(n for n, name in enumerate(names) if name in ("fwrender", "fireworks_render"))
    return words[program + 1 :]


def picture(page):
    url = page.evaluate("picture.toDataURL()")
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(url.split(",")[1]))).convert("RGB"))


def shows(page, at, variables=None, source="card.yaml", **overrides):
    """Wait until the picture is, bit for bit, the still of that moment."""
    expected = fw.still(fw.load(source, variables, **overrides), at)
    wait_until(lambda: np.array_equal(picture(page), expected))
    return page.inner_text("#seconds") == f"{at:.2f}"


def point_at(page, seconds):
    box = page.locator("#ruler").bounding_box()
    duration = float(page.get_attribute("#tracks", "aria-valuemax"))
    page.mouse.move(box["x"] + box["width"] * seconds / duration, box["y"] + 5)


def seek(page, seconds):
    point_at(page, seconds)
    page.mouse.down()
    page.mouse.up()


def edit(old, new):
    Path("card.yaml").write_text(Path("card.yaml").read_text().replace(old, new))


def save_two_colours(name):
    """A wide picture that is red on the left and blue on the right."""
    image = Image.new("RGB", (60, 20), "red")
    image.paste("blue", (30, 0, 60, 20))
    image.save(name)
