"""The words and the formulas that people mark a table's totals with."""

import re

from cardgen.source.tables.cells import Cell

_TOTAL = (
    "((sub-?|grand |sous-)?totals?|sum|(zwischen|gesamt)?summe|gesamt|insgesamt|zusammen|totale"
    "|totaux|totaal|totalt|i alt|summa|suma|soma|somma|somme|razem|łącznie|celkem|součet|spolu"
    "|összesen|yhteensä|toplam|ukupno|skupaj|jumlah|tổng( cộng)?|σύνολο|итого?|всего|сумма|разом"
    '|всього|усього|общо|סה["״]כ|المجموع|الإجمالي|कुल|รวม|[合総小]計|[合总小共]计|總計|[합총소]계|[σ∑])'
)
STARTS_WITH_TOTAL = re.compile(rf"{_TOTAL}\b", re.IGNORECASE)
IS_TOTAL = re.compile(
    rf"(((deck|cards?) )?{_TOTAL}( cards| count)?|deck ?size|card count|cards in (the )?deck"
    r"|(total )?number of cards)\W*",
    re.IGNORECASE,
)
# Words for a total that may as well be a card's name.
ALSO_A_NAME = re.compile("sum|suma|summa|soma|somme", re.IGNORECASE)
# A label such as "Nombre de cartes" has some of the first words, and else only the second.
_DECK_WORD = re.compile(
    rf"{_TOTAL}|deck|cards|copies|all|overall|altogether|everything|alle|karten|\w*anzahl"
    r"|(deck|stapel)gr(öß|oess)e|gesamt(zahl|menge)|cartes|paquet|cartas|mazo|baraja|baralho|carte"
    r"|mazzo|kaarten|antal|karet|kart|talii|карты?|колод[аеы]"
    r"|(デッキ|カード|卡牌|牌组|牌組)?([合総总總][計计数數]|総?枚数|数量|數量)|デッキ",
    re.IGNORECASE,
)
_OTHER_WORD = re.compile(
    "size|number|no|count|card|of|in|the|per|to|print|game|whole|full|im|der|taille|nombre|du|de"
    "|des|tamaño|número|cantidad|del|en|el|tamanho|do|numero|dimensione|di|aantal|kort|počet"
    "|liczba|rozmiar|w|размер|количество|в"
)
# A function over a stretch of one column, as XLSX and ODS write it, or over a table's column.
_OVER_A_COLUMN = re.compile(
    r"\b(SUM\w*|SUBTOTAL|COUNT\w*|AVERAGE\w*)\((\d+[,;] ?)?"
    r"(\[?\.?\$?(?P<column>[A-Z]+)\$?\d*:\.?\$?(?P=column)(?![A-Z])|\w*\[[^.@\[#]+\]\))",
    re.IGNORECASE,
)
_ONE_FUNCTION = re.compile(r"(\w+:)?=?\+?\w+\([^()]*\)")


def describes_a_sum(label: str) -> bool:
    """Tell "Cards in all" or "Weapons total" from a name such as "House of Cards"."""
    words = re.findall(r"\w+", label.lower())
    telling = [word for word in words if not _OTHER_WORD.fullmatch(word)]
    is_about_deck = bool(telling) and all(map(_DECK_WORD.fullmatch, telling))
    return is_about_deck or label.lower().endswith((" total", " subtotal"))


def uses_a_sum(cell: Cell) -> bool:
    return bool(cell.formula and _OVER_A_COLUMN.search(cell.formula))


def is_only_a_sum(cell: Cell) -> bool:
    """Unlike =60-SUM(B2:B9), which fills a deck up with one card."""
    return uses_a_sum(cell) and bool(_ONE_FUNCTION.fullmatch(cell.formula or ""))
