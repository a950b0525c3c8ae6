import contextlib
import gc
import io
import json
import os
import shutil
from pathlib import Path
from typing import NamedTuple

import pypdfium2
import pytest
from hypothesis import HealthCheck, settings

import cardgen
from cardgen.cli import main
from cardgen.proof.rule_results import RuleResults

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# Commands run in this process, without the tuning that they get in one of their own.
gc.set_threshold(200_000, 20, 20)

TITLE = """
[layouts.face.title]
type = "text"
text = "{name}"
box = "safe"
"""


def pytest_addoption(parser):
    parser.addoption("--refresh", action="store_true", help="Write the reference renders anew.")


def pytest_itemcollected(item):
    if {"page", "firefox"} & set(item.fixturenames):
        item.add_marker(pytest.mark.browser)


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def run(*arguments, status=0):
    """Run a command in this process. Any exception but an exit would be a traceback."""
    out, err = io.StringIO(), io.StringIO()
    with (
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
        pytest.raises(SystemExit) as exit,
    ):
        main([str(argument) for argument in arguments])
    result = Result(exit.value.code or 0, out.getvalue(), err.getvalue())
    assert status in (None, result.status), result
    return result


def problems(game, *arguments):
    return run("check", game, "--json", *arguments, status=None).json["problems"]


def notes(game, *arguments):
    return run("check", game, "--json", *arguments, status=None).json["notes"]


def printed(game, *options):
    """The text on the front of every copy, from an export that passes --strict."""
    shutil.rmtree("printed", ignore_errors=True)
    run("export", "pdf", game, "--strict", "--out", "printed", *options)
    texts = []
    for card in json.loads(Path("printed/pdf.json").read_bytes())["cards"]:
        with pypdfium2.PdfDocument(Path("printed", card["front"])) as pdf:
            texts += [" ".join(pdf[0].get_textpage().get_text_range().split())] * card["count"]
    return texts


def answers_of(game):
    loaded = cardgen.load(game)
    return RuleResults(loaded, loaded.cards)


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in Path(folder).rglob("*")}


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def need(found, what):
    if not found:
        assert not os.environ.get("CI"), f"{what} must be installed in CI"
        pytest.skip(f"needs {what}")
    return found


def system_font(name):
    return need(next(Path("/usr/share/fonts").rglob(name), None), name)


@pytest.fixture(autouse=True)
def _apart(tmp_path, monkeypatch):
    """Each test has its own working folder, settings and cache, and A4 paper."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CARDGEN_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")


@pytest.fixture
def make(tmp_path):
    """Write a game folder. `toml` may start with top-level keys."""

    def make(toml=TITLE, cards="name\nOne\n", files=None, name="game"):
        folder = tmp_path / name
        game = f'format = 1\ncards = "cards.csv"\n{toml}'
        for path, data in ({"game.toml": game, "cards.csv": cards} | (files or {})).items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(data.encode() if isinstance(data, str) else data)
        return folder

    return make


@pytest.fixture
def write(make):
    """A game whose file names its own cards."""
    return lambda toml, files=None: make(files={"game.toml": f"format = 1\n{toml}"} | (files or {}))


@pytest.fixture(scope="session")
def shelldry(tmp_path_factory):
    """A folder with Shelldry built on A4 and Letter. Its manifest is that of A4."""
    folder = tmp_path_factory.mktemp("shelldry")
    for paper in ("letter", "a4"):
        run("build", "shelldry", "--paper", paper, "--out", folder)
    return folder


@pytest.fixture
def page():
    from playwright.sync_api import sync_playwright

    chromium = need(shutil.which("chromium"), "Chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page, faults = browser.new_page(viewport={"width": 1300, "height": 850}), []
        page.emulate_media(reduced_motion="reduce")
        page.on("pageerror", faults.append)
        yield page
        browser.close()
    assert not faults
