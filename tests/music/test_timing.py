"""Times that follow the music, in scenes and on the command line."""

import json
import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from music import band
from stage import keys

from fireworks_render.cli.app import run
from fireworks_render.encode.contact_sheet import label
from fireworks_render.errors import SceneError
from fireworks_render.music.analysis import listening
from fireworks_render.scene import load, read, read_time
from fireworks_render.show.plan import plan

ANTHEM = "music: anthem.wav"
STEADY = "music: {file: anthem.wav, bpm: 120, first_beat: 1}"


@pytest.fixture(autouse=True)
def among_the_songs(songs, monkeypatch):
    monkeypatch.chdir(songs)


def source(top, cue="at: 0"):
    return keys(top) | {"timeline": [keys(cue if "show" in cue else f"effect: peony, {cue}")]}


def at(top, cue, **overrides):
    return load(source(top, cue), **overrides).timeline[0].at.low


def near(seconds):
    return pytest.approx(seconds, abs=0.02)


@pytest.mark.parametrize("music", [ANTHEM, STEADY])
@pytest.mark.parametrize(
    ("time", "seconds"),
    [
        ("beat 5", 3),
        ("beat 2.5", 1.75),
        ("beat 0", 0.5),
        ("Bar 3", 5),
        ("bar 2..3", 3),
        ("beat 4 + 0.3", 2.8),
        ("bar 3 - 1 beat", 4.5),
        ("3+2 bars", 7),
        ("end - 2", 28),
        ("end-1 bar", 28),
        ("1e+1 - 500ms", 9.5),
    ],
)
def test_an_instant(music, time, seconds):
    assert at(f"{music}, duration: 30", f"at: {time}") == near(seconds)


def test_a_length_is_counted_at_the_songs_tempo():
    scene = load(source(f"{ANTHEM}, duration: 4 bars", "at: 0, life: 1 bar + 1 beat"))
    assert (scene.duration, scene.timeline[0].effect.life.low) == (near(8), near(2.5))


def test_bars_count_in_the_songs_own_time_and_peak_is_the_biggest_moment_heard():
    assert at("music: {file: anthem.wav, start: 4}", "at: bar 4") == near(3)
    assert at("music: {file: anthem.wav, start: 4}", "at: peak") == near(13)
    assert at("music: {file: anthem.wav, start: 30}", "at: peak - 1 bar") == near(5)
    assert read_time("peak + 1", "--at", load(source(ANTHEM))) == near(18)


def test_a_repeat_in_beats_follows_the_tempo():
    cue = "at: beat 3, launch: false, repeat: {count: 20, every: 2 beats}"
    shots = plan(load(source("music: quickening.wav", cue))).shots(0, 30)
    assert [shot.start for shot in shots] == near(band.QUICKENING[2:42:2])


@pytest.mark.parametrize(
    ("top", "cue", "seconds"),
    [
        (ANTHEM, "at: 4.2, snap: beat", 4),
        (ANTHEM, "at: 4.2, snap: bar", 5),
        (STEADY, "at: 4.2, snap: bar", 5),
        (f"{ANTHEM}, duration: 4.8", "at: 4.2, snap: bar", 3),
        (ANTHEM, "at: 50, snap: bar", 50),
        ("music: knocks.wav", "at: 5, snap: bar", 5.3),
        ("music: hum.wav", "at: 0.8, snap: beat", 0.8),
        ("music: false", "at: 4.2, snap: bar", 4.2),
    ],
)
def test_snap(top, cue, seconds):
    assert at(top, cue) == near(seconds)


def test_the_best_passage_starts_on_a_bar_line_and_builds_to_the_peak():
    scene = load(source("duration: 14, music: {file: anthem.wav, start: best}"))
    assert (scene.music.start, scene.song.peak()) == (near(7), near(10))
    assert 0 in scene.song.bars
    assert load(source("duration: 60, music: {file: anthem.wav, start: best}")).music.start == 0


def test_peak_at_starts_the_song_so_that_its_biggest_moment_falls_then():
    scene = load(source("duration: 20, music: {file: anthem.wav, peak_at: end - 8}", "at: peak"))
    assert scene.music.start == near(5)
    assert scene.song.peak() == scene.timeline[0].at.low == 12


