"""The words and the formulas that people mark a table's totals with."""

import re

from cardgen.source.tables.cells import Cell

_TOTAL = (
    "((sub-?|grand |sous-)?totals?|sum|(zwischen|gesamt)?summe|gesamt|insgesamt|zusammen|totale"
    "|totaux|totaal|totalt|i alt|summa|suma|soma|somma|somme|razem|łącznie|celkem|součet|spolu"
    "|összesen|yhteensä|toplam|ukupno|skupaj|jumlah|tổng( cộng)?|σύνολο|итого?|всего|сумма|разом"
    '|всього|усього|общо|סה["״]כ|المجموع|الإجمالي|कुल|รวม|[合総小]計|[合总小共]计|總計|[합총소]계|[σ∑])'
)
IS_TOTAL = re.compile(
    rf"(((deck|cards?) )?{_TOTAL}( cards| count)?|deck ?size|card count|cards in (the )?deck"
    r"|(total )?number of cards)\W*",
    re.IGNORECASE,
)
# Words that a card's own name may have too, and a closing colon.
HINTS_AT_TOTAL = re.compile(
    rf"\b({_TOTAL}|deck\w*|cards|count|overall|altogether|gesamt\w+|\w*anzahl|karten|cartes|cartas"
    r"|carte|mazo|mazzo|baralho|kaarten|karet|kart|карт|колод\w+)\b"
    r"|^(all|alle|tout|todos?|tutto)$|[合総总總][計计数數]|枚数|デッキ|[:：=]$",
    re.IGNORECASE,
)
# A function over a stretch of one column, as XLSX and ODS write it, or over a table's column.
_OVER_A_COLUMN = re.compile(
    r"\b(SUM\w*|SUBTOTAL|COUNT\w*|AVERAGE\w*)\((\d+[,;] ?)?"
    r"(\[?\.?\$?(?P<column>[A-Z]+)\$?\d*:\.?\$?(?P=column)(?![A-Z])|\w*\[[^.@\[#]+\]\))",
    re.IGNORECASE,
)
_ONE_FUNCTION = re.compile(r"(\w+:)?=?\+?\w+\([^()]*\)")


def uses_a_sum(cell: Cell) -> bool:
    return bool(cell.formula and _OVER_A_COLUMN.search(cell.formula))


def is_only_a_sum(cell: Cell) -> bool:
    """Unlike =60-SUM(B2:B9), which fills a deck up with one card."""
    return uses_a_sum(cell) and bool(_ONE_FUNCTION.fullmatch(cell.formula or ""))
