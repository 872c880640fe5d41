"""When a run stops, and studies at the edge of what makes sense."""

import unittest
from collections import Counter

import oracle
from support import CommandTest, beam, built_in, echo

CONSTANT = "while read -r _; do echo 1 1; done"


class Budget(CommandTest):
    def assert_spends(self, study, expected, ranks=1):
        run = self.optimise(beam("record") | study, ranks=ranks)
        calls = 0
        for path in self.scratch.glob("*.asked"):
            calls += len(path.read_text().splitlines())
            path.unlink()
        self.assertEqual(calls, expected)
        self.assertEqual(run.summary["evaluations"], expected)
        self.assertEqual(len(run.table("evaluations.csv")), expected)
        self.assertEqual(run.table("history.csv")[-1]["evaluations"], expected)
        return run

    def test_history_interval_does_not_change_the_result(self):
        study = {"problem.name": "osy", "algorithm.population": 4, "islands.count": 2}
        study |= {"stop.stagnation": 5, "stop.tolerance": 0.01}
        runs = [self.optimise(study | {"output.history": rows}) for rows in (10, 7, 4)]
        for run in runs[1:]:
            self.assertEqual(run.text("population.csv"), runs[0].text("population.csv"))
            self.assertEqual(run.summary["reference"], runs[0].summary["reference"])

    def test_summary_counts_the_designs_beyond_the_reference(self):
        run = self.optimise({"problem.name": "zdt1", "output.reference": "0.5 2"})
        beyond = sum(row["f1"] >= 0.5 or row["f2"] >= 2 for row in run.table("front.csv"))
        self.assertIn(f"leaves out {beyond} designs", run.stdout)

    def test_budget_is_met_exactly(self):
        cases = [(25, 1, 1), (100, 3, 1), (100, 3, 3), (7, 1, 1), (14, 3, 3), (1, 1, 1), (1, 3, 4)]
        for budget, islands, ranks in cases:
            with self.subTest(budget=budget, islands=islands, ranks=ranks):
                study = {"stop.evaluations": budget, "islands.count": islands}
                run = self.assert_spends(study, budget, ranks)
                self.assertEqual(len(run.table("population.csv")), min(budget, 10 * islands))

    def test_odd_and_tiny_populations_keep_their_size(self):
        for size in (2, 3, 5, 11):
            with self.subTest(size=size):
                study = {"algorithm.population": size, "stop.generations": 3}
                ring = {"islands.count": 3, "islands.interval": 1, "islands.delay": 0}
                run = self.assert_spends(study | ring, 9 * size)
                counts = [row["evaluations"] for row in run.table("history.csv")]
                self.assertEqual(counts, [3 * size, 6 * size, 9 * size])
                islands = Counter(row["island"] for row in run.table("population.csv"))
                self.assertEqual(islands, {0: size, 1: size, 2: size})

    def test_early_stop_pays_for_nothing_that_it_does_not_record(self):
        study = beam("record") | {"islands.count": 3, "stop.stagnation": 2, "stop.tolerance": 0.1}
        self.assert_spends(study, self.optimise(study | beam()).summary["evaluations"], ranks=3)


class Stopping(CommandTest):
    def test_whichever_limit_comes_first(self):
        far = {"stop.evaluations": 10**9, "stop.generations": 10**9, "stop.seconds": 10**6}
        far |= {"stop.stagnation": 10**9, "islands.count": 3}
        near = {"evaluations": 95, "generations": 4, "seconds": 0.05, "stagnation": 3}
        for limit, value in near.items():
            for ranks in (1, 3):
                with self.subTest(limit=limit, ranks=ranks):
                    run = self.optimise(
                        echo(CONSTANT) | far | {f"stop.{limit}": value}, ranks=ranks
                    )
                    self.assertEqual(run.summary["stop_reason"], limit)
                    self.assertIn(f"stop.{limit}", run.stdout)
                    if limit in ("evaluations", "generations"):
                        self.assertEqual(run.summary[limit], value)

    def test_time_decides_only_when_a_run_stops(self):
        study = built_in("zdt1") | {"islands.count": 3}
        timed = self.optimise(study | {"stop.seconds": 0.02}, ranks=3)
        counted = self.optimise(study | {"stop.generations": timed.summary["generations"]})
        self.assert_same_results(timed, counted)

    def test_stagnation_counts_from_the_last_gain(self):
        # The 40th answer is the last to improve, and it comes in generation 4.
        improving = "n=40; while read -r _; do n=$((n > 0 ? n - 1 : 0)); echo $n 1; done"
        run = self.optimise(echo(improving) | {"stop.generations": 100, "stop.stagnation": 5})
        self.assertEqual(run.summary["generations"], 4 + 5)

    def test_study_without_a_limit_ends(self):
        self.assertEqual(self.optimise(built_in("zdt1")).summary["generations"], 250)


class Degenerate(CommandTest):
    def test_nothing_feasible(self):
        study = {
            "problem.command": r"sed -u 's/.*/& &/'",
            "variables.x": "real 1 2",
            "objectives.height": "maximize",
            "constraints.excess": "at most 0",
            "algorithm.population": 10,
            "islands.count": 3,
            "stop.generations": 5,
        }
        for ranks in (1, 3):
            run = self.optimise(study, ranks=ranks)
            self.assertEqual(run.text("front.csv"), "x,height,excess\n")
            self.assertEqual(run.summary["hypervolume"], 0)
            least = min(row["x"] for row in run.table("evaluations.csv"))
            closest = run.summary["least_violating"]
            self.assertEqual(list(closest["design"].values()), [least] * 3)
            self.assertEqual(closest["design"]["x"], least)
            self.assertIn("no feasible design", run.stdout)
            self.assertIn(f"x = {least:.6g}", run.stdout)

    def test_value_on_the_limit_is_feasible(self):
        limits = {"constraints.low": "at least 0.1", "constraints.high": "at most -0.3"}
        run = self.optimise(echo("sed -u 's/$/ 0.1 -0.3/'") | limits)
        self.assertEqual({row["feasible"] for row in run.table("evaluations.csv")}, {1})

    def test_variables_stay_within_their_bounds(self):
        bounds = {"fixed": (0.3, 0.3), "narrow": (1, 1 + 2**-51), "vast": (-1e300, 1e300)}
        study = {"problem.command": "cat", "algorithm.mutation_rate": 1, "stop.generations": 10}
        for name, (lower, upper) in bounds.items():
            study[f"variables.{name}"] = f"real {lower!r} {upper!r}"
            study[f"objectives.{name}_cost"] = "minimize"
        for row in self.optimise(study).table("evaluations.csv"):
            for name, (lower, upper) in bounds.items():
                self.assertTrue(lower <= row[name] <= upper, row)

    def test_constant_objectives_leave_every_distinct_design_on_the_front(self):
        run = self.optimise(echo(CONSTANT) | {"islands.count": 2, "islands.interval": 1})
        members = set(map(oracle.design_of, run.table("population.csv")))
        self.assertCountEqual(map(oracle.design_of, run.table("front.csv")), members)
        self.assertGreater(run.summary["hypervolume"], 0)

    def test_one_constant_objective_leaves_the_other_to_decide(self):
        run = self.optimise(echo("sed -u 's/ .*/ 0/'"))
        best = min(row["cost"] for row in run.table("evaluations.csv"))
        self.assertEqual({row["cost"] for row in run.table("front.csv")}, {best})
        self.assertGreater(run.summary["hypervolume"], 0)


if __name__ == "__main__":
    unittest.main()
