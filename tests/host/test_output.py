"""Nothing of the user's is lost, whatever goes wrong."""

import contextlib
import os
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from conftest import contents, edit, run
from measure import manifest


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


@pytest.mark.parametrize("failure", [KeyboardInterrupt, PermissionError])
@pytest.mark.parametrize("at", range(8))
def test_a_failure_at_any_rename_leaves_the_earlier_output(built, monkeypatch, failure, at):
    (game, before), calls, replace = built, iter(range(99)), Path.replace

    def failing(path, target):
        if next(calls) == at:
            raise failure
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", failing)
    run("build", game, "--out", "out", status=130 if failure is KeyboardInterrupt else 1)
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


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_long_work_shows_a_bar_and_ctrl_c_ends_it_cleanly(make):
    game = make(cards="name\n" + "\n".join(map(str, range(3000))))
    terminal, child = os.openpty()
    command = [sys.executable, "-m", "cardgen", "export", "png", game, "--out", "out"]
    # A shell may start the tests with Ctrl-C ignored, and a child inherits that.
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    env = os.environ | {"TERM": "xterm"}
    with subprocess.Popen(command, stderr=child, env=env, preexec_fn=listen) as process:
        os.close(child)
        shown = b""
        while b"Exporting" not in shown:
            shown += os.read(terminal, 4096)
        process.send_signal(signal.SIGINT)
        with contextlib.suppress(OSError):
            while more := os.read(terminal, 4096):
                shown += more
    assert process.returncode == 130 and b"Traceback" not in shown
    assert not Path("out").exists()


def test_no_output_replaces_a_picture_that_the_game_uses(make):
    art = '<svg viewBox="0 0 1 1"/>'
    layout = 'layouts.face.e = { type = "image", src = "fronts/1-one.svg", box = "safe" }'
    game = make(layout, files={"fronts/1-one.svg": art})
    assert "would replace" in run("export", "svg", game, "--out", game, status=1).err
    assert (game / "fronts/1-one.svg").read_text() == art


def test_a_last_sheets_cut_paths_go_when_the_sheet_fills(make):
    for count, left in ((10, 2), (18, 0)):
        run("export", "cutter", make(cards=f"name,count\nA,{count}"), "--out", "out")
        assert len(list(Path("out").glob("cut-*-last.*"))) == left
        assert len(list(Path("out").glob("silhouette-cut-*-last.*"))) == left
        assert len(list(Path("out").glob("*-last.*"))) == 2 * left


def test_cards_built_again_without_their_manifest_are_not_called_out_of_date():
    run("build", "duel", "--size", "standard")
    run("build", "duel", "--size", "standard", "--only", "cards", "--gap", "2mm")
    assert "out of date" not in run("rules", "duel").err
