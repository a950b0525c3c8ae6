"""Defaults for the blank cells of one kind of card."""

from conftest import printed, problems

SHOW = '[layouts.face.hue]\ntype = "text"\ntext = "is {hue}"\nbox = "safe"\n'
CARDS = "name,Card Type,rare,hue\nA,Fire,,\nB,FIRE,,pink\nC,Ice,,\nD,,,\nE,Fire,yes,\n"
BY_TYPE = 'defaults_by."Card Type".fire.hue = "red"\n'


def test_a_cell_comes_first_and_the_plain_default_last(make):
    game = make(f'defaults.hue = "grey"\n{BY_TYPE}{SHOW}', CARDS)
    assert printed(game) == ["is red", "is pink", "is grey", "is grey", "is red"]


def test_the_column_that_is_written_last_wins(make):
    game = make(f'{BY_TYPE}defaults_by.rare.yes.hue = "gold"\n{SHOW}', CARDS)
    assert printed(game)[-1] == "is gold"


def test_the_table_need_not_have_the_column(make):
    assert printed(make(BY_TYPE + SHOW, "name,Card Type\nA,Fire\nB,Ice\n")) == ["is red", "is"]


def test_a_default_can_make_a_card_one_of_a_kind(make):
    assert printed(make(f'defaults.card_type = "Fire"\n{BY_TYPE}{SHOW}', CARDS))[3] == "is red"


def test_a_column_that_the_table_lacks_is_an_error(make):
    [problem] = problems(make(BY_TYPE + SHOW, "name,Kind\nA,Fire\n"))
    assert problem["code"] == "column-unknown" and "Card Type" in problem["cause"]
