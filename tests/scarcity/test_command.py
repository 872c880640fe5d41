"""Allocations and writes of the command fail, one path of callers at a time. It then ends with an
error that says so, or with the same results. A sample is tried. POLYDEME_TEST_THOROUGH tries all,
in about ten minutes."""

import os
import random
import re
import shutil
import unittest

from support import BAD_INPUT, DONE, EXAMPLES, FAILED, CommandTest, echo

MEMORY, DISK = 1, 2
ENDED_BY_LAUNCHER = [1, 9, 15]  # it may report the signal with which it ended the other ranks
SAMPLE = None if os.environ.get("POLYDEME_TEST_THOROUGH") else 6
RESULTS = ("*.csv", "*.svg", "*.html")
SMALL = ["--set=algorithm.population=6", "--set=stop.evaluations=40"]
ISLANDS = {
    "problem.name": "zdt1",
    "problem.variables": 2,
    "algorithm.population": 6,
    "algorithm.start": "start.csv",
    "islands.topology": "three.edges",
    "islands.interval": 1,
    "stop.generations": 3,
    "checkpoint.generations": 2,
    "output.evaluations": "yes",
    "output.migrations": "yes",
}
SIMULATED = echo() | {"algorithm.population": 4, "stop.generations": 2, "islands.count": 2}


def results_in(folder):
    """A report and a sweep's own tables may hold times, so they only count as not empty."""
    return {
        str(path.relative_to(folder)): path.stat().st_size > 0
        if path.name in ("results.csv", "comparison.csv", "pairs.csv", "report.html")
        else path.read_bytes()
        for pattern in RESULTS
        for path in folder.rglob(pattern)
    }


class Scarcity(CommandTest):
    def setUp(self):
        super().setUp()
        (self.scratch / "start.csv").write_text("x1;x2\n0,5;0,25\n")
        (self.scratch / "three.edges").write_text("0 1\n1 2\n")
        (self.scratch / "points.csv").write_text("a,b,c\n1,2,3\n2,1,3\n3,3,1\n4,4,4\n")
        self.out = self.scratch / "out"

    def lacking(self, arguments, ranks, *order):
        shutil.rmtree(self.out, ignore_errors=True)
        if (self.scratch / "before").exists():
            shutil.copytree(self.scratch / "before", self.out)
        env = {"SCARCE": " ".join(map(str, order))}
        if ranks > 1:
            # A rank that cannot tell the others exits without ending MPI, which then leaks.
            env["ASAN_OPTIONS"] = "detect_leaks=0"
        return self.polydeme(*arguments, ranks=ranks, env=env)

    def survives(self, *arguments, ranks=1, goods=(MEMORY, DISK), prints_results=False):
        failures = 0
        for rank, good in [(rank, good) for rank in {0, ranks - 1} for good in goods]:
            whole = self.lacking(arguments, ranks, rank, good, 0, 0)
            self.assert_done(whole)
            expected = whole.stdout if prints_results else results_in(self.out)
            calls = re.findall(r"path (\d+)", whole.stderr)
            random.Random(1).shuffle(calls)
            for turn, call in enumerate(calls[: SAMPLE and SAMPLE // ranks]):
                with self.subTest(rank=rank, good=good, call=call, lasts=turn % 2):
                    outcome = self.lacking(arguments, ranks, rank, good, call, turn % 2)
                    # A rank that fails as it leaves MPI has done its work, and the launcher speaks.
                    if outcome.code == DONE or outcome.stdout.startswith("Finished") and ranks > 1:
                        self.assertIn(outcome.code, [DONE, *ENDED_BY_LAUNCHER])
                        found = outcome.stdout if prints_results else results_in(self.out)
                        self.assertTrue(found == expected, "it succeeded with other results")
                    else:
                        failures += 1
                        self.assert_says_why(outcome, good, ranks)
        self.assertGreater(failures, 0)

    def assert_says_why(self, outcome, good, ranks):
        cause = "memory" if good == MEMORY else "No space left|cannot read out/"
        # These two say only where it happened.
        place = "another rank failed|its results cannot be read back"
        self.assertRegex(outcome.stderr, f"polydeme: .*({cause}|{place})")
        self.assertIn(outcome.code, [FAILED, BAD_INPUT] + (ENDED_BY_LAUNCHER if ranks > 1 else []))

    def make_before(self, *arguments):
        self.assert_done(self.polydeme(*arguments, "--out", "before"))

    def test_run_on_islands(self):
        self.survives("run", self.write_study(ISLANDS), "--out", "out")

    def test_run_on_three_ranks(self):
        self.survives("run", self.write_study(SIMULATED), "--out", "out", ranks=3)

    def test_resume_on_three_ranks(self):
        self.make_before("run", self.write_study(ISLANDS))
        self.survives("resume", "out", "--set=stop.generations=5", ranks=3)

    def test_a_process_for_each_design(self):
        (self.scratch / "in.txt").write_text("{{x1}} {{x2}}\n")
        study = SIMULATED | {"problem.command": "cat in.txt", "problem.templates": "in.txt"}
        self.survives("run", self.write_study(study), "--out", "out")

    def test_a_python_function(self):
        (self.scratch / "model.py").write_text("def f(x):\n    return x\n")
        study = {"problem.python": "model.py:f"} | SIMULATED
        del study["problem.command"]
        self.survives("run", self.write_study(study), "--out", "out", goods=[MEMORY])

    def test_scheduling(self):
        self.survives("run", EXAMPLES / "scheduling/scheduling.ini", *SMALL, "--out", "out")

    def test_sweep(self):
        self.survives("sweep", self.write_sweep(), "--out", "out")

    def write_sweep(self):
        study = self.write_study(ISLANDS)
        with open(self.scratch / study, "a") as file:
            file.write("[sweep]\nrun.seed = 1..2\nalgorithm.name = nsga2, gde3\n")
        return study

    def test_report_of_a_run(self):
        self.make_before("run", self.write_study(ISLANDS))
        self.survives("report", "out")

    def test_report_of_a_sweep(self):
        self.make_before("sweep", self.write_sweep())
        self.survives("report", "out")

    def test_tables(self):
        for arguments in [
            ["rank", "points.csv"],
            ["indicator", "hv", "points.csv", "--reference", "5,5,5"],
            ["eval", self.write_study(ISLANDS), "start.csv"],
        ]:
            self.survives(*arguments, goods=[MEMORY], prints_results=True)


if __name__ == "__main__":
    unittest.main()
