"""The third step of a render: deciding exactly what each file will hold. Nothing is drawn here."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path
from typing import Literal

from fireworks_render.encode.formats import FORMATS, GIF, Encoding
from fireworks_render.errors import gather, log, refusal
from fireworks_render.pipeline import framing
from fireworks_render.pipeline.destinations import Destination, read_size_limits
from fireworks_render.pipeline.outputs import (
    Output,
    OutputName,
    read_output,
    refuse_clashes,
    refuse_foreign_file,
)
from fireworks_render.pipeline.request import Request
from fireworks_render.scene import PixelSize, Scene
from fireworks_render.scene.values import Passage
from fireworks_render.show.plan import Plan

TargetKind = Literal["clip", "sequence", "still", "sheet"]

SHEET_TILES = 16
# The short side of a tile. It makes a landscape contact sheet about as wide as a 1080p frame.
SHEET_TILE_PX = 270


@dataclass(frozen=True)
class Target:
    """One output, with everything about it decided."""

    output: Output
    kind: TargetKind
    plan: Plan
    encoding: Encoding
    frames: Sequence[int]
    destination: Destination
    max_bytes: int | None
    highlight: Passage | None  # The scene's highlight, if the clip shows only that.

    @property
    def span(self) -> Passage:
        """The time from the start of its first frame to the end of its last."""
        fps = self.encoding.fps
        return Passage(self.frames[0] / fps, (self.frames[-1] + 1) / fps)

    @property
    def seconds(self) -> Fraction:
        return self.span.end - self.span.start

    def moved_to(self, path: Path) -> Target:
        """Return the same target, to be written at another path."""
        return replace(self, output=replace(self.output, path=path))


def choose_targets(plans: Sequence[Plan], request: Request) -> list[Target]:
    """Return a target for each output of each plan, or raise SceneError with every problem."""
    by_plan = gather(lambda plan: _targets_of(plan, request), plans)
    targets = [target for group in by_plan for target in group]
    refuse_clashes([target.output for target in targets], plans[0].scene.files)
    return targets


def choose_outputs(scene: Scene, request: Request) -> tuple[Output, ...]:
    """Return the outputs for a scene in one size, with `{size}` filled in. Raises SceneError."""

    def choose(name: OutputName) -> Output:
        output = read_output(name.text)
        if name.has_size:
            output = read_output(name.with_size(*framing.scene_pixels(scene, output.format)))
        if name.is_default:
            refuse_foreign_file(output)
        return output

    return gather(choose, request.outputs)


def _targets_of(plan: Plan, request: Request) -> tuple[Target, ...]:
    outputs = choose_outputs(plan.scene, request)
    has_still_or_sheet = any(_kind_of(output, request) in ("still", "sheet") for output in outputs)
    _check_options(request, outputs, has_still_or_sheet)

    def choose(output: Output) -> Target:
        # If an output is a still or a sheet, `--at` applies only to stills, and clips stay whole.
        ignores_at = has_still_or_sheet and _kind_of(output, request) != "still"
        return _target(output, plan, request, at=None if ignores_at else request.at)

    return gather(choose, outputs)


def _target(output: Output, plan: Plan, request: Request, at: Fraction | None) -> Target:
    """Decide everything about one output. If `at` is a time, the output holds only that frame."""
    _check_format(output, plan.scene, request.destination)
    kind = _kind_of(output, request)
    highlight = _highlight_for(output, plan, request)
    part = highlight or framing.chosen_part(plan, request)
    size = _frame_size(output, kind, plan)
    fps = _frame_rate(output, plan, request.destination, part)
    if at is None:
        frames = _frames_of_part(output, kind, part, fps)
    elif output.format.sound_kbps:  # The formats that can hold sound are the video formats.
        message = "--at makes a still; write a .png or .jpg, or use --from and --to for a part"
        raise refusal(output.name, message)
    else:
        frames = framing.frame_at(plan, at, fps)
    target = Target(
        output=output,
        kind=kind,
        plan=plan,
        encoding=_encoding(output, plan, request, size, fps),
        frames=frames,
        destination=request.destination,
        max_bytes=_size_limit(output, request),
        highlight=highlight if kind == "clip" else None,
    )
    _check_length(target)
    _refuse_leftover_frames(target)
    _advise_on_first_frame(target, request)
    return target


def _kind_of(output: Output, request: Request) -> TargetKind:
    if output.format.moving:
        return "clip"
    if output.is_sequence:
        return "sequence"
    return "sheet" if request.contact_sheet else "still"


def _highlight_for(output: Output, plan: Plan, request: Request) -> Passage | None:
    """Return the scene's highlight, if this output shows it and the user has chosen no time."""
    if any(time is not None for time in (request.at, request.start, request.end)):
        return None
    if output.format.shows_highlight or _kind_of(output, request) == "still":
        return plan.highlight
    return None


def _frame_size(output: Output, kind: TargetKind, plan: Plan) -> PixelSize:
    format = output.format
    size = framing.frame_size(plan, format)
    if kind == "sheet" and min(size) > SHEET_TILE_PX:
        size = framing.with_short_side(plan.aspect, SHEET_TILE_PX)
    if format.even_sides and (size.width % 2 or size.height % 2):
        even = "x".join(str(side + side % 2) for side in size)
        raise refusal(
            output.name,
            f".{format.name} needs an even width and height, not {size.width}x{size.height}; "
            f"try --size {even}",
        )
    if max(size) > format.longest_side:
        limit = f"a side of a .{format.name} can have at most {format.longest_side:,} pixels"
        raise refusal(output.name, f"{limit}; use a smaller --size")
    return size


