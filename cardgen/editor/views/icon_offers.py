"""Offer an icon for each card that has a place for a picture, and no picture of its own."""

from collections.abc import Iterator
from typing import Any

from cardgen.core.progress import Progress
from cardgen.editor.loaded.icon_library import icon_library
from cardgen.editor.loaded.illustration import Illustration, design_place, illustration_of
from cardgen.editor.loaded.loaded_game import LoadedGameView
from cardgen.editor.views.icon_search import describe_icon
from cardgen.game.art import art_name
from cardgen.game.cards import NUMBER_COLUMNS
from cardgen.game.model import Card
from cardgen.game.rows import as_tuple, fill_template, template_columns
from cardgen.icons.library import IconLibrary
from cardgen.icons.model import Icon
from cardgen.layout.elements.image import ImageElement


def offer_icons(view: LoadedGameView, progress: Progress) -> dict[str, Any]:
    """List those cards, each with the icon that its cell or else its name suggests, if any."""
    library, offers, places = icon_library(view.game.root.host), [], 0
    for card in progress(view.cards.values(), "cards", len(view.cards)):
        found = illustration_of(view, card, "front")
        if card.reference or not (spec := found.spec if found else design_place(view, card)):
            continue
        places += 1
        if found and _has_own_picture(view, card, found):
            continue
        cells = list(_picture_cells(card, spec))
        icon = next(_suggestions(library, card, cells), None)
        described = icon and describe_icon(library, icon)
        offers.append({"card": view.keys[card.id], "name": card.name, "icon": described})
    return {"offers": offers, "hasPlaces": places > 0}


def _suggestions(library: IconLibrary, card: Card, cells: list[str]) -> Iterator[Icon]:
    yield from filter(None, map(library.named, cells))
    yield from filter(None, map(library.suggest, (*map(art_name, cells), card.name)))
    yield from filter(None, [library.suggest(card.untranslated_name)])


def _has_own_picture(view: LoadedGameView, card: Card, found: Illustration) -> bool:
    """A picture that stands in for a blank cell, or for a missing picture, is not the card's."""
    asked_for = map(art_name, _picture_cells(card, found.spec))
    is_own = bool(found.own_source(card)) or art_name(found.source) in asked_for
    return is_own and view.resources.pictures.has(found.source)


def _picture_cells(card: Card, spec: ImageElement) -> Iterator[str]:
    """Yield what the card's own cells ask the picture to be."""
    typed = {name for name in card.cells if card.cells[name]} - {"id", *NUMBER_COLUMNS}
    for template in (spec.src, *as_tuple(spec.fallback)):
        if (columns := template_columns(template)) and columns <= typed - {*card.defaulted}:
            yield fill_template(template, card.cells)
