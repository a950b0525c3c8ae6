"""Files and folders that are dragged onto the studio: what it shows, and what then changes."""

import csv
import json
import tomllib
from pathlib import Path

import pytest
from conftest import run
from driving import drag, drop, expect_message, files_in, on_card, serving, shown, type_into
from measure import BLUE, GREEN, RED, color_at, halves, near, saved, side
from PIL import Image
from playwright.sync_api import expect


def picture(path, color=GREEN, size=(750, 1050)):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", size, color).save(path)
    return path


def art(game="game"):
    return tomllib.loads(Path(game, "game.toml").read_text("utf-8"))["art"]


def rows(game="game"):
    with Path(game, "cards.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["name"]: row for row in csv.DictReader(file)}


def labelled(page, words):
    return lambda: expect(page.locator(".drop-label")).to_have_text(words)


def on_tile(page, tile, x=30, y=40):
    shown(page, tile)
    return on_card(page, x, y, tile)


def centre(page, selector):
    page.locator(selector).scroll_into_view_if_needed()
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def printed_color(card, folder="fronts", game="game"):
    return color_at(side(game, "--size", "standard", name=f"{folder}/*{card}*"), 31.75, 40)


def test_a_photo_anywhere_on_a_card_is_its_picture_and_a_symbol_changes_in_the_list(page):
    run("new", "game", "--from", "shelldry")
    before = art()

    def outlines_the_scene():
        labelled(page, "Iron’s picture")()
        outline, tile = (page.locator(s).bounding_box() for s in (".drop-target", "#front-iron"))
        assert outline["width"] / tile["width"] == pytest.approx(0.8, abs=0.06)

    with serving("studio", "game") as server:
        page.goto(server.address)
        with expect_message(page, "on Iron only"):
            steels_symbol = on_tile(page, "#front-iron", 33, 81)
            drop(page, steels_symbol, picture("photo.png"), meanwhile=outlines_the_scene)
        assert art() == before | {"iron-scene": "art/photo.png"}

        asks = labelled(page, "A new picture, on Reference only")
        drop(page, on_tile(page, "#front-reference", 55, 20), "photo.png", meanwhile=asks)
        with expect_message(page, "on Reference only"):
            page.click("dialog .primary")
        assert art() == before | dict.fromkeys(("iron-scene", "reference-photo"), "art/photo.png")

        expect(page.locator("#art-mark-peak small")).to_have_text("10 cards")
        with expect_message(page, "Replaced “mark-peak”"):
            counts = labelled(page, "mark-peak, on 10 cards")
            drop(page, centre(page, "#art-mark-peak"), "photo.png", meanwhile=counts)
    assert near(printed_color("iron"), GREEN) and art()["mark-peak"] == "art/photo.png"


@pytest.mark.parametrize(
    ("place", "card"),
    [({"close": "1"}, "#stage"), ({"tab": "layout"}, "#stage"), ({"tab": "cards"}, "#sample")],
)
def test_a_photo_on_the_ace_asks_and_leaves_the_spades(page, place, card):
    run("new", "game", "--from", "duel")
    before = files_in("game")
    with serving("studio", "game") as server:
        page.goto(server.at(**place))
        asks = labelled(page, "A new picture, on Ace of spades only")
        drop(page, on_tile(page, card), picture("photo.png"), meanwhile=asks)
        page.click("dialog button:text('Cancel')")
        assert files_in("game") == before
        drop(page, on_tile(page, card), "photo.png")
        with expect_message(page, "on Ace of spades only"):
            page.click("dialog .primary")
    assert art()["spades"] == "art/spades.svg"
    assert [name for name, row in rows().items() if row["layout"]] == ["Ace of spades"]


def test_the_wheel_zooms_only_a_cards_own_picture_and_a_new_one_is_framed_afresh(page):
    run("new", "game", "--from", "shelldry")
    before = files_in("game")
    Path("halves.png").write_bytes(saved(halves((1600, 1200))))

    def turn_wheel(x, y):
        page.mouse.move(*on_tile(page, "#stage", x, y))
        for _ in range(3):
            page.mouse.wheel(0, -100)

    with serving("studio", "game") as server:
        page.goto(server.at(close="1", card="reference"))
        page.mouse.click(*on_tile(page, "#stage", 55, 20))
        turn_wheel(55, 20)
        page.select_option("#card", "iron")
        expect(page.locator("#zoom")).to_have_value("1")
        turn_wheel(30, 40)
        page.mouse.click(*on_card(page, 30, 40))
        turn_wheel(33, 81)
        expect(page.locator("#zoom")).to_have_value("1")
        with expect_message(page, "Framed the picture on Iron only"):
            turn_wheel(30, 40)
        # Any earlier turn of the wheel would have been saved before this one.
        after = files_in("game")
        assert {name for name in after if after[name] != before[name]} == {
            "cards.csv",
            "parts.toml",
        }
        assert [name for name, row in rows().items() if row["scene_zoom"]] == ["Iron"]
        with expect_message(page, "Replaced the picture"):
            drop(page, on_card(page, 30, 40), "halves.png")
        expect(page.locator("#zoom")).to_have_value("1")
    assert not rows()["Iron"]["scene_zoom"]


def test_a_zoom_stays_with_its_card_when_the_next_is_zoomed_at_once(page):
    picture("fronts/axe.png", RED)
    picture("fronts/bow.png", BLUE)
    Path("fronts/cards.csv").write_text("name,art\nAxe,axe.png\nBow,bow.png\n", "utf-8")
    layout = 'layouts.face.art = { type = "image", src = "{art}", box = "bleed", fit = "cover" }'
    Path("fronts/game.toml").write_text(f'format = 1\ncards = "cards.csv"\n{layout}', "utf-8")
    with serving("studio", "fronts") as server:
        page.goto(server.at(close="1", card="axe"))
        shown(page)
        expect(page.locator("#zoom")).to_have_value("1")
        # With the clock stopped, the pause that ends a run of keys never comes.
        page.clock.install(time=0)
        page.clock.pause_at(60)
        page.press("#stage", "+")
        page.press("#stage", "+")
        page.press("#stage", "ArrowRight")
        expect(page.locator(".picture strong")).to_have_text("bow.png")
        with expect_message(page, "Framed the picture on Axe only"):
            page.press("#stage", "+")
        with expect_message(page, "Framed the picture on Bow only"):
            page.clock.resume()
    assert [float(row["art_zoom"]) for row in rows("fronts").values()] == [1.21, 1.1]


def test_every_back_means_the_common_back_and_the_wheel_comes_back(page):
    run("new", "game", "--from", "shelldry")
    wheel = printed_color("back", "backs")
    with serving("studio", "game") as server:
        page.goto(server.at(close="1", side="back"))
        drop(page, on_tile(page, "#stage"), picture("red.png", RED))
        page.check("dialog [value=card]")
        with expect_message(page, "the back of Iron only"):
            page.click("dialog .primary")
        with expect_message(page, "on 9 cards"), page.expect_file_chooser() as chooser:
            page.click("#replace-back")
            chooser.value.set_files(picture("blue.png", BLUE))
        assert near(shown(page).getpixel((200, 200)), RED)
        page.click("#all-cards")
        assert near(shown(page, "#back-steel").getpixel((80, 80)), BLUE)
        page.click("#open-bin")
        with expect_message(page, "Brought back the common back"):
            page.click("#bin li:has-text('The common back') button")
    assert near(printed_color("back.", "backs"), wheel)
    assert [name for name, row in rows().items() if row["back"]] == ["Iron"]


def start_from(page, server, folder):
    page.goto(server.address)
    drop(page, centre(page, "#start-image"), folder)
    type_into(page, "dialog [name=name]", "game")


def test_a_back_dropped_as_advised_goes_to_the_cards_without_one(page):
    for name in ("dragon", "more/knight", "more/well"):
        picture(f"mine/{name}.png")
    picture("mine/dragon-back.png", RED)
    for name in (".DS_Store", "notes.docx"):
        Path("mine", name).write_bytes(b"words")
    with serving("studio") as server:
        with expect_message(page, "Drop a picture on the Back tile"):
            start_from(page, server, "mine")
        expect(page.locator("#message")).to_contain_text("left out")
        with expect_message(page, "on 2 cards"):
            names = labelled(page, "The common back, on 2 cards")
            drop(page, on_tile(page, "#back-knight"), picture("new.png", BLUE), meanwhile=names)
    run("export", "pdf", "game", "--out", "out")
    index = json.loads(Path("out/pdf.json").read_bytes())["cards"]
    backs = {card["name"]: color_at(Path("out", card["back"]), 30, 40) for card in index}
    assert backs == {"dragon": RED, "knight": BLUE, "well": BLUE}


def test_a_folder_and_files_named_like_the_scenes_are_placed(page):
    run("new", "game", "--from", "shelldry")
    before = files_in("game")
    for name in ("iron-scene.jpg", "deeper/Steel.png", "cat.png"):
        picture(f"photos/{name}")
    Path("photos/.DS_Store").write_bytes(b"litter")
    with serving("studio", "game") as server:
        page.goto(server.address)
        with expect_message(page, "Placed 2 pictures"):
            by_name = labelled(page, "Each picture goes to the card that it is named after")
            drop(page, on_tile(page, "#front-tin"), "photos", meanwhile=by_name)
        for words in ("iron-scene.jpg → Iron", "Steel.png → Steel", "cat.png"):
            expect(page.locator("#message")).to_contain_text(words)
        assert (art()["iron-scene"], art()["steel"]) == ("art/iron-scene.jpg", "art/steel.svg")
        with expect_message(page, "Undone"):
            page.click("#undo")
        assert files_in("game") == before
        with expect_message(page, "Placed 2 pictures"):
            drop(page, on_tile(page, "#front-tin"), picture("zinc-scene.jpg"), picture("GOLD.png"))
        with expect_message(page, "gone.png cannot be read"):
            gone = Path(picture("gone.png"))
            drop(page, on_tile(page, "#front-tin"), gone, meanwhile=gone.unlink)
    assert near(printed_color("zinc"), GREEN) and art()["tin-scene"] == "art/tin-scene.svg"


def test_a_deck_takes_the_commonest_shape_and_each_picture_can_be_framed(page):
    picture("mine/a-square.png", RED, (900, 900))
    picture("mine/b.png")
    picture("mine/c.png")
    Path("mine/photo.png").write_bytes(saved(halves((1200, 1600))))
    with serving("studio") as server:
        with expect_message(page, "is cut off: photo.png"):
            start_from(page, server, "mine")
        page.click("#front-b")
        expect(page.locator("#crop")).to_contain_text("It is used whole")
        for card, words in (("a-square", "not the shape of the card"), ("photo", "is cut off")):
            page.select_option("#card", card)
            expect(page.locator("#crop")).to_contain_text(words)
        with expect_message(page, "Framed the picture on photo only"):
            page.click("#start-crop")
        with expect_message(page, "Framed"):
            page.fill("#zoom", "2")
        expect(page.locator("#crop")).to_contain_text("% of it is cropped")
        shown(page)
        with expect_message(page, "Framed"):
            drag(page, (10, 40), (30, 0))
    assert 'sizes = ["standard"]' in Path("game/game.toml").read_text("utf-8")
    assert near(color_at(side("game", name="fronts/*photo*"), 50, 40), RED)
    assert [name for name, row in rows().items() if row["picture_zoom"]] == ["photo"]
