"""A deck of every combination in the grid, with some single cards."""

from playwright.sync_api import expect


def tour(page, visit):
    visit("blank", tab="game", topic="decks")
    page.click("#add-deck")
    page.fill("#deck-name", "Suits")
    page.select_option("#deck-kind", "each")
    page.click("dialog .primary")
    page.wait_for_selector("text=Change the lists")
    page.click("#tab-cards")
    page.click(".toolbar >> text=Suits")
    expect(page.locator(".combination-notes")).to_contain_text("Row 1 makes")
    for row, cells in enumerate([["Joker"], ["Red Joker", "Red"], ["Dragon", "Red", "0"]], 2):
        page.click(f"#cell-{row}-name")
        for text in cells:
            page.keyboard.type(text)
            page.keyboard.press("Tab")
        expect(page.locator(".sample h2")).to_have_text(cells[0])
    page.click("#cell-2-name")
    yield "single cards"
    page.click("#lists-1")
    expect(page.locator("#list-1-values")).to_be_visible()
    page.keyboard.press("Escape")
    page.click("#split-1")
    expect(page.locator(".combination-notes")).to_have_count(0)
    page.click("#tab-deck")
    page.locator("text=Dragon").first.scroll_into_view_if_needed()
    yield "their faces"
