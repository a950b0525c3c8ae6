"""Read the decks: the cards of each from its table, and its sizes."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from cardgen.card_shapes.card_shape import SAFE_MARGIN, CardSize
from cardgen.game.card_numbers import NUMBERS, with_numbers
from cardgen.game.cards import DeckDefaults, check_layout_columns, make_cards
from cardgen.game.deck_settings import WrittenDeck
from cardgen.game.model import Card, Deck
from cardgen.game.nodes import Layouts
from cardgen.game.row_products import multiplied_out
from cardgen.game.schema.game_file import Rows
from cardgen.game.sizes import card_size
from cardgen.origins import Origin, origin_of
from cardgen.phrases import AT_THE_TOP
from cardgen.problems import Fault, GameError, Problem, errors, problem_at
from cardgen.source.folder import File, find
from cardgen.source.tables.card_rows import CardRows, file_rows, inline_rows
from cardgen.units import length


def read_decks(
    root: Path, written: Iterable[WrittenDeck], used: Collection[str], layouts: Sequence[Layouts]
) -> tuple[Deck, ...]:
    """`used` are the columns that the game reads. No two cards of a game have one id."""
    decks, fatal = list[Deck](), list[Problem]()
    for each in written:
        earlier = [card for deck in decks for card in deck.printed]
        try:
            decks.append(_deck(root, each, used, layouts, earlier))
        except GameError as error:
            fatal += told_of(each, error.problems + error.notes)
    if fatal:
        raise GameError(*(problem for deck in decks for problem in deck.problems), *fatal)
    return tuple(decks)


def table_rows(deck: WrittenDeck, file: File, used: Collection[str]) -> CardRows:
    rows = file_rows(file, deck.sheet_with(used), deck.settings.encoding, deck.columns)
    return (
        rows._replace(label=f'{rows.label} sheet "{rows.sheet}"')
        if deck.named and rows.sheet
        else rows
    )


def told_of(deck: WrittenDeck, problems: Iterable[Problem]) -> tuple[Problem, ...]:
    """A remedy for a named deck's table is to be written under that deck."""
    place = f"under [{deck.origin.key}]" if deck.named else AT_THE_TOP
    return tuple(replace(p, remedy=p.remedy.replace(AT_THE_TOP, place)) for p in problems)


def _deck(
    root: Path,
    deck: WrittenDeck,
    used: Collection[str],
    layouts: Sequence[Layouts],
    earlier: Sequence[Card],
) -> Deck:
    spec = deck.settings
    cards, reference, problems = _cards(root, deck, used, set().union(*layouts), earlier)
    if not NUMBERS.isdisjoint(used):
        read_by = cache(lambda name: _columns_of(name, layouts))
        cards, reference = with_numbers(cards, read_by), with_numbers(reference, read_by)
    (sizes, bad_sizes), (drawn_for, bad_bases) = _sizes(spec.sizes), _sizes(spec.drawn_for)
    safe_margin, bad_margin = _safe_margin(spec.safe_margin)
    return Deck(
        name=deck.name,
        named=deck.named,
        cards=cards,
        reference=reference,
        sizes=sizes or (card_size("standard"),),
        drawn_for=drawn_for,
        safe_margin=safe_margin,
        problems=told_of(
            deck,
            problems
            + bad_sizes
            + bad_bases
            + bad_margin
            + list(_slips(deck, cards, earlier, layouts)),
        ),
    )


def _slips(
    deck: WrittenDeck, cards: Sequence[Card], earlier: Sequence[Card], layouts: Sequence[Layouts]
) -> Iterator[Problem]:
    """Settings that a named deck seems to have been meant to have."""
    spec, first = deck.settings, cards[0]
    twin = next((card for card in earlier if card.table == first.table), None)
    if twin and spec.sheet is None and first.table != first.origin.file:
        cause = f'this deck reads {first.table}, as the deck "{twin.deck}" does'
        yield problem_at(deck.origin, "error", cause, "Name its own with `sheet`.")
    has_namesake = deck.named and any(deck.name in each for each in layouts)
    if (
        has_namesake
        and origin_of(spec.layout) is None
        and all(c.layout == spec.layout != deck.name for c in cards)
    ):
        cause = f'this deck has the layout "{spec.layout}", and not the one of its own name'
        yield problem_at(
            deck.origin, "note", cause, f'To choose, write layout = "{deck.name}" here.'
        )


def _columns_of(name: str, layouts: Sequence[Layouts]) -> set[str]:
    nodes = (node for each in layouts if name in each for node in each[name].nodes)
    return {column for node in nodes for column in node.columns}


def _cards(
    root: Path,
    deck: WrittenDeck,
    used: Collection[str],
    layouts: Collection[str],
    earlier: Sequence[Card],
) -> tuple[tuple[Card, ...], tuple[Card, ...], list[Problem]]:
    spec, problems = deck.settings, list[Problem]()
    defaults = DeckDefaults(deck.name, {"layout": spec.layout, "back": spec.back})

    def inline(written: Rows, origin: Origin) -> CardRows:
        return inline_rows(multiplied_out(written, origin), origin, deck.columns, used)

    try:
        if isinstance(spec.cards, str):
            rows = table_rows(deck, find(root, spec.cards), used)
        else:
            rows = inline(spec.cards or (), deck.origin / "cards")
        freed, misread = check_layout_columns(rows, deck.columns, layouts)
        cards, faulty = make_cards(rows, freed, defaults, earlier)
        problems += (*rows.problems, *misread, *faulty)
        if not cards and errors(faulty):
            raise GameError(*problems)
        if not cards:
            remedy = "Add a row under the header, with a count."
            raise Fault("there are no cards to print", remedy).about(rows.header)
        rows = inline(spec.reference, deck.origin / "reference")
        reference, faulty = make_cards(
            rows, deck.columns, defaults, (*earlier, *cards), reference=True
        )
        problems += (*rows.problems, *faulty)
    except Fault as fault:
        raise GameError(*problems, fault.as_problem(deck.origin / "cards")) from None
    return cards, reference, problems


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
        if (margin := length(text)) < 0:
            raise Fault(f'a safe margin of "{text}" lies outside the card', "Make it 0 or more.")
        return margin, []
    except Fault as fault:
        return SAFE_MARGIN, [fault.about(text).as_problem()]
