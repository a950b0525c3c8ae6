"""No signal, kill, full disk or locked file leaves a file half written or a folder unusable."""

import contextlib
import errno
import os
import signal
import subprocess
import sys
from functools import partial
from itertools import count
from pathlib import Path

import pytest
from conftest import TITLE, contents, run

from cardgen.host.local import LocalHost
from cardgen.host.signals import handle_signals

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
EXPORT = ("export", "svg", "game", "--out", "out")
# The two records, the notes, the index, four fronts and a back.
RENAMES = 9
# Runs cardgen, and sends itself signals from inside the nth call of a method and the next.
SIGNALLING = """
import itertools, signal, sys
from fontTools.pens.svgPathPen import SVGPathPen
from cardgen.cli import main
from cardgen.host.local import LocalHost

signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)
method, nth, names, *arguments = sys.argv[1:]
owner, calls = (LocalHost if hasattr(LocalHost, method) else SVGPathPen), itertools.count()
signals, real = dict(enumerate(names.split(), int(nth))), getattr(owner, method)

def signalling(*given, **named):
    if name := signals.get(next(calls)):
        signal.raise_signal(getattr(signal, name))
    return real(*given, **named)

setattr(owner, method, signalling)
main(arguments)
"""


def export_with_signals(method, nth, signals):
    command = [sys.executable, "-c", SIGNALLING, method, str(nth), signals, *EXPORT]
    done = subprocess.run(command, capture_output=True)
    assert b"Traceback" not in done.stderr
    return done.returncode


@contextlib.contextmanager
def failing(method, nth, error):
    """Make a file operation raise from its nth call on."""
    calls, real = count(), getattr(LocalHost, method)

    def fail(*given):
        if next(calls) >= nth:
            raise error
        return real(*given)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(LocalHost, method, fail)
        yield


def finished_files(folder):
    files = {path.relative_to(folder): data for path, data in contents(folder).items()}
    return {path: data for path, data in files.items() if not path.name.startswith(".cardgen")}


def temporary_files():
    return list(Path("out").rglob("*.tmp"))


def assert_each_file_is_old_or_new(before):
    run(*EXPORT[:-1], "fresh")
    new = finished_files("fresh")
    for path, data in finished_files("out").items():
        assert data in (before.get("out" / path), new.get(path))


@pytest.fixture
def before(make):
    """An export, of a game that has changed since."""
    make(cards="name\nA\nB\nC\nGone")
    run(*EXPORT)
    make(TITLE + 'color = "red"', "name\nA\nB\nC\nD")
    return contents("out")


@pytest.mark.slow
@posix
@pytest.mark.parametrize(
    ("method", "nth", "signals"),
    [
        ("_lineTo", 3, "SIGINT"),
        ("_qCurveToOne", 3, "SIGTERM"),
        ("create", 3, "SIGINT"),
        ("create", RENAMES - 1, "SIGHUP"),
        ("check_writable", 2, "SIGTERM"),
    ],
)
def test_a_signal_before_the_renames_changes_nothing(before, method, nth, signals):
    assert export_with_signals(method, nth, signals) == 130
    assert contents("out") == before


@pytest.mark.slow
@posix
@pytest.mark.parametrize(
    ("nth", "signals"), [(0, "SIGINT SIGINT SIGINT"), (4, "SIGHUP"), (7, "SIGTERM SIGINT")]
)
def test_a_signal_during_the_renames_lets_them_finish(before, nth, signals):
    assert export_with_signals("rename", nth, signals) == 130
    run(*EXPORT[:-1], "fresh")
    assert finished_files("out") == finished_files("fresh") and not temporary_files()


def test_a_second_signal_lets_the_clearing_up_finish():
    cleared = False
    with pytest.raises(KeyboardInterrupt), handle_signals():
        try:
            signal.raise_signal(signal.SIGTERM)
        finally:
            signal.raise_signal(signal.SIGTERM)
            cleared = True
    assert cleared


