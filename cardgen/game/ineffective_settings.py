"""Warn of settings that are valid but can have no effect, which would otherwise pass in silence."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from cardgen.core.diagnostics import Diagnostic
from cardgen.core.messages import Message
from cardgen.core.origins import Origin
from cardgen.game.element_tree import ElementNode
from cardgen.game.model import Card
from cardgen.game.rows import as_tuple, comparison_key
from cardgen.game.schema.base_model import Where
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
_YES_AND_NO = ({"yes", "true", "y"}, {"no", "false", "n"})


class _WantedValue(NamedTuple):
    """A value that a condition looks for in a column."""

    column: str
    value: str
    origin: Origin


def check_keywords(nodes: Iterable[ElementNode], keywords: Origin) -> Iterator[Diagnostic]:
    if not any(node.spec.reads_markup() for node in nodes):
        yield Diagnostic.note("keywords-unused", keywords)


def check_conditions(nodes: Sequence[ElementNode], cards: Sequence[Card]) -> Iterator[Diagnostic]:
    """Warn of a value in `when`, `unless` or `where` that matches no card, and cannot be meant to.

    A layout may provide for cards that are not in the deck yet, so a plain value passes. One that
    is nearly a card's value does not, nor one that is written like a formula.
    """
    wanted = list(_wanted_values(nodes))
    given = [node.spec.parameter_values() for node in nodes]
    for column in dict.fromkeys(each.column for each in wanted):
        held = {comparison_key(value): value for value in sorted(_values_of(column, given, cards))}
        uses = [each for each in wanted if each.column == column]
        named = {comparison_key(each.value) for each in uses}
        unnamed = {key: value for key, value in held.items() if key not in named}
        for _, value, origin in (each for each in uses if comparison_key(each.value) not in held):
            if hint := formula_hint(value, held):
                yield Diagnostic.warning(
                    "condition-is-formula", origin, column=column, value=value, hint=hint
                )
            elif (nearest := _nearest_value(comparison_key(value), unnamed)) is not None:
                yield Diagnostic.warning(
                    "condition-misspelt", origin, column=column, value=value, nearest=nearest
                )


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


def _wanted_values(nodes: Iterable[ElementNode]) -> Iterator[_WantedValue]:
    for node in nodes:
        spec = node.spec
        for key, condition in (("when", spec.when), ("unless", spec.unless)):
            if isinstance(condition, dict):
                yield from _values_in(condition, node.set_by[key] / key)
        if spec.repeat and spec.repeat.where:
            in_where = _values_in(spec.repeat.where, node.set_by["repeat"] / "repeat" / "where")
            # Here a placeholder is filled in, so each card wants a value of its own.
            yield from (each for each in in_where if "{" not in each.value)


def _values_in(condition: Where, origin: Origin) -> Iterator[_WantedValue]:
    for column, values in condition.items():
        for value in as_tuple(values):
            yield _WantedValue(column_name(column), value, origin.at_subkey(column))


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
