"""What is guessed of a table's columns and sheets, and of the files that its cells name."""

from pathlib import Path

import pytest
from measure import workbook

from cardgen.host.local import THIS_COMPUTER
from cardgen.icons.library import IconLibrary
from cardgen.scaffold.from_table.card_pictures import match_pictures, with_offered_icons
from cardgen.scaffold.from_table.file_matching import FileIndex, Wanted
from cardgen.scaffold.from_table.guessing import guess_plan
from cardgen.scaffold.from_table.source import read_source


def source_of(table, files=""):
    name = "table.csv" if isinstance(table, str) else "table.xlsx"
    Path(name).write_bytes(table.replace(" / ", "\n").encode() if name == "table.csv" else table)
    Path("pics").mkdir()
    for file in files.split():
        Path("pics", file).parent.mkdir(exist_ok=True)
        Path("pics", file).touch()
    return read_source(THIS_COMPUTER.path(name), THIS_COMPUTER.path("pics"))


@pytest.mark.parametrize(
    ("table", "uses"),
    [
        (
            "Titel;Art;Kosten;Angriff;Wirkung;Spruch;Anzahl;Notizen"
            " / Axt;Waffe;2;3;Ziehe 1 Karte.;Scharf wie Senf.;2;prüfen"
            " / Bogen;Waffe;3;2;Wirf 2 Karten ab.;Trifft selten.;1;"
            " / Speer;Waffe;3;2;Wirf 1 Karte ab.;Lang.;1;",
            "name type cost number text flavour copies -",
        ),
        (
            "Nom,Coût,Effet,Citation,Illustration / Hache,2,Piochez.,Ouille !,hache.png",
            "name cost text flavour picture",
        ),
        (
            "Name,Aside,Does / Axe,Mind your toes.,Deal 2 damage. / Bow,Twang!,Draw a card.",
            "name flavour text",
        ),
        (
            "Name,Effect,Description / Axe,Deal 2 damage.,A heavy blade. / Bow,Draw a card.,Of yew.",
            "name text flavour",
        ),
        (
            "Name,Top,Bottom / Axe,Deal 2 damage.,Rest a while. / Bow,Draw a card.,Run away.",
            "name text text",
        ),
        ("Name,Cost,Coins,VP / Farm,2,1,0 / Mine,5,3,1", "name cost number number"),
        (
            "Name,Wood,Aether,Gold,Gain wood / Farm,2,1,0,1 / Mine,0,3,1,0",
            "name cost cost cost number",
        ),
        ("Name,Wood,Oil,Flames / Beacon,2,1,3 / Pyre,0,3,1", "name cost cost number"),
        ("Name,Gold cost,Ore cost,Power / Farm,2,1,0 / Mine,0,3,1", "name cost cost number"),
        (
            "Name,Power,Power Level,Worth,Total,TODO,Printed?,Legendary"
            " / Axe,1,7,0.333333,8,art,yes,no / Bow,2,5,1.142857,7,,no,yes",
            "name number - - - - - tag",
        ),
        (
            "Name,Status effect,Art notes / Axe,Bleed 1.,A big axe. / Bow,Slow.,A bow.",
            "name text -",
        ),
        (
            "Name,Art / Axe,A dwarf holds an axe over his head / Bow,An elf aims a bow at a far tree",
            "name -",
        ),
        ("Name,Glyph,Artist / Axe,battle-axe,Me / Bow,high-shot,Me", "name picture note"),
        ("Name,Look / Axe,🪓 / Bow,🏹", "name picture"),
        (
            "Name,Suit icon,Image / Axe,sun,a.png / Bow,sun,b.png / Cap,moon,c.png",
            "name symbol picture",
        ),
        ("Front,Back / cat,Katze / dog,Hund", "name answer"),
        ("English,Spanish,Chapter / cat,gato,1 / dog,perro,1", "name answer number"),
        ("Q,A / Why is the sky blue?,Scattering / What is ice?,Water", "text answer"),
        ("Story / It was a dark night. / The door was open.", "text"),
        ("Name,Art / Axe,axe / Bow,longbow", "name picture"),
        (
            "Event,Date,Added / Moon landing,1969,2026-01-02 / Magna Carta,1215,2026-01-03",
            "name number -",
        ),
        ("Spell,School,Lasts / Nap,Mind,1 hour / Haste,Body,2 turns", "name type text"),
        ("Ref,Thing,Rule / C001,Axe,Chop. / C002,Bow,Aim. / C003,Cap,Wear.", "serial name text"),
        (
            "Name,Ore,Energy,Power,Est. Value,Value/cost,Price,Speed (km/h)"
            " / Axe,1,2,1.37,0.25,1.5,2.99,0.05 / Bow,2,0,2.74,1.75,1.33,1.50,1.25",
            "name number number - - - cost number",
        ),
        ("Name,Ore,Energy,Value/cost / Axe,1,2,1.5 / Bow,2,0,1.33", "name cost cost -"),
        (
            "Question,Answer A,Answer B,Correct,Explanation,Source"
            " / When?,1961,1989,B,It fell in 1989.,atlas / How many?,4,5,A,There are four.,",
            "text text text answer - -",
        ),
        (
            "Question,Right answer,Wrong 1,Wrong 2 / Who?,Ann,Bo,Cy / Where?,Rome,Oslo,Bern",
            "text answer - -",
        ),
        ("Word,Taboo 1,Taboo 2 / Sea,Wet,Salt / Sun,Hot,Sky", "name text text"),
        ("Country,Capital / Peru,Lima / Chad,N'Djamena", "name answer"),
        ("Name,Does / Axe,Deal 2 damage / Bow,Draw a card", "name text"),
        ("Image,Qty / a.png,2 / b.png,1", "picture copies"),
        ("Value,Suit / 1,Cups / 2,Cups / 1,Wands / 2,Wands", "number name"),
    ],
)
def test_each_column_finds_its_use(table, uses):
    (deck,) = guess_plan(source_of(table)).decks
    assert " ".join(use or "-" for use in deck.uses.values()) == uses


