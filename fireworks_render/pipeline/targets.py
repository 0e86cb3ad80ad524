"""From a scene, outputs and options to exactly what each file will hold. Nothing is drawn here."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from fireworks_render.encode.formats import FORMATS, Encoding
from fireworks_render.errors import log, refusal
from fireworks_render.pipeline import framing
from fireworks_render.pipeline.destinations import Destination, find_destination
from fireworks_render.pipeline.outputs import Output, check_clashes, read_output
from fireworks_render.pipeline.request import Options, Request
from fireworks_render.scene import Pixels, Scene
from fireworks_render.scene.problems import gather
from fireworks_render.show.plan import Plan, plan

Kind = Literal["clip", "sequence", "still", "sheet"]
Names = Sequence[str | os.PathLike[str]]

SHEET_TILES = 16
SHEET_TILE_PX = 270  # A tile's short side, which makes a landscape sheet as wide as a 1080p frame.


@dataclass(frozen=True)
class Target:
    """One output, with everything about it decided."""

    output: Output
    kind: Kind
    plan: Plan
    encoding: Encoding
    frames: Sequence[int]
    is_highlight: bool = False  # Whether the scene's `highlight` chose the frames.

    @property
    def span(self) -> tuple[Fraction, Fraction]:
        """From the start of its first frame to the end of its last, in seconds."""
        return self.frames[0] / self.encoding.fps, (self.frames[-1] + 1) / self.encoding.fps

    @property
    def seconds(self) -> Fraction:
        start, end = self.span
        return end - start


def choose_targets(scene: Scene, names: Names, request: Request) -> tuple[Target, ...]:
    """Raises SceneError with whatever is wrong with the scene or any output."""
    outputs = gather(read_output, names)
    check_clashes(outputs, scene.files)
    at_picks_pictures = any(not (o.format.moving or o.is_sequence) for o in outputs)
    _check_selection(request, at_picks_pictures)
    planned = plan(_reshaped(scene, request.destination))

    def choose(output: Output) -> Target:
        _check_format(output, scene, request)
        kind = _kind(output, request)
        own = replace(request, at=None) if at_picks_pictures and kind != "still" else request
        is_timed = any(time is not None for time in (request.at, request.start, request.end))
        passage = None if is_timed else planned.highlight
        if passage and (output.format.shows_highlight or kind == "still"):
            own = replace(own, start=passage.start, end=passage.end)
            return replace(_target(output, kind, planned, own), is_highlight=kind == "clip")
        return _target(output, kind, planned, own)

    return gather(choose, outputs)


def default_extension(options: Options) -> str:
    if options.get("at") is not None or options.get("contact_sheet"):
        return "png"
    place = options.get("destination")
    return ((place and find_destination(place).formats) or ["mp4"])[0]


def _reshaped(scene: Scene, destination: Destination) -> Scene:
    if destination.size is None:
        return scene
    size = Pixels(*destination.size)
    if isinstance(scene.size, Pixels) and scene.size != size:
        log.warning("%s takes %dx%d, which replaces the scene's size", destination.name, *size)
    return scene.changed(size=size)


def _kind(output: Output, request: Request) -> Kind:
    if output.format.moving:
        return "clip"
    if output.is_sequence:
        return "sequence"
    return "sheet" if request.contact_sheet else "still"


def _check_selection(request: Request, has_picture: bool) -> None:
    if request.contact_sheet and request.at is not None:
        raise refusal("--at", "a contact sheet shows many times; narrow it with --from and --to")
    if request.contact_sheet and not has_picture:
        raise refusal("--contact-sheet", "a contact sheet is one picture; add -o sheet.png")
    if request.at is not None and (request.start is not None or request.end is not None):
        raise refusal("--at", "give --at for a still, or --from and --to for a part, not both")


def _check_format(output: Output, scene: Scene, request: Request) -> None:
    format, destination = output.format, request.destination
    if destination.formats and format.name not in destination.formats:
        accepted = " or ".join(f".{name}" for name in destination.formats)
        raise refusal(output.name, f"{destination.name} takes {accepted}")
    if scene.background.transparent and not format.alpha:
        with_alpha = ", ".join(f".{name}" for name, other in FORMATS.items() if other.alpha)
        raise refusal(
            output.name,
            f".{format.name} cannot be transparent; use one of {with_alpha}, or --background black",
        )
    if request.max_bytes and (output.is_sequence or output.path is None):
        raise refusal(output.name, "a size limit needs a single file, not a sequence or stdout")


def _target(output: Output, kind: Kind, plan: Plan, request: Request) -> Target:
    size = framing.frame_size(plan, output.format)
    if kind == "sheet" and min(size) > SHEET_TILE_PX:
        size = framing.with_short_side(plan.aspect, SHEET_TILE_PX)
    _check_size(output, size)
    fps = _rate(output, plan, request)
    frames = _frames(output, kind, plan, request, fps)
    destination = request.destination
    if not destination.shortest_s <= (seconds := float(len(frames) / fps)) <= destination.longest_s:
        raise refusal(
            output.name,
            f"{destination.name} takes clips of {destination.shortest_s:g} to "
            f"{destination.longest_s:g} s, not {seconds:g} s; set --duration",
        )
    sound_kbps = destination.sound_kbps or output.format.sound_kbps
    is_heard = sound_kbps and not request.mute and _heard(plan)
    encoding = Encoding(
        output.format,
        *size,
        fps=fps,
        transparent=plan.scene.background.transparent,
        quality=request.quality,
        sound_kbps=sound_kbps if is_heard else 0,
        simple_h264=destination.simple_h264,
        peak_mbps=destination.peak_mbps,
        edit_lists=destination.edit_lists,
    )
    return Target(output, kind, plan, encoding, frames)


def _check_size(output: Output, size: Pixels) -> None:
    format = output.format
    if format.even_sides and (size.width % 2 or size.height % 2):
        even = "x".join(str(side + side % 2) for side in size)
        raise refusal(
            output.name,
            f".{format.name} needs an even width and height, not {size.width}x{size.height}; "
            f"try --size {even}",
        )
    if max(size) > format.longest_side:
        limit = f"{format.longest_side:,} pixels a side"
        raise refusal(output.name, f"the limit for .{format.name} is {limit}; use a smaller --size")


def _rate(output: Output, plan: Plan, request: Request) -> Fraction:
    format, destination = output.format, request.destination
    wanted = plan.scene.fps or Fraction(format.fps)
    highest = Fraction(min(format.highest_fps, destination.highest_fps))
    if destination.most_frames and format.moving:
        start, end = framing.time_span(plan, request)
        # Whole tenths keep the rate a small fraction.
        highest = min(highest, Fraction(int(10 * destination.most_frames / (end - start)), 10))
        if highest < 1:
            limit = f"{destination.name} takes {destination.most_frames} frames"
            raise refusal(output.name, f"{limit}, too few for this clip; choose a part with --to")
    fps = max(min(wanted, highest), Fraction(destination.lowest_fps))
    if fps != wanted:
        reason = destination.name or f".{format.name}"
        log.warning("%s: %g fps, not %g, to suit %s", output.name, fps, wanted, reason)
    return fps


def _frames(
    output: Output, kind: Kind, plan: Plan, request: Request, fps: Fraction
) -> Sequence[int]:
    if request.at is not None:
        if output.format.sound_kbps:
            raise refusal(output.name, "--at makes a still; use .png or .jpg, or --from for a part")
        return framing.frame_at(plan, request.at, fps)
    frames = framing.frames_between(*framing.time_span(plan, request), fps)
    if kind == "still":
        frames = frames[len(frames) // 2 :][:1]
        log.warning("%s shows %.2f s; choose another time with --at", output.name, frames[0] / fps)
    return framing.spread(frames, SHEET_TILES) if kind == "sheet" else frames


def _heard(plan: Plan) -> bool:
    if not (plan.scene.sound or plan.scene.music):
        return False
    from fireworks_render.sound import has_sound

    return has_sound(plan)
