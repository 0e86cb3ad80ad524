"""Planning `slideshow` cues: photos that are shown in turn, each arriving with a burst."""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from statistics import median

from fireworks_render.errors import Problem, SceneError, blaming, gather
from fireworks_render.geometry import Box
from fireworks_render.media.picture_files import check_decodes
from fireworks_render.music import Song
from fireworks_render.randomness import Rng
from fireworks_render.scene import Rgba, SlideshowCue
from fireworks_render.show.choreography.extents import extent_of
from fireworks_render.show.cues.planned import PlanContext, PlannedCue, Reserved, Shown
from fireworks_render.show.cues.rockets import longest_rise
from fireworks_render.show.cues.text_cues import CAPTION_LAYER, FORMED_DEPTH, centered
from fireworks_render.show.shots import Caption, Shot
from fireworks_render.show.systems.bounds import most_alive

USUAL_SECONDS = 4.0  # How long each photo is shown if nothing sets the end.
SHORTEST_SECONDS = 1.0  # A photo that is shown for less than this is gone before it is seen.
DISSOLVE_SECONDS = 0.5
# A photo starts to appear this long before its beat, so that it is clearly there on the beat.
EARLY_SECONDS = 0.15
ZOOM_PER_SECOND = 0.016  # A share of the full size.
MOST_ZOOM = 0.12
# When an arrival is moved onto a bar line, a photo keeps at least this share of its time.
LEAST_SLOT_SHARE = 0.45

HEIGHT_SHARE = 0.62  # The default height, as a share of the frame's.
USUAL_ASPECT = 1.5  # `show` cues leave room for a photo of this shape, whatever the real ones are.
# Bursts take turns to the left and the right. These are shares of the usual photo's size.
BURST_ASIDE = 0.3
BURST_ABOVE = 0.1
BURST_RADIUS = 0.62


