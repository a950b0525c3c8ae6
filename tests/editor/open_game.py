"""Drivers that read and edit an open game as the page would, and what their tests share."""

import difflib
import tomllib
from pathlib import Path

import pytest
from conftest import run

from cardgen.api.requests import GameRequest
from cardgen.editor.editor import Editor
from cardgen.editor.loaded.loaded_game import GameLoadRequest, ViewOptions
from cardgen.editor.request_context import RequestContext
from cardgen.editor.session import Author, GameSession
from cardgen.editor.views.side_summary import describe_side
from cardgen.host.local import THIS_COMPUTER

SCENE = "/poster/metal/window/pointed/scene/own"


def studio_on(folder):
    """Start a run of the studio. With no folder, each request must name its game."""
    given = folder and GameRequest(THIS_COMPUTER, str(folder))
    return Editor(THIS_COMPUTER, given, THIS_COMPUTER.path().resolve())


def preview_of(folder):
    return Editor(THIS_COMPUTER, GameRequest(THIS_COMPUTER, str(folder)))


class OpenGame:
    """A game in the studio, which is called to make a request. It has always seen the latest."""

    def __init__(self, folder, **view):
        self.folder, self.view, self.editor = folder and Path(folder), view, studio_on(folder)

    @classmethod
    def copy_of(cls, name, **view):
        run("new", "game", "--from", name)
        return cls("game", **view)

    @property
    def loaded(self):
        request = RequestContext(self.editor._games, self.view, {}, lambda: None)
        return request.view

    def __call__(self, operation, body=None, **query):
        return self.editor.handle(operation, self.view | query, body)

    def write(self, operation, body=None, **query):
        state = self("game")
        return self(operation, body, run=state["run"], seen=str(state["version"]), **query)

    def edit(self, name, files=None, /, *, series="", **values):
        for path, data in (files or {}).items():
            self.editor.uploads.add("a1", path, data)
        return self.write("edit", values, edit=name, batch="a1", series=series)

    @property
    def game(self):
        return self("game")["game"]

    def card(self, id):
        return next(card for card in self.game["cards"] if card["id"] == id)

    def problems(self, **view):
        found = self("check", **view)["diagnostics"]
        return [each for each in found if each["severity"] != "note"]


class GridTab:
    """A browser tab that edits what it saw when it last looked."""

    def __init__(self, editor, name="one", **view):
        self.editor, self.query = editor, {"tab": name, **view}
        self.look()

    def look(self):
        self.state = self.editor.handle("game", self.query)
        self.rows = self.editor.handle("tables", self.query)[0]["rows"]
        self.keys = [row["key"] for row in self.rows]
        return self.keys

    def __call__(self, name, **values):
        seen = {"run": self.state["run"], "seen": str(self.state["version"])}
        values = values if "card" in values else {"table": "main/cards"} | values
        return self.editor.handle("edit", self.query | seen | {"edit": name}, values)

    def set(self, index, column, text):
        return self("set_cell", row=self.keys[index], column=column, text=text)


class EditDriver:
    """A game's session, which is called to make an edit and to check that it can be undone."""

    def __init__(self, folder, size=""):
        self.folder, self.view = Path(folder), ViewOptions(size)
        self.game = GameSession(GameLoadRequest.of(GameRequest(THIS_COMPUTER, str(folder))))

    def __call__(self, edit, file=None, **values):
        """Make an edit, undo it and redo it. Return the lines that it took out and put in."""
        before, author = files_in(self.folder), Author("tab", self.game.poll())
        upload = file and THIS_COMPUTER.path(file)
        self.result = self.game.edit(self.view, author, edit, self.by_keys(values), upload)
        self.message = self.result.message.text("studio")
        after = files_in(self.folder)
        for step, wanted in ((self.game.undo, before), (self.game.redo, after)):
            step(author)
            assert files_in(self.folder) == wanted
        texts = [name for name in after if name.endswith((".toml", ".csv", ".md"))]
        old, new = (
            [files.get(n, b"").decode("latin-1").splitlines() for n in texts]
            for files in (before, after)
        )
        lines = (line for pair in zip(old, new, strict=True) for line in difflib.ndiff(*pair))
        return [line for line in lines if line[0] in "+-" and line[2:]]

    def by_keys(self, values):
        """Replace the ids of cards and the numbers of rows by their keys."""
        view, values = self.game.snapshot(self.view).require_valid(), dict(values)
        if "card" in values:
            values["card"] = view.keys.get(values["card"], values["card"])
        if "at" in values:
            values["at"] = self.by_keys(values["at"])
        if grid := view.grids.get(values.get("table")):
            keys = {row.number: row.key for row in grid.rows}
            if "row" in values:
                values["row"] = keys.get(values["row"], values["row"])
            if "rows" in values:
                values["rows"] = [keys.get(row, row) for row in values["rows"]]
        return values

    def layers(self, card, size=None, side="front"):
        live = self.game.snapshot(self.view if size is None else ViewOptions(size)).require_valid()
        return {each["id"]: each for each in describe_side(live, card, side)["elements"]}

    def box(self, card, element, size=None):
        return pytest.approx(tuple(self.layers(card, size)[element]["copies"][0]["box"]), abs=0.02)

    def pictures(self, size=""):
        live = self.game.snapshot(ViewOptions(size)).require_valid()
        return {card: live.picture(card, "front", 200) for card in live.cards}

    def settings(self, file="game.toml"):
        return tomllib.loads((self.folder / file).read_text("utf-8"))


def at(card, element="", scope="layout", side="front"):
    return {"card": card, "element": element, "scope": scope, "side": side}


def changed(before, after):
    return [card for card in before if before[card] != after[card]]


def files_in(folder):
    paths = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def table_of(game):
    return (game / "cards.csv").read_text("utf-8")


def bring_back(game, label):
    """Bring an item back in a new run of the studio."""
    editor = studio_on(game)
    [item] = (each["id"] for each in editor.handle("bin", {}) if label in each["label"])
    editor.handle("bring-back", {"item": item})
