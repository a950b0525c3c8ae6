"""The directives that teach: layouts, symbols, verdicts, the gallery, counts and headings."""

import re
from pathlib import Path

import pytest
from conftest import notes, problems, run
from measure import BLUE, GREEN, RED, extent, letters, render, text_of

PDF = "out/rulesheet-a4.pdf"
CARDS = "name,count,suit,hue\nAxe,3,x,red\nBow,3,x,blue\nCudgel,1,y,lime\n"
GAME = """
title = "Armoury"
layouts.face = {}
layouts.dot.all = { type = "rect", fill = "{hue}" }
layouts.map.all = { type = "rect", fill = "red" }
layouts.map.words = { type = "text", text = "{title} has {total}" }
showdown.players = [2, 2]

[ranking]
cards = 3
hands = [
  { name = "Nothing" },
  { name = "Twins", groups = [{ cards = 2, same = ["name"] }], example = ["axe", "cudgel", "axe"] },
  { name = "Triplets", groups = [{ cards = 3, same = ["name"] }], example = ["bow", "bow", "bow"] },
]
"""
SYMBOLS = '[rulesheet]\nsymbol = "dot"\n'


@pytest.fixture
def sheet(make):
    def sheet(markdown, more=""):
        game = make(GAME + more, CARDS, {"rules.md": markdown})
        run("build", game, "--only", "rules", "--strict", "--out", "out")
        return text_of(PDF)

    return sheet


def size_of(color):
    left, top, right, bottom = extent(render(PDF, 0, 8), color, 8)
    return pytest.approx((right - left, bottom - top), abs=0.3)


@pytest.mark.slow
def test_a_layout_is_drawn_at_its_size_with_the_games_facts(sheet):
    assert "Armoury has 7" in sheet("{{layout map width=60mm height=25mm}}")
    assert size_of(RED) == (60, 25)


@pytest.mark.slow
def test_a_layout_can_be_filled_from_a_card(sheet):
    sheet('{{layout dot width=20mm height=10mm card=bow alt="A blue bar"}}')
    assert size_of(BLUE) == (20, 10)
    run("rules", "game", "--format", "html", "--out", "out")
    assert 'aria-label="A blue bar"' in Path("out/rulesheet.html").read_text("utf-8")


def test_an_error_in_a_layout_is_reported_where_it_is_written(make):
    markdown = {"rules.md": "{{layout dot width=20mm height=10mm}}"}
    (found,) = problems(make(GAME, CARDS, markdown))
    assert (found["file"], found["line"]) == ("game.toml", 6) and "hue" in found["cause"]


@pytest.mark.slow
def test_examples_are_captioned_symbols_without_the_spare_cards(sheet):
    text = sheet("{{ranking}}", SYMBOLS)
    assert "Triplets Bow Bow Bow" in text and "Twins Axe Axe 24" in text
    captions = [char["size"] for char in letters(PDF) if char["text"] == "B"]
    assert captions == pytest.approx([7] * 4, abs=0.01)
    assert size_of(GREEN) == (7, 7)


def test_a_verdict_is_the_engines_and_its_spare_card_is_faint(sheet):
    text = sheet("{{verdict axe cudgel axe not=2}}", SYMBOLS)
    assert "Axe Axe Cudgel Not rank 2. This counts as twins (rank 1)." in text
    assert size_of((153, 255, 153)) == (7, 7)


def test_a_hand_is_named_in_any_case_with_or_without_quotes(sheet):
    text = sheet(
        'Rank {{rank "twins"}} loses to {{rank Triplets}}.\n\n{{verdict axe axe not=triplets}}'
    )
    assert "Rank 1 loses to 2." in text and "Not rank 2." in text


@pytest.mark.parametrize(
    ("directive", "why", "printed"),
    [
        ("verdict axe axe axe not=Triplets", "do make rank 2", "Not rank 2. This counts as twins"),
        ("verdict axe axe not=1", "do make rank 1", "Not rank 1. This counts as nothing"),
        ("verdict pike pike not=Triplets", 'no card "pike"', "Not rank 2. This counts as twins"),
        (
            "showdown centre=pike hands=axe,axe/fold bets=2,5",
            'no card "pike"',
            "Folds bets 5, takes 2",
        ),
        ("showdown centre=axe hands=axe,axe/bow,bow shows=tie", "do not tie", "tie with twins"),
    ],
)
def test_an_example_that_no_longer_fits_is_replaced_with_a_note(sheet, directive, why, printed):
    assert printed in sheet("Fine.\n\n{{" + directive + "}}", SYMBOLS)
    (note,) = notes("game")
    assert (note["code"], note["file"], note["line"]) == ("example-redealt", "rules.md", 3)
    assert why in note["cause"]


def test_cards_and_values_are_listed_from_the_table(make):
    cards = "name,kind,n\nAxe,blade,10\nBow,ranged,9\nCudgel,,2\nDirk,Blade,9\n"
    markdown = (
        '{{names kind=blade}}; {{names kind=""}}; {{names kind=blade n=9}}; {{names kind=magic}}; '
        "{{names by=kind}}; {{values kind}}; {{values n by=n}}."
    )
    run(
        "build",
        make(cards=cards, files={"rules.md": markdown}),
        "--only",
        "rules",
        "--strict",
        "--out",
        "out",
    )
    assert (
        "Axe and Dirk; Cudgel; Dirk; none; blade (Axe and Dirk), and ranged (Bow); "
        "blade and ranged; 2, 9 and 10."
    ) in text_of(PDF)