class PlannedSlideshow(PlannedCue[SlideshowCue]):
    """Each photo is a caption that slowly grows. A shell bursts behind it as it arrives."""

    def __init__(self, cue: SlideshowCue, rng: Rng, context: PlanContext) -> None:
        super().__init__(cue, rng, context)
        sky = context.sky
        self._start = rng.draw(cue.at, "at")
        self._center = sky.point(cue.position or centered(FORMED_DEPTH, sky), rng)
        height = rng.draw(cue.height, "height") if cue.height else HEIGHT_SHARE * sky.height
        self._height = height * rng.draw(cue.scale, "scale")
        self._end, self._last_photo_stays = self.sequence_end(
            self._start, USUAL_SECONDS * len(cue.slideshow)
        )
        song = context.scene.song if context.scene.sync else None
        self._arrivals = arrival_times(len(cue.slideshow), self._start, self._end, song)
        self._burst = context.flattener.flatten(cue.burst, cue.color)
        self._set_bounds()

    def _set_bounds(self) -> None:
        self.first = self._arrivals[0]
        self.last = self._arrivals[-1]
        self.shot_count = len(self._arrivals)
        self.systems = (self._burst,)
        self.lead = EARLY_SECONDS
        launch = self.cue.burst.launch
        if launch:
            self.systems += (self.tail_system(launch),)
            self.lead = max(self.lead, longest_rise(launch))
        longest_photo = max(end - start for start, end in pairwise([*self._arrivals, self._end]))
        burst_seconds = max(system.reach_when_stopped(0) for system in self.systems)
        self.reach = max(longest_photo + DISSOLVE_SECONDS, burst_seconds) + self.context.afterglow
        self.light_ends = max(self._end, self.last + self._burst.light_reach)
        bursts_at_once = min(self.shot_count, math.ceil(burst_seconds / SHORTEST_SECONDS))
        self.most_alive = most_alive(self._burst) * bursts_at_once

    def check(self) -> None:
        photos = self.cue.slideshow
        needed = SHORTEST_SECONDS * len(photos)
        available = round(self._end - self._start, 3)
        if available < needed:
            message = (
                f"{len(photos):,} photos need at least {needed:,.0f} s, but they have "
                f"{available:.1f} s; add {math.ceil(needed - available):,} s or more with `until` "
                "or --duration, or use fewer photos"
            )
            raise SceneError(Problem(message, self.cue.location_of("slideshow")))
        self.check_sprites("launch")
        gather(self._check_photo, photos)

    def _check_photo(self, photo: Path) -> None:
        with blaming(self.cue.location_of("slideshow")):
            check_decodes(photo)

    def fire(self, earliest: float, latest: float) -> Iterator[Shot | Caption]:
        for number in self._arriving(earliest, latest):
            yield self._slide(number)
            yield from self._burst_behind(number)

    def shown(self, start: float, end: float) -> Iterator[Shown]:
        for number in self._arriving(start - self.reach, end + EARLY_SECONDS):
            yield Shown.of_caption(self._slide(number))

    def reserved(self, start: float, end: float) -> Iterator[Reserved]:
        if self.first <= end and self._end > start:
            yield Reserved(self.first, self._end, *self._usual_box())

    def _arriving(self, earliest: float, latest: float) -> range:
        """Return the numbers of the photos that arrive between two times."""
        return range(bisect_left(self._arrivals, earliest), bisect_right(self._arrivals, latest))

    def _usual_box(self) -> Box:
        limits = self.context.subject(
            self.cue.slideshow[0], self.cue, self._height, self._center
        ).limits
        height = min(limits.height, limits.max_height)
        return Box.around(self._center, min(USUAL_ASPECT * height, limits.max_width), height)

    def _slide(self, number: int) -> Caption:
        cue = self.cue
        start = self._arrivals[number] - EARLY_SECONDS
        if number + 1 < len(self._arrivals):
            stop = self._arrivals[number + 1] - EARLY_SECONDS + DISSOLVE_SECONDS
        elif self._last_photo_stays:
            stop = self._end + DISSOLVE_SECONDS  # It fades only after the clip has ended.
        else:
            stop = self._end
        growth = min(ZOOM_PER_SECOND * (stop - start), MOST_ZOOM)
        return Caption(
            subject=self.context.subject(cue.slideshow[number], cue, self._height, self._center),
            key=self.rng.of(number, "photo").key,
            start=start,
            stop=stop,
            end=stop + self.context.afterglow,
            center=self._center,
            color=Rgba(1.0, 1.0, 1.0),
            layer=CAPTION_LAYER if cue.layer is None else cue.layer,
            fade=DISSOLVE_SECONDS,
            first_scale=1 - growth,
        )

    def _burst_behind(self, number: int) -> Iterator[Shot]:
        box = self._usual_box()
        side = 1 if number % 2 else -1
        x = self._center[0] + side * BURST_ASIDE * box.width
        y = self._center[1] - BURST_ABOVE * box.height
        radius = BURST_RADIUS * max(box.width, box.height)
        at = self._arrivals[number]
        shell = self.shot(self._burst, self.rng.of(number), at, (x, y), math.inf)
        shell = replace(shell, scale=radius / extent_of(self.cue.burst).radius)
        return self.launched(shell, self.cue.burst.launch)


def arrival_times(count: int, start: float, end: float, song: Song | None) -> list[float]:
    """Return when each photo arrives. They share the time evenly, as nearly as the music allows."""
    slot_seconds = max(end - start, 0) / count  # Each photo gets one slot.
    snap_times = _snap_times(song, slot_seconds) if song else ()
    # The first photo waits for a bar line or a beat, and all then share the time that is left.
    first_snap = next(
        (snap_time for snap_time in snap_times if snap_time >= start - EARLY_SECONDS), math.inf
    )
    arrivals = [first_snap if first_snap - start < slot_seconds else start]
    slot_seconds = max(end - arrivals[0], 0) / count
    for number in range(1, count):
        even_time = arrivals[0] + number * slot_seconds
        index = bisect_left(snap_times, even_time)
        nearby = snap_times[max(index - 1, 0) : index + 1]
        snap_time = min(nearby, key=lambda time: abs(time - even_time), default=math.inf)
        is_near = abs(snap_time - even_time) <= (1 - LEAST_SLOT_SHARE) * slot_seconds
        leaves_time_for_previous = snap_time - arrivals[-1] >= LEAST_SLOT_SHARE * slot_seconds
        arrivals.append(snap_time if is_near and leaves_time_for_previous else even_time)
    return arrivals


def _snap_times(song: Song, slot_seconds: float) -> Sequence[float]:
    """Return the times of the bar lines, or of the beats if each photo has less time than a bar."""
    bar_lengths = [after - before for before, after in pairwise(song.bars)]
    if bar_lengths and median(bar_lengths) <= slot_seconds:
        return song.bars
    return [beat.time for beat in song.beats]
