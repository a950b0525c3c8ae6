"""Find what each of the theme's colours paints: which cards, their backs, the box or the rules."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal

from cardgen.core.colors import Color
from cardgen.core.diagnostics import InputError
from cardgen.core.progress import Progress, unwatched
from cardgen.core.shapes.rectangle import RECTANGLE
from cardgen.editor.loaded.layers import layouts_for
from cardgen.editor.loaded.loaded_game import LoadedGameView, SideName, layout_name
from cardgen.editor.loaded.paints import Paint, PaintFinder, Role
from cardgen.game.game_files import markdown_text
from cardgen.game.model import Card, Deck, Game
from cardgen.game.rows import Row
from cardgen.game.used_columns import table_columns
from cardgen.layout.resources import Palette
from cardgen.printing.box.box_colors import box_colors
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.source.tables.cells import column_name

# A colour paints "cards" where their own cells choose it. It then follows them wherever they are
# shown, as on a chart or in the rules, and that counts as no other place.
Place = Literal["cards", "fronts", "backs", "reference", "box", "rulesheet"]
_LAYOUT_DIRECTIVE = re.compile(r"\{\{\s*layout\s+([^\s{}]+)", re.IGNORECASE)
# Colours count as one within this distance, where black to red is 1.
_SAME_COLOR = 0.15
_RULESHEET_PAINTS = Paint("ink", "text"), Paint("accent", "headings"), Paint("tint", "panels")


@dataclass
class Painted:
    """What a colour paints in one place, and the ids of the cards on which it does."""

    roles: set[Role] = field(default_factory=set)
    cards: set[str] = field(default_factory=set)


class ColorUses:
    """The uses of the theme's colours in the size and theme in view.

    `columns` has, for each card's id, the columns whose cells choose a colour on it.
    """

    def __init__(self, view: LoadedGameView, progress: Progress) -> None:
        self.by_color: dict[str, dict[Place, Painted]] = defaultdict(lambda: defaultdict(Painted))
        self.columns: dict[str, set[str]] = defaultdict(set)
        sides = _alike_sides(view, progress)
        for (_, paints), cards in sides.items():
            self._add_chosen(paints, cards)
        for (place, paints), cards in sides.items():
            chosen = {paint for paint in paints if _is_chosen(paint, cards[0])}
            self._add(place, paints - chosen, cards)
        finder = _paint_finder(view, view.game.dealt_deck, progress)
        self._add("box", _on_box(view, finder))
        self._add("rulesheet", _on_rulesheet(view, finder))

    def _add_chosen(self, paints: Iterable[Paint], cards: Sequence[Card]) -> None:
        chosen = [paint for paint in paints if _is_chosen(paint, cards[0])]
        self._add("cards", chosen, cards)
        columns = {column for paint in chosen for column in paint.columns}
        for card in cards if columns else ():
            self.columns[card.id] |= columns

    def _add(self, place: Place, paints: Iterable[Paint], cards: Sequence[Card] = ()) -> None:
        ids = {card.id for card in cards}
        for paint in paints:
            places = self.by_color[paint.color]
            if paint.columns and "cards" in places and paint.owner in places["cards"].cards:
                continue
            places[place].roles.add(paint.role)
            places[place].cards |= ids


def color_uses(view: LoadedGameView, progress: Progress = unwatched) -> ColorUses:
    """Return the uses of the colours, which are found once for the panel and for its next edit."""
    return view.memo.result("color uses", (view.game, view.size), lambda: ColorUses(view, progress))


def colors_on(view: LoadedGameView, card: Card, side: SideName) -> list[str]:
    """List the theme's colours that one side of a card is drawn with."""
    paints = _paints_on(view, _paint_finder(view, view.deck_of(card)), card, side)
    return sorted({paint.color for paint in paints} - {""})


def _paint_finder(view: LoadedGameView, deck: Deck, progress: Progress = unwatched) -> PaintFinder:
    resources = view.resources.giving_way(progress)
    return PaintFinder(view.game, resources, view.column_uses, view.repeat_tables(deck))


def _paints_on(
    view: LoadedGameView, finder: PaintFinder, card: Card, side: SideName
) -> frozenset[Paint]:
    layout = layouts_for(view, card).get(layout_name(card, side))
    return finder.on_side(layout.nodes, card.cells) if layout else frozenset()


