"""Make the rules, the rulesheet, conditions and other cards' cells follow cards' new names."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from cardgen.core.diagnostics import InputError
from cardgen.core.file_names import slug
from cardgen.core.origins import Origin
from cardgen.editor.edits.pending_edit import PendingEdit
from cardgen.editor.edits.tables import cells
from cardgen.editor.edits.tables.new_names import NewName, own_name
from cardgen.editor.loaded.picture_names import sole_column
from cardgen.editor.loaded.table_grids import TableGrid, TableGridRow
from cardgen.editor.loaded.translations import rulesheet_texts
from cardgen.game.model import Card, Game, find_card
from cardgen.game.rows import comparison_key, listed_values
from cardgen.game.schema.base_model import Where
from cardgen.game.schema.rules import HandGroup
from cardgen.host.confined_files import ASSETS_PREFIX
from cardgen.rulesheet.markdown.inline_reader import DIRECTIVE
from cardgen.source.tables.cells import column_name

NewNames = Mapping[Card, NewName]
# For each column that tells cards apart, what becomes of each of its values that changes.
_ByColumn = Mapping[str, Mapping[str, Sequence[str]]]

_WORD = re.compile(r"""(?:"[^"]*"|'[^']*'|[^\s"'])+""")
# For each directive, its settings that name cards. A blank stands for its plain words.
_CARD_SETTINGS = {
    "cards": {""},
    "verdict": {""},
    "layout": {"card"},
    "showdown": {"centre", "hands"},
}


def follow_new_names(
    edit: PendingEdit, grid: TableGrid, names: NewNames, cells_stay: bool = False
) -> None:
    """Follow the names. With `cells_stay`, they come from another column, and no cell changes."""
    by_column = _replacements_by_column(edit.game, grid, names)
    if cells_stay:
        by_column = {name: new for name, new in by_column.items() if name not in grid.headings}
    for place, value in (*_in_rules(edit.game, names), *_in_conditions(edit.game, by_column)):
        if not place.file.startswith(ASSETS_PREFIX):
            edit.set(place, value)
    for row, column, text in _in_cells(edit.game, grid, by_column):
        cells.set_cell(edit, grid, row, column, text)
    for file, text in rulesheet_texts(edit.view).items():
        if (new := DIRECTIVE.sub(partial(_new_directive, edit.game, names), text)) != text:
            edit.write_rules(file, new)


def names_any(game: Game, cards: Sequence[Card], markdown: str) -> bool:
    """Tell whether a directive names one of some cards: a new name for them would alter it."""
    renamed = partial(_new_directive, game, dict.fromkeys(cards, NewName("\0", "\0")))
    return any(renamed(found) != found[0] for found in DIRECTIVE.finditer(markdown))


def _new_mention(mention: str, cards: Sequence[Card], names: NewNames) -> str:
    """Return what will lead to the card that `mention` leads to now."""
    try:
        card = find_card(cards, mention)
    except InputError:
        return mention
    new = names.get(card)
    is_by_id = mention.strip().casefold() == card.id
    return new.id if new and (is_by_id or new.name != own_name(card)) else mention


def _in_rules(game: Game, names: NewNames) -> Iterator[tuple[Origin, Any]]:
    rules, cards = game.rules, game.dealt_deck.cards
    for index, hand in enumerate(rules.ranking.hands if rules.ranking else ()):
        example = [_new_mention(mention, cards, names) for mention in hand.example]
        if example != list(hand.example):
            yield rules.origin / "ranking" / "hands" / index / "example", example
    for index, tie in enumerate(rules.showdown.ties if rules.showdown else ()):
        if tie.card and (holder := _new_mention(tie.card, cards, names)) != tie.card:
            yield rules.origin / "showdown" / "ties" / index / "card", holder


def _in_conditions(game: Game, by_column: _ByColumn) -> Iterator[tuple[Origin, Any]]:
    """Yield the new values of conditions such as `when.name = "Iron"`."""
    for place, condition in dict(_conditions(game)).items():
        for column, values in condition.items():
            new, old = by_column.get(column_name(column), {}), list(listed_values(values))
            wanted = [each for value in old for each in new.get(comparison_key(value), [value])]
            if wanted != old:
                yield place / column, wanted[0] if len(wanted) == 1 else wanted


