"""A dropped picture changes what it was dropped on, and what it replaced can be had back."""

import shutil
import unicodedata
from pathlib import Path

import pytest
from conftest import edit, problems
from measure import halves, saved
from open_game import OpenGame, changed, files_in
from PIL import Image

from cardgen.api.requests import Listener
from cardgen.core.diagnostics import InputError
from cardgen.host.local import THIS_COMPUTER
from cardgen.scaffold.new_game import new_from_table

FORMATS = Path(__file__).parents[1] / "formats" / "1"
PHOTO = saved(halves((400, 300)))
IMAGE = '[layouts.face.a]\ntype = "image"\nbox = "safe"\nfit = "cover"\n'


def plain(color, size=(250, 350)):
    return saved(Image.new("RGB", size, color))


class Studio(OpenGame):
    """Drops and frames pictures, on cards that are named by their ids."""

    @property
    def keys(self):
        return {card["id"]: card["key"] for card in self("game")["game"]["cards"]}

    def drop(self, card, data=PHOTO, name="photo.png"):
        return self.edit("place_picture", {name: data}, card=self.keys[card])

    def drop_back(self, card, scope, data, name="photo.png"):
        at = {"card": self.keys[card], "side": "back", "scope": scope}
        return self.edit("replace_back", {name: data}, at=at)

    def drop_all(self, files, name="place_pictures"):
        reply = self.edit(name, {f"pictures/{path}": data for path, data in files.items()})
        return " ".join(each["text"] for each in reply["diagnostics"])

    def illustration(self, card, side="front"):
        self("game")  # This looks for another editor's changes.
        found = self("side", card=card, side=side)
        if not found["illustration"]:
            return None
        layer = next(e for e in found["elements"] if e["id"] == found["illustration"]["element"])
        return {"element": layer["id"], **next(iter(layer["pictures"]), {})}

    def frame(self, card, zoom=2, by=(5, 5), side="front"):
        at = {
            "card": self.keys[card],
            "side": side,
            "element": self.illustration(card, side)["element"],
        }
        return self.edit("frame", at=at, zoom=zoom, by=by)

    def bring_back(self, words):
        item = next(item for item in self("bin") if words in item["label"])
        return self.write("bring-back", item=item["id"])

    def drawn(self, side="front", cards=None):
        return {c: self("picture", card=c, side=side, pixels="64") for c in cards or self.keys}


def stored(name):
    return Studio(shutil.copytree(FORMATS / name, "game"))


# For each game and view, a card of each kind, and the picture that is its illustration.
KINDS = [
    ("shelldry", {}, {"iron": "iron-scene", "brass": "brass-scene", "gold": "gold-scene", "reference": None}),
    ("shelldry", {"size": "round"}, {"steel": "steel-scene", "reference": None}),
    ("shelldry", {"theme": "light"}, {"iron": None}),
    ("shelldry", {"size": "round", "theme": "ink-saver"}, {"atium": None}),
    ("duel", {}, {"ace-of-spades": None, "7-of-hearts": None}),
    ("duel", {"size": "round"}, {"ace-of-spades": None}),
    ("poker", {}, {"king-of-clubs": None, "ace-of-spades": None}),
    ("adventure", {}, {"axe": "art/items.svg#axe", "wispwater": "art/lands.svg#fen", "forest": "art/lands.svg#forest"}),
    ("adventure", {"theme": "ink-saver", "language": "de"}, {"axe": "art/items.svg#axe", "wispwater": None}),
    ("blank", {}, {"high-pass": "art/mountains.svg"}),
]  # fmt: skip


