"""Read real output back: pixels, text and geometry, in millimetres."""

import io
import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import openpyxl
import pdfplumber
import pypdf
import pypdfium2
import pytest
from conftest import need, run
from PIL import Image

MM = 25.4 / 72
RED, GREEN, BLUE, WHITE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255,) * 3, (0,) * 3


def render(pdf, page=0, per_mm=4):
    with pypdfium2.PdfDocument(pdf) as document:
        return document[page].render(scale=per_mm * MM).to_pil().convert("RGB")


def poppler(tool, *arguments):
    command = [need(shutil.which(tool), "poppler"), *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, check=True)
    assert not done.stderr
    return done.stdout


def render_poppler(pdf, page=0, per_mm=4):
    data = poppler("pdftoppm", "-r", per_mm * 25.4, "-f", page + 1, "-l", page + 1, pdf)
    return Image.open(io.BytesIO(data))


def text_of(pdf, page=None):
    with pypdfium2.PdfDocument(pdf) as document:
        pages = list(document) if page is None else [document[page]]
        return " ".join(" ".join(each.get_textpage().get_text_range() for each in pages).split())


def page_count(pdf):
    return len(pypdf.PdfReader(pdf).pages)


def manifest(folder):
    return json.loads(Path(folder, "manifest.json").read_bytes())


def difference(first, second):
    """The mean difference of two pictures, out of 255."""
    a, b = first.convert("RGB"), second.convert("RGB").resize(first.size)
    return np.abs(np.asarray(a, float) - np.asarray(b, float)).mean()


def near(color, wanted, within=12):
    return max(abs(a - b) for a, b in zip(color[:3], wanted, strict=True)) <= within


def extent(image, color, per_mm, within=40):
    """The box (left, top, right, bottom) round all pixels of a colour."""
    ys, xs = np.nonzero(np.abs(np.asarray(image.convert("RGB"), int) - color).max(axis=2) <= within)
    return tuple(edge / per_mm for edge in (xs.min(), ys.min(), xs.max() + 1, ys.max() + 1))


def side(game, *options, name="fronts/*"):
    """The first card side of a game as a PDF file."""
    shutil.rmtree("side", ignore_errors=True)
    run("export", "pdf", game, "--out", "side", *options)
    return min(Path("side").glob(name))


def color_at(pdf, x, y):
    return render(pdf).getpixel((int(4 * x), int(4 * y)))


def letters(pdf, page=0):
    """Each printed character, with its box and size."""
    with pdfplumber.open(pdf) as document:
        return [char for char in document.pages[page].chars if char["text"].strip()]


def stroked(pdf, page=0):
    """The boxes of the thin black lines and curves that guide a cut."""
    with pdfplumber.open(pdf) as document:
        found = document.pages[page].lines + document.pages[page].curves
        black = (o for o in found if o["stroke"] and tuple(o["stroking_color"]) == (0, 0, 0))
        return [tuple(o[key] * MM for key in ("x0", "top", "x1", "bottom")) for o in black]


def objects(pdf):
    """Every dictionary and stream in a file."""
    seen, waiting = set(), [pypdf.PdfReader(pdf).trailer]
    while waiting:
        item = waiting.pop().get_object()
        if id(item) not in seen and isinstance(item, dict | list):
            seen.add(id(item))
            waiting += item.values() if isinstance(item, dict) else item
            if isinstance(item, dict):
                yield item


def assert_fonts_embedded(pdf):
    fonts = [item for item in objects(pdf) if item.get("/Type") == "/Font"]
    assert fonts
    for font in fonts:
        if font["/Subtype"] != "/Type0":
            assert font["/FontDescriptor"]["/FontFile2"].get_data()


def saved(image, format="PNG", **options):
    image.save(buffer := io.BytesIO(), format, **options)
    return buffer.getvalue()


def halves(size=(800, 600), mode="RGB"):
    """Red on the left and blue on the right."""
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0] // 2, size[1]))
    return image.convert(mode)


def streams(pdf):
    """The drawing instructions of every page and form."""
    forms = [item.get_data() for item in objects(pdf) if item.get("/Subtype") == "/Form"]
    return [page["/Contents"].get_data() for page in pypdf.PdfReader(pdf).pages] + forms


def box_of(pdf, color):
    """Left, top, right and bottom of all that has a colour, to a tenth of a millimetre."""
    return pytest.approx(extent(render(pdf, 0, 10), color, 10), abs=0.15)


def has_pixels(pdf):
    return any(item.get("/Subtype") == "/Image" for item in objects(pdf))


def book_of(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def workbook(**sheets):
    book_of(**sheets).save(buffer := io.BytesIO())
    return buffer.getvalue()
