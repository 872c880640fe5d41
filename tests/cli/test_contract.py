"""What holds for every algorithm on every kind of genome. The first argument is algorithm.name."""

import itertools
import sys
import unittest

import oracle
from archives import ArchiveTest, declared
from resuming import ISLANDS
from simulating import ids, rows
from support import BAD_INPUT, script

from evaluators import mixed

# The declarations, and a limit on the sum of the first two variables that some designs break.
GENOMES = {
    "real": ({"a[2]": "real -1 3", "b": "real 1e-3 10 log", "c": "real 0 2 normal 1 0.3"}, 2),
    "integer": ({"a[4]": "integer -3 6", "b": "integer 4 4"}, 3),
    "choice": ({"a[6]": "choice steel oak tin"}, 2),
    "binary": ({"a[12]": "binary"}, 1),
    "permutation": ({"a[7]": "permutation"}, 6),
    "mixture": (
        {
            "a": "real 0 2",
            "b": "integer 0 3",
            "c[4]": "permutation",
            "d": "choice steel oak tin",
            "e[2]": "binary",
            "f[3]": "permutation",
            "g": "real 0.1 9 log",
        },
        3,
    ),
}
POPULATION = 7
BUDGET = 200

# For the algorithms whose members are no population.
BEHAVIOURS = {"behaviours.tilt": "grid 0 4 4", "behaviours.sway": "grid -1 7 8"}
OWN_KEYS = {
    "cmoea": BEHAVIOURS | {"algorithm.combination": "mean", "algorithm.bin_size": 4},
    "mapelites": BEHAVIOURS | ISLANDS,
}
# For each genome, which has 3, 1, 2, 3, 1 and 2 objectives: blocks of bins, repeats and samples.
SAMPLED = {"algorithm.bins": 8, "algorithm.bin_redraw": 0.3}
DEALS = [
    {"islands.count": 3},
    {"islands.count": 1},
    {"islands.count": 5},
    {"islands.count": 1, "algorithm.auxiliaries": 1} | SAMPLED,
    {"islands.count": 2},
    {"islands.count": 3} | SAMPLED,
]


def is_allowed(declaration, cells):
    kind, *words = declaration.split()
    if kind == "real":
        return all(float(words[0]) <= float(cell) <= float(words[1]) for cell in cells)
    if kind == "integer":
        return all(int(words[0]) <= int(cell) <= int(words[1]) and cell != "-0" for cell in cells)
    if kind == "permutation":
        return sorted(map(int, cells)) == list(range(len(cells)))
    return set(cells) <= set(words or "01")


def columns_of(name):
    stem, _, size = name.rstrip("]").partition("[")
    return [f"{stem}{i + 1}" for i in range(int(size))] if size else [stem]


