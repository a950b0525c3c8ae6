"""Wild cards, forms, sums and high cards, as a user writes and reads them."""

from pathlib import Path

import pytest
from conftest import TITLE, answers_of, edit, printed, problems, run
from measure import text_of

CARDS = "name,value,count\nTwo,2,3\nFive,5,3\nKing,K,3\nJoker,,2\n"
PAIR = '{ name = "Pair", groups = [{ cards = 2, same = ["value"] }] }'
FOUR = '{ name = "Four", groups = [{ cards = 4, same = ["value"] }] }'
WILD = 'ranking.wild = { name = "Joker" }\n'
TIES = 'showdown = { players = [2, 2], ties = [{ rule = "high-cards", column = "value" }] }\n'
SYMBOLS = 'rulesheet.symbol = "dot"\nlayouts.dot.all = { type = "circle", fill = "red" }\n'


def game_of(make, hands, more="", cards=CARDS, size=4, layout=TITLE, rules=None):
    ranking = f"ranking.cards = {size}\nranking.hands = [{hands}]\n"
    return make(ranking + more + layout, cards, rules and {"rules.md": rules})


def sheet_of(game):
    run("build", game, "--only", "rules", "--strict", "--out", "out")
    return text_of(Path("out/rulesheet-a4.pdf"))


def test_an_example_has_a_wild_card_only_if_it_must_and_says_what_it_stands_for(make):
    game = game_of(make, f"{PAIR}, {FOUR}", WILD)
    _, pair, four = run("odds", game, "--json").json["hands"]
    assert "joker" not in pair["example"] and pair["played_as"] == pair["example"]
    kind = four["example"][0]
    assert (four["example"], four["played_as"]) == ([kind] * 3 + ["joker"], [kind] * 4)
    text = sheet_of(game)
    assert f"Joker stands for {kind.title()}." in text and "Joker is wild" in text


def test_a_verdict_and_a_showdown_say_what_a_wild_card_stands_for(make):
    rules = (
        "{{verdict five joker two}}\n\n{{showdown centre=two hands=joker,king,five/five,five,king}}"
    )
    ties = 'ranking.order.value = [2, 5, "K"]\n' + TIES
    text = sheet_of(game_of(make, PAIR, WILD + ties + SYMBOLS, rules=rules))
    assert "as Five" in text and "This counts as pair (rank 1). Joker stands for Five." in text
    assert "Player 1: Joker stands for King. The higher value decides: K beats 5." in text
    assert "bets" not in text


def test_a_layout_is_told_what_is_wild_and_what_it_stands_for(make):
    layout = """[layouts.face.all]
        type = "group"
        box = "safe"
        stack = "down"
        one = { type = "text", text = "{name}={stands_for}", repeat.over = "example-1" }
        two = { type = "text", text = "{wild}!", repeat.over = "ranking" }
        three = { type = "text", text = "wild", repeat = { over = "wilds", where.id = "{id}" } }
    """
    hand = FOUR.replace("}] }", '}], example = ["two", "joker", "two", "two"] }')
    first, *_, last = printed(game_of(make, hand, WILD, layout=layout))
    assert first == "Two= Two= Two= Joker=two Joker!" and last == f"{first} wild"


def test_a_hand_may_ask_for_the_wild_cards_themselves(make):
    jokers = '{ name = "Jokers", groups = [{ cards = 2, where.name = "Joker" }] }'
    odds = run("odds", game_of(make, f"{PAIR}, {jokers}", WILD, size=2), "--json").json
    assert [hand["count"] for hand in odds["hands"]] == [27, 9 + 18, 1]


def test_a_wild_cards_own_cells_need_fit_no_run_sum_or_tie(make):
    hands = '{ name = "Run", groups = [{ cards = 2, run = "n", sum.n = { at_most = 0 } }] }'
    ties = TIES.replace("value", "n")
    game = game_of(make, hands, WILD + ties, "name,n\na,-1\nb,0\nc,+1\nJoker,★", 2)
    assert [hand["count"] for hand in run("odds", game, "--json").json["hands"]] == [3, 3]


