"""Find the row of a table that holds its headings, or the rows, where headings are grouped."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from cardgen.core import limits
from cardgen.source.tables.cells import RawRow, column_name, plain_cell

HEADER_SEARCH_ROWS = 50
_MOST_HEADER_ROWS = 3

# By position, the texts that stand over a column, from the top: ("Cost", "Wood").
_HeadingPaths = Mapping[int, tuple[str, ...]]


class Header(NamedTuple):
    """The likeliest header row, and how many of the wanted columns it names.

    Several rows of headings are given as one, which has the number of the last.
    """

    known: int
    row: RawRow


def find_header(rows: Iterable[RawRow], wanted: Collection[str]) -> Header | None:
    """Find the row that names most wanted columns; failing that, the first of the widest."""
    top, wanted = list(islice(rows, HEADER_SEARCH_ROWS)), frozenset(wanted)
    if top and top[0].listed:
        return _scored(top[0], wanted)
    headers = (header for at in range(len(top)) for header in _candidates(top[at:], wanted))
    # Of those that name as many, a single row wins over a title with the row under it.
    return max(
        (header for header, _ in sorted(headers, key=lambda pair: not pair[1])),
        key=lambda each: (each.known, each.known or len(each.row.cells)),
        default=None,
    )


def _scored(row: RawRow, wanted: Collection[str]) -> Header:
    return Header(sum(name in wanted for name in {*map(column_name, _texts(row).values())}), row)


def _texts(row: RawRow) -> dict[int, str]:
    return {at: cell.value for at, cell in row.cells.items() if cell.value and not cell.continued}


def _candidates(rows: Sequence[RawRow], wanted: Collection[str]) -> Iterator[tuple[Header, bool]]:
    """Yield the headers that could start at the first row. True marks that of the usual shape."""
    header = _scored(rows[0], wanted)
    paths: _HeadingPaths = {at: (text,) for at, text in _texts(rows[0]).items()}
    for index, (upper, lower) in enumerate(pairwise(rows[:_MOST_HEADER_ROWS])):
        if lower.number != upper.number + 1 or not (header.known or _scored(lower, wanted).known):
            break
        extended = _with_subheadings(paths, upper, lower)
        joined = _scored(_as_one_row(extended, lower, wanted), wanted)
        under_wanted = [at for at in _texts(lower) if _is_wanted(paths, at, wanted)]
        # Words under a wanted heading are a card, unless they head figures or the game names them.
        below = _texts(rows[index + 2]) if index + 2 < len(rows) else {}
        heads_figures = all(below.get(at, "")[:1].isdecimal() for at in under_wanted)
        is_card = not heads_figures and joined.known <= header.known
        is_sure = bool(header.known) and (
            _is_merged_down(paths, lower, wanted)
            or (not is_card and _has_subheadings(paths, lower, wanted))
        )
        if under_wanted and not is_sure:
            break
        paths = extended
        if is_sure:
            header = joined
        elif joined.known > header.known:
            yield joined, False
    yield header, True


def _is_wanted(paths: _HeadingPaths, at: int, wanted: Collection[str]) -> bool:
    return at in paths and column_name(paths[at][-1]) in wanted


def _is_merged_down(paths: _HeadingPaths, lower: RawRow, wanted: Collection[str]) -> bool:
    return any(cell.continued and _is_wanted(paths, at, wanted) for at, cell in lower.cells.items())


def _has_subheadings(paths: _HeadingPaths, lower: RawRow, wanted: Collection[str]) -> bool:
    """Tell whether a wanted heading stands alone beside a group of words."""
    texts = _texts(lower)
    stands_alone = any(_is_wanted(paths, at, wanted) for at in paths if at not in texts)
    has_group = any(at + 1 in texts and at + 1 not in paths for at in paths if at in texts)
    are_words = all(any(map(str.isalpha, text)) for text in texts.values())
    return stands_alone and has_group and are_words and min(paths) not in texts


def _with_subheadings(paths: _HeadingPaths, upper: RawRow, lower: RawRow) -> _HeadingPaths:
    """Add a row of subheadings. A heading covers them as far as the next, or its merge's end."""
    texts, extended = _texts(lower), dict(paths)
    group, end = tuple[str, ...](), 0
    for at in sorted({*paths, *texts}):
        if at in paths:
            spans = upper.cells[at].spans if at in upper.cells else 0
            group, end = paths[at], at + (spans or limits.COLUMNS)
        elif at > end or at - 1 not in texts:
            group = ()
        if at in texts:
            extended[at] = (*group, texts[at])
    return dict(sorted(extended.items()))


def _as_one_row(paths: _HeadingPaths, last: RawRow, wanted: Collection[str]) -> RawRow:
    """Head each column as the game names it: "Wood" or "Cost Wood", or "Cost" over one column."""

    def heading(path: tuple[str, ...]) -> str:
        others = [other for other in paths.values() if other is not path]
        names = [" ".join(path[start:]) for start in reversed(range(len(path)))]
        if path[-1].isdecimal() or any(other[-1] == path[-1] for other in others):
            names = names[1:] or names
        if all(other[0] != path[0] for other in others):
            names.append(path[0])
        return next((name for name in names if column_name(name) in wanted), names[0])

    if len(paths) > limits.COLUMNS:
        return last
    return last._replace(cells={at: plain_cell(heading(path)) for at, path in paths.items()})
