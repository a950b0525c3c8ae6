"""Decks that try a design: with one word and with sixty, with photos, flat icons and nothing."""

import io
from itertools import zip_longest
from pathlib import Path

from PIL import Image

from cardgen.scaffold.designs.binding import bind_design
from cardgen.scaffold.designs.catalogue import read_design
from cardgen.scaffold.designs.places import PALETTE, DeckPlaces, Filling
from cardgen.source.writing.toml_writing import blocks_text, pair_text

SIZES = "standard", "standard-landscape", "round"
ART = Path(__file__).parents[1] / "layouts/adventure/art"
SIXTY = (
    "When this enters play, look at the top five cards of your deck. Put one into your hand and "
    "the rest back in any order. At the start of each turn, every other player either pays you one "
    "gold or discards a card. If nobody pays, destroy this and draw three cards, then take another "
    "turn right after this one."
)
TWENTY = "**Guard.** When this is attacked, draw a card. If it is a tool, you may play it at once."
LONG_NAME = "Quartermaster of the Northern Lighthouse"
LONG_TYPE = "Legendary Creature — Human Sailor"
_NONE = ("", "0")


def column(name, label="", icon="", blanks=("",), template=None):
    return Filling(name, name, template or f"{{{name}}}", label, icon, blanks)


def plain(*places):
    return {place: [column(f"my_{place}")] for place in places}


def table(text):
    headings, *lines = (line.split("|") for line in text.strip().splitlines())
    return [dict(zip_longest(headings, cells, fillvalue="")) for cells in lines]


USUAL = table(f"""
my_name|my_color|my_cost|my_picture|my_symbol|my_type|my_tag|attack|health|my_text|my_flavour|my_note
Harbour Cat|blue|3|photo|flame|Creature — Beast|Rare|2|4|{TWENTY}|It came before the harbour.|Demo
Ember|orange|1|flame||Spell||||Burn.
{LONG_NAME}|teal|10|scene|coin|{LONG_TYPE}|Uncommon|12|10|{SIXTY}|Count it twice.|First edition
Old Key|purple|0|object||Item|Common|||Open any door, then discard this.|Nobody recalls which door.
Fog|yellow|X|||Event||1||{TWENTY}
Pass|red
Morning|sky||wide||Place|||||The first cup is the best one.
Treaty|slate|2|||||||{SIXTY}
Pale|#fff2a8|4|flame|oil|Any colour||3|3|{TWENTY}
Dark|#101010|4|flame|oil|Any colour||3|3|{TWENTY}
""")
_PRICES = table("""
my_name|my_color|wood|oil|coin|fire|labour|vp|income|defence|speed|range|morale
Grand Foundry|teal|2|1|10|3|2|5|+2|3|1|2|12
Sawmill|orange|1|0|2||0|1
Copper|yellow|0|0|0|0|0||+1
Watchtower|blue|3|0|0|0|1|2||4||3
""")
_WORDS = table(f"""
my_picture|my_type|rarity|era|unique|my_text|upkeep|bonus
wide|Building|Rare|Age II|yes|Gain two oil.|Pay one coin.|Draw a card.
flame|Building|Common||no|{TWENTY}
|Money||||Gain one coin.
scene|Building||Age I||{SIXTY}
""")
CROWDED = [prices | words for prices, words in zip(_PRICES, _WORDS, strict=True)]
PROMPTS = "Mime.", "The worst thing to hear a pilot say is ________.", SIXTY
QUESTIONS = table(f"""
my_name|my_color|my_answer|my_type|my_picture
Otter|blue|der Otter|Nouns|photo
Why do leaves turn yellow in autumn?|teal|{SIXTY}|Biology
7 × 8|orange|56
""")
_COSTS = ("wood", "wood"), ("oil", "oil"), ("coin", "coin"), ("fire", "flame"), ("labour", "")
_NUMBERS = "VP", "Income", "Defence", "Speed", "Range", "Morale"
_SERIAL = {"serial": [column("row_number")]}
_ONE_COLOR = {"color": [Filling("", "color", "purple")]}
# Each deck's places and rows.
TRIALS = {
    "usual": (
        plain("name", "picture", "symbol", "type", "tag", "text", "flavour", "note", "color")
        | {"cost": [column("my_cost")]}
        | {"number": [column("attack", "Attack", "flame"), column("health", "Health")]}
        | _SERIAL,
        USUAL,
    ),
    "crowded": (
        plain("name", "picture", "type", "color")
        | {
            "cost": [column(name, name.title(), icon, _NONE) for name, icon in _COSTS],
            "tag": [
                column("rarity"),
                column("era"),
                column("unique", blanks=("", "no"), template="Unique"),
            ],
            "text": [
                column("my_text"),
                column("upkeep", template="**Upkeep:** {upkeep}"),
                column("bonus", template="**Bonus:** {bonus}"),
            ],
            "number": [column(label.lower(), label) for label in _NUMBERS],
        }
        | _SERIAL,
        CROWDED,
    ),
    "names": (
        plain("name") | _ONE_COLOR,
        [{"my_name": name} for name in ("Owl", "Extraordinarily", LONG_NAME)],
    ),
    "prompts": (plain("text") | _ONE_COLOR | _SERIAL, [{"my_text": each} for each in PROMPTS]),
    "questions": (plain("name", "answer", "type", "picture", "color") | _SERIAL, QUESTIONS),
    "essays": (
        plain("text", "answer") | _ONE_COLOR,
        table(f"my_text|my_answer\n{SIXTY}|Yes\n{PROMPTS[1]}|{TWENTY}"),
    ),
}


def _photo(size):
    bands = Image.linear_gradient("L"), Image.radial_gradient("L"), Image.new("L", (256, 256), 90)
    data = io.BytesIO()
    Image.merge("RGB", bands).resize(size).save(data, "JPEG")
    return data.getvalue()


def write_trial(folder, design, trials=TRIALS, sizes=SIZES, title="Harbour Lights"):
    """Write a game with a deck for each trial. A lone deck has no name, as in an imported game."""
    decks = [
        DeckPlaces(places, name, name.title() * (len(trials) > 1), PALETTE[at])
        for at, (name, (places, _)) in enumerate(trials.items())
    ]
    bound = bind_design(read_design(design), decks)
    art = {name: f"art/icons.svg#{name}" for name in ("wood", "oil", "coin", "flame")}
    art |= {"photo": "art/photo.jpg", "wide": "art/wide.jpg"}
    art |= {"scene": "art/lands.svg#town", "object": "art/items.svg#key"}
    top = {"format": 1, "title": title, "sizes": list(sizes)} | bound.settings
    parts = [*(pair_text(*each) for each in top.items()), blocks_text(("art",), art | bound.art)]
    for (name, (places, cards)), sides in zip(trials.items(), bound.sides, strict=True):
        columns = {"columns": {"name": "my_name"}} if "name" in places else {}
        parts.append(blocks_text(("decks", name), sides | columns | {"cards": cards}))
    files = {f"art/{sheet.name}": sheet.read_bytes() for sheet in ART.glob("*.svg")}
    files |= {"art/photo.jpg": _photo((1000, 1200)), "art/wide.jpg": _photo((1500, 1000))}
    files |= bound.files | {"rules.md": b"## How to play\n\nDraw a card, and play a card.\n"}
    files["game.toml"] = "\n".join((*parts, bound.text)).encode()
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder
