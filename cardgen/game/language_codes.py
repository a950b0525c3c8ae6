"""Tell a column that holds a translation, such as name_de, from one such as attack_hp."""

import re

# ISO 639-1.
_CODES = frozenset(
    """aa ab ae af ak am an ar as av ay az ba be bg bi bm bn bo br bs ca ce ch co cr cs cu cv cy da
    de dv dz ee el en eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu hy hz
    ia id ie ig ii ik io is it iu ja jv ka kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb lg li ln
    lo lt lu lv mg mh mi mk ml mn mr ms mt my na nb nd ne ng nl nn no nr nv ny oc oj om or os pa pi
    pl ps pt qu rm rn ro ru rw sa sc sd se sg si sk sl sm sn so sq sr ss st su sv sw ta te tg th ti
    tk tl tn to tr ts tt tw ty ug uk ur uz ve vi vo wa wo xh yi yo za zh zu""".split()  # noqa: SIM905
)
# These end ordinary headings too, as in "Card ID" and "Links to".
ALSO_WORDS = frozenset({"an", "as", "id", "ii", "is", "no", "or", "to"})
_WITH_CODE = re.compile(r"(.+?)_(([a-z]{2})(?:[-_](?:[a-z]{2}|han[st]|latn|cyrl))?)")


def split_language(column: str) -> tuple[str, str] | None:
    """Return the original column and the code, if a column's name ends in a language's code."""
    found = _WITH_CODE.fullmatch(column)
    return (found[1], found[2].replace("_", "-")) if found and found[3] in _CODES else None