def _in_cells(
    game: Game, grid: TableGrid, by_column: _ByColumn
) -> Iterator[tuple[TableGridRow, str, str]]:
    """Yield the new cells of columns that name cards, as one does in `where.name = "{partner}"`."""
    naming = {
        other: by_column[column_name(column)]
        for _, condition in _conditions(game)
        for column, values in condition.items()
        for value in listed_values(values)
        if column_name(column) in by_column and (other := sole_column(value))
    }
    for column in naming.keys() - by_column.keys():
        for row in grid.rows:
            # Where several cards had the name, the cell could mean any of them.
            if len(new := naming[column].get(comparison_key(row.cells.get(column, "")), ())) == 1:
                yield row, column, new[0]


def _replacements_by_column(game: Game, grid: TableGrid, names: NewNames) -> _ByColumn:
    by_name = _replacements(game, {card: new.name for card, new in names.items()}, is_id=False)
    by_column = dict.fromkeys(("name", grid.column_for("name") or "name"), by_name)
    if "id" not in grid.headings:
        by_column["id"] = _replacements(game, {c: new.id for c, new in names.items()}, is_id=True)
    return by_column


def _replacements(game: Game, new: Mapping[Card, str], is_id: bool) -> dict[str, list[str]]:
    """Return for each name or id that changes what its cards will have, some of them the same."""
    old = {card: card.id if is_id else own_name(card) for card in game.printed}
    found: dict[str, dict[str, None]] = {
        comparison_key(old[card]): {} for card in new if new[card] != old[card]
    }
    for card, text in old.items():
        found.get(comparison_key(text), {})[new.get(card, text)] = None
    return {text: list(texts) for text, texts in found.items()}


def _conditions(game: Game) -> Iterator[tuple[Origin, Where]]:
    for node in game.nodes:
        for key in ("when", "unless"):
            if isinstance(condition := getattr(node.spec, key), dict):
                yield node.set_by[key] / key, condition
        if (repeat := node.spec.repeat) and node.is_chart:
            yield node.set_by["repeat"] / "repeat" / "where", repeat.where
    if ranking := game.rules.ranking:
        origin = game.rules.origin / "ranking"
        yield origin / "wild", ranking.wild
        for at, hand in enumerate(ranking.hands):
            yield from _group_conditions(hand.groups, origin / "hands" / at)
            for index, form in enumerate(hand.forms):
                yield from _group_conditions(form.groups, origin / "hands" / at / "forms" / index)


def _group_conditions(groups: Sequence[HandGroup], owner: Origin) -> Iterator[tuple[Origin, Where]]:
    return ((owner / "groups" / index / "where", group.where) for index, group in enumerate(groups))


def _new_directive(game: Game, names: NewNames, directive: re.Match[str]) -> str:
    kind, *words = _WORD.findall(directive[1]) or [""]
    settings = {key: value for key, value in map(_setting, words) if key}
    kind, deck = kind.casefold(), slug(settings.get("deck", ""))
    cards = [card for card in game.printed if deck in ("", card.deck)]
    among = game.dealt_deck.cards if kind in ("verdict", "showdown") else cards

    def new_word(word: str) -> str:
        key, value = _setting(word)
        if key not in _CARD_SETTINGS.get(kind, ()) or (kind, value) == ("cards", "back"):
            return word
        parts = re.split("([,/])", value) if kind == "showdown" else [value]
        new = "".join(_new_mention(part, among, names) for part in parts)
        if new == value:
            return word
        return (f"{key}=" if key else "") + (f'"{new}"' if " " in new else new)

    new_words = list(map(new_word, words))
    if kind == "count":  # All its plain words are one name.
        name = " ".join(value for key, value in map(_setting, words) if not key)
        if (new := _new_mention(name, among, names)) != name:
            new_words = [new, *(word for word in words if "=" in word)]
    return directive[0] if new_words == words else "{{" + " ".join((kind, *new_words)) + "}}"


def _setting(word: str) -> tuple[str, str]:
    """Split a directive's word into its key, which a plain word lacks, and its unquoted value."""
    key, _, value = word.partition("=") if "=" in word else ("", "", word)
    return key, value.strip("\"'")
