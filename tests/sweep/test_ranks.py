"""A sweep on several ranks: the same values, help for the last cells, and deaths."""

import os
import signal
import unittest

from launching import resuming_command, starts
from support import FAILED, MPIEXEC, POLYDEME
from sweeping import SMALL, SweepTest

TWENTY = {"algorithm.name": "nsga2, smsemoa, moead, nsga2+gde3", "run.seed": "90..94"}


def ranks_that_worked(cell):
    return sum(share["evaluations"] > 0 for share in cell.summary["rank_shares"])


class Ranks(SweepTest):
    def test_twenty_cells_are_the_same_on_one_rank_on_five_and_after_kills(self):
        grid = self.write_grid(self.noting_study(), TWENTY)
        expected = self.sweep(grid, out="one").values()
        asked = self.take_questions()
        self.assertEqual(self.sweep(grid, out="five", ranks=5).values(), expected)
        self.assertEqual(self.take_questions(), asked)

        # The first strikes before there is a reference point.
        faults = [
            "rank=1 at=evaluation call=2",
            "rank=0 at=output call=3",
            "rank=3 at=evaluation call=60",
            "rank=any at=recovery call=4",
        ]
        faults = ";".join(f"{fault} attempt={attempt}" for attempt, fault in enumerate(faults))
        killed = self.into(
            "killed", self.launch(grid, "-n5", "--out=killed", env={"POLYDEME_FAULTS": faults})
        )
        self.assert_done(killed)
        self.assertEqual(starts(killed), 5)
        self.assertEqual(killed.values(), expected)
        self.assertLessEqual((self.take_questions() - asked).total(), 4 * 5)
        self.assertIn("restarting", killed.text("logs/launch.log"))

    def test_a_built_in_problems_islands_are_spread_over_the_spare_ranks(self):
        study = SMALL | {"problem.name": "tnk", "islands.count": 4, "stop.generations": 30}
        grid = self.write_grid(study, {"algorithm.name": "nsga2, nsga2+gde3"})
        sweep = self.sweep(grid, ranks=5)
        self.assertEqual(sweep.cells()[0].summary["ranks"], 2)
        self.assertEqual(sweep.values(), self.sweep(grid, out="one").values())

    def test_a_long_built_in_cell_moves_to_the_ranks_that_come_free(self):
        study = SMALL | {"islands.count": 2, "output.reference": "2 9", "output.history": 10**6}
        grid = self.write_grid(study, {"stop.generations": "1e9, 1"})
        process = self.start("sweep", grid, "--out=out", ranks=2)
        self.await_file("out/cells/stop.generations=1e9/logs/rank-1.log")
        process.send_signal(signal.SIGTERM)
        moved = self.into("out", self.finish(process)).cells()[0]
        self.assertEqual((moved.summary["ranks"], moved.summary["starts"]), (2, 2))
        generations = moved.summary["generations"]
        plain = self.optimise(study | {"stop.generations": generations})
        self.assertEqual(moved.text("population.csv"), plain.text("population.csv"))

    def test_ranks_that_come_free_join_a_cell_that_is_under_way(self):
        study = self.noting_study() | {"output.reference": "2 -1"}
        grid = self.write_grid(study, {"variables.y": "real 5 9, real 0 1, real 1 2, real 2 3"})
        self.gate.touch()
        process = self.start("sweep", grid, "--out=out", ranks=4)
        self.await_file("gate.*", 4)
        self.gate.unlink()
        sweep = self.into("out", self.finish(process))
        self.assert_done(sweep)
        self.assertEqual(ranks_that_worked(sweep.cells()[0]), 4)
        self.assertEqual(sweep.cells()[0].summary["starts"], 1)
        self.assertEqual(self.take_questions().total(), 4 * 48)
        self.assertEqual([*sweep.folder.glob("cells/*/journal/rank-*")], [])
        self.assertEqual(sweep.values(), self.sweep(grid, out="one").values())

    def test_a_cell_that_only_time_ends_keeps_one_rank(self):
        study = self.noting_study() | {"stop.generations": "none", "stop.seconds": 0.1}
        sweep = self.sweep(self.write_grid(study, {"run.seed": "1..2"}), ranks=3)
        self.assertEqual([cell.summary["ranks"] for cell in sweep.cells()], [1, 1])

    def test_a_rank_on_a_disk_of_its_own_only_helps(self):
        grid = self.write_grid(self.noting_study(), {"run.seed": "1..4"})
        (self.scratch / "far").mkdir()
        words = [POLYDEME, "sweep", grid, "--out=out"]
        outcome = self.polydeme(
            "-n", 1, *words, ":", "-n", 2, "-wdir", self.scratch / "far", *words, program=MPIEXEC
        )
        sweep = self.into("out", outcome)
        self.assert_done(sweep)
        self.assertEqual({cell.summary["ranks"] for cell in sweep.cells()}, {3})
        self.assertEqual(
            {path.suffix for path in (self.scratch / "far").rglob("*") if path.is_file()}, {".log"}
        )
        self.assertEqual(sweep.values(), self.sweep(grid, out="one").values())

    def test_a_guest_that_cannot_evaluate_fails_only_its_cell(self):
        (self.scratch / "empty").mkdir()
        study = self.noting_study() | {"problem.command": "sh slow.sh"}
        (self.scratch / "slow.sh").write_text(
            'while read -r line; do sleep 0.02; echo "$line"; done'
        )
        first = self.write_grid(study, {}, "first.ini")
        words = [POLYDEME, "sweep", first, self.write_grid(SMALL, {}), "--out=out"]
        lost = ["-wdir", self.scratch / "empty", "-env", "PATH", self.scratch / "empty"]
        sweep = self.into(
            "out", self.polydeme("-n", 1, *words, ":", "-n", 2, *lost, *words, program=MPIEXEC)
        )
        self.assertEqual((sweep.code, sweep.column("status")), (FAILED, ["failed", "finished"]))
        self.assertIn("on rank", sweep.results[0]["error"])

    def test_a_library_with_a_last_check_and_designs_that_crash(self):
        study = self.noting_study() | {
            "problem.library": os.environ["FRAGILE_MODEL"],
            "noise.check": 2,
        }
        del study["problem.command"]
        grid = self.write_grid(
            study, {"problem.argument": "sleep 0.001, crash 0.9", "run.seed": "1..3"}
        )
        expected = self.sweep(grid, "--set=problem.isolate=yes", out="isolated")
        self.assertNotEqual(expected.column("failed_evaluations")[3:], ["0"] * 3)
        crashing = {"ASAN_OPTIONS": "handle_segv=0"}
        sweep = self.into("out", self.launch(grid, "-n4", "--out=out", env=crashing))
        self.assert_done(sweep)
        self.assertEqual(starts(sweep), 2)
        self.assertEqual(sweep.values(), expected.values())
        self.assertEqual(
            [cell.text("check.csv") for cell in sweep.cells()],
            [cell.text("check.csv") for cell in expected.cells()],
        )

    def test_launch_stages_several_studies_and_says_how_to_carry_on(self):
        (self.scratch / "model").mkdir()
        study = self.noting_study()
        (self.scratch / "noting.sh").rename(self.scratch / "model/noting.sh")
        grids = [
            self.write_grid(study | {"variables.y": bounds}, {}, f"model/{name}.ini")
            for name, bounds in (("low", "real 0 1"), ("high", "real 5 9"))
        ]
        process = self.start_held("sweep", *grids, "--hostfile=hosts", "--stage=model")
        process.send_signal(signal.SIGTERM)
        stopped = self.finish(process)
        self.gate.unlink()
        sweep = self.into("runs/low-sweep", self.polydeme(*resuming_command(stopped)))
        self.assert_done(sweep)
        self.assertEqual([*self.scratch.rglob("*.asked")], [])
        self.assertEqual(sweep.values(), self.sweep(*grids).values())


if __name__ == "__main__":
    unittest.main()
