"""Tell the back that a deck's cards have in common from the backs that are a card's own."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardgen.core.diagnostics import Diagnostic
from cardgen.editor.loaded.layers import layouts_for
from cardgen.editor.loaded.loaded_game import LoadedGameView
from cardgen.editor.loaded.picture_names import sole_column
from cardgen.game.element_tree import ElementNode, Layout
from cardgen.game.model import Card, Deck, distinct_faces
from cardgen.layout.elements.image import ImageElement
from cardgen.scaffold.from_pictures.back_pairing import parse_picture_name


class PictureColumn(NamedTuple):
    """A column that gives each card a picture for its whole back, as in a deck of finished ones.

    `element` shows that picture, and `fallback` shows another on the cards whose cell is blank.
    """

    name: str
    element: ElementNode
    fallback: ElementNode | None


class CommonBack(NamedTuple):
    """The layout of a deck's common back, and the cards that have it: perhaps none.

    If the layout has a picture `column`, their cells in it are blank, or hold `cell`.
    """

    layout: str
    cards: Sequence[Card]
    column: PictureColumn | None = None
    cell: str = ""


def common_back(view: LoadedGameView, deck: Deck) -> CommonBack:
    name = next(str(each.settings.back) for each in view.definition.decks if each.name == deck.name)
    uses = Counter(card.back for card in deck.cards)
    if name not in uses:
        name = _commonest(uses) or name
    cards = [card for card in deck.printed if card.back == name]
    if not (cards and (column := picture_column(view, cards[0]))):
        return CommonBack(name, cards)
    cells = Counter(card.cells.get(column.name, "") for card in cards)
    cell = "" if column.fallback else _common_cell(cells)
    cards = [card for card in cards if card.cells.get(column.name, "") in ("", cell)]
    return CommonBack(name, cards, column, cell)


def telltale_columns(view: LoadedGameView, deck: Deck) -> list[str]:
    """List the columns by which a deck's common back differs from card to card.

    A piece that is the same on both sides, such as a token, has nothing to hide.
    """
    common = common_back(view, deck)
    if all(card.layout == card.back for card in common.cards):
        return []
    layout = layouts_for(view, common.cards[0]).get(common.layout)
    shown = (node for node in (layout.nodes if layout else ()) if not node.hidden)
    read = {column for node in shown if _may_show(node) for column in node.columns}
    read -= {common.column.name} if common.column else set()
    faces = distinct_faces(common.cards) if read else []
    return [c for c in sorted(read) if len({face.cells.get(c, "") for face in faces}) > 1]


def _may_show(node: ElementNode) -> bool:
    return any(form.spec.when is not False for form in node.forms)


def telltale_notes(before: LoadedGameView, after: LoadedGameView) -> Iterator[Diagnostic]:
    """Tell of each deck whose backs were alike before an edit, and no longer are."""
    earlier = {deck.name: deck for deck in before.decks.sizes}
    for deck in after.decks.sizes:
        columns, old = telltale_columns(after, deck), earlier.get(deck.name)
        if columns and old and not telltale_columns(before, old):
            headings = list(map(after.heading_of, columns))
            yield Diagnostic.note("backs-give-cards-away", columns=headings)


def picture_column(view: LoadedGameView, card: Card) -> PictureColumn | None:
    layout: Layout | None = layouts_for(view, card).get(card.back)
    whole = [
        (node, node.spec)
        for node in (layout.nodes if layout else ())
        if isinstance(node.spec, ImageElement) and node.spec.covers_card()
    ]
    for node, spec in whole:
        if (column := sole_column(spec.src)) is not None and column in card.cells:
            fallback = next((other for other, its in whole if its.unless == spec.src), None)
            return PictureColumn(column, node, fallback)
    return None


def _common_cell(cells: Counter[str]) -> str:
    """Find the common back among the cells: by a name such as back.png, or else by its use."""
    names = ((cell, parse_picture_name(cell)) for cell, _ in cells.most_common() if cell)
    named = next((cell for cell, name in names if name.side == "back" and name.is_generic), "")
    return named or ("" if "" in cells else _commonest(cells))


def _commonest(uses: Counter[str]) -> str:
    """Return what most cards have, unless each has its own."""
    return next((value for value, cards in uses.most_common(1) if cards > 1), "")
