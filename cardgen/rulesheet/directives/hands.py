"""Directives for a game of ranked hands."""

from cardgen.rules.game_length import expected_rounds
from cardgen.rules.showdown import Round, Verdict, players, read_round, settle
from cardgen.rulesheet.blocks import Aside, Block, Items, Table, TableCell, Words, words
from cardgen.rulesheet.directives.deck import Sources
from cardgen.rulesheet.figures import card_row
from cardgen.text.markup import Span
from cardgen.units import length

_EXAMPLE_WIDTH = 37
_TABLE_WIDTH = 72


def deals(sources: Sources) -> str:
    return f"{sources.facts.odds.total:,}"


def player_range(sources: Sources) -> str:
    return "{} to {}".format(*sources.facts.showdown.players)


def ranking(sources: Sources, *, width: str = "") -> list[Block]:
    """`width` is that of one card. By default, an example suits a column."""
    facts, odds = sources.facts, sources.facts.odds
    card = max(length(width), 1) if width else _EXAMPLE_WIDTH / max(facts.ranker.size, 4)
    rows = tuple(
        (
            words(str(hand.rank), bold=True),
            words(hand.name),
            card_row(sources.deck, facts.example(hand), card) if hand.deals else words(""),
            Words(
                (Span(f"{hand.deals:,}\n", bold=True), Span(odds.one_in(hand).replace(" ", "\xa0")))
            ),
        )
        for hand in reversed(odds.hands)
    )
    header = tuple(map(words, ("Rank", "Set", "Example", "Deals")))
    return [Table(header, rows, ("center", "left", "left", "right"))]


def ties(sources: Sources) -> list[Block]:
    return [Items(tuple((words(rule),) for rule in sources.facts.tie_rules()), 1)]


def game_length(sources: Sources) -> list[Block]:
    rounds = expected_rounds(sources.facts.ranker, sources.facts.showdown)
    header = words("Players"), *(words(str(count)) for count in rounds)
    row = words("Rounds"), *(words(f"{float(average):.1f}") for average in rounds.values())
    return [Table(header, (row,), ("left", *["center"] * len(rounds)))]


def showdown(sources: Sources, *, hands: str, bets: str, centre: str = "") -> list[Block]:
    """The deal is the author's; what comes of it is the engine's."""
    ranker, rules = sources.facts.ranker, sources.facts.showdown
    round = read_round(ranker, rules, centre, hands.split("/"), bets)
    verdict = settle(ranker, rules, round)
    groups = [round.centre, *round.hands][not round.centre :]
    width = min(12, _TABLE_WIDTH / sum(len(cards or "xx") for cards in groups))
    names = ["Centre", *(players([seat]) for seat in range(len(round.hands)))][not round.centre :]
    pictures = (
        card_row(sources.deck, cards, width) if cards else words("Folds") for cards in groups
    )
    results = [words("")] * bool(round.centre)
    results += [_outcome(round, verdict, seat) for seat in range(len(round.hands))]
    notes = (words(", ".join(card.name for card in cards or ())) for cards in groups)
    rows: tuple[tuple[TableCell, ...], ...] = (tuple(pictures), tuple(notes), tuple(results))
    table = Table(tuple(map(words, names)), rows, ("center",) * len(groups))
    rest = _sums(round, verdict)
    return [Aside((table, Words((Span("Example. ", bold=True), Span(f"{verdict.reason} {rest}")))))]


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
