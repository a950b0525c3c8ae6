"""The manual's examples work as written."""

import re
import runpy
import shlex
from math import comb
from pathlib import Path

import numpy as np
import pytest
from conftest import run
from measure import halves, page_count, render, saved, side, text_of
from PIL import Image
from typer.main import get_command

import cardgen
from cardgen.cli.app import app
from cardgen.game.schema.element_values import Repeat, Shadow
from cardgen.game.schema.game_file import GameFile, LanguageSpec, RunStyle, Theme
from cardgen.game.schema.rules import Hand, HandGroup, Ranking, ShowdownRules, TieBreak, TrickRules
from cardgen.layout.elements.registry import ELEMENTS
from cardgen.proof.game_proof import RenderOptions, make_proof
from cardgen.rulesheet.directives.dispatch import Directives

ROOT = Path(__file__).resolve().parent.parent
PAGES = {
    path.name: path.read_text("utf-8") for path in (ROOT / "README.md", *ROOT.glob("docs/*.md"))
}


def blocks(page, kind):
    return re.findall(f"```{kind}\n(.*?)```", PAGES[page], re.DOTALL)


EXAMPLES = runpy.run_path(ROOT / "docs" / "example_pictures.py")
REFERENCE = ("game-file.md", "layouts.md", "text-and-pictures.md", "languages.md")
GAMES = [toml for page in (*REFERENCE, "tables.md", "rules.md") for toml in blocks(page, "toml")]
GAMES += blocks("printing.md", "toml")[:1]
PICTURED = EXAMPLES["examples"]()


@pytest.mark.slow
@pytest.mark.parametrize("toml", GAMES, ids=range(len(GAMES)))
def test_game_files(toml):
    EXAMPLES["game_folder"](toml, Path("game"))
    run("build", "game", "--strict", "--out", "out")
    assert np.asarray(render(min(Path("out").glob("cards-*")))).min() < 128


def test_every_example_of_the_reference_pages_has_a_picture():
    assert {toml for page in REFERENCE for toml in blocks(page, "toml")} == {*PICTURED.values()}
    assert {*(ROOT / "docs" / "pictures" / "examples").iterdir()} == PICTURED.keys()


@pytest.mark.parametrize("path", PICTURED, ids=lambda path: path.stem)
def test_a_picture_is_what_its_example_prints(path):
    made, stored = EXAMPLES["picture_of"](PICTURED[path], Path()), Image.open(path)
    assert made.size == stored.size
    assert np.abs(np.asarray(made.reduce(3), int) - np.asarray(stored.reduce(3))).max() <= 24


def commands(page):
    """The preview and the studio never end, and have tests of their own."""
    lines = "".join(blocks(page, "sh")).splitlines()
    return [line for line in lines if re.match("cardgen (?!preview|studio)", line)]


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(filter(commands, PAGES)))
def test_commands(name):
    for folder in ("my-art", "my-pictures"):
        Path(folder).mkdir()
        for picture in ("iron.png", "back.png"):
            Path(folder, picture).write_bytes(saved(halves((750, 1050))))
    for line in commands(name):
        assert run(*shlex.split(line)[1:]).out


def test_the_command_reference_has_every_option_and_no_other():
    real = set()
    for name, command in get_command(app).commands.items():
        assert re.search(rf"`(cardgen )?{name}[ `]", PAGES["commands.md"]), name
        real |= {flag for option in command.params for flag in option.opts if flag[:2] == "--"}
    named = {flag for text in PAGES.values() for flag in re.findall(r"(?<![\w-])--[a-z-]+", text)}
    real |= {flag for option in get_command(app).params for flag in option.opts}
    assert real - named == set()
    assert set(re.findall(r"--[a-z][a-z-]+", PAGES["commands.md"])) - real == {"--help"}


