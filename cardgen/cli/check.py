"""`cardgen check`."""

from typer import Exit

from cardgen.api.requests import GameRequest
from cardgen.cli import options
from cardgen.cli.report import progress, report, say, say_json, tally
from cardgen.core.diagnostics import as_record, errors, errors_and_warnings, notes
from cardgen.host.local import THIS_COMPUTER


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

    diagnostics = check(
        GameRequest(THIS_COMPUTER, game, theme, art, size or (), deck or (), language), progress
    )
    failed = bool(errors_and_warnings(diagnostics) if strict else errors(diagnostics))
    if json:
        found, noted = (
            list(map(as_record, kind(diagnostics))) for kind in (errors_and_warnings, notes)
        )
        say_json({"ok": not failed, "problems": found, "notes": noted})
    else:
        report(diagnostics)
        say(
            f"Found {tally(diagnostics)}."
            if errors_and_warnings(diagnostics)
            else "No faults found."
        )
    raise Exit(int(failed))
