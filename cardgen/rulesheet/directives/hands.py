"""Directives for a game of ranked hands: its ranking, its odds and worked showdowns."""

from cardgen.core.diagnostics import InputError
from cardgen.core.units import length
from cardgen.game.languages import Translator
from cardgen.proof.rule_checks import read_deal, read_round
from cardgen.proof.rule_results import RuleResults
from cardgen.proof.rule_wording import (
    explain_verdict,
    hand_in_sentence,
    name_players,
    one_in_text,
    tie_rule_text,
)
from cardgen.rules.odds import HandOdds
from cardgen.rules.ranking import best_hand
from cardgen.rules.showdown import BettingRound, ShowdownResult, settle
from cardgen.rulesheet.blocks import (
    Aside,
    Block,
    Figure,
    ListBlock,
    TableBlock,
    TableCell,
    TextBlock,
    plain_row,
    plain_text,
)
from cardgen.rulesheet.directives.card_display import SYMBOL_SIZE, ExampleFigures
from cardgen.text.markup import Span

# In millimetres.
_EXAMPLE_WIDTH, _TABLE_WIDTH, _WIDEST_CARD = 37, 72, 12


class HandDirectives:
    """The directives about ranked hands and betting. A `width` is that of one card or symbol."""

    def __init__(self, rule_results: RuleResults, examples: ExampleFigures) -> None:
        self._rule_results, self._examples, self._say = (
            rule_results,
            examples,
            rule_results.translator,
        )

    def deals(self) -> str:
        return self._say.number(self._rule_results.odds.total)

    def ranking(self, *, width: str = "") -> list[Block]:
        rows = tuple(
            (
                plain_text(str(hand.rank), bold=True),
                plain_text(self._rule_results.hands[hand.rank].name),
                self._example(hand, width),
                self._odds(hand),
            )
            for hand in reversed(self._rule_results.odds.hands)
        )
        headings = plain_row(map(self._say, ("rank", "set", "example", "deals")))
        return [TableBlock(headings, rows, ("center", "start", "start", "end"))]

    def _example(self, hand: HandOdds, width: str) -> Figure | TextBlock:
        groups = self._rule_results.example_groups(hand)
        return self._examples.grouped(groups, *self._sizes(width)) if groups else plain_text("")

    def _sizes(self, width: str) -> tuple[float, float]:
        """Return the width of a card's picture and that of a symbol."""
        if width:
            return (max(length(width), 1),) * 2
        return _EXAMPLE_WIDTH / max(self._rule_results.ranker.size, 4), SYMBOL_SIZE

    def _odds(self, hand: HandOdds) -> TextBlock:
        ratio = one_in_text(hand, self._rule_results.odds, self._say).replace(" ", "\xa0")
        return TextBlock((Span(f"{self._say.number(hand.deals)}\n", bold=True), Span(ratio)))

    def verdict(self, *cards: str, not_: str = "", width: str = "") -> list[Block]:
        """Show the best hand in some cards. `not` is a rank that they may be mistaken for."""
        ranker, say = self._rule_results.ranker, self._say
        found = best_hand(ranker, read_deal(ranker, cards))
        figure = self._examples.grouped(found.groups, *self._sizes(width), found.spare)
        hand = hand_in_sentence(ranker.hands[found.rank], say)
        explanation = Span(say("best_set_is", hand=hand, rank=found.rank))
        if not not_:
            return [figure, TextBlock((explanation,))]
        denial = say("not_rank", rank=self._other_rank(not_, found.rank))
        return [figure, TextBlock((Span(f"{denial} ", bold=True), explanation))]

    def _other_rank(self, typed: str, actual: int) -> int:
        ranks = [str(rank) for rank in range(len(self._rule_results.hands))]
        if typed not in ranks:
            raise InputError("directive-rank-unknown", rank=typed, highest=len(ranks) - 1)
        if int(typed) == actual:
            raise InputError("directive-rank-is-made", rank=actual)
        return int(typed)

    def player_range(self) -> str:
        fewest, most = self._rule_results.showdown.players
        return self._say("player_range", fewest=fewest, most=most)

    def ties(self) -> list[Block]:
        ranker, ties = self._rule_results.ranker, self._rule_results.showdown.ties
        rules = [tie_rule_text(ranker, tie, self._say) for tie in ties]
        return [ListBlock(tuple((plain_text(rule),) for rule in rules), 1)]

    def game_length(self) -> list[Block]:
        rounds, say = self._rule_results.game_lengths(), self._say
        header = plain_row((say("players"), *rounds))
        row = plain_row((say("rounds"), *(say.number(float(mean), 1) for mean in rounds.values())))
        return [TableBlock(header, (row,), ("start", *["center"] * len(rounds)))]

    def showdown(self, *, hands: str, bets: str, centre: str = "") -> list[Block]:
        """Show a round that the author has dealt, as the rules engine settles it."""
        ranker, rules, say = self._rule_results.ranker, self._rule_results.showdown, self._say
        round = read_round(ranker, rules, centre, hands.split("/"), bets)
        verdict = settle(ranker, rules, round)
        explanation = explain_verdict(ranker, verdict, say)
        explanation += f" {_describe_payout(round, verdict, say)}"
        if self._examples.uses_symbols:
            return [Aside((self._table_by_rows(round, verdict), plain_text(explanation)))]
        spans = Span(f"{say('example')}. ", bold=True), Span(explanation)
        return [Aside((self._table_by_columns(round, verdict), TextBlock(spans)))]

    def _table_by_rows(self, round: BettingRound, verdict: ShowdownResult) -> TableBlock:
        """Put the hands one under another, since the captions of symbols cannot shrink."""
        say, show = self._say, self._examples.row
        rows: list[tuple[TableCell, ...]] = []
        if round.centre:
            centre = show(round.centre, _WIDEST_CARD)
            rows.append((plain_text(say("centre")), centre, plain_text("")))
        for seat, cards in enumerate(round.hands):
            who = plain_text(name_players([seat], say), bold=seat in verdict.winners)
            shown = show(cards, _WIDEST_CARD) if cards else plain_text(say("folds"))
            rows.append((who, shown, _outcome(round, verdict, seat, say)))
        header = plain_row(map(say, ("example", "cards_played", "result")))
        return TableBlock(header, tuple(rows), ("start", "start", "end"))

    def _table_by_columns(self, round: BettingRound, verdict: ShowdownResult) -> TableBlock:
        groups, say = [round.centre, *round.hands][not round.centre :], self._say
        width = min(_WIDEST_CARD, _TABLE_WIDTH / sum(len(cards or "xx") for cards in groups))
        names = [say("centre")] if round.centre else []
        names += (name_players([seat], say) for seat in range(len(round.hands)))
        pictures = (
            self._examples.row(cards, width) if cards else plain_text(say("folds"))
            for cards in groups
        )
        results = [plain_text("")] * bool(round.centre)
        results += [_outcome(round, verdict, seat, say) for seat in range(len(round.hands))]
        notes = (plain_text(", ".join(card.name for card in cards or ())) for cards in groups)
        rows: tuple[tuple[TableCell, ...], ...] = (tuple(pictures), tuple(notes), tuple(results))
        return TableBlock(plain_row(names), rows, ("center",) * len(groups))


def _describe_payout(round: BettingRound, verdict: ShowdownResult, say: Translator) -> str:
    left = say("pot_gains", amount=verdict.to_pot) if verdict.to_pot else say("pot_gains_nothing")
    if not verdict.winners:
        return left
    gain = sum(verdict.payouts[seat] - round.bets[seat] for seat in verdict.winners)
    won = say("pool_left", pool=gain + verdict.to_pot, won=gain, count=len(verdict.winners))
    return f"{won} {left}"


def _outcome(round: BettingRound, verdict: ShowdownResult, seat: int, say: Translator) -> TextBlock:
    rank = verdict.ranks[seat]
    money = say("bets_and_takes", bet=round.bets[seat], payout=verdict.payouts[seat])
    text = money if rank is None else f"{say('has_rank', rank=rank)}\n{money}"
    return plain_text(text, bold=seat in verdict.winners)
