"""Renaming, grouping, moving and pasting layers, judged by the pixels of every card."""

import io
import re
from pathlib import Path

import pytest
from conftest import problems, run
from open_game import EditDriver, at, bring_back, files_in
from PIL import Image, ImageChops

from cardgen.core.diagnostics import InputError
from cardgen.editor.loaded.loaded_game import ViewOptions
from cardgen.editor.views.copied_layers import copy_layers

GAME = """sizes = ["standard", "tarot", "round"]
[themes.plain]
hide = ["face.dot", "badge.mark"]

[layouts.face]
bar = { type = "rect", box = ["10%", "5mm", "100% - 20mm", "12%"], fill = "red" } # the top
dot = { type = "circle", box = { size = "9mm", center = ["50%", "40%"] }, fill = "blue" }
ring = { type = "circle", box = { size = "3mm", center = ["50%", "30mm"] }, fill = "teal", repeat = { around = 5 } }
foot = { type = "rect", box = ["8mm", "100% - 14mm", "30%", "6mm"], fill = "gold", before = "dot" }

[layouts.face.badge]
type = "group"
box = ["55%", "60%", "30%", "20mm"]
padding = "2mm"
fill = "silver"
when = "{cost}"
mark = { type = "rect", box = ["10%", "0", "50%", "50%"], fill = "green" }
cost = { type = "text", text = "{cost}", valign = "bottom" }

[layouts.face.round]
bar = { box = { size = ["40%", "6mm"], center = ["50%", "20%"] } }
badge = { rotate = 30, mark = { fill = "purple" } }

[layouts.rare]
extends = "face"
dot = { fill = "orange", box = { size = "14mm" } }
halo = { type = "circle", box = { size = "18mm" }, fill = "pink", before = "dot" }

[layouts.back]
dot = { type = "circle", box = { size = "20mm" }, fill = "navy" }
"""
CARDS = "name,cost,layout\nOne,3,\nTwo,,\nRare,5,rare\n"
VIEWS = [("standard", ""), ("tarot", ""), ("round", ""), ("standard", "plain")]


@pytest.fixture
def editor(make):
    return EditDriver(make(GAME, CARDS))


def looks(editor, views=VIEWS):
    found = {}
    for size, theme in views:
        view = editor.game.snapshot(ViewOptions(size, theme)).require_valid()
        for card, side in ((card, side) for card in view.cards for side in ("front", "back")):
            found[size, theme, card, side] = Image.open(io.BytesIO(view.picture(card, side, 180)))
    return found


def differing(before, after):
    """List the sides that differ by more than the smoothing of an edge."""
    gaps = {key: ImageChops.difference(before[key], after[key]).convert("L") for key in before}
    return [key for key, gap in gaps.items() if gap.getextrema()[1] > 24]


def comments():
    return sorted(re.findall("# .*", Path("game/game.toml").read_text("utf-8")))


def several(editor, card, *elements, **options):
    return [editor.by_keys(at(card, element, **options)) for element in elements]


def selection(editor, card, *elements):
    first, *others = several(editor, card, *elements)
    return {"at": first, "others": others}


def copied(editor, card, *elements, side="front"):
    view = editor.game.snapshot(editor.view).require_valid()
    return copy_layers(view, card, side, "\n".join(elements))


def test_a_new_name_is_followed_everywhere_and_changes_no_pixel(editor):
    before = looks(editor)
    for element, name in (("/dot", "Big spot"), ("/badge", "price"), ("/bar", "top")):
        editor("rename_layer", at=at("rare", element), name=name)
    assert editor.result.element == "/top"
    assert not differing(before, looks(editor)) and not problems("game")
    settings = editor.settings()
    assert settings["themes"]["plain"]["hide"] == ["face.Big spot", "price.mark"]
    assert settings["layouts"]["rare"]["halo"]["before"] == "Big spot"
    assert list(settings["layouts"]["back"]) == ["dot"]
    assert 'fill = "red" } # the top' in Path("game/game.toml").read_text("utf-8")


@pytest.mark.parametrize(
    ("element", "name", "code"),
    [
        ("/dot", "halo", "edit-layer-name-taken"),
        ("/dot", "a.b", "edit-layer-name-invalid"),
        ("/dot", " ", "edit-layer-name-invalid"),
        ("/dot", "round", "edit-layer-name-reserved"),
        ("/badge/mark", "fill", "edit-layer-name-reserved"),
    ],
)
def test_a_name_that_would_mean_something_else_is_refused(editor, element, name, code):
    with pytest.raises(InputError) as refusal:
        editor("rename_layer", at=at("one", element), name=name)
    assert refusal.value.code == code


