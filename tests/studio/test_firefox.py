"""One short run of the studio in Firefox, which Playwright can drive only in a build of its own."""

import io
import shutil
import socket
from pathlib import Path

import pytest
from conftest import TITLE, need, printed, run
from driving import BLEED, STANDARD, files_in, serving
from marionette_driver import By, Wait
from marionette_driver.errors import NoSuchElementException, StaleElementException
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette
from measure import RED, box_of, near, side
from PIL import Image

PANEL = '[layouts.face.panel]\ntype = "rect"\nbox = ["10mm", "20mm", "20mm", "10mm"]\nfill = "red"'
# Uncaught errors and rejections, and whatever the page's content policy has blocked.
FAULTS = """
return Services.console.getMessageArray()
  .filter((each) => each instanceof Ci.nsIScriptError && each.flags === each.errorFlag)
  .filter((each) => each.sourceName.includes(arguments[0]))
  .map((each) => each.message);
"""


@pytest.fixture
def firefox(tmp_path):
    program = need(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox")
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    (downloads := tmp_path / "downloads").mkdir()
    browser = Marionette(
        bin=program,
        port=port,
        headless=True,
        app_args=["--remote-allow-system-access"],  # To read the console.
        gecko_log=str(tmp_path / "firefox.log"),
        prefs={
            "browser.download.dir": str(downloads),
            "browser.download.folderList": 2,
            "browser.download.alwaysOpenPanel": False,
            "ui.prefersReducedMotion": 1,
        },
    )
    try:
        browser.start_session()
        browser.set_window_rect(width=1300, height=950)
        yield browser
        with browser.using_context("chrome"):
            assert browser.execute_script(FAULTS, ["127.0.0.1"]) == []
    finally:
        browser.cleanup()


def until(browser, condition):
    not_yet = NoSuchElementException, StaleElementException
    return Wait(browser, timeout=30, ignored_exceptions=not_yet).until(lambda _: condition())


def find(browser, selector):
    return browser.find_element(By.CSS_SELECTOR, selector)


def click(browser, selector):
    until(browser, lambda: find(browser, selector).click() or True)


def expect_message(browser, words):
    until(browser, lambda: words in find(browser, "#message").text)


def shown(browser, selector):
    """The picture in there, once it is up to date."""
    picture = f'{selector} live-picture:not([aria-busy="true"]) img'
    data = until(browser, lambda: browser.screenshot(find(browser, picture), format="binary"))
    return Image.open(io.BytesIO(data)).convert("RGB")


def on_card(box, x, y):
    """Where a point, in millimetres from the corner of the cut, is in a box of pixels."""
    scale = box["width"] / (STANDARD + 2 * BLEED)
    return round(box["x"] + (x + BLEED) * scale), round(box["y"] + (y + BLEED) * scale)


def drag(browser, *points):
    box, mouse = find(browser, "#stage").rect, browser.actions.sequence("pointer", "mouse")
    mouse.pointer_move(*on_card(box, *points[0])).pointer_down()
    for point in points[1:]:
        mouse.pointer_move(*on_card(box, *point))
    mouse.pointer_up().perform()


def test_drag_type_undo_and_download(firefox, make):
    game = make(TITLE + PANEL, "name\nOne\nTwo\n")
    with serving("studio", game) as server:
        firefox.navigate(server.address)
        front = shown(firefox, "#front-one")
        assert near(front.getpixel(on_card({"x": 0, "y": 0, "width": front.width}, 20, 25)), RED)

        click(firefox, "#tab-layout")
        shown(firefox, "#stage")
        until(firefox, lambda: find(firefox, ".layer"))
        drag(firefox, (20, 25), (22, 40), (25, 60))
        expect_message(firefox, "Moved “panel” on 2 cards")
        assert box_of(side(game), RED) == (15, 55, 35, 65)
        moved = files_in(game)

        click(firefox, "#tab-cards")
        click(firefox, "#cell-3-name")
        keys = firefox.actions.sequence("key", "keyboard")
        keys.send_keys(Keys.END + " more" + Keys.ENTER).perform()
        until(firefox, lambda: "in row 3" in find(firefox, "#undo").get_attribute("title"))
        assert printed(game) == ["One", "Two more"]
        click(firefox, "#undo")
        expect_message(firefox, "Undone")
        assert files_in(game) == moved

        click(firefox, "#tab-print")
        click(firefox, "#download")
        # Firefox holds the name with an empty file until the download is whole.
        pdf = Path("downloads/game-standard-cards-a4.pdf")
        until(firefox, lambda: pdf.exists() and pdf.stat().st_size)
    run("build", game, "--only", "cards", "--out", "cli")
    assert pdf.read_bytes() == Path("cli/cards-standard-a4.pdf").read_bytes()
