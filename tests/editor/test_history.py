"""Undo, redo, the bin and the user's choices outlast the studio, and never write a wrong byte."""

import contextlib
import itertools
import json
import os
import shutil
import tomllib
from pathlib import Path

import pytest
from conftest import contents, edit, run
from open_game import OpenGame

from cardgen.core import limits
from cardgen.core.diagnostics import InputError, UsageError
from cardgen.editor.edits.dispatch import _EDITS
from cardgen.editor.session import StaleRequest
from cardgen.host.game_settings import game_settings_folder
from cardgen.host.local import THIS_COMPUTER, LocalHost

THREE = "name,count\nOne,1\nTwo,2\nThree,3\n"
STORED = Path(__file__).resolve().parents[1] / "formats" / "1" / "studio-history"


class Studio(OpenGame):
    """A fresh run of the studio, with one game open."""

    def __init__(self, game="mine:game"):
        super().__init__(None, game=game)

    def title(self, text):
        return self.edit("set_title", key="title", text=text)

    def row(self, name):
        (table,) = self("tables")
        key = next(row["key"] for row in table["rows"] if row["cells"]["name"] == name)
        return {"table": table["id"], "row": key}

    def remove(self, name):
        return self.edit("remove_row", **self.row(name))

    def in_bin(self):
        return [item["label"].split("“")[1].split("”")[0] for item in self("bin")]

    def undo_all(self):
        count = 0
        while self("game")["undo"]:
            self("undo")
            count += 1
        return count


def kept_for(folder):
    return Path(str(game_settings_folder(THIS_COMPUTER.path(folder) / "game.toml")))


@pytest.fixture
def game(make):
    return make(cards=THREE, files={"rules.md": "# Rules\n"})


def test_undo_and_redo_outlast_a_restart_and_leave_nothing_in_the_game(game):
    states = [contents(game)]
    for change in (lambda: Studio().title("Mine"), lambda: Studio().remove("Two")):
        change()
        states.append(contents(game))
    assert states[-1].keys() == states[0].keys()
    for direction, wanted in (("undo", states[1::-1]), ("redo", states[1:])):
        for state in wanted:
            Studio()(direction)
            assert contents(game) == state


def test_a_hand_edit_blocks_only_the_steps_in_its_file(game):
    studio, first = Studio(), contents(game)
    studio.title("Mine")
    studio.remove("Two")
    studio.remove("Three")
    edit(game / "cards.csv", "One", "Uno")
    assert "title" in studio("game")["undo"]
    assert "Passed over 2 steps, since cards.csv has" in studio("undo")["message"]
    with pytest.raises(InputError, match=r"cards\.csv has been changed outside"):
        studio("undo")
    assert contents(game) == first | {game / "cards.csv": b"name,count\nUno,1\n"}
    assert studio.in_bin() == ["Three", "Two"]
    edit(game / "cards.csv", "Uno", "One")
    assert studio.undo_all() == 2 and contents(game) == first


def test_a_tab_undoes_only_the_step_that_it_named(game):
    studio = Studio()
    named = studio.title("Mine")["state"]["stepIds"]["undo"]
    Studio().remove("Two")
    before = contents(game)
    with pytest.raises(StaleRequest, match="Nothing was undone"):
        studio("undo", step=named)
    assert contents(game) == before


