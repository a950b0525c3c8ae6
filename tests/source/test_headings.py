"""Headings as people write them: in two rows, twice over, in their own language, or not at all."""

import json
import os
import subprocess
import sys

import pytest
from conftest import notes, printed, problems
from workbook_files import KINDS, layout, workbook

GROUPED = [
    ["Name", "Cost", None, "Gain", None, "Text"],
    [None, "Wood", "Gold", "Wood", "Fame", None],
    ["Hut", 1, 2, 3, 4, "Rest"],
    ["Inn", 5, 6, 7, 8, "Feast"],
]
GROUPS = ["A1:A2", "B1:C1", "D1:E1", "F1:F2"]


def table(kind, rows, merges=()):
    if kind != "csv":
        return workbook(kind, rows, merges)
    return "\n".join(",".join("" if cell is None else str(cell) for cell in row) for row in rows)


@pytest.mark.parametrize("kind", [*KINDS, "csv"])
@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("{name} {cost wood} {gold} {gain wood} {gain fame}", ["Hut 1 2 3 4", "Inn 5 6 7 8"]),
        ("{text}", ["Rest", "Feast"]),
    ],
)
def test_two_rows_of_headings_are_read(make, kind, text, cards):
    game = make(layout(text), table(kind, GROUPED, GROUPS))
    assert printed(game) == cards and not notes(game)


@pytest.mark.parametrize(
    ("heading", "text"),
    [
        ("My game,,\nName,Level,\n,1,2", "{name} {level 1} {level 2}"),
        ("Name,Cost,Size\n,$,(mm)", "{name} {cost} {size}"),
        (",Cost,\nName,Wood,Gold", "{name} {wood} {cost gold}"),
        ("Name,Town,\n,Cost,\n,Wood,Gold", "{name} {wood} {gold}"),
    ],
)
def test_other_shapes_of_heading_are_read(make, heading, text):
    assert printed(make(layout(text), f"{heading}\nHut,3,4")) == ["Hut 3 4"]


@pytest.mark.parametrize(
    ("rows", "first"),
    [
        ("name,kind,text\nBack,Count,\nAxe,Tool,Chop", "Back:"),
        ("count,name,text,\n,Bow,Aim,too strong\n1,Axe,Chop,", "Bow:Aim"),
    ],
)
def test_a_first_card_with_blank_cells_is_no_heading(make, rows, first):
    assert printed(make(layout("{name}:{text}"), rows)) == [first, "Axe:Chop"]


def test_a_first_card_with_only_a_dash_is_no_row_of_units(make):
    assert printed(make(layout("{cost}"), "art,cost\n,-\n,2")) == ["-", "2"]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_equal_twins_print(make, kind):
    rows = [["Name", "Power", "name", "Power"], ["Axe", None, "Axe", 1], ["Bow", None, "Bow", 2]]
    game = make(layout("{name} {power}"), table(kind, rows))
    assert printed(game) == ["Axe 1", "Bow 2"] and not notes(game)


TWINS = "name,text,text\nAxe,Chop,Throw"


@pytest.mark.parametrize("text", ["{text} {text 2}", "{text_1} {text_2}"])
def test_unequal_twins_are_named_by_number(make, text):
    assert printed(make(layout(text), TWINS)) == ["Chop Throw"]


def test_a_heading_that_could_mean_either_twin_is_refused(make):
    (found,) = problems(make(layout("{text}"), TWINS))
    assert "B, C" in found["remedy"] and "{text_1} or {text_2}" in found["remedy"]


@pytest.mark.parametrize("kind", ["csv", "xlsx", "ods"])
@pytest.mark.parametrize(
    ("rows", "letter"),
    [
        ([[None, "name"], [3, "Axe"], [1, "Bow"]], "A"),
        ([["name", None], ["Axe", "2x"], ["Bow", "4x"]], "B"),
    ],
)
def test_copies_under_no_heading_warn(make, kind, rows, letter):
    (found,) = problems(make(cards=table(kind, rows)))
    assert found["severity"] == "warning"
    assert f"column {letter} has no heading" in found["cause"] and "copies" in found["cause"]


@pytest.mark.parametrize(
    ("cells", "looks_like"),
    [(["Chop", "Aim"], "text"), (["a.png", "b.png"], "pictures"), ([1066, 1492], "numbers")],
)
def test_another_column_with_no_heading_is_noted(make, cells, looks_like):
    game = make(cards=table("xlsx", [["name"], ["Axe", cells[0]], ["Bow", cells[1]]]))
    (note,) = notes(game)
    assert "column B" in note["cause"] and looks_like in note["cause"] and not problems(game)


@pytest.mark.parametrize("first", [0, 1])
def test_row_numbers_need_no_heading(make, first):
    game = make(cards=",name\n" + "\n".join(f"{n},Card" for n in range(first, 6)))
    assert not notes(game) and not problems(game)


@pytest.mark.parametrize("heading", ["", "Amount", "CardCount"])
def test_copies_that_run_1_2_3_are_pointed_out(make, heading):
    (note,) = notes(make(cards=f"name,{heading}\nAxe,1\nBow,2\nCap,3"))
    assert "copies" in note["cause"]


COPIES = (
    "Amount|#|x|# of cards|No. of copies|Anzahl|Kartenanzahl|Stk.|Cantidad|Nombre|Nb de cartes|Qté"
    "|Qtd|Ilość|Количество|Кол-во|枚数|カード枚数|數量|수량"
)


@pytest.mark.parametrize("heading", COPIES.split("|"))
def test_copies_are_pointed_out_under_any_usual_heading(make, heading):
    (note,) = notes(make(cards=f"name,{heading}\nAxe,3\nBow,1\nCap,3"))
    assert f'"{heading}" looks like copies' in note["cause"]


@pytest.mark.parametrize("heading", ["Cost", "Card number", "Total damage", "Country"])
def test_other_figures_are_not_taken_for_copies(make, heading):
    assert not [
        n for n in notes(make(cards=f"name,{heading}\nAxe,3\nBow,1")) if "copies" in n["cause"]
    ]


def test_a_count_may_have_a_times_sign(make):
    assert printed(make(cards="name,count\nA,2x\nB,×3")) == ["A"] * 2 + ["B"] * 3


def test_a_message_lists_the_tables_own_columns_first_in_every_run(make):
    game = make(layout("{zzz} {art} {row_number}"), "title,power,art\nAxe,1,a")
    command = [
        sys.executable,
        "-c",
        "from cardgen.cli import main; main()",
        "check",
        game,
        "--json",
    ]
    remedies = set()
    for seed in "123":
        done = subprocess.run(
            command, capture_output=True, env=os.environ | {"PYTHONHASHSEED": seed}
        )
        remedies.add(json.loads(done.stdout)["problems"][0]["remedy"])
    (remedy,) = remedies
    assert remedy.startswith("Use one of: title, power, art, id, ")
