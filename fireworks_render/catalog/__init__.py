"""Built-in effects, palettes, shows and other data, and how to find them."""

from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent
# The templates live in the repository's scenes/, which the build copies into the wheel.
_PACKAGED = FOLDER / "templates"
TEMPLATES = _PACKAGED if _PACKAGED.is_dir() else FOLDER.parents[1] / "scenes"


@cache
def _files_in(folder_name: str) -> dict[str, Path]:
    return {path.stem: path for path in sorted((FOLDER / folder_name).glob("*.yaml"))}


def templates() -> dict[str, Path]:
    """Return the file of each built-in scene, by name."""
    return {path.stem: path for path in sorted(TEMPLATES.glob("*.yaml"))}


def template_description(name: str) -> str:
    """Return a template's first comment line, other than the `$schema` line for editors."""
    lines = templates()[name].read_text("utf-8").splitlines()
    comments = (line for line in lines if line.startswith("#"))
    return next((line.lstrip("# ") for line in comments if "$schema" not in line), "")


def effect_names() -> list[str]:
    """The effects that are offered to users, in alphabetical order."""
    return sorted(_files_in("effects"))


def effect_files() -> dict[str, Path]:
    """Return the file of each built-in effect, and of each part that effects are built from."""
    return _files_in("parts") | _files_in("effects")


def effect_source(name: str) -> str:
    """Return the YAML text of an effect or a part. Raises KeyError for an unknown name."""
    return effect_files()[name].read_text(encoding="utf-8")


def place_recipe(name: str) -> Any:
    return read_data(f"places/{name}.yaml")


@cache
def read_data(file_name: str) -> Any:
    """Parse a YAML file of the catalogue. All callers share the result, so do not change it."""
    import yaml  # This is imported late, because --help needs only the names of the files.

    return yaml.load((FOLDER / file_name).read_bytes(), yaml.CSafeLoader)
