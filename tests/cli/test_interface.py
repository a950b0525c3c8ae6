"""What scripts and stored files may rely on."""

import copy
import json
import os
import pickle
import re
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


@pytest.mark.slow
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


FIELDS = "severity code cause remedy file line key card card_id card_file row size"


def test_check_gives_a_code_for_each_problem_and_note(make):
    game = make(TITLE + 'color = "reed"', "name\n漢\nOne")
    answer = run("check", game, "--json", status=1).json
    assert list(answer) == ["ok", "problems", "notes"] and answer["problems"]
    for record in answer["problems"] + answer["notes"]:
        assert list(record) == FIELDS.split()
        assert re.fullmatch("[a-z0-9]+(-[a-z0-9]+)*", record["code"])
    missing = problems(make(files={"game.toml": 'format = 1\ncards = "gone.csv"' + TITLE}))
    assert [problem["code"] for problem in missing] == ["file-missing"]


def test_a_problem_has_the_fields_of_check_json(make):
    game = make(cards="name\n漢")
    found = cardgen.check(game)
    assert found and all(isinstance(problem, cardgen.Problem) for problem in found)
    records = [{key: getattr(problem, key) for key in FIELDS.split()} for problem in found]
    assert json.loads(json.dumps(records)) == problems(game)
    assert f"{found[0].cause}. {found[0].remedy}" in str(found[0])
    with pytest.raises(cardgen.GameError) as error:
        cardgen.export("png", game)
    assert [*error.value.problems] == found and error.value.notes == ()
    assert found[0].cause in str(error.value) and not Path("output").exists()


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_problems_and_errors_can_be_copied_and_pickled(make, clone):
    game = make(TITLE + 'color = "reed"\nfont = "Nope"\n[art]\nlogo = "gone.png"', "name\n漢\nOne")
    found = cardgen.check(game, notes=True)
    assert clone(found) == found == cardgen.check(game, notes=True)
    assert {*clone(found)} == {*found} and [*map(str, clone(found))] == [*map(str, found)]
    for kind, options in ((cardgen.GameError, {}), (cardgen.UsageError, {"paper": "a44"})):
        with pytest.raises(kind) as error:
            cardgen.build(game, **options)
        assert str(clone(error.value)) == str(error.value)


def test_a_sentence_that_starts_with_a_choice_has_a_capital():
    assert (
        "error: The hand"
        in run("showdown", "--hand", "iron", "--hand", "fold", "--centre", "gold", status=2).err
    )


def test_the_python_functions_take_their_documented_keywords(write):
    decks = 'decks.a.cards = [{ name = "A", name_de = "Ä" }]\ndecks.b.cards = [{ name = "B" }]\n'
    folder = write(f'{decks}decks.b.sizes = ["standard-landscape"]\nthemes.night = {{}}{TITLE}')
    game = cardgen.load(folder, theme="night", language="de")
    assert cardgen.check(game, sizes=["mini"], decks=["a"]) == []
    assert cardgen.check(folder, sizes=["mini"]) == []
    (note,) = cardgen.check(folder, sizes=["mini"], notes=True)
    assert (note.severity, note.code) == ("note", "size-not-for-every-deck")
    (sheets,) = cardgen.build(game, decks=["a"], cards="a", paper="letter", duplex="none")
    assert sheets == Path("output/game-de-night/reprint-a-standard-letter.pdf")
    assert "Ä" in text_of(sheets)
    options = {"out": Path("out"), "decks": ["a"], "size": "mini", "dpi": 72, "bleed": "3mm"}
    files = cardgen.export("png", game, **options)
    assert Path("out/png.json") in files and all(path.is_file() for path in files)
    with pytest.raises(cardgen.GameError, match="--replace"):
        cardgen.export("png", folder, **options)
    assert cardgen.export("png", folder, replace=True, force=True, **options)
    with pytest.raises(cardgen.UsageError, match=r"^--gap does nothing for png\. It is for: "):
        cardgen.export("png", game, gap="1mm")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "is_tuned"), [("odds", True), ("studio", False), ("preview", False)]
)
def test_only_a_command_that_ends_puts_off_collecting_garbage(command, is_tuned):
    script = "import atexit, gc, cardgen.cli; atexit.register(lambda: print(gc.get_threshold()[0] > 1_000_000)); cardgen.cli.main()"
    done = subprocess.run(
        [sys.executable, "-c", script, command, "--help"],
        capture_output=True,
        text=True,
        check=True,
    )
    assert done.stdout.split()[-1] == str(is_tuned)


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


@pytest.mark.slow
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


@pytest.mark.slow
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


@pytest.mark.slow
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


@pytest.mark.slow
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
