"""The tables that a layout can repeat over: the cards, and the rules' answers as rows."""

from collections.abc import Iterator, Mapping, Sequence

from cardgen.game.model import Card, card_named
from cardgen.game.rows import Row
from cardgen.game.schema.rules import Hand, TieBreak
from cardgen.game.wording import Wording
from cardgen.proof.rule_answers import RuleAnswers
from cardgen.proof.rule_wording import one_in, percent, tie_rule
from cardgen.rules.odds import HandOdds, Odds
from cardgen.rules.ranking import Ranker


class AnswerTables(Mapping[str, Sequence[Row]]):
    """A table is worked out only if a layout asks for it. `cards` are those of its deck."""

    def __init__(self, answers: RuleAnswers, cards: Sequence[Card]) -> None:
        self._answers, self._cards, ranks = answers, cards, range(len(answers.hands))
        self._names = ["cards", *["hands"] * bool(ranks), *["ties"] * bool(answers.rules.showdown)]
        self._names += [f"{kind}-{rank}" for kind in ("example", "groups") for rank in ranks]
        dealt = answers.rules.ranking.cards if answers.rules.ranking else 0
        for rank, hand in enumerate(answers.hands):
            self._names += [f"example-{rank}-{n + 1}" for n in range(len(hand.groups) or dealt)]

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __getitem__(self, name: str) -> Sequence[Row]:
        answers = self._answers
        if name not in self._names:
            raise KeyError(name)
        if name == "cards":
            return [card.cells for card in self._cards]
        if name == "ties":
            ties = enumerate(answers.showdown.ties, 1)
            return [_tie_row(answers.ranker, step, tie, answers.wording) for step, tie in ties]
        odds = answers.odds
        if name == "hands":
            return [
                _hand_row(answers.hands[each.rank], each, odds, answers.wording)
                for each in reversed(odds.hands)
            ]
        kind, rank, *wanted = name.split("-")
        groups = enumerate(answers.example_groups(odds.hands[int(rank)]), 1)
        if kind == "groups":
            return [Row({"group": str(n), "size": str(len(cards))}) for n, cards in groups]
        return [card.cells for n, cards in groups if wanted in ([], [str(n)]) for card in cards]


def _tie_row(ranker: Ranker, step: int, tie: TieBreak, say: Wording) -> Row:
    has_holder = tie.rule != "own-set-wins"
    holder = card_named(ranker.deck, tie.card).id if has_holder and tie.card else ""
    return Row(
        {
            "step": str(step),
            "tie": tie_rule(ranker, tie, say),
            "holder": holder,
            "tie_rule": tie.rule,
        }
    )


def _hand_row(hand: Hand, its_odds: HandOdds, odds: Odds, say: Wording) -> Row:
    cells = {
        "rank": str(its_odds.rank),
        "hand": hand.name,
        "short": hand.short or hand.name,
        "deals": say.number(its_odds.deals),
        "percent": percent(its_odds, odds, say),
        "odds": one_in(its_odds, odds, say),
    }
    return Row(cells)