def test_two_studios_share_one_history(game):
    studios, first = (Studio(), Studio()), contents(game)
    for number in range(6):
        studios[number % 2].title(f"Title {number}")
    for number in range(6):
        assert f"Title {5 - number}" in (game / "game.toml").read_text()
        studios[number // 2 % 2]("undo")
    assert contents(game) == first and not studios[0]("game")["undo"]


def test_a_run_of_autosaves_is_one_step_unless_a_hand_edit_comes_between(game):
    studio = Studio()
    for text in ("a", "ab", "abc"):
        studio.edit("write_rules", series="one", text=text)
    (game / "rules.md").write_text("by hand")
    for series, text in (("one", "by hand!"), ("one", "by hand!!"), ("two", "by hand!!!")):
        studio.edit("write_rules", series=series, text=text)
    for text in ("by hand!!", "by hand"):
        studio("undo")
        assert (game / "rules.md").read_text() == text
    (game / "rules.md").write_text("abc")
    assert studio.undo_all() == 1 and (game / "rules.md").read_text() == "# Rules\n"


def test_an_item_is_in_the_bin_just_while_it_is_out_of_the_game(game):
    studio = Studio()
    studio.remove("One")
    studio.remove("Two")
    newest, oldest = studio("bin")
    studio("bring-back", item=oldest["id"])
    assert studio.in_bin() == ["Two"]
    with pytest.raises(UsageError, match="no longer in the bin"):
        studio("bring-back", item=oldest["id"])
    for direction in ["undo"] * 3 + ["redo"] * 3:
        Studio()(direction)
        table = (game / "cards.csv").read_text()
        assert sorted(studio.in_bin()) == [name for name in ("One", "Two") if name not in table]
    studio("bring-back", item=newest["id"])
    assert (game / "cards.csv").read_text() == THREE


def test_the_bounds_drop_the_oldest_steps_but_not_their_items_in_the_bin(game, monkeypatch):
    monkeypatch.setattr(limits, "HISTORY_STEPS", 3)
    monkeypatch.setattr(limits, "HISTORY_BYTES", 5000)
    studio = Studio()
    studio.remove("Two")
    for number in range(4):
        studio.title(f"Title {number}")
    assert studio.undo_all() == 3
    for text in ("a" * 3000, "b" * 3000, "c" * 3000):
        studio.edit("write_rules", text=text)
    assert studio.undo_all() == 1
    studio("bring-back", item=studio("bin")[0]["id"])
    assert (game / "cards.csv").read_text() == THREE


def test_only_so_many_games_are_remembered(make, monkeypatch):
    monkeypatch.setattr(limits, "REMEMBERED_GAMES", 2)
    for name in "abc":
        make(name=name)
        Studio(f"mine:{name}").title("Mine")
    for path in kept_for("b").iterdir():
        os.utime(path, (0, 0))
    assert [bool(Studio(f"mine:{name}")("game")["undo"]) for name in "abc"] == [True, False, True]


class Killed(BaseException):
    pass


@pytest.mark.parametrize("operation", ["remove", "undo"])
def test_a_kill_at_any_moment_loses_no_step_and_no_card(make, monkeypatch, operation):
    def dying_after(count, patch):
        calls = itertools.count()
        for name in ("create", "rename", "remove"):
            real = getattr(LocalHost, name)

            def die(*arguments, real=real):
                if next(calls) >= count:
                    raise Killed
                return real(*arguments)

            patch.setattr(LocalHost, name, die)

    for count in itertools.count():
        game = make(cards=THREE, name=f"game{count}")
        key, first = f"mine:{game.name}", contents(game)
        (studio := Studio(key)).title("Mine")
        if operation == "undo":
            studio.remove("Two")
        with monkeypatch.context() as patch, contextlib.suppress(Killed):
            dying_after(count, patch)
            studio("undo") if operation == "undo" else studio.remove("Two")
            break
        assert "Two" in (game / "cards.csv").read_text() or Studio(key).in_bin() == ["Two"]
        Studio(key).undo_all()
        assert first.items() <= contents(game).items()
    assert count > 5


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"",
        lambda data: data[:40],
        lambda data: data.replace(b"cards.csv", b"other.csv"),
        lambda data: data.replace(b'"format":1', b'"format":2'),
    ],
)
def test_damaged_records_are_left_out(game, spoil):
    studio = Studio()
    studio("choices", {"theme": "dark"})
    studio.remove("Two")
    before = contents(game)
    for path in kept_for(game).rglob("*.json"):
        path.write_bytes(spoil(path.read_bytes()))
    studio = Studio()
    assert studio("opening") and studio.undo_all() == 0 and contents(game) == before
    studio.title("Mine")
    assert studio.undo_all() == 1 and contents(game) == before


def test_undo_never_follows_a_link_out_of_the_game(game):
    studio = Studio()
    studio.edit("write_rules", text="Mine")
    (game / "rules.md").rename("outside.md")
    try:
        (game / "rules.md").symlink_to(Path("outside.md").resolve())
    except OSError:
        pytest.skip("needs symbolic links")
    with pytest.raises(InputError):
        studio("undo")
    assert Path("outside.md").read_text() == "Mine"


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_new_game_at_an_old_path_inherits_nothing(by_hand):
    for name in ("game", "other"):
        run("new", name)
    studio = Studio()
    studio.remove("Lighthouse")
    studio("choices", {"size": "round"})
    shutil.rmtree("game")
    shutil.copytree("other", "game") if by_hand else run("new", "game")
    studio = Studio()
    assert not (studio("game")["undo"] or studio("bin") or studio("opening")["choices"]["size"])


