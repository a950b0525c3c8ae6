"""What a download says, beforehand and afterwards, what it is called, and where a pack belongs."""

import io
import json
import re
import shutil
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pypdfium2
import pytest
from conftest import TITLE, edit, run
from measure import RED, saved
from open_game import OpenGame, preview_of
from PIL import Image

import cardgen
from cardgen.core.diagnostics import UsageError
from cardgen.core.file_names import portable_name
from cardgen.core.messages import catalogue
from cardgen.exports.registry import targets
from cardgen.exports.shops import shops
from cardgen.host import bundled
from cardgen.host.local import THIS_COMPUTER, LocalHost

FORMS = ("pdf", "leaflet", "booklet", "html")
PRINTOUTS = ("cards", "everything", "calibration", *(f"rules:{form}" for form in FORMS))
EXPORTS = tuple(f"export:{name}" for name in targets())
REPRINTS = ("changed", "everything:changed")
STRAY = re.compile(
    r"(?<![\w-])--[a-z]"  # a flag
    r"|cardgen (build|check|export|rules|printed|calibrate|new|pull|list|odds|studio|preview)\b"
    r"|\.toml|\b(layouts|decks|themes|languages|ranking)\.\w|\[(art|cards)\]|\w = |`"  # a key
    r"|(?<![\w.\]-])/\w+/|\b[A-Z]:\\"  # a path on this machine
)
RULES = {"rules.md": "# Rules\n\nPlay.\n"}
BLURRED = """
[layouts.face.frame]
type = "group"
box = ["0", "50mm", "30mm", "30mm"]
photo = { type = "image", src = "a.png" }
"""
PHOTO = {"a.png": saved(Image.new("RGB", (50, 50), RED))}
TWO_DECKS = """
[decks.ports]
cards = [{ name = "Port", count = 2 }]
[decks.maps]
cards = [{ name = "Map", count = 3 }]
sizes = ["120x70mm"]
[decks.tiles]
cards = [{ name = "Sea", count = 5 }]
sizes = ["hex:50mm"]
"""


@pytest.fixture(autouse=True)
def downloads(tmp_path, monkeypatch):
    folder = (
        tmp_path / "All my downloads, with a name that is too long to fit one line of the notes"
    )
    monkeypatch.setattr(LocalHost, "downloads_folder", THIS_COMPUTER.path(folder))
    return folder


