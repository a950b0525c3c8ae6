"""What the preview and the studio share: the live page, served by the real command, in Chromium."""

import itertools
import shutil
from concurrent.futures import ThreadPoolExecutor, as_completed

import numpy as np
import pytest
from conftest import TITLE, edit, run
from driving import address_of, downloaded, expect_message, files_in, middle, serving, shown
from measure import BLUE, RED, WHITE, difference, extent, saved
from PIL import Image
from playwright.sync_api import expect

COLORED = 'layouts.face.all = { type = "rect", box = "bleed", fill = "{hue}" }' + TITLE
MANY = "name,hue,count\n" + "".join(
    f"Card {n},{'blue' if n == 300 else 'red'},1\n" for n in range(500)
)
both = pytest.mark.parametrize("command", ["preview", "studio"])


def test_guides_sizes_themes_and_pages(page, shelldry):
    with serving("preview", "shelldry") as server:
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(server.address)
        expect(page.locator(".deck figure")).to_have_count(12)
        expect(page.get_by_role("tab")).to_have_text(["Deck", "Cards", "Rules", "Print"])
        plain = shown(page, ".deck")
        page.check("#trim")
        assert extent(shown(page, ".deck"), (255, 0, 255), 1)
        assert difference(plain, shown(page, ".deck"))
        page.click("#tab-print")
        written = (shelldry / "cards-standard-a4.pdf").read_bytes()
        assert downloaded(page) == {"shelldry-standard-cards-a4.pdf": written}
        page.select_option("#size", "round")
        page.select_option("#theme", "ink-saver")
        expect(page.locator('#pages[aria-busy="false"] figure')).to_have_count(6)
        page.wait_for_selector('#pages live-picture[src*="ink-saver"]')
        assert np.asarray(shown(page, "#pages")).mean() > 200
        page.click("#tab-rules")
        expect(page.locator("#pages figure")).to_have_count(2)
        expect(page.locator("textarea")).to_have_count(0)
        assert all(url.removeprefix("blob:").startswith(server.address) for url in requests)


@both
def test_a_download_is_of_the_paper_and_theme_chosen_an_instant_before(page, make, command):
    themes = 'themes.default.colors.own = "red"\nthemes.cold.colors.own = "blue"\n'
    game = make(themes + COLORED, "name,hue\nA,own")
    run("build", game, "--only", "cards", "--paper", "letter", "--theme", "cold", "--out", "cli")
    with serving(command, game) as server:
        page.goto(server.at(tab="print"))
        expect(page.locator("#paper option:checked")).to_have_text("A4")
        page.select_option("#paper", label="Letter")
        page.route("**/api/game?*", lambda route: None)  # The page never hears back.
        page.select_option("#theme", "cold")
        (written,) = files_in("cli").values()
        assert downloaded(page) == {"game-standard-cold-cards-letter.pdf": written}


@both
def test_a_faulty_game_is_not_downloaded(page, make, command):
    game, downloads = make(cards="name,count\nA,1\nB,2\n"), []
    with serving(command, game) as server:
        page.on("download", downloads.append)
        page.goto(server.at(tab="print"))
        expect(page.locator("#preflight")).to_contain_text("No faults")
        for file, old, new, cause in (
            ("cards.csv", "B,2", "B,two", 'the count "two"'),
            ("game.toml", "format = 1", "format = = 1", "game.toml:1"),
        ):
            edit(game / file, old, new)
            with expect_message(page, cause):
                page.click("#download")
            expect(page.locator("#preflight")).to_contain_text(cause)
            expect(page.locator("#preflight")).not_to_contain_text("No faults")
            edit(game / file, new, old)
    assert not downloads


@both
def test_a_mistyped_key_is_told_in_view_however_far_down_or_zoomed(page, make, command):
    with serving(command, game := make(COLORED, MANY)) as server:
        page.goto(server.address)
        page.locator("#front-card-499").scroll_into_view_if_needed()
        for _ in ("scrolled", "zoomed"):
            edit(game / "game.toml", 'box = "safe"', 'bx = "safe"')
            expect(page.locator("#preflight li", has_text="game.toml:7")).to_be_in_viewport(ratio=1)
            edit(game / "game.toml", "bx =", "box =")
            expect(page.locator("#preflight")).to_contain_text("No faults")
            page.locator("#front-card-499, #stage").click()


