"""Layouts are added, renamed, linked, deleted and given to cards, and no other card changes."""

import json

import pytest
from conftest import TITLE, problems, run
from open_game import EditDriver, OpenGame, at, bring_back, changed, files_in, table_of

from cardgen.core.diagnostics import InputError

# It names "badge" in every way that a game can.
EVERYWHERE = """
include = ["parts.toml"]
sizes = ["standard", "round"]
reference = [{ name = "Aid", layout = "badge" }]
box.lid = "badge"
rulesheet.masthead = "badge"
languages.de = {}
themes.plain.hide = ["badge.dot"]
[layouts.face]
round = "badge"
title = { type = "text", text = "{name}", box = "safe" }
mark = { type = "group", use = "badge", box = { size = "20mm" }, parameters.use = "badge" }
[layouts.heir]
extends = "badge"
dot.fill = "blue"
"""
PARTS = """# A red dot.
[layouts.badge.dot]
type = "circle"
box = { size = "4mm" }
fill = "red"
"""
RULES = '# Rules\n\nThe badge: \n\n{{layout "badge" width=20mm height=10mm}}\n'
CARDS = "name,layout\nOne,\nTwo,badge\nThree,heir\n"
SIDES = "front", "back"
KINDS = "name,type\nImp,Creature\nZap,Spell\nHeal,Spell\n"


@pytest.fixture
def everywhere(make):
    files = {"parts.toml": PARTS, "rules.md": RULES, "rules.de.md": RULES}
    return make(EVERYWHERE, CARDS, files)


def alone(layout):
    return json.dumps([f"layout:{layout}", ""])


def assign(edit, layout, *ids, side="front"):
    keys = edit.game.snapshot(edit.view).require_valid().keys
    return edit("assign_layouts", side=side, layouts={keys[id]: layout for id in ids})


def refusal(edit, name, /, **values):
    before = files_in(edit.folder)
    with pytest.raises(InputError) as error:
        edit(name, **values)
    assert files_in(edit.folder) == before
    return error.value.message.sentences("studio")


def test_a_new_name_is_followed_everywhere_and_changes_no_card(everywhere):
    edit, found = EditDriver(everywhere), problems(everywhere)
    before = edit.pictures(), edit.pictures("round")
    edit("rename_layout", layout="badge", name="Red seal")
    assert (edit.pictures(), edit.pictures("round")) == before
    assert [each["code"] for each in problems(everywhere)] == [each["code"] for each in found]
    files = {name: data.decode() for name, data in files_in(everywhere).items()}
    assert files["parts.toml"] == PARTS.replace("badge", "red-seal")
    assert files["rules.md"] == files["rules.de.md"] == RULES.replace('"badge"', "red-seal")
    assert files["cards.csv"] == CARDS.replace("badge", "red-seal")
    assert files["game.toml"].count("badge") == 1
    assert 'parameters.use = "badge"' in files["game.toml"]


@pytest.mark.parametrize("game", ["blank", "adventure"])
def test_every_layout_of_a_game_can_be_renamed_and_opened(game):
    studio = OpenGame.copy_of(game)

    def pictures():
        cards = [card["id"] for card in studio.game["cards"]][::4]
        return [studio("picture", card=id, side=s, pixels="90") for id in cards for s in SIDES]

    before = pictures()
    for name in studio.game["layouts"]:
        studio.edit("rename_layout", layout=name, name=f"my {name}")
        assert studio("face", card=alone(f"my-{name}"))["layout"] == f"my-{name}"
        assert not studio.loaded.card(alone(f"my-{name}")).placed.has_errors, name
    assert pictures() == before
    assert not studio.problems()


def test_every_face_and_part_of_shelldry_opens_without_a_fault():
    studio = OpenGame.copy_of("shelldry")
    for name in studio.game["layouts"]:
        assert studio("side", card=alone(name))["elements"], name
        assert not studio.loaded.card(alone(name)).placed.has_errors, name


def test_a_name_that_cards_print_or_that_is_taken_is_refused(make):
    toml = 'columns.layout = "type"\nlayouts.Spell.t = { type = "text", text = "{type}" }\n'
    edit = EditDriver(make(toml, "name,type\nZap,Spell\n"))
    assert "column “type”" in refusal(edit, "rename_layout", layout="Spell", name="magic")
    assert "“back” already" in refusal(edit, "rename_layout", layout="Spell", name="Back")
    assert "no letter" in refusal(edit, "add_layout", name="?!", start="blank")


