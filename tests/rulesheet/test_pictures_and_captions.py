"""A picture stays with its words, and gives way to the text of its table."""

from itertools import pairwise

import pytest
from conftest import run
from measure import RED, letters
from rulebooks import PDF, game_with, pictures, plain_png, printed_rules, words_at

TALL = {"tall.png": plain_png(RED, (600, 840))}
FORMS = {
    "item": "- ![](tall.png) kind{} cards\n",
    "loose item": "- ![](tall.png)\n\n  kind{} cards\n\n",
    "line": "![](tall.png)\nkind{} cards\n\n",
    "paragraph": "![](tall.png)\n\n*kind{} cards*\n\n",
    "figure": "<figure><img src=tall.png><figcaption>kind{}</figcaption></figure>\n",
    "cell": "<tr><td><img src=tall.png width=220><br>kind{}\n",
    "row": "<tr><td><img src=tall.png><tr><td>kind{}\n",
}


def written(make, markdown, format):
    game = game_with(make, markdown, "rulesheet.columns = 2", TALL)
    assert not run("rules", game, "--format", format, "--out", "out").err
    return PDF if format == "pdf" else f"out/{format}-a4.pdf"


def lies_under(lower, upper):
    is_level = lower.left < upper.right and upper.left < lower.right
    return lower.page == upper.page and is_level and -0.5 < lower.top - upper.bottom < 3


@pytest.mark.slow
@pytest.mark.parametrize("format", ["pdf", "leaflet", "booklet"])
@pytest.mark.parametrize("form", FORMS)
def test_a_caption_stands_under_its_own_picture(make, form, format):
    markdown = "<table>" * ("<tr>" in FORMS[form]) + "".join(map(FORMS[form].format, range(7)))
    pdf = written(make, markdown, format)
    at, found = words_at(pdf), pictures(pdf)
    owners = [
        [n for n, each in enumerate(found) if lies_under(at[f"kind{k}"], each)] for k in range(7)
    ]
    assert sorted(owners) == [[n] for n in range(7)]


def test_a_caption_stays_under_pictures_of_cards(make):
    markdown = "".join(f"{{{{cards one width={50 + n}mm}}}}\n\n*kind{n}*\n\n" for n in range(30))
    at = words_at(written(make, markdown, "pdf"))
    assert min(at[f"kind{n}"].top for n in range(30)) > 80


def test_a_label_stands_over_its_own_picture(make):
    pdf = written(make, "".join(f"**label{n}**\n\n![](tall.png)\n\n" for n in range(7)), "pdf")
    at = words_at(pdf)
    assert all(
        lies_under(picture._replace(left=at[f"label{n}"].left), at[f"label{n}"])
        for n, picture in enumerate(pictures())
    )


@pytest.mark.slow
@pytest.mark.parametrize("format", ["pdf", "leaflet"])
@pytest.mark.parametrize("count", [4, 8])
def test_pictures_in_a_table_shrink_and_its_text_does_not(make, format, count):
    def size_with(cell):
        pdf = written(
            make, "\n".join(f"|{each}" * count + "|" for each in ("X", "-", cell)), format
        )
        return pdf, next(char["size"] for char in letters(pdf) if char["text"] == "X")

    _, usual = size_with("-")
    pdf, size = size_with("![](tall.png)")
    found = pictures(pdf)
    assert size == pytest.approx(usual) and len({round(each.top) for each in found}) == 1
    assert len(found) == count and all(a.right < b.left for a, b in pairwise(found))


def test_text_beside_pictures_in_a_table_keeps_several_words_to_a_line(make):
    table = "| | | |\n|-|-|-|\n| ![](tall.png) | ![](tall.png) | one two six " + "and on " * 9 + "|"
    printed_rules(make, table, "rulesheet.columns = 2", TALL)
    assert words_at()["one"].top == words_at()["six"].top
