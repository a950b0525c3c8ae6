"""Ask the rules engine about a game, and keep its answers."""

import json
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from math import comb
from typing import TypeVar

from cardgen.core import limits
from cardgen.core.diagnostics import Diagnostic, InputError, as_error, errors
from cardgen.core.memo import Memo
from cardgen.core.progress import Progress, unwatched
from cardgen.game.languages import Translator
from cardgen.game.model import Card, Game, count_copies, normalised_name
from cardgen.game.schema.rules import Hand, ShowdownRules, TrickRules
from cardgen.proof.rule_checks import check_rules, read_examples, within_search_limit
from cardgen.rules.examples import sample_deal
from cardgen.rules.game_length import EndlessGameError, TooManyDealsError, expected_rounds
from cardgen.rules.odds import QUICK_WORK, CountingPlan, HandOdds, Odds, count_odds, plan_count
from cardgen.rules.patterns import SearchTooLongError
from cardgen.rules.ranking import HandRanker, MadeHand, as_hand, high_cards, with_runs_in_order
from cardgen.rules.showdown import Cards
from cardgen.rules.tricks import CardChance, TrickCard, card_chances, trick_cards

T = TypeVar("T")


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
        self._own_examples: dict[int, Cards] = {}
        self._examples: dict[int, MadeHand] = {}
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
        lowest = [Hand(name=self.translator("no_set"))] if listed and listed[0].needs_cards else []
        return *lowest, *map(self._translated, listed)

    @property
    def printed_ranks(self) -> range:
        """The ranks for a table, from the highest. The lowest is left out if no deal has it."""
        lowest = 1 if (odds := self.odds) and not odds.hands[0].deals else 0
        return range(lowest, len(self.hands))[::-1]

    def _translated(self, hand: Hand) -> Hand:
        text = self.translator.text
        return hand.model_copy(
            update={"name": text(hand.name), "short": hand.short and text(hand.short)}
        )

    def find_rank(self, name: str) -> int | None:
        """Find a hand by its name or its short name, as written or translated, in any case."""
        listed = self.rules.ranking.hands if self.rules.ranking else ()
        written = enumerate(listed, len(self.hands) - len(listed))
        hands = [*written, *enumerate(self.hands)]
        names = [(n, hand.name) for n, hand in hands] + [(n, hand.short) for n, hand in hands]
        wanted = as_typed(name)
        return next((n for n, each in names if each and as_typed(each) == wanted), None)

    @cached_property
    def ranker(self) -> HandRanker:
        ranking = self._required_table(self.rules.ranking, "ranking", "shelldry")
        return HandRanker(ranking.model_copy(update={"hands": self.hands}), self.cards)

    @property
    def wild_cards(self) -> list[Card]:
        return [card for card in self.cards if card in self.ranker.wild.cards]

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
    def deal_count(self) -> int:
        return comb(count_copies(self.cards), self.ranker.size)

    @property
    def odds(self) -> Odds | None:
        """The odds, unless the game is too large to count."""
        try:
            return None if self._is_too_large else self._counted_odds()
        except SearchTooLongError:
            self._is_too_large = True
            return None

    @within_search_limit()
    def require_odds(self) -> Odds:
        return self._counted_odds()

    def _counted_odds(self) -> Odds:
        # Not a `cached_property`: Python 3.11 would lock it for all games while one count pauses.
        self._odds = self._odds or self._memo.result(
            "odds", self.ranker.fingerprint, self._count_odds
        )
        return self._odds

    def odds_notes(self) -> list[Diagnostic]:
        """Return a note if the game is too large to count. This itself counts nothing."""
        if not self.rules.ranking or errors(self.diagnostics) or not self._is_too_large:
            return []
        origin = self.rules.origin / "ranking" / "cards"
        return [Diagnostic.note("odds-left-out", origin, deals=self.deal_count)]

    @cached_property
    def _is_too_large(self) -> bool:
        work = self._memo.result("work", self.ranker.fingerprint, lambda: self._plan.work)
        return work > limits.HAND_CLASSES

    @cached_property
    def _plan(self) -> CountingPlan:
        return plan_count(self.ranker)

    def _count_odds(self) -> Odds:
        work, classes = self._plan
        if work > limits.HAND_CLASSES:
            error = InputError("odds-too-many-deals", classes=work, limit=limits.HAND_CLASSES)
            raise error.about(self.rules.origin / "ranking" / "cards")

        def count() -> Odds:
            return count_odds(self.ranker, classes(self._progress))

        def count_as_json() -> bytes:
            return json.dumps([(hand.deals, hand.example) for hand in count().hands]).encode()

        if work < QUICK_WORK:
            return count()
        stored = json.loads(
            self._host.cached("odds-2", self.ranker.fingerprint.encode(), count_as_json)
        )
        return Odds(
            tuple(
                HandOdds(rank, deals, tuple(example))
                for rank, (deals, example) in enumerate(stored)
            )
        )

    @within_search_limit()
    def made_hand(self, cards: Sequence[Card]) -> MadeHand:
        """Sort cards into their best hand, in the way that would win a tie."""
        ties = self.rules.showdown.ties if self.rules.showdown else ()
        rank = self.ranker.rank(cards)
        if column := next((tie.column for tie in ties if tie.rule == "high-cards"), None):
            hand = high_cards(self.ranker, rank, cards, column).hand
        else:
            hand = as_hand(self.ranker, rank, cards)
        return with_runs_in_order(self.ranker, hand)

    def example_deal(self, rank: int) -> Cards:
        """Return a whole deal in which a hand is the best, or no cards if none is found."""
        if odds := self.odds:
            return tuple(self.cards[at] for at in odds.hands[rank].example)
        with suppress(SearchTooLongError):
            return sample_deal(self.ranker, rank)
        return ()

    def example(self, rank: int) -> MadeHand:
        """Return the author's example of a hand if that is sound, or else the engine's.

        That of a hand which is never the best has no cards.
        """
        if rank not in self._examples:
            is_possible = not self.odds or self.odds.hands[rank].deals
            cards = is_possible and (self._own_examples.get(rank) or self.example_deal(rank))
            self._examples[rank] = self.made_hand(cards) if cards else MadeHand(rank, ())
        return self._examples[rank]

    @within_search_limit()
    def game_lengths(self) -> dict[int, Fraction]:
        try:
            return expected_rounds(self.ranker, self.showdown)
        except TooManyDealsError:
            raise InputError("game-length-too-many-deals") from None
        except EndlessGameError:
            raise InputError("game-length-endless") from None


def as_typed(name: str) -> str:
    """Return a name in any case, and with the dashes and apostrophes that a keyboard has."""
    return normalised_name(name).translate(str.maketrans("–—’", "--'"))
