"""The still parts of a place: its sky, its land, and what flat water would show of them."""

from fireworks_render.scenery.place import Layer, Place, build_place

__all__ = ["Layer", "Place", "build_place"]
