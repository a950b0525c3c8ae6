"""Icons, bold and styles in Chromium: from a picture's file to a cell, the rules and a keyword."""

import tomllib

from driving import choose_files, expect_message, serving, type_into
from playwright.sync_api import expect
from test_grid import expect_table, until

DISC = (
    b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="4"/></svg>'
)
WORDS = 'layouts.face.words = { type = "text", text = "{text}", box = "safe" }\n'
PASTE = """(svg) => {
  const clipboardData = new DataTransfer();
  clipboardData.items.add(new File([svg], "image.svg"));
  document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def settings(game):
    return tomllib.loads((game / "game.toml").read_text("utf-8"))


def test_a_colon_offers_icons_and_leaves_prose_alone(page, make):
    toml = WORDS + 'art = { coin = "a.svg", 30 = "a.svg", dragon = "a.svg" }'
    prose = ["Cost: 3", "12:30", "Coût :", "Cost:co", "Ha :D"]
    game = make(toml, "name,text\n" + "".join(f"{n},\n" for n in "ABCDEFG"), {"a.svg": DISC})
    with serving("studio", game) as server:
        page.goto(server.at(tab="cards"))
        page.click("#cell-2-text")
        page.keyboard.type("".join(f"{text}\n" for text in prose))
        cell = page.locator("#cell-7-text")
        expect(cell).to_be_focused()
        page.keyboard.type("Pay 2:co")
        expect(cell).to_have_attribute("aria-activedescendant", "text-choice-0")
        page.keyboard.press("Enter")
        expect(cell).to_have_value("Pay 2:coin:")
        page.keyboard.press("Control+z")
        expect(cell).not_to_have_value("Pay 2:coin:")
        page.keyboard.press("Control+Shift+z")
        page.keyboard.type(" :")
        page.keyboard.press("Escape")
        expect(page.locator("#text-choices")).to_have_count(0)
        page.keyboard.type(" now")
        for keys in ("Control+b", "Control+i", "Control+b", "End", "Control+e"):
            page.keyboard.press(keys)
        page.keyboard.type("dr\n\n")
        page.click("#cell-2-text")
        page.keyboard.press("Control+e")
        page.keyboard.type("dr\n\n")
        texts = ["Cost: 3:dragon:", *prose[1:], "Pay 2:coin: : *now*:dragon:", ""]
        rows = (f"{name},{text}\n" for name, text in zip("ABCDEFG", texts, strict=True))
        expect_table(page, game, "name,text\n" + "".join(rows))
    assert settings(game)["layouts"]["face"]["words"]["markup"]


def test_a_first_icon_is_added_from_a_text_and_then_renamed(page, make):
    game = make(WORDS, "name,text\nOne,Gain Gold\n", {"rules.md": "Take \n"})
    with serving("studio", game) as server:
        page.goto(server.at(tab="rules"))
        page.click("#markdown")
        page.keyboard.press("Control+Home")
        page.keyboard.press("End")
        page.click("#text-icon")
        choose_files(page, "#text-choices :text('Add from a file…')", Coin_svg=DISC)
        until(page, lambda: (game / "rules.md").read_text() == "Take :coin:\n")

        page.click("#tab-game")
        page.click("#topic-keywords")
        page.click("#setting-keywords")
        page.fill("dialog [name=word]", "Gold")
        type_into(page, "dialog [name=markup]", ":cion:")
        expect(page.locator("dialog .form-error")).to_contain_text("cion")
        page.fill("dialog [name=markup]", "")
        page.click("#text-icon")
        page.click("#text-choices :text('coin')")
        with expect_message(page, "Added the keyword"):
            page.keyboard.press("Enter")

        page.click("#topic-pictures")
        page.click("#picture-coin")
        with expect_message(page, "Renamed"):
            type_into(page, "#picture-name", "Money")
        expect(page.locator("#picture-name")).to_have_value("money")
        expect(page.locator("#picture-name")).to_be_focused()
        page.evaluate(PASTE, DISC.decode())
        expect(page.locator("#picture-name")).to_have_value("image")
        with expect_message(page, "Moved “image” to the bin"):
            page.click("#remove-picture")
    assert settings(game)["keywords"] == {"Gold": ":money:"}
    assert list(settings(game)["art"]) == ["money"]
    assert (game / "rules.md").read_text() == "Take :money:\n"
