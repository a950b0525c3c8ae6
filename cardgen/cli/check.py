"""`cardgen check`."""

from dataclasses import asdict

from typer import Exit

from cardgen.cli import options
from cardgen.cli.report import progress, report, say, say_json, tally
from cardgen.problems import GameError, errors


def check(
    game: options.Game = None,
    size: options.Sizes = None,
    art: options.Art = None,
    theme: options.Theme = None,
    strict: options.Strict = False,
    json: options.Json = False,
) -> None:
    """Report every fault in a game, and write nothing."""
    from cardgen.documents.proof import make_proof
    from cardgen.game.load import load
    from cardgen.game.sizes import chosen_sizes
    from cardgen.layout.kit import Kit

    sizes = chosen_sizes(size or ())
    try:
        problems = make_proof(Kit(load(game, theme, art)), sizes, progress=progress).problems
    except GameError as error:
        problems = error.problems
    failed = bool(problems if strict else errors(problems))
    if json:
        say_json({"ok": not failed, "problems": [asdict(problem) for problem in problems]})
    else:
        report(problems)
        say(f"Found {tally(problems)}." if problems else "No faults found.")
    raise Exit(int(failed))
