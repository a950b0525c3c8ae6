"""The studio in Chromium, with a real pointer and keys. The files and the PDFs are the judge."""

import io
import re
import tomllib
from functools import partial
from pathlib import Path

import pytest
from conftest import TITLE, edit, printed, problems, run
from driving import (
    choose_files,
    downloaded,
    drag,
    drop,
    expect_message,
    files_in,
    middle,
    on_card,
    serving,
    shown,
    type_into,
)
from measure import (
    BLUE,
    GREEN,
    RED,
    box_of,
    color_at,
    extent,
    halves,
    near,
    render,
    saved,
    side,
    text_of,
    workbook,
)
from PIL import Image
from playwright.sync_api import expect

PANEL = """
# The one shape.
[layouts.face.panel]
type = "rect"
box = ["10mm", "20mm", "100% - 40mm", "10mm"] # stays relative
fill = "red"
"""


def settings(game, *keys):
    table = tomllib.loads(Path(game, "game.toml").read_text("utf-8"))
    for key in keys:
        table = table[key]
    return table


def editing(page, server, **place):
    page.goto(server.at(tab="layout", **place))
    shown(page)
    page.wait_for_selector(".layer")


def plain(color, size=(1200, 1200)):
    return saved(Image.new("RGB", size, color))


def test_from_the_gallery_to_a_boxed_deck(page):
    table = b"Name,Copies,Cost,Text\r\nAxe,2,3,Chop a tree.\r\nBow,1,2,Shoot an apple.\r\n"
    Path("axe.png").write_bytes(plain(GREEN))
    Path("mine.png").write_bytes(plain(BLUE))
    with serving("studio") as server:
        page.goto(server.address)
        expect(page.locator(".game", has_text="Shelldry").first).to_contain_text("34 cards")
        choose_files(page, "#start-table", tools_csv=table)
        page.click("#design-prototype")
        page.fill("#import-title", "Tool Shed")
        page.click("#import-create")
        shown(page, "#front-axe")
        with expect_message(page, "on Axe only"):
            drop(page, on_card(page, 30, 30, "#front-axe"), "axe.png")
        with expect_message(page, "Replaced the common back"):
            drop(page, on_card(page, 30, 30, "#back-axe"), "mine.png")
        page.click("#tab-layout")
        with expect_message(page, "Added “circle”"):
            page.click("#add-circle")
        with expect_message(page, "Changed fill"):
            type_into(page, "#setting-fill", "#ff0000")
        with expect_message(page, "Moved “circle” on 2 cards"):
            drag(page, (31.75, 44.45), (-19.75, -32.45))
        expect(page.locator("#preflight")).to_contain_text("“circle” covers text")
        with expect_message(page, "Moved “circle” on 2 cards"):
            drag(page, (12, 12), (34.75, 22.45))
        expect(page.locator("#preflight")).to_contain_text("No faults")
        page.click("#tab-print")
        files = downloaded(page)
        page.click("#print-box")
        files |= downloaded(page)
    run("build", "Tool Shed", "--only", "cards", "--out", "cli")
    run("export", "box", "Tool Shed", "--out", "cli")
    assert {*files.values()} == {d for name, d in files_in("cli").items() if name.endswith(".pdf")}
    assert len(files) == 2 and text_of("cli/cards-standard-a4.pdf", 0).count("Chop a tree.") == 2
    front = side("Tool Shed", "--strict")
    assert near(color_at(front, 30, 30), GREEN) and near(color_at(front, 46.75, 34.45), RED)
    assert near(color_at(side("Tool Shed", name="backs/*"), 30, 30), BLUE)


def test_a_deck_of_finished_pictures(page):
    with serving("studio") as server:
        page.goto(server.address)
        card = (750, 1050)
        choose_files(page, "#start-image", one_png=plain(RED, card), back_png=plain(BLUE, card))
        page.click("text=Make the game")
        assert [middle(shown(page, f"#{each}-one")) for each in ("front", "back")] == [RED, BLUE]
    assert near(color_at(side("my-deck"), 30, 30), RED)