def _frame_rate(output: Output, plan: Plan, destination: Destination, part: Passage) -> Fraction:
    format = output.format
    wanted = framing.scene_fps(plan.scene, format)
    highest = Fraction(min(format.highest_fps, destination.highest_fps))
    if destination.most_frames and format.moving:
        fitting_fps = destination.most_frames / (part.end - part.start)
        # Rounding down to tenths keeps the rate a simple fraction.
        highest = min(highest, Fraction(int(10 * fitting_fps), 10))
        if highest < 1:
            limit = f"{destination.name} takes {destination.most_frames} frames"
            raise refusal(output.name, f"{limit}, too few for this clip; choose a part with --to")
    fps = max(min(wanted, highest), Fraction(destination.lowest_fps))
    if fps != wanted:
        limited_by = destination.name or f".{format.name}"
        message = "%s: the frame rate was changed from %g to %g fps, to meet the limits of %s"
        log.warning(message, output.name, wanted, fps, limited_by)
    return fps


def _frames_of_part(
    output: Output, kind: TargetKind, part: Passage, fps: Fraction
) -> Sequence[int]:
    frames = framing.frames_between(*part, fps)
    if kind == "still":
        middle = frames[len(frames) // 2]
        log.warning("%s shows %.2f s; choose another time with --at", output.name, middle / fps)
        return range(middle, middle + 1)
    return framing.spread(frames, SHEET_TILES) if kind == "sheet" else frames


def _encoding(
    output: Output, plan: Plan, request: Request, size: PixelSize, fps: Fraction
) -> Encoding:
    destination = request.destination
    sound_kbps = 0
    if output.format.sound_kbps and not request.mute and _has_sound(plan):
        sound_kbps = destination.sound_kbps or output.format.sound_kbps
    return Encoding(
        output.format,
        *size,
        fps=fps,
        transparent=plan.scene.background.transparent,
        quality=request.quality,
        sound_kbps=sound_kbps,
        simple_h264=destination.simple_h264,
        peak_mbps=destination.peak_mbps,
        edit_lists=destination.edit_lists,
    )


def _has_sound(plan: Plan) -> bool:
    if not (plan.scene.sound or plan.scene.music):
        return False
    from fireworks_render.sound import has_sound  # It loads NumPy.

    return has_sound(plan)


def _size_limit(output: Output, request: Request) -> int | None:
    """Return the lower of the user's limit and the destination's."""
    all_limits = (request.size_limits, read_size_limits(request.destination.max_size))
    limit = min(filter(None, (limits.of(output.format) for limits in all_limits)), default=None)
    if limit and (output.is_sequence or output.path is None):
        raise refusal(output.name, "a size limit needs a single file, not a sequence or stdout")
    return limit


def _check_options(request: Request, outputs: Sequence[Output], has_still_or_sheet: bool) -> None:
    if request.contact_sheet and request.at is not None:
        raise refusal("--at", "a contact sheet shows many times; narrow it with --from and --to")
    if request.contact_sheet and not has_still_or_sheet:
        raise refusal("--contact-sheet", "a contact sheet is one picture; add -o sheet.png")
    if request.at is not None and (request.start is not None or request.end is not None):
        raise refusal("--at", "give --at for a still, or --from and --to for a part, not both")
    for format in request.size_limits.by_format:
        if all(output.format != format for output in outputs):
            cause = f"there is a limit for .{format.name} files, but no such output"
            raise refusal("--max-size", f"{cause}; add one with -o, or remove the limit")


def _check_format(output: Output, scene: Scene, destination: Destination) -> None:
    format = output.format
    if destination.formats and format.name not in destination.formats:
        accepted = " or ".join(f".{name}" for name in destination.formats)
        raise refusal(output.name, f"{destination.name} takes {accepted} files")
    if scene.background.transparent and not format.alpha:
        with_alpha = ", ".join(f".{name}" for name, other in FORMATS.items() if other.alpha)
        raise refusal(
            output.name,
            f".{format.name} cannot be transparent; use one of {with_alpha}, or --background black",
        )


def _check_length(target: Target) -> None:
    destination = target.destination
    seconds = float(target.seconds)
    if not destination.shortest_s <= seconds <= destination.longest_s:
        raise refusal(
            target.output.name,
            f"{destination.name} takes clips of {destination.shortest_s:g} to "
            f"{destination.longest_s:g} s, not {seconds:g} s; set --duration, or choose "
            "another part with --from and --to",
        )


def _refuse_leftover_frames(target: Target) -> None:
    """Refuse to write over a longer sequence, whose last frames would play after the new ones."""
    output = target.output
    frame_count = framing.frame_count(target.plan, target.encoding.fps)
    if output.path and output.is_sequence and target.frames[-1] == frame_count - 1:
        leftover = output.file_name(frame_count)
        if output.path.with_name(leftover).exists():
            cause = f"{leftover} is left from a longer sequence, and would play after this one"
            raise refusal(output.name, f"{cause}; delete the old frames, or choose another folder")


def _advise_on_first_frame(target: Target, request: Request) -> None:
    advice = target.destination.first_frame_advice
    is_start_chosen = target.highlight or request.start is not None or request.at is not None
    if advice and target.output.format == GIF and not is_start_chosen:
        log.warning("%s", advice)
