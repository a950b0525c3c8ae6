"""Export a pack, for the tests to look into."""

import json
from pathlib import Path

from conftest import run

RED_CARD = 'layouts.face.all = { type = "rect", box = "bleed", fill = "red" }'
# Each side is white, with a mark in its top left corner: red on the front, and blue on the back.
CORNER_MARKS = """
layouts.face.mark = { type = "rect", box = ["0mm", "0mm", "10mm", "5mm"], fill = "red" }
layouts.back.mark = { type = "rect", box = ["0mm", "0mm", "10mm", "5mm"], fill = "blue" }
"""


def export(target, game, *options):
    """Its index. The files are in the folder "out"."""
    run("export", target, game, "--out", "out", *options)
    assert notes_of(target)
    return json.loads(Path(f"out/{target}.json").read_bytes())


def notes_of(target):
    return " ".join(Path(f"out/{target}-notes.txt").read_text(encoding="utf-8").split())