def test_a_theme_keeps_a_name_that_other_layers_have_too(make):
    editor = EditDriver(make(GAME.replace('"face.dot"', '"dot"'), CARDS))
    before = looks(editor, VIEWS[3:])
    with pytest.raises(InputError, match="plain"):
        editor("rename_layer", at=at("one", "/badge/cost"), name="dot")
    editor("rename_layer", at=at("one", "/dot"), name="spot")
    assert not differing(before, looks(editor, VIEWS[3:]))


@pytest.mark.parametrize(
    "members", [("/bar", "/foot"), ("/dot", "/ring"), ("/ring", "/badge"), ("/halo", "/dot")]
)
def test_grouping_and_ungrouping_move_nothing_at_any_size(editor, members):
    before, order = looks(editor), list(editor.layers("rare"))
    editor("group_layers", **selection(editor, "rare", *members))
    assert editor.result.element == "/group"
    assert {f"/group{member}" for member in members} <= editor.layers("rare").keys()
    assert not differing(before, looks(editor)) and not problems("game")
    editor("ungroup_layer", at=at("rare", "/group"))
    assert {*editor.result.others, editor.result.element} == set(members)
    assert list(editor.layers("rare")) == order
    assert not differing(before, looks(editor)) and not problems("game")


def test_a_group_just_encloses_its_layers_and_moves_them(editor):
    editor("group_layers", **selection(editor, "one", "/bar", "/foot"))
    assert editor.box("one", "/group") == (6.35, 5, 43.5, 75.9)
    editor("move", at=at("one", "/group"), change=(2, 1, 0, 0))
    assert editor.box("one", "/group/foot") == (10, 75.9, 19.05, 6)


def test_ungrouping_keeps_the_panel_the_turn_and_the_condition(editor):
    before = looks(editor)
    editor("ungroup_layer", at=at("one", "/badge"))
    assert editor.layers("one")["/badge"]["type"] == "rect"
    assert not differing(before, looks(editor)) and not problems("game")


def test_a_layer_keeps_its_place_into_a_group_and_out_of_one(make):
    editor = EditDriver(make(GAME.replace('when = "{cost}"\n', ""), CARDS))
    views = [VIEWS[0], *VIEWS[2:]]
    before, side, badge = looks(editor, views), *several(editor, "one", "", "/badge")
    editor("place_layers", **selection(editor, "one", "/bar"), group=badge)
    editor("place_layers", **selection(editor, "one", "/badge/mark"), group=side, beside="/badge")
    assert list(editor.layers("one"))[-4:] == ["/badge", "/badge/cost", "/badge/bar", "/mark"]
    assert not differing(before, looks(editor, views)) and not problems("game")
    with pytest.raises(InputError, match="itself"):
        editor("place_layers", at=badge, group=badge)


def test_layers_leave_a_stack_where_this_card_has_them_and_group_within_it():
    run("new", "game", "--from", "blank")
    editor, views = EditDriver("game"), [("standard", ""), ("round", "")]
    before = looks(editor, views)
    written = comments()
    editor("group_layers", **selection(editor, "lighthouse", "/body/picture", "/body/rules"))
    assert not differing(before, looks(editor, views))
    editor("ungroup_layer", at=at("lighthouse", "/body/group"))
    assert not differing(before, looks(editor, views))
    editor("ungroup_layer", at=at("lighthouse", "/body"))
    assert "stack" in editor.message
    assert comments() == written
    assert all(card != "lighthouse" for _, _, card, _ in differing(before, looks(editor, views)))


def test_a_group_that_only_turns_on_rectangles_leaves_round_cards_straight(make):
    turned = GAME.replace("rotate = 30", "rotate = 0").replace('padding = "2mm"', "rotate = 45")
    editor, views = EditDriver(make(turned, CARDS)), VIEWS[::2]
    before = looks(editor, views)
    editor("ungroup_layer", at=at("one", "/badge"))
    assert not differing(before, looks(editor, views))


def test_a_kind_of_card_keeps_its_own_places_and_conditions_through_regrouping(make):
    game = GAME.replace(
        'fill = "gold"', 'fill = "gold", by.cost.5.box = ["50%", "70%", "9mm", "9mm"]'
    )
    kinds = 'when = false\nby.cost.3 = { when = true, box = ["9mm", "50%", "30%", "15mm"] }'
    editor = EditDriver(make(game.replace('when = "{cost}"', kinds), CARDS))
    before = looks(editor)
    editor("group_layers", **selection(editor, "rare", "/bar", "/foot"))
    assert not differing(before, looks(editor))
    for group in ("/group", "/badge"):
        editor("ungroup_layer", at=at("one", group))
    assert not differing(before, looks(editor)) and not problems("game")


