"""Reading a place's list of sites, and having the builders fill each."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from fireworks_render.randomness import Rng
from fireworks_render.scenery.builders import branches, buildings, lamps, land, piers, props, trees
from fireworks_render.scenery.profiles import Array
from fireworks_render.scenery.randoms import Randoms
from fireworks_render.scenery.shapes import Atmosphere, Drawing
from fireworks_render.scenery.sites import Site
from fireworks_render.scenery.viewport import Viewport

Recipe = Mapping[str, Any]

BUILDERS: dict[str, Callable[..., None]] = {
    builder.__name__: builder
    for builder in (
        *(buildings.buildings, lamps.lamps, piers.pier, props.props),
        *(branches.branches, trees.conifers, trees.broadleaves, land.rocks, land.reeds, land.mist),
    )
}
SCATTER_KEYS = ("every", "count", "within", "up", "aside", "profile", "clumps", "even")


def populate(sites: Sequence[Recipe], view: Viewport, air: Atmosphere, rng: Rng) -> Array:
    """All their shapes, from far to near."""
    drawing = Drawing(air, Randoms(rng, 0))
    for recipe, own in chosen(sites, rng):
        keys = dict(recipe)
        things, shade = keys.pop("things", ()), keys.pop("ground", None)
        site = Site(view, own, **keys)
        if shade is not None:
            land.add_ground(drawing, site, shade)
        for thing, things_own in chosen(things, own):
            _build(drawing, site, thing, things_own)
    return drawing.far_to_near()


def chosen(entry: Recipe | Sequence[Recipe], rng: Rng) -> Iterator[tuple[Recipe, Rng]]:
    """All of a list, and what the seed picks from each `one_of`. An empty choice is nothing."""
    if not isinstance(entry, Mapping):
        for index, item in enumerate(entry):
            yield from chosen(item, rng.of(index))
    elif "one_of" in entry:
        yield from chosen(rng.pick(entry["one_of"], "choice"), rng)
    elif entry:
        yield entry, rng


def _build(drawing: Drawing, site: Site, thing: Recipe, rng: Rng) -> None:
    keys = dict(thing)
    spots = site.scatter(rng, **{name: keys.pop(name) for name in SCATTER_KEYS if name in keys})
    BUILDERS[keys.pop("build")](drawing, spots, Randoms(rng.of("things"), len(spots.x)), **keys)
