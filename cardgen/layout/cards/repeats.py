"""Where the copies of a repeated element go."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cardgen.core import limits
from cardgen.core.diagnostics import worded_error
from cardgen.core.geometry import Box, Matrix, shift, turn
from cardgen.core.phrases import listing, suggest
from cardgen.game.nodes import Node
from cardgen.game.rows import Row, matches, one_or_more
from cardgen.game.schema.elements import Repeat
from cardgen.layout.cards.setting_reader import SettingReader

# The rows that `repeat.over` can name.
RepeatTables = Mapping[str, Sequence[Row]]


class Repetition(NamedTuple):
    """The element is drawn with `row` in `parent`, and then moved."""

    row: Row
    parent: Box
    matrix: Matrix


def copies(
    node: Node, repeat: Repeat, reader: SettingReader, tables: RepeatTables
) -> list[Repetition]:
    _check_settings(repeat)
    if repeat.at:
        _check_count(len(repeat.at))
        box = reader.box(node.spec.box)
        return [Repetition(reader.row, reader.parent, _onto(at, box, reader)) for at in repeat.at]
    rows = repeated_rows(node, repeat, reader, tables)
    parent = reader.parent
    first, degrees = _angles(repeat, max(len(rows), 1), reader)
    centre = reader.point(repeat.center, parent)
    dx, dy = reader.point(repeat.step, parent._replace(x=0, y=0))
    if repeat.split and rows:
        parent = _first_part(parent, repeat.split, len(rows))
        dx, dy = (0, parent.height) if repeat.split == "down" else (parent.width, 0)
    return [
        Repetition(row, parent, turn(first + degrees * n, centre).then(shift(dx * n, dy * n)))
        for n, row in enumerate(rows)
    ]


def _check_settings(repeat: Repeat) -> None:
    sources = [
        name for name in ("around", "at", "over", "count") if getattr(repeat, name) is not None
    ]
    if len(sources) != 1:
        cause = f"`repeat` has {' and '.join(sources) or 'nothing to repeat by'}"
        raise worded_error(cause, "Give it one of around, at, over and count.")
    rivals = sorted(repeat.given & {"around", "at", "turn"})
    if repeat.spread is not None and rivals:
        cause = f"`repeat` has spread and {rivals[0]}, which both say how the copies turn"
        raise worded_error(cause, "Use spread with over or count, and without turn.")


def _check_room(repeat: Repeat, rows: Sequence[Row]) -> None:
    if repeat.most is not None and len(rows) > repeat.most:
        cause = f"there is room for {repeat.most} here, and there are {len(rows)}"
        names = listing(row["name"] for row in rows) if repeat.over == "cards" else ""
        remedy = "Have fewer, or make room in the layout and raise `most`."
        raise worded_error(f"{cause}: {names}" if names else cause, remedy)


def _angles(repeat: Repeat, count: int, reader: SettingReader) -> tuple[float, float]:
    """How far the first copy is turned, and each from the one before."""
    if repeat.spread is None:
        return 0, 360 / count if repeat.around else reader.number(repeat.turn)
    arc = reader.number(repeat.spread)
    return (arc / count - arc) / 2, arc / count


def only_counts(repeat: Repeat) -> bool:
    """Whether it says how many copies there are, and not where they go."""
    return repeat.given - {"where", "most"} in ({"count"}, {"over"})


def _first_part(parent: Box, split: str, parts: int) -> Box:
    if split == "down":
        return parent._replace(height=parent.height / parts)
    return parent._replace(width=parent.width / parts)


def _onto(at: Sequence[str], box: Box, reader: SettingReader) -> Matrix:
    x, y = reader.point(at, reader.parent)
    angle = reader.number(at[2]) if len(at) > 2 else 0
    return turn(angle, box.centre).then(shift(x - box.centre[0], y - box.centre[1]))


def repeated_rows(
    node: Node, repeat: Repeat, reader: SettingReader, tables: RepeatTables
) -> Sequence[Row]:
    rows = _all_rows(repeat, reader, tables)
    if repeat.spread is None and repeat.most is None:
        return rows
    shown = [row for row in rows if reader._replace(row=row).shows(node)]
    _check_room(repeat, shown)
    return rows if repeat.spread is None else shown


def _all_rows(repeat: Repeat, reader: SettingReader, tables: RepeatTables) -> Sequence[Row]:
    if repeat.over is None:
        count = reader.number(
            reader.with_values(repeat.around or repeat.count or "") or "0", 0, 1e18
        )
        if not count.is_integer():
            raise worded_error(f"there cannot be {count:g} copies", "Use a whole number.")
        _check_count(int(count))
        return [reader.row] * int(count)
    name = reader.with_values(repeat.over)
    if name not in tables:
        raise worded_error(
            f'there is no table "{name}" to repeat over', suggest(name, tables)
        ).about(repeat.over)
    where = {
        column: tuple(map(reader.with_values, one_or_more(values)))
        for column, values in repeat.where.items()
    }
    rows = [row for row in tables[name] if matches(row, where)]
    _check_count(len(rows))
    return rows if name == "cards" else [reader.row.updated(row) for row in rows]


def _check_count(count: int) -> None:
    if count > limits.REPEATS:
        raise worded_error(
            f"{count:,} copies are over the limit of {limits.REPEATS:,}", "Repeat it less."
        )
