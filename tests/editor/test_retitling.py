"""A new title reaches everything that is printed, and the old one stays only in the credits."""

import re
import shutil
from pathlib import Path

import pypdf
import pytest
from conftest import TITLE, problems, run
from measure import halves, letters, side, text_of
from open_game import EditDriver

from cardgen.api.requests import Listener
from cardgen.editor.loaded.loaded_game import ViewOptions
from cardgen.host.local import THIS_COMPUTER
from cardgen.scaffold.new_game import new_from_table

STORED = Path(__file__).parents[1] / "formats" / "1"
# These name other things: the original games, and the bundled coins.
CREDITS = ("Shelldry was devised", "“Duel” is our name", "shelldry-clips")
FORTY = "The Most Improbable Adventures of Mr Fox"


def squeezed(text):
    """Spaced capitals and letters on an arc are copied out with gaps."""
    return "".join(text.split()).casefold()


def retitle(game, title, language=""):
    editor = EditDriver(game)
    editor.view = ViewOptions(language=language)
    return editor("set_title", key="title", text=title)


def documents(game, *options):
    """Return the words and the stated title of every PDF and web page, by name."""
    for command in (["build"], ["export", "box"]):
        run(*command, game, "--strict", "--out", f"out/{command[-1]}", *options)
    found = {path.name: path.read_text("utf-8") for path in Path("out").rglob("*.html")}
    found = {
        name: re.sub(r"<style>.*?</style>|<[^>]*>", "", t, flags=re.S) for name, t in found.items()
    }
    for path in Path("out").rglob("*.pdf"):
        found[path.name] = f"{pypdf.PdfReader(path).metadata.title} {text_of(path)}"
    return found


def assert_retitled(game, old, *options):
    for name, text in documents(game, *options).items():
        for credit in CREDITS:
            text = text.replace(credit, "")
        assert squeezed(old) not in squeezed(text), name
        assert "quayside" in squeezed(text), name


def back_of(game, *options):
    return squeezed(text_of(side(game, "--strict", *options, name="**/backs/*")))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "old", "language"),
    [
        ("shelldry", "Shelldry", ""),
        ("shelldry-clips", "Shelldry", ""),
        ("duel", "Duel", ""),
        ("poker", "Poker", ""),
        ("adventure", "Lantern Road", ""),
        ("adventure", "Laternenweg", "de"),
        ("blank", "My game", ""),
    ],
)
def test_a_long_title_in_two_scripts_in_a_bundled_game(name, old, language):
    run("new", "game", "--from", name)
    assert len(retitle("game", "невероятные приключения Quayside Señor X", language)) == 2
    assert_retitled("game", old, *(["--language", language] if language else []))
    for sheets in Path("out/build").glob("cards-*.pdf"):
        if not re.search("tiles|tokens", sheets.name):  # Once in its label, and then on the backs.
            page = 0 if "-mat-" in sheets.name else 1  # The mat has the title on its front.
            assert squeezed(text_of(sheets, page)).count("quayside") > 1, sheets.name


def test_in_a_game_from_a_table():
    Path("cards.csv").write_text("Title,Text\nShip,Sail away.\n", encoding="utf-8")
    folder, table = THIS_COMPUTER.path(Path("harbour")), THIS_COMPUTER.path(Path("cards.csv"))
    new_from_table(folder, table, None, None, Listener())
    retitle("harbour", "Quayside")
    assert_retitled("harbour", "harbour")
    assert back_of("harbour") == "quayside"


def test_in_a_game_from_pictures():
    Path("pictures").mkdir()
    halves((750, 1050)).save("pictures/ship.png")
    run("new", "harbour", "--images", "pictures")
    retitle("harbour", "Quayside")
    assert_retitled("harbour", "harbour")


def test_a_title_is_plain_text_everywhere(make):
    back = 'layouts.back.t = { type = "text", text = "{game_title}/{game_subtitle}", box = "safe" }'
    game = make(back + TITLE, files={"rules.md": "# {{title}}\n\nPlay {{title}} now."})
    retitle(game, title := "*A* {name} <b> :x:")
    EditDriver(game)("set_title", key="subtitle", text="For two")
    assert back_of(game) == squeezed(f"{title}/For two")
    run("rules", game, "--out", "rules")
    assert f"Play {title} now." in text_of(next(Path("rules").glob("*.pdf")))


def test_a_column_of_that_name_comes_first(make):
    back = 'layouts.back.t = { type = "text", text = "{game_title}", box = "safe" }'
    side(make(back + TITLE, "name,game_title\nOne,Chess\nTwo,Go"))
    assert sorted(map(text_of, Path("side/backs").iterdir())) == ["Chess", "Go"]


@pytest.mark.parametrize(
    ("text", "large"), [("abc", "ac"), ("x", "x"), ("7 up!", "u"), ("the old ash", "toa")]
)
def test_end_letters_are_larger(make, text, large):
    game = make(TITLE + 'end_letters = "150%"\nsize = "10pt"', f"name\n{text}")
    assert "".join(each["text"] for each in letters(side(game)) if each["size"] > 14) == large


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "language"),
    [("studio-spreadsheet", ""), ("duel", ""), ("adventure", ""), ("adventure", "de")],
)
def test_a_stored_game_whose_layouts_have_the_title_typed_out(name, language):
    shutil.copytree(STORED / name, name)
    retitle(name, FORTY, language)
    options = ["--language", language] if language else []
    run("export", "pdf", name, "--strict", "--out", "out", *options)
    assert any(squeezed(FORTY) in squeezed(text_of(p)) for p in Path("out").glob("**/backs/*"))
    assert problems(name) == []


@pytest.mark.slow
def test_a_stored_copy_of_shelldry_keeps_its_credits():
    shutil.copytree(STORED / "studio-shelldry", "game")
    retitle("game", "Quayside")
    assert "quayside" in back_of("game", "--size", "standard")
    run("export", "box", "game", "--out", "box")
    assert "shelldry" not in squeezed(text_of(next(Path("box").glob("*.pdf"))))
    rules = Path("game/rules.md").read_text("utf-8")
    assert rules.startswith("# {{title}}\n") and "Shelldry was devised" in rules


def test_a_text_that_only_contains_the_title_stays(make):
    back = 'layouts.back.t = { type = "text", text = "After Harbour, by Ann", box = "safe" }'
    game = make(f'title = "Harbour"\n{back}{TITLE}', files={"rules.md": "# Harbour rules\n"})
    assert retitle(game, "Quayside") == ['- title = "Harbour"', '+ title = "Quayside"']
