"""The guided import, as the page calls it. The previews and the game that is made are the judge."""

import io
import tomllib
from pathlib import Path

import pytest
from conftest import printed
from measure import BLUE, GREEN, saved
from open_game import OpenGame, studio_on
from PIL import Image
from untidy_tables import expedition

from cardgen.core import limits
from cardgen.core.diagnostics import GameError, UsageError
from cardgen.editor.editor import Editor
from cardgen.editor.session import StaleRequest
from cardgen.host.memory import MemoryHost

TABLE = b"Name,Kind,Qty,Text,Lore\nAxe,Tool,2,Chop a tree.,Old.\nBow,Weapon,1,Shoot it.,New.\n"


def photo(color):
    return saved(Image.new("RGB", (900, 700), color))


class Import:
    def __init__(self, table=TABLE, name="tool_shed v2.csv", editor=None, draft="d1"):
        self.editor, self.query = editor or studio_on(None), {"draft": draft, "table": "1"}
        self.choices = {"design": "prototype"}
        self.add(f"table/1/{name}", table)

    def add(self, name, data):
        self.editor.uploads.add(self.query["draft"], name, data)

    def choose(self, **choices):
        self.choices |= choices
        return self.editor.handle("import", self.query, self.choices)

    def read(self, operation, **query):
        view = {"plan": self.choose()["plan"], "design": self.choices["design"]}
        return self.editor.handle(operation, self.query | view | query)

    def colors(self, card):
        image = Image.open(io.BytesIO(self.read("preview-picture", card=card, pixels="200")))
        return {color for _, color in image.convert("RGB").getcolors(200 * 200)}

    def faults(self):
        return [d for d in self.read("preview-check")["diagnostics"] if d["severity"] != "note"]

    def create(self):
        made = self.editor.handle("import-create", self.query | {"id": "1"}, self.choices)
        return made["game"].removeprefix("mine:")


def test_the_game_is_what_was_shown_and_is_written_once_and_last():
    job = Import()
    job.add("pictures/art_axe.png", photo(GREEN))
    shown = job.read("preview-picture", card="!2", pixels="300")
    assert [path.name for path in Path().iterdir()] == ["home"]
    assert job.create() == job.create() == "Tool shed"
    assert {path.name for path in Path().iterdir()} == {"Tool shed", "home"}
    assert OpenGame("Tool shed")("picture", card="axe", pixels="300") == shown
    assert not job.editor.uploads.folder("d1").exists()


def test_corrections_reach_the_printed_cards():
    job = Import()
    uses = {"Text": "", "Lore": "text", "Qty": "", "Kind": "type"}
    (sheet,) = job.choose(sheets={"": {"uses": uses, "color": "Kind"}}, size="round")["sheets"]
    assert sheet["uses"] == {"Name": "name"} | uses and sheet["color"] == "Kind"
    assert sheet["columns"][1] == {"heading": "Kind", "samples": ["Tool", "Weapon"]}
    axe, bow = printed(folder := job.create())
    assert "Old." in axe and "Weapon" in bow and "Chop" not in axe
    game = tomllib.loads(Path(folder, "game.toml").read_text("utf-8"))
    assert game["sizes"] == ["round"] and "Kind" in game["defaults_by"]


def test_a_choice_takes_its_place_from_a_guess():
    (sheet,) = Import().choose(sheets={"": {"uses": {"Lore": "name"}}})["sheets"]
    assert (sheet["uses"]["Lore"], sheet["uses"]["Name"]) == ("name", "")


def test_sheets_are_chosen_and_their_cards_keep_their_keys(tmp_path_factory):
    job = Import(expedition(tmp_path_factory.mktemp("book"))[0].read_bytes(), "book.xlsx")
    summary = job.choose(sheets={"Ships": {"isUsed": False}, "Sheet7": {"isUsed": True}})
    assert [sheet["name"] for sheet in summary["sheets"] if sheet["isUsed"]] == ["Crew", "Events"]
    shown = {card["key"]: card["name"] for card in job.read("preview")["cards"]}
    assert shown == {card["key"]: card["name"] for card in summary["cards"]}
    assert [deck["name"] for deck in OpenGame(job.create()).game["decks"]] == ["crew", "events"]


