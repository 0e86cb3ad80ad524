"""The mappings at the top level of a scene."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from fireworks_render.geometry import Point
from fireworks_render.scene import limits
from fireworks_render.scene.kinds import colors, numeric, strings, times
from fireworks_render.scene.kinds.context import Context
from fireworks_render.scene.kinds.kind import OFF_WORDS, Kind, or_off, or_words, word_in
from fireworks_render.scene.kinds.mappings import REQUIRED, Model, key
from fireworks_render.scene.syntax.nodes import Node
from fireworks_render.scene.values import Position, Rgba, Stroke, TrailMode, exactly

Fit = Literal["cover", "contain"]
ForceType = Literal["directional", "point", "vortex", "drag"]

NIGHT_SKY = Rgba(0x02 / 255, 0x03 / 255, 0x07 / 255)
BPM = numeric.Bounded(1, 1000)
SONG_TIME = times.BoundedTime(0, limits.SECONDS, beats=())


class Background(Model):
    """What is behind the fireworks: a colour, a gradient, a picture, a video, or nothing."""

    color: Rgba = key(
        colors.COLOR,
        NIGHT_SKY,
        "The sky's colour, and that of the bars beside a contained picture or video.",
        "black",
    )
    transparent: bool = key(
        strings.FLAG, False, "Whether to leave the background out, for an overlay.", "true"
    )
    gradient: tuple[Rgba, ...] = key(
        colors.COLORS,
        (),
        "Colours from the top of the frame to the bottom.",
        '["#02030a", "#0b1030"]',
    )
    stars: int = key(
        numeric.count(0, 100_000), 0, "How many stars dot a colour or gradient.", "200"
    )
    image: Path | None = key(strings.PICTURE, None, "A picture.", "harbour.jpg")
    video: Path | None = key(strings.VIDEO, None, "A video.", "harbour.mp4")
    fit: Fit = key(
        strings.one_of(Fit),
        "cover",
        "Whether a picture or video is cropped to fill the frame or shown whole.",
        "contain",
    )
    focus: Point | None = key(
        numeric.FOCUS,
        None,
        "The point of a picture or video that a crop keeps. `auto` is the centre, or the upper "
        "part of an upright picture.",
        "[0.5, 0.3]",
        unset="`auto`",
    )
    dim: float | None = key(
        or_words(numeric.SHARE, {"auto": None}, "`auto`"),
        None,
        "How much a picture or video is darkened; 1 is black. `auto` darkens a bright one, and "
        "the `foreground` with it, just enough for fireworks to keep their colours.",
        "0.4",
        unset="`auto`",
    )

    def conflicts(self) -> Iterator[tuple[str, str]]:
        kinds = [k for k in ("transparent", "gradient", "image", "video") if getattr(self, k)]
        if len(kinds) > 1:
            yield kinds[1], f"a background has `{kinds[0]}` or `{kinds[1]}`, not both; keep one"
        elif kinds:
            unused = {"transparent": ("color", "stars"), "gradient": ("color",)}
            for name in self.says(*unused.get(kinds[0], ("stars",))):
                yield name, f"`{name}` does nothing beside `{kinds[0]}`; remove it"
        if not (self.image or self.video):
            for name in self.says("fit", "focus", "dim"):
                yield name, f"`{name}` is for an `image` or `video`; add one, or remove it"
        if self.focus and self.fit == "contain":
            yield "focus", "`fit: contain` crops nothing, so `focus` does nothing; remove one"
        if len(self.gradient) == 1:
            yield "gradient", "a gradient needs two colours or more; for one, use `color`"
        for name, shades in (("color", (self.color,)), ("gradient", self.gradient)):
            if any(shade.a < 1 for shade in shades):
                yield name, "a sky is opaque; for an overlay, use `background: transparent`"


class Trails(Model):
    """The tails behind moving light."""

    mode: TrailMode = key(
        or_off(strings.one_of(TrailMode), "none"),
        "fade",
        "With `fade` light dims where it fell; with `history` each particle redraws its past. "
        "`hybrid` is a fade of at most 0.33 s under everything, with history on all but children.",
        "history",
    )
    length: float = key(
        times.TRAIL,
        0.66,
        "The time that a fade takes to fall to 1% of its brightness, and the age at which a "
        "history trail ends.",
        "0.3",
    )
    stroke: Stroke = key(
        strings.one_of(Stroke),
        "gradient",
        "How a history trail is drawn. `fade` is a long exposure: each place keeps the colour "
        "and light that the particle had there.",
        "segments",
    )
    tint: Rgba | None = key(
        colors.COLOR, None, "The colour that a tail drifts toward as it fades.", "orangered"
    )


class Look(Model):
    """Strengths, where 0 is off and 1 is normal."""

    exposure: float = key(
        numeric.STRENGTH,
        1.0,
        "The brightness of all light: flashes, and particles that blend by `add` or `screen`.",
        "1.3",
    )
    glow: float = key(numeric.STRENGTH, 1.0, "The halo round bright light.", "0.5")
    sky_flash: float = key(numeric.STRENGTH, 1.0, "How bursts light the sky.", "0")
    smoke: float = key(numeric.STRENGTH, 1.0, "The smoke that lingers.", "2")


class Force(Model):
    """A field that acts on world-space particles."""

    type: ForceType = key(
        strings.one_of(ForceType),
        REQUIRED,
        "Whether it pushes, attracts, swirls anticlockwise or damps.",
        "vortex",
    )
    strength: float = key(
        numeric.number(-limits.UNITS, limits.UNITS),
        REQUIRED,
        "Units/s², or 1/s for `drag`; a negative one acts the other way.",
        "300",
    )
    position: Position = key(
        numeric.POSITION, Position(exactly(0.5), exactly(0.5)), "Its centre.", "[0.5, 0.3]"
    )
    angle: float = key(
        numeric.number(-3600, 3600),
        0.0,
        "The way that a `directional` force pushes, in degrees.",
        "90",
    )
    radius: float = key(
        numeric.number(0, limits.UNITS), 0.0, "Its reach in units; 0 is everywhere.", "400"
    )
    falloff: bool = key(strings.FLAG, False, "Whether it fades to nothing at `radius`.", "true")
    at: float = key(
        times.INSTANT, -float(limits.SECONDS), "When it starts.", "2", unset="always on"
    )
    until: float | None = key(times.UNTIL, None, "When it stops.", "6", unset="`end`")

    def conflicts(self) -> Iterator[tuple[str, str]]:
        if self.type == "drag" and self.strength < 0:
            yield "strength", "a negative drag would speed particles up without end; use 0 or more"
        if self.type != "directional" and self.says("angle"):
            yield "angle", "only a `directional` force has an angle; remove it"
        if self.type in ("directional", "drag") and self.says("position") and not self.radius:
            yield "position", "with no `radius` this force is the same everywhere; add one"
        if self.falloff and not self.radius:
            yield "falloff", "`falloff` fades the force toward its edge; add a `radius`"
        if self.until is not None and self.until <= self.at:
            yield "until", "`until` is a scene time, not a length, so it must be later than `at`"


_START = SONG_TIME.one()
NO_FILE_WORDS = ("", *OFF_WORDS)
# These keys describe one particular song, so they are dropped when another song replaces it.
KEYS_OF_ONE_SONG = ("start", "bpm", "first_beat", "beats")


def _read_song_file(node: Node, context: Context) -> Path | None:
    return None if word_in(node, context) in NO_FILE_WORDS else strings.SONG.read(node, context)


def _read_start(node: Node, context: Context) -> float:
    if word_in(node, context) != "best":
        return _START.read(node, context)
    playback = context.clock.playback  # The passage was chosen before anything else was read.
    return float(playback.start) if playback else 0.0


class Music(Model):
    """A song, mixed with the effects' sounds."""

    # A scene keeps a `Music` only if it has a file. Without one, `Scene.music` is None.
    file: Path = key(
        Kind(f"{strings.SONG.name}, or `none`", strings.SONG.schema, _read_song_file),
        None,
        "Any sound file that ffmpeg reads. Without a file, the other keys apply to the song that "
        "`--music` gives, and there is no music if it gives none.",
        "song.mp3",
        unset="the song of `--music`",
    )
    start: float = key(
        Kind(f"{_START.name}, or `best`", _START.schema, _read_start),
        0.0,
        "The time in the song at which the scene begins. `best` is the passage of the scene's "
        "`duration` that builds to the song's biggest moment, from a bar line.",
        "0:45",
    )
    peak_at: float | None = key(
        times.INSTANT,
        None,
        "Starts the song so that its [biggest moment](music.md#choosing-the-passage) falls at this "
        "time in the scene. Use it in place of `start`. It may count from the end: `end - 10`.",
        "12",
    )
    volume: float = key(numeric.VOLUME, 1.0, "Its loudness; 1 is normal.", "0.7")
    fade_in: float = key(times.LENGTH, 0.0, "How long it takes to fade in.", "1")
    fade_out: float = key(
        times.LENGTH, 0.0, "How long it fades out, to the end of the clip or of the song.", "2"
    )
    loop: bool = key(
        strings.FLAG, False, "Whether it plays again from `start` when it ends.", "true"
    )
    bpm: float | None = key(
        BPM.one(),
        None,
        "Beats per minute, four to the bar, in place of the beats that are found.",
        "120",
        unset="found in the song",
    )
    first_beat: float = key(
        SONG_TIME.one(), 0.0, "The time of beat 1, in the song's own time.", "0.35"
    )
    beats: Path | None = key(
        strings.FILE,
        None,
        "A [file of beats](music.md#correcting-the-beats), in place of those that are found.",
        "song.beats",
    )
    sync: bool = key(strings.FLAG, True, "Whether shows land on the music.", "false")

    def conflicts(self) -> Iterator[tuple[str, str]]:
        if not self.file:
            for name in self.says(*KEYS_OF_ONE_SONG):
                yield name, f"`{name}` describes one particular song; add its `file`"
        if self.says("start") and self.says("peak_at"):
            yield "peak_at", "`peak_at` and `start` both choose where the song starts; keep one"
        if self.says("first_beat") and not self.bpm:
            yield "first_beat", "`first_beat` does nothing without a tempo; add `bpm`"
        if self.bpm and self.beats:
            yield "beats", "the beats come from `bpm` or from `beats`, not both; keep one"