@pytest.mark.slow
@pytest.mark.parametrize(("game", "view", "kinds"), KINDS, ids=lambda value: str(value)[:30])
def test_a_drop_on_each_kind_of_card_changes_no_other(game, view, kinds):
    studio = Studio.copy_of(game, **view)
    assert {c: (studio.illustration(c) or {}).get("source") for c in kinds} == kinds
    # The cards that are dropped on, and others from all through the game.
    cards = [
        *kinds,
        *(card for card in list(studio.keys)[1 :: len(studio.keys) // 12 + 1] if card not in kinds),
    ]
    before, backs = studio.drawn(cards=cards), studio.drawn("back", cards[:2])
    for card in kinds:
        studio.drop(card)
        after = studio.drawn(cards=cards)
        assert changed(before, after) == [card]
        assert studio.illustration(card)["file"] == "art/photo.png"
        before = after
    studio.frame(card)
    assert changed(before, studio.drawn(cards=cards)) == [card]
    assert studio.drawn("back", cards[:2]) == backs


@pytest.mark.slow
@pytest.mark.parametrize("name", ["shelldry", "studio-shelldry", "images", "studio-spreadsheet"])
def test_a_drop_on_a_game_of_the_last_release_changes_one_card(name):
    studio = stored(name)
    before = studio.drawn()
    studio.drop(card := list(before)[1])
    assert changed(before, studio.drawn()) == [card]


@pytest.mark.parametrize("cell", ["", "bow.png", "bow"])
def test_a_game_made_from_a_table_takes_a_picture_on_any_card(cell):
    Path("pictures").mkdir()
    Path("pictures/bow.png").write_bytes(plain("blue"))
    Path("t.csv").write_text(
        f"Name,Picture,Text\nAxe,,Chop.\nBow,{cell},Shoot.\nCap,{cell},Wear.\n"
    )
    studio = Studio(made_from_table())
    for card in ("axe", "bow"):
        before = studio.drawn()
        studio.drop(card)
        assert changed(before, studio.drawn()) == [card]
        assert studio.illustration(card)["file"] == "art/photo.png"
    assert "-for-" not in Path("game/game.toml").read_text("utf-8")


def made_from_table():
    place = THIS_COMPUTER.path
    new_from_table(place("game"), place("t.csv"), place("pictures"), None, Listener())
    return "game"


@pytest.mark.parametrize("size", ["standard", "round"])
@pytest.mark.parametrize("round_face", ["", 'round = "disc"', 'round.title.box = "safe"'])
def test_an_added_picture_is_on_the_card_in_every_shape(make, size, round_face):
    text = 'title = { type = "text", text = "{name}" }'
    game = make(f"[layouts.face]\n{text}\n{round_face}\n[layouts.disc]\n{text}", "name\nA\nB\n")
    studios = {each: Studio(game, size=each) for each in ("standard", "round")}
    for name in ("first.png", "second.png"):
        studios[size].drop("a", name=name)
        for studio in studios.values():
            assert studio.illustration("a")["file"] == f"art/{name}"
            assert not studio.illustration("b")
    studios[size].frame("a")
    assert (game / "game.toml").read_text().count("zoom") == 1


def test_a_picture_that_is_added_to_one_shape_does_not_cover_that_of_another(make):
    layout = 'sizes = ["standard", "round"]\nlayouts.face.round.a.when = false\n'
    layout += 'layouts.face.a = { type = "image", src = "{art}" }'
    game = make(layout, "name,art\nA,a.png\nB,\n", {"a.png": plain("red")})
    before = Studio(game).drawn()
    Studio(game, size="round").drop("a")
    assert Studio(game, size="round").illustration("a")["file"] == "art/photo.png"
    assert Studio(game).drawn() == before


def test_a_frame_and_an_icon_are_no_illustration(make):
    frame = '[layouts.face.frame]\ntype = "image"\nsrc = "a.png"\nbox = "bleed"\n'
    icon = '[layouts.face.icon]\ntype = "image"\nsrc = "{icon}"\nbox = { size = "8mm" }\n'
    studio = Studio(make(frame + icon, "name,icon\nOne,a.png\nTwo,\n", {"a.png": plain("red")}))
    assert studio.illustration("one") is None


def test_a_card_that_cannot_differ_from_others_is_refused():
    studio = Studio.copy_of("adventure")
    before = files_in("game")
    with pytest.raises(InputError, match="single row"):
        studio.drop("1-wood")
    assert files_in("game") == before


FRAMED = {
    "cells": ('src = "{art}"\nzoom = "{zoom}"', "a.png"),
    "new columns": ('src = "{art}"', "a.png"),
    "shared layout": ('src = "{art}"\nzoom = 3\nfocus = ["0%", "0%"]\npan = ["1mm", "0"]', "a.png"),
    "named art": ('src = "{id}-art"\nzoom = 3\n[art]\none-art = "a.png"\ntwo-art = "a.png"', ""),
    "own layout": ('src = "{art}.png"\nzoom = 3', "a"),
    "whole card": ('src = "{art}"', "a.png"),
}


@pytest.mark.parametrize("kind", FRAMED)
def test_a_new_picture_is_framed_afresh_and_the_old_comes_back_as_it_was(make, kind):
    settings, cell = FRAMED[kind]
    image = IMAGE.replace("cover", "card") if kind == "whole card" else IMAGE
    cards = f"name,art,zoom\nOne,{cell},2\nTwo,{cell},2\n"
    studio = Studio(make(image + settings, cards, {"a.png": saved(halves((300, 200)))}))
    studio.frame("one", 1.5)
    framed = studio.drawn()
    studio.drop("one")
    assert changed(framed, studio.drawn()) == ["one"]
    fresh = Studio(make(image + 'src = "a.png"', files={"a.png": PHOTO}, name="fresh"))
    assert studio.drawn()["one"] == fresh.drawn()["one"]
    studio.frame("one", 4, (-9, 0))
    assert changed(framed, studio.drawn()) == ["one"]
    studio.bring_back("a.png")
    assert studio.drawn() == framed
    studio.bring_back("photo.png")
    assert studio.illustration("one")["zoom"] == 4


def test_a_picture_comes_back_to_a_card_that_has_been_renamed(make):
    game = make(IMAGE + 'src = "{art}"', "name,art\nOne,a.png\n", {"a.png": plain("red")})
    studio = Studio(game)
    studio.drop("one", name="a.png")
    assert (game / "a.png").read_bytes() == plain("red")
    edit(game / "cards.csv", "One", "First")
    studio.bring_back("a.png")
    assert studio.illustration("first")["file"] == "a.png"


@pytest.mark.parametrize("meanwhile", ["the names are swapped", "its successor moves on"])
def test_a_picture_comes_back_to_its_own_card(make, meanwhile):
    cards = "name,art,text\nOne,a.png,first\nTwo,,second\n"
    studio = Studio(game := make(IMAGE + 'src = "{art}"', cards, {"a.png": plain("red")}))
    studio.drop("one")
    if meanwhile == "the names are swapped":
        edit(game / "cards.csv", "One,art/photo.png,first\nTwo", "Two,art/photo.png,first\nOne")
    else:
        studio.drop("two")
        studio.drop("one", plain("blue"), "blue.png")
    studio.bring_back("a.png")
    assert "a.png,first" in (game / "cards.csv").read_text()


def test_a_picture_that_was_replaced_twice_comes_back_after_a_rename(make):
    cards = "name,art\nOne,\nTwo,a.png\nThree,\n"
    studio = Studio(game := make(IMAGE + 'src = "{art}"', cards, {"a.png": plain("red")}))
    studio.drop("two")
    studio.drop("two", plain("blue"), "blue.png")
    edit(game / "cards.csv", "Two", "Second")
    studio.bring_back("a.png")
    assert "Second,a.png" in (game / "cards.csv").read_text()


def test_a_picture_does_not_come_back_to_the_card_that_inherits_an_id(make):
    cards = "name,art\n" + "Goblin,a.png\n" * 3
    studio = Studio(game := make(IMAGE + 'src = "{art}"', cards, {"a.png": plain("red")}))
    studio.drop("goblin")
    edit(game / "cards.csv", "Goblin,art/photo.png\n", "")
    with pytest.raises(InputError, match="no longer in the game"):
        studio.bring_back("a.png")


def test_a_picture_does_not_come_back_to_another_card_that_has_its_successor(make):
    cards = "name,art,text\nOne,a.png,first\nTwo,,second\n"
    studio = Studio(game := make(IMAGE + 'src = "{art}"', cards, {"a.png": plain("red")}))
    studio.drop("one")
    studio.drop("two")
    edit(game / "cards.csv", "One,art/photo.png,first\n", "")
    with pytest.raises(InputError, match="“One” that had it is no longer"):
        studio.bring_back("a.png")


@pytest.mark.parametrize("names", [("First", "Two"), ("Two", "One")])
def test_an_own_back_comes_back_to_a_card_that_has_been_renamed(make, names):
    studio = Studio(game := make(cards="name,text\nOne,first\nTwo,second\nThree,third\n"))
    studio.drop_back("one", "card", plain("red"), "red.png")
    backs = list(studio.drawn("back").values())
    studio.drop_back("one", "card", plain("blue"), "blue.png")
    edit(game / "cards.csv", "One,first", f"{names[0]},first")
    edit(game / "cards.csv", "Two,second", f"{names[1]},second")
    studio.bring_back("red.png")
    assert list(studio.drawn("back").values()) == backs


def test_a_picture_of_a_back_never_comes_back_to_the_front():
    studio = stored("images")
    studio.drop_back("knight", "card", plain("red"))
    with Path("game/game.toml").open("a") as file:
        file.write('\n[layouts.plain]\nall = { type = "rect", fill = "red" }\n')
    studio.edit("set_card_cell", card=studio.keys["knight"], column="back", text="plain")
    with pytest.raises(InputError, match="no place for that picture"):
        studio.bring_back("back.png")


def test_a_listed_file_comes_back_only_where_it_was(make):
    toml = IMAGE + 'src = "a.png"\n' + IMAGE.replace("face", "back") + 'src = "b.png"'
    studio = Studio(make(toml, files={"a.png": plain("red"), "b.png": plain("blue")}))
    for name in ("a.png", "b.png"):
        studio.edit("replace_named_art", {"photo.png": PHOTO}, name=name)
    studio.bring_back("a.png")
    assert [each["source"] for each in studio("pictures")] == ["a.png", "art/photo.png"]


def test_a_listed_file_leaves_the_framing_of_a_card_whose_cell_names_it(make):
    toml = (
        f'{IMAGE}src = "{{art}}"\nzoom = "{{zoom}}"\n{IMAGE.replace("face", "back")}src = "a.png"'
    )
    studio = Studio(make(toml, "name,art,zoom\nOne,a.png,2\n", {"a.png": PHOTO}))
    studio.edit("replace_named_art", {"red.png": plain("red")}, name="a.png")
    assert studio.illustration("one")["zoom"] == 2


@pytest.mark.parametrize("common", ["back.png", "more/back.png"])
def test_one_drop_gives_both_an_own_back_and_the_common_one(common):
    studio = stored("images")
    studio.drop_all({"knight-back.png": plain("red"), common: plain("blue")})
    assert studio.illustration("knight", "back")["file"] == "art/knight-own-back.png"
    assert studio.illustration("well", "back")["file"] == "art/back-2.png"


def test_a_picture_in_the_game_is_never_overwritten():
    studio = Studio.copy_of("blank")
    for color in ("red", "blue"):
        before = files_in("game/art")
        studio.drop("lighthouse", plain(color))
        assert before.items() < files_in("game/art").items()


@pytest.mark.slow
def test_the_list_counts_the_cards_that_show_each_picture():
    counts = {each["source"]: each["cards"] for each in Studio.copy_of("duel")("pictures")}
    assert (counts["spades"], counts["rapier"], counts["flourish-arc"]) == (10, 40, 0)


@pytest.mark.parametrize("source", ["logo", "a.png"])
def test_a_shared_picture_is_replaced_from_the_list_and_comes_back(make, source):
    toml = f'art.logo = "a.png"\n{IMAGE}src = "{source}"\nzoom = 2'
    studio = Studio(make(toml, "name\nOne\nTwo\n", {"a.png": saved(halves((300, 200)))}))
    before = studio.drawn()
    assert {"source": source, "cards": 2} in studio("pictures")
    studio.edit("replace_named_art", {"photo.png": plain("lime")}, name=source)
    assert changed(before, studio.drawn()) == ["one", "two"]
    assert "zoom" not in Path("game/game.toml").read_text("utf-8")
    again = source if source == "logo" else "art/photo.png"
    studio.edit("replace_named_art", {"other.png": plain("red")}, name=again)
    studio.bring_back("a.png")
    assert studio.drawn() == before


@pytest.mark.slow
def test_a_symbol_that_is_replaced_under_layout_for_one_card_stays_on_the_others():
    studio, cards = Studio.copy_of("shelldry"), ["iron", "steel", "reference"]
    before, layers = studio.drawn(cards=cards), studio("side", card="iron")["elements"]
    symbol = next(e["id"] for e in layers if e["name"] == "symbol" and e["copies"])
    at = {"card": studio.keys["iron"], "element": symbol, "scope": "card"}
    studio.edit("replace_picture", {"photo.png": PHOTO}, at=at)
    assert changed(before, studio.drawn(cards=cards)) == ["iron"]
    studio.bring_back("iron.svg")
    assert studio.drawn(cards=cards) == before


@pytest.mark.slow
def test_a_scene_that_is_replaced_from_the_list_is_framed_afresh_in_any_theme():
    studio, light = Studio.copy_of("shelldry"), Studio("game", theme="light")
    studio.frame("iron")
    light.edit("replace_named_art", {"photo.png": PHOTO}, name="iron-scene")
    assert studio.illustration("iron")["zoom"] == 1
    light.bring_back("iron-scene.svg")
    assert studio.illustration("iron")["zoom"] == 2


@pytest.mark.slow
def test_own_backs_stay_and_the_wheel_comes_back():
    studio, cards = Studio.copy_of("shelldry"), ["iron", "tin", "reference"]
    first = studio.drawn("back", cards)
    studio.drop_back("iron", "card", plain("red"))
    own = studio.drawn("back", cards)
    assert changed(first, own) == ["iron"]
    assert studio("game")["game"]["decks"][0]["withCommonBack"] == studio.keys["steel"]
    for card, color in (("iron", "blue"), ("reference", "lime")):
        assert "9 cards" in studio.drop_back(card, "layout", plain(color))["message"]
        assert changed(own, studio.drawn("back", cards)) == ["tin"]
    studio.bring_back("as it was designed")
    assert studio.drawn("back", cards) == own


@pytest.mark.parametrize(
    ("backs", "common"),
    [
        (["a-back.png", "", ""], ["b", "c"]),
        (["a-back.png", "a-back.png", ""], ["c"]),
        (["a-back.png", "back.png", "c-back.png"], ["b"]),
        (["a-back.png", "back.png", ""], ["b", "c"]),
        (["a-back.png", "c-back.png", "c-back.png"], ["b", "c"]),
    ],
)
def test_the_common_back_of_finished_pictures(backs, common):
    studio = stored("images")
    for name in ("a-back.png", "back.png", "c-back.png"):
        Path("game", name).write_bytes(saved(halves((250, 350))))
    rows = (f"{name},art/knight.png,{back}\n" for name, back in zip("abc", backs, strict=True))
    Path("game/cards.csv").write_text("name,picture,back_picture\n" + "".join(rows))
    first = studio.drawn("back")
    for color in ("red", "blue"):
        before = studio.drawn("back")
        studio.drop_back("a", "layout", plain(color), f"{color}.png")
        assert changed(before, studio.drawn("back")) == common
    before = studio.drawn("back")
    studio.drop_back("c", "card", plain("lime"), "back.png")
    assert changed(before, studio.drawn("back")) == ["c"]
    assert not studio("side", card="c", side="back")["commonBacks"]
    if backs[1] == "back.png":
        studio.bring_back("The common back, back.png")
        assert studio.drawn("back")["b"] == first["b"]


def test_a_deck_in_which_each_card_has_its_own_back_has_no_common_one():
    studio = stored("images")
    edit(Path("game/cards.csv"), "knight.png,art/back.png", "knight.png,art/knight.png")
    edit(Path("game/cards.csv"), "art/back.png", "art/well.jpg")
    with pytest.raises(InputError, match="no common back"):
        studio.drop_back("well", "layout", PHOTO)


@pytest.mark.slow
@pytest.mark.parametrize("theme", ["", "light"])
def test_a_folder_is_placed_by_name_in_one_step(theme):
    studio, usual = Studio.copy_of("shelldry", theme=theme), Studio("game")
    before = files_in("game")
    names = ["iron-scene.jpg", "more/STEEL.png", "Tin_Scene.png", "more/iron.png", "frame-star.png"]
    files = dict.fromkeys([*names, "cat.png", "gold-back.png", "Thumbs.db", ".DS_Store"], PHOTO)
    said = studio.drop_all(files | {"notes.docx": b"", "zinc.png": b"damaged"})
    assert [usual.illustration(card)["file"] for card in ("iron", "steel", "tin", "zinc")] == [
        *("art/iron-scene.jpg", "art/steel.png", "art/tin-scene.png", "art/zinc-scene.svg")
    ]
    game = Path("game/game.toml").read_text("utf-8")
    assert 'steel = "art/steel.svg"' in game and 'frame-star = "art/frame-star.svg"' in game
    for words in (
        *("iron-scene.jpg → Iron", "gold-back.png → the back of Gold", "like cat.png"),
        *("frame-star.png is named like a picture", "more/iron.png is left out"),
        *("zinc.png is left out", "notes.docx"),
    ):
        assert words in said
    assert "Thumbs" not in said and "DS_Store" not in said
    assert ("hides" in said) == bool(theme)
    studio.write("undo")
    assert files_in("game") == before


def test_names_are_matched_loosely_and_by_the_file_in_a_cell(make):
    cards = "name,art\nGroßer Bär,\nÉpée,\nFall Back,\nOwl,pics/Night_Bird.png\nTwin,\nTwin,\n"
    studio = Studio(make(IMAGE + 'src = "{art}"\noptional = true', cards))
    names = [
        unicodedata.normalize("NFD", "grosser_bär"),
        "EPEE",
        "a/fall back",
        "night bird",
        "twin-2",
    ]
    studio.drop_all({f"{name}.png": PHOTO for name in (*names, "back")})
    files = [studio.illustration(card).get("file") for card in studio.keys]
    assert [name and name.removeprefix("art/").removesuffix(".png") for name in files] == [
        *("grosser-bär", "epee", "fall-back", "night-bird", None, "twin-2")
    ]
    assert studio.illustration("twin", "back")["file"] == "art/back.png"


def test_two_files_of_one_name_stay_apart():
    studio = stored("images")
    studio.drop_all({"fronts/knight.png": plain("red"), "backs/knight.png": plain("blue")})
    assert studio.illustration("knight")["file"] != studio.illustration("knight", "back")["file"]
    assert not [each for each in problems("game") if each["severity"] == "error"]


def test_a_drop_that_places_nothing_says_why():
    studio = Studio.copy_of("blank")
    with pytest.raises(InputError, match=r"no card is named like cat\.png"):
        studio.drop_all({"cat.png": PHOTO})


def test_several_files_on_the_list_replace_the_pictures_of_their_names():
    studio = Studio.copy_of("blank")
    said = studio.drop_all({"Spark.png": PHOTO, "cat.png": PHOTO}, "replace_listed_pictures")
    assert "Spark.png → “spark”" in said and "like cat.png" in said
    assert "art/spark.png" in Path("game/game.toml").read_text("utf-8")
