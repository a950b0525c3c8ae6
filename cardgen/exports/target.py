"""What every export target is, and what it makes."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from cardgen.card_shapes.card_shape import CardSize
from cardgen.game.model import Deck
from cardgen.problems import Problem
from cardgen.progress import Progress
from cardgen.proof.draw_and_check import Demands, Proof
from cardgen.proof.drawn_deck import DrawnDeck


class Pack(NamedTuple):
    """`note` says how to use the files. `cards` says which of them each card has."""

    files: Iterable[tuple[str, bytes]]
    note: str
    cards: Iterable[dict[str, str | int]] = ()


class Target(ABC):
    """A frozen dataclass whose fields are its options, named as on the command line."""

    def demands(self, sizes: Sequence[CardSize]) -> Demands:
        """How a deck must be drawn, at one of its `sizes`. A UsageError if it takes none."""
        return Demands(sizes[:1])

    def problems(self, proof: Proof) -> Sequence[Problem]:
        """For preflight: those in what it draws besides the cards."""
        return ()

    @abstractmethod
    def pack(self, proof: Proof, folder: Path, progress: Progress) -> Pack:
        """`folder` is where the files are going. They may be made as they are asked for."""


class DeckByDeck(Target):
    """Packs each deck by itself. A named deck's files go into a folder of that name."""

    @abstractmethod
    def deck_pack(self, drawn: DrawnDeck, proof: Proof, progress: Progress) -> Pack: ...

    def pack(self, proof: Proof, folder: Path, progress: Progress) -> Pack:
        packs = {
            drawn.deck.name: _in_its_folder(self.deck_pack(drawn, proof, progress), drawn.deck)
            for drawn in proof.drawn
        }
        notes = {pack.note for pack in packs.values()}
        by_deck = (f"{name}: {pack.note}" for name, pack in packs.items())
        return Pack(
            (file for pack in packs.values() for file in pack.files),
            "\n".join(notes if len(notes) == 1 else by_deck),
            [card for pack in packs.values() for card in pack.cards],
        )


def _in_its_folder(pack: Pack, deck: Deck) -> Pack:
    folder = f"{deck.name}/" if deck.named else ""
    cards = (
        {**card, "front": f"{folder}{card['front']}", "back": f"{folder}{card['back']}"}
        for card in pack.cards
    )
    return Pack(((folder + name, data) for name, data in pack.files), pack.note, cards)
