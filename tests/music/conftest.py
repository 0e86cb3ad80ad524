import numpy as np
import pytest
from music import band


@pytest.fixture(scope="session")
def songs(tmp_path_factory):
    """A folder of songs, each of which is analysed once for all the tests."""
    folder = tmp_path_factory.mktemp("songs")
    band.save(folder / "anthem.wav", band.anthem())
    band.save(folder / "quickening.wav", band.played(band.QUICKENING))
    knocks = np.zeros(12 * band.RATE)
    for at in band.KNOCKS:
        band.add(knocks, band.knock(), at)
    band.save(folder / "knocks.wav", knocks)
    band.save(folder / "silence.wav", np.zeros(band.RATE))
    band.save(folder / "hum.wav", np.sin(np.arange(band.RATE) / 8) * np.hanning(band.RATE) ** 0.01)
    (folder / "words.mp3").write_text("not sound")
    return folder