def test_a_bundled_game_is_copied_before_its_first_edit(page):
    Path("my-shelldry").mkdir()
    with serving("studio", "shelldry") as server:
        editing(page, server, card="steel")
        with expect_message(page, "Moved “name”"):
            drag(page, (32, 70), (0, -3))
        expect(page.locator("#message")).to_contain_text("in the folder “my-shelldry-2”")
        expect(page.locator("#card")).to_have_value("steel")
        expect(page.locator(".heading")).to_contain_text("saved in my-shelldry-2")
    run("new", "plain", "--from", "shelldry")
    edit(Path("plain/face.toml"), '"0", "5mm", "100%", "7.4mm"', '"0", "2mm", "100%", "7.4mm"')
    assert files_in("my-shelldry-2") == files_in("plain")


def test_drag_resize_turn_and_nudge_and_then_undo_it_all(page, make):
    game = make(PANEL)
    (game / "game.toml").write_bytes((game / "game.toml").read_bytes().replace(b"\n", b"\r\n"))
    states = [files_in(game)]
    with serving("studio", game) as server:
        editing(page, server)

        def nudge():
            for key in ("ArrowRight", "ArrowRight", "Shift+ArrowUp"):
                page.keyboard.press(key)

        for gesture, verb, box in (
            (lambda: drag(page, (20, 25), (4, 12)), "Moved", (14, 32, 37.5, 42)),
            (lambda: drag(page, "1 1", (6.5, 4)), "Resized", (14, 32, 44, 46)),
            (nudge, "Moved", (14.5, 30, 44.5, 44)),
            (lambda: drag(page, "turn", (20, 11), snapping=True), "Turned", (22.5, 22, 36.5, 52)),
            (lambda: drag(page, "1 0", (0, 5)), "Resized", (22.5, 22, 36.5, 57)),
        ):
            with expect_message(page, verb):
                gesture()
            assert box_of(side(game), RED) == box
            states.append(files_in(game))
        assert settings(game, "layouts", "face", "panel", "box")[2] == "100% - 28.5mm"
        assert b'"] # stays relative\r\nfill = "red"\r\nrotate = 90\r\n' in states[-1]["game.toml"]
        for keys, verb, wanted in (
            ("Control+z", "Undone", states[-2::-1]),
            ("Control+Shift+z", "Redone", states[1:]),
        ):
            for state in wanted:
                with expect_message(page, verb):
                    page.keyboard.press(keys)
                assert files_in(game) == state


def test_an_actions_button_and_its_key_do_the_same(page, make):
    with serving("studio", game := make(PANEL + TITLE)) as server:
        editing(page, server, element="/panel")
        expect(page.locator("#send-backward")).to_have_attribute("aria-disabled", "true")
        for button, key, words in (
            ("#duplicate", "Control+d", "Added"),
            ("#delete", "Delete", "Deleted"),
        ):
            results = []
            for by_key in (False, True):
                page.click('[id="layer-/panel"]')
                with expect_message(page, words):
                    page.press("#stage", key) if by_key else page.click(button)
                results.append(files_in(game))
                with expect_message(page, "Undone"):
                    page.keyboard.press("Control+z") if by_key else page.click("#undo")
            assert results[0] == results[1] != files_in(game)
        expect(page.locator("#undo")).to_have_attribute("aria-disabled", "true")
        page.click('[id="layer-/panel"]')
        with expect_message(page, "Reordered"):
            page.click("#bring-forward")
        page.get_by_label("Hide panel").click()
        expect(page.get_by_label("Show panel")).to_be_visible()
        expect(page.locator(".layer .name")).to_have_text(["panel", "title"])
    assert settings(game, "layouts", "face", "panel", "when") is False


def test_a_drag_shows_at_once_snaps_and_can_be_given_up(page, make):
    before = files_in(game := make(PANEL))
    with serving("studio", game) as server:
        editing(page, server)
        page.mouse.move(*on_card(page, 20, 25))
        page.mouse.down()
        page.mouse.move(*on_card(page, 29.6, 55), steps=3)
        expect(page.locator(".magnet")).to_have_count(1)
        screen = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
        assert near(screen.getpixel(on_card(page, 36, 53)), RED, 40)
        page.keyboard.press("Escape")
        page.mouse.up()
        expect(page.locator(".ghost")).to_have_count(0)
        assert files_in(game) == before
        with expect_message(page, "Moved"):
            drag(page, (20, 25), (9.6, 30), snapping=True)
    assert settings(game, "layouts", "face", "panel", "box")[0] == "20mm"  # Centred on the card.


