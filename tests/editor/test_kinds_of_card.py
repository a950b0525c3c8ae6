"""Edits that apply to all cards of one kind, judged by the cards' pixels."""

import random
from contextlib import suppress
from pathlib import Path

import pytest
from conftest import edit as replace_in
from measure import BLUE, saved
from open_game import EditDriver, OpenGame, at, changed
from PIL import Image

from cardgen.core.diagnostics import InputError
from cardgen.editor.session import Author
from cardgen.editor.views.copied_layers import copy_layers

CARDS = """name,type,cost,rarity,text
Bolt,Spell,1,common,Deal three damage to any one target.
Imp,Creature,1,common,It flies over all who would block it.
Nova,spell,4,rare,Deal one damage to each of the creatures.
Ogre,Creature,4,rare,It cannot be blocked by just one.
Pit,Trap,2,common,The next attacker falls into it.
"""
GAME = """sizes = ["mini", "round:44mm"]
[layouts.face]
panel = { type = "rect", box = ["8mm", "8mm", "20mm", "8mm"], fill = "gold" }
title = { type = "text", text = "{name}", box = ["8mm", "20mm", "25mm", "8mm"] }
cost = { type = "text", text = "{cost}", box = ["8mm", "28mm", "9mm", "6mm"], when = "{cost}" }
badge = { type = "group", use = "badge", box = ["22mm", "28mm", "8mm", "8mm"] }
round.title.box = ["10mm", "18mm", "25mm", "8mm"]

[layouts.badge]
dot = { type = "circle", fill = "grey" }
"""
SPELL, TRAP = {"column": "type", "value": "Spell"}, {"column": "type", "value": "Trap"}
RARE = {"column": "rarity", "value": "rare"}
SPELLS = ["bolt", "nova"]


@pytest.fixture
def do(make):
    return EditDriver(make(GAME, CARDS))


def paint(do, card, scope, fill, element="/panel"):
    return do("set_settings", at=at(card, element, scope), values={"fill": fill})


def fills(do, size=None):
    cards = ("bolt", "imp", "nova", "ogre", "pit")
    return " ".join(do.layers(card, size)["/panel"]["settings"]["fill"] for card in cards)


def test_the_columns_that_sort_cards_into_kinds_are_offered(make):
    side = OpenGame(make(GAME, CARDS))("side", card="bolt")
    assert [kind["column"] for kind in side["kinds"]][:3] == ["type", "rarity", "cost"]
    assert side["kinds"][0] == SPELL


@pytest.mark.parametrize(
    ("name", "element", "values"),
    [
        ("set_settings", "/panel", {"values": {"fill": "blue"}}),
        ("set_settings", "/badge/dot", {"values": {"fill": "blue"}}),
        ("set_settings", "/cost", {"values": {"when": False}}),
        ("move", "/title", {"change": [2, 3, 0, 0]}),
        ("add", "", {"kind": "path"}),
        ("add", "/badge", {"kind": "rect"}),
        ("duplicate", "/cost", {}),
        ("delete", "/panel", {}),
    ],
)
def test_an_edit_reaches_just_the_kind(do, name, element, values):
    before = do.pictures()
    do(name, at=at("bolt", element, SPELL), **values)
    assert changed(before, do.pictures()) == SPELLS
    assert "on 2 cards whose type is Spell" in do.message


def test_it_holds_for_later_cards_and_for_a_changed_type(do):
    paint(do, "bolt", SPELL, "blue")
    assert do.settings()["layouts"]["face"]["panel"]["by"] == {"type": {"Spell": {"fill": "blue"}}}
    replace_in(do.folder / "cards.csv", "Bolt,Spell", "Bolt,Relic")
    replace_in(do.folder / "cards.csv", "Pit,Trap", "Zap,SPELL,1,,\nPit,Spell")
    do.game.poll()
    assert fills(do) == "gold gold blue gold blue"
    assert do.layers("zap")["/panel"]["settingScopes"] == {"fill": "kind"}


