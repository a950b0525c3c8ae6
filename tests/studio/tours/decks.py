"""The decks with their dialogs, and the options of the Print tab."""

import openpyxl
from conftest import run
from playwright.sync_api import expect


def tour(page, visit):
    run("calibrate", "--printer", "home", "--readings", "55,50,55,50", "--duplex", "manual")
    book = openpyxl.Workbook()
    for row in (["name", "text"], ["Orc", "It bites."]):
        book.active.append(row)
    book.save("foes.xlsx")
    visit("blank", tab="game", topic="decks")
    page.click("#more-main summary")
    yield "one deck"
    page.click("#add-deck")
    page.fill("#deck-name", "Suits")
    page.select_option("#deck-kind", "each")
    yield "a new deck"
    page.click("dialog .primary")
    page.click("text=Change the lists")
    page.click("dialog summary")
    yield "a combination"
    page.keyboard.press("Escape")
    page.click("#tab-deck")
    suits = page.locator("#colors-cards .swatch")
    expect(suits).to_have_text(["Red", "Green", "Blue", "Orange"])
    suits.last.scroll_into_view_if_needed()
    yield "a swatch for each suit"
    page.go_back()
    page.click("#setting-decks-Suits-sizes")
    page.select_option("#piece-shape", "pointy")
    yield "a size"
    page.keyboard.press("Escape")
    page.click("#add-deck")
    page.fill("#deck-name", "Foes")
    page.click("dialog .primary")
    page.click("#more-foes summary")
    with page.expect_file_chooser() as chooser:
        page.click("#setting-decks-Foes-cards")
    chooser.value.set_files("foes.xlsx")
    page.wait_for_selector("#setting-decks-Foes-sheet")
    page.click("#deck-foes")
    page.wait_for_selector("#setting-decks-Foes-reference")
    yield "three decks"
    page.click("#setting-decks-Foes-reference")
    yield "a reference card"
    page.keyboard.press("Escape")
    page.click("#tab-print")
    page.select_option("#printer", "home")
    page.click("summary:text('Spacing')")
    page.click("#print-decks summary")
    yield "the print options"
    page.click("#pick-cards")
    page.check("#pick-lighthouse")
    yield "cards to reprint"
    page.click("dialog .primary")
    page.click("#print-printer")
    page.locator(".printers").scroll_into_view_if_needed()
    yield "the printers"
