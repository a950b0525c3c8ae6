"""In Chromium, an edit of an element or a hand reaches the one that the user saw."""

import tomllib

from conftest import TITLE, run
from driving import expect_message, on_card, serving, shown
from measure import extent, render, side, text_of
from playwright.sync_api import expect

PANEL = '[layouts.face.panel]\ntype = "rect"\nbox = ["8mm", "10%", "100% - 30mm", "12mm"]\n'
PANEL += 'fill = "black"\n'


def layouts(game):
    return tomllib.loads((game / "game.toml").read_text("utf-8"))["layouts"]


def test_a_fixed_text_edited_in_german_changes_the_german(page, make):
    toml = """[layouts.face.cost]\ntype = "text"\ntext = "Costs {cost}"\nbox = "safe"
[languages.de]\ntexts = { "Costs {cost}" = "Kostet {cost}" }"""
    game = make(toml, "name,cost\nOne,3\n")
    with serving("studio", game) as server:
        page.goto(server.at(tab="layout", element="/cost"))
        page.select_option("#language", label="German")
        expect(page.locator("#setting-text")).to_have_value("Kostet {cost}")
        page.click("#setting-text")
        page.keyboard.press("Control+a")
        page.keyboard.type("Preis {cost}")
        with expect_message(page, "Changed the translation"):
            page.keyboard.press("Enter")
        expect(page.locator("#setting-text")).to_have_value("Preis {cost}")
    for options, words in (((), "Costs 3"), (("--language", "de"), "Preis 3")):
        run("build", game, "--only", "cards", "--out", words, *options)
        assert words in text_of(f"{words}/cards-standard-a4.pdf")


def test_position_from_corner_to_centre_is_the_same_rectangle(page, make):
    game = make(PANEL)
    before = extent(render(side(game)), (0, 0, 0), 4)
    with serving("studio", game) as server:
        page.goto(server.at(tab="layout", element="/panel"))
        with expect_message(page, "by its centre"):
            page.select_option("#setting-box-kind", label="by its centre")
        assert "center" in layouts(game)["face"]["panel"]["box"]
        assert extent(render(side(game)), (0, 0, 0), 4) == before
        with expect_message(page, "by its corner"):
            page.select_option("#setting-box-kind", label="by its corner")
    assert layouts(game)["face"]["panel"]["box"] == ["8mm", "10%", "100% - 30mm", "12mm"]


def test_a_held_delete_key_deletes_one_element_and_the_bin_has_it(page, make):
    groups = """
[layouts.face]
top = { type = "group", box = [0, 0, "100%", "50%"], mark = { type = "rect", fill = "red" } }
foot = { type = "group", box = [0, "50%", "100%", "50%"], mark = { type = "rect", fill = "blue" } }
"""
    game = make(groups)
    before = render(side(game))
    with serving("studio", game) as server:
        page.goto(server.at(tab="layout"))
        shown(page)
        page.wait_for_selector(".layer")
        page.mouse.click(*on_card(page, 30, 20))
        expect(page.locator("#inspector h3")).to_have_text("mark")
        message = page.locator("#message", has_text="Deleted")
        while not message.count():
            page.keyboard.down("Delete")
        page.keyboard.up("Delete")
        assert ["mark" in group for group in layouts(game)["face"].values()] == [False, True]
        page.click("#open-bin")
        with expect_message(page, "Brought back"):
            page.get_by_role("button", name="Bring back: The layer “mark”").click()
    assert render(side(game)) == before


def test_a_hand_is_moved_by_what_it_is_and_not_by_its_rank(page, make):
    hands = (
        f'{{ name = "{n} alike", groups = [{{ cards = {n}, same = ["name"] }}] }}' for n in "234"
    )
    ranking = f'[ranking]\ncards = 4\nhands = [{{ name = "None" }}, {", ".join(hands)}]\n'
    game = make(TITLE + ranking, "name,count\nA,4\nB,4\nC,4\nD,4\n")

    def order():
        return [hand["name"][0] for hand in run("odds", game, "--json").json["hands"]]

    with serving("studio", game) as server:
        page.goto(server.at(tab="rules", part="hands"))
        higher = page.get_by_role("button", name="Rank 2 alike higher")
        higher.hover()
        # A slow double click, whose second half finds another hand under the pointer.
        with expect_message(page, "Ranked “2 alike” higher"):
            page.mouse.down()
            page.mouse.up()
        page.mouse.down(click_count=2)
        page.mouse.up(click_count=2)
        # Two presses that are both made before either is answered.
        held = []
        page.route("**/edit/game?*", lambda route: held.append(route), times=1)
        with page.expect_request("**/edit/game?*"):
            page.get_by_role("button", name="Rank 4 alike lower").press("Enter")
        page.keyboard.press("Enter")
        held[0].continue_()
        expect(page.locator("#hands strong")).to_have_text(
            ["2 alike", "3 alike", "4 alike", "None"]
        )
    assert order() == ["N", "4", "3", "2"]
