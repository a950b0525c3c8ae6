"""Make the cells that have nothing to print: errors, unsaved formulas and pictures."""

import re

from cardgen.core.messages import Message
from cardgen.source.tables.cells import BLANK_CELL, Cell, plain_cell

# As spreadsheet programs write them to a CSV, in their languages. A hashtag is no error.
_ERRORS = (
    "DIV/0 N/A REF VALUE NAME NUM NULL SPILL CALC FIELD BLOCKED BUSY CONNECT UNKNOWN ERROR "
    "NV BEZUG WERT ZAHL ÜBERLAUF KALK VALEUR NOM NOMBRE NUL EPARS PROPAGATION N/D VALOR NULO "
    "DESBORDAMIENTO NOME NÚM RIF VALORE NULLO DEEL/0 DELING.DOOR.0 N/B VERW WAARDE NAAM GETAL LEEG "
    "DZIEL/0 ADR ARG NAZWA LICZBA ZERO DĚLENÍ_NULOU NENÍ_K_DISPOZICI ODKAZ HODNOTA NÁZEV ČÍSLO "
    "DIVISION/0 SAKNAS REFERENS VÄRDEFEL NAMN OGILTIGT I/T REFERENCE VÆRDI VERDI NAVN JAKO/0 "
    "PUUTTUU VIITTAUS ARVO NIMI LUKU ZÉRÓOSZTÓ HIÁNYZIK HIV ÉRTÉK NÉV SZÁM SAYI/0 YOK BAŞV DEĞER "
    "AD SAYI ДЕЛ/0 Н/Д ССЫЛКА ЗНАЧ ИМЯ ЧИСЛО ПУСТО"
)
_UNMARKED_ERRORS = "N/A NV N/D N/B I/T Н/Д YOK HIÁNYZIK NENÍ_K_DISPOZICI GETTING_DATA"
_ERROR = re.compile(
    f"#[¡¿]?({'|'.join(map(re.escape, _ERRORS.split()))}) ?[!?]"
    f"|#({'|'.join(_UNMARKED_ERRORS.split())})"
    "|(Err|Fehler|Fout|Błąd|Ошибка) ?:5[0-4][0-9]"
)
# WPS Office keeps a picture in a cell with DISPIMG.
_PICTURE_FORMULA = re.compile(r"\b(IMAGE|DISPIMG)\(", re.IGNORECASE)

PICTURE_CELL = Cell("", "", issue=Message("cell-picture", cells=""))


def error_cell(text: str | None, formula: str | None = None) -> Cell:
    """Make a cell that shows an error such as #DIV/0!, and has no value."""
    issue = Message("cell-formula-error", shown=(text or "")[:40], cells="")
    return _picture_cell(formula) or Cell("", text or "", formula, issue)


def unsaved_formula_cell(formula: str) -> Cell:
    """Make a cell of a formula that was never worked out."""
    issue = Message("cell-formula-unsaved", cells="")
    return _picture_cell(formula) or Cell("", "", formula, issue)


def formula_cell(cell: Cell, formula: str) -> Cell:
    """Give a formula's result its formula. Some programs save an error or a picture as text."""
    if _ERROR.fullmatch(cell.value):
        return error_cell(cell.value, formula)
    may_be_picture = cell.value in ("", "0") or cell.value.startswith("=")
    if may_be_picture and (picture := _picture_cell(formula)):
        return picture
    return cell._replace(formula=formula) if cell.value else BLANK_CELL


def exported_cell(cell: Cell) -> Cell:
    """Recognise in a text table the error or the picture that a spreadsheet's cell held."""
    if _ERROR.fullmatch(cell.value):
        return error_cell(cell.value)
    if cell.value.startswith("'") and _ERROR.fullmatch(cell.value, 1):
        return plain_cell(cell.value[1:])
    return PICTURE_CELL if cell.value.startswith(('=DISPIMG("', '=IMAGE("')) else cell


def _picture_cell(formula: str | None) -> Cell | None:
    is_picture = _PICTURE_FORMULA.search(formula or "")
    return PICTURE_CELL._replace(formula=formula) if is_picture else None
