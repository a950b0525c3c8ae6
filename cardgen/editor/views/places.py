"""Say where a diagnostic is as the studio shows a game: by its cards, rows and layers."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import PurePath

from cardgen.core.diagnostics import Diagnostic
from cardgen.core.messages import Message
from cardgen.core.shapes import VARIANTS
from cardgen.layout.elements.registry import ELEMENTS
from cardgen.proof.rule_checks import NEEDS_AN_ORDER

_LIST_INDEX = re.compile(r"\[(\d+)\]")
# The parts of a game file whose keys are names that the user gave.
_NAMED_PARTS = ("themes", "art", "decks", "languages", "styles", "keywords")
_OTHER_PARTS = ("title", "subtitle", "box", "rulesheet", "ranking", "showdown", "tricks")
# An edit of the cards can put these errors in the rules, and the studio can mend them.
_CARDS_AGAINST_RULES = (
    *NEEDS_AN_ORDER,
    "ranking-all-wild",
    "ranking-sum-not-a-number",
    "rules-too-few-cards",
    "tricks-suit-count",
    "tricks-too-many-cards",
)


def plain_place(first: Diagnostic, group: Sequence[Diagnostic]) -> Message:
    """Say where `first` is, and where else its group is. Its own card is named apart from this."""
    own = list(_places(first))
    others = dict.fromkeys(place for each in group for place in _settings_place(each))
    cards = dict.fromkeys(filter(None, map(_card, group)))
    return Message(
        "place",
        own=own,
        cards=[card for card in cards if card != _card(first)],
        others=[place for place in others if place not in own],
    )


def _card(diagnostic: Diagnostic) -> Message | None:
    if diagnostic.card or diagnostic.row:
        return Message("place-card", card=diagnostic.card, row=diagnostic.row)
    return None


def _places(diagnostic: Diagnostic) -> Iterator[Message]:
    if diagnostic.row:
        # Cards that the game file lists have its name and a key for their table's.
        table = diagnostic.card_file or ""
        yield Message("place-row", row=diagnostic.row, table="" if ".toml " in table else table)
    yield from _settings_place(diagnostic)


def _settings_place(diagnostic: Diagnostic) -> Iterator[Message]:
    """Yield the diagnostic's place, if it has one apart from its card's row."""
    file, line = PurePath(diagnostic.file or "").name, diagnostic.line
    if not file or diagnostic.is_in_its_table:
        return
    if not file.endswith(".toml"):
        yield Message("place-file", file=file, line=line, is_rules=file.endswith(".md"))
        return
    if named := _named_place(diagnostic.key or ""):
        yield named
    is_of_the_cards = diagnostic.row or diagnostic.code in _CARDS_AGAINST_RULES
    if line and diagnostic.severity == "error" and not is_of_the_cards:
        # Only a text editor makes such an error, and only a text editor mends it.
        yield Message("place-for-text-editor", file=file, line=line)


def _named_place(key: str) -> Message | None:
    part, *names = _LIST_INDEX.sub("", key).split(".")
    if part == "layouts" and names:
        return Message("place-layer", layout=names[0], layer=_layer(names[1:]))
    if part in _NAMED_PARTS and names:
        return Message("place-named", part=part, name=names[0])
    if part == "ranking" and names[:1] == ["hands"] and (index := _LIST_INDEX.search(key)):
        return Message("place-hand", number=index[1])
    if part == "ranking" and names[:1] == ["wild"]:
        return Message("place-wild")
    return Message("place-part", part=part) if part in _OTHER_PARTS else None


def _layer(keys: Sequence[str]) -> str:
    """Return the innermost element among the keys under a layout, which may end in a setting."""
    if keys[1:] and keys[0] in VARIANTS:
        keys = keys[1:]
    layer = keys[0] if keys else ""
    for key in keys[1:]:
        if key in _settings():
            break
        layer = key
    return layer


@cache
def _settings() -> frozenset[str]:
    return frozenset(name for element in ELEMENTS.values() for name in element.model_fields)
