"""A rulebook written for GitHub prints as its author meant, with no line dropped."""

import re
from pathlib import Path

import pdfplumber
import pytest
from conftest import TITLE, notes, problems, run
from hypothesis import given, settings
from hypothesis import strategies as st
from measure import GREEN, MM, RED, extent, halves, letters, page_count, render, saved, text_of

PDF = "out/rulesheet-a4.pdf"
FILES = {
    "art/coin.svg": '<svg viewBox="0 0 2 2"><rect width="2" height="2" fill="#0f0"/></svg>',
    "art/map.png": saved(halves()),
}
BLANK_CARD = 'title = "Game"\nlayouts.face = {}\n'


def rules(make, markdown, file="rules.md"):
    """The words between the banner and the footer."""
    game = make(f'rulesheet = "{file}"\n{BLANK_CARD}', files={file: markdown, **FILES})
    run("build", game, "--strict", "--only", "rules", "--out", "out")
    return re.sub(r"^Game | ?Game \d+ / \d+", "", text_of(PDF))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("[Fast]: Immediately.\n\nA [Fast] card.", "[Fast]: Immediately. A [Fast] card."),
        ("[Speed]: 3/turn\n[Map]: map.png", "[Speed]: 3/turn [Map]: map.png"),
        (
            "See [this][a] and [b].\n\n[a]: rules\n[b]: https://x.org",
            "See this (rules) and b (https://x.org).",
        ),
        ("[//]: # (a comment)\n\nPlay.", "Play."),
        (
            "A[^b] B[^a] C[^b]\n\n[^a]: One.\n[^b]: Two.\n[^c]: Lost.",
            "A¹ B² C¹ 1. Two. 2. One. 3. Lost.",
        ),
        ("##\xa0Heat\n\n-\xa020℃ 3㎡", "Heat • 20°C 3m²"),
        ("No [^note] here.", "No [^note] here."),
        ("---\nversion: 2\ntags:\n  - a\n---\nPlay.", "Play."),
        ("---\n\nSet up the table.\n\n---\n\nPlay.", "Set up the table. Play."),
        ("---\nSetup: deal five cards\n---\n\nPlay.", "Setup: deal five cards Play."),
        ("<!-- one\n\ntwo --> Play <!-- three --> now.\n<!-- four -->", "Play now."),
        ("<!-- never closed\n\nPlay.", "<!-- never closed Play."),
        ("Deal X*2 or Y*3, ~5 to ~10.", "Deal X*2 or Y*3, ~5 to ~10."),
        ("> [!WARNING]\n> Sharp.", "Warning Sharp."),
        ("- [x] one\n- [ ] two", "• ☑ one • ☐ two"),
        ("A ★ costs ① ➜ draw. ⚠ Once :fire:", "A ★ costs ① ➜ draw. ⚠ Once 🔥"),
        ("<div>\n**Play** on.\n</div>", "Play on."),
    ],
)
def test_what_prints(make, markdown, text):
    assert rules(make, markdown) == text


def test_front_matter_may_give_the_title(make):
    assert rules(make, '---\ntitle: "Tide"\nsubtitle: For two\n---\nPlay.').startswith(
        "Tide For two Play."
    )


def test_a_heading_under_a_logo_is_still_the_title(make):
    assert rules(make, "![](art/map.png)\n\n# Tide\n\nPlay.").startswith("Tide Play.")
    assert extent(render(PDF), RED, 4)


def test_unknown_tags_stay_text_with_one_note(make):
    markdown = "<foo>One</foo>\n\n<bar>Two</bar><br>\\<b> <player>"
    game = make(files={"rules.md": markdown})
    assert [(note["line"], note["file"]) for note in notes(game)] == [
        (1, "rules.md"),
        (3, "rules.md"),
    ]
    assert run("check", game, "--strict").err.count("note:") == 1
    assert rules(make, markdown) == "<foo>One</foo> <bar>Two</bar> <b> <player>"


def test_a_badge_prints_as_a_link_and_another_picture_on_the_web_is_refused(make):
    badge = "[![CC BY](https://x.org/by.svg)](https://x.org/by)"
    assert rules(make, badge) == "CC BY (https://x.org/by)"
    game = make(files={"rules.md": f"{badge}\n![Map](https://x.org/map.png)"})
    assert [note["line"] for note in notes(game)] == [1]
    assert [(found["line"], "map.png" in found["cause"]) for found in problems(game)] == [(2, True)]


@pytest.mark.parametrize("own_rule", ["", "---"])
def test_footnotes_stand_under_one_rule(make, own_rule):
    game = make(files={"rules.md": f"Play.[^a]\n\n{own_rule}\n\n[^a]: Or pass."})
    run("rules", game, "--format", "html", "--out", "out")
    assert next(Path("out").glob("*.html")).read_text(encoding="utf-8").count("<hr") == 1


def test_struck_words_and_line_breaks(make):
    assert rules(make, "Draw ~~three~~ two.\n\n| a |\n|-|\n| x<br>y |") == "Draw three two. a x y"
    chars = letters(PDF)
    t, e = (chars[n] for n in (8, 12))
    with pdfplumber.open(PDF) as document:
        (line,) = [r for r in document.pages[0].rects if t["top"] < r["top"] < t["bottom"]]
    assert (line["x0"], line["x1"]) == pytest.approx((t["x0"], e["x1"]), abs=0.5)
    x, y = (next(char for char in chars if char["text"] == letter) for letter in "xy")
    assert x["x0"] == pytest.approx(y["x0"]) and x["bottom"] <= y["top"]


