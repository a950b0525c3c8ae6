"""Each choice that cardgen makes is said once, never fails a build, and has a setting that works."""

import re

import pytest
from conftest import TITLE, edit, notes, printed, problems, run
from measure import side, text_of

import cardgen

LAYOUT = TITLE.replace("{name}", "{name}={text}")
NUMBERED = "Number,name,text\n3,Axe,Chop\n1,Bow,Aim\n"


def follow(game, message):
    """Add the setting that a remedy spells out."""
    setting = re.search(r"columns = \{.*?\}", message["remedy"])[0]
    toml = re.sub("columns = .*\n", "", (game / "game.toml").read_text("utf-8"))
    (game / "game.toml").write_text(f"{setting}\n{toml}", "utf-8")


def test_a_note_is_always_shown_once_and_never_fails(make):
    game = make('sizes = ["standard", "tarot"]' + LAYOUT, NUMBERED, {"rules.md": "Play."})
    for command in (["check", "--strict"], ["build", "--strict"], ["rules"]):
        assert run(*command, game).err.count("note: ") == 1
    assert run("export", "svg", game, "--strict").err.count("note: ") == 1
    report = run("check", game, "--json", "--strict").json
    assert (report["ok"], report["problems"], report["notes"][0]["severity"]) == (True, [], "note")
    assert cardgen.check(game) == [] and len(cardgen.check(game, notes=True)) == 1
    edit(game / "cards.csv", "Aim", "漢")
    assert run("build", game, status=1).err.count("note: ") == 1
    with pytest.raises(cardgen.GameError) as raised:
        cardgen.build(game)
    assert {problem.severity for problem in raised.value.problems} == {"error"}


