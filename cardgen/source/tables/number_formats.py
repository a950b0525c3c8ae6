"""Show a value of an Excel workbook as its cell's number format and font do.

xlfmt does most of it. This corrects what it gets wrong, and adds the formats of other regions.
"""

import datetime
import locale
import math
import re
from typing import Any, NamedTuple

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_timedelta_format
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel, to_excel
from xlfmt import format_value

from cardgen.core.messages import Message
from cardgen.source.tables.cells import BLANK_CELL, PLAIN_FONT, Cell, Run, clean_text, plain_cell
from cardgen.source.tables.formatted_text import RichText, formatted_cell

# xlfmt takes an escaped slash for a fraction's, so this private character stands in for one.
_SLASH = "\uf8f0"
# In a format such as ?/8, xlfmt drops the whole part of a number.
_FIXED_FRACTION = re.compile(r"[#0?]+/([1-9][0-9]{0,4})")

_DAY_SECONDS = 86_400
# Quoted and escaped text, and brackets that hold no elapsed time.
_LITERAL = r'"[^"]*"|\[(?![hms]+\])[^\]]*\]|[\\_*].'
_NOT_A_CODE = re.compile(rf"{_LITERAL}|General|E[+-]|AM/PM|A/P", re.IGNORECASE)
# The codes that xlfmt shows wrongly, or only in English. It takes any bare dot for a decimal point.
_CODE_TO_CORRECT = re.compile(
    rf"(?P<kept>{_LITERAL}|General|AM/PM|A/P|上午/下午)|m{{3,5}}|d{{3,}}|a{{3,}}|g+|e+|b{{2,}}|\.(?![0#?])|/",
    re.IGNORECASE,
)
_LOCALE = re.compile(r"\[\$-(?:(?P<id>[0-9A-F]+)\]|(?P<tag>[a-z]{2})-)", re.IGNORECASE)
# A bare slash stands for the region's separator, which in these languages is a dot.
_DOTTED_LANGUAGES = ("cs", "de", "fi", "nb", "ru", "sk", "tr", "uk")
_HALVES_OF_DAY = "上午/下午"

# In these names, a bar ends the short form.
_MONTHS = {
    "de": "Jan|uar Feb|ruar Mär|z Apr|il Mai Jun|i Jul|i Aug|ust Sep|tember Okt|ober Nov|ember "
    "Dez|ember",
    "es": "ene|ro feb|rero mar|zo abr|il may|o jun|io jul|io ago|sto sep|tiembre oct|ubre "
    "nov|iembre dic|iembre",
    "fr": "janv|ier févr|ier mars avr|il mai juin juil|let août sept|embre oct|obre nov|embre "
    "déc|embre",
    "it": "gen|naio feb|braio mar|zo apr|ile mag|gio giu|gno lug|lio ago|sto set|tembre ott|obre "
    "nov|embre dic|embre",
    "pt": "jan|eiro fev|ereiro mar|ço abr|il mai|o jun|ho jul|ho ago|sto set|embro out|ubro "
    "nov|embro dez|embro",
}
_WEEKDAYS = {
    "de": "Mo|ntag Di|enstag Mi|ttwoch Do|nnerstag Fr|eitag Sa|mstag So|nntag",
    "es": "lun|es mar|tes mié|rcoles jue|ves vie|rnes sáb|ado dom|ingo",
    "fr": "lun|di mar|di mer|credi jeu|di ven|dredi sam|edi dim|anche",
    "it": "lun|edì mar|tedì mer|coledì gio|vedì ven|erdì sab|ato dom|enica",
    "pt": "seg|unda-feira ter|ça-feira qua|rta-feira qui|nta-feira sex|ta-feira sáb|ado dom|ingo",
    "ja": "月|曜日 火|曜日 水|曜日 木|曜日 金|曜日 土|曜日 日|曜日",
    "ko": "월|요일 화|요일 수|요일 목|요일 금|요일 토|요일 일|요일",
    "zh": "星期一 星期二 星期三 星期四 星期五 星期六 星期日",
}
# The first day of each, with its names for g, gg and ggg.
_JAPANESE_ERAS = {
    datetime.datetime(2019, 5, 1): ("R", "令", "令和"),
    datetime.datetime(1989, 1, 8): ("H", "平", "平成"),
    datetime.datetime(1926, 12, 25): ("S", "昭", "昭和"),
    datetime.datetime(1912, 7, 30): ("T", "大", "大正"),
    datetime.datetime(1868, 1, 1): ("M", "明", "明治"),
}
_YEARS_BEFORE_MINGUO, _BUDDHIST_YEARS_AHEAD = 1911, 543

# Excel stores the formats below as an id alone. This one looks different on each computer.
_LOCAL_DATE = "[$-x-local]yyyy-mm-dd"

