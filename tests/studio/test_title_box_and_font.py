"""A title, a photo, a back and a font, given in the browser, reach all that is downloaded."""

import io
from pathlib import Path

import numpy as np
from conftest import TITLE, run
from driving import as_file, downloaded, drop, on_card, serving, shown
from measure import BLUE, GREEN, render, text_of
from own_fonts import own_font
from PIL import Image
from playwright.sync_api import expect


def type_title(page, title):
    page.click("#title")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type(title)
    saved_by(page, lambda: page.keyboard.press("Enter"))


def saved_by(page, action):
    with page.expect_response(lambda reply: "/edit/game" in reply.url) as reply:
        action()
    assert reply.value.ok


def one_download(page):
    (data,) = downloaded(page).values()
    return io.BytesIO(data)


def area_of(pdf, color):
    """Return how many square millimetres of the first page have a colour."""
    return (np.abs(np.asarray(render(pdf, 0, 2), int) - color).max(axis=2) <= 12).sum() / 4


def test_shelldrys_box_and_backs_become_the_users(page):
    run("new", "game", "--from", "shelldry")
    Image.new("RGB", (900, 1000), GREEN).save("photo.png")
    Image.new("RGB", (900, 1260), BLUE).save("mine.png")
    with serving("studio", "game") as server:
        page.goto(server.address)
        shown(page, "#front-iron")
        type_title(page, "Quayside")
        page.click("#tab-print")
        backs = text_of(one_download(page), 1).upper()
        assert backs.count("QUAYSIDE") > 9 and "SHELLDRY" not in backs
        page.click("#tab-deck")
        for side, file in (("#front-iron", "photo.png"), ("#back-iron", "mine.png")):
            shown(page, side)
            saved_by(page, lambda s=side, f=file: drop(page, on_card(page, 32, 35, s), f))
        page.click("#tab-print")
        page.click("#print-box")
        box = one_download(page)
    assert "QUAYSIDE" in text_of(box) and "SHELLDRY" not in text_of(box).upper()
    assert area_of(box, GREEN) > 180 and area_of(box, BLUE) > 4000


def test_a_picked_colour_for_the_box_can_be_given_up(page, make):
    make(
        'layouts.back.all = { type = "rect", box = "bleed", fill = "blue" }' + TITLE,
        "name,count\nShip,30",
    )
    with serving("studio", "game") as server:
        page.goto(server.address)
        page.click("#tab-print")
        page.click("#print-box")
        saved_by(page, lambda: page.fill("#color-box", "#00ff00"))
        assert area_of(one_download(page), GREEN) > 9000
        saved_by(page, lambda: page.click("#match-box"))
        expect(page.locator("#match-box")).to_have_count(0)
        assert area_of(one_download(page), GREEN) == 0
    assert "00ff00" not in Path("game/game.toml").read_text("utf-8")


def test_a_font_of_ones_own_is_warned_of_only_for_the_titles_letters(page):
    run("new", "game")
    with serving("studio", "game") as server:
        page.goto(server.address)
        with page.expect_file_chooser() as chooser:
            page.click("#font-display")
            page.keyboard.press("End")
            page.keyboard.press("Enter")
        saved_by(page, lambda: chooser.value.set_files([as_file("mine.ttf", own_font())]))
        preflight = page.locator("#preflight")
        expect(preflight).to_contain_text("Mine has no bold")
        expect(preflight).to_contain_text("No faults")
        type_title(page, "Señor")
        expect(preflight).to_contain_text("1 warning")
        expect(preflight).to_contain_text("Mine lacks the title's letter ñ")
        type_title(page, "Senor")
        expect(preflight).to_contain_text("No faults")
