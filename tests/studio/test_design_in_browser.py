"""An imported game gets a column, a colour, a picture and a newer save, in Chromium."""

import tomllib
from pathlib import Path

from conftest import printed, run
from driving import choose_files, expect_message, serving, type_into
from measure import RED, saved
from PIL import Image

TABLE = "Name,Clan,Rules\nOrc,Fire,It bites.\nElf,Water,It hides.\nImp,Fire,It nags.\n"


def test_life_after_an_import(page):
    Path("t.csv").write_text(TABLE)
    run("new", "game", "--table", "t.csv", "--design", "prototype")
    with serving("studio", "game") as server:
        page.goto(server.at(tab="cards"))
        page.click("#add-column")
        type_into(page, "dialog input", "Might")
        page.click("#place-column")
        with expect_message(page, "Might"):
            page.get_by_label("Might", exact=True).select_option("number")
        with expect_message(page, "Water"):
            page.click("[aria-label='Water: purple']")
        with expect_message(page, "v2.csv"):
            newer = TABLE.replace("Rules", "Rules,Might").replace(".\n", ".,77\n")
            choose_files(page, "#newer-save-main", v2_csv=newer.encode())

        page.goto(server.at(tab="deck", card="orc", close="1"))
        with expect_message(page, "Orc"):
            choose_files(page, "#replace-picture", orc_png=saved(Image.new("RGB", (900, 900), RED)))
        with expect_message(page, "Removed"):
            page.click("#remove-picture")

        page.goto(server.at(tab="layout", card="orc", element="/body/sketch/picture"))
        page.click("details:has([data-setting='image.fallback']) > summary")
        with expect_message(page, "3 cards"):
            type_into(page, "[data-setting='image.fallback']", "{clan}")
        with expect_message(page, "3 cards"):
            type_into(page, "input[data-setting='image.icon_size']", "12")
    game = tomllib.loads(Path("game/game.toml").read_text("utf-8"))
    picture = game["layouts"]["sketch"]["picture"]
    assert (picture["fallback"], picture["icon_size"]) == (["{clan}"], "12mm")
    assert game["defaults_by"]["Clan"]["Water"] == {"color": "purple"}
    assert all("77" in text for text in printed("game"))
