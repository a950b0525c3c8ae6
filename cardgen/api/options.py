"""Parse the sizes, paper, lengths, printer and cards that a user typed, or raise a UsageError."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from itertools import cycle, islice
from typing import get_args

from cardgen.api.printers import printer_named
from cardgen.api.requests import GameRequest, PrintRequest
from cardgen.core import limits
from cardgen.core.diagnostics import Diagnostic, InputError, UsageError, as_usage_error
from cardgen.core.file_names import slug
from cardgen.core.geometry import Paper
from cardgen.core.messages import Message
from cardgen.core.shapes.card_shape import CardSize
from cardgen.core.units import length, number
from cardgen.game.model import Card, Deck, all_copies, find_card
from cardgen.game.rows import cell_value, printed_text, shown_text
from cardgen.game.sizes import card_size, paper_size
from cardgen.host.interface import Host
from cardgen.printing.settings import DuplexCorrection, DuplexMode, PrintSettings
from cardgen.source.tables.cells import column_name

_LETTER_REGIONS = "US CA MX PR PH BZ CL CO CR DO GT NI PA SV VE".split()  # noqa: SIM905


def parse_sizes(names: Iterable[str]) -> list[CardSize]:
    with as_usage_error():
        return [card_size(name) for name in ([names] if isinstance(names, str) else names)]


def paper_or_default(host: Host, name: str | None) -> Paper:
    """Parse a paper's name. With none, return the usual paper of the host's region."""
    with as_usage_error():
        return paper_size(name or ("letter" if host.region() in _LETTER_REGIONS else "a4"))


def parse_length(
    option: str, text: str | None, lowest: float = 0, highest: float = 25
) -> float | None:
    """Parse an option's length in millimetres, if it was given."""
    if text is None:
        return None
    try:
        value = length(str(text))
        if not lowest <= value <= highest:
            raise InputError("length-out-of-range", value=text, lowest=lowest, highest=highest)
    except InputError as error:
        raise UsageError("option-invalid", option=option, cause=error.message) from None
    return value


def print_settings(host: Host, request: PrintRequest) -> tuple[PrintSettings, list[Diagnostic]]:
    """Return the settings for printed sheets, and any warning about the printer."""
    bleed = parse_length("bleed", request.bleed)
    gap = parse_length("gap", request.gap, highest=50)
    sheet = paper_or_default(host, request.paper)
    settings = PrintSettings(sheet, request.duplex or "long", bleed, gap)
    if settings.duplex not in get_args(DuplexMode):
        raise UsageError("duplex-unknown", name=settings.duplex, known=get_args(DuplexMode))
    if (request.offset or request.printer) and request.duplex in ("fold", "none"):
        raise UsageError("offset-without-backs", duplex=request.duplex)
    settings, warnings = _with_printer(host, settings, request)
    if request.back_order not in (None, "same", "reversed"):
        raise UsageError("back-order-unknown", value=request.back_order)
    backs_reversed = request.back_order == "reversed"
    if backs_reversed and settings.duplex != "manual":
        raise UsageError("back-order-needs-manual")
    correction = _with_offset(settings.correction, request.offset)
    return settings._replace(correction=correction, backs_reversed=backs_reversed), warnings


def deck_print_settings(
    game: GameRequest, request: PrintRequest, decks: Sequence[Deck]
) -> tuple[PrintSettings, list[Diagnostic]]:
    """Return the settings for the sheets of these decks, with notes on any deck's own paper.

    That paper wins, unless --paper is given together with a single --deck.
    """
    settings, notes = print_settings(game.host, request)
    if request.paper and game.decks and len(decks) == 1:
        return settings._replace(overrides_decks=True), notes
    for deck in decks:
        own, asked = settings.for_deck(deck).paper, settings.paper
        if own.box != asked.box and (request.paper or request.printer):
            notes.append(
                Diagnostic.note(
                    "deck-keeps-paper",
                    deck=deck.name,
                    own=own.title,
                    asked=asked.name,
                    printer=request.printer,
                )
            )
    return settings, notes


def _with_printer(
    host: Host, settings: PrintSettings, request: PrintRequest
) -> tuple[PrintSettings, list[Diagnostic]]:
    """Apply a calibrated printer, whose paper and duplex mode become the defaults."""
    if (name := request.printer) is None:
        return settings, []
    correction, measured_on, duplex = printer_named(host, name)
    if request.duplex not in (None, duplex):
        raise UsageError("printer-other-duplex", name=name, measured=duplex, chosen=request.duplex)
    sheet = paper_or_default(host, measured_on) if request.paper is None else settings.paper
    settings = settings._replace(paper=sheet, duplex=duplex, correction=correction, portrait=True)
    if sheet.name == measured_on:
        return settings, []
    return settings, [Diagnostic.warning("printer-other-paper", name=name, paper=measured_on)]


