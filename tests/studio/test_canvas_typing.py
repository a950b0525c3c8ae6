"""Words are typed straight from the canvas, and a picture lands where it is dropped."""

import tomllib

from conftest import TITLE
from driving import drop, expect_message, on_card, serving
from measure import RED, saved
from PIL import Image
from playwright.sync_api import expect

COST = """[layouts.face]
cost = { type = "text", text = "{cost}", box = ["9mm", "9mm", "30mm", "9mm"], when = "{cost}" }
"""
OWN_BACK = '[layouts.back]\nground = { type = "rect", box = "bleed", fill = "{hue}" }\n'


def layouts(game):
    return tomllib.loads((game / "game.toml").read_text("utf-8"))["layouts"]


def type_and_return(page, field, words, key="Enter"):
    expect(page.locator(field)).to_be_focused()
    page.keyboard.type(words)
    page.keyboard.press(key)
    expect(page.locator("#stage")).to_be_focused()


def test_a_cell_and_new_words_are_typed_and_a_nought_is_shown(page, make):
    game = make(COST, "name,cost\nOne,3\n")
    with serving("studio", game) as server:
        page.goto(server.at(tab="layout"))
        page.wait_for_selector("[id='layer-/cost']")
        page.mouse.dblclick(*on_card(page, 12, 11))
        type_and_return(page, "#own-cell", "0")
        expect(page.locator("#inspector")).to_contain_text("This card does not show it")
        expect(page.locator("#setting-when :checked")).to_contain_text("not blank, 0 or no")
        page.select_option("#setting-when", label="if a cell is not blank…")
        expect(page.locator("#inspector")).not_to_contain_text("This card does not show it")
        expect(page.locator("#setting-when")).to_have_value("notBlank")
        assert layouts(game)["face"]["cost"]["unless"] == {"cost": ""}
        with expect_message(page, "Changed which cards show"):
            page.select_option("#setting-when", label="always")
        page.click("#add-text")
        with expect_message(page, "Changed text"):
            type_and_return(page, "#setting-text", "Good night")
        page.keyboard.press("Enter")
        type_and_return(page, "#setting-text", "Dropped", "Escape")
        expect(page.locator("#setting-text")).to_have_value("Good night")
    assert (game / "cards.csv").read_text("utf-8") == "name,cost\nOne,0\n"
    assert layouts(game)["face"]["words"]["text"] == "Good night"
    assert not layouts(game)["face"]["cost"].keys() & {"when", "unless"}


def test_a_picture_is_dropped_on_the_box_whose_pictured_back_leads_to_the_cards(
    page, make, tmp_path
):
    game = make(TITLE + OWN_BACK, "name,hue\nOne,navy\n")
    (photo := tmp_path / "photo.png").write_bytes(saved(Image.new("RGB", (900, 900), RED)))
    with serving("studio", game) as server:
        server.edit("design_face", face="front")
        page.goto(server.at(tab="layout", design="front"))
        page.wait_for_selector("[id='layer-/card-back']")
        with expect_message(page, "Added “picture”"):
            drop(page, on_card(page, 32, 23, width=65), photo)
        page.click("[id='layer-/card-back']")
        page.click("#edit-pictured")
        page.wait_for_selector("[id='layer-/ground']")
    assert 24 < float(layouts(game)["box-front"]["picture"]["box"]["center"][1][:-1]) < 27
