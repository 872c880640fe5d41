"""A run that is resumed, with the same limits or higher ones, is the run that was never broken."""

import os
import random
import unittest

from resuming import ISLANDS, RECORDED, ResumeTest, contents
from support import BAD_INPUT, FAILED, beam, built_in, echo, script

# More rounds make a longer search.
ROUNDS = int(os.environ.get("POLYDEME_TEST_ROUNDS", "24"))


def draw_study(rng):
    problem = rng.choice(["zdt3", "dtlz2", "osy", "tnk", None])
    return (built_in(problem) if problem else beam("dawdle")) | {
        "algorithm.population": rng.randint(2, 9),
        "algorithm.rebreed": rng.choice(["yes", "no"]),
        "islands.count": rng.randint(1, 5),
        "islands.topology": rng.choice(["ring", "star", "full", "random"]),
        "islands.interval": rng.randint(1, 4),
        "islands.delay": rng.randint(0, 5),
        "islands.migrants": rng.randint(0, 2),
        "islands.emigrants": rng.choice(["best", "random"]),
        "islands.replace": rng.choice(["compete", "worst", "random"]),
        "output.history": rng.choice([1, 3, 4, 10, 20]),
        "output.migrations": "yes",
        "run.seed": rng.getrandbits(64),
    }


def draw_limits(rng, study):
    """Three that rise."""
    per_generation = study["islands.count"] * study["algorithm.population"]
    key, most = rng.choice(
        [
            ("stop.evaluations", 50 * per_generation),
            ("stop.generations", 50),
            ("stop.stagnation", 25),
        ]
    )
    if key == "stop.stagnation":
        study["stop.tolerance"] = rng.choice([0.02, 0.2])
    return [{key: value} for value in sorted(rng.sample(range(1, most), 3))]


def draw_checkpoints(rng):
    return {
        "checkpoint.seconds": rng.choice(["none", 0.001, 60]),
        "checkpoint.generations": rng.choice(["none", 1, 4, 7]),
        "checkpoint.journal": rng.choice(["yes", "no"]),
    }


