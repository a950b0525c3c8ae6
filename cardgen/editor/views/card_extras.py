"""Describe what a card's own cells give it: its colours, and the pictures that it still lacks."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from typing import Any

from cardgen.core.diagnostics import InputError
from cardgen.editor.loaded.illustration import design_place
from cardgen.editor.loaded.loaded_game import LoadedGameView
from cardgen.editor.loaded.table_grids import grid_id
from cardgen.game.model import Card, Deck
from cardgen.game.rows import fill_template
from cardgen.layout.resources import Palette
from cardgen.source.tables.cells import column_name


def describe_extras(view: LoadedGameView) -> dict[str, dict[str, Any]]:
    """Return the `colors`, the `colorOwners` and the `lacks` of each card, by its id."""
    return dict(pair for deck in view.decks.sizes for pair in _in_deck(view, deck))


def _in_deck(view: LoadedGameView, deck: Deck) -> Iterator[tuple[str, dict[str, Any]]]:
    columns, uses, palette = deck.cards[0].cells, view.column_uses, view.resources.palette
    colors, pictures = uses.holding("color", columns), uses.holding("picture", columns)
    # A suit names a picture too. It is needed, unless the layout allows for a blank.
    needed = [c for c in columns if uses.kinds(c) & {"picture", "presence"} == {"picture"}]
    missed = [
        column
        for column in columns
        if column in (*pictures, *needed) and any(card.cells[column] for card in deck.cards)
    ]
    # A removed column lives on as a default, but has no cell to fill in.
    grid = view.grids[grid_id(deck.cards[0])]
    # A single card beside a combination, such as a joker, needs no value from the lists.
    listed = {column_name(heading) for row in grid.rows for heading in row.each}
    headings = {name: heading for name, heading in grid.headings.items() if name not in listed}
    shade = cache(partial(_shade, palette))
    # A combination's card has no cells of its own, so it is coloured through a list or not at all.
    lists = {
        row.number: {c: column_name(each) for c in colors if (each := row.list_giving(c))}
        for row in view.grids[f"{deck.name}/cards"].rows
        if row.makes_many_cards
    }
    for card in deck.cards:
        extras: dict[str, Any] = {}
        if giving := lists.get(card.row):
            extras["colors"] = {column: shade(card.cells[column]) for column in giving}
            extras["colorOwners"] = {column: card.cells[each] for column, each in giving.items()}
        elif colors and card.row not in lists:
            extras["colors"] = {column: shade(card.cells[column]) for column in colors}
        blank = (*card.defaulted, *(column for column in missed if _is_blank(view, card, column)))
        if lacks := [column for column in blank if column in headings and column not in colors]:
            extras["lacks"] = {
                "pictures": [headings[column] for column in lacks if column in pictures],
                "cells": [headings[column] for column in lacks if column not in pictures],
            }
        yield card.id, extras
    yield from ((card.id, {"isReference": True}) for card in deck.reference)


def _is_blank(view: LoadedGameView, card: Card, column: str) -> bool:
    """Tell whether a card has no picture for a column: in its cell, or by a name like tin-scene."""
    if card.cells[column] or view.resources.pictures.is_named(f"{card.id}-{column}"):
        return False
    # In a design, a card's own picture comes before its cell's.
    own = design_place(view, card) if view.definition.spec.design else None
    return not (own and view.resources.pictures.has(fill_template(own.src, card.cells)))


def _shade(palette: Palette, cell: str) -> str:
    """Return a cell's colour, or a blank if it has none."""
    with suppress(InputError):
        return palette.color(cell).hex
    return ""