def test_a_column_that_names_the_files_is_a_picture_under_any_heading():
    source = source_of("Name,Thing / Smith,Anvil / Sailor,Boat", "art_anvil.svg art_boat.svg")
    assert guess_plan(source).decks[0].uses == {"Name": "name", "Thing": "picture"}


def test_subheadings_and_totals_are_not_taken_for_cards():
    source = source_of("Item,Cost,Amount / Tools:,, / Axe,1,2 / Saw,4,3 / Bow,2,1 / Deck size,,6")
    assert source.sheets[0].columns[0].cells == ("Axe", "Saw", "Bow")


def test_only_sheets_of_cards_are_decks():
    cards = [["Name", "Kind", "Text"], ["Axe", "Tool", "Chop."], ["Saw", "Tool", "Cut."]]
    book = workbook(
        README=[["Start here"], ["Fill in each sheet."]],
        Sheet2=[["Date", "Version", "What"], ["2026-01-02", "0.2", "Cheaper axes."]],
        Tools=[*cards, ["Bow", "Arm", "Aim."]],
        Kinds=[["Kind", "Colour"], ["Tool", "red"], ["Arm", "blue"]],
        Dares=[["Dare"], ["Sing."], ["Hop."]],
        **{"Tools (old)": cards, "Reference cards": [["Name", "Text"], ["Turn", "Draw, play."]]},
    )
    used = [deck.sheet for deck in guess_plan(source_of(book)).decks if deck.is_used]
    assert used == ["Tools", "Dares", "Reference cards"]


@pytest.mark.parametrize(
    ("names", "files", "found"),
    [
        ("anvil", "art_anvil.svg", "art_anvil.svg"),
        ("Iron Sword", "x/012-IronSword_final.PNG", "x/012-IronSword_final.PNG"),
        ("icon_anvil.png", "Anvil.svg", "Anvil.svg"),
        ("Élan's Bow", "elans-bow@2x.png", "elans-bow@2x.png"),
        ("The Fool", "00_fool_v2.jpg", "00_fool_v2.jpg"),
        ("Imp|Orc", "myg_imp.png myg_orc.png", "myg_imp.png|myg_orc.png"),
        ("Imp", "imp.png imp.svg imp_back.png", "imp.png"),
        ("Imp|Imp 2", "art_imp.png art_imp_02.png", "art_imp.png|art_imp_02.png"),
        ("Strike|Strike+", "strike.png strike+.png", "strike.png|strike+.png"),
        ("7", "card_007.png card_017.png imp_7.png", "card_007.png"),
        # None of these may be taken.
        ("Sword|Iron Sword", "art_iron_sword.png", "|art_iron_sword.png"),
        ("Sword", "iron_sword.png bow.png", ""),
        ("Rat", "pirate.png art_rattle.png", ""),
        ("Fire", "fire_bolt.png fire_wall.png fire_imp.png", ""),
        ("Imp|Orc", "imp_back.png orc_back.png", "|"),
        ("Imp 2", "imp.png imp_3.png", ""),
        ("Imp", "imp_1.png imp_2.png", "imp_1.png imp_2.png"),
    ],
)
def test_a_name_finds_its_file_and_no_other(names, files, found):
    matches = FileIndex(files.split()).find(map(Wanted, names.split("|")))
    assert "|".join(map(" ".join, matches.values())) == found


def test_a_card_s_own_sheet_and_number_settle_which_file_is_its_own():
    book = workbook(
        Heroes=[["ID", "Name", "Text"], ["H01", "Wolf", "Howl."], ["H02", "Monk", "Pray."]],
        Foes=[["ID", "Name", "Text"], ["F01", "Wolf", "Bite."]],
    )
    source = source_of(book, "heroes/wolf.png foes/wolf.png h02.png")
    matches = match_pictures(source, guess_plan(source), IconLibrary(THIS_COMPUTER))
    assert [card.file for card in matches.cards] == ["heroes/wolf.png", "h02.png", "foes/wolf.png"]


def test_a_cell_s_icon_is_taken_a_name_s_is_offered_and_the_user_s_choice_wins():
    source = source_of("Name,Icon / Guard,shield / Old Castle, / Axe,", "axe.png spare.png")
    plan, icons = guess_plan(source), IconLibrary(THIS_COMPUTER)

    def shown(plan):
        return [card.file or card.icon for card in match_pictures(source, plan, icons).cards]

    assert shown(plan) == ["noto:shield", "", "axe.png"]
    assert shown(with_offered_icons(source, plan, icons))[1] == "noto:castle"
    assert shown(plan._replace(pictures={"!2": "spare.png", "!4": ""})) == ["spare.png", "", ""]
