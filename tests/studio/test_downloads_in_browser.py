"""Every message of a download reaches the page, and beforehand where that matters."""

import json
import re
from pathlib import Path

import pypdfium2
from conftest import TITLE, edit, printed, run
from driving import choose_files, downloaded, expect_message, serving
from measure import RED, saved
from PIL import Image
from playwright.sync_api import expect


def pdf_text(data):
    with pypdfium2.PdfDocument(data) as pdf:
        return " ".join(" ".join(p.get_textpage().get_text_range() for p in pdf).split())


def test_a_shops_pack_of_lantern_road_says_what_it_lacks(page):
    lacks, saved_files = "lacks 67 of the game's 93 pieces", []
    with serving("studio", "adventure") as server:
        page.on("download", saved_files.append)
        page.goto(server.at(tab="print", print="export"))
        page.click("#target-gamecrafter")
        for words in (lacks, "18 of “tiles”", "48 of “tokens”", "hex-large", "round-large"):
            expect(page.locator("#notices")).to_contain_text(words)
        page.click("#download")
        expect(page.locator("dialog")).to_contain_text(lacks)
        page.keyboard.press("Enter")  # Haste cancels.
        expect(page.locator("dialog")).to_have_count(0)
        page.click("#download")
        files = downloaded(page, "text=Download without them")
        expect(page.locator("#downloaded .warning")).to_contain_text(lacks)
        notes = " ".join(files["gamecrafter-notes.txt"].decode().split())
        assert lacks in notes and "hex-large" in notes and len(saved_files) == 1
        page.check("#nearest_sizes")
        expect(page.locator("#notices")).to_contain_text('"tokens" is made at another size')
        expect(page.locator("#notices")).to_contain_text("lacks 1 of")


def test_every_warning_is_shown_before_a_download_and_after_it(page, make):
    # Together they are longer than a header could be.
    layers = (
        f'layouts.face.{"a" * 500}{n} = {{ type = "image", src = "{n}.png", box = "safe" }}'
        for n in range(70)
    )
    photos = {f"{n}.png": saved(Image.new("RGB", (50, 50), RED)) for n in range(70)}
    with serving("studio", make("\n".join(layers), files=photos)) as server:
        page.clock.install()
        page.goto(server.at(tab="print"))
        expect(page.locator("#notices .warning")).to_have_count(70)
        expect(page.locator("#notices")).not_to_contain_text("toml")
        downloaded(page)
        expect(page.locator("#downloaded")).to_contain_text("Print on A4 at 100%")
        with expect_message(page, "as printed"):
            page.click("#mark-printed")
        page.clock.fast_forward("10:00")
        expect(page.locator("#downloaded .warning")).to_have_count(70)
        expect(page.locator("#downloaded .warning").last).to_contain_text("69.png")
        page.click("#downloaded [aria-label=Close]")
        expect(page.locator("#downloaded")).to_have_count(0)


def test_a_warning_that_only_the_pages_of_the_rules_have_is_shown_before_the_zip(page, make):
    toml = """
    rulesheet = { background = "page" }
    layouts.page.dot = { type = "image", src = "a.png", box = { size = "50mm" }, when.page = 2 }
    """
    files = {"rules.md": "Play.\n\n" * 150, "a.png": saved(Image.new("RGB", (50, 50), RED))}
    with serving("studio", make(toml + TITLE, files=files)) as server:
        page.goto(server.at(tab="print"))
        expect(page.locator("#notices .warning")).to_contain_text("dpi")


def test_only_changed_cards_names_the_old_ones_and_the_zip_obeys(page, make):
    game = make(TITLE, "name,count\nAxe,1\nBow,2\nCap,1\n", {"rules.md": "# Rules\n\nPlay."})
    run("printed", game)
    edit(game / "cards.csv", "Bow,2\n", "")
    with serving("studio", game) as server:
        page.goto(server.at(tab="print"))
        page.check("#changed")
        expect(page.locator("#notices")).to_contain_text("out of your printed deck: 2 × Bow")
        expect(page.locator(".empty")).to_contain_text("nothing new to print")
        edit(game / "cards.csv", "Cap", "Helm")
        expect(page.locator("#notices")).to_contain_text("2 × Bow, 1 × Cap")
        files = downloaded(page, "#download-all")
    assert files.keys() == {"changed-standard-a4.pdf", "rulesheet-a4.pdf", "manifest.pdf"}
    sheets, checklist = pdf_text(files["changed-standard-a4.pdf"]), pdf_text(files["manifest.pdf"])
    assert "Helm" in sheets and "Axe" not in sheets + checklist
    assert "2 × Bow, 1 × Cap" in checklist and "The cards: 1 card" in checklist


def test_the_tabletop_pack_says_where_to_unpack_it(page, make):
    with serving("studio", make()) as server:
        page.goto(server.at(tab="print", print="export"))
        page.click("#target-tts")
        files = downloaded(page)
        (folder,) = re.findall(r"unpack.*?:\s+(\S[^\n]*)", files["tts-notes.txt"].decode(), re.S)
        expect(page.locator("#downloaded")).to_contain_text(folder)
    (pile,) = json.loads(files["game-saved-object.json"])["ObjectStates"]
    (sheet,) = pile["CustomDeck"].values()
    assert Path(folder).name == "game-standard-tts" and "cache" not in folder
    assert {Path(sheet[side]) for side in ("FaceURL", "BackURL")} == {
        Path(folder, name) for name in files if name.endswith(".png")
    }


def test_odd_copies_in_an_imported_table_are_named_and_can_be_mended(page):
    with serving("studio") as server:
        page.goto(server.address)
        choose_files(page, "#start-table", gear_csv=b"Name,Copies\nAxe,3\nBow,x2\nCap,two\n")
        page.click("#design-prototype")
        page.click("#all-diagnostics")
        faults = page.locator("#preflight")
        expect(faults).to_contain_text('Bow: "x2" in the column "Copies" is read as 2 copies')
        expect(faults).to_contain_text('Cap: "two" in the column')
        page.click("#import-create")
        page.click("#tab-cards")
        page.locator("tbody tr").nth(2).locator("textarea").nth(1).click()
        page.keyboard.press("ControlOrMeta+A")
        page.keyboard.type("2\n")
        expect(page.locator("#preflight")).to_contain_text("No faults")
    assert [text.split()[0] for text in printed("Gear")] == ["Axe"] * 3 + ["Bow"] * 2 + ["Cap"] * 2


def test_downloads_are_named_by_game_and_size(page):
    with serving("studio", "shelldry") as server:
        page.goto(server.at(tab="print"))
        for size in ("round", "standard"):
            page.select_option("#size", size)
            ((name, data),) = downloaded(page).items()
            assert name == f"shelldry-{size}-cards-a4.pdf" and size in pdf_text(data)
