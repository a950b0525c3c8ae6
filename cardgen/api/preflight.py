"""The steps that jobs share: prove a loaded game, and approve what was found."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from cardgen.api.requests import Listener, OutputRequest
from cardgen.core.diagnostics import (
    Diagnostic,
    GameError,
    deduplicated,
    errors,
    errors_and_warnings,
    worded_at,
)
from cardgen.core.progress import Progress
from cardgen.game.model import Card, Deck, Game
from cardgen.pictures.library import PictureLibrary
from cardgen.proof.proof import Proof, RenderOptions, make_proof

if TYPE_CHECKING:
    from cardgen.rulesheet.blocks import Rulesheet


class Preflight(NamedTuple):
    proof: Proof
    rulesheet: "Rulesheet | None"
    diagnostics: tuple[Diagnostic, ...]

    def also(self, diagnostics: Iterable[Diagnostic]) -> "Preflight":
        return self._replace(diagnostics=deduplicated((*self.diagnostics, *diagnostics)))

    def needed_rulesheet(self) -> "Rulesheet":
        if self.rulesheet is None:
            remedy = "Write the rules in a file rules.md beside it."
            raise GameError(
                worded_at(self.proof.game.origin, "error", "the game has no rulesheet", remedy)
            )
        return self.rulesheet


def preflight(
    game: Game,
    render_options: Mapping[Deck, RenderOptions],
    progress: Progress,
    *,
    with_rulesheet: bool,
    only: Iterable[Card] | None = None,
    earlier: PictureLibrary | None = None,
) -> Preflight:
    """No job is stopped by what it leaves out: the rulesheet, a deck, or cards not in `only`."""
    shown = game.decks if with_rulesheet and game.has_rulesheet else ()
    for_rulesheet = {
        deck: RenderOptions(deck.sizes[:1]) for deck in shown if deck not in render_options
    }
    proof = make_proof(game, {**render_options, **for_rulesheet}, progress, earlier)
    cards = (card for deck in render_options for card in deck.printed) if only is None else only
    ids = {None, *(card.id for card in cards)}
    in_tables = (diagnostic for deck in render_options for diagnostic in deck.diagnostics)
    diagnostics = [
        diagnostic for diagnostic in (*in_tables, *proof.diagnostics) if diagnostic.card_id in ids
    ]
    rulesheet, in_rulesheet = _rulesheet_of(proof) if with_rulesheet else (None, ())
    # The rulesheet may show a card of another deck, with the band that marks its fault.
    pictured = {card.id for drawn in proof.drawn for card in drawn.pictured} - ids
    diagnostics += (
        diagnostic for diagnostic in errors(proof.diagnostics) if diagnostic.card_id in pictured
    )
    in_english = proof.resources.wording.new_notes(game.origin)
    return Preflight(proof, rulesheet, deduplicated((*diagnostics, *in_rulesheet, *in_english)))


def _rulesheet_of(proof: Proof) -> tuple["Rulesheet | None", tuple[Diagnostic, ...]]:
    if not proof.game.has_rulesheet:
        return None, ()
    from cardgen.rulesheet.read import read_rulesheet

    return read_rulesheet(proof)


def approve(checked: Preflight, output: OutputRequest, listener: Listener) -> None:
    """Stop, or else tell of what was found and go on."""
    if not output.force and (errors_and_warnings if output.strict else errors)(checked.diagnostics):
        raise GameError(*checked.diagnostics)
    listener.report(checked.diagnostics)
