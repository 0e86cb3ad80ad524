"""What the preview's server answers, and to whom."""

import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit
from zipfile import ZipFile

import numpy as np
import pytest
from decoding import ffmpeg
from PIL import Image
from previewing import arguments_of, ask, edit, save_two_colours, upload

import fireworks_render as fw
from fireworks_render.draw import frames
from fireworks_render.preview import gallery, uploads
from fireworks_render.scene.card import CardText


def card_of(server, **choices):
    return ask(server, "/card", choices).json


def test_it_answers_only_to_its_own_host_and_origin(serve):
    server = serve()
    address, port = server.server_address
    assert address == "127.0.0.1"
    assert ask(server, "/", Host=f"localhost:{port}").status == 200
    assert ask(server, "/card", {}, Origin=f"http://{address}:{port}").status == 200
    for headers in (
        {"Host": f"other.test:{port}"},
        {"Origin": "http://other.test"},
        {"Origin": "null"},
    ):
        assert ask(server, "/", **headers).status == 403
        assert ask(server, "/card", {}, **headers).status == 403


def test_uploading_and_making_need_the_token_of_this_launch(serve):
    server = serve()
    question = {"view": card_of(server)["view"]["id"]}
    for token in "", serve().token:
        for route in "/upload", "/make", "/archive", "/cancel":
            assert ask(server, route, question, **{"X-Token": token}).status == 403
    assert server.token.encode() not in ask(server, "/").body + ask(server, "/status", {}).body
    assert ask(server, "/archive", question).status == 200


def test_an_upload_has_a_size_limit_and_its_name_is_no_path(serve, folder, monkeypatch):
    server = serve()
    assert ask(server, f"/upload?kind=names&name={folder}/../a.txt", b"Ann").status == 200
    (stored,) = (file for file in server.folder.rglob("*") if file.is_file())
    assert stored.parent == server.routes.uploads.folder
    assert stored.stem != "a"
    monkeypatch.setattr(uploads, "LARGEST_UPLOAD_BYTES", 2)
    refused = ask(server, "/upload?kind=names&name=b.txt", b"Bob")
    assert refused.status == 413
    assert "b.txt is larger than the limit of 2 bytes" in refused.json


def test_typed_values_open_only_files_in_the_scene_s_folder(serve, folder, tmp_path_factory):
    distant = tmp_path_factory.mktemp("elsewhere")
    for file in distant / "a.png", "a.png":
        Image.new("RGB", (8, 8)).save(file)
    Path("card.yaml").write_text("""
        vars: {folder: ., photo: a.png, sender: Me}
        timeline: [{at: 0, caption: {image: $folder/$photo}}, {at: 0, caption: $sender}]
    """)
    edit("caption: $sender", "caption: $sender, position: [0.5, 0.9]")
    edit("$folder/$photo", '"$folder/$photo"')
    server = serve()
    for path in "/card.yaml", "/../server.py", "/page/card.js", "/gallery/../a.png":
        assert ask(server, path).status == 404
    for typed in {"sender": "~"}, {"sender": "/ Mum /"}, {"folder": str(folder)}:
        assert card_of(server, variables=typed)["form"]["problems"] == {}
    for typed in {"folder": str(distant)}, {"folder": "..", "photo": f"{distant.name}/a.png"}:
        problems = card_of(server, variables=typed)["form"]["problems"]
        assert "outside the scene's folder" in "".join(problems.values())
    assert card_of(serve(vars={"folder": str(distant)}))["form"]["problems"] == {}


def test_a_wrong_question_is_refused(serve):
    server = serve()
    view = card_of(server)["view"]["id"]
    assert ask(server, "/frame", {"view": view, "frame": 60}).status == 400
    assert ask(server, "/card", []).status == 400
    assert ask(server, "/card", {"row": "x"}).status == 400
    assert ask(server, "/frame", {"view": "gone"}).status == 410


