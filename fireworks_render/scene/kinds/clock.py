"""What a time may refer to besides seconds: the scene's music, and its end."""

from dataclasses import dataclass, field
from fractions import Fraction

from fireworks_render.errors import Place, SceneError
from fireworks_render.music import Playback
from fireworks_render.music.rulers import Ruler, Unit, exact
from fireworks_render.scene.problems import blaming
from fireworks_render.scene.syntax.nodes import Node


@dataclass(frozen=True)
class Clock:
    """Its methods refuse the node that asks for what is not there."""

    playback: Playback | None = None
    duration: Fraction | None = None  # If one is written.
    # These problems have been told, so a time that depends on them fails without another.
    music_is_wrong: bool = False
    duration_is_wrong: bool = False
    place: Place = field(default=Place("music"), compare=False)  # Of the song's file name.

    def ruler(self, unit: Unit, node: Node) -> Ruler:
        playback = self._playback(node, f"{unit}s need")
        with blaming(self.place):
            if playback.grid:
                return playback.grid[unit]
        raise node.refusal(
            f"{playback.file.name} has no steady beat to count; "
            "give the music a `bpm` or a file of `beats`, or write this time in seconds"
        )

    def peak(self, node: Node) -> Fraction:
        with blaming(self.place):
            song = self._playback(node, "`peak` needs").song
        peak = song.peak(0, float(self.duration or song.end))
        if peak is None:
            raise node.refusal(
                "nothing stands out in the music that is heard; write a time instead"
            )
        return exact(peak)

    def end(self, node: Node) -> Fraction:
        if self.duration_is_wrong:
            raise SceneError
        if self.duration is None:
            raise node.refusal("counting from `end` needs a length; add, say, `duration: 20`")
        return self.duration

    def _playback(self, node: Node, who_needs: str) -> Playback:
        if self.music_is_wrong:
            raise SceneError
        if self.playback is None:
            raise node.refusal(f"{who_needs} a song; add `music: song.mp3`")
        return self.playback
