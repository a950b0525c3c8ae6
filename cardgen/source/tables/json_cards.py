"""Read a JSON or JSON Lines file of cards as a table."""

import json
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from cardgen.core import limits
from cardgen.core.diagnostics import Diagnostic, InputError
from cardgen.core.origins import Origin
from cardgen.source.tables.cells import ListedCard, column_name, plain_cell

_START = re.compile(r'(?:\s*```json)?\s*(\[\s*([{"\]/]|\[\s*")|\{\s*["}/])')
# JSON that is pasted from Markdown has a fence round it.
_FENCE = re.compile(r"\A\s*?```\w*|```\s*\Z")
_SPACE = re.compile(r"\s*")


class _CardList(NamedTuple):
    """Objects that may be the cards, the keys that lead to them, and the wanted columns in them."""

    path: tuple[str, ...]
    cards: Sequence[Mapping[str, Any]]
    known: frozenset[str]
    is_just_names: bool = False

    @property
    def is_called_cards(self) -> bool:
        return bool(self.path) and column_name(self.path[-1]) == "cards"

    @property
    def likelihood(self) -> tuple[int, ...]:
        """Rank a list: first by being called "cards", then by the game's columns, then by depth."""
        named = self.is_called_cards, len(self.known), not self.is_just_names
        return *named, -len(self.path), len(self.cards)

    def is_same_deck_as(self, best: "_CardList") -> bool:
        """Tell whether two lists are alike and side by side, such as "weapons" and "armour"."""
        if self is best or best.is_called_cards or not (self.path and best.path):
            return self is best
        is_alike = self.known == best.known or len(self.known & best.known) > 1
        is_beside = self.path[:-1] == best.path[:-1]
        return is_alike and is_beside and self.is_just_names == best.is_just_names


def looks_like_json(text: str) -> bool:
    return bool(_START.match(text))


def read_json_cards(
    text: str, file: str, wanted: Collection[str]
) -> tuple[list[ListedCard], tuple[Diagnostic, ...]]:
    """Return the cards, and a note on which were chosen if the file has several lists."""
    documents = list(_documents(_FENCE.sub("", text)))
    found = list(_card_lists(documents[0] if len(documents) == 1 else documents, (), wanted))
    if not found:
        raise InputError("json-no-cards")
    best = max(found, key=lambda each: each.likelihood)
    chosen = [each for each in found if each.is_same_deck_as(best)]
    cards = [
        {"section": each.path[-1], **card} if len(chosen) > 1 else card
        for each in chosen
        for card in each.cards
    ]
    if len(cards) > limits.ROWS:
        raise InputError("json-too-many-cards", limit=limits.ROWS)
    listed = [ListedCard(number, dict(_cells(card, ()))) for number, card in enumerate(cards, 1)]
    return listed, tuple(_notes_on_choice(found, chosen, Origin(file)))


def _documents(text: str) -> Iterator[Any]:
    """Parse each JSON value in a text. Numbers stay as they are written, so that 1.50 prints so."""
    decoder = json.JSONDecoder(
        object_pairs_hook=_unique_keys,
        parse_float=lambda text: float(text) if "e" in text.lower() else text,
        parse_int=str,
        parse_constant=lambda name: None if name == "NaN" else name,
        strict=False,
    )
    at = 0
    while (space := _SPACE.match(text, at)) and space.end() < len(text):
        try:
            document, at = decoder.raw_decode(text, space.end())
        except json.JSONDecodeError as error:
            raise _syntax_error(error).on_line(error.lineno) from None
        except RecursionError:
            raise InputError("json-too-deep", limit=limits.NESTING) from None
        yield document


def _syntax_error(error: json.JSONDecodeError) -> InputError:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if after.startswith(("/", "#")):
        return InputError("json-comment")
    if re.match(r",?\s*[\]}]", after) and "," in (before[-1:], after[0]):
        return InputError("json-trailing-comma")
    return InputError("json-invalid", reason=error.msg)


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(unique := dict(pairs)) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise InputError("json-duplicate-key", key=key)
    return unique