def test_pictures_are_matched_given_replaced_and_taken_away():
    job = Import()
    assert job.choose()["spareFiles"] == []
    job.add("pictures/axe.png", photo(GREEN))
    job.add("pictures/IMG_7.png", photo(BLUE))
    assert job.choose()["spareFiles"] == ["IMG_7.png"] and GREEN in job.colors("!2")
    assert job.choose(pictures={"!2": "", "!3": "IMG_7.png"})["spareFiles"] == ["axe.png"]
    assert GREEN not in job.colors("!2") and BLUE in job.colors("!3")
    job.add("pictures/IMG_7.png", photo(GREEN))
    assert GREEN in job.colors("!3")


def test_an_offered_icon_is_copied_and_one_of_a_removed_pack_is_forgotten():
    job = Import()
    offer = job.choose()["cards"][0]["offer"]
    assert "axe" in job.read("import-icons")[offer]["name"]
    cards = job.choose(icons={"!2": offer, "!3": "gone:bow"})["cards"]
    assert [card["icon"] for card in cards] == [offer, ""]
    assert list(Path(job.create(), "art").glob("axe*.svg"))


def test_text_that_does_not_fit_is_told_until_it_is_left_out():
    job = Import(TABLE.replace(b"Shoot it.", b"Shoot an apple. " * 200))
    assert {fault["card"] for fault in job.faults()} == {"Bow"}
    job.choose(sheets={"": {"uses": {"Text": ""}}})
    assert not job.faults()


def test_a_fault_names_the_table_as_the_user_does():
    (fault,) = Import(TABLE + b"Saw,Tool,1,%s,New.\n" % (b"Cut it up. " * 400)).faults()
    assert "row 4 of tool_shed v2.csv" in fault["place"]


def test_a_damaged_picture_is_named_and_stops_nothing():
    job = Import()
    job.add("pictures/axe.png", b"<html>Not found</html>")
    (fault,) = job.faults()
    assert "axe.png" in fault["text"] and len(printed(job.create())) == 3


def test_a_typed_name_that_is_taken_is_refused_and_the_draft_stays():
    Path("Who-s there").mkdir()
    job = Import()
    job.choose(title="Who?s there")
    with pytest.raises(UsageError) as refusal:
        job.create()
    assert refusal.value.message.code == "new-folder-name-taken"
    job.choose(title="Who is there?")
    assert OpenGame(job.create()).game["title"] == "Who is there?"


def test_a_bad_table_is_refused_and_the_one_before_it_stays():
    job = Import()
    job.choose()
    job.add("table/2/empty.csv", b"")
    with pytest.raises((GameError, UsageError)):
        job.editor.handle("import", job.query | {"table": "2"}, {})
    assert len(printed(job.create())) == 3


def test_only_the_latest_drafts_are_kept_even_with_no_disk():
    editor = Editor(host := MemoryHost(), home=host.path().resolve())
    jobs = [Import(editor=editor, draft=f"d{n}") for n in range(limits.IMPORT_DRAFTS + 1)]
    for job in jobs:
        job.choose()
    assert len(jobs[-1].colors("!2")) > 2
    assert (host.path(jobs[-1].create()) / "game.toml").is_file()
    with pytest.raises(StaleRequest):
        jobs[0].choose()


def test_a_starter_is_made_in_the_chosen_design():
    editor = studio_on(None)
    samples = editor.handle("preview", {"design": "prototype"})["cards"]
    editor.handle("create", {"start": "design", "source": "prototype", "title": "Moon"})
    game = OpenGame("Moon").game
    assert game["settings"]["design"] == "prototype" and game["title"] == "Moon"
    assert {card["name"] for card in game["cards"]} == {card["name"] for card in samples}
