"""What every export target is, and what it makes."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from cardgen.core.diagnostics import Diagnostic
from cardgen.core.file_names import portable_name
from cardgen.core.progress import Progress
from cardgen.core.shapes.card_shape import CardSize
from cardgen.game.model import Deck
from cardgen.host.interface import HostPath
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.proof.proof import Proof, RenderOptions


@dataclass(frozen=True)
class CardFiles:
    """A card's entry in the index, with the files of its two sides."""

    id: str
    name: str
    front: str
    back: str
    count: int
    deck: str


class Pack(NamedTuple):
    """`note` says how to use the files. After it come its `cards`, or what is `listed`."""

    files: Iterable[tuple[str, bytes]]
    note: str
    cards: Sequence[CardFiles] = ()
    listed: Sequence[str] = ()


class Target(ABC):
    """A frozen dataclass whose fields are its options, named as on the command line."""

    def render_options(self, sizes: Sequence[CardSize]) -> RenderOptions:
        """How a deck must be drawn, at one of its `sizes`. A UsageError if it takes none."""
        return RenderOptions(sizes[:1])

    def diagnostics(self, proof: Proof) -> Sequence[Diagnostic]:
        """For preflight: those that only this target has."""
        return ()

    @abstractmethod
    def pack(self, proof: Proof, folder: HostPath, progress: Progress) -> Pack:
        """`folder` is where the files are going. They may be made as they are asked for."""


class DeckByDeck(Target):
    """Packs each deck by itself. A named deck's files go into a folder of that name."""

    @abstractmethod
    def deck_pack(self, drawn: DrawnDeck, proof: Proof, progress: Progress) -> Pack: ...

    def pack(self, proof: Proof, folder: HostPath, progress: Progress) -> Pack:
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


def folder_of(deck: Deck) -> str:
    """What the names of its files start with."""
    return f"{portable_name(deck.name)}/" if deck.named else ""


def _in_its_folder(pack: Pack, deck: Deck) -> Pack:
    folder = folder_of(deck)
    cards = [replace(c, front=folder + c.front, back=folder + c.back) for c in pack.cards]
    return Pack(((folder + name, data) for name, data in pack.files), pack.note, cards)
