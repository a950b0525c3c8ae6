"""A command is stopped by errors in what it makes, and by no others."""

from pathlib import Path

import pytest
from conftest import run
from measure import halves, saved

BROKEN_RULES = {
    "a directive": "# Rules\n\n{{rankign}}",
    "a picture": "![](gone.png)",
    "bytes": b"\0\0\xff",
}


@pytest.mark.parametrize("error", BROKEN_RULES)
@pytest.mark.parametrize("command", ["export png", "export box", "build --only cards"])
def test_an_error_in_the_rulesheet_stops_nothing_that_leaves_it_out(make, command, error):
    game = make(files={"rules.md": BROKEN_RULES[error]})
    assert run(*command.split(), game, "--strict", "--out", "out").err == ""
    assert any(Path("out").rglob("*.p[nd][gf]"))


@pytest.mark.parametrize("error", BROKEN_RULES)
@pytest.mark.parametrize("command", ["build", "build --only manifest", "rules", "check"])
def test_it_stops_whatever_has_the_rulesheet_in_it(make, command, error):
    game = make(files={"rules.md": BROKEN_RULES[error]})
    assert "rules.md" in run(*command.split(), game, status=1).err
    assert not Path("output").exists()


def test_a_picture_of_the_rulesheet_is_safe_from_a_command_that_leaves_it_out(make):
    game = make(files={"rules.md": "![](preview.png)", "preview.png": saved(halves())})
    result = run("build", game, "--only", "preview", "--replace", "--out", game, status=1)
    assert "a picture that the game uses" in result.err
    assert (game / "preview.png").read_bytes() == saved(halves())


def test_cards_too_large_for_the_paper_do_not_stop_the_rules_alone(make):
    game = make(files={"rules.md": "# Rules"})
    assert "rulesheet-a4.pdf" in run("build", game, "--only", "rules", "--size", "300x400mm").out
