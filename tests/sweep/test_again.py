"""Running a sweep again: what it adds, what it keeps and what it refuses."""

import json
import shutil
import signal
import unittest
from pathlib import Path

from launching import STOPPED
from resuming import contents
from support import BAD_INPUT, FAILED
from sweeping import SMALL, SweepTest

STORED = Path(__file__).resolve().parents[1] / "data/sweep"


class Again(SweepTest):
    def test_seeds_values_keys_and_studies_are_added_and_nothing_is_repeated(self):
        study = self.noting_study()
        first = self.sweep(self.write_grid(study, {"run.seed": "2..3"}))
        reference = first.column("reference")[0]
        self.assertEqual(self.take_questions().total(), 2 * 48)
        other = self.write_grid(study | {"islands.topology": "none"}, {}, "other.ini")
        for swept, more, cells in (
            ({"run.seed": "2..3"}, [], 0),
            ({"run.seed": "4"}, [], 1),
            ({"run.seed": "1..4"}, [], 1),
            ({"algorithm.name": "gde3, auto", "run.seed": "1..4"}, [], 4),
            ({"run.seed": "1..4", "algorithm.name": "AUTO, gde3"}, [other], 1),
        ):
            with self.subTest(swept):
                sweep = self.sweep(self.write_grid(study, swept), *more)
                self.assertEqual(self.take_questions().total(), cells * 48)
                self.assertEqual({*sweep.column("reference")}, {reference})
        self.assertEqual(len([*(sweep.folder / "cells").iterdir()]), 9)
        self.assertEqual({cell.summary["starts"] for cell in sweep.cells()}, {1})
        self.assertIn(
            "has finished 9 of the cells", self.try_sweep("study.ini", other, "--dry-run").stdout
        )

    def test_a_raised_limit_takes_each_cell_further(self):
        grid = self.write_grid(self.noting_study(), {"run.seed": "1..2"})
        self.sweep(grid, "--set=stop.generations=2")
        sweep = self.sweep(grid)
        self.assertEqual(self.take_questions().total(), 2 * 48)
        self.assertEqual(sweep.values(), self.sweep(grid, out="fresh").values())

    def test_a_key_is_added_while_a_limit_is_raised(self):
        study = self.noting_study() | {"output.reference": "2 -1"}
        self.sweep(self.write_grid(study, {"run.seed": "1..2"}), "--set=stop.generations=2")
        grid = self.write_grid(study, {"algorithm.name": "gde3, auto", "run.seed": "1..2"})
        self.assertIn("at most 144 evaluations", self.try_sweep(grid, "--dry-run").stdout)
        sweep = self.sweep(grid)
        self.assertEqual(self.take_questions().total(), 4 * 48)
        self.assertEqual(sweep.values(), self.sweep(grid, out="fresh").values())

    def test_a_limit_that_has_left_the_grid_keeps_its_run(self):
        self.sweep(self.write_grid(SMALL, {"stop.generations": "2, 3"}))
        before = contents(self.scratch / "out/cells/stop.generations=3")
        sweep = self.sweep(self.write_grid(SMALL, {"stop.generations": "2, 4"}))
        self.assertIn("1 is outside this grid", sweep.stderr)
        self.assertEqual(contents(self.scratch / "out/cells/stop.generations=3"), before)

    def test_the_starts_of_a_cell_share_its_time(self):
        study = self.noting_study() | {"stop.seconds": 1000, "islands.count": 1}
        del study["stop.generations"]
        grid = self.write_grid(study, {"run.seed": "1"})
        [cell] = self.sweep(grid, "--set=stop.seconds=0.05").cells()
        spent = cell.summary | {"seconds": 1000.5}
        (cell.folder / "summary.json").write_text(json.dumps(spent))
        self.assert_error(self.try_sweep(grid, "--set=stop.seconds=0.01"), BAD_INPUT, "1000.5 s")
        sweep = self.sweep(grid)
        self.assertEqual(cell.summary["earlier_seconds"], 1000.5)
        self.assertGreaterEqual(float(sweep.column("seconds")[0]), 1000.5)

    def test_cells_of_another_simulator_are_noted(self):
        swept = {"variables.y": "real 5 9, real 0 1", "run.seed": "1"}
        grid = self.write_grid(self.noting_study(), swept)
        self.gate.touch()
        process = self.start("sweep", grid, "--out=out")
        self.await_gate()
        with open(self.scratch / "noting.sh", "a") as script:
            script.write("# changed\n")
        self.gate.unlink()
        during = self.into("out", self.finish(process))
        self.assertIn("ran after the simulator was edited", during.stderr)
        note = "1 of the 2 finished cells ran with another simulator"
        for sweep, other in ((during, 1), (self.sweep(grid), 0)):
            self.assertIn(note, sweep.stdout)
            self.assertIn(
                f"has changed. The first is {sweep.column('folder')[other]}", sweep.stdout
            )

    def test_another_study_in_the_folder_is_refused_and_nothing_changes(self):
        grid = self.write_grid(self.noting_study(), {"run.seed": "1..2"})
        before = contents(self.sweep(grid).folder)
        for setting, cause in (
            ("algorithm.population=8", "algorithm.population cannot change from 6 to 8"),
            ("stop.generations=3", "has had 48 evaluations"),
            ("output.reference=3 -3", "the sweep's would be 3 -3"),
        ):
            self.assert_error(
                self.try_sweep(grid, "--set", setting), BAD_INPUT, "cells/run.seed=1", cause
            )
        with open(self.scratch / "noting.sh", "a") as script:
            script.write("# changed\n")
        more = "--set=sweep.run.seed=1..3"
        self.assert_error(
            self.try_sweep(grid, more), BAD_INPUT, "noting.sh has changed", "--accept-changes"
        )
        self.assertEqual(contents(self.scratch / "out"), before)
        self.sweep(grid, more, "--accept-changes")
        self.assert_error(self.polydeme("resume", "out"), BAD_INPUT, "holds a sweep")
        self.assert_error(self.try_sweep(grid, out="out/cells/run.seed=1"), BAD_INPUT, "not empty")

    def test_without_a_name_the_folder_is_the_same_each_time(self):
        grid = self.write_grid(SMALL, {"run.seed": "1..2"})
        self.assert_done(self.polydeme("sweep", grid, ranks=2))
        self.assertIn("all of them before this start", self.polydeme("sweep", grid).stdout)
        self.assertEqual([path.name for path in (self.scratch / "runs").iterdir()], ["study-sweep"])

    def test_a_failed_cell_is_recorded_and_tried_again(self):
        """It is the first, which would have chosen the reference point."""
        study = self.noting_study() | {"problem.command": "sh picky.sh", "stop.generations": 6}
        (self.scratch / "picky.sh").write_text(
            "while read -r x y; do\n"
            'case $y in [5-9]*) [ -e mended ] || y=nan ;; esac; echo "$x $y"; done'
        )
        grid = self.write_grid(study, {"variables.y": "real 5 9, real 1 2", "run.seed": "1"})
        sweep = self.try_sweep(grid, ranks=3)
        self.assertEqual(sweep.code, FAILED)
        self.assertIn("1 of 2 cells failed", sweep.stderr)
        self.assertEqual(sweep.column("status"), ["failed", "finished"])
        self.assertEqual(
            (sweep.results[0]["hypervolume"], sweep.manifest["status"]), ("", "failed")
        )
        self.assertIn("nan", sweep.results[0]["error"])
        self.assertEqual(
            [row["verdict"] for row in sweep.comparison], ["no results", "best median"]
        )
        (self.scratch / "mended").touch()
        first, second = self.sweep(grid).cells()
        self.assertEqual(first.summary["reference"], second.summary["reference"])
        self.assertEqual((first.summary["failed_evaluations"], second.summary["starts"]), (0, 1))

    def test_a_cell_that_keeps_killing_the_job_lets_the_others_go_first(self):
        study = SMALL | {"output.reference": "2 9"}
        grid = self.write_grid(study, {"stop.generations": "100, 1, 2"})
        for finished in (0, 0, 0, 2):
            self.try_sweep(grid, env={"POLYDEME_FAULTS": "at=evaluation call=50"})
            self.assertEqual(len([*self.scratch.glob("out/cells/*/summary.json")]), finished)

    def test_a_signal_stops_it_and_a_second_job_is_kept_out(self):
        swept = {"variables.y": "real 0 1, real 5 9", "run.seed": "1..2"}
        grid = self.write_grid(self.noting_study(), swept)
        expected = self.sweep(grid, out="expected").values()
        asked = self.take_questions()
        self.gate.touch()
        process = self.start("sweep", grid, "--out=out")
        self.await_gate()
        self.assert_error(self.try_sweep(grid), BAD_INPUT, "another job is using out")
        process.send_signal(signal.SIGTERM)
        stopped = self.into("out", self.finish(process))
        self.assertEqual(stopped.code, STOPPED)
        self.assertRegex(stopped.stderr, r"2 of 4 cells done  1 running  [\d.]+ s left")
        self.assertEqual(stopped.column("status"), ["finished", "finished", "stopped", "waiting"])
        self.gate.unlink()
        self.assertEqual(self.sweep(grid).values(), expected)
        self.assertEqual(self.take_questions(), asked)

    def test_a_stored_sweep_is_carried_on(self):
        shutil.copytree(STORED, self.scratch / "out")
        grid = self.write_grid(SMALL | {"algorithm.name": "nsga2"}, {"run.seed": "1..2"})
        sweep = self.sweep(grid)
        self.assertIn("1 of them before this start", sweep.stdout)
        self.assertEqual(sweep.values(), self.sweep(grid, out="fresh").values())
        (sweep.folder / "sweep.json").write_text('{"format": 2}')
        self.assert_error(self.try_sweep(grid), BAD_INPUT, "sweep.json", "later release")


if __name__ == "__main__":
    unittest.main()