@both
@pytest.mark.parametrize("heading", ["name", "nameless"])
def test_the_zoomed_card_stays_when_a_row_is_added_above_it(page, make, command, heading):
    game = make(COLORED.removesuffix(TITLE), f"{heading},hue\nA,red\nB,blue\nC,red\n")
    with serving(command, game) as server:
        page.goto(server.address)
        page.locator(".deck button").nth(1).click()
        edit(game / "cards.csv", "A,red", "New,lime\nA,red")
        expect(page.locator("#card option")).to_have_count(4)
        assert middle(shown(page)) == BLUE


@both
def test_a_large_deck_is_drawn_as_it_comes_into_view_and_never_as_another_card(page, make, command):
    with serving(command, game := make(COLORED, MANY)) as server:
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(server.address)
        expect(page.locator(".deck figure")).to_have_count(501)
        page.click("#front-card-0")
        assert middle(shown(page)) == RED
        page.keyboard.press("Escape")
        edit(game / "cards.csv", "Card 7,red", "Card 7,lime")
        page.click("#front-card-300")
        page.wait_for_selector("#stage img")
        assert middle(shown(page)) == BLUE
        assert len([url for url in requests if "/api/picture" in url]) < 100
        page.route("**/api/picture?*", lambda route: None)
        page.keyboard.press("ArrowRight")
        expect(page.locator("#card")).to_have_value("card-301")
        expect(page.locator("#stage img")).to_have_count(0)


@both
@pytest.mark.parametrize("tab", ["print", "rules"])
def test_a_page_enlarges(page, make, command, tab):
    with serving(command, make(files={"rules.md": "# Rules\n\nPlay."})) as server:
        page.goto(server.at(tab=tab))
        small = shown(page, "#pages")
        page.click("#page-1")
        assert shown(page, "#enlarged").width > 1.5 * small.width
        page.keyboard.press("Escape")
        expect(page.locator("#page-1")).to_be_focused()


@both
def test_it_follows_the_sizes_in_the_file(page, make, command):
    with serving(command, game := make('sizes = ["standard"]' + TITLE)) as server:
        page.goto(server.address)
        page.select_option("#size", "tarot")
        page.wait_for_selector('live-picture[src*="tarot"]')
        edit(game / "game.toml", "standard", "round:70mm")
        expect(page.locator("#size")).to_have_value("round-70mm")
        picture = shown(page, ".deck")
        assert abs(picture.width - picture.height) <= 1


@both
def test_many_tabs_all_work(page, make, command):
    with serving(command, game := make(COLORED, "name,hue\nA,red\nB,blue")) as server:
        browser = page.context.browser.new_context()
        tabs = [browser.new_page() for _ in range(8)]
        for tab in tabs:
            tab.bring_to_front()  # A screenshot of a tab behind takes seconds.
            tab.goto(server.address)
            assert middle(shown(tab, ".deck")) == RED
        for size in ("tarot", "mini", "round", "bridge", "square"):
            tabs[1].select_option("#size", size)
            tabs[1].wait_for_selector(f'live-picture[src*="{size}"] img')
        tabs[0].bring_to_front()
        tabs[0].click("#front-b")
        assert middle(shown(tabs[0])) == BLUE
        tabs.pop(0).close()  # It was the one that listened for all.
        edit(game / "cards.csv", "A,red", "Again,red")
        for tab in tabs:
            expect(tab.locator("figcaption").first).to_have_text("Again")
        browser.close()


