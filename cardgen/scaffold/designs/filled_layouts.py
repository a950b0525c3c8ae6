"""Rewrite a design's layouts for one deck: put its columns in their places, and drop the rest.

A design names each place as if it were a column. An element that is named after a place with room
for several columns is copied for each of them.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, get_args

from cardgen.core.shapes import VARIANTS
from cardgen.game.cases import CASES_KEY
from cardgen.game.layout_tables import Table
from cardgen.game.rows import split_template, template_columns
from cardgen.game.schema.places import Place, capacity
from cardgen.layout.elements.group import GroupElement
from cardgen.scaffold.designs.places import DeckPlaces, Filling, as_typed

PLACES: tuple[Place, ...] = get_args(Place)
LINKS = ("extends", *VARIANTS)
_LABELLED = "cost", "number"
_GROUP_SETTINGS = GroupElement.model_fields.keys()
_EMPTY = Filling("", "", "")


def is_child(key: str, value: Any, kind: str | None) -> bool:
    """Tell whether a key holds an element, in the table of a group or, with no kind, a layout."""
    if not isinstance(value, dict) or key == CASES_KEY:
        return False
    return key not in LINKS if kind is None else kind == "group" and key not in _GROUP_SETTINGS


class _Scope:
    """What each of a design's placeholders stands for. A fixed value is a filling of no column."""

    def __init__(self, values: Mapping[str, Sequence[Filling]]) -> None:
        self._values = values

    @classmethod
    def of(cls, deck: DeckPlaces) -> "_Scope":
        fixed = {"deck_name": as_typed(deck.title), "back_color": deck.back_color}
        values: dict[str, Sequence[Filling]] = {p: deck.fillings.get(p, ()) for p in PLACES}
        counts = {f"{place}_count": str(len(values[place])) for place in _LABELLED}
        scope = cls(values | _fixed(fixed | counts | {"id": deck.card_id}))
        for place in _LABELLED:
            scope = scope._labelled(place)
        return scope

    def _labelled(self, place: str) -> "_Scope":
        first = next(iter(self._values[place]), _EMPTY)
        fixed = {f"{place}_label": as_typed(first.label), f"{place}_icon": first.icon}
        return _Scope({**self._values, **_fixed(fixed)})

    def copies(self, name: str) -> Iterator[tuple[str, "_Scope"]]:
        """Yield the name and the scope of each copy of an element."""
        if name not in PLACES or capacity(name) == 1:
            yield name, self
            return
        for filling in (fillings := self._values[name]):
            own = _Scope({**self._values, name: [filling]})
            own = own._labelled(name) if name in _LABELLED else own
            yield f"{name}-{filling.key}" if len(fillings) > 1 else name, own

    def fillings_in(self, template: str) -> list[Filling]:
        names = template_columns(template)
        return [each[0] for name, each in self._values.items() if name in names and each]

    def filled(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self.filled(inner) for key, inner in value.items()}
        if isinstance(value, list):
            # An item that was only an empty place, such as a picture's fallback, goes.
            return [each for item in value if (each := self.filled(item)) != "" or item == ""]
        if isinstance(value, str):
            return "".join(self._piece(*piece) for piece in split_template(value))
        return value

    def _piece(self, text: str, is_placeholder: bool) -> str:
        if not is_placeholder:
            return text.replace("{", "{{").replace("}", "}}")
        if text not in self._values:
            return f"{{{text}}}"
        return next((each.template for each in self._values[text]), "")

    def condition(self, tests: Table) -> Table | bool:
        """Return a condition for the deck's columns, or its answer if that is known already."""
        kept: Table = {}
        for name, wanted in tests.items():
            if name not in self._values:
                kept[name] = wanted
                continue
            for filling in self._values[name] or [_EMPTY]:
                if filling.column:
                    kept[filling.column] = _blanks(filling) if wanted == "" else wanted
                elif filling.template not in _listed(wanted):
                    return False
        return kept or True

    def cases(self, by: Table) -> tuple[Table, Table]:
        """Return the settings that hold for the whole deck, and the cases that still depend."""
        settled, kept = Table(), Table()
        for name, values in by.items():
            filling = next(iter(self._values[name]), _EMPTY)
            if not filling.column:
                settled |= values.get(filling.template, {})
                continue
            for value, settings in values.items():
                cells = filling.blanks if value == "" else [value]
                kept.setdefault(filling.column, {}).update(dict.fromkeys(cells, settings))
        return settled, kept


