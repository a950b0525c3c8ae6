"""In Chromium: a card is found and stays chosen, a fault leads to its cause, a game is translated."""

from conftest import printed
from driving import serving
from playwright.sync_api import expect

LAYOUTS = """
[layouts.face.panel]
type = "group"
box = "safe"
title = { type = "text", text = "{name}", box = ["0", "0", "50mm", "10mm"] }
words = { type = "text", text = "{text}", box = ["0", "20mm", "40mm", "8mm"] }
[layouts.back]
"""
LONG = "very " * 80
CARDS = "name,text\n" + "".join(f"Card {n},Plain\n" for n in range(70)) + f"Épée,{LONG}\n"


def test_a_card_is_found_kept_in_view_and_shown_at_its_fault(page, make):
    with serving("studio", make(LAYOUTS, CARDS)) as server:
        page.goto(server.at(tab="game"))
        page.wait_for_selector("#find")
        page.keyboard.press("Control+k")
        page.keyboard.type("epee")
        page.keyboard.press("Enter")
        page.click("#tab-deck")
        expect(page.locator("#deck [aria-current]")).to_be_in_viewport()
        page.fill("#search", "EPEE very")
        expect(page.locator("#deck figcaption")).to_have_text(["Épée"])
        page.fill("#search", "")
        for tab in ("cards", "layout", "rules", "game", "print"):
            page.click(f"#tab-{tab}")
            expect(page.locator("#find")).to_have_text("Épée")
        page.locator("#preflight").get_by_role("button", name="Show the card").click()
        expect(page.locator("[id='layer-/panel/words']")).to_have_attribute("aria-pressed", "true")
        expect(page.locator("#stage")).to_be_focused()
        page.fill("#own-cell", "Short")
        expect(page.locator("#preflight")).to_contain_text("No faults")
        expect(page.locator("#own-cell")).to_be_focused()


def test_a_language_is_added_by_its_own_name_and_typed_straight_down(page, make):
    game = make(LAYOUTS, "name,text\nAxe,Chop\nSaw,Chop\n")
    with serving("studio", game) as server:
        page.goto(server.at(tab="game", topic="languages"))
        page.click("#add-language")
        page.keyboard.type("Elvish\n")
        expect(page.locator("dialog [role=alert]")).to_contain_text("no language “Elvish”")
        expect(page.locator("dialog input")).to_have_value("Elvish")
        page.fill("dialog input", "francais")
        page.keyboard.press("Enter")
        expect(page.locator(".entry textarea").first).to_be_focused()
        page.check("#only-missing")
        page.locator(".entry textarea").first.click()
        page.keyboard.type("Hache\nCoupe\nScie\n")
        expect(page.locator(".entry.missing")).to_have_count(0)
        expect(page.locator(".entry")).to_have_count(3)
    assert printed(game, "--language", "fr") == ["Hache Coupe", "Scie Coupe"]
    assert printed(game) == ["Axe Chop", "Saw Chop"]


def test_a_double_click_opens_a_game_and_renames_a_theme_which_stays_chosen(page, make):
    make(f"themes.dusk = {{}}\n{LAYOUTS}", "name,text\nAxe,Chop\n")
    with serving("studio") as server:
        page.goto(server.address)
        page.dblclick("[id='open-mine:game']", delay=150)
        page.wait_for_selector("#deck")
        assert page.evaluate("String(getSelection())") == ""
        page.dblclick("#theme-dusk")
        page.keyboard.type("dawn\n")
        expect(page.locator("#theme-dawn")).to_have_attribute("aria-pressed", "true")
        page.click("#undo")
        expect(page.locator("#theme-dusk")).to_have_attribute("aria-pressed", "true")


def test_what_is_typed_straight_on_goes_where_it_is_meant(page, make):
    game = make(LAYOUTS, "name,text\nAxe,Chop\n")
    with serving("studio", game) as server:
        page.goto(server.at(tab="cards"))
        page.click("#add-column")
        page.keyboard.type("type\n")
        expect(page.locator("#cell-2-type")).to_be_focused()
        page.click("#tab-rules")
        page.click("#markdown")
        page.keyboard.type("- Deal\n- Show")
        expect(page.locator("#markdown")).to_have_value("- Deal\n- Show")
