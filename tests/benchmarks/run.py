"""Time cardgen beside Typst and protograf, and print the tables for docs/performance.md.

Usage: run.py PYTHON, where PYTHON is that of an environment with both of those. For Linux.
"""

import compileall
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
CARDGEN = sys.executable, "-m", "cardgen"
JUST_CARDS = "--only", "cards", "--paper", "a4"
# A short job is run more often, since a slow spell of the machine can swallow it whole.
ROUNDS_BESIDE_TYPST = {"50": 31, "500": 21, "5000": 5}
ROUNDS = 3


class Job(NamedTuple):
    """A command to time. One that `follows` finds the cache as the job before has left it."""

    name: str
    command: tuple[str | Path, ...]
    follows: bool = False


class Cost(NamedTuple):
    cpu: float
    seconds: float
    mebibytes: float
    megabytes_out: float


def once(job: Job, work: Path) -> Cost:
    """Run a job as one whole process, in an empty folder."""
    out, home = work / "out", work / "home"
    for folder in (out,) if job.follows else (out, home):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
    env = os.environ | {"CARDGEN_HOME": str(home), "LC_ALL": "C.UTF-8"}
    start = time.perf_counter()
    process = subprocess.Popen(
        job.command, cwd=out, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    complaints = process.stderr.read()
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status:
        sys.exit(f"{job.name} failed:\n{complaints.decode()}")
    written = sum(path.stat().st_size for path in out.rglob("*") if path.is_file())
    return Cost(usage.ru_utime + usage.ru_stime, seconds, usage.ru_maxrss / 1024, written / 1e6)


def medians(jobs: list[Job], rounds: int, work: Path) -> list[Cost]:
    """Time the jobs in turns, so that a slow spell falls on all of them."""
    runs = [[once(job, work) for job in jobs] for _ in range(rounds)]
    each_job = zip(*runs, strict=True)
    return [Cost(*map(statistics.median, zip(*costs, strict=True))) for costs in each_job]


def check_words(pdf: Path) -> None:
    """Stop if Typst lacks its font: it would leave out all the text, and be quicker for it."""
    if b"/FontFile" not in pdf.read_bytes():
        sys.exit("Typst has drawn no text.")


def beside_typst(work: Path, peers: str) -> None:
    print("| Cards | CPU seconds | Typst's | Ratio | Wall seconds | Typst's | MiB | Typst's |")
    print("|--:" * 8 + "|")
    for cards, rounds in ROUNDS_BESIDE_TYPST.items():
        jobs = [
            Job("cardgen", (*CARDGEN, "build", work / cards, *JUST_CARDS)),
            Job("Typst", (peers, HERE / "with_typst.py", work / cards)),
        ]
        ours, theirs = medians(jobs, rounds, work)
        check_words(work / "out" / "cards.pdf")
        times = ours.cpu, theirs.cpu, ours.cpu / theirs.cpu, ours.seconds, theirs.seconds
        cells = *(f"{each:.2f}" for each in times), round(ours.mebibytes), round(theirs.mebibytes)
        print(f"| {int(cards):,} |", *(f"{cell} |" for cell in cells), flush=True)


def other_jobs(work: Path, peers: str) -> list[Job]:
    build, export = (*CARDGEN, "build"), (*CARDGEN, "export")
    return [
        Job("Shelldry, everything", (*build, "shelldry")),
        Job("5,000 cards, everything", (*build, work / "5000")),
        Job("200 photos of 12 megapixels", (*build, work / "photos", *JUST_CARDS)),
        Job("the same again", (*build, work / "photos", *JUST_CARDS), follows=True),
        Job("500 cards to `png`", (*export, "png", work / "500")),
        Job("500 cards to `gamecrafter`", (*export, "gamecrafter", work / "500")),
        Job("500 cards to `drivethrucards`, veiled", (*export, "drivethrucards", work / "veil")),
        Job("the same under a texture", (*export, "drivethrucards", work / "grain")),
        Job("poker's odds", (*CARDGEN, "odds", "poker")),
        Job("the same with seven cards", (*CARDGEN, "odds", work / "seven")),
        Job("`--help`", (*CARDGEN, "--help")),
        Job("protograf, 500 cards", (peers, HERE / "with_protograf.py", work / "500")),
    ]


def by_themselves(jobs: list[Job], work: Path) -> None:
    print("\n| Job | Wall seconds | Cores busy | MiB | MB written |\n|---|--:|--:|--:|--:|")
    for job, (cpu, seconds, memory, size) in zip(jobs, medians(jobs, ROUNDS, work), strict=True):
        print(f"| {job.name} | {seconds:.2f} | {cpu / seconds:.1f} | {memory:.0f} | {size:.1f} |")


def seven_card_poker(folder: Path) -> None:
    game = shutil.copytree(HERE.parents[1] / "layouts" / "poker", folder) / "game.toml"
    game.write_text(game.read_text("utf-8").replace("\ncards = 5", "\ncards = 7"), "utf-8")


def main(peers: str) -> None:
    compileall.compile_dir(HERE.parents[1] / "cardgen", quiet=1)  # As pip does when it installs.
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        decks = [(cards,) for cards in ROUNDS_BESIDE_TYPST]
        # In a process of its own: a child's peak memory starts from that of its parent.
        for cards, *kind in (*decks, ("200", "photos"), ("500", "veil"), ("500", "grain")):
            made = work / (kind[0] if kind else cards)
            subprocess.run([sys.executable, HERE / "workload.py", cards, made, *kind], check=True)
        seven_card_poker(work / "seven")
        beside_typst(work, peers)
        by_themselves(other_jobs(work, peers), work)


if __name__ == "__main__":
    main(str(Path(sys.argv[1]).absolute()))
