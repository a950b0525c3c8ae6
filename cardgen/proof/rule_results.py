"""Ask the rules engine about a game, and give its answers as tables that layouts repeat over."""

import json
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from types import MappingProxyType
from typing import TypeVar

from cardgen.core import limits
from cardgen.core.diagnostics import InputError, as_error, errors
from cardgen.core.memo import Memo
from cardgen.core.progress import Progress, unwatched
from cardgen.game.languages import Translator
from cardgen.game.model import Card, Game, find_card
from cardgen.game.rows import Row
from cardgen.game.schema.rules import Hand, ShowdownRules, TieBreak, TrickRules
from cardgen.proof.rule_checks import check_rules, read_examples
from cardgen.proof.rule_wording import one_in_text, percent_text, tie_rule_text
from cardgen.rules.game_length import EndlessGameError, TooManyDealsError, expected_rounds
from cardgen.rules.odds import (
    HandOdds,
    Odds,
    count_deal_classes,
    count_odds,
    deal_classes,
    deck_families,
)
from cardgen.rules.ranking import HandRanker, MadeHand, as_hand
from cardgen.rules.tricks import CardChance, TrickCard, card_chances, trick_cards

T = TypeVar("T")
# Fewer classes of deal than this are counted too quickly to be worth a file in the cache.
_WORTH_CACHING = 5_000


class RuleResults:
    """The rules engine's answers about a deck, each worked out when it is first needed.

    An answer raises InputError if the game lacks those rules, or has an error in them. The odds in
    a `memo` of an earlier version are not counted again.
    """

    def __init__(
        self,
        game: Game,
        cards: Sequence[Card],
        progress: Progress = unwatched,
        translator: Translator | None = None,
        memo: Memo | None = None,
    ) -> None:
        rules, self._host, self._memo = game.rules, game.host, memo or Memo()
        self.rules, self.cards, self._progress = rules, cards, progress
        self.translator = translator or Translator()
        self.diagnostics = tuple(check_rules(rules, cards))
        self._odds: Odds | None = None
        self._own_examples: dict[int, MadeHand] = {}
        listed = rules.ranking.hands if rules.ranking else ()
        if any(hand.example for hand in listed) and not errors(self.diagnostics):
            origin = rules.origin / "ranking" / "hands"
            self._own_examples, stale = read_examples(self.ranker, len(listed), origin)
            self.diagnostics += tuple(stale)

    def _required_table(self, table: T | None, name: str, example: str) -> T:
        if broken := errors(self.diagnostics):
            raise as_error(broken[0])
        if table is None:
            raise InputError("rules-table-missing", table=name, example=example)
        return table

    @cached_property
    def hands(self) -> tuple[Hand, ...]:
        """The hands from the lowest, which every deal makes. There are none without a ranking."""
        listed = self.rules.ranking.hands if self.rules.ranking else ()
        lowest = [Hand(name=self.translator("no_set"))] if listed and listed[0].groups else []
        return *lowest, *map(self._translated, listed)

    def _translated(self, hand: Hand) -> Hand:
        text = self.translator.text
        return hand.model_copy(
            update={"name": text(hand.name), "short": hand.short and text(hand.short)}
        )

    @cached_property
    def ranker(self) -> HandRanker:
        ranking = self._required_table(self.rules.ranking, "ranking", "shelldry")
        return HandRanker(ranking.model_copy(update={"hands": self.hands}), self.cards)

    @property
    def showdown(self) -> ShowdownRules:
        return self._required_table(self.rules.showdown, "showdown", "shelldry")

    @property
    def tricks(self) -> TrickRules:
        return self._required_table(self.rules.tricks, "tricks", "duel")

    @cached_property
    def trick_cards(self) -> tuple[TrickCard, ...]:
        return trick_cards(self.tricks, self.cards)

    @cached_property
    def chances(self) -> dict[str, list[CardChance]]:
        return card_chances(self.tricks, self.trick_cards)

    @property
    def odds(self) -> Odds:
        # Not a `cached_property`: Python 3.11 would lock it for all games while one count pauses.
        self._odds = self._odds or self._memo.result(
            "odds", self.ranker.fingerprint(), self._count_odds
        )
        return self._odds

    def _count_odds(self) -> Odds:
        ranker, families = self.ranker, deck_families(self.ranker)
        work = count_deal_classes(families, ranker.size)
        if work > limits.HAND_CLASSES:
            error = InputError("odds-too-many-deals", classes=work, limit=limits.HAND_CLASSES)
            raise error.about(self.rules.origin / "ranking" / "cards", shared=True)

        def count() -> Odds:
            deals = self._progress(deal_classes(families, ranker.size), "Counting deals", work)
            return count_odds(ranker, deals)

        def count_as_json() -> bytes:
            return json.dumps([(hand.deals, hand.example) for hand in count().hands]).encode()

        if work < _WORTH_CACHING:
            return count()
        stored = json.loads(
            self._host.cached("odds-1", ranker.fingerprint().encode(), count_as_json)
        )
        return Odds(
            tuple(
                HandOdds(rank, deals, tuple(example))
                for rank, (deals, example) in enumerate(stored)
            )
        )

    def example(self, hand: HandOdds) -> list[Card]:
        return [card for group in self.example_groups(hand) for card in group]

    def example_groups(self, hand: HandOdds) -> tuple[tuple[Card, ...], ...]:
        """Return the author's example of a hand if that is sound, or else the engine's.

        A hand that is never the best has none.
        """
        if hand.deals and hand.rank in self._own_examples:
            return self._own_examples[hand.rank].groups
        return as_hand(self.ranker, hand.rank, [self.cards[at] for at in hand.example]).groups

    def game_lengths(self) -> dict[int, Fraction]:
        try:
            return expected_rounds(self.ranker, self.showdown)
        except TooManyDealsError:
            raise InputError("game-length-too-many-deals") from None
        except EndlessGameError:
            raise InputError("game-length-endless") from None


