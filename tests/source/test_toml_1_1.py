"""TOML 1.1 reads, is located and is edited the same on every Python."""

import pytest
import tomli
from conftest import printed, problems
from test_toml_edits import changes_to, edited, expected

from cardgen.source.writing.toml_edits import Remove, Set

GAME = """\
cards = [{ name = "Caf\\xe9", }]
layouts.face.word = {
  type = "text", # the kind
  text = "{name}",

  box = "safe",
}
"""
AWKWARD = """\
a = {
  # about b
  b = 1, # one }
  "c\\x41\\e" = { d = 2, },
  e.f = [{ g = 07:30,
    h = 4 }, {
  }],
  e.i = 5
  , j = { # k
    k = 6 }, l = 7,
}
m = { n = 1, }
o = {
  p.q = 1,
}
r = { # nothing
}
"""


def test_a_game_prints(write):
    assert printed(write(GAME)) == ["Café"]


def test_a_fault_has_its_line_within_an_inline_table(write):
    found = problems(write(GAME.replace('"safe"', '"sefe"')))[0]
    assert (found["line"], found["key"]) == (7, "layouts.face.word.box")


@pytest.mark.parametrize(
    ("change", "old", "new"),
    [
        (
            Set(("layouts", "face", "word", "size"), "9pt"),
            '"safe",\n',
            '"safe",\n  size = "9pt",\n',
        ),
        (Set(("layouts", "face", "word", "box"), "trim"), "safe", "trim"),
        (Remove(("layouts", "face", "word", "text")), '  text = "{name}",\n', ""),
        (Set(("cards", 0, "count"), 2), '9", }', '9", count = 2, }'),
    ],
)
def test_an_edit_keeps_the_table_as_it_is_laid_out(change, old, new):
    assert edited(GAME, change) == GAME.replace(old, new)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_every_change_to_awkward_inline_tables(line_end):
    data = tomli.loads(AWKWARD)
    for change in changes_to(data):
        after = edited(AWKWARD.replace("\n", line_end), change)
        assert tomli.loads(after) == expected(data, change), change


@pytest.mark.parametrize(
    ("toml", "cause"),
    [('title =\xa0"A"', "no-break space"), ("\u200btitle = 1", "zero width"), ("```", "Markdown")],
)
def test_what_came_along_with_pasted_text_is_named(write, toml, cause):
    (found,) = problems(write(toml))
    assert cause in found["cause"] and found["line"] == 2