def _fixed(values: Mapping[str, str]) -> dict[str, Sequence[Filling]]:
    return {name: [Filling("", name, value)] if value else () for name, value in values.items()}


def _listed(value: str | list[str]) -> list[str]:
    return [value] if isinstance(value, str) else value


def _blanks(filling: Filling) -> str | list[str]:
    return list(filling.blanks) if len(filling.blanks) > 1 else ""


class FilledLayouts(Mapping[str, Table]):
    """A design's layouts, each rewritten for a deck when it is first asked for."""

    def __init__(self, layouts: Mapping[str, Table], deck: DeckPlaces) -> None:
        self._layouts, self._scope = layouts, _Scope.of(deck)
        self._filled: dict[str, Table] = {}

    def __iter__(self) -> Iterator[str]:
        return iter(self._layouts)

    def __len__(self) -> int:
        return len(self._layouts)

    def __getitem__(self, name: str) -> Table:
        if name not in self._filled:
            table = self._layouts[name]
            inherited = self._elements(table["extends"]) if "extends" in table else {}
            own = _children(table, None, inherited, self._scope)
            links = {
                key: _children(link, None, _merged(inherited, own), self._scope)
                if isinstance(link, dict)
                else link
                for key, link in table.items()
                if key in LINKS
            }
            self._filled[name] = links | own
        return self._filled[name]

    def _elements(self, name: str) -> Table:
        table = self[name]
        inherited = self._elements(table["extends"]) if "extends" in table else {}
        return _merged(inherited, {key: table[key] for key in table if key not in LINKS})


def _merged(base: Table, changes: Table) -> Table:
    def value(key: str, new: Any) -> Any:
        old = base.get(key)
        return _merged(old, new) if isinstance(old, dict) and isinstance(new, dict) else new

    return base | {key: value(key, new) for key, new in changes.items()}


def _children(table: Table, kind: str | None, inherited: Table, scope: _Scope) -> Table:
    """Fill the elements in a table. Changes to an element that was dropped go with it."""
    filled = (
        (name, _element(child, inherited.get(name, {}), own))
        for key, child in table.items()
        if is_child(key, child, kind)
        for name, own in scope.copies(key)
        if "type" in child or name in inherited
    )
    return {name: element for name, element in filled if element}


def _element(table: Table, inherited: Table, scope: _Scope) -> Table:
    """Fill an element, or the changes to an `inherited` one. It is empty if it can never print."""
    kind = table.get("type") or inherited["type"]
    settings = {key: value for key, value in table.items() if not is_child(key, value, kind)}
    children = _children(table, kind, inherited, scope)
    is_emptied = "type" in table and len(settings) < len(table) and not children
    filled = None if is_emptied else _settings(settings, scope)
    if filled is None:
        return {"when": False} if inherited else {}
    usual = {} if inherited else {"when": True, "unless": False}
    return {key: value for key, value in filled.items() if usual.get(key) is not value} | children


def _settings(written: Table, scope: _Scope) -> Table | None:
    """Fill an element's own settings. Return None if they leave it nothing to print."""
    settled, cases = scope.cases(written.get(CASES_KEY, {}))
    written = {key: value for key, value in (written | settled).items() if key != CASES_KEY}
    settings: Table = scope.filled(written | ({CASES_KEY: cases} if cases else {}))
    for key, hiding in (("when", False), ("unless", True)):
        if isinstance(written.get(key), dict):
            settings[key] = scope.condition(written[key])
            if settings[key] is hiding:
                return None
    if "text" in written:
        return _with_text(settings, scope.fillings_in(written["text"]))
    return _with_sources(settings) if "src" in written else settings


def _with_text(settings: Table, fillings: Sequence[Filling]) -> Table | None:
    if not settings["text"].strip():
        return None
    if not all(filling.takes_markup for filling in fillings):
        settings = {key: value for key, value in settings.items() if key != "markup"}
    match [filling for filling in fillings if filling.column]:
        # A dash for "none" must not print, nor a label with nothing after it.
        case [one] if len(one.blanks) > 1 or one.template != f"{{{one.column}}}":
            return settings | {"unless": settings.get("unless") or {one.column: _blanks(one)}}
    return settings


def _with_sources(settings: Table) -> Table | None:
    sources = [settings["src"], *_listed(settings.get("fallback", []))]
    if not (sources := list(dict.fromkeys(filter(None, sources)))):
        return None
    kept = settings | {"src": sources[0], "fallback": sources[1:]}
    return {key: value for key, value in kept.items() if value != []}