def test_editing_goes_on_when_the_settings_cannot_be_written(game):
    Path("home").write_text("in the way")
    studio, first = Studio(), contents(game)
    studio("choices", {"size": "round"})
    assert "only until you stop" in studio.remove("Two")["state"]["historyWarning"]
    assert studio.in_bin() == ["Two"]
    assert studio.undo_all() == 1 and contents(game) == first


def test_a_stored_history_is_read():
    shutil.copytree(STORED / "game", "game")
    shutil.copytree(STORED / "settings", kept_for("game"))
    studio, stored = Studio(), contents("game")
    assert studio("opening")["choices"]["duplex"] == "short"
    assert Studio("bundled:duel")("opening")["game"] == "mine:game"
    studio("redo")
    assert Path("game/rules.md").read_text() == "# Rules\n\nWin.\n"
    studio("bring-back", item=studio("bin")[0]["id"])
    assert Path("game/cards.csv").read_text() == THREE
    studio("undo")
    studio("undo")
    assert contents("game") == stored
    assert studio.undo_all() == 2 and Path("game/cards.csv").read_text() == THREE
    assert "Mine" not in Path("game/game.toml").read_text() and not studio("bin")


def test_each_kind_of_item_comes_back_from_a_stored_bin():
    def drawn(folder):
        studio, views = Studio(f"mine:{folder}"), ({}, {"theme": "plain"}, {"language": "de"})
        cases = itertools.product(views, studio("game")["game"]["cards"], ("front", "back"))
        return [
            studio("picture", card=c["id"], side=s, pixels="90", **view) for view, c, s in cases
        ]

    kinds = {json.loads(file.read_bytes())["edit"] for file in STORED.glob("**/bin/*")}
    assert kinds == {name for name in _EDITS if name.startswith("restore_")}
    assert bring_all_back(STORED) == 8
    assert drawn("with-bin") == drawn("before-bin")
    assert "my note" in Path("with-bin/cards.csv").read_text()


def test_decks_columns_hands_and_settings_come_back_from_a_stored_bin():
    def whole(folder):
        studio = Studio(f"mine:{folder}")
        game = studio("game")["game"]
        cells = [[row["cells"] for row in table["rows"]] for table in studio("tables")]
        rules = [game["settings"][key] for key in ("ranking", "showdown", "keywords", "include")]
        return cells, rules, game["colors"], game["layouts"]

    assert bring_all_back(STORED / "whole-game") == 9
    assert whole("with-bin") == whole("before-bin")


def test_a_design_and_a_save_come_back_from_a_stored_bin():
    def drawn(folder):
        studio = Studio(f"mine:{folder}")
        return [
            studio("picture", card=c["id"], pixels="90") for c in studio("game")["game"]["cards"]
        ]

    assert bring_all_back(STORED / "design") == 2
    assert drawn("with-bin") == drawn("before-bin")


def test_credits_come_back_with_their_pictures_from_a_stored_bin():
    def art(folder):
        return tomllib.loads(Path(folder, "game.toml").read_text("utf-8"))["art"]

    assert bring_all_back(STORED / "credits") == 2
    assert art("with-bin") == art("before-bin")


def bring_all_back(stored):
    """Empty a stored bin into a copy of its game, and count the items."""
    for name in ("before-bin", "with-bin"):
        shutil.copytree(stored / name, name)
    shutil.copytree(stored / "bin", kept_for("with-bin") / "bin")
    studio = Studio("mine:with-bin")
    items = studio("bin")
    for item in items:
        studio("bring-back", item=item["id"])
    return len(items)


def test_each_game_has_its_own_choices_but_paper_carries_over(game, make):
    make(name="other")
    Studio()("choices", {"paper": "letter", "duplex": "short", "size": "round", "secret": "x"})
    Studio()("choices", {"size": ""})
    for key, wanted in (("mine:game", {"duplex": "short"}), ("mine:other", {})):
        choices = Studio(key)("opening")["choices"]
        assert {k: v for k, v in choices.items() if v} == {"paper": "letter"} | wanted


def test_a_bundled_game_leads_to_its_copy_while_that_exists():
    studio = Studio("bundled:duel")
    assert studio("create", start="copy", source="duel")["game"] == "mine:my-duel"
    assert studio("opening")["game"] == "mine:my-duel"
    assert studio("opening", original="1")["game"] == "bundled:duel"
    assert Studio("bundled:poker")("opening")["game"] == "bundled:poker"
    shutil.rmtree("my-duel")
    assert studio("opening")["game"] == "bundled:duel"
