"""The number formats that Excel stores as an id alone. Some of them differ by region."""

import re

from openpyxl.styles.numbers import BUILTIN_FORMATS

# These look different on each computer, and the file does not say how.
LOCAL_DATE = "[$-x-local]yyyy-mm-dd"
LOCAL_DATE_AND_TIME = f"{LOCAL_DATE} hh:mm"

_EVERYWHERE: dict[int, str] = BUILTIN_FORMATS | {
    14: LOCAL_DATE,
    22: LOCAL_DATE_AND_TIME,
    # openpyxl has these two without their separators.
    44: r'_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)',
    47: "mm:ss.0",
}
# Each Thai id, with the usual one that it is like.
_THAI = {59: 1, 60: 2, 61: 3, 62: 4, 63: 5, 64: 6, 65: 7, 66: 8, 67: 9, 68: 10, 69: 12, 70: 13}
_THAI |= {71: 14, 72: 14, 73: 14, 74: 14, 75: 20, 76: 21, 77: 22, 78: 45, 79: 46, 80: 47, 81: 14}

_Formats = dict[tuple[int, ...], str]
_UNKNOWN_REGION: _Formats = {
    (*range(27, 32), *range(34, 37), *range(50, 59)): LOCAL_DATE,
    (32,): "h:mm",
    (33,): "h:mm:ss",
}
_JAPAN: _Formats = {
    (27, 36, 50, 57): "[$-411]ge.m.d",
    (28, 29, 51, 54, 58): "[$-411]ggge年m月d日",
    (30,): "m/d/yy",
    (31,): "yyyy年m月d日",
    (32,): "h時mm分",
    (33,): "h時mm分ss秒",
    (34, 52, 55): "yyyy年m月",
    (35, 53, 56): "m月d日",
}
_CHINA: _Formats = {
    (27, 36, 50, 52, 57): "yyyy年m月",
    (28, 29, 51, 53, 54, 58): "m月d日",
    (30,): "m-d-yy",
    (31,): "yyyy年m月d日",
    (32,): "h时mm分",
    (33,): "h时mm分ss秒",
    (34, 55): "上午/下午h时mm分",
    (35, 56): "上午/下午h时mm分ss秒",
}
_TAIWAN: _Formats = {
    (27, 36, 50, 57): "[$-404]e/m/d",
    (28, 29, 51, 54, 58): "[$-404]e年m月d日",
    (30,): "m/d/yy",
    (31,): "yyyy年m月d日",
    (32,): "hh時mm分",
    (33,): "hh時mm分ss秒",
    (34, 52, 55): "上午/下午hh時mm分",
    (35, 53, 56): "上午/下午hh時mm分ss秒",
}
_KOREA: _Formats = {
    (27, 36, 50, 57): "yyyy年 mm月 dd日",
    (28, 29, 51, 54, 58): "mm-dd",
    (30,): "mm-dd-yy",
    (31,): "yyyy년 mm월 dd일",
    (32,): "h시 mm분",
    (33,): "h시 mm분 ss초",
    (34, 35, 52, 53, 55, 56): "yyyy-mm-dd",
}
# The typeface that Excel gives a new workbook is the only sign of its region.
_REGIONS = {
    "ゴシック|明朝|メイリオ|Yu Gothic|MS P?Gothic|Meiryo": _JAPAN,
    "宋体|等线|雅黑|SimSun|DengXian|YaHei": _CHINA,
    "細明體|正黑體|MingLiU|JhengHei": _TAIWAN,
    "고딕|돋움|굴림|Malgun|Dotum|Gulim": _KOREA,
}


def built_in_formats(typeface: str) -> dict[int, str]:
    """Return each format by its id, for a workbook whose default font is `typeface`."""
    regions = (formats for names, formats in _REGIONS.items() if re.search(names, typeface))
    regional = {id: code for ids, code in next(regions, _UNKNOWN_REGION).items() for id in ids}
    return _EVERYWHERE | regional | {id: _EVERYWHERE[usual] for id, usual in _THAI.items()}
