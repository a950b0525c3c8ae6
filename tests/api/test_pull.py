"""`pull`, against a server of our own that answers as Google's is said to."""

import shutil
import socket
import ssl
import subprocess
import threading
from http.server import ThreadingHTTPServer

import pytest
from conftest import TITLE, contents, edit, need, printed, run
from sheet_server import BOOK, EXPORT, PUBLISHED, Sheets, sheet_links

from cardgen.api.pull import sheet_link
from cardgen.api.requests import GameRequest
from cardgen.core.diagnostics import InputError
from cardgen.editor.editor import Editor
from cardgen.host.local import THIS_COMPUTER


@pytest.fixture
def link(monkeypatch):
    with sheet_links(monkeypatch) as link:
        yield link


@pytest.mark.parametrize(
    ("pasted", "address"),
    [
        ("https://docs.google.com/spreadsheets/d/1a-B_c/edit?usp=sharing", "1a-B_c" + EXPORT),
        (" docs.google.com/spreadsheets/u/2/d/1a/edit#gid=7 ", "1a" + EXPORT),
        (
            "https://docs.google.com/spreadsheets/d/e/2PA/pubhtml?gid=7&single=true",
            "e/2PA" + PUBLISHED,
        ),
        ("http://docs.google.com/spreadsheets/u/0/d/e/2PA/pubhtml#gid=7", "e/2PA" + PUBLISHED),
    ],
)
def test_a_pasted_link_gives_the_address_to_download(pasted, address):
    assert sheet_link(pasted).address == f"https://docs.google.com/spreadsheets/d/{address}"


@pytest.mark.parametrize(
    "pasted", ["cards.csv", "https://docs.google.com/document/d/1a/edit", "http://["]
)
def test_another_link_is_a_wrong_call(make, pasted):
    assert "not a link to a Google sheet" in run("pull", pasted, make(), status=2).err


def test_a_shared_sheet_replaces_a_text_table_and_keeps_the_old_one(make, link):
    said = run("pull", link("shared/edit"), game := make())
    assert printed(game) == ["Sloop, ½"] * 2 and '"Ships"' in said.err
    run("pull", link("shared/edit"), game)
    assert (game / "cards-before-pull.csv").read_bytes() == b"name\nOne\n"


def test_no_pull_replaces_a_backup_or_a_users_file(make, link):
    game = make(files={"cards-before-pull.csv": "mine"})
    assert "cards-before-pull-2.csv" in run("pull", link("shared/edit"), game).out
    first = (game / "cards.csv").read_bytes()
    for name in ("bonus", "shared", "bonus"):
        run("pull", link(f"{name}/edit"), game)
    kept = {path.stem[17:]: path.read_bytes() for path in game.glob("cards-before-pull*")}
    assert kept == {
        "": b"mine",
        "-2": b"name\nOne\n",
        "-3": first,
        "-4": (game / "cards.csv").read_bytes(),
    }


@pytest.mark.parametrize(
    ("path", "lines", "cards"),
    [
        ("bonus/edit", ["'+1 Attack"], ["+1 Attack"]),
        ("e/signs/pub?gid=7", ["'=1+1,", "''=x,", "-1,+2"], ["=1+1", "'=x", "-1", "-1"]),
    ],
)
def test_no_pulled_cell_is_a_formula(make, link, path, lines, cards):
    run("pull", link(path), game := make())
    assert (game / "cards.csv").read_text("utf-8").splitlines()[1:] == lines
    assert printed(game) == cards


def test_a_new_table_has_a_name_that_windows_takes(write, link):
    run("pull", link("shared/edit"), game := write('decks.con.cards = [{ name = "A" }]' + TITLE))
    assert (game / "con_.xlsx").exists()


