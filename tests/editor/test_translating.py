"""A language is added, and all of a game is translated, with no file edited by hand."""

import pytest
from conftest import printed, run
from open_game import EditDriver, OpenGame, at, bring_back, table_of

from cardgen.core.diagnostics import InputError, UsageError
from cardgen.editor.loaded.loaded_game import ViewOptions

FACE = """
[layouts.face]
title = { type = "text", text = "{name}", box = ["5mm", "5mm", "50mm", "10mm"] }
kind = { type = "text", text = "{kind}", box = ["5mm", "20mm", "50mm", "10mm"] }
power = { type = "text", text = "Power {attack}", box = ["5mm", "40mm", "50mm", "10mm"] }
[layouts.back]
"""
TABLE = "Name,Kind,Attack\nAxe,Tool,3\nBow,Tool,2\nElf,Folk,1\n"
SUITS = """cards = [{ each = { suit = ["Sun", "Moon"], attack = [1] }, kind = "Card of {suit}" }]"""


def game_of(tmp_path, table=TABLE, cards='cards = "cards.csv"'):
    (folder := tmp_path / "game").mkdir()
    (folder / "game.toml").write_text(f'format = 1\ntitle = "Tools"\n{cards}\n{FACE}', "utf-8")
    (folder / "cards.csv").write_text(table, "utf-8")
    return OpenGame(folder)


def in_german(game):
    game.edit("add_language", code="de", name="German")
    game.view["language"] = "de"
    return game


def translate(game, original, text):
    [entry] = (each for each in game("translations")["cells"] if each["original"] == original)
    place = {key: entry[key] for key in ("table", "rows", "column", "original")}
    game.edit("translate_cells", **place, text=text, is_choice=entry["isChoice"])


def missing(game):
    listed = game("translations")
    return [each["original"] for each in listed["cells"] + listed["texts"] if not each["text"]]


def words_printed(game, *options):
    return " ".join(printed(game.folder, *options))


@pytest.mark.parametrize(
    ("heading", "cell", "languages"),
    [
        ("Attack HP", "4", []),
        ("Attack HP", "lots", []),
        ("Attack LV", "4", []),
        ("Kind ID", "base-one", []),
        ("Name DE", "Axt", ["de"]),
        ("name_pt-BR", "Machado", ["pt-br"]),
    ],
)
def test_only_a_column_of_translated_words_is_a_language(tmp_path, heading, cell, languages):
    game = game_of(tmp_path, f"Name,Kind,Attack,{heading}\nAxe,Tool,much,{cell}\n")
    assert game.game["languages"] == languages


def test_a_text_that_cards_share_is_translated_once(tmp_path):
    game = in_german(game_of(tmp_path))
    assert missing(game) == ["Axe", "Tool", "Bow", "Elf", "Folk", "Power {attack}"]
    translate(game, "Tool", "Werkzeug")
    translate(game, "Axe", "Axt")
    game.edit("translate_text", original="Power {attack}", text="Stärke {attack}")
    assert missing(game) == ["Bow", "Elf", "Folk"]
    assert table_of(game.folder).splitlines()[:2] == [
        "Name,Kind,Attack,Kind_de,Name_de",
        "Axe,Tool,3,Werkzeug,Axt",
    ]
    german = words_printed(game, "--language", "de")
    assert all(words in german for words in ("Axt", "Bow", "Stärke 2")) and "Tool " not in german
    assert "Werkzeug" not in words_printed(game)


def test_cards_of_every_combination_are_translated_by_their_choices(tmp_path):
    game = in_german(game_of(tmp_path, cards=SUITS))
    assert missing(game) == ["Sun", "Moon", "Card of {suit}", "Power {attack}"]
    translate(game, "Sun", "Sonne")
    assert missing(game) == ["Moon", "Card of {suit}", "Power {attack}"]
    assert [card["name"] for card in game.game["cards"]] == ["Sonne 1", "Moon 1"]
    translate(game, "Card of {suit}", "Karte: {suit}")
    translate(game, "Moon", "Mond")
    assert missing(game) == ["Power {attack}"]
    german = words_printed(game, "--language", "de")
    assert all(words in german for words in ("Mond 1", "Karte: Sonne", "Karte: Mond"))
    assert "Card of Moon" in words_printed(game)


def test_a_word_with_a_plural_is_whole_after_its_first_form(tmp_path):
    game = in_german(game_of(tmp_path))
    game.edit("translate_word", key="cards", form=1, text="{count} Karten")
    game.edit("translate_word", key="cards", form=0, text="{count} Karte")
    words = game.game["settings"]["languages"]["de"]["words"]
    assert words == {"cards": ["{count} Karte", "{count} Karten"]}
    game.edit("translate_word", key="cards", form=0, text="")
    assert game.game["settings"]["languages"]["de"]["words"] == {}