def test_a_change_to_all_reaches_a_kind_where_it_has_nothing_of_its_own(do):
    paint(do, "bolt", SPELL, "blue")
    paint(do, "imp", "layout", "red")
    assert fills(do) == "blue red blue red red"
    before = do.pictures()
    do("set_settings", at=at("bolt", "/panel"), values={"radius": "3mm"})
    assert len(changed(before, do.pictures())) == 5
    paint(do, "bolt", "layout", "green")
    assert fills(do) == "green green green green green"
    assert "Those whose type is Spell no longer have their own" in do.message


def test_a_reset_leaves_the_file_as_it_was(do):
    before = do.settings()
    paint(do, "bolt", SPELL, "blue")
    paint(do, "nova", SPELL | {"value": "spell"}, None)
    assert do.settings() == before


def test_a_cards_own_setting_wins_until_its_kind_is_changed_on_it(do):
    paint(do, "nova", "card", "red")
    paint(do, "bolt", SPELL, "blue")
    assert fills(do) == "blue gold red gold gold"
    paint(do, "nova", SPELL, "green")
    assert fills(do) == "green gold green gold gold"
    paint(do, "bolt", "card", "pink")
    assert fills(do) == "pink gold green gold gold"


def test_each_value_can_be_given_its_own_from_any_card(do):
    paint(do, "bolt", "card", "pink")
    paint(do, "bolt", TRAP, "black")
    paint(do, "bolt", SPELL | {"value": "Relic"}, "white")
    paint(do, "imp", SPELL, "blue")
    do("set_settings", at=at("nova", "/panel") | {"spares_kinds": True}, values={"fill": "red"})
    assert fills(do) == "pink red blue red black"


def test_a_change_to_one_shape_leaves_the_kinds_their_own(do):
    paint(do, "bolt", SPELL, "blue")
    on_round = EditDriver(do.folder, "round:44mm")
    paint(on_round, "imp", "variant", "red")
    assert fills(on_round) == "blue red blue red red"
    rectangles = on_round.pictures("mini")
    on_round("move", at=at("bolt", "/panel", SPELL), change=[2, 0, 0, 0])
    assert on_round.message == "Moved “panel” on 2 round cards whose type is Spell"
    assert on_round.pictures("mini") == rectangles


def test_hiding_for_a_kind_leaves_the_shared_condition_as_it_is(do):
    before = do.settings()
    do("set_settings", at=at("bolt", "/cost", SPELL), values={"when": False})
    assert do.layers("imp")["/cost"]["settings"]["when"] == "{cost}"
    do("set_settings", at=at("bolt", "/cost", SPELL), values={"when": None})
    assert do.settings() == before


def test_a_kinds_own_element_is_changed_hidden_reordered_and_deleted_in_place(do):
    before, settings = do.pictures(), do.settings()
    do("add", at=at("bolt", "", SPELL), kind="circle")
    circle = at("bolt", "/circle", SPELL)
    paint(do, "bolt", SPELL, "blue", "/circle")
    assert do.settings()["layouts"]["face"]["circle"]["fill"] == "blue"
    do("set_settings", at=circle, values={"when": False})
    assert do.pictures() == before
    do("set_settings", at=circle, values={"when": None})
    do("reorder", at=circle, onto="/panel")
    assert changed(before, do.pictures()) == SPELLS
    do("delete", at=circle)
    assert do.settings() == settings


def test_a_copy_keeps_what_each_kind_has(do):
    paint(do, "bolt", SPELL, "blue")
    do("duplicate", at=at("bolt", "/panel"))
    copies = [do.layers(card)["/panel-2"]["settings"]["fill"] for card in ("bolt", "imp")]
    assert copies == ["blue", "gold"]


def test_what_would_reach_other_cards_or_not_show_is_refused(do):
    paint(do, "bolt", SPELL, "blue")
    paint(do, "nova", RARE, "red")
    with pytest.raises(InputError, match="whose rarity is rare"):
        paint(do, "nova", SPELL, "green")
    with pytest.raises(InputError, match="cannot differ"):
        do("reorder", at=at("bolt", "/title", SPELL), onto="/panel")
    do("set_settings", at=at("bolt", "/badge"), values={"repeat": {"over": "cards"}})
    with pytest.raises(InputError, match="own type"):
        paint(do, "bolt", SPELL, "green", "/badge/dot")


