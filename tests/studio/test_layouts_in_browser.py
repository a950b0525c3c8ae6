"""A kind of card gets a layout of its own, and the box a design, with only the page's controls."""

import tomllib

import pypdfium2
from conftest import run
from driving import downloaded, expect_message, serving, shown, type_into
from playwright.sync_api import expect


def command(page, name):
    page.click("#layout-menu")
    page.click(f"#layout-{name}")


def test_spells_get_a_layout_of_their_own(page, make):
    game = make(cards="name,type\nImp,Creature\nZap,Spell\nHeal,Spell\n")
    with serving("studio", game) as server:
        page.goto(server.at(tab="layout"))
        expect(page.locator("#design option:checked")).to_have_text("Cards: face")
        command(page, "new")
        type_into(page, "dialog [name=name]", "face")
        expect(page.locator("dialog")).to_contain_text("already")
        type_into(page, "dialog [name=name]", "Magic")
        page.click("#reach")
        page.click(".quick-picks button:text-is('Spell')")
        with expect_message(page, "on 2 cards"):
            page.click("dialog .primary")
        page.click("[id='layer-/title']")
        with expect_message(page, "on “magic” only"):
            type_into(page, "#setting-size", "20")
        command(page, "rename")
        type_into(page, "dialog [name=name]", "spell")
        expect(page.locator(".reach")).to_contain_text("2 cards with “spell”")
        with expect_message(page, "used by Zap"):
            command(page, "delete")
        command(page, "files")
        upload = {"name": "more.toml", "mimeType": "text/plain", "buffer": b"[layouts.more]\n"}
        page.set_input_files("#include-file", upload)
        page.click("dialog .primary")
        expect(page.locator("#design")).to_contain_text("more")
    layouts = tomllib.loads((game / "game.toml").read_text("utf-8"))["layouts"]
    assert layouts["spell"] == {"extends": "face", "title": {"size": "20pt"}}
    assert (game / "cards.csv").read_text("utf-8").count(",spell") == 2


def test_the_box_is_designed_from_the_print_tab(page):
    run("new", "game", "--from", "blank")
    with serving("studio", "game") as server:
        page.goto(server.at(tab="print", print="box"))
        page.click("#design-box")
        page.select_option("#design", "lid")
        expect(page.locator(".toolbar")).to_contain_text("65 × 8 mm")
        page.click("#design-face")
        page.wait_for_selector("[id='layer-/title']")
        before, box = shown(page), page.locator("#stage").bounding_box()
        assert abs(box["width"] / box["height"] - 71.35 / 14.35) < 0.05
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        with expect_message(page, "Moved"):
            page.mouse.move(x, y)
            page.mouse.down()
            page.mouse.move(x + box["width"] / 20, y, steps=3)
            page.mouse.up()
        assert shown(page).tobytes() != before.tobytes()
        with expect_message(page, "Changed"):
            type_into(page, "#setting-text", "Open here")
        page.click("#tab-print")
        [pdf] = downloaded(page).values()
    with pypdfium2.PdfDocument(pdf) as document:
        assert "Openhere" in "".join(document[0].get_textpage().get_text_range().split())
