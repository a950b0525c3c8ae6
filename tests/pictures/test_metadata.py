"""Nothing of a picture's file but its pixels reaches an output, or a copy in a game folder."""

import base64
import io
import json
import zipfile
from pathlib import Path
from urllib.parse import urlencode

import planted
import pypdf
import pypdfium2
import pytest
from conftest import run
from measure import BLUE, RED, color_at, difference, halves, near, objects, render, saved, side
from PIL import Image, ImageOps
from planted import SECRET, leaks
from studio.driving import serving

from cardgen.core.checksums import checksum
from cardgen.core.diagnostics import InputError
from cardgen.host.local import THIS_COMPUTER
from cardgen.pictures.strip_metadata import without_metadata

FILES = planted.every_kind()
DRAWING = (
    b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 30"><metadata>%s</metadata>'
    b'<image width="40" height="30" href="data:image/jpeg;base64,%s"/></svg>'
) % (SECRET, base64.b64encode(FILES["plain.jpg"]))
pytestmark = pytest.mark.filterwarnings("ignore:Image appears to be a malformed MPO")
LAYOUT = """
sizes = ["mini"]
layouts.face.art = { type = "image", src = "{art}", box = ["5mm", "5mm", "24mm", "18mm"] }
"""


def opened(data):
    return Image.open(io.BytesIO(data))


def upright(data):
    if not data.startswith(b"%PDF"):
        return ImageOps.exif_transpose(opened(data))
    with pypdfium2.PdfDocument(data) as document:
        return document[0].render(scale=2, draw_annots=False).to_pil()


def game_with(make, files, layout=LAYOUT, **others):
    cards = "name,art\n" + "".join(f"{name},{name}\n" for name in files)
    return make(layout, cards, files | others)


def embedded_jpegs(pdf):
    return [item.get_data() for item in objects(pdf) if "/DCTDecode" in str(item.get("/Filter"))]


def scans_of(jpeg):
    return jpeg[jpeg.rindex(b"\xff\xda") :]


@pytest.mark.parametrize("name", FILES)
def test_a_stripped_file_has_the_same_pixels_and_no_secret(name):
    stripped = without_metadata(FILES[name], name)
    assert leaks(FILES[name]) and not leaks(stripped)
    before, after = upright(FILES[name]), upright(stripped)
    assert before.convert("RGBA").tobytes() == after.convert("RGBA").tobytes()
    assert after.width > after.height and near(after.convert("RGB").getpixel((20, 80)), RED, 70)
    assert without_metadata(stripped, name) == stripped


@pytest.mark.parametrize("name", [name for name in FILES if not name.endswith(".pdf")])
def test_a_stripped_file_has_the_same_packed_pixels_profile_and_density(name):
    stripped = without_metadata(FILES[name], name)
    middle = len(stripped) * 2 // 3
    assert stripped[middle : middle + 100] in FILES[name]
    for key in ("icc_profile", "dpi", "transparency", "adobe_transform"):
        assert opened(stripped).info.get(key) == opened(FILES[name]).info.get(key)
    orientation_and_density = {0x0112, 0x011A, 0x011B, 0x0128}
    assert name.endswith(".tif") or set(opened(stripped).getexif()) <= orientation_and_density


def test_a_density_that_only_the_exif_gave_is_kept():
    exif = Image.Exif()
    exif[0x011A], exif[0x011B], exif[0x0128] = 600, 600, 2
    stripped = opened(without_metadata(saved(halves(), "JPEG", exif=exif), "a.jpg"))
    assert stripped.info["dpi"] == (600, 600) and "exif" not in stripped.info


def test_later_images_of_a_tiff_or_a_stereo_photo_are_dropped():
    for format in ("TIFF", "MPO"):
        both = saved(halves(), format, save_all=True, append_images=[halves((80, 60))])
        assert opened(both).n_frames == 2
        assert getattr(opened(without_metadata(both, "a")), "n_frames", 1) == 1


def test_a_stripped_pdf_keeps_its_jpeg_boxes_and_hidden_layers():
    jpeg = saved(halves(), "JPEG")
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(planted.pdf(halves())))
    layer = writer._add_object(planted.pdf_object({"Type": "/OCG", "Name": "Guides"}))
    layers = {"OCProperties": {"OCGs": [layer], "D": {"OFF": [layer]}}}
    writer.root_object.update(planted.pdf_object(layers))
    guides = planted.pdf_stream(writer, b"/OC /Guides BDC 0 1 0 rg 0 0 120 90 re f EMC")
    page = writer.pages[0]
    page["/Resources"]["/Properties"].update(planted.pdf_object({"Guides": layer}))
    contents = [page.raw_get("/Contents"), guides]
    page.update(planted.pdf_object({"Contents": contents, "TrimBox": [9, 9, 111, 81]}))
    writer.encrypt("", "the owner's", algorithm="AES-128")
    writer.write(file := io.BytesIO())
    stripped = without_metadata(file.getvalue(), "a.pdf")
    assert not leaks(stripped) and near(color_at(stripped, 5, 20), RED)
    assert list(pypdf.PdfReader(io.BytesIO(stripped)).pages[0].trimbox) == [9, 9, 111, 81]
    assert list(map(scans_of, embedded_jpegs(io.BytesIO(stripped)))) == [scans_of(jpeg)]


