#!/usr/bin/env python3
"""What checkpoints and the journal add to the wall time of a job with 10 ms evaluations."""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measure import print_header, print_row
from witnessed import HERE, write_study

EVALUATION_SECONDS = 0.01
ISLANDS, POPULATION = 4, 64
MODES: dict[str, dict[str, object]] = {
    "neither": {"checkpoint.seconds": "none", "checkpoint.journal": "no"},
    "the defaults": {},
    "a checkpoint in each generation": {"checkpoint.generations": 1},
}


def time_job(build: Path, ranks: int, settings: dict[str, object]) -> float:
    with tempfile.TemporaryDirectory() as name:
        study = write_study(Path(name), EVALUATION_SECONDS, settings)
        command = ["mpiexec", "-n", str(ranks), str(build.resolve() / "polydeme"), "run", *study]
        began = time.monotonic()
        subprocess.run(command, cwd=name, check=True, timeout=3600, capture_output=True)
        return time.monotonic() - began


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=HERE.parent / "build")
    parser.add_argument("--seconds", type=float, default=10, help="of each job, roughly")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--ranks", type=int, nargs="+", default=[1, 4, 16])
    arguments = parser.parse_args()

    print_header("ranks", "seconds with neither", *list(MODES)[1:])
    for ranks in arguments.ranks:
        study: dict[str, object] = {
            "islands.count": ISLANDS,
            "algorithm.name": "nsga2",
            "algorithm.population": POPULATION,
            "stop.evaluations": round(ranks * arguments.seconds / EVALUATION_SECONDS),
        }
        rounds = [
            [time_job(arguments.build, ranks, study | mode) for mode in MODES.values()]
            for _ in range(arguments.rounds)
        ]
        bare, *others = [statistics.median(row[i] for row in rounds) for i in range(len(MODES))]
        print_row(str(ranks), f"{bare:.2f}", *(f"{other / bare - 1:+.2%}" for other in others))
    return 0


if __name__ == "__main__":
    sys.exit(main())
