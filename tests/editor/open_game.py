"""A game that is open in an Editor, to be read and edited as the page would."""

from pathlib import Path

from conftest import run

from cardgen.api.requests import GameRequest
from cardgen.editor.editor import Editor
from cardgen.editor.request_context import RequestContext
from cardgen.host.local import THIS_COMPUTER


class OpenGame:
    def __init__(self, folder, **view):
        self.folder, self.view = Path(folder), view
        home = THIS_COMPUTER.path(Path.cwd())
        self.editor = Editor(THIS_COMPUTER, GameRequest(THIS_COMPUTER, str(folder)), home)

    @classmethod
    def copy_of(cls, name, **view):
        run("new", "game", "--from", name)
        return cls("game", **view)

    @property
    def loaded(self):
        request = RequestContext(self.editor._games, self.view, {})
        return request.view

    def read(self, operation, **query):
        return self.editor.handle(operation, self.view | query)

    def write(self, operation, body=None, **query):
        state = self.read("game")
        query |= {"run": state["run"], "seen": str(state["version"])}
        return self.editor.handle(operation, self.view | query, body)

    def edit(self, edit, /, **values):
        return self.write("edit", values, edit=edit)

    @property
    def game(self):
        return self.read("game")["game"]

    def card(self, id):
        return next(card for card in self.game["cards"] if card["id"] == id)

    def problems(self, **view):
        found = self.read("check", **view)["diagnostics"]
        return [each for each in found if each["severity"] != "note"]