def test_what_would_not_print_is_refused(tmp_path):
    game = in_german(game_of(tmp_path))
    game.edit("set_own_language", code="en", name="English")
    before = (game.folder / "game.toml").read_bytes()
    for name, values, words in [
        ("translate_text", {"original": "Power {attack}", "text": "{angriff}"}, "no {angriff}"),
        ("translate_word", {"key": "glue", "form": 0, "text": "{x}"}, "no {x}"),
        ("add_language", {"code": "DE", "name": "German"}, "has a translation into German"),
        ("add_language", {"code": "en", "name": "English"}, "written in English"),
        ("add_language", {"code": "../x", "name": "X"}, "not a language code"),
        ("set_own_language", {"code": "de", "name": "German"}, "has a translation"),
    ]:
        with pytest.raises((InputError, UsageError), match=words):
            game.edit(name, **values)
    assert (game.folder / "game.toml").read_bytes() == before


def test_a_removed_language_comes_back_from_the_bin(tmp_path):
    game = in_german(game_of(tmp_path))
    translate(game, "Axe", "Axt")
    game.edit("translate_text", original="Power {attack}", text="Stärke {attack}")
    german = words_printed(game, "--language", "de")
    game.edit("remove_language", name="German")
    assert game.game["languages"] == [] and table_of(game.folder) == TABLE
    for label in ("its title", "the cards"):
        bring_back(game.folder, label)
    assert words_printed(game, "--language", "de") == german


def words_noted(game):
    return [key for each in game("check")["diagnostics"] for key in each["words"] or ()]


@pytest.mark.parametrize("box", ["", '[box]\nlid = "back"'])
def test_the_words_that_are_noted_are_all_that_the_box_and_the_rules_print(tmp_path, box):
    game = game_of(tmp_path)
    (game.folder / "game.toml").write_text((game.folder / "game.toml").read_text("utf-8") + box)
    (game.folder / "rules.md").write_text("{{table}}")
    keys = words_noted(in_german(game))
    assert "cards" in keys and "tokens" not in keys
    assert "box_steps" in run("check", game.folder, "--language", "de", "--json").out
    for key in keys:
        game.edit("translate_word", key=key, form=0, text="Wort")
    forms = (["rules", game.folder, "--format", form] for form in ("leaflet", "booklet", "html"))
    for command in (["export", "box", game.folder], *forms):
        assert "print in English" not in run(*command, "--language", "de").err


@pytest.mark.parametrize(
    ("thousands", "decimal", "number"),
    [(".", ",", "1.234,5"), ("\u202f", ",", "1\xa0234,5"), ("٬", "٫", "1,234.5")],
)
@pytest.mark.parametrize("name", ["add_language", "set_own_language"])
def test_a_language_starts_with_the_signs_that_print(tmp_path, name, thousands, decimal, number):
    game = game_of(tmp_path)
    game.edit(name, code="fr", name="French", thousands=thousands, decimal=decimal)
    game.view["language"] = "fr" if name == "add_language" else ""
    assert game.loaded.resources.translator.number(1234.5, 1) == number


def test_the_signs_follow_the_game_s_own_language_unless_they_were_chosen(tmp_path):
    game, german = game_of(tmp_path), {"name": "German", "thousands": ".", "decimal": ","}
    game.edit("set_own_language", code="de", **german)
    game.edit("translate_word", key="thousands", form=0, text="'")
    game.edit("set_own_language", code="de", **german)
    assert game.loaded.resources.translator.number(1234.5, 1) == "1'234,5"
    game.edit("set_own_language", code="it", **german)
    assert game.loaded.resources.translator.number(1234.5, 1) == "1.234,5"
    game.edit("set_own_language", code="en", name="English", thousands=",", decimal=".")
    assert game.loaded.resources.translator.number(1234.5, 1) == "1,234.5"
    assert game.game["languages"] == []


RULES = """# Tools

Win with the **best** hand.

## A round

- Deal five cards.
- Play one.

::: beside left
{{total}}

<https://example.org>
:::

## The end

| Place | Prize |
|---|---|
| First | Gold |
"""
GERMAN = (
    RULES.replace("Win with the **best** hand", "Die beste Hand gewinnt")
    .replace("A round", "Eine Runde")
    .replace("Deal five cards", "Gib fünf Karten")
    .replace("Play one", "Spiele eine")
    .replace("The end", "Das Ende")
    .replace("Place | Prize", "Platz | Preis")
    .replace("First", "Erster")
)


def gaps_noted(game):
    found = game("check")["diagnostics"]
    return [each for each in found if each["code"].startswith("translation-rules")]


