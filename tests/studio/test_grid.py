"""The grid in Chromium: what is typed, pasted or clicked reaches the card that was meant."""

import contextlib
import csv
import time
from pathlib import Path

from conftest import TITLE, edit, printed
from driving import drop, expect_message, on_card, serving
from measure import BLUE, GREEN, color_at, near, saved, side
from PIL import Image
from playwright.sync_api import expect

from cardgen.api.requests import Listener
from cardgen.host.local import THIS_COMPUTER
from cardgen.scaffold.new_game import new_from_table

TOOLS = "name,text\nAxe,Chop\nBow,Shoot\nNet,Catch\nSaw,Cut\n"


@contextlib.contextmanager
def grid_of(page, game, **place):
    with serving("studio", game) as server:
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        page.goto(server.at(tab="cards", **place))
        page.wait_for_selector("#grid textarea")
        yield server


@contextlib.contextmanager
def slow_server(page):
    """Hold back the first edit, and so all that follow it, until the block ends."""
    held = []
    page.route("**/edit/game?*", lambda route: held.append(route), times=1)
    yield
    until(page, lambda: held)
    held[0].continue_()


def until(page, condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        page.wait_for_timeout(20)


def expect_table(page, game, text):
    with contextlib.suppress(AssertionError):
        until(page, lambda: (game / "cards.csv").read_text("utf-8") == text)
    assert (game / "cards.csv").read_text("utf-8") == text


def retype(page, cell, text):
    page.click(cell)
    page.keyboard.press("Control+a")
    page.keyboard.type(text)


def type_keys(page, text):
    for key in text:
        page.keyboard.press({"\t": "Tab", "\n": "Enter"}.get(key, key))


def paste(page, cell, text, as_table=False):
    page.evaluate(
        """([text, asTable]) => navigator.clipboard.write([new ClipboardItem({
          "text/plain": text, ...(asTable && { "text/html": "<table><tr><td>x</table>" }),
        })])""",
        [text, as_table],
    )
    page.click(cell)
    page.keyboard.press("Control+v")


def test_a_double_click_removes_or_duplicates_one_row(page, make):
    with grid_of(page, game := make(cards=TOOLS)):
        page.dblclick("#remove-2")
        expect(page.locator("#cell-2-name")).to_have_value("Bow")
        # This time the next row has slid under the pointer before the second click.
        for button, name in (("#remove-2", "Saw"), ("#copy-2", "Net 2")):
            page.click(button)
            expect(page.locator("#cell-3-name")).to_have_value(name)
            page.mouse.down(click_count=2)
            page.mouse.up(click_count=2)
        retype(page, "#cell-2-text", "Done\n")
        expect_table(page, game, "name,text\nNet,Done\nNet 2,Catch\nSaw,Cut\n")


def test_an_edit_straight_after_a_removal_among_5000_cards(page, make):
    rows = [f"Card {number},text {number}\n" for number in range(5000)]
    with grid_of(page, game := make(cards="name,text\n" + "".join(rows))):
        with slow_server(page):
            page.click("#remove-3")
            retype(page, "#cell-7-text", "mine\n")
            page.keyboard.type("still typing")
        expect(page.locator("#cell-3-name")).to_have_value("Card 2")
        page.keyboard.type(" on\n")
        rows[5:7] = "Card 5,mine\n", "Card 6,still typing on\n"
        expect_table(page, game, "name,text\n" + "".join(rows[:1] + rows[2:]))


def test_typing_stays_with_its_row_through_hand_edits(page, make):
    with grid_of(page, game := make(cards=TOOLS)):
        retype(page, "#cell-3-text", "Aim")
        edit(game / "cards.csv", "Axe", above := "".join(f"New {n},\n" for n in range(60)) + "Axe")
        expect(page.locator("#cell-63-text")).to_be_focused()
        page.keyboard.type(" well\n\n")
        table = TOOLS.replace("Axe", above).replace("Shoot", "Aim well")
        expect_table(page, game, table)

        retype(page, "#cell-64-text", "Orphan")
        edit(game / "cards.csv", "Net,Catch\n", "")
        expect(page.locator("#cell-64-name")).to_have_value("Saw")
        for _ in range(2):
            with expect_message(page, "removed or rewritten"):
                page.keyboard.press("Enter")
            expect(page.locator("[aria-invalid]:focus")).to_have_value("Orphan")
        page.keyboard.press("Escape")
        expect(page.locator("#grid th.error")).to_have_count(0)
        expect_table(page, game, table.replace("Net,Catch\n", ""))


def test_pasting(page, make):
    with grid_of(page, game := make(cards=TOOLS)):
        paste(page, "#cell-2-text", "1\n\n3", as_table=True)
        expect_table(page, game, "name,text\nAxe,1\nBow,\nNet,3\nSaw,Cut\n")
        paste(page, "#cell-2-text", "\r\nb\r\n")
        expect_table(page, game, "name,text\nAxe,\nBow,b\nNet,3\nSaw,Cut\n")

        # Plain lines may be one card's text or a column.
        paste(page, "#cell-2-text", "one\ntwo")
        page.click("dialog .primary")
        expect(page.locator("#cell-2-text:focus")).to_have_value("one\ntwo")
        paste(page, "#cell-3-text", "x\n\nz")
        page.check("dialog [value=rows]")
        page.click("dialog .primary")
        expect_table(page, game, table := 'name,text\nAxe,"one\ntwo"\nBow,x\nNet,\nSaw,z\n')

        page.fill("#search", "bow")
        with expect_message(page, "the search shows 1 row"):
            paste(page, "#cell-3-text", "1\n2\n3\n", as_table=True)
        expect_table(page, game, table)


def test_cards_are_typed_faster_than_they_are_saved(page, make):
    rows = 47  # So that the new ones run onto the next page.
    table = "name,text\n" + "".join(f"Card {number},\n" for number in range(rows))
    with grid_of(page, game := make(cards=table)):
        page.click("#add-card")
        with slow_server(page):
            type_keys(page, "Alpha\nBeta\nGamma\tthird\tDelta")
        type_keys(page, "\tfourth\tEpsilon\nZeta\n")
        table += "Alpha,\nBeta,\nGamma,third\nDelta,fourth\nEpsilon,\nZeta,\n"
        expect_table(page, game, table)
        expect(page.locator(f"#cell-{rows + 8}-name")).to_be_focused()


def test_a_last_row_is_emptied_and_written_anew(page, make):
    with grid_of(page, game := make(cards=TOOLS)):
        with slow_server(page):
            for cell in ("#cell-5-text", "#cell-5-name"):
                retype(page, cell, "")
                page.keyboard.press("Backspace")
            page.keyboard.press("Tab")
        expect(page.locator("#remove-5")).to_have_count(0)
        type_keys(page, "Dig\n")
        until(page, lambda: "Dig" in (game / "cards.csv").read_text("utf-8"))
    assert (game / "cards.csv").read_text("utf-8").replace("\n,\n", "\n").endswith("Catch\n,Dig\n")


def test_typing_beside_a_card_never_goes_to_the_card_that_takes_its_place(page, make):
    with serving("studio", game := make(cards=TOOLS)) as server:
        page.goto(server.at(tab="layout", card="bow", element="/title"))
        retype(page, "#own-cell", "Sling")
        edit(game / "cards.csv", "Bow,Shoot\n", "")
        expect(page.locator("#card")).to_have_value("net")
        for _ in range(2):
            with expect_message(page, "removed from the game"):
                page.press("#own-cell", "Enter")
    assert (game / "cards.csv").read_text("utf-8") == TOOLS.replace("Bow,Shoot\n", "")


def test_a_refused_cell_keeps_its_text_while_the_typing_goes_on(page, make):
    game = make('encoding = "cp1252"' + TITLE, TOOLS)
    with grid_of(page, game):
        with slow_server(page):
            retype(page, "#cell-2-text", "Ж\nAim")
        expect(page.locator("#cell-2-text[aria-invalid]")).to_have_value("Ж")
        page.keyboard.press("Enter")
        expect_table(page, game, TOOLS.replace("Shoot", "Aim"))
        expect(page.locator("#cell-2-text[aria-invalid]")).to_have_value("Ж")


def test_a_renamed_or_duplicated_card_keeps_its_picture(page):
    Path("tools.csv").write_text("Name,Text\nAxe,Chop a tree.\nBow,Shoot an apple.\n")
    Path("photos").mkdir()
    for name, color in (("axe", GREEN), ("bow", BLUE)):
        Path(f"photos/{name}.png").write_bytes(saved(Image.new("RGB", (1200, 1200), color)))
    paths = map(THIS_COMPUTER.path, ("game", "tools.csv", "photos"))
    new_from_table(*paths, None, Listener(), "prototype")
    with grid_of(page, game := Path("game")):
        retype(page, "#cell-2-name", "Hatchet\n")
        with expect_message(page, "Added a copy"):
            page.click("#copy-3")
        expect(page.locator("#cell-4-name")).to_be_focused()
        page.keyboard.type("Longbow\n")
        expect(page.locator(".sample h2")).to_have_text("Longbow")
    names = [row[0] for row in csv.reader((game / "cards.csv").read_text("utf-8").splitlines())]
    assert names == ["Name", "Hatchet", "Bow", "Longbow"]
    for name, color in (("hatchet", GREEN), ("bow", BLUE), ("longbow", BLUE)):
        assert near(color_at(side(game, name=f"fronts/*-{name}.pdf"), 32, 30), color)


def test_typing_and_queued_edits_outlast_a_reload(page, make):
    with grid_of(page, game := make(cards=TOOLS)):
        retype(page, "#cell-2-text", "Hew")
        page.reload()
        expect(page.locator("#cell-2-text")).to_have_value("Hew")

        # The first of these reaches the server, but its answer never reaches the page.
        answered = []
        page.route("**/edit/game?*", lambda route: answered.append(route.fetch()), times=1)
        page.click("#copy-3")
        until(page, lambda: answered)
        page.click("#remove-5")
        retype(page, "#cell-6-name", "Alpha\nBet")
        page.reload()
        expect(page.locator("#cell-7-name")).to_have_value("Bet")
    assert printed(game) == ["Axe", "Bow", "Bow 2", "Net", "Alpha", "Bet"]


def test_typing_outlasts_a_closed_tab_and_a_refusal_is_told(page, make):
    game = make('encoding = "cp1252"' + TITLE, TOOLS)
    with grid_of(page, game) as server:
        retype(page, "#cell-2-text", "Ж")
        page.reload()
        expect(page.locator("#message")).to_contain_text('has no "Ж"')

        page.goto(server.at(tab="print"))
        page.click("summary:text('Spacing')")
        retype(page, "#gap", "4mm")
        page.reload()
        expect(page.locator("#gap")).to_have_value("4mm")

        with page.expect_popup() as opened:
            page.evaluate("address => void open(address)", server.at(tab="deck"))
        retype(opened.value, "#title", "Mine")
        opened.value.close(run_before_unload=True)
        until(page, lambda: 'title = "Mine"' in (game / "game.toml").read_text("utf-8"))


def test_a_refusal_stays_in_view_when_the_next_edit_in_the_queue_is_saved(page, make):
    with grid_of(page, make('encoding = "cp1252"' + TITLE, TOOLS)):
        with slow_server(page):
            retype(page, "#cell-2-name", "Ж\nBolt\n")
        expect(page.locator("#undo")).to_have_attribute("title", "Undo: Changed “name” in row 3")
        expect(page.locator("#preflight")).to_have_attribute("aria-busy", "false")
        expect(page.locator("#message")).to_contain_text('has no "Ж"')


def test_a_column_may_be_called_constructor(page, make):
    with grid_of(page, make(cards="name,constructor\nFangio,Maserati\n")):
        expect(page.locator("#cell-2-constructor")).to_have_value("Maserati")
        expect(page.locator("#cell-3-constructor")).to_have_value("")


def test_a_reload_is_questioned_while_dropped_pictures_wait_their_turn(page, make):
    Image.new("RGB", (9, 9)).save("axe.png")
    asked, held = [], []
    with grid_of(page, make(cards=TOOLS)):
        page.route("**/edit/upload?*", lambda route: held.append(route))
        page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
        page.click("#tab-deck")
        drop(page, on_card(page, 30, 40, "#front-axe"), "axe.png", "axe.png")
        until(page, lambda: held)
        page.evaluate("setTimeout(() => location.reload())")
        until(page, lambda: asked == ["beforeunload"])


def test_typing_in_a_bundled_game_outlasts_a_reload(page):
    with grid_of(page, "adventure"):
        retype(page, "#cell-2-name", "Beacon")
        page.reload()
        expect(page.locator("#cell-2-name")).to_have_value("Beacon")
    [table] = Path().glob("*/items.csv")
    assert "Beacon,2" in table.read_text("utf-8")


def test_a_removed_card_comes_back_from_the_bin_after_a_restart(page, make):
    with grid_of(page, game := make(cards=TOOLS)), expect_message(page, "Removed row 3, Bow"):
        page.click("#remove-3")
    edit(game / "cards.csv", "Axe,Chop", "Pick,Dig\nAxe,Hew")
    with grid_of(page, game):
        page.click("#open-bin")
        page.get_by_label("Bring back: The card “Bow”").click()
        expect_table(page, game, TOOLS.replace("Axe,Chop", "Pick,Dig\nAxe,Hew"))
