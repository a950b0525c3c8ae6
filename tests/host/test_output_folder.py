"""Which folder a game's files go to, what is cleared from it, and which leftovers are named."""

from pathlib import Path

import pytest
from conftest import TITLE, contents, edit, run
from measure import halves, manifest, saved, text_of

import cardgen


@pytest.fixture
def built(make):
    game = make()
    run("build", game, "--out", "out")
    Path("out/mine.txt").write_text("mine")
    edit(game / "cards.csv", "One", "Two")
    return game, contents("out")


def test_a_build_replaces_only_its_own_files(built):
    game, before = built
    run("build", game, "--size", "tarot", "--out", "out")
    after = contents("out")
    assert {path.name for path in before if after[path] == before[path]} == {
        "mine.txt",
        "cards-standard-a4.pdf",
    }


def test_a_faulty_game_leaves_the_earlier_output(built):
    game, before = built
    edit(game / "cards.csv", "Two", "漢")
    run("build", game, "--out", "out", status=1)
    assert contents("out") == before


def test_a_manifest_alone_lists_only_files_that_are_up_to_date(built):
    game, _ = built
    run("build", game, "--only", "preview", "--out", "out")
    run("build", game, "--only", "manifest", "--out", "out")
    assert [file["path"] for file in manifest("out")["files"]] == ["preview.png", "manifest.pdf"]


def test_an_export_clears_only_its_own_unedited_cards(make):
    run("export", "svg", make(cards="name\nA\nB\nC"), "--out", "out")
    Path("out/fronts/3-c.svg").write_text("edited")
    run("export", "svg", make(cards="name\nA"), "--out", "out")
    assert sorted(path.name for path in Path("out/fronts").iterdir()) == ["1-a.svg", "3-c.svg"]


def test_an_unwritable_folder_is_an_error(make):
    Path("file").touch()
    assert "cannot be written" in run("build", make(), "--out", "file/out", status=1).err


def test_no_output_replaces_a_picture_that_the_game_uses(make):
    art = '<svg viewBox="0 0 1 1"/>'
    layout = 'layouts.face.e = { type = "image", src = "fronts/1-one.svg", box = "safe" }'
    game = make(layout, files={"fronts/1-one.svg": art})
    assert "would replace" in run("export", "svg", game, "--out", game, status=1).err
    assert (game / "fronts/1-one.svg").read_text() == art


@pytest.mark.slow
def test_a_last_sheets_cut_paths_go_when_the_sheet_fills(make):
    for count, left in ((10, 2), (18, 0)):
        run("export", "cutter", make(cards=f"name,count\nA,{count}"), "--out", "out")
        assert len(list(Path("out").glob("cut-*-last.*"))) == left
        assert len(list(Path("out").glob("silhouette-cut-*-last.*"))) == left
        assert len(list(Path("out").glob("*-last.*"))) == 2 * left


@pytest.mark.slow
def test_cards_built_again_without_their_manifest_are_not_called_out_of_date():
    run("build", "duel", "--size", "standard")
    run("build", "duel", "--size", "standard", "--only", "cards", "--gap", "2mm")
    assert "out of date" not in run("rules", "duel").err


@pytest.fixture(params=["one folder", "one name"])
def two_games(request, make):
    """Two games whose output would go to the same folder."""
    first = make(cards="name\nA1\nA2\nA3", files={"rules.md": "Play."}, name="x/game")
    if request.param == "one name":
        return first, make(cards="name\nB1", files={"rules.md": "Rest."}, name="y/game")
    (first / "b.toml").write_text(f'format = 1\ncards = [{{ name = "B1" }}]\n{TITLE}')
    return first, first / "b.toml"


