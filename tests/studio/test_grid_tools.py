"""The grid's ranges, column menus and sheets, and finding a card in it, in Chromium."""

from conftest import TITLE, printed
from playwright.sync_api import expect
from sheet_server import sheet_links
from test_grid import expect_table, grid_of

COSTS = TITLE.replace("{name}", "{name} {cost}")


def choose(page, opener, item):
    page.click(opener)
    page.get_by_role("menuitem", name=item).click()


def test_typing_replaces_a_cell_unless_it_is_edited_in_place(page, make):
    game, keys = make(COSTS, "name,cost\nLighthouse,3\nBow,4\nNet,5\n"), page.keyboard
    with grid_of(page, game):
        page.click("#cell-2-name")
        for text, key in (("Owl", "Tab"), ("2", "Enter"), ("7", "ArrowDown"), ("", "ArrowLeft")):
            keys.type(text)
            keys.press(key)
        keys.type("Web")
        keys.press("ArrowRight")
        keys.type("8")
        keys.press("Escape")
        expect(page.locator("#cell-4-cost")).to_have_value("5")
        keys.type("9\n")
        expect_table(page, game, "name,cost\nOwl,2\nBow,7\nWeb,9\n")

        page.dblclick("#cell-2-name")
        keys.type("s\n")
        keys.press("F2")
        keys.press("ArrowLeft")
        keys.type("r")
        page.click("#cell-4-cost")
        page.click("#cell-4-cost")
        keys.type("0\n")
        expect_table(page, game, "name,cost\nOwls,2\nBorw,7\nWeb,90\n")


def test_a_range_is_filled_cut_pasted_and_cleared(page, make):
    game = make(COSTS, 'name,cost,text\nAxe,1,"a\nb"\nBow,2,c\nNet,3,d\n')
    with grid_of(page, game):
        page.click("#cell-2-cost")
        page.keyboard.type("10")
        page.keyboard.press("Shift+ArrowDown")
        page.keyboard.press("Control+d")
        expect_table(page, game, 'name,cost,text\nAxe,10,"a\nb"\nBow,10,c\nNet,3,d\n')

        page.hover("#cell-2-text")
        page.mouse.down()
        page.hover("#cell-2-cost")
        page.mouse.up()
        expect(page.locator("#range")).to_contain_text("2 cells")
        page.keyboard.press("Control+x")
        page.click("#cell-4-cost")
        expect(page.locator("#grid .selected")).to_have_count(0)
        page.keyboard.press("Control+v")
        expect_table(page, game, 'name,cost,text\nAxe,,""\nBow,10,c\nNet,10,"a\nb"\n')

        page.click("#cell-3-text", modifiers=["Shift"])
        page.keyboard.press("Delete")
        expect_table(page, game, 'name,cost,text\nAxe,,""\nBow,,\nNet,,""\n')
        page.keyboard.press("Control+z")
        expect_table(page, game, 'name,cost,text\nAxe,,""\nBow,10,c\nNet,10,"a\nb"\n')


def test_a_sheet_is_fetched_and_its_columns_are_worked_on(page, make, monkeypatch):
    game = make()
    with sheet_links(monkeypatch) as link, grid_of(page, game):
        choose(page, "#table-menu", "Google Sheets")
        page.fill("dialog input", link("private/edit"))
        page.keyboard.press("Enter")
        expect(page.locator("dialog [role=alert]")).to_contain_text("Anyone with the link")
        page.fill("dialog input", link("shared/edit"))
        page.keyboard.press("Enter")
        expect(page.locator("#cell-2-name")).to_have_value("Sloop, ½")
        page.fill("#cell-2-count", "5")
        choose(page, "#column-count", "Move left")
        expect(page.locator("#grid thead th button")).to_have_text(["Count", "Name"])
        page.click("#fetch-again")
        expect(page.locator("#cell-2-count")).to_have_value("2")

        choose(page, "#column-name", "tally")
        choose(page, "#column-name", "Rename")
        page.fill("dialog [name=heading]", "Ship")
        page.keyboard.press("Enter")
        expect(page.locator("#column-ship")).to_be_focused()
        expect(page.locator("#tally tbody tr")).to_have_text(["Sloop, ½2100%"])
        choose(page, "#column-count", "Remove")
        page.get_by_role("button", name="Remove the column").click()
        expect(page.locator("#column-count")).to_have_count(0)
    assert printed(game) == ["Sloop, ½"]


def test_a_card_is_found_in_its_table_and_its_name_stays_in_view(page, write):
    rows = "".join(f"1,Card {number},{'x' * 50},{'y' * 50}\n" for number in range(90))
    decks = 'decks.a.cards = [{ name = "First" }]\ndecks.b.cards = "b.csv"\n'
    game = write(decks + TITLE, {"b.csv": f"cost,name,text,note\n{rows}1,Épée,,\n"})
    page.set_viewport_size({"width": 390, "height": 800})
    with grid_of(page, game, card="card-80", column="note", search="first"):
        expect(page.locator("#cell-82-note")).to_be_focused()
        expect(page.locator("#grid .current #cell-82-name")).to_be_in_viewport(ratio=0.9)
        page.locator(".sheet").evaluate("(pane) => pane.scrollTo(9999, 0)")
        page.click("#tab-game")
        page.click("#tab-cards")
        expect(page.locator("#cell-82-name")).to_be_in_viewport(ratio=0.9)
        page.fill("#search", "EPEE")
        expect(page.locator("#grid tbody tr")).to_have_count(1)
        expect(page.locator("#cell-92-name")).to_have_value("Épée")