def test_a_picture_is_uploaded_for_a_kind_and_is_then_on_offer(make):
    art = {"art/plain.png": saved(Image.new("RGB", (600, 600), "white"))}
    art["art/spare.png"] = art["art/plain.png"]
    image = 'layouts.face.art = { type = "image", src = "art/plain.png", box = "safe" }'
    do = EditDriver(make(image, CARDS, art))
    Path("sky.png").write_bytes(saved(Image.new("RGB", (600, 600), BLUE)))
    before = do.pictures()
    do("set_uploaded_picture", file="sky.png", at=at("imp", "/art", SPELL))
    assert changed(before, do.pictures()) == SPELLS
    assert OpenGame(do.folder)("picture-choices") == {
        "pictures": ["art/plain.png", "art/sky.png", "art/spare.png"]
    }


def test_the_kinds_follow_a_renamed_column_and_a_renamed_layer(do):
    values = {"text": "{name} {type}", "unless": {"type": "Trap"}}
    do("set_settings", at=at("bolt", "/title", SPELL), values=values)
    before = do.pictures()
    do("rename_column", table="main/cards", column="type", heading="Sort")
    do("rename_layer", at=at("bolt", "/title"), name="heading")
    assert do.pictures() == before
    own = {"text": "{name} {sort}", "unless": {"sort": "Trap"}}
    assert do.settings()["layouts"]["face"]["heading"]["by"] == {"sort": {"Spell": own}}


def test_a_paste_reaches_just_the_kind(do):
    view = do.game.snapshot(do.view).require_valid()
    layers = copy_layers(view, "bolt", "front", "/panel")
    paint(do, "bolt", "layout", "blue")
    before = do.pictures()
    do("paste_layers", at=at("pit", scope=TRAP), layers=layers)
    assert changed(before, do.pictures()) == ["pit"]


def test_grouping_keeps_each_kinds_look_or_is_refused(do):
    paint(do, "bolt", SPELL, "blue")
    before = do.pictures()
    do("group_layers", at=at("bolt", "/panel", SPELL))
    assert do.pictures() == before and "5 cards" in do.message
    do("set_settings", at=at("bolt", "/group", SPELL), values={"opacity": 0.5})
    with pytest.raises(InputError, match="see-through"):
        do("ungroup_layer", at=at("bolt", "/group"))
    do("move", at=at("bolt", "/title", SPELL), change=[2, 0, 0, 0])
    before = do.pictures()
    do("group_layers", at=at("imp", "/title"))
    assert do.pictures() == before


@pytest.mark.slow
@pytest.mark.parametrize("size", ["mini", "round:44mm"])
def test_no_run_of_edits_changes_a_card_outside_its_scope(make, size):
    do, chance = EditDriver(make(GAME, CARDS), size), random.Random(size)
    kinds = {"bolt": (SPELL, SPELLS), "ogre": (RARE, ["nova", "ogre"]), "pit": (TRAP, ["pit"])}
    before, applied = do.pictures(size), 0
    for step in range(40):
        card = chance.choice(list(kinds))
        scope, reached = chance.choice([kinds[card]] * 3 + [("card", [card]), ("variant", before)])
        layers = do.layers(card)
        element = chance.choice([id for id in layers if layers[id]["copies"]] or ["/panel"])
        name, values = chance.choice(
            [
                ("set_settings", {"values": {"opacity": 0.9 - step / 60}}),
                ("set_settings", {"values": {"opacity": None}}),
                ("move", {"change": [1, 1, 0, 0]}),
                ("duplicate", {}),
                ("delete", {}),
            ]
        )
        with suppress(InputError):
            arguments = do.by_keys({"at": at(card, element, scope), **values})
            do.game.edit(do.view, Author("tab", do.game.poll()), name, arguments, None)
            applied += 1
        before, earlier = do.pictures(size), before
        assert set(changed(earlier, before)) <= set(reached), (step, name, element, scope)
    assert applied > 30