def test_the_performance_page_has_a_row_for_each_job_of_the_benchmark():
    benchmark = runpy.run_path(ROOT / "tests" / "benchmarks" / "run.py")
    rows = re.findall(r"^\| ([^|]+) \| \d+\.\d+ \|", PAGES["performance.md"], re.M)
    decks = [f"{int(cards):,}" for cards in benchmark["ROUNDS_BESIDE_TYPST"]]
    assert rows == decks + [job.name for job in benchmark["other_jobs"](Path(), "")]


def test_the_architecture_page_names_every_part_and_only_files_that_exist():
    page, package = PAGES["architecture.md"], ROOT / "cardgen"
    parts = [path.stem for path in package.iterdir() if path.stem[0] != "_" and path.stem != "py"]
    assert [part for part in parts if not re.search(f"`{part}(/|.py)?`", page)] == []
    for name in re.findall(r"`([\w/]+(?:/|\.py))`", page):
        assert (ROOT / name).exists() or any(package.rglob(name)), name


def test_the_edits_made_by_hand():
    run("new", "game")
    for name, kind in (("cards.csv", "csv"), ("game.toml", "toml")):
        with Path("game", name).open("a", encoding="utf-8") as file:
            file.write(blocks("by-hand.md", kind)[-1])
    assert "2 in the deck" in text_of(side("game", "--strict", name="fronts/*moonrise*"))


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_house_rules_reach_everything_with_no_sentence_edited(paper):
    run("new", "game", "--from", "shelldry")
    EXAMPLES["add_house_rules"](Path("game"))
    assert not run("build", "game", "--strict", "--paper", paper, "--out", "out").err
    run("rules", "game", "--format", "leaflet", "--paper", paper, "--out", "out")
    counts = [hand["count"] for hand in run("odds", "game", "--json").json["hands"]]
    # Of 36 cards: gold and atium, either with a wild card, or both wild cards.
    assert counts[-1] == comb(36, 4) - comb(32, 4) - 4 * comb(32, 3)
    # For each of 8 metals: three and the partner, or two and the partner and a wild card.
    assert counts[7] == 8 * (4 * 4 + 6 * 4 * 2)
    for name in ("rulesheet", "leaflet"):
        text = text_of(f"out/{name}-{paper}.pdf")
        for words in ("Lerasium is wild", "as Zinc", "Rank 10 needs", "Not rank 10.", "1 in 19"):
            assert words in text, (name, words)
    for size in ("standard", "round"):
        text = text_of(f"out/cards-{size}-{paper}.pdf")
        assert text.count("WILD · ANY CARD") == 2 and "7 Three + its partner" in text
        assert "Wild: Lerasium" in text


@pytest.mark.slow
def test_python_example():
    exec(blocks("commands.md", "python")[0], {})
    assert page_count("deck/cards-round-a4.pdf") == 6


def test_every_key_and_directive_is_documented():
    rule_tables = (HandGroup, Hand, Ranking, TieBreak, ShowdownRules, TrickRules)
    text = "".join(PAGES[page] for page in (*REFERENCE, "rules.md"))
    keys = {
        key
        for model in (
            GameFile,
            Theme,
            RunStyle,
            LanguageSpec,
            Repeat,
            Shadow,
            *ELEMENTS.values(),
            *rule_tables,
        )
        for key in model.model_fields
    }
    assert [key for key in keys if not re.search(rf"[`\[ .]{key}[`. \]]", text)] == []
    game = cardgen.load("duel")
    names = Directives(make_proof(game, {game.decks[0]: RenderOptions()})).names
    assert [name for name in names if "{{" + name not in PAGES["directives.md"]] == []


def test_links_lead_somewhere():
    for name, text in PAGES.items():
        folder = ROOT if name == "README.md" else ROOT / "docs"
        for target in re.findall(r"\]\(([^) ]+)\)", text):
            path, _, anchor = target.partition("#")
            assert (folder / (path or name)).exists(), (name, target)
            headings = re.findall(r"^#+ (.*)", PAGES.get(Path(path or name).name, ""), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
            assert not anchor or anchor in anchors, target
