"""Files of beats, as trackers write them and as people save them."""

import pytest

from fireworks_render.errors import SceneError
from fireworks_render.music.beats_file import beats_text, read_beats

BEATS = ((0.5, 4), (1.0, 1), (1.5, 2))


@pytest.fixture
def read(tmp_path):
    def from_text(text):
        path = tmp_path / "song.beats"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_beats(path)

    return from_text


@pytest.mark.parametrize(
    "text",
    [
        beats_text(BEATS),
        "0.5 4\n\n1 1  # The band comes in.\n1.50 2",
        "time,beat\r\n0.5,4\r\n1,1\r\n1.5,2\r\n",
        '"0.5","4"\r"1.0","1"\r"1.5","2"\r',
        "Zeit;Schlag\n0,5;4\n1;1\n1,5;2\n;\n",
        "5.0e-01 4.0e+00\n1.0e+00 1.0e+00\n1.5e+00 2.0e+00\n",
        "0.5\n1.0 1\n1.5\n",
        "0.5\t4\n1\t1\n1.5\t2\n".encode("utf-16"),
        "0.500000\t0.500000\t4\n\\\t20.0\t90.0\n1.000000\t1.000000\t1\n1.500000\t1.500000\t2\n",
        "0,500000\t0,500000\tétude, two\n1,000000\t1,200000\t1\n1,500000\t1,500000\t\n".encode(
            "cp1252"
        ),
    ],
)
def test_every_spelling_gives_the_same_beats(read, text):
    assert read(text) == BEATS


@pytest.mark.parametrize("line", ["{0:.6f}\t{0:.6f}\t{1}", "{0:.2f},{1}"])
@pytest.mark.parametrize(
    ("labels", "numbers"),
    [
        (range(1, 45), [1, 2, 3, 4] * 11),
        (range(8), [1, 2, 3, 4] * 2),
        (["1.3", "2.1", "2.2", "2.3", "3.1"], [3, 1, 2, 3, 1]),
        (["1.1.1", "1.2.1", "2.1.1"], [1, 2, 1]),
        ([1, "", "", 2, "", "", 3, ""], [1, 2, 3, 1, 2, 3, 1, 2]),
        ([1, 2, 3, 4, 5, 1, 2], [1, 2, 3, 4, 5, 1, 2]),
    ],
)
def test_labels_may_count_beats_or_bars_or_both(read, line, labels, numbers):
    text = "\n".join(line.format(0.5 + index, label) for index, label in enumerate(labels))
    assert [beat.number_in_bar for beat in read(text)] == numbers


def test_missing_places_are_counted(read):
    assert [beat.number_in_bar for beat in read("1\n2\n3\n4\n5\n6")] == [1, 2, 3, 4, 1, 2]
    assert [beat.number_in_bar for beat in read("1\n2 1\n3\n4\n5 1\n6\n7\n8")] == [
        3,
        1,
        2,
        3,
        1,
        2,
        3,
        1,
    ]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("1\n2\nsoon\n", 3, "not a time"),
        ("Time\tBeat\nNaN\t2\n1\t3\n2\t4\n", 2, "not a time"),
        ("-1\n2\n", 1, "not a time"),
        ("1\n3\n2\n", 3, "in order"),
        ("1\n1\n", 2, "each beat once"),
        ("1 0\n2 1\n", 1, "number in its bar"),
        ("0.5, 1.0, 1.5, 2.0\n", 1, "number in its bar"),
        ("1\n#DIV/0!\n2\n3\n", 2, "spreadsheet's error"),
        ("#N/A,1\n2,2\n3,3\n", 1, "spreadsheet's error"),
        ("1;1\n2;#WERT!\n", 2, "spreadsheet's error"),
        ("0.5 1.5\n1.5 2.5\n", 1, "number in its bar"),
        ("1\n", 0, "fewer than two"),
        ("500\n1000\n1500\n", 0, "over a minute apart"),
        (b"RIFF\0\0\0\0WAVE", 0, "not a list of beats"),
    ],
)
def test_a_mistake_is_located(read, text, line, cause):
    with pytest.raises(SceneError, match=cause) as caught:
        read(text)
    place = caught.value.problems[0].place
    assert (place.file.endswith("song.beats"), place.line) == (True, line)
