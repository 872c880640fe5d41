#!/usr/bin/env python3
"""Compares the hypervolume that default NSGA-II reaches with pymoo's.

pymoo_quality.csv holds the median and interquartile range of pymoo 0.6.1.5's default NSGA-II over
11 seeds. Exits with 1 if a median of ours is below pymoo's less that range.
"""

import argparse
import csv
import statistics
import sys
from pathlib import Path

from measure import print_header, print_row, run_polydeme


def hypervolume(build: Path, case: dict[str, str], seed: int) -> float:
    _, summary = run_polydeme(
        build,
        {
            "problem.name": case["problem"],
            "problem.variables": case["variables"],
            "algorithm.population": case["population"],
            "stop.evaluations": case["evaluations"],
            "output.reference": case["reference_point"],
            "run.seed": seed,
        },
    )
    return float(summary["hypervolume"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--seeds", type=int, default=31)
    parser.add_argument("--first-seed", type=int, default=1)
    arguments = parser.parse_args()
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.seeds)

    print_header("problem", "Polydeme, median", "pymoo, median", "pymoo less its IQR", "met")
    all_met = True
    with Path(__file__).with_name("pymoo_quality.csv").open() as cases:
        for case in csv.DictReader(cases):
            ours = statistics.median(hypervolume(arguments.build, case, seed) for seed in seeds)
            bar = float(case["median"]) - float(case["iqr"])
            all_met &= ours >= bar
            met = "yes" if ours >= bar else "NO"
            print_row(case["problem"], f"{ours:.7g}", case["median"], f"{bar:.7g}", met)
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
