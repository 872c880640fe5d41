#!/usr/bin/env python3
"""Runs the library on up to 1,024 ranks that SimGrid simulates, with evaluations of about 1 s.

Exits with 1 if a run's files differ from those of one rank, or its accounts do not add up.
"""

import argparse
import hashlib
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from measure import print_header, print_row

SOURCE = Path(__file__).resolve().parents[1]
PROGRAM = "benchmarks/simulated/libsimulated.so"
PLATFORM = SOURCE / "benchmarks/simulated/cluster.xml"
NODES = 64
RANKS_PER_NODE = 16
RESULT_FILES = ["evaluations.csv", "front.csv", "history.csv", "population.csv", "study.ini"]
BUSY_TOLERANCE = 0.01
PASSED = "same bytes"

STUDY = """\
[problem]
command = simulated
directory = /
[variables]
x[30] = real 0 1
[objectives]
f[2] = minimize
[algorithm]
name = nsga2
population = {population}
[islands]
count = {islands}
[stop]
generations = {generations}
"""


@dataclass(frozen=True)
class Shape:
    title: str
    islands: Callable[[int], int]

    def study(self, ranks: int, generations: int) -> str:
        """Each generation has four designs for each rank."""
        islands = self.islands(ranks)
        return STUDY.format(
            islands=islands, population=4 * ranks // islands, generations=generations
        )


SHAPES = {
    "node": Shape("P/16 islands of 64", lambda ranks: ranks // RANKS_PER_NODE),
    "four": Shape("4 islands of P", lambda ranks: 4),
    "one": Shape("one island of 4P", lambda ranks: 1),
    "rank": Shape("P islands of 4", lambda ranks: ranks),
}


@dataclass(frozen=True)
class Rank:
    """From `sent` to `heap`, the figures end where the closing exchanges begin."""

    number: int
    started: float
    ended: float
    busy_seconds: float
    working_seconds: float
    sent: int
    received: int
    traffic: int
    peers: int
    heap: int
    closing_heap: int
    leaked: int

    @property
    def messages(self) -> int:
        return self.sent + self.received


@dataclass(frozen=True)
class Run:
    ranks: list[Rank]
    digests: dict[str, bytes]
    busy_in_summary: float

    @property
    def busy_seconds(self) -> float:
        return sum(rank.busy_seconds for rank in self.ranks)

    @property
    def busy(self) -> float:
        seconds = max(rank.ended for rank in self.ranks) - min(rank.started for rank in self.ranks)
        return self.busy_seconds / (len(self.ranks) * seconds)


def build_program(build: Path) -> None:
    if not (build / "build.ninja").exists():
        subprocess.run(["meson", "setup", build, SOURCE], stdout=sys.stderr, check=True)
    if subprocess.run(["ninja", "--quiet", "-C", build, PROGRAM], stdout=sys.stderr).returncode:
        sys.exit(f"Cannot build {PROGRAM}. It needs SimGrid, found when {build} was set up.")


def simulate(arguments: argparse.Namespace, study: str, ranks: int) -> Run:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "study.ini").write_text(study)
        (folder / "hosts").write_text("".join(f"node{i // RANKS_PER_NODE}\n" for i in range(ranks)))
        # The ranks share their variables: the library has none, and the harness counts on it.
        command = ["timeout", str(arguments.timeout), "smpirun", "-no-privatize", "-np", str(ranks)]
        command += ["-platform", str(PLATFORM), "-hostfile", "hosts", "--log=root.thres:warning"]
        command += [str(arguments.build.resolve() / PROGRAM), "study.ini", "out"]
        command += ["poll"] if arguments.poll else []
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        lines = done.stdout.splitlines()
        # smpirun exits with 0 after a deadlock.
        if done.returncode != 0 or len(lines) != ranks:
            sys.exit(
                f"{ranks} ranks did not finish (code {done.returncode}):\n{done.stderr[:4000]}"
            )
        out = folder / "out"
        summary = json.loads((out / "summary.json").read_text())
        return Run(
            sorted((Rank(**json.loads(line)) for line in lines), key=lambda rank: rank.number),
            {file: hashlib.sha256((out / file).read_bytes()).digest() for file in RESULT_FILES},
            summary["rank_seconds"]["evaluating"] / (ranks * summary["seconds"]),
        )


