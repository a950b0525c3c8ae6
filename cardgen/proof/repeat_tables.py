"""Give a deck's cards and the rules engine's answers as tables that layouts repeat over."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from types import MappingProxyType

from cardgen.game.model import Deck, Game, find_card
from cardgen.game.rows import Row
from cardgen.proof.rule_results import RuleResults
from cardgen.proof.rule_wording import (
    ending_hands,
    listed,
    one_in_text,
    percent_text,
    tie_rule_text,
)
from cardgen.rules.patterns import PlayedCard

_Table = Callable[[], Sequence[Row]]


class LazyRepeatTables(Mapping[str, Sequence[Row]]):
    """The tables that a layout can repeat over: its `cards`, any deck, and the rules' answers.

    A table is worked out only if a layout uses it. `more` are tables that are there already.
    """

    def __init__(
        self,
        game: Game,
        deck: Deck,
        rule_results: RuleResults,
        more: Mapping[str, Sequence[Row]] = MappingProxyType({}),
    ) -> None:
        # Where two have one name, the later wins.
        self._tables: dict[str, _Table] = {
            **_summary_tables(rule_results),
            **{each.name: partial(_card_rows, each) for each in game.decks},
            "cards": partial(_card_rows, deck),
            **dict(_rule_tables(rule_results)),
            **{name: partial(more.__getitem__, name) for name in more},
        }

    def __iter__(self) -> Iterator[str]:
        return iter(self._tables)

    def __len__(self) -> int:
        return len(self._tables)

    def __getitem__(self, name: str) -> Sequence[Row]:
        return self._tables[name]()


def _card_rows(deck: Deck) -> list[Row]:
    return [card.cells for card in deck.cards]


def _summary_tables(results: RuleResults) -> dict[str, _Table]:
    if not results.rules.ranking:
        return {}
    return {
        "ranking": lambda: [_ranking_row(results)],
        "wilds": lambda: [card.cells for card in results.wild_cards],
    }


def _rule_tables(results: RuleResults) -> Iterator[tuple[str, _Table]]:
    if not (ranking := results.rules.ranking):
        return
    yield "hands", lambda: hand_rows(results, results.printed_ranks)
    if results.rules.showdown:
        yield "ties", partial(_tie_rows, results)
    for rank, hand in enumerate(results.hands):
        yield f"example-{rank}", partial(_example_rows, results, rank, slice(None))
        yield f"groups-{rank}", partial(_group_rows, results, rank)
        for n in range(max(len(form.groups) for form in hand.all_forms) or ranking.cards):
            yield f"example-{rank}-{n + 1}", partial(_example_rows, results, rank, slice(n, n + 1))


def _ranking_row(results: RuleResults) -> Row:
    say = results.translator
    wild = listed([card.name for card in results.wild_cards], "both", say)
    return Row({"wild": wild, "ending": ending_hands(results.hands, say)})


def hand_rows(results: RuleResults, ranks: Iterable[int]) -> list[Row]:
    """Return a row for the hand of each rank. Odds that are not counted are blank."""
    odds, say, rows = results.odds, results.translator, []
    for rank in ranks:
        hand = results.hands[rank]
        cells = {
            "rank": str(rank),
            "hand_total": str(len(results.hands)),
            "hand": hand.name,
            "short": hand.short or hand.name,
            "deals": say.number(odds.hands[rank].deals) if odds else "",
            "percent": percent_text(odds.hands[rank], odds, say) if odds else "",
            "odds": one_in_text(odds.hands[rank], odds, say) if odds else "",
        }
        rows.append(Row(cells))
    return rows


def _group_rows(results: RuleResults, rank: int) -> list[Row]:
    groups = enumerate(results.example(rank).groups, 1)
    return [Row({"group": str(number), "size": str(len(cards))}) for number, cards in groups]


def _example_rows(results: RuleResults, rank: int, groups: slice) -> list[Row]:
    return [_played_row(card) for group in results.example(rank).groups[groups] for card in group]


def _played_row(played: PlayedCard) -> Row:
    role = Row({"stands_for": played.role.id if played.is_stand_in else ""})
    return role.updated(played.card.cells)


def _tie_rows(results: RuleResults) -> list[Row]:
    ranker, rows = results.ranker, []
    for step, tie in enumerate(results.showdown.ties, 1):
        cells = {
            "step": str(step),
            "tie": tie_rule_text(ranker, tie, results.translator),
            "holder": find_card(ranker.deck, tie.card or "").id if tie.has_holder else "",
            "tie_rule": tie.rule,
        }
        rows.append(Row(cells))
    return rows
