"""Read and write the settings that define a deck, at the top level or in a table of its own."""

from collections.abc import Mapping
from typing import Any

from cardgen.core import limits
from cardgen.core.diagnostics import InputError
from cardgen.core.file_names import slug
from cardgen.editor.edits.pending_edit import PendingEdit
from cardgen.game.decks import OF_ONE_DECK, DeckDefinition
from cardgen.game.model import Deck, find_deck
from cardgen.game.schema.game_file import DeckSettings
from cardgen.source.writing.toml_edits import Set, Sort

Settings = dict[str, Any]

# What only the deck of the top level can use there. Other decks may inherit the rest.
UNSHARED_KEYS = ("cards", "columns", *OF_ONE_DECK)
_LONGEST_NAME = 40


def find(edit: PendingEdit, name: str) -> tuple[DeckDefinition, Deck]:
    deck = find_deck(edit.game.decks, name)
    return edit.view.definition.decks[edit.game.decks.index(deck)], deck


def usable_name(edit: PendingEdit, typed: str, renamed: str = "") -> str:
    """Return a name for a deck, or refuse it. The deck that is being `renamed` is no rival."""
    name = " ".join(typed.split())
    if not slug(name) or len(name) > _LONGEST_NAME:
        raise InputError("edit-deck-name-unusable", most=_LONGEST_NAME)
    if any(deck.name == slug(name) != renamed for deck in edit.game.decks):
        raise InputError("edit-deck-name-taken", name=name)
    return name


def whole_settings(edit: PendingEdit, deck: DeckDefinition) -> Settings:
    """Return a deck's settings with all that it inherits, so that they hold in any table."""
    rows = {key: edit.written(deck.origin / key) for key in ("cards", "reference")}
    keys = DeckSettings.model_fields.keys() - rows.keys()
    others = deck.settings.model_dump(mode="json", include=keys, exclude_none=True)
    if find(edit, deck.name)[1].borrowed_back:  # Once it is named, it would be printed.
        del others["back"]
    return {key: value for key, value in (rows | others).items() if value}


def add_definition(
    edit: PendingEdit, name: str, settings: Mapping[str, Any], position: int | None = None
) -> None:
    """Add a named deck: at the end, or at a `position` among the named ones."""
    top, table = edit.view.definition.spec, dict(settings)
    if len(top.decks) >= limits.DECKS:
        raise InputError("edit-decks-too-many", limit=limits.DECKS)
    if table.get("safe_margin") == top.safe_margin:
        del table["safe_margin"]
    if top.cards is None and top.columns.model_fields_set:
        table.setdefault("columns", {})
    edit.change_game_file(Set(("decks", name), table))
    if position is not None and position < len(top.decks):
        order = list(top.decks)
        order.insert(position, name)
        edit.change_game_file(Sort(("decks",), order))


def write_setting(edit: PendingEdit, deck: DeckDefinition, key: str, value: Any) -> None:
    """Change one deck's setting, or remove it for None. Decks that inherit it keep what it was."""
    top = edit.view.definition.spec
    for name, own in top.decks.items() if not deck.named and key not in UNSHARED_KEYS else ():
        inherits = own.model_fields_set.isdisjoint({key, "sizes"} if key == "drawn_for" else {key})
        is_mats_back = key == "back" and find(edit, name)[1].borrowed_back
        if inherits and not is_mats_back and (old := getattr(top, key)) is not None:
            edit.change_game_file(Set(("decks", name, key), old))
            if key == "sizes" and top.drawn_for and "drawn_for" not in own.model_fields_set:
                edit.change_game_file(Set(("decks", name, "drawn_for"), top.drawn_for))
    if value is None:
        edit.remove(deck.origin / key)
    else:
        edit.set(deck.origin / key, value)
