"""Time the studio in Chromium, and print the table for docs/performance.md."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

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


def measure(page, title, folder, element):
    command = [sys.executable, "-m", "cardgen", "studio", folder, "--port", "0", "--no-open"]
    edits = {"a drag": ("layout", dragged), "a cell": ("cards", typed_in_a_cell)}
    edits["a colour"] = "", recoloured
    if (folder / "rules.md").exists():
        edits["the rules"] = "rules", typed_in_the_rules
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        start, secret = server.stdout.readline().split()[1].split("#")

        def go(tab):
            page.goto(f"{start}?game=given&tab={tab}&element={element}#{secret}")
            page.wait_for_selector("main live-picture img")

        def mebibytes_after(saves):
            list(milliseconds(page, dragged, saves))
            return f"{psutil.Process(server.pid).memory_info().rss / 2**20:.0f}"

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
