"""The model of an effect: an emitter, and the parts, children and rocket that hang from it."""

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
    lambda node, context: context.read_inner_effect(node, context),
)
_INHERITED_VELOCITY = numeric.number(-10, 10)
_SIZE = numeric.span(0, 10_000)
_EASING = strings.one_of(Easing)


class Launch(Model):
    """The rocket that carries a shell up. Its flight is solved backwards from the burst."""

    origin: Position | None = key(
        numeric.POSITION,
        None,
        "Where it leaves from.",
        "[0.5, 1]",
        unset="below the burst, on the horizon or just under the frame",
        name="from",
    )
    rise: Range | None = key(
        times.BoundedTime(0.01, 60).range(),
        None,
        "How long it flies.",
        "1.2..1.6",
        unset="0.3 to 3 s by the height; 1.3 s to the middle of a wide frame",
    )
    tail: Emitter = key(
        INNER_EFFECT,
        cast("Emitter", None),  # Until `with_tail` has filled it in.
        "The effect that it carries as it rises.",
        "sparkler",
        unset="`rocket`",
    )
    inherit_velocity: float = key(
        _INHERITED_VELOCITY,
        0.0,
        "The share of its velocity over the last 0.12 s that the stars keep.",
        "0.5",
    )


class Child(Model):
    """An effect that each particle fires. One with no `burst` or `rate` gives one particle."""

    effect: Emitter = key(INNER_EFFECT, REQUIRED, "What is fired.", "crackle")
    on: ChildTrigger | float = key(
        strings.word_or(ChildTrigger, numeric.SHARE),
        "death",
        "When: at birth, at death, all through flight, or at a share of life.",
        "flight",
    )
    rate: float | None = key(
        numeric.number(0, 10_000),
        None,
        "Firings per second from each parent, for `on: flight`.",
        "60",
        unset="30, or the `rate` of a stream that follows its parent",
    )
    chance: float = key(numeric.SHARE, 1.0, "The probability of each firing.", "0.3")
    inherit_velocity: float = key(
        _INHERITED_VELOCITY, 0.0, "The share of the parent's velocity that it keeps.", "0.2"
    )
    rate_curve: Curve | None = key(
        numeric.curve(1), None, "Multiplies `rate` over the parent's life.", "{0: 1, 1: 0.2}"
    )

    def conflicts(self) -> Iterator[tuple[str, str]]:
        if self.on != "flight":
            for name in self.says("rate", "rate_curve"):
                yield name, f"`{name}` is for a child that fires in flight; add `on: flight`"


LAUNCH = or_words(mapping(Launch), dict.fromkeys(ON_WORDS, Launch()), "`true`")


