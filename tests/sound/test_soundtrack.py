"""The mixer, on fixed lists of events."""

import tracemalloc
import wave
from dataclasses import dataclass, replace
from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pytest

from fireworks_render.errors import MediaError
from fireworks_render.media.audio import check_audio
from fireworks_render.media.ffmpeg import Ffmpeg, file_argument
from fireworks_render.show.sound_events import SoundEvent
from fireworks_render.sound import SAMPLE_RATE, has_sound, soundtrack
from fireworks_render.sound.limiter import CEILING, limit
from fireworks_render.sound.music import MUSIC_LEVEL
from fireworks_render.sound.recipes import RECIPES

SUSTAINED = ("whistle", "crackle", "hiss", "torch")


def event(name, at, duration=0.0, pan=0.0, volume=1.0, key=1):
    return SoundEvent(name=name, at=at, duration=duration, pan=pan, volume=volume, key=key)


def music(file, **keys):
    defaults = {"start": 0, "volume": 1, "fade_in": 0, "fade_out": 0, "loop": False}
    return SimpleNamespace(file=file, **(defaults | keys))


@dataclass
class Plan:
    events: list
    duration: Fraction
    sound: float = 1.0
    music: object = None
    loop: bool = False
    fade_in: float = 0
    fade_out: float = 0

    @property
    def scene(self):
        return self

    def sounds(self, start, end):
        for lap in range(-8, 8) if self.loop else [0]:
            for one in self.events:
                at = one.at + lap * float(self.duration)
                if at <= end and at + one.duration >= start:
                    yield replace(one, at=at)


def track(plan, start=0, end=None):
    end = plan.duration if end is None else end
    return np.concatenate(list(soundtrack(plan, Fraction(start), Fraction(end))))


def during(samples, start, end):
    return samples[round(start * SAMPLE_RATE) : round(end * SAMPLE_RATE)]


def decibels(samples, low_hz=0, high_hz=SAMPLE_RATE):
    spectrum = np.fft.rfft(samples, axis=0)
    hz = np.fft.rfftfreq(len(samples), 1 / SAMPLE_RATE)
    spectrum[(hz < low_hz) | (hz > high_hz)] = 0
    return 20 * np.log10(np.fft.irfft(spectrum, axis=0).std())


def largest_step(samples):
    return np.abs(np.diff(samples, axis=0)).max()


def busy_show(seconds):
    random = np.random.default_rng(5)
    return [
        event(name, random.uniform(-1, seconds), 1.5 * (name in SUSTAINED), key % 3 - 1, key=key)
        for key, name in enumerate(list(RECIPES) * seconds)
    ]


def save_wav(path, samples):
    with wave.open(str(path), "wb") as file:
        file.setparams((2, 2, SAMPLE_RATE, 0, "NONE", ""))
        file.writeframes(np.rint(np.repeat(samples, 2) * 32767).astype("<i2").tobytes())
    return path


def hum(seconds):
    """Loud, smooth, and far from zero at both ends: any careless cut is a large step."""
    return 0.9 * np.cos(2 * np.pi * 100.37 * np.arange(round(seconds * SAMPLE_RATE)) / SAMPLE_RATE)


def test_only_music_or_audible_events_make_a_sound_track():
    bang = [event("burst", 1)]
    assert has_sound(Plan(bang, 2))
    assert has_sound(Plan([event("burst", -1)], 2))
    assert has_sound(Plan([], 2, sound=0, music=music("song.mp3")))
    assert not has_sound(Plan(bang, 2, sound=0))
    assert not has_sound(Plan([], 2))


@pytest.mark.parametrize(
    ("end", "count"),
    [(Fraction(41, 10), 196_800), (Fraction(1001, 30000) * 301, 482_082), (Fraction(1, 240), 200)],
)
def test_the_sample_count_is_exact(end, count):
    samples = track(Plan([event("pop", 0)], end))
    assert (samples.shape, samples.dtype) == ((count, 2), np.float32)


@pytest.mark.parametrize("loop", [False, True])
def test_parts_join_into_exactly_the_whole(tmp_path, loop):
    song = music(save_wav(tmp_path / "a.wav", hum(1.7)), start=0.2, fade_in=3, loop=True)
    plan = Plan(busy_show(7), Fraction(7), music=song, loop=loop)
    cuts = [0, Fraction(1001, 30000) * 7, Fraction(31, 7), 7]
    parts = [track(plan, cuts[n], cuts[n + 1]) for n in range(3)]
    assert np.array_equal(np.concatenate(parts), track(plan))


