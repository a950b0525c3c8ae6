"""Fill a leaflet's panels in turn. What no panel can hold runs on over the fold below it."""

from collections.abc import Iterator, Sequence

from cardgen.core.geometry import Box
from cardgen.layout.columns import Column, ColumnRoom, fill
from cardgen.layout.slices import Slice, height_of, space

# Under what has run over a fold.
_GAP = 1.5


class PanelFlow:
    """`areas` are those of the text in every panel, `rows` to a column. The first is the title's.

    Past the last, panels go on as on a further sheet, so that a text too long can be measured.
    """

    def __init__(self, areas: Sequence[Box], rows: int) -> None:
        self._areas, self._rows = areas, rows
        self.shortest = min(area.height for area in areas)
        self._tallest = areas[rows - 1].bottom - areas[0].y

    def columns(self, slices: Sequence[Slice]) -> list[Column]:
        """One for each panel after the title's."""
        columns: list[Column] = [[]]
        for run, runs_over in self._parts(slices):
            more = self._run_over if runs_over else self._filled
            first, *rest = more(run, len(columns), height_of(columns[-1]))
            columns[-1:] = [columns[-1] + first, *rest]
        return columns

    def _area(self, panel: int) -> Box:
        return self._areas[panel % len(self._areas)]

    def _parts(self, slices: Sequence[Slice]) -> Iterator[tuple[list[Slice], bool]]:
        """Each slice that runs over, with any heading above it, and the slices between those."""
        waiting: list[Slice] = []
        for each in slices:
            if not self.shortest + 1e-6 < each.height <= self._tallest:
                waiting.append(each)
                continue
            is_headed = waiting and waiting[-1].bookmark
            fits = is_headed and height_of([waiting[-1], each]) <= self._tallest
            run = [waiting.pop(), each] if fits else [each]
            yield from ((waiting, False), (run, True))
            waiting = []
        yield waiting, False

    def _filled(self, slices: list[Slice], panel: int, used: float) -> list[Column]:
        gap = max(slices[0].gap, _GAP) if slices and used else 0

        def height(index: int) -> float:
            return self._area(panel + index).height - (0 if index else used + gap)

        room = ColumnRoom(height, self.shortest, lambda index: (panel + index) % self._rows == 0)
        first, *rest = fill(slices, room)
        return [[Slice(space(gap)), *first] if first and gap else first, *rest]

    def _run_over(self, run: list[Slice], panel: int, used: float) -> list[Column]:
        """It starts where there is room below, and leaves a space in each panel that it enters."""
        run = run if used else [run[0]._replace(gap=0), *run[1:]]
        area, bottom = self._area(panel), self._area(panel).y + used + height_of(run)
        lowest = self._area(panel + self._rows - 1 - panel % self._rows)
        is_nearly_full = used > 0 and used + height_of(run[:-1]) > 0.8 * area.height
        if bottom > lowest.bottom + 1e-6 or is_nearly_full:
            return [[], *self._run_over(run, panel + 1, 0)]
        columns = [run]
        while bottom > self._area(panel).bottom + 1e-6:
            panel += 1
            columns.append([Slice(space(max(0, bottom - self._area(panel).y)))])
        return columns
