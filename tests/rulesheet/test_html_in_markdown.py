"""HTML, attribute marks and Liquid are read into the rulesheet's own blocks."""

import base64
import re
from pathlib import Path

import pypdf
import pytest
from conftest import problems, run
from hypothesis import given, settings
from hypothesis import strategies as st
from measure import BLUE, MM, RED, extent, letters, render, text_of
from rulebooks import PDF, box, game_with, pictures, plain_png, printed_rules, words_at


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("A<style>\np {}\n\nb {}</style>\n<script>if (a < b) {{}}\n\nx</script>\n\nB", "A B"),
        ('<iframe src="https://x.org">no</iframe><video>no</video><p hidden>no</p>Yes', "Yes"),
        ('<!DOCTYPE html><head><title>no</title></head>A<span style="display: none">no</span>', "A"),
        ("<player> <A> pays <B> a <style> or <a card>; x <b then y> 2", None),
        ("`<script>` and `</script>`", "<script> and </script>"),
        ("<p>R&amp;D &copy; &#9829; &lt;b&gt;</p>", "R&D © ♥ <b>"),
        ("<ol type=a start=2><li>x<ul><li>y</ul><li>z</ol><li>w", "b. x • y c. z • w"),
        ("<dl><dt>Term<dd>Meaning</dl><details><summary>More</summary>\n*Text*\n</details>", "Term Meaning More Text"),
        ("<pre><code>a &lt; *b*\n\n{{c}}</code></pre>", "a < *b* {{c}}"),
        ("<div>\n\n    - one\n    - {{total}}\n\n</div>", "• one • 1"),
        ("<table><tr><td>2*<td>- 1<td>*3</table>", "2* - 1 *3"),
        ("| a |\n|-|\n| <ul><li>b<li>c</ul> |", "a • b • c"),
        ("Text\n{: .note}\n\n## Setup {#start}\n\n{:.wide}\nPay {2}{R} {:)}", "Text Setup Pay {2}{R} {:)}"),
        ("* TOC\n{:toc}\n\n## One\n\n## Two\n{: .no_toc}", "One 1 One Two"),
        ("---\n# a comment\nplayers: 4\n---\nFor {{ page.players }}.", "For 4."),
        ("---\n---\n{% raw %}{{ a }} {% b %}{% endraw %}{% comment %}\n\nno{% endcomment %}", "{{ a }} {% b %}"),
        ('{% assign n = 5 %}{{ n }} {% include x.html url="/red.png" caption="Cap" %}', "5 Cap"),
    ],
)  # fmt: skip
def test_what_prints(make, markdown, text):
    assert printed_rules(make, markdown) == (text or markdown)


def test_a_heading_needs_no_space_but_not_every_hash_starts_one(make):
    others = [
        "#1 rule",
        "#fff is white",
        "#C0FFEE",
        "#tag #tags",
        "#VP = cards",
        "#Players choose.",
        "#Players: 2-4",
    ]
    markdown = "\n\n".join(["Play.\n##Setup##\n###2 players", "#Scoring", "<h2>End</h2>", *others])
    assert printed_rules(make, markdown).endswith(" ".join(others))
    outline = [item.title for item in pypdf.PdfReader(PDF).outline]
    assert outline == ["Game", "Setup", "2 players", "Scoring", "End"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("markdown", "width"),
    [
        ('<img src="red.png" width="96">', 25.4),
        ("<IMG SRC=red.png HEIGHT=48px, alt=x>", 25.4),
        ('<a href="red.png">\n<img\n  src="red.png"\n  style="width: 50%"\n></a>', 92),
        ('<picture><source srcset="no.webp"><img src="/red.png?raw=true" width=96></picture>', 25.4),
        ('![](red.png){:width="25%"}', 46),
        ('![](red.png){: .center height="96px"}{:.other}', 50.8),
        ("![](red.png){width=3cm}", 30),
        ("![]({{ site.baseurl }}/red.png){: width='96' }", 25.4),
        ("![]({{ '/site/red.png' | relative_url }})", 50.8),
        ("![](https://github.com/me/game/blob/main/red.png?raw=true)", 50.8),
        ('<svg viewBox="0 0 2 1" width="96"><rect width="2" height="1" fill="red"/></svg>', 25.4),
        pytest.param(f"![](data:image/png;base64,{base64.b64encode(plain_png(RED)).decode()})", 50.8, id="data"),
    ],
)  # fmt: skip
def test_a_picture_has_the_size_that_it_asks_for(make, markdown, width):
    assert printed_rules(make, markdown) == ""
    left, top, right, bottom = extent(render(PDF), RED, 4)
    assert (right - left, bottom - top) == pytest.approx((width, width / 2), abs=0.6)


