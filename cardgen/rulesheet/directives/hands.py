"""Directives for a game of ranked hands."""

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
    def __init__(self, answers: RuleAnswers, drawn: DrawnDeck) -> None:
        self._answers, self._drawn = answers, drawn

    def deals(self) -> str:
        return f"{self._answers.odds.total:,}"

    def player_range(self) -> str:
        return "{} to {}".format(*self._answers.showdown.players)

    def ranking(self, *, width: str = "") -> list[Block]:
        """`width` is that of one card. By default, an example suits a column."""
        answers, odds = self._answers, self._answers.odds
        card = max(length(width), 1) if width else _EXAMPLE_WIDTH / max(answers.ranker.size, 4)
        rows = tuple(
            (
                words(str(hand.rank), bold=True),
                words(answers.hands[hand.rank].name),
                card_row(self._drawn, answers.example(hand), card) if hand.deals else words(""),
                Words(
                    (
                        Span(f"{hand.deals:,}\n", bold=True),
                        Span(one_in(hand, odds).replace(" ", "\xa0")),
                    )
                ),
            )
            for hand in reversed(odds.hands)
        )
        header = tuple(map(words, ("Rank", "Set", "Example", "Deals")))
        return [Table(header, rows, ("center", "left", "left", "right"))]

    def ties(self) -> list[Block]:
        rules = [tie_rule(self._answers.ranker, tie) for tie in self._answers.showdown.ties]
        return [Items(tuple((words(rule),) for rule in rules), 1)]

    def game_length(self) -> list[Block]:
        rounds = self._answers.game_lengths()
        header = words("Players"), *(words(str(count)) for count in rounds)
        row = words("Rounds"), *(words(f"{float(average):.1f}") for average in rounds.values())
        return [Table(header, (row,), ("left", *["center"] * len(rounds)))]

    def showdown(self, *, hands: str, bets: str, centre: str = "") -> list[Block]:
        """The deal is the author's; what comes of it is the engine's."""
        ranker, rules = self._answers.ranker, self._answers.showdown
        round = read_round(ranker, rules, centre, hands.split("/"), bets)
        verdict = settle(ranker, rules, round)
        groups = [round.centre, *round.hands][not round.centre :]
        width = min(12, _TABLE_WIDTH / sum(len(cards or "xx") for cards in groups))
        names = ["Centre", *(players([seat]) for seat in range(len(round.hands)))][
            not round.centre :
        ]
        pictures = (
            card_row(self._drawn, cards, width) if cards else words("Folds") for cards in groups
        )
        results = [words("")] * bool(round.centre)
        results += [_outcome(round, verdict, seat) for seat in range(len(round.hands))]
        notes = (words(", ".join(card.name for card in cards or ())) for cards in groups)
        rows: tuple[tuple[TableCell, ...], ...] = (tuple(pictures), tuple(notes), tuple(results))
        table = Table(tuple(map(words, names)), rows, ("center",) * len(groups))
        rest = _sums(round, verdict)
        return [
            Aside(
                (
                    table,
                    Words(
                        (Span("Example. ", bold=True), Span(f"{reason(ranker, verdict)} {rest}"))
                    ),
                )
            )
        ]


def _sums(round: Round, verdict: Verdict) -> str:
    own = sum(round.bets[seat] for seat in verdict.winners)
    gain = sum(verdict.payouts[seat] for seat in verdict.winners) - own
    left = f"That leaves {verdict.to_pot or 'nothing'} for the pot."
    if not verdict.winners:
        return left
    return f"The others leave {gain + verdict.to_pot} in the pool, of which {gain} is won. {left}"


def _outcome(round: Round, verdict: Verdict, seat: int) -> Words:
    rank = verdict.ranks[seat]
    money = f"bets\xa0{round.bets[seat]}, takes\xa0{verdict.payouts[seat]}"
    return words(money if rank is None else f"rank {rank}\n{money}", bold=seat in verdict.winners)
