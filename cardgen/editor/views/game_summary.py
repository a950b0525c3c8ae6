"""Describe a whole game for the page: its decks, cards, theme and languages, without pictures."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import Any

from cardgen.core.diagnostics import InputError, deduplicated
from cardgen.core.geometry import Box, Outline, Point, box_to_box, transform_outline
from cardgen.core.messages import Audience
from cardgen.core.scene import Gradient
from cardgen.core.shapes.card_shape import BLEED
from cardgen.editor.loaded.backs import common_back, telltale_columns
from cardgen.editor.loaded.loaded_game import LoadedGameView
from cardgen.editor.loaded.translations import languages_of
from cardgen.editor.views.card_extras import describe_extras
from cardgen.editor.views.diagnostics import describe_diagnostics
from cardgen.editor.views.offered_sizes import offered_sizes
from cardgen.game.model import Card, Deck, Game, count_copies
from cardgen.game.rows import Row
from cardgen.game.schema.game_file import DeckSettings, FontChoice, FontFamily
from cardgen.host.bundled import font_families
from cardgen.host.confined_files import font_files
from cardgen.source.tables.reserved_columns import COUNT_HEADINGS

_CURVE_STEPS = 16
_BUILT_IN = ("id", "layout", "back")


def describe_game(view: LoadedGameView, audience: Audience) -> dict[str, Any]:
    game, decks = view.game, list(view.decks.sizes)
    own_sizes = [size for deck in decks for size in deck.sizes]
    extras = describe_extras(view)
    before_drawing = chain(game.diagnostics, *(deck.diagnostics for deck in decks))
    return {
        "title": game.title,
        "subtitle": game.subtitle,
        "folder": str(game.root),
        "bundled": game.root.name if view.source.is_bundled else "",
        "total": sum(count_copies(deck.cards) for deck in decks),
        "size": view.size,
        "ownSizes": [size.name for size in own_sizes],
        "sizes": {size.name: size.description for size in offered_sizes(game, decks)},
        "theme": game.edition.theme or "default",
        "themes": game.themes,
        "language": game.language.code if game.language.is_translation else "",
        "ownLanguage": view.definition.spec.language or "",
        "languages": languages_of(view),
        "hasRules": game.has_rulesheet,
        "decks": [describe_deck(view, deck) for deck in decks],
        "cards": [
            _describe_card(card, view.keys[card.id]) | extras[card.id]
            for card in view.cards.values()
        ],
        "colors": list(_describe_colors(view)),
        "fonts": {role: _font_name(font) for role, font in game.theme.fonts.items()},
        "families": _font_families(game),
        "art": list(game.art.named),
        "layouts": list(next(iter(game.layouts.values()))),
        "settings": _settings(view),
        "diagnostics": describe_diagnostics(deduplicated(before_drawing), audience),
    }


def _settings(view: LoadedGameView) -> dict[str, Any]:
    """Return what the game file sets, apart from its layouts, its themes and its rows of cards."""
    spec = view.definition.spec

    def rows(deck: DeckSettings) -> dict[str, bool]:
        return {"reference": True} | ({} if isinstance(deck.cards, str) else {"cards": True})

    left_out: dict[str, Any] = {"layouts": True, "themes": True, **rows(spec)}
    left_out["decks"] = {name: rows(deck) for name, deck in spec.decks.items()}
    return spec.model_dump(mode="json", exclude_unset=True, exclude=left_out)


def _describe_colors(view: LoadedGameView) -> Iterator[dict[str, Any]]:
    """Describe the theme's colours. `shades` has one, several for a gradient, or none if bad."""
    for name, value in view.game.theme.colors.items():
        try:
            paint = view.resources.palette.paint(name, Box(0, 0, 1, 1), Row({}))
        except InputError:
            paint = None
        shades = [color for _, color in paint.stops] if isinstance(paint, Gradient) else [paint]
        yield {
            "name": name,
            "definition": value if isinstance(value, str) else "",
            "shades": [shade.hex for shade in shades if shade],
        }


def _font_name(font: FontChoice) -> str:
    first = next(iter(font), "") if isinstance(font, tuple) else font
    return first.regular if isinstance(first, FontFamily) else first


def _font_families(game: Game) -> list[str]:
    """List the fonts to choose from. The bundled Noto fonts hold only symbols."""
    bundled = [name for name in font_families() if not name.startswith("Noto")]
    return [*bundled, *font_files(game.root)]


def _describe_card(card: Card, key: str) -> dict[str, Any]:
    return {"key": key, "id": card.id, "name": card.name, "count": card.count, "deck": card.deck}


def describe_deck(view: LoadedGameView, deck: Deck) -> dict[str, Any]:
    """Describe a deck. The cut and the safe area are polygons, in percent of the bleed box."""
    size, common = view.size_of(deck), common_back(view, deck)
    page = size.trim.grown(BLEED)
    to_percent = box_to_box(page, Box(0, 0, 100, 100))
    safe = size.shape.outline(size.trim.grown(-deck.safe_margin))
    cut, safe_area = (
        [(round(x, 3), round(y, 3)) for x, y in _flatten(transform_outline(edge, to_percent))]
        for edge in (size.outline(), safe)
    )
    return {
        "name": deck.name,
        "title": next((each.title for each in view.definition.decks if each.name == deck.name), ""),
        "noun": deck.noun,
        "hasPlaces": bool(view.definition.spec.design)
        and any(each.settings.places for each in view.definition.decks if each.name == deck.name),
        "isBackBorrowed": deck.borrowed_back == common.layout,
        "size": size.name,
        "isOwnSize": size == deck.sizes[0],
        "width": size.width,
        "height": size.height,
        "bleed": BLEED,
        "safeMargin": deck.safe_margin,
        "ratio": page.width / page.height,
        "cut": cut,
        "safe": safe_area,
        "columns": _own_columns(deck),
        "headings": view.headings_of(deck.name),
        "backDiffersBy": telltale_columns(view, deck),
        "withCommonBack": next((view.keys[card.id] for card in common.cards), ""),
    }


def _own_columns(deck: Deck) -> list[str]:
    """List a deck's columns, with the count last, and without those that cardgen fills in."""

    def is_built_in(column: str, card: Card) -> bool:
        if column in COUNT_HEADINGS[1:]:
            return card.cells.get(column) == str(card.count)
        return column in _BUILT_IN and card.cells.get(column) == getattr(card, column)

    columns = sorted(deck.cards[0].cells, key=lambda column: column == "count")
    return [name for name in columns if not all(is_built_in(name, card) for card in deck.cards)]


def _flatten(outline: Outline) -> Iterator[Point]:
    """Flatten an outline into the points of a polygon."""
    last = 0.0, 0.0
    for verb, points in outline:
        if verb == "C":
            shares = (step / _CURVE_STEPS for step in range(1, _CURVE_STEPS))
            yield from (_on_curve((last, *points), share) for share in shares)
        for last in points[-1:]:
            yield last


def _on_curve(points: Sequence[Point], share: float) -> Point:
    while len(points) > 1:
        points = [(x + (u - x) * share, y + (v - y) * share) for (x, y), (u, v) in pairwise(points)]
    return points[0]
