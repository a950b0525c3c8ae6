"""Recognise the cards in a newer save of their table, and let their own pictures follow them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from cardgen.core.file_names import slug
from cardgen.editor.edits.pending_edit import PendingEdit, unused_name
from cardgen.editor.loaded.picture_names import sole_column
from cardgen.editor.loaded.placed_decks import PlacedDeck
from cardgen.editor.loaded.row_matching import Cells, match_rows
from cardgen.game.art import art_name
from cardgen.game.cards import NUMBER_COLUMNS
from cardgen.game.model import Card
from cardgen.game.rows import template_columns
from cardgen.pictures.library import is_file

# A row with a new name is an old one if this share of its other letters is in unchanged cells.
_SAME_LETTERS = 2 / 3
_T = TypeVar("_T")


def same_rows(old: Sequence[Cells], new: Sequence[Cells], name: str) -> dict[int, int]:
    """Return the old index of each new row, in a table that may be sorted, reworded and added to.

    The name decides. Rows that share one, or have a new one, go by a cell that is theirs alone.
    """
    found = match_rows(old, new, name)
    found = {now: was for now, was in found.items() if old[was].get(name) == new[now].get(name)}

    def pairs_by(*columns: str) -> list[tuple[int, int]]:
        def keys(rows: Sequence[Cells], paired: Collection[int]) -> dict[int, Hashable]:
            left = (at for at, row in enumerate(rows) if row.get(columns[0]) and at not in paired)
            return {at: tuple(map(rows[at].get, columns)) for at in left}

        return list(_sole_pairs(keys(old, set(found.values())), keys(new, found)))

    # The longest cells tell most.
    columns = sorted(new[0], key=lambda column: -sum(len(row[column]) for row in new))
    for column in (name, *columns, name):
        found |= pairs_by(column, name)
    for column in columns:
        times = Counter(row.get(column) for row in old)
        pairs = ((now, was) for now, was in pairs_by(column) if times[old[was][column]] == 1)
        found |= {now: was for now, was in pairs if _is_alike(old[was], new[now], name)}
    return found


def _is_alike(old: Cells, new: Cells, name: str) -> bool:
    sizes = {c: max(len(old[c]), len(new[c])) for c in (old.keys() & new.keys()) - {name}}
    same = sum(size for column, size in sizes.items() if old[column] == new[column])
    return same >= _SAME_LETTERS * sum(sizes.values())


def _sole_pairs(old: Mapping[_T, Hashable], new: Mapping[_T, Hashable]) -> Iterator[tuple[_T, _T]]:
    """Yield the new and the old item of each key that is not blank, and is once on either side."""
    before, after = defaultdict[Hashable, list[_T]](list), Counter(new.values())
    for item, key in old.items():
        before[key].append(item)
    for item, key in new.items():
        if key and after[key] == len(before[key]) == 1:
            yield item, before[key][0]


def with_moved_cards(
    decks: Sequence[tuple[PlacedDeck, PlacedDeck]], same: Mapping[Card, Card]
) -> dict[Card, Card]:
    """Add the cards that went from one deck to another."""
    kept = set(same.values())
    gone = {card: card.name for old, _ in decks for card in old.deck.cards if card not in kept}
    added = {card: card.name for _, new in decks for card in new.deck.cards if card not in same}
    twins = Counter(card.name for old, _ in decks for card in old.deck.cards)
    return {**same, **{n: o for n, o in _sole_pairs(gone, added) if twins[o.name] == 1}}


def move_own_pictures(
    edit: PendingEdit, decks: Sequence[tuple[PlacedDeck, PlacedDeck]], same: Mapping[Card, Card]
) -> set[str]:
    """Give each card's own picture the name that the card now asks for. Return all the names.

    If another card would get the picture of one that is gone, it is set aside until that is back.
    """
    keys = {art_name(key): str(key) for key in edit.game.art.named}
    written = edit.written(origin := edit.game.origin / "art") or {}
    art = {name: written[key] for name, key in keys.items() if key in written}
    had = {card: old.own_picture(card) for old, _ in decks for card in old.deck.cards}
    owners = {art_name(source): card for card, source in had.items()}
    moves, shunned = dict[str, str](), set[str]()
    for card, name, is_by_row in _asked_for(new for _, new in decks):
        aside = _aside_name(card)
        if card in same:
            moves[name] = had[same[card]]
        elif aside in art and aside not in moves.values():
            moves[name] = aside
        elif is_by_row or name in owners:
            shunned.add(name)
    sources = {art_name(source) for source in moves.values() if not is_file(source)}
    new_art = {name: entry for name, entry in art.items() if name not in sources}
    for name in sorted(new_art.keys() & (moves.keys() | shunned)):
        aside = _aside_name(owners[name]) if name in owners else f"{name}-earlier"
        new_art[unused_name(aside, (*keys, *new_art))] = new_art.pop(name)
    for name, source in moves.items():
        is_there = is_file(source) and edit.view.resources.pictures.has(source)
        if entry := source if is_there else art.get(art_name(source)):
            new_art[name] = entry
    for name in art.keys() - new_art.keys():
        edit.remove(origin / keys[name])
    for name, entry in new_art.items():
        if entry != art.get(name):
            edit.set(origin / keys.get(name, name), entry)
    return set(new_art) | (keys.keys() - art.keys())


def _asked_for(decks: Iterable[PlacedDeck]) -> Iterator[tuple[Card, str, bool]]:
    """Yield each card, the name in [art] of its own picture, and whether that goes by its row."""
    for deck in decks:
        read = template_columns(source := deck.picture["src"])
        # A cell that names a picture goes with its row.
        if not sole_column(source) and read <= deck.deck.cards[0].cells.keys():
            for card in deck.deck.cards:
                if not is_file(name := deck.own_picture(card)):
                    yield card, art_name(name), bool(read & NUMBER_COLUMNS)


def _aside_name(card: Card) -> str:
    return art_name(f"{slug(card.name) or card.id}-earlier-picture")
