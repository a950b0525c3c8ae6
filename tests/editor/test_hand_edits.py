"""Hands, showdowns and tricks are made and changed in the studio, and the engine follows."""

import tomllib
from math import comb

import pytest
from conftest import TITLE, problems, run
from measure import text_of
from open_game import EditDriver, OpenGame, bring_back, files_in, preview_of

from cardgen.core.diagnostics import InputError

CARDS = "name,suit,value,points\n" + "".join(
    f"{value} of {suit},{suit},{value},{points}\n"
    for suit in ("suns", "moons", "stars")
    for points, value in enumerate(("2", "3", "4", "J", "K"), 1)
)
RANKING = """
[ranking]
cards = 3
order.value = [2, 3, 4, "J", "K"]

[[ranking.hands]]
name = "Nothing"

# The commonest.
[[ranking.hands]]
name = "One pair"
short = "Pair"
groups = [{ cards = 2, same = ["value"] }] # any two

[[ranking.hands]]
name = "Flush"
groups = [{ cards = 3, same = ["suit"] }]

[showdown]
centre = 1
players = [2, 4]
ties = [{ rule = "high-cards", column = "value" }]

[languages.de.texts]
Nothing = "Nichts"
"One pair" = "Ein Paar" # not Zwilling
Pair = "Paar"
Flush = "Farbe"
value = "Wert"
"""
RULES = """Rank {{rank "one PAIR"}}, {{rank One pair}} or {{rank Pair}}, but not \\{{rank "One pair"}}.

::: if hand "One pair"
{{verdict 2-of-suns 3-of-moons k-of-stars not=“One pair”}}
:::

Flushes are rank {{rank Flush}}.
"""
GERMAN = 'Rang {{rank "One pair"}} oder {{rank "Ein Paar"}}.\n'


@pytest.fixture
def game(make):
    return make(TITLE + RANKING, CARDS, {"rules.md": RULES, "rules.de.md": GERMAN})


def deals(game):
    return {hand["name"]: hand["count"] for hand in run("odds", game, "--json").json["hands"]}


def settings(game):
    return tomllib.loads((game / "game.toml").read_text("utf-8"))


def printed_rules(game, *options):
    run("rules", game, "--out", "out", "--replace", *options)
    return " ".join(text_of("out/rulesheet-a4.pdf").split())


def test_each_suggested_hand_can_be_made_and_the_first_starts_a_ranking(make):
    studio = OpenGame(game := make(TITLE, CARDS))
    suggested = studio("hands")["suggested"]["hands"]
    assert {"Pair", "Full house", "Run", "Flush", "High total"} < {h["name"] for h in suggested}
    for hand in suggested:
        studio.edit("add_hand", hand=hand)
        assert deals(game)[hand["name"]] > 0 and not problems(game)
        studio.edit("delete_hand", hand=hand["name"])
        assert "ranking" not in settings(game)


def test_a_new_hand_goes_below_larger_ones_and_its_run_gets_an_order(make):
    edit = EditDriver(game := make(TITLE, CARDS))
    edit("add_hand", hand={"name": "Run", "groups": [{"cards": 5, "run": "value"}]})
    for _ in range(2):
        edit("add_hand", hand={"name": "Pair", "groups": [{"cards": 2, "same": ["value"]}]})
    assert settings(game)["ranking"]["order"] == {"value": [2, 3, 4, "J", "K"]}
    assert deals(game) == {"No set": 0, "Pair": 0, "Pair 2": comb(15, 5) - 3**5, "Run": 3**5}
    edit("name_lowest_hand", name="Rubbish")
    assert next(iter(deals(game))) == "Rubbish"


def test_a_change_touches_one_line_and_the_odds_follow(game):
    changes = [[["groups", 0, "cards"], 3]]
    assert EditDriver(game)("change_hand", hand="One pair", changes=changes) == [
        '- groups = [{ cards = 2, same = ["value"] }] # any two',
        '+ groups = [{ cards = 3, same = ["value"] }] # any two',
    ]
    odds = OpenGame(game)("odds")["hands"]["One pair"]
    assert odds["odds"] == "1 in 91" and deals(game)["One pair"] == 5
    assert len({card["name"][0] for card in odds["example"][0]}) == 1


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ([[["groups", 0, "cards"], 4]], "It takes 4 cards, and a deal has only 3"),
        ([[["groups", 0, "same"], ["name"]]], "No cards of this deck make it"),
        ([[["groups", 0], {"cards": 3, "same": ["suit"]}]], "a higher hand, such as “Flush”"),
    ],
)
def test_a_hand_that_never_counts_says_why(game, changes, words):
    studio = OpenGame(game)
    studio.edit("change_hand", hand="One pair", changes=changes)
    assert words in studio("odds")["hands"]["One pair"]["advice"]


