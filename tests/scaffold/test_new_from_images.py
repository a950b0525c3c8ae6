"""new --images with what design sites and proxy tools write."""

import base64
import io
import re
import unicodedata
import zipfile
from pathlib import Path

import pytest
from conftest import run
from measure import BLUE, GREEN, RED, book_of, color_at, extent, near, render, saved, side
from openpyxl.drawing.image import Image as SheetImage
from PIL import Image
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

import cardgen
from cardgen.api.requests import Listener
from cardgen.host.local import THIS_COMPUTER
from cardgen.scaffold.from_pictures.back_pairing import pair_pictures
from cardgen.scaffold.new_game import new_from_table

STANDARD = (63.5, 88.9)


def folder_of(files):
    for name, data in files.items():
        Path("pics", name).parent.mkdir(parents=True, exist_ok=True)
        Path("pics", name).write_bytes(data.encode() if isinstance(data, str) else data)
    return "pics"


def solid(color=RED, format="PNG", size=(500, 700), **options):
    return saved(Image.new("RGB", size, color), format, **options)


def photo():
    exif = Image.Exif()
    exif[0x010F] = "PRIVATE"
    return solid(GREEN, "JPEG", exif=exif, comment="PRIVATE")


def rows():
    cards = cardgen.load("deck").cards
    return [(c.name, c.count, c.cells["picture"][4:], c.cells["back_picture"][4:]) for c in cards]


def pdf(labels, card=STANDARD, margins=(0, 0, 0, 0), trim_box=False):
    """Each page is blue to the cut and red beyond, with a green square 10 mm from its corner."""
    left, bottom, right, top = (margin * mm for margin in margins)
    width, height = card[0] * mm, card[1] * mm
    page = left + width + right, bottom + height + top
    trim = (left, bottom, left + width, bottom + height) if trim_box else None
    canvas = Canvas(buffer := io.BytesIO(), page, trimBox=trim)
    canvas.setAuthor("PRIVATE")
    for label in labels:
        square = left + 10 * mm, bottom + height - 20 * mm, 10 * mm, 10 * mm
        for color, box in (
            ("red", (0, 0, *page)),
            ("blue", (left, bottom, width, height)),
            ("lime", square),
        ):
            canvas.setFillColor(color)
            canvas.rect(*box, stroke=0, fill=1)
        canvas.setFillColor("white")
        canvas.drawString(left + 20 * mm, bottom + 20 * mm, label)
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("files", "cards"),
    [
        (
            "front/bat; front/wolf; double_sided/wolf; back/cardback",
            "bat < back/cardback; wolf < double_sided/wolf",
        ),
        ("front/bat; double_sided/wolf", "bat < None"),
        ("a[face,3]; a[back]; b[face]; __back", "a < a[back]; b < __back"),
        (
            "a; a__back; b; b (Back); c; c.back; d; back_d",
            "a < a__back; b < b (Back); c < c.back; d < back_d",
        ),
        (
            "Fall; Fall Back; Backstab; Alley; Back Alley; Card Back",
            "Fall < Card Back; Fall Back < Card Back; Backstab < Card Back; Alley < Card Back; Back Alley < Card Back",
        ),
        (
            "Draw; Draw Back; Wild Card; Wild Card Back",
            "Draw < Draw Back; Wild Card < Wild Card Back",
        ),
        ("Fall; Fall Back; a; a-back", "Fall < None; Fall Back < None; a < a-back"),
        ("Front Line; Back Line; Orc; back", "Front Line < back; Back Line < back; Orc < back"),
        ("Front Orc; Back Orc", "Orc < Back Orc"),
        ("1a; 1b; 2a; 2b", "1 < 1b; 2 < 2b"),
        ("01; 01b; 02; cardback", "01 < 01b; 02 < cardback"),
        ("1a; 1b; 1c", "1a < None; 1b < None; 1c < None"),
        ("1a; 1b; back", "1a < back; 1b < back"),
        ("Plan A; Plan B; Orc", "Plan A < None; Plan B < None; Orc < None"),
        ("imp_face; imp_back; OrcFront; OrcBack", "imp < imp_back; Orc < OrcBack"),
        ("set_front_01; set_back_01", "set_01 < set_back_01"),
        ("orc; goblin-deck-back", "orc < goblin-deck-back"),
        ("x/fronts/1; x/backs/1; y/fronts/1; y/backs/1", "1 < x/backs/1; 1 < y/backs/1"),
        ("x/wolf; x/wolf-back; y/wolf; back", "wolf < x/wolf-back; wolf < back"),
        ("Ba\u0308r; Bär-back; Aux_", "Bär < Bär-back; Aux < None"),
    ],
)
def test_backs_are_paired_by_name(files, cards):
    pairs, _ = pair_pictures([f"{name}.png" for name in files.split("; ")])
    assert "; ".join(f"{p.name} < {p.back}".removesuffix(".png") for p in pairs) == cards


