"""The hexapod's studies, against a second implementation of its kinematics."""

import math
import os
import subprocess
import sys
import unittest
from pathlib import Path

from support import BAD_INPUT, EXAMPLES, POLYDEME, CommandTest

BUILT = Path(os.environ["BUILT_EXAMPLES"]) / "hexapod"
SCORES = ["forward", "back", "left", "right", "turn_left", "turn_right"]
HIPS = [math.radians(30 + 60 * leg) for leg in range(6)]
TRIPOD = [8 / 3, 4 / math.sqrt(3), 4]


def layer(inputs, weights):
    sums = [sum(x * w for x, w in zip(inputs, weights[i::12], strict=True)) for i in range(12)]
    return [x * (27 + x * x) / (27 + 9 * x * x) if abs(x) < 3 else x / abs(x) for x in sums]


def motion_of(weights, command):
    def pose(step):
        clock = [math.sin(step * math.pi / 4), math.cos(step * math.pi / 4)]
        return layer(layer([c == command for c in range(6)] + clock, weights[:96]), weights[96:])

    motion = [0, 0, 0]
    for step in range(8):
        before, after = pose(step - 1), pose(step)
        down = [leg for leg in range(6) if after[6 + leg] < 0]
        if len(down) >= 3 and len({math.sin(HIPS[leg]) > 0 for leg in down}) == 2:
            for leg in down:
                tangent = [-math.sin(HIPS[leg]), math.cos(HIPS[leg]), 1]
                for axis in range(3):
                    motion[axis] -= (after[leg] - before[leg]) * tangent[axis] / len(down)
    return [moved / full for moved, full in zip(motion, TRIPOD, strict=True)]


def results_of(row):
    weights = [row[f"weight{i + 1}"] for i in range(240)]
    results = {}
    for command, name in enumerate(SCORES):
        motion = motion_of(weights, command)
        results |= {f"motion{3 * command + axis + 1}": motion[axis] for axis in range(3)}
        wanted = motion.pop(command // 2) * (-1) ** command
        results[name] = min(1, max(0, wanted - sum(map(abs, motion)) / 2))
    return results | {"product": math.prod(results[name] for name in SCORES)}


def best_mean(outcome):
    rows = outcome.table("population.csv")
    return max(math.prod(row[name] for name in SCORES) for row in rows) ** (1 / 6)


class Hexapod(CommandTest):
    def test_every_study_reports_what_the_kinematics_give(self):
        widths = {"cmoea": 6, "cmoea_diversity": 24, "nsga2": 6, "nsga2_product": 7, "product": 1}
        self.assertCountEqual(widths, [path.stem for path in EXAMPLES.glob("hexapod/*.ini")])
        for study, width in widths.items():
            with self.subTest(study=study):
                outcome = self.optimise(BUILT / f"{study}.ini", "--set=stop.evaluations=1000")
                for row in outcome.table("population.csv")[::25]:
                    expected = results_of(row)
                    names = expected.keys() & row.keys()
                    self.assertEqual(len(names), width)
                    for name in names:
                        self.assertAlmostEqual(row[name], expected[name], msg=name)

    def test_cmoea_learns_all_six_commands_and_beats_nsga2(self):
        cmoea, nsga2 = (self.optimise(BUILT / f"{name}.ini") for name in ["cmoea", "nsga2"])
        self.assertGreater(best_mean(cmoea), max(0.3, best_mean(nsga2)))
        self.assertAlmostEqual(cmoea.summary["performance"], best_mean(cmoea))

    def test_the_sloped_product_counts_the_scores_of_zero(self):
        settings = ["--set=problem.argument=sloped", "--set=stop.evaluations=10000"]
        rows = self.optimise(BUILT / "product.ini", *settings).table("population.csv")[::50]
        self.assertGreater(rows[0]["product"], 0)
        settings[1] = "--set=stop.generations=1"
        rows += self.optimise(BUILT / "product.ini", *settings).table("population.csv")[::50]
        for row in rows:
            expected = results_of(row)
            zeros = sum(expected[name] == 0 for name in SCORES)
            self.assertAlmostEqual(row["product"], expected["product"] - zeros)

    def test_a_study_of_another_shape_is_refused(self):
        outcome = self.attempt(BUILT / "product.ini", "--set=objectives.grace=maximize")
        self.assert_error(outcome, BAD_INPUT, "its six scores, their product, or all seven")

    def test_the_benchmark_fails_when_no_gait_obeys_every_command(self):
        command = [sys.executable, EXAMPLES.parent / "benchmarks/hexapod.py", "--seeds=2"]
        command += ["--build", Path(POLYDEME).parent, "--evaluations=5"]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 1)
        self.assertIn("CMOEA over NSGA-II: nan", done.stdout, done.stderr)
        self.assertEqual(done.stdout.count("| 0.000 | 0.000 to 0.000 |"), 9)


if __name__ == "__main__":
    unittest.main(verbosity=2)
