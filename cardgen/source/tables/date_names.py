"""The names of months, weekdays and eras, for a date format that asks for a language."""

import datetime

# A bar ends the short form.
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


def text_for(code: str, day: datetime.datetime, region: str) -> str | None:
    """Return what a code such as mmmm or ggg shows, or None for a name that is not known here."""
    language, letter = region[:2], code[0]
    if letter == "m":
        return _name(_MONTHS.get(language), day.month - 1, code)
    if letter in "da":
        # Only East Asian formats have aaa, and Japanese ones often name no locale.
        names = _WEEKDAYS.get(language or ("ja" if letter == "a" else ""))
        return _name(names, day.weekday(), code)
    if letter == "b":
        return str(day.year + _BUDDHIST_YEARS_AHEAD)[-len(code) :]
    era, year = _era(day, region)
    return era[min(len(code), 3) - 1] if letter == "g" else str(year).zfill(len(code))


def _name(names: str | None, index: int, code: str) -> str | None:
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
