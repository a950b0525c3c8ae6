"""Writing rules with the buttons, finding a place in them, and working on a theme."""

import io
import re
import tomllib
from pathlib import Path

from conftest import TITLE, problems
from driving import (
    as_file,
    drop,
    expect_message,
    serving,
    shown,
    type_into,
)
from PIL import Image
from playwright.sync_api import expect

from cardgen.host.bundled import FONTS

PASTE = """(field, bytes) => {
  const clipboardData = new DataTransfer();
  clipboardData.items.add(new File([new Uint8Array(bytes)], "image.png", {type: "image/png"}));
  field.dispatchEvent(new ClipboardEvent("paste", {clipboardData, cancelable: true}));
}"""


def png(color):
    Image.new("RGB", (300, 200), color).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def test_rules_are_written_with_the_buttons(page, make):
    game = make(cards="name,kind\nÉpée,big blade\nBow,ranged\n", files={"rules.md": "Play"})
    Path("Board.png").write_bytes(png("red"))
    with serving("studio", game) as server:
        page.goto(server.at(tab="rules"))
        field, keys = page.locator("#markdown"), page.keyboard
        field.click()
        page.click("#rules-heading")
        keys.type("\n\nDraw\nPass")
        keys.press("Shift+ArrowUp")
        keys.press("Shift+ArrowUp")
        page.click("#rules-numbers")
        keys.press("Control+Shift+ArrowLeft")
        for key in "bib":
            keys.press(f"Control+{key}")
        text = "## Play\n\n1. Draw\n2. *Pass*"
        expect(field).to_have_value(text)
        page.click("#rules-table")
        keys.press("Control+z")
        expect(field).to_have_value(text)

        page.click("#rules-cards")
        page.click("dialog .primary")
        expect(page.locator("dialog")).to_contain_text("Choose the cards first")
        page.click("#pick-bow")
        type_into(page, "dialog [type=search]", "epee")
        page.click("dialog .primary")
        expect(field).to_have_value(text := f"{text}\n\n{{{{cards bow épée width=16mm}}}}\n\n")
        drop(page, (250, 500), "Board.png")
        expect(field).to_have_value(text := f"{text}![Board](art/board.png)\n\n")
        field.evaluate(PASTE, list(png("blue")))
        expect(field).to_have_value(text := f"{text}![image](art/image.png)\n\n")
        page.click("#rules-callout")
        page.click("#rules-computed")
        page.click("#insert-words-names")
        page.select_option("#directive-words", label="Kind is big blade")
        page.click("dialog .primary")
        expect(field).to_have_value(
            text := text + '::: callout\n{{names "kind=big blade"}}\n:::\n\n'
        )
        page.click("#page-settings")
        with expect_message(page, "Changed “Columns”"):
            page.select_option("#setting-rulesheet-columns", "3")
    assert (game / "rules.md").read_text("utf-8") == text and problems(game) == []


def test_a_line_is_numbered_reached_and_found_among_wrapped_ones(page, make):
    lines = [f"Line {number} " + "runs on, " * (number % 30) for number in range(1, 121)]
    lines[89:92], lines[109] = ["", "{{nonsense}}", ""], "Die Straße zum Café"
    game = make(files={"rules.md": "\r\n".join(lines)})
    selection = "field => field.value.slice(field.selectionStart, field.selectionEnd)"
    caret_line = "field => field.value.slice(0, field.selectionStart).split('\\n').length"
    with serving("studio", game) as server:
        page.goto(server.at(tab="rules", line=91))
        field = page.locator("#markdown")
        expect(page.locator("#line-faults")).to_contain_text("nonsense")
        expect(page.locator(".line.error[data-line='91']")).to_be_in_viewport()
        expect(field).to_be_focused()
        assert field.evaluate(caret_line) == 91
        page.keyboard.press("Control+f")
        page.keyboard.type("strasse zum cafe")
        expect(page.locator("#found-in-rules")).to_have_text("1 of 1")
        page.keyboard.press("Escape")
        assert field.evaluate(selection) == "Straße zum Café"
        for width in (1300, 390):
            page.set_viewport_size({"width": width, "height": 800})
            line = page.locator("[data-line='111']")
            line.scroll_into_view_if_needed()
            box = line.bounding_box()
            page.mouse.click(box["x"] + 100, box["y"] + 8)
            assert field.evaluate(caret_line) == 111
        assert field.bounding_box()["width"] > 300


def test_a_theme_gets_fonts_and_a_gradient_and_becomes_the_default(page, make):
    toml = """
themes.default.colors.sea = "#0000ff"
themes.night = {}
layouts.face.ground = { type = "rect", box = "bleed", fill = "sea" }
"""
    game = make(toml)
    styles = ("Bold", "Regular")
    files = [as_file(f"{s}.ttf", Path(FONTS, f"Alegreya-{s}.ttf").read_bytes()) for s in styles]
    with serving("studio", game) as server:
        page.goto(server.at(theme="night", details="fonts"))
        page.locator("#font-body").press("Shift")
        with page.expect_file_chooser() as chooser:
            page.select_option("#font-body", "/")
        chooser.value.set_files(files)
        expect(page.get_by_label("Bold of regular.ttf")).to_have_value("fonts/bold.ttf")
        page.click("#close-details")
        page.click("#more-colors")
        page.click("#open-color-sea")
        page.click("#color-form")
        with expect_message(page, "Changed “sea”"):
            type_into(page, "#stop-2-color", "red")
        page.click("#rename-color")
        type_into(page, "dialog input", "ink")
        expect(page.locator("dialog")).to_contain_text("a colour already")
        type_into(page, "dialog input", "dusk")
        expect(page.locator("#open-color-dusk")).to_be_focused()
        page.click("#close-details")
        page.click("#more-of-theme")
        page.click("text=Make it the default")
        type_into(page, "dialog input", "day")
        expect(page.locator("#theme-default")).to_have_attribute("aria-pressed", "true")
        card = shown(page, "#front-one")
        red, _, blue = card.getpixel((card.width // 2, card.height * 9 // 10))
        assert red > 200 > 60 > blue
    themes = tomllib.loads((game / "game.toml").read_text("utf-8"))["themes"]
    assert themes["day"] == {"colors": {"dusk": "#0000ff"}, "fonts": {"body": "Source Sans 3"}}


def test_a_block_brings_a_heading_unless_it_has_a_lead_in(page, write):
    game = write(
        'cards = [{ name = "A", value = 1, count = 4 }, { name = "B", value = 2, count = 4 }]\n'
        'ranking = { cards = 2, hands = [{ name = "Pair", groups = [{ cards = 2, same = ["value"] }] }] }\n'
        'showdown = { centre = 0, players = [2, 2], ties = [{ rule = "high-cards", column = "value" }] }\n'
        + TITLE
    )
    (Path(game) / "rules.md").write_text("The best hand wins:")
    with serving("studio", game) as server:
        page.goto(server.at(tab="rules"))
        field = page.locator("#markdown")
        field.click()
        page.keyboard.press("Control+End")
        for name in ("ranking", "ties"):
            page.click("#rules-computed")
            page.click(f"#insert-block-{name}")
            expect(field).to_have_value(re.compile(name))
        wanted = "The best hand wins:\n\n{{ranking}}\n\n## Breaking a tie\n\n{{ties}}"
        assert field.input_value().strip() == wanted
