"""What is heard in synthetic music."""

import os
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from music import band
from numpy._core._multiarray_umath import __cpu_dispatch__

from fireworks_render.media.ffmpeg import Ffmpeg, file_argument, input_file
from fireworks_render.music import Playback
from fireworks_render.music.analysis import listening, spectra
from fireworks_render.music.analysis.listening import analyse, listen


def heard(track):
    return analyse([band.samples(track)])


def times(events):
    return [event.time for event in events]


def test_spectra_are_those_of_a_fourier_transform():
    samples = band.samples(band.noise(1.01))
    window, frame = spectra.WINDOW, 51
    middle = samples[frame * spectra.HOP - window // 2 :][:window]
    power = abs(np.fft.rfft(middle * np.hanning(window + 1)[:-1] * 4 / window)) ** 2
    expected = np.sqrt(np.add.reduceat(power, spectra.BAND_EDGES)[:-1])
    np.testing.assert_allclose(spectra.band_spectra(samples)[:, frame], expected, rtol=1e-3)


def test_a_tone_is_found_at_its_semitone():
    tone = np.sin(2 * np.pi * 440 * np.arange(band.RATE) / band.RATE)
    assert spectra.note_spectra(band.samples(tone))[:, 12].argmax() == 36


@pytest.mark.parametrize(("bpm", "metre"), [(76, 4), (92, 4), (131, 4), (168, 4), (140, 3)])
def test_beats_and_bars_are_found(bpm, metre):
    beats = 0.73 + np.arange(36) * 60 / bpm
    song = heard(band.played(beats, metre=metre))
    assert times(song.beats) == pytest.approx(beats, abs=0.02)
    assert song.bars == pytest.approx(beats[::metre], abs=0.02)
    assert song.bpm == pytest.approx(bpm, rel=0.003)


def test_beats_follow_a_changing_tempo(songs):
    assert times(listen(songs / "quickening.wav").beats) == pytest.approx(band.QUICKENING, abs=0.02)


def test_swung_off_beats_are_not_taken_for_the_beat_even_when_they_are_louder():
    beats, track = 0.5 + np.arange(32) / 2, np.zeros(17 * band.RATE)
    for at in beats:
        band.add(track, band.chord(110, 0.25) + 0.3 * band.kick(), at)
        band.add(track, band.knock(0.02), at, 0.3)
        band.add(track, band.knock(0.02), at + 1 / 3, 0.6)
    assert times(heard(track).beats) == pytest.approx(beats, abs=0.02)


def test_a_dance_beat_is_on_the_kick_and_not_on_the_open_hi_hat():
    beats, track = 0.5 + np.arange(32) / 2, np.zeros(17 * band.RATE)
    for at in beats:
        band.add(track, band.kick(), at)
        band.add(track, np.diff(band.knock(0.03)), at + 0.25, 0.4)
    assert times(heard(track).beats) == pytest.approx(beats, abs=0.02)


def test_a_song_may_open_on_an_upbeat():
    song = heard(band.played(np.arange(40) / 2)[round(1.4 * band.RATE) :])
    assert [beat.number_in_bar for beat in song.beats[:6]] == [4, 1, 2, 3, 4, 1]


def test_a_quiet_recording_has_the_same_beats():
    track = band.played(1 + np.arange(24) / 2)
    assert times(heard(track / 50).beats) == pytest.approx(times(heard(track).beats), abs=0.011)


@pytest.mark.parametrize(
    "track",
    [
        np.zeros(20 * band.RATE),
        band.noise(20),
        band.noise(20) / 10_000,
        np.convolve(band.noise(20), np.hanning(60) / 10),
        sum(np.sin(np.arange(20 * band.RATE) * hz * 2 * np.pi / band.RATE) for hz in (220, 277)),
        band.noise(0.001),
        band.noise(0.7),
    ],
    ids=["silence", "hiss", "dither", "rumble", "drone", "a click", "a breath"],
)
def test_no_beats_are_invented(track):
    song = heard(track)
    assert (song.beats, song.bpm, song.end) == ((), None, len(track) / band.RATE)


def test_beats_stop_for_a_long_silence():
    verse = band.played(np.arange(24) / 2, seconds=22)
    found = times(heard(np.concatenate([verse, verse])).beats)
    assert found == pytest.approx([*np.arange(24) / 2, *(22 + np.arange(24) / 2)], abs=0.02)


def test_a_song_with_no_pulse_has_its_accents(songs):
    song = listen(songs / "knocks.wav")
    assert song.beats == ()
    assert times(song.accents) == pytest.approx(band.KNOCKS, abs=0.02)


@pytest.mark.parametrize("seed", range(6))
def test_a_few_random_knocks_are_no_tempo(seed):
    track = np.zeros(30 * band.RATE)
    for at in np.random.default_rng(seed).uniform(0, 29, 22):
        band.add(track, band.knock(0.02), at)
    assert heard(track).beats == ()


def test_the_shape_of_a_song_is_heard(songs):
    song = listen(songs / "anthem.wav")
    assert [moment.kind for moment in song.moments] == ["climax", "last_hit"]
    assert times(song.moments) == pytest.approx([17, 37], abs=0.02)
    assert song.peak() == song.moments[0].time
    assert song.rests[1] == pytest.approx((15, 17), abs=0.35)
    # A fifth of the amplitude is 14 dB down, and loudness halves with each 10 dB.
    assert song.loudness(3, 11) / song.loudness(19, 27) == pytest.approx(0.38, abs=0.03)
    assert song.loudness(15.2, 16.8) == song.loudness(-3, -1) == song.loudness(41, 42) == 0


def applause(seconds):
    track = np.zeros(seconds * band.RATE)
    for seed, at in enumerate(np.random.default_rng(1).uniform(0, seconds, 60 * seconds)):
        band.add(track, band.noise(0.025, seed) * np.exp(-np.arange(400) / 64), at)
    return track


def speech(seconds):
    """Syllables of uneven length, whose pitch slides."""
    random = np.random.default_rng(2)
    syllables = []
    for length in random.uniform(0.1, 0.45, 10 * seconds):
        hz = np.linspace(*random.uniform(100, 220, 2), round(length * band.RATE))
        phase = 2 * np.pi * np.cumsum(hz) / band.RATE
        syllables.append(sum(np.sin(n * phase) / n for n in range(1, 12)) * np.hanning(len(hz)))
    return np.concatenate(syllables)[: seconds * band.RATE]


@pytest.mark.parametrize("other", [applause, speech])
def test_louder_applause_or_speech_is_not_the_peak_or_the_best_passage(tmp_path, other):
    track = np.concatenate([other(12), band.anthem() / 4, other(12)])
    playback = Playback(band.save(tmp_path / "live.wav", track))
    assert times(playback.song.moments) == pytest.approx([12 + 17, 12 + 37], abs=0.02)
    assert 11 < playback.best_start(34) < 18


def test_channels_that_are_out_of_phase_have_the_beats_of_one(songs, tmp_path):
    inverted = ["-af", "pan=stereo|c0=c0|c1=-1*c0", file_argument(tmp_path / "inverted.flac")]
    with Ffmpeg([*input_file(songs / "quickening.wav"), *inverted]):
        pass
    assert listen(tmp_path / "inverted.flac").beats == listen(songs / "quickening.wav").beats


def test_choruses_are_drops_and_share_a_theme():
    track = band.played(np.arange(128) / 2, seconds=64, volume=lambda at: 0.3 + at // 16 % 2 * 0.7)
    song = heard(track)
    assert times(song.moments[:2]) == pytest.approx([16, 48], abs=0.02)
    assert [moment.kind for moment in song.moments] == ["drop", "climax", "last_hit"]
    assert times(song.sections) == pytest.approx([0, 16, 32, 48], abs=0.02)
    assert [section.theme for section in song.sections] == [0, 1, 0, 1]


def test_a_long_recording_is_heard_in_excerpts_that_join_and_keep_memory_flat(monkeypatch):
    monkeypatch.setattr(listening, "EXCERPT_S", 20)
    four_bars = band.samples(band.played(np.arange(16) / 2, seconds=8))

    def hear(laps):
        tracemalloc.start()
        song, peak = analyse([four_bars] * laps), tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return song, peak

    (_, short), (song, long) = hear(8), hear(24)
    assert long < 1.2 * short
    np.testing.assert_allclose(times(song.beats), np.arange(24 * 16) / 2, atol=0.02)
    assert song.bars == pytest.approx(np.arange(24 * 4) * 2, abs=0.02)
    assert len(song.levels) == 24 * 8 * 20


def test_the_analysis_is_the_same_without_vector_instructions(songs, tmp_path):
    file = tmp_path / "stereo.wav"
    widened = ["-af", "pan=stereo|c0=c0|c1=0.7*c0", "-ar", "44100", "-c:a", "pcm_s24le"]
    with Ffmpeg([*input_file(songs / "quickening.wav"), *widened, file_argument(file)]):
        pass
    script = """
import pathlib, sys
from fireworks_render.music import Playback
from fireworks_render.music.analysis import listening
opening = listening.input_track
listening.input_track = lambda path: ["-cpuflags", "0", *opening(path)]
print(listening.listen(pathlib.Path(sys.argv[1])))
"""
    plain = os.environ | {"NPY_DISABLE_CPU_FEATURES": " ".join(__cpu_dispatch__)}
    printed = subprocess.check_output([sys.executable, "-c", script, file], env=plain, text=True)
    assert printed.strip() == repr(listen(file))
