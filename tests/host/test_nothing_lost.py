"""No interruption, failed rename or second game costs a file."""

import errno
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import TITLE, contents, edit, run
from measure import halves, manifest, saved, text_of

import cardgen
from cardgen.host import signals as interrupts

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
EXPORT = ("export", "svg", "game", "--out", "out")
# Runs cardgen, and sends itself signals from inside the nth call of a function and the next.
DISTURBED = """
import os, pathlib, signal, sys
from fontTools.pens.svgPathPen import SVGPathPen
from cardgen.cli import main

signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)
where, nth, names, *arguments = sys.argv[1:]
owner, calls = (pathlib.Path if where in ("replace", "unlink") else SVGPathPen), iter(range(10**6))
signals, real = dict(enumerate(names.split(), int(nth))), getattr(owner, where)

def disturbed(*given, **named):
    if name := signals.get(next(calls)):
        signal.raise_signal(getattr(signal, name))
    return real(*given, **named)

setattr(owner, where, disturbed)
main(arguments)
"""


def disturbed(where, nth, signals):
    done = subprocess.run(
        [sys.executable, "-c", DISTURBED, where, str(nth), signals, *EXPORT], capture_output=True
    )
    assert b"Traceback" not in done.stderr
    return done.returncode


@pytest.fixture
def before(make):
    """An export, of a game that has changed since."""
    run(*EXPORT[:2], make(cards="name\nA\nB\nC"), *EXPORT[3:])
    make(TITLE + 'color = "red"', "name\nA\nB\nC\nD")
    return contents("out")


@posix
@pytest.mark.parametrize(
    ("where", "nth", "signals"),
    [
        ("_lineTo", 3, "SIGINT"),
        ("_qCurveToOne", 3, "SIGTERM"),
        ("replace", 3, "SIGINT SIGINT SIGINT SIGINT"),
        ("replace", 4, "SIGHUP"),
        ("replace", 8, "SIGTERM SIGINT"),
    ],
)
def test_a_signal_is_always_heard_and_leaves_the_earlier_files(before, where, nth, signals):
    assert disturbed(where, nth, signals) == 130
    assert contents("out") == before


def test_a_second_signal_lets_the_clearing_up_finish():
    cleared = False
    with pytest.raises(KeyboardInterrupt), interrupts.handle_signals():
        try:
            signal.raise_signal(signal.SIGTERM)
        finally:
            signal.raise_signal(signal.SIGTERM)
            cleared = True
    assert cleared


@posix
@pytest.mark.parametrize("nth", [0, 1, 4, 9])
def test_the_next_run_mends_what_a_kill_left(before, nth):
    assert disturbed("replace", nth, "SIGKILL") == -signal.SIGKILL
    assert {*before.values()} <= {*contents("out").values()}
    assert disturbed("replace", 0, "SIGKILL") == -signal.SIGKILL
    # It is refused for the files of another game, but mends the folder first.
    assert "cut short" in run("export", "svg", "duel", "--out", "out", status=1).err
    assert contents("out") == before


@posix
def test_a_kill_while_clearing_up_keeps_the_new_files(before):
    assert disturbed("unlink", 2, "SIGKILL") == -signal.SIGKILL
    assert "cut short" in run("calibrate", "--out", "out").err
    assert not list(Path("out").glob(".cardgen-*")) and not Path("out/recovered").exists()
    assert all(b"#ff0000" in path.read_bytes() for path in Path("out/fronts").iterdir())


@posix
def test_mending_never_writes_over_a_file_made_since(before):
    disturbed("replace", 3, "SIGKILL")
    Path("out/fronts/1-a.svg").write_text("mine")
    assert "recovered/1-1-a.svg" in run("calibrate", "--out", "out").err
    assert Path("out/fronts/1-a.svg").read_text() == "mine"
    assert Path("out/recovered/1-1-a.svg").read_bytes() == before[Path("out/fronts/1-a.svg")]


@pytest.mark.parametrize("first", [1, 2, 5])
def test_renames_that_keep_failing_lose_nothing(before, monkeypatch, first):
    calls, replace = iter(range(999)), Path.replace

    def failing(path, target):
        if next(calls) >= first:
            raise PermissionError(errno.EACCES, "in use")
        return replace(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", failing)
        for _ in range(2):
            assert "The next run puts them back" in run(*EXPORT, status=1).err
            assert {*before.values()} <= {*contents("out").values()}
    assert "cut short" in run(*EXPORT).err
    assert not list(Path("out").glob(".cardgen-*")) and len(list(Path("out/fronts").iterdir())) == 4


def test_files_in_a_stage_with_no_plan_are_recovered_and_a_live_stage_is_left(before):
    for stage in (".cardgen-0123456789ab", f".cardgen-{os.getppid()}-00"):
        Path("out", stage).mkdir()
        Path("out", stage, "old-0").write_text(stage)
    assert "recovered" in run(*EXPORT).err
    assert Path("out/recovered/1-old-0").read_text() == ".cardgen-0123456789ab"
    assert Path(f"out/.cardgen-{os.getppid()}-00/old-0").exists()


def test_a_full_disk_is_named(before, monkeypatch):
    def full(path, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full)
    assert "the disk is full" in run(*EXPORT, status=1).err
    assert contents("out") == before


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_full_disk_under_standard_output(options):
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "cardgen", "odds", "duel", *options]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (
        done.returncode == 1 and done.stderr.count("\n") == 1 and "the disk is full" in done.stderr
    )


@pytest.fixture(params=["one folder", "one name"])
def two_games(request, make):
    """Two games whose output would go to the same folder."""
    first = make(cards="name\nA1\nA2\nA3", files={"rules.md": "Play."}, name="x/game")
    if request.param == "one name":
        return first, make(cards="name\nB1", files={"rules.md": "Rest."}, name="y/game")
    (first / "b.toml").write_text(f'format = 1\ncards = [{{ name = "B1" }}]\n{TITLE}')
    return first, first / "b.toml"


@pytest.mark.parametrize("command", ["build", "build --only cards", "rules", "export png"])
def test_a_second_game_gets_a_folder_of_its_own(two_games, command):
    first, second = two_games
    run(*command.split(), first)
    before = contents("output/game")
    assert "another game's files" in run(*command.split(), second).err
    assert contents("output/game") == before and len(list(Path("output").iterdir())) == 2
    run(*command.split(), second)
    assert not run(*command.split(), first).err and len(list(Path("output").iterdir())) == 2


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


@pytest.mark.parametrize(
    ("wanted", "ids"),
    [
        ("Vin, Mistborn", ["vin-mistborn"] * 2),
        ("vin, mistborn:1,Vin", ["vin-mistborn", "vin"]),
        ("Mistborn,Vin", ["mistborn", "vin"]),
        ("Act:2", ["act-2"]),
    ],
)
def test_an_exact_name_wins_in_a_reprint(make, wanted, ids):
    game = make(cards='name,count\n"Vin, Mistborn",2\nVin\nMistborn\nAct\nAct:2')
    run("build", game, "--cards", wanted, "--out", "out")
    assert [card["id"] for card in manifest("out")["cards"] for _ in range(card["count"])] == ids
