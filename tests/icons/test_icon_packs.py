"""Packs as people download them are added, cleaned, credited, stored and held to the limits."""

import io
import json
import shutil
import time
import zipfile
from pathlib import Path

import numpy as np
import pytest
import resvg_py
from conftest import need, run
from measure import text_of
from PIL import Image

from cardgen.core import limits
from cardgen.core.diagnostics import InputError
from cardgen.host.local import THIS_COMPUTER
from cardgen.host.memory import MemoryHost
from cardgen.icons.library import IconLibrary

ROOT = Path(__file__).resolve().parents[2]
CORNER = '<path d="M0 0h256v256H0z"/>'
BACKGROUND = '<path d="M0 0h512v512H0z"{}/>'
WHITE_ON_BLACK = BACKGROUND.format("") + '<path fill="#fff" d="M0 0h256v256H0z"/>'
LICENCE = """Icons provided under the Creative Commons 3.0 BY or CC0 if mentioned below.\r
- Lorc, http://lorcblog.blogspot.com\r
- DarkZaitzev, http://darkzaitzev.deviantart.com\r
More info and icons available at https://game-icons.net"""
TERMS = "(game-icons.net, CC BY 3.0, creativecommons.org/licenses/by/3.0)"


def svg(body=CORNER, attributes=""):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 512 512"{attributes}>{body}</svg>'.encode()


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def quarters(data):
    """Draw an icon in red. Tell what is in the middle of each quarter: red, another colour or none."""
    text = data.decode().replace("<svg ", '<svg color="red" ', 1)
    png = resvg_py.svg_to_bytes(svg_string=text, width=40, skip_system_fonts=True)
    pixels = np.asarray(Image.open(io.BytesIO(png)).convert("RGBA"))
    rows, columns = ((side // 4, 3 * side // 4) for side in pixels.shape[:2])
    found = [tuple(pixels[y, x]) for y in rows for x in columns]
    return "".join("R" if p == (255, 0, 0, 255) else "x" if p[3] else "." for p in found)


@pytest.fixture
def library():
    return IconLibrary(MemoryHost())


@pytest.mark.parametrize(
    "body",
    [
        WHITE_ON_BLACK,
        CORNER,
        '<path fill="#fff" d="M0 0h256v256H0z"/>',
        BACKGROUND.format(' fill="#4a90e2" fill-opacity="1"')
        + f'<g class="" style="fill:#f8e71c">{CORNER}</g>',
        BACKGROUND.format(' fill="#000" fill-opacity="0"') + CORNER,
        '<style>.a{fill:#123}</style><rect class="a" width="256" height="256"/>',
        f'<mask id="m"><g fill="#fff">{CORNER}</g></mask><rect width="512" height="512" mask="url(#m)"/>',
    ],
)
def test_an_icon_of_one_colour_takes_a_tint_and_has_no_background(library, body):
    library.add_pack({"icons/ffffff/000000/1x1/lorc/anvil.svg": svg(body)})
    assert quarters(library.svg(library.named("anvil").id)) == "R..."


def test_an_icon_of_two_colours_keeps_them(library):
    library.add_pack(
        {
            "a.svg": svg(
                BACKGROUND.format(' fill="white"') + '<path fill="blue" d="M0 0h256v256H0z"/>'
            )
        }
    )
    assert quarters(library.svg(library.named("a").id)) == "xxxx"


def test_a_zip_from_game_icons_credits_each_author(library):
    folder = "icons/ffffff/000000/1x1"
    files = {
        "icons/license.txt": LICENCE,
        f"{folder}/lorc/anvil.svg": svg(WHITE_ON_BLACK),
        f"{folder}/darkzaitzev/anvil.svg": svg(),
        f"__MACOSX/{folder}/lorc/._anvil.svg": b"\0\5",
    }
    added = library.add_pack({"game-icons.net.svg.zip": zipped(files)})
    assert (added.pack.name, added.pack.count, added.skipped) == ("game-icons-net", 2, ())
    assert library.credit(library.named("lorc/anvil").id) == f"Lorc {TERMS}"
    assert library.credit(library.named("darkzaitzev/anvil.svg").id) == f"DarkZaitzev {TERMS}"


def test_other_folders_are_not_taken_for_authors(library):
    licence = b"MIT License\n\nCopyright (c) 2020-2024 The cardgen tests\n"
    library.add_pack({"set/LICENSE": licence, "set/solid/a.svg": svg(), "set/line/a.svg": svg()})
    assert [icon.id for icon in library.search("", "set")] == ["set:line/a", "set:solid/a"]
    assert library.credit("set:line/a") == "The cardgen tests (set, MIT)"


BAD = {
    "cut": svg()[:-9],
    "empty": svg(""),
    "words": svg("<text>Hi</text>"),
    "photo": svg('<image href="file:///a.png"/>'),
    "linked": svg('<use href="other.svg#a"/>'),
    "painted": svg('<path fill="url(other.svg#a)" d="M0 0h9v9z"/>'),
    "endless": svg('<g id="a"><use href="#a"/></g>'),
    "huge": svg(CORNER * 20_000),
    "sizeless": b"<svg><path d='M0 0h9v9z'/></svg>",
    "entities": b'<!DOCTYPE svg [<!ENTITY a "x"><!ENTITY b "&a;&a;">]>' + svg(),
}


def test_bad_icons_are_counted_and_the_rest_hold_only_shapes(library):
    lively = svg(f'<script>a()</script><a href="javascript:a()">{CORNER}</a>', ' onload="a()"')
    files = {f"{name}.svg": data for name, data in BAD.items()} | {"../../up.svg": lively}
    added = library.add_pack({"mixed.zip": zipped(files | {"good.svg": lively})})
    assert [icon.name for icon in added.pack.icons] == ["good"]
    assert added.messages()[1].text().startswith("10 icons were left out: cut.svg")
    assert b"a()" not in library.svg("mixed:good")
    assert quarters(library.svg("mixed:good")) == "R..."


def iconify(**more):
    icons = {"corner": {"body": CORNER}, "wide": {"body": CORNER, "width": 1024}}
    return json.dumps(
        {"prefix": "mine", "width": 512, "height": 512, "icons": icons} | more
    ).encode()


def test_iconify_aliases_turn_flip_and_rename(library):
    aliases = {
        "nook": {"parent": "corner"},
        "turned": {"parent": "corner", "rotate": 1},
        "twice": {"parent": "turned", "rotate": 1},
        "flipped": {"parent": "corner", "vFlip": True},
        "both": {"parent": "turned", "hFlip": True},
        "upright": {"parent": "wide", "rotate": 3},
        "loop": {"parent": "loop"},
    }
    library.add_pack({"mine.json": iconify(aliases=aliases)})
    drawn = {name: quarters(library.svg(library.named(name).id)) for name in list(aliases)[:5]}
    assert drawn == {
        "nook": "R...",
        "turned": ".R..",
        "twice": "...R",
        "flipped": "..R.",
        "both": "...R",
    }
    assert b'viewBox="0 0 512 1024"' in library.svg("mine:upright")
    assert library.packs()[0].count == 7


def test_a_pack_without_a_licence_says_so_until_it_is_given_a_credit(library):
    added = library.add_pack({"mine.json": iconify()})
    assert added.messages()[-1].code == "icon-pack-without-licence"
    assert library.for_game("mine:corner").entry == {"src": "art/corner.svg"}
    library.set_credit("mine", "My\nown")
    again = library.add_pack({"mine.json": iconify()})
    assert (again.replaced, len(again.messages()), library.credit("mine:wide")) == (
        True,
        1,
        "My own",
    )


@pytest.mark.parametrize(
    ("files", "code"),
    [
        (lambda: {"a.zip": b"<html>"}, "icon-pack-not-a-zip"),
        (lambda: {"a.zip": zipped({"a.png": b""})}, "icon-pack-empty"),
        (lambda: {"a.svg": b""}, "icon-pack-empty"),
        (lambda: {}, "icon-pack-empty"),
        (lambda: {"a.json": b"[" * 100_000}, "icon-pack-not-iconify"),
        (
            lambda: {"a.json": iconify(icons={"a": 3, "b": {"body": CORNER, "width": "9"}})},
            "icon-pack-empty",
        ),
        (lambda: {"a.json": iconify(), "b.json": iconify()}, "icon-pack-several"),
        (
            lambda: {f"{n}.svg": b"" for n in range(limits.ICONS_IN_A_PACK + 1)},
            "icon-pack-too-many",
        ),
        (
            lambda: {"a.zip": zipped({"a.svg": bytes(limits.ICON_PACK_BYTES + 1)})},
            "icon-pack-too-large",
        ),
        (
            lambda: {
                "a.json": iconify(
                    icons={"a": {"body": CORNER * 9000}},
                    aliases={f"b{n}": {"parent": "a", "rotate": 1} for n in range(999)},
                )
            },
            "icon-pack-too-large",
        ),
    ],
)
def test_a_refused_pack_leaves_the_old_one(library, files, code):
    library.add_pack({"a.json": iconify()}, name="kept")
    with pytest.raises(InputError) as refused:
        library.add_pack(files(), name="kept")
    assert refused.value.code == code and str(refused.value)
    assert library.packs()[0].count == 2


def test_the_command_adds_lists_copies_and_removes(make):
    Path("My Icons").mkdir()
    Path("My Icons/Aux.svg").write_bytes(svg())
    assert "states no licence" in run("icons", "--add", "My Icons").err
    assert "Replaced" in run("icons", "--add", "My Icons", "--credit", 'By "me"').out
    assert run("icons").out.split("\n")[0].split() == ["my-icons", "1", "icon", "By", '"me"']
    assert run("icons", "aux").out.split()[0] == "my-icons:aux"
    game = make(
        '[layouts.face.a]\ntype = "image"\nsrc = "aux"\nbox = "safe"',
        files={"art/AUX_.svg": "mine"},
    )
    assert "art/aux-2.svg" in run("icons", "aux", "--into", game).out
    run("icons", "--remove", "My Icons")
    assert "my-icons" not in run("icons").out
    run("build", game, "--strict", "--out", "out")
    assert 'By "me"' in text_of(Path("out/manifest.pdf"))


@pytest.mark.parametrize(
    "arguments",
    [
        "--remove noto",
        "--remove none",
        "a --pack none",
        "a --add b",
        "--credit a",
        "wolf --into duel",
    ],
)
def test_a_wrong_call_is_explained(arguments):
    assert run("icons", *arguments.split(), status=2).err.startswith("error: ")


def test_a_stored_pack_opens_beside_damaged_and_newer_ones():
    folder = Path(str(THIS_COMPUTER.settings_folder), "icon-packs")
    shutil.copytree(ROOT / "tests/formats/1/icon-packs", folder)
    (folder / "cut.zip").write_bytes((folder / "mine.zip").read_bytes()[:99])
    (folder / "later.zip").write_bytes(zipped({"pack.json": '{"format": 2}'}))
    library = IconLibrary(THIS_COMPUTER)
    assert quarters(library.svg(library.named("nook").id)) == "R..."
    assert library.credit("mine:corner") == "cardgen (Mine, CC0)"
    assert [each.code for each in library.problems()] == ["icon-pack-damaged", "icon-pack-too-new"]
    assert "later" in run("icons", "--remove", "cut").err


def test_the_game_icons_file_is_credited_without_its_info(library):
    pack = {"prefix": "game-icons", "icons": {"corner": {"body": CORNER}}}
    library.add_pack({"icons.json": json.dumps(pack).encode()})
    assert "CC BY 3.0" in library.credit("game-icons:corner")


def test_a_real_pack_of_4133_icons():
    package = ROOT / ".ci/javascript/node_modules/@iconify-json/game-icons"
    need(package.is_dir(), "npm's @iconify-json/game-icons")
    result = run("icons", "--add", package / "icons.json")
    assert "4,133 icons" in result.out and "CC BY 3.0" in result.out and not result.err
    library = IconLibrary(THIS_COMPUTER)
    for cell in ("anvil", "lorc/anvil", "game-icons:anvil", "GiAnvil", "Anvil.svg", "gi-anvil"):
        assert library.named(cell).id == "game-icons:anvil"
    offered = {"Iron Sword": "broadsword", "Wolves": "wolf-head", "Wood": "wood-pile"}
    assert {name: library.suggest(name).key for name in offered} == offered
    assert library.suggest("Iron Will") is library.suggest("Spring Cleaning") is None
    assert [icon.key for icon in library.search("Sea_Dragons")] == ["sea-dragon"]
    start = time.process_time()
    assert all(library.search(query) for query in ("s", "sw", "swo", "swor", "sword") * 4)
    assert (time.process_time() - start) / 20 < 0.1
