"""JSON files and decklists give their cards, and other kinds of file are refused by name."""

import io
import json
import zipfile
from pathlib import Path

import pytest
from conftest import TITLE, notes, printed, problems
from measure import halves, saved
from workbook_files import new_game

import cardgen

LAYOUT = TITLE.replace("{name}", "{name}={text}")
AXE, BOW = {"name": "Axe", "count": 2, "text": "Chop"}, {"Name": "Bow", "text": "Aim, 1.50"}
KEYED = {"Axe": {"count": 2, "text": "Chop"}, "Bow": {"text": "Aim, 1.50"}}


@pytest.fixture
def listed(write):
    return lambda name, data, layout=TITLE: write(f'cards = "{name}"{layout}', {name: data})


def cards_of(game):
    return [(card.count, card.name) for card in cardgen.load(game).cards]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps([AXE, BOW], indent=2),
        json.dumps({"title": "Arms", "sets": [{"name": "Base"}], "cards": [AXE, BOW]}),
        json.dumps({"meta": {"name": "Arms"}, "data": {"items": [AXE, BOW]}}),
        json.dumps({"blades": [AXE], "ranged": [BOW], "tags": ["old"]}),
        json.dumps([{"name": "Base", "cards": [AXE]}, {"name": "More", "cards": [BOW]}]),
        json.dumps({"$schema": "cards.schema.json", **KEYED}),
        json.dumps({"version": 2, "cards": KEYED}),
        f"```json\n{json.dumps([AXE, BOW])}\n```\n",
        json.dumps({"a1": AXE, "b2": BOW}),
        json.dumps([["name", "count", "text"], ["Axe", 2.0, "Chop"], ["Bow", None, "Aim, 1.50"]]),
        json.dumps({"name": ["Axe", "Bow"], "count": [2, 1], "text": ["Chop", "Aim, 1.50"]}),
        f"{json.dumps(AXE)}\r\n\r\n{json.dumps(BOW)}\r\n",
        f'\ufeff[{json.dumps(AXE)}, {{"name": "Bow", "text": ["Aim", 1.50]}}]',
    ],
    ids=range(13),
)
def test_each_shape_of_json_gives_the_same_cards(listed, text):
    assert printed(listed("cards.json", text, LAYOUT)) == ["Axe=Chop"] * 2 + ["Bow=Aim, 1.50"]


def test_nested_values_have_dotted_names(listed):
    text = '{"name": "Orc", "stats": {"attack": 3}}\n{"name": "\'=Imp", "stats": {"attack": -1}}'
    game = listed("cards.jsonl", text, TITLE.replace("{name}", "{name} {stats.attack}"))
    assert printed(game) == ["Orc 3", "'=Imp -1"]


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ('["Axe", "Bow"]', [(1, "Axe"), (1, "Bow")]),
        ('{"Axe": 2, "Bow": 3, "Cap": 5}', [(2, "Axe"), (3, "Bow"), (5, "Cap")]),
        ('{"tags": ["old", "new"], "items": [{"name": "Axe"}]}', [(1, "Axe")]),
        ('[{"name": 1.5e+01}]', [(1, "15")]),
        ('{"name": "Axe", "count": 2}', [(2, "Axe")]),
    ],
)
def test_names_counts_and_a_single_card(listed, text, cards):
    assert cards_of(game := listed("cards.json", text)) == cards and not notes(game)


def test_a_list_that_is_passed_over_is_named(listed):
    (note,) = notes(listed("cards.json", json.dumps({"sets": [{"name": "A"}], "cards": [AXE]})))
    assert 'from "cards", and not "sets"' in note["cause"]


@pytest.mark.parametrize(
    ("text", "cause", "line"),
    [
        ('[\n{"name": "A"}\n{"name": "B"}]', "not valid JSON", 3),
        ("[{name: 'A'}]", "not valid JSON", 1),
        ('{"Axe": {"a": 1}, "Axe": {"a": 2}}', 'the key "Axe" twice', None),
        ('[{"title": "A"}]', "no card has a key that the game uses", None),
        ('[{"name": "\\ud83d"}]', "stands for no character", None),
        ('[{"name": "A"},\n]', "a comma follows the last item", None),
        ('[\n// Mine\n{"name": "A"}]', "it has a comment", 2),
        ("[]", "no list of cards", None),
        ("[" * 100_000, "nested over", None),
    ],
    ids=range(9),
)
def test_faulty_json(listed, text, cause, line):
    (found,) = problems(listed("cards.json", text))
    assert cause in found["cause"] and found["file"] == "cards.json"
    assert line in (None, found["line"])


@pytest.mark.parametrize(
    "text",
    [
        "4 Gorm, the Bold\n2 Ebb // Flow\n6 Card #1",
        "4x Gorm, the Bold\r\n2 x Ebb // Flow\r\n6× Card #1\r\n",
        "Gorm, the Bold x4\nEbb // Flow (x2)\nCard #1 6x",
        "4\tGorm, the Bold\n2\tEbb // Flow\n6\tCard #1",
        "# My deck\n// v2\nDeck:\n- 4 Gorm, the Bold # boss\n- 2 Ebb // Flow // too weak?\n- 6 Card #1",
        "About\nName Mine\n\nDeck\n4 Gorm, the Bold (AB1) 12\n2 Ebb // Flow (XYZ) 3a *F*\n\n"
        "Sideboard\n6 Card #1 (PLST) AB-7",
        "Name: Mine\nCreatures (4)\n4 [AB1] Gorm, the Bold\nSpells:\n2 Ebb // Flow [XYZ]\n"
        "SB: 6 Card #1\nTotal: 12",
        "4x Gorm, the Bold (ab1) 12 [Ramp] ^Have,#37d67a^\n[Main]\n2 Ebb // Flow|XYZ|1\n6 Card #1",
        "Pokémon: 4\n4 Gorm, the Bold ABC 12\n\nTrainer: 8\n2 Ebb // Flow XY 3\n6 Card #1 XY 9",
    ],
    ids=range(9),
)
def test_each_form_of_decklist_gives_the_same_cards(listed, text):
    game = listed("deck.txt", text)
    assert cards_of(game) == [(4, "Gorm, the Bold"), (2, "Ebb // Flow"), (6, "Card #1")]
    assert not notes(game)