def test_a_picture_may_be_a_page_of_a_pdf(make):
    from reportlab.pdfgen.canvas import Canvas

    canvas = Canvas("art.pdf", (144, 72))
    for color in ("red", "blue"):
        canvas.setFillColor(color)
        canvas.rect(0, 0, 144, 72, 0, 1)
        canvas.showPage()
    canvas.save()
    printed_rules(make, "![](art.pdf?raw=true#2)", files={"art.pdf": Path("art.pdf").read_bytes()})
    left, _, right, _ = extent(render(PDF), BLUE, 4)
    assert right - left == pytest.approx(50.8, abs=0.5)


def test_pictures_stand_where_they_are_put(make):
    printed_rules(
        make,
        '<p align="right"><img src=red.png width=96></p>\n\n'
        "<center><img src=red.png width=96>\n<img src=blue.png width=96></center>\n\n"
        "Pay <img src=red.png height=20> now\n\n"
        '<img src=blue.png width=96 align="left">\n\nBeside',
    )
    right, first, second, icon, floating = pictures()
    words = words_at()
    assert right.right == pytest.approx(197, abs=0.1)
    assert first.top == second.top and (first.left + second.right) / 2 == pytest.approx(105)
    assert words["Pay"].right < icon.left < icon.right < words["now"].left
    assert icon.bottom - icon.top == pytest.approx(4.1, abs=0.2)
    assert (
        floating.right < words["Beside"].left
        and floating.top < words["Beside"].top < floating.bottom
    )


def test_cells_span_columns_and_rows(make):
    printed_rules(
        make,
        """<table>
    <thead><tr><th rowspan=2>Good<th colspan=2>Price
           <tr><th>Buy<th>Sell</thead>
    <tr>
        <td rowspan="2">**Salt**</td>

        <td>one</td><td align="right">two</td>
    <tr><td>three<td>four
</table>""",
    )
    at = words_at()
    assert at["Buy"].left == pytest.approx(at["one"].left) == pytest.approx(at["three"].left)
    assert at["Sell"].left == pytest.approx(at["four"].left) and at["two"].right > 195
    assert at["Price"].left == pytest.approx(at["Buy"].left)
    assert at["Salt"].top == pytest.approx((at["one"].top + at["three"].top) / 2, abs=0.1)
    assert at["Price"].top < at["Good"].top < at["Buy"].top


def test_inline_tags_style_their_words(make):
    markdown = "x <b>J</b> <i>K</i> <kbd>Q</kbd> x<sup>V</sup><sub>W</sub> <font color=red>Z</font>"
    printed_rules(make, markdown)
    of = {char["text"]: char for char in letters(PDF)}
    assert len({of[letter]["fontname"] for letter in "xJKQ"}) == 4
    assert of["V"]["bottom"] < of["x"]["bottom"] - 2 < of["W"]["bottom"] - 2
    assert of["V"]["size"] < 0.8 * of["x"]["size"] and of["Z"]["non_stroking_color"] == (1, 0, 0)


def test_white_words_from_a_dark_cell_still_show(make):
    printed_rules(make, '<table><tr><td style="background: navy; color: white">Q</table>')
    (letter,) = (char for char in letters(PDF) if char["text"] == "Q")
    assert max(letter["non_stroking_color"]) < 0.3


def test_raised_words_may_be_smaller_than_a_leaflets_least_type(make):
    run(
        "rules",
        game_with(make, "The 1<sup>st</sup> <small>x</small>"),
        "--format",
        "leaflet",
        "--out",
        "out",
    )
    sizes = {char["text"]: char["size"] for char in letters("out/leaflet-a4.pdf")}
    assert sizes["s"] < 7 <= sizes["x"]


@pytest.mark.parametrize("source", ["../red.png", "file:///red.png", "{{ site.url }}/../red.png"])
def test_a_picture_keeps_to_the_folder(make, source):
    Path("red.png").write_bytes(plain_png(RED))
    (found,) = problems(game_with(make, f'<table>\n<tr>\n<td>\n<img src="{source}">\n</table>'))
    assert (found["severity"], found["line"]) == ("error", 4) and "outside" in found["cause"]


def test_what_is_on_the_web_or_in_jekyll_stops_no_build(make):
    markdown = '<img src="https://img.shields.io/a" alt="v2">\n\n# Tide\n\n![Map](//x.org/m.png)\n\n{% include nav.html %}'
    game = game_with(make, markdown)
    assert sorted((each["line"], each["severity"]) for each in problems(game)) == [
        (5, "warning"),
        (7, "warning"),
    ]
    run("rules", game, "--out", "out")
    assert text_of(PDF).startswith("Tide v2 Map")


