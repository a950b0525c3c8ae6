"""A game's languages, and each part of a translation."""

from driving import type_into


def tour(page, visit):
    visit("adventure", tab="game", topic="about")
    type_into(page, "#setting-note", "Second playtest")
    yield "about the game"
    page.click("#topic-languages")
    page.click("#own-words")
    yield "the original"
    page.click("#add-language")
    page.fill("dialog input", "French")
    yield "a new language"
    page.keyboard.press("Enter")
    page.wait_for_selector(".entry.missing")
    yield "cells"
    page.click("#texts-fixed")
    yield "fixed texts"
    page.click("#texts-rules")
    page.wait_for_selector("#markdown")
    yield "rules"
    page.click("#texts-words")
    page.check("#all-words")
    page.fill("#search", "cards")
    yield "cardgen's words"
    page.click("#texts-more")
    page.fill("#search", "")
    type_into(page, '[id="translation keyword Oil"]', "Huile")
    page.wait_for_selector('[aria-label="The keyword Huile"]')
    yield "more"
    page.keyboard.press("Control+k")
    page.keyboard.type("la")
    page.wait_for_selector("#found")
    yield "the finder"
    visit("poker", tab="game", topic="languages")
    page.click("#add-language")
    type_into(page, "dialog input", "Polish")
    page.click("#texts-hands")
    yield "hands"
    page.click("#tab-layout")
    yield "a layout in a translation"
