"""The model of the timeline: every kind of cue."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import ClassVar, Literal

from fireworks_render.errors import Location
from fireworks_render.geometry import Point
from fireworks_render.music.rulers import Unit
from fireworks_render.scene import limits
from fireworks_render.scene.kinds import colors, listings, numeric, strings, switches, times
from fireworks_render.scene.kinds.context import Context
from fireworks_render.scene.kinds.kind import (
    Kind,
    any_of,
    list_of,
    or_none,
    or_off,
    or_switch,
)
from fireworks_render.scene.kinds.mappings import REQUIRED, Model, key, mapping
from fireworks_render.scene.model.cue_parts import PATH, Lettering, Repeat, Sized, Trace, Waypoint
from fireworks_render.scene.model.emitter import BLANK, INNER_EFFECT, LAUNCH, Emitter, Launch
from fireworks_render.scene.model.named_effects import read_effect, read_firing
from fireworks_render.scene.syntax.nodes import Node, Table, plain_name
from fireworks_render.scene.values import ONE, ColorChoice, Locations, Position, Range, Rgba

Crop = Literal["circle", "square", "rounded", "auto"]
ShowName = Literal["calm", "celebration", "finale", "music"]
Align = Literal["left", "center", "right"]
# Each shell is a name and an effect. The name seeds the shell's random choices.
Shells = tuple[tuple[str, Emitter], ...]

_POSITIONS = list_of(numeric.POSITION)


class Cue(Model):
    """A cue is one entry of the `timeline`. It says what happens, and when."""

    # A subclass lists here the keys of `Cue` that it does not accept, each with advice to the user.
    refused_keys: ClassVar[dict[str, str]] = {}

    at: Range = key(
        times.INSTANTS,
        REQUIRED,
        "When the cue bursts or starts. Use a negative time for something that is already in the "
        "sky on the first frame.",
        "2",
    )
    condition: bool = key(
        switches.CONDITION,
        True,
        "The cue is left out when this variable is empty or means no. See [Choices](#choices).",
        "true",
        name="if",
    )
    snap: Unit | None = key(
        strings.one_of(Unit),
        None,
        "Moves `at` to the nearest beat or bar line of the [music](music.md), if there is any.",
        "bar",
    )
    position: Position | None = key(
        numeric.POSITION,
        None,
        "Where the cue appears. Words and pictures are centred on this position.",
        "[0.3, 0.2..0.4]",
        unset="the effect's own; `[0.5, 0.44]` for text and images, `[0.5, 0.86]` for captions, "
        "in the sky above any horizon",
    )
    color: ColorChoice | None = key(
        colors.CHOICE,
        None,
        "The colour of the cue. An effect's parts and children inherit it, unless they have their "
        "own. On an `image`, it replaces the picture's colours.",
        "gold",
        unset="the colour of the effect or picture",
    )
    layer: int | None = key(
        numeric.LAYER,
        None,
        "Higher layers are drawn in front.",
        "1",
        unset="the effect's own layer; a caption is in front of everything",
    )
    id: str | None = key(
        strings.LABEL,
        None,
        "A name that fixes the cue's random choices, so that it looks the same when you change "
        "`at`.",
        "opener",
    )
    scale: Range = key(
        numeric.span(0.001, limits.SCALE),
        ONE,
        "Makes the cue larger or smaller, by multiplying every length, speed and acceleration.",
        "0.8..1.2",
    )
    launch: Launch | Literal[False] | None = key(
        or_off(LAUNCH, False),
        None,
        "The rocket that carries the cue up. The keys that you give replace those of the effect's "
        "rocket.",
        "{rise: 1.5}",
        unset="the effect's own rocket",
    )
    until: float | None = key(
        times.UNTIL,
        None,
        "The time in the scene at which the cue stops. See [When a cue ends](#when-a-cue-ends).",
        "9",
        unset="depends on the kind of cue",
    )
    clear: bool = key(
        strings.FLAG,
        False,
        "Whether particles vanish at `until`. Otherwise they finish their lives.",
        "true",
    )
    path: tuple[Waypoint, ...] | Trace | None = key(
        PATH, None, "The path along which the emitter moves.", "{text: Ada, duration: 3}"
    )
    repeat: Repeat = key(
        mapping(Repeat, short_for="count"),
        Repeat(),
        "Fires the cue many times.",
        "{count: 5, every: 0.3}",
        unset="once",
    )
    locations: Locations = Locations()
    name: str = ""  # The name of the cue's effect. It is empty for other kinds of cue.
    rank: int = 1  # The cues that have the same `stream` are numbered from 1.
    at_is_counted: bool = False  # Whether `at` was written as a beat or a bar.

    @property
    def location(self) -> Location:
        return self.locations.whole

    @property
    def stream(self) -> tuple[object, ...]:
        """The values that seed the cue's random choices, with `rank`, if the cue has no `id`."""
        stream = (self.name or type(self).__name__, self.at.low, self.at.high)
        # Cues with `if` have separate streams, so that adding one changes the rank of no other cue.
        return (*stream, "condition") if self.is_written("condition") else stream

    def location_of(self, key: str) -> Location:
        """Where a key's value was written. If it was not written, this is the cue's location."""
        return self.locations.values.get(key, self.location)

    def conflicts(self) -> Iterator[tuple[str, str]]:
        for name in self.written_among(*self.refused_keys):
            yield name, f"`{name}` does nothing on this kind of cue; {self.refused_keys[name]}"
        if self.until is not None and self.until <= self.at.low:
            yield "until", times.ends_too_soon(self.at.low, self.until)
        elif self.until is not None and self.until < self.at.high:
            cause = "`until` is inside the range of `at`, so on some seeds the cue would not fire"
            yield "until", f"{cause}; make `until` {self.at.high:g} or later, or shorten the range"
        if self.snap and self.at.low < self.at.high:
            yield "snap", "`snap` moves one time, and `at` is a range; keep one of them"
        if self.clear and self.until is None:
            yield "clear", "`clear` removes the particles at `until`; add `until`"


