"""Warn of settings that are valid but can have no effect, which would otherwise pass in silence."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from itertools import product
from typing import NamedTuple

from cardgen.core.diagnostics import Diagnostic
from cardgen.core.messages import Message
from cardgen.core.origins import Origin
from cardgen.core.units import exact_number
from cardgen.game.element_tree import ElementNode
from cardgen.game.model import Card
from cardgen.game.rows import as_tuple, bounds_of, comparison_key, listed_values
from cardgen.game.schema.base_model import Comparison, Wanted, Where
from cardgen.source.tables.cells import column_name

_NUMBER = r"-?\d+(\.\d+)?"
_COMPARISON = Message("hint-no-comparison")
# Ways in which other programs write more than one value, each with what to write here.
_FORMULAS = {
    r"(!|<>|≠|not\s).+": Message("hint-no-negation"),
    r".*[<>≤≥=].*\d.*|.*\d\s*[<>≤≥]=?|==?.+": _COMPARISON,
    rf"{_NUMBER}\s*(\+|or (more|less|fewer))|(above|below|over|under|at (least|most)) {_NUMBER}": (
        _COMPARISON
    ),
    rf"{_NUMBER}\s*(-|–|\.\.+|…|to)\s*{_NUMBER}": Message("hint-no-range"),
    r".*\*.*": Message("hint-no-wildcard"),
    r".*\{.+\}.*": Message("hint-no-placeholder"),
}
_BETWEEN_VALUES = re.compile(r"\s*(?:[,;|/]|\sor\s)+\s*")
_ONE_MARK = re.compile(r"\D*[1-9]\d{0,2}([.,])(\d{3})\D*")
_DECIMAL_COMMA = re.compile(r",\d{1,2}\D*$")
_YES_AND_NO = ({"yes", "true", "y"}, {"no", "false", "n"})


class _Test(NamedTuple):
    """What a condition looks for in a column."""

    column: str
    wanted: Wanted
    origin: Origin


def check_keywords(nodes: Iterable[ElementNode], keywords: Origin) -> Iterator[Diagnostic]:
    if not any(node.spec.reads_markup() for node in nodes):
        yield Diagnostic.note("keywords-unused", keywords)


def check_conditions(nodes: Sequence[ElementNode], cards: Sequence[Card]) -> Iterator[Diagnostic]:
    """Warn of a value in `when`, `unless` or `where` that matches no card, and cannot be meant to.

    A layout may provide for cards that are not in the deck yet, so a plain value passes. One that
    is nearly a card's value does not, nor one that is written like a formula.
    """
    in_tables = _reading_other_tables(nodes)
    # A column of the rules' tables may share its name with one of the cards that has no numbers.
    tests = [
        test
        for node in nodes
        for test in _tests_in(node)
        if not (node in in_tables and isinstance(test.wanted, Comparison))
    ]
    given = [node.spec.parameter_values() for node in nodes]
    yield from _check_case_columns([n for n in nodes if n not in in_tables], given, cards)
    for column in dict.fromkeys(each.column for each in tests):
        values = sorted(_values_of(column, given, cards))
        uses = [each for each in tests if each.column == column]
        yield from _check_listed_values(column, uses, values)
        for _, wanted, origin in uses:
            if isinstance(wanted, Comparison) and (why := comparison_fault(column, wanted, values)):
                yield Diagnostic.of("warning", why, origin)


def _check_case_columns(
    nodes: Iterable[ElementNode], parameters: Iterable[Mapping[str, str]], cards: Iterable[Card]
) -> Iterator[Diagnostic]:
    """Warn of a case whose column no deck has. One deck may lack it, and just has no such kind."""
    if cases := [case for node in nodes for case, _ in node.cases]:
        known = {"index"}.union(*parameters, *(card.cells for card in cards))
        for case in (each for each in cases if each.kind.key[0] not in known):
            origin, column = next(iter(case.set_by.values())), case.kind.column
            yield Diagnostic.warning(
                "case-column-unknown", origin, column=column, known=sorted(known)
            )


def _check_listed_values(
    column: str, uses: Iterable[_Test], values: Iterable[str]
) -> Iterator[Diagnostic]:
    held = {comparison_key(value): value for value in values}
    listed = [(value, use.origin) for use in uses for value in listed_values(use.wanted)]
    named = {comparison_key(value) for value, _ in listed}
    unnamed = {key: value for key, value in held.items() if key not in named}
    for value, origin in (each for each in listed if comparison_key(each[0]) not in held):
        if hint := formula_hint(value, held):
            yield Diagnostic.warning(
                "condition-is-formula", origin, column=column, value=value, hint=hint
            )
        elif (nearest := _nearest_value(comparison_key(value), unnamed)) is not None:
            yield Diagnostic.warning(
                "condition-misspelt", origin, column=column, value=value, nearest=nearest
            )


def comparison_fault(column: str, comparison: Comparison, values: Iterable[str]) -> Message | None:
    """Say why a comparison cannot mean anything, given the `values` in its column.

    A column that is all blank may be waiting for its cards.
    """
    bounds, cells = bounds_of(comparison), sorted(filter(None, values))
    numbers = [cell for cell in cells if exact_number(cell) is not None]
    if bounds and cells and not numbers:
        return Message("comparison-no-numbers", column=column, values=cells)
    if bounds and (doubt := ambiguous_number(column, numbers)):
        return doubt
    fixed = {key: n for key, bound in bounds.items() if (n := exact_number(bound)) is not None}
    for low, high in product(("above", "at_least"), ("below", "at_most")):
        if low in fixed and high in fixed:
            may_be_equal = (low, high) == ("at_least", "at_most")
            if fixed[low] > fixed[high] or (fixed[low] == fixed[high] and not may_be_equal):
                lowest, highest = (f"{key} = {bounds[key]}" for key in (low, high))
                return Message("comparison-impossible", lowest=lowest, highest=highest)
    if any("%" in cell for cell in numbers):
        largest = max(1, *(exact_number(cell) or 0 for cell in numbers))
        for key in (key for key in fixed if fixed[key] > largest and "%" not in bounds[key]):
            return Message("comparison-lacks-percent", column=column, key=key, bound=bounds[key])
    return _misspelt_part(column, comparison.contains or (), cells)


def ambiguous_number(column: str, cells: Collection[str]) -> Message | None:
    """Name a cell such as 1.200, if its column gives reason to doubt how its mark is read."""
    has_decimal_comma = any(_DECIMAL_COMMA.search(cell) for cell in cells)
    for cell in sorted(cells):
        found = _ONE_MARK.fullmatch(cell)
        if found and (has_decimal_comma or (found[1] == "." and found[2].endswith("0"))):
            return Message("number-ambiguous", column=column, value=cell)
    return None


def _misspelt_part(
    column: str, parts: str | tuple[str, ...], cells: Sequence[str]
) -> Message | None:
    text = "\n".join(cells).casefold()
    for part in (each for each in as_tuple(parts) if "{" not in each):
        if part.casefold() not in text:
            words = {word: word for word in re.findall(r"\w+", text)}
            if nearest := _nearest_value(part.casefold(), words):
                return Message("comparison-misspelt", column=column, value=part, nearest=nearest)
    return None


def formula_hint(value: str, held: Collection[str]) -> Message | None:
    """Say what to write in place of a value that looks like a formula, or None if it is plain.

    It is plain where the `held` values of its column look the same, as "2-4" players do.
    """
    value = value.strip().casefold()
    for pattern, hint in _FORMULAS.items():
        if re.fullmatch(pattern, value[:80]):
            return None if any(re.fullmatch(pattern, each[:80]) for each in held) else hint
    parts = _BETWEEN_VALUES.split(value[:400])
    is_list = len(parts) > 1 and any(part and comparison_key(part) in held for part in parts)
    if is_list and not any(_BETWEEN_VALUES.search(each[:400]) for each in held):
        return Message("hint-use-a-list", values=filter(None, parts))
    return None


def _reading_other_tables(nodes: Iterable[ElementNode]) -> set[ElementNode]:
    """Return the elements that repeat over something other than cards, and all inside them."""
    found = {n for n in nodes if n.spec.repeat and n.spec.repeat.over and not n.is_chart}
    while inside := {child for node in found for child in node.children} - found:
        found |= inside
    return found


def _tests_in(node: ElementNode) -> Iterator[_Test]:
    spec = node.spec
    for key, condition in (("when", spec.when), ("unless", spec.unless)):
        if isinstance(condition, dict):
            yield from _tests_of(condition, node.set_by[key] / key)
    for case, _ in node.cases:
        yield _Test(case.kind.key[0], case.kind.value, next(iter(case.set_by.values())))
    if spec.repeat and spec.repeat.where:
        in_where = _tests_of(spec.repeat.where, node.set_by["repeat"] / "repeat" / "where")
        # Here a placeholder is filled in, so each card wants a value of its own.
        yield from (each for each in in_where if "{" not in "".join(listed_values(each.wanted)))


def _tests_of(condition: Where, origin: Origin) -> Iterator[_Test]:
    for column, wanted in condition.items():
        for each in (wanted,) if isinstance(wanted, Comparison) else as_tuple(wanted):
            yield _Test(column_name(column), each, origin.at_subkey(column))


def _values_of(
    column: str, parameters: Iterable[Mapping[str, str]], cards: Iterable[Card]
) -> set[str]:
    """Gather what the cards hold and show in the column, and what parameters put in its place."""
    values = {card.cells.get(column, "") for card in cards}
    values |= {card.cells.shown.get(column, "") for card in cards}
    given = (each.get(column, "") for each in parameters)
    return values | {value for value in given if "{" not in value}


def _nearest_value(value: str, others: Mapping[str, str]) -> str | None:
    """Return the value that was probably meant: 2.50 for 2.5, but not "level 2" for "level 3"."""
    near = [other for other in others if _meaning(other) == _meaning(value)]
    if not near and not any(map(str.isdigit, value)):
        alike = (other for other in others if other[:1] == value[:1] and len(other) <= 80)
        near = get_close_matches(value, alike, 1, 0.8)
    return others[min(near)] if near else None


def _meaning(value: str) -> object:
    """Return a form that is equal for all spellings of a number, of yes, or of no."""
    value = "".join(value.split())
    if re.fullmatch(r"[-+]?\d*[.,]?\d+", value):
        return float(value.replace(",", "."))
    return next((words for words in _YES_AND_NO if value in words), value)
