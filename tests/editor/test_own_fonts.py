"""A font of the user's own: what is said of it, and that the bundled games have room for it."""

import string
from pathlib import Path

import pytest
from conftest import notes, problems, run
from open_game import EditDriver
from own_fonts import LATIN, own_font

from cardgen.scaffold.new_game import starting_points

WORDS = """
layouts.face.name = { type = "text", text = "{name}", box = "safe", bold = true, italic = true }
layouts.back.title = { type = "text", text = "{game_title}", box = "safe", font = "display" }
"""


def with_font(game, *roles, kind="ttf", **font):
    Path(f"mine.{kind}").write_bytes(own_font(kind, **font))
    editor = EditDriver(game)
    for role in roles:
        editor("set_font", f"mine.{kind}", role=role)
    return editor


def said(found):
    return [(each["code"], each["cause"]) for each in found]


@pytest.mark.parametrize("kind", ["ttf", "otf", "woff2"])
def test_a_style_that_it_lacks_is_only_a_note(make, kind):
    game = make(WORDS, files={"rules.md": "## Play\n\nSome **bold** and *italic* words."})
    with_font(game, "body", "display", "label", kind=kind)
    assert problems(game) == []
    assert {note["code"] for note in notes(game)} == {"font-style-imitated"}


@pytest.mark.slow
@pytest.mark.parametrize("name", starting_points())
def test_every_bundled_game_has_room_for_a_wide_one_in_every_role(name):
    run("new", "game", "--from", name)
    with_font("game", "body", "display", "label", "index", width=580)
    assert said(problems("game")) == []


def test_text_that_it_shrinks_until_it_is_hard_to_read_is_noted(make):
    box = 'box = { size = ["20mm", "3mm"] }, size = "7pt", min_size = "4pt"'
    game = make(
        f'layouts.face.name = {{ type = "text", text = "{{name}}", {box} }}', "name\n" + "l" * 21
    )
    assert notes(game) == []
    with_font(game, "body", width=580)
    assert problems(game) == [] and [note["code"] for note in notes(game)] == ["text-shrunk-small"]


def test_letters_of_the_title_that_it_lacks_are_named(make):
    game = make(f'title = "Señor Žižek ★ 🎲"{WORDS}')
    editor = with_font(game, "display")
    cause = "the font Mine lacks the title's letters ñ, Ž, ž, so another font stands in"
    assert said(problems(game)) == [("font-lacks-title-letters", cause)]
    editor("set_font", role="display", family="Alegreya")
    assert problems(game) == []


def test_the_title_is_checked_where_only_the_documents_print_it(make):
    game = make('title = "Война"\nthemes.default.fonts.display = "Cinzel"\nlayouts.face = {}')
    assert "Cinzel" in problems(game)[0]["cause"]


def test_a_font_that_is_listed_to_stand_in_is_not_warned_of(make):
    game = make(f'title = "Война"\nthemes.default.fonts.display = ["Cinzel", "Alegreya"]{WORDS}')
    assert problems(game) == []


def test_capitals_are_enough_for_a_title_in_capitals(make):
    layouts = WORDS.replace('"display"', '"display", uppercase = true')
    game = make(f'title = "Harbour"{layouts}')
    with_font(game, "display", characters=string.ascii_uppercase)
    assert problems(game) == []


def test_letters_that_it_lacks_elsewhere_are_one_note_without_the_signs(make):
    game = make(WORDS, "name\nCafé ★\nÜber → 🎲 ½", {"rules.md": "Straße"})
    with_font(game, "body", characters=LATIN)
    lacking = [note["cause"] for note in notes(game) if note["code"] == "font-lacks-letters"]
    assert lacking == ["the font Mine lacks the letters Ü, ß, é, so another font stands in"]
    assert problems(game) == []
