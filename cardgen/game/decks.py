"""Read a deck: its cards from their table, and its sizes."""

from collections.abc import Collection, Iterable
from pathlib import Path

from cardgen.card_shapes.card_shape import SAFE_MARGIN, CardSize
from cardgen.game.cards import check_layout_columns, make_cards
from cardgen.game.model import Card, Deck
from cardgen.game.schema.game_file import GameFile
from cardgen.game.sizes import card_size
from cardgen.origins import Origin
from cardgen.problems import Fault, GameError, Problem
from cardgen.source.folder import find
from cardgen.source.tables.card_rows import file_rows, inline_rows
from cardgen.units import length


def read_deck(
    root: Path, spec: GameFile, origin: Origin, used: Collection[str], layouts: Collection[str]
) -> tuple[Deck, list[Problem]]:
    """`used` are the columns that the game reads, and `layouts` the names that a row may give."""
    cards, reference, problems = _cards(root, spec, origin, used, layouts)
    (sizes, bad_sizes), (drawn_for, bad_bases) = _sizes(spec.sizes), _sizes(spec.drawn_for)
    safe_margin, bad_margin = _safe_margin(spec.safe_margin)
    deck = Deck(cards, reference, sizes or (card_size("standard"),), drawn_for, safe_margin)
    return deck, problems + bad_sizes + bad_bases + bad_margin


def _cards(
    root: Path, spec: GameFile, origin: Origin, used: Collection[str], layouts: Collection[str]
) -> tuple[tuple[Card, ...], tuple[Card, ...], list[Problem]]:
    chosen = {meaning: heading for meaning, heading in spec.columns if heading is not None}
    problems: list[Problem] = []
    try:
        if isinstance(spec.cards, str):
            rows = file_rows(find(root, spec.cards), spec.sheet, spec.encoding, chosen, used)
        else:
            rows = inline_rows(spec.cards, origin / "cards", chosen, used)
        freed, misread = check_layout_columns(rows, chosen, layouts)
        cards, faulty = make_cards(rows, freed)
        problems += (*rows.problems, *misread, *faulty)
        if not cards:
            remedy = "Add a row under the header, with a count."
            raise Fault("there are no cards to print", remedy).about(rows.header)
        rows = inline_rows(spec.reference, origin / "reference", chosen, used)
        reference, faulty = make_cards(rows, chosen, reference=True, earlier=cards)
    except Fault as fault:
        raise GameError(*problems, fault.as_problem(origin / "cards")) from None
    return cards, reference, problems + faulty


def _sizes(names: Iterable[str]) -> tuple[tuple[CardSize, ...], list[Problem]]:
    sizes, problems = [], []
    for name in names:
        try:
            sizes.append(card_size(name))
        except Fault as fault:
            problems.append(fault.about(name).as_problem())
    return tuple(dict.fromkeys(sizes)), problems


def _safe_margin(text: str) -> tuple[float, list[Problem]]:
    try:
        return length(text), []
    except Fault as fault:
        return SAFE_MARGIN, [fault.about(text).as_problem()]
