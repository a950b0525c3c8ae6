"""Five card tables as designers really keep them, with their pictures. See `write_tables`."""

import colorsys
import io
import re
import zipfile
from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import escape

import openpyxl
from PIL import Image, ImageDraw


class Table(NamedTuple):
    file: Path
    images: Path | None = None

    @property
    def options(self):
        return ["--table", self.file, *(["--images", self.images] if self.images else [])]


class Formula(NamedTuple):
    text: str
    result: object


def write_tables(folder):
    """Write the tables into a folder, and return them by name."""
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    writers = (trading, builder, party, flash, expedition)
    return {write.__name__: write(folder) for write in writers}


TRADING = """\
EMB-001|Cinder Drake|Fire|Creature|Rare|5|4|4|drake|**Flying.** When it arrives, deal 2 damage to any creature.|It sleeps in chimneys, and wakes in a mood.|2|x
EMB-002|Forge Apprentice |fire|Creature|Common|1|1|2|anvil|Your relics cost 1 less.|Nine fingers, all of them keen.|4|
EMB-003|Iron Sword|Fire|Relic|Common|2|-|-||The bearer gets +2 attack.|Returned twice, both times by force.|3|
EMB-004|Tidecaller|Water|Creature|Uncommon|3|2|3|wave|At the start of your turn, draw a card, then discard a card.|The sea owes her money.|3|

EMB-005|Undertow|WATER|Spell|Common|2|n/a|n/a|Whirlpool|Return target creature to its owner's hand.||4|
EMB-006|Lighthouse Keeper|Water|Creature|Rare|4|0|6|tower|**Guard.** Whenever an opponent plays a spell, look at the top 3 cards of your deck. Put one into your hand and the rest at the bottom, in any order. If it was a Water card, gain 2 life.|Forty years, and not one visitor on purpose.|1|x
EMB-007|Old Oak|Forest|Creature|Uncommon|6|3|8|oak_tree|Cannot attack on the turn after it blocks.|In no hurry.|2|
EMB-008|Sprout|Forest|Creature|Common|0|1|1|seedling|-|Give it time.|4|
EMB-009|Wild Growth|Forest|Spell|Common|X|||thicket|Gain X life.|Nobody has seen the shed since spring.|3|

EMB-010|Grave Whisper|Shadow|Spell|Uncommon|3|||skull|Return a creature from your discard pile to your hand.|Mostly it complains about the damp.|2|
EMB-011|Moonlit Stalker of the Fens|Shadow|Creature|Rare|4|5|2|moon|**Ambush.** Deals its damage first.|You will not hear it. That is the service.|1|x
EMB-012|Cut for now|Shadow|Spell|Common|9||||Win the game.||0|
"""  # noqa: E501


def trading(folder):
    """A trading card game: title rows, a total, a balancing formula, and prefixed pictures."""
    headings = (
        "Card ID|Card Name|Faction|Type|Rarity|Mana Cost|ATK|HP|GameIcon|Rules Text|Snark|Qty"
    )
    rows = [["Emberfall: core set, draft 7"], ["Do not sort this sheet!"], []]
    rows.append([*headings.split("|"), "Unique?", "Power level", "Art done", "Notes"])
    for cells in _rows(TRADING):
        if cells:
            at = len(rows) + 1
            cost, attack, health = (each if isinstance(each, int) else 0 for each in cells[5:8])
            power = Formula(f"(N(G{at})+N(H{at}))/(N(F{at})+1)", (attack + health) / (cost + 1))
            cells += [power, at % 3 == 0, "too strong? ask on Friday" if at % 4 == 1 else None]
        rows.append(cells)
    rows.append([None, "Total", *[None] * 9, Formula(f"SUM(L5:L{len(rows)})", 29)])
    _save(folder / "Emberfall cards v7.xlsx", {"Sheet1": rows})
    files = (
        "art_drake.png art_anvil.svg 012-IronSword_final.PNG art_wave.png art_whirlpool.jpg "
        "water/art_tower.png art_oak-tree.png art_moon.png art_logo.png"
    )
    return Table(folder / "Emberfall cards v7.xlsx", _pictures(folder / "emberfall art", files))


