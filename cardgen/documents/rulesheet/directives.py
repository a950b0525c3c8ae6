"""The {{directives}} that stand for generated parts of a rulesheet."""

import inspect
import shlex
from collections.abc import Callable, Sequence
from typing import TypeVar

from cardgen.documents.rulesheet import about_deck, about_hands, about_tricks
from cardgen.documents.rulesheet.about_deck import Sources
from cardgen.documents.rulesheet.blocks import Block
from cardgen.problems import Fault, suggest

T = TypeVar("T")

# A directive's words and key=value settings are its function's arguments.
INLINE: dict[str, Callable[..., str]] = {
    "total": about_deck.total,
    "count": about_deck.count,
    "deals": about_hands.deals,
    "players": about_hands.player_range,
    "hand": about_tricks.hand,
    "turns": about_tricks.turns,
}
BLOCKS: dict[str, Callable[..., Sequence[Block]]] = {
    "cards": about_deck.cards,
    "table": about_deck.table,
    "ranking": about_hands.ranking,
    "ties": about_hands.ties,
    "showdown": about_hands.showdown,
    "game-length": about_hands.game_length,
    "which-wins": about_tricks.which_wins,
    "chances": about_tricks.chances,
    "sample-round": about_tricks.sample_round,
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
