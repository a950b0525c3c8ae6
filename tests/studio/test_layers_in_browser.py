"""Selecting, arranging, grouping, renaming and pasting layers, and zooming the card."""

import re
import tomllib
from pathlib import Path

import pytest
from driving import drag, expect_message, on_card, serving, shown
from playwright.sync_api import expect

import cardgen

BOXES = """[layouts.face]
a = { type = "rect", box = ["5mm", "10mm", "10mm", "10mm"], fill = "red" }
b = { type = "rect", box = ["18mm", "25mm", "10mm", "10mm"], fill = "blue" }
c = { type = "rect", box = ["45mm", "40mm", "10mm", "10mm"], fill = "lime" }
"""


def layout(game, name="face"):
    return tomllib.loads((game / "game.toml").read_text("utf-8"))["layouts"][name]


def corners(game):
    return [element["box"][:2] for element in layout(game).values()]


def row(name):
    return f'[id="layer-/{name}"]'


RULED = """[layouts.face]
ground = { type = "rect", box = ["5mm", "5mm", "50mm", "75mm"], fill = "gold" }
[layouts.face.sketch]
type = "group"
box = ["10mm", "10mm", "40mm", "20mm"]
clip = true
photo = { type = "rect", fill = "red", after = "dots" }
[layouts.face.sketch.dots]
type = "line"
box = ["0", "0", "100%", "3mm"]
points = [["0", "50%"], ["100%", "50%"]]
stroke = "black"
repeat = { count = 20, step = ["0", "3mm"] }
"""


def test_a_click_passes_over_a_ruling_that_is_clipped_or_covered(page, make):
    with serving("studio", make(RULED)) as server:
        page.goto(server.at(tab="layout"))
        shown(page)
        page.wait_for_selector(".layer")
        for y, name in ((20, "photo"), (50, "ground")):
            page.mouse.click(*on_card(page, 30, y))
            expect(page.locator(".layer.selected .name")).to_have_text([name])


def test_several_layers_are_picked_dragged_and_lined_up_at_any_zoom(page, make):
    with serving("studio", game := make(BOXES)) as server:
        page.goto(server.at(tab="layout"))
        shown(page)
        page.wait_for_selector(".layer")
        selected = page.locator(".layer.selected .name")
        drag(page, (-6, 5), (36, 32))
        expect(selected).to_have_text(["b", "a"])
        page.keyboard.down("Shift")
        page.mouse.click(*on_card(page, 50, 45))
        page.keyboard.up("Shift")
        with expect_message(page, "Spaced out"):
            page.click("#arrange-spaceAcross")
        with expect_message(page, "Aligned 2 layers"):
            page.dblclick("#align-bottom")
            page.wait_for_selector("text=Already in place")
            page.keyboard.press("Control+z")
        with expect_message(page, "Aligned 2 layers"):
            page.click("#align-top")
        assert corners(game) == [["5mm", "10mm"], ["25mm", "10mm"], ["45mm", "10mm"]]

        picture, spot = page.locator("#stage img"), on_card(page, 30, 15)
        pixels, width = picture.evaluate("(i) => i.naturalWidth"), picture.bounding_box()["width"]
        page.mouse.move(*spot)
        page.keyboard.down("Control")
        for _ in range(4):
            page.mouse.wheel(0, -100)
        page.keyboard.up("Control")
        expect(page.locator("#zoom-to-fit")).to_have_text("272%")
        assert on_card(page, 30, 15) == pytest.approx(spot, abs=12)
        expect(page.locator("#stage live-picture")).not_to_have_attribute("aria-busy", "true")
        assert picture.evaluate("(i) => i.naturalWidth") >= 2.72 * pixels
        with expect_message(page, "Moved 3 layers"):
            drag(page, (30, 15), (2, 3))
        with expect_message(page, "Moved 3 layers"):
            page.keyboard.press("Shift+ArrowDown")
        assert corners(game) == [["7mm", "15mm"], ["27mm", "15mm"], ["47mm", "15mm"]]
        page.keyboard.press("0")
        assert page.locator("#stage").bounding_box()["width"] == pytest.approx(width, abs=1)
        with expect_message(page, "Deleted 3 layers"):
            page.keyboard.press("Delete")
        with expect_message(page, "Undone"):
            page.keyboard.press("Control+z")
        assert list(layout(game)) == ["a", "b", "c"]


