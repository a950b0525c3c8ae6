"""Read the decks: the cards of each from its table, and its sizes."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache

from cardgen.core.diagnostics import (
    Diagnostic,
    GameError,
    InputError,
    errors,
    worded_at,
    worded_error,
)
from cardgen.core.origins import Origin, origin_of
from cardgen.core.shapes.card_shape import SAFE_MARGIN, CardSize
from cardgen.core.units import length
from cardgen.game.cards import (
    NUMBERS,
    DeckDefaults,
    check_layout_columns,
    make_cards,
    multiplied_out,
    with_numbers,
)
from cardgen.game.deck_settings import DeckDefinition
from cardgen.game.model import Card, Deck
from cardgen.game.nodes import Layouts
from cardgen.game.schema.game_file import Rows
from cardgen.game.sizes import card_size
from cardgen.host.folder import File, find
from cardgen.host.interface import HostPath
from cardgen.source.tables.card_rows import CardRows, file_rows, inline_rows


def read_decks(
    root: HostPath,
    written: Iterable[DeckDefinition],
    used: Collection[str],
    layouts: Sequence[Layouts],
) -> tuple[Deck, ...]:
    """`used` are the columns that the game reads. No two cards of a game have one id."""
    decks, fatal = list[Deck](), list[Diagnostic]()
    for each in written:
        earlier = [card for deck in decks for card in deck.printed]
        try:
            decks.append(_deck(root, each, used, layouts, earlier))
        except GameError as error:
            fatal += error.diagnostics
    if fatal:
        raise GameError(*(diagnostic for deck in decks for diagnostic in deck.diagnostics), *fatal)
    return tuple(decks)


def table_rows(deck: DeckDefinition, file: File, used: Collection[str]) -> CardRows:
    rows = file_rows(file, deck.table_request(used), deck.columns)
    return (
        rows._replace(label=f'{rows.label} sheet "{rows.sheet}"')
        if deck.named and rows.sheet
        else rows
    )


def _deck(
    root: HostPath,
    deck: DeckDefinition,
    used: Collection[str],
    layouts: Sequence[Layouts],
    earlier: Sequence[Card],
) -> Deck:
    spec = deck.settings
    cards, reference, diagnostics = _cards(root, deck, used, set().union(*layouts), earlier)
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
        diagnostics=(
            *diagnostics,
            *bad_sizes,
            *bad_bases,
            *bad_margin,
            *_slips(deck, cards, earlier, layouts),
        ),
    )


def _slips(
    deck: DeckDefinition, cards: Sequence[Card], earlier: Sequence[Card], layouts: Sequence[Layouts]
) -> Iterator[Diagnostic]:
    """Settings that a named deck seems to have been meant to have."""
    spec, first = deck.settings, cards[0]
    twin = next((card for card in earlier if card.table == first.table), None)
    if twin and spec.sheet is None and first.table != first.origin.file:
        cause = f'this deck reads {first.table}, as the deck "{twin.deck}" does'
        yield worded_at(deck.origin, "error", cause, "Name its own with `sheet`.")
    has_namesake = deck.named and any(deck.name in each for each in layouts)
    if (
        has_namesake
        and origin_of(spec.layout) is None
        and all(c.layout == spec.layout != deck.name for c in cards)
    ):
        cause = f'this deck has the layout "{spec.layout}", and not the one of its own name'
        yield worded_at(
            deck.origin, "note", cause, f'To choose, write layout = "{deck.name}" here.'
        )


def _columns_of(name: str, layouts: Sequence[Layouts]) -> set[str]:
    nodes = (node for each in layouts if name in each for node in each[name].nodes)
    return {column for node in nodes for column in node.columns}


def _cards(
    root: HostPath,
    deck: DeckDefinition,
    used: Collection[str],
    layouts: Collection[str],
    earlier: Sequence[Card],
) -> tuple[tuple[Card, ...], tuple[Card, ...], list[Diagnostic]]:
    spec, diagnostics = deck.settings, list[Diagnostic]()
    defaults = DeckDefaults(deck.name, {"layout": spec.layout, "back": spec.back})

    def inline(written: Rows, origin: Origin) -> CardRows:
        return inline_rows(
            multiplied_out(written, origin), origin, deck.table_request(used), deck.columns
        )

    try:
        if isinstance(spec.cards, str):
            rows = table_rows(deck, find(root, spec.cards), used)
        else:
            rows = inline(spec.cards or (), deck.origin / "cards")
        freed, misread = check_layout_columns(rows, deck.columns, layouts)
        cards, faulty = make_cards(rows, freed, defaults, earlier)
        diagnostics += (*rows.diagnostics, *misread, *faulty)
        if not cards and errors(faulty):
            raise GameError(*diagnostics)
        if not cards:
            remedy = "Add a row under the header, with a count."
            raise worded_error("there are no cards to print", remedy).about(rows.header)
        rows = inline(spec.reference, deck.origin / "reference")
        reference, faulty = make_cards(
            rows, deck.columns, defaults, (*earlier, *cards), reference=True
        )
        diagnostics += (*rows.diagnostics, *faulty)
    except InputError as fault:
        raise GameError(*diagnostics, fault.as_diagnostic(deck.origin / "cards")) from None
    return cards, reference, diagnostics


def _sizes(names: Iterable[str]) -> tuple[tuple[CardSize, ...], list[Diagnostic]]:
    sizes, diagnostics = [], []
    for name in names:
        try:
            sizes.append(card_size(name))
        except InputError as fault:
            diagnostics.append(fault.about(name).as_diagnostic())
    return tuple(dict.fromkeys(sizes)), diagnostics


def _safe_margin(text: str) -> tuple[float, list[Diagnostic]]:
    try:
        if (margin := length(text)) < 0:
            raise worded_error(
                f'a safe margin of "{text}" lies outside the card', "Make it 0 or more."
            )
        return margin, []
    except InputError as fault:
        return SAFE_MARGIN, [fault.about(text).as_diagnostic()]
