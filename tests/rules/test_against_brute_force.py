"""The engine agrees with a plain reading of the manual, tried on every deal of small games."""

import csv
import io
import json
import random
from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, permutations

import pytest
from conftest import TITLE, answers_of

from cardgen.core.progress import unwatched
from cardgen.rules.deal_classes import count_deal_classes, deal_classes, deck_families
from cardgen.rules.odds import count_odds
from cardgen.rules.showdown import BettingRound, settle
from cardgen.rules.stock_by_stock import StockByStock

pytestmark = pytest.mark.slow

GROUPS = [
    {},
    {"same": ["suit"]},
    {"same": ["suit"]},
    {"same": ["value"]},
    {"differ": ["suit"]},
    {"run": "value"},
    {"run": "value", "same": ["suit"]},
    {"where": {"suit": "a"}},
    {"where": {"points": {"at_least": 1}}, "differ": ["value"]},
    {"sum": {"points": 0}},
    {"sum": {"points": {"at_least": 2.5, "at_most": 4}}, "same": ["suit"]},
    {"sum": {"points": {"at_most": -1}}},
]
FORMS = [{}, {}, {"same": ["suit"]}, {"differ": ["value"]}, {"differ": ["suit"]}]
POINTS = {"A": "-1", "2": "2", "3": "0.5", "K": ""}
WILDS = [{}, {"name": "Joker"}, {"name": "Joker"}, {"value": "2"}, {"name": ["aK", "bK"]}]


class SmallGame:
    """A random game, and its rules read in the slowest and plainest way."""

    def __init__(self, seed):
        lots = self.lots = random.Random(seed)
        self.size, self.wild = lots.choice([3, 4, 4]), WILDS[seed % len(WILDS)]
        self.order = lots.choice([["A", "2", "3", "K", "A"], ["2", "3", "K", "A"]])
        self.best, self.centre = lots.choice([None, 2]), lots.randint(0, 1)
        is_even = lots.random() < 0.5
        rows = [
            (suit + value, suit, value, points, 1 if is_even else lots.choice([0, 1, 1, 2]))
            for suit in ("a", "b", lots.choice(["c", ""]))
            for value, points in POINTS.items()
        ]
        rows += [("Joker", "", "", "", lots.randint(1, 3))] * (self.wild == {"name": "Joker"})
        columns = "name", "suit", "value", "points", "count"
        self.cards = {row[0]: dict(zip(columns, row, strict=True)) for row in rows if row[-1]}
        self.hands = [[self._form() for _ in range(lots.choice([1, 1, 2]))] for _ in range(4)]
        self.plain_rank = cache(self.plain_rank)

    def _form(self):
        sizes = self.lots.choice([[2], [3], [3], [self.size], [1, 2], [2, self.size - 2]])
        groups = [{"cards": size, **self.lots.choice(GROUPS)} for size in sizes]
        return {"groups": groups, **self.lots.choice(FORMS)}

    def files(self):
        hands = [
            {"name": f"h{rank}", **(forms[0] if len(forms) == 1 else {"forms": forms})}
            for rank, forms in enumerate(self.hands, 1)
        ]
        ranking = {"cards": self.size, "wild": self.wild, "order": {"value": self.order}}
        tie = {"rule": "high-cards", "column": "value"} | ({"best": self.best} if self.best else {})
        showdown = {"centre": self.centre, "players": [2, 2], "ties": [tie]}
        tables = {"ranking": ranking | {"hands": hands}, "showdown": showdown}
        lines = (f"{k} = {json.dumps(v, separators=(', ', ' = '))}\n" for k, v in tables.items())
        writer = csv.DictWriter(table := io.StringIO(), next(iter(self.cards.values())))
        writer.writeheader()
        writer.writerows(self.cards.values())
        return "".join(lines) + TITLE, table.getvalue()

    def matches(self, name, where):
        def holds(cell, wanted):
            if isinstance(wanted, dict):
                return cell != "" and float(cell) >= wanted["at_least"]
            return cell in ([wanted] if isinstance(wanted, str) else wanted)

        return all(holds(self.cards[name][column], wanted) for column, wanted in where.items())

    def substitutions(self, deal):
        wild = [name for name in self.cards if self.wild and self.matches(name, self.wild)]
        roles = [name for name in self.cards if len(wild) > 1 or name not in wild]
        natural = [name for name in deal if name not in wild]
        for chosen in combinations_with_replacement(roles, len(deal) - len(natural)):
            yield tuple(sorted([*natural, *chosen]))

    def cells(self, names, column):
        return [self.cards[name][column] for name in names]

    def run_starts(self, names):
        values, size = self.cells(names, "value"), len(names)
        starts = range(len(self.order)) if len(set(values)) == size else ()
        return [low for low in starts if sorted(self.order[low : low + size]) == sorted(values)]

    def is_group(self, names, group):
        def adds_up(cells, wanted):
            ends = wanted if isinstance(wanted, dict) else {"at_least": wanted, "at_most": wanted}
            least, most = ends.get("at_least", -99), ends.get("at_most", 99)
            return all(cells) and least <= sum(map(float, cells)) <= most

        same = [self.cells(names, column) for column in group.get("same", [])]
        differ = [self.cells(names, column) for column in group.get("differ", [])]
        return (
            all(self.matches(name, group.get("where", {})) for name in names)
            and all(all(cells) and len(set(cells)) == 1 for cells in same)
            and all(all(cells) and len(set(cells)) == len(names) for cells in differ)
            and ("run" not in group or self.run_starts(names))
            and all(adds_up(self.cells(names, c), n) for c, n in group.get("sum", {}).items())
        )

    def fills(self, form, groups):
        if [len(names) for names in groups] != [group["cards"] for group in form["groups"]]:
            return False
        every = [name for names in groups for name in names]
        apart = [[set(self.cells(names, c)) for names in groups] for c in form.get("differ", [])]
        return (
            all(map(self.is_group, groups, form["groups"]))
            and self.is_group(every, {"same": form.get("same", [])})
            and all(sum(map(len, sets)) == len(set().union(*sets) - {""}) for sets in apart)
        )

    def ways(self, rank, deal):
        for form in self.hands[rank - 1] if rank else [{"groups": []}]:
            for in_order in set(permutations(deal)):
                rest = iter(in_order)
                groups = [[next(rest) for _ in range(each["cards"])] for each in form["groups"]]
                if self.fills(form, groups):
                    yield form, groups, list(rest)

    def plain_rank(self, deal):
        return next(rank for rank in (4, 3, 2, 1, 0) if next(self.ways(rank, deal), None))

    def rank(self, deal):
        return max(map(self.plain_rank, self.substitutions(deal)))

    def heights(self, names, group):
        if "run" in group:
            return [max(self.run_starts(names)) + n for n in reversed(range(len(names)))]
        places = {"": -1} | {value: place for place, value in enumerate(self.order)}
        return sorted((places[value] for value in self.cells(names, "value")), reverse=True)

    def strength(self, deal):
        rank, keys = self.rank(deal), []
        for cards in self.substitutions(deal):
            for form, groups, spare in self.ways(rank, cards):
                each = sorted(map(self.heights, groups, form["groups"]), key=lambda h: (len(h), h))
                keys.append([n for h in (*each[::-1], self.heights(spare, {})) for n in h])
        return rank, max(keys)[: self.best]


