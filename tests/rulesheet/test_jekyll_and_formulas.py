"""Liquid's branches, kramdown's own blocks, and formulas between dollar signs."""

import pytest
from conftest import problems, run
from measure import RED, extent, letters, render, text_of
from rulebooks import PDF, game_with, pictures, printed_rules, words_at

FRONT = "---\nsolo: true\nteams: false\nplayers: 10\nmode: fast\n---\n"


def test_only_the_chosen_branch_prints(make):
    lines = [
        "{% if page.solo %}A{% else %}no {{ nothing }}{% endif %}",
        "{% if page.teams %}no{% if page.solo %}no{% else %}no{% endif %}{% else %}B{% endif %}",
        "{% if page.players < 9 %}no{% elsif page.players >= 10 %}C{% else %}no{% endif %}",
        '{% unless page.teams or page.mode != "fast" %}D{% endunless %}',
        '{% case page.mode %}{% when "slow" %}no{% when "x", "fast" %}E{% else %}no{% endcase %}',
        "{{ page.mode | upcase }}",
    ]
    assert printed_rules(make, FRONT + "\n".join(lines)) == "A B C D E FAST"


def test_what_cannot_be_worked_out_is_reported_on_its_line(make):
    markdown = (
        "{% for card in site.data.cards %}\n{{ card.name }}\n{% endfor %}\n"
        "{% if site.draft %}\nno\n{% else %}\nYes\n{% endif %}\n\n"
        "$\\begin{matrix}$\n\n<font color=blod>red</font>\n\n<video src=a.mp4></video>"
    )
    game = game_with(make, markdown)
    assert sorted((each["line"], each["severity"]) for each in problems(game)) == [
        (line, "warning") for line in (1, 4, 10, 12)
    ]
    assert "rules.md:14: paper cannot show <video>" in run("rules", game, "--out", "out").err
    assert "Game Yes $\\begin{matrix}$ red" in text_of(PDF)


def test_a_condition_that_never_ends_loses_no_text_in_silence(make):
    (found,) = problems(game_with(make, FRONT + "One\n{% if page.teams %}\nTwo"))
    assert (found["severity"], found["line"]) == ("error", 8)


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        (r"$2 \times n \geq \frac{a+b}{3}$ and $$\sqrt{x}$$", "2 × n ≥ (a+b)/3 and √x"),
        ("```math\n\\text{my score} \\le 5\\%\n```", "my score ≤ 5%"),
        ("$5 or $10, $3-$5, $X/$Y, 2$ or 3$, $X or 2$, and $, $$ or $$$", None),
        ("Time\n~ 30 minutes", "Time ~ 30 minutes"),
    ],
)  # fmt: skip
def test_formulas_and_what_only_looks_like_them(make, markdown, text):
    assert printed_rules(make, markdown) == (text or markdown)


@pytest.mark.slow
def test_a_formula_has_powers_and_colours(make):
    toml = 'rulesheet.columns = 1\nthemes.default.colors.blood = "red"'
    printed_rules(make, r"$x^{7}$ $\color{blood}{\textsf{HHH}}$", toml)
    x, power = (next(each for each in letters(PDF) if each["text"] == char) for char in "x7")
    assert power["size"] < 0.7 * x["size"] and power["matrix"][5] > x["matrix"][5]
    assert extent(render(PDF, 0, 10), RED, 10)[0] == pytest.approx(words_at()["HHH"].left, abs=1)


def test_definitions_headless_tables_and_line_ends(make):
    markdown = "Oil\n: Burns\n\n- | Move | one |\n  | Rest | two |\n\nAbove\\\\\nBelow"
    assert printed_rules(make, markdown) == "Oil Burns • Move one Rest two Above Below"
    at = words_at()
    assert at["Burns"].left > at["Oil"].left and at["Burns"].top > at["Oil"].top
    assert at["one"].left == pytest.approx(at["two"].left) and at["two"].top > at["one"].top
    assert at["Below"].left == pytest.approx(at["Above"].left)


def test_a_cells_width_limits_its_picture_and_a_heading_follows_its_column(make):
    rows = '<tr><th>Art<th>Cost<tr><td width="20mm"><img src="red.png"><td align="right">five'
    printed_rules(make, f"<table>{rows}</table>")
    (picture,), at = pictures(), words_at()
    assert picture.right - picture.left == pytest.approx(20, abs=0.1)
    assert at["Cost"].right == pytest.approx(at["five"].right, abs=0.1)
