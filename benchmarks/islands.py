#!/usr/bin/env python3
"""Measures whether islands pay, or with --settings, which migration settings do.

Every figure is a shortfall: the share of the true front's hypervolume that a run's front lacks.
"""

import argparse
import math
import statistics
from dataclasses import dataclass
from pathlib import Path

from measure import print_header, print_row, run_polydeme

Settings = dict[str, object]


@dataclass(frozen=True)
class Problem:
    name: str
    reference: str
    true_hypervolume: float
    budgets: tuple[int, int]  # while the fronts still move, and when most have arrived


PROBLEMS = [
    Problem("zdt1", "1.1 1.1", 1.1**2 - 1 / 3, (20_000, 80_000)),
    Problem("zdt3", "1.1 1.1", 1.331763, (20_000, 80_000)),  # integrated numerically
    Problem("dtlz2", "1.1 1.1 1.1", 1.1**3 - math.pi / 6, (8_000, 40_000)),
    Problem("zdt4", "1.1 1.1", 1.1**2 - 1 / 3, (48_000, 120_000)),
    Problem("dtlz1", "0.55 0.55 0.55", 0.55**3 - 0.5**3 / 6, (100_000, 200_000)),
    Problem("dtlz3", "1.1 1.1 1.1", 1.1**3 - math.pi / 6, (180_000, 300_000)),
]
CASES = [(problem, budget) for problem in PROBLEMS for budget in problem.budgets]

# Spelled out, so that the figures do not move with the defaults.
MIGRATION: Settings = {
    "islands.topology": "ring",
    "islands.interval": 5,
    "islands.migrants": 5,
    "islands.emigrants": "best",
    "islands.replace": "compete",
}
ALTERNATIVES: dict[str, list[object]] = {
    "islands.topology": ["ring", "star", "torus", "hypercube", "random", "full"],
    "islands.interval": [1, 2, 5, 10, 25],
    "islands.migrants": [1, 2, 5, 10, 25],
    "islands.emigrants": ["best", "random", "spread"],
    "islands.replace": ["compete", "worst", "random"],
}


@dataclass(frozen=True)
class Bench:
    build: Path
    seeds: range

    def shortfalls(self, problem: Problem, budget: int, settings: Settings) -> list[float]:
        """In percent, for each seed."""
        study = settings | {
            "problem.name": problem.name,
            "algorithm.name": "nsga2",
            "stop.evaluations": budget,
            "output.reference": problem.reference,
            "output.history": 1_000_000,
        }
        summaries = (run_polydeme(self.build, study | {"run.seed": seed})[1] for seed in self.seeds)
        return [100 * (1 - run["hypervolume"] / problem.true_hypervolume) for run in summaries]


def compare(ours: list[float], theirs: list[float]) -> int:
    """1 if ours are lower, -1 if higher, or 0 if a two-sided rank-sum test at 5% cannot tell."""
    lead = sum((a < b) - (a > b) for a in ours for b in theirs) / 2
    deviation = math.sqrt(len(ours) * len(theirs) * (len(ours) + len(theirs) + 1) / 12)
    return 0 if abs(lead) - 0.5 < 1.96 * deviation else 1 if lead > 0 else -1


def median_and_spread(values: list[float]) -> str:
    low, median, high = statistics.quantiles(values, method="inclusive")
    return f"{median:.3g} ({high - low:.2g})"


def compare_layouts(bench: Bench, connected: Settings, islands: int, population: int) -> None:
    rivals: dict[str, Settings] = {
        "isolated": connected | {"islands.topology": "none"},
        f"one of {islands * population}": {"algorithm.population": islands * population},
        f"one of {population}": {"algorithm.population": population},
    }
    print("Median shortfall in % (interquartile range). Against connected: + better, - worse.\n")
    print_header("problem", "evaluations", "connected", *rivals)
    for problem, budget in CASES:
        ours = bench.shortfalls(problem, budget, connected)
        cells = [median_and_spread(ours)]
        for settings in rivals.values():
            theirs = bench.shortfalls(problem, budget, settings)
            cells.append(median_and_spread(theirs) + ("", " +", " -")[compare(theirs, ours)])
        print_row(problem.name, f"{budget:,}", *cells)


def compare_settings(bench: Bench, connected: Settings, changes: list[Settings]) -> None:
    baseline = [bench.shortfalls(*case, connected) for case in CASES]
    print("Median shortfall over that of these settings: the geometric mean of the problems.\n")
    print_header("change", "short budgets", "long budgets", "cases better", "cases worse")
    for change in changes:
        changed = [bench.shortfalls(*case, connected | change) for case in CASES]
        pairs = list(zip(changed, baseline, strict=True))
        ratios = [statistics.median(new) / statistics.median(old) for new, old in pairs]
        verdicts = [compare(new, old) for new, old in pairs]
        print_row(
            describe(change),
            f"{statistics.geometric_mean(ratios[0::2]):.2f}",
            f"{statistics.geometric_mean(ratios[1::2]):.2f}",
            str(verdicts.count(1)),
            str(verdicts.count(-1)),
        )


def single_changes(connected: Settings) -> list[Settings]:
    return [
        {key: value}
        for key, values in ALTERNATIVES.items()
        for value in values
        if str(value) != str(connected[key])
    ]


def describe(settings: Settings) -> str:
    return ", ".join(f"`{key.partition('.')[2]} = {value}`" for key, value in settings.items())


def parse_settings(text: str) -> Settings:
    pairs = (item.partition("=") for item in text.split(","))
    return {key: value for key, _, value in pairs}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--seeds", type=int, default=11)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--islands", type=int, default=8)
    parser.add_argument("--population", type=int, default=50, help="of each island")
    parser.add_argument(
        "--set",
        type=parse_settings,
        default={},
        metavar="KEY=VALUE,...",
        help="changes the connected islands",
    )
    parser.add_argument(
        "--settings",
        type=parse_settings,
        nargs="*",
        metavar="KEY=VALUE,...",
        help="compares these changes, or else a range of each key, one at a time",
    )
    arguments = parser.parse_args()
    if arguments.seeds < 2:
        parser.error("a spread needs at least 2 seeds")
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.seeds)
    bench = Bench(arguments.build, seeds)
    size = {"islands.count": arguments.islands, "algorithm.population": arguments.population}
    connected = size | MIGRATION | arguments.set

    print(f"Seeds {seeds[0]} to {seeds[-1]}. Connected: {describe(connected)}.")
    if arguments.settings is None:
        compare_layouts(bench, connected, arguments.islands, arguments.population)
    else:
        compare_settings(bench, connected, arguments.settings or single_changes(connected))


if __name__ == "__main__":
    main()
