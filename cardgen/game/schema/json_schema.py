"""A JSON Schema of game.toml, for editors to complete and check it with."""

from types import UnionType
from typing import Any, Union, get_args, get_origin

from pydantic import BaseModel, ConfigDict, Field, create_model
from pydantic.json_schema import models_json_schema

from cardgen.core.shapes import VARIANTS
from cardgen.game.schema.base_model import REQUIRED, Setting, Settings
from cardgen.game.schema.elements import ELEMENTS, NEVER_CHILDREN
from cardgen.game.schema.game_file import GameFile

_ELEMENT, _LAYOUT = ({"$ref": f"#/$defs/{name}"} for name in ("Element", "Layout"))
_models: dict[type[Settings], type[BaseModel]] = {}


def json_schema() -> dict[str, Any]:
    """An element that changes an inherited one has no `type`, so all kinds share one schema."""
    models: list[type[Settings]] = [GameFile, *ELEMENTS.values()]
    _, schema = models_json_schema([(_as_model(model), "validation") for model in models])
    definitions = _with_numbers(schema["$defs"])
    forms: dict[str, list[dict[str, Any]]] = {}
    for model in ELEMENTS.values():
        for key, form in definitions.pop(model.__name__)["properties"].items():
            forms.setdefault(key, []).append(form)
    settings = {key: _any_of(key, each) for key, each in forms.items()}
    settings["type"] = {"enum": list(ELEMENTS)}
    variants = {key: {"anyOf": [{"type": "string"}, _LAYOUT, _ELEMENT]} for key in VARIANTS}
    links = {"extends": {"type": "string"}, **variants}
    for name, properties in (("Element", settings), ("Layout", links)):
        table = {"type": "object", "additionalProperties": _ELEMENT}
        definitions[name] = table | {"properties": properties}
    game = definitions.pop("GameFile")
    game["properties"]["layouts"] = {"type": "object", "additionalProperties": _LAYOUT}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **game, "$defs": definitions}


def schema_of(table: type[Settings]) -> dict[str, Any]:
    return _as_model(table).model_json_schema()


def _as_model(table: type[Settings]) -> type[BaseModel]:
    """The same table as a pydantic model, which can describe itself."""
    return _models.get(table) or _models.setdefault(table, _new_model(table))


def _new_model(table: type[Settings]) -> type[BaseModel]:
    fields: dict[str, Any] = {
        name: (_with_models(setting.annotation), _as_field(setting))
        for name, setting in table.fields.items()
    }
    config = ConfigDict(extra="forbid")
    return create_model(table.__name__, __config__=config, __doc__=table.__doc__, **fields)


def _as_field(setting: Setting) -> Any:
    default = ... if setting.default is REQUIRED else setting.default
    default = vars(default) if isinstance(default, Settings) else default
    return Field(default, description=setting.description or None, **dict(setting.bounds))


def _with_models(annotation: Any) -> Any:
    if isinstance(annotation, Setting):
        return _as_field(annotation)
    if (kind := get_origin(annotation)) is not None:
        generic: Any = Union if kind is UnionType else kind
        return generic[tuple(map(_with_models, get_args(annotation)))]
    is_table = isinstance(annotation, type) and issubclass(annotation, Settings)
    return _as_model(annotation) if is_table else annotation


def _any_of(key: str, forms: list[dict[str, Any]]) -> dict[str, Any]:
    """A setting as any kind of element takes it. A group's child may have the same name."""
    distinct = [form for index, form in enumerate(forms) if form not in forms[:index]]
    described = {key: form[key] for form in forms for key in form.keys() & {"description"}}
    return {"anyOf": distinct + [_ELEMENT] * (key not in NEVER_CHILDREN), **described}


def _with_numbers(schema: Any) -> Any:
    """Wherever the game file takes text, it takes a bare number too."""
    if isinstance(schema, list):
        return [_with_numbers(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    loose = {"type": ["string", "number"]} if schema.get("type") == "string" else {}
    return {key: _with_numbers(value) for key, value in schema.items()} | loose
