"""Check a table against its model, report every error, and keep what is valid."""

import copy
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import reduce
from operator import truediv
from typing import Any, TypeVar, get_args, get_origin

from pydantic import ValidationError
from pydantic.fields import FieldInfo

from cardgen.core.diagnostics import Diagnostic
from cardgen.core.messages import Message
from cardgen.core.origins import KeyPath, Origin
from cardgen.game.schema.base_model import SettingsModel

S = TypeVar("S", bound=SettingsModel)
# One of pydantic's errors. Its `type`, `loc`, `input` and `ctx` are read, but never its wording.
_Error = Mapping[str, Any]


def validate(
    model: type[S], data: dict[str, Any], table_of: Callable[[KeyPath], Origin]
) -> tuple[S | None, list[Diagnostic]]:
    """Return the table without its invalid values, or None if it cannot do without them.

    `table_of` gives the table in which the value at a path was written.
    """
    removed, diagnostics = set[KeyPath](), list[Diagnostic]()
    while True:
        try:
            return model.model_validate(data), diagnostics
        except ValidationError as failure:
            errors = _errors_by_path(failure.errors(include_url=False), data)
        for path, error in errors.items():
            # What fails only because a value has been removed is no further error.
            if not any(gone[: len(path)] == path for gone in removed):
                origin = reduce(truediv, path, table_of(path))
                diagnostics.append(Diagnostic.of("error", _message(error, path, model), origin))
        data = copy.deepcopy(data)
        was_removed = [_remove(data, path) for path in errors]
        if not all(was_removed):
            return None, diagnostics
        removed.update(errors)


def _errors_by_path(errors: Iterable[_Error], data: Any) -> dict[KeyPath, _Error]:
    """Keep one error for each value. Of a union's forms, keep the one that came nearest."""
    by_path: dict[KeyPath, _Error] = {}
    unions: dict[KeyPath, dict[str | int, list[tuple[KeyPath, _Error]]]] = {}
    for error in errors:
        path, form = _locate(error, data)
        if form:
            unions.setdefault(form[:-1], {}).setdefault(form[-1], []).append((path, error))
        else:
            by_path.setdefault(path, error)
    for forms in unions.values():
        nearest = min(forms.values(), key=lambda found: (-len(found[0][0]), len(found)))
        for path, error in nearest:
            by_path.setdefault(path, error)
    return by_path


def _locate(error: _Error, data: Any) -> tuple[KeyPath, KeyPath]:
    """Return an error's path through the data, and the path to its form of a union, if any."""
    path: KeyPath = ()
    form: KeyPath = ()
    for depth, step in enumerate(error["loc"], 1):
        if _has(data, step):
            path, data = (*path, step), data[step]
        elif error["type"] == "missing" and depth == len(error["loc"]):
            path = (*path, step)
        elif not form:
            form = (*path, step)
    return path, form


def _has(data: Any, step: str | int) -> bool:
    if isinstance(data, list):
        return isinstance(step, int) and step < len(data)
    return isinstance(data, dict) and step in data


def _remove(data: Any, path: KeyPath) -> bool:
    """Delete the innermost key on the path that exists, and tell whether there was one."""
    innermost = None
    for step in path:
        if not _has(data, step):
            break
        if isinstance(data, dict):
            innermost = data, step
        data = data[step]
    if innermost:
        table, key = innermost
        del table[key]
    return innermost is not None


def _message(error: _Error, path: KeyPath, model: type[SettingsModel]) -> Message:
    key, fields = str(path[-1]) if path else "", _fields_beside(model, path)
    help = fields[key].description if key in fields else None
    given, context = error["input"], error.get("ctx", {})
    match error["type"]:
        case "value_error" if isinstance(message := context["error"].args[0], Message):
            return message  # From a validator of our own.
        case "extra_forbidden":
            return Message("setting-unknown", key=key, known=fields)
        case "missing":
            return Message("setting-missing", key=key, is_item=key.isdigit(), help=help)
        case "tuple_type" if isinstance(given, str):
            return Message("setting-not-a-list", value=given[:60])
        case "too_long":
            count, most = len(given), context["max_length"]
            return Message(
                "setting-too-many", key=key, count=count, most=most, excess=count - most, help=help
            )
        case "too_short":
            least = context["min_length"]
            return Message("setting-too-few", value=_value(given), least=least, help=help)
        case "literal_error":
            choices = context["expected"]
            return Message("setting-not-a-choice", value=_value(given), choices=choices, help=help)
        case "greater_than_equal" | "less_than_equal" | "less_than":
            ((bound, limit),) = context.items()
            return Message(
                "setting-out-of-range", value=_value(given), bound=bound, limit=limit, help=help
            )
    return Message("setting-wrong-type", value=_value(given), check=error["type"], help=help)


def _value(value: object) -> Message:
    """Describe a value in TOML's terms, not Python's."""
    if isinstance(value, dict):
        return Message("value-table")
    if isinstance(value, list | tuple):
        return Message("value-list", length=len(value))
    text = str(value).lower() if isinstance(value, bool) else str(value)[:60]
    return Message("value-text", value=text)


def _fields_beside(model: type[SettingsModel], path: KeyPath) -> dict[str, FieldInfo]:
    """Return the fields of the table that holds the value at `path`."""
    models = [model]
    for step in map(str, path[:-1]):
        fields = [each.model_fields[step] for each in models if step in each.model_fields]
        models = [inner for field in fields for inner in _models_in(field.annotation)] or models
    return {name: field for each in models for name, field in each.model_fields.items()}


def _models_in(annotation: Any) -> Iterator[type[SettingsModel]]:
    if get_origin(annotation):
        for argument in get_args(annotation):
            yield from _models_in(argument)
    elif isinstance(annotation, type) and issubclass(annotation, SettingsModel):
        yield annotation
