import re
import time
from pathlib import Path

import pytest
from conftest import TITLE, answers_of, edit, notes, problems, run
from measure import text_of

import cardgen
from cardgen.proof.rule_results import RuleResults
from cardgen.rules.deal_classes import count_deal_classes, deck_families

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
    assert [answers.example(rank).rank for rank in range(11)] == list(range(11))
    assert [answers.ranker.rank(answers.example_deal(n)) for n in range(11)] == list(range(11))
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


def changed_poker(cards):
    run("new", "mine", "--from", "poker")
    edit(Path("mine/game.toml"), "\ncards = 5", f"\ncards = {cards}")
    return "mine"


@pytest.mark.slow
def test_seven_card_poker_gives_the_published_counts_within_a_minute_and_builds():
    game, start = changed_poker(7), time.process_time()
    assert counts(game) == [
        *(23_294_460, 58_627_800, 31_433_400, 6_461_620, 6_180_020),
        *(4_047_644, 3_473_184, 224_848, 37_260, 4_324),
    ]
    assert time.process_time() - start < 60
    run("build", game, "--only", "rules", "--strict", "--out", "out")
    text = text_of(Path("out/rulesheet-a4.pdf"))
    assert "58,627,800" in text and "133,784,560" in text and "Only the best 5 cards count" in text


def test_a_long_count_shows_its_progress_to_the_end():
    game, steps = cardgen.load("poker"), []

    def progress(items, label, total):
        steps.append((label, len(items := list(items)), total))
        return items

    RuleResults(game, game.cards, progress).require_odds()
    assert len(steps) == 5 and all("Counting" in label and n == total for label, n, total in steps)


def test_an_example_never_has_more_copies_of_a_card_than_the_deck(make):
    hands = '{ name = "Reds", groups = [{ cards = 3, where.hue = "red" }] }'
    game = ranked(make, hands, "name,hue\na,red\nb,red\nc,red\nd,blue", 3)
    assert sorted(run("odds", game, "--json").json["hands"][1]["example"]) == ["a", "b", "c"]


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


def test_a_game_that_is_too_large_prints_its_ranking_without_odds(make):
    cards = "name,n\n" + "".join(f"c{n},{n}\n" for n in range(300))
    ranking = 'cards = 7, hands = [{ name = "Run", groups = [{ cards = 3, run = "n" }] }]'
    face = 'layouts.face.all = { type = "text", text = "{hand}{odds}.", box = "safe", '
    face += 'repeat = { over = "hands", split = "down" } }'
    game = make(
        f'ranking = {{ {ranking} }}\nrulesheet.symbol = "dot"\nlayouts.dot = {{}}\n{face}', cards
    )
    assert [note["code"] for note in notes(game)] == ["odds-left-out"]
    run("build", game, "--strict", "--cards", "c0", "--out", "out")
    text = text_of(Path("out/rulesheet-a4.pdf"))
    assert "too many different deals to count" in text and "1 in" not in text
    run_of = sorted(map(int, re.search(r"Run c(\d+) c(\d+) c(\d+)", text).groups()))
    assert run_of == list(range(run_of[0], run_of[0] + 3))
    assert "Run. No set." in text_of(next(Path("out").glob("cards-*.pdf")))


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
