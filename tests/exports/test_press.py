"""PDF/X-1a, point by point, in the written file."""

import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pypdf
import pytest
from conftest import need, run
from measure import (
    BLUE,
    RED,
    assert_fonts_embedded,
    difference,
    extent,
    objects,
    render,
    render_poppler,
    saved,
    side,
    streams,
    text_of,
)
from packs import CORNER_MARKS
from PIL import Image, ImageFilter, ImageSequence

from cardgen.host.bundled import ASSETS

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


@pytest.mark.slow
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


@pytest.mark.parametrize(
    ("name", "condition"), [(b"CGATS21_CRPC1.icc", "CGATS21-2-CRPC1"), (b"Our own press", None)]
)
def test_a_version_4_profile_is_used_and_named_but_not_embedded(make, name, condition):
    old = b"ISO Coated v2 300% (basICColor)"
    later = bytearray(PROFILE.read_bytes().replace(old, name.ljust(len(old))))
    later[8] = 4
    Path("shop.icc").write_bytes(later)
    said = run("export", "drivethrucards", make(), "--icc", "shop.icc", "--out", "out").err
    (intent,) = pypdf.PdfReader(PDF).root_object["/OutputIntents"]
    assert "/DestOutputProfile" not in intent and intent["/Info"] == name.decode()
    assert intent["/OutputConditionIdentifier"] == (condition or "Custom")
    assert ("/RegistryName" in intent) == bool(condition)
    assert ("warning" in said) == (not condition)


def test_a_landscape_card_is_turned_onto_the_shops_page(make):
    run("export", "drivethrucards", make(CORNER_MARKS), "--size", "poker-landscape", "--out", "out")
    pdf = "out/cards-poker-landscape-pdfx.pdf"
    assert [list(page["/TrimBox"]) for page in pypdf.PdfReader(pdf).pages] == [[9, 9, 189, 261]] * 2
    assert extent(render(pdf, 0, 10), BLUE, 10, 130) == pytest.approx(
        (3.2, 82.1, 8.2, 92.1), abs=0.2
    )
    assert extent(render(pdf, 1, 10), RED, 10, 130) == pytest.approx(
        (61.7, 3.2, 66.7, 13.2), abs=0.2
    )


def inks_on_each_page(dpi, pages="1-"):
    """In per cent, as Ghostscript separates the written file."""
    gs = need(shutil.which("gs"), "Ghostscript")
    options = "-q", "-sDEVICE=tiff32nc", "-dUseFastColor", "-sCompression=lzw", f"-r{dpi}"
    subprocess.run([gs, *options, f"-sPageList={pages}", "-o", "inks.tif", PDF], check=True)
    with Image.open("inks.tif") as file:
        for page in ImageSequence.Iterator(file):
            yield np.asarray(page) / 2.55


DARK = {
    "flat": '{ type = "rect", box = "bleed", fill = "black" }',
    "line": '{ type = "rect", box = "safe", stroke = "#000020", stroke_width = "2mm" }',
    "letters": '{ type = "text", box = "safe", text = "W", size = "60pt", color = "#300010" }',
    "gradient": '{ type = "rect", box = "bleed", fill.stops = ["#000040", "black", "#300000"] }',
    "jpeg": '{ type = "image", box = "bleed", src = "a.jpg", fit = "cover" }',
    "png": '{ type = "image", box = "bleed", src = "a.png", fit = "cover" }',
    "flattened": '{ type = "image", box = "bleed", src = "a.jpg", fit = "cover", opacity = 0.99 }',
}


@pytest.mark.slow
@pytest.mark.parametrize("element", DARK.values(), ids=DARK)
def test_no_point_has_more_ink_than_the_shop_allows(make, element):
    lots = np.random.default_rng(0)
    # Specks of every colour on black are what makes a JPEG overshoot most.
    specks = lots.integers(0, 256, (1125, 825, 3), np.uint8) * (lots.random((1125, 825, 1)) < 0.2)
    files = {
        "a.jpg": saved(Image.fromarray(specks), "JPEG"),
        "a.png": saved(Image.fromarray(specks)),
    }
    run(
        "export", "drivethrucards", make(f"layouts.face.e = {element}", files=files), "--out", "out"
    )
    (front,) = inks_on_each_page(600, "2")
    assert 225 < front.sum(axis=2).max() <= 240


@pytest.mark.slow
@pytest.mark.parametrize("game", ["shelldry", "duel"])
def test_bundled_games_keep_the_ink_limit(game):
    run("export", "drivethrucards", game, "--out", "out")
    assert max(page.sum(axis=2).max() for page in inks_on_each_page(100)) <= 240


def test_black_stays_black_under_the_limit(make):
    run("export", "drivethrucards", make(f"layouts.face.e = {DARK['flat']}"), "--out", "out")
    (front,) = inks_on_each_page(20, "2")
    *colors, black = front[9, 9]
    assert black > 98 and min(colors) > 25


@pytest.mark.slow
def test_a_large_deck_shares_the_pixels_that_its_cards_share_and_no_others(make):
    layout = """[layouts.face]
photo = { type = "image", src = "photo.jpg", box = "bleed", fit = "cover" }
name = { type = "text", text = "{name}", box = ["8mm", "8mm", "45mm", "30mm"], size = "20pt" }
veil = { type = "rect", box = "bleed", fill = "white", opacity = 0.2 }
"""
    noise = np.random.default_rng(0).integers(110, 190, (120, 90, 3), np.uint8)
    files = {"photo.jpg": saved(Image.fromarray(noise).resize((900, 1200)), "JPEG")}
    # The accents of the last name rise far above its line.
    names = [f"Card {number}" for number in range(70)] + ["A" + "\u0303" * 4]

    def exported(names):
        run(
            "export",
            "drivethrucards",
            make(layout, "\n".join(["name", *names]), files),
            "--out",
            "out",
        )
        return Path(PDF).stat().st_size, next(inks_on_each_page(450, 2 * len(names)))

    one_card, alone = exported(names[-1:])
    deck, among_many = exported(names)
    assert deck < 15 * one_card
    assert np.abs(alone - among_many).max() < 15 and np.abs(alone - among_many).mean() < 1
