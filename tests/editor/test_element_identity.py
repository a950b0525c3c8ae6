"""An edit of an element reaches that element, in the language in view, and loses nothing."""

from pathlib import Path

import pytest
from conftest import TITLE, edit, problems, run
from measure import text_of
from open_game import EditDriver, at

from cardgen.core.diagnostics import InputError
from cardgen.editor.edits.dispatch import plan_edit
from cardgen.editor.loaded.loaded_game import ViewOptions
from cardgen.editor.session import Author

RECT = '[layouts.face.a]\ntype = "rect"\nfill = "red"\n'
COSTS = """
[layouts.face]
cost = { type = "text", text = "Costs {cost}", box = ["5mm", "5mm", "50mm", "9mm"] }
name = { type = "text", text = "{name}", box = ["5mm", "20mm", "50mm", "9mm"] }
tag = { type = "group", use = "tag", parameters = { word = "Rare", ink = "red" } }
[layouts.tag]
word = { type = "text", text = "{word}", color = "{ink}", box = ["5mm", "40mm", "50mm", "9mm"] }
[languages.de]
texts = { "Costs {cost}" = "Kostet {cost}", "Rare" = "Selten" }
"""
CARDS = "name,name_de,cost\nOne,Eins,3\nTwo,Zwei,4\n"


def words(game, *options):
    run("build", game, "--only", "cards", "--duplex", "none", "--out", "out", "--replace", *options)
    return " ".join(text_of("out/cards-standard-a4.pdf").split())


def bring_back(editor, removal):
    return editor(removal.edit, **removal.arguments)


def deleted(editor, card, element, **selection):
    """Delete an element, and return what that has put in the bin."""
    view = editor.game.snapshot(editor.view).require_valid()
    arguments = editor.by_keys({"at": at(card, element, **selection)})
    [removal] = plan_edit(view, "delete", arguments, None)[1].removals
    editor("delete", at=at(card, element, **selection))
    return removal


@pytest.fixture
def german(make):
    editor = EditDriver(make(COSTS, CARDS))
    editor.view = ViewOptions(language="de")
    return editor


@pytest.mark.parametrize(
    "box",
    [
        '["5mm", "10%", "100% - 14mm", "1in"]',
        '["{left}", 0, "30%", "12mm"]',
        '{ size = "40%" }',
        '{ size = "2cm", center = ["30%", "50% + 3mm"] }',
        '{ inset = "5mm" }',
        '"safe"',
        None,
    ],
)
def test_a_box_in_another_form_is_the_same_rectangle(make, box):
    toml = RECT + (f"box = {box}\n" if box else "")
    editor = EditDriver(make(toml, "name,left\nOne,2mm\nTwo,9mm\n"))
    before = {card: editor.box(card, "/a").expected for card in ("one", "two")}
    for form, kind in (("centre", dict), ("corner", list), ("centre", dict)):
        editor("set_box_form", at=at("one", "/a"), form=form)
        assert isinstance(editor.settings()["layouts"]["face"]["a"]["box"], kind)
        assert {card: editor.box(card, "/a") for card in before} == before


def test_a_box_keeps_its_percentages_in_another_form(make):
    editor = EditDriver(make(RECT + 'box = ["4mm", "10%", "100% - 8mm", "20%"]\n'))
    centred = '+ box = { size = ["100% - 8mm", "20%"], center = ["50%", "20%"] }'
    assert editor("set_box_form", at=at("one", "/a"), form="centre")[1] == centred
    assert (
        editor("set_box_form", at=at("one", "/a"), form="inset")[1] == '+ box = { inset = "4mm" }'
    )


def test_a_stacked_element_stays_in_its_slot_in_another_form(make):
    stack = """[layouts.face.all]\ntype = "group"\nstack = "down"\nbox = "safe"
a = { type = "text", text = "First" }
b = { type = "text", text = "Second", box = ["2mm", "1mm", "30mm", "auto"] }"""
    editor = EditDriver(make(stack))
    before = [editor.box("one", each).expected for each in ("/all/a", "/all/b")]
    for form in ("centre", "corner"):
        for element in ("/all/a", "/all/b"):
            editor("set_box_form", at=at("one", element), form=form)
        assert [editor.box("one", each) for each in ("/all/a", "/all/b")] == before


def test_a_box_whose_size_varies_is_not_frozen_at_one_cards(make):
    editor = EditDriver(make(RECT + 'box = [0, 0, "{wide}", "9mm"]', "name,wide\nOne,9mm\n"))
    with pytest.raises(InputError, match="differs from card to card"):
        editor("set_box_form", at=at("one", "/a"), form="centre")


def test_an_edit_does_not_pass_to_another_layouts_element_of_the_same_name(make):
    game = make(RECT + '[layouts.spell.a]\ntype = "rect"\n', "name,layout\nOne,face\n")
    editor = EditDriver(game)
    selection = at("one", "/a") | {"key": editor.layers("one")["/a"]["key"]}
    arguments, author = editor.by_keys({"at": selection}), Author("tab", editor.game.poll())
    edit(game / "cards.csv", "face", "spell")
    with pytest.raises(InputError, match="no longer on the card"):
        editor.game.edit(editor.view, author, "delete", arguments, None)
    assert editor.settings()["layouts"]["spell"] == {"a": {"type": "rect"}}


