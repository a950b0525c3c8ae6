"""What a user chooses about the printed sheets, and what to tell them about printing."""

from typing import NamedTuple, get_args

from cardgen.core.diagnostics import as_usage_error, worded_usage_error
from cardgen.core.geometry import Paper
from cardgen.core.phrases import listing
from cardgen.core.shapes.card_shape import CardSize
from cardgen.printing.duplex import Correction, DuplexMode
from cardgen.printing.marks import between_marks
from cardgen.printing.packing import Arrangement, arrange, upright


class PrintSettings(NamedTuple):
    """`portrait` keeps pages upright, as they were when the printer was measured.

    With `registration_marks`, sheets are for a machine to cut, and have no lines for scissors.
    """

    paper: Paper
    duplex: DuplexMode = "long"
    bleed: float | None = None
    gap: float | None = None
    correction: Correction = Correction()
    portrait: bool = False
    backs_reversed: bool = False
    registration_marks: bool = False

    def arrangement(self, size: CardSize) -> Arrangement:
        spacing = size.shape.spacing(self.bleed, self.gap)
        if self.duplex not in get_args(DuplexMode):
            raise worded_usage_error(
                f'"{self.duplex}" is no duplex mode. Use {listing(get_args(DuplexMode))}.'
            )
        with as_usage_error():
            if self.registration_marks:
                return between_marks(size, self.paper, self.bleed, self.gap)
            plan = arrange(size, self.paper, spacing, fold=self.duplex == "fold")
        return upright(plan) if self.portrait and not plan.fold else plan

    @property
    def sides(self) -> str:
        """In a few words, for the label on a sheet."""
        return {
            "long": "flip on the long edge",
            "short": "flip on the short edge",
            "manual": "turn over on the long edge",
            "fold": "fold and glue",
            "none": "fronts only",
        }[self.duplex]

    def steps(self) -> list[str]:
        start = f"Print on {self.paper.title} at 100% (actual size)"
        stock = "Use card of 250 g/m² or more, or opaque sleeves, so that no face shows through."
        check = "Check the ruler on the first sheet, and cut from the front."
        if self.duplex == "fold":
            fold = "Score and fold each sheet on its dashed line, glue it shut, and let it dry."
            return [f"{start}, single-sided.", fold, check]
        if self.duplex == "none":
            return [f"{start}, single-sided. No backs are printed.", stock, check]
        if self.duplex == "manual":
            first, other = ("last", "same") if self.backs_reversed else ("first", "reversed")
            return [
                f"{start}, single-sided: the fronts file first.",
                "Turn the sheets over on their long edge, feed them again, and print the backs.",
                f"The backs begin with the {first} sheet; if your printer stacks the other way, "
                f"build with --back-order {other}.",
                stock,
                check,
            ]
        return [f"{start}, double-sided, and {self.sides}.", stock, check]
