"""The same file operations give the same results on the disk and in memory."""

import os
from pathlib import PureWindowsPath

import pytest

from cardgen.core.diagnostics import GameError, InputError
from cardgen.editor.remembered.patches import write_contents
from cardgen.host import bundled
from cardgen.host.confined_files import file_to_write, find, visible_files
from cardgen.host.folder_watch import FolderWatch
from cardgen.host.interface import HostPath
from cardgen.host.local import LocalHost
from cardgen.host.memory import MemoryHost
from cardgen.host.output_folder import Destination, OutputFile, PendingOutput, write_output
from cardgen.host.safe_write import remove_folder, write_files


@pytest.fixture(params=[LocalHost, MemoryHost])
def host(request):
    return request.param()


@pytest.fixture
def root(host):
    root = host.path("root").resolve()
    write_files([(root / "a.txt", b"first"), (root / "sub" / "b.txt", b"second")])
    return root


def files_in(folder):
    return {name: (folder / name).read_bytes() for name in folder.walk()}


def test_what_was_written_is_read_and_listed(root):
    assert files_in(root) == {"a.txt": b"first", "sub/b.txt": b"second"}
    assert root.children() == [root / "a.txt", root / "sub"]
    assert (root / "a.txt").read_bytes(3) == b"fir"
    assert list(root.walk(lambda path: path == "sub")) == ["a.txt"]
    assert (root / "a.txt").status()[:2] == ("file", 5)
    assert (root / "sub").is_dir() and not (root / "sub").is_symlink()


def test_what_is_not_there(host, root):
    for path in (root / "gone", root / "gone" / "deeper", root / "a.txt" / "deeper"):
        assert path.status() is None and not path.exists() and path.children() == []
    for operation in (host.status, host.entries, host.open, host.remove):
        with pytest.raises(FileNotFoundError):
            operation(str(root / "gone"))
    with pytest.raises(FileNotFoundError):
        host.create(str(root / "gone" / "c.txt"), b"")
    with pytest.raises(FileNotFoundError):
        host.rename(str(root / "gone"), str(root / "a.txt"))


@pytest.mark.parametrize(
    "operation",
    [
        lambda host, file, folder: host.open(folder),
        lambda host, file, folder: host.create(folder, b""),
        lambda host, file, folder: host.remove(folder),
        lambda host, file, folder: host.rename(file, folder),
        lambda host, file, folder: host.entries(file),
        lambda host, file, folder: host.make_folder(file),
        lambda host, file, folder: host.make_folder(f"{file}/deeper"),
    ],
)
def test_a_file_is_no_folder_and_a_folder_no_file(host, root, operation):
    before = files_in(root)
    with pytest.raises(OSError):
        operation(host, str(root / "a.txt"), str(root / "sub"))
    assert files_in(root) == before


def test_create_rename_and_remove(host, root):
    first, second = str(root / "a.txt"), str(root / "sub" / "b.txt")
    with pytest.raises(FileExistsError):
        host.create(first, b"again")
    host.check_writable(first)
    host.rename(first, first)
    host.rename(first, second)
    assert files_in(root) == {"sub/b.txt": b"first"}
    host.remove(second)
    host.remove(str(root / "sub"))
    assert root.is_dir() and root.children() == []


def test_a_file_is_the_same_under_any_spelling(host, root):
    roundabout = host.path("root/sub/../a.txt")
    assert roundabout.resolve() == root / "a.txt" and roundabout.is_same_file(root / "a.txt")
    assert not roundabout.is_same_file(root / "sub" / "b.txt")


def test_a_stamp_changes_only_with_its_file(root):
    stamp, watch = (root / "a.txt").status().stamp, FolderWatch([root])
    write_files([(root / "sub" / "b.txt", None)])
    assert (root / "a.txt").status().stamp == stamp
    write_files([(root / "a.txt", b"other")])
    assert (root / "a.txt").status().stamp != stamp
    watch.scan([root / "a.txt"], "me")
    assert not watch.changed_by_another(root / "a.txt", "me", since=0)
    assert watch.changed_by_another(root / "sub" / "b.txt", "me", since=0)


