"""Styles, keywords, paragraphs and lists."""

import pytest
from conftest import notes, printed, problems
from measure import MM, RED, box_of, letters, side, text_of

ICON = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0h9v9H0z" fill="red"/></svg>'
GAME = """art.wood = "wood.svg"
[styles]
big = { size = "200%", color = "blue", font = "Cinzel" }
small = { size = "5pt" }
[keywords]
Wood = ":wood:"
Burn = "**Burn**"
"Burn Out" = "<big>OUT</big>"
"[T]" = "tap"
[layouts.face.rules]
type = "text"
text = "{text}"
size = "10pt"
box = ["5mm", "5mm", "50mm", "70mm"]
"""


@pytest.fixture
def card(make):
    def card(text, more="markup = true", toml=GAME):
        return make(toml + more, f'name,text\nOne,"{text}"', {"wood.svg": ICON})

    return card


def by_letter(game):
    return {each["text"]: each for each in reversed(letters(side(game, "--strict")))}


def baseline(letter):
    return -letter["matrix"][5] * MM


def test_a_style_changes_its_words_alone(card):
    found = by_letter(card("a <big>B **<small>c</small>**</big> d"))
    assert [round(found[char]["size"]) for char in "aBcd"] == [10, 20, 5, 10]
    assert "Cinzel" in found["B"]["fontname"] and "SourceSans" in found["d"]["fontname"]
    assert [tuple(found[char]["non_stroking_color"]) for char in "acd"] == [
        (0, 0, 0),
        (0, 0, 1),
        (0, 0, 0),
    ]


def test_larger_words_get_a_taller_line(card):
    found = by_letter(card("a\n<big>B</big>\nc\nd"))
    steps = [(baseline(found[b]) - baseline(found[a])) / MM for a, b in ("aB", "Bc", "cd")]
    assert steps == pytest.approx([20.8, 15.2, 12], abs=0.05)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Woods, Redwood, wood", "Woods, Redwood, wood"),
        ("Burn Out or Burn.", "OUT or Burn."),
        ("[T]: \\Wood", "tap: Wood"),
        ("a <b> c < d >", "a <b> c < d >"),
        ("(Wood)", "( )"),
    ],
)
def test_keywords_are_whole_words_as_typed(card, typed, shown):
    assert printed(card(typed)) == [shown]


def test_keywords_become_icons_and_styles_only_with_markup(card):
    assert "Bold" in by_letter(card("Burn it"))["B"]["fontname"]
    left, _, right, _ = box_of(side(card("Wood")), RED).expected
    assert right - left == pytest.approx(10.5 * MM, abs=0.15)
    assert text_of(side(plain := card("Wood <big>x</big>", ""))) == "Wood <big>x</big>"
    assert "markup = true" in notes(plain)[0]["remedy"]


def test_a_game_with_no_styles_prints_unknown_tags_as_typed(make):
    layout = (
        'layouts.face.t = { type = "text", text = "<y>{name}</y>", box = "safe", markup = true }'
    )
    assert printed(make(layout, "name\n<z>x</z>")) == ["<y><z>x</z></y>"]


@pytest.mark.parametrize(
    ("typed", "said"),
    [("<big>x", "never closed"), ("x</big>", "not open"), ("<bigg>x</bigg>", '"big"?')],
)
def test_a_broken_style_names_its_card(card, typed, said):
    (problem,) = problems(card(typed))
    assert problem["row"] == 2 and said in problem["cause"] + problem["remedy"]


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [('"blue"', '"bleu"', 5), ('"Cinzel"', '"Zinzel"', 5), ('":wood:"', '":wod:"', 8)],
)
def test_an_error_in_a_style_or_a_keyword_is_reported_where_it_is_written(card, old, new, line):
    (problem,) = problems(card("<big>x</big> Wood", toml=GAME.replace(old, new)))
    assert (problem["line"], problem["card"]) == (line, None)


def test_paragraphs_are_spaced_but_wrapped_lines_are_not(card):
    found = by_letter(card("a " + "xxxx " * 9 + "b\nc", 'markup = true\nparagraph_gap = "3mm"'))
    steps = [baseline(found[b]) - baseline(found[a]) for a, b in ("ab", "bc")]
    assert steps == pytest.approx([12 * MM, 12 * MM + 3], abs=0.02)


@pytest.mark.parametrize("mark", "-*•")
def test_an_item_hangs_from_its_bullet(card, mark):
    found = by_letter(
        card(f"{mark} a " + "xxxx " * 5 + "bbbbbbbbbbbb\n-1 z", "markup = true\nbullets = true")
    )
    assert found["•"]["x0"] == pytest.approx(found["-"]["x0"], abs=0.01)
    assert found["•"]["x1"] < found["a"]["x0"] == pytest.approx(found["b"]["x0"], abs=0.01)
    assert printed(card(f"{mark} a")) == [f"{mark} a"]
