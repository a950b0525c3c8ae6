"""The kinds of picture that people have: those that print, and those that are refused by name."""

import io
import re
import struct
import time
import unicodedata
from pathlib import Path
from urllib.parse import urlencode

import pypdf
import pytest
from conftest import notes, problems, run
from measure import (
    BLUE,
    GREEN,
    RED,
    WHITE,
    book_of,
    color_at,
    halves,
    near,
    objects,
    render,
    saved,
    side,
)
from PIL import Image, PngImagePlugin, TiffImagePlugin
from planted import SRGB, pdf_object, pdf_stream
from studio.driving import serving

import cardgen.studio
from cardgen.core.file_kinds import PICTURE_ENDINGS
from cardgen.host.confined_files import find, visible_files
from cardgen.host.local import THIS_COMPUTER
from cardgen.pictures.library import open_picture
from cardgen.pictures.strip_metadata import without_metadata

LAYOUT = """
layouts.face.under = { type = "rect", box = "bleed", fill = "#00ff00" }
layouts.face.art = { type = "image", src = "{art}", box = ["5mm", "5mm", "40mm", "30mm"] }
"""
HALVES = b"1 0 0 rg 0 0 200 300 re f 0 0 1 rg 200 0 200 300 re f"


def placed(make, data, name, typed=None, layout=LAYOUT, **others):
    return make(layout, f"name,art\nOne,{typed or name}", {name: data, **others})


def both(game, *options):
    pdf = side(game, *options)
    return color_at(pdf, 15, 20), color_at(pdf, 35, 20)


def is_red_and_blue(colors):
    return near(colors[0], RED) and near(colors[1], BLUE)


def pdf_of(*contents, size=(400, 300), password=None, **keys):
    writer = pypdf.PdfWriter()
    for content in contents:
        page = writer.add_blank_page(*size)
        page.update(pdf_object({"Contents": pdf_stream(writer, content), **keys}))
    if password is not None:
        writer.encrypt(password, "the owner's")
    writer.write(file := io.BytesIO())
    return file.getvalue()


def only_error(game, *options):
    (error,) = (each for each in problems(game, *options) if each["severity"] == "error")
    return f"{error['cause']}. {error['remedy']}"


PRINTED = {
    "a.avif": saved(halves(), "AVIF", speed=10),
    "a.gif": saved(halves(), "GIF"),
    "a.BMP": saved(halves(), "BMP"),
    "a.jfif": saved(halves(), "JPEG"),
    "a.pdf": pdf_of(HALVES),
    "a.ai": pdf_of(HALVES),
    "avif.jpg": saved(halves(), "AVIF", speed=10),
    "pdf.png": pdf_of(HALVES),
    "jpeg.heic": saved(halves(), "JPEG"),
    "no-copying.pdf": pdf_of(HALVES, password=""),
    "turned.pdf": pdf_of(b"0 1 -1 0 300 0 cm " + HALVES, size=(300, 400), Rotate=90),
    "cropped.pdf": pdf_of(
        b"1 0 0 1 300 50 cm " + HALVES, size=(900, 900), CropBox=[300, 50, 700, 350]
    ),
    "marks.pdf": pdf_of(
        b"0 0 900 900 re f 1 0 0 1 30 50 cm " + HALVES, size=(900, 900), BleedBox=[30, 50, 430, 350]
    ),
}


@pytest.mark.parametrize("name", PRINTED)
def test_it_prints(make, name):
    assert is_red_and_blue(both(placed(make, PRINTED[name], name), "--strict"))


@pytest.mark.parametrize("format", ["GIF", "AVIF", "PDF"])
def test_what_is_clear_shows_the_card(make, format):
    image = halves(mode="RGBA")
    image.paste((0, 0, 0, 0), (400, 0, 800, 600))
    data = pdf_of(b"1 0 0 rg 0 0 200 300 re f") if format == "PDF" else saved(image, format)
    left, right = both(placed(make, data, f"a.{format}"), "--strict")
    assert near(left, RED) and near(right, GREEN)


def test_an_animation_gives_its_first_frame(make):
    data = saved(
        halves(), "GIF", save_all=True, append_images=[Image.new("RGB", (800, 600), WHITE)]
    )
    assert is_red_and_blue(both(placed(make, data, "a.gif")))


def test_a_page_is_named_by_its_number(make):
    book = pdf_of(b"0 0 400 300 re f", HALVES)
    assert is_red_and_blue(both(placed(make, book, "a.pdf", "a.pdf#2"), "--strict"))
    (warning,) = problems(placed(make, book, "a.pdf"))
    assert "has 2 pages" in warning["cause"] and "a.pdf#1" in warning["remedy"]
    for page in ("0", "3", "two"):
        assert "from 1 to 2" in only_error(placed(make, book, "a.pdf", f"a.pdf#{page}"))


