"""What the rules engine says about a game, worked out when it is first asked for."""

import json
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import TypeVar

from cardgen.core import limits
from cardgen.core.diagnostics import as_error, errors, worded_error
from cardgen.core.progress import Progress, unwatched
from cardgen.game.model import Card, Game
from cardgen.game.schema.rules import Hand, Showdown, Tricks
from cardgen.game.wording import Wording
from cardgen.proof.rule_checks import rule_diagnostics
from cardgen.proof.rule_examples import chosen_examples
from cardgen.rules.deal_classes import class_count, classes, families_of
from cardgen.rules.game_length import NeverEnds, TooManyDeals, expected_rounds
from cardgen.rules.odds import HandOdds, Odds, count_odds
from cardgen.rules.ranking import BestSet, Ranker, as_set
from cardgen.rules.tricks import Chance, TrickCard, chances, trick_cards

T = TypeVar("T")
_WORTH_CACHING = 5_000


class RuleAnswers:
    """Each answer raises a Fault if the game lacks those rules, or has an error in them."""

    def __init__(
        self,
        game: Game,
        cards: Sequence[Card],
        progress: Progress = unwatched,
        wording: Wording | None = None,
    ) -> None:
        rules, self._host = game.rules, game.host
        self.rules, self.cards, self._progress = rules, cards, progress
        self.wording = wording or Wording()
        self.diagnostics = tuple(rule_diagnostics(rules, cards))
        self._odds: Odds | None = None
        self._chosen: dict[int, BestSet] = {}
        listed = rules.ranking.hands if rules.ranking else ()
        if any(hand.example for hand in listed) and not errors(self.diagnostics):
            origin = rules.origin / "ranking" / "hands"
            self._chosen, stale = chosen_examples(self.ranker, len(listed), origin)
            self.diagnostics += tuple(stale)

    def _required_table(self, table: T | None, name: str, example: str) -> T:
        if broken := errors(self.diagnostics):
            raise as_error(broken[0])
        if table is None:
            remedy = f"Add a [{name}] table. `cardgen new DIR --from {example}` gives an example."
            raise worded_error(f"the game has no [{name}] rules", remedy)
        return table

    @cached_property
    def hands(self) -> tuple[Hand, ...]:
        """Lowest first, starting with a hand that every deal makes. Empty without a ranking."""
        listed = self.rules.ranking.hands if self.rules.ranking else ()
        lowest = [Hand(name=self.wording("no_set"))] if listed and listed[0].groups else []
        return *lowest, *map(self._in_language, listed)

    def _in_language(self, hand: Hand) -> Hand:
        text = self.wording.text
        return hand.model_copy(
            update={"name": text(hand.name), "short": hand.short and text(hand.short)}
        )

    @cached_property
    def ranker(self) -> Ranker:
        ranking = self._required_table(self.rules.ranking, "ranking", "shelldry")
        return Ranker(ranking.model_copy(update={"hands": self.hands}), self.cards)

    @property
    def showdown(self) -> Showdown:
        return self._required_table(self.rules.showdown, "showdown", "shelldry")

    @property
    def tricks(self) -> Tricks:
        return self._required_table(self.rules.tricks, "tricks", "duel")

    @cached_property
    def trick_cards(self) -> tuple[TrickCard, ...]:
        return trick_cards(self.tricks, self.cards)

    @cached_property
    def chances(self) -> dict[str, list[Chance]]:
        return chances(self.tricks, self.trick_cards)

    @property
    def odds(self) -> Odds:
        """No `cached_property`: Python 3.11 would lock it for all games while one count pauses."""
        self._odds = self._odds or self._counted_odds()
        return self._odds

    def _counted_odds(self) -> Odds:
        ranker, families = self.ranker, families_of(self.ranker)
        work = class_count(families, ranker.size)
        if work > limits.HAND_CLASSES:
            most = f"{limits.HAND_CLASSES:,}"
            cause = f"exact odds would take {work:,} classes of deal, over the limit of {most}"
            fault = worded_error(cause, "Deal fewer cards, or use fewer different ones.")
            raise fault.about(self.rules.origin / "ranking" / "cards", shared=True)

        def counted() -> Odds:
            deals = self._progress(classes(families, ranker.size), "Counting deals", work)
            return count_odds(ranker, deals)

        def to_store() -> bytes:
            return json.dumps([(hand.deals, hand.example) for hand in counted().hands]).encode()

        if work < _WORTH_CACHING:
            return counted()
        stored = json.loads(self._host.cached("odds-1", ranker.fingerprint().encode(), to_store))
        return Odds(
            tuple(
                HandOdds(rank, deals, tuple(example))
                for rank, (deals, example) in enumerate(stored)
            )
        )

    def example(self, hand: HandOdds) -> list[Card]:
        return [card for group in self.example_groups(hand) for card in group]

    def example_groups(self, hand: HandOdds) -> tuple[tuple[Card, ...], ...]:
        """The author's example if that is sound. There is none of a hand that is never the best."""
        if hand.deals and hand.rank in self._chosen:
            return self._chosen[hand.rank].groups
        return as_set(self.ranker, hand.rank, [self.cards[at] for at in hand.example]).groups

    def game_lengths(self) -> dict[int, Fraction]:
        try:
            return expected_rounds(self.ranker, self.showdown)
        except TooManyDeals:
            raise worded_error(
                "the game's length takes too long to count", "Leave it out."
            ) from None
        except NeverEnds:
            remedy = "Give a hand that can be made ends_game = true."
            raise worded_error("no deal ends the game", remedy) from None
