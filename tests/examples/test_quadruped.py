"""The MuJoCo example: its runs, its replay, and a simulator that goes wrong."""

import csv
import math
import os
import shutil
import unittest
from pathlib import Path
from xml.etree import ElementTree

from resuming import KILLED, ResumeTest, settings
from support import BAD_INPUT, FAILED

BUILT = os.environ.get("QUADRUPED")
SVG = "{http://www.w3.org/2000/svg}"

# So short a run reaches no great speed.
BRIEF = {
    "stop.evaluations": 120,
    "constraints.speed": "at least 0",
    "checkpoint.generations": 2,
}


def rows_of(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


class Quadruped(ResumeTest):
    def setUp(self):
        self.require(BUILT, "MuJoCo")
        super().setUp()
        for name in ("libquadruped.so", "quadruped.ini", "quadruped.xml"):
            shutil.copy(Path(BUILT, name), self.scratch)

    def tearDown(self):
        self.assertEqual(list(self.scratch.rglob("MUJOCO_LOG.TXT")), [])

    def edit(self, name, old, new):
        path = self.scratch / name
        self.assertIn(old, path.read_text())
        path.write_text(path.read_text().replace(old, new))

    def replay(self, run, *row, picture="gait.svg"):
        return self.polydeme(run.folder / "front.csv", picture, *row, program=Path(BUILT, "replay"))

    def test_a_killed_run_and_an_embedded_one_end_like_an_undisturbed_one(self):
        expected = self.optimise("quadruped.ini", *settings(BRIEF))
        self.assertTrue(expected.table("front.csv"))
        shares = [row["upright"] for row in expected.table("evaluations.csv")]
        self.assertTrue(min(shares) < max(shares) == 1, "some fall, and some do not")

        faults = {"POLYDEME_FAULTS": "rank=1 at=evaluation call=15"}
        killed = self.attempt("quadruped.ini", *settings(BRIEF), ranks=3, env=faults)
        self.assertIn(killed.code, KILLED, killed.stderr)
        self.assert_ends_as(expected, self.resume(killed, ranks=2))

        self.edit("quadruped.ini", "evaluations = 3000", "evaluations = 120")
        self.edit("quadruped.ini", "speed = at least 0.4", "speed = at least 0")
        embedded = self.polydeme("quadruped.ini", "own", ranks=2, program=Path(BUILT, "embedded"))
        embedded.folder = self.scratch / "own"
        self.assert_done(embedded)
        self.assert_same_results(expected, embedded)
        self.assert_done(self.replay(embedded))

    def test_replay_draws_a_true_score_and_refuses_a_false_one(self):
        run = self.optimise("quadruped.ini", *settings(BRIEF))
        front = run.table("front.csv")
        self.assertGreater(len(front), 1)
        distances = [row["distance"] for row in front]
        for row, distance in (([], max(distances)), ([len(front)], distances[-1])):
            self.assert_done(self.replay(run, *row))
            self.check_picture(self.scratch / "gait.svg", distance)

        for row in (0, len(front) + 1, "1st"):
            refused = self.replay(run, row, picture="none.svg")
            self.assertEqual(refused.code, BAD_INPUT)
            self.assertIn(f"no row {row}", refused.stderr)
        self.assertIn("cannot write", self.replay(run, picture="nowhere/gait.svg").stderr)

        written = rows_of(run.folder / "front.csv")[0]["distance"]
        self.edit(run.folder / "front.csv", written, repr(math.nextafter(float(written), 9)))
        refused = self.replay(run, 1, picture="none.svg")
        self.assertEqual(refused.code, FAILED)
        self.assertRegex(refused.stderr, "distance was .* in the run, and is .* now")
        self.assertFalse((self.scratch / "none.svg").exists())

    def check_picture(self, path, distance):
        self.assertLess(path.stat().st_size, 150_000)
        picture = ElementTree.parse(path).getroot()
        self.assertIn(f"{distance:.2f} m in 4 s", picture.findtext(SVG + "title"))
        moving = picture.findall(f".//{SVG}path[{SVG}animate]")
        self.assertTrue(moving)
        for shape in moving:
            frames = shape[0].get("values").split(";")
            self.assertIn(shape.get("d"), frames)
            self.assertGreater(len(set(frames)), 1)
        floor = picture.find(f".//{SVG}animateTransform[@type='translate']")
        centimetres = -float(floor.get("values").split(";")[-1].split()[0])
        self.assertAlmostEqual(centimetres / 100, distance, delta=0.05)

    def expect_only_failures(self, cause):
        changes = BRIEF | {"stop.evaluations": 20, "stop.failure_share": "none"}
        run = self.attempt("quadruped.ini", *settings(changes))
        failures = rows_of(run.folder / "failures.csv")
        self.assertEqual(len(failures), 20, run.stderr)
        for failure in failures:
            self.assertRegex(failure["detail"], "MuJoCo: .*" + cause)
        self.assertEqual({row["distance"] for row in rows_of(run.folder / "evaluations.csv")}, {""})
        self.assertNotIn("WARNING", run.stdout)

    def test_a_diverging_simulation_gives_no_result(self):
        self.edit("quadruped.xml", 'kp="4" forcelimited="true"', 'kp="1e13" forcelimited="false"')
        self.expect_only_failures("unstable")

    def test_a_fatal_error_fails_only_its_evaluation(self):
        self.edit("quadruped.xml", "<size ", '<size nstack="500" ')
        self.expect_only_failures("Stack overflow")

    def test_a_missing_robot_is_named(self):
        run = self.attempt("quadruped.ini", "--set=problem.argument=absent.xml", ranks=2)
        self.assert_error(run, BAD_INPUT, "cannot load the robot", "absent.xml")

    def test_a_study_that_does_not_fit_the_robot_is_refused(self):
        self.edit("quadruped.ini", "phase[8]", "phase[7]")
        self.assert_error(self.attempt("quadruped.ini"), BAD_INPUT, "8 servos needs 25 variables")


if __name__ == "__main__":
    unittest.main(verbosity=2)
