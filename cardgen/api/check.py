"""Find a game's errors and warnings: for `check`, and before any other command makes a file."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from cardgen.api.load import load_decks
from cardgen.api.options import paper_or_default
from cardgen.api.requests import GameRequest, Listener, OutputRequest
from cardgen.core.diagnostics import (
    Diagnostic,
    GameError,
    deduplicated,
    errors,
    errors_and_warnings,
)
from cardgen.core.progress import Progress, unwatched
from cardgen.game.model import Card, Deck, Game
from cardgen.proof.drawing_cache import DrawingCache
from cardgen.proof.game_proof import Proof, RenderOptions, make_proof

if TYPE_CHECKING:
    from cardgen.rulesheet.blocks import Rulesheet


class PreflightResult(NamedTuple):
    """A game that has been laid out, with its rulesheet if that was read, and all it reported."""

    proof: Proof
    rulesheet: "Rulesheet | None"
    diagnostics: tuple[Diagnostic, ...]

    def diagnostics_with(self, more: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
        return deduplicated((*self.diagnostics, *more))

    def require_rulesheet(self) -> "Rulesheet":
        if self.rulesheet is None:
            raise GameError(Diagnostic.error("game-has-no-rulesheet", self.proof.game.origin))
        return self.rulesheet


def check(request: GameRequest, progress: Progress = unwatched) -> tuple[Diagnostic, ...]:
    """Return every diagnostic. Even those that stop the game from being read are not raised."""
    try:
        chosen = load_decks(request)
        options = chosen.render_options()
        checked = preflight(chosen.game, options, progress, with_rulesheet=True, with_box=True)
        return *checked.diagnostics, *chosen.notes
    except GameError as error:
        return error.diagnostics


def preflight(
    game: Game,
    render_options: Mapping[Deck, RenderOptions],
    progress: Progress,
    *,
    with_rulesheet: bool,
    with_box: bool = False,
    only: Iterable[Card] | None = None,
    cache: DrawingCache | None = None,
) -> PreflightResult:
    """Lay out some decks, and gather the diagnostics of what a command is to make.

    No command is stopped by what it leaves out: the rulesheet, a deck, or cards not in `only`.
    """
    shown = game.decks if with_rulesheet and game.has_rulesheet else ()
    for_rulesheet = {d: RenderOptions(d.sizes[:1]) for d in shown if d not in render_options}
    proof = make_proof(game, {**render_options, **for_rulesheet}, progress, cache)
    cards = (card for deck in render_options for card in deck.printed) if only is None else only
    ids = {None, *(card.id for card in cards)}
    in_tables = (diagnostic for deck in render_options for diagnostic in deck.diagnostics)
    diagnostics = [d for d in (*in_tables, *proof.diagnostics) if d.card_id in ids]
    rulesheet, in_rulesheet = _read_rulesheet(proof) if with_rulesheet else (None, ())
    # The rulesheet may show a card of another deck, with the band that marks its error.
    pictured = {card.id for drawn in proof.drawn for card in drawn.pictured} - ids
    diagnostics += (error for error in errors(proof.diagnostics) if error.card_id in pictured)
    in_box = _check_box(proof, progress) if with_box else []
    untranslated = proof.resources.translator.new_notes(game.origin)
    return PreflightResult(
        proof, rulesheet, deduplicated((*diagnostics, *in_rulesheet, *in_box, *untranslated))
    )


def _read_rulesheet(proof: Proof) -> tuple["Rulesheet | None", tuple[Diagnostic, ...]]:
    if not proof.game.has_rulesheet:
        return None, ()
    from cardgen.rulesheet.read import read_rulesheet

    return read_rulesheet(proof)


def _check_box(proof: Proof, progress: Progress) -> list[Diagnostic]:
    """Check the tuck box's layouts, and have the translator note the words that it prints."""
    has_layouts = bool(proof.game.box.model_fields_set)
    if not has_layouts and not proof.game.language.code:
        return []
    from cardgen.exports.tuck_box import TuckBoxTarget

    target = TuckBoxTarget(paper_or_default(proof.game.host, None))
    target.first_box(proof).note_words()
    # As a step of `progress`, the box waits for urgent work and is skipped if the game changes.
    proofs = progress([proof], "Drawing the box", 1) if has_layouts else ()
    return [diagnostic for each in proofs for diagnostic in target.diagnostics(each)]


def report_or_raise(
    diagnostics: Sequence[Diagnostic], output: OutputRequest, listener: Listener
) -> None:
    """Raise the diagnostics if any of them stops this request, and otherwise report them."""
    if not output.force and (errors_and_warnings if output.strict else errors)(diagnostics):
        raise GameError(*diagnostics)
    listener.report(diagnostics)
