import random
import time
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest
from conftest import TITLE, answers_of, edit, problems, run

import cardgen
from cardgen.rules.odds import count_deal_classes, deal_classes, deck_families

SHELLDRY = [8192, 11520, 20352, 864, 2304, 960, 144, 8, 1024, 512, 496]
POKER = [4, 36, 624, 3744, 5108, 10200, 54912, 123552, 1098240, 1302540]


def counts(game):
    return [hand["count"] for hand in run("odds", game, "--json").json["hands"]]


def ranked(make, hands, cards, size=2):
    return make(f"ranking.cards = {size}\nranking.hands = [{hands}]\n{TITLE}", cards)


def test_shelldry_counts_and_examples():
    odds = run("odds", "--json").json
    assert (odds["total"], [hand["count"] for hand in odds["hands"]]) == (46376, SHELLDRY)
    answers = answers_of("shelldry")
    assert [answers.ranker.rank(answers.example(hand)) for hand in answers.odds.hands] == list(
        range(11)
    )
    assert cardgen.odds("shelldry") == odds


@pytest.mark.slow
def test_poker_gives_the_published_counts_and_caches_them(monkeypatch):
    assert counts("poker") == POKER[::-1]
    ranker = answers_of("poker").ranker
    assert count_deal_classes(deck_families(ranker), 5) == 134_459
    monkeypatch.setattr("cardgen.proof.rule_results.count_odds", None)
    run("new", "mine", "--from", "poker")
    edit(Path("mine/cards.csv"), "Ace of spades", "The big one")
    assert counts("mine") == POKER[::-1]
    assert len(list(Path("home/cache").iterdir())) == 1


def test_an_ace_is_high_or_low_but_a_run_does_not_wrap():
    ranker = answers_of("poker").ranker

    def rank(values):
        suits = zip(values.split(), ["spades", "hearts", "clubs", "clubs", "clubs"], strict=True)
        named = {(card.cells["value"], card.cells["suit"]): card for card in ranker.deck}
        return ranker.hands[ranker.rank([named[key] for key in suits])].name

    assert rank("A 2 3 4 5") == rank("10 J Q K A") == "Straight"
    assert rank("Q K A 2 3") == "High card"


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_classes_agree_with_counting_every_deal(make, seed):
    lots = random.Random(seed)
    even = lots.random() < 0.6
    rows = [
        f"{suit}{number},{suit},{number},{1 + (number == 1) if even else lots.randrange(3)}"
        for suit in ("a", "b", "c", "")
        for number in (1, 2, 3)
    ]
    tests = [
        'same = ["suit"]',
        'same = ["n"]',
        'differ = ["suit"]',
        'run = "n"',
        'where.suit = "a"',
    ]
    across = ["", ', same = ["suit"]', ', differ = ["n"]', ', differ = ["suit"]']

    def hand(name):
        groups = (
            f"{{ cards = {lots.randint(1, 3)}, {lots.choice(tests)} }}"
            for _ in range(lots.randint(1, 2))
        )
        return f'{{ name = "{name}", groups = [{", ".join(groups)}]{lots.choice(across)} }}'

    game = ranked(make, ", ".join(map(hand, "xyz")), "\n".join(["name,suit,n,count", *rows]), 4)
    ranker = answers_of(game).ranker
    deck = [card for card in ranker.deck for _ in range(card.count)]
    every = Counter(map(ranker.rank, combinations(deck, 4)))
    assert counts(game) == [every[rank] for rank in range(4)]
    families = deck_families(ranker)
    assert count_deal_classes(families, 4) == len(list(deal_classes(families, 4)))


def test_notes_on_a_hand_that_is_never_best_or_outranks_a_rarer_one(make):
    pair = 'groups = [{ cards = 2, same = ["name"] }]'
    hands = f'{{ name = "Hidden", {pair} }}, {{ name = "Pair", {pair} }}, '
    hands += '{ name = "Any B", groups = [{ cards = 1, where.name = "B" }] }'
    out = run("odds", ranked(make, hands, "name,count\nA,2\nB,3\n")).out
    assert '"Hidden" can never be the best hand' in out
    assert '"Any B" outranks the rarer "Pair" (1 deal against 9)' in out


def test_too_many_classes_are_refused_quickly(make):
    cards = "name,n\n" + "".join(f"c{n},{n}\n" for n in range(300))
    game = ranked(make, '{ name = "Run", groups = [{ cards = 3, run = "n" }] }', cards, 7)
    start = time.process_time()
    assert "over the limit of 1,000,000" in run("odds", game, status=1).err
    assert time.process_time() - start < 5


@pytest.mark.parametrize(
    ("group", "cause"),
    [
        ('same = ["nmae"]', 'no column "nmae"'),
        ('run = "name"', "cannot place the value"),
        ('where.name = "Onn"', 'no card has "Onn"'),
    ],
)
def test_a_slip_in_a_pattern_is_located(make, group, cause):
    game = ranked(
        make, f'{{ name = "X", groups = [{{ cards = 2, {group} }}] }}', "name,count\nOne,3"
    )
    first = problems(game)[0]
    assert cause in first["cause"] and first["key"] == "ranking.hands[1]"


def test_a_game_without_rules_has_no_odds(make):
    assert "has no [ranking] rules" in run("odds", make(), status=1).err


def test_numbers_run_however_they_are_padded(make):
    hands = '{ name = "Run", groups = [{ cards = 3, run = "n" }] }'
    assert counts(ranked(make, hands, "name,n\na,01\nb,02\nc,03\nd,07", 3)) == [3, 1]


def test_many_single_card_groups_are_matched_quickly(make):
    groups = ", ".join(["{ cards = 1 }"] * 8)
    cards = "name,count\n" + "".join(f"c{n},{1 + n % 2}\n" for n in range(8))
    start = time.process_time()
    game = ranked(make, f'{{ name = "All", groups = [{groups}], differ = ["name"] }}', cards, 8)
    assert counts(game) == [495 - 16, 16]
    assert time.process_time() - start < 20
