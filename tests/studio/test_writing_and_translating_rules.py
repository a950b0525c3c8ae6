"""Typing rules as in a word processor, and finding what is left of them to translate."""

import tomllib

from conftest import TITLE, run
from driving import serving
from playwright.sync_api import expect
from pypdfium2 import PdfDocument

DISC = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>'
)


def test_each_line_that_is_typed_prints_as_a_line(page, make):
    game = make(f'art.moon = "a.svg"\n{TITLE}', files={"rules.md": "", "a.svg": DISC})
    with serving("studio", game) as server:
        page.goto(server.at(tab="rules"))
        field, keys = page.locator("#markdown"), page.keyboard
        field.click()
        keys.type("Win\nOften")
        keys.press("Shift+Enter")
        keys.type("Always\n## Turn\n- Draw\nPay :mo")
        expect(field).to_have_attribute("aria-activedescendant", "text-choice-0")
        keys.type("\n\n\n9. Show\nRest")
        text = "Win\n\nOften  \nAlways\n\n## Turn\n- Draw\n- Pay :moon:\n\n9. Show\n10. Rest"
        expect(field).to_have_value(text)
        keys.press("Enter")
        expect(field).to_have_value(f"{text}\n11. ")
        keys.press("Control+z")
        expect(field).to_have_value(text)
        with page.expect_response(
            lambda r: "write_rules" in r.url and "|b|" in r.request.post_data
        ):
            keys.type("\n\n|a|\n|-|\n|b|")
        expect(field).to_have_value(f"{text}\n\n|a|\n|-|\n|b|")
    run("rules", game, "--out", "out")
    with PdfDocument("out/rulesheet-a4.pdf") as pdf:
        lines = pdf[0].get_textpage().get_text_range().splitlines()
    assert {"Win", "Often", "Always"} <= {line.strip() for line in lines}


def test_a_new_language_lists_its_signs_and_the_box_s_words_but_no_picture(page, make):
    rules = "Sail (far).\n\n![sunset](a.svg)\n\n<!-- columnbreak -->\n\n{{total}}"
    game = make(files={"rules.md": rules, "a.svg": DISC})
    with serving("studio", game) as server:
        page.goto(server.at(tab="game", topic="languages"))
        page.click("#add-language")
        page.keyboard.type("French\n")
        expect(page.locator("#texts-rules .missing-count")).to_have_text("1")
        page.click("#texts-words")
        entries = page.locator(".entry")
        expect(entries.filter(has_text="{count} cards")).to_have_count(1)
        expect(entries.filter(has_text="Between thousands")).to_contain_text("now a space")
    written = tomllib.loads((game / "game.toml").read_text("utf-8"))
    assert written["languages"]["fr"]["words"] == {"thousands": "\xa0", "decimal": ","}


def test_a_translation_lists_the_lowest_hand_and_says_that_it_is_being_edited(page, make):
    pair = '{ name = "Pair", groups = [{ cards = 2, same = ["suit"] }] }'
    settings = f"languages.de = {{}}\nranking = {{ cards = 2, hands = [{pair}] }}\n{TITLE}"
    game = make(settings, "name,suit\nA,sun\nB,sun\nC,moon\n")
    with serving("studio", game) as server:
        page.goto(server.at(tab="game", topic="languages", language="de", texts="hands"))
        expect(page.locator(".entry > span")).to_have_text(["Pair", "No set"])
        page.locator(".entry textarea").last.fill("Nichts")
        page.keyboard.press("Enter")
        expect(page.locator("#texts-hands .missing-count")).to_have_text("1")
        bar = page.locator(".translation-bar")
        for tab in ("deck", "rules", "layout"):
            page.click(f"#tab-{tab}")
            expect(bar).to_contain_text("You are editing the German translation")
        page.click("#leave-translation")
        expect(bar).to_have_count(0)
        expect(page.locator("#language option:checked")).to_have_text("The original")
    written = tomllib.loads((game / "game.toml").read_text("utf-8"))
    assert written["languages"]["de"]["words"] == {"no_set": "Nichts"}
