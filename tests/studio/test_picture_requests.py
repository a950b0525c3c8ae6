"""The page does no work that would only hold up the picture of an edit."""

import pytest
from conftest import TITLE
from driving import middle, serving, shown
from measure import BLUE, RED
from playwright.sync_api import expect

COLORED = (
    'themes.default.colors.ink = "red"\n'
    'layouts.face.all = { type = "rect", box = "bleed", fill = "ink" }' + TITLE
)
CARDS = "name\nA\nB\nC\nD\n"
MUTATIONS_OF_A_RENDER = """async () => {
  const observer = new MutationObserver((records) => (count += records.length));
  let count = 0;
  observer.observe(document.body, { subtree: true, attributes: true, childList: true });
  (await import("/core/state.js")).redraw();
  await new Promise(requestAnimationFrame);
  return count;
}"""


@pytest.mark.parametrize("is_saved", [True, False])
def test_thumbnails_give_way_to_an_edit_and_then_all_load(page, make, is_saved):
    pictures, edits = [], []
    with serving("studio", make(COLORED, CARDS)) as server:
        page.route("**/api/picture?*", lambda route: pictures.append(route))
        page.route("**/edit/game?*", lambda route: edits.append(route))
        with page.expect_request("**/api/picture?*"):
            page.goto(server.at())
        with page.expect_event("requestfailed"), page.expect_request("**/edit/game?*"):
            page.fill("#color-ink", "#0000ff")
        expect(page.locator('.deck live-picture[aria-busy="true"]')).to_have_count(5)
        page.unroute("**/api/picture?*")
        assert len(pictures) <= 2
        edits[0].continue_() if is_saved else edits[0].fulfill(status=422, json={"error": "No."})
        expect(page.locator(".deck live-picture img")).to_have_count(5)
        assert middle(shown(page, ".deck")) == (BLUE if is_saved else RED)


def test_a_render_with_nothing_new_changes_nothing(page, make):
    with serving("studio", make(COLORED, CARDS)) as server:
        page.goto(server.at(tab="layout", element="/all"))
        shown(page)
        expect(page.locator("#preflight")).to_contain_text("No faults")
        assert page.evaluate(MUTATIONS_OF_A_RENDER) == 0
