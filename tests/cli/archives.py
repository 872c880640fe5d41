"""Checks archive.csv and bins.csv against their definitions, from a study's keys."""

import math
from fractions import Fraction

from simulating import SimulatorTest, rows

BOOKKEEPING = ("evaluation", "generation", "island", "feasible")
NICHES = ("cell_index", "bin_index", "bin_subtasks", "bin_performance")


def declared(study, section):
    prefix = section + "."
    return {key[len(prefix) :]: text for key, text in study.items() if key.startswith(prefix)}


def scores_of(study, row):
    """Higher is better."""
    senses = declared(study, "objectives").items()
    return {name: float(row[name]) * (1 if "max" in sense else -1) for name, sense in senses}


def design_of(row):
    return {name: cell for name, cell in row.items() if name not in BOOKKEEPING + NICHES}


def axes_of(study):
    words = {name: text.split() for name, text in declared(study, "behaviours").items()}
    return {name: [*map(int, numbers)] for name, (_, *numbers) in words.items() if numbers}


def cell_of(study, row):
    cell = 0
    for name, (lower, upper, cells) in axes_of(study).items():
        place = math.floor((Fraction(float(row[name])) - lower) / (upper - lower) * cells)
        cell = cell * cells + min(max(place, 0), cells - 1)
    return cell


def subsets_of(study):
    names = list(declared(study, "objectives"))
    names = names[: len(names) - study.get("algorithm.auxiliaries", 0)]
    if "algorithm.bins" in study:
        return [names, *([name] for name in names)]
    bins = range(2 ** len(names) - 1)
    return [[name for j, name in enumerate(names) if not b >> j & 1] for b in bins]


def performance(study, subset, row):
    scores = [scores_of(study, row)[name] for name in subset]
    if study.get("algorithm.combination") == "mean":
        return sum(scores) / len(scores)
    return math.prod(max(score, 0) for score in scores) ** (1 / len(scores))


class ArchiveTest(SimulatorTest):
    def assert_archive(self, study, run, source="evaluations.csv"):
        """No feasible row of `source` is better than the archive's, which are among them."""
        feasible = [row for row in rows(run, source) if row["feasible"] == "1"]
        self.assertTrue(feasible)
        has_bins = study["algorithm.name"] == "cmoea"
        table = rows(run, "bins.csv" if has_bins else "archive.csv")
        designs = [design_of(row) for row in feasible]
        for row in table:
            self.assertIn(design_of(row), designs)
        (self.assert_bins if has_bins else self.assert_cells)(study, run, table, feasible)

    def assert_bins(self, study, run, table, feasible):
        subsets = subsets_of(study)
        self.assertEqual([row["bin_subtasks"].split() for row in table], subsets)
        for index, (row, subset) in enumerate(zip(table, subsets, strict=True)):
            self.assertEqual(int(row["bin_index"]), index)
            best = max(performance(study, subset, other) for other in feasible)
            self.assertAlmostEqual(performance(study, subset, row), best, 9)
            self.assertAlmostEqual(float(row["bin_performance"]), best, 9)
        self.assertEqual(run.summary["performance"], float(table[0]["bin_performance"]))
        self.assertEqual((run.summary["coverage"], run.summary["qd_score"]), (None, None))

    def assert_cells(self, study, run, table, feasible):
        (name,) = declared(study, "objectives")
        best = {}
        for row in feasible:
            cell = cell_of(study, row)
            best[cell] = max(best.get(cell, -math.inf), scores_of(study, row)[name])
        found = [(int(row["cell_index"]), scores_of(study, row)[name]) for row in table]
        self.assertEqual(found, sorted(best.items()))
        self.assertEqual([cell_of(study, row) for row in table], sorted(best))
        cells = math.prod(axis[2] for axis in axes_of(study).values())
        self.assertEqual(run.summary["coverage"], len(best) / cells)
        baseline = scores_of(study, {name: run.summary["reference"][0]})[name]
        gains = sum(max(score - baseline, 0) for score in best.values())
        self.assertAlmostEqual(run.summary["qd_score"], gains, 9)
        self.assertIsNone(run.summary["performance"])
