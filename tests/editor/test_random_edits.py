"""Two tabs and a text editor change a table at random, and a list of rows says what must result.

A tab makes its edits from the table as it last saw it, and they arrive some turns later. The editor
may refuse any of them. One that it accepts must reach the row that the tab saw.
"""

import csv
import io
import itertools
import random
from collections import Counter, deque
from typing import NamedTuple

import pytest
from conftest import TITLE, printed

from cardgen.api.requests import GameRequest
from cardgen.core.diagnostics import InputError, UsageError
from cardgen.editor.editor import Editor
from cardgen.editor.session import StaleRequest
from cardgen.host.local import THIS_COMPUTER

COLUMNS = ("name", "cost", "text")
# Two rows are alike, and a third has their name.
FIRST_ROWS = [("Ash", "1", "a"), ("Ash", "1", "a"), ("Ash", "2", "b")]
FIRST_ROWS += [(f"Card {n}", str(n % 3), "" if n % 2 else f"words, {n}") for n in range(6)]


class Row(NamedTuple):
    """`identity` is known only to the test: no cell gives it away."""

    identity: int
    cells: tuple[str, ...]

    def with_cell(self, column, text):
        return self._replace(cells=(*self.cells[:column], text, *self.cells[column + 1 :]))


def as_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows([COLUMNS, *(row.cells for row in rows)])
    return text.getvalue().encode()


def index_of(rows, identity):
    indexes = [index for index, row in enumerate(rows) if row.identity == identity]
    assert indexes, "an edit of a row that is gone was accepted"
    return indexes[0]


def changed(rows, identity, column, text):
    index = index_of(rows, identity)
    return [*rows[:index], rows[index].with_cell(column, text), *rows[index + 1 :]]


class Tab:
    """What a page knows: a version, each row's key, and the edits that it has yet to send."""

    def __init__(self, name):
        self.name, self.waiting = name, deque()
        self.query, self.rows = {}, []


