"""The time of a show's last salvo."""

import math

from fireworks_render.music import Song
from fireworks_render.scene import Scene, ShowCue
from fireworks_render.show.choreography.beat_grid import BEAT, MOMENT, beat_grid_of
from fireworks_render.show.cues.planned import PlanContext

DEFAULT_SECONDS = 10.0  # A show lasts this long if nothing else ends it.
CLOSING_SECONDS = 4.6  # A show that runs to the end leaves this long for its last salvo to fade.
CLOSING_SHARE = 0.45  # A short show leaves only this share of its time.
SNAP_SECONDS = 1.5  # The salvo moves by up to this much to meet a bar line or a big moment.
SHORTEST_CLOSE = 1.5  # A salvo on a song's last hit needs this many seconds before the scene ends.
# The sky may be empty for this long after the music, while the last salvo and its smoke fade.
LONGEST_DARK_SECONDS = 10.0
LONGEST_PAUSE_SECONDS = 3.0  # This is the limit before a written `until`, or the seam of a loop.
APPLAUSE_LOUDNESS = 0.1  # What follows the music is more than an echo if it is this loud.


def fills_scene(cue: ShowCue, scene: Scene) -> bool:
    """Return whether a show runs to the end of the scene."""
    return cue.until == math.inf or (cue.until is None and scene.duration is not None)


def last_salvo(cue: ShowCue, start: float, context: PlanContext) -> float:
    """Return when a show's last salvo bursts.

    A show that fills a loop has no salvo. For that show, return the end of the loop.
    """
    scene = context.scene
    fills = fills_scene(cue, scene)
    song = scene.song if scene.sync else None
    end = context.end_for(start) if fills else math.inf
    if fills and scene.loop:
        return end
    if cue.until is not None and not fills:
        on_beat = beat_grid_of(song).nearest(cue.until, BEAT) if song else None
        return cue.until if on_beat is None else on_beat
    if cue.show == "music" and scene.song and music_stops_early(cue, start, context) is not None:
        end = end if fills else scene.song.end
    elif cue.show == "music" and scene.song:
        hit = _last_hit(song) if song else None
        if hit is not None and start < hit <= end - SHORTEST_CLOSE:
            return hit
        end = min(end, scene.song.end + SHORTEST_CLOSE)
    if math.isfinite(end):
        time = end - min(CLOSING_SECONDS, (end - start) * CLOSING_SHARE)
    elif fills:
        return end  # The scene's duration is still being worked out.
    else:
        time = start + DEFAULT_SECONDS
    reach = min(SNAP_SECONDS, (time - start) / 3)
    on_beat = beat_grid_of(song).strongest(time - reach, time + reach, time) if song else None
    return time if on_beat is None else on_beat


def music_stops_early(cue: ShowCue, start: float, context: PlanContext) -> float | None:
    """Return when the music stops, if the show must go on for long after that. Otherwise None."""
    scene = context.scene
    song = scene.song
    if song is None:
        return None
    hit = _last_hit(song)
    stop = max(song.music_end if hit is None else hit, start)
    if fills_scene(cue, scene):
        end = context.end_for(start)
        longest_gap = LONGEST_PAUSE_SECONDS if scene.loop else LONGEST_DARK_SECONDS
        goes_on = longest_gap < end - stop < math.inf
    elif cue.until is not None:
        goes_on = cue.until - stop > LONGEST_PAUSE_SECONDS
    else:
        is_long = song.end - song.music_end > LONGEST_DARK_SECONDS
        goes_on = is_long and song.loudness(song.music_end, song.end) > APPLAUSE_LOUDNESS
    return stop if goes_on else None


def _last_hit(song: Song) -> float | None:
    hits = [moment.time for moment in song.moments if moment.kind == "last_hit"]
    return beat_grid_of(song).nearest(hits[-1], MOMENT) if hits else None
