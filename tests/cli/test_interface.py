"""What scripts and stored files may rely on."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import numpy as np
import pytest
from conftest import TITLE, problems, run
from measure import RED, extent, manifest, page_count, render, text_of

import cardgen

TESTS = Path(__file__).resolve().parent.parent


def test_help_imports_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "cardgen", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip().split(".")[0] for line in done.stderr.splitlines()}
    assert "typer" in imported and "showdown" in done.stdout
    assert not imported & {"reportlab", "PIL", "pydantic", "pypdfium2", "uharfbuzz", "fontTools"}


def test_bytes_do_not_depend_on_the_process_or_its_encoding(make):
    game = make(cards="name\nБерёза", files={"rules.md": "# Ελιά\n\n{{table}}"}, name="жук")
    for seed in "12":
        env = os.environ | {"PYTHONHASHSEED": seed, "PYTHONIOENCODING": "ascii"}
        for command in (["build"], ["rules", "--format", "html"], ["export", "svg"]):
            subprocess.run(
                [sys.executable, "-m", "cardgen", *command, game, "--out", seed],
                env=env,
                check=True,
            )
    first, second = ([p.read_bytes() for p in sorted(Path(seed).rglob("*.*"))] for seed in "12")
    assert first == second and len(first) == 11


@pytest.mark.parametrize(
    "arguments",
    [
        "build nothing",
        "build --size huge",
        "build --paper b9",
        "build --duplex sideways",
        "build --offset 2mm",
        "build --offset 1,2",
        "build --gap -1mm",
        "build --art nowhere",
        "build --duplex fold --offset 1mm,1mm",
        "build --back-order reversed",
        "new x --from nothing",
    ],
)
def test_a_wrong_call_exits_with_2(arguments):
    result = run(*arguments.split(), status=2)
    assert result.err and not result.out and not list(Path().iterdir())


def test_the_game_defaults_to_the_current_folder(make, monkeypatch):
    monkeypatch.chdir(make())
    run("build")
    assert manifest("output/game")["total"] == 1


def test_python_interface(make):
    assert sorted(cardgen.__all__) == [
        "GameError",
        "Problem",
        "UsageError",
        "build",
        "check",
        "export",
        "load",
        "odds",
    ]
    faulty = make(cards="name\n漢")
    assert cardgen.check(faulty)[-1].card == "漢"
    with pytest.raises(cardgen.GameError) as error:
        cardgen.build(faulty)
    assert error.value.problems
    with pytest.raises(cardgen.UsageError):
        cardgen.build(make(), duplex="sideways")
    assert all(path.is_file() for path in cardgen.build(make(), sizes=["mini"], paper="letter"))


def test_a_game_folder_of_format_1_opens_whole():
    game = TESTS / "formats" / "1" / "game"
    run("build", game, "--strict", "--out", "out")
    assert [(card["id"], card["count"]) for card in manifest("out")["cards"]] == [
        ("ember", 3),
        ("tide", 2),
    ]
    assert "Gain two" in text_of("out/cards-standard-a4.pdf")
    assert "Pair" in text_of("out/rulesheet-a4.pdf")
    assert [hand["count"] for hand in cardgen.odds(game)["hands"]] == [6, 4]


def test_a_printer_of_format_1_is_applied(make):
    Path("home").mkdir()
    shutil.copy(TESTS / "formats" / "1" / "printers.json", "home")
    game = make('layouts.back.e = { type = "rect", box = "safe", fill = "red" }\nlayouts.face = {}')
    corners = []
    for options in (("--paper", "letter"), ("--printer", "home")):
        run("build", game, "--out", "out", *options)
        corners.append(
            np.array(extent(render("out/cards-standard-letter.pdf", 1, 10), RED, 10)[:2])
        )
    assert corners[1] - corners[0] == pytest.approx([1.5, -2], abs=0.11)


def test_a_newer_format_asks_for_an_upgrade(make):
    assert problems(make(files={"game.toml": "format = 2"}))[0]["remedy"] == "Upgrade cardgen."


def test_the_benchmark_deck_builds_and_its_manifest_stays_small():
    subprocess.run(
        [sys.executable, TESTS / "benchmarks" / "workload.py", "400", "deck"], check=True
    )
    run("build", "deck", "--strict", "--out", "out")
    assert page_count("out/cards-standard-a4.pdf") == 90
    assert (
        sum(Path("out", name).stat().st_size for name in ("manifest.pdf", "manifest.json")) < 1.3e6
    )
    assert text_of("out/manifest.pdf").count("1 ×") == 400


def test_version():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    assert run("--version").out == f"cardgen {project['project']['version']}\n"


def test_a_plain_build_loads_only_what_it_needs(make):
    script = "import atexit, sys, cardgen.cli; atexit.register(lambda: print(*sys.modules)); cardgen.cli.main()"
    command = [sys.executable, "-c", script, "build", make(), "--only", "cards"]
    loaded = set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())
    assert "cardgen.api.build" in loaded
    unneeded = {
        "pypdfium2",
        "fontTools",
        "markdown_it",
        "openpyxl",
        "svgelements",
        "rich",
    }
    assert not loaded & {*unneeded, "cardgen.api.export"}


def test_a_cutters_backs_can_be_reversed(make):
    layouts = TITLE + TITLE.replace("face", "back")
    game = make(layouts, "name,count\nFirst,9\nLast,1")
    for order, first in (("same", "First"), ("reversed", "Last")):
        run("export", "cutter", game, "--duplex", "manual", "--back-order", order, "--out", order)
        assert first in text_of(f"{order}/cards-standard-a4-backs.pdf", 0)
    said = run("export", "png", game, "--back-order", "same", status=2).err
    assert "--back-order does nothing for png. It is for: cutter." in said


@pytest.mark.parametrize(
    ("toml", "cause"),
    [
        ("".join(f'decks.d{n}.cards = "cards.csv"\n' for n in range(65)), '"decks" has 65 entries, over the limit of 64'),
        ("".join(f'keywords.k{n} = "k"\n' for n in range(1001)), '"keywords" has 1,001 entries, over the limit of 1,000'),
        ("title = { en = 'A' }\n", "a table will not do here"),
        ("title = ['A', 'B']\n", "a list of 2 will not do here"),
    ],
    ids=["decks", "keywords", "table", "list"],
)  # fmt: skip
def test_no_message_quotes_python(make, toml, cause):
    said = run("check", make(toml + TITLE), status=1).err
    assert cause in said and "{'" not in said and "['" not in said
