"""Every key of a game file, and every print option, has a control in the studio.

A control names what it sets in `data-setting`, by a path such as `decks.items.paper`. Any word may
stand for a name or an index. An element's path starts with its type, as in `text.outline.width`,
and a print option's with `print`.
"""

import typing

import pytest
from tours import TOURS, stops_of

from cardgen.api.requests import PrintRequest
from cardgen.game.schema.base_model import SettingsModel
from cardgen.game.schema.game_file import GameFile
from cardgen.layout.elements.registry import ELEMENTS

CONTROLS_IN_VIEW = """() => [...document.querySelectorAll("[data-setting]")]
  .filter((each) => each.matches("button, input, select, textarea") && !each.disabled)
  .filter((each) => each.checkVisibility())
  .flatMap((each) => each.dataset.setting.split(" "))"""


def models_in(annotation):
    """Yield the models in a field's type, with how many names and indexes lead to each."""
    if isinstance(annotation, type) and issubclass(annotation, SettingsModel):
        yield 0, annotation
    is_collection = typing.get_origin(annotation) in (dict, tuple)
    for inner in typing.get_args(annotation):
        yield from ((depth + is_collection, model) for depth, model in models_in(inner))


def key_of(model, field):
    """Name a setting by the model that first declares it, since others inherit its control."""
    owner = next(m for m in reversed(model.__mro__) if field in vars(m).get("__annotations__", ()))
    return f"{owner.__name__}.{field}"


def keys_under(model):
    for name, field in model.model_fields.items():
        yield key_of(model, name)
        for _, inner in models_in(field.annotation):
            yield from keys_under(inner)


def keys_along(model, path):
    """Yield the settings that a control's path passes through."""
    if path and (field := model.model_fields.get(path[0])):
        yield key_of(model, path[0])
        for depth, inner in models_in(field.annotation):
            yield from keys_along(inner, path[1 + depth :])


def keys_of_control(setting):
    first, *rest = path = setting.split(".")
    if first == "print":
        return {setting}
    return set(
        keys_along(ELEMENTS[first], rest) if first in ELEMENTS else keys_along(GameFile, path)
    )


@pytest.mark.slow
def test_every_setting_has_a_control(page):
    wanted = {key for model in (GameFile, *ELEMENTS.values()) for key in keys_under(model)}
    wanted |= {f"print.{option}" for option in PrintRequest._fields}
    found = {"GameFile.format"}  # Only cardgen sets this.
    for name in TOURS:
        for _ in stops_of(name, page):
            found = found.union(*map(keys_of_control, page.evaluate(CONTROLS_IN_VIEW)))
    assert not wanted - found, " ".join(sorted(wanted - found))
