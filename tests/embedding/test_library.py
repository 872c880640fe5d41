"""problem.library under run, launch, check and eval."""

import csv
import os
import shutil
import signal
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "cli"))

from launching import LaunchTest, send, starts
from support import BAD_INPUT, FAILED, comes_true

MODELS = Path(os.environ["MODELS"])


def study(argument="none", **more):
    return {
        "problem.library": "libfragile.so",
        "problem.argument": argument,
        "variables.x[2]": "real 0 1",
        "objectives.cost": "minimize",
        "objectives.gain": "maximize",
        "algorithm.population": 10,
        "islands.count": 2,
        "stop.generations": 8,
    } | {key.replace("_", ".", 1): value for key, value in more.items()}


class LibraryTest(LaunchTest):
    def setUp(self):
        super().setUp()
        for name in ("fragile", "later", "nameless"):
            shutil.copy(MODELS / f"lib{name}.so", self.scratch)

    def calls(self, kind):
        """The process of each such call."""
        path = self.scratch / "calls"
        lines = [line.split() for line in path.read_text().splitlines()] if path.exists() else []
        return [int(pid) for word, pid in lines if word == kind]

    def failures(self, outcome):
        with open(outcome.folder / "failures.csv", newline="") as file:
            return list(csv.DictReader(file))


class Loading(LibraryTest):
    def test_each_rank_opens_it_once_and_the_bytes_are_the_same(self):
        expected = self.optimise(study("sleep 0.001"))
        for isolate in ("no", "yes"):
            (self.scratch / "calls").unlink()
            outcome = self.optimise(study("sleep 0.001", problem_isolate=isolate), ranks=3)
            self.assert_same_results(outcome, expected)
            self.assertEqual(len(self.calls("evaluate")), 160)
            self.assertEqual(len(self.calls("open")), 3)
            self.assertCountEqual(self.calls("open"), self.calls("close"))
            self.assertCountEqual(self.calls("open"), set(self.calls("evaluate")))

    def test_a_wrong_library_is_refused_by_name_and_leaves_no_folder(self):
        (self.scratch / "text.so").write_text("no library\n" * 20)
        causes = {
            "liblater.so": ["liblater.so", "has version 2", "takes version 1"],
            "libnameless.so": ["libnameless.so", "lacks the symbol polydeme_model"],
            "libgone.so": ["libgone.so", "No such file"],
            "text.so": ["text.so", "cannot load"],
        }
        for (name, expected), ranks in zip(causes.items(), (3, 2, 1, 1), strict=True):
            outcome = self.attempt(study(problem_library=name), ranks=ranks)
            self.assert_error(outcome, BAD_INPUT, *expected)
            self.assertFalse(outcome.folder.exists())
            self.assert_error(self.polydeme("eval", "study.ini", self.rows()), BAD_INPUT, *expected)
        outcome = self.launch(self.write_study(study(problem_library="liblater.so")), "-n", 2)
        self.assertEqual((outcome.code, starts(outcome)), (BAD_INPUT, 1), outcome.stderr)

    def rows(self):
        (self.scratch / "rows.csv").write_text("x1,x2\n0.25,0.5\n0.95,1\n0.5,0.5\n")
        return "rows.csv"

    def test_a_model_that_cannot_be_opened_ends_the_run(self):
        for isolate in ("no", "yes"):
            outcome = self.attempt(study("refuse", problem_isolate=isolate), ranks=2)
            self.assert_error(outcome, BAD_INPUT, "the robot's file is missing")
        outcome = self.attempt(study("crash_at_once", problem_isolate="yes"))
        self.assert_error(outcome, FAILED, "being opened", "signal 11")

    def test_a_rebuilt_library_is_a_change(self):
        outcome = self.optimise(study())
        with open(self.scratch / "libfragile.so", "ab") as library:
            library.write(b"\0")
        again = self.polydeme("resume", outcome.folder, "--set", "stop.generations=9")
        self.assert_error(again, BAD_INPUT, "libfragile.so has changed")

    def test_eval_repeats_a_front_and_outlives_a_crash(self):
        outcome = self.optimise(study())
        again = self.polydeme("eval", "study.ini", outcome.folder / "front.csv")
        rows = [line.rsplit(",", 2)[0] for line in again.stdout.splitlines()]
        self.assertEqual(rows, outcome.text("front.csv").splitlines())

        crashed = self.polydeme("eval", self.write_study(study("crash 0.9")), self.rows())
        causes = [row["cause"] for row in csv.DictReader(crashed.stdout.splitlines())]
        self.assertEqual(causes, ["", "crash", ""])
        checked = self.polydeme("check", self.write_study(study("crash 0.1")))
        self.assertEqual(checked.code, FAILED)
        self.assertIn("signal 11", checked.stderr)


