"""Playtest rounds: keep printed.json, of the cards on paper, and build what has changed since."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import PurePath
from typing import NamedTuple

from cardgen.api.build import BuildResult, rulesheet_file
from cardgen.api.check import preflight, report_or_raise
from cardgen.api.load import load_decks
from cardgen.api.options import deck_print_settings, parse_card_list
from cardgen.api.output_description import destination_for, game_output
from cardgen.api.requests import GameRequest, Listener, OutputRequest, PrintRequest
from cardgen.core import limits
from cardgen.core.diagnostics import Diagnostic, GameError, InputError, UsageError
from cardgen.core.messages import Message
from cardgen.core.origins import Origin
from cardgen.game.model import Card, Game, all_copies, count_copies, distinct_faces
from cardgen.host import bundled
from cardgen.host.confined_files import find
from cardgen.host.interface import Host, HostPath
from cardgen.host.output_folder import OutputFile
from cardgen.printing.card_sheets import SheetFile, sheet_files, sheet_stem
from cardgen.printing.checklist import checklist_file
from cardgen.printing.manifest import BuiltFile, as_json
from cardgen.printing.steps import printing_steps
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.proof.fingerprints import CardFingerprint, fingerprint_cards

_FORMAT = 1
_FILE = "printed.json"
_SHEET_PREFIX = "changed"


class PrintedRecordUpdate(NamedTuple):
    """The new printed.json, which is yet to be saved, and how many cards went into it."""

    path: HostPath
    data: bytes
    cards: int


class _PrintedDeck(NamedTuple):
    """A deck on paper. `language` is blank for the game's own."""

    deck: str
    size: str
    language: str

    @classmethod
    def of(cls, drawn: DrawnDeck, game: Game) -> "_PrintedDeck":
        code = game.language.code.casefold() if game.language.is_translation else ""
        return cls(drawn.deck.name, drawn.size.name, code)


class _PrintedCard(NamedTuple):
    """A card on paper, known by the two checksums of its fingerprint."""

    name: str
    copies: int
    drawing: str
    pixels: str


_Record = dict[_PrintedDeck, list[_PrintedCard]]


def record_printed(request: GameRequest, force: bool, listener: Listener) -> PrintedRecordUpdate:
    """Record the chosen cards as they are now. Other decks, sizes and languages keep theirs."""
    chosen = load_decks(request)
    listener.report(chosen.notes)
    game, record = chosen.game, _read_record(chosen.game)
    checked = preflight(game, chosen.render_options(), listener.progress, with_rulesheet=False)
    report_or_raise(checked.diagnostics, OutputRequest(force=force), listener)
    for drawn in checked.proof.drawn:
        deck = _PrintedDeck.of(drawn, game)
        fingerprints = _fingerprints(drawn, record.get(deck, ()), listener)
        record[deck] = [_PrintedCard(c.name, c.count, *fingerprints[c]) for c in fingerprints]
    return PrintedRecordUpdate(_record_path(game), _stored(record), count_copies(chosen.printed))


def record_with_deck_renamed(game: Game, old: str, new: str) -> tuple[str, bytes] | None:
    """Return the name and the new bytes of a game's record, if that has the deck `old`."""
    record = {deck: cards for deck, cards in _read_record(game).items() if deck.deck != new}
    if all(deck.deck != old for deck in record):
        return None
    renamed = {d._replace(deck=new) if d.deck == old else d: record[d] for d in record}
    return _record_path(game).name, _stored(renamed)


def _stored(record: _Record) -> bytes:
    cards = [deck._asdict() | card._asdict() for deck in record for card in record[deck]]
    return as_json({"format": _FORMAT, "cards": cards})


