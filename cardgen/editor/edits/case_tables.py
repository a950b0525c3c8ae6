"""Write an element's cases: the settings that it has on just one kind of card."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from cardgen.core.diagnostics import InputError
from cardgen.core.messages import Message
from cardgen.core.origins import Origin
from cardgen.editor.edits.elements.element_references import table_at
from cardgen.editor.edits.pending_edit import PendingEdit
from cardgen.editor.loaded.overrides import OverrideResolver
from cardgen.game.cases import CASES_KEY, CardKind
from cardgen.game.element_tree import ElementNode
from cardgen.game.rows import Row

# The steps from an element's table to one of its cases: `by`, a column and a value.
_CASE_DEPTH = 3


class CaseTables:
    """Finds and tidies the tables of cases, for an edit that is made on the card with a `row`."""

    def __init__(self, edit: PendingEdit, overrides: OverrideResolver, row: Row) -> None:
        self._edit, self._overrides, self._row = edit, overrides, row
        self._has_written = False

    def holder_of(self, node: ElementNode, kind: CardKind, key: str) -> Origin:
        """Return the widest table whose case for a setting no other shared one would replace."""
        shared = [table for table in node.tables if self._overrides.breadth_of(table)]
        setting = (
            table
            for table in reversed(shared)
            if key in self._written(table) or key in self._written(self._case_in(table, kind))
        )
        return next(setting, shared[0])

    def table_in(self, holder: Origin, kind: CardKind) -> Origin:
        """Return the table, old or new, into which a kind's setting is about to be written."""
        self._has_written = True
        return self._case_in(holder, kind)

    def clear_way_for(self, node: ElementNode, kind: CardKind, key: str) -> None:
        """Make sure that this card will show its kind's setting, by giving up one of its own."""
        columns = [case.kind.key[0] for case, _ in node.cases]
        later = columns[columns.index(kind.key[0]) :] if kind.key[0] in columns else []
        for other, settings, _ in node.cases_on(self._row):
            if key in settings and other.key[0] in later and other.key[0] != kind.key[0]:
                raise InputError("edit-other-kind-wins", kind=kind_message(self._edit, other))
        for table in node.tables:
            if not self._overrides.breadth_of(table):
                self._edit.remove(table / key)

    def share(self, node: ElementNode, key: str, table: Origin, keep_own: bool) -> list[CardKind]:
        """Prepare for a setting of all kinds in a table. Return the kinds that give theirs up.

        Those are this card's, unless they are to `keep_own`. Every other kind keeps its value.
        """
        order = [each.keys for each in node.tables]
        place = order.index(table.keys) if table.keys in order else len(order)
        given_up = []
        for kind, settings, set_by in (case for case, _ in node.cases if key in case.settings):
            is_replaced = place > order.index(set_by[key].keys[:-_CASE_DEPTH])
            if kind.includes(self._row) and not keep_own:
                given_up.append(kind)
                if not is_replaced:
                    self.remove(set_by[key], key)
            elif is_replaced and self._overrides.breadth_of(table):
                self._edit.set(self.table_in(table, kind) / key, settings[key])
        return given_up

    def remove(self, case: Origin, key: str) -> None:
        """Remove a setting from a case, with the tables that would be left empty."""
        gone = case / key
        for _ in range(0 if self._has_written else _CASE_DEPTH):
            if len(self._written(parent := gone._replace(keys=gone.keys[:-1]))) > 1:
                break
            gone = parent
        self._edit.remove(gone)

    def _case_in(self, holder: Origin, kind: CardKind) -> Origin:
        return holder.joined(CASES_KEY, *spelling_in(self._written(holder / CASES_KEY), kind))

    def _written(self, table: Origin) -> Mapping[str, Any]:
        layout = self._overrides.layouts.get(str(table.keys[1]))
        return table_at(layout and layout.table, table.keys[2:]) or {}


def cases_table(node: ElementNode) -> dict[str, Any]:
    """Return the `by` that gives a copy of an element its cases, or nothing if it has none."""
    columns: dict[str, Any] = {}
    for (kind, settings, _), _ in node.cases:
        columns.setdefault(kind.column, {})[kind.value] = dict(settings)
    return {CASES_KEY: columns} if columns else {}


def shown_only_on(kind: CardKind, element: Mapping[str, Any]) -> dict[str, Any]:
    """Return a new element's table, switched off for all cards but those of one kind."""
    cases = deepcopy(element.get(CASES_KEY, {}))
    column, value = spelling_in(cases, kind)
    own = cases.setdefault(column, {}).setdefault(value, {})
    condition = own.get("when", element.get("when", True))
    for settings in (each for values in cases.values() for each in values.values()):
        settings.pop("when", None)
    own["when"] = condition
    return {**element, "when": False, CASES_KEY: cases}


def is_only_on(kind: CardKind, node: ElementNode) -> bool:
    """Tell whether an element shows on no other kind of card than this."""
    showing = [case.kind.key for case, _ in node.cases if case.settings.get("when", False)]
    return node.written.get("when") is False and showing == [kind.key]


def kind_message(edit: PendingEdit, kind: CardKind) -> Message:
    return Message("card-kind", column=edit.view.heading_of(kind.column), value=kind.value)


def spelling_in(cases: Mapping[str, Any], kind: CardKind) -> CardKind:
    """Return a kind as some cases spell its column and its value, if they have them."""
    column = next((c for c in cases if CardKind(c, kind.value).key == kind.key), kind.column)
    written = cases.get(column)
    values = written if isinstance(written, Mapping) else ()
    value = next((v for v in values if CardKind(column, v).key == kind.key), kind.value)
    return CardKind(column, value)
