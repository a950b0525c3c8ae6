"""Every screen of the studio passes axe-core, and fits a window as narrow as a phone."""

import os
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from tours import TOURS, stops_of

# A pane may scroll sideways only if it says so, as a table or a zoomed card does.
TOO_WIDE = """() => [...document.querySelectorAll("button, input, select, textarea, h2, p")]
  .filter((each) => each.checkVisibility() && !each.closest("[data-scrolls-sideways]"))
  .filter((each) => !document.querySelector("dialog[open]") || each.closest("dialog"))
  .filter((each) => each.getBoundingClientRect().right > innerWidth + 1
    || each.getBoundingClientRect().left < -1)
  .map((each) => each.outerHTML.slice(0, 90))"""
SQUEEZED = """() => [...document.querySelectorAll("select:not(.bind, .kind)")]
  .filter((each) => each.checkVisibility() && each.offsetWidth < 36)
  .map((each) => each.outerHTML.slice(0, 90))"""


@pytest.mark.slow
@pytest.mark.parametrize("name", TOURS)
def test_each_screen_is_accessible_and_fits_a_phone(page, name):
    faults, wide = [], page.viewport_size
    for stop in stops_of(name, page):
        for found in Axe().run(page).response["violations"]:
            if found["impact"] in ("serious", "critical"):
                faults += [(stop, found["id"], node["html"][:90]) for node in found["nodes"][:3]]
        faults += [(stop, "squeezed", html) for html in page.evaluate(SQUEEZED)[:3]]
        photograph(page, f"{name} {stop}")
        page.set_viewport_size({"width": 390, "height": 800})
        page.evaluate("new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))")
        faults += [(stop, "too wide", html) for html in page.evaluate(TOO_WIDE)[:3]]
        photograph(page, f"{name} {stop} narrow")
        page.set_viewport_size(wide)
    assert not faults, "\n".join(map(str, faults))


def photograph(page, name):
    """Save a picture of the window, if SCREENSHOTS names a folder for it."""
    if folder := os.environ.get("SCREENSHOTS"):
        page.wait_for_timeout(700)
        page.screenshot(path=Path(folder, f"{name}.png".replace(" ", "-")))
