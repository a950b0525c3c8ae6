"""Links and the language in a PDF."""

import io

import pypdf
import pytest
from conftest import run
from measure import letters, side

from cardgen.core.geometry import Box, rectangle, rotation, translation
from cardgen.core.scene import Group, Scene, Shape, anchor_at
from cardgen.core.units import POINT
from cardgen.render.pdf.document import write_pdf

LAYOUT = 'layouts.face.t = { type = "text", text = "{text}", box = "safe", markup = true }'


def links_in(pdf, page=0):
    return [each.get_object() for each in pypdf.PdfReader(pdf).pages[page].get("/Annots", [])]


def linked(make, address, words="here"):
    return make(
        f'language = "pt_BR"\n{LAYOUT}', f"name,text\nOne,Go <a href='{address}'>{words}</a>"
    )


def test_a_link_covers_its_words_on_every_line(make):
    pdf = side(linked(make, "https://example.org/a_(b)/é f", "word " * 14), "--strict")
    links, (g, o, *words) = links_in(pdf), letters(pdf)

    def is_covered(char):
        x, y = (char["x0"] + char["x1"]) / 2, char["matrix"][5] + 2
        return any(a < x < c and b < y < d for a, b, c, d in (link["/Rect"] for link in links))

    assert [link["/A"]["/URI"] for link in links] == ["https://example.org/a_(b)/%C3%A9%20f"] * 2
    assert all(map(is_covered, words)) and not is_covered(g) and not is_covered(o)


@pytest.mark.parametrize(
    "address", ["javascript:go()", "file:///notes.txt", "rules.md", "#nowhere"]
)
def test_other_addresses_are_not_clickable(make, address):
    assert not links_in(side(linked(make, address)))


def test_card_sheets_have_the_language_and_press_files_no_links(make, tmp_path):
    game = linked(make, "mailto:a@example.org")
    run("build", game, "--out", "built")
    sheets = next((tmp_path / "built").glob("cards-*.pdf"))
    assert pypdf.PdfReader(sheets).root_object["/Lang"] == "pt-BR" and links_in(sheets)
    run("export", "drivethrucards", game, "--out", "press")
    assert not links_in(next((tmp_path / "press").glob("*.pdf")))


def test_a_link_and_its_anchor_follow_transforms():
    link = Group((Shape(rectangle(Box(10, 10, 20, 5))),), link="#Set%20up")
    pages = [
        Scene(100, 100, (Group((link,), rotation(180, (50, 50))),)),
        Scene(100, 100, (Group((anchor_at("set up", (5, 10)),), translation(50, 20)),)),
    ]
    reader = pypdf.PdfReader(io.BytesIO(write_pdf(pages)))
    (found,) = (each.get_object() for each in reader.pages[0]["/Annots"])
    page, _, left, top, _ = found["/Dest"]
    assert [edge * POINT for edge in found["/Rect"]] == pytest.approx([70, 10, 90, 15], abs=0.01)
    assert page == reader.pages[1].indirect_reference
    assert (left * POINT, top * POINT) == pytest.approx((55, 70), abs=0.01)