def test_a_proxy_tools_folder_prints_each_back_behind_its_card():
    files = {
        "front/bat[face,2].gif": solid(RED, "GIF"),
        "front/Ba\u0308r.avif": solid(RED, "AVIF"),
        "front/Thumbs.db": b"",
        "double_sided/Bär.bmp": solid(GREEN, "BMP"),
        "back/cardback.png": solid(BLUE),
    }
    assert not run("new", "deck", "--images", folder_of(files)).err
    assert rows() == [
        ("bat", 2, "bat-face-2.gif", "cardback.png"),
        ("Bär", 1, "bär.avif", "bär-2.bmp"),
    ]
    assert near(color_at(side("deck", "--strict", name="backs/*b*r*"), 9, 9), GREEN)


def test_cardgens_own_export_comes_back_whole(make):
    toml = 'sizes = ["round:30mm"]\n' + "".join(
        f'layouts.{name}.a = {{ type = "rect", fill = "{name}", box = "bleed" }}\n'
        for name in ("red", "blue", "lime")
    )
    game = make(toml, "name,count,layout,back\nOrc,3,red,blue\nImp,1,red,lime")
    run("export", "png", game, "--out", "pack", "--bleed", "4mm")
    made = run("new", "deck", "--images", "pack")
    assert "round-30mm" in made.out and not made.err
    backs = (Image.open(f"deck/art/{row[3]}").convert("RGB").getpixel((200, 200)) for row in rows())
    assert [row[:2] for row in rows()] == [("Orc", 3), ("Imp", 1)] and [*backs] == [BLUE, GREEN]


def test_an_mpc_autofill_order_gives_copies_and_backs():
    order = """<order><fronts><card><id>A1</id><slots>0,1</slots><name>Bat.png</name></card>
    <card><id>C:\\mine\\Man.png</id><slots>2</slots></card></fronts>
    <backs><card><id>B2</id><slots>2</slots></card></backs><cardback>C3</cardback></order>"""
    files = dict.fromkeys(("Bat.png", "Man.png", "Wolf (B2).png", "Lotus (C3).png"), solid())
    run("new", "deck", "--images", folder_of(files | {"cards.xml": order}))
    assert rows() == [("Bat", 2, "bat.png", "lotus-c3.png"), ("Man", 1, "man.png", "wolf-b2.png")]


def test_working_files_and_documents_make_no_cards():
    files = {"orc.png": solid(), "orc.ai": pdf("A"), "orc.psd": b"8BPS", "imp.heic": b""}
    files |= {"sheet.pdf": pdf("AB", (210, 297)), "rules.pdf": pdf("AB", (148, 210))}
    told = run("new", "deck", "--images", folder_of(files)).err
    assert [row[2] for row in rows()] == ["orc.png"]
    assert all(word in told for word in ("orc.ai", "HEIC", "sheet.pdf", "rules.pdf"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("card", "margins", "trim_box", "size"),
    [
        (STANDARD, [0] * 4, False, "standard"),
        (STANDARD, [3.175] * 4, False, "standard"),
        ((63, 88), [3] * 4, False, "tcg"),
        ((69.85, 120.65), [7.4] * 4, False, "tarot"),
        ((88.9, 63.5), [3.175] * 4, False, "88.9x63.5mm"),
        ((59, 86), [3.175] * 4, False, "59x86mm"),
        ((60, 90), (2, 25, 14, 9), True, "60x90mm"),
    ],
)
def test_a_pdf_gives_a_card_for_each_page_at_its_size(card, margins, trim_box, size):
    Path("my.pdf").write_bytes(pdf("ABC", card, margins, trim_box))
    assert f"3 cards of size {size} " in run("new", "deck", "--images", "my.pdf").out
    image = render(side("deck", "--strict"), 0, 10)
    assert extent(image, GREEN, 10) == pytest.approx((10, 10, 20, 20), abs=0.15)
    assert extent(image, BLUE, 10) == pytest.approx((0, 0, *card), abs=0.25)
    assert b"PRIVATE" not in Path("deck/art/my.pdf").read_bytes()


@pytest.mark.parametrize(
    ("files", "pages"),
    [
        ({"a": "AXBXCX"}, "a#1 a#2, a#3 a#4, a#5 a#6"),
        ({"a": "XAXB"}, "a#2 a#1, a#4 a#3"),
        ({"a": "AABB"}, "a#1 , a#2 , a#3 , a#4 "),
        ({"a": "AB", "back": "X"}, "a#1 back, a#2 back"),
        ({"fronts": "AB", "backs": "XY"}, "fronts#1 backs#1, fronts#2 backs#2"),
        ({"a": "AX", "b": "BY"}, "a#1 a#2, b#1 b#2"),
    ],
)
def test_which_page_is_whose_back(files, pages):
    run("new", "deck", "--images", folder_of({f"{n}.pdf": pdf(each) for n, each in files.items()}))
    assert ", ".join(" ".join(row[2:]) for row in rows()).replace(".pdf", "") == pages


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.pdf": pdf("AB", (279.4, 215.9))}, "whole sheets of Letter paper"),
        ({"a.pdf": pdf("ABC"), "back.pdf": pdf("XY")}, "2 pages of backs"),
        ({"a.pdf": b"%PDF-1.4 cut off"}, "corrupt"),
        ({"a.heic": b""}, "HEIC"),
    ],
    ids=range(4),
)
def test_what_is_no_deck_is_refused_by_its_cause(files, cause):
    assert cause in run("new", "deck", "--images", folder_of(files), status=2).err
    assert not Path("deck").exists()


