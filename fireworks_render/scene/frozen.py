"""The base of everything in a scene: a frozen value that knows which of its fields were written.

    class Orbit(Model):
        radius: Range = key(numbers.LENGTH, ZERO, "The circle's radius.", "60")
        places: Places = derived(Places())

An instance holds only what was written; the defaults are the class's. Kinds do all the validating,
and a library's models took longer to import and to set up than a scene takes to read.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, NoReturn, Self, TypeVar

if TYPE_CHECKING:
    from fireworks_render.scene.keys import Kind

T = TypeVar("T")

REQUIRED: Any = object()  # In place of a default.


class Key(NamedTuple):
    """A field that a scene may write."""

    kind: Kind[Any]
    default: Any
    description: str
    example: str  # YAML
    unset: str  # Describes a default that has no spelling.
    name: str = ""  # In YAML, if that is not the field's.
    field: str = ""


class _Derived(NamedTuple):
    default: Any


def key(
    kind: Kind[Any], default: Any, description: str, example: str, unset: str = "", name: str = ""
) -> Any:
    return Key(kind, default, description, example, unset, name)


def derived(default: T) -> T:
    """A field that the loader works out."""
    return _Derived(default)  # type: ignore[return-value]


class Model:
    """Read one with `keys.build`. Called directly, it trusts the values that it is given."""

    fields: ClassVar[dict[str, Key | _Derived]] = {}  # Those of base classes first.
    keys: ClassVar[dict[str, Key]] = {}  # By their names in YAML.

    def __init_subclass__(cls) -> None:
        own = {name: it for name, it in vars(cls).items() if isinstance(it, Key | _Derived)}
        bases = (base for base in reversed(cls.__bases__) if issubclass(base, Model))
        cls.fields = {name: it for base in bases for name, it in base.fields.items()} | own
        cls.keys = {
            it.name or name: it._replace(field=name)
            for name, it in cls.fields.items()
            if isinstance(it, Key)
        }
        for name, field in own.items():
            setattr(cls, name, field.default)

    def __init__(self, **written: Any) -> None:
        if not written.keys() <= self.fields.keys():
            raise TypeError(f"{type(self).__name__} has no {written.keys() - self.fields.keys()}")
        vars(self).update(written)

    def changed(self, **changes: Any) -> Self:
        """A copy in which these fields too are written."""
        return type(self)(**(vars(self) | changes))

    def written(self) -> dict[str, Any]:
        """The values of all the fields that were written, not defaulted."""
        return {name: vars(self)[name] for name in self.says(*self.fields)}

    def says(self, *names: str) -> list[str]:
        """Those of the fields that were written."""
        written = vars(self)
        return [name for name in names if name in written]

    def conflicts(self) -> Iterable[tuple[str, str]]:
        """Each key that does not fit with the others, and what to do about it."""
        return ()

    def _values(self) -> tuple[Any, ...]:
        return tuple([getattr(self, name) for name in self.fields])

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._values() == other._values()

    def __hash__(self) -> int:
        return hash(self._values())

    def __repr__(self) -> str:
        values = ", ".join(f"{name}={getattr(self, name)!r}" for name in self.fields)
        return f"{type(self).__name__}({values})"

    def __getstate__(self) -> dict[str, Any]:
        return self.written()  # In one order, however it was written, and with nothing cached.

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")
