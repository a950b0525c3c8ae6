"""`cardgen check`."""

from typer import Exit

from cardgen.cli import options
from cardgen.cli.report import progress, report, say, say_json, tally
from cardgen.jobs.requests import GameChoice
from cardgen.problems import as_record, errors, errors_and_warnings, notes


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
    from cardgen.jobs.check import check

    problems = check(GameChoice(game, theme, art, size or (), deck or (), language), progress)
    failed = bool(errors_and_warnings(problems) if strict else errors(problems))
    if json:
        found, noted = (
            list(map(as_record, kind(problems))) for kind in (errors_and_warnings, notes)
        )
        say_json({"ok": not failed, "problems": found, "notes": noted})
    else:
        report(problems)
        say(f"Found {tally(problems)}." if errors_and_warnings(problems) else "No faults found.")
    raise Exit(int(failed))
