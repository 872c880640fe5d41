"""cmoea and mapelites with a command: their tables, their summaries and what they refuse."""

import unittest

from archives import ArchiveTest
from resuming import ISLANDS
from simulating import rows
from support import BAD_INPUT, comes_true, echo, script

# With cat, the results are the variables.
COMMON = {"problem.command": "cat", "algorithm.population": 10, "stop.generations": 12}
CELLS = COMMON | {
    "algorithm.name": "mapelites",
    "variables.x[5]": "real -1 1",
    "objectives.gain": "maximize",
    "constraints.load": "at most 0.5",
    "behaviours.height": "grid 0 1 4",
    "behaviours.colour": "real",
    "behaviours.width": "grid -1 1 5",
}
BINS = COMMON | {
    "algorithm.name": "cmoea",
    "variables.x[5]": "real -0.2 1",
    "objectives.walk": "maximize",
    "objectives.turn": "maximize",
    "objectives.jump": "maximize",
    "objectives.wires": "minimize",
    "behaviours.height": "real",
    "algorithm.auxiliaries": 1,
    "algorithm.bin_size": 3,
}


def without(study, *prefixes):
    return {key: value for key, value in study.items() if not key.startswith(prefixes)}


class Tables(ArchiveTest):
    def test_elites_are_the_best_of_all_islands(self):
        for sense, reference in (("maximize", 0), ("minimize", 0.25), ("minimize", "auto")):
            with self.subTest(sense=sense, reference=reference):
                study = CELLS | ISLANDS | {"objectives.gain": sense, "output.reference": reference}
                run = self.optimise(study, ranks=2)
                self.assert_archive(study, run)
                elites = len(rows(run, "archive.csv"))
                self.assertIn(f"{elites * 5}% of the grid, with {elites} elites", run.stdout)
                self.assertIn(f"QD score     {run.summary['qd_score']:.7g}", run.stdout)
                self.assertIn("start with archive.csv", run.stdout)

    def test_a_study_that_does_not_suit_its_simulator_gets_a_note(self):
        refreshing = {"noise.refresh": 4, "noise.seeds": "none"}
        for study, note in (
            (CELLS | {"behaviours.height": "grid 100 200 4"}, "every elite's height lies outside"),
            (CELLS | refreshing, "the last generation, 12, is one of noise.refresh"),
            (BINS | {"variables.x[5]": "real -2 -1"}, "algorithm.combination = mean"),
        ):
            self.assertIn(note, self.optimise(study).stderr)
        for study in (CELLS, BINS):
            self.assertNotIn("note:", self.optimise(study).stderr)

    def test_the_last_check_takes_the_archive(self):
        for study, name in ((CELLS, "archive.csv"), (BINS, "bins.csv")):
            run = self.optimise(study | {"noise.check": 2, "noise.seeds": "none"}, ranks=2)
            expected = [row | {"feasible": "1", "check_failures": "0"} for row in rows(run, name)]
            self.assertGreater(len(expected), 5)
            self.assertEqual(rows(run, "check.csv"), expected)

    def test_mapelites_mixes_with_another_algorithm(self):
        study = CELLS | ISLANDS | {"algorithm.name": "nsga2+mapelites"}
        self.assert_archive(study, self.optimise(study), "population.csv")

    def test_each_bin_has_the_best_that_was_ever_evaluated(self):
        for keys in (
            {},
            {"algorithm.combination": "mean", "objectives.turn": "minimize"},
            {"algorithm.bins": 6, "algorithm.bin_redraw": 0.5, "islands.count": 4},
            {"algorithm.bin_size": 1, "islands.count": 9},
        ):
            with self.subTest(keys):
                run = self.optimise(BINS | keys)
                self.assert_archive(BINS | keys, run)
                self.assertIn(f"performance  {run.summary['performance']:.6g}", run.stdout)
                self.assertIn("start with bins.csv", run.stdout)

    def test_without_a_feasible_design_the_tables_are_empty(self):
        impossible = {"constraints.load": "at most -2"}
        run = self.optimise(CELLS | impossible)
        self.assertEqual(rows(run, "archive.csv"), [])
        self.assertEqual((run.summary["coverage"], run.summary["qd_score"]), (0, 0))
        run = self.optimise(without(BINS, "behaviours") | impossible)
        self.assertEqual((rows(run, "bins.csv"), run.summary["performance"]), ([], None))

    def test_mapelites_has_no_members_while_all_evaluations_fail(self):
        self.write("fail", "#!/bin/sh\nwhile read -r _; do echo nan 0 0 0 0; done\n")
        keys = {"problem.command": "./fail", "stop.failure_share": "none", "stop.generations": 5}
        run = self.optimise(CELLS | ISLANDS | keys)
        self.assertEqual(rows(run, "population.csv") + rows(run, "archive.csv"), [])
        self.assertEqual({row["least_violation"] for row in rows(run, "history.csv")}, {""})
        self.assertIn("no evaluation has given a result", run.stdout)
        self.assert_done(self.resume(run, {"stop.generations": 7}))

    def test_a_stopped_run_has_the_archive_so_far(self):
        """Nothing but the front stands for the three results of the second generation."""
        study = echo(script("faulty.py", "hang", 13)) | {"algorithm.name": "cmoea"}
        study |= {"algorithm.combination": "mean", "algorithm.bin_size": 2}
        job = self.start("run", self.write_study(study), "--out", "run")
        self.assertTrue(comes_true((self.scratch / "hanging").exists))
        job.terminate()
        run = self.finish(job)
        run.folder = self.scratch / "run"
        self.assertEqual((run.summary["status"], run.summary["evaluations"]), ("stopped", 13))
        self.assert_archive(study, run)
        self.assert_ends_as(self.optimise(study | {"problem.command": "cat"}), self.resume(run))

    def test_an_earlier_archive_never_lies_beside_a_later_front(self):
        for study, name in ((CELLS, "archive.csv"), (BINS, "bins.csv")):
            first = self.optimise(study | {"stop.generations": 1})
            whole = self.optimise(study)
            self.assertNotEqual(first.text("front.csv"), whole.text("front.csv"))
            gaps = 0
            for call in range(1, 8):
                faults = {"POLYDEME_FAULTS": f"rank=0 at=output call={call}"}
                run = self.resume(self.copy_of(first), {"stop.generations": 12}, env=faults)
                origin = whole if run.text("front.csv") == whole.text("front.csv") else first
                if name in run.files():
                    self.assertEqual(run.text(name), origin.text(name))
                else:
                    gaps += origin is whole
            self.assertGreater(gaps, 0)