@both
def test_choices_place_and_focus_are_kept(page, make, command):
    game = make("themes.other = {}\n" + COLORED, MANY)
    with serving(command, game) as server:
        page.goto(server.address)
        page.select_option("#size", "tarot")
        page.check("#safe")
        page.wait_for_selector('live-picture[src*="tarot"]')
        card = page.locator("#front-card-200")
        card.focus()
        page.wait_for_timeout(200)
        edit(game / "cards.csv", "Card 0,", "New,red,1\nCard 0,")
        page.keyboard.press("Tab")
        expect(page.locator(".deck figure")).to_have_count(502)
        expect(page.locator("#front-card-201")).to_be_focused()
        page.reload()
        expect(page.locator("#front-card-201")).to_be_focused()
        expect(card).to_be_in_viewport()
        page.click("#tab-print")
        page.select_option("#paper", "letter")
        page.select_option("#theme", "other")
        page.go_back()
        expect(card).to_be_in_viewport()
        expect(page.locator("#safe")).to_be_checked()
        page.click("#tab-print")
        for choice, value in {"size": "tarot", "theme": "other", "paper": "letter"}.items():
            expect(page.locator(f"#{choice}")).to_have_value(value)


def test_zoom_and_turn_by_keyboard(page, make):
    with serving("preview", make(COLORED, "name,hue\n<b>A</b>,red\nB,blue")) as server:
        page.goto(server.address)
        expect(page.locator("figcaption b").first).to_have_text("<b>A</b>")
        page.focus("#tab-deck")
        page.keyboard.press("ArrowRight")
        expect(page.locator("#grid")).to_contain_text("<b>A</b>")
        page.keyboard.press("ArrowLeft")
        while not page.evaluate("document.activeElement.matches('.deck button')"):
            page.keyboard.press("Tab")
        for key in ("Enter", "ArrowRight"):
            page.keyboard.press(key)
        assert middle(shown(page)) == BLUE
        page.keyboard.press("Space")
        assert middle(shown(page)) == WHITE
        page.keyboard.press("Escape")
        expect(page.locator("#front-b")).to_be_focused()


def test_it_follows_saves_and_keeps_the_last_good_render(page, make):
    art = 'layouts.face.art = { type = "image", src = "a.svg", box = { size = "30mm" } }' + TITLE
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><rect width="1" height="1" fill="red"/></svg>'
    game = make(art, files={"a.svg": svg, "a.png": saved(Image.new("RGB", (400, 400), RED))})
    with serving("preview", game) as server:
        page.goto(server.address)
        picture = page.locator(".deck live-picture").first
        for change, color in (
            (lambda: edit(game / "a.svg", "red", "blue"), BLUE),
            (lambda: edit(game / "game.toml", "a.svg", "a.png"), RED),
            (lambda: (game / "a.png").write_bytes(saved(Image.new("RGB", (400, 400), BLUE))), BLUE),
        ):
            assert middle(shown(page, ".deck")) != color
            source = picture.get_attribute("src")
            change()
            expect(picture).not_to_have_attribute("src", source)
            assert middle(shown(page, ".deck")) == color
        edit(game / "cards.csv", "One", "One\n漢")
        expect(page.locator(".deck figure").nth(1)).to_contain_text("no font has a glyph")
        edit(game / "game.toml", "format = 1", "format = = 1")
        expect(page.locator("#preflight")).to_contain_text("game.toml:1")
        expect(page.locator(".deck figure")).to_have_count(3)
        edit(game / "game.toml", "= = 1", "= 1")
        expect(page.locator("#preflight")).not_to_contain_text("cannot be read")


def test_it_follows_a_folder_that_is_replaced(page, make):
    with serving("preview", game := make()) as server:
        page.goto(server.address)
        expect(page.locator("figcaption").first).to_have_text("One")
        shutil.rmtree(game)
        expect(page.locator("#preflight")).to_contain_text("cannot be read")
        for name in ("Two", "Three"):
            make(cards=f"name\n{name}")
            expect(page.locator("figcaption").first).to_have_text(name)