@pytest.mark.parametrize("name", RECIPES)
def test_a_sound_starts_on_time_dies_away_and_varies_with_its_key(name):
    held = 1.0 if name in SUSTAINED else 0.0
    one, other = (track(Plan([event(name, 0.5, held, key=key)], 7)) for key in (1, 2**63 + 5))
    heard = np.flatnonzero(one[:, 0])
    assert 0 <= heard[0] - SAMPLE_RATE // 2 <= 1
    assert decibels(during(one, 0.5, 0.6 + held)) > -45
    assert np.abs(one[heard[-1] - 100 :]).max() < 1e-5
    assert heard[-1] < 6 * SAMPLE_RATE
    assert (one - other).std() > 0.3 * one.std()


@pytest.mark.parametrize("key", range(4))
def test_a_burst_has_a_sharp_attack_a_low_body_a_long_decay_and_carries_on_a_phone(key):
    samples = track(Plan([event("burst", 1, key=key)], 6))
    assert np.abs(during(samples, 1, 1.005)).max() > 0.6 * np.abs(samples).max()
    assert decibels(samples, high_hz=200) > decibels(samples, low_hz=200)
    assert -40 < decibels(during(samples, 2.5, 3)) - decibels(during(samples, 1, 1.1)) < -20
    assert decibels(during(samples, 1, 1.1), low_hz=400) > -26


def test_a_salute_outdoes_a_burst_and_a_burst_a_pop():
    pop, burst, salute = (track(Plan([event(n, 0.1)], 3)).std() for n in ("pop", "burst", "salute"))
    assert 2 * pop < burst < salute / 1.2


def test_pan_and_both_volumes():
    left = track(Plan([event("pop", 0.1, pan=-1)], 1))
    assert left[:, 0].std() > 3 * left[:, 1].std() > 0
    quiet = track(Plan([event("pop", 0.1, pan=-1, volume=0.5)], 1, sound=0.5))
    np.testing.assert_allclose(quiet, left / 4, atol=1e-6)


@pytest.mark.parametrize("name", SUSTAINED)
def test_a_sustained_sound_is_the_same_after_twenty_hours(name):
    plan = Plan([event(name, 0, 86_400)], 86_400)
    early, late = track(plan, 10, 14), track(plan, 72_000, 72_004)
    for band in ((0, 1000), (1000, 6000), (6000, 24_000)):
        assert decibels(late, *band) == pytest.approx(decibels(early, *band), abs=3)


def test_memory_does_not_grow_with_duration():
    def peak_bytes(seconds):
        tracemalloc.start()
        for _ in soundtrack(Plan([event("torch", 0, seconds)], seconds), 0, seconds):
            pass
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak

    assert peak_bytes(20) * 1.1 > peak_bytes(200)


def test_the_limiter_holds_the_ceiling_smoothly_and_leaves_quiet_sound_alone():
    def source(span):
        numbers = np.arange(span.start, span.stop)
        return np.array([np.where(numbers == 1000, 50, 0.1), np.full(len(span), 0.1)], np.float32)

    spiked, steady = limit(source, range(20_000))
    assert spiked[1000] == pytest.approx(CEILING)
    assert largest_step(steady) < 0.001
    assert np.all(steady[:800] == np.float32(0.1))
    assert np.all(steady[18_000:] == np.float32(0.1))


def test_a_clip_starts_and_ends_in_silence_even_in_the_middle_of_a_bang():
    samples = track(Plan([event("salute", -0.02), event("salute", 1.9)], 2))
    assert np.abs(samples[[0, 1, -2, -1]]).max() < 1e-3
    assert np.abs(samples).max() > 0.3


def test_a_loop_runs_on_into_its_own_start():
    plan = Plan(busy_show(3), Fraction(3), loop=True)
    np.testing.assert_allclose(track(plan, 3, 4), track(plan, 0, 1), atol=1e-5)


def test_a_sound_sustained_for_a_whole_loop_does_not_dip_or_swell_at_the_seam():
    plans = [Plan([event("hiss", 0, 2, key=key)], Fraction(2), loop=True) for key in range(8)]
    tracks = [track(plan) for plan in plans]
    seam, middle = (np.concatenate([during(t, at, at + 0.1) for t in tracks]) for at in (0, 1))
    assert decibels(seam) == pytest.approx(decibels(middle), abs=1)


def test_music_is_trimmed_to_the_sample_and_scaled(tmp_path):
    song = hum(3)
    samples = track(Plan([], 1, music=music(save_wav(tmp_path / "a.wav", song), start=1.25)))
    expected = MUSIC_LEVEL * during(song, 1.35, 1.95)
    np.testing.assert_allclose(during(samples[:, 0], 0.1, 0.7), expected, atol=1e-4)


