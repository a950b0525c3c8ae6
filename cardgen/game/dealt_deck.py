"""Which of a game's decks its rules are about."""

from collections.abc import Sequence

from cardgen.game.model import Deck, Rules, deck_named
from cardgen.game.used_columns import rule_columns
from cardgen.problems import Fault, Problem, problem_at


def dealt_deck(decks: Sequence[Deck], rules: Rules) -> tuple[Deck, list[Problem]]:
    """The one that they name, or else the first that has their columns."""
    key, table = ("ranking", rules.ranking) if rules.ranking else ("tricks", rules.tricks)
    if table is None:
        return decks[0], []
    origin = rules.origin / key
    if table.deck is not None:
        try:
            return deck_named(decks, table.deck), []
        except Fault as fault:
            return decks[0], [fault.as_problem(origin / "deck")]
    wanted = rule_columns(rules)
    first, *others = [deck for deck in decks if deck.cards[0].cells.keys() >= wanted] or decks[:1]
    cause = f'the rules deal the deck "{first.name}" alone'
    remedy = f'To choose, write deck = "{first.name}" under [{key}].'
    return first, [problem_at(origin, "note", cause, remedy)] if others else []