def test_pages_serve_in_the_rules_and_are_replaced_one_by_one(make):
    files = {"rules.md": "# Rules\n\n![](map)\n", "mine/a-1.gif": PRINTED["a.gif"]}
    book = pdf_of(b"0 0 400 300 re f", b"0 1 0 rg 0 0 400 300 re f")
    game = placed(
        make,
        book,
        "a.pdf",
        "a.pdf#1",
        f'rulesheet = "rules.md"\nart.map = "a.pdf#2"\n{LAYOUT}',
        **files,
    )
    assert is_red_and_blue(both(game, "--strict", "--art", game / "mine"))
    run("rules", game, "--out", "rules")
    colors = render(next(Path("rules").glob("*.pdf"))).getcolors(10**6)
    assert any(color == GREEN and count > 10_000 for count, color in colors)


@pytest.mark.parametrize("zoom", [1, 20])
def test_a_page_is_sharp_at_any_size(make, zoom):
    layout = LAYOUT.replace('"30mm"]', f'"30mm"], zoom = "{zoom}"')
    pdf = side(
        placed(make, pdf_of(b".01 0 0 .01 0 0 cm " + HALVES, size=(4, 3)), "a.pdf", layout=layout)
    )
    (image,) = (
        item
        for item in objects(pdf)
        if item.get("/ColorSpace") == "/DeviceRGB" and "/Width" in item
    )
    assert image["/Width"] == round(40 / 25.4 * 600)
    seen = render(pdf, per_mm=20)
    assert near(seen.getpixel((497, 400)), RED) and near(seen.getpixel((503, 400)), BLUE)


@pytest.mark.parametrize(
    ("rotation", "size", "trim"),
    [(0, (360, 216), (18, 54, 288, 126)), (90, (216, 360), (36, 18, 126, 288)),
     (180, (360, 216), (54, 36, 288, 126)), (270, (216, 360), (54, 54, 126, 288))],
)  # fmt: skip
def test_a_page_knows_its_size_and_its_trim(make, rotation, size, trim):
    boxes = {"BleedBox": [18, 36, 378, 252], "TrimBox": [36, 72, 324, 198], "Rotate": rotation}
    page = open_picture(
        find(THIS_COMPUTER.path(placed(make, pdf_of(HALVES, **boxes), "a.pdf")), "a.pdf")
    )
    in_points = [each / 25.4 * 72 for each in (*page.physical_size, *page.trim)]
    assert in_points == pytest.approx([*size, *trim], abs=0.01)


def with_huge_picture():
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(pdf_of(b"400 0 0 300 0 0 cm /Huge Do")))
    keys = {"Subtype": "/Image", "ColorSpace": "/DeviceGray", "BitsPerComponent": 8}
    huge = pdf_stream(writer, b"", Width=30_000, Height=30_000, **keys)
    writer.pages[0].update(pdf_object({"Resources": {"XObject": {"Huge": huge}}}))
    writer.write(file := io.BytesIO())
    return file.getvalue()


def with_words(words, font="Helvetica"):
    fonts = {"Font": {"F": {"Type": "/Font", "Subtype": "/Type1", "BaseFont": f"/{font}"}}}
    return pdf_of(b"BT /F 9 Tf 9 99 Td (%s) Tj ET" % words, Resources=fonts)


BAD_PDFS = {
    "locked with a password": pdf_of(HALVES, password="sesame"),
    "a corrupt PDF": pdf_of(HALVES)[:60],
    "over 5,000 mm": pdf_of(HALVES, size=(900_000, 900_000)),
    "over 100 megapixels": with_huge_picture(),
    "Create PDF Compatible File": with_words(b"This file was saved without PDF Content."),
}


@pytest.mark.parametrize("words", BAD_PDFS)
def test_a_pdf_that_cannot_be_used_is_refused_at_once(make, words):
    start = time.monotonic()
    assert words in only_error(placed(make, BAD_PDFS[words], "a.pdf"))
    assert time.monotonic() - start < 10


def test_a_font_that_a_pdf_lacks_is_named(make):
    assert not problems(placed(make, with_words(b"Wolf"), "a.pdf"))
    (warning,) = problems(placed(make, with_words(b"Wolf", "Blackletter"), "a.pdf"))
    assert "Blackletter" in warning["cause"]


def raw_photo():
    tags = TiffImagePlugin.ImageFileDirectory_v2()
    tags[50706] = b"\1\4\0\0"
    return saved(halves((160, 120)), "TIFF", tiffinfo=tags)


