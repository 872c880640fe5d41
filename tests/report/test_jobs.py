"""The page of a job that is under way, killed, stopped or restarted, or that had failures."""

import json
import signal
import unittest
from collections import Counter

from browser import PageTest
from launching import RANK, send
from support import comes_true, echo, script
from sweeping import rows_of

# Answers as cat does, but holds its 35th design for as long as the file $GATE exists.
HOLDING = """
count=0
while read -r line; do
    count=$((count + 1))
    while [ $count = 35 ] && [ -e "$GATE" ]; do : >"$GATE.$$"; sleep 0.02; done
    echo "$line"
done
"""


def front_of(rows):
    points = {(float(row["cost"]), float(row["gain"])) for row in rows}
    return sorted(
        p for p in points if not any(q != p and q[0] <= p[0] and q[1] >= p[1] for q in points)
    )


class Jobs(PageTest):
    def hold(self, *command, **keys):
        (self.scratch / "holding.sh").write_text(HOLDING)
        study = echo("sh holding.sh") | {"checkpoint.generations": 1, "stop.generations": 9} | keys
        self.gate.touch()
        process = self.start(*command, self.write_study(study), "--out", "out")
        self.await_gate()
        return process, self.scratch / "out"

    def assert_front(self, rows):
        places = self.scatter("#front-plot", front_of(rows))
        self.assert_at(sorted(self.places(".layer.front path")), places)

    def test_a_run_under_way_and_then_stopped(self):
        process, folder = self.hold("run")
        self.assertTrue(comes_true(lambda: len(rows_of(folder / "evaluations.csv.part")) == 30))
        self.open(folder)
        self.assertIn("is under way", self.text("header .notice"))
        self.assert_front(rows_of(folder / "evaluations.csv.part"))
        self.assert_fits()

        process.send_signal(signal.SIGTERM)
        self.assertEqual(self.finish(process).code, 75)
        self.open(folder)
        self.assertIn("was stopped early", self.text("header .notice"))
        self.assert_front(rows_of(folder / "evaluations.csv"))

    def test_a_killed_run_is_drawn_from_its_checkpoint(self):
        process, folder = self.hold("run", **{"output.evaluations": "no"})
        self.await_file("out/checkpoints/*03*")
        process.kill()
        self.gate.unlink()
        self.finish(process)
        self.open(folder)
        self.assertIn("was killed", self.text("header .notice"))
        self.assertIn("checkpoint after generation 3", self.text("#front .notice"))
        self.assert_front(
            rows_of(self.optimise(echo() | {"stop.generations": 3}).folder / "front.csv")
        )

    def test_a_run_in_its_first_generation(self):
        process, folder = self.hold("run", **{"algorithm.population": 40})
        self.open(folder)
        self.assertIn("No generation has ended", self.text("#front"))
        self.gate.unlink()
        self.assert_done(self.finish(process))

    def test_a_restart(self):
        process, folder = self.hold("launch", "-n", 1)
        send(self.processes(RANK), signal.SIGKILL)
        self.gate.unlink()
        self.assert_done(self.finish(process))
        self.open(folder)
        self.assertIn("restarted 1 time.", self.text("#failures p"))
        summary = json.loads((folder / "summary.json").read_text())
        seconds = summary["seconds"] + summary["earlier_seconds"]
        self.assertEqual(float(self.facts()["Time"].removesuffix(" s")), float(f"{seconds:.3g}"))
        self.assertEqual(
            self.text("#failures pre"), (folder / "logs/launch.log").read_text().strip()
        )

    def test_failures_are_counted_by_cause(self):
        study = {"problem.command": script("fickle.py"), "variables.x[3]": "real 0 1"}
        study |= {f"objectives.{name}": "minimize" for name in "abc"}
        study |= {"algorithm.population": 20, "stop.generations": 8}
        faults = {"FICKLE_NOTES": str(self.scratch), "FICKLE_FAULTS": "crash nan"}
        run = self.optimise(study, env=faults)
        self.open(run.folder)
        causes = Counter(row["cause"] for row in rows_of(run.folder / "failures.csv"))
        self.assertEqual(set(causes), {"crash", "nan"})
        self.assertEqual({row[1]: int(row[0]) for row in self.rows("#failures")}, causes)
        heights = self.numbers("#failures-plot .failures", "height")
        self.assertAlmostEqual(
            sum(heights) / -self.axis("#failures-plot", "y").slope, causes.total()
        )
        self.assert_fits()


if __name__ == "__main__":
    unittest.main()
