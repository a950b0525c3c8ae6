"""The interface of an export target, and the pack of files that it makes."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from cardgen.core.diagnostics import Diagnostic, UsageError
from cardgen.core.file_names import portable_name
from cardgen.core.messages import Message
from cardgen.core.progress import Progress
from cardgen.core.shapes.card_shape import CardSize
from cardgen.game.model import Deck, count_copies
from cardgen.host.interface import HostPath
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.proof.game_proof import Proof, RenderOptions


@dataclass(frozen=True)
class CardIndexEntry:
    """A card's entry in a pack's index, with the files of its two sides."""

    id: str
    name: str
    front: str
    back: str
    count: int
    deck: str


class ExportPack(NamedTuple):
    """The files of an export, and the steps that say how to use them.

    `files` may be made one by one as they are read. The notes file ends with a list of the `cards`,
    or with the `appendix`. A pack `is_tied_to_folder` if its files name one another by full paths.
    """

    files: Iterable[tuple[str, bytes]]
    steps: Sequence[Message]
    cards: Sequence[CardIndexEntry] = ()
    appendix: Sequence[Message] = ()
    is_tied_to_folder: bool = False


class ExportTarget(ABC):
    """A kind of export: a frozen dataclass whose fields are named as the command's options are."""

    @abstractmethod
    def pack(self, proof: Proof, folder: HostPath, progress: Progress) -> ExportPack:
        """Make the pack whose files will be written to `folder`."""

    def diagnostics(self, proof: Proof) -> Iterable[Diagnostic]:
        """Make the preflight checks that only this target needs."""
        return ()

    def for_deck(self, deck: Deck) -> "ExportTarget":
        """Return the target with any options that a deck sets for itself."""
        return self

    def render_options(self, sizes: Sequence[CardSize]) -> RenderOptions:
        """Choose one of a deck's sizes and how to draw it. Raise a UsageError if none will do."""
        return RenderOptions(sizes[:1])

    def render_options_by_deck(
        self, sizes: Mapping[Deck, Sequence[CardSize]]
    ) -> tuple[dict[Deck, RenderOptions], list[Diagnostic]]:
        """Return the options for each deck that this target takes, and notes on what it changes.

        Raise a UsageError if it takes none of them.
        """
        options, refusals = dict[Deck, RenderOptions](), dict[Deck, Message]()
        for deck, deck_sizes in sizes.items():
            try:
                options[deck] = self.for_deck(deck).render_options(deck_sizes)
            except UsageError as error:
                refusals[deck] = error.message
        if not options and not any(deck.named for deck in refusals):
            raise UsageError(*refusals.values())
        if not options:
            each = (
                Message("export-deck-refused", deck=d.name, cause=c) for d, c in refusals.items()
            )
            raise UsageError("export-all-decks-refused", refusals=each)
        return options, [*_left_out_notes(refusals, sizes), *_resized_notes(options, sizes)]


def _left_out_notes(
    refusals: Mapping[Deck, Message], decks: Iterable[Deck]
) -> Iterator[Diagnostic]:
    """Count the pieces that a pack lacks, and then say why it lacks each deck."""
    pieces = {deck: count_copies(deck.printed) for deck in decks}
    if refusals:
        yield Diagnostic.note(
            "export-pieces-missing",
            missing=sum(pieces[deck] for deck in refusals),
            total=sum(pieces.values()),
            decks=[Message("deck-pieces", deck=d.name, pieces=pieces[d]) for d in refusals],
        )
    for deck, cause in refusals.items():
        yield Diagnostic.note("export-deck-left-out", deck=deck.name, cause=cause)


def _resized_notes(
    options: Mapping[Deck, RenderOptions], asked: Mapping[Deck, Sequence[CardSize]]
) -> Iterator[Diagnostic]:
    for deck, chosen in options.items():
        if (size := chosen.sizes[0]) not in asked[deck]:
            yield Diagnostic.note(
                "export-deck-resized",
                deck=deck.name if deck.named else "",
                size=size.description,
                own=asked[deck][0].description,
            )


class PerDeckTarget(ExportTarget):
    """A target that packs each deck by itself. A named deck gets a folder of that name."""

    @abstractmethod
    def deck_pack(self, drawn: DrawnDeck, proof: Proof, progress: Progress) -> ExportPack:
        """Make one deck's part of the pack."""

    def pack(self, proof: Proof, folder: HostPath, progress: Progress) -> ExportPack:
        packs = {
            drawn.deck.name: _in_deck_folder(self.deck_pack(drawn, proof, progress), drawn.deck)
            for drawn in proof.drawn
        }
        return ExportPack(
            (file for pack in packs.values() for file in pack.files),
            _merged_steps(packs),
            [card for pack in packs.values() for card in pack.cards],
        )


def folder_prefix(deck: Deck) -> str:
    """Return what the paths of a deck's files start with."""
    return f"{portable_name(deck.name)}/" if deck.named else ""


def _in_deck_folder(pack: ExportPack, deck: Deck) -> ExportPack:
    prefix = folder_prefix(deck)
    cards = [replace(c, front=prefix + c.front, back=prefix + c.back) for c in pack.cards]
    return pack._replace(files=((prefix + name, data) for name, data in pack.files), cards=cards)


def _merged_steps(packs: Mapping[str, ExportPack]) -> list[Message]:
    """Give the steps once if all decks share them, or else each deck's under its name."""
    distinct = {tuple(pack.steps) for pack in packs.values()}
    if len(distinct) == 1:
        return list(distinct.pop())
    return [
        step
        for name, pack in packs.items()
        for step in (Message("step-for-deck", deck=name, step=pack.steps[0]), *pack.steps[1:])
    ]