_NO_PATH = {"path": "only an `effect` can move along a path"}


class EffectCue(Cue):
    """Fires one effect. You can add any [emitter](#emitter) key to change the effect."""

    effect: Emitter = key(
        replace(INNER_EFFECT, read=read_effect),
        REQUIRED,
        "The effect to fire. The [gallery](gallery.md) shows the built-in ones.",
        "willow",
    )
    name: str = "effect"

    def conflicts(self) -> Iterator[tuple[str, str]]:
        yield from super().conflicts()
        has_waypoint_at_start = isinstance(self.path, tuple) and self.path[0].at == 0
        if self.position and has_waypoint_at_start:
            yield "position", "the path starts at its own first position; remove this one"


class FormedCue(Sized, Cue):
    """A shell whose sparks gather into words or a picture."""

    refused_keys = _NO_PATH

    form: Range | None = key(
        times.PHASE,
        None,
        "How long the sparks take to form the words or picture after the burst.",
        "0.8",
        unset="`0.8`",
    )
    hold: Range | None = key(
        times.PHASE,
        None,
        "How long the words or the picture stay after they have formed.",
        "2",
        unset="`1.8`, or up to `until`",
    )
    fall: Range | None = key(
        times.PHASE, None, "How long the sparks then take to fall and fade.", "1.5", unset="`1.7`"
    )
    sparks: Emitter = BLANK  # The built-in effect that the words or picture are made of.

    def conflicts(self) -> Iterator[tuple[str, str]]:
        yield from super().conflicts()
        if self.repeat.fan and self.launch is False:
            yield "repeat", "a `fan` of words or pictures needs rockets; remove `launch: false`"


