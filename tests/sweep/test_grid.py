"""What [sweep] may say, what is refused, and what cells are called."""

import json
import unittest

from support import BAD_INPUT, EXAMPLES, echo
from sweeping import SMALL, SweepTest


class Grid(SweepTest):
    def listed(self, *arguments):
        outcome = self.try_sweep(*arguments, "--dry-run")
        self.assert_done(outcome)
        self.assertFalse((self.scratch / "out").exists())
        return [line.split()[2] for line in outcome.stdout.splitlines()[1:-1]]

    def test_lists_and_ranges(self):
        for key, text, values in (
            ("run.seed", "90..92", "90 91 92"),
            (
                "run.seed",
                "7,1 .. 2,,18446744073709551614..18446744073709551615,",
                f"7 1 2 {2**64 - 2} {2**64 - 1}",
            ),
            (
                "algorithm.population",
                "10..35 STEP 10, 1e2 ; a comment, with a comma",
                "10 20 30 1e2",
            ),
            (
                "algorithm.crossover_rate",
                "0.1..0.4 step 0.1, auto# no more",
                "0.1 0.2 0.3 0.4 auto",
            ),
            ("algorithm.name", "\"gde3\",\u00a0'moead'", "gde3 moead"),
        ):
            with self.subTest(text):
                names = self.listed(self.write_grid(SMALL, {key: text}))
                self.assertEqual(names, [f"{key}={value}" for value in values.split()])

    def test_the_last_key_varies_fastest_and_a_flag_overrides(self):
        grid = self.write_grid(SMALL, {"Algorithm . Name": "gde3, moead", "RUN.seed": "1..2"})
        path = self.scratch / grid
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))

        def names(algorithms, seeds):
            return [
                f"algorithm.name={name},run.seed={seed}" for name in algorithms for seed in seeds
            ]

        self.assertEqual(self.listed(grid), names(["gde3", "moead"], [1, 2]))
        self.assertEqual(self.listed(grid, "--set=run.seed=5"), names(["gde3", "moead"], [5]))
        self.assertEqual(
            self.listed(grid, "--set=sweep.algorithm.name=nsga3"), names(["nsga3"], [1, 2])
        )

    def test_a_dry_run_adds_up_the_evaluations_once(self):
        swept = {"islands.count": "1, 100", "stop.generations": "5, none"}
        grid = self.write_grid(SMALL | {"stop.seconds": 9}, swept)
        outcome = self.try_sweep(grid, "--dry-run", ranks=2)
        self.assertEqual(
            outcome.stdout.count("4 cells and 4,040 evaluations in all, besides those of 2 cells"),
            1,
        )

    def test_the_manuals_comparison_is_the_example(self):
        example = EXAMPLES / "truss/compare.ini"
        manual = (EXAMPLES.parent / "docs/sweep.md").read_text()
        self.assertTrue(example.read_text().endswith(manual.split("```")[1].removeprefix("ini")))
        listing = self.try_sweep(example, "--dry-run").stdout
        self.assertIn("120 cells and 240,000 evaluations in all", listing)

    def test_a_wrong_line_is_named_before_anything_runs(self):
        for key, text, cause in (
            ("run.seed", "5..1", "a range rises"),
            ("run.seed", "1-5", "looks like 90..94"),
            ("run.seed", "1...5", "looks like 90..94"),
            ("run.seed", "1 2 3", "commas separate"),
            ("run.seed", "1; 2; 3", "commas separate"),
            ("run.seed", "1000, 1e3", "lists 1e3 twice"),
            ("run.seed", "; none yet", "no value"),
            ("run.seed", "0..18446744073709551615", "100,000"),
            ("stop.evaluations", "1,000", "a comma between digits"),
            ("stop.evaluations", "12,500", "a comma between digits"),
            ("algorithm.name", "nsga2 gde3 nsga2+gde3", "+ joins"),
            ("algorithm.name", '"nsga2, nsga2+gde3"', "+ joins"),
            ("algorithm.mutation_eta", "1,5, 2,5", "a comma between digits"),
            ("algorithm.crossover_rate", "0.1..0.5", "step 0.1"),
            ("algorithm.name", "nsga2 gde3", "+ joins"),
            (
                "algorithm.name",
                "nsga2, gde4",
                "did you mean gde3?\n  in the cell: algorithm.name = gde4",
            ),
            ("algorithm.population", "8, 1", "from 2"),
            ("islands.topology", "ring, gone.edges", "gone.edges"),
            ("islands.count", "2, ranks", "as a number"),
            ("output.reference", "1 1, 2 2", "share one reference point"),
            ("variables.width", "real 0 1", "no such name"),
        ):
            with self.subTest(text):
                outcome = self.try_sweep(self.write_grid(SMALL, {key: text}))
                self.assert_error(outcome, BAD_INPUT, "study.ini:8: " + key, cause)
                self.assertFalse(outcome.folder.exists())

    def test_a_flag_that_lacks_its_sweep_is_named(self):
        grid = self.write_grid(SMALL, {"algorithm.name": "nsga2 + gde3, gde3"})
        for flag in ("algorithm.name=nsga2,gde3", "run.seed=1..8"):
            outcome = self.try_sweep(grid, "--set", flag)
            self.assert_error(outcome, BAD_INPUT, "sweep." + flag.split("=")[0])

    def test_missing_files_of_any_cell_are_named_before_anything_runs(self):
        study = self.noting_study()
        with_inputs = study | {"problem.mode": "loop"}, {"problem.inputs": "noting.sh, gone.dat"}
        del study["problem.command"]
        for own, swept in (with_inputs, (study, {"problem.library": "gone.so"})):
            outcome = self.try_sweep(self.write_grid(own, swept))
            self.assert_error(outcome, BAD_INPUT, "gone.")
            self.assertRegex(outcome.stderr, r"study.ini:\d+: problem.(inputs|library)")
            self.assertFalse(outcome.folder.exists())

    def test_a_grid_is_refused_once_on_any_ranks(self):
        huge = self.write_grid(SMALL, {"run.seed": "1..1000", "islands.interval": "1..101"})
        self.assert_error(
            self.try_sweep(huge, ranks=3), BAD_INPUT, "study.ini:9:", "101000 cells", "100,000"
        )
        self.assert_error(self.try_sweep(self.write_grid(SMALL, {})), BAD_INPUT, "nothing to sweep")
        self.assert_error(self.try_sweep("study.ini", "study.ini"), BAD_INPUT, "named twice")

    def test_topologies_and_mixed_islands_run_as_plain_runs_do(self):
        (self.scratch / "in here").mkdir()
        (self.scratch / "in here/a, b.edges").write_text("0 1\n1 2\n")
        study = SMALL | {"islands.count": 3, "islands.interval": 1, "output.reference": "2 9"}
        swept = {"algorithm.name": "nsga2+gde3", "islands.topology": 'star, "a, b.edges", 0-2'}
        grid = self.write_grid(study, swept, "in here/study.ini")
        sweep = self.sweep(grid)
        self.assertEqual(sweep.column("islands.topology"), ["star", "a, b.edges", "0-2"])
        self.assertEqual(
            [*sweep.results[0]][:6], [*swept, "hypervolume", "evaluations", "seconds", "status"]
        )
        for row, cell in zip(sweep.results, sweep.cells()):
            plain = self.optimise(grid, *(f"--set={key}={row[key]}" for key in swept))
            self.assertIn("[sweep] is left aside", plain.stderr)
            for name in ("study.ini", "population.csv", "history.csv"):
                self.assertEqual(cell.text(name), plain.text(name))
            self.assertEqual(float(row["hypervolume"]), plain.summary["hypervolume"])

    def test_studies_are_compared_and_each_problem_has_one_reference_point(self):
        first = self.write_grid(SMALL, {"problem.name": "zdt1, dtlz2"}, "first.ini")
        second = self.write_grid(SMALL, {"algorithm.population": "4, 5"}, "=1+1.ini")
        sweep = self.sweep(first, second, "--set=sweep.run.seed=1..2")
        self.assertEqual(sweep.column("study"), ["first"] * 4 + ["'=1+1"] * 4)
        self.assertEqual(sweep.column("algorithm.population"), [*"88884455"])
        self.assertEqual([row["problem"] for row in sweep.comparison], ["zdt1"] * 3 + ["dtlz2"])
        for row, cell in zip(sweep.results, sweep.cells()):
            pilot = sweep.cells()[sweep.column("problem").index(row["problem"])]
            self.assertEqual(cell.summary["reference"], pilot.summary["reference"])
            self.assertEqual(json.loads(row["reference"]), pilot.summary["reference"])
        self.assertIn("from the reference point", sweep.stdout)
        self.assertNotRegex(sweep.text("comparison.csv") + sweep.text("pairs.csv"), '(?m)(^|,)"?=')
        self.write_grid(SMALL | {"output.reference": "1 2"}, {}, first)
        self.write_grid(SMALL | {"output.reference": "1 3"}, {}, second)
        self.assert_error(
            self.try_sweep(first, second, out="new"),
            BAD_INPUT,
            "=1+1.ini:8:",
            "an earlier study has 1 2",
        )

    def test_any_text_gives_a_folder_of_its_own_inside_the_sweep(self):
        texts = [
            "../../x",
            "../../y",
            "a/b",
            "a_b",
            "</script><b>",
            "\u00e4" * 300,
            "\u00e4" * 301,
            "x.",
        ]
        commands = [f"A='{text}' cat" for text in texts]
        swept = {"problem.command": ", ".join(commands), "objectives.gain": "maximize"}
        sweep = self.sweep(self.write_grid(echo(), swept))
        self.assertEqual(sweep.column("problem.command"), commands)
        folders = [path.name for path in (sweep.folder / "cells").iterdir()]
        self.assertEqual(len(folders), len(texts))
        for name in folders:
            self.assertRegex(name, r"^problem\.command=[\w.,=+-]{1,200}@[0-9a-f]{16}$")
        self.assertEqual(len({*sweep.column("problem")}), len(texts))


if __name__ == "__main__":
    unittest.main()
