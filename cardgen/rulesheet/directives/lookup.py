"""The {{directives}} that stand for generated parts of a rulesheet."""

import inspect
import shlex
from collections.abc import Callable, Sequence
from typing import TypeVar

from cardgen.problems import Fault, suggest
from cardgen.rulesheet.blocks import Block
from cardgen.rulesheet.directives import deck, hands, tricks
from cardgen.rulesheet.directives.deck import Sources

T = TypeVar("T")

# A directive's words and key=value settings are its function's arguments.
INLINE: dict[str, Callable[..., str]] = {
    "total": deck.total,
    "count": deck.count,
    "deals": hands.deals,
    "players": hands.player_range,
    "hand": tricks.hand,
    "turns": tricks.turns,
}
BLOCKS: dict[str, Callable[..., Sequence[Block]]] = {
    "cards": deck.cards,
    "table": deck.table,
    "ranking": hands.ranking,
    "ties": hands.ties,
    "showdown": hands.showdown,
    "game-length": hands.game_length,
    "which-wins": tricks.which_wins,
    "chances": tricks.chances,
    "sample-round": tricks.sample_round,
}


def _name(text: str) -> str:
    return next(iter(text.split()), "").casefold()


def is_inline(text: str) -> bool:
    return _name(text) in INLINE


def inline(sources: Sources, text: str) -> str:
    if _name(text) in BLOCKS:
        cause = f'the directive "{_name(text)}" cannot stand inside text'
        raise Fault(cause, "Give it a line of its own, with a blank line either side.")
    return _call(INLINE, sources, text)


def blocks(sources: Sources, text: str) -> Sequence[Block]:
    return _call(BLOCKS, sources, text)


def _call(known: dict[str, Callable[..., T]], sources: Sources, text: str) -> T:
    name = _name(text)
    if name not in known:
        raise Fault(f'unknown directive "{name}"', suggest(name, [*BLOCKS, *INLINE]))
    try:
        given = shlex.split(text)[1:]
        values = [word for word in given if "=" not in word]
        settings = dict(word.split("=", 1) for word in given if "=" in word)
        call = inspect.signature(known[name]).bind(sources, *values, **settings)
    except (ValueError, TypeError) as error:
        cause = f'the directive "{name}" cannot be read ({error})'
        raise Fault(cause, "docs/rulesheets.md shows what it takes.") from None
    return known[name](*call.args, **call.kwargs)
