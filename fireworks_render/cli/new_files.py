"""Writing a file that the user may go on to correct."""

from pathlib import Path

from fireworks_render.errors import RenderError, refusal


def write_new_file(path: Path, content: bytes) -> None:
    """Write a file, but refuse to replace different contents, which may be the user's work."""
    from fireworks_render.pipeline.staging import staging

    try:
        if (path.exists() or path.is_symlink()) and not _has_content(path, content):
            raise refusal(str(path), "this file exists; name another with -o, or delete it")
        with staging([path.absolute().parent]) as (stage,):
            (stage.finished / path.name).write_bytes(content)
    except OSError as error:
        raise RenderError(f"cannot write {path}: {error.strerror}") from error


def _has_content(path: Path, content: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content
