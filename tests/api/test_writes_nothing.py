"""The commands in api/ return their files, and leave the writing to their caller."""

from pathlib import Path

import pytest
from conftest import contents, edit, run

from cardgen.api.build import build
from cardgen.api.calibrate import calibrate_printer, calibration_page
from cardgen.api.export import export
from cardgen.api.playtest import build_changed, record_printed
from cardgen.api.requests import GameRequest, Listener, OutputRequest, PrintRequest
from cardgen.api.rulesheet import build_rulesheet
from cardgen.host.local import THIS_COMPUTER

GAME, SHEETS = GameRequest(THIS_COMPUTER, "game"), PrintRequest()
REST = OutputRequest(), Listener()


@pytest.fixture(autouse=True)
def _nothing_is_written(make):
    game = make(files={"rules.md": "Play."})
    run("printed", game)
    edit(game / "cards.csv", "One", "Two")
    before = contents(game)
    yield
    assert contents(game) == before
    assert not Path("output").exists() and not list(Path("home").glob("*.json"))


@pytest.mark.parametrize(
    ("command", "name", "is_rules"),
    [
        (lambda: build(GAME, SHEETS, *REST), "manifest.json", False),
        (lambda: build(GAME, SHEETS, *REST, ["rules"]), "rulesheet-a4.pdf", True),
        (lambda: build_changed(GAME, SHEETS, *REST), "changed-standard-a4.pdf", False),
        (lambda: build_rulesheet(GAME, "html", None, *REST), "rulesheet.html", True),
        (lambda: export("svg", {}, GAME, *REST), "fronts/1-two.svg", False),
        (lambda: calibration_page(THIS_COMPUTER, SHEETS, *REST), "calibration-a4.pdf", False),
    ],
)
def test_output_is_returned(command, name, is_rules):
    files = {file.name: file for file in command().output.files}
    assert files[name].data and files[name].is_rules == is_rules


def test_the_printed_record_and_the_printers_are_returned():
    assert b"Two" in record_printed(GAME, False, Listener()).data
    assert b"home" in calibrate_printer(THIS_COMPUTER, "home", "52,47,48,53", SHEETS).data