class LazyRepeatTables(Mapping[str, Sequence[Row]]):
    """The tables that a layout can repeat over: a deck's `cards`, and the rules' answers.

    A table is worked out only if a layout uses it. `more` are tables that are there already.
    """

    def __init__(
        self,
        rule_results: RuleResults,
        cards: Sequence[Card],
        more: Mapping[str, Sequence[Row]] = MappingProxyType({}),
    ) -> None:
        self._more = more
        self._rule_results, self._cards, ranks = rule_results, cards, range(len(rule_results.hands))
        self._names = [
            "cards",
            *more,
            *["hands"] * bool(ranks),
            *["ties"] * bool(rule_results.rules.showdown),
        ]
        self._names += [f"{kind}-{rank}" for kind in ("example", "groups") for rank in ranks]
        dealt = rule_results.rules.ranking.cards if rule_results.rules.ranking else 0
        for rank, hand in enumerate(rule_results.hands):
            self._names += [f"example-{rank}-{n + 1}" for n in range(len(hand.groups) or dealt)]

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __getitem__(self, name: str) -> Sequence[Row]:
        rule_results = self._rule_results
        if name not in self._names:
            raise KeyError(name)
        if name in self._more:
            return self._more[name]
        if name == "cards":
            return [card.cells for card in self._cards]
        if name == "ties":
            ties = enumerate(rule_results.showdown.ties, 1)
            return [
                _tie_row(rule_results.ranker, step, tie, rule_results.translator)
                for step, tie in ties
            ]
        odds = rule_results.odds
        if name == "hands":
            return [
                _hand_row(rule_results.hands[each.rank], each, odds, rule_results.translator)
                for each in reversed(odds.hands)
            ]
        kind, rank, *wanted = name.split("-")
        groups = enumerate(rule_results.example_groups(odds.hands[int(rank)]), 1)
        if kind == "groups":
            return [Row({"group": str(n), "size": str(len(cards))}) for n, cards in groups]
        return [card.cells for n, cards in groups if wanted in ([], [str(n)]) for card in cards]


def _tie_row(ranker: HandRanker, step: int, tie: TieBreak, say: Translator) -> Row:
    has_holder = tie.rule != "own-set-wins"
    holder = find_card(ranker.deck, tie.card).id if has_holder and tie.card else ""
    return Row(
        {
            "step": str(step),
            "tie": tie_rule_text(ranker, tie, say),
            "holder": holder,
            "tie_rule": tie.rule,
        }
    )


def _hand_row(hand: Hand, hand_odds: HandOdds, odds: Odds, say: Translator) -> Row:
    cells = {
        "rank": str(hand_odds.rank),
        "hand": hand.name,
        "short": hand.short or hand.name,
        "deals": say.number(hand_odds.deals),
        "percent": percent_text(hand_odds, odds, say),
        "odds": one_in_text(hand_odds, odds, say),
    }
    return Row(cells)
