"""Life after an import: other designs, places and colours, pictures, and newer saves."""

import io
import tomllib
from functools import cache
from pathlib import Path

import openpyxl
import pytest
from conftest import edit, printed, run
from open_game import OpenGame, bring_back, changed, files_in
from PIL import Image

from cardgen.core.diagnostics import InputError
from cardgen.editor.loaded.illustration import illustration_of
from cardgen.editor.loaded.picture_names import file_behind
from cardgen.scaffold.designs.catalogue import design_names

HEROES = [
    ["Name", "Clan", "Cost", "Art", "Rules", "Qty"],
    ["Goblin", "Fire", "1", "", "Bites twice.", "2"],
    ["Smith", "Fire", "2", "anvil", "Mends a relic.", "1"],
    ["Apprentice", "Water", "3", "anvil", "Fetches the coal.", "1"],
    ["Ghost", "Water", "4", "skull", "Walks through walls.", "1"],
    ["Nobody", "Water", "5", "", "Does nothing at all.", "1"],
]
EVENTS = [["Title", "What happens"], ["Storm", "Everyone discards."], ["Fair", "Everyone draws."]]


@cache
def png(color):
    data = io.BytesIO()
    picture = Image.merge("RGB", [Image.linear_gradient("L").resize((800, 600))] * 3)
    Image.blend(picture, Image.new("RGB", (800, 600), color), 0.7).save(data, "PNG")
    return data.getvalue()