def test_layers_are_grouped_renamed_regrouped_and_pasted_on_the_back(page, make):
    with serving("studio", game := make(BOXES)) as server:
        page.goto(server.at(tab="layout"))
        names = page.locator(".layer .name")
        page.click(row("b"))
        page.keyboard.press("Shift+ArrowDown")
        with expect_message(page, "Grouped 2 layers"):
            page.keyboard.press("Control+g")
        expect(page.locator(row("group"))).to_be_focused()
        page.keyboard.press("F2")
        page.keyboard.type("c\n")
        expect(page.locator("dialog .form-error")).to_contain_text("already")
        with expect_message(page, "Renamed"):
            page.keyboard.type("orner\n")
        with expect_message(page, "Rearranged"):
            page.drag_and_drop(row("c"), row("corner"))
        expect(names).to_have_text(["corner", "c", "b", "a"])
        assert layout(game)["corner"]["c"]["box"] == ["40mm", "30mm", "10mm", "10mm"]
        page.click(row("corner/a"))
        page.click("#layer-commands")
        with expect_message(page, "Rearranged"):
            page.click("#menu-moveOutOfGroup")
        page.click(row("corner"))
        with expect_message(page, "Deleted"):
            page.keyboard.press("Control+x")
        page.click("#Side-back")
        expect(names).to_have_count(0)
        with expect_message(page, "Pasted “corner”"):
            page.keyboard.press("Control+v")
        with expect_message(page, "Ungrouped"):
            page.keyboard.press("Control+Shift+g")
        expect(page.locator(".layer.selected .name")).to_have_text(["c", "b"])
        page.click(row("c"), modifiers=["Control"])
        with expect_message(page, "Copied 1 layer"):
            page.keyboard.press("Control+c")
        with expect_message(page, "Pasted “b-2”"):
            page.keyboard.press("Control+v")
        with expect_message(page, "Aligned “b-2”"):
            page.click("#align-centre")
        page.dblclick(row("b-2"))
        with expect_message(page, "Renamed"):
            page.keyboard.type("middle\n")
    assert layout(game, "back")["middle"]["box"][0] == "26.75mm"
    assert corners(game) == [["5mm", "10mm"]]
    assert layout(game, "back")["b"]["box"] == ["18mm", "25mm", "10mm", "10mm"]


def test_the_layer_in_the_address_is_opened_and_scrolled_to(page, make):
    others = "".join(f'r{n} = {{ type = "rect", box = "safe" }}\n' for n in range(40))
    deep = 'g = { type = "group", inner = { type = "group", dot = { type = "circle" } } }\n'
    with serving("studio", make(f"[layouts.face]\n{deep}{others}")) as server:
        page.goto(server.at(tab="layout", element="/g/inner/dot"))
        expect(page.locator(row("g/inner/dot"))).to_be_in_viewport(ratio=0.9)


def test_safari_is_told_wherever_text_cannot_be_selected():
    sheets = Path(cardgen.__file__).parent.glob("studio/page/**/*.css")
    rules = [rule for sheet in sheets for rule in sheet.read_text("utf-8").split("}")]
    uses = [(rule, v) for rule in rules for v in re.findall(r"(?<!-)user-select: (\w+)", rule)]
    assert uses and all(f"-webkit-user-select: {value}" in rule for rule, value in uses)


def test_boxes_that_are_in_line_say_why_their_contents_are_not(page, make):
    badges = """[layouts.face]
price = { type = "text", text = "1", box = "safe" }
[layouts.face.kind]
type = "group"
box = "safe"
pill = { type = "group", hug = true, align = "right", fill = "red", word = { type = "text", text = "Relic" } }
"""
    with serving("studio", make(badges)) as server:
        page.goto(server.at(tab="layout"))
        page.click(row("price"))
        page.click(row("kind"), modifiers=["Shift"])
        with expect_message(page, "but “pill”, inside “kind”, stands at the right of its box"):
            page.click("#align-left")
        with expect_message(page, "Already in place"):
            page.click("#align-top")
