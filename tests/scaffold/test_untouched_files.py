"""A designer's workbook, photo, SVG and rulebook, all as they were saved, give the right PDFs."""

import io
import unicodedata
from pathlib import Path

import pypdf
from conftest import printed, run
from measure import BLUE, RED, book_of, color_at, halves, near, saved, text_of
from PIL import Image

GAME = """
language = "en"
cards = "cards.xlsx"
[layouts.face]
words = { type = "text", text = "{name} {kind} {wood}/{gold} {text}", markup = true, box = "safe" }
art = { type = "image", src = "{art}", box = ["10mm", "40mm", "40mm", "30mm"] }
"""
SVG = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3">
<rect width="4" height="3" fill="#00f" style="fill:#00f;fill:color(display-p3 0 0 1)"/></svg>"""
RULES = """---
layout: page
---
<h1 align="center">Harbour</h1>

##Setup
Take <b>two</b> ships. See <https://example.org>.

![A bear]({{ site.baseurl }}/Bär.jpg){:width="50%"}
"""


def designers_workbook():
    rows = [
        ["Harbour, third draft"],
        [],
        ["Kind", "Name", "Qty", "Cost", None, "Text", "Art"],
        [None, None, None, "Wood", "Gold"],
        ["Ship", "Bär", 2, 1, 0, "<b>Sail</b> twice.", "Bär.jpg"],
        [None, "Cog", 1, 2, 1, "+1 Attack", "cog.svg"],
        ["Port", "Quay", 3, 0, 4, "Score 2.", "cog.svg"],
        [None, "In the box", 6],
    ]
    book = book_of(Ideas=[["More ships?"]], Cards=rows)
    for cells in ("A1:G1", "D3:E3", "A5:A6"):
        book["Cards"].merge_cells(cells)
    book.save(data := io.BytesIO())
    return data.getvalue()


def test_they_build_as_they_are(write):
    exif = Image.Exif()
    exif[0x010F] = "Secret Camera"
    photo = {unicodedata.normalize("NFD", "Bär.jpg"): saved(halves(), "JPEG", exif=exif)}
    game = write(
        GAME, {"cards.xlsx": designers_workbook(), "cog.svg": SVG, "rules.md": RULES} | photo
    )
    run("build", game, "--strict", "--out", "out")

    bear, cog, quay = "Bär Ship 1/0 Sail twice.", "Cog Ship 2/1 +1 Attack", "Quay Port 0/4 Score 2."
    assert printed(game) == [bear] * 2 + [cog] + [quay] * 3
    assert near(color_at("printed/fronts/1-bär.pdf", 15, 55), RED)
    assert near(color_at("printed/fronts/2-cog.pdf", 15, 55), BLUE)
    assert not any(b"Secret" in path.read_bytes() for path in Path("out").iterdir())

    text, rules = text_of("out/rulesheet-a4.pdf"), pypdf.PdfReader("out/rulesheet-a4.pdf")
    assert "Setup Take two ships." in text and not {*"#<{"} & {*text}
    links = {link.get_object()["/A"]["/URI"] for link in rules.pages[0]["/Annots"]}
    assert links == {"https://example.org"}
    assert rules.root_object["/Lang"] == "en"
