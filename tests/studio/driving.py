"""Start the real command, and use its page as a person would."""

import contextlib
import http.client
import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from PIL import Image
from playwright.sync_api import expect

expect.set_options(timeout=30_000)
BLEED, STANDARD = 3.175, 63.5


def address_of(operation, **query):
    return f"/api/{operation}?{urlencode(query)}"


class Server(NamedTuple):
    address: str
    process: subprocess.Popen

    @property
    def host(self):
        return urlsplit(self.address).netloc

    def at(self, **place):
        """Return the address of a place in the command's game."""
        start, mark, secret = self.address.partition("#")
        return f"{start}?{urlencode({'game': 'given'} | place)}{mark}{secret}"

    def request(self, path, body=None, **headers):
        """Send a request, as a write if it has a body. A header of None is left out."""
        own = {"Origin": f"http://{self.host}", "X-Cardgen-Secret": self.address.partition("=")[2]}
        sent = ({} if body is None else own) | {k.replace("_", "-"): v for k, v in headers.items()}
        with contextlib.closing(http.client.HTTPConnection(self.host)) as connection:
            method = "GET" if body is None else "POST"
            connection.request(method, path, body, {k: v for k, v in sent.items() if v is not None})
            response = connection.getresponse()
            return response.status, response.read()

    def get(self, path):
        status, data = self.request(path)
        assert status == 200, data
        return data

    def read(self, operation, **query):
        """Return the JSON of a request that reads."""
        return json.loads(self.get(address_of(operation, **query)))

    def edit(self, name, headers=None, query=None, **values):
        """Make an edit. A card that is given by its id is named by its key."""
        game = self.read("game")
        if "at" in values:
            keys, at = {card["id"]: card["key"] for card in game["game"]["cards"]}, values["at"]
            values["at"] = at | {"card": keys.get(at["card"], at["card"])}
        parameters = {"edit": name, "run": game["run"], "seen": game["version"]} | (query or {})
        return self.request(
            f"/edit/game?{urlencode(parameters)}", json.dumps(values), **headers or {}
        )


@contextlib.contextmanager
def serving(command, *arguments):
    line = [sys.executable, "-m", "cardgen", command, *arguments, "--port", "0", "--no-open"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as own:
        try:
            yield Server(own.stdout.readline().split()[1], own)
        finally:
            own.terminate()
        assert not (errors := own.stderr.read()), errors
    # Windows ends a terminated process at once, with a status of its own.
    assert own.returncode == 0 or sys.platform == "win32"


def shown(page, selector="#stage"):
    """Return the picture in an element, once it is up to date."""
    picture = page.locator(f"{selector} live-picture").first
    picture.scroll_into_view_if_needed()
    expect(picture).not_to_have_attribute("aria-busy", "true")
    return Image.open(io.BytesIO(picture.locator("img").screenshot())).convert("RGB")


def middle(image):
    return image.getpixel((image.width // 2, image.height // 2))


def on_card(page, x, y, selector="#stage", width=STANDARD):
    """Return the screen position of a point, in millimetres from the corner of the cut."""
    box = page.locator(selector).bounding_box()
    scale = box["width"] / (width + 2 * BLEED)
    return box["x"] + (x + BLEED) * scale, box["y"] + (y + BLEED) * scale


def drag(page, start, by, snapping=False):
    """`start` is a point on the card or a handle's name, and `by` is in millimetres."""
    if isinstance(start, str):
        box = page.locator(f'[data-handle="{start}"]').bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    else:
        x, y = on_card(page, *start)
    (left, top), (right, bottom) = on_card(page, 0, 0), on_card(page, *by)
    page.mouse.move(x, y)
    page.mouse.down()
    if not snapping:
        page.keyboard.down("Alt")
    page.mouse.move(x + right - left, y + bottom - top, steps=4)
    page.mouse.up()
    page.keyboard.up("Alt")


@contextlib.contextmanager
def expect_message(page, words):
    """Expect the block to end in a message with these words."""
    page.evaluate("document.querySelector('#message [aria-label=Close]')?.click()")
    yield
    expect(page.locator("#message")).to_contain_text(words)


def type_into(page, selector, text):
    page.fill(selector, text)
    page.press(selector, "Enter")


def as_file(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def choose_files(page, selector, **files):
    """Answer a file chooser. An underscore in a name stands for its dot."""
    with page.expect_file_chooser() as chooser:
        page.click(selector)
    chooser.value.set_files([as_file(name.replace("_", "."), d) for name, d in files.items()])


def drop(page, point, *paths, meanwhile=lambda: None):
    """Drop files as a file manager does, so that the browser itself makes the events."""
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(Path(p).resolve()) for p in paths], "dragOperationsMask": 1}

    def send(kind):
        event = {"type": kind, "x": point[0], "y": point[1], "data": data}
        session.send("Input.dispatchDragEvent", event)

    send("dragEnter")
    send("dragOver")
    meanwhile()
    send("drop")


def downloaded(page, selector="#download"):
    """Click a download button, and return the files by name. A ZIP is unpacked."""
    with page.expect_download(timeout=90_000) as download:
        page.click(selector)
    name, path = download.value.suggested_filename, Path(download.value.path())
    if not name.endswith(".zip"):
        return {name: path.read_bytes()}
    with zipfile.ZipFile(path) as archive:
        return {each: archive.read(each) for each in archive.namelist()}


def files_in(folder):
    """Return a folder's files, without an output folder's record, which no download has."""
    paths = (p for p in Path(folder).rglob("*") if p.is_file() and p.name != ".cardgen.json")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
