"""`printed` and `build --changed`."""

from pathlib import Path

import pytest
from conftest import contents, edit, run
from measure import halves, saved, text_of

import cardgen

LAYOUT = """[layouts]
face.title = { type = "text", text = "{name} {cost}", box = "safe" }
face.art = { type = "image", src = "a.png", box = { size = "20mm" }, when = { name = "Axe" } }
face.hidden = { type = "rect", box = ["-3mm", "0", "2mm", "9mm"], fill = "red" }
back.mark = { type = "text", text = "{mark}", box = "safe" }
"""
CARDS = "name,count,cost,mark,remark\nAxe,2,1,,a\nBow,3,2,,b\nCap,1,3,,c\n"
CHANGED = Path("output/game/changed-standard-a4.pdf")


@pytest.fixture
def game(make):
    game = make(LAYOUT, CARDS, {"a.png": saved(halves())})
    run("build", game)
    run("printed", game)
    return game


def changed(game, *options):
    run("build", game, "--changed", *options)
    return text_of(CHANGED, 0).split(" game ·")[0] if CHANGED.exists() else None


@pytest.mark.parametrize(
    ("file", "old", "new", "wanted"),
    [
        ("cards.csv", "Bow,3,2", "Bow,3,7", "Bow 7 Bow 7 Bow 7"),
        ("cards.csv", "Bow,3", "Bow,4", "Bow 2"),
        ("cards.csv", "3,,c", "3,.,c", "Cap 3"),
        ("cards.csv", "Axe,", "New,1,9,,\nAxe,", "New 9"),
        ("game.toml", '"20mm"', '"20.3mm"', "Axe 1 Axe 1"),
        ("cards.csv", "Bow,3", "Bow,1", None),
        ("cards.csv", ",b\n", ",a new remark\n", None),
        ("cards.csv", "Axe,2,1,,a\nBow,3,2,,b", "Bow,3,2,,b\nAxe,1,1,,\nAxe,1,1,,", None),
        ("game.toml", "face.title", "face.heading", None),
        ("game.toml", '"red"', '"blue"', None),
    ],
)
def test_only_what_looks_different_or_has_more_copies_is_written(game, file, old, new, wanted):
    before = contents("output")
    del before[Path("output/game/.cardgen.json")]
    edit(game / file, old, new)
    assert changed(game) == wanted
    assert contents("output").items() >= before.items()


def test_a_picture_counts_by_its_pixels(game):
    (game / "a.png").write_bytes(saved(halves(), compress_level=0))
    assert changed(game) is None
    (game / "a.png").write_bytes(saved(halves().rotate(180)))
    assert changed(game) == "Axe 1 Axe 1"


def test_a_round_names_what_to_take_out_and_the_next_clears_its_sheets(game):
    edit(game / "cards.csv", "Bow,3,2,,b\nCap,1,3", "Bow,2,2,,b\nCap,1,4")
    assert "outdated: 1 × Bow, 1 × Cap" in run("build", game, "--changed").err
    assert cardgen.build(game, changed=True) == [CHANGED]
    assert changed(game, "--cards", "axe") is None
    changed(game)
    run("printed", game)
    assert "Nothing has changed" in run("build", game, "--changed").out and not CHANGED.exists()


def test_each_deck_size_and_language_has_its_own_record(write):
    game = write(
        'decks.a.cards = [{ name = "A", name_de = "Ä" }]\ndecks.b.cards = [{ name = "B" }]\nlayouts.face.t = { type = "text", text = "{name}", box = "safe" }'
    )
    assert "cardgen printed" in run("build", game, "--changed", status=2).err
    run("printed", game, "--deck", "a")
    assert [file.name for file in cardgen.build(game, changed=True)] == [
        "changed-b-standard-a4.pdf"
    ]
    run("printed", game, "--deck", "b")
    run("printed", game, "--language", "de")
    assert not cardgen.build(game, changed=True) + cardgen.build(game, changed=True, language="de")
    assert len(cardgen.build(game, changed=True, sizes=["mini"])) == 2


def test_a_bundled_game_is_recorded_in_the_settings():
    assert "home" in run("printed", "shelldry-clips").out
    assert cardgen.build("shelldry-clips", changed=True) == []


def test_a_faulty_game_or_record_is_refused(game):
    record = (game / "printed.json").read_bytes()
    edit(game / "cards.csv", "Cap", "漢")
    run("printed", game, status=1)
    assert (game / "printed.json").read_bytes() == record
    for damaged, said in ((record[:40], "cannot be read"), (b'{"format": 2}', "Upgrade")):
        (game / "printed.json").write_bytes(damaged)
        assert said in run("build", game, "--changed", status=1).err
