"""The tuck box as an export target, with room in it for the rules leaflet."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from cardgen.core.diagnostics import Diagnostic, InputError
from cardgen.core.geometry import Paper
from cardgen.core.progress import Progress
from cardgen.core.shapes.card_shape import CardSize
from cardgen.exports.target import ExportPack, ExportTarget
from cardgen.game.model import Deck
from cardgen.host.interface import HostPath
from cardgen.printing.box.dieline import enclosing_size, fitting_a_box
from cardgen.printing.box.tuck_box import TuckBox
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.proof.game_proof import Proof, RenderOptions
from cardgen.rulesheet.leaflet_folds import plan_folds


@dataclass(frozen=True)
class TuckBoxTarget(ExportTarget):
    """One box for all the decks but mats and boards. `stock` is the thickness of one card."""

    paper: Paper
    stock: float | None = None
    sleeves: bool = False

    def render_options_by_deck(
        self, sizes: Mapping[Deck, Sequence[CardSize]]
    ) -> tuple[dict[Deck, RenderOptions], list[Diagnostic]]:
        first = {deck: each[0] for deck, each in sizes.items()}
        fitting = fitting_a_box(list(first.values()))
        notes = [
            Diagnostic.note("box-deck-left-out", deck=deck.name, size=size.description)
            for deck, size in first.items()
            if size not in fitting
        ]
        return {d: RenderOptions([size]) for d, size in first.items() if size in fitting}, notes

    def diagnostics(self, proof: Proof) -> Sequence[Diagnostic]:
        """Check the box's layouts at each size that the proof has."""
        boxes = (self._box(proof, decks) for decks in _decks_by_size(proof))
        return [
            replace(diagnostic, size=box.largest_deck.size.name)
            for box in boxes
            for diagnostic in box.custom_faces().diagnostics
        ]

    def pack(self, proof: Proof, folder: HostPath, progress: Progress) -> ExportPack:
        box = self._box(proof, proof.drawn)
        return ExportPack([(box.file_name, box.pdf())], box.steps())

    def first_box(self, proof: Proof) -> TuckBox:
        """Return the box for the decks at their first sizes."""
        return self._box(proof, next(_decks_by_size(proof)))

    def _box(self, proof: Proof, decks: Sequence[DrawnDeck]) -> TuckBox:
        leaflet = self._leaflet_thickness(decks) if proof.game.has_rulesheet else 0
        return TuckBox(proof, decks, self.paper, self.stock, self.sleeves, leaflet)

    def _leaflet_thickness(self, decks: Sequence[DrawnDeck]) -> float:
        try:
            return plan_folds(self.paper, enclosing_size([drawn.size for drawn in decks])).thickness
        except InputError:  # The box is too small for a leaflet.
            return 0


def _decks_by_size(proof: Proof) -> Iterator[list[DrawnDeck]]:
    """Yield the decks that go in the box at their first sizes, then at their second, and so on."""
    by_deck = [[d for d in proof.drawn if d.deck is first.deck] for first in proof.decks.values()]
    for index in range(max(map(len, by_deck))):
        decks = [sizes[index] if index < len(sizes) else sizes[0] for sizes in by_deck]
        fitting = fitting_a_box([drawn.size for drawn in decks])
        yield [drawn for drawn in decks if drawn.size in fitting]
