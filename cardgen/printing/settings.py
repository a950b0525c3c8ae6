"""What a user chooses about the printed sheets."""

from typing import TYPE_CHECKING, Literal, NamedTuple

from cardgen.core.diagnostics import as_usage_error
from cardgen.core.geometry import Matrix, Paper, rotation, translation
from cardgen.core.messages import Message
from cardgen.core.shapes.card_shape import CardSize
from cardgen.printing.marks import arrange_between_marks
from cardgen.printing.packing import Axis, SheetArrangement, arrange, in_portrait

if TYPE_CHECKING:
    from cardgen.game.model import Deck

DuplexMode = Literal["long", "short", "manual", "fold", "none"]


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
    `registration_marks`, sheets are for a machine to cut, and have no lines for scissors. With
    `overrides_decks`, the paper is even for a deck that names its own.
    """

    paper: Paper
    duplex: DuplexMode = "long"
    bleed: float | None = None
    gap: float | None = None
    correction: DuplexCorrection = DuplexCorrection()
    portrait: bool = False
    backs_reversed: bool = False
    registration_marks: bool = False
    overrides_decks: bool = False

    def for_deck(self, deck: "Deck") -> "PrintSettings":
        return self._replace(paper=deck.paper) if deck.paper and not self.overrides_decks else self

    def arrangement(self, size: CardSize) -> SheetArrangement:
        """Lay out one sheet of fronts. Raise a UsageError if no card fits."""
        spacing = size.shape.spacing(self.bleed, self.gap)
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


def mirror_axis(page: Paper, duplex: DuplexMode) -> Axis:
    """Return how a back page mirrors its front. Sheets fed again by hand turn on the long edge."""
    return "x" if (page.width <= page.height) == (duplex != "short") else "y"
