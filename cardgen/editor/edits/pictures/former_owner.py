"""Record the card that loses a picture or a back, and find that card again in a changed game."""

from pydantic import BaseModel

from cardgen.core.diagnostics import InputError
from cardgen.editor.edits.pending_edit import PendingEdit
from cardgen.editor.edits.tables.cells import row_of
from cardgen.editor.loaded.loaded_game import LoadedGameView, SideName
from cardgen.editor.loaded.picture_names import file_behind, sources_by_card
from cardgen.game.model import Card


class FormerOwner(BaseModel):
    """A card as the bin stores it. Its id alone will not do, since ids shift and follow names.

    `successor` is the file that it was given instead, and `cells` are its other filled cells.
    """

    id: str
    name: str
    successor: str
    cells: dict[str, str]

    @classmethod
    def of(cls, edit: PendingEdit, card: Card, successor: str) -> "FormerOwner":
        """Record a card, less the cells that the edit has changed."""
        row = row_of(edit, card)
        left_out = {column for changed, column in edit.changed_cells if changed is row}
        left_out.add(edit.grid_of(card).column_for("name") or "")
        cells = {c: card.cells[c] for c in row.cells if card.cells.get(c) and c not in left_out}
        file = file_behind(edit.game, successor)
        return cls(id=card.id, name=card.name, successor=file, cells=cells)

    def find(self, view: LoadedGameView, side: SideName) -> Card:
        """Return the card with this id, or one with the successor and most of these cells."""
        with_successor = [
            card
            for card, sources in sources_by_card(view, side).items()
            if self.successor in {file_behind(view.game, source) for source in sources if source}
            and 2 * self._equal_cells(card) >= len(self.cells)
        ]
        with_id = view.cards.get(self.id)
        if with_id and with_id in with_successor:
            return with_id
        if not (cards := [with_id, *with_successor] if with_id else with_successor):
            raise InputError("edit-picture-card-gone", card=self.name)
        return max(cards, key=self._equal_cells)

    def _equal_cells(self, card: Card) -> int:
        return sum(card.cells.get(column) == text for column, text in self.cells.items())
