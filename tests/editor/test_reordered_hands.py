"""Moving a hand in the studio never stops the rules from printing."""

import re
import shutil
from pathlib import Path

import pytest
from conftest import run
from measure import text_of
from open_game import EditDriver

import cardgen
from cardgen.editor.loaded.hand_keys import hands_by_key

ROOT = Path(__file__).resolve().parents[2]


@pytest.mark.slow
@pytest.mark.parametrize("source", ["layouts/shelldry", "tests/formats/1/studio-shelldry"])
def test_a_hand_raised_twice_in_a_new_or_a_stored_copy(source):
    editor = EditDriver(shutil.copytree(ROOT / source, Path("game").absolute()))
    for _ in range(2):
        keys = hands_by_key(cardgen.load("game"))
        editor("step_hand", hand=next(key for key in keys if "alloy pair" in key), by=1)
    run("rules", "game", "--out", "out")
    text = text_of("out/rulesheet-a4.pdf")
    verdicts = re.findall(r"Not rank (\d+)\. This counts as [^.]*? \(rank (\d+)\)", text)
    assert "4" in [made for _, made in verdicts] and all(a != b for a, b in verdicts)
