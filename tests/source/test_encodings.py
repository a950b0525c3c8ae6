"""Files in a region's own code page print rightly with no setting."""

import pytest
from conftest import TITLE, notes, printed, problems, run
from measure import text_of

import cardgen

LAYOUT = TITLE.replace("{name}", "{name}={text}")
DECKS = {
    "cp1251": [("Лучник", "Нанесите два урона любому герою"), ("Зелье", "Восстановите здоровье")],
    "cp1250": [("Lučištník", "Způsob dvě zranění soupeři"), ("Štít", "Zruš příští útok")],
    "cp1252": [("Épée", "Défaussez une carte à la fin"), ("Bouclier", "Protège le héros")],
    "cp1253": [("Σπαθί", "Τράβηξε δύο κάρτες από την τράπουλα"), ("Ασπίδα", "Ακύρωσε μία επίθεση")],
    "cp1254": [("Kılıç", "İki kart çek ve birini bırak"), ("Kalkan", "Saldırıyı değiştir")],
    "cp932": [("弓兵", "相手に２点のダメージを与える。"), ("薬草", "カードを①枚引く。")],
    "gb18030": [("弓箭手", "对一名敌人造成两点伤害。"), ("药水", "抽一张牌，然后弃一张牌。")],
    "cp949": [("궁수", "상대에게 피해를 두 번 줍니다"), ("물약", "카드를 한 장 뽑습니다")],
}


def as_excel_saves(encoding):
    lines = ("name;text", *map(";".join, DECKS[encoding]), "")
    return "\r\n".join(lines).encode(encoding)


@pytest.mark.parametrize("encoding", DECKS)
def test_a_table_is_read_and_the_note_names_the_choice(make, encoding):
    loaded = cardgen.load(game := make(LAYOUT, as_excel_saves(encoding)))
    assert [(card.name, card.cells["text"]) for card in loaded.cards] == DECKS[encoding]
    note = notes(game)[0]
    assert encoding[2:] in note["cause"] and DECKS[encoding][0][0] in note["cause"]


@pytest.mark.parametrize("encoding", ["cp1251", "cp1250"])
def test_a_table_prints(make, encoding):
    assert printed(make(LAYOUT, as_excel_saves(encoding))) == [*map("=".join, DECKS[encoding])]


def test_a_stated_encoding_overrides_the_guess(make):
    game = make('encoding = "cp1252"' + TITLE, as_excel_saves("cp1251"))
    assert printed(game) == ["Ëó÷íèê", "Çåëüå"] and not notes(game)


def test_a_game_file_and_a_rulebook(make):
    game = make(files={"rules.md": "Возьмите пять карт из колоды.".encode("cp1251")})
    title = 'title = "Příliš žluťoučký kůň"\n'.encode("cp1250")
    (game / "game.toml").write_bytes(title + (game / "game.toml").read_bytes())
    run("build", game, "--strict", "--out", "out")
    text = text_of("out/rulesheet-a4.pdf")
    assert "Příliš žluťoučký kůň" in text and "Возьмите пять карт из колоды." in text


def test_a_file_that_is_no_text_is_refused(make):
    (found,) = problems(make(cards=bytes(range(32)) * 3))
    assert "not text" in found["cause"] and found["file"] == "cards.csv"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16-le", "utf-16-be"])
def test_unicode_is_read_with_no_note(make, encoding):
    # With no byte order mark, this UTF-16 is valid UTF-8 too.
    game = make(cards="name\nЛук\nЩит\n".encode(encoding))
    assert [card.name for card in cardgen.load(game).cards] == ["Лук", "Щит"] and not notes(game)
