"""Check a table against its model, report every fault, and keep what is sound."""

import copy
from collections.abc import Iterator
from typing import Any, TypeVar, get_args

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from cardgen.game.schema.elements import Settings
from cardgen.problems import Problem, suggest

T = TypeVar("T", bound=Settings)
Location = tuple[str | int, ...]
_REFERENCE = "docs/game-file.md or docs/rules.md shows what it takes."


def validate(
    model: type[T], data: dict[str, Any], file: str, key: str, problems: list[Problem]
) -> T | None:
    """Faulty values are reported and set aside, so that one slip does not hide the next."""
    set_aside: set[Location] = set()
    while True:
        try:
            return model.model_validate(data)
        except ValidationError as error:
            faults = _likeliest(error.errors(), data)
        for where, fault in faults.items():
            if not any(gone[: len(where)] == where for gone in set_aside):
                cause, remedy = _explain(fault, where, model)
                problems.append(Problem("error", cause, remedy, file, key=_dotted(key, where)))
        data = copy.deepcopy(data)
        removed = [_remove(data, where) for where in faults]
        if not all(removed):
            return None
        set_aside.update(faults)


def defined_twice(file: str, key: str, first: str) -> Problem:
    return Problem("error", f"{first} defines this too", "Rename or remove one.", file, key=key)


def _likeliest(found: list[ErrorDetails], data: Any) -> dict[Location, ErrorDetails]:
    """A union fails once for each of its forms: keep the form that the user came nearest to."""
    faults: dict[Location, ErrorDetails] = {}
    forms: dict[Location, dict[str | int, list[tuple[Location, ErrorDetails]]]] = {}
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


def _locate(fault: ErrorDetails, data: Any) -> tuple[Location, Location]:
    """The path through the data, and the path to the first union's form if there is one."""
    where: Location = ()
    union: Location = ()
    for depth, step in enumerate(fault["loc"], 1):
        in_list = isinstance(data, list) and isinstance(step, int) and step < len(data)
        if in_list or (isinstance(data, dict) and step in data):
            where, data = (*where, step), data[step]
        elif fault["type"] == "missing" and depth == len(fault["loc"]):
            where = (*where, step)
        elif not union:
            union = (*where, step)
    return where, union


def _remove(data: Any, where: Location) -> bool:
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


def _dotted(key: str, where: Location) -> str:
    steps = (f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in where)
    return (key + "".join(steps)).lstrip(".")


def _explain(fault: ErrorDetails, where: Location, model: type[Settings]) -> tuple[str, str]:
    name = str(where[-1]) if where else ""
    if fault["type"] == "extra_forbidden":
        return f'unknown key "{name}"', suggest(name, _keys_beside(model, where))
    if fault["type"] == "missing":
        what = "an item of the list" if name.isdigit() else f'"{name}"'
        return f"{what} is missing", f"Add it: {_REFERENCE}"
    if fault["type"] == "tuple_type" and isinstance(fault["input"], str):
        return f'"{fault["input"][:60]}" is not a list', "Put it in square brackets."
    message = fault["msg"].replace("Input should be", "It should be").replace("tuple", "list")
    message = message.replace("Tuple", "The list").replace("dictionary", "table")
    message = message.split(" or instance of")[0].split(" after validation")[0]
    return f"{str(fault['input'])[:60]!r} will not do here", f"{message}: {_REFERENCE}"


def _keys_beside(model: type[Settings], where: Location) -> list[str]:
    models = [model]
    for step in where[:-1]:
        fields = [table.model_fields[str(step)] for table in models if step in table.model_fields]
        models = [table for field in fields for table in _tables(field.annotation)] or models
    return [name for table in models for name in table.model_fields]


def _tables(annotation: Any) -> Iterator[type[Settings]]:
    for inner in get_args(annotation):
        yield from _tables(inner)
    if (
        not get_args(annotation)
        and isinstance(annotation, type)
        and issubclass(annotation, Settings)
    ):
        yield annotation
