"""Print a small rulebook, and find where its words and pictures lie, in millimetres."""

import re
from typing import NamedTuple

import pdfplumber
from conftest import run
from measure import BLUE, MM, RED, saved, text_of
from PIL import Image

PDF = "out/rulesheet-a4.pdf"


class Place(NamedTuple):
    page: int
    left: float
    top: float
    right: float
    bottom: float


def plain_png(color, size=(400, 200)):
    return saved(Image.new("RGB", size, color))


def game_with(make, markdown, toml="rulesheet.columns = 1", files=None):
    own = {"rules.md": markdown, "red.png": plain_png(RED), "blue.png": plain_png(BLUE)}
    return make(f'title = "Game"\nlayouts.face = {{}}\n{toml}', files=own | (files or {}))


def printed_rules(make, markdown, toml="rulesheet.columns = 1", files=None):
    """Give the words between the banner and the footer, from a run that gives no warning."""
    assert "warning" not in run("rules", game_with(make, markdown, toml, files), "--out", "out").err
    return re.sub(r"^Game ?| ?(Game )?\d+ / \d+", "", text_of(PDF))


def _place(page, found):
    return Place(page.page_number, *(found[key] * MM for key in ("x0", "top", "x1", "bottom")))


def words_at(pdf=PDF):
    with pdfplumber.open(pdf) as document:
        return {w["text"]: _place(page, w) for page in document.pages for w in page.extract_words()}


def box(word, pdf=PDF):
    return words_at(pdf)[word]


def pictures(pdf=PDF):
    with pdfplumber.open(pdf) as document:
        return [_place(page, image) for page in document.pages for image in page.images]
