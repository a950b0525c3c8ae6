"""Find a directive by its name, and call it with the words that follow."""

import inspect
import shlex
from collections.abc import Callable, Sequence
from typing import TypeVar

from cardgen.phrases import suggest
from cardgen.problems import Fault, Problem
from cardgen.proof.draw_and_check import Proof
from cardgen.rulesheet.blocks import Block
from cardgen.rulesheet.directives.deck import DeckDirectives
from cardgen.rulesheet.directives.hands import HandDirectives
from cardgen.rulesheet.directives.tricks import TrickDirectives

T = TypeVar("T")


class Directives:
    """A directive's words and key=value settings are the arguments of its method."""

    def __init__(self, proof: Proof) -> None:
        answers, drawn = proof.answers, proof.decks
        self.problems: list[Problem] = []
        deck = DeckDirectives(drawn, proof.materials)
        hands, tricks = HandDirectives(answers, drawn), TrickDirectives(answers, drawn)
        self._inline: dict[str, Callable[..., str]] = {
            "total": deck.total,
            "count": deck.count,
            "deals": hands.deals,
            "players": hands.player_range,
            "hand": tricks.hand,
            "turns": tricks.turns,
        }
        self._blocks: dict[str, Callable[..., Sequence[Block]]] = {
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
        self.names = [*self._blocks, *self._inline]

    def is_inline(self, text: str) -> bool:
        return _name(text) in self._inline

    def inline(self, text: str) -> str:
        if _name(text) in self._blocks:
            cause = f'the directive "{_name(text)}" cannot stand inside text'
            raise Fault(cause, "Give it a line of its own, with a blank line either side.")
        return self._call(self._inline, text)

    def blocks(self, text: str) -> Sequence[Block]:
        return self._call(self._blocks, text)

    def _call(self, known: dict[str, Callable[..., T]], text: str) -> T:
        name = _name(text)
        if name not in known:
            raise Fault(f'unknown directive "{name}"', suggest(name, self.names))
        signature = inspect.signature(known[name])
        try:
            given = shlex.split(text)[1:]
            values = [word for word in given if "=" not in word]
            settings = dict(word.split("=", 1) for word in given if "=" in word)
            call = signature.bind(*values, **settings)
        except (ValueError, TypeError) as error:
            cause = f'the directive "{name}" cannot be read ({error})'
            raise Fault(cause, f"Its full form is {_full_form(name, signature)}.") from None
        return known[name](*call.args, **call.kwargs)


def _name(text: str) -> str:
    return next(iter(text.split()), "").casefold()


def _full_form(name: str, signature: inspect.Signature) -> str:
    parts = (
        f"{each.name}={each.default if isinstance(each.default, str) and each.default else '…'}"
        if each.kind is each.KEYWORD_ONLY
        else each.name.upper()
        for each in signature.parameters.values()
    )
    return "{{" + " ".join((name, *parts)) + "}}"