BUILDER = """\
Woodcutter's Hut|Production|0|1|0|0|0|4|axe|Gain|2|wood
Quarry|Production|2|0|0|1|0|4|pick|Gain|2|stone
Wheat Field|production|1|0|0|0|1|4|sheaf of rice|Gain|3|food
Fishing Pier |Production|3|0|1|0|1|3|fish|Gain|4|food
Market Stall|Trade|1|0|2|0|1|3|balance-scale|Draw|2|cards
Counting House|Trade|2|2|3|0|2|2|coin|Gain|3|gold
Harbour|Trade|4|3|2|1|3|2|anchor|Draw|3|cards
Watchtower|Defence|1|3|0|2|2|2|shield|Block|1|raid
Keep|Defence|2|6|3|2|5|1|castle|Block|3|raids
Chapel|Civic|0|4|2|0|4|2|church|Trash|2|cards
Town Hall|Civic|5|5|5|3|8|1|townhall_v2|Buy|1|more card
"""


def builder(folder):
    """A deck-builder: four resources, rules built by a formula, and the designer's workings."""
    rows = [["Building", "Category", "Wood", "Stone", "Gold", "Food", "Victory Points", "Copies"]]
    rows[0] += ["Icon", "Verb", "Amount", "What", "Effect", "Total cost", "VP per cost", "Tweak"]
    rows[0] += ["Status", "Tested?"]
    for at, cells in enumerate(_rows(BUILDER), 2):
        effect = Formula(f'J{at}&" "&K{at}&" "&L{at}&"."', "{} {} {}.".format(*cells[9:]))
        total = sum(cells[2:6])
        sums = Formula(f"SUM(C{at}:F{at})", total), Formula(f"G{at}/N{at}", cells[6] / total)
        rows.append([*cells, effect, *sums, at % 3, ("final", "WIP")[at % 2], at % 2 == 0])
    rows += [[], ["TOTAL", *[None] * 6, Formula("SUM(H2:H12)", 28)]]
    _save(folder / "hamlet.xlsx", {"Buildings": rows}, hidden_columns={"Buildings": "P"})
    return Table(folder / "hamlet.xlsx")


PARTY = """\
Awkward Silence - master list;;;
;;;
#;Prompt;Category;Comments
1;Who here would survive longest in a garden centre after closing time?;Vote;
2; Act out your morning as a nature documentary. ;Dare;big laugh at the last playtest
3;The real reason I was late: ______.;Fill in;
4;Who is most likely to apologise to a door?;vote;
;;;
5;Sell the object on your left to the player on your right, who has just told you that they own three of them already and hate them all.;Dare;too long?
6;My autobiography will be called "______".;Fill in;
7;Hum.;Dare;n/a
8;Which of us would a café name a sandwich after?;Vote;
9;What is the smallest hill you would die on?;Confess;
10;Name a rule that you follow only when somebody is watching.;Confess;-
"""  # noqa: E501


def party(folder):
    """A party game, as a European Excel saves it."""
    (folder / "awkward silence.csv").write_bytes(PARTY.replace("\n", "\r\n").encode("cp1252"))
    return Table(folder / "awkward silence.csv")


FLASH = """\
TERM,Definition ,Topic,Hint,Last reviewed date
Osmosis,"The movement of water through a membrane, towards the stronger solution.",Cells,Think of a raisin in water.,2026-03-02
Mitochondrion,The part of a cell that releases energy from food.,cells,-,2026-03-02
 Enzyme,A protein that speeds up a reaction and is not used up by it.,Chemistry,,
,,,,
Photosynthesis,"Making sugar from light, water and carbon dioxide.",Plants,It happens in the leaves.,2026-03-09
Xylem,The tubes that carry water up from the roots.,Plants,n/a,
Allele,One version of a gene.,Genetics,,2026-03-09
Natural selection,"Individuals that suit their surroundings leave more young, so that over many generations their traits become common in the population, while others become rare or vanish.",Genetics,,
pH,How acid or alkaline a solution is.,Chemistry,7 is neutral.,
"""  # noqa: E501


def flash(folder):
    (folder / "biology.csv").write_text(FLASH, encoding="utf-8-sig")
    return Table(folder / "biology.csv")


