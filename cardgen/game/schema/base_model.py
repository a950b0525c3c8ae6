"""The base model of every table in a game file, and the origins of a table's values."""

from typing import Any, TypeVar, cast

from pydantic import BaseModel, ConfigDict

from cardgen.core.origins import Origin, located_text

T = TypeVar("T")
# For each column, the value that it must have, or the values that it may.
Where = dict[str, str | tuple[str, ...]]


class SettingsModel(BaseModel):
    """A table of the game file.

    In the studio a field's `title` is its label, and its `description` is its help.

    Validation turns a `LocatedText` into a plain string. To keep origins, make a table from
    checked values with `model_construct` or `model_copy`.
    """

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        coerce_numbers_to_str=True,
        allow_inf_nan=False,
        defer_build=True,
        field_title_generator=lambda name, _: name.replace("_", " ").capitalize(),
    )


def starts_as(**settings: Any) -> ConfigDict:
    """Give a table an example, which is its first value when it is added in the studio."""
    return ConfigDict(json_schema_extra={"examples": [settings]})


def choice_labels(**labels: str) -> dict[str, Any]:
    """Return the `json_schema_extra` that gives the studio's labels for a field's choices."""
    return {"choiceLabels": labels}


def with_origins(value: T, origin: Origin) -> T:
    """Return a copy of a value in which every text knows where it was written."""
    return cast(T, _located(value, origin))


def _located(value: Any, origin: Origin) -> Any:
    if isinstance(value, str):
        return located_text(value, origin)
    if isinstance(value, tuple):
        return tuple(_located(item, origin.at_subkey(index)) for index, item in enumerate(value))
    if isinstance(value, dict):
        places = ((key, origin.at_subkey(key)) for key in value)
        return {located_text(key, place): _located(value[key], place) for key, place in places}
    if isinstance(value, SettingsModel):
        places = ((key, origin.at_subkey(key)) for key in value.model_fields_set)
        return value.model_copy(
            update={key: _located(getattr(value, key), at) for key, at in places}
        )
    return value
