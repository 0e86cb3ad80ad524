"""What the preview's server answers, and to whom."""

import json
import socket
import subprocess
import sys
import wave
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import fireworks_render as fw
from fireworks_render.cli.app import run
from fireworks_render.preview.frame_source import FrameSource
from fireworks_render.preview.project import Choices, Project
from fireworks_render.preview.sound_source import SoundSource
from fireworks_render.sound import soundtrack


def ask(server, path, question=None, **headers):
    with closing(HTTPConnection(*server.server_address)) as connection:
        method, body = ("GET", None) if question is None else ("POST", json.dumps(question))
        connection.request(method, path, body, headers)
        response = connection.getresponse()
        return response.status, response.read()


def test_it_answers_only_to_its_own_host_and_origin(serve):
    server = serve()
    address, port = server.server_address
    assert address == "127.0.0.1"
    assert ask(server, "/", Host=f"localhost:{port}")[0] == 200
    assert ask(server, "/scene", {}, Origin=server.url.rstrip("/"))[0] == 200
    for headers in (
        {"Host": f"other.test:{port}"},
        {"Origin": "http://other.test"},
        {"Origin": "null"},
    ):
        assert ask(server, "/", **headers)[0] == ask(server, "/scene", {}, **headers)[0] == 403


def test_it_serves_no_file_by_path(serve, tmp_path_factory):
    server = serve()
    for path in "/card.yaml", "/../server.py", "/page/main.js":
        assert ask(server, path)[0] == 404
    distant = tmp_path_factory.mktemp("elsewhere") / "a.png"
    for file in distant, "near.png":
        Image.new("RGB", (8, 8)).save(file)
    Path("card.yaml").write_text("timeline: [{at: 0, caption: {image: $photo}}]")
    for photo in "near.png", str(distant), f"../{distant.parent.name}/a.png":
        answer = json.loads(ask(server, "/scene", {"variables": {"photo": photo}})[1])
        assert ("view" in answer) == (photo == "near.png")


def test_a_wrong_question_is_refused(serve):
    server = serve()
    view = json.loads(ask(server, "/scene", {})[1])["view"]["id"]
    assert ask(server, "/frame", {"view": view, "frame": 60})[0] == 400
    assert ask(server, "/scene", [])[0] == ask(server, "/scene", {"row": "x"})[0] == 400
    assert ask(server, "/frame", {"view": "gone"})[0] == 410


def test_playing_skips_late_frames_and_draws_the_rest_rightly():
    view = Project("card.yaml", None, {}).load(Choices()).view
    with closing(FrameSource(1)) as source:
        assert [source.playing(view, n)[0] for n in range(15, 20)] == [15, 16, 17, 18, 19]
        late = [source.playing(view, n) for n in range(22, 46, 3)]
    assert [number for number, _ in late[-3:]] == [37, 40, 43]
    for number, pixels in late:
        assert np.abs(pixels[..., :3] - fw.still("card.yaml", number / 10).astype(int)).max() <= 1


def test_pieces_of_sound_join_to_the_soundtrack_from_one_reading_of_the_song():
    with wave.open("song.wav", "wb") as song:
        song.setparams((1, 2, 48000, 0, "NONE", ""))
        song.writeframes((9000 * np.sin(np.arange(6 * 48000) / 20)).astype("<i2").tobytes())
    options = {"overrides": {"music": "song.wav"}}
    plan = Project("card.yaml", None, options).load(Choices()).view.plan
    whole = np.concatenate(list(soundtrack(plan, 0, plan.duration)))
    with closing(SoundSource()) as source:
        pieces = [source.piece(plan, 0)]
        Path("song.wav").unlink()
        pieces += [source.piece(plan, number) for number in (1, 2)]
    assert np.array_equal(np.frombuffer(b"".join(pieces), "<f4").reshape(-1, 2), whole)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("card.yaml --port {port}", "port {port} is in use"),
        ("card.yaml --port 70000", "--port"),
        ("cards.yaml", "did you mean 'card.yaml'"),
        ("card.yaml --fps fast", "--fps"),
    ],
)
def test_what_no_save_can_mend_is_refused(line, message, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(SystemExit) as ended:
        port = taken.getsockname()[1]
        run(["preview", "--no-open", *line.format(port=port).split()])
    assert ended.value.code == 2
    assert message.format(port=port) in capsys.readouterr().err


def test_the_command_prints_its_address_even_for_a_broken_scene():
    Path("card.yaml").write_text("timeline: [")
    command = [sys.executable, "-m", "fireworks_render", "preview", "card.yaml", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = process.stdout.readline().strip().removeprefix("http://").rstrip("/")
            with closing(HTTPConnection(address)) as connection:
                connection.request("POST", "/scene", "{}")
                assert json.load(connection.getresponse())["problems"][0]["place"]["line"]
        finally:
            process.terminate()


def test_one_late_frame_does_not_go_on_dropping_others():
    view = Project("card.yaml", None, {}).load(Choices()).view
    shown, asked = [-1], -1
    with closing(FrameSource(2)) as source:
        while shown[-1] < 40:  # As the page asks, which here falls behind once.
            asked = max(8 if len(shown) == 6 else 0, asked + 1, shown[-1] + 1)
            shown.append(source.playing(view, asked)[0])
    assert len(shown) < 42
    assert shown[-20:] == list(range(21, 41))
