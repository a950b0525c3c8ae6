"""PDF/X-1a, point by point, in the written file."""

import re
from pathlib import Path

import numpy as np
import pypdf
import pytest
from conftest import run
from measure import (
    assert_fonts_embedded,
    difference,
    objects,
    render,
    render_poppler,
    saved,
    side,
    streams,
    text_of,
)
from PIL import Image, ImageFilter

from cardgen.source.bundled import ASSETS

PDF = "out/cards-standard-pdfx.pdf"
PROFILE = ASSETS / "profiles" / "ISOcoated_v2_300_bas.icc"
SEE_THROUGH = """
[layouts.face]
photo = { type = "image", src = "photo.jpg", box = "bleed", fit = "cover" }
under = { type = "text", text = "Covered", box = ["8mm", "8mm", "40mm", "8mm"], size = "14pt" }
veil = { type = "rect", box = ["5mm", "5mm", "50mm", "20mm"], fill = "white", opacity = 0.6 }
over = { type = "text", text = "Above", box = ["8mm", "16mm", "40mm", "8mm"], size = "14pt" }
window = { type = "text", text = "Framed", box = ["15mm", "50mm", "30mm", "8mm"] }
frame = { type = "image", src = "frame.png", box = ["5mm", "40mm", "50mm", "30mm"] }
[layouts.back]
blend = { type = "rect", box = "bleed", fill.stops = ["#884444", "#447788"] }
photo = { type = "image", src = "photo.jpg", box = "safe" }
"""


@pytest.fixture(params=["shelldry", "see-through"])
def game(request, make):
    if request.param == "shelldry":
        return "shelldry"
    frame = Image.new("RGBA", (1000, 600), "#557755")
    frame.paste((0, 0, 0, 0), (60, 60, 940, 540))
    noise = np.random.default_rng(0).integers(70, 190, (12, 9, 3), np.uint8)
    photo = Image.fromarray(noise).resize((900, 1200)).filter(ImageFilter.SMOOTH)
    return make(SEE_THROUGH, files={"frame.png": saved(frame), "photo.jpg": saved(photo, "JPEG")})


def operators():
    return re.sub(rb"<[^>]*>|\([^)]*\)", b" ", b"\n".join(streams(PDF))).split()


def test_checklist(game):
    run("export", "drivethrucards", game, "--strict", "--out", "out")
    reader, everything = pypdf.PdfReader(PDF, strict=True), list(objects(PDF))
    assert reader.pdf_header == "%PDF-1.4" and len(reader.trailer["/ID"]) == 2
    info = reader.metadata
    assert (info["/GTS_PDFXVersion"], info["/Trapped"]) == ("PDF/X-1a:2003", "/False")
    assert info.title and info.creation_date and info.modification_date
    (intent,) = reader.root_object["/OutputIntents"]
    assert intent["/S"] == "/GTS_PDFX" and intent["/OutputConditionIdentifier"]
    assert intent["/DestOutputProfile"].get_data() == PROFILE.read_bytes()
    assert len(reader.pages) == (72 if game == "shelldry" else 2)
    for page in reader.pages:
        assert list(page["/MediaBox"]) == list(page["/BleedBox"]) == [0, 0, 198, 270]
        assert list(page["/TrimBox"]) == [9, 9, 189, 261]
    assert_fonts_embedded(PDF)
    # Shelldry's cards are all flat colour, which names no colour space.
    spaces = {item["/ColorSpace"] for item in everything if "/ColorSpace" in item}
    assert spaces <= {"/DeviceCMYK"} and (spaces or game == "shelldry")
    assert not [item for item in everything if {"/SMask", "/ca", "/CA", "/Group", "/BM"} & {*item}]
    assert b"k" in operators() and not {b"rg", b"RG", b"cs", b"CS", b"gs"} & {*operators()}
    for index, name in enumerate(("backs/*", "fronts/*")):
        rgb = render(side(game, "--bleed", "0.125in", name=name), 0, 8).reduce(8)
        assert difference(rgb, render(PDF, index, 8).reduce(8)) < 16
        assert difference(rgb, render_poppler(PDF, index, 8).reduce(8)) < 16


@pytest.mark.parametrize("game", ["see-through"], indirect=True)
def test_text_stays_vector_unless_covered_and_black_is_one_ink(game):
    run("export", "drivethrucards", game, "--out", "out")
    assert text_of(PDF, 1).split() == ["Covered", "Above", "Framed"]
    assert b"".join(streams(PDF)).count(b"3 Tr") == 1  # Covered text is there only for a search.
    assert re.findall(rb"BT\n(.*) k", b"".join(streams(PDF))) == [b"0 0 0 1"] * 2


def test_a_shops_own_profile(make):
    own = PROFILE.read_bytes() + b"\0" * 4
    Path("shop.icc").write_bytes(own)
    run("export", "drivethrucards", make(), "--icc", "shop.icc", "--out", "out")
    assert (
        pypdf.PdfReader(PDF).root_object["/OutputIntents"][0]["/DestOutputProfile"].get_data()
        == own
    )
    Path("shop.icc").write_bytes(b"nonsense")
    assert "CMYK" in run("export", "drivethrucards", make(), "--icc", "shop.icc", status=2).err
