#!/usr/bin/env python3
"""Sets the quadruped's best gait against the best of 60 random ones, and repeats the first seed's
run with a rank killed halfway.

Exits with 1 if the median ratio is below 3, or if the resumed run has another front.
"""

import argparse
import csv
import os
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from measure import print_header, print_row

LEAST_RATIO = 3
RANDOM_GAITS = 60

Gait = dict[str, float]


def read_gaits(table: Path) -> list[Gait]:
    with table.open() as file:
        rows = [row for row in csv.DictReader(file) if row["distance"]]
    return [{name: float(row[name]) for name in ("distance", "energy", "upright")} for row in rows]


def farthest(gaits: list[Gait]) -> Gait:
    return max(gaits, key=lambda gait: gait["distance"], default={"distance": 0, "energy": 0})


@dataclass(frozen=True)
class Bench:
    build: Path
    mpiexec: str

    def call(self, ranks: int, *words: object, faults: str = "") -> None:
        command = [self.mpiexec, "-n", ranks, self.build / "polydeme", *words, "--quiet"]
        done = subprocess.run(
            [str(word) for word in command],
            env=os.environ | {"POLYDEME_FAULTS": faults},
            capture_output=True,
            text=True,
            check=False,
        )
        if (done.returncode != 0) != bool(faults):
            sys.exit(f"exit code {done.returncode}, with the faults '{faults}':\n{done.stderr}")

    def run(self, ranks: int, folder: Path, seed: int, *settings: str, faults: str = "") -> Path:
        study = self.build / "examples/quadruped/quadruped.ini"
        flags = [f"--set={setting}" for setting in (f"run.seed={seed}", *settings)]
        self.call(ranks, "run", study, "--out", folder, *flags, faults=faults)
        return folder


def compare_with_chance(bench: Bench, ranks: int, out: Path, seed: int) -> float:
    # A first generation is drawn uniformly from the bounds.
    one_generation = f"algorithm.population={RANDOM_GAITS}", f"stop.evaluations={RANDOM_GAITS}"
    chance = bench.run(ranks, out / f"random-{seed}", seed, *one_generation)
    drawn = read_gaits(chance / "evaluations.csv")
    lucky = farthest(drawn)["distance"]
    best = farthest(read_gaits(bench.run(ranks, out / f"seed-{seed}", seed) / "front.csv"))
    ratio = best["distance"] / lucky
    print_row(
        str(seed),
        str(sum(gait["upright"] == 1 for gait in drawn)),
        f"{lucky:.2f}",
        f"{best['distance']:.2f}",
        f"{best['energy']:.0f}",
        f"{ratio:.2f}",
    )
    return ratio


def survives_a_kill(bench: Bench, ranks: int, out: Path, seed: int) -> bool:
    fault = "rank=1 at=evaluation call=500"
    killed = bench.run(3, out / "killed", seed, "checkpoint.generations=20", faults=fault)
    paid = (killed / "evaluations.csv.part").read_text().count("\n") - 1
    bench.call(2, "resume", killed)
    same = (killed / "front.csv").read_bytes() == (out / f"seed-{seed}/front.csv").read_bytes()
    print(
        f"Seed {seed}, killed on 3 ranks with {paid:,} evaluations in its table and resumed on 2: "
        f"front.csv is {'the same as' if same else 'NOT the same as'} on {ranks}."
    )
    return same


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--mpiexec", default="mpiexec")
    parser.add_argument("--ranks", type=int, default=1, help="of the undisturbed runs")
    parser.add_argument("--seeds", type=int, default=11)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--out", type=Path, help="a new folder in which to keep the runs")
    arguments = parser.parse_args()
    bench = Bench(arguments.build.resolve(), arguments.mpiexec)
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.seeds)

    with tempfile.TemporaryDirectory() as scratch:
        out = arguments.out or Path(scratch)
        print_header(
            "seed", "random gaits upright", "best random, m", "best evolved, m", "its J", "ratio"
        )
        ratios = [compare_with_chance(bench, arguments.ranks, out, seed) for seed in seeds]
        median = statistics.median(ratios)
        met = sum(ratio >= LEAST_RATIO for ratio in ratios)
        print(f"\nMedian ratio {median:.2f}; {met} of {len(ratios)} seeds reach {LEAST_RATIO}.")
        same = survives_a_kill(bench, arguments.ranks, out, seeds[0])
    return 0 if same and median >= LEAST_RATIO else 1


if __name__ == "__main__":
    sys.exit(main())
