"""The page of a sweep, and users' texts in any page."""

import csv
import json
import math
import signal
import statistics
import unittest
from xml.etree import ElementTree

from browser import PageTest, number_in
from support import echo
from sweeping import SMALL

MARKUP = "</script><b>"


class Sweeps(PageTest):
    def test_its_boxes_bands_and_fronts(self):
        study = SMALL | {"output.history": 1, "output.reference": "2 9"}
        grid = {"algorithm.name": "nsga2, gde3", "run.seed": "1..5"}
        sweep = self.sweep(self.write_grid(study, grid))
        self.open(sweep.folder)
        self.assertEqual(self.texts("svg .heading"), ["algorithm.name:"] * 3)
        boxes, bands, fronts = (f"#problem-1-{name}" for name in ("boxes", "convergence", "fronts"))
        across = self.axis(f"{boxes}-plot", "x")
        medians = []
        for i, cells in enumerate((sweep.cells()[:5], sweep.cells()[5:])):
            histories = [cell.table("history.csv") for cell in cells]
            steps = [
                (
                    rows[0]["evaluations"],
                    statistics.quantiles([row["hypervolume"] for row in rows], method="inclusive"),
                )
                for rows in zip(*histories, strict=True)
            ]
            x, _, width, _ = self.boxes(".box rect")[i]
            box = [x, self.numbers(".box .median", "x1")[i], x + width]
            self.assert_at([box], [list(map(across, steps[-1][1]))])
            lower, middle, upper = (
                self.scatter(f"{bands}-plot", [(n, values[q]) for n, values in steps])
                for q in range(3)
            )
            self.assert_at(self.outlines(".curve")[i], middle)
            self.assert_at(self.outlines(".band")[i], upper + lower[::-1])
            median = sorted(cells, key=lambda cell: cell.summary["hypervolume"])[2]
            medians += [(row["f1"], row["f2"]) for row in median.table("front.csv")]
        self.assert_at(self.places(".layer.front path"), self.scatter(f"{fronts}-plot", medians))
        self.assert_fits()

    def test_its_table_is_comparison_csv(self):
        grid = {"algorithm.name": "nsga2, gde3, moead", "run.seed": "1..6"}
        sweep = self.sweep(self.write_grid(SMALL | {"stop.generations": 40}, grid))
        self.open(sweep.folder)
        self.assertEqual(self.texts(".comparison th")[0], "algorithm.name")
        shown = {name: cells for name, *cells in self.rows(".comparison")}
        text = self.save("#problem-1", "Save as CSV", "problem-1-comparison.csv")
        saved = {row.pop("setting"): row for row in csv.DictReader(text.splitlines())}
        digits = {"median": 6, "lower_quartile": 6, "upper_quartile": 6}
        digits |= {"p": 2, "p_holm": 2, "effect_size": 2, "seeds": 9}
        self.assertTrue(any(row["p"] != row["p_holm"] for row in sweep.comparison))
        for row in sweep.comparison:
            verdict, *numbers, _ = shown.pop(row["algorithm.name"])
            copy = saved.pop(f"algorithm.name = {row['algorithm.name']}")
            self.assertEqual([verdict, copy.pop("verdict")], [row["verdict"]] * 2)
            for name, value in copy.items():
                self.assertEqual(value and float(value), row[name] and float(row[name]), name)
            for text, name in zip(numbers, digits, strict=True):
                if row[name]:
                    error = 0.51 * 10 ** (1 - digits[name])
                    self.assertTrue(math.isclose(number_in(text), float(row[name]), rel_tol=error))
        self.assertEqual((shown, saved), ({}, {}))

    def test_small_differences_and_infeasible_seeds_show(self):
        study = {"problem.command": "cat", "variables.x": "real 1000 1000.001"}
        study |= {"variables.y": "real 0 1", "objectives.cost": "minimize"}
        study |= {"constraints.load": "at least 0.9", "stop.generations": 1}
        grid = {"algorithm.population": "4, 40", "run.seed": "1..6"}
        sweep = self.sweep(self.write_grid(study, grid))
        self.open(sweep.folder)
        infeasible = sweep.column("best")[:6].count("")
        self.assertIn(f"4 ({infeasible} of 6 infeasible)", self.texts("#problem-1-boxes-plot text"))
        median, lower, upper = map(number_in, self.rows(".comparison")[0][2:5])
        self.assertTrue(lower < median < upper < 1000.001, (lower, median, upper))
        self.assertNotIn("reference point", self.text("#problem-1 > p"))
        self.assert_fits()

    def test_a_sweep_under_way_and_then_stopped(self):
        study = self.noting_study()
        grid = {"variables.y": "real 0 1, real 5 9", "run.seed": "1, 2"}
        self.gate.touch()
        process = self.start("sweep", self.write_grid(study, grid), "--out", "out")
        self.await_gate()
        self.open(self.scratch / "out")
        self.assertIn("This sweep is under way", self.text("header .notice"))
        process.send_signal(signal.SIGTERM)
        self.finish(process)
        self.open(self.scratch / "out")
        self.assertIn("was stopped early", self.text("header .notice"))
        self.assertEqual(self.facts()["Cells finished"], "2")
        self.assertEqual(len(self.boxes(".box rect")), 1)
        self.assert_fits()

    def test_a_failed_cell_is_listed_with_its_error(self):
        study = echo() | {"stop.generations": 9}
        sweep = self.try_sweep(self.write_grid(study, {"problem.command": "cat, exit 3"}))
        self.open(sweep.folder)
        [(cell, error)] = self.rows("#failures")
        self.assertEqual(cell, sweep.column("folder")[1])
        self.assertIn("exit", error)
        self.assert_fits()

    def assert_stays_text(self, *selectors):
        self.assertEqual(self.texts("b"), [])
        self.assertEqual(len(self.texts("script")), 3)
        for selector in selectors:
            self.assertIn(MARKUP, self.text(selector))

    def test_a_settings_name_stays_text(self):
        (self.scratch / "a<").mkdir()
        (self.scratch / f"a{MARKUP}.edges").write_text("2\n0 1\n")
        grid = {"islands.topology": f"ring, a{MARKUP}.edges", "run.seed": "1, 2"}
        files = [self.write_grid(SMALL, grid, name) for name in ("=1+1.ini", "b.ini")]
        sweep = self.sweep(*files)
        self.open(sweep.folder)
        self.assert_stays_text(".comparison", "#problem-1-boxes-plot svg")
        svg = self.save("#problem-1-boxes-plot", "Save as SVG", "problem-1-boxes.svg")
        self.assertIn(MARKUP, "".join(ElementTree.fromstring(svg).itertext()))
        saved = self.save("#problem-1", "Save as CSV", "problem-1-comparison.csv")
        names = [row["setting"] for row in csv.DictReader(saved.splitlines())]
        self.assertIn(f"study = =1+1, islands.topology = a{MARKUP}.edges", names)
        self.assertEqual(sweep.column("study")[0], "'=1+1")

    def test_a_column_that_the_user_has_added_stays_text(self):
        run = self.optimise(SMALL)
        header, *lines = run.text("front.csv").splitlines()
        texts = ["=1+1", "+1+1", "-1+1", "@A1", MARKUP, "-1e-3"]
        rows = [",".join([header, *texts]), *(",".join([line, *texts]) for line in lines)]
        (run.folder / "front.csv").write_text("\n".join(rows))
        self.open(run.folder)
        self.assert_stays_text(".other td:first-child", ".other td:nth-child(2)")
        saved = self.save("#front", self.text("#front .save"), "front-selection.csv")
        guarded = ["'=1+1", "'+1+1", "'-1+1", "'@A1", MARKUP, "-1e-3"]
        self.assertEqual(
            [row[-6:] for row in csv.reader(saved.splitlines())], [guarded] * len(rows)
        )

    def test_a_command_its_errors_and_a_task_stay_text(self):
        fails_once = f"mkdir failed || exec cat; echo '=1+1 {MARKUP}' >&2; exit 3"
        self.open(self.optimise(echo(fails_once)).folder)
        self.assert_stays_text("#study pre", "#failures table")
        self.assertEqual(self.rows("#failures")[0][-1], f"=1+1 {MARKUP}")

        times = {
            "cpudata": {"nb_p": [1], MARKUP: [2], "<!--": [1]},
            "meta": {"n": 2, "m": 1, "k": 0},
        }
        (self.scratch / "tasks.json").write_text(json.dumps(times))
        study = {"problem.name": "scheduling", "problem.instance": "tasks.json"}
        self.open(self.optimise(study | {"stop.generations": 1}).folder)
        self.assert_stays_text(".bars text")


if __name__ == "__main__":
    unittest.main()
