"""Find every fault in a game, and write nothing."""

from cardgen.jobs.load import load_game
from cardgen.jobs.preflight import preflight
from cardgen.jobs.requests import GameChoice
from cardgen.jobs.typed_options import chosen_sizes
from cardgen.problems import GameError, Problem
from cardgen.progress import Progress, unwatched
from cardgen.proof.draw_and_check import Demands


def check(choice: GameChoice, progress: Progress = unwatched) -> tuple[Problem, ...]:
    """Those that stop the game from being read are returned too, and not raised."""
    demands = Demands(chosen_sizes(choice.sizes))
    try:
        return preflight(load_game(choice), demands, progress, with_rulesheet=True).problems
    except GameError as error:
        return error.problems + error.notes