@pytest.mark.parametrize("file", ["", "file: none,", "file: '',"])
def test_peak_at_without_a_file_waits_for_a_song(file):
    scene = source(f"duration: 20, music: {{{file} peak_at: end - 8}}")
    assert (load(scene).music, load(scene).song) == (None, None)
    assert load(scene, music="anthem.wav").music.start == near(5)


@pytest.mark.parametrize(("duration", "start"), [(38, 7), (60, 0), (7, 13)])
def test_a_scene_for_any_song_takes_one_whose_peak_cannot_be_placed(duration, start):
    scene = load(source("music: {peak_at: end - 8}"), music="anthem.wav", duration=duration)
    assert scene.music.start == near(start)


def test_bars_go_on_past_the_end_of_a_song_that_loops():
    assert at("music: {file: anthem.wav, loop: true}", "at: bar 99") == pytest.approx(197, abs=0.5)


def test_another_song_drops_what_was_said_of_the_old_one():
    top = "music: {file: words.mp3, start: 3, bpm: 77, first_beat: 2, volume: 0.5}"
    whole = load(source(top), music="anthem.wav").music
    assert (whole.start, whole.bpm, whole.first_beat, whole.volume) == (0, None, 0, 0.5)
    for scene in (source(top), source("seed: 1")):
        assert load(scene, music="anthem.wav", duration=14).music.start == near(7)
    assert load(source("duration: bar 5"), music="anthem.wav").duration == near(9)


def test_silenced_music_still_times_the_scene():
    scene = source("duration: 14, music: {file: anthem.wav, start: best}", "at: 0, show: calm")
    silent = load(scene, music="false")
    assert (silent.music, silent.song, silent.sync) == (None, load(scene).song, True)


def test_given_beats_replace_the_found_ones_and_the_rest_is_still_heard(tmp_path):
    (file := tmp_path / "waltz.beats").write_text("2 1\n3 2\n4 3\n5 1\n6 2\n")
    scene = source("duration: 20", "at: bar 3") | {"music": {"file": "anthem.wav", "beats": file}}
    listed, steady = load(scene), load(source("music: {file: anthem.wav, bpm: 30, start: 1}"))
    assert (listed.timeline[0].at.low, listed.song.bars) == (8, (2, 5))
    assert steady.song.bars == (-1, 7, 15, 23, 31)
    assert (listed.song.peak(), steady.song.peak()) == (near(17), near(16))


def test_a_looped_song_is_heard_on_every_lap():
    song = load(source("duration: 70, music: {file: anthem.wav, start: 10, loop: true}")).song
    assert [moment.time for moment in song.moments] == near([7, 27, 37, 57, 67, 87])
    assert song.loudness(68, 76) == song.loudness(8, 16) > 0.4


def test_each_row_of_a_batch_has_its_own_clock():
    top = (
        "vars: {start: 0, length: 20}, duration: $length, music: {file: anthem.wav, start: $start}"
    )
    document = read(source(top, "at: bar 4, until: end - 1"))
    for start, length in ((0, 20), (2, 20), (2, 10)):
        (cue,) = document.bind({"start": start, "length": length}).timeline
        assert (cue.at.low, cue.until) == (near(7 - start), length - 1)


def test_a_song_is_analysed_once_and_only_when_it_is_needed(tmp_path, monkeypatch):
    calls, analyse = [], listening.analyse
    monkeypatch.setattr(listening, "analyse", lambda blocks: calls.append(1) or analyse(blocks))
    file = Path(shutil.copy("knocks.wav", tmp_path))
    load(source("seed: 1"), music=file)
    load(source("music: {sync: false}", "at: 0, show: calm"), music=file)
    assert not calls
    with ThreadPoolExecutor(4) as pool:
        scenes = pool.map(
            lambda _: load(source("seed: 1", "at: 0, show: calm"), music=file), "abcd"
        )
        sent = pickle.dumps(list(scenes)[-1])
    file.unlink()
    assert (len(pickle.loads(sent).song.accents), len(calls)) == (len(band.KNOCKS), 1)