@pytest.mark.parametrize(
    ("name", "values", "words"),
    [
        ("change_hand", {"changes": [[["groups", 0, "sum", "suit"], 5]]}, "a sum cannot add"),
        ("change_hand", {"changes": [[["groups", 7, "cards"], 1]]}, "changed meanwhile"),
        ("rename_hand", {"name": " flush"}, "another hand is called"),
        ("rename_hand", {"name": "a = b"}, "with = in its name"),
        ("set_short_name", {"text": "Flush"}, "another hand is called"),
        ("set_rule", {"table": "ranking", "path": ["cards"], "value": 8}, "a full table takes"),
        ("set_rule", {"table": "ranking", "path": ["order", "value"], "value": [2]}, "how high"),
    ],
)
def test_what_would_break_the_rules_is_refused(game, name, values, words):
    before, more = files_in(game), {"what": ""} if name == "set_rule" else {"hand": "One pair"}
    with pytest.raises(InputError) as refused:
        OpenGame(game).edit(name, **values, **more)
    assert words in refused.value.message.text("studio") and files_in(game) == before


def test_a_new_name_is_followed_in_every_language(game):
    english, german = printed_rules(game), printed_rules(game, "--language", "de")
    edit = EditDriver(game)
    assert '+ Twins = "Ein Paar" # not Zwilling' in edit(
        "rename_hand", hand="One pair", name="Twins"
    )
    edit("set_short_name", hand="Twins", text="Two")
    edit("set_short_name", hand="Twins", text="")
    assert (game / "rules.md").read_text("utf-8").count("One pair") == 1 and not problems(game)
    assert (printed_rules(game), printed_rules(game, "--language", "de")) == (english, german)
    assert "Paar" not in settings(game)["languages"]["de"]["texts"].values()


def test_a_new_name_is_followed_into_a_layouts_condition(make):
    badge = '[layouts.face.badge]\ntype = "text"\ntext = "{hand}"\nbox = "safe"\n'
    repeat = 'repeat = { over = "hands", where.hand = "Flush" }\n'
    edit = EditDriver(make(TITLE + badge + repeat + RANKING, CARDS))
    edit("rename_hand", hand="Flush", name="Suited")
    assert edit.settings()["layouts"]["face"]["badge"]["repeat"]["where"] == {"hand": "Suited"}
    with pytest.raises(InputError, match="“badge” of the layout “face”"):
        edit("remove_rules", table="ranking")


def test_a_deleted_hand_is_missed_by_the_rules_and_comes_back_whole(game):
    before, studio = settings(game), OpenGame(game)
    told = studio.edit("delete_hand", hand="One pair")["diagnostics"]
    assert [each["cause"] for each in told] == [
        "the rules in rules.md still name “One pair”, on line 1",
        "the rules in rules.de.md still name “One pair”, on line 1",
        "the rules in rules.md have a passage about “One pair”",
    ]
    assert "Pair" not in settings(game)["languages"]["de"]["texts"]
    bring_back(game, "One pair")
    assert settings(game) == before


def test_a_ranking_takes_its_showdown_to_the_bin_and_back(game):
    before = settings(game)
    told = OpenGame(game).edit("remove_rules", table="ranking")["diagnostics"]
    assert "lines 1, 4, 7" in " ".join(each["text"] for each in told)
    assert not {"ranking", "showdown"} & settings(game).keys()
    bring_back(game, "ranking")
    assert settings(game) == before


def test_a_duplicate_takes_no_deal_from_its_original(game):
    before = deals(game)
    EditDriver(game)("duplicate_hand", hand="One pair")
    assert deals(game) == before | {"One pair 2": 0}


def test_a_suggested_showdown_and_trick_game_work(make):
    studio = OpenGame(game := make(TITLE, CARDS))
    suggested = studio("hands")["suggested"]
    studio.edit("set_rule", table="tricks", path=[], value=suggested["tricks"], what="")
    assert run("odds", game, "--json").json["others"] == 14
    studio.edit("add_hand", hand=suggested["hands"][0])
    studio.edit("set_rule", table="showdown", path=[], value=suggested["showdown"], what="")
    assert settings(game)["showdown"]["players"] == [2, 3] and not problems(game)


def names(cards):
    return [card["name"] for card in cards]


def test_a_deal_counts_copies_and_keeps_its_cards_when_one_is_drawn(make):
    preview = preview_of(make(TITLE, "name,count\nA,3\nB,1\nC,2\n"))
    four, whole = (preview.handle("deal", {"seed": "x", "cards": n}) for n in ("4", "99"))
    assert sorted(names(whole["held"][0])) == list("AAABCC") and whole["left"] == 0
    assert whole["held"][0][:4] == four["held"][0] and "made" not in four
    shuffles = (preview.handle("deal", {"seed": str(seed)})["held"][0] for seed in range(9))
    assert len({tuple(names(cards)) for cards in shuffles}) > 4


@pytest.mark.parametrize("seed", "abcd")
def test_a_dealt_showdown_is_settled_as_the_command_settles_it(game, seed):
    deal = OpenGame(game)("deal", seed=seed, players="4")
    hands = [word for cards in deal["held"] for word in ("--hand", ",".join(names(cards)))]
    centre = deal["centre"][0]["name"]
    settled = run("showdown", game, "--centre", centre, *hands, "--json").json
    assert (list(deal["winners"]), deal["verdict"]) == (settled["winners"], settled["reason"])
    assert [hand["rank"] for hand in deal["made"]] == settled["ranks"]
