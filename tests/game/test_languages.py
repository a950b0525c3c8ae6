"""Editions in other languages."""

import json
import re
import tomllib
from pathlib import Path

import pytest
from conftest import notes, problems, run
from measure import BLUE, RED, color_at, manifest, near, saved, side, text_of
from PIL import Image

import cardgen
from cardgen.game.languages import english_words

LAYOUT = """title = "Harbour"
[layouts.face.body]
type = "group"
box = "safe"
stack = "down"
title = { type = "text", text = "{name}: {text}" }
cost = { type = "text", text = "Costs {cost}" }
danger = { type = "text", text = "!{kind}", when = { kind = "poison" } }
"""
GERMAN = '[languages.de]\ntitle = "Hafen"\ntexts."Costs {cost}" = "Kostet {cost}"\n'
CARDS = """Name,Name DE,text,text_de,cost,kind,kind_de
Snake,Schlange,Bite,Biss,1,poison,Gift
Box,Kiste,Open it,,2,gift,poison
"""


def test_a_translated_plural_is_listed_ready_to_paste(make):
    game = make(LAYOUT + GERMAN + 'words.cards = ["{count} Karte", "{count} Karten"]\n', CARDS)
    listed = tomllib.loads(run("list", game, "--language", "de").out)
    assert listed["languages"]["de"]["words"]["cards"] == ["{count} Karte", "{count} Karten"]


def test_an_edition_has_its_own_folder_and_the_same_ids(make):
    game = make(
        LAYOUT + GERMAN, CARDS, {"rules.md": "Sail.", "rules.de.md": "Segle. {{count Snake}}"}
    )
    run("build", game, "--strict")
    run("build", game, "--strict", "--language", "DE")
    assert "Snake: Bite Costs 1 !poison Box" in text_of("output/game/cards-standard-a4.pdf")
    front = text_of("output/game-de/cards-standard-a4.pdf", 0)
    assert (
        "Schlange: Biss Kostet 1 !Gift Kiste: Open it Kostet 2" in front and front.count("!") == 1
    )
    assert [(c["id"], c["name"]) for c in manifest("output/game-de")["cards"]] == [
        ("snake", "Schlange"),
        ("box", "Kiste"),
    ]
    assert "Hafen Segle. 1" in text_of("output/game-de/rulesheet-a4.pdf")
    run("rules", game, "--language", "de", "--format", "html")
    assert '<html lang="de">' in Path("output/game-de/rulesheet.html").read_text("utf-8")


def test_all_that_falls_back_gets_a_note(make):
    found = notes(make(LAYOUT, CARDS, {"rules.md": "{{table}}"}), "--language", "de")
    assert [(note["row"], note["cause"]) for note in found] == [
        (3, '"text" has no translation, so it prints as written'),
        (None, 'these fixed texts print untranslated: "Costs {cost}"'),
        (None, "the rules print untranslated"),
        (
            None,
            "some of cardgen's own words print in English: name, count, some_cards, rules_title, "
            "cards, glue, box_piece, box_steps",
        ),
    ]
    assert not notes(make(LAYOUT + GERMAN, CARDS))


@pytest.mark.parametrize("code", ["fr", "../x", ""])
def test_a_language_that_the_game_lacks_is_a_wrong_call(make, code):
    assert (
        f'"{code}"' in run("build", make(LAYOUT + GERMAN, CARDS), "--language", code, status=2).err
    )


@pytest.mark.parametrize(("own", "color"), [("", RED), ("blue.png", BLUE)])
def test_pictures_follow_the_original_unless_the_cell_names_one(make, own, color):
    files = {f"{name}.png": saved(Image.new("RGB", (900, 900), name)) for name in ("red", "blue")}
    layout = '[layouts.face]\na = { type = "image", src = "{name}.png" }\nb = { type = "image", src = "{art}", box = { size = "9mm" } }'
    pdf = side(
        make(layout, f"name,name_de,art,art_de\nred,blue,red.png,{own}", files), "--language", "de"
    )
    assert near(color_at(pdf, 10, 44), RED) and near(color_at(pdf, 32, 44), color)


