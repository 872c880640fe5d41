#!/usr/bin/env python3
"""Times the broadcast and g_exchange beside MPICH's size-then-data collectives.

MPICH sends the sizes and then the data, by its blocking calls and by its non-blocking ones under
Polydeme's wait policy; the faster form is the yardstick. Every side allocates each result. The
sides take turns in one job, and each figure is the median of the rounds. A blocking form that
proves hopeless is left out of the rounds, and shows its best of up to three single calls; after
a call of over a second it is given up. Exits with 1 if a target is missed.
"""

import argparse
import math
import os
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from measure import print_header, print_row

PROGRAM = "benchmarks/collectives"
# Rank 0 may run ahead of the others, which shows throughput. Roots that take turns show latency.
OPERATIONS = ["broadcast", "broadcast_in_turn", "g_exchange"]
# Each power of two, the first sizes that travel apart from a record or a head, and some near the
# largest that UCX sends unasked.
SIZES = sorted([2**power for power in range(3, 25)] + [2056, 4104, 8000, 8008, 12288])
MOST_RATIO = 1.2
LARGEST_SMALL_SIZE = 1024
TIME_LIMIT = 600


@dataclass(frozen=True)
class Round:
    """Seconds per call."""

    ours: float
    polled: float
    blocking: float


def measure(
    build: Path, operation: str, ranks: int, sizes: list[int], rounds: int
) -> dict[int, list[Round]]:
    binding = ["-bind-to", "core"] if ranks <= len(os.sched_getaffinity(0)) else []
    command = ["timeout", TIME_LIMIT, "mpiexec", *binding, "-n", ranks, build.resolve() / PROGRAM]
    output = subprocess.check_output(
        [str(word) for word in [*command, operation, rounds, *sizes]],
        env={"UCX_NET_DEVICES": "lo", **os.environ},
        stdin=subprocess.DEVNULL,
        text=True,
    )
    by_size: dict[int, list[Round]] = {size: [] for size in sizes}
    for line in output.splitlines():
        size, *seconds = line.split()
        by_size[int(size)].append(Round(*map(float, seconds)))
    return by_size


def microseconds(seconds: float) -> str:
    if math.isnan(seconds):
        return "given up"
    return f"{seconds * 1e6:,.{2 if seconds < 1e-4 else 0}f}"


def report(size: int, rounds: list[Round]) -> bool:
    ours = statistics.median(one.ours for one in rounds)
    polled = statistics.median(one.polled for one in rounds)
    blocking = statistics.median(one.blocking for one in rounds)
    blocking_wins = blocking < polled
    ratio = statistics.median(
        one.ours / (one.blocking if blocking_wins else one.polled) for one in rounds
    )
    met = ratio < 1 if size <= LARGEST_SMALL_SIZE else ratio <= MOST_RATIO
    print_row(
        f"{size:,}",
        *map(microseconds, (ours, polled, blocking)),
        "blocking" if blocking_wins else "polled",
        f"{ratio:.2f}" + ("" if met else " (missed)"),
    )
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--operations", nargs="+", choices=OPERATIONS, default=OPERATIONS)
    parser.add_argument("--ranks", type=int, nargs="+", default=[2, 16])
    parser.add_argument("--sizes", type=int, nargs="+", default=SIZES, help="bytes from a rank")
    parser.add_argument("--rounds", type=int, default=101, help="slow sizes get as few as 3")
    arguments = parser.parse_args()
    subprocess.run(["ninja", "-C", arguments.build, PROGRAM], stdout=sys.stderr, check=True)

    met = []
    for operation in arguments.operations:
        for ranks in arguments.ranks:
            sizes = sorted(arguments.sizes)
            by_size = measure(arguments.build, operation, ranks, sizes, arguments.rounds)
            print(f"\n{operation} on {ranks} ranks\n")
            print_header(
                "bytes", "Polydeme, µs", "MPICH polled, µs", "MPICH blocking, µs", "faster", "ratio"
            )
            met += [report(size, rounds) for size, rounds in by_size.items()]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
