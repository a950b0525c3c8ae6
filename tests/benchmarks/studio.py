"""Time the studio in Chromium, watch its memory, and print the figures for docs/performance.md."""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import Request, urlopen

import psutil
from playwright.sync_api import sync_playwright

HERE = Path(__file__).resolve().parent
WARM_UP = 20
# In turn, so that edits fall before, during and after the check of the one before.
PAUSES_MS = (100, 300, 600, 1200)
# From the event that ends an edit until the browser has decoded the new picture.
STOPWATCH = """([event, selector]) => {
  window.timed = new Promise((resolve) => addEventListener(event, () => {
    const start = performance.now();
    new MutationObserver(() => resolve(performance.now() - start))
      .observe(document.querySelector(selector), { childList: true });
  }, { once: true, capture: true }));
}"""
CHECKED = "#preflight[aria-busy=false]"
# From the end of the typing until the preflight bar, having been busy, has its verdict.
CHECK_STOPWATCH = """(checked) => {
  window.timed = new Promise((resolve) => addEventListener("focusout", () => {
    const start = performance.now();
    const stop = () => document.querySelector(checked) && resolve(performance.now() - start);
    new MutationObserver(stop)
      .observe(document.querySelector("#preflight"), { attributeFilter: ["aria-busy"] });
  }, { once: true, capture: true }));
}"""


def dragged(page, turn):
    box = page.locator(".overlay .selected").bounding_box()
    x, y = box["x"] + box["width"] * 0.4, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x, y + (12 if turn % 2 else -12), steps=3)
    page.evaluate(STOPWATCH, ["pointerup", "#stage live-picture"])
    page.mouse.up()


def typed_in_a_cell(page, turn, stopwatch=(STOPWATCH, ["focusout", ".sample live-picture"])):
    cell = page.locator("[id^=cell-][id$=-power], [id^=cell-][id$=-text]").first
    text = cell.input_value()
    cell.fill(text.rstrip("sx") + ("x" if text.endswith("s") else "s"))
    page.evaluate(*stopwatch)
    cell.press("Tab")


def typed_and_checked(page, turn):
    typed_in_a_cell(page, turn, (CHECK_STOPWATCH, CHECKED))


def recoloured(page, turn):
    swatch = page.locator("#colors-fronts #color-edge")
    swatch.wait_for()
    page.evaluate(STOPWATCH, ["change", ".deck live-picture"])
    swatch.fill(f"#20{turn % 256:02x}30")


def typed_in_the_rules(page, turn):
    page.focus("#markdown")
    page.keyboard.press("Control+End")
    page.keyboard.type("x")
    page.evaluate(STOPWATCH, ["focusout", "#pages live-picture"])
    page.keyboard.press("Tab")


# Each kind of edit, with its tab.
KINDS = {
    "a drag": ("layout", dragged),
    "a cell": ("cards", typed_in_a_cell),
    "a colour": ("", recoloured),
    "the rules": ("rules", typed_in_the_rules),
    "a cell, until checked": ("cards", typed_and_checked),
}


def milliseconds(page, edit, count):
    for turn in range(count):
        page.wait_for_timeout(PAUSES_MS[turn % len(PAUSES_MS)])
        edit(page, turn)
        yield page.evaluate("window.timed")


def start_studio(folder):
    command = [sys.executable, "-m", "cardgen", "studio", folder, "--port", "0", "--no-open"]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def mebibytes(server):
    return psutil.Process(server.pid).memory_info().rss >> 20


def memory_over_saves(folder, saves):
    """Make the requests of some edits and their checks. Return the memory before and after."""
    with start_studio(folder) as server:
        origin, secret = server.stdout.readline().split()[1].split("/#secret=")

        def call(path, body=None, **query):
            headers = {"Origin": origin, "X-Cardgen-Secret": secret}
            data = body and json.dumps(body).encode()
            with urlopen(Request(f"{origin}{path}?{urlencode(query)}", data, headers)) as reply:
                return reply.read()

        def save(turn):
            state = json.loads(call("/api/game"))
            card = state["game"]["cards"][turn % 10]["key"]
            if turn % 4:
                edit, values = "set_card_cell", {"card": card, "column": "text", "text": str(turn)}
            else:
                edit, values = "set_color", {"name": "ink", "value": f"#20{turn % 256:02x}30"}
            call("/edit/game", values, edit=edit, run=state["run"], seen=state["version"])
            call("/api/picture", card=card, pixels=1000)
            call("/api/check")
            if turn % 4 == 0 and state["game"]["hasRules"]:
                file = json.loads(call("/api/pages", kind="rules:pdf"))["pages"][0]["file"]
                call("/api/page", kind="rules:pdf", file=file, pixels=1000)
            return mebibytes(server)

        try:
            sizes = [save(turn) for turn in range(WARM_UP + saves)]
            return f"{folder.name}: {sizes[WARM_UP - 1]} MiB, and then {sizes[-1]}"
        finally:
            server.terminate()


def measure(page, title, folder, element, names, count):
    with start_studio(folder) as server:
        start, secret = server.stdout.readline().split()[1].split("#")
        try:
            for name in names:
                tab, edit = KINDS[name]
                page.goto(f"{start}?game=given&tab={tab}&element={element}#{secret}")
                page.wait_for_selector("main live-picture img")
                page.wait_for_selector(CHECKED, timeout=120_000)
                times = list(milliseconds(page, edit, count))
                figures = (
                    statistics.median(times),
                    statistics.quantiles(times, n=10, method="inclusive")[-1],
                    max(times),
                )
                row = " | ".join(f"{each:.0f}" for each in figures)
                print(f"| {title}: {name} | {row} |", flush=True)
        finally:
            server.terminate()


def time_edits(shelldry, few, many, count):
    drawn, checked = ["a drag", "a cell", "a colour"], ["a cell, until checked"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        print("| Edit | Median ms | Nine in ten | Slowest |\n|---|--:|--:|--:|")
        name, half = "/poster/metal/caption/name", max(count // 2, 2)
        measure(page, "Shelldry", shelldry, name, [*drawn, "the rules"], count)
        measure(page, "500 cards", few, "/title", drawn + checked, half)
        measure(page, "5,000 cards", many, "/title", ["a cell", *checked], half)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--edits", type=int, default=30, help="of each kind, and 0 for no browser")
    parser.add_argument("--saves", type=int, default=60, help="over which to watch the memory")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        os.environ["CARDGEN_HOME"] = str(work / "home")
        shelldry, few, many = work / "shelldry", work / "500", work / "5000"
        new = [sys.executable, "-m", "cardgen", "new", shelldry, "--from", "shelldry"]
        subprocess.run(new, check=True, stdout=subprocess.DEVNULL)
        for game in (few, many):
            subprocess.run([sys.executable, HERE / "workload.py", game.name, game], check=True)
        if options.edits:
            time_edits(shelldry, few, many, options.edits)
        if options.saves:
            memory = [memory_over_saves(game, options.saves) for game in (shelldry, few)]
            print(f"\nThe server before and after {options.saves} saves:", *memory, sep="\n")


if __name__ == "__main__":
    main()