class TextCue(Lettering, FormedCue):
    """A shell that bursts into words made of sparks, holds them, and lets them fall."""

    text: tuple[str, ...] = key(
        list_of(strings.TEXT),
        REQUIRED,
        "The words to show. With a list, the entries are shown one after another, as in a "
        "countdown.",
        "Cheers!",
    )
    align: Align = key(
        strings.one_of(Align), "center", "How the lines of the text are aligned.", "left"
    )
    stagger: float | None = key(
        times.BoundedTime(0, 60).single_kind(),
        None,
        "The time from one character's burst to the next one's.",
        "50ms",
        unset="`0`; `10ms` for `font: matrix`",
    )
    layout: tuple[Position, ...] | None = key(
        _POSITIONS,
        None,
        "A position for each character.",
        "[[0.3, 0.4], [0.7, 0.3]]",
        unset="the characters form lines",
    )

    def conflicts(self) -> Iterator[tuple[str, str]]:
        yield from super().conflicts()
        for name, entries in (("text", self.text), ("layout", self.layout)):
            if entries == ():
                yield name, "this list is empty; give it at least one entry"


class ImageCue(FormedCue):
    """A shell that bursts into a logo or picture made of sparks, in the picture's own colours."""

    image: Path = key(
        strings.PICTURE, REQUIRED, "The [picture file](text.md#picture-files).", "logo.png"
    )


class CaptionPicture(Model):
    """A picture that is shown as a caption. A `color` on the cue makes it a one-colour logo."""

    image: Path = key(strings.PICTURE, REQUIRED, "The file of a photo or a logo.", "logo.png")
    crop: Crop | None = key(
        or_none(strings.one_of(Crop)),
        None,
        "The shape that a photo is cut to, or that a logo is set in. `auto` is a circle for a "
        "square or upright photo, and shows a wide one whole, with rounded corners.",
        "circle",
    )
    focus: Point | None = key(
        numeric.FOCUS,
        None,
        "The point of the photo that `crop` keeps, such as a face.",
        "[0.3, 0.4]",
        unset="a little above the middle",
    )
    border: Rgba | None = key(
        or_none(colors.COLOR), None, "The colour of a line around the edge of the picture.", "gold"
    )

    def conflicts(self) -> Iterator[tuple[str, str]]:
        if self.focus and not self.crop:
            yield "focus", "`focus` is the point that a crop keeps; add one, such as `crop: circle`"


_PICTURE = mapping(CaptionPicture)


def _read_caption(node: Node, context: Context) -> str | CaptionPicture:
    if isinstance(node, Table):
        return _PICTURE.read(node, context)
    return strings.read_text(node, context)


_CAPTION = Kind(
    "text, or `{image: file}`", any_of(strings.TEXT.schema, _PICTURE.schema), _read_caption
)


class OverlayCue(Sized, Lettering, Cue):
    """The keys that captions and credits share."""

    refused_keys = _NO_PATH | {
        "launch": "it has no rocket; for words that burst, use `text`",
        "repeat": "write a cue for each time",
        "clear": "to make it vanish at once, use `fade: 0`",
    }

    align: Align = key(
        strings.one_of(Align), "center", "How the lines of the text are aligned.", "left"
    )
    fade: float = key(times.LENGTH, 0.4, "How long the cue takes to fade in, and to fade out.", "1")
    shadow: float | None = key(
        or_switch(numeric.number(0, 3), 1.0, 0.0),
        None,
        "The strength of a soft shadow, which keeps the cue readable on a bright background. "
        "`true` means 1.",
        "1.5",
        unset="`true` over a picture, a video or scenery",
    )


class CaptionCue(OverlayCue):
    """Sharp, still text or a picture. It fades in at `at`, and fades out at `until`."""

    caption: str | CaptionPicture = key(
        _CAPTION, REQUIRED, "The text or [picture](#caption-picture) to show.", "From all of us"
    )

    @property
    def text(self) -> str | None:
        return self.caption if isinstance(self.caption, str) else None

    @property
    def image(self) -> Path | None:
        return None if isinstance(self.caption, str) else self.caption.image

    def conflicts(self) -> Iterator[tuple[str, str]]:
        yield from super().conflicts()
        if self.image:
            for name in self.written_among(*Lettering.keys, "align"):
                yield name, f"`{name}` is for a caption of text; remove it"


