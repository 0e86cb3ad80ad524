"""An MP4 made in pieces, which other files may share and other machines may make."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from fireworks_render.encode.video import Stretch, join
from fireworks_render.pipeline.production import Job, record
from fireworks_render.pipeline.shooting import Crew, Take, shoot
from fireworks_render.pipeline.targets import Target


def render_stretch(target: Target, frames: range, path: Path, crew: Crew) -> Stretch:
    """Encode some of a target's frames as pictures alone, starting on an IDR frame."""
    shoot([Take(replace(target, frames=frames), path)], crew, target.output.name)
    return Stretch(path, len(frames))


def join_stretches(job: Job, stretches: Sequence[Stretch]) -> None:
    """Finish a job from stretches that cover its frames in order. The sound is encoded whole."""
    sound = job.sound if job.target.encoding.sound_kbps else None
    if sound:
        record(job.target, sound)
    join(job.path, job.target.encoding, stretches, sound)
