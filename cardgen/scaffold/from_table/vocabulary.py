"""The words by which people head their columns and name their sheets, in several languages."""

import re

from cardgen.core.file_names import composed, loose_name
from cardgen.source.tables.reserved_columns import COUNT_HEADINGS

_WORD_BREAK = re.compile(
    r"(?<=[a-zß-ÿ])(?=[A-ZÀ-Þ])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=\d)(?=\D)|(?<=\D)(?=\d)"
    r"|[\s_!-/:-@\[-`{-~‐-―‘-‟]+"
)


def words_of(text: str) -> tuple[str, ...]:
    """Split a name into words with no capitals, accents or leading zeros, even "IronSword01"."""
    words = filter(None, map(loose_name, _WORD_BREAK.split(composed(text))))
    return tuple(word.lstrip("0") or "0" if word.isdecimal() else word for word in words)


def vocabulary(text: str) -> tuple[str, ...]:
    """Spell the words of a list as `words_of` gives them."""
    return tuple(map(loose_name, text.split()))


# The likeliest come first. These are whole headings, with their words run together.
_NAMES = (
    "name cardname kartenname title cardtitle card question prompt front term word "
    "titel karte frage vorderseite begriff wort nom titre carte recto terme mot nombre título "
    "carta pregunta término palabra nome titolo domanda pergunta naam vraag nazwa pytanie namn "
    "название имя вопрос термин слово 名前 カード名 名称 名字 問題 问题 이름"
)
_ANSWERS = (
    "answer answers correctanswer correct rightanswer correctoption back solution antwort lösung "
    "richtigeantwort richtig rückseite réponse bonneréponse verso respuesta respuestacorrecta "
    "reverso risposta resposta antwoord odpowiedź ответ 答え 答案"
)
_COSTS = "cost costs mana cmc price kosten preis coût prix coste costo precio custo prijs koszt \
    цена стоимость コスト 费用"
_TYPES = "type cardtype typeline kind class category typ kartentyp kategorie klasse catégorie \
    classe tipo categoría clase soort rodzaj тип категория 種類 タイプ 类型"
_RULES = (
    "text rules rule rulestext effect effects ability abilities description desc body oracle "
    "effekt wirkung beschreibung regeltext kartentext regel regeln fähigkeit texte effet capacité "
    "règles texto efecto habilidad descripción reglas testo effetto descrizione efeito descrição "
    "tekst opis efekt текст эффект описание способность 効果 テキスト 效果 描述"
)
_FLAVOURS = (
    "flavour flavor flavourtext flavortext quote quotation lore story backstory fluff snark quip "
    "joke tagline motto blurb epigraph zitat stimmungstext ambiance citation cita ambientación "
    "citazione citação cytat цитата フレーバー"
)
_COLORS = "colour color hue accent farbe couleur colore cor kleur kolor цвет 色 颜色"
_PICTURES = (
    "picture pic image img art artwork illustration illo photo portrait graphic sprite filename "
    "bild grafik foto imagen ilustración immagine imagem afbeelding obraz картинка изображение "
    "画像 图片"
)
_PRIVATE = (
    "sku uuid guid notes note comment comments remarks thoughts feedback idea ideas todo status "
    "version url link changes changelog updated modified owner brief "
    "notiz notizen kommentar anmerkung anmerkungen bemerkung remarque remarques commentaire "
    "commentaires statut notas comentarios estado uwagi заметки комментарий статус メモ 備考 备注"
)

NAMES, ANSWERS, COSTS = vocabulary(_NAMES), vocabulary(_ANSWERS), vocabulary(_COSTS)
TYPES, RULES, FLAVOURS = vocabulary(_TYPES), vocabulary(_RULES), vocabulary(_FLAVOURS)
COLORS, PICTURES = vocabulary(_COLORS), vocabulary(_PICTURES)
# For the designer's eyes, and not the players'.
PRIVATE = vocabulary(_PRIVATE)