def _with_offset(correction: DuplexCorrection, offset: str | None) -> DuplexCorrection:
    if offset is None:
        return correction
    if offset.count(",") != 1:
        cause = Message("offset-invalid", value=offset)
        raise UsageError("option-invalid", option="offset", cause=cause)
    right, down = (parse_length("offset", part, -25) or 0 for part in offset.split(","))
    return correction._replace(right=correction.right + right, down=correction.down + down)


def parse_card_list(cards: Sequence[Card], wanted: str | None) -> list[Card]:
    """Return every copy of the cards that `--cards` lists, or of all. "iron:1" is one copy.

    Counts add up for a card that is named twice, but not for one that two patterns match.
    Where a card is both named and matched, the name decides.
    """
    if wanted is None:
        return all_copies(cards)
    named, counts = Counter[Card](), dict[Card, int]()
    with as_usage_error():
        for matches, count, is_named in _list_items(cards, wanted.split(",")):
            for card in matches:
                copies = card.count if count is None else count
                named.update({card: copies} if is_named else {})
                counts[card] = max(counts.get(card, 0), copies)
    counts.update(named)
    if not (total := sum(counts.values())):
        raise UsageError("reprint-no-cards")
    if total > limits.CARDS:
        raise UsageError("reprint-too-many-cards", total=total, limit=limits.CARDS)
    return [copy for card in counts for copy in islice(cycle(all_copies([card])), counts[card])]


def _list_items(
    cards: Sequence[Card], parts: list[str]
) -> Iterator[tuple[list[Card], int | None, bool]]:
    """Yield each item's cards, its count, and whether it is a name and not a pattern.

    A name may have commas in it, so the longest run of parts that is a name wins.
    """
    most = 1 + max(card.name.count(",") for card in cards)
    while parts:
        for span in range(min(most, len(parts)), 0, -1):
            try:
                yield *_by_name(cards, ",".join(parts[:span])), True
                break
            except InputError:
                if span == 1 and {*"=*?"}.isdisjoint(parts[0]):
                    raise
        else:
            pattern, count = _split_count(parts[0])
            yield _matching(cards, pattern), count, False
        parts = parts[span:]


def _by_name(cards: Sequence[Card], typed: str) -> tuple[list[Card], int | None]:
    try:
        return _namesakes(cards, typed), None
    except InputError:
        name, count = _split_count(typed)
        return _namesakes(cards, name), count


def _namesakes(cards: Sequence[Card], typed: str) -> list[Card]:
    """Return the one card with this exact id, or else every card of this name."""
    first = find_card(cards, typed)
    by_id = typed.strip() == first.id or slug(typed) != slug(first.untranslated_name or first.name)
    return [first] if by_id else [card for card in cards if card.name == first.name]


def _split_count(typed: str) -> tuple[str, int | None]:
    name, _, count = typed.rpartition(":")
    if name and count.strip().isdecimal():
        return name, int(number(count, 0, limits.COPIES))
    return typed, None


def _matching(cards: Sequence[Card], typed: str) -> list[Card]:
    """Return the cards that match "fire*" by name or id, or "type=spell" by a column."""
    column, is_filter, pattern = (part.strip() for part in typed.rpartition("="))
    if is_filter:
        texts = _cells_in(cards, column)
    else:
        texts = {card: (card.id, card.name, card.untranslated_name) for card in cards}
    wanted = pattern.casefold().replace("[", "[[]")
    matches = [c for c in texts if any(fnmatchcase(text.casefold(), wanted) for text in texts[c])]
    if not matches:
        known = (forms[0] for forms in texts.values() if forms[0])
        raise InputError("reprint-no-match", typed=typed.strip(), pattern=pattern, known=known)
    return matches


def _cells_in(cards: Sequence[Card], column: str) -> dict[Card, tuple[str, ...]]:
    """Return each form of a column's cell, for the cards that have that column."""
    having = [card for card in cards if column_name(column) in card.cells]
    if not having:
        known = dict.fromkeys(name for card in cards for name in card.cells)
        raise InputError("reprint-column-unknown", column=column, known=list(known))
    return {
        c: tuple(read(c.cells, column) for read in (cell_value, shown_text, printed_text))
        for c in having
    }