@pytest.mark.parametrize(
    ("old", "new", "count", "where"),
    [
        ("- Play one.\n", "- Play one.\n- Show.\n", 1, ' under "A round"'),
        ("Gold |\n", "Gold |\n| Last | Tin |\n\n{{total}}\n", 2, ' under "The end"'),
        ("# Tools", "Hello.\n\n# Tools", 1, " before the first heading"),
        ("## The end", "## Ties\n\nShare.\n\n## The end", 2, ' under "Ties"'),
        # By their lengths, either of two sections might be the new one.
        ("## A round", "## Aim\n\nWin.\n\n## A round", 2, ""),
    ],
)
def test_what_the_original_gains_is_noted_as_missing(tmp_path, old, new, count, where):
    game = in_german(game_of(tmp_path))
    (game.folder / "rules.md").write_text(RULES, "utf-8")
    game.edit("write_rules", text=GERMAN)
    assert gaps_noted(game) == [] and game("translations")["rulesLeft"] == 0
    game.view["language"] = ""
    game.edit("write_rules", text=RULES.replace(old, new))
    assert gaps_noted(game) == []
    game.view["language"] = "de"
    [note] = gaps_noted(game)
    assert note["severity"] == "note" and note["target"]["texts"] == "rules"
    assert note["cause"].endswith(f"fewer than the original{where}")
    assert f"have {count} passage" in note["cause"] and game("translations")["rulesLeft"] == count
    assert note["cause"] in run("check", game.folder, "--language", "de", "--strict").err


def test_items_left_in_the_original_are_noted_with_their_lines(tmp_path):
    game = in_german(game_of(tmp_path))
    (game.folder / "rules.md").write_text(RULES, "utf-8")
    assert [note["code"] for note in gaps_noted(game)] == ["translation-rules-missing"]
    assert game("translations")["rulesLeft"] == 7
    half = GERMAN.replace("Spiele eine", "Play *one*").replace("Erster", "First")
    game.edit("write_rules", text=half)
    [note] = gaps_noted(game)
    assert '"Play one.", "First Gold"' in note["cause"] and game("translations")["rulesLeft"] == 2
    assert note["lines"] == [["rules.de.md", 8], ["rules.de.md", 20]]


def test_the_bundled_german_rules_have_no_gaps():
    assert OpenGame.copy_of("adventure", language="de")("translations")["rulesLeft"] == 0


@pytest.mark.parametrize("earlier", ["", "Deine Worte"])
def test_a_new_text_s_first_words_are_its_original_in_any_language(tmp_path, earlier):
    folder = in_german(game_of(tmp_path)).folder
    editor = EditDriver(folder)
    editor.view = ViewOptions(language="de")
    editor("add", at=at("axe"), kind="text")
    if earlier:
        editor("translate_text", original="Your words", text=earlier)
    editor("set_settings", at=at("axe", "/words"), values={"text": "For two"})
    assert all("For two" in words_printed(editor, *each) for each in ([], ["--language", "de"]))
    editor("set_settings", at=at("axe", "/words"), values={"text": "Für zwei"})
    assert editor.settings()["languages"]["de"]["texts"] == {"For two": "Für zwei"}


def test_a_replaced_suit_does_not_print_the_old_ones_translation(tmp_path):
    game = in_german(game_of(tmp_path, cards=SUITS))
    translate(game, "Sun", "Sonne")
    translate(game, "Moon", "Mond")
    suits = [{"suit": "Sun", "suit_de": "Sonne"}, {"suit": "Coin", "suit_de": "Mond"}]
    lists = [{"column": "suit", "items": suits}, {"column": "attack", "items": [{"attack": "1"}]}]
    row = game("tables")[0]["rows"][0]["key"]
    game.edit("set_combination", table="main/cards", row=row, lists=lists)
    assert [card["name"] for card in game.game["cards"]] == ["Sonne 1", "Coin 1"]
    assert "Coin" in missing(game)


@pytest.mark.parametrize(
    ("card", "kind", "german", "is_warned"),
    [
        ("axe", "Folk", "Volk", False),
        ("axe", "Trap", "", False),
        ("elf", "", "", False),
        ("elf", "Folks", "Volk", True),
    ],
)
def test_a_changed_cell_never_keeps_its_old_translation_in_silence(
    tmp_path, card, kind, german, is_warned
):
    table = "name,kind,attack,kind_de\nAxe,Tool,3,Gerät\nBow,Tool,2,Gerät\nElf,Folk,1,Volk\n"
    game = game_of(tmp_path, table)
    result = game.edit("set_card_cell", card=game.card(card)["key"], column="kind", text=kind)
    rows = {row["card"]: row["cells"] for row in game("tables")[0]["rows"]}
    assert rows[card].get("kind_de", "") == german and rows["bow"]["kind_de"] == "Gerät"
    assert [each["code"] for each in result["diagnostics"]] == ["translation-outdated"] * is_warned
