#!/usr/bin/env python3
"""Times each algorithm beside pagmo's and pymoo's, in CPU time per offspring.

Polydeme is charged for its whole process, pagmo for its generations, and pymoo for minimize(). They
take turns, and each figure is the median of the rounds. Exits with 1 if a peer is faster.
"""

import argparse
import os
import statistics
import sys
from dataclasses import dataclass
from pathlib import Path

from measure import build_targets, print_header, print_row, run_measured, run_polydeme
from studies import VARIABLES, study_of

HERE = Path(__file__).resolve().parent
EVALUATIONS = {"Polydeme": 1_000_000, "pagmo": 30_000, "pymoo": 5_000}


@dataclass(frozen=True)
class Case:
    algorithm: str
    objectives: int
    population: int
    peers: tuple[str, ...] = ()


BOTH = ("pagmo", "pymoo")
CASES = [
    Case("nsga2", 2, 100, BOTH),
    Case("nsga2", 3, 100, BOTH),
    Case("nsga3", 3, 91, ("pymoo",)),
    Case("moead", 2, 100, BOTH),
    Case("moead", 3, 91, BOTH),
    Case("smsemoa", 2, 100, ("pymoo",)),
    Case("smsemoa", 3, 100, ("pymoo",)),
    Case("gde3", 1, 100, BOTH),
    Case("gde3", 2, 100),
    Case("cmaes", 1, 14, BOTH),
    Case("mapelites", 1, 100),
    Case("cmoea", 3, 100),
    Case("auto", 2, 100),
]


def time_round(
    build: Path, case: Case, study: dict[str, object], peers: dict[str, list[str]]
) -> dict[str, float]:
    count = EVALUATIONS["Polydeme"]
    cost, summary = run_polydeme(
        build, study | {"algorithm.population": case.population, "stop.evaluations": count}
    )
    assert summary["evaluations"] == count
    seconds = {"Polydeme": cost.cpu_seconds / count}
    for peer in case.peers:
        generations = EVALUATIONS[peer] // case.population
        words = [case.algorithm, study["problem.name"], case.population, generations]
        seconds[peer] = float(run_measured([*peers[peer], *map(str, words)])[1])
    return seconds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--python", default=sys.executable, help="one that has pymoo")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", default="", help="the algorithms whose names hold this text")
    arguments = parser.parse_args()
    build = arguments.build
    pagmo, model = build_targets(build, "benchmarks/pagmo_run", "benchmarks/libinstant.so")
    peers = {"pagmo": [pagmo], "pymoo": [arguments.python, str(HERE / "pymoo_run.py")]}
    # Idle threads of numpy would be charged to pymoo.
    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

    print_header("algorithm", "problem", *(f"{name}, µs" for name in EVALUATIONS), "times faster")
    is_ahead = True
    for case in (case for case in CASES if arguments.only in case.algorithm):
        study = study_of(case.algorithm, case.objectives, VARIABLES[case.objectives], model)
        rounds = [time_round(build, case, study, peers) for _ in range(arguments.rounds)]
        times = {name: statistics.median(each[name] for each in rounds) for name in rounds[0]}
        leads = [times[peer] / times["Polydeme"] for peer in case.peers]
        is_ahead &= all(lead > 1 for lead in leads)
        print_row(
            f"`{case.algorithm}`",
            str(study.get("problem.name", "a library")),
            *(f"{times[name] * 1e6:.3g}" if name in times else "" for name in EVALUATIONS),
            f"{min(leads):.1f}" if leads else "",
        )
    return 0 if is_ahead else 1


if __name__ == "__main__":
    sys.exit(main())
