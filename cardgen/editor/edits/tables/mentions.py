"""Make the rules, the rulesheet, conditions and other cards' cells follow new names and values."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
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
from cardgen.source.writing.toml_edits import Rename

NewNames = Mapping[Card, NewName]
# For each column that tells cards apart, what becomes of each of its values that changes.
_ByColumn = Mapping[str, Mapping[str, Sequence[str]]]

_WORD = re.compile(r"""(?:"[^"]*"|'[^']*'|[^\s"'])+""")
_CARDS_CONDITION = re.compile(r"^[ \t]*:{3,}[ \t]*\w+[ \t]+cards[ \t].*", re.I | re.M)
# For each directive, its settings that name cards. A blank stands for its plain words.
_CARD_SETTINGS = {
    "cards": {""},
    "verdict": {""},
    "layout": {"card"},
    "showdown": {"centre", "hands"},
}


def follow_new_names(
    edit: PendingEdit,
    grid: TableGrid,
    names: NewNames,
    cells_stay: bool = False,
    values: Mapping[str, Mapping[Card, str]] = {},
) -> None:
    """Follow the names, and for each column the `values` that some cards get in it.

    With `cells_stay`, the names come from another column, and no cell changes.
    """
    game = edit.game

    def among(cards: Sequence[Card]) -> _ByColumn:
        found = _replacements_by_column(cards, grid, names, values)
        return {
            name: new for name, new in found.items() if not (cells_stay and name in grid.headings)
        }

    by_column, dealt = among(game.printed), among(game.dealt_deck.cards)
    for place, value in (
        *_in_rules(game, names),
        *_in_conditions(_layout_conditions(game), by_column),
        *_in_conditions(_ranking_conditions(game), dealt),
        *_in_order(game, dealt),
    ):
        if not place.file.startswith(ASSETS_PREFIX):
            edit.set(place, value)
    _follow_in_cases(edit, by_column)
    for row, column, text in _in_cells(game, grid, by_column):
        cells.set_cell(edit, grid, row, column, text)
    for file, text in rulesheet_texts(edit.view).items():
        new = DIRECTIVE.sub(partial(_new_directive, game, names, by_column), text)
        new = _CARDS_CONDITION.sub(lambda line: _with_new_values(line[0], by_column), new)
        if new != text:
            edit.write_rules(file, new)


def names_any(game: Game, cards: Sequence[Card], markdown: str) -> bool:
    """Tell whether a directive names one of some cards: a new name for them would alter it."""
    renamed = partial(_new_directive, game, dict.fromkeys(cards, NewName("\0", "\0")), {})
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


def _in_conditions(
    conditions: Iterable[tuple[Origin, Where]], by_column: _ByColumn
) -> Iterator[tuple[Origin, Any]]:
    """Yield the new values of conditions such as `when.name = "Iron"`."""
    for place, condition in dict(conditions).items():
        for column, values in condition.items():
            old = list(listed_values(values))
            if (wanted := _new_values(column, old, by_column)) != old:
                yield place / column, wanted[0] if len(wanted) == 1 else wanted


def _new_values(column: str, old: Iterable[str], by_column: _ByColumn) -> list[str]:
    new = by_column.get(column_name(column), {})
    return [each for value in old for each in new.get(comparison_key(value), [value])]


def _in_order(game: Game, by_column: _ByColumn) -> Iterator[tuple[Origin, Any]]:
    for column, old in (game.rules.ranking.order if game.rules.ranking else {}).items():
        if (new := _new_values(column, old, by_column)) != list(old):
            yield game.rules.origin / "ranking" / "order" / column, new


def _follow_in_cases(edit: PendingEdit, by_column: _ByColumn) -> None:
    """Rename the cases of `by`. One that other cards still need is copied instead."""
    cases = (case for node in edit.game.nodes for case, _ in node.cases)
    for table in dict.fromkeys(table for case in cases for table in case.set_by.values()):
        column, old = map(str, table.keys[-2:])
        new = _new_values(column, [old], by_column)
        if new == [old] or table.file.startswith(ASSETS_PREFIX):
            continue
        written = edit.written(table._replace(keys=table.keys[:-1])) or {}
        taken = set(map(comparison_key, written))
        free = [value for value in new if comparison_key(value) not in taken]
        if free and len(new) == 1:
            edit.change_toml(table.file, Rename(table.keys, free[0]))
        elif old in written:
            for value in free:
                edit.set(table.sibling(value), written[old])


