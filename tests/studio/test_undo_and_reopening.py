"""Undo, typing and reopening in Chromium: nothing is undone by mistake, and nothing is lost."""

import json
import re
import tomllib
from pathlib import Path

import pytest
from conftest import edit, printed, run
from driving import downloaded, expect_message, files_in, serving, type_into
from measure import page_count, text_of
from playwright.sync_api import expect

RULES = {"rules.md": "# Rules\n\nThe end.\n"}


def autosaved(page):
    return page.expect_response(lambda reply: "edit=write_rules" in reply.url and reply.ok)


def caret(page):
    return page.locator("#markdown").evaluate("field => field.selectionStart")


def test_ctrl_z_in_the_rules_and_in_search_undoes_only_the_typing(page, make):
    game = make(cards="name\nOne\nTwo\n", files=RULES)
    with serving("studio", game) as server:
        page.goto(server.at(tab="cards"))
        for name in ("Uno", "Eins"):
            type_into(page, "#cell-2-name", name)
        with expect_message(page, "Undone"):
            page.keyboard.press("Control+z")  # The focus is in a cell with nothing typed.
        page.click("#search")
        page.keyboard.type("n")
        for _ in range(4):
            page.keyboard.press("Control+z")
        expect(page.locator("#search")).to_have_value("")
        expect(page.locator("#search")).to_be_focused()
        page.click("#add-column")
        # One letter, since Chromium may undo a word in parts if the page is redrawn meanwhile.
        page.keyboard.type("c")
        expect(page.locator("dialog input")).to_have_value("c")
        page.keyboard.press("Control+z")
        expect(page.locator("dialog input")).to_have_value("")
        page.keyboard.press("Escape")

        page.click("#tab-rules")
        page.click("#markdown")
        for key in ("Control+Home", "ArrowDown", "x", "Control+z"):
            page.keyboard.press(key)
        expect(page.locator("#markdown")).to_have_value(RULES["rules.md"])
        expect(page.locator("#redo")).to_have_attribute("aria-disabled", "false")
        for key, line in (("A", "A"), ("Control+z", ""), ("Control+Shift+z", "A")):
            with page.expect_response(
                lambda r, line=line: (
                    "/api/markdown" in r.url and r.json()["text"] == f"# Rules\n{line}\nThe end.\n"
                )
            ):
                page.keyboard.press(key)
            assert caret(page) == len(f"# Rules\n{line}")
    assert (game / "rules.md").read_text() == "# Rules\nA\nThe end.\n"
    assert printed(game) == ["Uno", "Two"]


def test_a_sentence_typed_with_pauses_into_a_bundled_game_stays_whole(page):
    with serving("studio", "duel") as server:
        page.goto(server.at(tab="rules"))
        page.click("#markdown")
        page.keyboard.press("Control+Home")
        with page.expect_request("**/edit/create?*"):
            page.keyboard.type("The loser ")
        page.keyboard.type("washes up, ", delay=60)
        expect(page.locator("#message")).to_contain_text("in the folder “my-duel”")
        with page.expect_response(
            lambda r: "write_rules" in r.url and "dries" in r.request.post_data
        ):
            page.keyboard.type("and dries.\n")
        page.click("#tab-cards")
        assert (
            Path("my-duel/rules.md")
            .read_text("utf-8")
            .startswith("The loser washes up, and dries.")
        )
        with expect_message(page, "Undone: Changed the rules"):
            page.click("#undo")
        expect(page.locator("#undo")).to_have_attribute("aria-disabled", "true")
    assert "loser washes" not in Path("my-duel/rules.md").read_text("utf-8")


def test_typing_goes_on_in_the_next_field_while_a_bundled_game_is_copied(page):
    with serving("studio", "duel") as server:
        page.goto(server.address)
        page.click("#title")
        for keys in ("Control+a", *"Fence", "Tab", "Control+a", *"A game "):
            page.keyboard.press(keys)
        expect(page.locator("#message")).to_contain_text("your own copy")
        with expect_message(page, "subtitle"):
            page.keyboard.type("for two\n")
    settings = tomllib.loads(Path("my-duel/game.toml").read_text("utf-8"))
    assert (settings["title"], settings["subtitle"]) == ("Fence", "A game for two")


@pytest.mark.parametrize("is_changed_by_hand", [False, True])
def test_unsaved_rules_survive_a_reload(page, make, is_changed_by_hand):
    game = make(files=RULES)
    page.on("dialog", lambda dialog: dialog.accept())
    with serving("studio", game) as server:
        page.goto(server.at(tab="rules"))
        page.route("**/edit/game?*", lambda route: None, times=1)  # This save never arrives.
        page.click("#markdown")
        page.keyboard.press("Control+End")
        with page.expect_request("**/edit/game?*"):
            page.keyboard.type("Mi")
        page.keyboard.type("ne.")
        if is_changed_by_hand:
            edit(game / "rules.md", "end", "hand")
        page.reload()
        expect(page.locator("#markdown")).to_have_value(RULES["rules.md"] + "Mine.")
        if is_changed_by_hand:
            assert "hand" in (game / "rules.md").read_text()
            page.click("#save-mine")
        expect(page.locator("#undo")).to_have_attribute("title", "Undo: Changed the rules")
    assert (game / "rules.md").read_text() == RULES["rules.md"] + "Mine."