def faults_of(run: Run, alone: Run) -> list[str]:
    faults = [
        f"{file} differs" for file in RESULT_FILES if run.digests[file] != alone.digests[file]
    ]
    if not math.isclose(run.busy_seconds, alone.busy_seconds, rel_tol=1e-8):
        faults.append("the evaluators did other work than on one rank")
    if abs(run.busy - run.busy_in_summary) > BUSY_TOLERANCE:
        faults.append("summary.json disagrees")
    if any(rank.leaked for rank in run.ranks):
        faults.append("memory leaked")
    if not all(rank.heap and rank.messages for rank in run.ranks):
        faults.append("a rank was not measured")
    return faults


def cells_of(run: Run, generations: int) -> dict[str, str]:
    first, *others = run.ranks
    messages = [rank.messages / generations for rank in others]
    return {
        "P": str(len(run.ranks)),
        "busy": f"{run.busy:.1%}",
        "in summary.json": f"{run.busy_in_summary:.1%}",
        "messages, most": f"{max(messages):.0f}",
        "median": f"{statistics.median(messages):.0f}",
        "KiB moved, most": f"{max(rank.traffic for rank in others) / generations / 1024:,.0f}",
        "peers, most": str(max(rank.peers for rank in others)),
        "heap KiB, most": f"{max(rank.heap for rank in others) / 1024:,.0f}",
        "median heap": f"{statistics.median(rank.heap for rank in others) / 1024:,.0f}",
        "closing heap": f"{max(rank.closing_heap for rank in others) / 1024:,.0f}",
        "rank 0: messages": f"{first.messages / generations:.0f}",
        "CPU s": f"{first.working_seconds:.2f}",
        "peers": str(first.peers),
        "heap KiB": f"{first.heap / 1024:,.0f}",
    }


def measure_row(arguments: argparse.Namespace, shape: Shape, ranks: int) -> dict[str, str]:
    study = shape.study(ranks, arguments.generations)
    run = simulate(arguments, study, ranks)
    faults = faults_of(run, simulate(arguments, study, 1))
    return cells_of(run, arguments.generations) | {"checks": "; ".join(faults) or PASSED}


def print_table(title: str, rows: Iterator[dict[str, str]]) -> bool:
    """Returns whether every row passed its checks."""
    print(f"\nSimulated: {title}\n")
    passed = True
    for number, cells in enumerate(rows):
        if number == 0:
            print_header(*cells)
        print_row(*cells.values())
        passed &= cells["checks"] == PASSED
    return passed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--ranks", type=int, nargs="+", default=[16, 64, 256, 1024])
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=list(SHAPES))
    parser.add_argument("--generations", type=int, default=25)
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="simulations at once")
    parser.add_argument("--timeout", type=int, default=1800, help="real seconds for each run")
    parser.add_argument(
        "--poll",
        action="store_true",
        help="simulate every millisecond of each wait, to check the shortcut; slow",
    )
    arguments = parser.parse_args()
    most = NODES * RANKS_PER_NODE
    if any(ranks % RANKS_PER_NODE or not 0 < ranks <= most for ranks in arguments.ranks):
        parser.error(f"--ranks takes multiples of {RANKS_PER_NODE}, up to {most}")

    build_program(arguments.build)
    print("All figures are simulated, on P ranks. Messages and KiB moved are those that one rank")
    print("sends and receives in a generation. Most and median are over all ranks but 0. Only busy")
    print("and the closing heap, which is the most, include the closing exchanges.")
    with ThreadPoolExecutor(arguments.jobs) as pool:
        tables = {
            f"{shape.title}, {arguments.generations} generations": pool.map(
                partial(measure_row, arguments, shape), arguments.ranks
            )
            for shape in (SHAPES[name] for name in arguments.shapes)
        }
        try:
            passed = [print_table(title, rows) for title, rows in tables.items()]
        finally:
            pool.shutdown(cancel_futures=True)
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
