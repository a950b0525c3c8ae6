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
