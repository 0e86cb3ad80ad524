"""The model of a whole scene. Every name and variable in it has already been resolved."""

from collections.abc import Iterator, Mapping
from dataclasses import field
from fractions import Fraction
from pathlib import Path

from fireworks_render.errors import Location, blaming
from fireworks_render.music import Playback, Song
from fireworks_render.scene.kinds import frame, numeric, strings, times
from fireworks_render.scene.kinds.context import Context
from fireworks_render.scene.kinds.kind import (
    Kind,
    any_of,
    list_of,
    or_none,
    or_switch,
    reference,
    word_in,
)
from fireworks_render.scene.kinds.mappings import REQUIRED, Model, build, key, mapping
from fireworks_render.scene.model.cues import Cue
from fireworks_render.scene.model.music_clock import MUSIC
from fireworks_render.scene.model.scenery import SCENERY, Scenery
from fireworks_render.scene.model.settings import Background, Force, Look, Music, Trails
from fireworks_render.scene.model.timeline import TIMELINE
from fireworks_render.scene.syntax.nodes import Node, Scalar, Series, Table
from fireworks_render.scene.uses import Use
from fireworks_render.scene.values import (
    ZERO_VECTOR,
    AspectRatio,
    Glyphs,
    Locations,
    Passage,
    Vector,
)

VIDEO_SUFFIXES = (
    *(".mp4", ".m4v", ".mov", ".webm", ".mkv", ".avi", ".wmv", ".flv", ".ogv", ".3gp"),
    *(".mpg", ".mpeg", ".mts", ".m2ts", ".ts", ".y4m"),
)
ANIMATED_SUFFIXES = (".gif", ".webp", ".png", ".apng", ".avif")  # Such a picture may move.


def _looks_like_file_name(text: str) -> bool:
    """Whether a background is a file rather than a colour, though both may contain `.` and `/`."""
    # The point in `rgba(0, 0, 0, 0.5)` is followed by a digit, but a suffix starts with a letter.
    has_suffix = Path(text).suffix[1:2].isalpha()
    # A colour has a slash only inside brackets, as in `rgb(0 0 0 / 50%)`.
    has_folder = "/" in text and "(" not in text
    return has_suffix or has_folder


def _background_key(node: Scalar, context: Context) -> str:
    """Return the key that a single value for `background` means: `color`, `image` or `video`."""
    text = context.text(node, "a background", Use.BACKGROUND).strip().lower()
    if text.endswith(VIDEO_SUFFIXES):
        return "video"
    if text.endswith(ANIMATED_SUFFIXES):
        from fireworks_render.media.picture_files import is_animated  # Pillow is slow to import.

        if is_animated(strings.read_file(node, context)):
            return "video"
    return "image" if _looks_like_file_name(text) else "color"


def _read_background(node: Node, context: Context) -> Background:
    if word_in(node, context) == "transparent":
        return Background(transparent=True)
    if isinstance(node, Series):
        node = Table.holding("gradient", node)
    elif isinstance(node, Scalar):
        node = Table.holding(_background_key(node, context), node)
    return build(Background, node, context)


_BACKGROUND = Kind(
    "colour, `transparent`, picture or video file, or [mapping](#background)",
    any_of(reference("Background"), {"type": "string"}, {"type": "array"}),
    _read_background,
)


