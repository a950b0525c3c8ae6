"""Who may ask what of the server, and what it does with bad requests and long use."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlencode

import psutil
import pytest
from conftest import TITLE, answers_of, contents, edit, run
from driving import files_in, serving
from measure import halves, saved

import cardgen
from cardgen.core import limits
from cardgen.proof.rule_results import RuleResults

TITLED = {"key": "title", "text": "Mine"}


@pytest.mark.slow
@pytest.mark.parametrize("command", ["preview", "studio"])
def test_it_serves_only_its_page_and_only_to_loopback(make, command):
    with serving(command, game := make()) as server:
        port = server.host.split(":")[1]
        assert server.request("/api/game", Host=f"localhost:{port}")[0] == 200
        for host in ("example.org", "localhost.example.org"):
            assert {server.request(path, Host=host)[0] for path in ("/", "/api/game")} == {403}
        for site in ("cross-site", "same-site"):
            assert server.request("/api/game", Sec_Fetch_Site=site)[0] == 403
        for path in ("/game.toml", "/../server.py", "/fonts/../../pyproject.toml", "/state"):
            assert server.request(path)[0] == 404
        for query in ("game?game=mine:..", f"game?game={game}", "art?source=../game/game.toml"):
            assert server.request(f"/api/{query}")[0] == 422
        listening = psutil.Process(server.process.pid).net_connections()
        assert {connection.laddr.ip for connection in listening} == {"127.0.0.1"}
        assert "in use" in run(command, game, "--port", port, status=2).err


@pytest.mark.slow
def test_a_write_needs_the_secret_the_host_and_the_origin(make):
    before = contents(game := make())
    with serving("studio", game) as server:
        for wrong in (
            {"X_Cardgen_Secret": None},
            {"X_Cardgen_Secret": "guess"},
            {"Origin": None},
            {"Origin": "null"},
            {"Origin": "http://example.org"},
            {"Origin": "http://127.0.0.1:1"},
            {"Origin": "http://example.org", "Host": "example.org"},
        ):
            assert server.edit("set_title", wrong, **TITLED)[0] == 403
            for route in (
                "undo",
                "redo",
                "bring-back",
                "choices",
                "upload?name=a.png",
                "create?name=x&start=copy&source=blank",
                "printed",
                "printer",
            ):
                assert server.request(f"/edit/{route}", "{}", **wrong)[0] == 403
        secret = server.address.partition("=")[2].encode()
        assert not any(secret in server.get(path) for path in ("/", "/api/setup", "/api/game"))
        assert contents(game) == before and list(Path().iterdir()) == [Path("game")]
        assert server.edit("set_title", **TITLED)[0] == 200
        assert 'title = "Mine"' in (game / "game.toml").read_text()


@pytest.mark.slow
def test_the_preview_writes_nothing(make):
    before = contents(game := make())
    with serving("preview", game) as server:
        assert server.edit("set_title", **TITLED)[0] == 403
        assert server.get("/api/download?kind=export:tts").startswith(b"PK")
    assert contents(game) == before and not Path("output").exists()


def test_a_bundled_game_is_never_written():
    with serving("studio", "duel") as server:
        status, answer = server.edit("set_title", **TITLED)
        assert status == 422 and b"Make a copy" in answer
        assert json.loads(server.get("/api/game"))["game"]["title"] == "Duel"


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["", "..", "../up", "a/b", "a\\b", "C:x", "nul", ".hidden", "game"]
)
def test_a_new_folder_has_a_plain_new_name(make, name):
    make()
    with serving("studio") as server:
        query = urlencode({"name": name, "start": "copy", "source": "blank"})
        status, answer = server.request(f"/edit/create?{query}", "{}")
    assert status == 422 and b"name" in answer
    assert set(files_in(".")) == {"game/game.toml", "game/cards.csv"}


def test_uploads_are_checked_and_stay_in_their_place(make):
    before = files_in(game := make())
    with serving("studio", game) as server:

        def added(name, data):
            status, answer = server.request(
                f"/edit/upload?{urlencode({'batch': 'a1', 'name': name})}", data
            )
            if status == 200:
                status, answer = server.edit(
                    "add", query={"batch": "a1"}, at={"card": "one"}, kind="image"
                )
            return json.loads(answer).get("error")

        assert "not a kind of file" in added("run.exe", b"MZ")
        assert "not a picture" in added("cards.csv", b"name")
        assert "corrupt" in added("cut.png", saved(halves())[:400])
        assert "over the 32 MB limit" in added("large.svg", b" " * (limits.SVG_BYTES + 1))
        assert "megapixels" in added(
            "wide.png", saved(halves((10, 10), "RGB").convert("1").resize((20_000, 6_000)))
        )
        assert "No file came" in added("../../../game/out.png", saved(halves()))
        assert files_in(game) == before
        assert added("My: Picture?.PNG", saved(halves())) is None
    assert files_in(game).keys() - before.keys() == {"art/my-picture.png"}
    assert not list(Path("home").rglob("*.png")) or sys.platform == "win32"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("nothing", {}),
        ("set_title", {"key": "format", "text": "2"}),
        ("move", {"at": {"card": "one", "element": "/title"}, "change": [float("nan"), 0, 0, 0]}),
        ("move", {"at": {"card": "gone"}, "change": [1, 0, 0, 0]}),
        ("set_settings", {"at": {"card": "one", "element": "/title"}, "values": {"type": "rect"}}),
        ("set_settings", {"at": {"card": "one", "element": "/title"}, "values": {"box": [None]}}),
        ("remove_row", {"table": "main/cards", "row": "the only one"}),
    ],
)
def test_a_bad_edit_is_refused_and_changes_nothing(make, name, values):
    before = contents(game := make())
    with serving("studio", game) as server:
        if "row" in values:
            values = values | {"row": server.read("tables")[0]["rows"][0]["key"]}
        status, answer = server.edit(name, **values)
        error = json.loads(answer)
        assert status == 422 and error["code"] and error["error"].endswith((".", "?"))
        assert not json.loads(server.get("/api/game"))["undo"]
    assert contents(game) == before


def test_a_stale_edit_is_refused_but_one_of_another_file_is_not(make):
    with serving("studio", game := make()) as server:
        seen = {"seen": json.loads(server.get("/api/game"))["version"], "tab": "one"}
        row = server.read("tables")[0]["rows"][0]["key"]
        cell = {"table": "main/cards", "row": row, "column": "name"}
        assert server.edit("set_cell", query={"tab": "two"}, **cell, text="Zero")[0] == 200
        assert server.edit("set_cell", query=seen, **cell, text="Uno")[0] == 409
        assert (game / "cards.csv").read_text() == "name\nZero\n"
        for _ in ["its", "own", "edits", "do", "not", "outdate", "a", "tab"]:
            assert server.edit("set_title", query=seen, **TITLED)[0] == 200
        assert (
            server.edit("set_title", query=seen | {"tab": "two"}, key="title", text="x")[0] == 409
        )
        assert server.edit("set_title", query={"run": "earlier"}, key="title", text="x")[0] == 409
        edit(game / "game.toml", "Mine", "Theirs")
        assert b"Passed over 1 step, since game.toml" in server.request("/edit/undo", "{}")[1]
        assert (game / "cards.csv").read_text() == "name\nOne\n"
        assert b"changed outside" in server.request("/edit/undo", "{}")[1]
        assert "Theirs" in (game / "game.toml").read_text()


@pytest.mark.slow
def test_memory_stays_flat_over_a_hundred_saves(make):
    picture = '\n[layouts.face.art]\ntype = "image"\nsrc = "a.jpg"\nfit = "cover"\nbox = ["0", "20mm", "30mm", "30mm"]'
    cards = "name\n" + "\n".join(f"Card {number}" for number in range(200))
    game = make(TITLE + picture, cards, {"a.jpg": saved(halves((3000, 2000)), "JPEG")})
    with serving("studio", game) as server:

        def megabytes_after(saves):
            for _ in range(saves):
                at = {"card": "card-0", "element": "/art"}
                assert server.edit("move", at=at, change=[0, 0, 0.1, 0.1])[0] == 200
                server.get("/api/picture?card=card-0&pixels=1000")
                server.get("/api/check")
            return psutil.Process(server.process.pid).memory_info().rss / limits.MEGABYTE

        warm = megabytes_after(30)
        assert megabytes_after(100) < warm + 20


def test_a_count_of_the_odds_that_gives_way_holds_up_no_other():
    game, meanwhile = cardgen.load("shelldry"), []

    def pausing(items, label, total):
        meanwhile.append(pool.submit(lambda: answers_of("shelldry").odds).result(timeout=60))
        return items

    with ThreadPoolExecutor(1) as pool:
        assert [RuleResults(game, game.cards, pausing).odds] == meanwhile
