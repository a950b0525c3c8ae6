"""Give each kind of card a colour of the palette."""

import colorsys
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from cardgen.core.colors import css_color
from cardgen.scaffold.designs.places import PALETTE, Filling
from cardgen.scaffold.from_table.columns import TableColumn, is_color
from cardgen.scaffold.from_table.vocabulary import vocabulary, words_of

_NEUTRAL = "slate"
_CODE = re.compile(r"#([0-9a-f]{3}){1,2}", re.IGNORECASE)
# The colours that a word suggests, the nearest first.
_SUGGESTED = {
    ("red", "orange"): "red fire flame blood lava war attack hearts rot feuer rouge feu rojo fuego "
    "rosso fuoco красный огонь",
    ("orange", "yellow"): "orange earth brown desert copper bronze ember wood diamonds erde braun "
    "terre tierra terra земля",
    ("yellow", "orange"): "yellow gold golden sun light holy lightning electric treasure coins "
    "sand gelb licht jaune amarillo oro giallo жёлтый",
    ("teal", "sky"): "teal green nature forest grass plant poison wild life clubs grün natur wald "
    "vert forêt verde bosque зелёный",
    ("blue", "sky"): "blue water sea ocean tide river blau wasser bleu eau azul agua blu acqua "
    "синий вода",
    ("sky", "blue"): "sky air wind ice frost snow white silver cyan luft eis weiß blanc aire "
    "blanco aria воздух",
    ("purple", "red"): "purple violet pink arcane magic psychic shadow void curse lila violett "
    "morado viola",
    ("slate", "purple"): "slate black grey gray dark death neutral colorless colourless none metal "
    "steel stone spades schwarz grau noir gris negro nero чёрный",
}
_BY_WORD = {word: colors for colors, words in _SUGGESTED.items() for word in vocabulary(words)}
_HUES = {"red": 0, "orange": 30, "yellow": 55, "teal": 145, "sky": 195, "blue": 230, "purple": 290}


class DeckColors(NamedTuple):
    """How a deck's cards get their colour. `settings` has its `defaults` and `defaults_by`.

    `kinds` has the colour of each value of the column that the colour follows.
    """

    filling: Filling
    settings: Mapping[str, Any]
    kinds: Mapping[str, str]


def deck_colors(
    column: TableColumn | None,
    columns: Sequence[TableColumn],
    own_color: str,
    earlier: Mapping[str, str],
) -> DeckColors:
    """Colour a deck by a column, or all in its `own_color`. `earlier` has other decks' kinds."""
    if column is None or not column.filled:
        return DeckColors(Filling("", "color", own_color), {}, {})
    if all(_CODE.fullmatch(cell) or cell in PALETTE for cell in column.cells if cell):
        filling = Filling(column.name, column.key, f"{{{column.name}}}")
        return DeckColors(filling, {"defaults": {column.heading: _NEUTRAL}}, {})
    taken = {each.name for each in columns}
    names = ("color", "card_color", *(f"card_color_{n}" for n in range(2, len(taken) + 3)))
    name = next(name for name in names if name not in taken)
    kinds = _assigned(column.kinds, {kind.casefold(): color for kind, color in earlier.items()})
    settings = {
        "defaults": {name: _NEUTRAL},
        "defaults_by": {column.heading: {kind: {name: color} for kind, color in kinds.items()}},
    }
    return DeckColors(Filling(name, "color", f"{{{name}}}"), settings, kinds)


def sheet_colors(names: Sequence[str]) -> list[str]:
    """Give each deck a colour of its own, so that "Red cards" are red."""
    return list(_assigned(names, {}).values())


def _assigned(kinds: Sequence[str], earlier: Mapping[str, str]) -> dict[str, str]:
    """Serve first the kinds that suggest a colour. None is shared while another is free."""
    chosen = {kind: kind for kind in kinds if _CODE.fullmatch(kind)}
    wishes = {kind: _wishes(kind, earlier) for kind in kinds}
    # "Red" has a better claim to red than "Fire" has.
    by_claim = sorted(kinds, key=lambda kind: kind.casefold() not in PALETTE)
    uses = Counter[str]()
    for turn in range(3):
        for kind in (kind for kind in by_claim if kind not in chosen):
            for color in wishes[kind][turn : turn + 1]:
                if not uses[color]:
                    chosen[kind] = color
                    uses[color] += 1
    elsewhere = set(earlier.values())
    for kind in (kind for kind in kinds if kind not in chosen):
        chosen[kind] = min(PALETTE, key=lambda c: (uses[c], c == _NEUTRAL, c in elsewhere))
        uses[chosen[kind]] += 1
    return {kind: chosen[kind] for kind in kinds}


def _wishes(kind: str, earlier: Mapping[str, str]) -> list[str]:
    before = [earlier[kind.casefold()]] if kind.casefold() in earlier else []
    by_word = next((_BY_WORD[word] for word in words_of(kind) if word in _BY_WORD), None)
    return [*before, *(by_word or (_nearest(kind) if is_color(kind) else ()))]


def _nearest(color: str) -> Iterable[str]:
    hue, _, saturation = colorsys.rgb_to_hls(*css_color(color).rgb)
    if saturation < 0.15:
        return [_NEUTRAL]
    return sorted(_HUES, key=lambda name: abs((_HUES[name] - 360 * hue + 180) % 360 - 180))[:2]
