"""What makes pictures quick must not change them, keep an old one, or let a bad one through."""

import base64
import io
import os
import re
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pypdf
import pytest
from conftest import TITLE, contents, problems, run
from hypothesis import given, settings
from hypothesis import strategies as st
from measure import BLUE, RED, color_at, difference, near, render, render_poppler, saved, side
from PIL import Image

from cardgen.core import limits
from cardgen.host.local import THIS_COMPUTER
from cardgen.pictures import raster, raster_files
from cardgen.pictures.cached_pictures import run_together
from cardgen.proof import drawn_deck

ART = 'layouts.face.art = { type = "image", src = "{art}", box = "bleed", fit = "%s" }'
LARGE = 2000, 2800


def photo(color, format="JPEG"):
    return saved(Image.new("RGB", LARGE, color), format)


def deck_of(make, photos, fit="cover"):
    rows = "".join(f"{name},{name}\n" for name in photos)
    return make(ART % fit, f"name,art\n{rows}", photos)


def cached_pictures():
    return list(Path("home/cache").glob("picture-*"))


@pytest.mark.parametrize("fit", ["cover", "card"])
def test_a_rebuild_decodes_no_photo_and_writes_the_same_bytes(make, monkeypatch, fit):
    game = deck_of(make, {"a.jpg": photo(RED), "b.png": photo(BLUE, "PNG")}, fit)
    run("build", game, "--only", "cards", "--out", "first")
    monkeypatch.delattr(raster.RasterPicture, "_decode")
    run("build", game, "--only", "cards", "--out", "again")
    assert list(contents("first").values()) == list(contents("again").values())