def with_bleed(card, bleed, dpi, recorded):
    """Red bleed round a blue card, with a green square 10 mm from its corner."""

    def pixels(*lengths):
        return [round(length * dpi / 25.4) for length in lengths]

    image = Image.new("RGB", pixels(*(each + 2 * bleed for each in card)), RED)
    image.paste(BLUE, pixels(bleed, bleed, bleed + card[0], bleed + card[1]))
    image.paste(GREEN, pixels(*[bleed + 10] * 2, *[bleed + 20] * 2))
    return saved(image, dpi=(recorded, recorded))


@pytest.mark.parametrize(
    ("card", "bleed", "dpi", "recorded", "typed", "size"),
    [
        (STANDARD, 6.35, 300, 300, None, "standard"),
        (STANDARD, 1.5, 400, 400, None, "standard"),
        (STANDARD, 6.35, 300, 72, None, "standard"),
        (STANDARD, 0, 250, 96, None, "standard"),
        (STANDARD, 0, 600, 300, None, "standard"),
        ((69.85, 120.65), 9, 350, 350, None, "tarot"),
        ((41, 63), 3, 300, 300, None, "mini-american"),
        ((88.9, 88.9), 6.35, 300, 300, None, "square"),
        ((88.9, 63.5), 6.35, 300, 300, None, "88.9x63.5mm"),
        ((59, 86), 0, 300, 300, None, "59x86mm"),
        ((63.5, 63.5), 8, 300, 300, "round", "round"),
        ((63.5, 63.5), 0, 600, 300, "round", "round"),
        ((95.32, 82.55), 6.35, 300, 300, "hex-large", "hex-large"),
    ],
)
def test_the_files_dpi_tells_the_bleed(card, bleed, dpi, recorded, typed, size):
    folder = folder_of({"a.png": with_bleed(card, bleed, dpi, recorded)})
    made = run("new", "deck", "--images", folder, *(("--size", typed) if typed else ()))
    assert f"of size {size} " in made.out
    image = render(side("deck", "--strict", "--bleed", "1mm"), 0, 10)
    assert extent(image, GREEN, 10, 99)[2:] == pytest.approx((21, 21), abs=0.2)


