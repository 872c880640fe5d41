#!/usr/bin/env python3
"""Times NSGA-II beside pagmo's, in CPU time per offspring, and watches memory over a long run.

Polydeme is charged for its whole process, with default settings and all output. The two take
turns, and each figure is the median of the rounds. Exits with 1 if a target is missed.
"""

import argparse
import signal
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from measure import Cost, build_targets, print_header, print_row, run_polydeme

EVALUATIONS = 4_000_000
PAGMO = "benchmarks/pagmo_run"
MOST_MEMORY_GROWTH = 1.05
TURN_SECONDS = 20


@dataclass(frozen=True)
class Case:
    problem: str
    population: int
    pagmo_generations: int  # a few seconds' worth
    target: int
    aim: int


CASES = [
    Case("zdt1", 100, 4000, 20, 33),
    Case("zdt1", 1000, 100, 110, 180),
    Case("zdt1", 10000, 5, 700, 1200),
    Case("dtlz2", 1000, 100, 60, 95),
]


def our_cost(build: Path, case: Case, evaluations: int) -> Cost:
    cost, summary = run_polydeme(
        build,
        {
            "problem.name": case.problem,
            "algorithm.name": "nsga2",
            "algorithm.population": case.population,
            "stop.evaluations": evaluations,
        },
    )
    assert summary["evaluations"] == evaluations
    return cost


def take_turns(build: Path, case: Case, whole_budget: bool) -> tuple[float, float]:
    """Our seconds per offspring, and pagmo's. A shared machine's speed drifts while pagmo runs, so
    it is paused now and then for another run of ours, and we are charged the mean."""
    generations = EVALUATIONS // case.population - 1 if whole_budget else case.pagmo_generations
    command = [str(build / PAGMO), "nsga2", case.problem, str(case.population), str(generations)]
    ours = [our_cost(build, case, EVALUATIONS).cpu_seconds]
    pagmo = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    try:
        while True:
            try:
                theirs = float(pagmo.communicate(timeout=TURN_SECONDS)[0])
                return statistics.mean(ours) / EVALUATIONS, theirs
            except subprocess.TimeoutExpired:
                pagmo.send_signal(signal.SIGSTOP)
                ours.append(our_cost(build, case, EVALUATIONS).cpu_seconds)
                pagmo.send_signal(signal.SIGCONT)
    finally:
        pagmo.kill()


def compare(build: Path, case: Case, rounds: int, whole_budget: bool) -> bool:
    ours, theirs = zip(*(take_turns(build, case, whole_budget) for _ in range(rounds)))
    ratios: list[float] = sorted(their / our for our, their in zip(ours, theirs))
    print_row(
        f"{case.problem}, {case.population:,}",
        f"{statistics.median(ours) * 1e6:.3f}",
        f"{statistics.median(theirs) * 1e6:.1f}",
        f"{statistics.median(ratios):.1f} ({ratios[0]:.1f} to {ratios[-1]:.1f})",
        str(case.target),
        f"{case.aim:,}",
    )
    return statistics.median(ratios) >= case.target


def memory_is_flat(build: Path) -> bool:
    case = CASES[0]
    print_header("generations", "peak memory, MB")
    peaks = []
    for generations in (4_000, 40_000, 400_000):
        peaks.append(our_cost(build, case, generations * case.population).peak_megabytes)
        print_row(f"{generations:,}", f"{peaks[-1]:.1f}")
    return peaks[-1] <= MOST_MEMORY_GROWTH * peaks[0]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument(
        "--whole-budget", action="store_true", help="give pagmo all the evaluations too"
    )
    parser.add_argument("--populations", type=int, nargs="+", default=[100, 1000, 10000])
    arguments = parser.parse_args()
    build_targets(arguments.build, PAGMO)

    print_header(
        "problem, population", "Polydeme, µs", "pagmo, µs", "times faster", "target", "aim"
    )
    met = [
        compare(arguments.build, case, arguments.rounds, arguments.whole_budget)
        for case in CASES
        if case.population in arguments.populations
    ]
    print()
    return 0 if memory_is_flat(arguments.build) and all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
