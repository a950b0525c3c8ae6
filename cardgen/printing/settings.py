"""What a user chooses about the printed sheets, and the steps for printing them."""

import re
from typing import Literal, NamedTuple, get_args

from cardgen.core.diagnostics import UsageError, as_usage_error
from cardgen.core.geometry import Matrix, Paper, rotation, translation
from cardgen.core.messages import Message
from cardgen.core.shapes.card_shape import CardSize
from cardgen.printing.marks import arrange_between_marks
from cardgen.printing.packing import Axis, SheetArrangement, arrange, in_portrait

DuplexMode = Literal["long", "short", "manual", "fold", "none"]
# Copies of the bundled games may have a note that names another game by the command to build it.
_NOTE_WITH_COMMAND = re.compile(r"(.*)run: cardgen build ([\w-]+)")


class DuplexCorrection(NamedTuple):
    """How to move the backs so that a printer puts them behind their fronts.

    As seen on the back page, it turns clockwise about the centre, and then shifts right and down.
    """

    right: float = 0
    down: float = 0
    degrees: float = 0

    @property
    def description(self) -> Message:
        if not any(round(part, 2) for part in self):
            return Message("calibration-no-correction")
        return Message(
            "calibration-correction",
            across=abs(self.right),
            is_right=self.right > 0,
            along=abs(self.down),
            is_down=self.down > 0,
            degrees=abs(self.degrees),
        )

    def matrix(self, page: Paper) -> Matrix:
        return rotation(self.degrees, page.box.centre).then(translation(self.right, self.down))


class PrintSettings(NamedTuple):
    """The paper, and how cards are laid out and printed on it.

    `portrait` keeps pages upright, as they were when the printer was measured. With
    `registration_marks`, sheets are for a machine to cut, and have no lines for scissors.
    """

    paper: Paper
    duplex: DuplexMode = "long"
    bleed: float | None = None
    gap: float | None = None
    correction: DuplexCorrection = DuplexCorrection()
    portrait: bool = False
    backs_reversed: bool = False
    registration_marks: bool = False

    def arrangement(self, size: CardSize) -> SheetArrangement:
        """Lay out one sheet of fronts. Raise a UsageError if no card fits."""
        spacing = size.shape.spacing(self.bleed, self.gap)
        if self.duplex not in get_args(DuplexMode):
            raise UsageError("duplex-unknown", name=self.duplex, known=get_args(DuplexMode))
        with as_usage_error():
            if self.registration_marks:
                return arrange_between_marks(size, self.paper, self.bleed, self.gap)
            plan = arrange(size, self.paper, spacing, fold=self.duplex == "fold")
        return in_portrait(plan) if self.portrait and not plan.fold else plan

    @property
    def duplex_advice(self) -> Message:
        """A few words on how the sheet gets its second side."""
        return Message("duplex-advice", duplex=self.duplex)

    @property
    def calibration_step(self) -> Message:
        return Message("step-print-calibration", flip=self.duplex_advice)

    def steps(self, game_note: str = "") -> list[Message]:
        """Return the steps for printing and cutting the sheets. The game's own note comes last."""
        note = [_note_step(game_note)] if game_note else []
        return [*self._printing_steps(), Message("step-check-ruler"), *note]

    def _printing_steps(self) -> list[Message]:
        paper, stock = self.paper.title, Message("step-opaque-stock")
        match self.duplex:
            case "fold":
                return [Message("step-print-to-fold", paper=paper), Message("step-fold-and-glue")]
            case "none":
                return [Message("step-print-fronts-only", paper=paper), stock]
            case "manual":
                return [
                    Message("step-print-fronts-first", paper=paper),
                    Message("step-print-backs"),
                    Message("step-back-order", reversed=self.backs_reversed),
                    stock,
                ]
        return [Message("step-print-duplex", paper=paper, flip=self.duplex_advice), stock]


def _note_step(note: str) -> Message:
    if found := _NOTE_WITH_COMMAND.fullmatch(note):
        return Message("step-game-note-of-other-game", lead=found[1], game=found[2])
    return Message("step-game-note", note=note)


def mirror_axis(page: Paper, duplex: DuplexMode) -> Axis:
    """Return how a back page mirrors its front. Sheets fed again by hand turn on the long edge."""
    return "x" if (page.width <= page.height) == (duplex != "short") else "y"