_COMMON_FORMATS: dict[int, str] = BUILTIN_FORMATS | {
    14: _LOCAL_DATE,
    22: f"{_LOCAL_DATE} hh:mm",
    # openpyxl has these two without their separators.
    44: r'_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)',
    47: "mm:ss.0",
}
# Each Thai id, from 59 on, with the usual one that it is like.
_THAI_IDS = dict(enumerate((*range(1, 11), 12, 13, 14, 14, 14, 14, 20, 21, 22, 45, 46, 47, 14), 59))

_RegionalFormats = dict[tuple[int, ...], str]
_UNKNOWN_REGION: _RegionalFormats = {
    (*range(27, 32), *range(34, 37), *range(50, 59)): _LOCAL_DATE,
    (32,): "h:mm",
    (33,): "h:mm:ss",
}
_JAPAN: _RegionalFormats = {
    (27, 36, 50, 57): "[$-411]ge.m.d",
    (28, 29, 51, 54, 58): "[$-411]ggge年m月d日",
    (30,): "m/d/yy",
    (31,): "yyyy年m月d日",
    (32,): "h時mm分",
    (33,): "h時mm分ss秒",
    (34, 52, 55): "yyyy年m月",
    (35, 53, 56): "m月d日",
}
_CHINA: _RegionalFormats = {
    (27, 36, 50, 52, 57): "yyyy年m月",
    (28, 29, 51, 53, 54, 58): "m月d日",
    (30,): "m-d-yy",
    (31,): "yyyy年m月d日",
    (32,): "h时mm分",
    (33,): "h时mm分ss秒",
    (34, 55): "上午/下午h时mm分",
    (35, 56): "上午/下午h时mm分ss秒",
}
_TAIWAN: _RegionalFormats = {
    (27, 36, 50, 57): "[$-404]e/m/d",
    (28, 29, 51, 54, 58): "[$-404]e年m月d日",
    (30,): "m/d/yy",
    (31,): "yyyy年m月d日",
    (32,): "hh時mm分",
    (33,): "hh時mm分ss秒",
    (34, 52, 55): "上午/下午hh時mm分",
    (35, 53, 56): "上午/下午hh時mm分ss秒",
}
_KOREA: _RegionalFormats = {
    (27, 36, 50, 57): "yyyy年 mm月 dd日",
    (28, 29, 51, 54, 58): "mm-dd",
    (30,): "mm-dd-yy",
    (31,): "yyyy년 mm월 dd일",
    (32,): "h시 mm분",
    (33,): "h시 mm분 ss초",
    (34, 35, 52, 53, 55, 56): "yyyy-mm-dd",
}
# The typeface that Excel gives a new workbook is the only sign of its region.
_FORMATS_BY_TYPEFACE = {
    "ゴシック|明朝|メイリオ|Yu Gothic|MS P?Gothic|Meiryo": _JAPAN,
    "宋体|等线|雅黑|SimSun|DengXian|YaHei": _CHINA,
    "細明體|正黑體|MingLiU|JhengHei": _TAIWAN,
    "고딕|돋움|굴림|Malgun|Dotum|Gulim": _KOREA,
}


class CellStyle(NamedTuple):
    """A cell's number format and font. With `date1904`, days count from that year."""

    format: str = "General"
    font: Run = PLAIN_FONT
    date1904: bool = False


def built_in_formats(typeface: str) -> dict[int, str]:
    """Return each built-in format by its id, for a workbook whose default font is `typeface`."""
    regions = (each for names, each in _FORMATS_BY_TYPEFACE.items() if re.search(names, typeface))
    regional = {id: code for ids, code in next(regions, _UNKNOWN_REGION).items() for id in ids}
    thai = {id: _COMMON_FORMATS[usual] for id, usual in _THAI_IDS.items()}
    return _COMMON_FORMATS | regional | thai


def styled_cell(value: Any, style: CellStyle) -> Cell:
    """Make a cell of a RichText, a number, a truth value or a date."""
    if isinstance(value, RichText):
        if value.fonts:
            return formatted_cell(value.runs(style.font))
        value = value.text
    cell = _apply_number_format(value, style)
    if not cell.value:
        return BLANK_CELL
    if style.font == PLAIN_FONT or not cell.shown:
        return cell
    return cell._replace(runs=(style.font._replace(text=cell.shown),))


def _apply_number_format(value: Any, style: CellStyle) -> Cell:
    cell, format = plain_cell(value), style.format
    # A narrow column may show a long whole number as 1.2E+11, but nobody wants that printed.
    if format == "General" and not (isinstance(value, float) and value % 1):
        return cell
    try:
        if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
            value = to_excel(value, MAC_EPOCH if style.date1904 else WINDOWS_EPOCH)
        if type(value) in (int, float) and _is_date_format(format):
            return _date_cell(value, format, style.date1904)
        if type(value) in (int, float) and (parts := _FIXED_FRACTION.fullmatch(format)):
            value, format = value * int(parts[1]), f'0"{_SLASH}{parts[1]}"'
        text = str(format_value(value, _number_format_for_xlfmt(format)))
        shown = clean_text(text.replace(_SLASH, "/"))
    except (ArithmeticError, ValueError, TypeError):
        return cell._replace(issue=Message("cell-format-unusable", cells=""))
    if shown.startswith("###") and not isinstance(value, str):
        return cell._replace(issue=Message("cell-format-unusable", cells=""))
    return cell._replace(shown=shown)