def test_a_byte_that_the_encoding_lacks_is_named_with_its_line(make):
    (found,) = problems(make('encoding = "cp1252"' + TITLE, "name\nA\nSíť\n".encode("cp1250")))
    assert found["line"] == 3 and "is no character" in found["cause"]
    assert printed(make('encoding = "cp1250"' + TITLE, "name\nSíť".encode("cp1250"))) == ["Síť"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_bad_byte_is_found_past_a_byte_order_mark_and_a_replacement_sign(make, encoding):
    cards = "name\n\ufffd\nA".encode(encoding) + b"\x81\n"
    (found,) = problems(make(f'encoding = "{encoding}"' + TITLE, cards))
    assert found["line"] == 3 and "0x81" in found["cause"]


@pytest.mark.parametrize(("word", "encoding"), [("Meč", "cp1250"), ("Меч", "cp1251")])
def test_a_guessed_encoding_is_noted_with_a_word_as_read(make, word, encoding):
    game = make(cards=f"name\n{word}\n".encode(encoding))
    (note,) = notes(game)
    assert f"Windows-{encoding[2:]}" in note["cause"] and f'"{word}"' in note["cause"]
    edit(game / "game.toml", "format = 1", f'format = 1\nencoding = "{encoding}"')
    assert printed(game) == [word] and not notes(game)
    for form in ("utf-8", "utf-8-sig", "utf-16"):
        (game / "cards.csv").write_bytes(f"name\n{word}\n".encode(form))
        assert printed(game) == [word]


def test_game_files_and_rulebooks_in_an_old_encoding_are_noted_too(make):
    game = make(files={"rules.md": "Café".encode("cp1252")})
    (game / "game.toml").write_bytes(
        'title = "Thé"\n'.encode("cp1252") + (game / "game.toml").read_bytes()
    )
    assert [note["file"] for note in notes(game)] == ["game.toml", "rules.md"]
    run("build", game, "--strict", "--out", "out")
    assert text_of("out/rulesheet-a4.pdf").startswith("Thé") and "Café" in text_of(
        "out/rulesheet-a4.pdf"
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    "heading", ["Number", "Amount", "#", "No. of cards", "Card Count", "Anzahl"]
)
def test_a_column_that_looks_like_copies(make, heading):
    game = make(LAYOUT, NUMBERED.replace("Number", heading))
    (note,) = notes(game)
    assert f'"{heading}" looks like copies' in note["cause"] and len(printed(game)) == 2
    follow(game, note)
    assert len(printed(game)) == 4 and not notes(game)


@pytest.mark.parametrize(
    ("top", "cards"),
    [
        ("columns = { count = false }", NUMBERED),
        ("", "Number,name,text\n1,A,a\n2,B,b\n3,C,c"),
        ("", "Number,name,text\nK-1,A,a\nK-2,B,b"),
        ("", "Number,name,text,qty\n3,A,a,1"),
    ],
)
def test_other_numbers_are_not_taken_for_copies(make, top, cards):
    assert not notes(make(top + LAYOUT, cards))


def test_flash_cards_get_one_message_and_then_build(make):
    sides = TITLE.replace("name", "front") + TITLE.replace("face", "back").replace("name", "back")
    game = make('columns = { name = "Front" }' + sides, "Front,Back\ncat,Katze\ndog,Hund\nend,\n")
    (found,) = problems(game)
    follow(game, found)
    assert printed(game) == ["cat", "dog", "end"]
    assert text_of(side(game, "--strict", name="backs/*-cat.pdf")) == "Katze"


def test_a_games_own_column_wins_over_a_built_in_name(make):
    layout = TITLE.replace("{name}", "{name} {count} {number} {layout}")
    top = 'columns = { count = "Number", layout = false }'
    cards = "name,Number,count,layout\nA,2,Dracula,wide\nB,,7,tall"
    assert printed(make(top + layout, cards)) == ["A Dracula 2 wide"] * 2 + ["B 7 1 tall"]
    cards = "name,Number,layout\nA,2,wide"
    assert printed(make(top + layout, cards)) == ["A 2 2 wide"] * 2


def test_two_columns_of_copies_can_be_chosen_between(make):
    game = make(cards="name,count,Qty\nA,1,2")
    follow(game, problems(game)[0])
    assert printed(game) == ["A"]


def test_every_spelling_of_the_count_is_a_placeholder_and_may_vary_by_inline_row(make):
    toml = "format = 1\ncards = [{ qty = 2 }, { count = 1 }]\n" + TITLE.replace(
        "{name}", "{copies}{count}{qty}"
    )
    assert printed(make(files={"game.toml": toml})) == ["222", "222", "111"]


def test_a_heading_that_columns_names_must_be_there(make):
    (found,) = problems(make('columns = { count = "Numbr" }' + LAYOUT, NUMBERED))
    assert 'no column "Numbr"' in found["cause"] and found["remedy"] == 'Did you mean "Number"?'


@pytest.mark.parametrize(
    "cards",
    [
        "| name | text |\n|:-----|-----:|\n| Axe | Chop |\n",
        "name | text\n- | -\nAxe | Chop\n",
        ",,Gives,Needs\nname,text,Wood,Wood\nAxe,Chop,2,1\n",
        "name,text,notes\nAxe,Chop," + "x" * 20_000,
    ],
    ids=["markdown", "bare markdown", "twins", "long note"],
)
def test_what_nothing_uses_is_passed_over(make, cards):
    game = make(LAYOUT, cards)
    assert printed(game) == ["Axe=Chop"] and not notes(game)


@pytest.mark.parametrize(
    ("cards", "cause", "count"),
    [
        ("name,text,,\nAxe,Chop,,check this\n", "column D has no heading", 1),
        ("name,count,text\nA,2,a\nB,3,b\nAll cards,5,\n", "adds up", 5),
        ("name,count,text\nA,2,a\n,4,\n", "nothing but a count", 6),
        ("name,count,text\nA,2,a\nSubtotal,2,\nB,3,b\nSubtotal,3,\nGrand total,5,\n", "adds up", 5),
    ],
)
def test_doubtful_rows_of_a_text_table_are_noted(make, cards, cause, count):
    game = make(LAYOUT, cards)
    assert cause in notes(game)[0]["cause"] and len(printed(game)) == count


def test_a_column_that_only_the_rules_or_the_rulesheet_use_is_used(make):
    files = {"rules.md": '{{table name "Gold cost"}}'}
    assert (
        "all mean"
        in problems(make(cards="name,Gold cost,gold_cost\nA,1,2", files=files))[0]["cause"]
    )
    rules = 'ranking = { cards = 2, hands = [{ name = "Pair", groups = [{ cards = 2, same = ["suit"] }] }] }'
    assert (
        run("odds", make(rules + TITLE, "name,suit\nA,red\n,red", name="b"), "--json").json["total"]
        == 1
    )