def test_it_is_plain_what_a_change_touches(page, make):
    game = make('sizes = ["standard", "round"]' + PANEL, "name\nOne\nTwo\n")
    with serving("studio", game) as server:
        editing(page, server, element="/panel")
        chosen = page.locator('.scope [aria-pressed="true"]')
        expect(chosen).to_have_text("All 2 cards with this layout")
        page.click("text=Only One")
        with expect_message(page, "on One only"):
            type_into(page, "#setting-fill", "blue")
        expect(page.locator('[for="setting-fill"]')).to_contain_text("this card")
        page.select_option("#size", "round")
        page.click("text=Only round cards")
        with expect_message(page, "on 2 round cards"):
            type_into(page, "#setting-fill", "lime")
    for size, colors in (("standard", (BLUE, RED)), ("round", (GREEN, GREEN))):
        for card, color in zip(("one", "two"), colors, strict=True):
            assert near(
                color_at(side(game, "--size", size, name=f"fronts/*{card}*"), 20, 25), color
            )


def test_layers_columns_and_the_longest_text(page, make):
    game = make(PANEL + TITLE, "name,power\nOne,3\nThe longest,5\nTwo,4\n")
    with serving("studio", game) as server:
        editing(page, server)
        names = page.locator(".layer .name")
        page.click("#longest")
        expect(page.locator("#card")).to_have_value("the-longest")
        with expect_message(page, "Added “power”"):
            page.select_option("#add-column", "power")
        with expect_message(page, "Changed size"):
            type_into(page, "#setting-size", "14")
        with expect_message(page, "Added “power-2”"):
            page.click("#duplicate")
        with expect_message(page, "Changed text"):
            page.select_option("#bind-text", "name")
        with expect_message(page, "Reordered"):
            page.drag_and_drop('[id="layer-/panel"]', '[id="layer-/power-2"]')
        expect(names).to_have_text(["panel", "power-2", "power", "title"])
        page.click('[id="layer-/power"]')
        with expect_message(page, "Deleted “title”"):
            page.keyboard.press("ArrowDown")
            page.keyboard.press("Delete")
        expect(names).to_have_text(["panel", "power-2", "power"])
    assert settings(game, "layouts", "face", "power", "size") == "14pt"
    # The copy lies nearly on its original, which preflight tells.
    assert {p["cause"] for p in problems(game)} == {
        '"face.power-2" prints over text of "face.power"'
    }
    edit(game / "game.toml", 'size = "14pt"', 'size = "14pt"\nmay_be_covered = true')
    # The two texts touch, so the PDF's reader may or may not put a space between them.
    texts = [re.fullmatch(r"(\d) ?(.+)", text).groups() for text in printed(game)]
    assert texts == [("3", "One"), ("5", "The longest"), ("4", "Two")]


@pytest.mark.parametrize("kind", ["text", "image", "rect", "line", "path", "group"])
def test_every_setting_has_a_field_and_each_form_starts_out_valid(page, make, kind):
    own = {"text": 'text = "Hi"', "image": 'src = "a.png"', "path": 'd = "M0 0L9 9"'}.get(kind, "")
    game = make(
        f'[layouts.face.it]\ntype = "{kind}"\nbox = {{ size = "30mm" }}\n{own}',
        files={"a.png": plain(RED)},
    )
    with serving("studio", game) as server:
        editing(page, server, element="/it")
        page.click("text=More settings")
        keys = server.read("setup")["elements"][kind]["properties"].keys() - {"type"}
        for key in keys:
            expect(
                page.locator(
                    f'.setting:has([for="setting-{key}"]) .value :is(input, select, textarea, button)'
                ).first
            ).to_be_visible()
        if kind != "text":
            return
        for key in ("shadow", "outline", "mask", "repeat"):
            with expect_message(page, f"Changed {key}"):
                page.click(f"#setting-{key}")
        for key, form in (
            ("color", "a gradient"),
            ("clip", "a shape of your own"),
            ("box", "set in from the edge"),
        ):
            with expect_message(page, "Changed"):
                page.select_option(f"#setting-{key}-kind", label=form)
        with expect_message(page, "which cards show"):
            page.select_option("#setting-when", label="if…")
        expect(page.locator("#setting-when-cells-0-value-0")).to_have_value("One")
        expect(page.locator("#setting-color-stops-0-picker")).to_be_visible()
        with expect_message(page, "Changed shadow"):
            type_into(page, "#setting-shadow-offset-1", "2")
    assert settings(game, "layouts", "face", "it", "shadow", "offset") == ["0.3mm", "2mm"]
    assert [each for each in problems(game) if each["severity"] == "error"] == []