def _alike_sides(
    view: LoadedGameView, progress: Progress
) -> Mapping[tuple[Place, frozenset[Paint]], Sequence[Card]]:
    """Group the cards by the place and the paints of each of their sides."""
    sides: dict[tuple[Place, frozenset[Paint]], list[Card]] = defaultdict(list)
    places: dict[SideName, Place] = {"front": "fronts", "back": "backs"}
    for deck in view.decks.sizes:
        finder = _paint_finder(view, deck, progress)
        for card in progress(deck.printed, "Finding colours", len(deck.printed)):
            for side, place in places.items():
                paints = _paints_on(view, finder, card, side)
                sides["reference" if card.reference else place, paints].append(card)
    return sides


def _is_chosen(paint: Paint, card: Card) -> bool:
    return not paint.owner and not paint.columns.isdisjoint(card.cells)


def _in_layouts(
    game: Game, finder: PaintFinder, names: Iterable[object], row: Row
) -> Iterator[Paint]:
    layouts = game.layouts[RECTANGLE]
    for name in names:
        if isinstance(name, str) and name in layouts:
            yield from finder.on_side(layouts[name].nodes, row)


def _on_box(view: LoadedGameView, finder: PaintFinder) -> Iterator[Paint]:
    """Yield the paints of the box's layouts, and of the faces that have no layout."""
    deck = max(view.decks.sizes, key=lambda each: math.prod(view.size_of(each).trim.size))
    usual = Counter(card.back for card in deck.cards).most_common(1)[0][0]
    card = next(card for card in deck.cards if card.back == usual)
    palette, layouts = view.resources.palette, vars(view.game.box)
    backs = {card: view.side(card, "back").art}
    drawn = DrawnDeck(replace(deck, cards=(card,)), view.size_of(deck), {}, backs, ())
    with suppress(InputError):
        colors = box_colors(palette, drawn, view.game)
        ink = next((name for name in ("tint", "accent") if palette.color(name) == colors.ink), "")
        row = Row({"box_color": "box", "box_glow": "box", "box_ink": ink or "black"})
        yield from _in_layouts(view.game, finder, layouts.values(), row)
        if not all(layouts[face] for face in layouts.keys() - {"wrap", "front"}):
            yield from finder.through_theme([Paint(ink, "text")])
        if "box" in palette:
            yield from finder.through_theme([Paint("box", "main colour")])
        else:
            followed = _nearest_ground(
                _paints_on(view, finder, card, "back"), colors.color, palette
            )
            yield from (Paint("box", "main colour"), *finder.through_theme(followed))


def _nearest_ground(paints: Iterable[Paint], color: Color, palette: Palette) -> list[Paint]:
    """Return the ground of a back from which the box has taken a colour, if there is one."""
    grounds = (paint.color for paint in paints if paint.role in ("background", "border"))
    names = sorted(name for name in grounds if name in palette)
    distances = {name: math.dist(palette.color(name).rgb, color.rgb) for name in names}
    near = [name for name in names if distances[name] < _SAME_COLOR]
    return [Paint(name, "main colour") for name in sorted(near, key=distances.__getitem__)[:1]]


def _on_rulesheet(view: LoadedGameView, finder: PaintFinder) -> Iterator[Paint]:
    game = view.game
    if not game.has_rulesheet:
        return
    page, text = game.rulesheet, markdown_text(game.markdown)
    layouts = page.masthead, page.background, page.cover, *_LAYOUT_DIRECTIVE.findall(text)
    # None of these is the background of the page.
    for paint in _in_layouts(game, finder, layouts, Row({})):
        yield paint._replace(role="shapes") if paint.role in ("background", "border") else paint
    yield from finder.through_theme((*_RULESHEET_PAINTS, *finder.in_markup(text)))
    if "name" in map(column_name, table_columns(text)):
        icons = (view.resources.symbol_of(card.cells) for card in game.cards)
        yield from finder.through_theme(paint for name in icons for paint in finder.of_icon(name))
    if symbol := game.layouts[RECTANGLE].get(page.symbol or ""):
        for card in game.dealt_deck.cards:
            for paint in finder.on_side(symbol.nodes, card.cells):
                yield paint._replace(role="symbols", owner=card.id)
