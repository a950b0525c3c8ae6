"""JSON as the manifest and the exports' indexes are written."""

import json
from typing import Any


def as_json(value: Any) -> bytes:
    return (_indented(value, "") + "\n").encode()


def _indented(value: Any, margin: str) -> str:
    """One line for each card or page, which keeps a large deck's manifest small and readable."""
    inner = margin + " "
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        return "[\n" + ",\n".join(inner + _indented(item, inner) for item in value) + f"\n{margin}]"
    if isinstance(value, dict) and (not margin or "slots" in value or "front" in value):
        pairs = (f'{inner}"{key}": {_indented(item, inner)}' for key, item in value.items())
        return "{\n" + ",\n".join(pairs) + f"\n{margin}}}"
    return json.dumps(value, ensure_ascii=False)
