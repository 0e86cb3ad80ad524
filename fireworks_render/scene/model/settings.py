"""The mappings at the top level of a scene."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from fireworks_render.colors import from_hex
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

NIGHT_SKY = from_hex("#020307")
# A background has at most one of these keys, and is otherwise a plain colour. Each key is listed
# with the keys that would do nothing beside it.
BACKGROUND_KINDS = {
    "transparent": ("color", "stars"),
    "gradient": ("color",),
    "image": ("stars",),
    "video": ("stars",),
}
BPM = numeric.Bounded(1, 1000)
SONG_TIME = times.BoundedTime(0, limits.SECONDS, beat_forms=())


class Background(Model):
    """What is behind the fireworks: a colour, a gradient, a picture, a video, or nothing."""

    color: Rgba = key(
        colors.COLOR,
        NIGHT_SKY,
        "The colour of the sky. With `fit: contain`, it is the colour of the bars beside the "
        "picture or video.",
        "black",
    )
    transparent: bool = key(
        strings.FLAG,
        False,
        "Whether to leave the background out, so that the clip can be laid over other video.",
        "true",
    )
    gradient: tuple[Rgba, ...] = key(
        colors.COLORS,
        (),
        "Colours from the top of the frame to the bottom.",
        '["#02030a", "#0b1030"]',
    )
    stars: int = key(
        numeric.count(0, 100_000),
        0,
        "The number of stars in a sky of plain colour or a gradient.",
        "200",
    )
    image: Path | None = key(strings.PICTURE, None, "A picture file.", "harbour.jpg")
    video: Path | None = key(strings.VIDEO, None, "A video file.", "harbour.mp4")
    fit: Fit = key(
        strings.one_of(Fit),
        "cover",
        "Whether a picture or video is cropped to fill the frame (`cover`) or shown whole "
        "(`contain`).",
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
        kinds = [name for name in BACKGROUND_KINDS if getattr(self, name)]
        if len(kinds) > 1:
            yield kinds[1], f"a background has `{kinds[0]}` or `{kinds[1]}`, not both; keep one"
        elif kinds:
            for name in self.written_among(*BACKGROUND_KINDS[kinds[0]]):
                yield name, f"`{name}` does nothing with `{kinds[0]}`; remove it"
        if not (self.image or self.video):
            for name in self.written_among("fit", "focus", "dim"):
                yield name, f"`{name}` is for an `image` or `video`; add one, or remove it"
        if self.focus and self.fit == "contain":
            yield "focus", "`fit: contain` crops nothing, so `focus` does nothing; remove one"
        if len(self.gradient) == 1:
            yield "gradient", "a gradient needs two colours or more; for one, use `color`"
        for name, shades in (("color", (self.color,)), ("gradient", self.gradient)):
            if any(shade.a < 1 for shade in shades):
                yield name, "a sky must be opaque; for an overlay, use `background: transparent`"


class Trails(Model):
    """The trails that moving lights leave behind."""

    mode: TrailMode = key(
        or_off(strings.one_of(TrailMode), "none"),
        "fade",
        "With `fade`, light stays where it fell and slowly dims. With `history`, each particle "
        "draws a line along its past path. `hybrid` gives everything a fade of at most 0.33 s, and "
        "gives history trails to all particles except children.",
        "history",
    )
    length: float = key(
        times.TRAIL,
        0.66,
        "How long a trail lasts. A fade trail falls to 1% of its brightness in this time, and a "
        "history trail ends at this age.",
        "0.3",
    )
    stroke: Stroke = key(
        strings.one_of(Stroke),
        "gradient",
        "How a history trail is drawn. `fade` looks like a long exposure: each point keeps the "
        "colour and brightness that the particle had there.",
        "segments",
    )
    tint: Rgba | None = key(
        colors.COLOR, None, "The colour that a trail changes toward as it fades.", "orangered"
    )


class Look(Model):
    """The strengths of the lighting effects. For each of them, 0 is off and 1 is normal."""

    exposure: float = key(
        numeric.STRENGTH,
        1.0,
        "The brightness of all light, which means flashes and the particles that blend by `add` or "
        "`screen`.",
        "1.3",
    )
    glow: float = key(numeric.STRENGTH, 1.0, "The strength of the glow around bright light.", "0.5")
    sky_flash: float = key(numeric.STRENGTH, 1.0, "How strongly bursts light up the sky.", "0")
    smoke: float = key(numeric.STRENGTH, 1.0, "How much smoke stays in the sky.", "2")


class Force(Model):
    """A force field. It acts on all particles except those with `space: local`."""

    type: ForceType = key(
        strings.one_of(ForceType),
        REQUIRED,
        "`directional` pushes one way, `point` attracts, `vortex` swirls anticlockwise, and `drag` "
        "slows particles down.",
        "vortex",
    )
    strength: float = key(
        numeric.number(-limits.UNITS, limits.UNITS),
        REQUIRED,
        "The strength in units/s², or in 1/s for `drag`. A negative strength acts the other way.",
        "300",
    )
    position: Position = key(
        numeric.POSITION,
        Position(exactly(0.5), exactly(0.5)),
        "The centre of the force.",
        "[0.5, 0.3]",
    )
    angle: float = key(
        numeric.number(-3600, 3600),
        0.0,
        "The direction in which a `directional` force pushes, in degrees.",
        "90",
    )
    radius: float = key(
        numeric.number(0, limits.UNITS),
        0.0,
        "How far the force reaches, in units. With 0 it acts everywhere.",
        "400",
    )
    falloff: bool = key(
        strings.FLAG, False, "Whether the force weakens to nothing at `radius`.", "true"
    )
    at: float = key(
        times.INSTANT, -float(limits.SECONDS), "When the force starts.", "2", unset="always on"
    )
    until: float | None = key(times.UNTIL, None, "When the force stops.", "6", unset="`end`")

    def conflicts(self) -> Iterator[tuple[str, str]]:
        if self.type == "drag" and self.strength < 0:
            yield "strength", "a negative drag would speed particles up without end; use 0 or more"
        if self.type != "directional" and self.is_written("angle"):
            yield "angle", "only a `directional` force has an angle; remove it"
        if self.type in ("directional", "drag") and self.is_written("position") and not self.radius:
            yield "position", "with no `radius` this force is the same everywhere; add one"
        if self.falloff and not self.radius:
            yield "falloff", "`falloff` fades the force toward its edge; add a `radius`"
        if self.until is not None and self.until <= self.at:
            yield "until", times.ends_too_soon(self.at, self.until)


_START = SONG_TIME.single_kind()
NO_FILE_WORDS = ("", *OFF_WORDS)
# These keys describe one particular song, so they are dropped when another song replaces it.
KEYS_OF_ONE_SONG = ("start", "bpm", "first_beat", "beats")


def _read_song_file(node: Node, context: Context) -> Path | None:
    return None if word_in(node, context) in NO_FILE_WORDS else strings.SONG.read(node, context)


def _read_start(node: Node, context: Context) -> float:
    if word_in(node, context) != "best":
        return _START.read(node, context)
    playback = context.clock.playback  # `read_clock` has already chosen the best start.
    return float(playback.start) if playback else 0.0


class Music(Model):
    """A song, which is mixed with the fireworks' sounds. See [Music](music.md)."""

    # The type omits None, because a `Music` with no file is discarded as soon as it is read.
    file: Path = key(  # type: ignore[assignment]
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
        "The time in the song at which the scene begins. `best` picks a passage that is as long as "
        "the scene's `duration`, starts on a bar line, and builds to the song's biggest moment.",
        "0:45",
    )
    peak_at: float | None = key(
        times.INSTANT,
        None,
        "Starts the song so that its [biggest moment](music.md#choosing-the-passage) falls at this "
        "time in the scene. Use it in place of `start`. It may count from the end: `end - 10`.",
        "12",
    )
    volume: float = key(numeric.VOLUME, 1.0, "The loudness of the song; 1 is normal.", "0.7")
    fade_in: float = key(times.LENGTH, 0.0, "How long the song takes to fade in.", "1")
    fade_out: float = key(
        times.LENGTH,
        0.0,
        "How long the song takes to fade out, at the end of the clip or of the song.",
        "2",
    )
    loop: bool = key(
        strings.FLAG, False, "Whether the song plays again from `start` when it ends.", "true"
    )
    bpm: float | None = key(
        BPM.single_kind(),
        None,
        "The tempo in beats per minute, with four beats to the bar. It replaces the beats that "
        "fwrender finds.",
        "120",
        unset="found in the song",
    )
    first_beat: float = key(
        SONG_TIME.single_kind(),
        0.0,
        "The time in the song at which beat 1 falls. It needs `bpm`.",
        "0.35",
    )
    beats: Path | None = key(
        strings.FILE,
        None,
        "A [file of beats](music.md#correcting-the-beats), which replaces the beats that fwrender "
        "finds.",
        "song.beats",
    )
    sync: bool = key(strings.FLAG, True, "Whether shows are timed to the music.", "false")

    def conflicts(self) -> Iterator[tuple[str, str]]:
        if not self.file:
            for name in self.written_among(*KEYS_OF_ONE_SONG):
                yield name, f"`{name}` describes one particular song; add its `file`"
        if self.is_written("start") and self.is_written("peak_at"):
            yield "peak_at", "`peak_at` and `start` both choose where the song starts; keep one"
        if self.is_written("first_beat") and not self.bpm:
            yield "first_beat", "`first_beat` does nothing without a tempo; add `bpm`"
        if self.bpm and self.beats:
            yield "beats", "the beats come from `bpm` or from `beats`, not both; keep one"
