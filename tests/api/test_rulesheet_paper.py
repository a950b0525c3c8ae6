"""Preflight draws a rulesheet's layouts on A4. What only another paper shows is reported too."""

import pytest
from conftest import TITLE, run
from measure import halves, saved

PAGE = """
rulesheet.background = "page"
layouts.page.photo = { type = "image", src = "photo.png", box = ["0", "0", "20%", "10%"] }
"""


@pytest.mark.parametrize(("command", "status"), [("rules", 0), ("build", 0), ("build --strict", 1)])
def test_a_picture_that_is_coarse_only_on_larger_paper_is_named(make, command, status):
    game = make(PAGE + TITLE, files={"rules.md": "Play.", "photo.png": saved(halves((400, 280)))})
    assert not run(*command.split(), game).err
    assert "dpi" in run(*command.split(), game, "--paper", "a3", status=status).err