class Scene(Model):
    """The keys at the top level of a scene. Only `timeline` is required."""

    size: frame.Size = key(
        frame.SIZE,
        AspectRatio(frame.WIDE),
        "The size of the picture in pixels, or its shape. A shape has a short side of 1080 px, or "
        "360 px for GIF, WebP and APNG.",
        "1280x720",
        unset="`landscape`, or the shape of the scenery's `photo`",
    )
    fps: Fraction | None = key(
        frame.FPS,
        None,
        "The number of frames per second. 29.97 means 30000/1001.",
        "60",
        unset="30; 25 for GIF",
    )
    duration: Fraction | None = key(
        frame.DURATION,
        None,
        "The length of the clip. With `auto`, it ends when its last cue has burned out; see [When "
        "a cue ends](#when-a-cue-ends).",
        "0:12",
        unset="`auto`",
    )
    highlight: Passage | None = key(
        or_none(times.PASSAGE),
        None,
        "The best few seconds of the clip. GIF, WebP and APNG files show only this part, "
        "unless `--from` or `--to` is given. A still without `--at` shows its middle. It is "
        "ignored with `--at` or `loop: true`, and when `--duration` ends the clip before the "
        "highlight ends.",
        "3..8",
        unset="the whole clip",
    )
    seed: str = key(
        frame.SEED,
        "0",
        "Decides every random choice. Change it to get a different show from the same scene.",
        "2027",
    )
    dt: Fraction = key(frame.STEP, Fraction(1, 120), "The time step of the simulation.", "1/240")
    loop: bool = key(
        strings.FLAG,
        False,
        "Whether the clip loops without a visible join. Whatever runs past the end continues at "
        "the start.",
        "true",
    )
    fade_in: float = key(
        times.LENGTH,
        0.0,
        "How long the picture and sound take to fade in, from black or from transparent.",
        "1",
    )
    fade_out: float = key(
        times.LENGTH, 0.0, "How long the picture and sound take to fade out at the end.", "1.5"
    )
    background: Background = key(
        _BACKGROUND, Background(), "What is behind the fireworks.", "navy", unset="a night sky"
    )
    scenery: Scenery | None = key(
        or_none(SCENERY),
        None,
        "A place for the fireworks, your own photo, or the horizon and water of a background.",
        "harbour",
        unset="an open sky",
    )
    fit_to_photo: bool = key(
        strings.FLAG,
        False,
        "Whether written positions [adapt to a photo](scenery.md#fitting-a-card-to-any-photo). "
        "Words then move into its open sky, and captions and pictures avoid its people's heads.",
        "true",
    )
    foreground: Path | None = key(
        or_none(strings.PICTURE),
        None,
        "A picture with transparent areas, which is drawn in front of the fireworks.",
        "skyline.png",
    )
    trails: Trails = key(
        mapping(Trails, short_for="mode"),
        Trails(),
        "The trails that moving lights leave behind.",
        "history",
        unset="`fade`",
    )
    look: Look = key(
        mapping(Look),
        Look(),
        "The strengths of exposure, glow, sky flash and smoke.",
        "{glow: 1.5}",
        unset="all 1",
    )
    wind: Vector = key(
        numeric.SIDEWAYS,
        ZERO_VECTOR,
        "The velocity of the air, in units/s. A single number blows to the right. The wind moves "
        "particles that have `drag`.",
        "[30, 0]",
    )
    forces: tuple[Force, ...] = key(
        list_of(mapping(Force)),
        (),
        "Force fields that act on particles.",
        "[{type: vortex, strength: 300}]",
    )
    sound: float = key(
        or_switch(numeric.VOLUME, 1.0, 0.0),
        1.0,
        "The volume of the fireworks' sounds, in formats that have sound.",
        "false",
    )
    music: Music | None = key(
        MUSIC, None, "A song to play with the fireworks. See [Music](music.md).", "song.mp3"
    )
    timeline: tuple[Cue, ...] = key(
        TIMELINE, REQUIRED, "The list of [cues](#cue), in any order.", "[{at: 1, effect: peony}]"
    )
    # The `duration` and `fps` that the scene itself gives, before any option replaces them.
    own_duration: Fraction | None = field(default=None, compare=False)
    written_fps: Fraction | None = field(default=None, compare=False)
    glyphs: Glyphs = Glyphs()
    name: str = "scene"  # The file's name, without its suffix.
    files: tuple[Path, ...] = ()  # The scene's file, and every file that the scene names.
    # For each cue that `if` left out, this maps its index in the written timeline to its `at`.
    left_out: Mapping[int, float] = field(default_factory=dict, compare=False, repr=False)
    locations: Locations = Locations()
    # The song that the timeline is timed to. It remains even if an option silences `music`.
    playback: Playback | None = None

    @property
    def song(self) -> Song | None:
        """The analysis of the music, on the scene's clock. The first call may take a while."""
        with blaming(self.location_of("music")):
            return self.playback.song if self.playback else None

    @property
    def sync(self) -> bool:
        """Whether the scene has a song, and its `show` cues should keep time with it."""
        return self.playback is not None and self.playback.sync

    def location_of(self, key: str) -> Location:
        """Where a top-level key's value was written."""
        return self.locations.values.get(key, self.locations.whole)

    def conflicts(self) -> Iterator[tuple[str, str]]:
        if self.size == "background" and not (self.background.image or self.background.video):
            yield "size", "`size: background` needs a background that is a picture or a video"
        if self.scenery and self.scenery.has_own_land and self.background.transparent:
            remedy = "remove one of them, or add --scenery none"
            yield "scenery", f"a place would fill a transparent background; {remedy}"
