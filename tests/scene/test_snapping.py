import numpy as np
from music import band
from stage import dot, picture


def test_a_snapped_cue_appears_on_the_bar_line(tmp_path):
    song = band.save(tmp_path / "song.wav", band.played(1 + np.arange(16) / 2))
    shown = dot("at: 2.4, snap: bar", top=f"music: '{song}'")
    assert picture(shown, 2.9).max() == 0 < picture(shown, 3.1).max()
