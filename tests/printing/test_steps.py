"""The steps for printing are data, and are worded for whoever reads them."""

import pytest
from conftest import TITLE, run

from cardgen.api.build import build
from cardgen.api.requests import GameRequest, Listener, OutputRequest, PrintRequest
from cardgen.host.local import THIS_COMPUTER


@pytest.mark.parametrize(("order", "other"), [("same", "reversed"), ("reversed", "same")])
def test_only_the_command_line_hears_of_flags(make, order, other):
    game, sheets = (
        GameRequest(THIS_COMPUTER, str(make())),
        PrintRequest(duplex="manual", back_order=order),
    )
    steps = build(game, sheets, OutputRequest(), Listener(), ["cards"]).steps
    (step,) = (step for step in steps if step.code == "step-back-order")
    assert step.text().endswith(f"build with --back-order {other}.")
    assert step.text("preview").endswith("change “Backs in reverse order”.")


def test_a_games_note_comes_last_and_as_it_was_typed(make):
    game = make('note = "Keep {this} | that."' + TITLE)
    assert run("build", game, "--only", "cards").out.endswith("front.\nKeep {this} | that.\n")
