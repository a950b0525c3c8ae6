"""Directives for a game of ranked hands: the ranking, and the verdict on some cards."""

from cardgen.core.diagnostics import worded_error
from cardgen.core.units import length
from cardgen.proof.rule_answers import RuleAnswers
from cardgen.proof.rule_wording import hand_in_sentence, one_in
from cardgen.proof.typed_showdown import read_deal
from cardgen.rules.odds import HandOdds
from cardgen.rules.ranking import best_set
from cardgen.rulesheet.blocks import Block, Figure, Table, Words, words
from cardgen.rulesheet.card_symbols import USUAL_SIZE
from cardgen.rulesheet.figures import Examples
from cardgen.text.markup import Span

_EXAMPLE_WIDTH = 37


class HandDirectives:
    """A `width` is that of one card or symbol. By default, an example suits a column."""

    def __init__(self, answers: RuleAnswers, examples: Examples) -> None:
        self._answers, self._examples, self._say = answers, examples, answers.wording

    def deals(self) -> str:
        return self._say.number(self._answers.odds.total)

    def ranking(self, *, width: str = "") -> list[Block]:
        rows = tuple(
            (
                words(str(hand.rank), bold=True),
                words(self._answers.hands[hand.rank].name),
                self._example(hand, width),
                self._odds(hand),
            )
            for hand in reversed(self._answers.odds.hands)
        )
        headings = tuple(words(self._say(key)) for key in ("rank", "set", "example", "deals"))
        return [Table(headings, rows, ("center", "start", "start", "end"))]

    def _example(self, hand: HandOdds, width: str) -> Figure | Words:
        groups = self._answers.example_groups(hand)
        return self._examples.grouped(groups, *self._sizes(width)) if groups else words("")

    def _sizes(self, width: str) -> tuple[float, float]:
        """Of a card's picture, and of a symbol."""
        if width:
            return (max(length(width), 1),) * 2
        return _EXAMPLE_WIDTH / max(self._answers.ranker.size, 4), USUAL_SIZE

    def _odds(self, hand: HandOdds) -> Words:
        ratio = one_in(hand, self._answers.odds, self._say).replace(" ", "\xa0")
        return Words((Span(f"{self._say.number(hand.deals)}\n", bold=True), Span(ratio)))

    def verdict(self, *cards: str, not_: str = "", width: str = "") -> list[Block]:
        """`not` is the rank that the cards may be mistaken for."""
        ranker, say = self._answers.ranker, self._say
        found = best_set(ranker, read_deal(ranker, cards))
        figure = self._examples.grouped(found.groups, *self._sizes(width), found.spare)
        hand = hand_in_sentence(ranker.hands[found.rank], say)
        told = Span(say("best_set_is", hand=hand, rank=found.rank))
        if not not_:
            return [figure, Words((told,))]
        denial = say("not_rank", rank=self._other_rank(not_, found.rank))
        return [figure, Words((Span(f"{denial} ", bold=True), told))]

    def _other_rank(self, typed: str, true: int) -> int:
        ranks = [str(rank) for rank in range(len(self._answers.hands))]
        if typed not in ranks:
            raise worded_error(f'there is no rank "{typed}"', f"Give one from 0 to {ranks[-1]}.")
        if int(typed) == true:
            raise worded_error(
                f"these cards do make rank {true}", "Choose others, or leave out not=."
            )
        return int(typed)
