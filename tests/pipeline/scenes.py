"""A small real scene."""

import fireworks_render as fw

SPARKS = {"burst": 300, "spread": "disc", "speed": 700, "life": 1.5, "size": 14, "color": "rainbow"}


def tiny(**keys):
    timeline = [{"at": 0.1, "effect": "sparks", "position": [0.5, 0.5]}]
    defaults = {"size": "64x36", "duration": 1, "fps": 10, "sound": False}
    return fw.load(defaults | {"effects": {"sparks": SPARKS}, "timeline": timeline} | keys)


def loud(**keys):
    return tiny(sound=True, timeline=[{"at": 0.3, "effect": "peony", "launch": False}], **keys)


def names(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*"))
