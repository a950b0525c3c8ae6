"""Check an element's own settings against the schema."""

import re
from collections.abc import Hashable, Iterator, Mapping
from typing import ClassVar, NamedTuple

from cardgen.core.diagnostics import Diagnostic, worded_at
from cardgen.core.origins import KeyPath, Origin
from cardgen.core.phrases import suggest
from cardgen.game.layout_inheritance import ElementDefinition
from cardgen.game.nodes import own_columns
from cardgen.game.schema.base_model import with_origins
from cardgen.game.schema.elements import ELEMENTS, Element
from cardgen.game.schema.validation import validate

_CONDITION = re.compile(r"(\s*\{[^{}]+\})+\s*")


class CheckedElement(NamedTuple):
    """It has no `spec` if it is beyond repair. `columns` are those that its settings read."""

    spec: Element | None
    diagnostics: tuple[Diagnostic, ...]
    columns: frozenset[str]


class ElementChecks:
    """For one reading of a game. What the last reading checked is not checked again.

    An origin stays the same only while its file does, so no result outlives a change to it.
    """

    _last: ClassVar[dict[Hashable, CheckedElement]] = {}

    def __init__(self) -> None:
        self._known: dict[Hashable, CheckedElement] = {}
        self._earlier, ElementChecks._last = ElementChecks._last, self._known

    def of(self, written: ElementDefinition) -> CheckedElement:
        key = written.origin, tuple(written.set_by.items())
        if key not in self._known:
            self._known[key] = self._earlier.get(key) or _with_columns(*_checked(written))
        return self._known[key]


def _with_columns(spec: Element | None, diagnostics: tuple[Diagnostic, ...]) -> CheckedElement:
    return CheckedElement(spec, diagnostics, frozenset(own_columns(spec) if spec else ()))


def _checked(written: ElementDefinition) -> tuple[Element | None, tuple[Diagnostic, ...]]:
    def table_of(path: KeyPath) -> Origin:
        return written.set_by.get(str(path[0]), written.origin) if path else written.origin

    kind = written.settings.get("type")
    if not isinstance(kind, str) or kind not in ELEMENTS:
        cause = "the element has no `type`" if kind is None else f'unknown type "{kind}"'
        origin = table_of(("type",)).at_subkey("type")
        return None, (worded_at(origin, "error", cause, suggest(str(kind or ""), ELEMENTS)),)
    spec, diagnostics = validate(ELEMENTS[kind], written.settings, table_of)
    if spec is None:
        return None, tuple(diagnostics)
    given = {
        key: with_origins(getattr(spec, key), written.set_by[key].at_subkey(key))
        for key in spec.model_fields_set
    }
    return spec.model_copy(update=given), (*diagnostics, *_bad_conditions(spec, written.set_by))


def _bad_conditions(spec: Element, set_by: Mapping[str, Origin]) -> Iterator[Diagnostic]:
    remedy = 'Write "{column}" for a filled cell, or { column = [3, 4] } for some values.'
    for key, condition in (("when", spec.when), ("unless", spec.unless)):
        if isinstance(condition, str) and not _CONDITION.fullmatch(condition):
            yield worded_at(set_by[key] / key, "error", f'"{condition}" is not a condition', remedy)
