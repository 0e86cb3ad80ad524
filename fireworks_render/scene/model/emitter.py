"""The model of an effect: an emitter, with its parts, its children and its rocket.

The arguments of each `key` are its kind, its default, its description and an example.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from hashlib import blake2b
from typing import Literal, cast

from fireworks_render import catalog
from fireworks_render.scene import limits
from fireworks_render.scene.kinds import colors, numeric, strings, times
from fireworks_render.scene.kinds.kind import (
    ON_WORDS,
    Kind,
    any_of,
    list_of,
    or_none,
    or_off,
    or_words,
    reference,
)
from fireworks_render.scene.kinds.mappings import REQUIRED, Model, key, mapping
from fireworks_render.scene.model.emitter_parts import (
    PATTERN,
    BurstPattern,
    EffectTrails,
    Floor,
    Noise,
    Orbit,
    Outline,
    Sound,
    SpriteSheet,
)
from fireworks_render.scene.values import (
    ONE,
    ZERO,
    ZERO_VECTOR,
    ColorChoice,
    Curve,
    Easing,
    Gradient,
    Position,
    Range,
    Stop,
    Vector,
    exactly,
)

BirthShape = Literal["point", "circle", "rectangle", "cone"]
Spread = Literal["even", "disc", "sphere", "ring"]
Space = Literal["world", "local"]
SpriteName = Literal["glow", "circle", "square", "diamond", "flame", "handle", "bowl"]
Blend = Literal["add", "normal", "multiply", "screen", "premultiplied"]
CoreAt = Literal["center", "birth"]
ChildTrigger = Literal["birth", "death", "flight"]

PACKAGED_SPRITES = ("handle", "bowl")  # These are pictures in the catalogue.

INNER_EFFECT: Kind[Emitter] = Kind(
    "effect's name or [emitter](#emitter)",
    any_of({"type": "string"}, reference("Emitter")),
    # The context supplies the reader, because the reader's module imports this module.
    lambda node, context: context.read_inner_effect(node, context),
)
_INHERITED_VELOCITY = numeric.number(-10, 10)
_SIZE = numeric.span(0, 10_000)
_EASING = strings.one_of(Easing)


class Launch(Model):
    """The rocket that carries a shell up. Its flight is worked out so that it ends at the burst."""

    origin: Position | None = key(
        numeric.POSITION,
        None,
        "The position that the rocket leaves from.",
        "[0.5, 1]",
        unset="below the burst, on the horizon or just under the frame",
        name="from",
    )
    rise: Range | None = key(
        times.BoundedTime(0.01, 60).range_kind(),
        None,
        "How long the rocket flies.",
        "1.2..1.6",
        unset="0.3 to 3 s, depending on the height; 1.3 s to the middle of a wide frame",
    )
    tail: Emitter = key(
        INNER_EFFECT,
        cast("Emitter", None),  # The loader fills in the default; see `with_tail`.
        "The effect that burns on the rocket as it rises.",
        "sparkler",
        unset="`rocket`",
    )
    inherit_velocity: float = key(
        _INHERITED_VELOCITY,
        0.0,
        "The fraction of the rocket's velocity, over its last 0.12 s, that the stars keep.",
        "0.5",
    )


class Child(Model):
    """An effect that each particle fires. A child with no `burst` or `rate` gives one particle."""

    effect: Emitter = key(INNER_EFFECT, REQUIRED, "The effect that each particle fires.", "crackle")
    on: ChildTrigger | float = key(
        strings.word_or(ChildTrigger, numeric.SHARE),
        "death",
        "When the child fires: at the parent's birth, at its death, all through its flight, or at "
        "a fraction of its life.",
        "flight",
    )
    rate: float | None = key(
        numeric.number(0, 10_000),
        None,
        "How many times a second each parent fires the child. It needs `on: flight`.",
        "60",
        unset="30, or the `rate` of a stream that follows its parent",
    )
    chance: float = key(numeric.SHARE, 1.0, "The probability that each firing happens.", "0.3")
    inherit_velocity: float = key(
        _INHERITED_VELOCITY,
        0.0,
        "The fraction of the parent's velocity that the child keeps.",
        "0.2",
    )
    rate_curve: Curve | None = key(
        numeric.curve(1),
        None,
        "A curve that multiplies `rate` over the parent's life.",
        "{0: 1, 1: 0.2}",
    )

    def conflicts(self) -> Iterator[tuple[str, str]]:
        if self.on != "flight":
            for name in self.written_among("rate", "rate_curve"):
                yield name, f"`{name}` is for a child that fires in flight; add `on: flight`"


LAUNCH = or_words(mapping(Launch), dict.fromkeys(ON_WORDS, Launch()), "`true`")


class Emitter(Model):
    """An emitter defines an effect: how particles are born, how they move and how they look."""

    description: str = key(
        strings.LABEL,
        "",
        "One line that describes the effect. It is not inherited through `like`.",
        "A slow golden rain",
    )
    position: Position | None = key(
        numeric.POSITION,
        None,
        "Where the effect fires when the cue gives no position.",
        "[0.5, 1]",
        unset="`[0.5, 0.4]`",
    )

    # The shot
    launch: Launch | None = key(
        or_none(LAUNCH), None, "The rocket that carries the effect up.", "{rise: 1.5}"
    )
    sound: tuple[Sound, ...] = key(
        or_off(list_of(mapping(Sound, short_for="name")), ()),
        (),
        "The sounds that the effect makes.",
        "[burst, {name: crackle, delay: 1.2}]",
    )
    flash: float = key(
        numeric.STRENGTH,
        0.0,
        "The strength of the flash when the effect fires. An ordinary shell has 1.",
        "1",
    )
    smoke: float = key(
        numeric.STRENGTH, 0.0, "How much smoke the particles leave; 1 is normal.", "0.5"
    )
    parts: tuple[Emitter, ...] = key(
        or_off(list_of(INNER_EFFECT), ()),
        (),
        "More effects that are fired once, together with this one.",
        "[ring, {burst: 30, speed: 90}]",
    )
    delay: Range = key(
        times.LENGTHS,
        ZERO,
        "The wait between the firing and the start of the effect. With a range, each particle "
        "waits for its own time, and the parts wait for the shortest. With `per_shot`, the "
        "particles and parts all wait for the same time.",
        "0.2",
    )

    # Emission
    rate: Range = key(
        numeric.span(0, limits.PARTICLES),
        ZERO,
        "The number of particles per second. With a range, one value is picked for each firing.",
        "200",
    )
    burst: Range = key(
        numeric.Bounded(0, limits.PARTICLES, whole=True).range_kind(),
        ZERO,
        "The number of particles that are born at once. With a range, one value is picked for each "
        "firing.",
        "80..150",
    )
    burst_every: float | None = key(
        or_none(times.PERIOD),
        None,
        "Repeats the burst, with this time from one burst to the next.",
        "0.5",
        unset="one burst",
    )
    emit_for: float | None = key(
        or_none(times.LENGTH),
        None,
        "How long a `rate`, `burst_every` or `restart` continues.",
        "3",
        unset="until the cue's `until`; 1 s for a child",
    )
    restart: bool = key(
        strings.FLAG,
        False,
        "Whether each particle of the burst is born again at the source when it dies. It keeps the "
        "length of its life, and all its other random values are picked again.",
        "true",
    )
    max_particles: int | None = key(
        or_none(numeric.count(1, limits.PARTICLES)),
        None,
        "The largest number of particles from one firing that are alive at once, not counting "
        "parts and children. Emission is reduced evenly to fit, assuming the longest `life`.",
        "500",
    )
    thin_below: float = key(
        numeric.STRENGTH,
        0.0,
        "When the cue's `scale` is below this value, the effect has fewer particles in proportion, "
        "down to a fifth, and each is larger and brighter. This gives a small shell a few bold "
        "stars instead of many fine ones.",
        "1",
    )
    orbit: Orbit | None = key(
        or_none(mapping(Orbit)),
        None,
        "Moves the emitter in a circle. Parts that have no orbit of their own move with it, and a "
        "part with a `delay` follows that far behind.",
        "{radius: 60, speed: 720}",
    )

    # Birth
    shape: BirthShape = key(
        strings.one_of(BirthShape),
        "point",
        "The area in which particles are born. A cone is a jet in one direction.",
        "cone",
    )
    radius: Range = key(
        numeric.LENGTH, ZERO, "The radius of the circle, or of the cone's mouth, in units.", "20"
    )
    box: Vector = key(
        numeric.EXTENT,
        ZERO_VECTOR,
        "The width and height of the rectangle, in units. One number gives a square. A 16:9 "
        "frame is 1920 units wide.",
        "[800, 10]",
    )
    cone_angle: float = key(
        numeric.number(0, 180),
        15.0,
        "The angle between the cone's axis and its side, in degrees.",
        "8",
    )
    angle: Range | None = key(
        or_none(numeric.DEGREES),
        None,
        "The direction of flight in degrees, where 0 is right and 90 is up. With a `pattern`, it "
        "is the direction of the pattern's top.",
        "60..120",
        unset="every direction; 90 for a cone or a pattern",
    )
    speed: Range = key(
        numeric.SIGNED_LENGTH, ZERO, "The speed at birth, in units/s.", "{per_shot: 150..280}"
    )
    speed_jitter: float = key(
        numeric.SHARE, 0.0, "The fraction by which each particle's speed varies.", "0.15"
    )
    lopsided: Range = key(
        numeric.span(0, 1),
        ZERO,
        "How uneven a burst is, as a fraction of its radius. An uneven burst is not quite round, "
        "and its stars are dense in some places and sparse in others. With a range, one value is "
        "picked for each burst.",
        "0.05..0.15",
    )
    missing: Range = key(
        numeric.span(-1, 1),
        ZERO,
        "The fraction of a burst that fails to light, all in one ragged sector. With a range, one "
        "value is picked for each burst, and a value below 0 leaves the burst whole.",
        "-0.1..0.1",
    )
    velocity: Vector = key(
        numeric.DOWNWARD,
        ZERO_VECTOR,
        "A velocity that is added to each particle at birth, in units/s.",
        "[0, -120]",
    )
    spread: Spread = key(
        strings.one_of(Spread),
        "even",
        "How a burst fills space. With `even`, each particle flies in any direction at its "
        "`speed`.",
        "sphere",
    )
    pattern: BurstPattern | None = key(
        or_none(PATTERN),
        None,
        "A figure that the burst opens into. It replaces `spread`.",
        "M 0 -1 L 1 1 L -1 1 Z",
    )
    tilt: Range | None = key(
        or_none(numeric.DEGREES),
        None,
        "The angle in degrees by which a burst is tipped away from the viewer; at 90 it is seen "
        "from the edge. It tips about an axis that is within 35° of level. With a range, one value "
        "is picked for each burst.",
        "20..60",
        unset="`0`",
    )
    life: Range = key(times.LIFE, ONE, "How long a particle lives.", "1.2..2.1")

    # Motion
    gravity: Vector = key(
        numeric.DOWNWARD,
        ZERO_VECTOR,
        "The acceleration in units/s². A single number pulls downward.",
        "260",
    )
    drag: Range = key(
        numeric.span(0, 1000),
        ZERO,
        "How quickly the air slows a particle to the speed of the wind, in 1/s.",
        "1.2",
    )
    thrust: Range = key(
        numeric.SIGNED_LENGTH,
        ZERO,
        "The acceleration in the direction in which the particle is flying, in units/s².",
        "400",
    )
    wander: Range = key(
        numeric.LENGTH,
        ZERO,
        "The largest random acceleration on each axis, in units/s². It changes 7 times a second.",
        "300",
    )
    noise: Noise | None = key(
        or_none(mapping(Noise, short_for="strength")),
        None,
        "A swirling flow of air that carries the particles.",
        "{strength: 60, frequency: 0.005}",
    )
    space: Space = key(
        strings.one_of(Space),
        "world",
        "With `world`, particles stay behind when the emitter moves. With `local`, they move with "
        "its `path`, rocket or `orbit`, and feel no wind or forces.",
        "local",
    )
    floor: Floor | None = key(
        or_none(mapping(Floor, short_for="y")),
        None,
        "A level surface that particles bounce on.",
        "{y: 0.95, bounce: 0.4}",
    )
    rotation: Range = key(
        numeric.DEGREES, ZERO, "The sprite's angle at birth, in degrees anticlockwise.", "0..360"
    )
    spin: Range = key(
        numeric.TURN_RATE, ZERO, "How fast the sprite turns, in degrees/s.", "-180..180"
    )
    flutter: Range = key(
        numeric.FREQUENCY, ZERO, "How many times a second the sprite tumbles.", "1..3"
    )

    # Appearance
    size: Range = key(_SIZE, exactly(4), "The diameter at birth, in units.", "3..5")
    size_jitter: float = key(
        numeric.SHARE,
        0.0,
        "The fraction by which each particle's size and brightness vary together. Its children "
        "vary in the same way.",
        "0.3",
    )
    end_size: Range | None = key(
        or_none(_SIZE), None, "The diameter at death, in units.", "0", unset="`size`"
    )
    size_easing: Easing = key(
        _EASING, "linear", "How the size changes from `size` to `end_size`.", "in"
    )
    size_curve: Curve | None = key(
        or_none(numeric.curve(100)),
        None,
        "A curve that multiplies `size` over the particle's life. It replaces `end_size`.",
        "{0: 0, 0.1: 1, 1: 0.3}",
    )
    color: ColorChoice | None = key(
        colors.CHOICE,
        None,
        "The colour of the particles.",
        "[red, gold]",
        unset="the parent's colour; otherwise `random`, or white for a picture",
    )
    core_color: Stop | None = key(
        or_none(colors.STOP), None, "The colour of the middle of a particle.", "white"
    )
    core_at: CoreAt = key(
        strings.one_of(CoreAt),
        "center",
        "Whether the core of a solid sprite moves with the sprite or stays where it was born.",
        "birth",
    )
    end_color: Stop | None = key(
        or_none(colors.STOP), None, "The colour at death.", "color 30%", unset="`color`"
    )
    color_easing: Easing = key(
        _EASING, "linear", "How the colour changes from `color` to `end_color`.", "out"
    )
    gradient: Gradient | None = key(
        or_none(colors.GRADIENT),
        None,
        "The colour over the particle's life. It replaces `end_color`.",
        '{0: white, 0.2: color, 1: "#3330"}',
    )
    hue_jitter: float = key(
        numeric.number(0, 180),
        0.0,
        "The number of degrees by which each particle's hue varies, in either direction.",
        "20",
    )
    brightness: Range = key(
        numeric.span(0, 1000), ONE, "A factor that multiplies a particle's light.", "0.8..1.5"
    )
    brightness_curve: Curve | None = key(
        or_none(numeric.curve(100)),
        None,
        "A curve that multiplies `brightness` over the particle's life.",
        "{0: 2, 0.1: 1, 1: 0}",
    )
    halo: float = key(
        numeric.STRENGTH,
        0.0,
        "The strength of a soft flame that streams behind the particle, as a fraction of the "
        "particle's own light. The flame is twice as wide as the particle, and shows the colour of "
        "a star whose middle burns white.",
        "0.5",
    )
    twinkle: float = key(numeric.SHARE, 0.0, "How strongly the light flickers.", "0.6")
    strobe: Range = key(
        numeric.FREQUENCY,
        ZERO,
        "How many times a second the particle blinks. It is lit for 30% of each blink.",
        "5..8",
    )
    strobe_from: float = key(
        numeric.SHARE, 0.0, "The fraction of the particle's life at which blinking starts.", "0.4"
    )
    sprite: SpriteName | SpriteSheet = key(
        strings.word_or(SpriteName, mapping(SpriteSheet)),
        "glow",
        "What a particle looks like. A `flame` points along its flight, becomes more ragged as it "
        "flies faster, and has folds in its `core_color`. The `handle` of a torch and the `bowl` "
        "of a lamp are pictures.",
        "diamond",
    )
    outline: Outline | None = key(
        or_none(mapping(Outline)),
        None,
        "A halo around a solid sprite.",
        "{width: 2, color: orange}",
    )
    blend: Blend = key(
        strings.one_of(Blend), "add", "How a particle combines with what is behind it.", "normal"
    )
    layer: int | None = key(
        numeric.LAYER,
        None,
        "Higher layers are drawn in front.",
        "1",
        unset="the parent's layer, or 0",
    )
    trails: EffectTrails | Literal[False] | None = key(
        or_off(mapping(EffectTrails, short_for="mode"), False),
        None,
        "The trails of this effect alone. A picture sprite does not take the scene's `fade` "
        "trails; if you give it a trail, it is a history trail in its `color`.",
        "{mode: history}",
        unset="the scene's `trails`",
    )
    children: tuple[Child, ...] = key(
        or_off(list_of(mapping(Child, short_for="effect")), ()),
        (),
        "Effects that each of the particles fires.",
        "[{effect: {life: 0.4}, on: flight}]",
    )

    # Whether `position` comes from the catalogue. Only such a position moves with the horizon.
    has_default_position: bool = False

    @cached_property
    def digest(self) -> str:
        """A hash of all the keys. Comparing hashes avoids walking through nested parts again."""
        values = tuple(getattr(self, key.field) for key in self.keys.values())
        return blake2b(repr(values).encode(), digest_size=16).hexdigest()

    @property
    def picture(self) -> SpriteSheet | None:
        """The sprite's picture, from the user or the catalogue. It is None for a drawn shape."""
        if self.sprite in PACKAGED_SPRITES:
            return SpriteSheet(image=catalog.FOLDER / "sprites" / f"{self.sprite}.svg")
        return self.sprite if isinstance(self.sprite, SpriteSheet) else None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Emitter) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"Emitter({self.digest})"


BLANK = Emitter()  # Every key has its default.
