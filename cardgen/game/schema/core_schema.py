"""A table's annotations as a schema for pydantic-core, which does all the checking."""

from collections.abc import Mapping
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic_core import CoreConfig, SchemaValidator, core_schema

from cardgen.game.schema.base_model import REQUIRED, Setting, Settings

_PLAIN: dict[Any, str] = {str: "str", bool: "bool", int: "int", float: "float", Any: "any"}
_CONFIG = CoreConfig(
    extra_fields_behavior="forbid", coerce_numbers_to_str=True, allow_inf_nan=False
)


_validators: dict[type[Settings], SchemaValidator] = {}


def validator_for(model: type[Settings]) -> SchemaValidator:
    if model not in _validators:
        _validators[model] = SchemaValidator(_table(model))
    return _validators[model]


def _table(model: type[Settings]) -> core_schema.CoreSchema:
    fields = {name: _field(setting) for name, setting in model.fields.items()}
    inner = core_schema.model_fields_schema(fields, model_name=model.__name__)
    return core_schema.model_schema(model, inner, config=_CONFIG)


def _field(setting: Setting) -> core_schema.ModelField:
    schema = _schema(setting.annotation, dict(setting.bounds))
    if setting.default is not REQUIRED:
        schema = core_schema.with_default_schema(schema, default=setting.default)
    return core_schema.model_field(schema)


def _schema(annotation: Any, bounds: Mapping[str, Any]) -> Any:
    kind, parts = get_origin(annotation), get_args(annotation)
    if kind is Annotated:
        return _schema(parts[0], dict(parts[1].bounds))
    if kind in (Union, UnionType):
        forms = [_schema(part, bounds) for part in parts if part is not NoneType]
        either = core_schema.union_schema(forms) if len(forms) > 1 else forms[0]
        return core_schema.nullable_schema(either) if NoneType in parts else either
    if kind is Literal:
        return core_schema.literal_schema(list(parts))
    if kind is tuple:
        items = [_schema(part, {}) for part in parts if part is not ...]
        repeated = 0 if ... in parts else None
        return core_schema.tuple_schema(items, variadic_item_index=repeated, **bounds)
    if kind is dict:
        return core_schema.dict_schema(_schema(parts[0], {}), _schema(parts[1], {}), **bounds)
    return {"type": _PLAIN[annotation], **bounds} if annotation in _PLAIN else _table(annotation)
