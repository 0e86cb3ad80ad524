"""Finding a picture's horizon in the frame."""

from dataclasses import replace
from fractions import Fraction

from fireworks_render.errors import Problem, SceneError
from fireworks_render.scene import Scene
from fireworks_render.scene.model.scenery import HIGHEST_HORIZON


def with_framed_horizon(scene: Scene, aspect: Fraction, picture: tuple[int, int] | None) -> Scene:
    """The scene with its horizon as a share of the frame. `picture` is the background's size."""
    scenery = scene.scenery
    if not (scenery and scenery.follows_picture and picture):
        return scene
    # The picture is centred, and this many frames high.
    at_full_width = float(aspect / Fraction(*picture))
    height = max(at_full_width, 1) if scene.background.fit == "cover" else min(at_full_width, 1)
    horizon = min(0.5 + (scenery.horizon - 0.5) * height, 1.0)
    if horizon < HIGHEST_HORIZON - 1e-9:
        message = (
            "a frame of this shape crops away the picture's sky; "
            "use a taller `size`, or `fit: contain` on the background"
        )
        raise SceneError(Problem(message, scene.place_of("scenery")))
    return replace(scene, scenery=replace(scenery, horizon=horizon, follows_picture=False))