class CreditsCue(OverlayCue):
    """Names in columns, shown page by page from `at` to `until`."""

    credits: tuple[str, ...] = key(
        listings.NAMES,
        REQUIRED,
        "A text file with one name on each line, or a list of names.",
        "names.txt",
    )


class SlideshowCue(Sized, Cue):
    """Photos, shown in turn from `at` to `until`. Its `color` and `launch` are for the bursts."""

    refused_keys = _NO_PATH | {
        "repeat": "list a photo twice to show it twice",
        "clear": "the last photo has already faded out at `until`",
    }

    slideshow: tuple[Path, ...] = key(
        listings.PHOTOS,
        REQUIRED,
        "A folder of photos, which are shown in the order of their names, or a list of photos.",
        "[harbour.jpg, logo.png]",
    )
    border: Rgba | None = key(
        or_none(colors.COLOR),
        Rgba(1.0, 244 / 255, 224 / 255),
        "The colour of the frame around each photo.",
        "gold",
    )
    burst: Emitter = BLANK  # The built-in effect that bursts as each photo appears.


def effect_name(node: Node, context: Context) -> str:
    """Return the name that seeds an effect's random choices. It is "effect" for a mapping."""
    return "effect" if isinstance(node, Table) else plain_name(context.text(node, "an effect"))


def _read_shell(node: Node, context: Context) -> tuple[str, Emitter]:
    emitter = read_firing(node, context)
    if isinstance(node, Table) and (position := node.get("position")):
        raise position.refusal("a show places its own shells; give it an `area` instead")
    return effect_name(node, context), emitter


class ShowCue(Cue):
    """A whole display of shells, chosen, placed and timed for you. See [Shows](shows.md)."""

    refused_keys = _NO_PATH | {
        "position": "give a show an `area`, as in [[0.1, 0.1], [0.9, 0.5]]",
        "repeat": "make a show longer with `until`",
    }

    show: ShowName = key(
        strings.one_of(ShowName),
        REQUIRED,
        "The mood of the show. `music` follows the song, from calm to finale.",
        "celebration",
    )
    rate: float | None = key(
        numeric.number(0.001, 1000),
        None,
        "The average number of shells per second. However low it is, every 15 s still has one "
        "pattern of shells and one salvo.",
        "2",
        unset="1.3 for `calm`, 2.8 for `celebration`, 4.6 for `finale`, about 3 for `music`",
    )
    shells: Shells = key(
        list_of(Kind(INNER_EFFECT.name, INNER_EFFECT.schema, _read_shell)),
        (),
        "The effects that the show picks from.",
        "[peony, willow]",
        unset="the show's own",
    )
    area: tuple[Position, ...] | None = key(
        _POSITIONS,
        None,
        "Two opposite corners of the area in which shells burst.",
        "[[0.1, 0.1], [0.9, 0.5]]",
        unset="the sky",
    )
    keep_clear: tuple[Position, ...] | None = key(
        _POSITIONS,
        None,
        "Two corners of a box in which nothing bursts, such as where a speaker sits.",
        "[[0.3, 0.2], [0.7, 1]]",
    )
    # The loader fills these in from the catalogue.
    small: Shells = ()  # The effects of the medium and small shells.
    ground: Shells = ()  # The effect for comets, and then the effect for mines.
    closers: Shells = ()  # The effects that can lead the last salvo.

    def conflicts(self) -> Iterator[tuple[str, str]]:
        yield from super().conflicts()
        if self.area is not None and len(self.area) != 2:
            yield "area", "an area is two corners, as in [[0.1, 0.1], [0.9, 0.5]]"
        if self.keep_clear is not None and len(self.keep_clear) != 2:
            yield "keep_clear", "a box is two corners, as in [[0.3, 0.2], [0.7, 1]]"
        if self.is_written("shells") and not self.shells:
            yield "shells", "this list is empty; name an effect, or remove the key"
