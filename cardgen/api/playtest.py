"""Playtest rounds: record what is on paper, and build only what has changed since."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from cardgen.api.build import BuildResult
from cardgen.api.load import load_decks
from cardgen.api.options import chosen_copies, chosen_printing
from cardgen.api.output.destination import destination_for
from cardgen.api.output.guarded_write import deliver
from cardgen.api.preflight import approve, preflight
from cardgen.api.printed_record import Pile, PrintedCard, read_record, record_file
from cardgen.api.requests import GameRequest, Listener, OutputRequest, PrintRequest
from cardgen.core.diagnostics import Diagnostic, worded_diagnostic, worded_usage_error
from cardgen.core.messages import Message
from cardgen.core.phrases import listing
from cardgen.game.model import Card, copies_of, count_of, faces_of
from cardgen.host.interface import HostPath
from cardgen.printing.card_sheets import sheet_files, sheet_stem
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.proof.fingerprints import CardFingerprint, looks_of

_KIND = "changed"


class PrintedResult(NamedTuple):
    path: HostPath
    data: bytes
    cards: int


def record_printed(choice: GameRequest, force: bool, listener: Listener) -> PrintedResult:
    """The record and how many cards went into it. Other decks, sizes and languages keep theirs."""
    chosen = load_decks(choice)
    listener.report(chosen.notes)
    game, record = chosen.game, dict(read_record(chosen.game))
    checked = preflight(game, chosen.render_options(), listener.progress, with_rulesheet=False)
    approve(checked, OutputRequest(force=force), listener)
    for drawn in checked.proof.drawn:
        pile = Pile.of(drawn, game)
        looks = _looks(drawn, record.get(pile, ()), listener)
        record[pile] = [PrintedCard(card.name, card.count, *looks[card]) for card in looks]
    return PrintedResult(*record_file(game, record), count_of(chosen.printed))


def build_changed(
    choice: GameRequest,
    print_choice: PrintRequest,
    output: OutputRequest,
    listener: Listener,
    cards: str | None = None,
) -> BuildResult:
    """With no files if nothing has changed."""
    printing, warnings = chosen_printing(choice.host, print_choice)
    chosen = load_decks(choice)
    listener.report([*warnings, *chosen.notes])
    game, copies = chosen.game, chosen_copies(chosen.printed, cards)
    if not (record := read_record(game)):
        remedy = "Run `cardgen printed` once the cards are on paper, and then make your changes."
        raise worded_usage_error(f"Nothing of {game.title} is recorded as printed. {remedy}")
    render_options = chosen.render_options(printing.bleed or 0)
    checked = preflight(
        game,
        render_options,
        listener.progress,
        with_rulesheet=False,
        only=copies,
        earlier=choice.pictures,
    )
    approve(checked, output, listener)
    sheets, typesetter = [], checked.proof.resources.typesetter
    for drawn in checked.proof.drawn:
        on_paper = record.get(Pile.of(drawn, game), ())
        new, spare = _compared(_looks(drawn, on_paper, listener), on_paper)
        listener.report(list(_notes(drawn.caption, bool(on_paper), spare)))
        if wanted := list((Counter(new) & Counter(copies)).elements()):
            sheets += sheet_files(game.title, drawn, wanted, printing, typesetter, _KIND)
    # The sheets of an earlier round would be printed again by mistake.
    stems = (sheet_stem(drawn, printing, _KIND) for drawn in checked.proof.drawn)
    earlier = {f"{stem}{part}.pdf" for stem in stems for part in ("", "-fronts", "-backs")}
    to = destination_for(game, output, listener)
    files = ((sheet.name, sheet.pdf(listener.progress)) for sheet in sheets)
    deliver(checked, files, to, listener, clears=earlier)
    steps = [*printing.steps(), Message("step-record-printed")]
    about = {sheet.name: sheet.about for sheet in sheets}
    return BuildResult(game.title, to.folder, about, steps if sheets else [])


def _looks(
    drawn: DrawnDeck, printed: Sequence[PrintedCard], listener: Listener
) -> dict[Card, CardFingerprint]:
    known = {each.drawing: each.pixels for each in printed}
    return looks_of(drawn, faces_of(drawn.deck.printed), known, listener.progress)


def _compared(
    looks: Mapping[Card, CardFingerprint], printed: Sequence[PrintedCard]
) -> tuple[list[Card], Counter[str]]:
    """The copies that are not on paper, and the names of those on paper that are not needed."""
    unclaimed, new, spare = Counter[str](), [], Counter[str]()
    for each in printed:
        unclaimed[each.pixels] += each.copies
    for card in copies_of(looks):
        if unclaimed[looks[card].pixels] > 0:
            unclaimed[looks[card].pixels] -= 1
        else:
            new.append(card)
    for each in printed:
        left = min(unclaimed[each.pixels], each.copies)
        unclaimed[each.pixels] -= left
        spare[each.name] += left
    return new, +spare


def _notes(label: str, is_recorded: bool, spare: Counter[str]) -> Iterator[Diagnostic]:
    if not is_recorded:
        cause = f"no {label} cards are recorded as printed, so all of them count as changed"
        yield worded_diagnostic("note", cause, "To leave them out, use --deck or --size.")
    if spare:
        names = listing((f"{count} × {name}" for name, count in spare.items()), 40)
        yield worded_diagnostic(
            "note", f"these cards on paper ({label}) are outdated: {names}", "Take them out."
        )
