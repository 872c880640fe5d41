#!/usr/bin/env python3
"""How much of the time 16 ranks evaluate, with an evaluator that sleeps 10 to 70 ms."""

import argparse
import json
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
RESULTS = ("front.csv", "population.csv", "history.csv", "evaluations.csv")
EVEN = [1.0] * RANKS


def with_slow(rank: int) -> list[float]:
    return [5.0 if other == rank else 1.0 for other in range(RANKS)]


CASES = [
    ("4 islands of 64", 4, 64, EVEN, "command"),
    ("the same, rank 5 five times slower", 4, 64, with_slow(5), "command"),
    ("the same, rank 0 five times slower", 4, 64, with_slow(0), "command"),
    ("1 island of 256", 1, 256, EVEN, "command"),
    ("1 island of 64", 1, 64, EVEN, "command"),
    ("4 islands of 64, as a library", 4, 64, EVEN, "library"),
    ("1 island of 256, as a library", 1, 256, EVEN, "library"),
]


@dataclass(frozen=True)
class Job:
    seconds: float
    evaluators_seconds: float
    own_share: float
    results: list[bytes]


def run_job(build: Path, settings: dict[str, object], slowness: list[float]) -> Job:
    """Runs one rank for each entry of `slowness`."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        study = settings | {
            "problem.directory": folder,
            "variables.x[10]": "real 0 1",
            "objectives.f[2]": "minimize",
        }
        run = [str(build.resolve() / "polydeme"), "run", "/dev/null", "--quiet", "--out=run"]
        run += [f"--set={key}={value}" for key, value in study.items()]
        command = ["mpiexec"]
        for factor in slowness:
            command += ["-n", "1", "-env", "SLOWNESS", str(factor), *run, ":"]
        began = time.monotonic()
        subprocess.run(
            command[:-1], cwd=folder, check=True, timeout=3600, stdout=subprocess.DEVNULL
        )
        seconds = time.monotonic() - began
        spent = json.loads((folder / "run/summary.json").read_text())["rank_seconds"]
        return Job(
            seconds,
            sum(float(account.read_text()) for account in folder.glob("*.busy")),
            spent["evaluating"] / sum(spent.values()),
            [(folder / "run" / result).read_bytes() for result in RESULTS],
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=HERE.parent / "build")
    parser.add_argument("--generations", type=int, default=100)
    parser.add_argument("--only", default="", help="the rows whose titles hold this text")
    arguments = parser.parse_args()
    simulators = {
        "command": shlex.join([sys.executable, "-S", str(HERE / "sleeper.py")]),
        "library": arguments.build.resolve() / "benchmarks/libsleeper.so",
    }

    print_header("on 16 ranks", "seconds", "evaluating", "by summary.json", "bytes of one rank")
    all_same = True
    for title, islands, population, slowness, way in CASES:
        if arguments.only not in title:
            continue
        settings: dict[str, object] = {
            f"problem.{way}": simulators[way],
            "islands.count": islands,
            "algorithm.name": "nsga2",
            "algorithm.population": population,
            "stop.generations": arguments.generations,
        }
        job = run_job(arguments.build, settings, slowness)
        same = job.results == run_job(arguments.build, settings, [0.0]).results
        all_same &= same
        print_row(
            title,
            f"{job.seconds:.1f}",
            f"{job.evaluators_seconds / (RANKS * job.seconds):.1%}",
            f"{job.own_share:.1%}",
            "same" if same else "DIFFERENT",
        )
    return 0 if all_same else 1


if __name__ == "__main__":
    sys.exit(main())
