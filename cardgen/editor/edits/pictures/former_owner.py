"""Record the card that loses a picture or a back, and find that card again in a changed game."""

from collections.abc import Iterator

from pydantic import BaseModel

from cardgen.core.diagnostics import InputError
from cardgen.editor.edits.pending_edit import PendingEdit
from cardgen.editor.edits.tables.cells import row_of
from cardgen.editor.loaded.loaded_game import LoadedGameView, SideName
from cardgen.editor.loaded.picture_names import file_behind, sources_by_card
from cardgen.game.model import Card


class FormerOwner(BaseModel):
    """A card as the bin stores it. Its id alone will not do, since ids shift and follow names.

    `namesakes` counts the cards with its name, and `neighbours` are the ids on either side of it.
    `successor` is the file that it was given instead, and `cells` are its other filled cells.
    """

    id: str
    name: str
    namesakes: int
    neighbours: tuple[str, str]
    successor: str
    cells: dict[str, str]

    @classmethod
    def of(cls, edit: PendingEdit, card: Card, successor: str) -> "FormerOwner":
        """Record a card, less the cells that the edit has changed."""
        row, ids = row_of(edit, card), ["", *edit.view.cards, ""]
        left_out = {column for changed, column in edit.changed_cells if changed is row}
        left_out.add(edit.grid_of(card).column_for("name") or "")
        place = ids.index(card.id)
        return cls(
            id=card.id,
            name=card.name,
            namesakes=_count_namesakes(edit.view, card),
            neighbours=(ids[place - 1], ids[place + 1]),
            successor=file_behind(edit.game, successor),
            cells={c: card.cells[c] for c in row.cells if card.cells.get(c) and c not in left_out},
        )

    def find(self, view: LoadedGameView, side: SideName) -> Card:
        """Return the card that is most like this one, of those that there is a reason to pick."""
        others = *self._with_successor(view, side), *self._renamed_in_place(view)
        cards = [card for card in others if 2 * self._equal_cells(card) >= len(self.cells)]
        with_id = view.cards.get(self.id)
        if with_id and with_id in cards:
            return with_id
        # When a card goes, the next of its name takes its id.
        if with_id and _count_namesakes(view, with_id) >= self.namesakes:
            cards.insert(0, with_id)
        if not cards:
            raise InputError("edit-picture-card-gone", card=self.name)
        return max(cards, key=self._equal_cells)

    def _with_successor(self, view: LoadedGameView, side: SideName) -> Iterator[Card]:
        for card, sources in sources_by_card(view, side).items():
            if self.successor in {file_behind(view.game, source) for source in sources if source}:
                yield card

    def _renamed_in_place(self, view: LoadedGameView) -> Iterator[Card]:
        ids = ["", *view.cards, ""]
        for before, card, after in zip(ids, view.cards.values(), ids[2:], strict=False):
            if (before, after) == self.neighbours and card.name != self.name:
                yield card

    def _equal_cells(self, card: Card) -> int:
        return sum(card.cells.get(column) == text for column, text in self.cells.items())


def _count_namesakes(view: LoadedGameView, card: Card) -> int:
    return sum(other.name == card.name for other in view.cards.values())
