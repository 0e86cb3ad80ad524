"""Shows that land on a song, and the show that follows one."""

import wave

import numpy as np
import pytest
from show.test_flashes import LARGEST_SHARE, flashing_shares
from stage import dressed, near, reel, refusal, shells

SAMPLE_RATE = 22050
REST, DROP, LAST_HIT, END = 8, 12, 24, 27


def write(path, samples):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
        file.writeframes((np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes())
    return path.as_posix()


def drums(beat):
    """Quiet beats, a rest, loud beats, and a last hit that dies away."""
    time = np.arange(END * SAMPLE_RATE) / SAMPLE_RATE
    noise = np.random.default_rng(1).uniform(-1, 1, len(time))
    since = np.where(time < LAST_HIT, time % beat, (time - LAST_HIT) / 5)
    first_of_bar = np.where((time // beat % 4 == 0) | (time >= LAST_HIT), 1, 0.6)
    hits = (0.3 * noise + 0.6 * np.sin(440 * since)) * np.exp(-14 * since) * first_of_bar
    chord = 0.08 * np.sin(1400 * time) * (time < LAST_HIT)
    return (hits + chord) * np.select([time < REST, time < DROP], [0.15, 0], 1)


@pytest.fixture(scope="module")
def song(tmp_path_factory):
    return write(tmp_path_factory.mktemp("music") / "song.wav", drums(0.5))


def times(planned):
    return np.array([shot.start for shot in shells(planned)])


def off_grid(seconds, step):
    return np.abs((seconds + step / 2) % step - step / 2)


@pytest.mark.parametrize("show", ["calm", "celebration", "finale", "music"])
@pytest.mark.parametrize(("keys", "half_beat"), [("", 0.25), ("bpm: 92", 30 / 92)])
def test_every_shot_lands_on_a_beat_or_half_beat(song, show, keys, half_beat):
    planned = dressed(
        f"at: 13, show: {show}, until: 21.1", top=f"music: {{file: '{song}', {keys}}}"
    )
    assert len(times(planned)) > 10
    assert off_grid(times(planned), half_beat).max() < 0.03


def test_beats_from_a_file_are_followed(song, tmp_path):
    (tmp_path / "own.beats").write_text("\n".join(f"{0.1 + 0.7 * n:.1f}" for n in range(38)))
    top = f"music: {{file: '{song}', beats: '{(tmp_path / 'own.beats').as_posix()}'}}"
    fired = times(dressed("at: 13, show: celebration, until: 21", top=top))
    assert off_grid(fired - 0.1, 0.35).max() < 1e-6


def test_without_sync_a_show_keeps_its_own_time(song):
    cue, music = "at: 0, show: celebration", f"music: {{file: '{song}', sync: false}}"
    assert list(times(dressed(cue, top=music))) == list(times(dressed(cue)))


def test_the_show_follows_the_song(song):
    planned = dressed("at: 0, show: music", top=f"music: '{song}'")
    fired = times(planned)
    assert planned.duration >= END
    assert 3 * np.sum(fired < REST) / REST < np.sum(fired >= DROP) / (LAST_HIT - DROP)
    assert not np.any((fired > REST) & (fired < DROP - 0.05))
    assert np.sum(abs(fired - DROP) < 0.03) >= 10
    assert np.sum(abs(fired - LAST_HIT) < 0.03) >= 10
    assert fired.max() == near(LAST_HIT, 0.03)


def test_the_frames_play_the_song(song):
    planned = dressed("at: 0, show: music", top=f"music: '{song}', size: 64x36")
    level = reel(planned, range(26 * 20), fps=20)[..., :3].mean(axis=(1, 2, 3))
    quiet, rest, loud = (level[20 * a : 20 * b].mean() for a, b in ((2, 8), (11, 12), (14, 22)))
    assert rest < quiet < loud / 1.5
    flashes = (np.argsort(np.diff(level))[-2:] + 1) / 20
    assert sorted(flashes) == near([DROP, LAST_HIT], 0.06)


def test_a_fast_song_stays_under_three_flashes_a_second(tmp_path):
    fast = write(tmp_path / "fast.wav", drums(0.3))
    planned = dressed(
        "at: 12, show: music", top=f"music: {{file: '{fast}', bpm: 200}}, size: 128x72"
    )
    frames = reel(planned, range(360, 750))
    assert frames[..., :3].max() > 200
    assert max(flashing_shares(frames, fps=30)) <= LARGEST_SHARE


def test_a_scene_shorter_than_its_song_closes_on_a_bar_line_in_time(song):
    fired = times(dressed("at: 0, show: music", top=f"music: '{song}', duration: 23"))
    assert fired.max() == near(18, 0.03)
    assert np.sum(fired == fired.max()) >= 10


def test_any_span_has_the_shots_of_the_whole(song):
    def planned():
        return dressed(
            "at: 0, show: music", top=f"music: {{file: '{song}', loop: true}}, duration: 99"
        )

    whole = [repr(shot) for shot in shells(planned()) if 40 < shot.start <= 75]
    spans = [shot for at in range(40, 75, 5) for shot in planned().shots_starting(at, at + 5)]
    assert len(whole) > 50
    assert sorted(whole) == sorted(repr(shot) for shot in spans if len(shot.route) == 1)


def test_a_drone_has_fireworks_and_silence_is_refused(tmp_path):
    drone = 0.3 * np.sin(np.arange(20 * SAMPLE_RATE) / 16)
    fired = times(dressed("at: 0, show: music", top=f"music: '{write(tmp_path / 'a.wav', drone)}'"))
    assert np.diff(fired).max() < 5
    silence = write(tmp_path / "b.wav", 0 * drone)
    assert "is silent" in refusal("at: 0, show: music", top=f"music: '{silence}'")


@pytest.mark.parametrize("sync", ["true", "false"])
@pytest.mark.parametrize(("cue", "top"), [("", "duration: 60"), ("until: 55", "seed: 1")])
def test_the_show_goes_on_after_a_short_song(song, cue, top, sync):
    planned = dressed(
        f"at: 12, show: music, {cue}", top=f"music: {{file: '{song}', sync: {sync}}}, {top}"
    )
    fired = np.sort(times(planned))
    assert np.diff(fired).max() < 3
    assert fired.max() > 54
    spans = [shot for at in range(0, 60, 3) for shot in planned.shots_starting(at, at + 3)]
    assert sorted(shot.start for shot in spans if len(shot.route) == 1) == list(fired)


def test_the_music_show_needs_music(song):
    assert "ends at 27.0 s" in refusal("at: 30, show: music", top=f"music: '{song}'")
    assert "add `music:" in refusal("show: music")