@pytest.mark.parametrize("name", FILES)
def test_a_file_cut_short_is_stripped_or_refused_but_never_crashes(name):
    for length in (20, 150, 600, len(FILES[name]) // 2):
        try:
            assert not leaks(without_metadata(FILES[name][:length], name))
        except InputError as fault:
            assert name in fault.message.text()


@pytest.mark.slow
def test_no_output_holds_a_secret(make):
    files = FILES | {"drawing.svg": DRAWING}
    whole = (
        'layouts.back.art = { type = "image", src = "large.jpg", fit = "cover", box = "bleed" }\n'
    )
    rules = "# Rules\n\n" + "".join(f"![]({name}){{width=20mm}}\n\n" for name in files)
    game = game_with(make, files, f'rulesheet = "rules.md"\n{LAYOUT}{whole}', **{"rules.md": rules})
    Path("art").mkdir()
    Path("art/rgb.jpg").write_bytes(FILES["turned.jpg"])
    Path("art/plain-jpg-face.jpg").write_bytes(FILES["large.jpg"])
    run("build", game, "--out", "out/build")
    run("build", game, "--art", "art", "--out", "out/art")
    run("rules", game, "--format", "html", "--out", "out/html")
    for target in ("pdf", "svg", "cutter", "box", "tts"):
        run("export", target, game, "--out", f"out/{target}")
    run("export", "png", game, "--dpi", 72, "--out", "out/png")
    few = game_with(make, {name: FILES[name] for name in ("plain.jpg", "padded.png")}, LAYOUT)
    for shop in ("makeplayingcards", "drivethrucards"):
        run("export", shop, few, "--size", "standard", "--out", f"out/{shop}")
    written = [path for path in Path("out").rglob("*") if path.is_file()]
    assert {path.suffix for path in written} >= {".pdf", ".html", ".svg", ".png"}
    assert [path for path in written if leaks(path.read_bytes())] == []
    fronts = sorted(Path("out/pdf/fronts").glob("*.pdf"))
    assert len(fronts) == len(files)
    for front in fronts:
        assert near(color_at(front, 10, 14), RED, 70) and near(color_at(front, 24, 14), BLUE, 70)


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photo_is_printed_upright_from_its_own_packed_pixels(make, orientation):
    stored = halves((320, 240))
    stored.paste("lime", (0, 0, 160, 120))
    game = game_with(
        make,
        {"a.jpg": planted.jpeg(stored, orientation)},
        LAYOUT.replace("] }", '], fit = "stretch" }'),
    )
    pdf = side(game)
    assert list(map(scans_of, embedded_jpegs(pdf))) == [scans_of(saved(stored, "JPEG"))]
    wanted = upright((game / "a.jpg").read_bytes())
    assert difference(render(pdf).crop((20, 20, 116, 92)), wanted) < 6


def test_what_the_last_release_cached_is_not_served(make):
    game = game_with(make, {"a.jpg": FILES["large.jpg"]})
    size, stale = (378, 283), saved(halves((378, 283)), "JPEG", comment=SECRET)
    about = json.dumps([*size, True, False, len(stale), [0, 0, *size]]).encode()
    source = f"{checksum(FILES['large.jpg'])} {size} {Image.__version__}".encode()
    THIS_COMPUTER.cached("picture-1", source, lambda: about + b"\n" + stale)
    (jpeg,) = embedded_jpegs(side(game))
    assert opened(jpeg).size == size and not leaks(jpeg)


@pytest.mark.slow
def test_the_studio_strips_what_it_copies_and_what_it_serves(make):
    game = game_with(make, {"own.jpg": FILES["plain.jpg"]})
    uploads = {name: FILES[name] for name in ("turned.jpg", "clear.png", "alpha.avif", "page.pdf")}
    with serving("studio", game) as server:
        for name, data in (uploads | {"Aux.svg": DRAWING}).items():
            server.request(f"/edit/upload?{urlencode({'batch': 'a1', 'name': name})}", data)
            status, answer = server.edit(
                "add", query={"batch": "a1"}, at={"card": "own-jpg"}, kind="image"
            )
            assert status == 200, answer
        assert not leaks(server.get("/api/art?source=own.jpg"))
        pack = server.get("/api/download?kind=export:svg")
    assert zipfile.ZipFile(io.BytesIO(pack)).namelist() and not leaks(pack)
    copies = {path.name: path.read_bytes() for path in (game / "art").iterdir()}
    assert copies.keys() == {*uploads, "aux_.svg"} and not any(map(leaks, copies.values()))
    assert all(
        upright(copies[name]).tobytes() == upright(uploads[name]).tobytes() for name in uploads
    )
