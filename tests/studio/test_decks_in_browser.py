"""A deck is made, changed and reprinted by its controls alone."""

import pypdfium2
from conftest import TITLE
from driving import downloaded, expect_message, serving, type_into
from playwright.sync_api import expect


def test_a_deck_of_combinations_is_made_changed_and_partly_reprinted(page, make):
    with serving("studio", make()) as server:
        page.goto(server.at(tab="game"))
        page.click("#add-deck")
        page.select_option("#deck-kind", "each")
        page.fill("#list-1-values", "Cups, Swords")
        page.fill("#list-2-name", "rank")
        page.fill("#list-2-values", "2-4, King")
        type_into(page, "#deck-name", "Main")
        expect(page.locator("dialog .form-error")).to_contain_text("already")
        type_into(page, "#deck-name", "Suits")
        expect(page.locator("#cards-of-suits")).to_be_focused()

        (before,) = server.read("decks")[1]["combinations"]
        page.click("text=Change the lists")
        page.locator("#list-1-values").clear()
        page.fill("#list-1-values", "Swords, Coins")
        with expect_message(page, "Changed a combination"):
            page.click("dialog .primary")
        (after,) = server.read("decks")[1]["combinations"]
        cups, swords = before["lists"][0]["items"]
        assert after["lists"][0]["items"] == [swords, cups | {"suit": "Coins"}]

        page.click("#setting-decks-Suits-sizes")
        page.select_option("#piece-shape", "round")
        page.locator("#piece-width").clear()
        page.locator("#piece-width").press_sequentially("50.5")
        page.keyboard.press("Enter")
        expect(page.locator("#setting-decks-Suits-sizes")).to_have_text("Round, 50.5 mm across")

        page.click("#tab-print")
        page.select_option("#paper", "other")
        page.fill("dialog [name=Width]", "200")
        type_into(page, "dialog [name=Height]", "254")
        page.click("#pick-cards")
        page.fill("#pick-search", "coins king")
        page.fill("dialog [type=number]", "3")
        page.click("dialog .primary")
        page.reload()
        expect(page.locator("#picked")).to_contain_text("Only the 3 cards")
        page.click("summary:text('Spacing')")
        type_into(page, "#right", "-1.5")
        ((name, data),) = downloaded(page).items()
        assert "reprint" in name and "backs-moved" in name
        with pypdfium2.PdfDocument(data) as pdf:
            text = pdf[0].get_textpage().get_text_range()
            assert round(max(pdf[0].get_size())) == 720
        assert text.count("Coins King") == text.count("Coins") == 3 and "Swords" not in text
        page.click("#page-2")
        expect(page.locator(".enlarged strong")).to_have_text("Sheet 1 of 1, back")


def test_a_phone_shows_the_tables_by_name_with_the_card_and_its_tally(page, make):
    layout = TITLE.replace("{name}", "Cost: {cost}")
    with serving("studio", game := make(layout, "Name,Cost\nAxe,1\nBow,2\nNet,3\n")) as server:
        page.set_viewport_size({"width": 390, "height": 800})
        page.goto(server.at(tab="game"))
        page.click("#add-deck")
        type_into(page, "#deck-name", "Héros de l’été")
        expect(page.locator("#cards-of-héros-de-l-été")).to_be_focused()
        page.click("#add-deck")
        page.select_option("#deck-kind", "reference")
        page.select_option("#reference-deck", label="Héros de l’été")
        page.fill("dialog [name=text]", "Draw.")
        type_into(page, "#deck-name", "Your turn")
        expect(page.locator("#table :checked")).to_have_text("Héros de l’été, reference")

        page.select_option("#table", label="Main")
        page.dblclick("#column-cost")
        with expect_message(page, "with 1 label"):
            type_into(page, "dialog [name=heading]", "Prix")
        assert "Prix: {prix}" in (game / "game.toml").read_text("utf-8")
        expect(page.locator("#sample")).to_be_in_viewport(ratio=0.95)
        page.select_option("#tally-column", "prix")
        expect(page.locator("#tally table")).to_be_in_viewport(ratio=0.95)


def test_a_deleted_deck_links_to_its_lines_and_a_refusal_stays_on_its_tab(page, make):
    toml = TITLE + '\n[decks.more]\ncards = [{ name = "Extra" }]\n[languages.de]\n'
    rules = {
        "rules.md": "{{total deck=more}}",
        "rules.de.md": "Eins\n\n{{total deck=more}}\n\n{{cards extra}}\n",
    }

    def delete_last_deck():
        page.click("#tab-game")
        page.locator("main [aria-haspopup]").last.click()
        page.get_by_role("menuitem", name="Delete the deck").click()

    with serving("studio", make(toml, files=rules)) as server:
        page.goto(server.at())
        with expect_message(page, "still name “More” or its cards, on lines 3, 5"):
            delete_last_deck()
        page.click("#message >> text=Show line 5")
        expect(page.locator("#markdown")).to_have_value(rules["rules.de.md"])
        expect(page.locator("#markdown")).to_be_focused()
        start = page.locator("#markdown").evaluate("(field) => field.selectionStart")
        assert rules["rules.de.md"][:start].count("\n") == 4

        with expect_message(page, "at least one deck"):
            delete_last_deck()
        page.click("#tab-cards")
        expect(page.locator("#message")).to_have_count(0)
