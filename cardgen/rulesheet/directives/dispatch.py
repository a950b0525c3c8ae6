"""Find a directive by its name, and call it with the words and settings that follow."""

import inspect
import shlex
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from keyword import iskeyword
from typing import Any, TypeVar

from cardgen.core.diagnostics import Diagnostic, InputError
from cardgen.core.units import number
from cardgen.proof.game_proof import Proof
from cardgen.proof.rule_checks import within_search_limit
from cardgen.rulesheet.blocks import (
    Aside,
    Block,
    CompoundCell,
    ListBlock,
    TableBlock,
    TextBlock,
    plain_text,
)
from cardgen.rulesheet.directives.card_display import CardTextFormatter, ExampleFigures
from cardgen.rulesheet.directives.deck import DeckDirectives
from cardgen.rulesheet.directives.hands import HandDirectives
from cardgen.rulesheet.directives.showdowns import ShowdownDirectives
from cardgen.rulesheet.directives.tricks import TrickDirectives
from cardgen.text.markup import Span

T = TypeVar("T")
Part = TypeVar("Part", bound=Block | CompoundCell)
# Word processors and phones curl the quotes round a name.
_STRAIGHT_QUOTES = str.maketrans("“”„", '"""')


class Directives:
    """Every directive, by name. Its words and key=value settings are its method's arguments."""

    def __init__(self, proof: Proof, right_to_left: bool = False) -> None:
        self._text, self.right_to_left = CardTextFormatter(proof), right_to_left
        self._examples = ExampleFigures(proof, self._text, right_to_left)
        self._deck = deck = DeckDirectives(proof, self._text, right_to_left)
        self._results, self._misfits = proof.rule_results, list[InputError]()
        hands = HandDirectives(proof.rule_results, self._examples, self._misfits)
        showdowns = ShowdownDirectives(proof.rule_results, self._examples, self._misfits)
        tricks = TrickDirectives(proof.rule_results, self._examples)
        self._inline: dict[str, Callable[..., str]] = {
            "title": lambda: proof.game.title,
            "total": deck.total,
            "count": deck.count,
            "counts": deck.counts,
            "names": deck.names,
            "values": deck.values,
            "deals": hands.deals,
            "deal-size": hands.deal_size,
            "rank": hands.rank,
            "ending": hands.ending,
            "players": showdowns.player_range,
            "hand": self._hand_size,
            "turns": tricks.turns,
        }
        self._blocks: dict[str, Callable[..., Sequence[Block]]] = {
            "cards": deck.cards,
            "gallery": deck.gallery,
            "layout": deck.layout,
            "table": deck.table,
            "ranking": hands.ranking,
            "verdict": hands.verdict,
            "ties": showdowns.ties,
            "showdown": showdowns.showdown,
            "game-length": showdowns.game_length,
            "which-wins": tricks.which_wins,
            "chances": tricks.chances,
            "sample-round": tricks.sample_round,
        }
        self._conditions: dict[str, Callable[..., bool]] = {
            "cards": deck.has_cards,
            "hand": hands.has_hand,
            "ending": hands.has_ending,
            "odds": hands.has_odds,
            "wild": hands.has_wild,
        }
        self.names = [*self._blocks, *self._inline]

    def _hand_size(self, *, less: str = "0") -> str:
        """Give the cards that each player holds, in a trick game or else in a betting game."""
        results = self._results
        if results.rules.showdown and not results.rules.tricks:
            size = results.ranker.size - results.showdown.centre
        else:
            size = results.tricks.hand
        return str(size - int(number(less, 0, size)))

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """The diagnostics of the layouts and cells that have been shown so far."""
        return [*self._deck.diagnostics, *self._examples.diagnostics, *self._text.diagnostics]

    def new_notes(self) -> list[Diagnostic]:
        """Return a note for each example that has been replaced since the last call."""
        notes = [Diagnostic.note("example-redealt", cause=each.message) for each in self._misfits]
        self._misfits.clear()
        return notes

    def holds(self, text: str) -> bool:
        """Test the condition that follows `::: if`."""
        if (method := self._conditions.get(_name(text))) is None:
            raise InputError(
                "container-condition-unknown", name=_name(text), known=self._conditions
            )
        return _call(method, text, *_arguments(method, text))

    def is_inline(self, text: str) -> bool:
        return _name(text) in self._inline

    def inline(self, text: str, style: Span) -> list[Span]:
        """Run a directive that stands inside a line of text."""
        if _name(text) in self._blocks:
            raise InputError("directive-inside-text", name=_name(text))
        method = self._find(self._inline, text)
        span = style._replace(text=_call(method, text, *_arguments(method, text)))
        return list(self._text.with_names(span)) if _name(text) in ("counts", "names") else [span]

    def blocks(self, text: str) -> Sequence[Block]:
        """Run a directive that stands alone. Any that makes a table takes `headings`."""
        method = self._find(self._blocks, text)
        values, settings = _arguments(method, text)
        headings = settings.pop("headings", None)
        blocks = _call(method, text, values, settings)
        if _name(text) != "table":  # Its cells are styled already.
            blocks = [self._with_names(block) for block in blocks]
        return blocks if headings is None else _with_headings(blocks, headings)

    def _with_names(self, block: Part) -> Part:
        """Show the names of cards, wherever a generated block has them, as the cards do."""

        def each(parts: Sequence[Any]) -> tuple[Any, ...]:
            return tuple(map(self._with_names, parts))

        if isinstance(block, TextBlock):
            spans = tuple(part for span in block.spans for part in self._text.with_names(span))
            return replace(block, spans=spans)
        if isinstance(block, TableBlock):
            return replace(block, rows=tuple(map(each, block.rows)))
        if isinstance(block, ListBlock):
            return replace(block, items=tuple(map(each, block.items)))
        if isinstance(block, CompoundCell):
            return replace(block, parts=each(block.parts))
        return replace(block, blocks=each(block.blocks)) if isinstance(block, Aside) else block

    def _find(self, known: dict[str, Callable[..., T]], text: str) -> Callable[..., T]:
        if (name := _name(text)) not in known:
            raise InputError("directive-unknown", name=name, known=self.names)
        return known[name]