class Refusals(ArchiveTest):
    def test_each_names_its_remedy(self):
        many = without(BINS, "objectives", "algorithm.aux")
        wide = {"variables.y[2000]": "real 0 1"}
        for study, remedy in (
            (CELLS | {"objectives.cost": "minimize"}, "takes one objective"),
            (without(CELLS, "behaviours.height", "behaviours.width"), "needs a grid"),
            (CELLS | {"behaviours.more[40]": "grid 0 1 1000"}, "at most 1000000 cells"),
            (CELLS | wide | {"behaviours.more": "grid 0 1 50000"}, "500 million"),
            (BINS | {"algorithm.auxiliaries": 4}, "lower algorithm.auxiliaries"),
            (BINS | {"algorithm.auxiliaries": 0}, "algorithm.combination = mean"),
            (BINS | {"algorithm.bins": 3}, "raise algorithm.bins"),
            (many | {"objectives.maze[17]": "maximize"}, "set algorithm.bins to a number"),
            (without(BINS, "behaviours") | {"algorithm.distance": "l2"}, "[behaviours]"),
            (BINS | {"algorithm.population": 5000, "islands.count": 4}, "20000 rivals"),
            (BINS | wide | {"algorithm.bins": 10**5}, "500 million"),
            (BINS | {"algorithm.name": "cmoea+nsga2", "islands.count": 2}, "no other algorithm"),
            (BINS | {"islands.count": 2, "islands.mode": "async"}, "islands.mode = sync"),
        ):
            with self.subTest(remedy):
                self.assert_error(self.attempt(study), BAD_INPUT, "study.ini:", remedy)


if __name__ == "__main__":
    unittest.main()
