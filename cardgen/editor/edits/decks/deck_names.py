"""Rename a deck, with all that names it; delete one; and bring one back from the bin."""

import re
from collections.abc import Iterator
from typing import Any

from cardgen.api.playtest import record_with_deck_renamed
from cardgen.core.diagnostics import Diagnostic, InputError
from cardgen.core.file_names import slug
from cardgen.core.messages import Message
from cardgen.core.origins import Origin
from cardgen.editor.edits.decks.definitions import (
    UNSHARED_KEYS,
    add_definition,
    find,
    usable_name,
    whole_settings,
)
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit, unused_name
from cardgen.editor.edits.rulesheet_notices import find_lines, lines_where
from cardgen.editor.edits.tables.mentions import names_any
from cardgen.editor.loaded.translations import rulesheet_texts
from cardgen.game.decks import DeckDefinition
from cardgen.game.model import Deck, Game
from cardgen.game.schema.element_values import is_deck_table
from cardgen.source.writing.toml_edits import Remove, Rename

# A directive, or the condition of a part of the rules.
_WITH_SETTINGS = re.compile(r"\{\{[^{}]*\}\}|^[ \t>]*:{3,}[ \t]*if\b.*", re.MULTILINE)
_DECK_SETTING = re.compile(r"""(?<=\sdeck=)(?:["“„][^"“”\n]*["”“]|'[^'\n]*'|[^\s}]+)""")


def rename_deck(edit: PendingEdit, deck: str, name: str) -> EditResult:
    definition, found = find(edit, deck)
    name, old = usable_name(edit, name, found.name), found.name
    repeats = list(_repeats_over(edit.game, old))
    if repeats and not _can_be_repeated_over(slug(name)):
        raise InputError("edit-deck-name-reserved", name=name)
    if not definition.named:
        settings = whole_settings(edit, definition)
        _remove(edit, definition)
        add_definition(edit, name, settings, position=0)
    elif name != definition.origin.keys[-1]:
        edit.change_game_file(Rename(definition.origin.keys, name))
    # A deck that names no sheet of its workbook reads the one of its own name.
    if found.table and len(found.table.sheets) > 1:
        edit.set(edit.game.origin / "decks" / name / "sheet", found.table.sheet)
    if (new := slug(name)) != old:
        edit.renamed_decks[old] = new
        for place in (*repeats, *_in_rules(edit.game, old)):
            edit.set(place, new)
        for file, text in rulesheet_texts(edit.view).items():
            if (renamed := _with_new_name(text, old, new)) != text:
                edit.write_rules(file, renamed)
        if record := record_with_deck_renamed(edit.game, old, new):
            edit.replace_file(*record)
    return EditResult(Message("edited-deck-renamed", deck=definition.title, name=name), new)


def _can_be_repeated_over(name: str) -> bool:
    return is_deck_table(name) and name != "cards"


def _repeats_over(game: Game, name: str) -> Iterator[Origin]:
    places = (
        node.set_by["repeat"] / "repeat" / "over"
        for node in game.nodes
        if node.spec.repeat and is_deck_table(over := node.spec.repeat.over)
        if slug(over or "") == name and _can_be_repeated_over(name)
    )
    return iter(dict.fromkeys(places))


def _in_rules(game: Game, name: str) -> Iterator[Origin]:
    for key, table in (("ranking", game.rules.ranking), ("tricks", game.rules.tricks)):
        if table and table.deck and slug(table.deck) == name:
            yield game.rules.origin / key / "deck"


def _with_new_name(markdown: str, old: str, new: str) -> str:
    def setting(value: re.Match[str]) -> str:
        return new if slug(value[0]) == old else value[0]

    return _WITH_SETTINGS.sub(lambda found: _DECK_SETTING.sub(setting, found[0]), markdown)


def delete_deck(edit: PendingEdit, deck: str) -> EditResult:
    """Put a deck in the bin. Its table and its layouts stay, for its return."""
    definition, found = find(edit, deck)
    if len(edit.game.decks) == 1:
        raise InputError("edit-deck-last")
    if use := next(_uses(edit, found.name), None):
        raise InputError(use)
    named = [each for each in edit.view.definition.decks if each.named]
    settings = whole_settings(edit, definition)
    if found.table and len(found.table.sheets) > 1:
        settings["sheet"] = found.table.sheet
    edit.put_in_bin(
        Message("bin-deck", deck=definition.title),
        "restore_deck",
        name=definition.origin.keys[-1] if definition.named else found.name,
        settings=settings,
        position=named.index(definition) if definition.named else 0,
    )
    _remove(edit, definition)
    notices = tuple(_notices_of_deleted(edit, found, definition.title))
    return EditResult(Message("edited-deck-deleted", deck=definition.title), diagnostics=notices)


def _notices_of_deleted(edit: PendingEdit, deck: Deck, title: str) -> Iterator[Diagnostic]:
    """Tell where the rules name a deck that goes, or one of its cards."""

    def names_it(line: str) -> bool:
        has_name = _with_new_name(line, deck.name, "") != line
        return has_name or names_any(edit.game, deck.printed, line)

    for found in find_lines(edit, lines_where(names_it)):
        yield from found.notices(
            Diagnostic.warning(
                "edited-deck-still-named", file=found.label, deck=title, lines=found.lines
            )
        )


def _uses(edit: PendingEdit, name: str) -> Iterator[Message]:
    game = edit.game
    if (game.rules.ranking or game.rules.tricks) and game.dealt_deck.name == name:
        yield Message("edit-deck-is-dealt")
    for place in _repeats_over(game, name):
        yield Message("edit-deck-is-listed", layout=place.keys[1], element=place.keys[-3])


def _remove(edit: PendingEdit, deck: DeckDefinition) -> None:
    """Remove a deck. That of the top level leaves the settings that other decks may inherit."""
    if not deck.named:
        edit.change_game_file(*(Remove((key,)) for key in UNSHARED_KEYS))
    elif len(edit.view.definition.spec.decks) == 1:
        edit.change_game_file(Remove(("decks",)))
    else:
        edit.remove(deck.origin)


def restore_deck(
    edit: PendingEdit, name: str, settings: dict[str, Any], position: int
) -> EditResult:
    """Bring a deck back to its place, with a number if another has taken its name."""
    if slug(name) in (taken := [deck.name for deck in edit.game.decks]):
        name = unused_name(slug(name), taken)
    add_definition(edit, name, settings, position)
    return EditResult(Message("restored-setting", what=f"“{name}”"), slug(name))
