"""Reading a place's list of sites, and calling the builders that fill each site.

A *site* is a stretch of land or water. Its `things` are the trees, buildings and so on upon it.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from fireworks_render.randomness import Rng
from fireworks_render.scenery.builders import branches, buildings, lamps, land, piers, props, trees
from fireworks_render.scenery.profiles import Array
from fireworks_render.scenery.randoms import Randoms
from fireworks_render.scenery.shapes import Atmosphere, Drawing
from fireworks_render.scenery.sites import Site
from fireworks_render.scenery.viewport import Viewport

Recipe = Mapping[str, Any]  # A mapping from a place's file in the catalogue.

BUILDERS: dict[str, Callable[..., None]] = {
    "branches": branches.branches,
    "broadleaves": trees.broadleaves,
    "buildings": buildings.buildings,
    "conifers": trees.conifers,
    "lamps": lamps.lamps,
    "mist": land.mist,
    "pier": piers.pier,
    "props": props.props,
    "reeds": land.reeds,
    "rocks": land.rocks,
}
# These keys of a thing go to `Site.scatter`, and the others go to its builder.
SCATTER_KEYS = ("every", "count", "within", "up", "aside", "profile", "clumps", "even")


def populate(sites: Sequence[Recipe], view: Viewport, air: Atmosphere, rng: Rng) -> Array:
    """Return the shapes of all the sites, from far to near."""
    drawing = Drawing(air, Randoms(rng, 0))
    for recipe, site_rng in chosen(sites, rng):
        keys = dict(recipe)
        things = keys.pop("things", ())
        ground_shade = keys.pop("ground", None)
        site = Site(view, site_rng, **keys)
        if ground_shade is not None:
            land.add_ground(drawing, site, ground_shade)
        for thing, thing_rng in chosen(things, site_rng):
            _build(drawing, site, thing, thing_rng)
    return drawing.far_to_near()


def chosen(entry: Recipe | Sequence[Recipe], rng: Rng) -> Iterator[tuple[Recipe, Rng]]:
    """Yield every recipe in a list, each with its own rng. The seed picks from each `one_of`."""
    if not isinstance(entry, Mapping):
        for index, item in enumerate(entry):
            yield from chosen(item, rng.of(index))
    elif "one_of" in entry:
        yield from chosen(rng.pick(entry["one_of"], "choice"), rng)
    elif entry:  # An empty mapping is the choice to draw nothing.
        yield entry, rng


def _build(drawing: Drawing, site: Site, thing: Recipe, rng: Rng) -> None:
    keys = dict(thing)
    builder = BUILDERS[keys.pop("build")]
    scatter_keys = {name: keys.pop(name) for name in SCATTER_KEYS if name in keys}
    spots = site.scatter(rng, **scatter_keys)
    builder(drawing, spots, Randoms(rng.of("things"), len(spots.x)), **keys)
