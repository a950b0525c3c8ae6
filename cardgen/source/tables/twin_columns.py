"""Tell apart columns that have the same heading: the second "Power" is "Power 2"."""

from collections.abc import Collection, Mapping, Sequence
from itertools import count, islice

from cardgen.phrases import listing
from cardgen.problems import Fault
from cardgen.source.tables.cells import BLANK, RawRow, column_letters
from cardgen.source.tables.column_names import column_name


def distinct_headings(
    typed: Mapping[int, str], body: Sequence[RawRow], used: Collection[str]
) -> tuple[dict[int, str], list[Fault]]:
    """Return the headings by position, no two alike, and notes on the twins that are not read.

    Raise a Fault if the game uses a heading that could mean either of two different columns.
    """
    places: dict[str, list[int]] = {}
    for at, heading in typed.items():
        places.setdefault(column_name(heading), []).append(at)
    headings, notes, weights = dict(typed), list[Fault](), _table_weights(typed, used)
    for name, twins in places.items():
        if len(twins) == 1:
            continue
        free = (n for n in count(1) if f"{name}_{n}" not in places)
        numbers = islice(free, len(twins))
        numbered = {at: f"{typed[at]} {n}" for at, n in zip(twins, numbers, strict=True)}
        named = [at for at in twins if column_name(numbered[at]) in used]
        most = max(weights[at] for at in twins)
        in_main = [at for at in twins if weights[at] == most]
        keeps_heading = in_main[0]
        if name in used and not named:
            keeps_heading = max(in_main, key=lambda at: sum(at in row.cells for row in body))
            if not all(_repeats(twin, keeps_heading, body) for twin in in_main):
                raise _ambiguous(name, {at: numbered[at] for at in in_main}, typed)
            notes += (_passed_over(typed[at], at) for at in twins if at not in in_main)
        headings |= {at: numbered[at] for at in twins if at != keeps_heading or at in named}
    return headings, notes


def _table_weights(typed: Mapping[int, str], used: Collection[str]) -> dict[int, int]:
    """Count for each column the used headings in its table. An empty column parts two tables."""
    tables: list[list[int]] = []
    for at in typed:
        if at - 1 not in typed:
            tables.append([])
        tables[-1].append(at)
    weights: dict[int, int] = {}
    for table in tables:
        weights |= dict.fromkeys(table, sum(column_name(typed[at]) in used for at in table))
    return weights


def _repeats(twin: int, original: int, body: Sequence[RawRow]) -> bool:
    """Tell whether a column shows what another does, wherever it is filled."""
    filled = (row.cells for row in body if twin in row.cells)
    return all(cells[twin].shown == cells.get(original, BLANK).shown for cells in filled)


def _ambiguous(name: str, numbered: Mapping[int, str], typed: Mapping[int, str]) -> Fault:
    twins = listing(f'"{typed[at]}"' for at in numbered)
    letters = listing(map(column_letters, numbered))
    names = " or ".join(f"{{{column_name(heading)}}}" for heading in numbered.values())
    cause = f'the columns {twins} all mean "{name}", and their cells differ'
    return Fault(cause, f"They are columns {letters}. Rename one, or name it by number: {names}.")


def _passed_over(heading: str, at: int) -> Fault:
    cause = f'the second "{heading}", in column {column_letters(at)} beside the cards, is not read'
    return Fault(cause, "Rename it to hear no more.")
