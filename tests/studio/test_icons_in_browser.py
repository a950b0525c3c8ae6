"""The icon picker in Chromium: from a dropped pack to cards, a text and a layer."""

import io
import tomllib

from conftest import run
from driving import drop, expect_message, middle, serving
from PIL import Image
from playwright.sync_api import expect
from test_grid import until

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{}<path d="M1 1h7v7H1z"/></svg>'


def test_a_dropped_pack_gives_icons_to_cards_texts_and_layers(page, tmp_path):
    game, pack = tmp_path / "game", tmp_path / "Mine"
    run("new", str(game), "--from", "blank")
    with (game / "cards.csv").open("a", encoding="utf-8") as table:
        table.write("Old Anchor,1,1,,\nWolf,1,1,,\nQqq,1,1,,\n")
    pack.mkdir()
    for name in ("slab", "slab-two"):
        (pack / f"{name}.svg").write_text(SVG.format(""))
    (pack / "busy.svg").write_text(SVG.format("<script>top.document.title = 'ran'</script>"))

    def art():
        named = tomllib.loads((game / "game.toml").read_text("utf-8"))["art"]
        return {name: each["src"] for name, each in named.items() if name != "spark"}

    with serving("studio", game) as server:
        page.goto(server.at(tab="cards"))
        page.click("#icons-for-cards")
        page.uncheck(".icon-offer:has-text('Wolf') input")
        page.click(".icon-offer:has-text('Qqq') button")
        icons = page.locator("#icon-list [role=option]")
        expect(icons).to_have_count(72)
        page.press("#icon-list", "End")
        expect(icons).to_have_count(144)
        box = page.locator("#icon-list").bounding_box()
        drop(page, (box["x"] + 50, box["y"] + 50), pack)
        expect(page.locator("#icon-pack")).to_have_value("mine")
        page.keyboard.type("sla")
        expect(icons).to_have_count(2)
        page.keyboard.press("ArrowDown")
        page.keyboard.press("ArrowRight")
        expect(page.locator("#icon-details")).to_contain_text("slab two")
        slab = page.locator("#icon-1 .icon-image")
        until(page, lambda: middle(Image.open(io.BytesIO(slab.screenshot())).convert("L")) < 100)
        assert Image.open(io.BytesIO(slab.screenshot())).convert("L").getpixel((1, 1)) > 200
        page.keyboard.press("Enter")
        with expect_message(page, "Gave icons to Old Anchor"):
            page.click("button:text-is('Use 2 icons')")
        assert art() == {"old-anchor-picture": "art/anchor.svg"}
        assert "Qqq,1,1,art/slab-two.svg" in (game / "cards.csv").read_text("utf-8")

        page.click("#cell-6-text")
        page.keyboard.type("Gain a :crow")
        page.click("#text-choices :text('Find “crow”')")
        page.keyboard.type("crown\n")
        expect(page.locator("#cell-6-text")).to_have_value("Gain a :crown:")
        page.keyboard.type(" now\n")

        page.click("#tab-layout")
        page.click("#add-icon")
        with expect_message(page, "Added"):
            page.keyboard.type("crown\n")
        assert art().keys() == {"old-anchor-picture", "crown"}
        assert "Gain a :crown: now" in (game / "cards.csv").read_text("utf-8")
        assert page.title() != "ran"
