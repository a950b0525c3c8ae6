"""Read the sizes, papers, lengths and printer that a user typed. A fault here is a wrong call."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from itertools import cycle, islice

from cardgen.api.printers import printer_named
from cardgen.api.requests import PrintRequest
from cardgen.core import limits
from cardgen.core.diagnostics import (
    Diagnostic,
    InputError,
    as_usage_error,
    worded_diagnostic,
    worded_error,
    worded_usage_error,
)
from cardgen.core.file_names import slug
from cardgen.core.geometry import Paper
from cardgen.core.phrases import suggest
from cardgen.core.shapes.card_shape import CardSize
from cardgen.core.units import length, number
from cardgen.game.model import Card, card_named, copies_of
from cardgen.game.rows import cell, printed, shown
from cardgen.game.sizes import card_size, paper
from cardgen.host.interface import Host
from cardgen.printing.settings import Correction, PrintSettings
from cardgen.source.tables.cells import column_name

_LETTER_REGIONS = "US CA MX PR PH BZ CL CO CR DO GT NI PA SV VE".split()  # noqa: SIM905


def chosen_sizes(names: Iterable[str]) -> list[CardSize]:
    with as_usage_error():
        return [card_size(name) for name in ([names] if isinstance(names, str) else names)]


def chosen_paper(host: Host, name: str | None) -> Paper:
    with as_usage_error():
        return paper(name or ("letter" if host.region() in _LETTER_REGIONS else "a4"))


def chosen_length(
    option: str, text: str | None, lowest: float = 0, highest: float = 25
) -> float | None:
    if text is None:
        return None
    try:
        value = length(str(text))
    except InputError as fault:
        raise worded_usage_error(f"{option}: {fault}") from None
    if not lowest <= value <= highest:
        raise worded_usage_error(
            f"{option}: {text} is out of range. Use {lowest:g} to {highest:g} mm."
        )
    return value


def chosen_printing(host: Host, choice: PrintRequest) -> tuple[PrintSettings, list[Diagnostic]]:
    bleed = chosen_length("--bleed", choice.bleed)
    gap = chosen_length("--gap", choice.gap, highest=50)
    printing = PrintSettings(chosen_paper(host, choice.paper), choice.duplex or "long", bleed, gap)
    if (choice.offset or choice.printer) and choice.duplex in ("fold", "none"):
        raise worded_usage_error(
            f"--duplex {choice.duplex} has no back page to move. Drop --offset and --printer."
        )
    printing, warnings = _on_saved_printer(host, printing, choice)
    if choice.back_order not in (None, "same", "reversed"):
        raise worded_usage_error(
            f'--back-order: "{choice.back_order}" is no order. Use same or reversed.'
        )
    backs_reversed = choice.back_order == "reversed"
    if backs_reversed and printing.duplex != "manual":
        raise worded_usage_error(
            "--back-order is for sheets fed again by hand. Add --duplex manual."
        )
    correction = _with_offset(printing.correction, choice.offset)
    return printing._replace(correction=correction, backs_reversed=backs_reversed), warnings


def _on_saved_printer(
    host: Host, printing: PrintSettings, choice: PrintRequest
) -> tuple[PrintSettings, list[Diagnostic]]:
    if (name := choice.printer) is None:
        return printing, []
    correction, measured_on, duplex = printer_named(host, name)
    if choice.duplex not in (None, duplex):
        remedy = f"Calibrate it with --duplex {printing.duplex} too, under another name."
        raise worded_usage_error(f'"{name}" was measured with --duplex {duplex}. {remedy}')
    sheet = chosen_paper(host, measured_on) if choice.paper is None else printing.paper
    cause = f'"{name}" was measured on {measured_on}, and may drift otherwise on this paper'
    warning = worded_diagnostic(
        "warning", cause, "To be sure, calibrate it on this paper under another name."
    )
    printing = printing._replace(paper=sheet, duplex=duplex, correction=correction, portrait=True)
    return printing, [warning] if sheet.name != measured_on else []


def _with_offset(correction: Correction, offset: str | None) -> Correction:
    if offset is None:
        return correction
    if offset.count(",") != 1:
        raise worded_usage_error(
            f'--offset: "{offset}" is not two lengths. Write it like 2mm,-1mm.'
        )
    right, down = (chosen_length("--offset", part, -25) or 0 for part in offset.split(","))
    return correction._replace(right=correction.right + right, down=correction.down + down)


# MERGED: Read the list of cards that a user typed after --cards.


def chosen_copies(cards: Sequence[Card], wanted: str | None) -> list[Card]:
    """Every copy of the cards named, or of all cards. "iron:1" asks for one copy.

    A card that several filters or wildcards find is printed once over, and as named if it is named.
    """
    if wanted is None:
        return copies_of(cards)
    named, counts = Counter[Card](), dict[Card, int]()
    with as_usage_error():
        for found, count, by_name in _parts(cards, wanted.split(",")):
            for card in found:
                asked = card.count if count is None else count
                named.update({card: asked} if by_name else {})
                counts[card] = max(counts.get(card, 0), asked)
    counts.update(named)
    if not (total := sum(counts.values())):
        raise worded_usage_error("That is no cards at all. Ask for one copy or more.")
    if total > limits.CARDS:
        raise worded_usage_error(f"That is {total:,} cards, over the limit of {limits.CARDS:,}.")
    return [copy for card in counts for copy in islice(cycle(copies_of([card])), counts[card])]


def _parts(
    cards: Sequence[Card], parts: list[str]
) -> Iterator[tuple[list[Card], int | None, bool]]:
    """A name may have commas in it, so the longest run of parts that is a name wins."""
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
            pattern, count = _with_count(parts[0])
            yield _found(cards, pattern), count, False
        parts = parts[span:]


def _by_name(cards: Sequence[Card], typed: str) -> tuple[list[Card], int | None]:
    try:
        return _namesakes(cards, typed), None
    except InputError:
        name, count = _with_count(typed)
        return _namesakes(cards, name), count


def _namesakes(cards: Sequence[Card], typed: str) -> list[Card]:
    """An id, typed exactly, is one card. A name is every card that has it."""
    first = card_named(cards, typed)
    by_id = typed.strip() == first.id or slug(typed) != slug(first.untranslated_name or first.name)
    return [first] if by_id else [card for card in cards if card.name == first.name]


def _with_count(typed: str) -> tuple[str, int | None]:
    name, _, count = typed.rpartition(":")
    if name and count.strip().isdecimal():
        return name, int(number(count, 0, limits.COPIES))
    return typed, None


def _found(cards: Sequence[Card], typed: str) -> list[Card]:
    """By "fire*" for names and ids, or by "type=spell" for a column."""
    column, is_filter, pattern = (part.strip() for part in typed.rpartition("="))
    if is_filter:
        texts = _cells_in(cards, column)
    else:
        texts = {card: (card.id, card.name, card.untranslated_name) for card in cards}
    wanted = pattern.casefold().replace("[", "[[]")
    found = [c for c in texts if any(fnmatchcase(text.casefold(), wanted) for text in texts[c])]
    if not found:
        remedy = suggest(pattern, (forms[0] for forms in texts.values() if forms[0]))
        raise worded_error(f'no card matches "{typed.strip()}"', remedy)
    return found


def _cells_in(cards: Sequence[Card], column: str) -> dict[Card, tuple[str, ...]]:
    """Of the decks that have the column."""
    having = [card for card in cards if column_name(column) in card.cells]
    if not having:
        known = dict.fromkeys(name for card in cards for name in card.cells)
        raise worded_error(f'the cards have no column "{column}"', suggest(column, known))
    return {c: tuple(read(c.cells, column) for read in (cell, shown, printed)) for c in having}
