"""Seeds, repeats, refreshing and the last check, for each way of calling a simulator."""

import csv
import re
import statistics
import unittest
from collections import Counter

from simulating import SimulatorTest, ids, kept, rows
from support import BAD_INPUT, EXAMPLES, FAILED, echo, seconds_in

RESULTS = ("cost", "gain", "load", "pose1", "pose2", "reach")
STUDY = {
    "variables.x": "real 0 1",
    "variables.y": "real 0 1",
    "objectives.cost": "minimize",
    "objectives.gain": "maximize",
    "constraints.load": "at most 1.5",
    "behaviours.pose[2]": "real",
    "behaviours.reach": "grid 0 2 4",
    "algorithm.population": 4,
    "islands.count": 2,
    "islands.interval": 1,
    "stop.generations": 3,
}

MODEL = """
import os, sys

def evaluate(x, y, seed):
    with open(f"{os.getpid()}.asked", "a") as log:
        print(x, y, seed, file=log)
    if seed % int(os.environ.get("BAD_SEEDS", 2**31)) == 0:
        raise ValueError(seed)
    n = seed % 1009 / 1009
    return {"reach": x + n, "pose": [n, -y], "load": y + n, "gain": x * y - n, "cost": x - n}

if __name__ == "__main__":
    for x, y, seed in map(str.split, sys.stdin):
        r = evaluate(float(x), float(y), int(seed))
        print(r["cost"], r["gain"], r["load"], *r["pose"], r["reach"])
"""
AWK = (
    r"awk -v x={{x}} -v y={{y}} -v s=%s 'BEGIN { n = s %% 1009 / 1009; OFMT = "
    r""""%%.17g"; print x - n, x * y - n, y + n, n, -y, x + n }'"""
)
PYTHON = {"problem.python": "model.py"}
LOOP = {"problem.command": "python3 model.py"}
ONCE = {"problem.command": AWK % "{{seed}}"}
WAYS = {"python": PYTHON, "loop": LOOP, "once": ONCE}


def truth(row, seeds):
    """The means of the model's results for the row's design."""
    x, y = design_of(row)
    n = statistics.fmean(seed % 1009 / 1009 for seed in seeds)
    return x - n, x * y - n, y + n, n, -y, x + n


def design_of(row):
    return float(row["x"]), float(row["y"])


def seeds_of(row, repeats):
    return range(int(row["seed"]), int(row["seed"]) + repeats)


class NoiseTest(SimulatorTest):
    def setUp(self):
        super().setUp()
        self.write("model.py", MODEL)

    def assert_means(self, row, seeds):
        for name, value in zip(RESULTS, truth(row, seeds), strict=True):
            self.assertAlmostEqual(float(row[name]), value, delta=1e-14, msg=(name, row))

    def assert_rows_follow_from_their_seeds(self, run, repeats=1):
        for name in "evaluations.csv", "population.csv", "front.csv":
            self.assertTrue(rows(run, name), name)
            for row in rows(run, name):
                self.assert_means(row, seeds_of(row, repeats))

    def check(self, study, **options):
        return self.polydeme("check", self.write_study(study), **options)

    def take_calls(self):
        calls = map(str.split, self.take_questions().elements())
        return Counter((float(x), float(y), int(seed)) for x, y, seed in calls)


