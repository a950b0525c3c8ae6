"""Find every fault in a game, and write nothing."""

from collections.abc import Sequence

from cardgen.jobs.load import load_decks
from cardgen.jobs.preflight import preflight
from cardgen.jobs.requests import GameChoice
from cardgen.jobs.typed_options import chosen_paper
from cardgen.problems import GameError, Problem
from cardgen.progress import Progress, unwatched
from cardgen.proof.draw_and_check import Proof


def check(choice: GameChoice, progress: Progress = unwatched) -> tuple[Problem, ...]:
    """Those that stop the game from being read are returned too, and not raised."""
    try:
        chosen = load_decks(choice)
        checked = preflight(chosen.game, chosen.demands(), progress, with_rulesheet=True)
        return *checked.also(box_problems(checked.proof)).problems, *chosen.notes
    except GameError as error:
        return error.problems + error.notes


def box_problems(proof: Proof) -> Sequence[Problem]:
    if not proof.game.box.given:
        return ()
    from cardgen.exports.box import TuckBox

    return TuckBox(chosen_paper(None)).problems(proof)
