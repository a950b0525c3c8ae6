"""The commands that start, fetch or examine a game: new, pull, check, list, odds, showdown."""

import textwrap
from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from cardgen.api.requests import GameRequest
from cardgen.cli import options
from cardgen.cli.report import LISTENER, progress, report, say, say_json, say_table
from cardgen.core.diagnostics import (
    UsageError,
    as_record,
    by_cause,
    errors,
    errors_and_warnings,
    notes,
)
from cardgen.core.messages import Message
from cardgen.core.phrases import listing, plural
from cardgen.host.interface import HostPath
from cardgen.host.local import THIS_COMPUTER
from cardgen.host.safe_write import write_files

if TYPE_CHECKING:
    from cardgen.api.available_choices import GameSummary
    from cardgen.api.odds import RuleResultsReport
    from cardgen.scaffold.from_table.import_summary import ImportSummary

_NO_ROOM = ("stack-overflows", "text-overflows", "text-too-small", "text-shrunk-small")


def new(
    folder: Annotated[
        HostPath,
        Argument(parser=THIS_COMPUTER.path, metavar="DIR", help="The game folder to make."),
    ],
    source: Annotated[
        str | None,
        Option("--from", metavar="GAME", help="adventure, shelldry, duel or blank (the default)."),
    ] = None,
    table: Annotated[
        HostPath | None, options.path("FILE", "Make decks of this workbook or CSV.")
    ] = None,
    images: Annotated[
        HostPath | None,
        options.path("FOLDER|PDF", "The table's pictures. Alone: make a deck of finished cards."),
    ] = None,
    design: Annotated[
        str | None,
        Option(metavar="NAME", help="The cards' design. Alone: start from its sample cards."),
    ] = None,
    icons: Annotated[
        bool, Option("--icons", help="Give the table's cards with no picture an icon by name.")
    ] = False,
    size: options.Size = None,
) -> None:
    """Start a game folder of your own. Nothing is ever overwritten."""
    from cardgen.scaffold import new_game

    if source and (table or images or design or size):
        raise UsageError("new-conflicting-options")
    if not table and (icons or (design and images)):
        raise UsageError(
            "new-table-needed", option="--icons" if icons else "--design with --images"
        )
    if table:
        _say_guesses(new_game.new_from_table(folder, table, images, size, LISTENER, design, icons))
        _say_faults(folder)
        about = f"your cards, from a copy of {table.name}"
    elif design:
        new_game.new_from_design(folder, design, size)
        about = f"a few sample cards in the design {design}"
    elif images:
        cards, chosen = new_game.new_from_pictures(folder, images, size, LISTENER)
        about = f"{plural(cards, 'card')} of size {chosen.name} ({chosen.description})"
    elif size:
        raise UsageError("new-conflicting-options")
    else:
        new_game.new_from_starter(folder, source or "blank")
        about = f"a copy of {source}" if source not in (None, "blank") else "a small game to edit"
    quoted = f'"{folder}"' if " " in str(folder) else folder
    say(f"{folder} has {about}. Its settings are in game.toml.")
    say(f"Edit it:   cardgen studio {quoted}\nPrint it:  cardgen build {quoted}")


def _say_guesses(summary: "ImportSummary") -> None:
    for deck in summary.decks:
        say(deck.title.text())
        for use, headings in deck.uses:
            say(f"  {use.text():<13}{', '.join(headings)}")
    say("\n".join(line.text() for line in summary.lines) + "\n")


def _say_faults(folder: HostPath) -> None:
    """Report now what the first build would."""
    from cardgen.api.check import check

    if faults := errors_and_warnings(check(GameRequest(THIS_COMPUTER, folder), progress)):
        report(faults)
        crowded = any(fault.code in _NO_ROOM for fault in faults)
        say(Message("new-cards-faulty", errors=bool(errors(faults)), crowded=crowded).text())


def pull(
    url: Annotated[str, Argument(metavar="URL", help="A shared or published sheet, in quotes.")],
    game: Annotated[
        str | None, Argument(metavar="GAME", help="A folder or a game.toml. Default: this folder.")
    ] = None,
    deck: options.Decks = None,
    timeout: Annotated[
        float, Option(min=0.1, max=3600, metavar="SECONDS", help="How long to wait.")
    ] = 30,
) -> None:
    """Download a Google sheet as the game's card table."""
    from cardgen.api.pull import pull

    pulled = pull(THIS_COMPUTER, url, game, deck or (), timeout, LISTENER)
    write_files(pulled.files)
    say(f"Wrote {pulled.table}, with {plural(pulled.rows, 'row')} of cards.")
    if pulled.backup:
        say(f"The table as it was is kept as {pulled.backup.name}.")
    if not pulled.is_in_use:
        setting = f'cards = "{pulled.table.name}"'
        say(f"To use it, write {setting} in place of the rows in the game file.")