class Seeds(NoiseTest):
    def test_each_way_gives_the_mean_of_its_repeats_on_any_ranks(self):
        for way, keys in WAYS.items():
            with self.subTest(way):
                study = STUDY | keys | {"noise.repeats": 3}
                run = self.optimise(study)
                self.assert_rows_follow_from_their_seeds(run, 3)
                self.assertEqual(len({row["seed"] for row in rows(run, "evaluations.csv")}), 24)
                self.assert_same_results(run, self.optimise(study, ranks=3))

    def test_eval_repeats_a_table_from_its_seeds(self):
        run = self.optimise(STUDY | LOOP | {"noise.repeats": 2})
        outcome = self.polydeme("eval", run.folder / "study.ini", run.folder / "front.csv")
        for row, again in zip(
            rows(run, "front.csv"), csv.DictReader(outcome.stdout.splitlines()), strict=True
        ):
            self.assertEqual(again, row | {"feasible": "1", "cause": ""})

    def test_a_generation_shares_its_seed(self):
        run = self.optimise(STUDY | PYTHON | {"noise.seeds": "generation"})
        self.assert_rows_follow_from_their_seeds(run)
        pairs = {(row["generation"], row["seed"]) for row in rows(run, "evaluations.csv")}
        self.assertEqual((len(pairs), len({seed for _, seed in pairs})), (3, 3))

    def test_a_placeholder_asks_for_seeds(self):
        self.write("job.sh", AWK % "{{ Seed }}")
        for keys in ONCE, {"problem.command": "sh job.sh", "problem.templates": "job.sh"}:
            self.assert_rows_follow_from_their_seeds(self.optimise(STUDY | keys))
            refusal = self.attempt(STUDY | keys | {"noise.seeds": "none"})
            self.assert_error(refusal, BAD_INPUT, "{{seed}}", "noise.seeds = each")
        single = self.check(STUDY | {"problem.command": "solve {{x}} {{y}} {seed}"})
        self.assert_error(single, BAD_INPUT, "two pairs of braces, like {{seed}}")

    def test_the_environment_holds_only_this_run_s_seed(self):
        study = STUDY | {"problem.command": AWK % "${POLYDEME_SEED-1009}"}
        outer = {"POLYDEME_SEED": "5"}
        run = self.optimise(study | {"noise.repeats": 2}, env=outer)
        self.assert_rows_follow_from_their_seeds(run, 2)
        self.assertNotIn("its seed", run.stderr)
        self.assertIn("pose1 = 0,", self.check(study, env=outer).stdout)

    def test_a_variable_may_be_called_seed_while_there_are_none(self):
        self.write("own.py", "def evaluate(seed): return 2 * seed")
        study = {"variables.seed": "integer 3 3", "objectives.twice": "minimize"}
        for keys in {"problem.python": "own.py"}, {"problem.command": "expr 2 '*' {{seed}}"}:
            self.assertIn("twice = 6\n", self.check(study | keys).stdout)
            refusal = self.check(study | keys | {"noise.repeats": 2})
            self.assert_error(refusal, BAD_INPUT, "variables.seed", "choose another name")

    def test_python_signatures(self):
        study = STUDY | {"problem.python": "own.py", "noise.seeds": "each"}
        for parameters, call in ("d, seed", "**d, seed=seed"), ("**named", "**named"):
            text = f"import model\ndef evaluate({parameters}): return model.evaluate({call})"
            self.write("own.py", text)
            self.assert_rows_follow_from_their_seeds(self.optimise(study))
        for parameters in "x, y", "design":
            self.write("own.py", f"def evaluate({parameters}): pass")
            self.assert_error(self.attempt(study), BAD_INPUT, "never see its seed")
        self.assert_error(self.attempt(STUDY | PYTHON), BAD_INPUT, "set noise.seeds = each")

    def test_a_simulator_that_may_miss_its_seed_is_told(self):
        study = STUDY | {"noise.repeats": 2, "problem.command": AWK % 7}
        self.assertIn("never sees its seed", self.check(study).stderr)
        self.assertIn("draws its own noise", self.check(study | {"noise.seeds": "none"}).stderr)
        self.write("solve", "#!/bin/sh\necho $1 $2 $POLYDEME_SEED 0 0 0\n")
        for command in AWK % "{{seed}}", "./solve {{x}} {{y}}":
            outcome = self.check(study | {"problem.command": command})
            self.assert_done(outcome)
            self.assertNotIn("its seed", outcome.stderr)
        self.write("old.py", "for line in open(0): x, y = line.split()")
        outcome = self.check(study | {"problem.command": "python3 old.py"})
        self.assertEqual(outcome.code, FAILED)
        self.assertIn("each line of its input ends with a seed", outcome.stderr)

    def test_a_missing_behaviour_is_named(self):
        self.write("own.py", "def evaluate(x, y): return dict(cost=1, gain=1, load=1, pose=[1, 2])")
        named = "echo cost={{x}} gain={{y}} load=1 pose1=1 reach=1"
        for keys, cause in (
            ({"problem.python": "own.py"}, "returned no reach"),
            ({"problem.command": named}, "no value for pose2"),
            ({"problem.command": "echo {{x}} {{y}} 1 1 1 nan"}, "finite number for reach"),
            ({"problem.command": "cat"}, "expects 6 (cost gain load pose1 pose2 reach)"),
        ):
            self.assertIn(cause, self.check(STUDY | keys).stderr)


