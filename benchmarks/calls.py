#!/usr/bin/env python3
"""What one evaluation by a command or a library costs, beside a bare pipe and a bare call.

The simulator is instant, with 10 variables and 2 objectives. Times are on the clock, since a pipe
has two processes. Polydeme's are those of its whole process, with NSGA-II.
"""

import argparse
import shlex
import statistics
import time
from pathlib import Path

from measure import build_targets, print_header, print_row, run_measured, run_polydeme

STUDY: dict[str, object] = {
    "variables.x[10]": "real 0 1",
    "objectives.f[2]": "minimize",
    "algorithm.name": "nsga2",
}
UNRECORDED: dict[str, object] = {"output.evaluations": "no", "checkpoint.journal": "no"}


def our_seconds(build: Path, settings: dict[str, object], count: int) -> float:
    began = time.monotonic()
    run_polydeme(build, STUDY | settings | {"stop.evaluations": count})
    return (time.monotonic() - began) / count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    build = arguments.build
    bare, model = build_targets(build, "benchmarks/bare", "benchmarks/libinstant.so")
    ways = [
        ("command", shlex.join([bare, "serve"]), 50_000, [bare, "pipe", "50000"]),
        ("library", model, 500_000, [bare, "call", "10000000", model]),
    ]
    print_header("simulator", "bare, µs", "Polydeme, µs", "without its records, µs")
    for way, simulator, count, command in ways:
        settings: dict[str, object] = {f"problem.{way}": simulator}
        rounds = [
            (
                float(run_measured(command)[1]),
                our_seconds(build, settings, count),
                our_seconds(build, settings | UNRECORDED, count),
            )
            for _ in range(arguments.rounds)
        ]
        print_row(way, *(f"{statistics.median(times) * 1e6:.3g}" for times in zip(*rounds)))


if __name__ == "__main__":
    main()
