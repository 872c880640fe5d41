"""One of pymoo's algorithms, with its defaults. It takes and prints what pagmo_run does."""

import importlib
import sys
import time
from typing import Any

ALGORITHMS = {
    "nsga2": "algorithms.moo.nsga2.NSGA2",
    "nsga3": "algorithms.moo.nsga3.NSGA3",
    "moead": "algorithms.moo.moead.MOEAD",
    "smsemoa": "algorithms.moo.sms.SMSEMOA",
    "gde3": "algorithms.soo.nonconvex.de.DE",
    "cmaes": "algorithms.soo.nonconvex.cmaes.CMAES",
}
SIZES = {"zdt1": {}, "dtlz2": {"n_var": 12, "n_obj": 3}, "rosenbrock": {"n_var": 30}}


def part(path: str) -> Any:
    """By name, since pymoo lives in a Python of its own, where no type checker sees it."""
    module, _, name = f"pymoo.{path}".rpartition(".")
    return getattr(importlib.import_module(module), name)


def main(name: str, problem_name: str, population: int, generations: int) -> None:
    problem = part("problems.get_problem")(problem_name, **SIZES[problem_name])
    options = {"popsize" if name == "cmaes" else "pop_size": population}
    if name in ("nsga3", "moead"):
        directions = part("util.ref_dirs.get_reference_directions")
        options = {"ref_dirs": directions("uniform", problem.n_obj, n_points=population)}
    algorithm = part(ALGORITHMS[name])(**options)
    began = time.process_time()
    result = part("optimize.minimize")(problem, algorithm, ("n_gen", generations), seed=1)
    print((time.process_time() - began) / result.algorithm.evaluator.n_eval)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4]))
