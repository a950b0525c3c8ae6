"""Directives for a game of ranked hands."""

from collections.abc import Mapping

from cardgen.game.wording import Wording
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.proof.rule_answers import RuleAnswers
from cardgen.proof.rule_wording import one_in, players, reason, tie_rule
from cardgen.proof.typed_showdown import read_round
from cardgen.rules.showdown import Round, Verdict, settle
from cardgen.rulesheet.blocks import Aside, Block, Items, Table, TableCell, Words, words
from cardgen.rulesheet.figures import card_row
from cardgen.text.markup import Span
from cardgen.units import length

_EXAMPLE_WIDTH = 37
_TABLE_WIDTH = 72


class HandDirectives:
    def __init__(self, answers: RuleAnswers, drawn: Mapping[str, DrawnDeck]) -> None:
        self._answers, self._drawn, self._say = answers, drawn, answers.wording

    def deals(self) -> str:
        return self._say.number(self._answers.odds.total)

    def player_range(self) -> str:
        fewest, most = self._answers.showdown.players
        return self._say("player_range", fewest=fewest, most=most)

    def ranking(self, *, width: str = "") -> list[Block]:
        """`width` is that of one card. By default, an example suits a column."""
        answers, odds, say = self._answers, self._answers.odds, self._say
        card = max(length(width), 1) if width else _EXAMPLE_WIDTH / max(answers.ranker.size, 4)
        rows = tuple(
            (
                words(str(hand.rank), bold=True),
                words(answers.hands[hand.rank].name),
                card_row(self._drawn, answers.example(hand), card) if hand.deals else words(""),
                Words(
                    (
                        Span(f"{say.number(hand.deals)}\n", bold=True),
                        Span(one_in(hand, odds, say).replace(" ", "\xa0")),
                    )
                ),
            )
            for hand in reversed(odds.hands)
        )
        header = tuple(words(say(key)) for key in ("rank", "set", "example", "deals"))
        return [Table(header, rows, ("center", "left", "left", "right"))]

    def ties(self) -> list[Block]:
        ranker, ties = self._answers.ranker, self._answers.showdown.ties
        rules = [tie_rule(ranker, tie, self._say) for tie in ties]
        return [Items(tuple((words(rule),) for rule in rules), 1)]

    def game_length(self) -> list[Block]:
        rounds, say = self._answers.game_lengths(), self._say
        header = words(say("players")), *(words(str(count)) for count in rounds)
        row = (
            words(say("rounds")),
            *(words(say.number(float(average), 1)) for average in rounds.values()),
        )
        return [Table(header, (row,), ("left", *["center"] * len(rounds)))]

    def showdown(self, *, hands: str, bets: str, centre: str = "") -> list[Block]:
        """The deal is the author's; what comes of it is the engine's."""
        ranker, rules, say = self._answers.ranker, self._answers.showdown, self._say
        round = read_round(ranker, rules, centre, hands.split("/"), bets)
        verdict = settle(ranker, rules, round)
        groups = [round.centre, *round.hands][not round.centre :]
        width = min(12, _TABLE_WIDTH / sum(len(cards or "xx") for cards in groups))
        names = [say("centre")] if round.centre else []
        names += (players([seat], say) for seat in range(len(round.hands)))
        pictures = (
            card_row(self._drawn, cards, width) if cards else words(say("folds"))
            for cards in groups
        )
        results = [words("")] * bool(round.centre)
        results += [_outcome(round, verdict, seat, say) for seat in range(len(round.hands))]
        notes = (words(", ".join(card.name for card in cards or ())) for cards in groups)
        rows: tuple[tuple[TableCell, ...], ...] = (tuple(pictures), tuple(notes), tuple(results))
        table = Table(tuple(map(words, names)), rows, ("center",) * len(groups))
        told = Span(f"{reason(ranker, verdict, say)} {_sums(round, verdict, say)}")
        return [Aside((table, Words((Span(f"{say('example')}. ", bold=True), told))))]


def _sums(round: Round, verdict: Verdict, say: Wording) -> str:
    own = sum(round.bets[seat] for seat in verdict.winners)
    gain = sum(verdict.payouts[seat] for seat in verdict.winners) - own
    left = say("pot_gains", amount=verdict.to_pot) if verdict.to_pot else say("pot_gains_nothing")
    if not verdict.winners:
        return left
    return f"{say('pool_left', pool=gain + verdict.to_pot, won=gain)} {left}"


def _outcome(round: Round, verdict: Verdict, seat: int, say: Wording) -> Words:
    rank = verdict.ranks[seat]
    money = say("bets_and_takes", bet=round.bets[seat], payout=verdict.payouts[seat])
    text = money if rank is None else f"{say('has_rank', rank=rank)}\n{money}"
    return words(text, bold=seat in verdict.winners)