def test_a_layout_in_use_is_not_deleted(everywhere):
    said = refusal(EditDriver(everywhere), "delete_layout", layout="badge")
    assert "used by Two (row 3), Aid (row 1), the box, the rules and 2 more" in said


def test_a_deleted_layout_comes_back_from_the_bin(make):
    edit = EditDriver(game := make())
    edit("add_layout", name="Spare", start="copy", source="face")
    before = edit.settings()
    assert before["layouts"]["spare"] == before["layouts"]["face"]
    edit("delete_layout", layout="spare")
    assert "spare" not in edit.settings()["layouts"]
    bring_back(game, "spare")
    assert edit.settings() == before


def test_a_layout_based_on_another_takes_changes_for_its_own_cards(make):
    edit = EditDriver(game := make(cards=KINDS))
    before = edit.pictures()
    edit("add_layout", name="Spell", start="based", source="face")
    assign(edit, "spell", "zap", "heal")
    assert edit.pictures() == before
    edit("set_settings", at=at(alone("spell"), "/title", "card"), values={"color": "red"})
    assert changed(before, edit.pictures()) == ["zap", "heal"]
    assert "changes “title”" in refusal(edit, "link_layout", layout="spell", links={"extends": ""})
    assign(edit, "", "zap")
    assert changed(before, edit.pictures()) == ["heal"]
    assert table_of(game) == "name,type,layout\nImp,Creature\nZap,Spell,\nHeal,Spell,spell\n"


def test_a_layout_for_every_card_becomes_the_decks_own(write):
    edit = EditDriver(write(f"cards = [{{ each.value = [1, 2, 3] }}]\n{TITLE}"))
    edit("add_layout", name="plain", start="blank")
    view = edit.game.snapshot(edit.view).require_valid()
    assert assign(edit, "plain", *view.cards, side="back") == ['+ back = "plain"']
    assert refusal(edit, "assign_layouts", side="front", layouts={view.keys["2"]: "plain"})


def test_round_cards_take_another_layout_and_their_changes_go_in_the_bin():
    run("new", "game", "--from", "blank")
    edit = EditDriver("game")
    square, round_ones = edit.pictures(), edit.pictures("round")
    edit("link_layout", layout="face", links={"round": "back"})
    assert edit.pictures() == square
    assert len(set(edit.pictures("round").values())) == 1
    edit("link_layout", layout="face", links={"round": ""})
    bring_back("game", "for round cards")
    edit.game.poll()
    assert edit.pictures("round") == round_ones


def test_a_part_opens_at_its_size_with_its_parameters(make):
    toml = """
[layouts.face]
coin = { type = "group", use = "coin", box = { size = ["20mm", "9mm"] }, parameters.n = "{name}" }
[layouts.coin]
number = { type = "text", text = "{n}" }
"""
    edit, studio = EditDriver(game := make(toml)), OpenGame(game)
    deck = studio("face", card=alone("coin"))["deck"]
    assert (deck["width"], deck["height"]) == (20, 9)
    assert not studio.loaded.card(alone("coin")).placed.has_errors
    edit("set_settings", at=at(alone("coin"), "/number", "card"), values={"bold": True})
    assert edit.settings()["layouts"]["coin"]["number"]["bold"]


def test_a_file_of_layouts_is_added_and_taken_out(make):
    studio = OpenGame(game := make())
    for data, why in ((b"title = 'x'", "only layouts"), (b"[layouts.face]", "same names")):
        with pytest.raises(InputError, match=why):
            studio.edit("include_file", {"Parts.toml": data})
    studio.edit("include_file", {"Parts.toml": PARTS.encode()})
    studio.edit("set_face_layout", face="lid", layout="badge")
    with pytest.raises(InputError, match="used by the box"):
        studio.edit("drop_included", file="parts.toml")
    studio.edit("set_face_layout", face="lid", layout="")
    studio.edit("drop_included", file="parts.toml")
    assert "badge" not in studio.game["layouts"]
    bring_back(game, "parts.toml")
    assert "badge" in studio.game["layouts"]
