"""The files of a run say what a plain computation says."""

import configparser
import math
import unittest
from datetime import datetime

import oracle
from evaluators.beam import evaluate
from support import RESULTS, CommandTest, beam, built_in, echo

BEAM = beam("record") | {"islands.count": 3, "islands.interval": 2, "stop.evaluations": 455}
BEAM_SIGNS = {"mass": 1, "stiffness": -1}
BEAM_COLUMNS = "width,depth1,depth2,mass,stiffness,stress,aspect"


def minimised(count):
    return {f"f{i + 1}": 1 for i in range(count)}


def is_feasible_beam(row):
    return row["stress"] <= 4 and row["aspect"] >= 0.3


def plain_hypervolume(run, signs):
    reference = oracle.point_of(dict(zip(signs, run.summary["reference"], strict=True)), signs)
    points = [oracle.point_of(row, signs) for row in run.table("front.csv")]
    return oracle.hypervolume(points, reference)


class Results(CommandTest):
    def assert_front(self, run, signs):
        feasible = [row for row in run.table("population.csv") if row["feasible"]]
        front = sorted(map(oracle.design_of, run.table("front.csv")))
        self.assertEqual(front, oracle.front_of(feasible, signs))
        self.assertEqual(run.summary["front_size"], len(front))
        last = run.table("history.csv")[-1]
        self.assertEqual(last["front_size"], len(front))
        self.assertEqual(last["feasible_members"], len(feasible))
        for name, sign in signs.items():
            self.assertEqual(sign * last[f"best_{name}"], min(sign * row[name] for row in feasible))

    def assert_hypervolume(self, run, signs):
        expected = plain_hypervolume(run, signs)
        self.assertGreater(expected, 0)
        for source in (run.summary, run.table("history.csv")[-1]):
            self.assertTrue(source["hypervolume_exact"])
            self.assertAlmostEqual(source["hypervolume"] / expected, 1, places=12)

    def test_front_in_the_users_names_and_signs(self):
        run = self.optimise(BEAM | {"output.reference": "5 0.25"}, ranks=2)
        self.assertEqual(run.text("front.csv").splitlines()[0], BEAM_COLUMNS)
        self.assertEqual(run.summary["reference"], [5, 0.25])
        self.assert_front(run, BEAM_SIGNS)
        self.assert_hypervolume(run, BEAM_SIGNS)
        members = list(map(oracle.design_of, run.table("population.csv")))
        self.assertLess(len(set(members)), len(members), "no copies were there to be dropped")

    def test_feasible_means_within_the_limits(self):
        run = self.optimise(BEAM | {"stop.evaluations": 30})
        for name in ("population.csv", "evaluations.csv"):
            rows = run.table(name)
            self.assertEqual({row["feasible"] for row in rows}, {0, 1})
            self.assertEqual([row["feasible"] for row in rows], list(map(is_feasible_beam, rows)))
        self.assert_front(run, BEAM_SIGNS)
        self.assert_hypervolume(run, BEAM_SIGNS)

    def test_fronts_of_built_in_problems(self):
        for name, objectives in (("zdt3", 2), ("osy", 2), ("dtlz7", 3)):
            with self.subTest(name):
                study = built_in(name) | {"islands.count": 4, "stop.evaluations": 1234}
                run = self.optimise(study, ranks=3)
                self.assert_front(run, minimised(objectives))
                self.assert_hypervolume(run, minimised(objectives))

    def test_numbers_are_exact_to_the_bit(self):
        run = self.optimise(BEAM, ranks=2)
        lines = "".join(path.read_text() for path in self.scratch.glob("*.asked")).splitlines()
        asked = [tuple(map(float, line.split())) for line in lines]
        evaluated = list(map(oracle.design_of, run.table("evaluations.csv")))
        self.assertCountEqual(evaluated, [design + evaluate(*design) for design in asked])
        for name in ("front.csv", "population.csv"):
            self.assertLessEqual(set(map(oracle.design_of, run.table(name))), set(evaluated))

    def test_awkward_numbers_survive_the_round_trip(self):
        values = [0.1 + 0.2, 5e-324, -1e300, 2.2250738585072014e-308, math.nextafter(1, 0)]
        study = {"problem.command": "cat", "algorithm.population": 4, "stop.generations": 3}
        for i, value in enumerate(values):
            study[f"variables.x{i}"] = f"real {value!r} {value!r}"
            study[f"objectives.y{i}"] = "maximize" if i % 2 else "minimize"
        run = self.optimise(study)
        for name in ("front.csv", "population.csv", "evaluations.csv"):
            self.assertEqual(set(map(oracle.design_of, run.table(name))), {tuple(values * 2)})

    def test_evaluations_are_in_order_of_generation_and_island(self):
        rows = self.optimise(BEAM, ranks=3).table("evaluations.csv")
        order = [(row["evaluation"], row["generation"], row["island"]) for row in rows]
        self.assertEqual(order, [(i + 1, i // 30 + 1, i // 10 % 3) for i in range(455)])

    def test_summary(self):
        run = self.optimise(BEAM | {"run.seed": 42}, ranks=2)
        expected = {
            "status": "finished",
            "stop_reason": "evaluations",
            "error": None,
            "evaluations": 455,
            "failed_evaluations": 0,
            "generations": 16,
            "islands": 3,
            "ranks": 2,
            "algorithm": "auto",
            "seed": "42",
            "least_violating": None,
        }
        summary = run.summary
        self.assertEqual({key: summary[key] for key in expected}, expected)
        self.assertIn(summary["simd"], ("avx2", "portable"))
        self.assertGreater(summary["seconds"], 0)
        self.assertGreater(summary["rank_seconds"]["evaluating"], 0)
        self.assertIsNotNone(datetime.fromisoformat(summary["started"]).tzinfo)
        self.assertIn(summary["versions"]["polydeme"], self.polydeme("--version").stdout.split())

    def test_folder_holds_whole_files_only(self):
        run = self.optimise(BEAM, ranks=4)
        folders = ["checkpoints", "journal", "logs"]
        self.assertCountEqual(
            run.files(),
            [*RESULTS, "failures.csv", "migrations.csv", "study.ini", "summary.json", *folders],
        )
        for rank in range(4):
            self.assertRegex(run.text(f"logs/rank-{rank}.log"), r"^\d{4}-\d\d-\d\dT")

    def test_built_in_problem_keeps_no_evaluations_unless_asked(self):
        self.assertNotIn("evaluations.csv", self.optimise({"problem.name": "bnh"}).files())

    def test_history_has_the_first_the_last_and_every_nth_generation(self):
        for interval, expected in (("auto", [10, 20]), (7, [7, 14, 21]), (15, [15]), (99, [])):
            with self.subTest(interval=interval):
                study = built_in("zdt1") | {"output.history": interval, "stop.generations": 23}
                rows = self.optimise(study | {"islands.count": 2}).table("history.csv")
                counts = [(row["generation"], row["evaluations"]) for row in rows]
                self.assertEqual(counts, [(g, 20 * g) for g in [1, *expected, 23]])

    def test_history_row_describes_a_run_that_ends_there(self):
        longer = self.optimise(BEAM).table("history.csv")
        shorter = self.optimise(BEAM | {"stop.generations": 6})
        self.assert_hypervolume(shorter, BEAM_SIGNS)
        self.assertEqual(shorter.table("history.csv"), longer[:6])

    def test_automatic_reference_lies_beyond_a_front_of_two(self):
        alternate = "while read -r _; do echo 0 0 && read -r _ && echo 1 1; done"
        run = self.optimise(echo(alternate) | {"algorithm.population": 2, "stop.generations": 1})
        self.assertEqual(run.summary["front_size"], 2)
        self.assert_hypervolume(run, {"cost": 1, "gain": -1})
        resolved = configparser.ConfigParser()
        resolved.read_string(run.text("study.ini"))
        cost, gain = map(float, resolved["output"]["reference"].split())
        self.assertEqual([cost, gain], run.summary["reference"])
        self.assertTrue(cost > 1 and gain < 0)

    def test_reference_that_no_design_beats_is_explained(self):
        run = self.optimise(echo() | {"output.reference": "-1 2"})
        self.assertEqual(run.summary["hypervolume"], 0)
        self.assertIn(f"leaves out {run.summary['front_size']} designs", run.stdout)

    def test_hypervolume_of_many_objectives_is_a_flagged_estimate(self):
        study = built_in("dtlz2") | {"problem.objectives": 9, "algorithm.population": 60}
        run = self.optimise(study | {"stop.generations": 10, "output.reference": "3 " * 9})
        self.assert_front(run, minimised(9))
        self.assertIs(run.summary["hypervolume_exact"], False)
        self.assertEqual(run.table("history.csv")[-1]["hypervolume_exact"], 0)
        self.assertIn("hypervolume  about", run.stdout)
        points = [oracle.point_of(row, minimised(9)) for row in run.table("front.csv")]
        expected = oracle.sampled_hypervolume(points, [3] * 9)
        self.assertAlmostEqual(run.summary["hypervolume"] / expected, 1, delta=0.15)

    def test_one_objective(self):
        study = {
            "problem.command": "cat",
            "variables.x": "real -2 5",
            "objectives.height": "maximize",
            "algorithm.population": 10,
            "islands.count": 2,
            "stop.generations": 10,
        }
        run = self.optimise(study, ranks=2)
        best = max(row["height"] for row in run.table("evaluations.csv"))
        self.assertEqual(run.table("front.csv"), [{"x": best, "height": best}])
        self.assert_hypervolume(run, {"height": -1})


if __name__ == "__main__":
    unittest.main()
