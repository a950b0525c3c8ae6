"""The tools of the rules, the settings of their page, and the parts of a theme."""

from pathlib import Path

from conftest import edit, run
from own_fonts import own_font


def tour(page, visit):
    run("new", "themed", "--from", "adventure")
    folder = Path("themed")
    (folder / "mine.ttf").write_bytes(own_font())
    edit(folder / "game.toml", 'body = "Alegreya"', 'body = "Alegreya", runes = "mine.ttf"')
    edit(folder / "game.toml", "[languages.de]", "[layouts.banner]\n\n[languages.de]")
    edit(folder / "rules.md", "## What", "{{nonsense}}\n\n## What")
    visit(folder, tab="rules", settings="1")
    page.select_option("#setting-rulesheet-masthead", "banner")
    page.wait_for_selector("#setting-rulesheet-masthead_height")
    page.click("#rules-find")
    page.keyboard.type("the")
    page.click(".line.error button")
    yield "a fault in the rules, and the page's settings"
    page.click("#rules-computed")
    page.wait_for_selector("#insert-block-table")
    yield "what the game can work out"
    page.click("#insert-block-cards")
    page.click(".card-picker button")
    yield "the picker of cards"
    page.keyboard.press("Escape")

    edit(folder / "rules.md", "{{nonsense}}", "")
    page.wait_for_selector("#preflight.clean[aria-busy=false]")
    page.click("#tab-deck")
    page.click("#theme-ink-saver")
    page.wait_for_selector("#theme-ink-saver[aria-pressed=true]")
    page.click("#more-of-theme")
    yield "a theme's commands"
    page.click("text=Hidden layers and grey pictures")
    page.wait_for_selector("#show-layer")
    yield "a theme's layers"
    page.select_option("#theme", "default")
    page.click("#close-details")
    page.click("#more-fonts")
    page.wait_for_selector("#delete-font-runes")
    yield "fonts"
    page.click("#close-details")
    page.click("#more-colors")
    page.click("#open-color-shine")
    page.wait_for_selector("#gradient-angle")
    yield "a gradient"
    page.select_option("#gradient-type", "radial")
    page.wait_for_selector("#gradient-radius")
    yield "a round gradient"