def test_a_comparison_is_shown_and_survives_its_edits(page, make):
    game = make(TITLE + 'when = { cost.above = 1, name = "One" }\n', "name,cost\nOne,3\n")
    with serving("studio", game) as server:
        editing(page, server, element="/title")
        rows = "#setting-when-cells"
        expect(page.locator(f"{rows}-0-value-0")).to_have_value("1")
        for act, control, value in (
            (page.select_option, f"{rows}-1-test", "one_of"),
            (partial(type_into, page), f"{rows}-1-value-1", "Two, too"),
            (page.select_option, rows, "cost"),
            (page.select_option, f"{rows}-1-test", "at_most"),
            (partial(type_into, page), f"{rows}-1-value-0", "4"),
        ):
            with expect_message(page, "which cards show"):
                act(control, value)
        expect(page.locator(".shown-on")).to_contain_text(
            "only if cost is above 1, cost is at most 4, and name is One or Two, too."
        )
    wanted = {"cost": {"above": 1, "at_most": 4}, "name": ["One", "Two, too"]}
    assert settings(game, "layouts", "face", "title", "when") == wanted


def test_a_picture_is_dropped_panned_and_zoomed(page):
    run("new", "game")
    Path("halves.png").write_bytes(saved(halves((2000, 1000))))
    with serving("studio", "game") as server:
        page.goto(server.at(close="1"))
        expect(page.locator("#resolution")).to_contain_text("any size")
        with expect_message(page, "on Lighthouse only"):
            drop(page, on_card(page, 30, 40), "halves.png")
        sharp = page.locator("#resolution").inner_text()
        with expect_message(page, "Framed"):
            page.fill("#zoom", "3")
        expect(page.locator("#resolution")).to_contain_text("blurred")
        assert int(sharp.split()[2]) == pytest.approx(
            3 * int(page.inner_text("#resolution").split()[2]), abs=3
        )
        expect(page.locator("#preflight")).to_contain_text("dpi")
        with expect_message(page, "Framed"):
            drag(page, (30, 40), (12, 0))
    assert extent(render(side("game"), 0, 10), BLUE, 10)[0] == pytest.approx(31.75 + 12, abs=0.5)


def test_a_click_and_a_drop_count_though_the_card_is_redrawn_under_them(page):
    run("new", "game")
    Path("halves.png").write_bytes(saved(halves((2000, 1000))))

    def redraw(card):
        old = page.locator(f"{card} live-picture img").element_handle()
        with Path("game/game.toml").open("a", encoding="utf-8") as file:
            file.write("# Saved elsewhere.\n")
        old.wait_for_element_state("hidden")

    with serving("studio", "game") as server:
        page.goto(server.address)
        shown(page, "#front-lighthouse")
        page.hover("#front-lighthouse")
        page.mouse.down()
        redraw("#front-lighthouse")
        page.mouse.up()
        expect(page.locator("#resolution")).to_contain_text("any size")
        shown(page)
        with expect_message(page, "on Lighthouse only"):
            drop(page, on_card(page, 30, 40), "halves.png", meanwhile=lambda: redraw("#stage"))
    assert extent(render(side("game"), 0, 10), BLUE, 10)[0] == pytest.approx(31.75, abs=0.5)


