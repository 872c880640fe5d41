#!/usr/bin/env python3
"""Measures how many evaluations algorithm.name = auto saves, and what it costs.

peers:   the rows of peer_quality.csv for pymoo's nsga2 and nsga3, with a half and a quarter of
         their evaluations. The bar is pymoo's median less its interquartile range. With a half, 8
         of the 11 must meet it.
general: beside our nsga2, on problems that had no part in choosing auto's settings. With half of
         the evaluations auto must reach nsga2's median on most, and with all of them 98% of it on
         each.
cost:    CPU time for each offspring, beyond that of nsga2.

Exits with 1 if a target is missed.
"""

import argparse
import csv
import os
import resource
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from measure import print_header, print_row

Study = dict[str, object]

HERE = Path(__file__).resolve().parent
BUDGET = 20000
LEAST_ROWS_MET = 8
LEAST_SHARE_AT_EQUAL_BUDGET = 0.98

# The settings were chosen on these rows, among other problems, with seeds from 1000.
TUNED_ON = {"zdt1", "zdt4", "zdt6", "tnk", "osy", "dtlz1"}

# Problem, objectives, variables and population.
COSTS = [
    ("zdt1", 2, 30, 100),
    ("zdt1", 2, 30, 25),
    ("zdt1", 2, 30, 10000),
    ("zdt1", 2, 128, 100),
    ("zdt1", 2, 1000, 100),
    ("dtlz2", 3, 12, 100),
    ("dtlz2", 3, 12, 10000),
    ("dtlz2", 5, 14, 100),
    ("dtlz2", 8, 17, 100),
]


@dataclass(frozen=True)
class Outcome:
    hypervolumes: dict[int, float]  # by evaluations
    front_size: int
    cpu_seconds: float


def run(build: Path, study: Study, file: Path = Path(os.devnull)) -> Outcome:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with tempfile.TemporaryDirectory() as folder:
        command = [str(build / "polydeme"), "run", str(file), "--quiet", "--out", folder]
        command += [f"--set={key}={value}" for key, value in study.items()]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        history = csv.DictReader(Path(folder, "history.csv").read_text().splitlines())
        return Outcome(
            {int(row["evaluations"]): float(row["hypervolume"] or 0) for row in history},
            len(Path(folder, "front.csv").read_text().splitlines()) - 1,
            after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime,
        )


def median_at(outcomes: list[Outcome], evaluations: int) -> float:
    return statistics.median(outcome.hypervolumes[evaluations] for outcome in outcomes)


def median_for_row(build: Path, row: dict[str, str], evaluations: int, seeds: range) -> float:
    study: Study = {
        "problem.name": row["problem"],
        "problem.variables": row["variables"],
        "algorithm.name": "auto",
        "algorithm.population": row["population"],
        "stop.evaluations": evaluations,
        "output.reference": row["reference_point"],
    }
    outcomes = [run(build, study | {"run.seed": seed}) for seed in seeds]
    if any(outcome.front_size > int(row["population"]) for outcome in outcomes):
        sys.exit(f"a front of {row['problem']} is larger than the row's population")
    return median_at(outcomes, evaluations)