def check(
    game: options.Game = None,
    size: options.Sizes = None,
    art: options.Art = None,
    theme: options.Theme = None,
    deck: options.Decks = None,
    language: options.Language = None,
    strict: options.Strict = False,
    json: options.Json = False,
) -> None:
    """Report every fault in a game, and write nothing."""
    from cardgen.api.check import check

    request = GameRequest(THIS_COMPUTER, game, theme, art, size or (), deck or (), language)
    diagnostics = check(request, progress)
    problems = errors_and_warnings(diagnostics)
    failed = bool(problems if strict else errors(diagnostics))
    if json:
        records = {"problems": problems, "notes": notes(diagnostics)}
        say_json({"ok": not failed} | {key: [*map(as_record, records[key])] for key in records})
    else:
        report(diagnostics)
        # They are counted as they are reported, with one line for each cause.
        counts = Counter(group[0].severity for group in by_cause(problems))
        found = f"{plural(counts['error'], 'error')} and {plural(counts['warning'], 'warning')}"
        say(f"Found {found}." if problems else "No faults found.")
    raise Exit(int(failed))


def list_(
    game: Annotated[str | None, Argument(help="Show only this game, with its cards.")] = None,
    deck: options.Decks = None,
    language: Annotated[
        str | None, Option(metavar="CODE", help="Show the words to translate, ready to paste.")
    ] = None,
) -> None:
    """Show the games, their artwork names, and the designs, sizes, papers, targets and printers."""
    from cardgen.api.available_choices import game_summary, inventory, translation_toml
    from cardgen.scaffold.designs.catalogue import design_names, read_design

    if language is not None:
        say(translation_toml(THIS_COMPUTER, game, language))
        return
    if game is not None or deck:
        _say_game(summary := game_summary(GameRequest(THIS_COMPUTER, game, decks=deck or ())))
        _say_wrapped("    cards: ", (card.id for each in summary.decks for card in each.printed))
        return
    known = inventory(THIS_COMPUTER)
    say("Games")
    for summary in known.games:
        _say_game(summary)
    say("\nDesigns")
    say_table([("", name, read_design(name).summary) for name in design_names()], "<<<")
    say("\nSizes (or any 60x90mm, round:70mm or hex:50mm; turn one with -landscape or -pointy)")
    say_table([("", *size) for size in known.sizes.items()], "<<<")
    say("\nPapers (or any 200x300mm)")
    say_table([("", *paper) for paper in known.papers.items()], "<<<")
    say(f"\nExport targets\n  {listing(known.targets, 99)}")
    if known.printers:
        say(f"\nPrinters\n  {listing(known.printers, 99)}")


def _say_game(summary: "GameSummary") -> None:
    game, decks, art_names, face_name = summary
    totals = {deck: sum(card.count for card in deck.cards) for deck in decks}
    say(f"  {game.name}: {game.title}, {plural(sum(totals.values()), 'card')}")
    for deck, total in totals.items():
        sizes = [size.name for size in deck.sizes]
        if game.decks[-1].named:
            _say_wrapped(f"    deck {deck.name}: ", [plural(total, "card"), *sizes])
        else:
            _say_wrapped("    sizes: ", dict.fromkeys(sizes))
    if game.languages:
        _say_wrapped("    languages: ", game.languages)
    _say_wrapped("    themes: ", game.themes)
    _say_wrapped("    --art names: ", art_names)
    if face_name:
        say(f"      and ID-face for any card's whole front, as in {face_name}")


def _say_wrapped(label: str, names: Iterable[str]) -> None:
    line = label + ", ".join(names)
    say(textwrap.fill(line, 96, subsequent_indent=" " * 6, break_on_hyphens=False))


def odds(game: options.Game = None, deck: options.Decks = None, json: options.Json = False) -> None:
    """Show the ranking with exact odds, or each card's chances."""
    from cardgen.api.odds import odds

    _say_answer(odds(GameRequest(THIS_COMPUTER, game, decks=deck or ()), LISTENER), json)


def showdown(
    hand: Annotated[
        list[str],
        Option(metavar="CARDS", help="a,b,c or fold. One a player, from the dealer's left."),
    ],
    game: options.Game = None,
    centre: Annotated[
        str, Option("--centre", "--center", metavar="CARD", help="The shared card.")
    ] = "",
    bets: Annotated[
        str | None, Option(metavar="N,N", help="Stakes after any doubling, before any fold.")
    ] = None,
    last_round: Annotated[
        bool, Option("--last-round", help="No betting; it is for the pot.")
    ] = False,
    pot: Annotated[int, Option(min=0, metavar="N", help="What the pot holds already.")] = 0,
    deck: options.Decks = None,
    json: options.Json = False,
) -> None:
    """Settle a round: who wins, why, and what each is paid."""
    from cardgen.api.odds import ShowdownRequest, showdown

    typed = ShowdownRequest(hand, centre, bets, last_round, pot)
    _say_answer(showdown(GameRequest(THIS_COMPUTER, game, decks=deck or ()), typed), json)


def _say_answer(answer: "RuleResultsReport", as_json: bool) -> None:
    if as_json:
        say_json(answer.record)
        return
    say(f"{answer.heading}\n")
    say_table(answer.table, answer.aligns)
    if answer.notes:
        say("\n".join(["", *answer.notes]))