def test_a_batch_that_fails_changes_nothing(root):
    def files():
        yield root / "a.txt", b"changed"
        yield root / "sub" / "b.txt", None
        yield root / "new" / "deeper" / "c.txt", b"third"
        yield root / "sub", b"in a folder's place"

    before = files_in(root), root.children()
    with pytest.raises(GameError):
        write_files(files())
    assert (files_in(root), root.children()) == before


def test_a_folder_is_removed_with_all_in_it(root):
    remove_folder(root)
    assert not root.exists()


def test_the_folder_boundary(root):
    write_files([(root.parent / "outside.txt", b""), (root / "Thumbs.db", b"")])
    assert find(root, "SUB\\B.txt").read(99) == b"second"
    assert [path.as_posix() for path in visible_files(root)] == ["a.txt", "sub/b.txt"]
    for name, code in (("../outside.txt", "file-outside-folder"), ("sub", "not-a-file")):
        with pytest.raises(InputError) as error:
            find(root, name)
        assert error.value.code == code


def test_bundled_files_can_be_read(host, root):
    assert find(root, "assets:fonts/families.toml").head(10**6)
    assert host.path(bundled.BLANK / bundled.GAME_FILE) in host.path(bundled.BLANK).children()


def test_output_replaces_only_what_it_wrote(root):
    def write(name, data):
        return write_output(PendingOutput(Destination(root, True, False), [OutputFile(name, data)]))

    for data in (b"old", b"new"):
        assert write("c.pdf", data).paths == [root / "c.pdf"]
    with pytest.raises(GameError) as error:
        write("a.txt", b"new")
    assert [diagnostic.code for diagnostic in error.value.diagnostics] == ["output-in-the-way"]
    assert files_in(root).items() >= {"a.txt": b"first", "c.pdf": b"new"}.items()


def test_a_cached_result_is_what_was_made(host):
    for source in (b"one", b"two", b"one"):
        assert host.cached("trial", source, source.upper) == source.upper()


def test_a_change_is_noticed_under_any_spelling_of_the_name(root):
    watch = FolderWatch([root])
    write_files([(root / "\u00c4.csv", b"new")])
    watch.scan()
    assert watch.changed_by_another(root / "a\u0308.CSV", "me", since=0)


def test_clearing_up_takes_no_file_for_a_new_folder(root):
    with pytest.raises(GameError):
        write_files([(root / "new/../a.txt/c.txt", b"")])
    assert (root / "a.txt").read_bytes() == b"first"


def test_an_edit_whose_second_rename_fails_is_taken_back(host, root, monkeypatch):
    def rename(path, target, real=host.rename):
        if target.endswith("b.txt"):
            raise PermissionError(13, "in use")
        real(path, target)

    before = files_in(root)
    monkeypatch.setattr(host, "rename", rename)
    with pytest.raises(InputError, match=r"b\.txt cannot be replaced"):
        write_contents({root / "a.txt": b"1", root / "c.txt": b"2", root / "sub/b.txt": b"3"})
    assert files_in(root) == before


def test_a_users_file_is_on_the_disk_before_it_replaces_the_old_one(monkeypatch):
    path, seen = LocalHost().path("a.txt"), []
    write_files([(path, b"old")])
    monkeypatch.setattr(
        os, "fsync", lambda fd: seen.append((os.fstat(fd).st_size, path.read_bytes()))
    )
    write_files([(path, b"newer")])
    write_output(PendingOutput(Destination(path.parent, True, False), [OutputFile("c.pdf", b"")]))
    assert seen == [(5, b"old")]


def test_no_file_is_written_to_another_drive(monkeypatch):
    monkeypatch.setattr(HostPath, "resolve", lambda path: path)
    with pytest.raises(InputError, match="outside"):
        file_to_write(HostPath(PureWindowsPath("C:/game"), MemoryHost()), "art/D:cards.csv")
