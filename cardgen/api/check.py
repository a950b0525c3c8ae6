"""Find every fault in a game, and write nothing."""

from collections.abc import Sequence

from cardgen.api.load import load_decks
from cardgen.api.options import chosen_paper
from cardgen.api.preflight import preflight
from cardgen.api.requests import GameRequest
from cardgen.core.diagnostics import Diagnostic, GameError
from cardgen.core.progress import Progress, unwatched
from cardgen.proof.proof import Proof


def check(choice: GameRequest, progress: Progress = unwatched) -> tuple[Diagnostic, ...]:
    """Those that stop the game from being read are returned too, and not raised."""
    try:
        chosen = load_decks(choice)
        checked = preflight(chosen.game, chosen.render_options(), progress, with_rulesheet=True)
        return *checked.also(box_diagnostics(checked.proof)).diagnostics, *chosen.notes
    except GameError as error:
        return error.diagnostics


def box_diagnostics(proof: Proof) -> Sequence[Diagnostic]:
    if not proof.game.box.given:
        return ()
    from cardgen.exports.box import BoxTarget

    return BoxTarget(chosen_paper(proof.game.host, None)).diagnostics(proof)
