"""A study with an all but free evaluation, for any algorithm."""

# By objectives: the problem, and its usual number of variables.
PROBLEMS = {1: "rosenbrock", 2: "zdt1"}
VARIABLES = {1: 30, 2: 30, 3: 12}


def study_of(algorithm: str, objectives: int, variables: int, model: str) -> dict[str, object]:
    """`model` is the path of libinstant.so, which serves where no built-in problem can."""
    if algorithm not in ("mapelites", "cmoea"):
        name = PROBLEMS.get(objectives, "dtlz2")
        sizes = {"problem.objectives": objectives} if objectives > 2 else {}
        return {
            "algorithm.name": algorithm,
            "problem.name": name,
            "problem.variables": variables,
            **sizes,
        }
    study: dict[str, object] = {
        "algorithm.name": algorithm,
        "problem.library": model,
        f"variables.x[{variables}]": "real 0 1",
        "output.evaluations": "no",
        "checkpoint.journal": "no",
    }
    if algorithm == "cmoea":
        return study | {f"objectives.f[{objectives}]": "maximize"}
    return study | {"objectives.f": "minimize", "behaviours.b[2]": "grid 0 1 100"}