def test_each_deck_is_shown_in_its_own_shape(page, write):
    decks = 'cards = [{ hue = "red" }]\ndecks.tiles = { cards = [{ hue = "blue" }], sizes = ["hex:50mm"] }\n'
    with serving("preview", write(decks + COLORED.removesuffix(TITLE))) as server:
        page.goto(server.address)
        for id, color, filled in (("card", RED, 1), ("card-2", BLUE, 0.75)):
            image = shown(page, f"#front-{id}")
            card = np.asarray(image.crop(extent(image, color, 1)), int)
            assert (np.abs(card - color).max(axis=2) < 40).mean() == pytest.approx(filled, abs=0.02)
        expect(page.locator("#deck h2")).to_have_text(["Main", "Tiles"])
        assert len({sheet["file"] for sheet in server.read("pages")["pages"]}) == 2


def test_the_game_its_check_and_its_pages(make):
    game = make('sizes = ["round"]' + TITLE, "name,count\nA,2\n漢,1", {"rules.md": "# Rules"})
    with serving("preview", game, "--paper", "letter") as server:
        summary = server.read("game", size="none", theme="none")["game"]
        expected = {"size": "round", "width": 63.5, "height": 63.5, "bleed": 3.175, "safeMargin": 3}
        assert expected.items() <= summary["decks"][0].items()
        glyphs = [each for each in server.read("check")["diagnostics"] if "glyph" in each["code"]]
        assert {card for each in glyphs for card in each["cards"]} == {summary["cards"][1]["id"]}
        paper = server.read("setup")["paper"]
        assert [(p["name"], p["file"]) for p in server.read("pages", paper=paper)["pages"]] == [
            ("Sheet 1 of 1, front", "cards-round-letter.pdf"),
            ("Sheet 1 of 1, back", "cards-round-letter.pdf"),
        ]
        rules = server.read("pages", kind="rules:pdf", paper=paper)["pages"]
        assert {each["file"] for each in rules} == {"rulesheet-letter.pdf"}
        assert server.read("game", size="tarot")["game"]["size"] == "tarot"
        edit(game / "game.toml", "format = 1", "format = = 1")
        state = server.read("game")
        assert "game.toml:1" in state["loadErrors"][0]["place"] and state["game"]["total"] == 3


def test_a_download_shows_its_notes_and_warnings(page, make):
    art = 'layouts.face.art = { type = "image", src = "a.png", box = "safe" }' + TITLE
    cards = "name\nÉpée de légende\n".encode("cp1252")
    game = make(art, cards, {"a.png": saved(Image.new("RGB", (50, 50), RED))})
    with serving("preview", game) as server:
        page.goto(server.at(tab="print"))
        downloaded(page)
        expect(page.locator("#downloaded")).to_contain_text("Downloaded game-standard-cards-a4.pdf")
        expect(page.locator("#downloaded .warning")).to_contain_text("dpi")
        expect(page.locator("#downloaded .note")).to_contain_text("1252")


def page_addresses(server, kind):
    pages = server.read("pages", kind=kind)["pages"]
    return [address_of("page", kind=kind, pixels=1500, **each) for each in pages]


@pytest.mark.slow
@pytest.mark.parametrize("delivered", [1, 3])
def test_it_stops_cleanly_in_the_middle_of_drawing(delivered):
    with ThreadPoolExecutor(6) as pool, serving("preview", "shelldry") as server:
        pending = [pool.submit(server.get, path) for path in page_addresses(server, "cards") * 5]
        for future in itertools.islice(as_completed(pending), delivered):
            assert future.result().startswith(b"\x89PNG")
    assert any(future.exception() for future in pending)


@pytest.mark.slow
def test_requests_at_once_get_what_they_would_one_by_one():
    def everything(workers):
        with ThreadPoolExecutor(workers) as pool, serving("preview", "shelldry") as server:
            paths = [address_of("download", kind=kind) for kind in ("cards", "rules:pdf")]
            paths += page_addresses(server, "rules:pdf")
            paths += [
                address_of("picture", card=card["id"], pixels=pixels)
                for card in server.read("game")["game"]["cards"]
                for pixels in (460, 1400)
            ]
            return list(pool.map(server.get, paths))

    assert everything(8) == everything(1)