class Contract(ArchiveTest):
    def study(self, algorithm, genome, count):
        self.variables, self.limit = GENOMES[genome]
        self.columns = [column for name in self.variables for column in columns_of(name)]
        self.signs = dict(list({"cost": 1, "gain": -1, "wear": 1}.items())[:count])
        own_keys = OWN_KEYS.get(algorithm, ISLANDS)
        self.behaviours = list(declared(own_keys, "behaviours"))
        self.counts = count, len(self.behaviours)
        return (
            {"problem.command": script("mixed.py", *self.counts), "algorithm.name": algorithm}
            | {f"variables.{name}": text for name, text in self.variables.items()}
            | {f"objectives.{k}": "min" if sign > 0 else "max" for k, sign in self.signs.items()}
            | {"constraints.load": f"at most {self.limit}", "algorithm.population": POPULATION}
            | own_keys
            | {"stop.evaluations": BUDGET, "checkpoint.generations": 2}
        )

    def design_of(self, row):
        return [row[column] for column in self.columns]

    def take_asked(self):
        path = self.scratch / "asked"
        lines = path.read_text().splitlines()
        path.unlink()
        return lines

    def assert_rows_are_true(self, run):
        for name in ("evaluations.csv", "population.csv", "front.csv"):
            for row in rows(run, name):
                for variable, declaration in self.variables.items():
                    cells = [row[column] for column in columns_of(variable)]
                    self.assertTrue(is_allowed(declaration, cells), row)
                names = (*self.signs, "load", *self.behaviours)
                given = [float(row[key]) for key in names if row[key]]
                self.assertEqual(given, mixed.results(self.design_of(row), *self.counts) or [])
                is_feasible = bool(given) and float(row["load"]) <= self.limit
                self.assertEqual(row.get("feasible", "1"), str(int(is_feasible)), row)

    def assert_front_is_that_of_the_members(self, run):
        def entry(row):
            return (*self.design_of(row),), tuple(s * float(row[k]) for k, s in self.signs.items())

        members = dict(entry(row) for row in rows(run, "population.csv") if row["feasible"] == "1")
        best = [
            design
            for design, point in members.items()
            if not any(oracle.dominates(other, point) for other in members.values())
        ]
        self.assertTrue(best)
        self.assertCountEqual([entry(row)[0] for row in rows(run, "front.csv")], best)

    def assert_contract(self, study):
        run = self.optimise(study)
        evaluations = rows(run, "evaluations.csv")
        asked = self.take_asked()
        self.assertEqual(len(asked), BUDGET)
        self.assertCountEqual(asked, [" ".join(self.design_of(row)) for row in evaluations])
        self.assert_rows_are_true(run)
        self.assert_front_is_that_of_the_members(run)
        if ALGORITHM in OWN_KEYS:
            self.assert_archive(study, run)
        else:
            self.assertEqual(len(rows(run, "population.csv")), 3 * POPULATION)
        failed = {int(row["evaluation"]) for row in evaluations if not row["load"]}
        self.assertEqual(ids(run, "failures.csv"), failed)
        self.assertEqual(run.summary["failed_evaluations"], len(failed))
        self.assertTrue(failed)
        self.assertEqual({row["feasible"] for row in evaluations if row["load"]}, {"0", "1"})
        if ALGORITHM != "cmoea":
            self.assertIn("1", {row["survived"] for row in rows(run, "migrations.csv")})

        # Killed on two ranks, cut short by a budget on one, and finished on four.
        short = study | {"stop.evaluations": 150}
        broken = self.die(short, "rank=any at=evaluation call=45", ranks=2)
        self.assert_done(self.resume(broken))
        self.assert_ends_as(run, self.resume(broken, {"stop.evaluations": BUDGET}, ranks=4))
        self.assertLessEqual(len(self.take_asked()), BUDGET + 2 * 2)

    def test_each_genome(self):
        for turn, genome in enumerate(GENOMES):
            with self.subTest(genome):
                takes_one = ALGORITHM in ("cmaes", "mapelites")
                count = 1 if takes_one else 1 + (turn + len(ALGORITHM)) % 3
                study = self.study(ALGORITHM, genome, count)
                if ALGORITHM == "cmoea":
                    study |= DEALS[turn]
                if ALGORITHM == "cmaes" and genome not in ("real", "integer"):
                    self.assert_error(
                        self.attempt(study), BAD_INPUT, "study.ini:", "cmaes", "nsga2"
                    )
                else:
                    self.assert_contract(study)

    def test_budget_is_exact_under_async(self):
        study = self.study(ALGORITHM, "real", 1) | {"islands.mode": "async"}
        run = self.optimise(study | {"stop.evaluations": 10}, ranks=2)
        for budget in (16, 100):
            self.assert_done(self.resume(run, {"stop.evaluations": budget}))
            self.assertEqual(ids(run, "evaluations.csv"), set(range(1, budget + 1)))
        self.assert_rows_are_true(run)

    def test_search_finds_one_of_the_three_best(self):
        """Among 4,000 to 10,000 designs, which are all tried here."""
        for genome in (
            ("integer",) if ALGORITHM == "cmaes" else ("integer", "binary", "permutation")
        ):
            with self.subTest(genome):
                study = self.study(ALGORITHM, genome, 1)
                run = self.optimise(study | {"stop.evaluations": 1000})
                found = min(float(row["cost"]) for row in rows(run, "front.csv"))
                outcomes = (mixed.results(design, 1) for design in all_designs(self.variables))
                costs = sorted(cost for cost, load in filter(None, outcomes) if load <= self.limit)
                self.assertLessEqual(found, costs[2])


def all_designs(variables):
    parts = []
    for name, declaration in variables.items():
        kind, *words = declaration.split()
        count = len(columns_of(name))
        values = range(int(words[0]), int(words[1]) + 1) if words else range(2)
        parts.append(
            itertools.permutations(range(count))
            if kind == "permutation"
            else itertools.product(values, repeat=count)
        )
    return (
        [str(value) for part in design for value in part] for design in itertools.product(*parts)
    )


if __name__ == "__main__":
    ALGORITHM = sys.argv.pop(1)
    unittest.main()