class RaisedLimits(ResumeTest):
    def test_random_studies(self):
        for seed in range(ROUNDS):
            with self.subTest(seed=seed):
                rng = random.Random(seed)
                study = draw_study(rng)
                limits = draw_limits(rng, study)
                run = self.optimise(study | limits[0] | draw_checkpoints(rng))
                for limit in limits[1:]:
                    run = self.resume(run, limit | draw_checkpoints(rng), ranks=rng.randint(1, 3))
                    self.assert_ends_as(self.optimise(study | limit), run)

    def test_async_studies_spend_each_budget_exactly(self):
        for seed in range(ROUNDS // 3):
            with self.subTest(seed=seed):
                rng = random.Random(seed)
                study = draw_study(rng) | {"islands.mode": "async", "islands.count": 4}
                budgets = sorted(rng.sample(range(1, 1500), 3))
                run = self.optimise(study | {"stop.evaluations": budgets[0]}, ranks=2)
                for budget in budgets[1:]:
                    changes = {"stop.evaluations": budget} | draw_checkpoints(rng)
                    run = self.resume(run, changes, ranks=rng.randint(1, 3))
                    self.assert_done(run)
                    numbers = sorted(row["evaluation"] for row in run.table("evaluations.csv"))
                    self.assertEqual(numbers, list(range(1, budget + 1)))
                    self.assertEqual(run.summary["evaluations"], budget)

    def test_no_design_is_asked_for_twice(self):
        study = RECORDED | {"stop.generations": "none"}
        expected = self.optimise(study | {"stop.evaluations": 205})
        all_questions = self.take_questions()
        run = self.optimise(study | {"stop.evaluations": 4})
        for budget, ranks in ((47, 4), (48, 1), (90, 16), (205, 2)):
            run = self.resume(run, {"stop.evaluations": budget}, ranks=ranks)
        self.assert_ends_as(expected, run)
        self.assertEqual(self.take_questions(), all_questions)
        self.assertEqual(run.summary["starts"], 5)
        self.assertEqual(run.summary["earlier_evaluations"], 90)
        self.assertEqual(run.text("study.ini"), expected.text("study.ini"))

    def test_a_reference_chosen_only_because_the_run_ended_is_chosen_again(self):
        study = built_in("osy") | {"algorithm.population": 4, "output.history": 1, "run.seed": 3}
        expected = self.optimise(study | {"stop.generations": 30})
        history = expected.table("history.csv")
        feasible = int(next(row["generation"] for row in history if row["feasible_members"]))
        self.assertNotIn(feasible % 10, (0, 1))
        run = self.optimise(study | {"stop.generations": feasible})
        self.assertNotEqual(run.summary["reference"], expected.summary["reference"])
        self.assert_ends_as(expected, self.resume(run, {"stop.generations": 30}))

    def test_each_start_has_its_own_seconds(self):
        study = built_in("zdt1") | ISLANDS | {"problem.variables": 2}
        run = self.optimise(study | {"stop.seconds": 0.02}, ranks=2)
        first = run.summary["generations"]
        run = self.resume(run, {"stop.seconds": 0.3}, ranks=3)
        self.assertGreater(run.summary["generations"], first)
        self.assertEqual(run.summary["starts"], 2)
        limit = {"stop.generations": run.summary["generations"] + 15}
        run = self.resume(run, limit | {"stop.seconds": "none"})
        self.assert_ends_as(self.optimise(study | limit), run)

    def test_limit_takes_the_place_of_the_default(self):
        limit = {"stop.evaluations": 3005}
        run = self.resume(self.optimise(built_in("zdt1")), limit)
        self.assert_ends_as(self.optimise(built_in("zdt1") | limit), run)

    def test_limit_raised_in_the_study_file(self):
        run = self.optimise(RECORDED)
        text = run.text("study.ini").replace("generations = 12", "generations = 14")
        (run.folder / "study.ini").write_text(text)
        self.assert_ends_as(self.optimise(RECORDED | {"stop.generations": 14}), self.resume(run))

    def test_limit_may_be_lowered_while_it_lies_ahead(self):
        run = self.die(RECORDED, "at=evaluation call=100")
        lower = {"stop.generations": 5}
        self.assert_ends_as(self.optimise(RECORDED | lower), self.resume(run, lower))


class NothingToAdd(ResumeTest):
    def test_finished_run_keeps_its_files(self):
        for study in (RECORDED, built_in("zdt1") | {"stop.evaluations": 255}):
            run = self.optimise(study)
            before = contents(run.folder)
            self.take_questions()
            again = self.resume(run, ranks=2)
            self.assert_done(again)
            self.assertFalse(self.take_questions())
            for name, data in contents(run.folder).items():
                self.assertTrue(name.startswith("checkpoints") or data == before[name], name)

    def test_the_other_limit_is_named(self):
        run = self.resume(self.optimise(RECORDED), {"stop.evaluations": 10**6})
        self.assertIn("the run had reached stop.generations", run.stderr)


class Refusals(ResumeTest):
    def assert_refused(self, run, changes, *causes, **options):
        before = contents(run.folder)
        self.assert_error(self.resume(run, changes, **options), BAD_INPUT, *causes)
        self.assertEqual(contents(run.folder), before)

    def test_changes_that_would_alter_the_past(self):
        run = self.optimise(RECORDED | {"stop.evaluations": 355, "stop.stagnation": 50})
        for key, value in {
            "run.seed": 2,
            "algorithm.population": 11,
            "algorithm.mutation_eta": 5,
            "islands.count": 4,
            "islands.mode": "async",
            "problem.command": "cat",
            "output.history": 2,
            "output.reference": "9 0",
            "output.evaluations": "no",
            "stop.tolerance": 0.1,
            "stop.evaluations": 354,
            "stop.generations": 11,
            "stop.stagnation": 49,
        }.items():
            with self.subTest(key):
                self.assert_refused(run, {key: value}, f"{key} cannot change", f" to {value},")
        self.assert_refused(run, {"variables.width": "real 0 9"}, "[variables]", "width", ranks=3)
        self.assert_refused(run, {"constraints.cost": "at most 1"}, "[constraints]", "cost")

    def test_changes_in_the_study_file(self):
        run = self.optimise(RECORDED)
        text = run.text("study.ini")
        for old, new in (("seed = 1", "seed = 5"), ("reference = ", "reference = 1")):
            (run.folder / "study.ini").write_text(text.replace(old, new))
            self.assert_refused(run, {}, f".{old.split()[0]} cannot change")

    def test_limit_below_what_only_a_journal_knows(self):
        run = self.die(RECORDED, "at=evaluation call=50")
        self.assert_refused(run, {"stop.evaluations": 48}, "reached evaluation 49")

    def test_folders_without_a_run(self):
        study = self.write_study(echo())
        (self.scratch / "empty").mkdir()
        for name, cause in {
            "missing": "does not exist",
            "empty": "no study.ini",
            study: "it is a file",
            ".": "no checkpoint",
        }.items():
            self.assert_error(self.polydeme("resume", name, ranks=2), BAD_INPUT, name, cause)
        self.assertEqual(sorted(os.listdir(self.scratch)), ["empty", study])

    def test_run_with_the_flag_takes_only_its_own_study(self):
        arguments = ("run", self.write_study(RECORDED), "--out", "out", "--resume")
        self.assert_done(self.polydeme(*arguments))
        self.assertIn("Resuming out", self.polydeme(*arguments).stderr)
        self.assert_error(self.polydeme(*arguments, "--set=run.seed=2"), BAD_INPUT, "run.seed")
        self.assert_error(
            self.polydeme(*arguments, "--out=study.ini"), BAD_INPUT, "Not a directory"
        )
        self.assert_error(self.polydeme(*arguments[:-1]), BAD_INPUT, "or resume")


class AfterAFailure(ResumeTest):
    def test_evaluator_that_died(self):
        study = echo(script("faulty.py", "exit", 17, 3)) | ISLANDS | {"stop.failure_share": 0.01}
        run = self.attempt(study, ranks=2)
        self.assertEqual(run.code, FAILED)
        paid = [row for row in run.table("evaluations.csv") if row["cost"] is not None]
        run = self.resume(run, {"problem.timeout": 50}, ranks=3)
        self.assert_ends_as(self.optimise(study), run)
        # An island may breed on before the stop reaches it, and the failure changes its children.
        final = run.table("evaluations.csv")
        self.assertEqual(run.summary["earlier_evaluations"], sum(row in final for row in paid))

    def test_simulator_that_has_moved(self):
        (self.scratch / "old").mkdir()
        self.write_study(echo(), "old/study.ini")
        run = self.optimise("old/study.ini")
        (self.scratch / "old").rename(self.scratch / "new")
        more = {"stop.generations": 8}
        self.assert_error(self.resume(run, more), BAD_INPUT, "problem.directory")
        run = self.resume(run, more | {"problem.directory": self.scratch / "new"})
        self.assert_ends_as(self.optimise(echo() | more), run)


if __name__ == "__main__":
    unittest.main()