@pytest.mark.parametrize(
    ("pixels", "typed", "size"),
    [
        ((1024, 1024), "square-euro", "square-euro"),
        ((512, 512), "30x30mm", "30x30mm"),
        ((421, 614), None, "61x88.9mm"),
        ((813, 1185), None, "61x88.9mm"),
        ((768, 1024), None, "66.7x88.9mm"),
    ],
)
def test_a_careless_300_dpi_neither_crops_a_picture_nor_sizes_the_card(pixels, typed, size):
    image = Image.new("RGB", pixels, BLUE)
    image.paste(GREEN, (0, 0, pixels[0] // 5, pixels[1] // 5))
    folder = folder_of({"a.png": saved(image, dpi=(300, 300))})
    made = run("new", "deck", "--images", folder, *(("--size", typed) if typed else ()))
    assert f"of size {size} " in made.out
    card = render(side("deck"), 0, 10)
    assert extent(card, GREEN, 10, 99)[2] == pytest.approx(card.width / 50, abs=0.3)


def lined(card, margin, length):
    """A page with a line of this length from each edge towards each corner of the card."""
    width, height = ((each + 2 * margin) * mm for each in card)
    canvas, margin, length = Canvas("my.pdf", (width, height)), margin * mm, length * mm
    canvas.setLineWidth(0.25)
    for x in (margin, width - margin):
        canvas.lines([(x, 0, x, length), (x, height, x, height - length)])
    for y in (margin, height - margin):
        canvas.lines([(0, y, length, y), (width, y, width - length, y)])
    canvas.setFillColor("lime")
    canvas.rect(margin + 10 * mm, height - margin - 20 * mm, 10 * mm, 10 * mm, stroke=0, fill=1)
    canvas.save()
    return "my.pdf"


@pytest.mark.parametrize(("card", "size"), [((60, 90), "60x90mm"), ((76.2, 76.2), "76.2x76.2mm")])
def test_crop_marks_tell_the_size_and_the_cut(card, size):
    assert f"of size {size} " in run("new", "deck", "--images", lined(card, 6, 3)).out
    image = render(side("deck", "--strict"), 0, 10)
    assert extent(image, GREEN, 10) == pytest.approx((10, 10, 20, 20), abs=0.15)


def test_lines_across_the_whole_page_are_no_crop_marks():
    assert "of size standard " in run("new", "deck", "--images", lined((55.5, 80.9), 4, 50)).out


def test_copies_lose_their_metadata_and_an_svg_keeps_the_photo_it_links_to():
    svg = '<svg viewBox="0 0 5 7"><!-- PRIVATE --><image href="In It.jpg" width="5" height="7"/></svg>'
    run(
        "new", "deck", "--images", folder_of({"a.svg": svg, "In It.jpg": photo(), "b.jpg": photo()})
    )
    assert [row[0] for row in rows()] == ["a", "b"]
    copied = b"".join(path.read_bytes() for path in Path("deck/art").iterdir())
    assert b"PRIVATE" not in copied + base64.b64decode(re.search(rb'base64,([^"]+)', copied)[1])
    assert near(color_at(side("deck", "--strict"), 30, 40), GREEN)


def test_names_that_windows_refuses_are_not_written():
    run("new", "deck", "--images", folder_of({"=Aux.png": solid(), "con!.png": solid()}))
    assert [row[::2] for row in rows()] == [("=Aux", "aux_.png"), ("con!", "con_.png")]
    assert "Windows" in run("new", "nul", status=2).err and not list(Path().glob("nul*"))


@pytest.mark.parametrize("cells", [("", ""), ("Bär.jpg", "aux.png"), ("Bär.jpg", "")])
def test_a_tables_pictures_match_decomposed_names_and_are_copied_clean(cells):
    book = book_of(Cards=[("name", "picture"), ("Bär", cells[0]), ("Aux", cells[1])])
    book.create_sheet("Notes").add_image(SheetImage(io.BytesIO(photo())), "D9")
    book.save("cards.xlsx")
    files = {"Ba\u0308r.jpg": photo(), "Aux_.png": solid(BLUE), "Ba\u0308r.pdf": pdf("A")}
    new_from_table(
        THIS_COMPUTER.path("deck"),
        THIS_COMPUTER.path("cards.xlsx"),
        THIS_COMPUTER.path(folder_of(files)),
        None,
        Listener(),
    )
    for name, color in (("b*r", GREEN), ("aux", BLUE)):
        assert extent(render(side("deck", name=f"fronts/*{name}*")), color, 4)
    names = [path.name for path in Path("deck/art").iterdir()]
    assert all(unicodedata.is_normalized("NFC", n) and n.lower() != "aux.png" for n in names)
    with zipfile.ZipFile("deck/cards.xlsx") as copy:
        assert b"PRIVATE" not in copy.read("xl/media/image1.jpeg")
    assert b"PRIVATE" not in Path("deck/art/Bär.jpg").read_bytes()


def test_a_page_with_no_ground_gets_no_frame_in_the_colour_of_its_banner():
    canvas = Canvas("my.pdf", (63.5 * mm, 88.9 * mm))
    canvas.setFillColor("red")
    canvas.rect(0, 70 * mm, 63.5 * mm, 20 * mm, stroke=0, fill=1)
    canvas.save()
    run("new", "deck", "--images", "my.pdf")
    assert extent(render(side("deck")), RED, 4) == pytest.approx((0, 0, 63.5, 19), abs=0.5)
