"""Work out which picture or icon each card of an import gets."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from cardgen.game.schema.places import Place
from cardgen.icons.library import IconLibrary
from cardgen.scaffold.from_table.columns import is_blank
from cardgen.scaffold.from_table.file_matching import Wanted
from cardgen.scaffold.from_table.plan import DeckPlan, ImportPlan, card_key
from cardgen.scaffold.from_table.sheet_reader import TableSheet
from cardgen.scaffold.from_table.source import ImportSource
from cardgen.scaffold.from_table.vocabulary import words_of
from cardgen.source.tables.reserved_columns import copies_in


class CardPicture(NamedTuple):
    """A card, with the `file` or else the `icon` that it shows. Both may be blank.

    `cell` is from its picture column, and `by_cell` tells that the picture is the one it names.
    A card with none has the `candidates` between which there was no telling, and perhaps the icon
    that its name suggests, as an `offer`.
    """

    key: str
    sheet: str
    row: int
    name: str
    cell: str
    file: str = ""
    icon: str = ""
    by_cell: bool = False
    candidates: tuple[str, ...] = ()
    offer: str = ""


class Shown(NamedTuple):
    """A path in the source's pictures, or else an id in the icon library."""

    file: str = ""
    icon: str = ""


class PictureMatches(NamedTuple):
    """The cards that print, in order, and what each cell of a symbol column shows."""

    cards: tuple[CardPicture, ...]
    symbols: Mapping[str, Shown]
    unused_files: tuple[str, ...]

    @property
    def unmatched(self) -> list[CardPicture]:
        return [card for card in self.cards if not (card.file or card.icon)]

    @property
    def offers(self) -> dict[str, str]:
        """The icons on offer, by card key, as a plan's `icons` takes them."""
        return {card.key: card.offer for card in self.cards if card.offer}


class _Card(NamedTuple):
    """A card that has no picture yet, and the names by which to look for one."""

    picture: CardPicture
    by_cell: Wanted
    by_name: Wanted
    by_serial: Wanted
    symbol: str


def match_pictures(source: ImportSource, plan: ImportPlan, icons: IconLibrary) -> PictureMatches:
    """Give each card the plan's choice; else the file of its cell, name or id; else an icon."""
    cards = [card for sheet, deck in used_sheets(source, plan) for card in _cards(sheet, deck)]
    symbols = {card.symbol: Wanted(card.symbol) for card in cards if card.symbol}
    names = (each for card in cards for each in (card.by_cell, card.by_name, card.by_serial))
    found = source.file_index.find(each for each in (*names, *symbols.values()) if each.text)
    named = cache(lambda cell: icon.id if cell and (icon := icons.named(cell)) else "")
    suggested = cache(lambda name: icon.id if name and (icon := icons.suggest(name)) else "")
    spoken_for = {
        files[0]
        for card in cards
        for each in (card.by_cell, card.by_name)
        if len(files := found.get(each, ())) == 1
    }

    def settled(card: _Card) -> CardPicture:
        picture = card.picture
        if (file := plan.pictures.get(picture.key)) in source.pictures:
            return picture._replace(file=file or "")
        if icon := plan.icons.get(picture.key):
            return picture._replace(icon=icon)
        if file is None:
            picture = _with_file(card, found, spoken_for)
        if picture.file:
            return picture
        if file is None and not picture.candidates and (icon := named(picture.cell)):
            return picture._replace(icon=icon, by_cell=True)
        return picture._replace(offer=suggested(picture.cell) or suggested(picture.name))

    pictures = tuple(map(settled, cards))
    shown = {
        cell: Shown(files[0]) if len(files := found[each]) == 1 else Shown(icon=named(cell))
        for cell, each in symbols.items()
    }
    used = {each.file for each in pictures} | {each.file for each in shown.values()}
    return PictureMatches(pictures, shown, tuple(f for f in source.pictures if f not in used))


def with_offered_icons(source: ImportSource, plan: ImportPlan, icons: IconLibrary) -> ImportPlan:
    """Accept the icon that is on offer for each card with no picture."""
    return plan._replace(icons={**match_pictures(source, plan, icons).offers, **plan.icons})


def used_sheets(source: ImportSource, plan: ImportPlan) -> list[tuple[TableSheet, DeckPlan]]:
    return [(source.sheet(deck.sheet), deck) for deck in plan.decks if deck.is_used]


def printed_indexes(sheet: TableSheet, deck: DeckPlan) -> list[int]:
    """Return where in a column the cells of the cards are, less the rows that will not print."""
    used = {deck.copies}.union(*deck.places.values())
    columns = [column.cells for column in sheet.columns if column.heading in used]
    return [
        index
        for index, copies in enumerate(_cells(sheet, [deck.copies]))
        if float(copies_in(copies) or 1) and any(cells[index] for cells in columns)
    ]


def _with_file(
    card: _Card, found: Mapping[Wanted, Sequence[str]], spoken_for: set[str]
) -> CardPicture:
    by_cell, by_name = found.get(card.by_cell, ()), found.get(card.by_name, ())
    if len(by_cell) == 1:
        return card.picture._replace(file=by_cell[0], by_cell=True)
    by_serial = [file for file in found.get(card.by_serial, ()) if file not in spoken_for]
    if len(files := by_cell or by_name or by_serial) == 1:
        return card.picture._replace(file=files[0])
    return card.picture._replace(candidates=tuple(files))


def _cards(sheet: TableSheet, deck: DeckPlan) -> Iterator[_Card]:
    places = deck.places

    def cells(*choices: Place) -> list[str]:
        return _cells(sheet, [heading for place in choices for heading in places.get(place, ())])

    names, pictures, serials = cells("name", "text"), cells("picture"), cells("serial")
    symbols, facts = cells("symbol"), (serials, cells("type"), cells("color"), cells("tag"))
    for index in printed_indexes(sheet, deck):
        row, name, cell = sheet.rows[index], names[index], pictures[index]
        about = " ".join((sheet.name, sheet.name.removesuffix("s"), *(f[index] for f in facts)))
        context = frozenset(words_of(about))
        yield _Card(
            CardPicture(card_key(sheet.name, row), sheet.name, row, name, cell),
            Wanted(cell, context),
            Wanted(name, context),
            Wanted(serials[index], context),
            symbols[index],
        )


def _cells(sheet: TableSheet, headings: Sequence[str]) -> list[str]:
    """Return the cells under the first of these headings, or blanks if there is none."""
    column = sheet.column(headings[0]) if headings else None
    cells = column.cells if column else ("",) * len(sheet.rows)
    return ["" if is_blank(cell) else cell for cell in cells]
