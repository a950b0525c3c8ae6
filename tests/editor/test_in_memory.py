"""The editor needs no disk, no threads and no server: it works on a host in memory.

The story runs in a process of its own, where an audit hook sees all that reaches the machine.
"""

import io
import json
import os
import subprocess
import sys
import sysconfig
import threading
import zipfile
from hashlib import sha256
from pathlib import Path

import PIL
import pytest
from conftest import run
from PIL import Image

import cardgen
from cardgen.editor.editor import Editor
from cardgen.editor.session import StaleRequest
from cardgen.host import bundled
from cardgen.host.memory import MemoryHost

# What may be read: Python, its libraries, and cardgen with its bundled games and assets.
READABLE = (
    *(
        sysconfig.get_path("stdlib"),
        sysconfig.get_path("platstdlib"),
        Path(PIL.__file__).parents[1],
    ),
    Path(sys.base_prefix, "DLLs"),
    *(Path(cardgen.__file__).parent, bundled.ASSETS, bundled.LAYOUTS),
)
WRITING_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_APPEND
FORBIDDEN_EVENTS = (
    *("_thread.start", "subprocess.", "os.fork", "os.posix_spawn", "os.exec", "os.system"),
    *("os.mkdir", "os.remove", "os.rename", "os.rmdir", "os.chmod", "os.utime"),
    *("shutil.", "tempfile.", "socket."),
)


def watch_the_machine():
    """Return a list that gains an entry for each use of the machine from now on."""
    uses = []

    def hook(event, arguments):
        if event in ("open", "os.listdir", "os.scandir") and not isinstance(arguments[0], int):
            path = Path(os.fsdecode(arguments[0] or ".")).absolute()
            writes = event == "open" and arguments[2] & WRITING_FLAGS
            is_import_search = str(path) in sys.path
            if writes or not (is_import_search or any(map(path.is_relative_to, READABLE))):
                uses.append(f"{event} {path}")
        elif event.startswith(FORBIDDEN_EVENTS):
            uses.append(event)

    def start(thread, original=threading.Thread.start):
        uses.append("_thread.start")
        original(thread)

    sys.addaudithook(hook)
    threading.Thread.start = start  # Python 3.11 has no audit event for this.
    return uses


class Tab:
    """Calls the editor as the page does."""

    def __init__(self, host):
        self.home = host.path().resolve()
        self.editor = Editor(host, home=self.home)
        self.game = ""

    def __call__(self, operation, body=None, **query):
        return self.editor.handle(operation, {"game": self.game, **query}, body)

    def create(self, name, source):
        self.game = self("create", name=name, start="copy", source=source)["game"]
        self.folder = self.home / name

    def edit(self, name, batch="", **values):
        state = self("game")
        query = {"edit": name, "run": state["run"], "seen": str(state["version"]), "batch": batch}
        return self("edit", values, **query)

    def files(self):
        return {name: (self.folder / name).read_bytes() for name in self.folder.walk()}

    def build(self):
        downloads = (self("download", kind=kind, paper="a4") for kind in ("cards", "rules:pdf"))
        return {file.name: sha256(file.data).hexdigest() for file in downloads}


def story():
    """Make, build, edit and download a game. Return its builds, and its files at the end."""
    tab = Tab(MemoryHost())
    assert "bundled:blank" in tab("setup")["games"]
    tab.create("mine", "blank")
    first_build, versions = tab.build(), [tab.files()]

    card = tab("game")["game"]["cards"][0]["key"]
    layers = tab("side", card=card)["elements"]
    text = next(layer for layer in layers if layer["type"] == "text")
    Image.new("RGB", (1200, 1200), "teal").save(photo := io.BytesIO(), "PNG")
    tab.editor.uploads.add("a1", "photo.png", photo.getvalue())
    for name, values in (
        (
            "set_cell",
            {"table": tab("tables")[0]["id"], "row": card, "column": "count", "text": "5"},
        ),
        ("move", {"at": {"card": card, "element": text["id"]}, "change": [0, 0.5, 0, 0]}),
        ("place_picture", {"card": card, "batch": "a1"}),
    ):
        tab.edit(name, **values)
        assert tab.files() != versions[-1]
        versions.append(tab.files())
    assert "art/photo.png" in versions[-1]

    for version in versions[-2::-1]:
        assert tab("undo")["code"] == "edit-undone" and tab.files() == version
    assert tab.build() == first_build
    for version in versions[1:]:
        assert tab("redo")["code"] == "edit-redone" and tab.files() == version

    assert [each for each in tab("check")["diagnostics"] if each["severity"] == "error"] == []
    assert tab("picture", card=card, pixels="200").startswith(b"\x89PNG")
    sheet = tab("pages")["pages"][0]
    assert tab("page", file=sheet["file"], index="0", pixels="200").startswith(b"\x89PNG")
    with zipfile.ZipFile(io.BytesIO(tab("download", kind="export:png").data)) as pack:
        assert any(name.endswith(".png") for name in pack.namelist())
    assert tab("printed")["code"] == "studio-printed-recorded"
    files = [{name: data.hex() for name, data in versions[at].items()} for at in (0, -1)]
    return list(zip(files, (first_build, tab.build()), strict=True))


def watched(code):
    """Run code in a new process, and return its `result` and its uses of the machine."""
    folders = [str(folder) for folder in Path(__file__).parents[:2]]
    script = (
        f"import sys; sys.path[:0] = {folders!r}\n"
        "import json, test_in_memory as test\n"
        "uses, result = test.watch_the_machine(), None\n"
        f"{code}\n"
        "print(json.dumps([result, uses]))"
    )
    done = subprocess.run([sys.executable, "-BP", "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_a_game_is_made_built_and_edited_with_no_disk_and_one_thread(make):
    builds, uses = watched("result = test.story()")
    assert uses == [] and list(Path().iterdir()) == []
    assert builds[0][1] != builds[1][1]
    for number, (files, built) in enumerate(builds):
        on_disk = {name: bytes.fromhex(data) for name, data in files.items()}
        run("build", make(files=on_disk, name=f"{number}/mine"), "--out", out := f"out-{number}")
        written = (Path(out, name) for name in ("cards-standard-a4.pdf", "rulesheet-a4.pdf"))
        assert [*built.values()] == [sha256(path.read_bytes()).hexdigest() for path in written]


def test_the_watch_sees_a_thread_a_write_and_a_read():
    _, uses = watched(
        "import threading; threading.Thread().start(); open('a', 'w').close(); open('a').close()"
    )
    assert uses[0].startswith("_thread.start") and uses[-2:] == [f"open {Path('a').resolve()}"] * 2


def test_a_closed_editor_writes_nothing():
    tab = Tab(MemoryHost())
    tab.create("mine", "blank")
    tab.edit("set_title", key="title", text="One")
    before = tab.files()
    tab.editor.close()
    for late in (lambda: tab.edit("set_title", key="title", text="Two"), lambda: tab("undo")):
        with pytest.raises(StaleRequest):
            late()
    assert tab.files() == before