def test_a_decklist_prints_with_its_sections_and_sets(listed):
    layout = TITLE.replace("{name}", "{section} {name} {set} {set number}")
    game = listed("deck.txt", "Deck\n2 Axe (AB1) 7\nSideboard\n1 Bow (Red)\n1 Cap (III)", layout)
    assert printed(game) == ["Deck Axe AB1 7"] * 2 + ["Sideboard Bow (Red)", "Sideboard Cap (III)"]


@pytest.mark.parametrize(
    ("text", "cards", "cause"),
    [
        ("Gear\n2 Axe\n\nFood\n1 Pie", [(2, "Axe"), (1, "Pie")], 'left out: "Gear", "Food"'),
        ("Map\n2 Axe\nPie", [(1, "Map"), (2, "Axe"), (1, "Pie")], 'one card: "Map", "Pie"'),
    ],
)
def test_a_line_with_no_count_is_named(listed, text, cards, cause):
    assert cards_of(game := listed("deck.txt", text)) == cards
    assert cause in notes(game)[0]["cause"]


@pytest.mark.parametrize(
    ("name", "text"), [("deck.txt", "2 of Hearts\n3 of Hearts"), ("deck.csv", "Title\n7 Wonders")]
)
def test_names_that_start_with_a_number_are_no_decklist(listed, name, text):
    assert "no row names a column" in problems(listed(name, text))[0]["cause"]


def test_a_fault_in_a_decklist_has_its_line(listed):
    assert problems(listed("deck.txt", "# Mine\n\n2 Axe\n2000 Bow"))[0]["row"] == 4


@pytest.mark.parametrize(
    "text",
    [
        "name\n2 Gold\n3 Gems",
        "Loot:\n- draft\nname,text\n2 Gold,a\n3 Gems,b",
        "name: text\n2 Gold: a\n3 Gems: b",
    ],
)
def test_under_a_heading_a_number_is_part_of_the_name(listed, text):
    assert cards_of(listed("deck.txt", text)) == [(1, "2 Gold"), (1, "3 Gems")]


@pytest.mark.parametrize(
    ("name", "text"),
    [("mine.json", json.dumps({"cards": [AXE, BOW]})), ("mine.txt", "2x Axe\n1x Bow")],
)
def test_a_new_game_starts_from_a_list(name, text):
    Path(name).write_text(text, "utf-8")
    new_game("game", name)
    assert cards_of("game") == [(2, "Axe"), (1, "Bow")] and "Axe" in printed("game")[0]


def zipped(**parts):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return data.getvalue()


OTHERS = [
    ("YAML", "axe:\n  name: Axe\n  text: Chop\n"),
    ("YAML", "# Cards\n---\n- name: Axe\n  text: Chop, twice\n"),
    ("YAML", "title: Arms\ncards:\n- name: Axe\n"),
    ("YAML", "name: Axe\ntext: Chop\n---\nname: Bow\ntext: Aim\n"),
    ("TOML", '[[cards]]\nname = "Axe"\n'),
    ("TOML", 'cards = [{ name = "Axe" }]\n'),
    ("XML", '<?xml version="1.0"?>\n<cards><card name="Axe"/></cards>'),
    ("XML", "<cards>\n  <card>\n<name>Axe</name></card></cards>"),
    ("HTML", "<table><tr><th>name</th></tr></table>"),
    ("HTML", "<!DOCTYPE html>\n<p>name</p>"),
    ("RTF", "{\\rtf1\\ansi name,count\\par Axe,2}"),
    ("PDF", saved(halves((8, 8)), "PDF")),
    ("picture", saved(halves((8, 8)))),
    ("DOCX", zipped(**{"[Content_Types].xml": "", "word/document.xml": ""})),
    ("ODT", zipped(mimetype="application/vnd.oasis.opendocument.text", **{"content.xml": ""})),
    ("Numbers", zipped(**{"Index/Document.iwa": ""})),
    ("archive", zipped(**{"cards.csv": "name\nAxe"})),
    ("DOC", b"\xd0\xcf\x11\xe0" + "WordDocument\0".encode("utf-16-le")),
]


@pytest.mark.parametrize(("kind", "data"), OTHERS, ids=[kind for kind, _ in OTHERS])
def test_another_kind_of_file_is_named_whatever_it_is_called(make, kind, data):
    (found,) = problems(game := make(cards=data))
    assert kind in found["cause"] and found["file"] == "cards.csv"
    with pytest.raises(cardgen.GameError, match=kind):
        new_game("other", game / "cards.csv")


def test_yaml_is_known_by_its_ending_too(listed):
    (found,) = problems(listed("cards.yml", "name: Axe\ntext: Chop"))
    assert "YAML" in found["cause"] and "JSON or CSV" in found["remedy"]
