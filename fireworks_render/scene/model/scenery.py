"""The `scenery` key: a place, the user's own photo, or the horizon of a background."""

from collections.abc import Iterator
from dataclasses import field, replace
from fractions import Fraction
from pathlib import Path
from typing import Literal

from fireworks_render import catalog
from fireworks_render.errors import Location, blaming
from fireworks_render.geometry import Point
from fireworks_render.scene.kinds import frame, numeric, strings
from fireworks_render.scene.kinds.context import Context
from fireworks_render.scene.kinds.kind import Kind, any_of, or_switch, or_words, reference
from fireworks_render.scene.kinds.mappings import Model, build, key
from fireworks_render.scene.model.settings import Background
from fireworks_render.scene.syntax.nodes import Node, Scalar, Table, as_table
from fireworks_render.scene.uses import Use
from fireworks_render.scene.values import AspectRatio

PlaceName = Literal["harbour", "lake", "city", "mountains"]

HIGHEST_HORIZON = 0.1  # This share of the frame, at least, is left for the sky.
# `water: true` gives this roughness where the place has no water. It is rougher than the lake's.
USUAL_ROUGHNESS = 0.6
NEARLY_SQUARE = Fraction(6, 5)  # A photo whose sides are within this ratio gets a square frame.
UNANALYSED_HORIZON = 0.75  # This is a photo's horizon until the photo has been analysed.
_DEFAULT_ROUGHNESS_MARKER = -1.0  # This stands for `water: true` until the place is known.

_HORIZON = numeric.Bounded(
    HIGHEST_HORIZON, 1, hint="; it is a fraction of the height from the top, such as 0.75"
)


class Scenery(Model):
    """The landscape that the fireworks are in. See [Scenery](scenery.md)."""

    place: PlaceName | None = key(
        strings.one_of(PlaceName),
        None,
        "The built-in landscape to draw.",
        "lake",
        unset="none: the background is the place",
    )
    photo: Path | None = key(
        strings.PICTURE,
        None,
        "An outdoor photo, taken by day or by night. The fireworks go behind everything in it that "
        "is not sky. See [Your own photo](photos.md).",
        "street.jpg",
        unset="none",
    )
    mask: Path | None = key(
        strings.PICTURE,
        None,
        "A picture whose colours mark the sky, water, walls and people in the `photo`. "
        "`fwrender mask` writes one. With a mask, no model is needed.",
        "street-mask.png",
        unset="found by the model",
    )
    night: bool | None = key(
        or_words(strings.FLAG, {"auto": None}, "`auto`"),
        None,
        "Whether to turn the `photo` into night.",
        "true",
        unset="`auto`: unless it is night already",
    )
    focus: Point | None = key(
        numeric.FOCUS,
        None,
        "The point of the `photo` that a crop keeps.",
        "[0.3, 0.6]",
        unset="`auto`: the crop keeps the sky, heads, the skyline and water",
    )
    horizon: float = key(
        _HORIZON.single_kind(),
        1.0,
        "The height of the horizon, as a fraction of the frame from the top. Over a picture or "
        "video it is a fraction of that picture, so it stays right in every shape of frame.",
        "0.7",
        unset="the place's or the photo's own; required without either",
    )
    water: float | None = key(
        or_switch(numeric.SHARE, _DEFAULT_ROUGHNESS_MARKER, None),
        None,
        "Whether there is water below the horizon. A number gives its roughness, where 0 is a "
        "mirror and 1 is a harbour.",
        "0.3",
        unset="the place's or the photo's own; `false` without either",
    )
    lights: float = key(numeric.STRENGTH, 1.0, "The brightness of windows and lamps.", "0.5")
    seed: str = key(
        frame.SEED,
        "",
        "A seed for the landscape alone. It gives a place another skyline and sky, and a photo "
        "another sky and other lit windows.",
        "7",
        unset="the scene's",
    )
    has_own_sky: bool = False  # Whether the scenery draws the sky, in place of a `background`.
    follows_picture: bool = False  # Whether `horizon` is a fraction of the background picture.
    # These locations are kept for errors that are found later, when the two files are opened.
    photo_location: Location = field(default=Location("scenery"), compare=False, repr=False)
    mask_location: Location = field(default=Location("scenery"), compare=False, repr=False)

    @property
    def has_own_land(self) -> bool:
        """Whether the scenery is a place or a photo. Otherwise the `background` shows the land."""
        return bool(self.place or self.photo)

    def conflicts(self) -> Iterator[tuple[str, str]]:
        if self.place and self.photo:
            yield "photo", "a `photo` is used in place of a `place`; remove one of them"
        if not self.photo:
            for name in self.written_among("mask", "night", "focus"):
                yield name, f"`{name}` is for a `photo`; add one, or remove it"
        if self.has_own_land:
            return
        if not self.is_written("horizon"):
            remedy = "add a `place`, a `photo`, or your background's horizon, as `horizon: 0.7`"
            yield "horizon", remedy
        for name in self.written_among("lights", "seed"):
            yield name, f"`{name}` is for a `place` or a `photo`; add one, or remove it"

    def completed(self, seed: str, background: Background | None) -> "Scenery":
        """Fill in defaults from the place and the scene. `background` is None if not written."""
        recipe = catalog.place_recipe(self.place) if self.place else {"horizon": UNANALYSED_HORIZON}
        water = self.water if self.is_written("water") else recipe.get("water")
        if water == _DEFAULT_ROUGHNESS_MARKER:
            water = recipe.get("water", USUAL_ROUGHNESS)
        has_picture_background = bool(background and (background.image or background.video))
        return replace(
            self,
            horizon=self.horizon if self.is_written("horizon") else recipe["horizon"],
            water=water,
            seed=self.seed or seed,
            has_own_sky=self.has_own_land and not background,
            follows_picture=has_picture_background
            and self.is_written("horizon")
            and not self.photo,
        )

    def photo_shape(self) -> AspectRatio:
        """Return the shape of frame that suits the photo. Raises SceneError for a bad photo."""
        from fireworks_render.media.pictures import picture_size  # Pillow is slow to import.

        assert self.photo
        with blaming(self.photo_location):
            width, height = picture_size(self.photo)
        if max(width, height) <= NEARLY_SQUARE * min(width, height):
            return AspectRatio(Fraction(1))
        return AspectRatio(frame.WIDE if width > height else 1 / frame.WIDE)


def _read_scenery(node: Node, context: Context) -> Scenery:
    if isinstance(node, Scalar):
        text = context.text(node, "a place or a photo", Use.PICTURE)
        is_file = "." in text or "/" in text
        node = Table.holding("photo" if is_file else "place", node)
    scenery = build(Scenery, node, context)
    locations = as_table(node).locations
    return replace(
        scenery,
        photo_location=locations.values.get("photo", locations.whole),
        mask_location=locations.values.get("mask", locations.whole),
    )


SCENERY = Kind(
    "[mapping](#scenery), or just its `place` or `photo`",
    any_of(reference("Scenery"), Scenery.keys["place"].kind.schema, {"type": "string"}),
    _read_scenery,
)
