"""What people call their columns, as `column_name` spells it."""

from cardgen.source.tables.reserved_columns import COUNTS


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


# The likeliest first.
NAME = _words(
    "name card_name cardname title card_title card question prompt front term word "
    "titel karte frage nom titre nombre título nome naam nazwa название имя"
)
ANSWER = _words("answer back solution antwort rückseite réponse respuesta risposta ответ")
COST = _words("cost mana price kosten preis coût prix coste costo custo koszt цена стоимость")
CATEGORY = _words(
    "type subtype kind class category faction suit rarity element tribe traits tags "
    "typ art seltenheit tipo тип"
)
RULES = _words(
    "text rules rule effect ability description body "
    "effekt wirkung beschreibung texte effet texto efecto testo текст эффект описание"
)
FLAVOUR = _words("flavour flavor flavourtext flavortext quote lore story fluff zitat цитата")
COLOR = _words("colour color hue accent farbe couleur colore kleur цвет")
PICTURE = _words("picture image img art artwork illustration photo bild imagen картинка")
# For the designer's eyes, and not the players'.
PRIVATE = _words(
    "id uid sku notes note comment comments todo status version url link "
    "notiz notizen kommentar notas заметки"
)
# These may number the cards as well as count them.
NUMBERING = _words("# n no no. nr nr. num num. number index card_# card_no card_number")

KNOWN_HEADINGS = frozenset(
    (*NAME, *ANSWER, *COST, *CATEGORY, *RULES, *FLAVOUR, *COLOR, *PICTURE, *PRIVATE, *COUNTS)
)