def workbook(**sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


_IMPORTS = {}


def imported(kind="xlsx", design="prototype"):
    """Open an imported game. An import checks every card, so each is run only once."""
    if (kind, design) not in _IMPORTS:
        _import(kind, design)
        _IMPORTS[kind, design] = files_in("game")
    for name, data in _IMPORTS[kind, design].items():
        Path("game", name).parent.mkdir(parents=True, exist_ok=True)
        Path("game", name).write_bytes(data)
    return OpenGame("game")


def _import(kind, design):
    Path("pictures").mkdir()
    for name, color in {"goblin": "green", "art_anvil": "navy", "art_lamp": "gold"}.items():
        Path(f"pictures/{name}.png").write_bytes(png(color))
    csv = "\n".join(map(",".join, HEROES)).encode()
    Path(f"t.{kind}").write_bytes(csv if kind == "csv" else workbook(Heroes=HEROES, Events=EVENTS))
    run("new", "game", "--table", f"t.{kind}", "--images", "pictures", "--design", design)


def drawn(game, side="front"):
    return {
        c["id"]: game("picture", card=c["id"], side=side, pixels="90") for c in game.game["cards"]
    }


def settings(game):
    return tomllib.loads((game.folder / "game.toml").read_text("utf-8"))


def picture_of(game, id):
    """Return the file that a card shows, or nothing if that is the design's own."""
    view = game.loaded
    source = file_behind(view.game, illustration_of(view, view.cards[id], "front").source)
    return "" if source.startswith(f"art/{settings(game)['design']}-") else Path(source).stem


def picture_layer(game, id):
    key = game.card(id)["key"]
    return {
        "card": key,
        "element": game("side", card=key)["illustration"]["element"],
        "scope": "layout",
    }


def codes(result):
    return [each["code"] for each in result["diagnostics"]]


def text_of(game):
    return " ".join(" ".join(printed(str(game.folder))).split())


@pytest.mark.slow
def test_there_and_back_leaves_no_litter_and_prints_as_before():
    game = imported(design="modern")
    game.edit("add_color", name="blood", value="#800000")
    before, pictures, files = settings(game), drawn(game), files_in("game").keys()
    for design in ("study", "prototype"):
        preview = game("design-picture", design=design, card="goblin", pixels="90")
        game.edit("set_design", design=design)
        assert preview == game("picture", card="goblin", pixels="90") != pictures["goblin"]
        assert not [name for name in files_in("game") if "modern" in name]
    assert not game.problems()
    game.edit("set_design", design="modern")
    assert settings(game) == before and files_in("game").keys() == files
    assert drawn(game) == pictures


def test_an_edited_design_is_undone_and_comes_back_from_the_bin():
    game = imported("csv", "study")
    at = picture_layer(game, "goblin") | {"scope": "card"}
    game.edit("set_settings", at=at, values={"opacity": "50%"})
    pictures, files = drawn(game), files_in("game")
    game.edit("set_design", design="prototype")
    assert not game.problems() and picture_of(game, "goblin") == "goblin"
    game.write("undo")
    assert files_in("game") == files
    game.write("redo")
    bring_back("game", "Study")
    assert drawn(game) == pictures and files_in("game").keys() == files.keys()


def test_a_renamed_and_zoomed_card_keeps_its_picture_in_another_design():
    game = imported("csv")
    game.edit("set_card_cell", card=game.card("goblin")["key"], column="name", text="Imp")
    game.edit("frame", at=picture_layer(game, "imp"), zoom=2, by=(0, 3))
    pictures = drawn(game)
    game.edit("set_design", design="modern")
    assert [picture_of(game, id) for id in ("imp", "smith")] == ["goblin", "art_anvil"]
    zoomed = drawn(game)
    game.edit("unframe", at=picture_layer(game, "imp"))
    assert changed(zoomed, drawn(game)) == ["imp"]
    game.write("undo")
    game.edit("set_design", design="prototype")
    assert drawn(game) == pictures


@pytest.mark.parametrize("starter", ["blank", "adventure"])
def test_a_game_with_no_places_gets_a_design_and_its_own_back(starter):
    game = OpenGame.copy_of(starter)
    first = game.game["cards"][0]
    game.edit("add_deck", name="Coins", size="round:25mm")
    game.edit("add_reference_card", deck=first["deck"], name="Turn", text="Draw, then play.")
    pictures = drawn(game)
    game.edit("set_design", design="prototype")
    assert not game.problems()
    assert first["id"] in changed(pictures, drawn(game))
    bring_back("game", "earlier design")
    assert drawn(game) == pictures


def test_a_column_gets_a_place_and_the_users_changes_stay():
    game = imported("csv")
    edit(Path("game/game.toml"), 'stroke_width = "0.7mm"', 'stroke_width = "1.9mm"')
    game.edit("add_column", table="main/cards", heading="Might")
    game.edit("set_card_cell", card=game.card("smith")["key"], column="might", text="77")
    result = game.edit("set_places", deck="main", uses={"Might": "number", "Cost": ""})
    assert not codes(result) and not game.problems()
    assert "77" in text_of(game) and "{cost}" not in Path("game/game.toml").read_text()
    assert "1.9mm" in Path("game/game.toml").read_text()
    with pytest.raises(InputError, match="room for"):
        game.edit("set_places", deck="main", uses={"Cost": "name"})


def test_places_of_one_deck_leave_the_other_alone():
    game = imported()
    pictures = drawn(game)
    game.edit("set_places", deck="events", uses={"What happens": "flavour"})
    assert changed(pictures, drawn(game)) == ["storm", "fair"] and not game.problems()
    game.edit("set_places", deck="events", uses={"What happens": "text"})
    assert drawn(game) == pictures


def test_an_answer_on_the_back_spares_a_reference_card_and_a_changed_card():
    game = imported("csv")
    game.edit("add_reference_card", deck="main", name="Turn", text="Draw, then play.")
    at = {"card": game.card("ghost")["key"], "element": "/body/head/line/costs/cost"}
    game.edit("set_settings", at=at | {"scope": "card"}, values={"fill": "red"})
    backs = drawn(game, "back")
    game.edit("set_places", deck="main", uses={"Cost": "answer"})
    assert "ghost" in changed(backs, drawn(game, "back")) and not game.problems()
    assert not [name for name in settings(game)["layouts"] if name.startswith("costs")]


def test_another_table_altogether_gets_places_of_its_own():
    game = imported("csv")
    pictures, table = drawn(game), b"Question,Answer\nWhy is it so?,Because.\nWho said?,Nobody.\n"
    game.edit("replace_deck_table", {"quiz.csv": table}, deck="main")
    assert settings(game)["places"]["answer"] == "Answer" and "Who said?" in text_of(game)
    bring_back("game", "earlier cards")
    assert drawn(game) == pictures


def test_a_card_with_no_room_for_a_picture_yet_takes_an_icon():
    game = imported(design="study")
    pictures, offers = drawn(game), game("icon-offers")["offers"]
    [storm] = (each for each in offers if each["name"] == "Storm")
    game.edit("place_icons", icons={storm["card"]: game("icons", words="sun")["icons"][0]["id"]})
    assert changed(pictures, drawn(game)) == ["storm"]
    assert not game.card("goblin").get("lacks") and game.card("nobody")["lacks"]


def test_pictures_that_go_by_a_cards_number_outlast_a_new_or_blank_one():
    Path("p").mkdir()
    Path("p/orc.png").write_bytes(png("red"))
    rows = ["Card ID,Name,Rules", "A-01,Orc,It bites.", "A-02,Elf,It hides.", "A-03,Imp,It nags."]
    Path("t.csv").write_text("\n".join(rows))
    run("new", "game", "--table", "t.csv", "--images", "p", "--design", "prototype")
    game = OpenGame("game")
    game.edit("set_card_cell", card=game.card("orc")["key"], column="Card ID", text="B-09")
    assert picture_of(game, "orc") == "orc"
    game.write("undo")
    game.edit("set_card_cell", card=game.card("imp")["key"], column="Card ID", text="")
    game.edit("place_picture", {"imp.png": png("blue")}, card=game.card("imp")["key"])
    game.edit("set_design", design="study")
    assert [picture_of(game, id) for id in ("orc", "imp")] == ["orc", "imp"]


def test_colours_change_without_the_layouts():
    game = imported()
    layouts, pictures = settings(game)["layouts"], drawn(game)
    game.edit("set_kind_color", deck="heroes", kind="fire", color="#aa00aa")
    assert changed(pictures, drawn(game)) == ["goblin", "smith"]
    game.edit("set_places", deck="heroes", color="Cost")
    assert len({kind["hex"] for kind in game("design")["decks"][0]["kinds"]}) == 5
    game.edit("set_places", deck="heroes", color="")
    assert settings(game)["layouts"] == layouts and not game.problems()
    pictures = drawn(game)
    game.edit("set_kind_color", deck="events", kind="", color="teal")
    assert changed(pictures, drawn(game)) == ["storm", "fair"]


def test_a_newer_save_keeps_the_design_and_the_pictures():
    game = imported()
    layouts, pictures = settings(game)["layouts"], drawn(game)
    heroes = [HEROES[0], ["Imp", *HEROES[1][1:]], *HEROES[2:]]
    heroes += [["Genie", "Air", "6", "lamp", "Grants a wish.", "1"]]
    heroes += [["Comet", "Air", "7", "comet", "Passes by.", "1"]]
    save = workbook(Events=[*EVENTS, ["Flood", "Nobody moves."]], Heroes=heroes)
    game.edit("replace_deck_table", {"v2.xlsx": save}, deck="events")
    assert Path("game/cards.xlsx").read_bytes() == save and game.card("flood")
    shown = [picture_of(game, id) for id in ("imp", "genie", "comet")]
    assert shown == ["goblin", "art_lamp", "comet"]
    assert len({kind["color"] for kind in game("design")["decks"][0]["kinds"]}) == 3
    assert settings(game)["layouts"] == layouts and not game.problems()
    bring_back("game", "earlier save")
    assert drawn(game) == pictures


def test_a_newer_save_with_other_columns_and_sheets():
    game = imported()
    headings = ["Hero", "Tribe", "Art", "Rules", "Amount", "Color"]
    heroes = [headings, *([*row[:2], *row[3:], "Dusk"] for row in HEROES[1:])]
    save = workbook(People=heroes, Loot=[["Name", "Gold"], ["Ring", "3"], ["Crown", "9"]])
    result = game.edit("replace_deck_table", {"v2.xlsx": save}, deck="heroes")
    told = {"save-sheet-gone", "save-columns-gone", "save-new-columns", "save-new-sheets"}
    assert told < set(codes(result)) and not game.problems()
    assert game.card("goblin")["count"] == 2 and game.card("storm")
    assert picture_of(game, "goblin") == "goblin" and game("design")["decks"][0]["color"] == "Tribe"
    game.edit("add_sheet_deck", deck="heroes", sheet="Loot")
    assert "Crown" in text_of(game) and not game.problems()


def test_the_design_catches_up_with_a_file_that_was_saved_over():
    game = imported()
    assert not game("design")["isBehind"]
    heroes = [[*row[:2], *row[3:]] for row in HEROES] + [["Genie", "Air", "lamp", "Wish.", "1"]]
    Path("game/cards.xlsx").write_bytes(workbook(Heroes=heroes, Events=EVENTS))
    assert game.card("genie") and game.problems() and game("design")["isBehind"]
    game.edit("catch_up")
    assert not game.problems() and not game("design")["isBehind"]
    assert picture_of(game, "genie") == "art_lamp"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "design"), list(zip(["csv", "xlsx"] * 3, design_names(), strict=False))
)
def test_a_dropped_file_is_only_that_cards_picture(kind, design):
    game = imported(kind, design)
    pictures = drawn(game)
    keys = {id: game.card(id)["key"] for id in ("smith", "ghost", "nobody")}
    for key in keys.values():
        game.edit("place_picture", {"mine.png": png("red")}, card=key)
    assert changed(pictures, drawn(game)) == list(keys)
    for key in keys.values():
        game.edit("remove_picture", card=key)
    assert drawn(game) == pictures


def test_many_dropped_files_are_matched_as_an_import_does():
    game = imported()
    files = {"pictures/03_Nobody_final.png": png("red"), "pictures/icon-anvil.png": png("pink")}
    game.edit("place_pictures", files)
    shown = [picture_of(game, id) for id in ("nobody", "smith", "apprentice", "goblin")]
    assert shown == ["03-nobody-final", "icon-anvil", "icon-anvil", "goblin"]


def test_a_new_deck_of_cards_has_the_games_design():
    game = imported(design="study")
    pictures = drawn(game)
    game.edit("add_deck", name="Quests", size="tarot")
    assert game("design")["decks"][2]["uses"]["text"] == "text" and not game.problems()
    assert not changed(pictures, drawn(game))
    game.edit("set_design", design="prototype")
    assert "study" not in Path("game/game.toml").read_text()
