#!/usr/bin/env python3
"""Measures the shortest makespan that nsga2 finds on generated instances.

Gaps are to the area bound, which is worked out here and may be below the one that a run reports.
Exits with 1 if a median gap is above 4%, or if a greedy list scheduler wins on any instance.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from measure import print_header, print_row, run_polydeme

MOST_GAP = 0.04


@dataclass(frozen=True)
class Task:
    on_cores: list[float]
    on_gpu: float


def read_tasks(path: Path) -> list[Task]:
    instance = json.loads(path.read_text())
    return [Task(instance["cpudata"][name], time) for name, time in instance["gpudata"].items()]


def area_bound(tasks: list[Task], cores: int, gpus: int) -> float:
    """The sum is concave in the weight, so it peaks where some task's two terms are equal."""
    loads = [(task.on_cores[0] / cores, task.on_gpu / gpus) for task in tasks]
    weights = [gpu / (cpu + gpu) for cpu, gpu in loads]
    return max(sum(min(w * cpu, (1 - w) * gpu) for cpu, gpu in loads) for w in weights)


def earliest_finish(tasks: list[Task], cores: int, gpus: int, widest: int) -> float:
    """Each task in turn goes wherever it ends first, on at most `widest` cores."""
    cores_free, gpus_free = [0.0] * cores, [0.0] * gpus
    for task in tasks:
        end, width = min((cores_free[i] + task.on_cores[i], i + 1) for i in range(widest))
        if gpus_free[0] + task.on_gpu <= end:
            gpus_free = sorted([gpus_free[0] + task.on_gpu, *gpus_free[1:]])
        else:
            cores_free = sorted([end] * width + cores_free[width:])
    return max(cores_free + gpus_free)


def from_both_ends(tasks: list[Task], cores: int, gpus: int) -> float:
    """A free GPU takes the task that it speeds up most, and a free core the one that a GPU speeds
    up least, of those that it would end before the GPUs could end all."""
    waiting = sorted(tasks, key=lambda task: task.on_cores[0] / task.on_gpu)
    cores_free, gpus_free = [0.0] * cores, [0.0] * gpus
    while waiting:
        gpus_end = (sum(gpus_free) + sum(task.on_gpu for task in waiting)) / gpus
        fitting = [task for task in waiting if cores_free[0] + task.on_cores[0] <= gpus_end]
        if fitting and cores_free[0] <= gpus_free[0]:
            cores_free = sorted([cores_free[0] + fitting[0].on_cores[0], *cores_free[1:]])
            waiting.remove(fitting[0])
        else:
            gpus_free = sorted([gpus_free[0] + waiting.pop().on_gpu, *gpus_free[1:]])
    return max(cores_free + gpus_free)


def longest_first(tasks: list[Task], cores: int, gpus: int) -> float:
    ordered = sorted(tasks, key=lambda task: -task.on_cores[0])
    return min(earliest_finish(ordered, cores, gpus, widest) for widest in (1, cores))


def gaps(arguments: argparse.Namespace, count: int, seed: int) -> tuple[float, float, float]:
    """Of Polydeme, and of the two greedy schedulers."""
    cores, gpus = arguments.cores, arguments.gpus
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "instance.json")
        flags = [f"-n{count}", f"-m{cores}", f"-k{gpus}", f"-s{seed}", f"-o{path}"]
        program = arguments.build.resolve() / "polydeme"
        subprocess.run([program, "generate", "scheduling", *flags], check=True)
        tasks = read_tasks(path)
        _, summary = run_polydeme(
            arguments.build,
            {
                "problem.name": "scheduling",
                "problem.instance": path,
                "algorithm.name": "nsga2",
                "stop.evaluations": arguments.evaluations,
            },
        )
    bound = area_bound(tasks, cores, gpus)
    return (
        summary["makespan"] / bound - 1,
        longest_first(tasks, cores, gpus) / bound - 1,
        from_both_ends(tasks, cores, gpus) / bound - 1,
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--tasks", type=int, default=50)
    parser.add_argument("--cores", type=int, default=8, help="at least 2")
    parser.add_argument("--gpus", type=int, default=2, help="at least 1")
    parser.add_argument("--evaluations", type=int, default=400_000)
    parser.add_argument("--instances", type=int, default=31)
    parser.add_argument("--first-seed", type=int, default=1)
    arguments = parser.parse_args()
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.instances)

    rows = [gaps(arguments, arguments.tasks, seed) for seed in seeds]
    print_header("scheduler", "median gap", "least", "greatest")
    names = ("Polydeme", "greedy, longest first", "greedy, by speed-up")
    for name, column in zip(names, zip(*rows, strict=True), strict=True):
        figures = (statistics.median(column), min(column), max(column))
        print_row(name, *(f"{figure:.3%}" for figure in figures))
    is_near = statistics.median(row[0] for row in rows) <= MOST_GAP
    return 0 if is_near and all(row[0] <= min(row) for row in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
