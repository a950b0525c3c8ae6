"""Five untidy tables each give a deck with no fault, from the command line."""

import tomllib
from pathlib import Path

import pytest
from conftest import printed, problems, run
from measure import text_of
from untidy_tables import write_tables

from cardgen.scaffold.designs.catalogue import design_names


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    return write_tables(tmp_path_factory.mktemp("tables"))


def made(table, *options):
    """What the command says, the game file, and the words on each copy. Any warning fails."""
    result = run("new", "game", *table.options, *options)
    assert "warning" not in result.err
    game = tomllib.loads(Path("game/game.toml").read_text(encoding="utf-8"))
    return result, game, [card.casefold() for card in printed("game")]


def card_with(cards, *parts):
    return next(card for card in cards if all(part in card for part in parts))


def lacks(cards, *parts):
    return [part for part in parts if part in " ".join(cards)] == []


def test_a_trading_card_game(tables):
    result, game, cards = made(tables["trading"])
    assert len(cards) == 29 and game["design"] == "fantasy"
    card_with(cards, "cinder drake", "creature", "unique", "sleeps in chimneys", "emb-001")
    assert "unique" not in card_with(cards, "sprout")
    assert lacks(cards, "snark", "gameicon", "anvil", "thicket", "n/a", "friday", "power", "total")
    assert game["art"]["anvil"] == "art/art_anvil.svg"
    assert game["art"]["iron-sword-picture"] == "art/012-IronSword_final.PNG"
    assert "credit" in game["art"]["skull"]
    assert "not printed  Power level, Art done, Notes" in result.out
    assert "8 have a picture, and 2 an icon. These have none: Wild Growth." in result.out
    assert "art_logo.png" in result.err and Path("game/art/art_logo.png").is_file()
    assert Path("game/cards.xlsx").read_bytes() == tables["trading"].file.read_bytes()


def test_a_deck_builder(tables):
    result, game, cards = made(tables["builder"], "--icons")
    assert len(cards) == 28 and game["places"]["cost"] == ["Wood", "Stone", "Gold", "Food"]
    assert "not printed  Verb, Amount, What, Total cost, VP per cost, Tweak, Status" in result.out
    assert "0" not in card_with(cards, "quarry", "wood", "food", "gain 2 stone.").split()
    assert {"victory-points-icon", "town-hall-picture"} <= game["art"].keys()
    assert lacks(cards, "wip", "tested", "townhall")


def test_a_party_game(tables):
    _, game, cards = made(tables["party"])
    assert len(cards) == 10 and game["design"] == "party"
    card_with(cards, "which of us would a café name a sandwich after?", "vote")
    assert [*game["defaults_by"]["Category"]] == ["Vote", "Dare", "Fill in", "Confess"]
    assert lacks(cards, "playtest", "master list", "prompt")


def test_flash_cards(tables):
    _, game, cards = made(tables["flash"])
    assert len(cards) == 8 and (game["design"], game["sizes"]) == ("study", ["standard-landscape"])
    card_with(cards, "osmosis", "hint: think of a raisin")
    assert "hint" not in card_with(cards, "xylem") and lacks(cards, "2026", "membrane")
    assert sum("membrane" in text_of(back) for back in Path("printed/backs").iterdir()) == 1


def test_a_workbook_of_three_decks(tables):
    result, game, cards = made(tables["expedition"])
    assert len(cards) == 23 and game["design"] == "scifi"
    assert [deck["sheet"] for deck in game["decks"].values()] == ["Ships", "Crew", "Events"]
    assert len({deck["back"] for deck in game["decks"].values()}) == 3
    assert 'cards: "Notes", "Classes", "Sheet5", "First try", "Sheet7"' in result.out
    card_with(cards, "pilot", "once per game: dodge an attack.")
    assert "passive" not in card_with(cards, "navigator", "warp") and lacks(cards, ".png")
    assert game["art"]["ion-lance-picture"] == "art/ships/03_IonLance.png"


@pytest.mark.parametrize("design", design_names())
def test_each_design_is_listed_and_starts_a_game_with_no_fault(design):
    assert f"  {design} " in run("list").out.partition("\nDesigns\n")[2]
    run("new", "game", "--design", design)
    assert problems("game") == []
    assert tomllib.loads(Path("game/game.toml").read_text(encoding="utf-8"))["design"] == design


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--table", "t.csv", "--design", "fantsy"], "fantsy"),
        (["--table", "t.csv", "--images", "t.csv"], "not a folder"),
        (["--table", "t.csv", "--from", "duel"], "either --from"),
        (["--icons"], "--table"),
    ],
)
def test_a_wrong_option_writes_nothing(options, cause):
    Path("t.csv").write_text("Name\nAxe\n", encoding="utf-8")
    assert cause in run("new", "game", *options, status=2).err and not Path("game").exists()