@pytest.mark.parametrize(
    ("hands", "more", "key", "said"),
    [
        (f"{PAIR}, {PAIR.replace('Pair', 'pair')}", "", "ranking.hands[2]", "forms = [{ groups"),
        (
            PAIR[:-1] + ", forms = [{ groups = [{ cards = 1 }] }] }",
            "",
            "ranking.hands[1]",
            "both groups and forms",
        ),
        (
            PAIR.replace('same = ["value"]', "sum.value = 7"),
            "",
            "ranking.hands[1]",
            'King, which has "K"',
        ),
        (
            PAIR.replace('same = ["value"]', "sum.valeu = 7"),
            "",
            "ranking.hands[1]",
            'no column "valeu"',
        ),
        (
            PAIR.replace('same = ["value"]', "sum.count = {}"),
            "",
            "ranking.hands[1]",
            "at_least = 17",
        ),
        (PAIR, 'ranking.wild.name = "Jokr"\n', "ranking.wild", 'Did you mean "Joker"?'),
        (PAIR, "ranking.wild.count.above = 0\n", "ranking.wild", "every card is wild"),
        (PAIR, TIES.replace(', column = "value"', ""), "showdown", "which column"),
        (PAIR, TIES, "showdown", "ranking.order.value"),
    ],
)
def test_a_slip_names_its_place_cause_and_remedy(make, hands, more, key, said):
    (found,) = problems(game_of(make, hands, more))
    assert found["key"] == key and said in f"{found['cause']} {found['remedy']}"


def test_many_wild_cards_in_a_sum_stay_within_the_limit_of_a_search(make):
    cards = "name,n,count\nJoker,,8\n" + "".join(f"c{n},{2 * n},1\n" for n in range(30))
    hands = (f'{{ name = "{n}", groups = [{{ cards = 8, sum.n = {n} }}] }}' for n in (230, 231))
    answers = answers_of(game_of(make, ", ".join(hands), WILD, cards, 8))
    assert answers.made_hand([answers.cards[0]] * 8).rank == 1


def test_a_hand_with_too_many_ways_to_try_leaves_out_the_odds_and_not_the_rules(make, monkeypatch):
    monkeypatch.setattr("cardgen.core.limits.HAND_SEARCH_STEPS", 3)
    game = game_of(make, f"{PAIR}, {FOUR}", WILD)
    assert "no odds" in sheet_of(game)
    assert "too many ways, over the limit of 3" in run("odds", game, status=1).err


def cards(hand):
    names = dict(
        zip(
            "AKQJTshdc",
            ["ace", "king", "queen", "jack", "10", "spades", "hearts", "diamonds", "clubs"],
            strict=True,
        )
    )
    return ",".join(f"{names.get(value, value)}-of-{names[suit]}" for value, suit in hand.split())


@pytest.mark.parametrize(
    ("first", "second", "winners", "why"),
    [
        ("As Ah 4c 3d 2s", "2h 2c Ks Qd Jc", [0], "A beats 2"),
        ("9s 9h Kc 7d 2s", "9c 9d Ks 7h 3c", [1], "3 beats 2"),
        ("As 2h 3c 4d 5s", "2c 3d 4s 5h 6c", [1], "6 beats 5"),
        ("As Kh Qc Jd Ts", "Ac 2d 3s 4h 5c", [0], "A beats 5"),
        ("As 2s 3s 4s 5s", "2h 3h 4h 5h 6h", [1], "6 beats 5"),
        ("3s 3h 3c As Ah", "4s 4h 4c 2s 2h", [1], "4 beats 3"),
        ("2s 2h Ks Kh 3c", "Qs Qh Js Jh Ac", [0], "K beats Q"),
        ("As 2s 3s 4s 7s", "Kh Qh Jh Th 8h", [0], "A beats K"),
        ("As Kh 9c 7d 2s", "Ah Ks 9d 7c 2h", [0, 1], "share the win"),
    ],
)
def test_pokers_showdowns(first, second, winners, why):
    result = run(
        "showdown", "poker", "--hand", cards(first), "--hand", cards(second), "--json"
    ).json
    assert result["winners"] == winners and why in result["reason"]


def test_with_seven_cards_only_the_best_five_break_a_tie():
    run("new", "holdem", "--from", "poker")
    edit(Path("holdem/game.toml"), "\ncards = 5", "\ncards = 7")
    edit(Path("holdem/game.toml"), "centre = 0", "centre = 5")
    hands = (f"--hand={cards(hand)}" for hand in ("2c 3d", "4c 5d", "Jc 2d"))
    table = "showdown", "holdem", "--json", "--centre", cards("As Ah Ks Qh 9c"), *hands
    assert run(*table[:-1]).json["winners"] == [0, 1] and run(*table).json["winners"] == [2]
