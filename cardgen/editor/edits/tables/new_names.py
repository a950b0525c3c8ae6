"""Work out which cards get another name or id when some rows of a table change."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from cardgen.core.file_names import slug
from cardgen.editor.loaded.table_grids import TableGrid, grid_id
from cardgen.game.cards import unique_ids
from cardgen.game.model import Card, Game
from cardgen.source.tables.reserved_columns import copies_in

Cells = Mapping[str, str]


class RowChanges(NamedTuple):
    """What is about to happen to a table's rows, by their numbers. Cells go by column name.

    A row in `added` is the number that it follows, and its cells. `moved` has the new number of
    each row that is sorted.
    """

    changed: Mapping[int, Cells] = {}
    removed: Collection[int] = ()
    added: Sequence[tuple[int, Cells]] = ()
    moved: Mapping[int, int] = {}


class NewName(NamedTuple):
    id: str
    name: str


def own_name(card: Card) -> str:
    return card.untranslated_name or card.name


def new_names(game: Game, grid: TableGrid, changes: RowChanges) -> dict[Card, NewName]:
    """Return the cards whose name or id will change. Ids shift among cards of one name."""
    named = {grid.column_for("name") or "", grid.column_for("count")}
    is_named = any(named & {*cells} for cells in changes.changed.values())
    if not (changes.removed or changes.added or changes.moved or is_named):
        return {}
    own = [card for card in game.printed if grid_id(card) == grid.id]
    return names_with(game, own, _cards_after(grid, own, changes))


def names_with(
    game: Game, own: Sequence[Card], future: Iterable[tuple[Card | None, str]]
) -> dict[Card, NewName]:
    """Return the new names once some neighbouring cards give way to their `future` selves."""
    cards: list[tuple[Card | None, str]] = [(card, own_name(card)) for card in game.printed]
    start = game.printed.index(own[0]) if own else len(cards)
    cards[start : start + len(own)] = future
    ids = unique_ids((slug(name) or "card" for _, name in cards), ())
    return {
        card: NewName(id, name or id)
        for (card, name), id in zip(cards, ids, strict=True)
        if card and (id, name or id) != (card.id, own_name(card))
    }


def _cards_after(
    grid: TableGrid, own: Sequence[Card], changes: RowChanges
) -> Iterator[tuple[Card | None, str]]:
    """Yield the names of the table's future cards in order, each with the card that it is now."""
    name, count = grid.column_for("name") or "", grid.column_for("count") or ""

    def prints(cells: Cells) -> bool:
        return any(cells.values()) and copies_in(cells.get(count, "")) != "0"

    rows = {row.number: row for row in grid.rows if not row.makes_many_cards}
    changed = {n: {**rows[n].cells, **new} for n, new in changes.changed.items() if n in rows}
    now = {card.row: card for card in own}
    found: list[tuple[float, Card | None, str]] = [
        (card.row, card, rows[card.row].cells.get(name, "") if card.row in rows else own_name(card))
        for card in own
        if card.row not in changes.removed and card.row not in changed
    ]
    found += ((n, now.get(n), cells.get(name, "")) for n, cells in changed.items() if prints(cells))
    found += ((n + 0.5, None, cells.get(name, "")) for n, cells in changes.added if prints(cells))
    found.sort(key=lambda each: changes.moved.get(int(each[0]), each[0]))
    return ((card, text.strip()) for _, card, text in found)