def test_each_problem_goes_to_its_field_and_such_a_card_is_not_made(serve):
    server = serve("tiny")
    answer = card_of(server, variables={"name": "", "color": "bleu", "sender": "Us"})
    problems = answer["form"]["problems"]
    assert problems.keys() == {"$name", "$color"}
    assert "bleu" in problems["$color"]
    assert answer["problems"] == []
    assert "commands" not in answer["output"]
    assert ask(server, "/make", {"view": answer["view"]["id"]}).status == 409


def test_fields_suit_their_variables(serve):
    fields = card_of(serve("tiny"))["form"]["fields"]
    assert [(field["label"], field["control"]) for field in fields] == [
        ("Name", "words"),
        ("From", "words"),
        ("Colour", "color"),
        ("Portrait", "picture"),
    ]
    assert fields[3]["focus"]["name"] == "focus"


def test_data_gets_the_errors_and_notes_of_check(serve, fwrender):
    Path("people.csv").write_text("Full Name\nAnn\n")
    answer = card_of(serve("tiny", "people.csv"))
    assert "view" not in answer
    assert answer["problems"][0]["message"] in fwrender("check tiny --data people.csv").err
    Path("people.csv").write_text("name,seed\nAnn,1\n,2\n")
    (note,) = card_of(serve(data="people.csv"))["warnings"]
    assert note["message"] in fwrender("check card.yaml --data people.csv").err


def test_no_audio_silences_a_song_until_the_page_turns_it_on(serve):
    ffmpeg("-f", "lavfi", "-i", "sine=duration=7", "song.wav")
    server = serve(overrides={"music": "song.wav"}, mute=True)
    silent = card_of(server)
    assert not silent["view"]["hasSound"]
    assert not silent["output"]["hasSound"]
    assert silent["output"]["commands"]["clip"].endswith("--music song.wav --no-audio")
    assert card_of(server, sound="song")["view"]["hasSound"]


@pytest.mark.skipif(sys.platform == "win32", reason="it runs the command in a POSIX shell")
def test_the_command_works_from_another_folder_with_no_path(serve, tmp_path_factory, monkeypatch):
    command = card_of(serve())["output"]["commands"]["still"]
    monkeypatch.setenv("PATH", "")
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    subprocess.run(["/bin/sh", "-c", f"{command} 2.5"], cwd=elsewhere, check=True)
    assert np.array_equal(Image.open("card.png").convert("RGB"), fw.still("card.yaml", 2.5))


def test_a_later_seek_cancels_an_earlier_one_but_only_in_its_own_tab(serve, monkeypatch):
    server = serve()
    views = {tab: card_of(server, tab=tab)["view"]["id"] for tab in ("one", "two")}
    arrived = threading.Semaphore(0)
    released = threading.Event()
    moments_for = frames.moments_for

    def slow_for_frame_50(plan, timing, numbers):
        if numbers == [50]:
            arrived.release()
            released.wait()
        return moments_for(plan, timing, numbers)

    def seek(tab, frame):
        return ask(server, "/frame", {"tab": tab, "view": views[tab], "frame": frame}).status

    monkeypatch.setattr(frames, "moments_for", slow_for_frame_50)
    with ThreadPoolExecutor() as pool:
        slow = [pool.submit(seek, tab, 50) for tab in views]
        for _ in slow:
            arrived.acquire()
        status = seek("one", 1)
        released.set()
    assert status == 200
    assert [request.result() for request in slow] == [409, 200]


def test_a_gallery_picture_is_drawn_once(serve, monkeypatch):
    first = ask(serve(None), "/gallery/tiny")
    monkeypatch.setattr(gallery, "still", None)
    assert ask(serve(None), "/gallery/tiny") == first
    assert first.body[8:12] == b"WEBP"


def unpacked(server, **choices):
    view = card_of(server, **choices)["view"]["id"]
    archive = ask(server, "/archive", {"view": view}).json
    Path("scene.zip").write_bytes(ask(server, f"/downloads/{archive['id']}").body)
    with ZipFile("scene.zip") as opened:
        opened.extractall("unpacked")
    return next(Path("unpacked").rglob("*.yaml"))


