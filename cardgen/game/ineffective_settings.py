"""Notice a value in `when`, `unless` or `where` that matches no card, and cannot be meant to.

A layout may provide for cards that are not in the deck yet, so a plain value that no card has is
no fault. One that is nearly a card's value is, and so is one written as if it were a formula.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from cardgen.core.diagnostics import Diagnostic, worded_at
from cardgen.core.origins import Origin
from cardgen.core.phrases import suggest
from cardgen.game.model import Card
from cardgen.game.nodes import Node, parameters_of
from cardgen.game.rows import comparable, one_or_more
from cardgen.game.schema.base_model import Where
from cardgen.game.schema.elements import GroupSpec, Inset, TextSpec
from cardgen.source.tables.cells import column_name

_LIST_THEM = "List the values that you mean, as in [4, 5, 6]."
_NUMBER = r"-?\d+(\.\d+)?"
# Ways to write more than one value that other programs have, each with its remedy.
_FORMULAS = {
    r"(!|<>|≠|not\s).+": "A value cannot be negated. List the others, or use `unless`.",
    r".*[<>≤≥=].*\d.*|.*\d\s*[<>≤≥]=?|==?.+": f"A value is not a comparison. {_LIST_THEM}",
    rf"{_NUMBER}\s*(\+|or (more|less|fewer))|(above|below|over|under|at (least|most)) {_NUMBER}": (
        f"A value is not a comparison. {_LIST_THEM}"
    ),
    rf"{_NUMBER}\s*(-|–|\.\.+|…|to)\s*{_NUMBER}": f"A value is not a range. {_LIST_THEM}",
    r".*\*.*": 'A star is no wildcard. List the values, or use when = "{column}" for any.',
    r".*\{.+\}.*": "A placeholder is not filled in here. Write the value itself.",
}
_BETWEEN_VALUES = re.compile(r"\s*(?:[,;|/]|\sor\s)+\s*")
_TRUTHS = ({"yes", "true", "y"}, {"no", "false", "n"})


class _Asked(NamedTuple):
    """A value that a condition looks for in a column."""

    column: str
    value: str
    origin: Origin


def unmatched_values(nodes: Sequence[Node], cards: Sequence[Card]) -> Iterator[Diagnostic]:
    asked = list(_asked(nodes))
    for column in dict.fromkeys(each.column for each in asked):
        held = {comparable(value): value for value in sorted(_values_of(column, nodes, cards))}
        uses = [each for each in asked if each.column == column]
        named = {comparable(each.value) for each in uses}
        unasked = {key: value for key, value in held.items() if key not in named}
        for _, value, origin in (each for each in uses if comparable(each.value) not in held):
            if remedy := formula_remedy(value, held) or _nearly(comparable(value), unasked):
                yield worded_at(origin, "warning", f'no card has {column} "{value}"', remedy)


def formula_remedy(value: str, held: Collection[str]) -> str | None:
    """Say what to write in place of a value that looks like a formula, or None if it is plain.

    It is plain where the `held` values of its column look the same, as "2-4" players do.
    """
    value = value.strip().casefold()
    for pattern, remedy in _FORMULAS.items():
        if re.fullmatch(pattern, value[:80]):
            return None if any(re.fullmatch(pattern, each[:80]) for each in held) else remedy
    parts = _BETWEEN_VALUES.split(value[:400])
    is_list = len(parts) > 1 and any(part and comparable(part) in held for part in parts)
    if is_list and not any(_BETWEEN_VALUES.search(each[:400]) for each in held):
        listed = ", ".join(f'"{part}"' for part in parts if part)
        return f"For any of several values, write a list: [{listed}]."
    return None


def _asked(nodes: Iterable[Node]) -> Iterator[_Asked]:
    for node in nodes:
        spec = node.spec
        for key, condition in (("when", spec.when), ("unless", spec.unless)):
            if isinstance(condition, dict):
                yield from _values_in(condition, node.set_by[key] / key)
        if spec.repeat and spec.repeat.where:
            in_where = _values_in(spec.repeat.where, node.set_by["repeat"] / "repeat" / "where")
            # Here a placeholder is filled in, so each card asks for a value of its own.
            yield from (each for each in in_where if "{" not in each.value)


def _values_in(condition: Where, origin: Origin) -> Iterator[_Asked]:
    for column, values in condition.items():
        for value in one_or_more(values):
            yield _Asked(column_name(column), value, origin.at_subkey(column))


def _values_of(column: str, nodes: Iterable[Node], cards: Iterable[Card]) -> set[str]:
    """Gather what the cards hold and show in the column, and what parameters put in its place."""
    values = {card.cells.get(column, "") for card in cards}
    values |= {card.cells.shown.get(column, "") for card in cards}
    given = (parameters_of(node.spec).get(column, "") for node in nodes)
    return values | {value for value in given if "{" not in value}


def _nearly(value: str, others: Mapping[str, str]) -> str | None:
    """Suggest the value that was meant. "level 3" is no slip for "level 2", but 2.5 is for 2.50."""
    near = [other for other in others if _meaning(other) == _meaning(value)]
    if not near and not any(map(str.isdigit, value)):
        alike = (other for other in others if other[:1] == value[:1] and len(other) <= 80)
        near = get_close_matches(value, alike, 1, 0.8)
    return f'Did you mean "{others[min(near)]}"?' if near else None


def _meaning(value: str) -> object:
    value = "".join(value.split())
    if re.fullmatch(r"[-+]?\d*[.,]?\d+", value):
        return float(value.replace(",", "."))
    return next((words for words in _TRUTHS if value in words), value)


# MERGED: Notice a setting that can have no effect, which would otherwise pass in silence.


def idle_settings(node: Node) -> Iterator[Diagnostic]:
    spec = node.spec
    if spec.repeat and spec.repeat.where and spec.repeat.over is None:
        remedy = 'Repeat with over = "cards", or choose the cards with `when`.'
        yield worded_at(node.origin_of("repeat"), "warning", "`where` needs `over`", remedy)
    if not isinstance(spec, GroupSpec):
        return
    read = sorted({column for child in node.children for column in child.columns})
    for name in (name for name in parameters_of(spec) if name not in read):
        origin = node.origin_of("parameters").at_subkey(name)
        remedy = suggest(name, read) if read else f"Write {{{name}}} where its value should go."
        yield worded_at(origin, "warning", f'nothing in the group reads "{name}"', remedy)
    for child in node.children if spec.stack else ():
        text = child.spec
        if isinstance(text, TextSpec) and isinstance(text.box, str | Inset) and not text.arc:
            cause = "with this box the text is no part of the stack, and may print over it"
            yield worded_at(
                child.box_origin, "warning", cause, "Drop the box, or move the text out."
            )
    idle = {"gap"} if spec.hug else {"gap", "align", "valign"}
    for key in sorted(idle & spec.model_fields_set) if spec.stack is None else ():
        remedy = 'Add stack = "down" or "across".'
        yield worded_at(node.origin_of(key), "warning", f"`{key}` needs a stack", remedy)


def idle_keywords(nodes: Iterable[Node], keywords: Origin) -> Iterator[Diagnostic]:
    if not any(isinstance(node.spec, TextSpec) and node.spec.markup for node in nodes):
        remedy = "Add markup = true to the text elements that should have them."
        yield worded_at(keywords, "note", "no text applies the keywords", remedy)
