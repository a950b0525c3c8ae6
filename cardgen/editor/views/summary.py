"""What the page needs to show a game, short of its pictures."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from cardgen.core.checksums import checksum
from cardgen.core.geometry import Box, Outline, Point, moved, stretch
from cardgen.core.shapes.card_shape import BLEED, CardSize
from cardgen.editor.views.diagnostics import as_findings, in_reading
from cardgen.editor.views.game_view import GameView
from cardgen.editor.views.theme import colors_of, fonts_of
from cardgen.game.cards import NUMBERS
from cardgen.game.languages import heading_for
from cardgen.game.model import Card, Deck, Game, count_of
from cardgen.game.sizes import card_size, card_sizes
from cardgen.game.used_columns import printed_columns
from cardgen.source.tables.reserved_columns import COUNTS

_STEPS = 16
_TRANSLATION = re.compile(r"(.+)_([a-z]{2})")


def summary_of(live: GameView) -> dict[str, Any]:
    game, decks = live.game, list(live.chosen.sizes)
    own = [size for deck in decks for size in deck.sizes]
    sizes = {size.name: size for size in (*own, *map(card_size, card_sizes()))}
    return {
        "title": game.title,
        "subtitle": game.subtitle,
        "folder": str(game.root),
        "bundled": game.root.name if live.source.is_bundled else "",
        "total": sum(count_of(deck.cards) for deck in decks),
        "size": live.size,
        "ownSizes": [size.name for size in own],
        "sizes": {name: size.description for name, size in sizes.items()},
        "theme": game.edition.theme or "default",
        "themes": game.themes,
        "language": game.language.code if game.language.is_translation else "",
        "ownLanguage": live.written.spec.language or "",
        "languages": _languages(game, live.written.spec.language),
        "hasRules": game.has_rulesheet,
        "decks": [_deck(deck, live.size_of(deck)) for deck in decks],
        "cards": [_card(card) for card in live.cards.values()],
        "colors": list(colors_of(live)),
        "art": list(game.art.named),
        "layouts": list(next(iter(game.layouts.values()))),
        "findings": as_findings(in_reading(live)),
        **fonts_of(game),
    }


def _languages(game: Game, own: str | None) -> list[str]:
    """A column such as name_de is enough to make one."""
    printed = printed_columns(game.nodes, "")
    columns = (column for deck in game.decks for column in deck.cards[0].cells)
    found = filter(None, map(_TRANSLATION.fullmatch, columns))
    codes = (*game.languages, *(each[2] for each in found if each[1] in printed))
    return [code for code in dict.fromkeys((*codes, game.language.code)) if code not in ("", own)]


def _card(card: Card) -> dict[str, Any]:
    """`mark` follows a card through changes to other rows, which may change its id."""
    cells = {key: cell for key, cell in card.cells.items() if key not in {"id", *NUMBERS} and cell}
    return {
        "id": card.id,
        "name": card.name,
        "count": card.count,
        "deck": card.deck,
        "mark": checksum(json.dumps([card.deck, cells]).encode())[:10],
    }


def _deck(deck: Deck, size: CardSize) -> dict[str, Any]:
    """The cut and the safe area are polygons, in percent of a picture with its bleed."""
    page = size.trim.grown(BLEED)
    to_percent = stretch(page, Box(0, 0, 100, 100))
    safe = size.shape.outline(size.trim.grown(-deck.safe_margin))
    cut, safe_area = (_rounded(_points(moved(edge, to_percent))) for edge in (size.outline(), safe))
    return {
        "name": deck.name,
        "title": heading_for(deck.name),
        "size": size.name,
        "isOwnSize": size == deck.sizes[0],
        "width": size.width,
        "height": size.height,
        "round": not size.shape.fills_box,
        "bleed": BLEED,
        "safeMargin": deck.safe_margin,
        "ratio": page.width / page.height,
        "cut": cut,
        "safe": safe_area,
        "columns": _own_columns(deck),
    }


def _own_columns(deck: Deck) -> list[str]:
    """Without those that every row is given, but for the count."""

    def is_built_in(column: str, card: Card) -> bool:
        given = dict.fromkeys(COUNTS[1:], str(card.count))
        given |= {"id": card.id, "layout": card.layout, "back": card.back}
        return card.cells.get(column) == given.get(column)

    columns = sorted(deck.cards[0].cells, key=lambda column: column == "count")
    return [c for c in columns if not all(is_built_in(c, card) for card in deck.cards)]


def _rounded(points: Iterable[Point]) -> list[Point]:
    return [(round(x, 3), round(y, 3)) for x, y in points]


def _points(outline: Outline) -> Iterator[Point]:
    """Curves are cut into short lines."""
    last = 0.0, 0.0
    for verb, points in outline:
        if verb == "C":
            yield from (_on_curve((last, *points), step / _STEPS) for step in range(1, _STEPS))
        for last in points[-1:]:
            yield last


def _on_curve(points: Sequence[Point], share: float) -> Point:
    while len(points) > 1:
        points = [(x + (u - x) * share, y + (v - y) * share) for (x, y), (u, v) in pairwise(points)]
    return points[0]
