"""Where the copies of a repeated element go."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cardgen import limits
from cardgen.game.rows import Row, matches, one_or_more
from cardgen.game.schema.elements import Repeat
from cardgen.geometry import Box, Matrix, shift, turn
from cardgen.layout.cards.setting_reader import SettingReader
from cardgen.phrases import suggest
from cardgen.problems import Fault

# The rows that `repeat.over` can name.
RepeatTables = Mapping[str, Sequence[Row]]


class Copy(NamedTuple):
    """The element is drawn with `row` in `parent`, and then moved."""

    row: Row
    parent: Box
    matrix: Matrix


def copies(
    repeat: Repeat, box: Box | None, reader: SettingReader, tables: RepeatTables
) -> list[Copy]:
    """`box` is the element's own, which `at` needs."""
    sources = [
        name for name in ("around", "at", "over", "count") if getattr(repeat, name) is not None
    ]
    if len(sources) != 1:
        cause = f"`repeat` has {' and '.join(sources) or 'nothing to repeat by'}"
        raise Fault(cause, "Give it one of around, at, over and count.")
    if repeat.at is not None and box:
        _check_count(len(repeat.at))
        return [Copy(reader.row, reader.parent, _onto(at, box, reader)) for at in repeat.at]
    rows = repeated_rows(repeat, reader, tables)
    parent = reader.parent
    degrees = 360 / max(len(rows), 1) if repeat.around else reader.number(repeat.turn)
    centre = reader.point(repeat.center, parent)
    dx, dy = reader.point(repeat.step, parent._replace(x=0, y=0))
    if repeat.split and rows:
        parent = _first_part(parent, repeat.split, len(rows))
        dx, dy = (0, parent.height) if repeat.split == "down" else (parent.width, 0)
    return [
        Copy(row, parent, turn(degrees * index, centre).then(shift(dx * index, dy * index)))
        for index, row in enumerate(rows)
    ]


def only_counts(repeat: Repeat) -> bool:
    """Whether it says how many copies there are, and not where they go."""
    return repeat.model_fields_set - {"where"} in ({"count"}, {"over"})


def _first_part(parent: Box, split: str, parts: int) -> Box:
    if split == "down":
        return parent._replace(height=parent.height / parts)
    return parent._replace(width=parent.width / parts)


def _onto(at: Sequence[str], box: Box, reader: SettingReader) -> Matrix:
    x, y = reader.point(at, reader.parent)
    angle = reader.number(at[2]) if len(at) > 2 else 0
    return turn(angle, box.centre).then(shift(x - box.centre[0], y - box.centre[1]))


def repeated_rows(repeat: Repeat, reader: SettingReader, tables: RepeatTables) -> Sequence[Row]:
    if repeat.over is None:
        count = reader.number(
            reader.with_values(repeat.around or repeat.count or "") or "0", 0, 1e18
        )
        if not count.is_integer():
            raise Fault(f"there cannot be {count:g} copies", "Use a whole number.")
        _check_count(int(count))
        return [reader.row] * int(count)
    name = reader.with_values(repeat.over)
    if name not in tables:
        raise Fault(f'there is no table "{name}" to repeat over', suggest(name, tables)).about(
            repeat.over
        )
    where = {
        column: tuple(map(reader.with_values, one_or_more(values)))
        for column, values in repeat.where.items()
    }
    rows = [row for row in tables[name] if matches(row, where)]
    _check_count(len(rows))
    return rows if name == "cards" else [reader.row.updated(row) for row in rows]


def _check_count(count: int) -> None:
    if count > limits.REPEATS:
        raise Fault(f"{count:,} copies are over the limit of {limits.REPEATS:,}", "Repeat it less.")
