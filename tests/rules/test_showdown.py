import random
from fractions import Fraction
from itertools import combinations

import pytest
from conftest import TITLE, answers_of, run

from cardgen.rules.game_length import expected_rounds
from cardgen.rules.showdown import BettingRound, settle

ANSWERS = answers_of("shelldry")
CASES = [
    ("iron", "steel tin pewter/zinc zinc copper/brass tin bronze", "4,2,3", [0], [8, 0, 0], 1),
    ("tin", "tin tin zinc/iron steel brass/fold", "6,2,3", [0], [10, 0, 1], 0),
    ("iron", "steel tin atium/zinc brass copper", "2,2", [0], [4, 0], 0),
    ("iron", "zinc brass gold/steel tin copper", "2,2", [1], [0, 4], 0),
    ("iron", "steel tin copper/zinc brass tin", "2,2", [1], [0, 4], 0),
    ("atium", "iron steel tin/zinc brass copper/tin tin bronze", "1,5,7", [0, 1], [2, 8, 0], 3),
    ("iron", "zinc brass gold/steel tin copper/steel pewter zinc", "3,3,3", [1, 2], [0, 4, 4], 1),
    ("gold", "atium iron tin/zinc zinc zinc", "1,4", [0], [2, 0], 3),
    ("zinc", "fold/fold", "3,4", [], [1, 2], 4),
]


def showdown(centre, hands, *options, status=0):
    given = (f"--hand={hand.replace(' ', ',')}" for hand in hands.split("/"))
    return run("showdown", "--centre", centre, *given, *options, status=status)


@pytest.mark.slow
@pytest.mark.parametrize(("centre", "hands", "bets", "winners", "payouts", "to_pot"), CASES)
def test_cases(centre, hands, bets, winners, payouts, to_pot):
    verdict = showdown(centre, hands, "--bets", bets, "--json").json
    assert (verdict["winners"], verdict["payouts"], verdict["to_pot"]) == (winners, payouts, to_pot)
    assert verdict["ends_game"] is (centre == "gold")
    assert verdict["reason"] in showdown(centre, hands, "--bets", bets).out


def test_the_reason_names_the_tie_break():
    out = showdown("Iron", "zinc brass GOLD/steel tin copper", "--bets", "2,2").out
    assert "Gold in hand drops out of the tie. Player 2 wins." in out


def test_the_last_round_splits_the_pot_and_the_odd_clips_go_left():
    hands = "tin zinc copper/steel tin zinc/steel pewter brass/steel zinc bronze"
    verdict = showdown("iron", hands, "--last-round", "--pot", 32, "--json").json
    assert (verdict["from_pot"], verdict["ends_game"]) == ([0, 12, 10, 10], True)


def test_gold_and_atium_take_the_pot():
    verdict = showdown("gold", CASES[7][1], "--bets", "1,4", "--pot", 20, "--json").json
    assert verdict["from_pot"] == [23, 0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("centre", "hands", "options", "named"),
    [
        ("iron", "iron iron iron/iron tin tin", "--bets=1,1", "5 of Iron"),
        ("iron", "irn tin tin/fold", "--bets=1,1", 'no card "irn". Did you mean "iron"'),
        ("iron", "tin tin tin/fold", "--bets=1,1,1", "3 bets cannot be matched to 2 hands"),
        ("iron", "tin tin/fold", "--bets=1,1", '"tin,tin" has 2 cards'),
        ("iron", "tin tin tin/fold", "--bets=1,-1", '"-1" is not a whole number'),
        ("iron", "/".join(["fold"] * 7), "--json", "2 to 6 players"),
        ("iron", "tin tin tin/fold", "--last-round", "no betting and no folding"),
    ],
)
def test_an_impossible_deal_is_refused_by_name(centre, hands, options, named):
    assert named in showdown(centre, hands, options, status=2).err


@pytest.mark.slow
def test_no_clip_is_made_or_lost_and_seating_changes_nothing():
    lots = random.Random(1)
    deck = [card for card in ANSWERS.cards for _ in range(card.count)]
    for _ in range(3000):
        cards, count = lots.sample(deck, 19), lots.randint(2, 6)
        hands = [
            None if lots.random() < 0.2 else tuple(cards[3 * n : 3 * n + 3]) for n in range(count)
        ]
        bets, seats = [lots.randint(1, 12) for _ in hands], lots.sample(range(count), count)
        verdict = settle(
            ANSWERS.ranker, ANSWERS.showdown, BettingRound((cards[18],), hands, bets, pot=7)
        )
        assert sum(verdict.payouts) + verdict.to_pot == sum(bets) and verdict.to_pot >= 0
        assert all(0 <= paid <= 2 * bet for paid, bet in zip(verdict.payouts, bets, strict=True))
        assert sum(verdict.from_pot) == (7 + verdict.to_pot) * verdict.ends_game
        moved = BettingRound((cards[18],), [hands[s] for s in seats], [bets[s] for s in seats])
        other = settle(ANSWERS.ranker, ANSWERS.showdown, moved)
        assert list(other.payouts) == [verdict.payouts[s] for s in seats]
        assert sorted(seats[s] for s in other.winners) == list(verdict.winners)


def test_game_length():
    rounds = expected_rounds(ANSWERS.ranker, ANSWERS.showdown)
    assert [f"{float(n):.1f}" for n in rounds.values()] == ["46.8", "31.2", "23.4", "18.7", "15.6"]


def test_game_length_when_two_can_hold_the_ending_set(make):
    hands = '[{ name = "Pair", ends_game = true, groups = [{ cards = 2, same = ["name"] }] }]'
    rules = f"ranking = {{ cards = 2, hands = {hands} }}\nshowdown.players = [2, 2]\n"
    answers = answers_of(make(rules + TITLE, "name,count\nA,3\nB,2\nC,1"))
    deck = "AAABBC"
    deals = [
        (deck[c], deck[a], deck[b]) for c in range(6) for a, b in combinations({*range(6)} - {c}, 2)
    ]
    ending = sum(centre in held for centre, *held in deals)
    assert expected_rounds(answers.ranker, answers.showdown) == {2: Fraction(len(deals), ending)}