@pytest.fixture(params=range(60))
def game(request, make):
    game = SmallGame(request.param)
    game.answers = answers_of(make(*game.files()))
    game.copies = [card for card in game.answers.cards for _ in range(card.count)]
    return game


def names(cards):
    return [card.name for card in cards]


def test_both_ways_of_counting_agree_with_ranking_every_deal(game):
    ranker, families = game.answers.ranker, deck_families(game.answers.ranker)
    every = Counter(game.rank(names(deal)) for deal in combinations(game.copies, game.size))
    by_swapping = list(deal_classes(families, game.size))
    by_stocks = [StockByStock(ranker, column).classes(unwatched) for column in ("suit", "value")]
    assert count_deal_classes(families, game.size) == len(by_swapping)
    for classes in (by_swapping, *by_stocks):
        odds = count_odds(ranker, classes)
        assert [hand.deals for hand in odds.hands] == [every[rank] for rank in range(5)]
        for hand in (hand for hand in odds.hands if hand.deals):
            example = [ranker.deck[at] for at in hand.example]
            assert game.rank(names(example)) == hand.rank and Counter(example) <= Counter(
                game.copies
            )


def test_a_hand_is_shown_with_roles_that_make_it(game):
    for _ in range(40):
        deal = game.lots.sample(game.copies, game.size)
        made = game.answers.made_hand(deal)
        assert Counter(card for card, _ in made.played) == Counter(deal)
        roles = tuple(sorted(role.name for _, role in made.played))
        assert roles in game.substitutions(names(deal))
        assert made.rank == game.plain_rank(roles) == game.rank(names(deal))
        groups = [[role.name for _, role in group] for group in made.groups]
        orders = permutations(groups)
        forms = game.hands[made.rank - 1]
        assert not made.rank or any(game.fills(form, each) for each in orders for form in forms)


def test_high_cards_win_ties(game):
    own = game.size - game.centre
    for _ in range(60):
        cards = game.lots.sample(game.copies, 2 * own + game.centre)
        hands, centre = (tuple(cards[:own]), tuple(cards[own : 2 * own])), tuple(cards[2 * own :])
        strengths = [game.strength(names(hand + centre)) for hand in hands]
        result = settle(
            game.answers.ranker, game.answers.showdown, BettingRound(centre, hands, (0, 0))
        )
        assert list(result.winners) == [n for n in (0, 1) if strengths[n] == max(strengths)]