def test_a_symbol_colours_fonts_and_themes(page):
    run("new", "game", "--from", "shelldry")
    Path("dot.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1" fill="lime"/></svg>'
    )
    with serving("studio", "game") as server:
        page.goto(server.address)
        with expect_message(page, "Replaced “tin”"):
            choose_files(page, "#art-tin", dot_svg=Path("dot.svg").read_bytes())
        page.click("#new-theme")
        type_into(page, "dialog input", "Rosy")
        expect(page.locator("#theme")).to_have_value("Rosy")
        with expect_message(page, "in the theme Rosy"):
            page.fill("#color-edge", "#ff0000")
        with expect_message(page, "Changed “display”"):
            page.select_option("#font-display", "Alegreya")
        for card in ("iron", "zinc"):
            picture = shown(page, f"#front-{card}")
            assert picture.getpixel((picture.width // 2, picture.height // 18)) == RED
    front = side("game", "--theme", "Rosy", name="fronts/*tin*")
    assert near(color_at(front, 8.3, 8.3), GREEN) and near(color_at(front, 1.5, 40), RED)
    assert b"Cinzel" not in front.read_bytes()


def test_a_new_row_is_marked_until_it_has_its_picture(page):
    run("new", "game")
    Path("green.png").write_bytes(plain(GREEN))
    with serving("studio", "game") as server:
        page.goto(server.at(tab="cards"))
        type_into(page, "#cell-5-name", "Meadow")
        type_into(page, "#cell-2-count", "lots")
        expect(page.locator("#grid th.error")).to_have_text("2")
        page.click("#undo")
        page.click("#tab-deck")
        shown(page, "#front-meadow")
        with expect_message(page, "on Meadow only"):
            drop(page, on_card(page, 30, 40, "#front-meadow"), "green.png")
        expect(page.locator("#preflight")).to_contain_text("No faults")
    assert Path("game/cards.csv").read_text("utf-8").endswith("Meadow,,,art/green.png,\n")


@pytest.mark.parametrize(
    ("size", "side_shown"), [("standard", "front"), ("round", "front"), ("round", "back")]
)
def test_whatever_is_clicked_on_shelldry_is_shown_among_the_layers(page, size, side_shown):
    with serving("studio", "shelldry") as server:
        editing(page, server, size=size, side=side_shown)
        selected = set()
        for x, y in ((x, y) for x in (8, 32) for y in range(7, 60 if size == "round" else 84, 6)):
            page.mouse.click(*on_card(page, x, y))
            selected.add(name := page.inner_text("#inspector h3"))
            expect(page.locator(".layer.selected .name")).to_have_text(name)
        assert len(selected) > 4


def test_a_badge_is_dragged_whole_and_a_double_click_goes_into_it(page, make):
    badge = 'type = "group"\nbox = ["9mm", "9mm", "12mm", "12mm"]\nfill = "red"\nvalue = { type = "text", text = "7", box = ["0", "0", "100%", "60%"] }'
    with serving("studio", game := make(f"[layouts.face.badge]\n{badge}")) as server:
        editing(page, server)
        with expect_message(page, "Moved “badge”"):
            drag(page, (15, 12), (10, 10))
        page.mouse.click(*on_card(page, 25, 22))
        expect(page.locator("#inspector h3")).to_have_text("badge")
        page.mouse.dblclick(*on_card(page, 25, 22))
        expect(page.locator("#inspector h3")).to_have_text("value")
        with expect_message(page, "is not a colour"):
            type_into(page, "#setting-color", "light green")
    assert box_of(side(game, "--strict"), RED) == (19, 19, 31, 31)


def test_the_grid_of_cards(page, make):
    game = make(cards="Name;Count\r\nÉpée;1\r\nTwo;2\r\n".encode("cp1252"))
    with serving("studio", game) as server:
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        page.goto(server.at(tab="cards"))
        page.click("#cell-2-count")
        page.keyboard.press("Control+a")
        for key in ("3", "Enter", "4", "Enter", "Shift+Tab", *"New", "Tab", "5", "Enter"):
            page.keyboard.press(key)
        expect(page.locator(".heading")).to_contain_text("12 cards")
        page.evaluate("navigator.clipboard.writeText('Café\\t1\\nLast\\t1\\n')")
        page.click("#cell-5-name")
        with expect_message(page, "Pasted 2 rows"):
            page.keyboard.press("Control+v")
        page.fill("#search", "TWO")
        expect(page.locator("#grid tbody tr")).to_have_count(1)
        with expect_message(page, "Removed row 3"):
            page.click("#remove-3")
        page.click("#add-card")
        expect(page.locator("#cell-6-name")).to_be_focused()
        with expect_message(page, "Added a copy"):
            page.click("#copy-5")
        expect(page.locator("#cell-6-name")).to_be_focused()
        with expect_message(page, 'has no "Ж"'):
            type_into(page, "#cell-6-name", "Ж")
    assert (game / "cards.csv").read_bytes().decode(
        "cp1252"
    ) == "Name;Count\r\nÉpée;3\r\nNew;5\r\nCafé;1\r\nLast;1\r\nLast 2;1\r\n"


def test_a_workbook_is_shown_and_a_copy_offered(page, write):
    game = write(
        'cards = "cards.xlsx"' + TITLE, {"cards.xlsx": workbook(Cards=[["name"], ["One"]])}
    )
    with serving("studio", game) as server:
        page.goto(server.at(tab="cards"))
        expect(page.locator("#grid")).to_contain_text("One")
        expect(page.locator("#grid textarea")).to_have_count(0)
        page.click("#csv-copy")
        type_into(page, "#cell-2-name", "Uno")
        expect(page.locator(".sample h2")).to_have_text("Uno")
    assert printed(game) == ["Uno"]


def test_the_page_shows_a_decklist_and_offers_the_copy(page, write):
    game = write('cards = "deck.txt"' + TITLE, {"deck.txt": "2x Axe\n1x Bow\n"})
    with serving("studio", game) as server:
        page.goto(server.at(tab="cards"))
        expect(page.locator(".notice")).to_contain_text("deck.txt is a list of cards")
        expect(page.locator("#grid textarea")).to_have_count(0)
        page.click("#csv-copy")
        expect(page.locator("#cell-3-name")).to_have_value("Bow")
    assert printed(game) == ["Axe", "Axe", "Bow"]


def test_typing_never_overwrites_a_change_from_elsewhere(page, make):
    game = make(cards="name,text\nOne,Chop\n", files={"rules.md": "# Rules\n"})
    with serving("studio", game) as server:
        page.goto(server.at(tab="cards"))
        page.fill("#cell-2-text", "Mine")
        edit(game / "cards.csv", "One,Chop", "One,Theirs\nTwo,")
        expect(page.locator("#cell-3-name")).to_have_value("Two")
        with expect_message(page, "changed elsewhere"):
            page.keyboard.press("Enter")
        assert (game / "cards.csv").read_text() == "name,text\nOne,Theirs\nTwo,\n"
        expect(page.locator("#cell-2-text")).to_have_value("Mine")
        page.click("#tab-rules")
        page.wait_for_selector("#markdown")
        page.route(
            "**/edit/game?*",
            lambda route: (edit(game / "rules.md", "Rules", "Theirs"), route.continue_()),
            times=1,
        )
        with expect_message(page, "changed elsewhere"):
            page.fill("#markdown", "# Mine\n")
        assert (game / "rules.md").read_text() == "# Theirs\n"
        page.click("#save-mine")
        expect(page.locator("#undo")).to_have_attribute("title", "Undo: Changed the rules")
    assert (game / "rules.md").read_text() == "# Mine\n"


def test_the_rules_and_their_hands(page):
    run("new", "game", "--from", "shelldry")
    with serving("studio", "game") as server:
        page.goto(server.at(tab="rules"))
        before = shown(page, "#pages")
        page.click("#markdown")
        page.keyboard.press("Control+End")
        page.keyboard.type("\nWinners wash up.")
        page.click("#Part-hands")
        page.set_viewport_size({"width": 1300, "height": 1500})  # So that the drag needs no scroll.
        hand = page.locator(".hand-row", has_text="A metal–alloy pair")
        expect(page.locator("#hands")).to_have_attribute("aria-busy", "false")
        odds = hand.locator(".odds").inner_text()
        with expect_message(page, "Ranked"):
            hand.drag_to(page.locator(".hand-row", has_text="Gold and atium"))
        expect(page.locator("#hands li").first).to_contain_text("A metal–alloy pair")
        expect(hand.locator(".odds")).not_to_have_text(odds, use_inner_text=True)
        page.click("#Part-")
        expect(page.locator("#pages")).to_have_attribute("aria-busy", "false")
        assert shown(page, "#pages") != before
    run("rules", "game", "--out", "out")
    assert "Winners wash up." in " ".join(text_of("out/rulesheet-a4.pdf").split())
    assert run("odds", "game", "--json").json["hands"][-1]["name"] == "A metal–alloy pair"


def assert_same(files, written):
    """A file that is downloaded alone has a name of its own. Those in a ZIP keep the command's."""
    assert [*files.values()] == [*written.values()] if len(files) == 1 else files == written


def test_each_download_is_what_the_command_writes(page, make):
    game = make(
        TITLE, "name,name_de,count\nOne,Eins,2\nTwo,Zwei,1\n", {"rules.md": "# Rules\n\nPlay."}
    )

    def same(*command, button="#download", only=""):
        folder = f"cli-{len(list(Path().glob('cli-*')))}"
        files = downloaded(page, button)
        if command[0] == "build":  # A translation's sheets have a folder in their ZIP.
            files = {name.split("/", 1)[-1]: data for name, data in files.items()}
        run(*command, game, "--language", "de", "--out", folder)
        assert_same(files, {n: data for n, data in files_in(folder).items() if n.endswith(only)})

    with serving("studio", game) as server:
        page.goto(server.at(tab="print"))
        page.select_option("#language", label="German")
        page.select_option("#paper", "letter")
        same("build", "--paper", "letter", button="#download-all")
        page.click("#print-rules")
        for form in ("pdf", "leaflet", "booklet", "html"):
            page.select_option("#format", form)
            same("rules", "--format", form, "--paper", "letter")
        page.click("#print-box")
        page.check("#sleeves")
        same("export", "box", "--sleeves", "--paper", "letter", only=".pdf")
        page.click("#print-export")
        for target in (
            "png",
            "svg",
            "pdf",
            "gamecrafter",
            "makeplayingcards",
            "drivethrucards",
            "cutter",
        ):
            page.click(f"#target-{target}")
            same("export", target, *["--paper", "letter"] * (target == "cutter"))
        page.click("#target-tts")
        files = downloaded(page)
        run("export", "tts", game, "--language", "de")
        # The other files of this pack name the folder in which they are to lie.
        written = files_in("output/game-de/tts-standard")
        assert files.keys() == written.keys()
        assert all(files[name] == written[name] for name in files if name.endswith(".png"))
        page.click("#print-cards")
        page.select_option("#size", "round")
        page.select_option("#duplex", "manual")
        page.check("#backs_reversed")
        same(
            "build",
            "--only",
            "cards",
            "--paper",
            "letter",
            "--size",
            "round",
            "--duplex",
            "manual",
            "--back-order",
            "reversed",
        )


def test_calibration_and_reprinting(page, make):
    with serving("studio", game := make(cards="name\nOne\nTwo\n")) as server:
        page.goto(server.at(tab="print", print="printer"))
        run("calibrate", "--out", "plain")
        assert_same(downloaded(page), files_in("plain"))
        for scale, reading in zip("ABCD", ("56", "47", "56", "47"), strict=True):
            page.fill(f"#reading-{scale}", reading)
        with expect_message(page, "its backs will move"):
            page.click("#save-printer")
        run("calibrate", "--printer", "home", "--verify", "--out", "check")
        assert_same(downloaded(page, "#download-check"), files_in("check"))
        page.click("#print-cards")
        with expect_message(page, "Recorded 2 cards"):
            page.click("#mark-printed")
        page.check("#changed")
        expect(page.locator(".empty")).to_contain_text("No card has changed")
        edit(game / "cards.csv", "Two", "Deux")
        run("build", game, "--changed", "--printer", "home", "--out", "changed")
        assert_same(downloaded(page), files_in("changed"))
    assert "One" not in text_of("changed/changed-standard-a4.pdf")


def test_nothing_of_a_users_runs_in_the_page(page, make):
    trap = "<img src=x onerror=window.ran=1><script>window.ran=1</script>"
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9" onload="top.ran=1"><script>top.ran=1</script><rect width="9" height="9"/></svg>'
    layout = f'title = "{trap}"\nart.own = "a.svg"\n[layouts.face."{trap}"]\ntype = "image"\nsrc = "own"\nbox = "safe"\n"{trap}" = 1'
    game = make(layout, f"name,{trap}\n{trap},{trap}\n", {"a.svg": svg, "rules.md": trap})
    with serving("studio", game) as server:
        kinds = set()
        page.on(
            "response",
            lambda response: (
                "/api/" in response.url and kinds.add(response.headers["content-type"])
            ),
        )
        page.goto(server.address)
        page.click(".deck button")
        for tab in ("layout", "cards", "rules", "deck"):
            expect(page.locator("h1")).to_have_text(trap)
            shown(page, "main") if tab != "deck" else page.wait_for_selector("#markdown")
            page.click(f"#tab-{tab}")
        expect(page.locator("#preflight")).to_contain_text(trap)
        assert page.evaluate("window.ran") is None and page.locator("img[src=x]").count() == 0
        assert kinds == {"application/json", "image/png"}