@pytest.mark.slow
@posix
@pytest.mark.parametrize(("method", "nth"), [("create", 3), ("rename", 0), ("rename", 3)])
def test_after_a_kill_the_next_run_needs_no_replace_and_clears_up(before, make, method, nth):
    assert export_with_signals(method, nth, "SIGKILL") == -signal.SIGKILL
    assert_each_file_is_old_or_new(before)
    assert temporary_files()
    for path in temporary_files():
        os.utime(path, (0, 0))
    make(TITLE + 'color = "blue"', "name\nA\nB\nC\nD")
    assert not run(*EXPORT).err and not temporary_files()


def test_the_temporary_files_of_a_run_that_may_still_be_going_are_left(before):
    Path("out/fronts/.cardgen-0123456789ab.tmp").touch()
    run(*EXPORT)
    assert len(temporary_files()) == 1


@pytest.mark.slow
@pytest.mark.parametrize("has_record", [True, False])
@pytest.mark.parametrize("nth", range(RENAMES))
def test_after_renames_fail_the_next_run_needs_no_replace(before, make, nth, has_record):
    if not has_record:
        Path("out/.cardgen.json").unlink()
    for color in ("red", "lime"):
        earlier = contents("out")
        make(TITLE + f'color = "{color}"', "name\nA\nB\nC\nD")
        with failing("rename", nth, PermissionError(errno.EACCES, "in use")):
            assert "(in use)" in run(*EXPORT, status=1).err
        assert not temporary_files()
        assert_each_file_is_old_or_new(earlier)
    make(TITLE + 'color = "blue"', "name\nA\nB\nC\nD")
    run(*EXPORT)
    assert b"#0000ff" in Path("out/fronts/3-c.svg").read_bytes()


def test_after_renames_fail_an_edited_file_is_still_the_users(before):
    with failing("rename", 2, OSError(errno.EIO, "disk error")):
        run(*EXPORT, status=1)
    Path("out/fronts/3-c.svg").write_text("mine")
    assert "3-c.svg, changed since" in run(*EXPORT, status=1).err


def test_after_renames_fail_the_files_that_stayed_old_are_named(before):
    with failing("rename", 2, OSError(errno.EIO, "disk error")):
        run(*EXPORT, status=1)
    said = run("build", "game", "--out", "out").err
    assert "out of date" in said and "fronts/2-b.svg" in said and "fronts/1-a.svg" not in said


@pytest.mark.parametrize("nth", [0, 4, RENAMES - 1])
@pytest.mark.parametrize("folder", ["out", "new/folder"])
def test_a_full_disk_is_named_and_changes_nothing(before, nth, folder):
    with failing("create", nth, OSError(errno.ENOSPC, "No space left on device")):
        assert "the disk is full" in run(*EXPORT[:-1], folder, status=1).err
    assert contents("out") == before and not Path("new").exists()


@pytest.mark.parametrize("method", ["check_writable", "open"])
def test_a_file_that_a_viewer_holds_is_named_and_nothing_changes(before, monkeypatch, method):
    real = getattr(LocalHost, method)

    def as_on_windows(host, path):
        if path.endswith("3-c.svg"):
            raise PermissionError(errno.EACCES, "it is being used by another process")
        return real(host, path)

    monkeypatch.setattr(LocalHost, method, as_on_windows)
    said = run(*EXPORT, status=1).err
    assert "3-c.svg cannot be replaced" in said and "viewer" in said
    assert contents("out") == before


def test_a_folder_in_a_files_place_is_named_and_nothing_changes(before):
    Path("out/fronts/4-d.svg").mkdir()
    earlier = contents("out")
    assert "4-d.svg is a folder" in run(*EXPORT, "--replace", status=1).err
    assert contents("out") == earlier


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_full_disk_under_standard_output(options):
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "cardgen", "odds", "duel", *options]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (
        done.returncode == 1 and done.stderr.count("\n") == 1 and "the disk is full" in done.stderr
    )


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
