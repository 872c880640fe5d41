#!/usr/bin/env python3
"""CPU time per offspring, and peak memory, as a run grows: its population, variables and islands.

Every run has 20 generations, so that it writes as much for each offspring. The cost of a run that
does nothing is taken off the times. Exits with 1 if 100,000 members take over 200 MB.
"""

import argparse
import sys
from pathlib import Path

from measure import Cost, build_targets, print_header, print_row, run_polydeme
from studies import study_of

GENERATIONS = 20
MOST_MEGABYTES = 200

# The members of an island, the variables and the islands.
SIZES = {
    "1,000 members": (1_000, 30, 1),
    "10,000": (10_000, 30, 1),
    "100,000": (100_000, 30, 1),
    "1,000 with 300 variables": (1_000, 300, 1),
    "10 islands of 1,000": (1_000, 30, 10),
    "100 islands": (1_000, 30, 100),
}

ROWS = [
    ("nsga2", 2),
    ("nsga2", 3),
    ("nsga2", 5),
    ("nsga3", 3),
    ("moead", 3),
    ("smsemoa", 2),
    ("smsemoa", 3),
    ("gde3", 2),
    ("cmaes", 1),
    ("mapelites", 1),
    ("cmoea", 3),
    ("auto", 2),
]


def least_cost(build: Path, study: dict[str, object], rounds: int) -> Cost:
    costs = (run_polydeme(build, study)[0] for _ in range(rounds))
    return min(costs, key=lambda cost: cost.cpu_seconds)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--only", default="", help="the algorithms whose names hold this text")
    arguments = parser.parse_args()
    build = arguments.build
    [model] = build_targets(build, "benchmarks/libinstant.so")
    idle = least_cost(build, study_of("nsga2", 2, 30, model) | {"stop.generations": 1}, 5)

    print_header("algorithm, objectives", *SIZES)
    fits = True
    for algorithm, objectives in (row for row in ROWS if arguments.only in row[0]):
        cells = []
        for members, variables, islands in SIZES.values():
            study = study_of(algorithm, objectives, variables, model) | {
                "algorithm.population": members,
                "islands.count": islands,
                "stop.generations": GENERATIONS,
            }
            cost = least_cost(build, study, 5 if members * islands == 1000 else 1)
            seconds = (cost.cpu_seconds - idle.cpu_seconds) / (GENERATIONS * members * islands)
            cells.append(f"{seconds * 1e6:.1f} µs, {cost.peak_megabytes:.0f} MB")
            fits &= islands > 1 or cost.peak_megabytes < MOST_MEGABYTES
        print_row(f"`{algorithm}`, {objectives}", *cells)
    print()
    print_header("100,000 members of `nsga2`", "MB")
    recorded = {"algorithm.name": "nsga2", "output.evaluations": "yes", "checkpoint.journal": "yes"}
    for title, study in {
        "all on the front": study_of("nsga2", 3, 30, model) | {"stop.generations": 150},
        "a library, with its records": study_of("cmoea", 2, 30, model)
        | recorded
        | {"stop.generations": 8},
    }.items():
        peak = least_cost(build, study | {"algorithm.population": 100_000}, 1).peak_megabytes
        print_row(title, f"{peak:.0f}")
        fits &= peak < MOST_MEGABYTES
    return 0 if fits else 1


if __name__ == "__main__":
    sys.exit(main())