def test_words_typed_in_german_change_only_the_german(german):
    german("set_settings", at=at("one", "/cost"), values={"text": "Preis: {cost}"})
    shown = {"word": "Rar", "ink": "red"}
    german("set_settings", at=at("one", "/tag"), values={"parameters": shown})
    german("set_settings", at=at("one", "/tag"), values={"parameters": shown | {"ink": "blue"}})
    assert "Costs 3" in (english := words(german.folder)) and "Rare" in english
    assert "Preis: 3" in (translated := words(german.folder, "--language", "de"))
    assert "Rar " in translated and "Selten" not in translated
    tag = german.settings()["layouts"]["face"]["tag"]
    assert tag["parameters"] == {"word": "Rare", "ink": "blue"}


@pytest.mark.parametrize(
    ("element", "text", "scope", "reason"),
    [
        ("/name", "Der {name}", "layout", "no words of its own"),
        ("/cost", "{name} kostet {cost}", "layout", "cannot show the column “name”"),
        ("/cost", "Nur {cost}", "card", "holds on every card"),
    ],
)
def test_german_that_no_translation_can_hold_is_refused(german, element, text, scope, reason):
    with pytest.raises(InputError, match=reason):
        german("set_settings", at=at("one", element, scope), values={"text": text})


def test_rules_and_a_font_chosen_in_german_leave_the_english_alone(make):
    game = make(COSTS + 'fonts = { body = "Cinzel" }', CARDS, {"rules.md": "Take a card.\n"})
    editor = EditDriver(game)
    english, editor.view = editor.pictures(), ViewOptions(language="de")
    for text in ("Nimm eine.\n", "Nimm zwei.\n"):
        editor("write_rules", text=text)
        assert (game / "rules.de.md").read_text() == text
    editor("set_font", role="body", family="Alegreya")
    assert editor.settings()["languages"]["de"]["fonts"] == {"body": "Alegreya"}
    assert (game / "rules.md").read_text() == "Take a card.\n"
    assert editor.pictures() == english


def test_a_changed_original_keeps_its_translation(make):
    editor = EditDriver(make(COSTS, CARDS))
    editor("set_settings", at=at("one", "/cost"), values={"text": "Price {cost}"})
    editor("set_settings", at=at("two", "/cost", "card"), values={"text": "Only {cost}"})
    editor.view = ViewOptions(language="de")
    editor("set_settings", at=at("two", "/cost", "card"), values={"text": "Nur {cost}"})
    assert "Kostet 3" in (translated := words(editor.folder, "--language", "de"))
    assert "Nur 4" in translated
    assert problems(editor.folder, "--language", "de") == []


def test_a_deleted_text_takes_its_translation_along_and_brings_it_back(german):
    before, removal = german.pictures(), deleted(german, "one", "/cost")
    assert problems(german.folder, "--language", "de") == []
    bring_back(german, removal)
    assert german.pictures() == before
    assert "Kostet 3" in words(german.folder, "--language", "de")


def test_an_element_that_was_sent_behind_a_deleted_one_stays_behind(make):
    others = '[layouts.face.b]\ntype = "line"\n[layouts.face.c]\ntype = "circle"\nbefore = "a"\n'
    editor = EditDriver(make(RECT + others))
    editor("delete", at=at("one", "/a"))
    assert list(editor.layers("one")) == ["/c", "/b"]


def test_a_restored_element_leaves_a_newer_one_of_its_name_alone(make):
    editor = EditDriver(make(RECT + '[layouts.face.b]\ntype = "circle"\n'))
    removal = deleted(editor, "one", "/a")
    with Path(editor.folder, "game.toml").open("a") as file:
        file.write('[layouts.face.a]\ntype = "line"\n')
    bring_back(editor, removal)
    kinds = [(layer["name"], layer["type"]) for layer in editor.layers("one").values()]
    assert kinds == [("a-2", "rect"), ("b", "circle"), ("a", "line")]


@pytest.mark.slow
@pytest.mark.parametrize("side", ["front", "back"])
def test_each_of_shelldrys_top_layers_comes_back_as_it_was(side):
    run("new", "metals", "--from", "shelldry")
    editor = EditDriver("metals")

    def pictures():
        views = (ViewOptions(size, theme) for size in ("", "round") for theme in ("", "light"))
        loaded = (editor.game.snapshot(view).require_valid() for view in views)
        return [view.picture("iron", side, 200) for view in loaded]

    before, layers = pictures(), editor.layers("iron", side=side)
    for element in (id for id, layer in layers.items() if not layer["parent"]):
        bring_back(editor, deleted(editor, "iron", element, side=side))
        assert pictures() == before, element


def test_an_element_comes_back_without_the_changes_of_a_layout_that_has_lost_it(make):
    other = '[layouts.other]\nextends = "face"\ndot.fill = "red"\n'
    editor = EditDriver(game := make(f'{TITLE}[layouts.face.dot]\ntype = "circle"\n{other}'))
    removal = deleted(editor, "one", "/dot")
    edit(game / "game.toml", 'extends = "face"', 'line.type = "line"')
    bring_back(editor, removal)
    layouts = editor.settings()["layouts"]
    assert "dot" in layouts["face"] and "dot" not in layouts["other"]
