"""A game is named, given a second size and downloaded, in Chromium."""

from zipfile import ZipFile

from driving import serving
from playwright.sync_api import expect


def test_a_named_game_of_two_sizes_says_that_it_comes_as_a_zip(page):
    with serving("studio") as server:
        page.goto(server.address)
        page.click("#start-add")
        page.click("#design-blank")
        page.get_by_label("Name of the game").fill("Moon & Tide")
        page.keyboard.press("Enter")
        expect(page.locator(".heading")).to_contain_text("Moon & Tide")
        expect(page.get_by_label("Title", exact=True)).to_have_value("Moon & Tide")
        page.click("#tab-game")
        page.click("#add-deck")
        page.fill("#deck-name", "Coins")
        page.select_option("#deck-kind", "tokens")
        page.click("dialog .primary")
        page.click("#tab-print")
        expect(page.locator("#download + .hint")).to_contain_text("a ZIP of 2 PDFs")
        with page.expect_download() as download:
            page.click("#download")
        with ZipFile(download.value.path()) as archive:
            assert len(archive.namelist()) == 2
