"""Planning `credits` cues: names in columns, on as many pages as they need."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate

from fireworks_render.errors import Problem, SceneError, blaming
from fireworks_render.figures.name_pages import paginate
from fireworks_render.figures.subjects import Subject
from fireworks_render.geometry import Box
from fireworks_render.randomness import Rng
from fireworks_render.scene import CreditsCue
from fireworks_render.show.cues.planned import PlanContext, PlannedCue, Reserved, Shown
from fireworks_render.show.cues.text_cues import CAPTION_LAYER, FORMED_DEPTH, centered, one_color
from fireworks_render.show.shots import Caption

NAME_HEIGHT = 64.0  # Units. The letters are then 18 pixels in size in a 360p video.
SECONDS_PER_NAME = 0.2  # People scan a page for a name, and do not read every one.
LEAST_PAGE_SECONDS = 1.5  # Even a page with few names stays for this long.
DEFAULT_TIME_FACTOR = 1.5  # If no end is set, a page stays for this many times its minimum.


class PlannedCredits(PlannedCue[CreditsCue]):
    """Each page is a caption. The pages share the time in proportion to their name counts."""

    def __init__(self, cue: CreditsCue, rng: Rng, context: PlanContext) -> None:
        super().__init__(cue, rng, context)
        self._center = context.sky.point(cue.position or centered(FORMED_DEPTH, context.sky), rng)
        with blaming(cue.location_of("credits")):
            pages = self._pages()
        least_durations = [self._least_seconds(page) for page in pages]
        self._needed_seconds = math.fsum(least_durations)
        start = rng.draw(cue.at, "at")
        end, last_page_stays = self.sequence_end(start, DEFAULT_TIME_FACTOR * self._needed_seconds)
        self._available_seconds = max(end - start, 0)
        time_scale = self._available_seconds / self._needed_seconds
        starts = [
            start + time_scale * seconds
            for seconds in accumulate(least_durations[:-1], initial=0.0)
        ]
        # A last page that stays on screen has its fade after the clip's end.
        last_stop = end + cue.fade if last_page_stays else end
        stops = [*starts[1:], last_stop]
        self._captions = list(map(self._caption, pages, starts, stops))
        self.first = starts[0]
        self.last = starts[-1]
        self.reach = max(caption.end - caption.start for caption in self._captions)
        self.light_ends = end

    def _pages(self) -> list[Subject]:
        cue = self.cue
        height = self.rng.draw(cue.height, "height") if cue.height else NAME_HEIGHT
        height *= self.rng.draw(cue.scale, "scale")
        empty_page = self.context.subject("", cue, height, self._center)
        return [
            replace(
                empty_page,
                content="\n".join(page.names),
                lettering=replace(empty_page.lettering, rows=page.rows),
            )
            for page in paginate(cue.credits, empty_page.lettering)
        ]

    def _least_seconds(self, page: Subject) -> float:
        name_count = len(str(page.content).splitlines())
        return max(SECONDS_PER_NAME * name_count, LEAST_PAGE_SECONDS) + 2 * self.cue.fade

    def _caption(self, page: Subject, start: float, stop: float) -> Caption:
        return Caption(
            subject=page,
            key=self.rng.key,
            start=start,
            stop=stop,
            end=stop + self.context.afterglow,
            center=self._center,
            color=one_color(self.cue.color, self.rng),
            layer=CAPTION_LAYER if self.cue.layer is None else self.cue.layer,
            fade=self.cue.fade,
        )

    def check(self) -> None:
        needed = math.ceil(round(self._needed_seconds, 3) * 10) / 10  # Rounded up to a tenth.
        available = self._available_seconds
        if round(available, 3) < round(self._needed_seconds, 3):
            message = (
                f"{len(self.cue.credits):,} names need at least {needed:,g} s to be read, but they "
                f"have {available:.1f} s; add {math.ceil(needed - available):,} s with "
                "`until` or --duration"
            )
            raise SceneError(Problem(message, self.cue.location_of("credits")))

    def fire(self, earliest: float, latest: float) -> Iterator[Caption]:
        return (caption for caption in self._captions if earliest <= caption.start <= latest)

    def shown(self, start: float, end: float) -> Iterator[Shown]:
        return map(Shown.of_caption, self.fire(start - self.reach, end))

    def reserved(self, start: float, end: float) -> Iterator[Reserved]:
        """Reserve the measured size of each page, since its size limits allow the whole frame."""
        for page in self.shown(start, end):
            if page.end > start:
                yield Reserved(page.start, page.end, *Box.around(page.center, *page.subject.size))
