"""Read the sizes, papers, lengths and printer that a user typed. A fault here is a wrong call."""

from collections.abc import Iterable

from cardgen.card_shapes.card_shape import CardSize
from cardgen.documents.print_settings import Printing
from cardgen.game.sizes import card_size, paper
from cardgen.geometry import Paper
from cardgen.jobs.local_paper import local_paper
from cardgen.jobs.requests import PrintChoice
from cardgen.jobs.saved_printers import printer_named
from cardgen.problems import Fault, Problem, UsageError, as_usage_error
from cardgen.sheets.duplex import Correction
from cardgen.units import length


def chosen_sizes(names: Iterable[str]) -> list[CardSize]:
    with as_usage_error():
        return [card_size(name) for name in ([names] if isinstance(names, str) else names)]


def chosen_paper(name: str | None) -> Paper:
    with as_usage_error():
        return paper(name or local_paper())


def chosen_length(
    option: str, text: str | None, lowest: float = 0, highest: float = 25
) -> float | None:
    if text is None:
        return None
    try:
        value = length(str(text))
    except Fault as fault:
        raise UsageError(f"{option}: {fault}") from None
    if not lowest <= value <= highest:
        raise UsageError(f"{option}: {text} is out of range. Use {lowest:g} to {highest:g} mm.")
    return value


def chosen_printing(choice: PrintChoice) -> tuple[Printing, list[Problem]]:
    bleed = chosen_length("--bleed", choice.bleed)
    gap = chosen_length("--gap", choice.gap, highest=50)
    printing = Printing(chosen_paper(choice.paper), choice.duplex or "long", bleed, gap)
    if (choice.offset or choice.printer) and choice.duplex in ("fold", "none"):
        raise UsageError(
            f"--duplex {choice.duplex} has no back page to move. Drop --offset and --printer."
        )
    printing, warnings = _on_saved_printer(printing, choice)
    if choice.back_order not in (None, "same", "reversed"):
        raise UsageError(f'--back-order: "{choice.back_order}" is no order. Use same or reversed.')
    backs_reversed = choice.back_order == "reversed"
    if backs_reversed and printing.duplex != "manual":
        raise UsageError("--back-order is for sheets fed again by hand. Add --duplex manual.")
    correction = _with_offset(printing.correction, choice.offset)
    return printing._replace(correction=correction, backs_reversed=backs_reversed), warnings


def _on_saved_printer(printing: Printing, choice: PrintChoice) -> tuple[Printing, list[Problem]]:
    if (name := choice.printer) is None:
        return printing, []
    correction, measured_on, duplex = printer_named(name)
    if choice.duplex not in (None, duplex):
        remedy = f"Calibrate it with --duplex {printing.duplex} too, under another name."
        raise UsageError(f'"{name}" was measured with --duplex {duplex}. {remedy}')
    sheet = chosen_paper(measured_on) if choice.paper is None else printing.paper
    cause = f'"{name}" was measured on {measured_on}, and may drift otherwise on this paper'
    warning = Problem(
        "warning", cause, "To be sure, calibrate it on this paper under another name."
    )
    printing = printing._replace(paper=sheet, duplex=duplex, correction=correction, portrait=True)
    return printing, [warning] if sheet.name != measured_on else []


def _with_offset(correction: Correction, offset: str | None) -> Correction:
    if offset is None:
        return correction
    if offset.count(",") != 1:
        raise UsageError(f'--offset: "{offset}" is not two lengths. Write it like 2mm,-1mm.')
    right, down = (chosen_length("--offset", part, -25) or 0 for part in offset.split(","))
    return correction._replace(right=correction.right + right, down=correction.down + down)