def files_of(download):
    if not download.name.endswith(".zip"):
        return {download.name: download.data}
    with zipfile.ZipFile(io.BytesIO(download.data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def pdf_text(data):
    with pypdfium2.PdfDocument(data) as pdf:
        return " ".join(" ".join(p.get_textpage().get_text_range() for p in pdf).split())


def words_of(diagnostics):
    return " ".join(f"{each['text']} {each['place']}" for each in diagnostics)


def all_words(ask, kind, **options):
    """All that the page says of a download, with its notes and its checklist."""
    download = ask("download", kind=kind, **options)
    words = [*download.steps, words_of(download.diagnostics)]
    for name, data in files_of(download).items():
        if name.endswith("-notes.txt"):
            words.append(data.decode())
        elif name == "manifest.pdf" or "calibration" in name:
            words.append(pdf_text(data))
    return " ".join(words)


def strays_in(words, downloads):
    words = words.replace(str(downloads), "")  # The one path that a user needs.
    return [words[max(0, m.start() - 40) : m.end() + 40] for m in STRAY.finditer(words)]


@pytest.mark.slow
def test_no_download_of_a_game_with_warnings_speaks_of_flags_commands_or_keys(make, downloads):
    toml = f'note = "For coins, run: cardgen build shelldry-clips"\n{BLURRED}{TITLE}'
    cards = "name,name_de,Amount\nÉpée de légende,Schwert,2\nDague,,1\n".encode("cp1252")
    game = make(toml + '[layouts.back.t]\ntype = "text"\ntext = "Mine"', cards, RULES | PHOTO)
    run("printed", game, "--language", "de", "--size", "tcg")
    (game / "cards.csv").write_bytes(cards.replace(b"Dague", b"Lance"))
    ask, view = OpenGame(game), {"language": "de", "size": "tcg"}
    for kind in (*PRINTOUTS, *REPRINTS, *EXPORTS):
        options = {} if kind in EXPORTS else {"duplex": "manual"}
        options |= {"size": "poker"} if "drivethru" in kind else {}
        words = all_words(ask, kind, **view | options)
        assert strays_in(words, downloads) == [], kind
        assert kind == "calibration" or ("dpi" in words and "UTF-8" in words), kind


@pytest.mark.slow
@pytest.mark.parametrize("game", bundled.games())
def test_no_download_of_a_bundled_game_speaks_of_flags_commands_or_keys(game, downloads):
    ask = OpenGame(game)
    words = [all_words(ask, kind) for kind in ("everything", "export:box")]
    # A pack's steps are the same for any game, and only a shop's has notices of its own.
    for kind in (f"export:{name}" for name in shops()):
        try:
            words.append(words_of(ask("pages", kind=kind)["diagnostics"]))
        except UsageError as refusal:
            words.append(refusal.message.sentences("studio"))
    assert strays_in(" ".join(words), downloads) == []


@pytest.mark.slow
def test_the_checklist_of_an_old_copy_of_shelldry_names_no_command():
    shutil.copytree(Path(__file__).parents[1] / "formats/1/shelldry", "old")
    run("build", "old", "--size", "standard", "--duplex", "manual", "--only", "manifest")
    checklist = pdf_text(Path("output/old/manifest.pdf").read_bytes())
    assert "For coins to bet with, print the game" in checklist and not STRAY.search(checklist)


def test_no_warning_or_note_names_a_key_in_the_studio():
    sources = (path.read_text("utf-8") for path in Path(cardgen.__file__).parent.rglob("*.py"))
    codes = set(re.findall(r'Diagnostic\.(?:warning|note)\(\s*"([\w-]+)"', "".join(sources)))
    entries = {code: catalogue()[code] for code in codes}
    wordings = {c: e | e.get("preview", {}) | e.get("studio", {}) for c, e in entries.items()}
    shown = {
        c: f"{w['text']} {w.get('remedy')}"
        for c, w in wordings.items()
        if not w.get("command_only")
    }
    assert len(shown) > 50 and [code for code in shown if STRAY.search(shown[code])] == []


def test_a_place_is_a_row_and_a_layer_but_the_preview_gives_file_and_key(make):
    game = make(BLURRED + TITLE, "name\nOne\nTwo\n", PHOTO)
    warning = OpenGame(game)("pages")["diagnostics"][0]
    assert warning["place"] == (
        "row 2 of cards.csv, the layer “photo” of the layout “face”; also on Two (row 3)"
    )
    preview = preview_of(game)
    assert "layouts.face.frame.photo" in preview.handle("pages", {})["diagnostics"][0]["place"]


def test_what_a_pack_will_lack_is_told_before_any_picture_is_made(write, monkeypatch):
    monkeypatch.delattr("cardgen.exports.shops.png_files")
    ask = OpenGame(write(TWO_DECKS + TITLE))
    said = words_of(ask("pages", kind="export:makeplayingcards")["diagnostics"])
    assert "lacks 8 of the game's 10 pieces: 3 of “maps”, 5 of “tiles”" in said
    assert "The nearest is tarot-landscape" in said
    assert "It has no hexagonal size, but The Game Crafter takes hex-large" in said


def test_the_command_tells_what_a_pack_lacks_and_the_nearest_sizes_make_it_whole(write):
    game = write(TWO_DECKS + TITLE)
    said = run("export", "gamecrafter", game, "--out", "part").err
    notes = " ".join(Path("part/gamecrafter-notes.txt").read_text("utf-8").split())
    for words in (said, notes):
        assert "lacks 8 of the game's 10 pieces" in words and "nearest is hex-large" in words
    said = run("export", "gamecrafter", game, "--nearest-sizes", "--out", "whole").err
    assert "lacks" not in said and 'the deck "tiles" is made at another size' in said
    decks = json.loads(Path("whole/gamecrafter.json").read_bytes())["decks"]
    assert [deck["size"] for deck in decks] == ["standard", "tarot-landscape", "hex-large"]


def test_every_removed_card_is_named_though_there_is_nothing_to_print(make):
    names = [f"Card {number}" for number in range(45)]
    run("printed", game := make(cards="\n".join(["name", "Kept", *names]), files=RULES))
    (game / "cards.csv").write_text("name\nKept\n")
    ask = OpenGame(game)
    preview = ask("pages", kind="changed")
    checklist = pdf_text(files_of(ask("download", kind="everything:changed"))["manifest.pdf"])
    assert preview["pages"] == [] and "Kept" not in checklist
    for words in (words_of(preview["diagnostics"]), checklist):
        assert re.findall(r"1 × (Card \d+)", words) == names
    assert "only been removed" in run("build", game, "--changed").out


def test_a_zip_of_changed_cards_is_refused_if_none_has_changed(make):
    run("printed", game := make(files=RULES))
    with pytest.raises(UsageError, match="nothing to print"):
        OpenGame(game)("download", kind="everything:changed")


def paths_in(name, data):
    if name.endswith("saved-object.json"):
        piles = json.loads(data)["ObjectStates"]
        sheets = [sheet for pile in piles for sheet in pile["CustomDeck"].values()]
        return [sheet[side] for sheet in sheets for side in ("FaceURL", "BackURL")]
    order = ElementTree.fromstring(data) if name.endswith(".xml") else ElementTree.Element("none")
    return [each.text for tag in ("id", "cardback") for each in order.iter(tag)]


@pytest.mark.parametrize("target", ["tts", "makeplayingcards"])
def test_a_pack_works_where_its_notes_say_to_unpack_it(write, downloads, target):
    game = write(TWO_DECKS + TITLE)
    download = OpenGame(game)("download", kind=f"export:{target}", size="tcg")
    files = files_of(download)
    (folder,) = re.findall(r"unpack.*?:\s+(\S[^\n]*)", files[f"{target}-notes.txt"].decode(), re.S)
    assert Path(folder) == downloads / Path(download.name).stem and folder in download.steps[0]
    zipfile.ZipFile(io.BytesIO(download.data)).extractall(folder)
    paths = [path for name, data in files.items() for path in paths_in(name, data)]
    assert paths and all(Path(path).read_bytes().startswith(b"\x89PNG") for path in paths)


def test_a_pack_with_its_pictures_online_names_no_folder(make, downloads):
    words = all_words(OpenGame(make()), "export:tts", url="https://example.com/cards")
    assert "online at https://example.com/cards" in words and str(downloads) not in words


def test_downloads_that_differ_have_different_names(make):
    toml = 'title = "Tide / Pool?"\nthemes.cold = {}\n' + TITLE
    run("printed", game := make(toml, "name,name_de\nOne,Eins\n", RULES))
    edit(game / "cards.csv", "One", "Uno")
    ask = OpenGame(game)
    wanted = {
        "standard-cards-a4.pdf": {"paper": "a4"},
        "round-cards-letter.pdf": {"size": "round", "paper": "letter"},
        "standard-cold-de-cards.pdf": {"theme": "cold", "language": "de"},
        "standard-cards-gap-2mm-fronts-only.pdf": {"duplex": "none", "gap": "2mm"},
        "standard-changed-cards.pdf": {"kind": "changed"},
        "standard-rules.html": {"kind": "rules:html"},
        "standard-box-sleeved.pdf": {"kind": "export:box", "sleeves": "1"},
        "round-70mm-png-72dpi.zip": {"kind": "export:png", "dpi": "72", "size": "round-70mm"},
    }
    names = [ask("download", **query).name for query in wanted.values()]
    assert names == [f"tide-pool-{name}" for name in wanted]


@pytest.mark.parametrize("title", ["../..", "CON", "★", "龍" * 200])
def test_any_title_gives_a_safe_name(make, title):
    name = OpenGame(make(f'title = "{title}"\n{TITLE}'))("download", kind="export:svg").name
    assert portable_name(name) == name and len(name.encode()) < 255 and "standard-svg" in name


def test_the_decks_that_keep_their_size_are_named_only_if_another_is_resized(write):
    ask = OpenGame(write(TWO_DECKS + TITLE))
    assert "maps, tiles" not in words_of(ask("pages")["diagnostics"])
    assert "maps, tiles" in words_of(ask("pages", size="tarot")["diagnostics"])


def test_the_zips_of_two_languages_unpack_side_by_side(make):
    game = OpenGame(make(cards="name,name_de\nOne,Eins\n"))

    def names(**view):
        data = game("download", kind="everything", **view).data
        return set(zipfile.ZipFile(io.BytesIO(data)).namelist())

    assert names() and names().isdisjoint(names(language="de"))
