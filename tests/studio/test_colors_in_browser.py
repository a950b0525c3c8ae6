"""Colouring a deck, adding a metal and choosing a size, as a person does it in the studio."""

from pathlib import Path

import numpy as np
from conftest import run
from driving import choose_files, expect_message, serving
from measure import BLUE, GREEN, color_at, near, render, saved, side
from PIL import Image
from playwright.sync_api import expect


def share_of(pdf, color):
    return (np.abs(np.asarray(render(pdf), int) - color).max(axis=2) < 12).mean()


def pick(page, picker, color):
    """Choose a colour. The browser's own dialog cannot be driven, so this gives its answer."""
    with expect_message(page, "Changed"):
        picker.fill(color)


def swatch(page, group, label):
    return page.get_by_role("group", name=group, exact=True).get_by_label(label).first


def test_iron_is_made_red_the_back_green_and_the_box_blue_by_one_swatch_each(page):
    run("new", "game", "--from", "shelldry")
    with serving("studio", "game") as server:
        page.goto(server.address)
        expect(page.locator("#colors-cards")).to_contain_text("Iron, Steel")
        expect(page.locator("#color-iron")).to_be_hidden()
        pick(page, page.locator("#colors-cards").get_by_label("Iron", exact=True), "#ff0000")
        pick(page, swatch(page, "Backs", "Background"), "#00ff00")
        pick(page, swatch(page, "Box", "Main colour"), "#0000ff")
        expect(page.locator("#colors-cards")).not_to_contain_text("Iron, Steel")
    run("export", "pdf", "game", "--size", "standard", "--bleed", "0", "--out", "sides")
    iron, steel, back = (
        next(Path("sides").glob(name)) for name in ("fronts/*iron*", "fronts/*steel*", "backs/*")
    )
    red, green, blue = color_at(iron, 15, 72)
    assert red > 240 and green < 210 > blue
    red, green, blue = color_at(steel, 15, 72)
    assert blue > 2 * red
    assert share_of(back, GREEN) > 0.02
    run("export", "box", "game", "--size", "standard", "--out", "box")
    assert share_of(next(Path("box").rglob("*.pdf")), BLUE) > 0.01


def test_a_metal_with_only_a_name_gets_a_hue_pickers_and_a_way_to_add_the_rest(page):
    run("new", "game", "--from", "shelldry")
    with serving("studio", "game") as server:
        page.goto(server.at(tab="cards"))
        page.get_by_label("name, new row").click()
        page.keyboard.type("Aluminium\n")
        in_grid = page.get_by_label("Pick the hue of Aluminium")
        expect(in_grid).to_have_value("#38616f")
        pick(page, in_grid, "#884400")
        expect(page.locator("#lacking")).to_contain_text("Aluminium has no symbol or scene")
        with expect_message(page, "“scene” of Aluminium"):
            choose_files(page, "#add-scene", lime_png=saved(Image.new("RGB", (900, 900), GREEN)))
        page.goto(server.at(card="aluminium", close="1"))
        expect(page.locator("#lacking")).to_contain_text("Aluminium has no symbol of its own")
        beside = page.get_by_label("Aluminium only")
        expect(beside).to_have_value("#884400")
        pick(page, beside, "#ff0000")
    front = side("game", "--strict", "--size", "standard", name="fronts/*aluminium*")
    assert near(color_at(front, 32, 35), GREEN)
    assert near(color_at(front, 15, 72), (254, 196, 192))


def test_shelldry_offers_no_tiny_size_but_shows_one_that_an_address_names(page):
    with serving("studio", "shelldry") as server:
        page.goto(server.address)
        expect(page.locator("#size option[value=tarot]")).to_be_attached()
        expect(page.locator("#size option[value=micro]")).not_to_be_attached()
        page.goto(server.at(size="micro"))
        expect(page.locator("#size")).to_have_value("micro")
        page.select_option("#size", "tarot")
        expect(page.locator("#size option[value=micro]")).not_to_be_attached()
