"""Directives for a betting game: its players, its ties, its length and worked showdowns."""

from cardgen.core.diagnostics import InputError
from cardgen.game.languages import Translator
from cardgen.proof.rule_checks import is_fold, read_bets, read_round
from cardgen.proof.rule_results import RuleResults
from cardgen.proof.rule_wording import explain_verdict, name_players, tie_rule_text
from cardgen.rules.examples import sample_round
from cardgen.rules.showdown import BettingRound, ShowdownResult, settle
from cardgen.rulesheet.blocks import (
    Aside,
    Block,
    ListBlock,
    TableBlock,
    TableCell,
    TextBlock,
    plain_row,
    plain_text,
)
from cardgen.rulesheet.directives.card_display import ExampleFigures
from cardgen.text.markup import Span

# In millimetres.
_TABLE_WIDTH, _WIDEST_CARD = 72, 12
# Hands of more cards than this are too wide to stand side by side.
_MOST_IN_A_COLUMN = 4


class ShowdownDirectives:
    """The directives about showdowns, which the rules engine settles.

    The reason for each example that had to be replaced is added to `misfits`.
    """

    def __init__(
        self, results: RuleResults, examples: ExampleFigures, misfits: list[InputError]
    ) -> None:
        self._results, self._examples, self._misfits = results, examples, misfits
        self._say = results.translator

    def player_range(self) -> str:
        fewest, most = self._results.showdown.players
        return self._say("player_range", fewest=fewest, most=most)

    def ties(self) -> list[Block]:
        ranker, ties = self._results.ranker, self._results.showdown.ties
        rules = [tie_rule_text(ranker, tie, self._say) for tie in ties]
        return [ListBlock(tuple((plain_text(rule),) for rule in rules), 1)]

    def game_length(self) -> list[Block]:
        rounds, say = self._results.game_lengths(), self._say
        header = plain_row((say("players"), *rounds))
        row = plain_row((say("rounds"), *(say.number(float(mean), 1) for mean in rounds.values())))
        return [TableBlock(header, (row,), ("start", *["center"] * len(rounds)))]

    def showdown(
        self, *, hands: str, bets: str | None = None, centre: str = "", shows: str = ""
    ) -> list[Block]:
        """Show a round that the author has dealt. It `shows` a tie, if it must stay one."""
        if shows not in ("", "tie"):
            raise InputError("directive-shows-unknown", value=shows)
        ranker, rules, say = self._results.ranker, self._results.showdown, self._say
        round = self._round(hands.split("/"), bets, centre, shows == "tie")
        verdict = settle(ranker, rules, round)
        explanation = explain_verdict(self._results, round, verdict)
        explanation += f" {_describe_payout(round, verdict, say)}" if any(round.bets) else ""
        if self._examples.uses_symbols or ranker.size - rules.centre > _MOST_IN_A_COLUMN:
            return [Aside((self._table_by_rows(round, verdict), plain_text(explanation)))]
        spans = Span(f"{say('example')}. ", bold=True), Span(explanation)
        return [Aside((self._table_by_columns(round, verdict), TextBlock(spans)))]

    def _round(self, hands: list[str], bets: str | None, centre: str, is_tie: bool) -> BettingRound:
        """Read a round. If its cards no longer fit, deal others to the same players and bets."""
        ranker, rules = self._results.ranker, self._results.showdown
        stakes = read_bets(rules, bets, len(hands))
        try:
            round = read_round(ranker, rules, centre, hands, bets)
            if not is_tie or len(settle(ranker, rules, round).best) > 1:
                return round
            self._misfits.append(InputError("example-is-no-tie"))
        except InputError as error:
            self._misfits.append(error)
        folds = list(map(is_fold, hands))
        return sample_round(ranker, rules, folds, stakes, is_tie, seed="/".join(hands))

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
    lines = [] if rank is None else [say("has_rank", rank=rank)]
    return plain_text("\n".join(lines + [money] * any(round.bets)), bold=seat in verdict.winners)
