"""The base model of every table in a game file, and the origins of a table's values."""

from typing import Annotated, Any, Self, TypeVar, cast

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Discriminator,
    Field,
    Tag,
    model_validator,
)

from cardgen.core.messages import Message
from cardgen.core.origins import Origin, located_text
from cardgen.core.units import exact_number

T = TypeVar("T")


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


def _checked_bound(bound: str) -> str:
    if "{" not in bound and exact_number(bound) is None:
        raise ValueError(Message("comparison-bound-invalid", value=bound[:60]))
    return bound


_Bound = Annotated[str, AfterValidator(_checked_bound)] | None


class Comparison(SettingsModel):
    """Tests of a cell, which must all hold. A cell that is no number is within no bound."""

    above: _Bound = None
    below: _Bound = None
    at_least: _Bound = None
    at_most: _Bound = None
    contains: str | tuple[str, ...] | None = Field(
        default=None, description="Text that is somewhere in the cell.", examples=["word"]
    )

    @model_validator(mode="after")
    def _require_a_test(self) -> Self:
        if not any(value for _, value in self):
            raise ValueError(Message("comparison-empty"))
        return self


# The value that a cell must have, the values that it may, or a comparison. Telling the forms apart
# first gives a mistake in a comparison one error, and not one for each form.
Wanted = Annotated[
    Annotated[str | tuple[str, ...], Tag("values")] | Annotated[Comparison, Tag("tests")],
    Discriminator(lambda given: "tests" if isinstance(given, dict | Comparison) else "values"),
]
# What is wanted of each column.
Where = dict[str, Wanted]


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