def test_the_layers_of_a_face_of_the_box_are_grouped_and_pasted(editor):
    layers, face = copied(editor, "one", "/bar", "/foot"), '["front", ""]'
    editor("design_face", face="front")
    editor("paste_layers", at=at(face, scope="card"), layers=layers)
    pasted = [*editor.result.others, editor.result.element]
    box = editor.box(face, pasted[1])
    editor("group_layers", **selection(editor, face, *pasted))
    assert editor.box(face, f"/group{pasted[1]}").expected == box


def test_a_group_that_does_something_to_the_whole_is_not_ungrouped(make):
    editor = EditDriver(make(GAME.replace('padding = "2mm"', "opacity = 0.5"), CARDS))
    with pytest.raises(InputError, match="see-through"):
        editor("ungroup_layer", at=at("one", "/badge"))


def test_several_layers_move_on_one_card_alone(editor):
    before, layers = looks(editor, VIEWS[:1]), several(editor, "one", "/bar", "/foot", scope="card")
    editor("move_layers", moves=[(each, (1, 2, 0, 0)) for each in layers])
    assert editor.message == "Moved 2 layers on One only"
    assert editor.box("one", "/bar") == (7.35, 7, 43.5, 10.668)
    assert editor.box("one", "/foot") == (9, 76.9, 19.05, 6)
    assert differing(before, looks(editor, VIEWS[:1])) == [("standard", "", "one", "front")]


def test_several_layers_are_duplicated_and_deleted_with_all_that_names_them(editor):
    editor("duplicate", **selection(editor, "one", "/dot", "/badge", "/badge/mark"))
    assert (editor.result.others, editor.result.element) == (("/dot-2",), "/badge-2")
    editor("delete", **selection(editor, "one", "/foot", "/dot", "/dot-2", "/ring"))
    assert [id for id in editor.layers("rare") if id.count("/") == 1] == [
        "/bar",
        "/halo",
        "/badge",
        "/badge-2",
    ]
    bring_back(editor.folder, "“foot”")
    editor.game.poll()
    assert list(editor.layers("one"))[:3] == ["/bar", "/foot", "/badge"]


def test_layers_are_pasted_on_the_back_with_their_shapes_and_themes(editor):
    layers = copied(editor, "one", "/bar", "/dot", "/badge/mark")
    editor("delete", at=at("one", "/bar"))
    editor("paste_layers", at=at("one", side="back"), layers=layers)
    back = editor.layers("one", side="back")
    assert list(back) == ["/dot", "/bar", "/dot-2", "/mark"] and not editor.result.diagnostics
    assert editor.box("one", "/badge/mark") == tuple(back["/mark"]["copies"][0]["box"])
    assert editor.layers("one", "round", "back")["/bar"]["settings"]["box"]["size"][0] == "40%"
    assert {"back.dot-2", "back.mark"} < set(editor.settings()["themes"]["plain"]["hide"])


def test_a_part_is_pasted_into_another_deck_with_its_values_and_a_lacking_column_is_told():
    run("new", "game", "--from", "adventure")
    editor = EditDriver("game")
    view = editor.game.snapshot(editor.view).require_valid()
    first = {card.deck: card.id for card in reversed(view.cards.values())}
    number = next(id for id in editor.layers(first["places"]) if "/worth/" in id and "amount" in id)
    layers = copied(editor, first["places"], number)
    editor("paste_layers", at=at(first["places"], side="back"), layers=layers)
    assert [each.code for each in editor.result.diagnostics] == ["backs-give-cards-away"]
    assert not problems("game")
    editor("paste_layers", at=at(first["tokens"]), layers=layers)
    [warning] = editor.result.diagnostics
    assert warning.message.text("studio").startswith('“amount” needs the column "flames"')
    x, y, width, height = editor.box(first["tokens"], "/amount").expected
    assert (x + width / 2, y + height / 2) == pytest.approx((11, 11))


def test_a_shared_layer_cannot_go_into_a_group_that_only_some_cards_have(make):
    editor = EditDriver(
        make(GAME.replace('halo = { type = "circle"', 'halo = { type = "group"'), CARDS)
    )
    before, (bar, group) = files_in("game"), several(editor, "rare", "/bar", "/halo")
    with pytest.raises(InputError, match="some cards have “bar”"):
        editor("place_layers", at=bar, group=group)
    assert files_in("game") == before
