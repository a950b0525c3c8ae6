"""The steps that jobs share: prove a loaded game, and approve what was found."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from cardgen.game.model import Card, Deck, Game
from cardgen.jobs.requests import Listener, OutputChoice
from cardgen.pictures.library import PictureLibrary
from cardgen.problems import GameError, Problem, each_once, errors, errors_and_warnings, problem_at
from cardgen.progress import Progress
from cardgen.proof.draw_and_check import Demands, Proof, make_proof

if TYPE_CHECKING:
    from cardgen.rulesheet.blocks import Rulesheet


class Preflight(NamedTuple):
    proof: Proof
    rulesheet: "Rulesheet | None"
    problems: tuple[Problem, ...]

    def also(self, problems: Iterable[Problem]) -> "Preflight":
        return self._replace(problems=each_once((*self.problems, *problems)))

    def of_pages(self) -> "Preflight":
        """Keep only what was met as the rulesheet's pages were drawn, on their real paper."""
        later = self.rulesheet.layouts.later_problems if self.rulesheet else ()
        return self._replace(problems=tuple(later))

    def needed_rulesheet(self) -> "Rulesheet":
        if self.rulesheet is None:
            remedy = "Write the rules in a file rules.md beside it."
            raise GameError(
                problem_at(self.proof.game.origin, "error", "the game has no rulesheet", remedy)
            )
        return self.rulesheet


def preflight(
    game: Game,
    demands: Mapping[Deck, Demands],
    progress: Progress,
    *,
    with_rulesheet: bool,
    only: Iterable[Card] | None = None,
    earlier: PictureLibrary | None = None,
) -> Preflight:
    """No job is stopped by what it leaves out: the rulesheet, a deck, or cards not in `only`."""
    shown = game.decks if with_rulesheet and game.has_rulesheet else ()
    for_rulesheet = {deck: Demands(deck.sizes[:1]) for deck in shown if deck not in demands}
    proof = make_proof(game, {**demands, **for_rulesheet}, progress, earlier)
    cards = (card for deck in demands for card in deck.printed) if only is None else only
    ids = {None, *(card.id for card in cards)}
    in_tables = (problem for deck in demands for problem in deck.problems)
    problems = [problem for problem in (*in_tables, *proof.problems) if problem.card_id in ids]
    rulesheet, in_rulesheet = _rulesheet_of(proof) if with_rulesheet else (None, ())
    # The rulesheet may show a card of another deck, with the band that marks its fault.
    pictured = {card.id for drawn in proof.drawn for card in drawn.pictured} - ids
    problems += (problem for problem in errors(proof.problems) if problem.card_id in pictured)
    in_english = proof.materials.wording.new_notes(game.origin)
    return Preflight(proof, rulesheet, each_once((*problems, *in_rulesheet, *in_english)))


def _rulesheet_of(proof: Proof) -> tuple["Rulesheet | None", tuple[Problem, ...]]:
    if not proof.game.has_rulesheet:
        return None, ()
    from cardgen.rulesheet.read import read_rulesheet

    return read_rulesheet(proof)


def approve(checked: Preflight, output: OutputChoice, listener: Listener) -> None:
    """Stop, or else tell of what was found and go on."""
    if not output.force and (errors_and_warnings if output.strict else errors)(checked.problems):
        raise GameError(*checked.problems)
    listener.report(checked.problems)
