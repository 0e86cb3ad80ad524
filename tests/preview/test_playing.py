"""The frames and the sound that the preview gives while it plays."""

import wave
from contextlib import closing
from pathlib import Path

import numpy as np
from previewing import ask

import fireworks_render as fw
from fireworks_render.preview import frame_source
from fireworks_render.preview.choices import Choices
from fireworks_render.preview.frame_source import FrameSource
from fireworks_render.preview.sound_source import SoundSource
from fireworks_render.preview.views import load_card
from fireworks_render.sound import soundtrack


def view_of(server):
    project = server.routes.project(None)
    return load_card(project, project.order(Choices())).view


def test_playing_skips_late_frames_and_draws_the_rest_rightly(serve):
    view = view_of(serve())
    with closing(FrameSource(1)) as source:
        assert [source.playing(view, n).number for n in range(15, 20)] == [15, 16, 17, 18, 19]
        late = [source.playing(view, n) for n in range(22, 46, 3)]
    assert [frame.number for frame in late[-3:]] == [37, 40, 43]
    for number, pixels in late:
        assert np.abs(pixels[..., :3] - fw.still("card.yaml", number / 10).astype(int)).max() <= 1


def test_one_late_frame_does_not_go_on_dropping_others(serve):
    view = view_of(serve())
    shown = [-1]
    asked = -1
    with closing(FrameSource(2)) as source:
        while shown[-1] < 40:  # This asks as the page does, and falls behind once.
            asked = max(8 if len(shown) == 6 else 0, asked + 1, shown[-1] + 1)
            shown.append(source.playing(view, asked).number)
    assert len(shown) < 42
    assert shown[-20:] == list(range(21, 41))


def test_two_tabs_play_without_restarting_each_other(serve, monkeypatch):
    server = serve()
    views = {tab: ask(server, "/card", {"tab": tab}).json["view"]["id"] for tab in ("one", "two")}
    runs = []
    draw = frame_source.drawn_frames
    monkeypatch.setattr(frame_source, "drawn_frames", lambda *it: runs.append(it) or draw(*it))
    for frame in range(4):
        for tab, view in views.items():
            question = {"tab": tab, "view": view, "frame": frame, "playing": True}
            assert ask(server, "/frame", question).status == 200
    assert len(runs) == 2


def test_pieces_of_sound_join_to_the_soundtrack_from_one_reading_of_the_song(serve):
    with wave.open("song.wav", "wb") as song:
        song.setparams((1, 2, 48000, 0, "NONE", ""))
        song.writeframes((9000 * np.sin(np.arange(6 * 48000) / 20)).astype("<i2").tobytes())
    plan = view_of(serve(overrides={"music": "song.wav"})).plan
    whole = np.concatenate(list(soundtrack(plan, 0, plan.duration)))
    with closing(SoundSource()) as source:
        pieces = [source.piece(plan, 0)]
        Path("song.wav").unlink()
        pieces += [source.piece(plan, number) for number in (1, 2)]
    assert np.array_equal(np.frombuffer(b"".join(pieces), "<f4").reshape(-1, 2), whole)