def test_a_certificate_failure_is_not_a_lost_connection(make, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    request = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=sheets"
    command = [need(shutil.which("openssl"), "openssl"), *request.split()]
    subprocess.run(command, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("cert.pem", "key.pem")
    with ThreadingHTTPServer(("127.0.0.1", 0), Sheets) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        address = f"https://127.0.0.1:{server.server_port}/spreadsheets/d/shared/edit"
        said = " ".join(run("pull", address, make(), status=1).err.split())
        server.shutdown()
    assert "certificate cannot be verified" in said and "Install Certificates.command" in said
    assert "connection" not in said


def test_a_lost_connection(make, link):
    said = " ".join(run("pull", link("dropped/edit"), make(), status=1).err.split())
    assert "Check your connection" in said and "ertificate" not in said


def test_a_published_tab(make, link):
    run("pull", link("e/published/pubhtml?gid=7"), game := make())
    assert printed(game) == ["Łódź"]


def test_a_workbook_is_written_as_it_comes_if_it_serves_every_deck(write, link):
    decks = '[decks]\na = { cards = "data/all.xlsx", sheet = "Ships" }\nb = { cards = "data/all.xlsx", sheet = "Ships" }'
    run("pull", link("shared/edit"), game := write(decks + TITLE))
    assert (game / "data" / "all.xlsx").read_bytes() == BOOK
    assert "shared link" in run("pull", link("e/published/pub?gid=7"), game, status=2).err
    edit(
        game / "game.toml",
        'b = { cards = "data/all.xlsx", sheet = "Ships"',
        'b = { cards = "data/all.xlsx", sheet = "Ports"',
    )
    assert 'no sheet "Ports"' in run("pull", link("shared/edit"), game, "--deck", "a", status=1).err


def test_decks_with_files_of_their_own_need_to_be_named(write, link):
    game = write('decks.a.cards = "a.csv"\ndecks.b.cards = "b.csv"' + TITLE)
    assert "--deck" in run("pull", link("shared/edit"), game, status=2).err
    run("pull", link("shared/edit"), game, "--deck", "b")
    assert (game / "b.csv").exists() and not (game / "a.csv").exists()


@pytest.mark.parametrize(
    ("name", "said"),
    [
        *((name, "private") for name in ("private", "disguised", "refused")),
        *((name, "timed out") for name in ("silent", "slow")),
        *((name, "not a spreadsheet") for name in ("empty", "text")),
        ("gone", "no sheet at that link"),
        ("down", "error 500"),
        ("damaged", "not an XLSX"),
        ("cut", "cut short"),
        ("other", "no row names a column"),
        ("headings", "no cards"),
    ],
)
def test_a_bad_reply_leaves_the_old_table_whole(make, link, name, said):
    before, wait = contents(game := make()), 0.4 if said == "timed out" else 30
    message = run("pull", link(f"{name}/edit"), game, "--timeout", wait, status=1).err
    assert said in message and "cards.csv is left as it was" in message and contents(game) == before


def test_nothing_is_written_outside_the_game_folder_or_into_a_bundled_game(write, link, tmp_path):
    game = write('cards = "../outside.csv"' + TITLE)
    assert "outside the game folder" in run("pull", link("shared/edit"), game, status=1).err
    assert not (tmp_path / "outside.csv").exists()
    assert "bundled" in run("pull", link("shared/edit"), status=2).err


def test_a_build_opens_no_connection(monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *given: pytest.fail("it connected"))
    assert "Lantern Road" in run("build", "adventure", "--strict").out


@pytest.mark.parametrize("cards", ['"cards.csv"', '[{ name = "Old" }]'])
def test_the_studio_fetches_a_sheet_as_a_step_and_keeps_its_link_to_itself(link, write, cards):
    game = write(f"cards = {cards}\n{TITLE}", {"cards.csv": "name\nOld\n"})
    studio, table = (
        Editor(
            THIS_COMPUTER, GameRequest(THIS_COMPUTER, str(game)), THIS_COMPUTER.path().resolve()
        ),
        {"table": "main/cards"},
    )
    with pytest.raises(InputError, match="private"):
        studio.handle("sheet", table, {"link": link("private/edit")})
    assert studio.handle("tables", {})[0]["sheetLink"] == ""
    sheet, state = (
        studio.handle("sheet", table, {"link": link("shared/edit")}),
        studio.handle("game", {}),
    )
    query = {"edit": "use_sheet", "batch": sheet["batch"], "run": state["run"]}
    studio.handle("edit", query | {"seen": str(state["version"])}, sheet["values"])
    assert printed(game) == ["Sloop, ½"] * 2
    assert studio.handle("tables", {})[0]["kind"] == "text"
    assert studio.handle("tables", {})[0]["sheetLink"] == link("shared/edit")
    assert not any(b"127.0.0.1" in data for data in contents(game).values() if data)
    studio.handle("undo", {})
    assert printed(game) == ["Old"]
    studio.handle("redo", {})
    studio.handle("bring-back", {"item": studio.handle("bin", {})[0]["id"]})
    assert printed(game) == ["Old"]
