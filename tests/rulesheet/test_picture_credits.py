"""The credits of printed pictures reach the rulesheet and the checklist, and no others do."""

import html
import io
from pathlib import Path

import pypdfium2
import pytest
from conftest import problems, run
from PIL import Image

SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path fill="currentColor" d="M1 1h7v7H1z"/></svg>'
NAMES = ("anvil", "axe", "coin", "crest", "map", "spare", "unseen")
GAME = """
title = "Forge"
rulesheet = { masthead = "top" }
[art]
anvil = { src = "anvil.svg", credit = "Lorc (game-icons.net, CC BY 3.0)" }
axe = { src = "axe.svg", credit = "Delapouite (game-icons.net, CC BY 3.0)" }
coin = { src = "coin.svg", credit = "Inline <b> *{one}*" }
crest = { src = "crest.svg", credit = "On the masthead" }
map = { src = "map.svg", credit = "In the rules" }
spare = { src = "spare.svg", credit = "Never printed" }
unseen = { src = "unseen.svg", credit = "Never shown" }
[themes.grey]
grey_pictures = true
[layouts.face]
picture = { type = "image", src = "{art}", box = ["10mm", "10mm", "30mm", "30mm"], tint = "red" }
cost = { type = "text", text = "Pay :coin:", markup = true, size = "10pt", box = ["10mm", "50mm", "40mm", "10mm"] }
rare = { type = "image", src = "unseen", box = ["10mm", "65mm", "9mm", "9mm"], when = { name = "Nobody" } }
[layouts.top]
crest = { type = "image", src = "crest", box = ["0mm", "0mm", "20mm", "20mm"] }
"""
CREDITS = "Delapouite, Lorc (game-icons.net, CC BY 3.0); In the rules; Inline <b> *{one}*; On the masthead"


@pytest.fixture
def game(make):
    files = {f"{name}.svg": SQUARE for name in NAMES}
    rules = {"rules.md": "# Forge\n\nStrike while it is hot.\n\n![A map](map.svg)\n"}
    return make(GAME, "name,art\nAnvil,anvil\nAgain,anvil\nAxe,axe.svg\n", files | rules)


def words_in(path):
    if path.suffix == ".html":
        return html.unescape(path.read_text(encoding="utf-8"))
    with pypdfium2.PdfDocument(path) as pdf:
        return " ".join(" ".join(page.get_textpage().get_text_range() for page in pdf).split())


@pytest.mark.parametrize("format", ["pdf", "html", "leaflet", "booklet"])
def test_every_format_ends_with_the_merged_credits(game, format):
    run("rules", game, "--format", format, "--out", "out")
    (file,) = Path("out").glob("[!.]*")
    assert f"Pictures: {CREDITS}" in words_in(file)
    assert "Never" not in words_in(file)


def test_the_checklist_has_them_in_any_theme(game):
    run("build", game, "--theme", "grey", "--out", "out")
    assert words_in(Path("out/manifest.pdf")).endswith(f"Picture credits {CREDITS}")


def test_a_replaced_picture_loses_its_credit(game):
    Path("mine").mkdir()
    Path("mine/anvil.svg").write_text(SQUARE)
    run("build", game, "--art", "mine", "--out", "out")
    assert "Delapouite (game" in words_in(Path("out/manifest.pdf"))
    assert "Lorc" not in words_in(Path("out/manifest.pdf"))


def test_a_whole_card_is_credited_with_no_rules(make):
    Image.new("RGB", (750, 1050), "teal").save(png := io.BytesIO(), "PNG")
    toml = '[art]\nall = { src = "a.png", credit = "My own" }\n[layouts.face.all]\ntype = "image"\nsrc = "all"\nfit = "card"'
    run("build", make(toml, files={"a.png": png.getvalue()}), "--out", "out")
    assert "Picture credits My own" in words_in(Path("out/manifest.pdf"))


def test_the_heading_is_translated(game):
    with (game / "game.toml").open("a") as file:
        file.write('[languages.de.words]\npicture_credits = "Bilder: {credits}"\n')
    run("rules", game, "--language", "de", "--format", "html", "--out", "out")
    assert f"Bilder: {CREDITS}" in words_in(Path("out/rulesheet.html"))


def test_a_credit_that_no_font_can_print_is_reported(make):
    game = make('[art]\na = { src = "a.svg", credit = "\u0f40" }', files={"a.svg": SQUARE})
    assert ("name-unprintable", "art.a.credit") in [(p["code"], p["key"]) for p in problems(game)]