class Crashes(LibraryTest):
    def test_under_launch_they_cost_one_restart_and_fail_their_designs_alone(self):
        expected = self.optimise(study("report 0.9"))
        failed = self.failures(expected)
        self.assertGreater(len(failed), 3)
        self.assertEqual(failed[0]["detail"], 'gave up: =it fell, "twice"')
        for way, detail in (("crash", "signal 11"), ("exit", "exited with code 0")):
            outcome = self.launch(
                self.write_study(study(f"{way} 0.9")),
                "-n",
                3,
                "--out",
                way,
                env={"ASAN_OPTIONS": "handle_segv=0"},
            )
            self.assert_finished_as(expected, outcome, way)
            self.assertEqual(starts(outcome), 2, outcome.stderr)
            rows = self.failures(outcome)
            self.assertEqual([r["evaluation"] for r in rows], [r["evaluation"] for r in failed])
            self.assertTrue(all(r["cause"] == "crash" and detail in r["detail"] for r in rows))

    def test_a_hang_times_out_once(self):
        expected = self.optimise(study("report 0.9", stop_generations=1))
        (self.scratch / "calls").unlink()
        outcome = self.optimise(study("hang 0.9", problem_timeout=1, stop_generations=1), ranks=2)
        self.assert_same_results(outcome, expected)
        self.assertEqual({row["cause"] for row in self.failures(outcome)}, {"timeout"})
        self.assertEqual(len(self.calls("evaluate")), 20)

    def test_an_exit_is_no_success(self):
        self.assert_error(self.attempt(study("exit 0.9")), FAILED, "exit(0)", "problem.isolate")

    def test_a_worker_or_its_warden_that_is_killed_fails_no_design(self):
        slow = study("sleep 0.01", problem_isolate="yes", stop_generations=4)
        expected = self.optimise(slow | {"problem.argument": "none"})
        (self.scratch / "calls").unlink()
        process = self.start("run", self.write_study(slow), "--out", "out")
        for done, is_warden in ((5, False), (25, True)):
            self.assertTrue(comes_true(lambda done=done: len(self.calls("evaluate")) > done))
            worker = self.calls("evaluate")[-1]
            (warden,) = set(self.processes()) - {process.pid, worker}
            send([warden if is_warden else worker], signal.SIGKILL)
        self.assert_finished_as(expected, self.finish(process))
        self.assertEqual(len(self.calls("open")), 3)

    def test_a_killed_rank_takes_its_worker_with_it(self):
        name = self.write_study(study("sleep 100", problem_isolate="yes"))
        process = self.start("run", name, "--out", "out")
        self.assertTrue(comes_true(lambda: self.calls("evaluate")))
        self.assertEqual(len(self.processes()), 3)
        process.kill()
        self.assert_nothing_left()

    def test_a_death_in_the_last_check_repeats_only_what_was_under_way(self):
        checked = study(noise_check=5)
        expected = self.optimise(checked)
        paid = len(self.calls("evaluate"))
        self.assertGreater(paid, 160 + 12)
        (self.scratch / "calls").unlink()
        faults = {"POLYDEME_FAULTS": "at=evaluation call=172"}
        outcome = self.launch("study.ini", "-n", 1, "--out", "out", env=faults)
        self.assert_finished_as(expected, outcome)
        self.assertEqual(starts(outcome), 2)
        self.assertEqual(outcome.text("check.csv"), expected.text("check.csv"))
        self.assert_done(self.polydeme("resume", "out", ranks=2))
        self.assertEqual(len(self.calls("evaluate")), paid + 1)

    def test_those_of_the_last_check_are_told_and_not_met_again(self):
        checked = study("unseen", noise_check=4, problem_isolate="yes")
        outcome = self.optimise(checked, ranks=2)
        rows = outcome.table("check.csv")
        self.assertEqual({row["check_failures"] for row in rows}, {2})
        self.assertEqual(outcome.summary["failed_checks"], 2 * len(rows))
        self.assertEqual(outcome.summary["failed_evaluations"], 0)
        self.assertRegex(outcome.stderr, "the check of design .* signal 11")
        self.assertIn(f"{4 * len(rows)} calls on unseen seeds", outcome.stdout)

        paid, table = len(self.calls("evaluate")), outcome.text("check.csv")
        self.assert_done(self.polydeme("resume", outcome.folder, "--set=problem.isolate=no"))
        self.assertEqual((len(self.calls("evaluate")), outcome.text("check.csv")), (paid, table))
        mended = ["--set=problem.isolate=yes", "--retry-from", 160]
        self.assert_done(self.polydeme("resume", outcome.folder, *mended))
        self.assertEqual(len(self.calls("evaluate")), paid + 2 * 2 * len(rows))

    def test_the_last_check_forks_no_rank_that_has_loaded_the_model(self):
        self.optimise(study(noise_check=2, problem_isolate="yes"))
        self.assertEqual((len(self.calls("open")), len(self.calls("close"))), (1, 1))


class Launching(LibraryTest):
    def test_a_long_evaluation_is_no_stall(self):
        name = self.write_study(study("sleep 2.5", stop_evaluations=1))
        outcome = self.launch(name, "-n", 2, "--stall", 1, "--restarts", 0)
        self.assert_done(outcome)

    def test_each_node_loads_its_staged_copy(self):
        expected = self.optimise(study())
        home = self.scratch / "home"
        home.mkdir()
        shutil.copy(MODELS / "libfragile.so", home)
        name = self.write_study(study(), "home/study.ini")
        outcome = self.launch(name, "--hostfile", "hosts", "--stage", home, "--out", "out")
        self.assert_finished_as(expected, outcome)
        self.assertFalse((home / "calls").exists())


if __name__ == "__main__":
    unittest.main()
