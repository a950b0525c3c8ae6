"""Work out where the copies of a repeated element go, and keep a side's elements within bounds."""

from collections.abc import Sequence
from typing import NamedTuple

from cardgen.core import limits
from cardgen.core.diagnostics import InputError
from cardgen.core.geometry import Box, Matrix, rotation, translation
from cardgen.game.element_tree import ElementNode, own_columns
from cardgen.game.rows import Row, filled_in
from cardgen.game.schema.element_values import Repeat, is_deck_table
from cardgen.layout.cards.setting_reader import SettingReader
from cardgen.layout.cards.table_reader import TableQuery, TableReader

_INDEX = "index"


class _CopyNumber(str):
    """The value of {index}. Its type tells it from a column or a parameter of that name."""

    __slots__ = ()


class Repetition(NamedTuple):
    """One copy of an element, which is drawn with `row` in `parent` and then moved by `matrix`."""

    row: Row
    parent: Box
    matrix: Matrix


class ElementLimitError(Exception):
    """A side has too many elements. It is no InputError, so that no single element catches it."""


class ElementCounter:
    """Counts the elements of the side that is being laid out, and stops it at the limit."""

    count = 0.0

    def add(self, elements: float) -> None:
        self.count += elements
        if self.count > limits.ELEMENTS_ON_A_SIDE:
            raise ElementLimitError


def repetitions(
    node: ElementNode, repeat: Repeat, reader: SettingReader, tables: TableReader
) -> list[Repetition]:
    _check_settings(repeat)
    if repeat.at:
        rows = repeated_rows(node, repeat, reader, tables)
        return [
            Repetition(row, reader.parent, _matrix_to_point(at, node, row, reader))
            for at, row in zip(repeat.at, rows, strict=True)
        ]
    rows = repeated_rows(node, repeat, reader, tables)
    parent = reader.parent
    first, degrees = _angles(repeat, max(len(rows), 1), reader)
    centre = reader.point(repeat.center, parent)
    dx, dy = reader.point(repeat.step, parent._replace(x=0, y=0))
    if repeat.split and rows:
        parent = _first_part(parent, repeat.split, len(rows))
        dx, dy = (0, parent.height) if repeat.split == "down" else (parent.width, 0)
    return [
        Repetition(
            row, parent, rotation(first + degrees * n, centre).then(translation(dx * n, dy * n))
        )
        for n, row in enumerate(rows)
    ]


def _check_settings(repeat: Repeat) -> None:
    sources = [
        name for name in ("around", "at", "over", "count") if getattr(repeat, name) is not None
    ]
    if len(sources) != 1:
        raise InputError("repeat-needs-one-source", sources=sources)
    conflicts = sorted(repeat.model_fields_set & {"around", "at", "turn"})
    if repeat.spread is not None and conflicts:
        raise InputError("repeat-spread-conflict", setting=conflicts[0])


def _check_most(repeat: Repeat, rows: Sequence[Row]) -> None:
    if repeat.most is not None and len(rows) > repeat.most:
        names = [row["name"] for row in rows] if is_deck_table(repeat.over) else []
        raise InputError("repeat-over-most", most=repeat.most, count=len(rows), names=names)


def _angles(repeat: Repeat, count: int, reader: SettingReader) -> tuple[float, float]:
    """Return how far the first copy is turned, and each from the one before."""
    if repeat.spread is None:
        return 0, 360 / count if repeat.around else reader.number(repeat.turn)
    arc = reader.number(repeat.spread)
    return (arc / count - arc) / 2, arc / count


def only_counts(repeat: Repeat) -> bool:
    """Tell whether a repeat says how many copies there are, and not where they go."""
    return repeat.model_fields_set - {"where", "most"} in ({"count"}, {"over"})


def _first_part(parent: Box, split: str, parts: int) -> Box:
    if split == "down":
        return parent._replace(height=parent.height / parts)
    return parent._replace(width=parent.width / parts)


def _matrix_to_point(
    at: Sequence[str], node: ElementNode, row: Row, reader: SettingReader
) -> Matrix:
    box = reader._replace(row=row).box(node.spec.box)
    x, y = reader.point(at, reader.parent)
    angle = reader.number(at[2]) if len(at) > 2 else 0
    return rotation(angle, box.centre).then(translation(x - box.centre[0], y - box.centre[1]))


def repeated_rows(
    node: ElementNode, repeat: Repeat, reader: SettingReader, tables: TableReader
) -> Sequence[Row]:
    rows = _numbered(node, _all_rows(repeat, reader, tables))
    if repeat.at or (repeat.spread is None and repeat.most is None):
        return rows
    shown = [row for row in rows if reader._replace(row=row).shows(node)]
    _check_most(repeat, shown)
    return rows if repeat.spread is None else shown


def _numbered(node: ElementNode, rows: Sequence[Row]) -> Sequence[Row]:
    """Give each row its {index}. Copies that do not read it keep one row, and so one drawing."""
    if _INDEX not in node.own_columns.union(*(child.columns for child in node.children)):
        return rows
    return [
        row if _has_own_index(row) else row.updated(Row({_INDEX: _CopyNumber(number)}))
        for number, row in enumerate(rows, 1)
    ]


def _has_own_index(row: Row) -> bool:
    return _INDEX in row and not isinstance(row[_INDEX], _CopyNumber)


def hides_every_copy(node: ElementNode, reader: SettingReader) -> bool:
    """Tell whether an element is hidden by a condition that is the same for all its copies."""
    spec = node.spec
    if spec.repeat and spec.repeat.over is not None:
        return False
    if spec.repeat and _INDEX in node.own_columns and not _has_own_index(reader.row):
        tested = own_columns(spec, without=spec.model_fields_set - {"when", "unless"})
        if _INDEX in tested:
            return node.hidden
    return not reader.shows(node)


def _all_rows(repeat: Repeat, reader: SettingReader, tables: TableReader) -> Sequence[Row]:
    if repeat.at:
        _check_count(len(repeat.at))
        return [reader.row] * len(repeat.at)
    if repeat.over is None:
        count = reader.number(
            reader.with_values(repeat.around or repeat.count or "") or "0", 0, 1e18
        )
        if not count.is_integer():
            raise InputError("repeat-count-fractional", count=count)
        _check_count(int(count))
        return [reader.row] * int(count)
    name = tables.find(reader.with_values(repeat.over), repeat.over)
    where = tuple((column, filled_in(each, reader.row)) for column, each in repeat.where.items())
    rows = tables.rows(TableQuery(name, where))
    _check_count(len(rows))
    return rows if is_deck_table(name) else [reader.row.updated(row) for row in rows]


def _check_count(count: int) -> None:
    if count > limits.REPEATS:
        raise InputError("repeat-over-limit", count=count, limit=limits.REPEATS)
