"""Shelldry's rulesheet says what the engine does, and follows the deck."""

import re
from pathlib import Path

import pytest
from conftest import edit, notes, problems, run
from measure import letters, page_count, text_of


def sheet_of(game, *options):
    run("rules", game, "--out", "out", *options)
    return text_of(next(Path("out").glob("rulesheet-*.pdf")))


@pytest.fixture(scope="module")
def text(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rules")
    run("rules", "shelldry", "--paper", "a4", "--out", folder)
    return text_of(folder / "rulesheet-a4.pdf")


def test_a_hand_may_be_named_with_curly_quotes_a_plain_hyphen_or_its_short_name():
    run("new", "game", "--from", "shelldry")
    typed = 'Ranks {{rank “A metal-alloy pair”}} and {{rank "a realm, one of each"}}.'
    Path("game/rules.md").write_text(typed, "utf-8")
    assert "Ranks 2 and 9." in sheet_of("game")


def test_the_goal_comes_first_and_terms_before_their_use(text):
    order = ["most clips", "A pair is", "The pool is all", "stays in the pool", "The same pair"]
    places = [text.index(part) for part in order]
    assert places == sorted(places)
    assert "†" not in text and "cardgen" not in text


def test_the_examples_teach(text):
    assert re.search("That leaves (.*?) for the pot", text)[1] == "1"
    assert "Iron Steel Iron Tin" in text and "Not rank 9. This counts as a metal" in text


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_text_is_9_pt_or_more_on_one_sheet(paper):
    sheet_of("shelldry", "--paper", paper)
    pdf = f"out/rulesheet-{paper}.pdf"
    body = [char["size"] for char in letters(pdf, 1) if "Alegreya" in char["fontname"]]
    assert page_count(pdf) == 2 and min(body) > 8.99
    assert min(char["size"] for char in letters(pdf, 1)) > 6.99


@pytest.mark.slow
def test_new_metals_reach_the_gallery_the_counts_and_the_table():
    run("new", "game", "--from", "shelldry")
    with Path("game/cards.csv").open("a", encoding="utf-8") as file:
        file.write("Cadmium,iron,teal\nBendalloy,steel,crimson\n")
    text = sheet_of("game")
    assert "36 cards" in text and "1 each of Gold, Atium, Cadmium and Bendalloy" in text
    assert "Bendalloy 1" in text.partition("Metal Take Card")[2]
    assert page_count("out/rulesheet-a4.pdf") == 2
    run("rules", "game", "--format", "html", "--out", "out")
    html = Path("out/rulesheet.html").read_text("utf-8")
    assert 'Copper, Gold, Cadmium"' in html and 'Bronze, Atium, Bendalloy"' in html


@pytest.mark.slow
def test_an_example_that_the_deck_can_no_longer_make_is_only_a_note():
    run("new", "game", "--from", "shelldry")
    edit(Path("game/cards.csv"), "steel,sapphire,4", "steel,sapphire,3")
    assert not problems("game") and "Four of a kind" in notes("game")[0]["cause"]
    assert re.search(r"7 Four of a kind (\w+) \1 \1 \1", sheet_of("game"))[1] != "Steel"
