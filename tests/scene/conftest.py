import pytest

from fireworks_render.errors import SceneError
from fireworks_render.scene import load

TIMELINE = "\ntimeline: [{at: 1, effect: peony}]\n"


class Desk:
    """Writes scenes into a folder and loads them."""

    def __init__(self, folder):
        self.folder = folder

    def write(self, name, content=b""):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def scene(self, text, vars=None, **overrides):
        """A scene with no timeline is given one."""
        text += "" if "timeline" in text else TIMELINE
        return load(self.write("scene.yaml", text), vars, **overrides)

    def cue(self, keys, before=""):
        return self.scene(f"{before}\ntimeline:\n  - {{{keys}}}\n").timeline[0]

    def emitter(self, keys, before=""):
        return self.cue(f"at: 0, effect: {{burst: 1, {keys}}}", before).effect

    def problems(self, text, vars=None, **overrides):
        with pytest.raises(SceneError) as caught:
            self.scene(text, vars, **overrides)
        return caught.value.problems

    def problem(self, text, vars=None, **overrides):
        (problem,) = self.problems(text, vars, **overrides)
        return problem


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)