def test_links_can_be_clicked(make):
    markdown = (
        "[web](https://x.org/a) www.y.org me@z.org [on](#Two-players) <a href='#end'>last</a> "
        "[bad](javascript:alert(1)) <a href='JavaScript:x'>worse</a> [lost](#nowhere)\n\n"
        "\\newpage\n\n## Two players\n\n\\newpage\n\n<a name='end'></a>\n\nThe end"
    )
    text = printed_rules(make, markdown, 'language = "en-GB"\nrulesheet.contents = true')
    assert "on last bad worse lost" in text
    reader = pypdf.PdfReader(PDF)
    links = [each.get_object() for each in reader.pages[0]["/Annots"]]
    assert {each["/A"]["/URI"] for each in links if "/A" in each} == {
        "https://x.org/a",
        "http://www.y.org",
        "mailto:me@z.org",
    }
    pages = [
        reader.get_page_number(each["/Dest"][0].get_object()) for each in links if "/Dest" in each
    ]
    assert pages == [1, 1, 2] and reader.trailer["/Root"]["/Lang"] == "en-GB"
    left, _, right, _ = (edge * MM for edge in links[1]["/Rect"])
    assert (left, right) == pytest.approx((box("web").left, box("web").right), abs=0.6)


def test_no_html_is_passed_through(make, page):
    markdown = (
        '<div onclick="EVIL" id=\'a"><EVIL\' class="EVIL">\n<script>EVIL</script>'
        '<a href="javascript:EVIL">bad</a> <a href=\'https://x.org/"><b>\'>web</a> <u>under</u> 🔴'
        '<img src="red.png" onerror="EVIL" width="50%"></div>\n\n[to](#d1)\n\n## D1\n\n'
        "<table><tr><th colspan=2>Head<tr><td rowspan=2>a<td>b<tr><td>c</table>"
    )
    run("rules", game_with(make, markdown), "--format", "html", "--out", "out")
    page.goto(Path("out/rulesheet.html").resolve().as_uri())
    assert "EVIL" not in page.content() and not page.query_selector("script, b, img")
    assert page.eval_on_selector_all("a", "all => all.map(a => a.protocol)") == [
        "https:",
        "https:",
        "file:",
    ]
    assert page.inner_text(page.get_attribute("a:text('to')", "href")) == "D1"
    assert page.inner_text("th[colspan='2']") + page.inner_text("td[rowspan='2']") == "Heada"
    assert page.inner_text("u") == "under" and page.inner_text(".sign").strip() == "🔴"
    width = page.locator("svg.picture").bounding_box()["width"]
    assert width == pytest.approx(page.locator("main").bounding_box()["width"] / 2)


# Each @ stands for a word that must print, and each % for one that must not.
NAMES = "p div center table thead tr td th caption ul ol li dl dt dd h2 blockquote details summary figure figcaption b sub"
SOUP = [
    *(form.format(name) for name in NAMES.split() for form in ("<{}>", "</{}>", "<{}>@")),
    *("<td colspan=2>@", "<td rowspan=3>@", "<p align=right dir=rtl>", "<br>", "<hr>", "<pre>@</pre>"),
    *("<img src=red.png>", "<img src=red.png align=left>", "<script>%\n\n</script>", "<!-- % -->"),
    *("\n", "\n\n", "\n- @", "\n\n1. @", "\n> @", "\n## @\n", "\n{: .note}\n", " *@* ", "\n\n| @ |\n|-|\n| @"),
]  # fmt: skip


@pytest.mark.slow
@settings(max_examples=40)
@given(st.lists(st.sampled_from(SOUP), min_size=10, max_size=60), st.sampled_from(["pdf", "html"]))
def test_no_tangle_of_tags_loses_a_word(make, parts, format):
    numbers = iter(range(1000))
    markdown = re.sub(
        "[@%]", lambda at: f"{'w' if at[0] == '@' else 'h'}{next(numbers)}x ", "".join(parts)
    )
    run("rules", game_with(make, f"Start.\n\n{markdown}"), "--format", format, "--out", "out")
    text = text_of(PDF) if format == "pdf" else Path("out/rulesheet.html").read_text("utf-8")
    printed = re.findall(r"(?<![\w+/])[wh]\d+x(?![\w+/])", re.sub(r"base64,[^\")]*", "", text))
    assert set(printed) == set(re.findall(r"w\d+x", markdown))
