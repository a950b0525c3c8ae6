"""Directives for a game of ranked hands: its ranking, its odds, and what some cards make."""

from cardgen.core.diagnostics import InputError
from cardgen.core.units import length
from cardgen.proof.rule_checks import read_deal
from cardgen.proof.rule_results import RuleResults
from cardgen.proof.rule_wording import (
    ending_hands,
    hand_in_sentence,
    one_in_text,
    stand_in_sentences,
    wild_rule_text,
)
from cardgen.rules.examples import near_miss
from cardgen.rules.odds import Odds
from cardgen.rules.showdown import Cards
from cardgen.rulesheet.blocks import (
    Block,
    CompoundCell,
    TableBlock,
    TableCell,
    TextBlock,
    equally_wide,
    plain_row,
    plain_text,
)
from cardgen.rulesheet.directives.card_display import SYMBOL_SIZE, ExampleFigures
from cardgen.text.markup import Span

# In millimetres.
_EXAMPLE_WIDTH = 37


class HandDirectives:
    """The directives about ranked hands. A `width` is that of one card or symbol.

    The reason for each example that had to be replaced is added to `misfits`.
    """

    def __init__(
        self, results: RuleResults, examples: ExampleFigures, misfits: list[InputError]
    ) -> None:
        self._results, self._examples, self._misfits = results, examples, misfits
        self._say = results.translator

    def deals(self) -> str:
        return self._say.number(self._results.deal_count)

    def deal_size(self) -> str:
        return str(self._results.ranker.size)

    def rank(self, *name: str) -> str:
        return str(self._rank_named(" ".join(name)))

    def _rank_named(self, name: str) -> int:
        known = [hand.name for hand in self._results.ranker.hands]
        if (rank := self._results.find_rank(name)) is None:
            raise InputError("directive-hand-unknown", name=name, known=known)
        return rank

    def ending(self) -> str:
        if not (hands := ending_hands(self._results.ranker.hands, self._say)):
            raise InputError("game-length-endless")
        return hands

    def has_hand(self, *name: str) -> bool:
        """Tell whether the game has a hand, and some deal has that as its best."""
        rank = self._results.find_rank(" ".join(name))
        return rank is not None and bool(self._results.example(rank).groups)

    def has_ending(self) -> bool:
        return any(hand.ends_game for hand in self._results.hands)

    def has_odds(self) -> bool:
        return bool(self._results.hands and self._results.odds)

    def has_wild(self) -> bool:
        return bool(self._results.hands and self._results.wild_cards)

    def ranking(self, *, width: str = "") -> list[Block]:
        """Say which cards are wild and why any odds are missing, and then list the hands."""
        results, say, odds = self._results, self._say, self._results.odds
        examples = self._ranking_examples(width)
        rows = tuple(
            (
                plain_text(str(rank), bold=True),
                plain_text(results.hands[rank].name),
                examples.get(rank, plain_text("")),
                *([self._odds(odds, rank)] if odds else []),
            )
            for rank in results.printed_ranks
        )
        columns = len(rows[0])
        headings = plain_row(map(say, ("rank", "set", "example", "deals")[:columns]))
        notes = [wild_rule_text(results.wild_cards, say)] if results.wild_cards else []
        notes += [] if odds else [say("no_odds")]
        table = TableBlock(headings, rows, ("center", "start", "start", "end")[:columns])
        return [*map(plain_text, notes), table]

    def _ranking_examples(self, width: str) -> dict[int, TableCell]:
        """Return the examples by rank. A symbol has a caption, but a picture needs a sentence."""
        every = map(self._results.example, range(len(self._results.hands)))
        hands = [hand for hand in every if hand.groups]
        figures = [self._examples.grouped(hand.groups, *self._sizes(width)) for hand in hands]
        if self._examples.uses_symbols or not figures:
            return {hand.rank: figure for hand, figure in zip(hands, figures, strict=True)}
        cells: dict[int, TableCell] = {}
        alike = equally_wide(figures, float(self._examples.right_to_left))
        for hand, figure in zip(hands, alike, strict=True):
            roles = " ".join(stand_in_sentences(hand.in_groups, self._say))
            cells[hand.rank] = CompoundCell((figure, plain_text(roles))) if roles else figure
        return cells

    def _sizes(self, width: str) -> tuple[float, float]:
        """Return the width of a card's picture and that of a symbol."""
        if width:
            return (max(length(width), 1),) * 2
        return _EXAMPLE_WIDTH / max(self._results.ranker.size, 4), SYMBOL_SIZE

    def _odds(self, odds: Odds, rank: int) -> TextBlock:
        hand = odds.hands[rank]
        ratio = one_in_text(hand, odds, self._say).replace(" ", "\xa0")
        return TextBlock((Span(f"{self._say.number(hand.deals)}\n", bold=True), Span(ratio)))

    def verdict(self, *cards: str, not_: str = "", width: str = "") -> list[Block]:
        """Show the best hand in some cards. `not` is a hand that they may be mistaken for."""
        ranker, say = self._results.ranker, self._say
        other = self._other_rank(not_) if not_ else None
        deal = read_deal(ranker, cards) if other is None else self._deal_short_of(other, cards)
        found = self._results.made_hand(deal)
        figure = self._examples.grouped(found.groups, *self._sizes(width), found.spare)
        hand = hand_in_sentence(ranker.hands[found.rank], say)
        sentences = (
            say("best_set_is", hand=hand, rank=found.rank),
            *stand_in_sentences(found.played, say),
        )
        denial = [] if other is None else [Span(f"{say('not_rank', rank=other)} ", bold=True)]
        return [figure, TextBlock((*denial, Span(" ".join(sentences))))]

    def _other_rank(self, typed: str) -> int:
        """Read a hand's name, or else its number."""
        ranks = [str(rank) for rank in range(len(self._results.ranker.hands))]
        if not typed.isdecimal() or self._results.find_rank(typed) is not None:
            return self._rank_named(typed)
        if typed not in ranks:
            raise InputError("directive-rank-unknown", rank=typed, highest=len(ranks) - 1)
        return int(typed)

    def _deal_short_of(self, rank: int, names: tuple[str, ...]) -> Cards:
        """Read cards that should not have a rank. If they no longer fit, find some that do."""
        ranker = self._results.ranker
        try:
            if ranker.rank(deal := read_deal(ranker, names)) != rank:
                return deal
            misfit = InputError("directive-rank-is-made", rank=rank)
        except InputError as error:
            misfit = error
        if not (deal := near_miss(ranker, rank, self._results.example_deal(rank))):
            raise misfit
        self._misfits.append(misfit)
        return deal
