"""What all tables of a game file have in common."""

from collections.abc import Mapping
from typing import (
    Any,
    ClassVar,
    NamedTuple,
    Self,
    TypeVar,
    cast,
    dataclass_transform,
)

from cardgen.core.origins import Origin, located_text

T = TypeVar("T")
# For each column, the value that it must have, or the values that it may.
Where = dict[str, str | tuple[str, ...]]
REQUIRED: Any = object()


class Setting(NamedTuple):
    """A key of a table. `bounds` are those of pydantic, such as `ge` or `max_length`."""

    default: Any
    description: str
    bounds: tuple[tuple[str, Any], ...]
    annotation: Any = Any


def setting(*, default: Any = REQUIRED, description: str = "", **bounds: Any) -> Any:
    return Setting(default, description, tuple(bounds.items()))


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(setting,))
class Settings:
    """A table of the game file. Calling the class checks nothing: `validate` does that.

    It is no pydantic model, since importing and building those took a quarter of a small build.
    """

    # pydantic-core fills these as it validates.
    __slots__ = "__dict__", "__pydantic_extra__", "__pydantic_fields_set__", "__pydantic_private__"
    fields: ClassVar[Mapping[str, Setting]] = {}

    def __init_subclass__(cls) -> None:
        fields: dict[str, Setting] = {}
        for base in reversed(cls.__bases__):
            fields |= getattr(base, "fields", {})
        for name, annotation in cls.__annotations__.items():
            declared = vars(cls).get(name, REQUIRED)
            own = declared if isinstance(declared, Setting) else setting(default=declared)
            fields[name] = own._replace(annotation=annotation)
        cls.fields = fields

    def __init__(self, **given: Any) -> None:
        vars(self).update({name: field.default for name, field in self.fields.items()}, **given)
        object.__setattr__(self, "__pydantic_fields_set__", set(given))

    @property
    def given(self) -> set[str]:
        """The keys that were written, as against those that have their defaults."""
        return cast(set[str], getattr(self, "__pydantic_fields_set__"))  # noqa: B009

    def updated(self, values: Mapping[str, Any]) -> Self:
        return type(self)(**{**{name: getattr(self, name) for name in self.given}, **values})

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{type(self).__name__} cannot be changed: use `updated`")

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{k}={v!r}' for k, v in vars(self).items())})"


def as_written(value: Any) -> Any:
    """As plain tables and lists, with only the keys that were given."""
    if isinstance(value, Settings):
        value = {name: inner for name, inner in vars(value).items() if name in value.given}
    if isinstance(value, dict):
        return {name: as_written(inner) for name, inner in value.items()}
    return list(map(as_written, value)) if isinstance(value, tuple) else value


def with_origins(value: T, origin: Origin) -> T:
    """The same value, in which every text knows where it was written."""
    return cast(T, _located(value, origin))


def _located(value: Any, origin: Origin) -> Any:
    if isinstance(value, str):
        return located_text(value, origin)
    if isinstance(value, tuple):
        return tuple(_located(item, origin.at_subkey(index)) for index, item in enumerate(value))
    if isinstance(value, dict):
        places = ((key, origin.at_subkey(key)) for key in value)
        return {located_text(key, place): _located(value[key], place) for key, place in places}
    if isinstance(value, Settings):
        given = {key: _located(getattr(value, key), origin.at_subkey(key)) for key in value.given}
        return value.updated(given)
    return value
