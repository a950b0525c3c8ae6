import random
from collections import Counter
from itertools import islice, permutations
from pathlib import Path

import numpy as np
import pytest
from conftest import answers_of, edit, run
from measure import difference, text_of
from PIL import Image

from cardgen.rules.tricks import TrickPosition, play_game, play_round, trick_points, trick_winner

ANSWERS = answers_of("duel")
RULES, DECK = ANSWERS.tricks, ANSWERS.trick_cards


def cards(text):
    named = {f"{pip.number}{pip.suit[0]}": pip for pip in DECK}
    return tuple(named[name] for name in text.split())


def in_order(hand, led, trump):
    return hand[0]


def play(first, second, pile, version="tricks", discards=""):
    table = TrickPosition((cards(first), cards(second)), cards(pile), cards(discards))
    return play_round(RULES, table, version, random.Random(0), in_order)


def test_all_pairs():
    pairs = list(permutations(DECK, 2))
    assert Counter(trick_winner(*pair, "clubs") for pair in pairs) == {0: 750, 1: 750, None: 60}
    scores = [trick_points(*pair) for pair in pairs if trick_winner(*pair, "clubs") == 0]
    assert (sum(scores), scores.count(0)) == (2145, 165)


def test_chances():
    odds = run("odds", "duel", "--json").json
    found = [tuple(odds[role][n].values())[1:] for role in ("trump", "plain") for n in (0, 4, 9)]
    trumps = [(30, 0, 9, 0), (34, 0, 5, 40), (39, 0, 0, 180)]
    assert found == [*trumps, (0, 2, 37, 0), (12, 2, 25, 30), (27, 2, 10, 135)]
    assert ["plain", "5", "12", "2", "25", "30"] in map(
        str.split, run("odds", "duel").out.split("\n")
    )


def test_uneven_suits_get_rows_of_their_own():
    run("new", "game", "--from", "duel")
    edit(Path("game/cards.csv"), "9 of clubs,clubs,9,9,black-suit\n", "")
    edit(Path("game/cards.csv"), "Ace of clubs,clubs", "Ace of clubs,Clubs")
    rows = run("odds", "game", "--json").json["trump"]
    assert [(row["name"], row["wins"]) for row in rows if row["name"][0] == "5"] == [
        ("5, if trumps are spades or hearts or diamonds", 33),
        ("5, if trumps are Clubs", 34),
    ]


def test_tricks_round():
    played = play("9s 4c 2h 8c", "1h 4d 3h 8d", "5s 6h 7s 10s 10c 10d")
    assert [(turn.leader, turn.winner) for turn in played.turns] == [(1, 1), (0, None), (1, 1)]
    assert played.after.hands == (cards("8c"), cards("8d 10s 10c"))
    assert (len(played.after.discards), played.after.picker, played.over) == (9, 1, False)


def test_points_round():
    played = play("9s 4c 2h 8c", "1h 4d 7h 8d", "5s 6h 7s 10s 10c 10d 10h", "points")
    assert [turn.score for turn in played.turns] == [0, 0, 5]
    assert (played.scores, played.winner) == ((0, 5), 1)
    assert set(played.after.hands[1]) >= set(cards("1h 7h"))


def test_hidden_trump_leads_by_number_and_is_never_shown_to_players():
    seen = []

    def watching(hand, led, trump):
        seen.append(trump)
        return hand[0]

    table = TrickPosition((cards("9s"), cards("1h")), cards("5s 6h 2h 3c"))
    played = play_round(RULES, table, "hidden-trump", random.Random(0), watching)
    assert seen == [None, None]
    assert (played.turns[0].leader, played.turns[0].winner, played.winner) == (0, 1, 1)


def test_a_tied_row_is_laid_again_and_two_empty_hands_draw():
    played = play("4s", "4c", "5s 6h 5c 2d 3d 9s")
    assert played.row == cards("2d 3d 9s")
    assert (played.over, played.winner) == (True, None)


def test_an_empty_pile_is_remade_from_the_discards():
    played = play("9s 2s", "1s 2c", "5s", discards="6h 7c 8c")
    assert set(played.row) < set(cards("5s 6h 7c 8c"))


@pytest.mark.parametrize("version", ["tricks", "points", "hidden-trump"])
def test_whole_games_end_and_lose_no_card(version):
    for seed in range(60):
        rounds = list(islice(play_game(RULES, DECK, version, seed), 500))
        assert rounds[-1].over
        for after in (played.after for played in rounds):
            assert Counter((*sum(after.hands, ()), *after.pile, *after.discards)) == Counter(DECK)


@pytest.mark.slow
@pytest.mark.parametrize("size", ["standard", "round"])
def test_the_back_is_the_same_either_way_up(size):
    run("export", "png", "duel", "--size", size, "--out", "out", "--dpi", 200)
    (back,) = (Image.open(path).convert("RGB") for path in Path("out/backs").iterdir())
    assert len(list(Path("out/fronts").iterdir())) == 40
    assert difference(back, back.rotate(180)) < 2.5


@pytest.mark.slow
def test_each_face_shows_its_number_of_pips():
    run("export", "png", "duel", "--out", "out", "--dpi", 100)
    hearts = [Image.open(path) for path in sorted(Path("out/fronts").glob("*hearts*"))]
    middles = (np.asarray(face.crop((62, 30, 188, 320)), int) for face in hearts[1:])
    areas = [((pixels[..., 0] - pixels[..., 1]) > 100).sum() for pixels in middles]
    assert [round(2 * area / areas[0]) for area in areas] == list(range(2, 11))


def printed_by(directive):
    if not Path("game").exists():
        run("new", "game", "--from", "duel")
    Path("game/rules.md").write_text(directive, encoding="utf-8")
    run("rules", "game", "--out", "out")
    return text_of("out/rulesheet-a4.pdf")


def test_the_chances_are_printed():
    text = printed_by("{{chances}}")
    assert "5 12 2 25 30" in text and "5 34 0 5 40" in text


@pytest.mark.slow
def test_which_wins_has_points_only_for_that_version():
    assert "Winner Points" in printed_by("{{which-wins}}")
    assert "Points" not in printed_by("{{which-wins version=tricks}}")
    Path("game/rules.md").write_text("{{which-wins version=trick}}", encoding="utf-8")
    assert 'Did you mean "tricks"' in run("rules", "game", "--out", "out", status=1).err


@pytest.mark.slow
def test_a_seed_chooses_the_examples_of_which_wins():
    first, again, other = (printed_by(f"{{{{which-wins seed={n}}}}}") for n in (1, 1, 2))
    assert first == again != other
