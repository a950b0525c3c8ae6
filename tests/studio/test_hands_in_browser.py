"""A ranking is made from nothing, and hands are dealt, in a real browser."""

import re
import tomllib
from math import comb
from pathlib import Path

from conftest import TITLE, run
from driving import expect_message, serving, type_into
from playwright.sync_api import expect

CARDS = "name,suit,value\nJoker,,\n" + "".join(
    f"{value} of {suit},{suit},{value}\n" for suit in ("suns", "moons") for value in range(1, 7)
)
# Whether a point just inside each card's top left corner is uncovered, and within the window.
CORNERS_SHOW = """() => [...document.querySelectorAll(".held .card")].map((card) => {
  const probe = card.appendChild(document.createElement("i"));
  probe.style.cssText = "inset: 14% auto auto 18%; width: 0; height: 0";
  const { x, y } = probe.getBoundingClientRect();
  probe.remove();
  return card.contains(document.elementFromPoint(x, y));
})"""


def choose(page, opener, words):
    page.click(opener)
    page.get_by_role("menuitem", name=words).click()


def test_a_ranking_is_made_in_plain_words_while_its_odds_wait(page, make):
    game, held = make(TITLE, CARDS), []
    with serving("studio", game) as server:
        page.route("**/api/odds?*", lambda route: held.append(route))
        page.goto(server.at(tab="rules", part="hands"))
        page.click("#hand-starts >> text=High total")
        expect(page.locator("#hand-name")).to_be_focused()
        # Each of these is done before the one before it is saved.
        page.fill("#hand-name", "Twelve")
        page.fill("#hand-groups-0-sum-value-at_least", "12")
        page.click("#hand-forms")
        page.select_option("#hand-forms-0-groups-0-cards", "2")
        page.select_option("#hand-forms-1-groups-0-sum-value-kind", "between")
        with expect_message(page, "is not a number"):
            type_into(page, "#hand-forms-1-groups-0-sum-value-at_least", "many")
        type_into(page, "#hand-forms-1-groups-0-sum-value-at_least", "13")
        choose(page, "#hand-forms-1-groups-0-add", "in a run by")
        expect(page.locator("#hands li").first).to_contain_text(
            "2 cards whose value adds up to at least 12. Or 5 cards in a run by value, "
            "whose value adds up to between 13 and 13."
        )
        page.unroute("**/api/odds?*")
        page.select_option("#setting-ranking-cards", "2")
        expect(page.locator("#hands .odds").first).to_contain_text(f"1 in {comb(13, 2)}")
        page.select_option("#wild", "name")
        expect(page.locator("#hands .odds").first).to_contain_text(f"1 in {comb(13, 2) // 3}")
        expect(page.locator("#hands .card-row").first).to_have_attribute(
            "aria-label", "6 of suns and 6 of moons"
        )
        page.click("#setting-showdown")
        with expect_message(page, "Changed the tie-breaks"):
            choose(page, "#add-tie", "The higher cards win")
    assert held and run("odds", game, "--json").json["hands"][1]["name"] == "Twelve"
    ties = tomllib.loads((game / "game.toml").read_text("utf-8"))["showdown"]["ties"]
    assert ties == [{"rule": "high-cards", "column": "value"}]


def test_the_preview_deals_a_fan_whose_corners_show_on_a_phone(page):
    page.set_viewport_size({"width": 390, "height": 800})
    with serving("preview", "poker") as server:
        page.goto(server.at(tab="rules", part="deal", players="1", shuffle="a"))
        fan, cards = page.locator(".fanned"), page.locator(".held")
        expect(page.locator(".seat small")).to_contain_text("Its odds are 1 in")
        first = fan.get_attribute("aria-label").replace(" and", ",")
        for _ in range(3):
            page.click("#draw")
        expect(cards).to_have_count(8)
        expect(fan).to_have_attribute("aria-label", re.compile(f"^{first}, "))
        assert page.evaluate(CORNERS_SHOW) == [True] * 8
        page.click("#deal-again")
        expect(cards).to_have_count(5)
        page.select_option("#players", "3")
        expect(cards).to_have_count(15)
        expect(page.locator("#verdict")).to_contain_text(re.compile("wins|share"))
        page.click("#Part-hands")
        expect(page.locator("#hands li").first).to_contain_text("1 in 649,740")
        expect(page.locator("main :is(input, select, .hand-row button)")).to_have_count(0)


def test_two_jokers_are_made_wild_and_a_hand_goes_to_either_end(page):
    run("new", "game", "--from", "poker")
    with Path("game/cards.csv").open("a", encoding="utf-8") as table:
        table.write("Red Joker,,Joker,,\nBlack Joker,,Joker,,\n")
    hint, names = page.locator("section", has=page.locator("#hands")), page.locator("#hands strong")
    with serving("studio", Path("game")) as server:
        page.goto(server.at(tab="cards"))
        page.click("#preflight >> text=Show where")
        expect(page.locator("#wild")).to_be_in_viewport()
        page.select_option("#wild", "name")
        type_into(page, "#wild-0-value-0", "Red Joker, black joker")
        expect(page.locator("#wild-0-test")).to_have_value("one_of")
        expect(page.locator("#wild-0-value-1")).to_have_value("black joker")

        # The second name is begun before the first is saved, and ended after.
        held = []
        page.route("**/edit/game?*", lambda route: held.append(route))
        page.fill("#wild-0-value-0", "2 of clubs")
        with page.expect_request("**/edit/game?*"):
            page.fill("#wild-0-value-1", "Red Joker")
        page.unroute("**/edit/game?*")
        expect(hint).to_contain_text("its name is 2 of clubs or black joker")
        page.press("#wild-0-value-1", "Enter")
        expect(hint).to_contain_text("its name is 2 of clubs or Red Joker")

        choose(page, "[aria-label='More for Flush']", "Rank it highest")
        expect(names.first).to_have_text("Flush")
        choose(page, "[aria-label='More for Flush']", "Rank it lowest")
        expect(names.nth(-2)).to_have_text("Flush")
