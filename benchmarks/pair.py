#!/usr/bin/env python3
"""The throughput of 2 islands on 2 ranks, as a share of that of two separate processes.

Both are timed by the wall clock, from launch to exit, and take turns. Each figure is the median of
the rounds. Exits with 1 if the target is missed.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measure import print_header, print_row
from speed import CASES, EVALUATIONS, Case

TARGET = 0.85


def seconds_for(build: Path, case: Case, jobs: int, islands: int) -> float:
    """Runs `jobs` jobs at once, each with a rank for each island."""
    launcher = ["mpiexec", "-n", str(islands)] if islands > 1 else []
    command = [*launcher, str(build.resolve() / "polydeme"), "run", os.devnull, "--quiet"]
    command += [
        f"--set=problem.name={case.problem}",
        "--set=algorithm.name=nsga2",
        f"--set=algorithm.population={case.population}",
        f"--set=islands.count={islands}",
        f"--set=stop.evaluations={islands * EVALUATIONS}",
    ]
    with tempfile.TemporaryDirectory() as folder:
        began = time.monotonic()
        running = [
            subprocess.Popen([*command, f"--out={folder}/{job}"], stdout=subprocess.DEVNULL)
            for job in range(jobs)
        ]
        if any([process.wait() for process in running]):
            raise RuntimeError(f"{command} failed")
        return time.monotonic() - began


def compare(build: Path, case: Case, rounds: int) -> bool:
    apart, together = [], []
    for _ in range(rounds):
        apart.append(seconds_for(build, case, jobs=2, islands=1))
        together.append(seconds_for(build, case, jobs=1, islands=2))
    shares = sorted(a / b for a, b in zip(apart, together))
    print_row(
        f"{case.problem}, {case.population:,}",
        f"{statistics.median(apart):.2f}",
        f"{statistics.median(together):.2f}",
        f"{statistics.median(shares):.0%} ({shares[0]:.0%} to {shares[-1]:.0%})",
    )
    return statistics.median(shares) >= TARGET


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--rounds", type=int, default=7)
    arguments = parser.parse_args()
    print_header("problem, population", "two processes, s", "2 islands on 2 ranks, s", "throughput")
    met = [compare(arguments.build, case, arguments.rounds) for case in CASES]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
