"""A table that cannot be edited is shown as it is, with an offer of a CSV copy."""

from conftest import TITLE, printed
from driving import serving
from playwright.sync_api import expect


def test_the_page_shows_a_decklist_and_offers_the_copy(page, write):
    game = write('cards = "deck.txt"' + TITLE, {"deck.txt": "2x Axe\n1x Bow\n"})
    with serving("studio", game) as server:
        page.goto(server.at(tab="cards"))
        expect(page.locator(".notice")).to_contain_text("deck.txt is a list of cards")
        expect(page.locator("#grid textarea")).to_have_count(0)
        page.click("#csv-copy")
        expect(page.locator("#cell-3-name")).to_have_value("Bow")
    assert printed(game) == ["Axe", "Axe", "Bow"]
