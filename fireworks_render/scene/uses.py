"""The ways in which a scene can use a variable."""

from enum import StrEnum


class Use(StrEnum):
    """The kind of value that a variable supplies.

    A batch uses this to check its columns, and the preview's form uses it to choose controls.
    """

    WORDS = "words"  # Text that is drawn, in sparks or as a caption.
    COLOR = "color"
    NUMBER = "number"
    TIME = "time"
    POSITION = "position"  # Any pair, `[x, y]`.
    SWITCH = "switch"  # The `if` of a cue.
    CHOICE = "choice"  # The `by` of another variable.
    PICTURE = "picture"
    PICTURES = "pictures"  # A folder of pictures.
    NAMES = "names"  # A text file with a name on each line.
    SONG = "song"
    VIDEO = "video"
    BACKGROUND = "background"  # A colour, a picture or a video.
    FONT = "font"  # The name of a font, or a font file.
    FILE = "file"  # Any other file.
    OTHER = "other"  # A keyword, the name of an effect, a seed, and so on.

    @property
    def is_file(self) -> bool:
        """Whether the value may be the path of a file or folder."""
        return self in _FILE_USES


_FILE_USES = frozenset(
    {Use.PICTURE, Use.PICTURES, Use.NAMES, Use.SONG, Use.VIDEO, Use.BACKGROUND, Use.FONT, Use.FILE}
)