def _name(text: str) -> str:
    return next(iter(text.split()), "").casefold()


def _arguments(method: Callable[..., T], text: str) -> tuple[list[str], dict[str, str]]:
    try:
        words = shlex.split(text.translate(_STRAIGHT_QUOTES))[1:]
    except ValueError as error:
        raise _unreadable(method, text, error) from None
    settings = dict(word.split("=", 1) for word in words if "=" in word)
    return [word for word in words if "=" not in word], settings


@within_search_limit()
def _call(method: Callable[..., T], text: str, values: list[str], settings: dict[str, str]) -> T:
    """Call a directive. A setting that is a Python keyword gains an underscore."""
    named = {key + "_" * iskeyword(key): value for key, value in settings.items()}
    try:
        call = inspect.signature(method).bind(*values, **named)
    except TypeError as error:
        raise _unreadable(method, text, error) from None
    return method(*call.args, **call.kwargs)


def _unreadable(method: Callable[..., T], text: str, error: Exception) -> InputError:
    parts = map(_parameter_syntax, inspect.signature(method).parameters.values())
    name = _name(text)
    return InputError("directive-unreadable", name=name, reason=str(error), form=(name, *parts))


def _parameter_syntax(parameter: inspect.Parameter) -> str:
    if parameter.kind is parameter.VAR_KEYWORD:
        return "COLUMN=…"
    if parameter.kind is not parameter.KEYWORD_ONLY:
        return parameter.name.upper()
    default = parameter.default if isinstance(parameter.default, str) else ""
    return f"{parameter.name.rstrip('_')}={default or '…'}"


def _with_headings(blocks: Sequence[Block], typed: str) -> list[Block]:
    """Rename the headings of the tables in the blocks.

    `typed` has a name for each different heading, with commas between. A blank one changes nothing.
    """
    present, new_names = list(dict.fromkeys(_headings(blocks))), typed.split(",")
    if not present:
        raise InputError("directive-has-no-headings")
    if len(new_names) != len(present):
        raise InputError("directive-heading-count", present=present, given=len(new_names))
    names = {old: new.strip() for old, new in zip(present, new_names, strict=True) if new.strip()}
    return [_renamed(block, names) for block in blocks]


def _headings(blocks: Sequence[Block]) -> Iterator[str]:
    for block in blocks:
        if isinstance(block, Aside):
            yield from _headings(block.blocks)
        elif isinstance(block, TableBlock):
            yield from (c.text for c in block.header if isinstance(c, TextBlock) and c.text)


def _renamed(block: Block, names: Mapping[str, str]) -> Block:
    if isinstance(block, Aside):
        return replace(block, blocks=tuple(_renamed(inner, names) for inner in block.blocks))
    if not isinstance(block, TableBlock):
        return block
    header = (
        plain_text(names[cell.text]) if isinstance(cell, TextBlock) and cell.text in names else cell
        for cell in block.header
    )
    return replace(block, header=tuple(header))
