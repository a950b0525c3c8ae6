"""Time cardgen beside protograf, and print the table for docs/performance.md.

Usage: run.py PYTHON, where PYTHON is that of an environment with protograf 0.5.2. For Linux.
"""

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
ROUNDS = 5


class Cost(NamedTuple):
    seconds: float
    mebibytes: float
    megabytes_out: float


def once(command: list[str | Path], work: Path) -> Cost:
    """One whole process, in an empty folder and with an empty cache."""
    shutil.rmtree(work / "run", ignore_errors=True)
    (work / "run").mkdir()
    env = os.environ | {"CARDGEN_HOME": str(work / "run" / "home"), "LC_ALL": "C.UTF-8"}
    start = time.perf_counter()
    process = subprocess.Popen(
        command, cwd=work / "run", env=env, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    complaints = process.stderr.read()
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status:
        sys.exit(f"{command} failed:\n{complaints.decode()}")
    written = sum(path.stat().st_size for path in (work / "run").rglob("*") if path.is_file())
    return Cost(seconds, usage.ru_maxrss / 1024, written / 1e6)


def jobs(work: Path, rival: str) -> dict[str, list[str | Path]]:
    ours, theirs = [sys.executable, "-m", "cardgen"], [rival, HERE / "with_protograf.py"]
    cards = "--only", "cards"
    return {
        "protograf, 500 cards": [*theirs, work / "500"],
        "cardgen, 500 cards": [*ours, "build", work / "500", *cards],
        "cardgen, 5,000 cards": [*ours, "build", work / "5000", *cards],
        "cardgen, 5,000 cards, full build": [*ours, "build", work / "5000"],
        "protograf, 50 PNGs": [*theirs, work / "50", "png"],
        "cardgen, 50 PNGs": [*ours, "export", "png", work / "50"],
        "protograf, 50 cards": [*theirs, work / "50"],
        "cardgen, Shelldry, full build": [*ours, "build", "shelldry"],
        "cardgen, 200 photos": [*ours, "build", work / "200", *cards],
        "cardgen, poker odds": [*ours, "odds", "poker"],
        "cardgen --help": [*ours, "--help"],
    }


def main(rival: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        # In a process of its own: a child's peak memory starts from that of its parent.
        for count, *kind in (["50"], ["500"], ["5000"], ["200", "photos"]):
            subprocess.run(
                [sys.executable, HERE / "workload.py", count, work / count, *kind], check=True
            )
        commands = jobs(work, rival)
        # The jobs take turns, so that a slow spell of the machine falls on all of them.
        rounds = [[once(command, work) for command in commands.values()] for _ in range(ROUNDS)]
    print("| Job | Seconds | Range | Peak MiB | MB written |\n|---|--:|--:|--:|--:|")
    for name, costs in zip(commands, zip(*rounds, strict=True), strict=True):
        seconds, memory, size = zip(*costs, strict=True)
        spread = f"{min(seconds):.2f} to {max(seconds):.2f}"
        median = f"{statistics.median(seconds):.2f}"
        print(f"| {name} | {median} | {spread} | {max(memory):.0f} | {size[0]:.2f} |")


if __name__ == "__main__":
    main(str(Path(sys.argv[1]).absolute()))