@pytest.mark.parametrize(
    ("top", "cue", "place", "cause"),
    [
        ("seed: 1", "at: bar 2", "at", "bars need a song"),
        ("seed: 1", "at: peak", "at", "needs a song"),
        ("seed: 1", "at: end - 2", "at", "duration"),
        ("duration: soon", "at: end - 2", "duration", "expected a time"),
        ("music: knocks.wav", "at: beat 2", "at", "no steady beat"),
        ("music: {file: hum.wav, start: 0.5}", "at: peak", "at", "nothing stands out"),
        ("music: silence.wav", "at: 0, show: music", "music", "is silent"),
        (ANTHEM, "at: bar 99", "at", "ends in bar 20"),
        (STEADY, "at: 1, until: beat 200", "until", "ends in beat 79"),
        (ANTHEM, "at: climax - 1", "at", "write `peak`"),
        ("music: {start: 3}", "at: 1", "start", "add its `file`"),
        ("music: {file: anthem.wav, peak_at: 20}", "at: peak", "peak_at", "comes only 17"),
        ("music: {file: anthem.wav, peak_at: end - 2}", "at: 1", "peak_at", "duration"),
        ("music: {file: anthem.wav, peak_at: bar 2}", "at: 1", "peak_at", "write seconds"),
        ("music: {file: anthem.wav, peak_at: 2, start: 1}", "at: 1", "peak_at", "keep one"),
        ("duration: 8, music: {file: anthem.wav, peak_at: 9}", "at: 1", "peak_at", "ends at 8"),
        (
            "duration: 8, music: {file: anthem.wav, peak_at: end - 9}",
            "at: 1",
            "peak_at",
            "negative",
        ),
        ("music: words.mp3", "at: bar 2, until: peak", "music", "cannot read sound"),
        ("music: {file: words.mp3}", "at: 0, show: calm", "file", "cannot read sound"),
        ("music: {fiel: anthem.wav}", "at: bar 2", "fiel", "did you mean"),
        ("music: {file: anthem.wav, start: best}", "at: bar 2", "start", "duration"),
        ("music: {file: anthem.wav, beats: gone.txt}", "at: bar 2", "beats", "no file"),
        ("music: {file: anthem.wav, beats: words.mp3, bpm: 90}", "at: 1", "beats", "not both"),
        (ANTHEM, "at: 1..2, snap: bar", "snap", "range"),
        (ANTHEM, "at: 2 bars", "at", "takes an instant"),
        (ANTHEM, "at: 1 + peak", "at", "must be a length"),
        (ANTHEM, "at: 1, life: bar 2", "life", "takes a length"),
        (ANTHEM, "at: 1 + 2 + 3", "at", "expected a time"),
        (ANTHEM, "at: 1-2", "at", "a range is written"),
    ],
)
def test_a_mistake_is_told_once_at_its_place(top, cue, place, cause):
    with pytest.raises(SceneError, match=cause) as caught:
        load(source(top, cue))
    (problem,) = caught.value.problems
    assert problem.place.file.endswith(place)


def test_a_contact_sheet_is_labelled_with_beats_where_there_are_some():
    music = load(source(ANTHEM)).playback
    assert [label(time, music) for time in (0.2, 3.25, 61)] == [
        "0.20s",
        "3.25s   beat 5.5",
        "1:01.00",
    ]


def test_the_beats_command_writes_what_a_scene_reads(tmp_path, capsys):
    def beats(*words):
        with pytest.raises(SystemExit) as ended:
            run(["beats", *map(str, words)])
        return ended.value.code or 0, "".join(capsys.readouterr())

    file, song = tmp_path / "anthem.beats", load(source(ANTHEM)).song
    status, text = beats("anthem.wav", "-o", file)
    assert (status, text[:9]) == (0, "120.0 bpm")
    assert "peak          bar 9" in text
    assert "climax" not in text
    assert load(source("seed: 1") | {"music": {"file": "anthem.wav", "beats": file}}).song == song
    facts = json.loads(beats("anthem.wav", "--json")[1])
    assert (facts["bpm"], facts["beats"][:2], facts["bars"][:2]) == (
        120,
        near([1, 1.5]),
        near([1, 3]),
    )
    assert facts["moments"][0] == {"time": near(17), "kind": "climax", "strength": 1}

    file.write_text("corrected")
    assert "exists" in beats("anthem.wav", "-o", file)[1]
    assert file.read_text() == "corrected"
    assert "No steady beat" in beats("knocks.wav")[1]
    assert beats("words.mp3")[0] == 2
