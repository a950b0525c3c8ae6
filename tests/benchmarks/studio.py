"""Time the studio in Chromium, and print the table for docs/performance.md.

With --memory, only watch the server's memory, with no browser. That takes about half a minute.
"""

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
EDITS, SAVES, WARM_UP = 30, 100, 20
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


def dragged(page, turn):
    box = page.locator(".overlay .selected").bounding_box()
    x, y = box["x"] + box["width"] * 0.4, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x, y + (12 if turn % 2 else -12), steps=3)
    page.evaluate(STOPWATCH, ["pointerup", "#stage live-picture"])
    page.mouse.up()


def typed_in_a_cell(page, turn):
    cell = page.locator("#cell-2-power, #cell-2-text")
    cell.fill(cell.input_value().rstrip("sx") + "sx"[turn % 2])
    page.evaluate(STOPWATCH, ["focusout", ".sample live-picture"])
    cell.press("Tab")


def recoloured(page, turn):
    page.evaluate(STOPWATCH, ["change", ".deck live-picture"])
    page.fill("#color-ink", f"#20{turn:02x}30")


def typed_in_the_rules(page, turn):
    page.focus("#markdown")
    page.keyboard.press("Control+End")
    page.keyboard.type("x")
    page.evaluate(STOPWATCH, ["focusout", "#pages live-picture"])
    page.keyboard.press("Tab")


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


def watch_memory(folder, rounds=12):
    """Make the requests of a colour edit and its check, and print the memory after each round."""
    with start_studio(folder) as server:
        origin, secret = server.stdout.readline().split()[1].split("/#secret=")

        def call(path, body=None, **query):
            headers = {"Origin": origin, "X-Cardgen-Secret": secret}
            data = body and json.dumps(body).encode()
            with urlopen(Request(f"{origin}{path}?{urlencode(query)}", data, headers)) as reply:
                return reply.read()

        try:
            for turn in range(rounds):
                state = json.loads(call("/api/game"))
                color = {"name": "ink", "value": f"#20{turn:02x}30"}
                call("/edit/game", color, edit="set_color", run=state["run"], seen=state["version"])
                call("/api/picture", card=state["game"]["cards"][0]["id"], pixels=1000)
                call("/api/check")
                if turn % 4 == 0:
                    file = json.loads(call("/api/pages", kind="rules:pdf"))["pages"][0]["file"]
                    call("/api/page", kind="rules:pdf", file=file, pixels=1000)
                print(mebibytes(server), end=" ", flush=True)
            print("MiB")
        finally:
            server.terminate()


def measure(page, title, folder, element):
    edits = {"a drag": ("layout", dragged), "a cell": ("cards", typed_in_a_cell)}
    edits["a colour"] = "", recoloured
    if (folder / "rules.md").exists():
        edits["the rules"] = "rules", typed_in_the_rules
    with start_studio(folder) as server:
        start, secret = server.stdout.readline().split()[1].split("#")

        def go(tab):
            page.goto(f"{start}?game=given&tab={tab}&element={element}#{secret}")
            page.wait_for_selector("main live-picture img")

        def mebibytes_after(saves):
            list(milliseconds(page, dragged, saves))
            return mebibytes(server)

        try:
            for name, (tab, edit) in edits.items():
                go(tab)
                times = list(milliseconds(page, edit, EDITS))
                figures = (
                    statistics.median(times),
                    statistics.quantiles(times, n=10, method="inclusive")[-1],
                    max(times),
                )
                print(f"| {title}: {name} |", " | ".join(f"{each:.0f}" for each in figures), "|")
            go("layout")
            return f"{title}: {mebibytes_after(WARM_UP)} MiB, and then {mebibytes_after(SAVES)}"
        finally:
            server.terminate()


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        work = Path(folder)
        os.environ["CARDGEN_HOME"] = str(work / "home")
        new = [sys.executable, "-m", "cardgen", "new", work / "shelldry", "--from", "shelldry"]
        subprocess.run(new, check=True, stdout=subprocess.DEVNULL)
        if "--memory" in sys.argv:
            watch_memory(work / "shelldry")
            return
        subprocess.run([sys.executable, HERE / "workload.py", "500", work / "500"], check=True)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        print("| Edit | Median ms | Nine in ten | Slowest |\n|---|--:|--:|--:|")
        memory = [
            measure(page, "Shelldry", work / "shelldry", "/poster/metal/caption/name"),
            measure(page, "500 cards", work / "500", "/title"),
        ]
        print(f"\nThe server's memory before and after {SAVES} saves:", *memory, sep="\n")


if __name__ == "__main__":
    main()
