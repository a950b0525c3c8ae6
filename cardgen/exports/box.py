"""One tuck box for all the decks, with a note on putting it together."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from cardgen.card_shapes.card_shape import CardSize
from cardgen.documents.box import box_pages
from cardgen.documents.box_layouts import BoxArt, box_art
from cardgen.documents.box_usual_faces import BoxWording
from cardgen.documents.card_sheets import what_cards
from cardgen.exports.target import Pack, Target
from cardgen.game.model import Card, copies_of
from cardgen.geometry import Paper
from cardgen.problems import Fault, Problem, as_usage_error
from cardgen.progress import Progress
from cardgen.proof.draw_and_check import Proof
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.render.pdf.document import write_pdf
from cardgen.sheets.leaflet_folds import folding_for
from cardgen.sheets.tuck_box import SLEEVED, STOCK, Inside, inside_for, pieces_on, room_for


@dataclass(frozen=True)
class TuckBox(Target):
    """`stock` is the thickness of one card."""

    paper: Paper
    stock: float | None = None
    sleeves: bool = False

    def problems(self, proof: Proof) -> Sequence[Problem]:
        """A proof of several sizes has a box for each."""
        return [
            replace(problem, size=_largest(decks).size.name)
            for decks in _size_by_size(proof)
            for problem in self._art(proof, decks).problems
        ]

    def pack(self, proof: Proof, folder: Path, progress: Progress) -> Pack:
        game, materials, decks = proof.game, proof.materials, proof.drawn
        cards, cover, inside = _cards(decks), _largest(decks), self._inside(proof, decks)
        with as_usage_error():
            page, pieces = pieces_on(inside, self.paper)
        wording = BoxWording(game.title, game.subtitle, what_cards(cards, materials.wording))
        pages = box_pages(wording, cover, self._art(proof, decks).scenes, page, pieces, materials)
        stem = f"box-{cover.label}" if len(decks) == 1 else "box"
        pdf = write_pdf(pages, f"{game.title}: box", language=game.language.code)
        file = f"{stem}-{self.paper.name}.pdf", pdf
        holds = f"{len(cards):,} {'sleeved ' * self.sleeves}cards of {self._thickness:g} mm each"
        if leaflet := self._leaflet(proof, decks):
            holds += (
                f", and {leaflet:.1f} mm for the rules as a leaflet on {self.paper.title} paper"
            )
        return Pack([file], _note(inside, holds, len(pieces)))

    @property
    def _thickness(self) -> float:
        return self.stock or (SLEEVED if self.sleeves else STOCK)

    def _inside(self, proof: Proof, decks: Sequence[DrawnDeck]) -> Inside:
        cards, leaflet = len(_cards(decks)), self._leaflet(proof, decks)
        return inside_for(_room(decks), cards, self._thickness, self.sleeves, leaflet)

    def _leaflet(self, proof: Proof, decks: Sequence[DrawnDeck]) -> float:
        """How thick it is: nothing if the game has no rules, or the box is too small for one."""
        try:
            return folding_for(self.paper, _room(decks)).thickness * proof.game.has_rulesheet
        except Fault:
            return 0

    def _art(self, proof: Proof, decks: Sequence[DrawnDeck]) -> BoxArt:
        contents = what_cards(_cards(decks), proof.materials.wording)
        return box_art(proof, self._inside(proof, decks), contents)


def _cards(decks: Sequence[DrawnDeck]) -> list[Card]:
    return copies_of(card for drawn in decks for card in drawn.deck.printed)


def _room(decks: Sequence[DrawnDeck]) -> CardSize:
    return room_for([drawn.size for drawn in decks])


def _largest(decks: Sequence[DrawnDeck]) -> DrawnDeck:
    return max(decks, key=lambda drawn: drawn.size.width * drawn.size.height)


def _size_by_size(proof: Proof) -> Iterator[list[DrawnDeck]]:
    """The decks at their first sizes, then at their second, and so on."""
    sizes = [[d for d in proof.drawn if d.deck is first.deck] for first in proof.decks.values()]
    for index in range(max(map(len, sizes))):
        yield [own[index] if index < len(own) else own[0] for own in sizes]


def _note(inside: Inside, holds: str, pieces: int) -> str:
    joint = (
        "each tab inside the other piece's free edge"
        if pieces > 1
        else "the tab inside the far edge"
    )
    return (
        f"The box is {' x '.join(f'{side:.1f}' for side in inside)} mm inside, for {holds}. "
        "Measure your stack first: --stock gives another thickness.\n"
        "Print it single-sided at 100% on stiff card. Score it before you cut: each fold has a "
        "short tick at either end, outside the outline, so lay a ruler between the two. Then cut "
        f"along the outline, and fold away from the print. Glue {joint}, then fold in the small "
        "flaps and tuck in the base and the lid."
    )