class Repeats(NoiseTest):
    def test_the_first_repeat_that_fails_all_its_attempts_ends_the_evaluation(self):
        for keys in PYTHON, LOOP:
            study = STUDY | keys | {"noise.repeats": 3, "problem.retries": 1, "stop.generations": 2}
            run = self.optimise(study, env={"BAD_SEEDS": "8"})
            details = {row["evaluation"]: row["detail"] for row in rows(run, "failures.csv")}
            expected = Counter()
            for row in rows(run, "evaluations.csv"):
                for repeat, seed in enumerate(seeds_of(row, 3), 1):
                    expected[(*design_of(row), seed)] += 1 + (seed % 8 == 0)
                    if seed % 8 == 0:
                        ending = f"repeat {repeat} of 3, with the seed {seed}"
                        self.assertIn(ending, details.pop(row["evaluation"]))
                        self.assertEqual(row["cost"], "")
                        break
                else:
                    self.assert_means(row, seeds_of(row, 3))
            self.assertEqual((self.take_calls(), details), (expected, {}))
            self.assertRegex(run.text("failures.csv"), "repeat [23] of 3")

    def test_the_timeout_is_for_each_call(self):
        slow = {"problem.command": "sleep 0.1; " + AWK % "{{seed}}", "problem.timeout": 2}
        self.assert_done(self.check(STUDY | slow | {"noise.repeats": 21}))

    def test_each_repeat_has_a_folder(self):
        command = "echo {{seed}} >> seen; expr {{seed}} % 8 >&2 && " + AWK % "{{seed}}"
        study = STUDY | {"problem.command": command, "noise.repeats": 3, "stop.generations": 2}
        for keep, table in ("front", "front.csv"), ("failed", "failures.csv"):
            run = self.optimise(study | {"problem.keep": keep})
            self.assertEqual(kept(run), ids(run, table))
            self.assertTrue(kept(run))
            for row in rows(run, "evaluations.csv"):
                files = run.folder.glob(f"evaluations/{row['evaluation']}/*/seen")
                expected = {
                    str(repeat): f"{seed}\n"
                    for repeat, seed in enumerate(seeds_of(row, 3), 1)
                    if int(row["evaluation"]) in kept(run) and (keep == "front" or seed % 8 == 0)
                }
                self.assertEqual({path.parent.name: path.read_text() for path in files}, expected)


class Refresh(NoiseTest):
    def test_members_are_evaluated_again_and_keep_the_new_results(self):
        study = STUDY | PYTHON | {"noise.refresh": 3, "islands.migrants": 0}
        for last in 3, 6:
            before = self.optimise(study | {"stop.generations": last - 1})
            run = self.optimise(study | {"stop.generations": last})
            self.assert_rows_follow_from_their_seeds(run)
            fresh = rows(run, "evaluations.csv")[-8:]
            old, new = rows(before, "population.csv"), rows(run, "population.csv")
            self.assertCountEqual(
                [(row["island"], design_of(row)) for row in fresh],
                [(row["island"], design_of(row)) for row in old],
            )
            self.assertCountEqual([row["seed"] for row in new], [row["seed"] for row in fresh])
            self.assertFalse({row["seed"] for row in old} & {row["seed"] for row in new})


