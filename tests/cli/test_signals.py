"""A signal stops a run soon, with its results so far, and the run can then go on."""

import os
import shlex
import shutil
import signal
import unittest

import oracle
from resuming import ISLANDS, RECORDED, STOPPED, ResumeTest
from support import DONE, built_in, comes_true, echo, script

ENDLESS = {"stop.generations": 10**9}


class Signals(ResumeTest):
    def stopped(self, job, folder="run"):
        run = self.finish(job)
        run.folder = self.scratch / folder
        # After a signal, mpiexec sometimes loses the ranks' exit code.
        self.assertIn(run.code, (STOPPED, DONE) if "-n" in job.args else (STOPPED,), run.stderr)
        self.assertEqual((run.summary["status"], run.summary["stop_reason"]), ("stopped", "signal"))
        self.assertEqual(run.summary["failed_evaluations"], 0)
        self.assertEqual(run.summary["evaluations"], len(run.table("evaluations.csv")))
        self.assertEqual(run.summary["front_size"], len(run.table("front.csv")))
        self.assertEqual(list(run.folder.rglob("*.part")), [])
        return run

    def start_hanging(self, answers, ranks, folder="run"):
        shutil.rmtree(self.scratch / "hanging", ignore_errors=True)
        shutil.rmtree(self.scratch / "culprit-", ignore_errors=True)
        study = self.write_study(echo(script("faulty.py", "hang", answers)) | ISLANDS)
        job = self.start("run", study, "--out", folder, ranks=ranks)
        self.assertTrue(comes_true((self.scratch / "hanging").exists))
        return job

    def test_inside_a_long_evaluation(self):
        expected = self.optimise(echo() | ISLANDS)
        for number, ranks in ((signal.SIGINT, 1), (signal.SIGTERM, 3), (signal.SIGUSR1, 4)):
            with self.subTest(number.name):
                folder = f"it's {number.name}"
                job = self.start_hanging(13, ranks, folder)
                job.send_signal(number)
                run = self.stopped(job, folder)
                self.assert_no_evaluator_left()
                paid = run.summary["evaluations"]
                self.assertGreaterEqual(paid, 13)
                command = shlex.split(run.stderr.splitlines()[-1])
                self.assertEqual(command, ["polydeme", "resume", folder])
                self.assert_ends_as(expected, self.resume(run, ranks=2))
                self.assertEqual(run.summary["earlier_evaluations"], paid)

    def test_front_of_an_unfinished_first_generation(self):
        for answers in (0, 7):
            job = self.start_hanging(answers, 1, f"run-{answers}")
            job.terminate()
            run = self.stopped(job, f"run-{answers}")
            points = [(row["cost"], -row["gain"]) for row in run.table("evaluations.csv")]
            best = [p for p in points if not any(oracle.dominates(q, p) for q in points)]
            self.assertEqual(len(points), answers)
            self.assertEqual(
                [(r["cost"], -r["gain"]) for r in run.table("front.csv")], sorted(best)
            )

    def test_built_in_problem_stops_at_a_checkpoint(self):
        study = built_in("zdt1") | ISLANDS | {"problem.variables": 2}
        job = self.start("run", self.write_study(study | ENDLESS), "--out", "run", ranks=2)
        history = self.scratch / "run" / "history.csv.part"
        self.assertTrue(comes_true(lambda: history.exists() and history.stat().st_size))
        job.terminate()
        run = self.stopped(job)
        reached = run.summary["generations"]
        self.assertEqual(int(self.checkpoints(run)[-1].stem), reached)
        self.assert_same_results(run, self.optimise(study | {"stop.generations": reached}))
        limit = {"stop.generations": reached + 25}
        self.assert_ends_as(self.optimise(study | limit), self.resume(run, limit))

    def test_answer_that_follows_the_signal_is_not_believed(self):
        """As from a wrapper that answers with a penalty when the signal has killed its solver."""
        penalty = "[ -e hit ] || { touch hit; kill $PPID; x='9 9'; }"
        study = self.write_study(echo(f"head -n 1; read -r x; {penalty}; echo $x; cat"))
        run = self.stopped(self.start("run", study, "--out", "run"))
        self.assertEqual(run.summary["evaluations"], 1)
        self.assert_ends_as(self.optimise(echo()), self.resume(run))

    def test_signal_before_a_replay_leaves_no_less_than_there_was(self):
        no_checkpoints = {"checkpoint.seconds": "none", "checkpoint.generations": "none"}
        # After an even generation, the resumed islands would take in migrants before they stop.
        run = self.optimise(RECORDED | no_checkpoints | {"stop.generations": 11})
        before = self.copy_of(run)

        def leave_signal_pending():
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])
            signal.raise_signal(signal.SIGTERM)

        more = "--set=stop.generations=20"
        job = self.start("resume", run.folder, more, preexec_fn=leave_signal_pending)
        self.assert_same_results(before, self.stopped(job, run.folder))

    def start_noting_ranks(self):
        command = f"touch $PPID.rank $$.simulator; exec {RECORDED['problem.command']}"
        study = self.write_study(RECORDED | ENDLESS | {"problem.command": command})
        job = self.start("run", study, "--out", "run", ranks=3)
        self.assertTrue(comes_true(lambda: len(list(self.scratch.glob("*.asked"))) == 3))
        return job

    def pids(self, ending):
        return sorted(int(path.stem) for path in self.scratch.glob(f"*.{ending}"))

    def test_signal_to_one_rank(self):
        job = self.start_noting_ranks()
        os.kill(self.pids("rank")[-1], signal.SIGTERM)
        self.stopped(job)

    def test_simulators_that_a_scheduler_signals_first_have_not_failed(self):
        job = self.start_noting_ranks()
        for pid in self.pids("simulator") + self.pids("rank"):
            os.kill(pid, signal.SIGTERM)
        self.stopped(job)


if __name__ == "__main__":
    unittest.main()
