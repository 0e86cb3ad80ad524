"""What a time may refer to besides seconds: the scene's music, and its end."""

import math
from dataclasses import dataclass, field
from fractions import Fraction

from fireworks_render.errors import AlreadyReportedError, Location, blaming
from fireworks_render.music import Playback
from fireworks_render.music.rulers import Ruler, Unit, exact
from fireworks_render.scene.syntax.nodes import Node


@dataclass(frozen=True)
class Clock:
    """Converts beats, bars, `peak` and `end` to seconds.

    Each method takes the node that is being read, so that an error can point at it.
    """

    playback: Playback | None = None
    duration: Fraction | None = None  # This is None for `duration: auto`.
    # A wrong `music` or `duration` is already reported, so a time that needs it adds no message.
    music_is_wrong: bool = False
    duration_is_wrong: bool = False
    location: Location = field(default=Location("music"), compare=False)  # Where the song is named.

    def ruler(self, unit: Unit, node: Node) -> Ruler:
        playback = self._playback(node, f"{unit}s need")
        with blaming(self.location):
            if playback.grid:
                return playback.grid[unit]
        raise node.refusal(
            f"{playback.file.name} has no steady beat to count; "
            "give the music a `bpm` or a file of `beats`, or write this time in seconds"
        )

    def time_of(self, number: Fraction, unit: Unit, node: Node) -> Fraction:
        """Return the time of a numbered beat or bar, which must be within the song."""
        ruler = self.ruler(unit, node)
        playback = self._playback(node, f"{unit}s need")
        time = ruler.time_of(number)
        if playback.loops:
            return time
        with blaming(self.location):
            end = playback.end
        # The line that closes the song's last bar may come after its sound has ended.
        if time > end + self.ruler("bar", node).step:
            last_number = math.floor(ruler.number_at(exact(end)))
            raise node.refusal(
                f"{playback.file.name} ends in {unit} {last_number}; write an earlier "
                f"{unit} or a time in seconds, or give the music `loop: true`"
            )
        return time

    def peak(self, node: Node) -> Fraction:
        playback = self._playback(node, "`peak` needs")
        if playback.peak_at is not None:
            return playback.peak_at
        with blaming(self.location):
            song = playback.song
        peak = song.peak(0, float(self.duration or song.end))
        if peak is None:
            raise node.refusal(
                "nothing stands out in this part of the song, so it has no `peak`; "
                "write a time in seconds instead"
            )
        return exact(peak)

    def end(self, node: Node) -> Fraction:
        if self.duration_is_wrong:
            raise AlreadyReportedError
        if self.duration is None:
            raise node.refusal(
                "counting from `end` needs the scene's length; add one, as in `duration: 20`"
            )
        return self.duration

    def _playback(self, node: Node, message_start: str) -> Playback:
        """Return the song. With no song, raise an error that starts, for example, "bars need"."""
        if self.music_is_wrong:
            raise AlreadyReportedError
        if self.playback is None:
            raise node.refusal(f"{message_start} a song; add `music: song.mp3`")
        return self.playback
