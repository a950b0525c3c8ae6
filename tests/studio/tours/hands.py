"""Starting a ranking, a game with every setting of the rules engine, and trial deals."""

from pathlib import Path

from conftest import run

RULES = """
[decks.coins]
cards = [{ name = "Penny", count = 9, cost = 1, picture = "art/night.svg", text = "" }]
sizes = ["round"]

[[ranking.hands]]
name = "Mixed"
same = ["picture"]
differ = ["name"]

[[ranking.hands.forms]]
groups = [{ cards = 2, same = ["cost"], differ = ["text"], run = "cost" }, { cards = 1 }]
same = ["text"]
differ = ["cost"]

[[ranking.hands.forms]]
groups = [{ cards = 2, where.name = "Lighthouse", sum.cost = { at_least = 3, at_most = 9 } }]

[[ranking.hands]]
name = "Pair"
groups = [{ cards = 2, same = ["name"] }]

[ranking]
deck = "main"
cards = 3
order.cost = [1, 2, 3, 4, 5]

[showdown]
players = [2, 3]
ties = [{ rule = "high-cards", column = "cost" }, { rule = "holder-wins", card = "lighthouse" }]

[tricks]
suit = "name"
number = "cost"
hand = 1
"""


def tour(page, visit):
    visit("duel", tab="rules", part="hands")
    page.wait_for_selector("#hand-starts")
    yield "no hands yet"
    page.click("#hand-starts >> text=Two pair")
    page.wait_for_selector("#hands[aria-busy=false] .hand-editor")
    yield "a first hand"
    page.click("#Part-deal")
    page.wait_for_selector("text=Its odds are")
    yield "a hand as it is held"

    run("new", str(game := Path("hands-all")), "--from", "blank")
    with (game / "game.toml").open("a", encoding="utf-8") as file:
        file.write(RULES)
    visit(game, tab="rules", part="hands", hand="Mixed")
    page.wait_for_selector("#hands[aria-busy=false] .hand-editor")
    yield "a hand with every setting"
    page.locator("#more-tricks").scroll_into_view_if_needed()
    yield "ties and tricks"
    page.click("#Part-deal")
    page.wait_for_selector(".seat.winner")
    yield "a showdown"
    page.select_option("#dealt-deck", "coins")
    page.wait_for_selector("figcaption >> text=Penny")
    yield "round cards"
