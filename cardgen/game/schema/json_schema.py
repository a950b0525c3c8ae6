"""A JSON Schema of game.toml, with which text editors complete and check it."""

from typing import Any

from pydantic.json_schema import models_json_schema

from cardgen.core.shapes import VARIANTS
from cardgen.game.cases import CASES_KEY
from cardgen.game.element_tree import NEVER_CHILDREN, ElementKinds
from cardgen.game.schema.base_model import SettingsModel
from cardgen.game.schema.game_file import GameFile

_ELEMENT, _LAYOUT = ({"$ref": f"#/$defs/{name}"} for name in ("Element", "Layout"))
_CASES = {
    "type": "object",
    "additionalProperties": {"type": "object", "additionalProperties": _ELEMENT},
    "description": 'Settings for one kind of card, such as by.type.Spell = { color = "blue" }.',
}


def json_schema(kinds: ElementKinds) -> dict[str, Any]:
    """Return the schema of a game file.

    An element that changes an inherited one has no `type`, so all types share one definition.
    """
    models: list[type[SettingsModel]] = [GameFile, *kinds.values()]
    _, schema = models_json_schema([(model, "validation") for model in models])
    definitions = _allow_numbers(schema["$defs"])
    forms: dict[str, list[dict[str, Any]]] = {}
    for model in kinds.values():
        for key, form in definitions.pop(model.__name__)["properties"].items():
            forms.setdefault(key, []).append(form)
    settings = {key: _any_of(key, each) for key, each in forms.items()}
    settings["type"] = {"enum": list(kinds)}
    settings[CASES_KEY] = _any_of(CASES_KEY, [_CASES])
    variants = {key: {"anyOf": [{"type": "string"}, _LAYOUT, _ELEMENT]} for key in VARIANTS}
    links = {"extends": {"type": "string"}, **variants}
    for name, properties in (("Element", settings), ("Layout", links)):
        table = {"type": "object", "additionalProperties": _ELEMENT}
        definitions[name] = table | {"properties": properties}
    game = definitions.pop("GameFile")
    game["properties"]["layouts"] = {"type": "object", "additionalProperties": _LAYOUT}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **game, "$defs": definitions}


def _any_of(key: str, forms: list[dict[str, Any]]) -> dict[str, Any]:
    """Allow a setting in any of its forms, or a group's child of the same name."""
    distinct = [form for index, form in enumerate(forms) if form not in forms[:index]]
    described = {key: form[key] for form in forms for key in form.keys() & {"description"}}
    return {"anyOf": distinct + [_ELEMENT] * (key not in NEVER_CHILDREN), **described}


def _allow_numbers(schema: Any) -> Any:
    """Allow a bare number wherever the schema takes text, as the models do."""
    if isinstance(schema, list):
        return [_allow_numbers(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    loose = {"type": ["string", "number"]} if schema.get("type") == "string" else {}
    return {key: _allow_numbers(value) for key, value in schema.items()} | loose