@pytest.mark.parametrize("peak", [1, 0.2])
def test_bangs_stay_under_the_song_and_never_turn_it_down(tmp_path, peak):
    # Bangs have next to nothing at this pitch, so the song's own level can be read from the mix.
    wave = np.sin(2 * np.pi * 15_000 * np.arange(4 * SAMPLE_RATE) / SAMPLE_RATE)
    song = music(save_wav(tmp_path / "a.wav", peak * wave))
    salvos = [event("burst", 0.5 + key // 2 * 0.4, key=key) for key in range(14)]
    mixed, alone = (track(Plan(events, 4, music=song))[:, 0] for events in (salvos, []))
    levels = during(2 * mixed * wave, 0.1, 3.6).reshape(-1, SAMPLE_RATE // 20).mean(axis=1)
    np.testing.assert_allclose(levels, peak * MUSIC_LEVEL, rtol=0.02)
    assert -25 < decibels(mixed - alone) - decibels(alone) < 0
    assert np.abs(mixed).max() <= CEILING * 1.0001


def test_music_fades_in_and_fades_out_at_its_own_end_if_that_comes_first(tmp_path):
    file = save_wav(tmp_path / "a.wav", np.full(3 * SAMPLE_RATE, 0.8))
    samples = track(Plan([], 4, music=music(file, volume=0.5, fade_in=1, fade_out=1)))
    every_half_second = samples[:: SAMPLE_RATE // 2, 0] / (0.4 * MUSIC_LEVEL)
    np.testing.assert_allclose(every_half_second, [0, 0.5, 1, 1, 1, 0.5, 0, 0], atol=1e-3)


@pytest.mark.parametrize("song_s", [0.7, 2, 3])
@pytest.mark.parametrize("song_loops", [False, True])
@pytest.mark.parametrize("clip_loops", [False, True])
def test_music_never_clicks(tmp_path, song_s, song_loops, clip_loops):
    song = music(save_wav(tmp_path / "a.wav", hum(song_s)), loop=song_loops)
    samples = track(Plan([], Fraction(2), music=song, loop=clip_loops))
    around = samples if clip_loops else np.zeros((1, 2))
    assert largest_step(np.concatenate([around, samples, around])) < 3 * largest_step(hum(1))
    assert samples[-2000:].any() == (song_loops or song_s >= 2)


def test_looped_music_keeps_its_exact_period(tmp_path):
    song = music(save_wav(tmp_path / "a.wav", hum(1)), start=0.25, loop=True)
    samples = track(Plan([], 3, music=song))
    assert np.array_equal(during(samples, 0.75, 1.5), during(samples, 1.5, 2.25))


def test_a_mono_mp3_with_cover_art_and_an_awkward_name_plays_at_its_pitch(tmp_path):
    file = tmp_path / "-花火 100%.mp3"
    inputs = ["-f", "lavfi", "-i", "sine=440:r=22050:d=2", "-f", "lavfi", "-i", "color=d=0.04"]
    with Ffmpeg([*inputs, "-map", "0", "-map", "1", "-c:v", "png", file_argument(file)]):
        pass
    check_audio(file)
    samples = track(Plan([], 1, music=music(file)))
    assert np.abs(np.fft.rfft(samples, axis=0)).argmax(axis=0).tolist() == [440, 440]


def test_music_that_cannot_play_is_refused_with_the_cause(tmp_path):
    song = save_wav(tmp_path / "song.wav", hum(1))
    (tmp_path / "words.mp3").write_text("not sound")
    with Ffmpeg(["-f", "lavfi", "-i", "color=d=0.04", file_argument(tmp_path / "mute.mp4")]):
        pass
    for name, cause in [
        ("gone.mp3", "check its path"),
        ("words.mp3", "cannot read sound from words.mp3"),
        ("mute.mp4", "use a file with a sound track"),
    ]:
        with pytest.raises(MediaError, match=cause):
            check_audio(tmp_path / name)
    with pytest.raises(MediaError, match="ends before 5 s"):
        check_audio(song, 5)


def test_the_scenes_fades_take_the_sound_from_and_to_silence():
    steady = Plan([event("hiss", -1, duration=9, volume=0.2)], Fraction(5))
    full, faded = (
        np.concatenate(list(soundtrack(plan, Fraction(0), Fraction(5))))
        for plan in (steady, replace(steady, fade_in=1, fade_out=2))
    )
    for second, gain in ((0.01, 0), (0.5, 0.5), (2, 1), (4, 0.5), (4.98, 0)):
        near = slice(round(second * SAMPLE_RATE) - 99, round(second * SAMPLE_RATE) + 99)
        assert faded[near].std() / full[near].std() == pytest.approx(gain, abs=0.01)