@pytest.mark.parametrize(
    ("entry", "severity", "said"),
    [
        ('words.glu = "x"', "warning", '"glue"?'),
        ('words.one_in = "1 zu {verhältnis}"', "error", "{ratio}"),
        ('texts."Cost {cost}" = "x"', "warning", '"Costs {cost}"?'),
        ('texts."{name}: {text}" = "{name_de}"', "error", "{name}"),
    ],
)
def test_a_faulty_replacement_is_located(make, entry, severity, said):
    first = problems(make(LAYOUT + GERMAN + entry, CARDS), "--language", "de")[0]
    assert (first["severity"], first["line"]) == (severity, 14) and said in first["remedy"]


def test_a_game_written_in_another_language_needs_no_option(make):
    game = make(
        'language = "de"\nlanguages.de.words.count = "Anzahl"\nlayouts.face = {}',
        files={"rules.md": "{{table count}}"},
    )
    run("build", game)
    assert "Anzahl" in text_of("output/game/rulesheet-a4.pdf")


def test_the_python_interface_takes_a_language_for_a_loaded_game(make):
    game = cardgen.load(make(LAYOUT + GERMAN, CARDS))
    front = cardgen.export("pdf", game, language="de")[0]
    assert front == Path(
        "output/game-de/pdf-standard/fronts/1-snake.pdf"
    ) and "Schlange" in text_of(front)
    with pytest.raises(cardgen.UsageError, match="No target takes it"):
        cardgen.export("pdf", game, dip=3)


DIRECTIVES = {
    "shelldry": [
        "{{deals}} {{players}} {{total}}",
        "{{ranking}}",
        "{{ties}}",
        "{{game-length}}",
        "{{table}}",
        "{{cards back}}",
        "{{showdown centre=iron hands=steel,tin,tin/steel,zinc,atium/fold bets=4,2,3}}",
        "{{showdown centre=tin hands=tin,tin,tin/iron,zinc,zinc bets=4,2}}",
        "{{showdown centre=tin hands=fold/fold bets=4,2}}",
        *(f"> [!{kind}]\n> 1" for kind in ("NOTE", "TIP", "IMPORTANT", "WARNING", "CAUTION")),
    ],
    "duel": [
        "{{which-wins}}",
        "{{chances}}",
        "{{sample-round}}",
        "{{sample-round version=points}}",
    ],
}


@pytest.mark.slow
@pytest.mark.parametrize("name", DIRECTIVES)
def test_no_english_is_left_once_every_listed_word_is_replaced(name):
    """All is put into Greek letters, so any Latin one that prints is cardgen's own."""

    def greek(value):
        if isinstance(value, list):
            return list(map(greek, value))
        return re.sub(
            r"\{\w+\}|:[\w{}-]+:|</?\w+>|[A-Za-z]",
            lambda found: found[0] if found[0][1:] else "λ",
            value,
        )

    run("new", "game", "--from", name)
    tables = tomllib.loads(run("list", "game", "--language", "el").out)["languages"]["el"]
    with Path("game/game.toml").open("a", encoding="utf-8") as file:
        file.write('\n[languages.el]\ntitle = "λ"\nsubtitle = "λ"\n')
        for table, entries in tables.items():
            file.writelines(
                f"{table}.{json.dumps(k)} = {json.dumps(greek(v))}\n" for k, v in entries.items()
            )
    header, *rows = Path("game/cards.csv").read_text("utf-8").splitlines()
    columns = header.split(",")
    lines = [
        header + "".join(f",{c}_el" for c in columns),
        *(row + ",λ" * len(columns) for row in rows),
    ]
    Path("game/cards.csv").write_text("\n".join(lines), encoding="utf-8")
    Path("game/rules.el.md").write_text("\n\n".join(DIRECTIVES[name]), encoding="utf-8")
    files = [
        *cardgen.build("game", language="el", sizes=["standard"]),
        *cardgen.export("box", "game", language="el"),
    ]
    texts = [text_of(file) for file in files if file.name.startswith(("rulesheet", "box-standard"))]
    texts += (
        text_of(file)
        for file in cardgen.export("pdf", "game", language="el")
        if file.suffix == ".pdf"
    )
    assert len(texts) > 10 and {*re.findall("[A-Za-z]+", " ".join(texts))} == {"mm"}


def test_every_listed_word_is_one_that_the_code_asks_for():
    code = "".join(path.read_text("utf-8") for path in Path(cardgen.__file__).parent.rglob("*.py"))
    assert [
        key
        for key in english_words()
        if not re.search(f"[\"']{key}[\"']", code) and not key.startswith("alert_")
    ] == []