@pytest.mark.slow
@pytest.mark.parametrize("command", ["build", "build --only cards", "rules", "export png"])
def test_a_second_game_gets_a_folder_of_its_own(two_games, command):
    first, second = two_games
    run(*command.split(), first)
    before = contents("output/game")
    assert "another game's files" in run(*command.split(), second).err
    assert contents("output/game") == before and len(list(Path("output").iterdir())) == 2
    run(*command.split(), second)
    assert not run(*command.split(), first).err and len(list(Path("output").iterdir())) == 2


@pytest.mark.slow
@pytest.mark.parametrize("command", ["build", "build --only cards", "export png"])
def test_a_second_game_replaces_the_firsts_files_only_when_asked(two_games, command):
    first, second = two_games
    run(*command.split(), first, "--out", "out")
    before = contents("out")
    assert "--replace" in run(*command.split(), second, "--out", "out", "--force", status=1).err
    assert contents("out") == before
    run(*command.split(), second, "--out", "out", "--replace")
    assert contents("out") != before and contents("out").keys() >= before.keys()


def test_the_manifest_still_tells_games_apart_when_the_record_is_gone(make):
    cardgen.build(make(name="first"), out="out")
    Path("out/.cardgen.json").unlink()
    with pytest.raises(cardgen.GameError, match="another game"):
        cardgen.build(make(name="second"), out="out")
    cardgen.build("second", out="out", replace=True)
    assert manifest("out")["game"] == "second"


def test_a_game_that_has_moved_is_the_same_game(make):
    run("build", make(name="here/game"))
    Path("here").rename("there")
    edit(Path("there/game/cards.csv"), "One", "Two")
    assert not run("build", "there/game").err
    assert "Two" in text_of("output/game/cards-standard-a4.pdf")


@pytest.mark.parametrize(
    ("toml", "cause"),
    [
        (
            'art.logo = "preview.png"\nlayouts.face.round.p = { type = "image", src = "logo" }',
            "the game uses",
        ),
        ('layouts.unused.p = { type = "image", src = "Preview.PNG" }', "the game uses"),
        ("", "cardgen did not write"),
    ],
)
def test_a_picture_in_the_game_folder_is_never_replaced(make, toml, cause):
    toml += '\nlayouts.face.t = { type = "text", text = "{name}", box = "safe" }'
    game = make(toml, files={"preview.png": saved(halves())})
    before = contents(game)
    assert cause in run("build", game, "--out", game, status=1).err
    assert contents(game) == before


def test_old_sheets_are_named_once_the_game_has_changed(make):
    game = make(files={"rules.md": "Play."})
    run("build", game, "--duplex", "manual", "--paper", "letter")
    assert not run("build", game).err
    edit(game / "rules.md", "Play", "Rest")
    said = run("rules", game).err
    assert "out of date: rulesheet-letter.pdf." in said
    edit(game / "cards.csv", "One", "Two")
    said = run("build", game, "--strict").err
    assert (
        "out of date: cards-standard-letter-backs.pdf, cards-standard-letter-fronts.pdf, rulesheet-letter.pdf."
        in said
    )
    for path in Path("output/game").glob("*letter*"):
        path.unlink()
    assert not run("build", game).err


def test_an_old_pack_in_a_subfolder_is_named(make):
    game = make()
    run("export", "png", game)
    assert not run("build", game).err
    edit(game / "cards.csv", "One", "Two")
    assert "out of date: png-standard/." in run("build", game).err
    run("export", "png", game)
    assert not run("build", game).err


def test_what_is_left_of_a_replaced_game_is_named(two_games):
    first, second = two_games
    run("export", "png", first, "--out", "out")
    said = run("export", "png", second, "--out", "out", "--replace").err
    assert "left from another game" in said and "fronts/3-a3.png" in said


def test_pictures_left_from_another_size_are_named(make):
    run("export", "png", make(cards="name\nA\nB"), "--out", "out")
    said = run("export", "png", make(cards="name\nA"), "--size", "mini", "--out", "out").err
    assert (
        "out of date: backs/1-back.png, fronts/2-b.png." in said
        and Path("out/fronts/2-b.png").exists()
    )
