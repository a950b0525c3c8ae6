"""One tuck box for all the decks, with a note on putting it together."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from cardgen.core.diagnostics import Diagnostic, InputError, as_usage_error
from cardgen.core.geometry import Paper
from cardgen.core.progress import Progress
from cardgen.core.shapes.card_shape import CardSize
from cardgen.exports.target import Pack, Target
from cardgen.game.model import Card, copies_of
from cardgen.host.interface import HostPath
from cardgen.printing.box.faces import BoxArt, BoxWording, box_art
from cardgen.printing.box.pages import box_pages
from cardgen.printing.box.pattern import SLEEVED, STOCK, InnerSize, inside_for, pieces_on, room_for
from cardgen.printing.card_sheets import what_cards
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.proof.proof import Proof
from cardgen.render.pdf.document import write_pdf
from cardgen.rulesheet.leaflet_folds import folding_for


@dataclass(frozen=True)
class TuckBox(Target):
    """`stock` is the thickness of one card."""

    paper: Paper
    stock: float | None = None
    sleeves: bool = False

    def diagnostics(self, proof: Proof) -> Sequence[Diagnostic]:
        """A proof of several sizes has a box for each."""
        return [
            replace(diagnostic, size=_largest(decks).size.name)
            for decks in _size_by_size(proof)
            for diagnostic in self._art(proof, decks).diagnostics
        ]

    def pack(self, proof: Proof, folder: HostPath, progress: Progress) -> Pack:
        game, resources, decks = proof.game, proof.resources, proof.drawn
        cards, cover, inside = _cards(decks), _largest(decks), self._inside(proof, decks)
        with as_usage_error():
            page, pieces = pieces_on(inside, self.paper)
        wording = BoxWording(game.title, game.subtitle, what_cards(cards, resources.wording))
        pages = box_pages(wording, cover, self._art(proof, decks).scenes, page, pieces, resources)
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

    def _inside(self, proof: Proof, decks: Sequence[DrawnDeck]) -> InnerSize:
        cards, leaflet = len(_cards(decks)), self._leaflet(proof, decks)
        return inside_for(_room(decks), cards, self._thickness, self.sleeves, leaflet)

    def _leaflet(self, proof: Proof, decks: Sequence[DrawnDeck]) -> float:
        """How thick it is: nothing if the game has no rules, or the box is too small for one."""
        try:
            return folding_for(self.paper, _room(decks)).thickness * proof.game.has_rulesheet
        except InputError:
            return 0

    def _art(self, proof: Proof, decks: Sequence[DrawnDeck]) -> BoxArt:
        contents = what_cards(_cards(decks), proof.resources.wording)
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


def _note(inside: InnerSize, holds: str, pieces: int) -> str:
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
