#!/usr/bin/env python3
"""How much of the time 16 ranks evaluate in a sweep of 20 cells, with an evaluator of 10 ms."""

import argparse
import csv
import os
import shlex
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from measure import print_header, print_row

HERE = Path(__file__).resolve().parent
RANKS = 16

# The sleepers take 40 ms on average, times SLOWNESS.
EVEN = {"SLOWNESS": "0.25", "EVEN": "yes"}
UNEVEN = {"SLOWNESS": "0.25"}
INSTANT = {"SLOWNESS": "0"}

CASES = [
    ("100 members, 30 generations", 100, 30, EVEN, "command"),
    ("the same, at 2.5 to 17.5 ms", 100, 30, UNEVEN, "command"),
    ("the same, as a library", 100, 30, UNEVEN, "library"),
    ("20 members, 50 generations", 20, 50, EVEN, "command"),
]


@dataclass(frozen=True)
class Job:
    seconds: float
    evaluators_seconds: float
    results: list[bytes]


def run_job(build: Path, settings: dict[str, object], ranks: int, pace: dict[str, str]) -> Job:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        study = settings | {
            "problem.directory": folder,
            "variables.x[10]": "real 0 1",
            "objectives.f[2]": "minimize",
            "sweep.algorithm.name": "nsga2, smsemoa, gde3, moead",
            "sweep.run.seed": "1..5",
        }
        command = ["mpiexec", "-n", str(ranks), str(build.resolve() / "polydeme"), "sweep"]
        command += [os.devnull, "--quiet", "--out=sweep"]
        command += [f"--set={key}={value}" for key, value in study.items()]
        began = time.monotonic()
        subprocess.run(
            command,
            cwd=folder,
            env=os.environ | pace,
            check=True,
            timeout=3600,
            stdout=subprocess.DEVNULL,
        )
        seconds = time.monotonic() - began
        accounts = [line for path in folder.glob("*.busy") for line in path.read_text().split()]
        with open(folder / "sweep/results.csv", newline="") as table:
            cells = [folder / "sweep" / row["folder"] for row in csv.DictReader(table)]
        files = [folder / "sweep/comparison.csv", *(cell / "evaluations.csv" for cell in cells)]
        return Job(seconds, sum(map(float, accounts)), [path.read_bytes() for path in files])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=HERE.parent / "build")
    parser.add_argument("--only", default="", help="the rows whose titles hold this text")
    arguments = parser.parse_args()
    simulators = {
        "command": shlex.join([sys.executable, "-S", str(HERE / "sleeper.py")]),
        "library": arguments.build.resolve() / "benchmarks/libsleeper.so",
    }

    print_header("each cell", "seconds", "evaluating", "bytes of one rank")
    all_same = True
    for title, population, generations, pace, way in CASES:
        if arguments.only not in title:
            continue
        settings: dict[str, object] = {
            f"problem.{way}": simulators[way],
            "algorithm.population": population,
            "stop.generations": generations,
        }
        job = run_job(arguments.build, settings, RANKS, pace)
        same = job.results == run_job(arguments.build, settings, 1, INSTANT).results
        all_same &= same
        print_row(
            title,
            f"{job.seconds:.1f}",
            f"{job.evaluators_seconds / (RANKS * job.seconds):.1%}",
            "same" if same else "DIFFERENT",
        )
    return 0 if all_same else 1


if __name__ == "__main__":
    sys.exit(main())
