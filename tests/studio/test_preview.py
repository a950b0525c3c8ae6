"""The live page, served by the real command and shown in Chromium."""

import contextlib
import http.client
import io
import itertools
import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import psutil
import pytest
from conftest import TITLE, edit, run
from measure import BLUE, RED, WHITE, difference, extent, saved
from PIL import Image
from playwright.sync_api import expect

expect.set_options(timeout=20_000)
COLORED = 'layouts.face.all = { type = "rect", box = "bleed", fill = "{hue}" }' + TITLE


@contextlib.contextmanager
def previewing(game):
    command = [sys.executable, "-m", "cardgen", "preview", game, "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            yield server.stdout.readline().split()[1], server
        finally:
            server.terminate()
        assert not server.stderr.read()
    # Windows ends a terminated process at once, with a status of its own.
    assert server.returncode == 0 or sys.platform == "win32"


def fetch(address, path):
    with contextlib.closing(http.client.HTTPConnection(urlsplit(address).netloc)) as connection:
        connection.request("GET", path)
        return connection.getresponse().read()


def loaded(page, selector):
    page.wait_for_function(
        "s => (i => i?.complete && i.naturalWidth)(document.querySelector(s))", arg=selector
    )
    return Image.open(io.BytesIO(page.locator(selector).first.screenshot())).convert("RGB")


def middle(image):
    return image.getpixel((image.width // 2, image.height // 2))


def test_switches_tabs_and_downloads(page, shelldry):
    with previewing("shelldry") as (address, _):
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(address)
        expect(page.locator("#cards figure")).to_have_count(11)
        plain = loaded(page, "#cards img")
        page.check("#trim")
        assert extent(loaded(page, "#cards img"), (255, 0, 255), 1) and difference(
            plain, loaded(page, "#cards img")
        )
        with page.expect_download() as download:
            page.click("text=Cards PDF")
        assert (
            Path(download.value.path()).read_bytes()
            == (shelldry / "cards-standard-a4.pdf").read_bytes()
        )
        page.select_option("#size", "round")
        expect(page.locator("#sheets figure")).to_have_count(6)
        source = page.get_attribute("#sheets img", "src")
        page.select_option("#theme", "ink-saver")
        expect(page.locator("#sheets img").first).not_to_have_attribute("src", source)
        page.click("#tab-sheets")
        assert np.asarray(loaded(page, "#sheets img")).mean() > 200
        page.click("#tab-rules")
        expect(page.locator("#rules figure:visible")).to_have_count(2)
        assert all(url.startswith(address) for url in requests)


def test_zoom_and_turn_by_keyboard(page, make):
    with previewing(make(COLORED, "name,hue\n<b>A</b>,red\nB,blue")) as (address, _):
        page.goto(address)
        expect(page.locator("figcaption b").first).to_have_text("<b>A</b>")
        page.focus("#tab-cards")
        page.keyboard.press("ArrowRight")
        expect(page.locator("#sheets")).to_be_visible()
        page.keyboard.press("ArrowLeft")
        while not page.evaluate("document.activeElement.matches('#cards button')"):
            page.keyboard.press("Tab")
        for key in ("Enter", "ArrowRight"):
            page.keyboard.press(key)
        assert middle(loaded(page, "#turn .front img")) == BLUE
        page.keyboard.press("Space")
        assert middle(loaded(page, "#turn .back img")) == WHITE
        page.keyboard.press("Escape")
        expect(page.locator("#cards button").nth(1)).to_be_focused()


def test_it_follows_saves_and_keeps_the_last_good_render(page, make):
    art = 'layouts.face.art = { type = "image", src = "a.png", box = { size = "30mm" } }' + TITLE
    game = make(art, files={"a.png": saved(Image.new("RGB", (400, 400), RED))})
    with previewing(game) as (address, _):
        page.goto(address)
        assert middle(loaded(page, "#cards img")) == RED
        source = page.get_attribute("#cards img", "src")
        (game / "a.png").write_bytes(saved(Image.new("RGB", (400, 400), BLUE)))
        expect(page.locator("#cards img")).not_to_have_attribute("src", source)
        assert middle(loaded(page, "#cards img")) == BLUE
        edit(game / "cards.csv", "One", "One\n漢")
        expect(page.locator("#cards figure").nth(1)).to_contain_text("no font has a glyph")
        edit(game / "game.toml", "format = 1", "format = = 1")
        expect(page.locator("#broken")).to_contain_text("game.toml:1")
        expect(page.locator("#cards figure")).to_have_count(2)
        edit(game / "game.toml", "= = 1", "= 1")
        expect(page.locator("#broken")).to_be_hidden()


def test_five_hundred_cards_are_drawn_only_as_they_come_into_view(page, make):
    with previewing(make(cards="name\n" + "\n".join(map(str, range(500))))) as (address, _):
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(address)
        expect(page.locator("#cards figure")).to_have_count(500)
        loaded(page, "#cards img")
        assert len(requests) < 120


def test_it_serves_only_its_renders_and_only_to_loopback(make):
    game = make()
    with previewing(game) as (address, server):
        port = urlsplit(address).port

        def status(path, host=f"localhost:{port}"):
            with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
                connection.request("GET", path, headers={"Host": host})
                return connection.getresponse().status

        assert status("/state") == 200
        assert status("/state", "example.org") == status("/", "localhost.example.org") == 403
        for path in ("/game.toml", "/../game.toml", "/render/x/../../cards.csv", "/server.py"):
            assert status(path) == 404
        listening = psutil.Process(server.pid).net_connections()
        assert {connection.laddr.ip for connection in listening} == {"127.0.0.1"}
        assert "in use" in run("preview", game, "--port", port, status=2).err


def test_it_follows_a_folder_that_is_replaced(page, make):
    with previewing(game := make()) as (address, _):
        page.goto(address)
        expect(page.locator("#cards figcaption b")).to_have_text("One")
        shutil.rmtree(game)
        expect(page.locator("#broken")).to_be_visible()
        for name in ("Two", "Three"):
            make(cards=f"name\n{name}")
            expect(page.locator("#cards figcaption b")).to_have_text(name)


@pytest.mark.parametrize("delivered", [1, 2, 3])
def test_it_stops_cleanly_in_the_middle_of_drawing(delivered):
    with ThreadPoolExecutor(6) as pool, previewing("shelldry") as (address, _):
        sheets = json.loads(fetch(address, "/state"))["sheets"]
        pending = [pool.submit(fetch, address, sheet["src"]) for sheet in sheets * 5]
        for future in itertools.islice(as_completed(pending), delivered):
            assert future.result().startswith(b"\x89PNG")
    assert any(future.exception() for future in pending)


def test_requests_at_once_get_what_they_would_one_by_one():
    def everything(workers):
        with ThreadPoolExecutor(workers) as pool, previewing("shelldry") as (address, _):
            state = json.loads(fetch(address, "/state"))
            paths = [file["href"] for file in state["downloads"]] * 2
            paths += [page["src"] for page in state["rules"]]
            paths += [card["front"]["small"] for card in state["cards"]]
            return list(pool.map(partial(fetch, address), paths))

    assert everything(8) == everything(1)


def test_each_deck_is_shown_in_its_own_shape(page, write):
    decks = 'cards = [{ hue = "red" }]\ndecks.tiles = { cards = [{ hue = "blue" }], sizes = ["hex:50mm"] }\n'
    with previewing(write(decks + COLORED.removesuffix(TITLE))) as (address, _):
        page.goto(address)
        expect(page.locator("#downloads a")).to_have_text(["↓ Main PDF", "↓ Tiles PDF"])
        for number, color, filled in ((1, RED, 1), (2, BLUE, 0.75)):
            image = loaded(page, f"#cards figure:nth-child({number}) img")
            card = np.asarray(image.crop(extent(image, color, 1)), int)
            assert (np.abs(card - color).max(axis=2) < 40).mean() == pytest.approx(filled, abs=0.02)
