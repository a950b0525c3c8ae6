"""A spreadsheet becomes a game in Chromium, through corrections, a reload and a lost draft."""

import tomllib
from pathlib import Path

from conftest import printed
from driving import choose_files, drop, expect_message, serving, type_into
from measure import BLUE, GREEN, RED, saved
from PIL import Image
from playwright.sync_api import expect

HEAD = b"Name,Kind,Text,Notes\n"
ROWS = [b"%s,Tool,Use it.,Soon\n" % name for name in (b"Zib", b"Zob", b"Zub", b"Zeb", b"Axe")]


def photo(color):
    return saved(Image.new("RGB", (900, 700), color))


def test_from_a_spreadsheet_to_a_game(page):
    def slot(name):
        return page.locator(".card-slot", has=page.locator(f"b:text-is('{name}')"))

    Path("Taken").mkdir()
    Path("one.png").write_bytes(photo(RED))
    pictures = {"one_png": photo(GREEN), "two_png": photo(BLUE)}
    with serving("studio") as server:
        # The printed address is pasted into a tab that is open already, as after a restart.
        page.goto(server.address.partition("#")[0])
        page.wait_for_selector("#start-table")
        page.goto(server.address)
        choose_files(page, "#start-table", one_png=pictures["one_png"])
        expect(page.locator(".import-failure")).to_contain_text("one.png is kept as a picture")
        choose_files(page, "#import-again", shed_csv=HEAD + b"".join(ROWS), **pictures)
        page.click("#design-prototype")
        # The user thinks again before the server has answered.
        expect(page.locator("#step-design")).to_contain_text("Prototype")
        held = []
        page.route("**/edit/import?*", lambda route: held.append(route), times=1)
        page.click("#Shape-round")
        expect(page.locator("#Shape-round")).to_have_attribute("aria-pressed", "true")
        page.click("#Shape-upright")
        held[0].continue_()
        page.click("#step-columns")
        page.get_by_label("Kind", exact=True).select_option("type")
        page.get_by_label("Notes", exact=True).select_option("type")
        expect(page.get_by_label("Kind", exact=True)).not_to_have_value("type")
        page.click("#step-pictures")
        first_place = slot("Zib").bounding_box()
        page.locator(".spare-pictures button").first.drag_to(slot("Zib"))
        expect(slot("Zib")).to_contain_text("one.png")
        page.locator(".spare-pictures button").press("Enter")
        page.keyboard.press("Enter")
        expect(slot("Zob")).to_contain_text("two.png")
        # No card moves from under the pointer as the pictures are given out.
        assert slot("Zib").bounding_box() == first_place
        box = slot("Zub").bounding_box()
        drop(page, (box["x"] + 100, box["y"] + 10), "one.png")
        expect(slot("Zub")).to_contain_text("one-2.png")
        page.click("#import-offers")
        expect(slot("Axe")).to_contain_text("Icon: axe")
        page.reload()
        expect(slot("Zob")).to_contain_text("two.png")

        # The server loses the files, and the table comes back with its rows in another order.
        draft = page.evaluate("new URLSearchParams(location.search).get('import')")
        server.request(f"/edit/import-discard?draft={draft}", "{}")
        page.click("#import-create")
        expect(page.locator(".import-failure")).to_contain_text("Your choices are kept")
        choose_files(page, "#import-again", shed_csv=HEAD + b"".join(ROWS[::-1]), **pictures)
        # The cards keep the table's order, though others have the pictures.
        expect(page.locator(".import-cards button").first).to_have_accessible_name("Axe")
        expect(slot("Zub")).to_contain_text("Add one-2.png again")
        choose_files(page, "#import-pictures", **{"one-2_png": photo(RED)})
        type_into(page, "#import-title", "Taken")
        with expect_message(page, "already a game or a file called “Taken”"):
            page.click("#import-create")
        page.fill("#import-title", "Shed")
        page.dblclick("#import-create")
        expect(page.locator(".heading")).to_contain_text("saved in Shed")
    assert list(Path().glob("*/game.toml")) == [Path("Shed/game.toml")]
    game = tomllib.loads(Path("Shed/game.toml").read_text("utf-8"))
    assert game["sizes"] == ["standard"]
    art = game["art"]
    files = [art[f"{card}-picture"] for card in ("zib", "zob", "zub")]
    assert [Image.open(Path("Shed", file)).getpixel((0, 0)) for file in files] == [GREEN, BLUE, RED]
    assert "axe-picture" in art and "zeb-picture" not in art
    assert ["Soon" in text for text in printed("Shed")] == [True] * 5
