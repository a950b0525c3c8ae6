"""Find every fault in a game, and write nothing."""

from cardgen.jobs.load import load_decks
from cardgen.jobs.preflight import preflight
from cardgen.jobs.requests import GameChoice
from cardgen.problems import GameError, Problem
from cardgen.progress import Progress, unwatched


def check(choice: GameChoice, progress: Progress = unwatched) -> tuple[Problem, ...]:
    """Those that stop the game from being read are returned too, and not raised."""
    try:
        chosen = load_decks(choice)
        checked = preflight(chosen.game, chosen.demands(), progress, with_rulesheet=True)
        return *checked.problems, *chosen.notes
    except GameError as error:
        return error.problems + error.notes