class Emitter(Model):
    """An effect. A range is drawn for each particle, and `{per_shot: 1..2}` once for the shot."""

    description: str = key(
        strings.LABEL,
        "",
        "One line about the effect, which `like` does not pass on.",
        "A slow golden rain",
    )
    position: Position | None = key(
        numeric.POSITION,
        None,
        "Where it fires when the cue gives no position.",
        "[0.5, 1]",
        unset="`[0.5, 0.4]`",
    )

    # The shot
    launch: Launch | None = key(
        or_none(LAUNCH), None, "The rocket that carries it up.", "{rise: 1.5}"
    )
    sound: tuple[Sound, ...] = key(
        or_off(list_of(mapping(Sound, short_for="name")), ()),
        (),
        "The sounds that it makes.",
        "[burst, {name: crackle, delay: 1.2}]",
    )
    flash: float = key(
        numeric.STRENGTH, 0.0, "The strength of the flash as it fires; 1 is a shell's.", "1"
    )
    smoke: float = key(
        numeric.STRENGTH, 0.0, "How much lit smoke its particles leave; 1 is normal.", "0.5"
    )
    parts: tuple[Emitter, ...] = key(
        or_off(list_of(INNER_EFFECT), ()),
        (),
        "More effects, fired once with it.",
        "[ring, {burst: 30, speed: 90}]",
    )
    delay: Range = key(
        times.LENGTHS,
        ZERO,
        "The wait from the burst or firing until it starts. A range scatters its particles' "
        "births; its parts wait for the low end, or for the same draw with `per_shot`.",
        "0.2",
    )

    # Emission
    rate: Range = key(
        numeric.span(0, limits.PARTICLES),
        ZERO,
        "Particles per second. A range is drawn once for each firing.",
        "200",
    )
    burst: Range = key(
        numeric.Bounded(0, limits.PARTICLES, whole=True).range(),
        ZERO,
        "Particles born at once. A range is drawn once for each firing.",
        "80..150",
    )
    burst_every: float | None = key(
        or_none(times.PERIOD),
        None,
        "The time from one burst to the next.",
        "0.5",
        unset="one burst",
    )
    emit_for: float | None = key(
        or_none(times.LENGTH),
        None,
        "How long a `rate`, `burst_every` or `restart` goes on.",
        "3",
        unset="until the cue's `until`; 1 s for a child",
    )
    restart: bool = key(
        strings.FLAG,
        False,
        "Whether each particle of the burst is reborn at the source as it ends. It keeps its "
        "length of life, and draws all else anew.",
        "true",
    )
    max_particles: int | None = key(
        or_none(numeric.count(1, limits.PARTICLES)),
        None,
        "The most particles of one firing alive at once, not counting parts and children. "
        "Emission is thinned evenly to fit, by the longest `life`.",
        "500",
    )
    thin_below: float = key(
        numeric.STRENGTH,
        0.0,
        "Under this `scale`, a burst, stream or tail has fewer particles in proportion, down to a "
        "fifth, each larger and brighter. So a small shell has few stars, and not fine ones.",
        "1",
    )
    orbit: Orbit | None = key(
        or_none(mapping(Orbit)),
        None,
        "Moves the emitter in a circle, with those parts that have no orbit of their own. A part "
        "with a `delay` follows that far behind.",
        "{radius: 60, speed: 720}",
    )

    # Birth
    shape: BirthShape = key(
        strings.one_of(BirthShape),
        "point",
        "Where particles are born; a cone is a directed jet.",
        "cone",
    )
    radius: Range = key(
        numeric.LENGTH, ZERO, "The radius of a circle, or of a cone's mouth, in units.", "20"
    )
    box: Vector = key(
        numeric.EXTENT,
        ZERO_VECTOR,
        "The rectangle's width and height in units; one number is both.",
        "[800, 10]",
    )
    cone_angle: float = key(numeric.number(0, 180), 15.0, "The cone's half-angle, in degrees.", "8")
    angle: Range | None = key(
        or_none(numeric.DEGREES),
        None,
        "The direction of flight in degrees: 0 right, 90 up. It turns the top of a `pattern`.",
        "60..120",
        unset="all round; 90 for a cone or pattern",
    )
    speed: Range = key(
        numeric.SIGNED_LENGTH, ZERO, "Speed at birth, in units/s.", "{per_shot: 150..280}"
    )
    speed_jitter: float = key(
        numeric.SHARE, 0.0, "The share by which each particle's speed varies.", "0.15"
    )
    lopsided: Range = key(
        numeric.span(0, 1),
        ZERO,
        "The share of its radius by which a burst is out of round, its stars bunched here and "
        "sparse there. A range is drawn once for each burst.",
        "0.05..0.15",
    )
    missing: Range = key(
        numeric.span(-1, 1),
        ZERO,
        "The share of a burst that fails to light, all in one ragged sector. A range is drawn "
        "once for each burst, and a draw below 0 leaves it whole.",
        "-0.1..0.1",
    )
    velocity: Vector = key(
        numeric.DOWNWARD,
        ZERO_VECTOR,
        "Added to each particle's velocity at birth, in units/s.",
        "[0, -120]",
    )
    spread: Spread = key(
        strings.one_of(Spread),
        "even",
        "How a burst fills space; `even` is any direction at the drawn speed.",
        "sphere",
    )
    pattern: BurstPattern | None = key(
        or_none(PATTERN),
        None,
        "A figure that the burst opens into, in place of `spread`.",
        "M 0 -1 L 1 1 L -1 1 Z",
    )
    tilt: Range | None = key(
        or_none(numeric.DEGREES),
        None,
        "Degrees by which a burst is tipped away from the viewer, about an axis within 35° of "
        "level; 90 is edge on. A range is drawn once for each burst.",
        "20..60",
        unset="`0`",
    )
    life: Range = key(times.LIFE, ONE, "How long a particle lives.", "1.2..2.1")

    # Motion
    gravity: Vector = key(
        numeric.DOWNWARD, ZERO_VECTOR, "Acceleration in units/s²; one number pulls down.", "260"
    )
    drag: Range = key(
        numeric.span(0, 1000),
        ZERO,
        "How fast a particle takes on the air's velocity, in 1/s.",
        "1.2",
    )
    thrust: Range = key(
        numeric.SIGNED_LENGTH,
        ZERO,
        "Acceleration along the particle's own heading, in units/s².",
        "400",
    )
    wander: Range = key(
        numeric.LENGTH,
        ZERO,
        "The most random acceleration on each axis, in units/s². It changes 7 times a second.",
        "300",
    )
    noise: Noise | None = key(
        or_none(mapping(Noise, short_for="strength")),
        None,
        "A swirling flow that carries particles.",
        "{strength: 60, frequency: 0.005}",
    )
    space: Space = key(
        strings.one_of(Space),
        "world",
        "Whether particles stay behind or ride with the shot's `path`, rocket or `orbit`. Local "
        "ones feel no wind or forces.",
        "local",
    )
    floor: Floor | None = key(
        or_none(mapping(Floor, short_for="y")),
        None,
        "A level that particles bounce on.",
        "{y: 0.95, bounce: 0.4}",
    )
    rotation: Range = key(
        numeric.DEGREES, ZERO, "The sprite's angle at birth, in degrees anticlockwise.", "0..360"
    )
    spin: Range = key(
        numeric.TURN_RATE, ZERO, "How fast the sprite turns, in degrees/s.", "-180..180"
    )
    flutter: Range = key(numeric.FREQUENCY, ZERO, "How fast the sprite tumbles, in Hz.", "1..3")

    # Appearance
    size: Range = key(_SIZE, exactly(4), "Diameter at birth, in units.", "3..5")
    size_jitter: float = key(
        numeric.SHARE,
        0.0,
        "The share by which each particle's size and brightness vary together, and with them "
        "those of its children.",
        "0.3",
    )
    end_size: Range | None = key(
        or_none(_SIZE), None, "Diameter at death, in units.", "0", unset="`size`"
    )
    size_easing: Easing = key(_EASING, "linear", "How size moves to `end_size`.", "in")
    size_curve: Curve | None = key(
        or_none(numeric.curve(100)),
        None,
        "Multiplies `size` over life, in place of `end_size`.",
        "{0: 0, 0.1: 1, 1: 0.3}",
    )
    color: ColorChoice | None = key(
        colors.CHOICE,
        None,
        "The particles' own colour.",
        "[red, gold]",
        unset="the parent's; else `random`, or white for a picture",
    )
    core_color: Stop | None = key(
        or_none(colors.STOP), None, "The colour of a particle's middle.", "white"
    )
    core_at: CoreAt = key(
        strings.one_of(CoreAt),
        "center",
        "Whether a solid sprite's core moves with it or stays where it was born.",
        "birth",
    )
    end_color: Stop | None = key(
        or_none(colors.STOP), None, "The colour at death.", "color 30%", unset="`color`"
    )
    color_easing: Easing = key(_EASING, "linear", "How colour moves to `end_color`.", "out")
    gradient: Gradient | None = key(
        or_none(colors.GRADIENT),
        None,
        "Colour over life, in place of `end_color`.",
        '{0: white, 0.2: color, 1: "#3330"}',
    )
    hue_jitter: float = key(
        numeric.number(0, 180),
        0.0,
        "Degrees by which each particle's hue varies, either way.",
        "20",
    )
    brightness: Range = key(
        numeric.span(0, 1000), ONE, "Multiplies a particle's light.", "0.8..1.5"
    )
    brightness_curve: Curve | None = key(
        or_none(numeric.curve(100)),
        None,
        "Multiplies `brightness` over life.",
        "{0: 2, 0.1: 1, 1: 0}",
    )
    halo: float = key(
        numeric.STRENGTH,
        0.0,
        "Light in a soft flame, twice as wide as the particle and streaming behind it, as a share "
        "of the particle's own. It keeps the colour of a star whose middle burns white.",
        "0.5",
    )
    twinkle: float = key(numeric.SHARE, 0.0, "How deeply the light flickers.", "0.6")
    strobe: Range = key(
        numeric.FREQUENCY, ZERO, "Blinks per second, each lit for 30% of the time.", "5..8"
    )
    strobe_from: float = key(
        numeric.SHARE, 0.0, "The share of life at which blinking starts.", "0.4"
    )
    sprite: SpriteName | SpriteSheet = key(
        strings.word_or(SpriteName, mapping(SpriteSheet)),
        "glow",
        "What a particle looks like. A `flame` points along its flight, is torn the more the "
        "faster it flies, and has folds in its `core_color`. A torch's `handle` and a lamp's "
        "`bowl` are pictures.",
        "diamond",
    )
    outline: Outline | None = key(
        or_none(mapping(Outline)), None, "A halo round a solid sprite.", "{width: 2, color: orange}"
    )
    blend: Blend = key(
        strings.one_of(Blend), "add", "How a particle combines with what is behind it.", "normal"
    )
    layer: int | None = key(
        numeric.LAYER, None, "Higher layers are drawn in front.", "1", unset="the parent's, or 0"
    )
    trails: EffectTrails | Literal[False] | None = key(
        or_off(mapping(EffectTrails, short_for="mode"), False),
        None,
        "Trails for this effect alone. A picture takes no `fade` from the scene, and any trail "
        "that it is given is a history trail in its `color`.",
        "{mode: history}",
        unset="the scene's",
    )
    children: tuple[Child, ...] = key(
        or_off(list_of(mapping(Child, short_for="effect")), ()),
        (),
        "Effects that its particles fire.",
        "[{effect: {life: 0.4}, on: flight}]",
    )

    has_default_position: bool = False  # It is the catalogue's, so it moves with the horizon.

    @cached_property
    def digest(self) -> str:
        """Stands for all the keys, so that a part that is used many times is visited once."""
        values = tuple(getattr(self, key.field) for key in self.keys.values())
        return blake2b(repr(values).encode(), digest_size=16).hexdigest()

    @property
    def picture(self) -> SpriteSheet | None:
        """Its sprite, if that is a picture: the user's own or a packaged one."""
        if self.sprite in PACKAGED_SPRITES:
            return SpriteSheet(image=catalog.FOLDER / "sprites" / f"{self.sprite}.svg")
        return self.sprite if isinstance(self.sprite, SpriteSheet) else None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Emitter) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"Emitter({self.digest})"


BLANK = Emitter()  # Every key at its default.
