"""Shelldry's rulesheet stays true as its hands and metals are moved, added and removed."""

import csv
import html
import random
import re
from pathlib import Path

import pytest
from conftest import answers_of, problems, run

pytestmark = pytest.mark.slow

LAYOUTS = Path(__file__).resolve().parents[2] / "layouts"
REALM_HAND = "Four different metals of one realm"
NEW_HANDS = [
    'name = "Two alloys"\ngroups = [{ cards = 2, where.kind = "alloy", differ = ["name"] }]\n',
    'name = "All outward"\ngroups = [{ cards = 4, where.reach = "external" }]\n',
    'name = "A rare one"\nforms = [{ groups = [{ cards = 1, where.name = "Gold" }] }, '
    '{ groups = [{ cards = 3, same = ["pair"] }] }]\n',
]
NEW_PAIRS = [("Lead", "Solder"), ("Nickel", "Invar")]


def change_hands(lots, is_wild):
    file, heading = Path("game/game.toml"), "[[ranking.hands]]\n"
    before, _, showdown = file.read_text("utf-8").partition("[showdown]")
    start, lowest, *hands = before.split(heading)
    hands = lots.sample(hands, lots.randint(7, 10)) + lots.sample(NEW_HANDS, lots.randint(0, 2))
    start += 'wild = { name = "Joker" }\n' * is_wild
    hands = heading.join([start, lowest, *lots.sample(hands, len(hands))])
    file.write_text(f"{hands}[showdown]{showdown}", "utf-8")


def change_metals(lots, is_wild):
    """Return the new rows. Gold and atium stay, since the tie-breaks name them."""
    with Path("game/cards.csv").open(encoding="utf-8", newline="") as file:
        rows = list(reader := csv.DictReader(file))
    rows = lots.sample(rows[:8], lots.randint(6, 8)) + rows[8:] + [{"name": "Joker"}] * is_wild
    for pair, realm in zip(NEW_PAIRS[: lots.randint(0, 2)], ("physical", "mental"), strict=False):
        alike = {"count": 4, "realm": realm, "pair": pair[0], "reach": "internal"}
        kinds = zip(pair, pair[::-1], ("metal", "alloy"), strict=True)
        rows += [
            alike | {"name": name, "partner": other, "kind": kind} for name, other, kind in kinds
        ]
    with Path("game/cards.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, reader.fieldnames)
        writer.writeheader()
        writer.writerows(rows)
    return rows


def rules_text():
    run("rules", "game", "--format", "html", "--out", "out")
    page = re.sub(
        "<(svg|style).*?</\\1>", " ", Path("out/rulesheet.html").read_text("utf-8"), flags=re.S
    )
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page)).split())


def in_words(names):
    return f"{', '.join(names[:-1])} and {names[-1]}"


@pytest.mark.parametrize("seed", range(16))
def test_every_rank_count_and_list_follows(seed):
    lots, is_wild = random.Random(seed), seed % 4 == 0
    run("new", "game", "--from", "shelldry")
    change_hands(lots, is_wild)
    rows = change_metals(lots, is_wild)
    assert problems("game") == []
    text, answers = rules_text(), answers_of("game")
    ranks = {hand.name.casefold(): rank for rank, hand in enumerate(answers.hands)}

    named = re.findall(r"(?:counts as|wins with|tie with) (.*?) \(rank (\d+)\)", text)
    assert len(named) >= 2 and all(ranks[name.casefold()] == int(rank) for name, rank in named)
    denied = re.findall(r"Not rank (\d+)\. This counts as .*? \(rank (\d+)\)", text)
    shown = [
        name for name in ("A pair, plus two of a kind", REALM_HAND) if name.casefold() in ranks
    ]
    shown = [ranks[name.casefold()] for name in shown]
    shown = [rank for rank in shown if answers.odds.hands[rank].deals]
    assert [int(rank) for rank, _ in denied] == shown and all(a != b for a, b in denied)
    realm_rank = ranks.get(REALM_HAND.casefold())
    assert re.findall(r"Rank (\d+) needs", text) == [str(realm_rank)] * (realm_rank in shown)

    for realm in ("physical", "mental"):
        names = in_words([row["name"] for row in rows if row.get("realm") == realm])
        assert text.count(f"{realm} ({names})") == 1 + (realm_rank in shown)
    assert f"There are {sum(int(row.get('count', 1)) for row in rows)} cards" in text
    gone = {"iron", "steel", "tin", "pewter", "zinc", "brass", "copper", "bronze"}
    gone -= {row["name"].casefold() for row in rows}
    assert gone.isdisjoint(re.findall(r"\w+", text.casefold()))
    assert ("Show gold and atium" in text) == ("gold and atium" in ranks)
    assert ("Joker is wild" in text) == is_wild
    assert " tie with " in text.partition("Still tied?")[2]


@pytest.mark.parametrize("game", ["shelldry", "poker", "duel"])
def test_no_card_rank_or_count_of_cards_is_fixed_text(game):
    markdown = (LAYOUTS / game / "rules.md").read_text("utf-8")
    prose = re.sub(r"\{\{.*?\}\}|^:::.*|^\*Hearts are trump here.*", "", markdown, flags=re.M)
    names = "|".join(re.escape(card.name) for card in answers_of(game).cards)
    assert re.findall(rf"(?i)\b(?:{names}|rank \d+|\d+ cards)\b", prose) == []