def _number_format_for_xlfmt(format: str) -> str:
    """Hide escaped slashes, and drop a locale such as [$-409], for which xlfmt prints a $."""
    return re.sub(r"\[\$-[^\]]*\]", "", format).replace(r"\/", _SLASH).replace('"/"', _SLASH)


def _is_date_format(format: str) -> bool:
    codes = _NOT_A_CODE.sub("", format).partition(";")[0].lower()
    return bool(re.search(r"[ymdhs]|aaa|g+e|bb", codes))


def _date_cell(serial: float, format: str, date1904: bool) -> Cell:
    """Make a cell of a count of days. Raise a ValueError or an OverflowError if it is no date."""
    epoch = MAC_EPOCH if date1904 else WINDOWS_EPOCH
    value = from_excel(serial, epoch, is_timedelta_format(format))
    is_local = format.startswith(_LOCAL_DATE)
    if is_local and isinstance(value, datetime.time):
        format, is_local = "h:mm", False
    serial = _truncated(serial, format)
    day = from_excel(max(1, math.floor(serial)), epoch)
    corrected, is_in_english = _date_format_for_xlfmt(format, day)
    corrected = corrected.replace(_HALVES_OF_DAY, "AM/PM")
    shown = clean_text(str(format_value(serial, corrected, date1904)))
    if shown.startswith("###"):
        raise ValueError("Excel has no dates before 1900")
    if _HALVES_OF_DAY in format:
        shown = shown.replace("AM", "上午").replace("PM", "下午")
    cell = plain_cell(value)._replace(shown=shown)
    if is_local:
        return cell._replace(issue=Message("cell-date-local", cells=""))
    return cell._replace(issue=Message("cell-date-in-english", cells="")) if is_in_english else cell


def _truncated(serial: float, format: str) -> float:
    """Cut a time down to the last unit that its format shows. Excel rounds only seconds."""
    codes = _NOT_A_CODE.sub("", format).lower()
    if "s" in codes:
        return serial
    step = 60 if "m" in codes else 3600
    # A stored 12:30 may be a hair short of it.
    seconds = round(abs(serial) * _DAY_SECONDS, 3)
    return math.copysign(seconds // step * step / _DAY_SECONDS, serial)


def _date_format_for_xlfmt(format: str, day: datetime.datetime) -> tuple[str, bool]:
    """Write names and eras into the format as text. True says that a name had no translation."""
    region, untranslated = _region(format), list[str]()

    def replacement(found: re.Match[str]) -> str:
        if found["kept"]:
            # xlfmt would print a dollar sign for a locale.
            return "" if found[0].startswith("[$-") else found[0]
        if found[0] in "./":
            return r"\." if found[0] == "." or region[:2] in _DOTTED_LANGUAGES else "/"
        text = _date_code_text(found[0].lower(), day, region)
        if text is None:
            untranslated.append(found[0])
        return found[0] if text is None else f'"{text}"'

    corrected = _CODE_TO_CORRECT.sub(replacement, format)
    return corrected, bool(untranslated) and region[:2] not in ("", "en")


def _region(format: str) -> str:
    """Name the locale that a format asks for, such as de_DE for [$-407]. Blank if there is none."""
    found = _LOCALE.search(format)
    if found and found["id"]:
        return locale.windows_locale.get(int(found["id"][-4:], 16), "")
    return found["tag"].lower() if found else ""


def _date_code_text(code: str, day: datetime.datetime, region: str) -> str | None:
    """Return what a code such as mmmm or ggg shows, or None for a name that is not known here."""
    language, letter = region[:2], code[0]
    if letter == "m":
        return _pick_name(_MONTHS.get(language), day.month - 1, code)
    if letter in "da":
        # Only East Asian formats have aaa, and Japanese ones often name no locale.
        names = _WEEKDAYS.get(language or ("ja" if letter == "a" else ""))
        return _pick_name(names, day.weekday(), code)
    if letter == "b":
        return str(day.year + _BUDDHIST_YEARS_AHEAD)[-len(code) :]
    era, year = _era(day, region)
    return era[min(len(code), 3) - 1] if letter == "g" else str(year).zfill(len(code))


def _pick_name(names: str | None, index: int, code: str) -> str | None:
    if names is None:
        return None
    short, _, rest = names.split()[index].partition("|")
    return {3: short, 5: short[0]}.get(len(code), short + rest)


def _era(day: datetime.datetime, region: str) -> tuple[tuple[str, str, str], int]:
    if region.startswith("ja"):
        start = next(start for start in _JAPANESE_ERAS if start <= day)
        return _JAPANESE_ERAS[start], day.year - start.year + 1
    if region == "zh_TW":
        return ("民國", "民國", "中華民國"), day.year - _YEARS_BEFORE_MINGUO
    return ("", "", ""), day.year
