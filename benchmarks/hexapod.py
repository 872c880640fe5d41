#!/usr/bin/env python3
"""Compares CMOEA with its controls on the hexapod, by the best geometric mean of the six scores.

Exits with 1 unless the median of CMOEA on one island is at least 1.5 times that of NSGA-II.
"""

import argparse
import csv
import math
import statistics
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from measure import print_header, print_row, run_measured

SCORES = ["forward", "back", "left", "right", "turn_left", "turn_right"]
LEAST_RATIO = 1.5


@dataclass(frozen=True)
class Method:
    title: str
    study: str
    table: str = "population.csv"
    settings: tuple[str, ...] = ()


CMOEA = Method("CMOEA", "cmoea.ini")
NSGA2 = Method("NSGA-II on the six scores", "nsga2.ini")
METHODS = [
    CMOEA,
    Method("CMOEA with diversity", "cmoea_diversity.ini"),
    Method(
        "CMOEA on 4 islands", "cmoea.ini", settings=("islands.count=4", "algorithm.population=25")
    ),
    NSGA2,
    Method(
        "the same, best ever evaluated", "nsga2.ini", "evaluations.csv", ("output.evaluations=yes",)
    ),
    Method("the same, with 100 members", "nsga2.ini", settings=("algorithm.population=100",)),
    Method("NSGA-II with the product as a seventh", "nsga2_product.ini"),
    Method("a GA on the product alone", "product.ini"),
    Method(
        "the same, with the product sloped", "product.ini", settings=("problem.argument=sloped",)
    ),
]


def product_of(row: dict[str, str]) -> float:
    return float(row["product"]) if "product" in row else math.prod(float(row[s]) for s in SCORES)


def best_mean(build: Path, method: Method, evaluations: int, seed: int) -> float:
    settings = [*method.settings, f"stop.evaluations={evaluations}", f"run.seed={seed}"]
    study = build / "examples/hexapod" / method.study
    with tempfile.TemporaryDirectory() as folder:
        command = [str(build.resolve() / "polydeme"), "run", str(study), "--quiet", "--out", folder]
        run_measured(command + [f"--set={setting}" for setting in settings])
        with Path(folder, method.table).open() as table:
            return math.pow(max(0, *map(product_of, csv.DictReader(table))), 1 / len(SCORES))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--evaluations", type=int, default=50_000)
    parser.add_argument("--seeds", type=int, default=11, help="at least 2")
    parser.add_argument("--first-seed", type=int, default=1)
    arguments = parser.parse_args()
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.seeds)

    print_header("method", "median", "quartiles")
    medians = {}
    for method in METHODS:
        means = [best_mean(arguments.build, method, arguments.evaluations, seed) for seed in seeds]
        lower, medians[method], upper = statistics.quantiles(means, method="inclusive")
        print_row(method.title, f"{medians[method]:.3f}", f"{lower:.3f} to {upper:.3f}")
    ratio = medians[CMOEA] / medians[NSGA2] if medians[NSGA2] > 0 else math.nan
    print(f"\nCMOEA over NSGA-II: {ratio:.2f}")
    return 0 if ratio >= LEAST_RATIO else 1


if __name__ == "__main__":
    sys.exit(main())
