"""What the rules engine says about a game, worked out when first asked for."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from cardgen.disk_cache import cached
from cardgen.game.model import Card, Game, card_named
from cardgen.game.placeholders import Row
from cardgen.game.schema.rules import Showdown, TieBreak, Tricks
from cardgen.problems import Fault, GameError, errors
from cardgen.progress import Progress, unwatched
from cardgen.proof.rule_checks import rule_problems
from cardgen.rules.deal_classes import class_count, families_of
from cardgen.rules.odds import HandOdds, Odds, count_odds
from cardgen.rules.ranking import Ranker, hands_of
from cardgen.rules.showdown import tie_rule
from cardgen.rules.tricks import Chances, Pip, chances, pips

_WORTH_CACHING = 5_000
FAULTY_RULES = "the rules have a fault"


class Facts:
    """Each property raises a Fault if the game lacks those rules, or has a fault in them."""

    def __init__(self, game: Game, progress: Progress = unwatched) -> None:
        self.game, self._progress = game, progress
        self.problems = tuple(rule_problems(game))

    def _need(self, table: str) -> Any:
        if errors(self.problems):
            raise Fault(FAULTY_RULES, "Mend that first.")
        if (rules := getattr(self.game.spec, table)) is None:
            remedy = f"Add a [{table}] table, as docs/rules.md shows."
            raise Fault(f"{self.game.title} has no [{table}] rules", remedy)
        return rules

    @cached_property
    def ranker(self) -> Ranker:
        return Ranker(self._need("ranking"), self.game.cards)

    @cached_property
    def showdown(self) -> Showdown:
        rules: Showdown = self._need("showdown")
        return rules

    @cached_property
    def tricks(self) -> Tricks:
        rules: Tricks = self._need("tricks")
        return rules

    @cached_property
    def pips(self) -> tuple[Pip, ...]:
        return pips(self.tricks, self.game.cards)

    @cached_property
    def chances(self) -> Chances:
        return chances(self.tricks, self.pips)

    @cached_property
    def odds(self) -> Odds:
        ranker = self.ranker
        if class_count(families_of(ranker), ranker.size) < _WORTH_CACHING:
            return count_odds(ranker)

        def count() -> bytes:
            return json.dumps([h[2:] for h in count_odds(ranker, self._progress).hands]).encode()

        stored = json.loads(cached("odds-1", ranker.fingerprint().encode(), count))
        pairs = enumerate(zip(ranker.hands, stored, strict=True))
        return Odds(tuple(HandOdds(rank, h.name, n, tuple(rows)) for rank, (h, (n, rows)) in pairs))

    def example(self, hand: HandOdds) -> list[Card]:
        return [self.game.cards[index] for index in hand.example]

    def tie_rules(self) -> list[str]:
        return [tie_rule(self.ranker, tie) for tie in self.showdown.ties]

    @property
    def is_trick_game(self) -> bool:
        return bool(self.game.spec.tricks and not self.game.spec.ranking)

    def odds_json(self) -> dict[str, Any]:
        if self.is_trick_game:
            return {"others": len(self.pips) - 1} | {
                role: [{"name": label, **tally._asdict()} for label, tally in rows]
                for role, rows in self.chances.items()
            }
        hands = [
            {"rank": hand.rank, "name": hand.name, "count": hand.deals}
            | {"example": [card.id for card in self.example(hand)]}
            for hand in self.odds.hands
        ]
        return {"total": self.odds.total, "hands": hands, "notes": list(self.odds.notes())}


@contextmanager
def asking(game: Game, progress: Progress = unwatched) -> Iterator[Facts]:
    """The facts of a sound game. One that was only partly read would give wrong answers."""
    facts = Facts(game, progress)
    if errors(problems := (*game.problems, *facts.problems)):
        raise GameError(*problems)
    try:
        yield facts
    except Fault as fault:
        raise GameError(fault.at(game.file)) from None


class Tables(Mapping[str, Sequence[Row]]):
    """The rows that a layout can repeat over."""

    def __init__(self, facts: Facts) -> None:
        self._facts, spec = facts, facts.game.spec
        ranks = range(len(hands_of(spec.ranking))) if spec.ranking else ()
        self._names = ["cards", *["hands"] * bool(ranks), *["ties"] * bool(spec.showdown)]
        self._names += [f"example-{rank}" for rank in ranks]

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __getitem__(self, name: str) -> Sequence[Row]:
        facts = self._facts
        if name not in self._names:
            raise KeyError(name)
        if name == "cards":
            return [card.cells for card in facts.game.cards]
        if name == "ties":
            return [_tie_row(facts, step, tie) for step, tie in enumerate(facts.showdown.ties, 1)]
        if name == "hands":
            return [_hand_row(facts, hand) for hand in reversed(facts.odds.hands)]
        hand = facts.odds.hands[int(name.removeprefix("example-"))]
        return [card.cells for card in facts.example(hand)]


def _tie_row(facts: Facts, step: int, tie: TieBreak) -> Row:
    holder = (
        card_named(facts.game.cards, tie.card).id if tie.rule != "own-set-wins" and tie.card else ""
    )
    return Row({"step": str(step), "tie": tie_rule(facts.ranker, tie), "holder": holder})


def _hand_row(facts: Facts, hand: HandOdds) -> Row:
    odds = facts.odds
    cells = {
        "rank": str(hand.rank),
        "hand": hand.name,
        "short": facts.ranker.hands[hand.rank].short or hand.name,
        "deals": f"{hand.deals:,}",
        "percent": odds.percent(hand),
        "odds": odds.one_in(hand),
    }
    return Row(cells)
