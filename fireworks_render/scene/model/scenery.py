"""The `scenery` key: a place, or the horizon of the user's own picture."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from fireworks_render import catalog
from fireworks_render.scene.kinds import frame, numeric, strings
from fireworks_render.scene.kinds.kind import or_switch
from fireworks_render.scene.kinds.mappings import Model, key
from fireworks_render.scene.model.settings import Background

PlaceName = Literal["harbour", "lake", "city", "mountains"]

HIGHEST_HORIZON = 0.1  # Of the frame. Any higher would leave no sky to fire into.
USUAL_ROUGHNESS = 0.6  # For `water: true` where no place gives one: between a lake and a harbour.
_ANY_WATER = -1.0  # `water: true`, until the place is known.

_HORIZON = numeric.Bounded(
    HIGHEST_HORIZON, 1, why="; it is a share of the height, from the top: 0.75 leaves most as sky"
)


class Scenery(Model):
    """Where the fireworks are. See [Scenery](scenery.md)."""

    place: PlaceName | None = key(
        strings.one_of(PlaceName),
        None,
        "A landscape to draw.",
        "lake",
        unset="none: the background is the place",
    )
    horizon: float = key(
        _HORIZON.one(),
        1.0,
        "Its height, as a share of the frame from the top. Over a picture or video it is a share "
        "of that picture, so it holds in every shape.",
        "0.7",
        unset="the place's own; required without one",
    )
    water: float | None = key(
        or_switch(numeric.SHARE, _ANY_WATER, None),
        None,
        "Whether there is water below the horizon, or its roughness: 0 is a mirror, 1 a harbour.",
        "0.3",
        unset="the place's own; `false` without one",
    )
    lights: float = key(numeric.STRENGTH, 1.0, "The strength of windows and lamps.", "0.5")
    seed: str = key(frame.SEED, "", "Another skyline.", "7", unset="the scene's")
    has_own_sky: bool = False  # The place's sky is drawn: no background replaces it.
    follows_picture: bool = False  # `horizon` is a share of the background, not of the frame.

    def conflicts(self) -> Iterator[tuple[str, str]]:
        if self.place:
            return
        if not self.says("horizon"):
            yield "horizon", "add a `place`, or the `horizon` of your background, as `horizon: 0.7`"
        for name in self.says("lights", "seed"):
            yield name, f"`{name}` is for a `place`; add one, or remove it"

    def completed(self, seed: str, background: Background | None) -> "Scenery":
        """With what the place and the scene decide. `background` is None if none is written."""
        own = catalog.place_recipe(self.place) if self.place else {}
        water = self.water if self.says("water") else own.get("water")
        if water == _ANY_WATER:
            water = own.get("water", USUAL_ROUGHNESS)
        is_pictured = bool(background and (background.image or background.video))
        return replace(
            self,
            horizon=self.horizon if self.says("horizon") else own["horizon"],
            water=water,
            seed=self.seed or seed,
            has_own_sky=bool(self.place) and not background,
            follows_picture=is_pictured and bool(self.says("horizon")),
        )
