"""Which decks a game file has, and the settings that each takes from the top level."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from cardgen.core.diagnostics import Diagnostic, GameError, worded_at
from cardgen.core.file_names import slug
from cardgen.core.origins import Origin
from cardgen.game.cards import unique_ids
from cardgen.game.schema.game_file import DeckSettings, GameFile
from cardgen.source.tables.cells import TableRequest
from cardgen.source.tables.reserved_columns import ChosenColumns


class DeckDefinition(NamedTuple):
    """`origin` is the table that holds its settings."""

    name: str
    named: bool
    origin: Origin
    settings: DeckSettings

    def table_request(self, columns: Collection[str]) -> TableRequest:
        key = str(self.origin.keys[-1]) if self.named else ""
        return TableRequest(columns, key, self.settings.sheet, self.settings.encoding)

    @property
    def columns(self) -> ChosenColumns:
        return {
            key: heading
            for key, heading in vars(self.settings.columns).items()
            if heading is not None
        }


def decks_in(spec: GameFile, origin: Origin) -> tuple[list[DeckDefinition], list[Diagnostic]]:
    decks = [
        DeckDefinition(slug(name), True, origin / "decks" / name, _inheriting(own, spec))
        for name, own in spec.decks.items()
    ]
    if clashes := list(_unusable_names(decks)):
        raise GameError(*clashes)
    if spec.cards is None:
        return decks, list(_strays(spec, origin))
    name = next(unique_ids(["main"], (deck.name for deck in decks)))
    return [DeckDefinition(name, False, origin, spec), *decks], []


def _inheriting(own: DeckSettings, top: GameFile) -> DeckSettings:
    """Where the top level has cards, what describes those cards is not passed on."""
    keys = {"sizes", "safe_margin", "encoding", "layout", "back"}
    keys |= {"columns"} if top.cards is None else set()
    keys |= set() if "sizes" in own.given else {"drawn_for"}
    return own.updated({key: getattr(top, key) for key in keys - own.given})


def _unusable_names(decks: list[DeckDefinition]) -> Iterator[Diagnostic]:
    """A deck's name goes into the names of its files."""
    for index, deck in enumerate(decks):
        if not deck.name:
            yield worded_at(deck.origin, "error", "the deck's name has no letter", "Rename it.")
        elif any(other.name == deck.name for other in decks[:index]):
            cause = f'two decks would both write files named "{deck.name}"'
            yield worded_at(deck.origin, "error", cause, "Rename one.")


def _strays(spec: GameFile, origin: Origin) -> Iterator[Diagnostic]:
    for key in sorted({"sheet", "reference"} & spec.given):
        cause = f"`{key}` stands at the top level, which has no cards"
        yield worded_at(origin / key, "error", cause, "Move it under the deck that it is for.")