def test_a_downloaded_template_keeps_its_comments_and_the_user_s_words(serve):
    save_two_colours("us.png")
    server = serve("tiny")
    words = {"name": 'a "$x": #1', "sender": "null"}
    scene = unpacked(server, variables=words, files={"photo": [upload(server, "us.png")]}, seed="4")
    assert "# Who gets it." in scene.read_text()
    assert "# The words" in scene.read_text()
    expected = fw.load("tiny", words | {"photo": "us.png"}, seed=4)
    for at in 2, 3.5:
        assert np.array_equal(fw.still(scene, at), fw.still(expected, at))


@pytest.mark.parametrize(
    "text",
    [
        "size: 32x18\nbackground: ../sky.png\ntimeline: [{at: 0, text: $name, font: matrix}]",
        '{"size": "32x18", "background": "../sky.png",\n'
        ' "timeline": [{"at": 0, "text": "$name", "font": "matrix"}]}',
    ],
)
def test_a_downloaded_scene_brings_its_own_files(serve, text):
    save_two_colours("sky.png")
    Path("cards").mkdir()
    Path("cards/own.yaml").write_text(text)
    expected = fw.still(fw.load("cards/own.yaml", {"name": "Al"}, seed=3), 1)
    scene = unpacked(serve("cards/own.yaml"), variables={"name": "Al"}, seed="3")
    Path("sky.png").unlink()
    assert np.array_equal(fw.still(scene, 1), expected)


def test_a_downloaded_scene_brings_the_files_of_options_and_of_the_current_folder(serve, template):
    template.write_text(template.read_text().replace('photo: ""', "photo: us.png"))
    save_two_colours("us.png")
    Image.new("RGB", (16, 9), "navy").save("sky.png")
    expected = fw.still(fw.load("tiny", background="sky.png"), 2)
    scene = unpacked(serve("tiny", overrides={"background": "sky.png"}))
    for file in "us.png", "sky.png":
        Path(file).unlink()
    assert np.array_equal(fw.still(scene, 2), expected)


def test_the_words_of_text_reach_the_command_and_the_download(serve, template):
    template.with_name("card.yaml").write_text(
        "vars:\n  text: Hi\n  sender: ''\nsize: 64x36\n"
        "timeline: [{at: 0, text: $text, font: matrix}]"
    )
    server = serve(CardText("$5"))
    assert arguments_of(card_of(server)["output"]["commands"]["clip"]) == ["--text", "$5"]
    assert np.array_equal(fw.still(unpacked(server), 1), fw.still(CardText("$5"), 1))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("card.yaml --port {port}", "port {port} is in use"),
        ("card.yaml --port 70000", "--port"),
        ("cards.yaml", "did you mean 'card.yaml'"),
        ("card.yaml --fps fast", "--fps"),
        ("--fps fast", "--fps"),
        ("--var name=Mia", "need a scene"),
    ],
)
def test_what_no_edit_can_fix_is_refused(line, message, fwrender):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        ran = fwrender(f"preview --no-open {line.format(port=port)}")
    assert ran.status == 2
    assert message.format(port=port) in ran.err


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
def test_the_command_serves_a_broken_scene_and_stops_quietly(folder, monkeypatch):
    Path("card.yaml").write_text("timeline: [")
    Path("temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(folder / "temporary"))
    command = [sys.executable, "-m", "fireworks_render", "preview", "card.yaml", "--no-open"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True) as process:
        try:
            url = urlsplit(process.stdout.readline().strip())
            server = SimpleNamespace(server_address=(url.hostname, url.port), token=url.fragment)
            assert card_of(server)["problems"][0]["location"]["line"]
            assert ask(server, "/upload?kind=names", b"Ann").status == 200
        finally:
            process.send_signal(signal.SIGTERM)
        assert process.stderr.read() == "The preview is running. Press Ctrl-C to stop it.\n"
    assert list(Path("temporary").iterdir()) == []