def _card_lists(value: Any, path: tuple[str, ...], wanted: Collection[str]) -> Iterator[_CardList]:
    if len(path) > limits.NESTING:
        raise InputError("json-too-deep", limit=limits.NESTING)
    if isinstance(value, list) and (cards := _cards_in_list(value)):
        if all(isinstance(deck.get("cards"), list) for deck in cards):
            yield from _card_lists([c for d in cards for c in d["cards"]], (*path, "cards"), wanted)
        else:
            is_just_names = all(map(_is_scalar, value))
            yield _CardList(path, cards, _wanted_columns(cards, wanted), is_just_names)
    elif isinstance(value, dict):
        members = {key: inner for key, inner in value.items() if not key.startswith("$")}
        if cards := _cards_in_object(members, path, wanted):
            yield _CardList(path, cards, _wanted_columns(cards, wanted))
        for key, inner in members.items():
            yield from _card_lists(inner, (*path, key), wanted)


def _cards_in_list(items: list[Any]) -> list[Mapping[str, Any]]:
    """Read a list of objects, of rows under a row of headings, or just of names."""
    items = [item for item in items if item is not None]
    if items and all(isinstance(item, list) and all(map(_is_scalar, item)) for item in items):
        return [dict(zip(map(str, items[0]), row, strict=False)) for row in items[1:]]
    if any(isinstance(item, list) for item in items):
        return []
    return [item if isinstance(item, dict) else {"name": item} for item in items]


def _cards_in_object(
    members: Mapping[str, Any], path: tuple[str, ...], wanted: Collection[str]
) -> list[Mapping[str, Any]]:
    """Read an object of columns as data tools write it, of cards or counts by name, or one card."""
    values, names_a_column = members.values(), "name" in map(column_name, members)
    if names_a_column and (columns := _columns(members)):
        rows = dict.fromkeys(row for column in columns.values() for row in column)
        return [{key: column.get(row) for key, column in columns.items()} for row in rows]
    if all(isinstance(card, dict) and _has_cells(card) for card in values):
        return [_with_key(key, card) for key, card in members.items()]
    if path not in ((), ("cards",)):
        return []
    if not names_a_column and all(isinstance(count, str) and count.isdigit() for count in values):
        return [{"name": name, "count": count} for name, count in members.items()]
    is_card = _has_cells(members) and any(column_name(key) in wanted for key in members)
    return [members] if is_card and not any(map(_holds_objects, values)) else []


def _columns(members: Mapping[str, Any]) -> dict[str, Mapping[Any, Any]]:
    columns = {k: dict(enumerate(v)) if isinstance(v, list) else v for k, v in members.items()}
    are_flat = (isinstance(c, dict) and all(map(_is_scalar, c.values())) for c in columns.values())
    return columns if all(are_flat) else {}


def _with_key(key: str, card: Mapping[str, Any]) -> Mapping[str, Any]:
    """Give a card its key as its name, or else as its id."""
    taken = set(map(column_name, card))
    free = next((column for column in ("name", "id") if column not in taken), None)
    return {free: key, **card} if free else card


def _is_scalar(value: Any) -> bool:
    return not isinstance(value, dict | list)


def _has_cells(card: Mapping[str, Any]) -> bool:
    return not card or any(not _holds_objects(value) for value in card.values())


def _holds_objects(value: Any) -> bool:
    return not (_is_scalar(value) or (isinstance(value, list) and all(map(_is_scalar, value))))


def _wanted_columns(cards: Sequence[Mapping[str, Any]], wanted: Collection[str]) -> frozenset[str]:
    return frozenset(column_name(key) for card in cards for key in card).intersection(wanted)


def _notes_on_choice(
    found: Sequence[_CardList], chosen: Sequence[_CardList], file: Origin
) -> Iterator[Diagnostic]:
    paths = {each.path for each in chosen}
    others = [
        each
        for each in found
        if each.path
        and each.known
        and not each.is_just_names
        and not any(each.path[:length] in paths for length in range(len(each.path) + 1))
    ]
    if others or len(chosen) > 1:
        read, unread = ([".".join(each.path) for each in lists] for lists in (chosen, others))
        yield Diagnostic.note("json-list-chosen", file, chosen=read, others=unread)


def _cells(value: Any, path: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """Flatten a card. A list of words is one cell, and nesting gives a heading like "stats.hp"."""
    if len(path) > limits.NESTING:
        raise InputError("json-too-deep", limit=limits.NESTING)
    if _holds_objects(value):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _cells(inner, (*path, str(key)))
        return
    items = value if isinstance(value, list) else [value]
    heading = ".".join(path)
    text = ", ".join(plain_cell(item).value for item in items if item is not None)
    if re.search("[\0\ud800-\udfff]", heading + text):
        raise InputError("json-bad-escape")
    yield heading, text