REFUSED = {
    "HEIC": (".heic", b"\0\0\0\x18ftypheic\0\0\0\0mif1heic"),
    "PSD": (".psd", b"8BPS\0\1"),
    "JXL": (".jxl", b"\0\0\0\x0cJXL \r\n\x87\n"),
    "XCF": (".xcf", b"gimp xcf v011\0"),
    "EPS": (".eps", b"%!PS-Adobe-3.0 EPSF-3.0\n"),
    "raw photo": (".dng", raw_photo()),
    "Affinity": (".afdesign", b"\0\xffKA\x0b\0"),
    "Krita": (".kra", b"PK\3\4" + bytes(26) + b"mimetypeapplication/x-krita"),
    "Procreate": (".procreate", b"PK\3\4" + bytes(26) + b"Document.archive"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_an_unread_kind_is_refused_by_name(make, kind):
    ending, data = REFUSED[kind]
    for name in (f"a{ending}", "a.png"):
        error = only_error(placed(make, data, name))
        assert kind in error and "Export it as" in error


def test_an_unread_kind_is_named_in_the_rules_the_art_folder_and_the_studio(make):
    heic = REFUSED["HEIC"][1]
    game = placed(make, PRINTED["a.gif"], "a.gif", **{"mine/a.heic": heic})
    assert "HEIC" in only_error(game, "--art", game / "mine")
    with serving("studio", game) as server:
        assert b"HEIC" in server.request("/edit/upload?batch=a1&name=b.heic", heic)[1]
        server.request(f"/edit/upload?{urlencode({'batch': 'a1', 'name': 'b.jpg'})}", heic)
        assert (
            b"HEIC"
            in server.edit("add", query={"batch": "a1"}, at={"card": "one"}, kind="image")[1]
        )
    files = {"rules.md": "# Rules\n\n![](mine/a.heic)\n"}
    assert "HEIC" in only_error(
        make('rulesheet = "rules.md"\n' + LAYOUT, "name,art\nOne,a.gif", files)
    )


def test_in_an_art_folder_a_picture_wins_over_its_working_files(make):
    mine = {"mine/a.ai": pdf_of(b""), "mine/a.png": saved(halves()), "mine/a.psd": b"8BPS"}
    game = placed(make, saved(Image.new("RGB", (800, 600))), "a.png", **mine)
    assert is_red_and_blue(both(game, "--strict", "--art", game / "mine"))
    assert len(notes(game, "--art", game / "mine")) == 2


def test_a_corrupt_picture_is_not_taken_for_a_missing_one(write):
    book = book_of(Cards=[["name", "art"], ["One", 7]])
    book["Cards"]["B2"].number_format = "000"
    book.save(file := io.BytesIO())
    toml = 'cards = "cards.xlsx"\n' + LAYOUT.replace("{art}", "{art}.png")
    assert "7.png is corrupt" in only_error(
        write(toml, {"cards.xlsx": file.getvalue(), "7.png": b"?"})
    )


def test_the_file_chooser_offers_every_kind():
    script = Path(cardgen.studio.__file__).with_name("page") / "parts" / "file_picker.js"
    assert f'"{",".join(PICTURE_ENDINGS)}"' in script.read_text(encoding="utf-8")


def adobe_jpeg(color):
    exif = Image.Exif()
    exif.get_ifd(0x8769).update({0xA001: 0xFFFF, 0xA005: {1: "R03"}})
    return saved(Image.new("RGB", (800, 600), color), "JPEG", exif=exif, quality=100)


def numbered_png(color, primaries, curve=13):
    chunks = PngImagePlugin.PngInfo()
    chunks.add(b"cICP", bytes([primaries, curve, 0, 1]))
    return saved(Image.new("RGB", (800, 600), color), pnginfo=chunks)


def p3_avif(color):
    data = saved(Image.new("RGB", (800, 600), color), "AVIF", quality=100, speed=10)
    return data.replace(b"nclx\0\1", b"nclx\0\x0c")


def linear_profile():
    """As Photoshop names it, with the words of the usual sRGB."""
    curve = SRGB.index(b"para")
    straight = b"para" + bytes(8) + struct.pack(">I", 0x10000)
    return SRGB[:curve] + straight + SRGB[curve + 16 : -13] + b"sRGB IEC61966"


def profiled_bmp(color, profile):
    plain = saved(Image.new("RGB", (800, 600), color), "BMP")
    more = bytes(16) + b"DEBM" + bytes(52) + struct.pack("<III", len(plain) + 70, len(profile), 0)
    return plain[:10] + struct.pack("<II", 138, 124) + plain[18:54] + more + plain[54:] + profile


def profiled_gif(color, profile):
    plain = saved(Image.new("RGB", (800, 600), color), "GIF")
    parts = (profile[at : at + 255] for at in range(0, len(profile), 255))
    blocks = b"".join(bytes([len(part)]) + part for part in parts)
    return plain[:-1] + b"!\xff\x0bICCRGBG1012" + blocks + b"\0;"


# With the colour in sRGB, worked out from each space's published matrix and curve.
COLORED = {
    "adobe.jpg": (adobe_jpeg((180, 100, 60)), (203, 100, 55)),
    "p3.png": (numbered_png((180, 100, 60), 12), (193, 95, 48)),
    "p3.avif": (p3_avif((180, 100, 60)), (193, 95, 48)),
    "linear.png": (
        saved(Image.new("RGB", (800, 600), (55, 55, 55)), icc_profile=linear_profile()),
        (128,) * 3,
    ),
    "linear.gif": (profiled_gif((55, 55, 55), linear_profile()), (128,) * 3),
    "linear.bmp": (profiled_bmp((55, 55, 55), linear_profile()), (128,) * 3),
}


@pytest.mark.parametrize("name", COLORED)
def test_colours_are_right_however_the_file_states_them_and_in_a_copy(make, name):
    data, wanted = COLORED[name]
    for file in (data, without_metadata(data, name)):
        assert near(both(placed(make, file, name), "--strict")[0], wanted, 3)


def test_an_avif_is_cropped_and_then_mirrored_as_it_says(make):
    image, exif = Image.new("RGB", (1000, 900), WHITE), Image.Exif()
    image.paste(halves().transpose(Image.Transpose.FLIP_LEFT_RIGHT), (200, 0))
    exif[0x0112] = 7
    data = saved(image, "AVIF", exif=exif, icc_profile=bytes(28), speed=10)
    # Pillow writes no crop, so one takes the place of the rotation, and the profile makes room.
    crop = struct.pack(">I4s8i", 40, b"clap", 800, 1, 600, 1, 100, 1, -150, 1)
    data = data.replace(b"\0\0\0(colrprof" + bytes(28), b"\0\0\0\tfree\0")
    data = re.sub(rb"\0\0\0\tirot.", lambda _: crop, data)
    data = re.sub(rb"imir.", b"imir\1", data)
    for file in (data, without_metadata(data, "a.avif")):
        pdf = side(placed(make, file, "a.avif"), "--strict")
        assert is_red_and_blue((color_at(pdf, 6, 34), color_at(pdf, 44, 6)))


def test_a_gif_beside_the_png_that_was_made_from_it_is_no_clash(make):
    black = saved(Image.new("RGB", (800, 600)), "GIF")
    game = placed(make, black, "a.gif", **{"mine/a.gif": black, "mine/a.png": saved(halves())})
    assert is_red_and_blue(both(game, "--strict", "--art", game / "mine"))


def test_an_hdr_picture_is_refused(make):
    assert "HDR" in only_error(placed(make, numbered_png(RED, 9, 16), "a.png"))


@pytest.mark.parametrize(("on_disk", "typed"), [("NFD", "NFC"), ("NFC", "NFD")])
def test_composed_and_decomposed_names_match(make, on_disk, typed):
    file, word = (unicodedata.normalize(form, "Bär") for form in (on_disk, typed))
    black = saved(Image.new("RGB", (800, 600)))
    assert is_red_and_blue(
        both(placed(make, saved(halves()), f"{file}/{file}.png", f"{word}/{word}.png"))
    )
    named = f'art."{file}" = "b.png"\n{LAYOUT}'
    assert is_red_and_blue(both(placed(make, saved(halves()), "b.png", word, named), "--strict"))
    game = placed(make, black, f"{word}.png", **{f"mine/{file}.png": saved(halves())})
    assert is_red_and_blue(both(game, "--strict", "--art", game / "mine"))


def test_what_systems_and_programs_leave_about_is_ignored(make):
    litter = (
        "Thumbs.db ehthumbs.db desktop.ini .DS_Store ._a.png __MACOSX/a.png @eaDir/a.png/thumb.jpg "
        "a.png\uf03aZone.Identifier ~$cards.xlsx a.png~ a.png.bak a.xmp IMG_1.AAE Icon\uf00d"
    )
    mine = {f"mine/{name}": b"?" for name in litter.split()} | {"mine/icon/a.png": saved(halves())}
    game = placed(make, saved(Image.new("RGB", (800, 600))), "a.png", **mine)
    assert visible_files(THIS_COMPUTER.path(game / "mine")) == [Path("icon/a.png")]
    assert is_red_and_blue(both(game, "--strict", "--art", game / "mine"))
