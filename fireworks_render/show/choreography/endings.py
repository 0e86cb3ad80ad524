"""The time of a show's last salvo."""

import math

from fireworks_render.music import Song
from fireworks_render.scene import Scene, ShowCue
from fireworks_render.show.choreography.beat_grid import BEAT, MOMENT, beat_grid_of
from fireworks_render.show.cues.planned import PlanContext

DEFAULT_SECONDS = 10.0  # A show lasts this long if nothing else ends it.
CLOSING_SECONDS = 4.6  # A show that runs to the end leaves this long for its last salvo to fade.
CLOSING_SHARE = 0.45  # The fading takes at most this share of a short show.
SNAP_SECONDS = 1.5  # The salvo moves by up to this much to meet a bar line or a big moment.
SNAP_DIVISOR = 3  # In a short show, the salvo moves by at most a third of the time before it.
LEAST_FADE_SECONDS = 1.5  # A salvo on a song's last hit needs this long before the scene ends.
# The sky may be empty for this long after the music, while the last salvo and its smoke fade.
LONGEST_DARK_SECONDS = 10.0
# The sky may be empty for this long before the time given by `until`, or before a loop restarts.
LONGEST_PAUSE_SECONDS = 3.0
APPLAUSE_LOUDNESS = 0.1  # Sound after the music counts as applause if it is louder than this.


def fills_scene(cue: ShowCue, scene: Scene) -> bool:
    """Return whether a show runs to the end of the scene."""
    return cue.until == math.inf or (cue.until is None and scene.duration is not None)


def last_salvo(cue: ShowCue, start: float, context: PlanContext) -> float:
    """Return when a show's last salvo bursts.

    A show that fills a loop has no salvo. For that show, return the end of the loop.
    """
    scene = context.scene
    runs_to_end = fills_scene(cue, scene)
    song = scene.song
    synced_song = song if scene.sync else None  # Shots meet the beat only if `sync` is on.
    end = context.end_for(start) if runs_to_end else math.inf
    if runs_to_end and scene.loop:
        return end
    if cue.until is not None and not runs_to_end:
        beat_time = beat_grid_of(synced_song).nearest(cue.until, BEAT) if synced_song else None
        return cue.until if beat_time is None else beat_time
    if cue.show == "music" and song:
        if early_music_stop(cue, start, context) is None:
            hit = _last_hit(synced_song) if synced_song else None
            if hit is not None and start < hit <= end - LEAST_FADE_SECONDS:
                return hit
            end = min(end, song.end + LEAST_FADE_SECONDS)
        elif not runs_to_end:
            end = song.end
    if math.isfinite(end):
        time = end - min(CLOSING_SECONDS, (end - start) * CLOSING_SHARE)
    elif runs_to_end:
        return end  # The scene's duration is still being worked out.
    else:
        time = start + DEFAULT_SECONDS
    largest_move = min(SNAP_SECONDS, (time - start) / SNAP_DIVISOR)
    if not synced_song:
        return time
    beat_time = beat_grid_of(synced_song).strongest(time - largest_move, time + largest_move, time)
    return time if beat_time is None else beat_time


def early_music_stop(cue: ShowCue, start: float, context: PlanContext) -> float | None:
    """Return the time at which the music stops, or None if the show ends soon after the music."""
    scene = context.scene
    song = scene.song
    if song is None:
        return None
    hit = _last_hit(song)
    stop = max(song.music_end if hit is None else hit, start)
    if fills_scene(cue, scene):
        end = context.end_for(start)
        longest_gap = LONGEST_PAUSE_SECONDS if scene.loop else LONGEST_DARK_SECONDS
        show_outlasts_music = longest_gap < end - stop < math.inf
    elif cue.until is not None:
        show_outlasts_music = cue.until - stop > LONGEST_PAUSE_SECONDS
    else:
        has_long_tail = song.end - song.music_end > LONGEST_DARK_SECONDS
        show_outlasts_music = (
            has_long_tail and song.loudness(song.music_end, song.end) > APPLAUSE_LOUDNESS
        )
    return stop if show_outlasts_music else None


def _last_hit(song: Song) -> float | None:
    hits = [moment.time for moment in song.moments if moment.kind == "last_hit"]
    return beat_grid_of(song).nearest(hits[-1], MOMENT) if hits else None
