"""The steps for printing are data, and are worded for whoever reads them."""

import pytest

from cardgen.game.sizes import paper_size
from cardgen.printing.settings import PrintSettings


@pytest.mark.parametrize(("is_reversed", "other"), [(False, "reversed"), (True, "same")])
def test_only_the_command_line_hears_of_flags(is_reversed, other):
    steps = PrintSettings(paper_size("a4"), "manual", backs_reversed=is_reversed).steps()
    (step,) = (step for step in steps if step.code == "step-back-order")
    assert step.text().endswith(f"build with --back-order {other}.")
    assert step.text("preview").endswith("change “Backs in reverse order”.")


def test_a_games_note_comes_last_and_as_it_was_typed():
    settings = PrintSettings(paper_size("a4"))
    *steps, last = settings.steps("Keep {this} | that.")
    assert (steps, last.text()) == (settings.steps(), "Keep {this} | that.")