@pytest.mark.parametrize(
    "mark",
    [
        '<div style="page-break-after: always"></div>',
        "<div style='break-before:page;'>\n</div>",
        '<div class="page"/>',
        "<!-- pagebreak -->",
        "\\newpage",
    ],
)
def test_page_breaks(make, mark):
    assert rules(make, f"One.\n{mark}\nTwo.\n\n{mark}\n") == "One. Two."
    assert page_count(PDF) == 2 and "Two" in text_of(PDF, 1)


def test_a_drawing_keeps_its_columns_however_wide(make):
    rules(
        make,
        "```\n"
        + "\n".join(f"│{inside}{' ' * 70}│" for inside in ("iiii", "WWWW", "★ 🔥", "──┼─"))
        + "\n```",
    )
    bars = [char for char in letters(PDF) if char["text"] == "│"]
    assert len(bars) == 8 and len({round(bar["x0"]) for bar in bars}) == 2


@pytest.mark.parametrize("address", ["/art/coin.svg", "../art/coin.svg", "/art/coin.svg?raw=true"])
def test_a_picture_from_the_game_folders_root(make, address):
    rules(make, f"![A coin]({address})", "docs/rules.md")
    left, _, right, _ = extent(render(PDF), GREEN, 4)
    assert right - left == pytest.approx(50, abs=0.6)


def test_a_cell_may_have_a_picture_and_a_caption(make):
    table = "| a | b |\n|-|-|\n| ![](art/coin.svg) Coin | x |\n| ![](art/map.png)<br>Map | y |"
    assert rules(make, table) == "a b Coin x Map y"
    image, chars = render(PDF), {char["text"]: char for char in letters(PDF)}
    assert extent(image, GREEN, 4)[2] < chars["C"]["x0"] * MM < extent(image, GREEN, 4)[2] + 2
    assert extent(image, RED, 4)[3] <= chars["M"]["top"] * MM + 0.5


def test_lists_go_sixteen_deep_and_stay_in_their_column(make):
    def nested(depth):
        return "".join(f"{'    ' * level}1. level{level} and more\n" for level in range(depth))

    assert re.findall(r"level(\d+)", rules(make, nested(16))) == [str(n) for n in range(16)]
    assert max(char["x1"] for char in letters(PDF)) * MM <= 197.1
    assert "over 16 deep" in problems(make(files={"rules.md": nested(30)}))[0]["cause"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "form", ["| a | b |\n|-|-|\n| x | {} |", "| a | {} |\n|-|-|", "## {}", "```\n{}\n```"]
)
def test_nothing_tall_shrinks_out_of_sight(make, form):
    words = [f"w{number}" for number in range(2500)]
    assert re.findall(r"w\d+", rules(make, form.format(" ".join(words)))) == words
    for page in range(page_count(PDF)):
        assert min(char["size"] for char in letters(PDF, page)) > 7
        assert max(char["bottom"] for char in letters(PDF, page) if char["text"] == "w") * MM < 283


def test_the_html_has_it_all(make, page):
    markdown = "~~old~~ ★ `a`[^1]\n\n```\n│iii│\n│★ W│\n```\n\n\\newpage\n\n| a |\n|-|\n| ![](art/map.png) Map |\n\n[^1]: \\<i>"
    run(
        "rules",
        make(TITLE, files={"rules.md": markdown, **FILES}),
        "--format",
        "html",
        "--out",
        "out",
    )
    page.goto(Path("out/rulesheet.html").resolve().as_uri())
    assert [page.inner_text(tag).strip() for tag in ("del", "code", "td", "ol")] == [
        "old",
        "a",
        "Map",
        "<i>",
    ]
    loaded = page.evaluate(
        "document.fonts.ready.then(s => [...s].filter(f => f.status == 'loaded').map(f => f.family))"
    )
    assert {"code-0", "signs-1"} <= {*loaded}
    assert (
        page.evaluate("getComputedStyle(document.querySelector('.page-break')).display") == "block"
    )


# Each @ stands for a word that must print, and each % for one that must not.
PARTS = [
    *("@", "**@**", "*@ @*", "_@_", "~~@~~", "`@`", "[@]", "[@](#a)", "@*2", "<b>@</b>", "@<br>@"),
    *("<!-- % -->", "@[^1]", "![](art/coin.svg)", "\\*@", "(@),", "★@", "<@>", "&amp;@"),
]
INLINE = st.lists(st.sampled_from(PARTS), max_size=8).map(lambda parts: " ".join(["@", *parts]))
FORMS = [
    *("{}", "## {}", "{}\n---", "> {}", "> [!NOTE]\n> {}", "- {}\n  - @\n- [ ] @", "1. {}\n\n   @"),
    *(
        "| @ | @ |\n|-|-|\n| {} | @ |",
        "[@]: @\n{}",
        '[@]: @ "@"',
        "[^1]: {}",
        "[^%]: {}",
        "{}\n{{{{total}}}}",
    ),
    *(
        "```\n@   @\n@\n```",
        "    @",
        "<!--\n%\n\n%\n--> {}",
        "<div>\n{}\n</div>",
        "\\newpage",
        "---",
    ),
]
BLOCKS = st.tuples(st.sampled_from(FORMS), INLINE).map(lambda pair: pair[0].format(pair[1]))


@pytest.mark.slow
@settings(max_examples=80)
@given(st.lists(BLOCKS, min_size=1, max_size=20))
def test_every_word_reaches_the_page(make, blocks):
    numbers = iter(range(10_000))
    markdown = re.sub(
        "[@%]",
        lambda at: f"{'w' if at[0] == '@' else 'h'}{next(numbers)}x",
        "\n\n".join(["Start.", *blocks]),
    )
    assert sorted(re.findall(r"[wh]\d+x", rules(make, markdown))) == sorted(
        re.findall(r"w\d+x", markdown)
    )