def test_a_photo_changed_in_place_is_new_though_its_size_and_time_are_not(make):
    game = deck_of(make, {"a.tif": photo(RED, "TIFF")})
    assert near(color_at(side(game), 30, 40), RED)
    before = (game / "a.tif").stat()
    (game / "a.tif").write_bytes(photo(BLUE, "TIFF"))
    os.utime(game / "a.tif", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert (game / "a.tif").stat().st_size == before.st_size
    assert near(color_at(side(game), 30, 40), BLUE)


def test_each_size_of_a_photo_is_kept_apart_and_a_damaged_entry_is_made_again(make):
    game = deck_of(make, {"a.jpg": photo(RED)})
    first = side(game).read_bytes()
    side(game, "--size", "mini")
    assert len(cached_pictures()) == 2
    for path in cached_pictures():
        path.write_bytes(path.read_bytes()[:-50] + bytes(50))
    assert side(game).read_bytes() == first


def test_the_cache_drops_what_has_lain_unused_the_longest(make, monkeypatch):
    side(deck_of(make, {"a.jpg": photo(RED)}))
    (old,) = cached_pictures()
    os.utime(old, (0, 0))
    side(deck_of(make, {"a.jpg": photo(BLUE)}))
    (newer,) = set(cached_pictures()) - {old}
    monkeypatch.setattr(limits, "PICTURE_CACHE_BYTES", newer.stat().st_size)
    side(deck_of(make, {"a.jpg": photo("green")}))
    assert newer.exists() and not old.exists()


def test_photos_are_scaled_at_once_and_each_lands_on_its_card(make, monkeypatch):
    monkeypatch.setattr(THIS_COMPUTER.workers, "cores", 3)
    all_three, decode = threading.Barrier(3, timeout=30), raster.RasterPicture._decode

    decoded = []

    def decode_together(*arguments):
        if decoded:  # The first card shows that the deck has large pictures.
            all_three.wait()
        decoded.append(arguments)
        return decode(*arguments)

    monkeypatch.setattr(raster.RasterPicture, "_decode", decode_together)
    colors = [(40 * n, 0, 200) for n in range(7)]
    game = deck_of(make, {f"{n}.jpg": photo(color) for n, color in enumerate(colors)})
    run("export", "pdf", game, "--out", "out")
    assert len(decoded) == len(colors)
    seen = [color_at(pdf, 30, 40) for pdf in sorted(Path("out/fronts").iterdir())]
    assert all(near(*pair, within=3) for pair in zip(seen, colors, strict=True))


USES = {
    "inline icon": 'art = { type = "text", text = "Pay :n{name}:", size = "60pt" }',
    "whole card": 'art = { type = "image", src = "n{name}", fit = "card" }',
    "tint": 'art = { type = "image", src = "n{name}", box = "trim", tint = "green" }',
    "shadow": 'art = { type = "image", src = "n{name}", box = "safe", shadow = { blur = "1mm" } }',
    "mask": 'art = { type = "image", src = "n{name}", box = "trim", mask = { stops = ["1", "0"] } }',
}


@pytest.mark.parametrize(
    ("use", "format"), [*((use, "PNG") for use in USES), ("whole card", "PDF"), ("shadow", "PDF")]
)
def test_no_stand_in_from_a_rehearsal_reaches_a_card(make, monkeypatch, use, format):
    def art(n):
        image = Image.new("RGB", (760, 1060), "white")
        image.paste((0, 0, 60 * n), (100, 100, 300 + 100 * n, 900))
        return saved(image, format, resolution=300)

    files = {f"{n}.{format.lower()}": art(n) for n in range(3)}
    # A tinted picture alone would start no rehearsal.
    toml = "".join(f'art.n{name[0]} = "{name}"\n' for name in files) + f"layouts.face.{USES[use]}\n"
    toml += 'layouts.face.own = { type = "image", src = "n{name}", box = ["0", "0", "9mm", "9mm"] }'
    game = make(toml, "name\n0\n1\n2\n", files)
    rehearsals = []
    monkeypatch.setattr(drawn_deck, "run_together", lambda *a: rehearsals.append(run_together(*a)))
    for cores in (2, 1):
        monkeypatch.setattr(THIS_COMPUTER.workers, "cores", cores)
        run("export", "pdf", game, "--out", f"on-{cores}")
        assert len(rehearsals) == 1
        for path in cached_pictures():
            path.unlink()
    assert list(contents("on-2").values()) == list(contents("on-1").values())


def test_a_deck_with_no_svg_does_not_import_the_svg_reader(make):
    game = deck_of(make, {"a.png": saved(NOISE)})
    script = "import sys, cardgen; cardgen.check(sys.argv[1]); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script, game], text=True).split()
    assert "cardgen.pictures.raster" in modules and "cardgen.pictures.svg.xml_names" not in modules


def test_a_damaged_photo_among_good_ones_is_reported_at_its_card(make):
    photos = {"a.jpg": photo(RED), "b.jpg": photo(BLUE)[:9000], "c.png": photo(RED, "PNG")[:9000]}
    found = problems(deck_of(make, photos))
    assert [(p["card"], p["severity"]) for p in found] == [("b.jpg", "error"), ("c.png", "error")]


def test_a_png_is_turned_by_a_note_that_follows_its_pixels(make):
    exif = Image.Exif()
    exif[0x0112] = 3
    image = Image.new("RGB", (700, 980), BLUE)
    image.paste(RED, (0, 0, 700, 490))
    data = saved(image, exif=exif)
    start, pixels, end = data.index(b"eXIf") - 4, data.index(b"IDAT") - 4, len(data) - 12
    late = data[:start] + data[pixels:end] + data[start:pixels] + data[end:]
    assert color_at(side(deck_of(make, {"a.png": late})), 30, 10) == BLUE


def decodes(jpeg):
    try:
        with Image.open(io.BytesIO(jpeg)) as image:
            image.draft(None, (1, 1))
            image.load()
    except Exception:
        return False
    return True


NOISE = Image.fromarray(np.random.default_rng(0).integers(0, 256, (48, 64, 3), np.uint8))
JPEGS = [
    saved(NOISE, "JPEG", **how) for how in ({}, {"progressive": True}, {"restart_marker_rows": 1})
]


@pytest.mark.slow
@settings(max_examples=600)
@given(st.sampled_from(JPEGS), st.data())
def test_the_quick_check_of_a_jpeg_finds_what_decoding_it_would(jpeg, data):
    at, lost = (
        data.draw(st.integers(0, len(jpeg))),
        data.draw(st.sampled_from([0, 1, 2, 300, 9999])),
    )
    junk = data.draw(st.binary(max_size=3) | st.binary(max_size=1).map(lambda b: b"\xff" + b))
    damaged = jpeg[:at] + junk + jpeg[at + lost :]
    assert decodes(raster_files._without_last_scan(damaged)) == decodes(damaged)


@pytest.mark.slow
def test_many_cores_draw_pngs_in_other_processes_to_the_same_bytes(make, monkeypatch):
    game = make(cards="name\n" + "\n".join(f"Card {n}" for n in range(170)))
    run("export", "png", game, "--dpi", 36, "--size", "round", "--out", "here")
    monkeypatch.setattr(THIS_COMPUTER.workers, "cores", 8)
    monkeypatch.delattr("cardgen.render.pixels.page_image")
    Path("pickle.py").write_text("raise SystemExit('a file in the current folder was run')")
    run("export", "png", game, "--dpi", 36, "--size", "round", "--out", "elsewhere")
    here, elsewhere = (
        {p.name: data for p, data in contents(f).items()} for f in ("here", "elsewhere")
    )
    assert here == elsewhere


@pytest.mark.slow
@pytest.mark.parametrize("size", [(300, 420), (900, 1260)])
def test_a_plain_png_goes_into_every_output_with_its_own_pixels(make, size):
    pixels = np.random.default_rng(0).integers(0, 256, (size[1], size[0], 3), np.uint8)
    game = deck_of(make, {"a.png": saved(Image.fromarray(pixels))})
    for _ in ("made", "from the cache"):
        (image,) = pypdf.PdfReader(pdf := side(game)).pages[0].images
        assert (np.asarray(image.image) == pixels).all()
    assert difference(render(pdf).reduce(8), render_poppler(pdf).reduce(8)) < 4
    run("export", "svg", game, "--out", "out")
    svg = next(Path("out/fronts").iterdir()).read_text("utf-8")
    embedded = base64.b64decode(re.search('base64,([^"]+)', svg)[1])
    assert (np.asarray(Image.open(io.BytesIO(embedded))) == pixels).all()


@pytest.mark.parametrize("format", ["PNG", "JPEG"])
@pytest.mark.parametrize("rules", ["Pay :coin: now.", "Pay ![a coin](coin.img) now."])
def test_a_damaged_icon_in_the_rules_is_found_before_any_page_is_drawn(make, format, rules):
    files = {"coin.img": saved(NOISE, format)[:1200], "rules.md": rules}
    (problem,) = problems(make('art.coin = "coin.img"' + TITLE, files=files))
    assert (problem["file"], problem["line"]) == ("rules.md", 1) and "corrupt" in problem["cause"]