SHIPS = """\
Name|Class|Energy|Attack|Shields|Speed|Ability|Lore|Count
Kestrel|Scout|1|1|0|4|Look at the top 2 cards of the event deck.|Mostly engine.|3
Long Haul|Freighter|3|0|3|1|Carries 2 more cargo.|It gets there.|2
Ion Lance|Frigate|4|4|2|2|Its laser ignores 1 shield.|Point away from face.|2
Quiet Word|frigate|5|5|3|2|When it attacks, the target discards a card.||1
Mother Hen|Carrier|7|2|6|1|Launch a drone at the start of each turn.|Counts them all back in.|1
"""
CREW = """\
Crew roster (updated after the second playtest)

Name|Role|Portrait|Passive|Once per game|Copies
Pilot|Bridge|pilot.png|Your ship has +1 speed.|Dodge an attack.|2
Engineer|Engine room|engineer.png|Repair 1 hull each turn.|Gain 3 energy.|2
Navigator|Bridge|navigator.png|-|Warp to any planet.|1
Medic|Sick bay|medic.png|Your crew cannot be discarded.||1
"""
EVENTS = """\
Title|Symbol|What happens|Qty
Solar Flare|sun|Every ship loses 1 shield.|2
Derelict|satellite|The nearest player draws 2 cards.|3
Comet|comet|Move each ship 1 space towards the sun.|x2
First Contact|alien|Discard a crew card, or gain 5 credits if you have a Navigator.|1
"""


def expedition(folder):
    """Three sheets of cards, among notes, a lookup list, sums, and a hidden and an empty sheet."""
    counts = [[name, Formula(f"COUNTA({name}!A:A)-1", 4)] for name in ("Ships", "Crew", "Events")]
    sheets = {
        "Notes": [["Things to try"], ["Make scouts cheaper."], ["Is the carrier any fun?"]],
        "Ships": _rows(SHIPS),
        "Crew": _rows(CREW),
        "Events": _rows(EVENTS),
        "Classes": [["Class", "Base hull"], ["Scout", 2], ["Freighter", 5], ["Frigate", 4]],
        "Sheet5": [["Deck", "Kinds"], *counts],
        "First try": _rows(SHIPS)[:3],
        "Sheet7": [],
    }
    sheets["Classes"].append(["Carrier", 8])
    _save(folder / "Far Expedition.xlsx", sheets, hidden_sheets=["First try"])
    files = (
        "ships/01_kestrel.png ships/02_long_haul.png ships/03_IonLance.png ships/04_quiet-word.png "
        "crew/Pilot.PNG crew/engineer.jpg crew/navigator_a1.png"
    )
    return Table(folder / "Far Expedition.xlsx", _pictures(folder / "expedition art", files))


def _rows(text):
    def cell(typed):
        return int(typed) if typed.isdecimal() else typed or None

    return [[*map(cell, line.split("|"))] if line else [] for line in text.splitlines()]


def _save(path, sheets, hidden_sheets=(), hidden_columns=None):
    """Save a workbook whose formulas have their results, which openpyxl does not write."""
    book, results = openpyxl.Workbook(), {}
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden_sheets else "visible"
        for letter in (hidden_columns or {}).get(name, ""):
            sheet.column_dimensions[letter].hidden = True
        for row in rows:
            results |= {escape(c.text): c.result for c in row if isinstance(c, Formula)}
            sheet.append([f"={c.text}" if isinstance(c, Formula) else c for c in row])
    book.save(saved := io.BytesIO())

    def with_result(found):
        result = results[found[2]]
        kind = ' t="str"' if isinstance(result, str) else ""
        return f"{found[1]}{kind}><f>{found[2]}</f><v>{escape(str(result))}</v>"

    formula = r'(<c r="\w+")><f>([^<]*)</f>(?:<v ?/>|<v></v>)'
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            new.writestr(name, re.sub(formula, with_result, old.read(name).decode()))


ANVIL = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64">
<path d="M2 18h16v-4h44v10c-10 1-17 5-17 12 0 5 4 8 9 9v7H18v-7c5-1 9-4 9-9 0-4-4-6-9-7C10 28 4 24 2 18z"/>
</svg>"""  # noqa: E501


def _pictures(folder, names):
    for index, name in enumerate(names.split()):
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.suffix == ".svg":
            path.write_text(ANVIL, encoding="utf-8")
        else:
            _landscape(index).save(path)
    return folder


def _landscape(index):
    """Hills under a sun, in a hue of their own."""

    def shade(lightness, turn=0.0):
        rgb = colorsys.hls_to_rgb((index * 0.23 + turn) % 1, lightness, 0.5)
        return tuple(round(255 * part) for part in rgb)

    image = Image.new("RGB", (1100, 900), shade(0.78, 0.08))
    draw = ImageDraw.Draw(image)
    x = 250 + index * 170 % 500
    draw.ellipse((x, 190, x + 200, 390), fill=shade(0.94, 0.15))
    for layer, lightness in enumerate((0.58, 0.4, 0.24)):
        peaks = [
            (n * 138, 400 + 140 * layer + (n * n + index + layer) * 53 % 150) for n in range(9)
        ]
        draw.polygon([(0, 900), *peaks, (1100, 900)], fill=shade(lightness))
    return image
