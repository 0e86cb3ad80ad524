"""Reading a place's list of sites, and having the builders fill each."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from fireworks_render.scenery.builders import buildings, lamps, land, piers, props, trees
from fireworks_render.scenery.profiles import Array
from fireworks_render.scenery.randoms import Randoms
from fireworks_render.scenery.shapes import Air, Drawing
from fireworks_render.scenery.sites import Site
from fireworks_render.scenery.stage import Stage
from fireworks_render.show.rng import Rng

Recipe = Mapping[str, Any]

BUILDERS: dict[str, Callable[..., None]] = {
    builder.__name__: builder
    for builder in (
        *(buildings.buildings, lamps.lamps, piers.pier, props.props),
        *(trees.conifers, trees.broadleaves, land.rocks, land.reeds, land.mist),
    )
}
SCATTER_KEYS = ("every", "count", "within", "up", "aside", "profile", "clumps", "even")


def populate(sites: Sequence[Recipe], stage: Stage, air: Air, rng: Rng) -> Array:
    """All their shapes, from far to near."""
    drawing = Drawing(air, Randoms(rng, 0))
    for index, recipe in enumerate(sites):
        own = rng.of(index)
        keys = dict(_chosen(recipe, own))
        things, shade = keys.pop("things", ()), keys.pop("ground", None)
        site = Site(stage, own, **keys)
        if shade is not None:
            land.add_ground(drawing, site, shade)
        for number, thing in enumerate(things):
            _build(drawing, site, _chosen(thing, own.of(number)), own.of(number))
    return drawing.far_to_near()


def _chosen(recipe: Recipe, rng: Rng) -> Recipe:
    """The seed picks among `one_of`. An empty choice is nothing."""
    return rng.pick(recipe["one_of"], "choice") if "one_of" in recipe else recipe


def _build(drawing: Drawing, site: Site, thing: Recipe, rng: Rng) -> None:
    if not thing:
        return
    keys = dict(thing)
    spots = site.scatter(rng, **{name: keys.pop(name) for name in SCATTER_KEYS if name in keys})
    BUILDERS[keys.pop("build")](drawing, spots, Randoms(rng.of("things"), len(spots.x)), **keys)
