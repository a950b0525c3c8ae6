"""Check a table against its model, report every fault, and keep what is sound."""

import copy
from collections.abc import Callable, Iterator
from functools import reduce
from operator import truediv
from typing import Any, TypeVar, get_args

from pydantic_core import ErrorDetails, ValidationError

from cardgen.core.diagnostics import Diagnostic, worded_at
from cardgen.core.origins import KeyPath, Origin
from cardgen.core.phrases import listing, suggest
from cardgen.game.schema.base_model import Setting, Settings
from cardgen.game.schema.core_schema import validator_for

T = TypeVar("T", bound=Settings)


def validate(
    model: type[T], data: dict[str, Any], origin_of: Callable[[KeyPath], Origin]
) -> tuple[T | None, list[Diagnostic]]:
    """Faulty values are reported and set aside, so that one slip does not hide the next.

    `origin_of` gives the table in which the value at a path was written.
    """
    set_aside, diagnostics = set[KeyPath](), list[Diagnostic]()
    while True:
        try:
            return validator_for(model).validate_python(data), diagnostics
        except ValidationError as error:
            faults = _likeliest(error.errors(), data)
        for where, fault in faults.items():
            if not any(gone[: len(where)] == where for gone in set_aside):
                origin = reduce(truediv, where, origin_of(where))
                diagnostics.append(worded_at(origin, "error", *_explain(fault, where, model)))
        data = copy.deepcopy(data)
        removed = [_remove(data, where) for where in faults]
        if not all(removed):
            return None, diagnostics
        set_aside.update(faults)


def _likeliest(found: list[ErrorDetails], data: Any) -> dict[KeyPath, ErrorDetails]:
    """A union fails once for each of its forms: keep the form that the user came nearest to."""
    faults: dict[KeyPath, ErrorDetails] = {}
    forms: dict[KeyPath, dict[str | int, list[tuple[KeyPath, ErrorDetails]]]] = {}
    for fault in found:
        where, union = _locate(fault, data)
        if union:
            forms.setdefault(union[:-1], {}).setdefault(union[-1], []).append((where, fault))
        else:
            faults.setdefault(where, fault)
    for options in forms.values():
        nearest = min(options.values(), key=lambda form: (-len(form[0][0]), len(form)))
        for where, fault in nearest:
            faults.setdefault(where, fault)
    return faults


def _locate(fault: ErrorDetails, data: Any) -> tuple[KeyPath, KeyPath]:
    """The path through the data, and the path to the first union's form if there is one."""
    where: KeyPath = ()
    union: KeyPath = ()
    for depth, step in enumerate(fault["loc"], 1):
        in_list = isinstance(data, list) and isinstance(step, int) and step < len(data)
        if in_list or (isinstance(data, dict) and step in data):
            where, data = (*where, step), data[step]
        elif fault["type"] == "missing" and depth == len(fault["loc"]):
            where = (*where, step)
        elif not union:
            union = (*where, step)
    return where, union


def _remove(data: Any, where: KeyPath) -> bool:
    """Drop the innermost key on the path that exists."""
    holder = None
    for step in where:
        if isinstance(data, dict) and step in data:
            holder, data = (data, step), data[step]
        elif isinstance(data, list) and isinstance(step, int) and step < len(data):
            data = data[step]
        else:
            break
    if holder:
        del holder[0][holder[1]]
    return holder is not None


def _explain(fault: ErrorDetails, where: KeyPath, model: type[Settings]) -> tuple[str, str]:
    name, fields = str(where[-1]) if where else "", _fields_beside(model, where)
    takes = f" {fields[name].description}" if name in fields and fields[name].description else ""
    if fault["type"] == "extra_forbidden":
        return f'unknown key "{name}"', suggest(
            name, fields, f"Use one of: {listing(fields, len(fields))}."
        )
    if fault["type"] == "missing":
        what = "an item of the list" if name.isdigit() else f'"{name}"'
        return f"{what} is missing", f"Add it.{takes}"
    if fault["type"] == "tuple_type" and isinstance(fault["input"], str):
        return f'"{fault["input"][:60]}" is not a list', "Put it in square brackets."
    if fault["type"] == "too_long":
        given, most = len(fault["input"]), fault["ctx"]["max_length"]
        cause = f'"{name}" has {given:,} entries, over the limit of {most:,}'
        return cause, f"Remove at least {given - most:,}.{takes}"
    if fault["type"].startswith("bool_"):
        return f"{_quoted(fault['input'])} will not do here", f"Write true or false.{takes}"
    message = fault["msg"].replace("Input should be", "It should be").replace("tuple", "list")
    message = message.replace("Tuple", "The list").replace("dictionary", "table")
    message = message.split(" or instance of")[0].split(" after validation")[0]
    return f"{_quoted(fault['input'])} will not do here", f"{message}.{takes}"


def _quoted(value: object) -> str:
    """Name a value as one who wrote it in TOML knows it, and not as Python prints it."""
    if isinstance(value, dict):
        return "a table"
    if isinstance(value, list | tuple):
        return f"a list of {len(value):,}"
    return f'"{str(value).lower() if isinstance(value, bool) else str(value)[:60]}"'


def _fields_beside(model: type[Settings], where: KeyPath) -> dict[str, Setting]:
    models = [model]
    for step in where[:-1]:
        fields = [table.fields[str(step)] for table in models if step in table.fields]
        models = [table for field in fields for table in _tables(field.annotation)] or models
    return {name: field for table in models for name, field in table.fields.items()}


def _tables(annotation: Any) -> Iterator[type[Settings]]:
    for inner in get_args(annotation):
        yield from _tables(inner)
    if (
        not get_args(annotation)
        and isinstance(annotation, type)
        and issubclass(annotation, Settings)
    ):
        yield annotation
