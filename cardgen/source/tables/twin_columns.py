"""Tell apart columns that have the same heading: the second "Power" is "Power 2"."""

from collections.abc import Collection, Mapping, Sequence
from itertools import count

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
    places = _alike(typed)
    headings, notes, weights = dict(typed), list[Fault](), _table_weights(typed, used)
    for name, twins in places.items():
        if len(twins) == 1:
            continue
        numbered = _numbered(name, typed, places)
        named = [at for at in twins if column_name(numbered[at]) in used]
        most = max(weights[at] for at in twins)
        in_main = [at for at in twins if weights[at] == most]
        keeps_heading = in_main[0]
        if name in used and not named:
            keeps_heading = _fullest(in_main, body)
            if not all(_repeats(twin, keeps_heading, body) for twin in in_main):
                raise _ambiguous(name, {at: numbered[at] for at in in_main}, typed)
            notes += (_passed_over(typed[at], at) for at in twins if at not in in_main)
        headings |= {at: numbered[at] for at in twins if at != keeps_heading or at in named}
    return headings, notes


def headings_to_print(typed: Mapping[int, str], body: Sequence[RawRow]) -> dict[int, str]:
    """Head the columns so that a new game can name each. A twin that only repeats gets ""."""
    headings = dict(typed)
    for table in _tables(typed):
        for twins in _alike({at: typed[at] for at in table}).values():
            fullest = _fullest(twins, body)
            differing = [at for at in twins if at == fullest or not _repeats(at, fullest, body)]
            headings |= {at: "" for at in twins if at not in differing}
            if len(differing) > 1:
                numbered = _numbered(column_name(typed[fullest]), typed, _alike(typed))
                headings |= {at: numbered[at] for at in differing}
    return headings


def _alike(typed: Mapping[int, str]) -> dict[str, list[int]]:
    places: dict[str, list[int]] = {}
    for at, heading in typed.items():
        places.setdefault(column_name(heading), []).append(at)
    return places


def _numbered(
    name: str, typed: Mapping[int, str], places: Mapping[str, list[int]]
) -> dict[int, str]:
    free = (n for n in count(1) if f"{name}_{n}" not in places)
    return {at: f"{typed[at]} {n}" for at, n in zip(places[name], free, strict=False)}


def _fullest(twins: Sequence[int], body: Sequence[RawRow]) -> int:
    return max(twins, key=lambda at: sum(at in row.cells for row in body))


def _tables(typed: Mapping[int, str]) -> list[list[int]]:
    """Group the positions by table. A column with no heading parts two tables."""
    tables: list[list[int]] = []
    for at in typed:
        if at - 1 not in typed:
            tables.append([])
        tables[-1].append(at)
    return tables


def _table_weights(typed: Mapping[int, str], used: Collection[str]) -> dict[int, int]:
    """Count for each column the used headings in its table."""
    weights: dict[int, int] = {}
    for table in _tables(typed):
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