# A definition is an answer only where there is a term to ask.
TERMS = vocabulary("term word front begriff wort terme mot término palabra термин слово")
DEFINITIONS = vocabulary(
    "definition meaning translation bedeutung übersetzung sens traduction definición significado "
    "traducción definizione определение перевод значение 意味"
)
LANGUAGES = vocabulary(
    "english german french spanish italian portuguese dutch polish swedish russian latin greek "
    "japanese chinese korean arabic hebrew turkish deutsch englisch französisch spanisch latein "
    "français anglais allemand espagnol español inglés italiano português nederlands русский 日本語"
)
# The sides of a game, which colour tells apart before it does types.
FACTIONS = vocabulary(
    "faction suit element house clan guild tribe school team side affinity aspect domain realm "
    "nation fraktion gilde famille facción palo elemento fazione seme frakcja фракция масть 属性"
)
TAGS = vocabulary(
    "subtype role rarity traits trait tags tag keywords keyword topic subject theme pack deck "
    "difficulty seltenheit thema rareté rareza tema редкость"
)
# These mostly head rules, though "Description" may head flavour.
LABELLED_RULES = vocabulary(
    "action trigger condition requirement requirements requires reward bonus penalty passive "
    "active special power play upgrade hint example reminder option choice success failure "
    "setup goal objective scoring when if on top bottom instructions task dare forfeit "
    "target duration range timing"
)
HINTS = vocabulary("hint example clue tip hinweis beispiel indice exemple pista ejemplo")
CHOICES = vocabulary("option choice answer antwort réponse choix opción respuesta")
SPOILERS = vocabulary(
    "wrong incorrect distractor distractors explanation source fact falsch falsche erklärung "
    "quelle fausse mauvaise explication incorrecta explicación fuente"
)
FORBIDDEN = vocabulary(
    "taboo forbidden banned tabu tabuwort verboten tabou interdit prohibida prohibido"
)
# With a number, these are the headings of someone who chose none.
UNNAMED = vocabulary("column col field side spalte colonne columna")
DESCRIPTIONS = vocabulary("description desc beschreibung descripción descrizione opis описание")
ICONS = vocabulary("icon icons symbol emblem glyph symbole icône icono ícone icona ikona иконка")
SMALL_PRINT = vocabulary(
    "artist illustrator credit credits copyright set expansion edition künstler illustrateur "
    "artista ilustrador художник"
)
IDS = vocabulary("id uid code ref serial kennung código код")
# These may number the cards as well as count them. A "#" has no words, so it is blank.
NUMBERING = ("", *vocabulary("n no nº nr num number nummer numéro número index card номер"))
RESOURCES = vocabulary(
    "gold coin coins money credits silver copper wood lumber timber stone rock clay brick bricks "
    "ore iron metal steel coal food grain wheat sheep wool cloth fish water oil fuel energy gem "
    "gems crystal crystals glass sand herbs leather science faith influence mana red green blue "
    "white black yellow holz stein lehm erz eisen nahrung getreide wolle geld münzen energie or "
    "bois pierre argile fer blé nourriture oro madera piedra hierro comida trigo legno pietra "
    "ferro золото дерево камень еда"
)
GAINS = vocabulary("gain gains gives produce produces production income yield reward output ertrag")
POINTS = vocabulary("vp vps victory points pts sp siegpunkte punkte puntos punti очки")
STATS = vocabulary(
    "attack atk att health hp life defense defence def power toughness strength str armor armour "
    "damage dmg speed range move level tier rank angriff leben stärke verteidigung attaque vie "
    "ataque vida defensa атака здоровье сила"
)
# The workings of a designer who balances a game.
WORKINGS = vocabulary(
    "balance balancing ratio total sum avg average efficiency delta deviation budget helper "
    "calc sort expected ev winrate wordcount chars len summe gesamt verhältnis"
)
VALUATIONS = vocabulary("value worth score power strength est estimate estimated vp points wert")
WORKING_PHRASES = vocabulary(
    "powerlevel powerscore powerrating powerindex percost permana pergold percoin winrate "
    "wordcount charcount textlength ofdeck todo àfaire zutun porhacer"
)
PROGRESS = vocabulary(
    "done tested playtested test printed print final finished approved ready checked reviewed "
    "proofread balanced implemented include included ok keep cut wip draft needs changed "
    "fertig geprüft getestet fait testé hecho listo готово"
)
OTHER_SHEETS = vocabulary(
    "notes note readme about instructions help info rules lookup lookups lists dropdowns "
    "validation summary overview totals stats statistics analysis balance balancing calc "
    "calculations pivot chart charts dashboard changelog changes log history todo ideas settings "
    "config constants legend key keywords glossary reference scratch "
    "playtest playtests feedback notizen übersicht regeln listen résumé notas resumen "
    "заметки"
)

# As `column_name` spells them, for finding the row of headings.
KNOWN_HEADINGS = frozenset(
    " ".join((_NAMES, _ANSWERS, _COSTS, _TYPES, _RULES, _FLAVOURS, _COLORS, _PICTURES)).split()
).union(
    _PRIVATE.split(),
    COUNT_HEADINGS,
    ("id", "card_name", "card_title", "subtype", "faction", "suit", "rarity", "element", "tags"),
)
