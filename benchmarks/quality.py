#!/usr/bin/env python3
"""Compares the hypervolume that each algorithm reaches by default with a peer's.

peer_quality.csv holds the median and interquartile range over 11 seeds of the same algorithm, with
its defaults, in pymoo 0.6.1.5 or pagmo 2.18.0. The bar is that median less that range, or the
column `least` where the peer mostly fails. Exits with 1 if a median of ours is below its bar.

With --compare, it sets our own algorithms side by side instead, on more kinds of problem.
"""

import argparse
import csv
import statistics
import sys
from pathlib import Path

from measure import print_header, print_row, run_polydeme

Study = dict[str, object]

ALGORITHMS = ["nsga2", "nsga3", "moead", "smsemoa", "gde3", "nsga2+gde3", "auto"]

# Each with its reference point, and its number of objectives if that is not the usual one.
FRONTS = [
    ("zdt1", "1.1 1.1", None),
    ("zdt4", "1.1 1.1", None),
    ("osy", "0 80", None),
    ("welded_beam", "40 0.02", None),
    ("knapsack", "1000 1000", None),
    ("dtlz1", "0.55 0.55 0.55", None),
    ("dtlz2", "1.1 1.1 1.1", None),
    ("dtlz7", "1.1 1.1 6.6", None),
    ("wfg1", "2.2 4.4 6.6", None),
    ("wfg9", "2.2 4.4 6.6", None),
    ("dtlz2", "1.1 1.1 1.1 1.1 1.1", 5),
    ("dtlz2", "1.1 1.1 1.1 1.1 1.1 1.1 1.1 1.1", 8),
]


def median_hypervolume(build: Path, study: Study, seeds: range) -> float:
    summaries = (run_polydeme(build, study | {"run.seed": seed})[1] for seed in seeds)
    return statistics.median(float(summary["hypervolume"]) for summary in summaries)


def meets_peers(build: Path, seeds: range) -> bool:
    print_header("algorithm", "problem", "Polydeme", "peer", "peer's median", "bar", "met")
    all_met = True
    with Path(__file__).with_name("peer_quality.csv").open() as cases:
        for case in csv.DictReader(cases):
            study: Study = {
                "problem.name": case["problem"],
                "problem.variables": case["variables"],
                "algorithm.name": case["algorithm"],
                "algorithm.population": case["population"],
                "stop.evaluations": case["evaluations"],
                "output.reference": case["reference_point"],
            }
            ours = median_hypervolume(build, study, seeds)
            bar = max(float(case["median"]) - float(case["iqr"]), float(case["least"]))
            all_met &= ours >= bar
            print_row(
                *(case["algorithm"], case["problem"], f"{ours:.7g}"),
                *(case["peer"], case["median"], f"{bar:.7g}", "yes" if ours >= bar else "NO"),
            )
    return all_met


def sharing_100_members(algorithms: str) -> Study:
    islands = len(algorithms.split("+"))
    return {
        "algorithm.name": algorithms,
        "algorithm.population": 100 // islands,
        "islands.count": islands,
        "stop.evaluations": 25000,
        "output.history": 1000,
    }


def compare_fronts(build: Path, seeds: range) -> None:
    """Prints each median as a percentage of the best in its row."""
    print_header("problem", "objectives", *ALGORITHMS)
    for name, reference, objectives in FRONTS:
        problem: Study = {"problem.name": name, "output.reference": reference}
        if objectives:
            problem["problem.objectives"] = objectives
        medians = [
            median_hypervolume(build, problem | sharing_100_members(algorithms), seeds)
            for algorithms in ALGORITHMS
        ]
        shares = (f"{100 * median / max(medians):.1f}" for median in medians)
        print_row(name, str(len(reference.split())), *shares)


def compare_minima(build: Path, seeds: range) -> None:
    """Prints the median least value, which is a ceiling less the hypervolume up to it."""
    ceiling = 1000
    print_header("problem", "variables", *ALGORITHMS, "cmaes")
    for name, variables in [("sphere", 10), ("rosenbrock", 10), ("rastrigin", 10), ("tour", 100)]:
        problem: Study = {
            "problem.name": name,
            "problem.variables": variables,
            "output.reference": ceiling,
        }
        studies = [sharing_100_members(algorithms) for algorithms in ALGORITHMS]
        if name != "tour":
            studies.append(sharing_100_members("cmaes") | {"algorithm.population": "auto"})
        minima = [ceiling - median_hypervolume(build, study | problem, seeds) for study in studies]
        cells = [f"{least:.2g}" if least > 1e-12 else "< 1e-12" for least in minima]
        print_row(name, str(variables), *cells, *["refused"] * (name == "tour"))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--seeds", type=int, default=31)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--compare", action="store_true")
    arguments = parser.parse_args()
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.seeds)
    if arguments.compare:
        compare_fronts(arguments.build, seeds)
        print()
        compare_minima(arguments.build, seeds)
        return 0
    return 0 if meets_peers(arguments.build, seeds) else 1


if __name__ == "__main__":
    sys.exit(main())