class Table:
    """A game in the editor, beside the rows that it should have."""

    def __init__(self, make, seed):
        self.random, self.numbers = random.Random(seed), itertools.count(100)
        self.rows = [Row(*row) for row in enumerate(FIRST_ROWS)]
        self.folder = make(TITLE, as_csv(self.rows), {"rules.md": "# Rules\n"})
        self.file, self.tally = self.folder / "cards.csv", Counter()
        self.tabs = [Tab("one"), Tab("two")]
        # The rows and the bytes that each undo or redo must bring back.
        self.steps = {"undo": [], "redo": []}
        self.start()
        for tab in self.tabs:
            self.look(tab)

    def start(self):
        game = GameRequest(THIS_COMPUTER, str(self.folder))
        self.editor = Editor(THIS_COMPUTER, game, THIS_COMPUTER.path(self.folder.parent))

    def play(self, turns, hand_edits):
        moves = {self.type_edit: 10, self.send: 9, self.look: 3, self.step: 2}
        for _ in range(turns):
            if self.random.random() < 0.1:
                self.random.choice(hand_edits)()
            [move] = self.random.choices(list(moves), list(moves.values()))
            move(self.random.choice(self.tabs))
            stored = list(csv.reader(io.StringIO(self.file.read_text("utf-8"))))[1:]
            assert list(map(tuple, stored)) == [row.cells for row in self.rows]

    def look(self, tab):
        state, [table] = self.editor.handle("game", {}), self.editor.handle("tables", {})
        tab.query = {"tab": tab.name, "run": state["run"], "seen": str(state["version"])}
        tab.table = table["id"]
        tab.rows = [(seen["key"], row) for seen, row in zip(table["rows"], self.rows, strict=True)]

    def type_edit(self, tab):
        """Queue an edit, with what it does to the rows if it is accepted."""
        at, column = self.random.randrange(len(tab.rows)), self.random.randrange(len(COLUMNS))
        kinds = [self.set_cell] * 4 + [self.paste, self.add_row, self.copy_row, self.remove_row]
        name, values, effect = self.random.choice(kinds)(tab.rows[at:], column)
        tab.waiting.append((tab.query | {"edit": name}, values | {"table": tab.table}, effect))

    def set_cell(self, seen, column):
        (key, row), text = seen[0], self.new_text()
        values = {"row": key, "column": COLUMNS[column], "text": text}
        return "set_cell", values, lambda rows: changed(rows, row.identity, column, text)

    def paste(self, seen, _):
        seen = seen[:3]
        texts = [self.new_text(), "", self.new_text()][: len(seen)]

        def effect(rows):
            for (_, row), text in zip(seen, texts, strict=True):
                rows = changed(rows, row.identity, 2, text)
            return rows

        clipboard = "".join(f"{text}\r\n" for text in texts)
        return "paste", {"rows": [k for k, _ in seen], "column": "text", "text": clipboard}, effect

    def add_row(self, *_):
        row = self.new_row()
        values = {"row": f"new{row.identity}", "column": "name", "text": row.cells[0]}
        return "set_cell", values | {"is_new": True}, lambda rows: [*rows, row]

    def copy_row(self, seen, _):
        key, original = seen[0]

        def effect(rows):
            index, names = index_of(rows, original.identity), {row.cells[0] for row in rows}
            numbered = (f"{rows[index].cells[0]} {number}" for number in itertools.count(2))
            copy = rows[index].with_cell(0, next(name for name in numbered if name not in names))
            return [*rows[: index + 1], Row(next(self.numbers), copy.cells), *rows[index + 1 :]]

        return "copy_row", {"row": key}, effect

    def remove_row(self, seen, _):
        key, gone = seen[0]

        def effect(rows):
            index = index_of(rows, gone.identity)
            return rows[:index] + rows[index + 1 :]

        return "remove_row", {"row": key}, effect

    def send(self, tab):
        if not tab.waiting:
            return
        query, values, effect = tab.waiting.popleft()
        before = self.rows, self.file.read_bytes()
        is_stale = query["seen"] != str(self.editor.handle("game", {})["version"])
        try:
            self.editor.handle("edit", query, values)
        except (InputError, UsageError, StaleRequest):
            self.tally["refused"] += 1
            assert self.file.read_bytes() == before[1]
            return self.look(tab)
        self.tally["stale but accepted"] += is_stale
        self.rows = effect(self.rows)
        self.steps = {"undo": [*self.steps["undo"], before], "redo": []}

    def step(self, tab, direction=None):
        direction = direction or self.random.choice(["undo", "undo", "redo"])
        if self.steps[direction]:
            now = self.rows, self.file.read_bytes()
            self.steps["redo" if direction == "undo" else "undo"].append(now)
            self.rows, wanted = self.steps[direction].pop()
            self.editor.handle(direction, {"tab": tab.name})
            assert self.file.read_bytes() == wanted

    def edit_table_by_hand(self):
        rows, at = list(self.rows), self.random.randrange(len(self.rows))
        match self.random.choice(["insert", "delete", "change", "sort"]):
            case "insert":
                rows.insert(at, self.new_row())
            case "delete" if len(rows) > 3:
                del rows[at]
            case "change":
                rows[at] = rows[at].with_cell(self.random.randrange(len(COLUMNS)), self.new_text())
            case "sort":
                rows.sort(key=lambda row: row.cells[::-1])
        if rows != self.rows:
            self.rows, self.steps = rows, {"undo": [], "redo": []}
            self.file.write_bytes(as_csv(rows))

    def edit_rules_by_hand(self):
        (self.folder / "rules.md").write_text(f"# Rules\n\n{self.new_text()}\n", "utf-8")

    def restart(self):
        self.editor.close()
        self.start()

    def new_text(self):
        return f"v{next(self.numbers)}"

    def new_row(self):
        return Row(next(self.numbers), (self.new_text(), "", ""))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_no_value_lands_on_another_card(make, seed):
    table = Table(make, seed)
    table.play(300, [table.edit_table_by_hand] * 3 + [table.edit_rules_by_hand])
    assert printed(table.folder) == [row.cells[0] for row in table.rows]
    # Refusing everything would be safe too, and of no use.
    assert table.tally["stale but accepted"] > table.tally["refused"] > 0


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6, 9))
def test_undo_returns_the_first_bytes_after_restarts_and_hand_edits_of_the_rules(make, seed):
    table = Table(make, seed)
    first = table.file.read_bytes()
    table.play(300, [table.edit_rules_by_hand] * 6 + [table.restart])
    rules, last = (table.folder / "rules.md").read_bytes(), table.file.read_bytes()
    table.restart()
    count = len(table.steps["undo"])
    for _ in range(count):
        table.step(table.tabs[0], "undo")
    assert count > 10
    assert (table.file.read_bytes(), (table.folder / "rules.md").read_bytes()) == (first, rules)
    for _ in range(count):
        table.step(table.tabs[1], "redo")
    assert table.file.read_bytes() == last
