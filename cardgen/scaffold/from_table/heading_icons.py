"""Choose an icon for a cost or a number by its heading, where one surely fits."""

from cardgen.icons.library import IconLibrary
from cardgen.scaffold.from_table.vocabulary import COSTS, vocabulary, words_of

# The names that may be in the user's packs, the best first, and the headings that they stand for.
# The built-in log, rock and sheaf are too finely drawn to be told apart at the size of a cost.
_ICONS = {
    "crossed-swords": "attack atk att damage dmg combat angriff attaque ataque атака",
    "heart-suit hearts": "health hp life hitpoints leben vie vida здоровье",
    "shield": "defense defence def armor armour shield shields verteidigung défense defensa",
    "black-star star": "vp vps victory victorypoints siegpunkte",
    "two-coins coin": "gold coin coins money geld münzen oro золото",
    "wood-pile": "wood lumber timber holz bois madera legno дерево",
    "stone-block": "stone rock stein pierre piedra pietra камень",
    "brick-pile": "brick bricks clay lehm argile",
    "ore pick": "ore erz",
    "wheat": "food grain wheat nahrung getreide blé trigo еда",
    "sheep": "sheep wool wolle",
    "fish": "fish",
    "black-droplet droplet": "water",
    "oil-drum": "oil fuel",
    "high-voltage": "energy energie",
    "cut-diamond gem-stone": "gem gems crystal crystals",
    "alembic": "science",
    "hourglass-not-done": "time turns",
}
_BY_HEADING = {word: names.split() for names, known in _ICONS.items() for word in vocabulary(known)}


def subject_of(heading: str) -> str:
    """Return what a column counts: "Wood cost" counts wood."""
    words = words_of(heading)
    return " ".join([word for word in words if word not in COSTS or word == "mana"] or words)


def heading_icon(heading: str, icons: IconLibrary) -> str:
    """Return an icon's id, or a blank. A heading is not simply looked up: "Power" is no switch."""
    names = _BY_HEADING.get(subject_of(heading).replace(" ", ""), ())
    return next((icon.id for name in names if (icon := icons.named(name))), "")