def test_a_part_of_the_rules_is_kept_only_if_its_condition_holds(sheet):
    conditions = (
        'hand "Twins"',
        "hand Quads",
        "cards name=bow",
        "cards name=pike",
        "odds",
        "wild",
        "ending",
    )
    parts = (f"::: if {each}\nPart{number}.\n:::\n" for number, each in enumerate(conditions))
    text = sheet("\n".join(parts) + "\n::: if hand Quads\n{{rank Quads}}\n:::")
    assert re.findall(r"Part(\d)", text) == ["0", "2", "4"]


def test_an_unknown_condition_is_an_error_on_its_line(make):
    (found,) = problems(make(GAME, CARDS, {"rules.md": "Fine.\n\n::: if wilds\nText.\n:::"}))
    assert found["line"] == 3 and 'Did you mean "wild"?' in found["remedy"]


def test_a_showdown_in_symbols_tells_how_the_money_moves(sheet):
    text = sheet("{{showdown centre=axe hands=axe,axe/bow,bow bets=2,5}}", SYMBOLS)
    assert "Axe Axe rank 2 bets 2, takes 4" in text and "Bow Bow rank 1 bets 5, takes 0" in text
    assert "takes their own bet back, and 2 more. That leaves 3 for the pot." in text


def test_a_misspelt_symbol_layout_is_one_error(make):
    game = make(GAME + '[rulesheet]\nsymbol = "dott"', CARDS, {"rules.md": "{{ranking}}"})
    (found,) = problems(game)
    assert found["key"] == "rulesheet" and '"dot"?' in found["remedy"]


def test_counts_gather_cards_with_as_many_copies(sheet):
    assert "Take 3 each of Axe and Bow, and 1 of Cudgel." in sheet("Take {{counts}}.")


def test_the_gallery_wraps_and_a_short_row_keeps_its_size(make):
    face = 'layouts.face.all = { type = "rect", box = "bleed", fill = "{hue}" }'
    markdown = {"rules.md": "Cards.\n\n" * 5 + "{{gallery width=150mm across=2}}"}
    game = make(f'sizes = ["60x20mm"]\n{face}', CARDS, markdown)
    run("rules", game, "--out", "out")
    below_banner = render(PDF).crop((0, 180, 840, 1100))
    axe, bow, cudgel = (extent(below_banner, color, 4) for color in (RED, BLUE, GREEN))
    assert axe[1] == bow[1] and cudgel[1] > axe[3]
    assert cudgel[2] - cudgel[0] == pytest.approx(axe[2] - axe[0], abs=0.6)


def test_the_gallery_may_run_down_in_columns(sheet):
    sheet("{{gallery down=2}}")
    run("rules", "game", "--format", "html", "--out", "out")
    html = Path("out/rulesheet.html").read_text("utf-8")
    assert html.index('aria-label="Axe, Cudgel"') < html.rindex('aria-label="Bow"')


@pytest.mark.parametrize(
    ("directive", "headings"),
    [
        ('table name count split=2 headings="Arm, In the box"', "Arm In the box Arm In the box"),
        ('ranking headings="Place,,,Odds"', "Place Set Example Odds"),
        ("showdown centre=axe hands=fold/fold bets=1,1 headings=Pile,Vi,Jo", "Pile Vi Jo"),
    ],
)
def test_headings_can_be_renamed(sheet, directive, headings):
    assert headings in sheet("{{" + directive + "}}")


def test_a_renamed_heading_is_not_listed_for_translation(make):
    game = make(GAME, CARDS, {"rules.md": "{{table suit hue headings=Kind,}}"})
    listed = run("list", game, "--language", "fr").out
    assert '"Hue"' in listed and '"Suit"' not in listed


@pytest.mark.parametrize(
    ("directive", "said"),
    [
        ("layout mapp width=9mm height=9mm", 'Did you mean "map"?'),
        ("layout map", "{{layout NAME width=… height=…"),
        ("layout map width=0 height=9mm", "too small"),
        ("layout map width=9mm height=9mm card=pike", 'no card "pike"'),
        ("ranking headings=A,B", 'headings="Rank,Set,Example,Deals"'),
        ("gallery across=2 down=2", "one of them"),
        ("gallery headings=A", "no table with headings"),
        ("gallery across=0", "out of range"),
        ("verdict axe bow not=Nothing", "do make rank 0"),
        ("verdict axe axe not=Twin", 'Did you mean "Twins"?'),
        ("rank Tripplets", 'Did you mean "Triplets"?'),
        ("names hew=red", 'Did you mean "hue"?'),
        ("values hew", 'Did you mean "hue"?'),
        ("ending", "no deal ends the game"),
        ("showdown centre=axe hands=fold/fold bets=1,x", "not a whole number"),
        ("showdown centre=axe hands=fold/fold shows=win", "shows=tie"),
        ("verdict axe axe not=3", "from 0 to 2"),
        ("verdict axe axe bow bow", "a deal has 3 cards, not 4"),
        ("verdict cudgel cudgel", "the deck has only 1"),
        ("verdict axe no=1", "{{verdict CARDS not=… width=…}}"),
    ],
)
def test_errors_have_their_line_and_a_remedy(make, directive, said):
    (found,) = problems(make(GAME, CARDS, {"rules.md": "Fine.\n\n{{" + directive + "}}"}))
    assert (found["file"], found["line"]) == ("rules.md", 3)
    assert said in f"{found['cause']} {found['remedy']}"
