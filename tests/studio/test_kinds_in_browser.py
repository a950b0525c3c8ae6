"""Making one kind of card look different, with a real pointer and keys."""

import tomllib

from conftest import problems
from driving import choose_files, drag, expect_message, middle, serving, shown, type_into
from measure import BLUE, RED, near, saved
from PIL import Image
from playwright.sync_api import expect

CARDS = "name,type\nBolt,Spell\nImp,Creature\nNova,Spell\n"
PANEL = 'layouts.face.panel = { type = "rect", box = { size = "30mm" }, fill = "#ff0000" }'


def element(game, name):
    return tomllib.loads((game / "game.toml").read_text("utf-8"))["layouts"]["face"][name]


def test_spells_are_recoloured_moved_and_put_back(page, make):
    game = make(PANEL, CARDS)
    with serving("studio", game) as server:
        page.goto(server.at(tab="layout", element="/panel"))
        page.click("text=All cards whose type is Spell")
        with expect_message(page, "on 2 cards whose type is Spell"):
            type_into(page, "#setting-fill", "#0000ff")
        expect(page.locator('[for="setting-fill"]')).to_contain_text("Spell")
        assert near(middle(shown(page)), BLUE)
        with expect_message(page, "Moved “panel” on 2 cards"):
            drag(page, (31, 44), (5, 0))
        page.click("#Scope-layout")
        with expect_message(page, "whose type is Spell"):
            page.click("#reset-box")
        page.click("#by-kind-fill")
        with expect_message(page, "on 1 card whose type is Creature"):
            type_into(page, "#by-kind-fill-1", "green")
        with expect_message(page, "on 3 cards"):
            type_into(page, "#by-kind-fill-other", "gold")
    panel = element(game, "panel")
    assert panel["by"] == {"type": {"Spell": {"fill": "#0000ff"}, "Creature": {"fill": "green"}}}
    assert panel["fill"] == "gold"


def test_each_type_is_given_a_picture(page, make):
    red, blue = (saved(Image.new("RGB", (900, 900), color)) for color in (RED, BLUE))
    image = 'layouts.face.art = { type = "image", src = "art/red.png", box = { size = "40mm" } }'
    game = make(image, CARDS, {"art/red.png": red, "art/spare.png": red})
    with serving("studio", game) as server:
        page.goto(server.at(tab="layout", element="/art"))
        page.click("#by-kind-src")
        page.click("#by-kind-src-0")
        with expect_message(page, "whose type is Spell"):
            choose_files(page, "#upload-picture", sky_png=blue)
        assert near(middle(shown(page)), BLUE)
        page.click("#by-kind-src-1")
        with expect_message(page, "whose type is Creature"):
            page.dblclick(".picture-choices >> text=spare.png")
    sources = {value: case["src"] for value, case in element(game, "art")["by"]["type"].items()}
    assert sources == {"Spell": "art/sky.png", "Creature": "art/spare.png"}
    assert problems(game) == []


def test_one_of_the_games_icons_is_added_coloured_and_shown_on_some_cards(page, make):
    star = (
        b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0H9V9H0Z"/></svg>'
    )
    cards = "Name,Type,Attack HP,Copies\nBolt,Spell,1,2\nImp,Creature,4,1\nNova,Spell,5,1\n"
    art = 'art.star = { src = "art/star.svg", tint = true }\n'
    game = make(art + PANEL, cards, {"art/star.svg": star})
    with serving("studio", game) as server:
        page.goto(server.at(tab="layout"))
        page.click("#add-image")
        with expect_message(page, "Added “picture”"):
            page.dblclick(".picture-choices >> text=star")
        with expect_message(page, "Changed"):
            type_into(page, "#setting-color", "#0000ff")
        assert near(middle(shown(page)), BLUE)
        page.click("#other-kinds")
        page.click("text=Show this layer only if…")
        expect(page.locator("#setting-when")).to_be_focused()
        page.keyboard.press("Escape")
        with expect_message(page, "which cards show"):
            page.select_option("#setting-when", "cells")
        expect(page.locator("#setting-when-cells")).to_contain_text("Copies")
        with expect_message(page, "which cards show"):
            page.select_option("#setting-when-cells-0-column", label="Attack HP")
        expect(page.locator(".shown-on")).to_contain_text("Attack HP is 1")
    assert element(game, "picture")["when"] == {"attack_hp": 1}