def build_changed(
    request: GameRequest,
    print_request: PrintRequest,
    output: OutputRequest,
    listener: Listener,
    cards: str | None = None,
    with_documents: bool = False,
) -> BuildResult:
    """Make sheets of the cards that are not on paper as they are now. There may be none.

    `with_documents` adds the rulesheet and a checklist of the reprint, if anything has changed.
    """
    chosen = load_decks(request)
    settings, warnings = deck_print_settings(request, print_request, list(chosen.sizes))
    listener.report([*warnings, *chosen.notes])
    game, copies = chosen.game, parse_card_list(chosen.printed, cards)
    if not (record := _read_record(game)):
        raise UsageError("printed-nothing-recorded", title=game.title)
    checked = preflight(
        game,
        chosen.render_options(settings.bleed or 0),
        listener.progress,
        with_rulesheet=with_documents,
        only=copies,
        cache=request.cache,
    )
    report_or_raise(checked.diagnostics, output, listener)
    proof, sheets, outdated = checked.proof, list[SheetFile](), list[Message]()
    typesetter, reprinted = proof.resources.typesetter, list[Card]()
    for drawn in proof.drawn:
        on_paper = record.get(_PrintedDeck.of(drawn, game), ())
        missing, surplus = _compare(_fingerprints(drawn, on_paper, listener), on_paper)
        if not on_paper:
            listener.report([Diagnostic.note("printed-deck-not-recorded", deck=drawn.caption)])
        if surplus:
            note = Diagnostic.note("printed-cards-outdated", deck=drawn.caption, cards=surplus)
            listener.report([note])
            outdated.append(note.message)
        if wanted := list((Counter(missing) & Counter(copies)).elements()):
            sheets += sheet_files(game.title, drawn, wanted, settings, typesetter, _SHEET_PREFIX)
            reprinted += wanted
    built = [BuiltFile(each.name, each.pdf(listener.progress), each.about, each) for each in sheets]
    if with_documents and (sheets or outdated):
        built += filter(None, [rulesheet_file(checked, settings, output, listener)])
        built.append(checklist_file(proof, reprinted, settings, built, outdated))
    # The sheets of an earlier round would be printed again by mistake.
    stems = (sheet_stem(drawn, settings, _SHEET_PREFIX) for drawn in proof.drawn)
    obsolete = {f"{stem}{part}.pdf" for stem in stems for part in ("", "-fronts", "-backs")}
    files = (OutputFile(file.name, file.data) for file in built)
    return BuildResult(
        game_output(checked, destination_for(game, output), files, obsolete),
        game.title,
        {file.name: file.about for file in built},
        printing_steps(sheets),
        outdated=outdated,
        page_names={file.name: file.page_names for file in sheets},
    )


def _fingerprints(
    drawn: DrawnDeck, on_paper: Sequence[_PrintedCard], listener: Listener
) -> dict[Card, CardFingerprint]:
    known = {card.drawing: card.pixels for card in on_paper}
    return fingerprint_cards(drawn, distinct_faces(drawn.deck.printed), known, listener.progress)


def _compare(
    fingerprints: Mapping[Card, CardFingerprint], on_paper: Sequence[_PrintedCard]
) -> tuple[list[Card], list[Message]]:
    """Return the copies that are not on paper, and name and count those on paper to take out."""
    unclaimed, missing, outdated = Counter[str](), [], Counter[str]()
    for printed in on_paper:
        unclaimed[printed.pixels] += printed.copies
    for card in all_copies(fingerprints):
        if unclaimed[fingerprints[card].pixels] > 0:
            unclaimed[fingerprints[card].pixels] -= 1
        else:
            missing.append(card)
    for printed in on_paper:
        surplus = min(unclaimed[printed.pixels], printed.copies)
        unclaimed[printed.pixels] -= surplus
        outdated[printed.name] += surplus
    counts = (+outdated).items()
    return missing, [Message("printed-copies", copies=n, name=name) for name, n in counts]


def _record_path(game: Game) -> HostPath:
    """Keep the record beside the game file, to go where the game goes, unless that is bundled."""
    if bundled.is_bundled_game(game.root):
        return _bundled_record_path(game.host, game.name)
    stem = PurePath(game.origin.file).stem
    return game.root / (_FILE if stem == "game" else f"printed-{stem}.json")


def _bundled_record_path(host: Host, name: str) -> HostPath:
    return host.settings_folder / f"printed-{name}.json"


def copied_record(bundled_game: str, copy: HostPath) -> list[tuple[HostPath, bytes]]:
    """Return a bundled game's record, if it has one, as the file to be saved in its copy."""
    with suppress(OSError):
        return [(copy / _FILE, _bundled_record_path(copy.host, bundled_game).read_bytes())]
    return []


def _read_record(game: Game) -> _Record:
    path = _record_path(game)
    if not path.exists():
        return {}
    try:
        return _parse_record(find(path.parent.resolve(), path.name).read(limits.TABLE_BYTES))
    except InputError as error:
        raise GameError(error.as_diagnostic(Origin(str(path)))) from None


def _parse_record(data: bytes) -> _Record:
    record: _Record = {}
    try:
        stored = json.loads(data)
        if stored["format"] > _FORMAT:
            raise InputError("printed-too-new")
        for card in stored["cards"]:
            deck = _PrintedDeck(*(str(card[key]) for key in _PrintedDeck._fields))
            fingerprint = str(card["drawing"]), str(card["pixels"])
            entry = _PrintedCard(str(card["name"]), int(card["copies"]), *fingerprint)
            record.setdefault(deck, []).append(entry)
    except (ValueError, KeyError, TypeError, OverflowError, RecursionError):
        raise InputError("printed-unreadable") from None
    return record