def _in_cells(
    game: Game, grid: TableGrid, by_column: _ByColumn
) -> Iterator[tuple[TableGridRow, str, str]]:
    """Yield the new cells of columns that name cards, as one does in `where.name = "{partner}"`."""
    naming = {
        other: by_column[column_name(column)]
        for _, condition in (*_layout_conditions(game), *_ranking_conditions(game))
        for column, values in condition.items()
        for value in listed_values(values)
        if column_name(column) in by_column and (other := sole_column(value))
    }
    for column in naming.keys() - by_column.keys():
        for row in grid.rows:
            # Where several cards had the name, the cell could mean any of them.
            if len(new := naming[column].get(comparison_key(row.cells.get(column, "")), ())) == 1:
                yield row, column, new[0]


def _replacements_by_column(
    cards: Sequence[Card],
    grid: TableGrid,
    names: NewNames,
    values: Mapping[str, Mapping[Card, str]],
) -> _ByColumn:
    by_name = _replacements({c: own_name(c) for c in cards}, {c: n.name for c, n in names.items()})
    by_column = dict.fromkeys(("name", grid.column_for("name") or "name"), by_name)
    if "id" not in grid.headings:
        by_column["id"] = _replacements(
            {c: c.id for c in cards}, {c: n.id for c, n in names.items()}
        )
    for column, new in values.items():
        by_column[column] = _replacements({c: c.cells.get(column, "") for c in cards}, new)
    return by_column


def _replacements(old: Mapping[Card, str], new: Mapping[Card, str]) -> dict[str, list[str]]:
    """Return for each text that changes what its cards will have, some of them the same."""
    found: dict[str, dict[str, None]] = {
        comparison_key(text): {} for card, text in old.items() if new.get(card, text) != text
    }
    for card, text in old.items():
        found.get(comparison_key(text), {})[new.get(card, text)] = None
    return {text: list(texts) for text, texts in found.items()}


def _layout_conditions(game: Game) -> Iterator[tuple[Origin, Where]]:
    for node in game.nodes:
        for key in ("when", "unless"):
            if isinstance(condition := getattr(node.spec, key), dict):
                yield node.set_by[key] / key, condition
        if (repeat := node.spec.repeat) and node.is_chart:
            yield node.set_by["repeat"] / "repeat" / "where", repeat.where


def _ranking_conditions(game: Game) -> Iterator[tuple[Origin, Where]]:
    if ranking := game.rules.ranking:
        origin = game.rules.origin / "ranking"
        yield origin / "wild", ranking.wild
        for at, hand in enumerate(ranking.hands):
            yield from _group_conditions(hand.groups, origin / "hands" / at)
            for index, form in enumerate(hand.forms):
                yield from _group_conditions(form.groups, origin / "hands" / at / "forms" / index)


def _group_conditions(groups: Sequence[HandGroup], owner: Origin) -> Iterator[tuple[Origin, Where]]:
    return ((owner / "groups" / index / "where", group.where) for index, group in enumerate(groups))


def _new_directive(
    game: Game, names: NewNames, by_column: _ByColumn, directive: re.Match[str]
) -> str:
    kind, *words = _WORD.findall(directive[1]) or [""]
    settings = {key: value for key, value in map(_setting, words) if key}
    kind, deck = kind.casefold(), slug(settings.get("deck", ""))
    if kind == "names":
        return directive[0].replace(directive[1], _with_new_values(directive[1], by_column))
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


def _with_new_values(text: str, by_column: _ByColumn) -> str:
    """Follow the settings that pick cards, such as `suit=Moon`. Each can hold only one value."""

    def new_setting(found: re.Match[str]) -> str:
        key, value = _setting(found[0])
        new, *others = _new_values(key, [value], by_column)
        if others or new == value or key in ("by", "deck"):
            return found[0]
        escaped = re.sub(r'["\\]', r"\\\g<0>", new)
        return f'{key}="{escaped}"' if re.search(r"""[\s'"\\]""", new) else f"{key}={new}"

    return _WORD.sub(new_setting, text)


def _setting(word: str) -> tuple[str, str]:
    """Split a directive's word into its key, which a plain word lacks, and its unquoted value."""
    key, _, value = word.partition("=") if "=" in word else ("", "", word)
    return key, value.strip("\"'")