def test_after_a_restart_a_card_comes_back_from_the_bin_and_undo_passes_a_hand_edit(page, make):
    game = make(cards="name\nOne\nTwo\nThree\n", files=RULES)
    with serving("studio", game) as server:
        page.goto(server.at(tab="rules"))
        with autosaved(page):
            page.fill("#markdown", "Mine")
        page.click("#tab-cards")
        with expect_message(page, "Removed"):
            page.click("#remove-3")
    edit(game / "cards.csv", "Three", "Drei")
    with serving("studio", game) as server:
        page.goto(server.address)
        with expect_message(page, "Passed over 1 step, since cards.csv"):
            page.click("#undo")
        page.click("#open-bin")
        page.locator("#bin li", has_text="Two").get_by_role("button").dblclick()
        expect(page.locator("#bin")).to_contain_text("Nothing yet")
    assert printed(game) == ["One", "Two", "Drei"]
    assert (game / "rules.md").read_text() == RULES["rules.md"]


def test_a_message_offers_to_undo_only_its_own_edit(page, make):
    with serving("studio", make()) as server:
        page.clock.install()
        page.goto(server.at(tab="cards"))
        page.wait_for_selector("#copy-2")
        page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))  # So that the message stays.
        page.click("#copy-2")
        expect(page.locator("#message .link")).to_have_text("Undo")
        server.edit("set_title", key="title", text="Theirs")
        expect(page.locator("h1")).to_have_text("Theirs")
        expect(page.locator("#message")).to_contain_text("Added")
        expect(page.locator("#message .link")).to_have_count(0)


def test_the_copy_of_a_bundled_game_has_its_mark(page):
    with serving("studio", "duel") as server:
        page.goto(server.at(tab="print"))
        with expect_message(page, "as printed"):
            page.click("#mark-printed")
        page.click("#tab-cards")
        with expect_message(page, "your own copy"):
            type_into(page, "#cell-2-index", "Z")
        page.click("#tab-print")
        page.check("#changed")
        Path("changed.pdf").write_bytes(*downloaded(page).values())
    assert "Z" in text_of("changed.pdf", 0) and page_count("changed.pdf") == 2


def test_a_mark_and_a_calibration_are_undone_and_a_corrected_page_refines(page, make):
    def save(readings, sheet, words):
        for scale, reading in zip("ABCD", readings.split(), strict=True):
            page.fill(f"#reading-{scale}", reading)
        before = printers.read_bytes()
        page.click("#save-printer")
        expect(page.locator("#page-read")).to_be_focused()  # It must be said which page was read.
        assert printers.read_bytes() == before
        page.select_option("#page-read", label=sheet)
        with expect_message(page, words):
            page.click("#save-printer")
        expect(page.locator("#reading-A")).to_have_value("")
        return json.loads(printers.read_bytes())["printers"]["home"]

    game, printers = make(), Path("home/printers.json")
    run("calibrate", "--printer", "home", "--readings", "60,50,50,60")
    run("printed", game)
    edit(game / "cards.csv", "One", "Uno")
    first = printers.read_bytes(), files_in(game)
    with serving("studio", game) as server:
        page.goto(server.at(tab="print", printer="home"))
        with expect_message(page, "Recorded 1 card"):
            page.click("#mark-printed")
        assert files_in(game) != first[1]
        page.click("#print-printer")
        Path("check.pdf").write_bytes(*downloaded(page, "#download-check").values())
        assert "Corrected page" in text_of("check.pdf")
        refined = save("52 50 50 52", "Corrected page, for the printer “home”", "Refined")
        replaced = save("52 50 50 52", "Test page", "Saved")
        assert [refined["right"], replaced["right"]] == pytest.approx([1.8, 0.3])
        for words in ("Saved", "Refined", "Recorded"):
            with expect_message(page, f"Undone: {words}"):
                page.click("#undo")
    assert (printers.read_bytes(), files_in(game)) == first


def test_a_bundled_game_reopens_as_my_copy_with_my_choices(page):
    chosen = {
        "size": "round",
        "theme": "light",
        "paper": "letter",
        "printer": "home",
        "duplex": "short",
    }

    def is_as_left():
        expect(page.locator(".heading")).to_contain_text("saved in my-shelldry")
        page.click("#tab-print")
        for name, value in chosen.items():
            expect(page.locator(f"#{name}")).to_have_value(value)

    run("calibrate", "--printer", "home", "--paper", "letter", "--duplex", "short", "--readings", "55,50,50,55")  # fmt: skip
    # The test is of the choices, and not of the pictures.
    page.route(re.compile(r"/api/(pages|picture|check|art)\?"), lambda route: route.abort())
    with serving("studio") as server:
        page.goto(server.at(game="bundled:shelldry", tab="print"))
        page.select_option("#size", "round")
        page.select_option("#printer", "home")
        page.click("#tab-cards")
        with expect_message(page, "your own copy"):
            type_into(page, "#cell-2-name", "Rust")
        with page.expect_response("**/edit/choices?*"):
            page.select_option("#theme", "light")
        page.go_back()
        expect(page.locator("#tab-print")).to_have_attribute("aria-selected", "true")
        is_as_left()
    with serving("studio") as server:
        page.goto(server.address)
        page.click('[id="open-bundled:shelldry"]')
        is_as_left()
        page.click("#original")
        expect(page.locator("#copy")).to_be_visible()
        page.reload()
        expect(page.locator("#copy")).to_be_visible()
        page.click("#games")
        page.click('[id="open-mine:my-shelldry"]')
        is_as_left()