class LastCheck(NoiseTest):
    def assert_checked(self, run, count, bad=2**31):
        """Returns the calls that the check needs."""
        checked = rows(run, "check.csv")
        self.assertEqual([*map(design_of, checked)], [*map(design_of, rows(run, "front.csv"))])
        self.assertEqual(len({row["seed"] for row in checked}), 1)
        seeds = seeds_of(checked[0], count)
        self.assertGreater(seeds[0], max(int(row["seed"]) + 9 for row in rows(run, "front.csv")))
        good = [seed for seed in seeds if seed % bad]
        for row in checked:
            self.assert_means(row, good)
            self.assertEqual(int(row["check_failures"]), count - len(good))
            self.assertEqual(row["feasible"], str(int(float(row["load"]) <= 1.5)))
        return Counter((*design_of(row), seed) for row in checked for seed in seeds)

    def test_each_design_meets_the_same_unseen_seeds_once(self):
        study = STUDY | PYTHON | {"noise.repeats": 2}
        plain = self.optimise(study, env={"BAD_SEEDS": "5"})
        search = self.take_calls()
        run = self.optimise(study | {"noise.check": 7}, env={"BAD_SEEDS": "5"})
        self.assertEqual(self.take_calls(), search + self.assert_checked(run, 7, bad=5))
        self.assert_same_results(plain, run)
        self.assertEqual(run.text("failures.csv"), plain.text("failures.csv"))

    def test_it_leaves_only_the_front_s_folders(self):
        run = self.optimise(STUDY | ONCE | {"noise.check": 3, "noise.repeats": 2}, ranks=2)
        self.assert_checked(run, 3)
        self.assertEqual(kept(run), ids(run, "front.csv"))

    def test_it_needs_no_seeds(self):
        study = echo("while read x y; do echo $x $x; done") | {"algorithm.population": 40}
        run = self.optimise(study | {"noise.seeds": "none", "noise.check": 2})
        extras = {"feasible": "1", "check_failures": "0"}
        self.assertEqual(rows(run, "check.csv"), [row | extras for row in rows(run, "front.csv")])

    def test_the_example_s_front_flatters_itself(self):
        run = self.optimise(EXAMPLES / "noisy" / "noisy.ini", "--set=stop.evaluations=2000")
        front, checked = (
            float(self.polydeme("indicator", "hv", run.folder / name).stdout)
            for name in ("front.csv", "check.csv")
        )
        best_possible = 0.1 + 2 / 3 + 0.11
        self.assertGreater(front, best_possible)
        self.assertTrue(0.5 < checked < best_possible, checked)

    def test_a_finished_run_can_be_checked_later_and_further(self):
        run = self.optimise(STUDY | LOOP | {"noise.seeds": "generation"})
        self.take_calls()
        paid = Counter()
        for count in 2, 5:
            self.assert_done(self.resume(run, {"noise.check": count}))
            paid += self.take_calls()
            self.assertEqual(paid, self.assert_checked(run, count))

    def test_a_killed_run_ends_the_same_on_other_ranks(self):
        noise = {"noise.repeats": 2, "noise.refresh": 2, "noise.check": 6}
        study = STUDY | PYTHON | noise | {"stop.generations": 5, "checkpoint.generations": 1}
        expected = self.optimise(study)
        calls = self.take_calls()
        self.assert_checked(expected, 6)
        for evaluation, ranks in (11, 3), (30, 1), (44, 3):
            with self.subTest(evaluation):
                dead = self.die(study, f"at=evaluation call={evaluation}")
                run = self.resume(dead, ranks=ranks)
                self.assert_ends_as(expected, run)
                self.assertEqual(run.text("check.csv"), expected.text("check.csv"))
                again = self.take_calls() - calls
                self.assertEqual(again.total(), 2 if evaluation <= 40 else 1)


class Forecast(NoiseTest):
    def test_it_counts_repeats_and_the_last_check(self):
        slow = {"problem.command": "sleep 0.1; " + AWK % "{{seed}}"}
        text = self.check(STUDY | slow | {"noise.repeats": 4, "noise.check": 3}).stdout
        self.assertRegex(text, r"pose2 = -0.5, reach = 0.50\d+\n; +seed +1\n")
        self.assertRegex(text, "calls +4 for each evaluation, so 96\n")
        self.assertRegex(text, "last check +24 more calls if it has 8 designs")
        check, whole, trial = map(seconds_in, re.findall("(?:about|trial's) ([^,\n]+)", text))
        self.assertGreaterEqual(trial, 0.4)
        self.assertAlmostEqual(check / trial, 24 / 4, delta=0.5)
        self.assertAlmostEqual(whole / trial, 24 + 24 / 4, delta=2)


if __name__ == "__main__":
    unittest.main()
