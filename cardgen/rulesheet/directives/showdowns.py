"""Directives for a betting game: its players, ties and length, and worked examples."""

from cardgen.game.wording import Wording
from cardgen.proof.rule_answers import RuleAnswers
from cardgen.proof.rule_wording import players, reason, tie_rule
from cardgen.proof.typed_showdown import read_round
from cardgen.rules.showdown import Round, Verdict, settle
from cardgen.rulesheet.blocks import Aside, Block, Items, Table, TableCell, Words, words
from cardgen.rulesheet.figures import Examples
from cardgen.text.markup import Span

_TABLE_WIDTH, _WIDEST_CARD = 72, 12


class ShowdownDirectives:
    def __init__(self, answers: RuleAnswers, examples: Examples) -> None:
        self._answers, self._examples, self._say = answers, examples, answers.wording

    def player_range(self) -> str:
        fewest, most = self._answers.showdown.players
        return self._say("player_range", fewest=fewest, most=most)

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
        return [Table(header, (row,), ("start", *["center"] * len(rounds)))]

    def showdown(self, *, hands: str, bets: str, centre: str = "") -> list[Block]:
        """The deal is the author's; what comes of it is the engine's."""
        ranker, rules, say = self._answers.ranker, self._answers.showdown, self._say
        round = read_round(ranker, rules, centre, hands.split("/"), bets)
        verdict = settle(ranker, rules, round)
        told = f"{reason(ranker, verdict, say)} {_sums(round, verdict, say)}"
        if self._examples.are_symbols:
            return [Aside((self._row_for_each(round, verdict), words(told)))]
        spans = Span(f"{say('example')}. ", bold=True), Span(told)
        return [Aside((self._column_for_each(round, verdict), Words(spans)))]

    def _row_for_each(self, round: Round, verdict: Verdict) -> Table:
        """Captions cannot shrink, so the hands go one under another."""
        say, show = self._say, self._examples.row
        rows: list[tuple[TableCell, ...]] = []
        if round.centre:
            rows.append((words(say("centre")), show(round.centre, _WIDEST_CARD), words("")))
        for seat, cards in enumerate(round.hands):
            who = words(players([seat], say), bold=seat in verdict.winners)
            shown = show(cards, _WIDEST_CARD) if cards else words(say("folds"))
            rows.append((who, shown, _outcome(round, verdict, seat, say)))
        header = tuple(words(say(key)) for key in ("example", "cards_played", "result"))
        return Table(header, tuple(rows), ("start", "start", "end"))

    def _column_for_each(self, round: Round, verdict: Verdict) -> Table:
        groups, say = [round.centre, *round.hands][not round.centre :], self._say
        width = min(_WIDEST_CARD, _TABLE_WIDTH / sum(len(cards or "xx") for cards in groups))
        names = [say("centre")] if round.centre else []
        names += (players([seat], say) for seat in range(len(round.hands)))
        pictures = (
            self._examples.row(cards, width) if cards else words(say("folds")) for cards in groups
        )
        results = [words("")] * bool(round.centre)
        results += [_outcome(round, verdict, seat, say) for seat in range(len(round.hands))]
        notes = (words(", ".join(card.name for card in cards or ())) for cards in groups)
        rows: tuple[tuple[TableCell, ...], ...] = (tuple(pictures), tuple(notes), tuple(results))
        return Table(tuple(map(words, names)), rows, ("center",) * len(groups))


def _sums(round: Round, verdict: Verdict, say: Wording) -> str:
    left = say("pot_gains", amount=verdict.to_pot) if verdict.to_pot else say("pot_gains_nothing")
    if not verdict.winners:
        return left
    gain = sum(verdict.payouts[seat] - round.bets[seat] for seat in verdict.winners)
    won = say("pool_left", pool=gain + verdict.to_pot, won=gain, count=len(verdict.winners))
    return f"{won} {left}"


def _outcome(round: Round, verdict: Verdict, seat: int, say: Wording) -> Words:
    rank = verdict.ranks[seat]
    money = say("bets_and_takes", bet=round.bets[seat], payout=verdict.payouts[seat])
    text = money if rank is None else f"{say('has_rank', rank=rank)}\n{money}"
    return words(text, bold=seat in verdict.winners)