def meets_peers(build: Path, seeds: range) -> bool:
    rows = [
        row
        for row in csv.DictReader((HERE / "peer_quality.csv").read_text().splitlines())
        if row["peer"] == "pymoo" and row["algorithm"] in ("nsga2", "nsga3")
    ]
    met = {2: 0, 4: 0}
    print_header("problem", "tuned on", "bar", "a half", "met", "a quarter", "met")
    for row in rows:
        bar = float(row["median"]) - float(row["iqr"])
        cells = [row["problem"], "yes" if row["problem"] in TUNED_ON else "no", f"{bar:.7g}"]
        for part in met:
            ours = median_for_row(build, row, int(row["evaluations"]) // part, seeds)
            met[part] += ours >= bar
            cells += [f"{ours:.7g}", "yes" if ours >= bar else "NO"]
        print_row(*cells)
    print(f"\nOf {len(rows)} rows, {met[2]} are met with a half and {met[4]} with a quarter.\n")
    return met[2] >= LEAST_ROWS_MET


@dataclass(frozen=True)
class Problem:
    name: str
    study: Study
    file: Path = Path(os.devnull)


def built_in(name: str, reference: str) -> Problem:
    objectives = len(reference.split())
    study: Study = {"problem.name": name, "problem.objectives": objectives}
    return Problem(f"{name}, {objectives} objectives", study | {"output.reference": reference})


def general_problems(build: Path) -> list[Problem]:
    def landscape(name: str, reference: str, variables: int | dict[str, str]) -> Problem:
        declared = {f"x[{variables}]": "real 0 1"} if isinstance(variables, int) else variables
        study: Study = {
            "problem.library": build / "benchmarks/liblandscapes.so",
            "problem.argument": name,
            "output.reference": reference,
            "checkpoint.journal": "no",
        }
        study |= {f"variables.{key}": text for key, text in declared.items()}
        study |= {f"objectives.f{d + 1}": "minimize" for d in range(len(reference.split()))}
        return Problem(name, study)

    plant = {
        "size[8]": "real 0 1",
        "units[8]": "integer 1 5",
        "make[8]": "choice a b c d",
        "guard[8]": "binary",
    }
    return [
        landscape("shifted_zdt3", "1.1 1.1", 30),
        landscape("shifted_zdt4", "1.1 1.1", 10),
        landscape("shifted_dtlz3", "1.1 1.1 1.1", 7),
        landscape("rotated_zdt2", "1.1 1.1", 20),
        landscape("rotated_dtlz2", "2 2 2", 12),
        landscape("rotated_ripples", "1.1 3", 10),
        landscape("linked_uf2", "1.1 1.1", 30),
        landscape("linked_uf8", "1.1 1.1 1.1", 30),
        landscape("linked_chain", "1.1 1.1", 15),
        built_in("wfg2", "2.2 4.4"),
        built_in("wfg3", "2.2 4.4"),
        built_in("wfg5", "2.2 4.4 6.6"),
        built_in("wfg7", "2.2 4.4 6.6"),
        built_in("wfg8", "2.2 4.4"),
        landscape("mixed_plant", "70 1", plant),
        landscape("mixed_trip", "12 12", {"order[20]": "permutation", "speed[20]": "real 0 1"}),
        built_in("lotz", "21 21"),
        Problem("truss", {}, HERE.parent / "examples/truss/truss.ini"),
    ]


def is_general(build: Path, seeds: range) -> bool:
    """A run passes through the state at which half of the budget would have stopped it."""
    common: Study = {"stop.evaluations": BUDGET, "output.history": 10, "output.evaluations": "no"}
    halves, wholes = [], []
    print_header("problem", "nsga2", "auto with a half, %", "auto with as many, %")
    for problem in general_problems(build):
        study = problem.study | common
        theirs, ours = (
            [
                run(build, study | {"algorithm.name": name, "run.seed": s}, problem.file)
                for s in seeds
            ]
            for name in ("nsga2", "auto")
        )
        bar = median_at(theirs, BUDGET)
        halves.append(median_at(ours, BUDGET // 2) / bar)
        wholes.append(median_at(ours, BUDGET) / bar)
        print_row(problem.name, f"{bar:.5g}", f"{100 * halves[-1]:.2f}", f"{100 * wholes[-1]:.2f}")
    matched = sum(share >= 1 for share in halves)
    print(f"\nOf {len(halves)} problems, {matched} are matched with a half.", end=" ")
    print(f"With as many evaluations the worst is at {100 * min(wholes):.2f}%.\n")
    return 2 * matched > len(halves) and min(wholes) >= LEAST_SHARE_AT_EQUAL_BUDGET


def show_costs(build: Path) -> None:
    print_header("problem", "objectives", "variables", "population", "µs for each offspring")
    for name, objectives, variables, population in COSTS:
        evaluations = max(BUDGET, 30 * population)
        study: Study = {
            "problem.name": name,
            "problem.objectives": objectives,
            "problem.variables": variables,
            "algorithm.population": population,
            "stop.evaluations": evaluations,
            "output.history": evaluations,
        }
        theirs, ours = (run(build, study | {"algorithm.name": a}) for a in ("nsga2", "auto"))
        cost = 1e6 * (ours.cpu_seconds - theirs.cpu_seconds) / evaluations
        print_row(name, str(objectives), f"{variables:,}", f"{population:,}", f"{cost:.0f}")


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--seeds", type=int, default=11)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--only", choices=["peers", "general", "cost"])
    arguments = parser.parse_args()
    build = arguments.build.resolve()
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.seeds)
    all_met = True
    if arguments.only in (None, "peers"):
        all_met &= meets_peers(build, seeds)
    if arguments.only in (None, "general"):
        all_met &= is_general(build, seeds)
    if arguments.only in (None, "cost"):
        show_costs(build)
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
