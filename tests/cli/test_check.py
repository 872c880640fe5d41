"""The forecast of polydeme check."""

import re
import signal
import unittest

from launching import LaunchTest
from support import BAD_INPUT, FAILED, built_in, comes_true, echo, seconds_in

SLOW = "while read x; do sleep 0.2; echo $x; done"
NO_LIMIT = {"stop.generations": "none"}


class Forecast(LaunchTest):
    def forecast(self, study, *flags, code=0, **options):
        self.outcome = self.polydeme("check", self.write_study(study), *flags, **options)
        self.assertEqual(self.outcome.code, code, self.outcome.stderr)
        head, *lines = self.outcome.stdout.partition("; Forecast for ")[2].splitlines()
        return {"for": head} | dict(re.split("  +", line[4:], maxsplit=1) for line in lines)

    def assert_turns(self, forecast, turns):
        """The trial's time is whatever it was, and the run's is a multiple of it."""
        whole, trial = map(seconds_in, forecast["wall time"].split(", if"))
        self.assertAlmostEqual(whole / trial, turns, delta=0.05 * turns)

    def test_shapes(self):
        for islands, population, ranks, busy, turns in (
            (1, 10, 1, "100%", 200),
            (1, 10, 4, "83%", 60),
            (1, 10, 40, "25%", 20),
            (4, 10, 16, "100%", 50),
            (4, 10, 80, "50%", 20),
        ):
            shape = {"islands.count": islands, "algorithm.population": population}
            forecast = self.forecast(echo(SLOW) | shape | {"stop.generations": 20}, "-n", ranks)
            self.assertRegex(forecast["generations"], f"^20, with {20 * islands * population} ev")
            self.assertEqual(forecast["busy ranks"], busy)
            self.assert_turns(forecast, turns)

    def test_ranks_and_cores(self):
        study = echo() | {"problem.cores": 4}
        self.assertEqual(self.forecast(study)["for"], "1 rank, on 4 cores:")
        self.assertEqual(self.forecast(study, ranks=3)["for"], "3 ranks, on 12 cores:")
        forecast = self.forecast(study, "--ranks", 32, ranks=2)
        self.assertEqual(forecast["for"], "32 ranks, on 128 cores:")
        self.assertIn("22 of the 32 ranks", self.outcome.stderr)
        for wrong in "0", "many", "1e99":
            self.assert_error(self.polydeme("check", "study.ini", "-n", wrong), BAD_INPUT, wrong)

    def test_the_budget_is_that_of_the_run_that_the_output_describes(self):
        study = echo() | NO_LIMIT | {"islands.count": "ranks", "stop.evaluations": 95}
        forecast = self.forecast(study, "--ranks=3")
        (self.scratch / "resolved.ini").write_text(self.outcome.stdout)
        self.assertEqual(self.optimise("resolved.ini").summary["generations"], 4)
        expected = "4, with 95 evaluations, at the limit stop.evaluations"
        self.assertEqual(forecast["generations"], expected)

    def test_limits(self):
        for limits, expected in (
            ({"stop.evaluations": 999, "stop.generations": 7}, "^7, .* stop.generations$"),
            ({"stop.seconds": 9999, "stop.generations": 7}, "^7, .* stop.generations$"),
            ({"stop.seconds": 0.01, "stop.generations": 7}, "^about 1, .* stop.seconds$"),
            ({"stop.stagnation": 3, "stop.generations": 7}, "^7, .*stop.stagnation may end"),
            ({"stop.stagnation": 3}, "^until stop.stagnation"),
            ({"stop.evaluations": "1e15"}, "^100,000,000,000,000, "),
            (
                {"stop.generations": "1e12", "islands.count": "1e5"}
                | {"algorithm.name": "nsga2", "algorithm.population": 400},
                "^1,000,000,000,000, at",
            ),
        ):
            self.assertRegex(self.forecast(echo(SLOW) | NO_LIMIT | limits)["generations"], expected)

    def test_time_buys_generations(self):
        forecast = self.forecast(echo(SLOW) | NO_LIMIT | {"stop.seconds": 3000}, "-n", 5)
        generations = re.match(r"about ([\d,]+),", forecast["generations"])[1].replace(",", "")
        self.assert_turns(forecast, 2 * int(generations))
        self.assertAlmostEqual(seconds_in(forecast["wall time"].split(",")[0]), 3000, delta=60)

    def test_built_in_problem_gets_no_time(self):
        forecast = self.forecast(built_in("zdt1") | {"islands.count": 6}, "-n", 4)
        self.assertEqual(forecast["busy ranks"], "75%")
        self.assertRegex(forecast["generations"], "^250, ")
        self.assertRegex(forecast["wall time"], "^unknown")
        forecast = self.forecast(built_in("zdt1") | {"stop.seconds": 9})
        self.assertRegex(forecast["generations"], "^until stop.seconds")

    def test_failed_trial_leaves_out_only_the_time(self):
        forecast = self.forecast(echo("read x; exit 3"), "-n", 20, code=FAILED)
        self.assertEqual(forecast["busy ranks"], "50%")
        self.assertEqual(forecast["wall time"], "unknown: the trial failed")

    def test_only_a_loop_is_reminded_to_flush(self):
        (self.scratch / "model.py").write_text("def evaluate(x):\n    return x\n")
        python = echo() | {"problem.python": "model.py:evaluate"}
        del python["problem.command"]
        for study, is_loop in (echo(), True), (echo("echo {{x}}"), False), (python, False):
            self.forecast(study)
            self.assertIn("Trying one evaluation", self.outcome.stderr)
            self.assertEqual("flushes" in self.outcome.stderr, is_loop)

    def test_interruption_leaves_no_folder(self):
        study = self.write_study(echo('touch "$GATE"; sleep 600; echo {{x}}'))
        for ranks in 1, 2:
            process = self.start("check", study, ranks=ranks)
            self.await_file("gate")
            self.assertTrue(any(self.temporary.iterdir()))
            process.send_signal(signal.SIGINT)
            self.finish(process)
            self.assertTrue(comes_true(lambda: not any(self.temporary.iterdir())))
            self.gate.unlink()


if __name__ == "__main__":
    unittest.main()
