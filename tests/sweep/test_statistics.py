"""The comparison of settings, against SciPy and NumPy."""

import itertools
import os
import random
import subprocess
import unittest

import numpy
from scipy.stats import mannwhitneyu
from sweeping import SMALL, SweepTest, rows_of


def holm(values, family):
    ordered = sorted(values)
    return [
        min(1, max((family - i) * p for i, p in enumerate(ordered) if p <= value))
        for value in values
    ]


class Statistics(SweepTest):
    def assert_close(self, found, expected, case):
        numpy.testing.assert_allclose(
            numpy.array(found, float), expected, rtol=1e-11, err_msg=str(case)
        )

    def test_rank_sums_and_quartiles_with_and_without_ties(self):
        draw = random.Random(1)
        sizes = [*itertools.product([1, 2, 3, 5, 8, 9, 31], repeat=2), (4, 150), (200, 300)]
        cases = [([1.0] * 4, [1.0] * 12), ([0.0] * 3, [1.0] * 3)]
        for (ours, theirs), shift, digits in itertools.product(sizes, [0, 1, 9], [0, 12]):
            first = sorted(round(draw.gauss(shift, 1), digits) for _ in range(ours))
            cases.append((first, sorted(round(draw.gauss(0, 1), digits) for _ in range(theirs))))
        text = " ".join(f"{len(s)} {' '.join(map(repr, s))}" for case in cases for s in case)
        lines = subprocess.check_output(os.environ["RANK_SUM"], input=text, text=True).splitlines()
        for (first, second), line in zip(cases, lines, strict=True):
            test = mannwhitneyu(first, second)
            apart = mannwhitneyu(range(len(first)), range(-len(second), 0))
            effect = test.statistic / (len(first) * len(second))
            quartiles = numpy.percentile(first, [25, 50, 75])
            self.assert_close(
                line.split(), [test.pvalue, effect, apart.pvalue, *quartiles], (first, second)
            )

    def check_tables(self, sweep, key, column, sign):
        samples = {}
        for row in sweep.results:
            samples.setdefault(row[key], []).append(float(row[column]))
        pairs = rows_of(sweep.folder / "pairs.csv")
        names = [
            tuple(pair[side].removeprefix(f"{key} = ") for side in ("first", "second"))
            for pair in pairs
        ]
        self.assertCountEqual(
            map(frozenset, names), map(frozenset, itertools.combinations(samples, 2))
        )
        tests = [
            mannwhitneyu(*(sign * numpy.array(samples[name]) for name in pair)) for pair in names
        ]
        adjusted = holm([test.pvalue for test in tests], len(tests))
        expected = {}
        for pair, (first, second), test, p_holm in zip(pairs, names, tests, adjusted):
            effect = test.statistic / (len(samples[first]) * len(samples[second]))
            expected[first, second] = [test.pvalue, p_holm, effect]
            self.assert_close(
                [pair["p"], pair["p_holm"], pair["effect_size"]], expected[first, second], pair
            )
        best = max(samples, key=lambda name: sign * numpy.median(samples[name]))
        for row in sweep.comparison:
            quartiles = [row["lower_quartile"], row["median"], row["upper_quartile"]]
            self.assert_close(quartiles, numpy.percentile(samples[row[key]], [25, 50, 75]), row)
            self.assertRegex(
                sweep.stdout,
                rf"(?m)^  {row[key]} .* {float(row['median']):.6g} .*{row['verdict']}$",
            )
            if row[key] == best:
                self.assertEqual(row["verdict"], "best median")
            else:
                _, p_holm, _ = figures = expected[row[key], best]
                self.assert_close([row["p"], row["p_holm"], row["effect_size"]], figures, row)
                self.assertEqual(
                    row["verdict"], "worse" if p_holm < 0.05 else "no clear difference"
                )
        return {row["verdict"] for row in sweep.comparison}

    def test_the_tables_of_a_sweep(self):
        swept = {"stop.generations": "2, 60, 61, 5", "run.seed": "1..7"}
        sweep = self.sweep(self.write_grid(SMALL, swept))
        verdicts = self.check_tables(sweep, "stop.generations", "hypervolume", 1)
        self.assertEqual(verdicts, {"best median", "worse", "no clear difference"})
        self.assertIn("unequal evaluations, from 16 to 488", sweep.stdout)
        self.assertEqual({row["unequal_evaluations"] for row in sweep.comparison}, {"1"})

    def test_a_lone_objective_is_compared_by_its_value_which_may_tie(self):
        study = SMALL | {
            "problem.name": "onemax",
            "stop.evaluations": 160,
            "stop.generations": "none",
        }
        sweep = self.sweep(
            self.write_grid(
                study, {"algorithm.mutation_rate": "0.5, 0.02, 0.03", "run.seed": "1..9"}
            )
        )
        self.assertLess(len(set(sweep.column("best"))), 20)
        self.assertEqual(
            [float(best) for best in sweep.column("best")],
            [cell.table("front.csv")[0]["f1"] for cell in sweep.cells()],
        )
        self.assertIn("worse", self.check_tables(sweep, "algorithm.mutation_rate", "best", -1))
        self.assertNotIn("unequal", sweep.stdout)

    def test_it_says_what_may_mislead(self):
        study = SMALL | {"output.reference": "0.2 9", "stop.generations": 10}
        swept = {"algorithm.differential_weight": "0.2, 0.5", "run.seed": "1..2"}
        sweep = self.sweep(self.write_grid(study, swept))
        designs = [row for cell in sweep.cells() for row in cell.table("front.csv")]
        beyond = sum(row["f1"] >= 0.2 for row in designs) / len(designs)
        self.assertIn(f"{beyond:.0%} of the fronts' designs lie beyond", sweep.stdout)
        self.assertIn("The settings (0.2) and (0.5) have the very same results", sweep.stdout)

        study = self.noting_study() | {"noise.seeds": "none"}
        sweep = self.sweep(self.write_grid(study, {"noise.repeats": "1, 3"}), out="repeats")
        self.assertIn("called the simulator from 48 to 144 times", sweep.stdout)
        self.assertNotIn("very same", sweep.stdout)

    def test_it_says_how_many_seeds_could_tell(self):
        grid = self.write_grid(SMALL, {"stop.generations": "1, 200, 201"})
        for seeds, verdict in ((4, "too few seeds"), (5, "worse")):
            sweep = self.sweep(grid, f"--set=sweep.run.seed=1..{seeds}")
            self.assertEqual(sweep.comparison[0]["verdict"], verdict)
            self.assertEqual("with fewer than 5 each" in sweep.stdout, seeds == 4)

    def test_among_many_settings_the_correction_still_counts_all_pairs(self):
        study = SMALL | {"stop.generations": 1, "checkpoint.seconds": "none"}
        sweep = self.sweep(self.write_grid(study, {"algorithm.population": "2..102"}))
        pairs = rows_of(sweep.folder / "pairs.csv")
        self.assertEqual((len(pairs), len({pair["second"] for pair in pairs})), (100, 1))
        self.assertIn(
            "among 101 settings, no difference can show with fewer than 14 each", sweep.stdout
        )

    def test_archives_are_compared_by_their_own_measure(self):
        study = {"problem.command": "cat", "variables.x[2]": "real 0 1", "objectives.gain": "max"}
        for algorithm, second, measure in (
            ("mapelites", {"behaviours.b": "grid 0 1 5"}, "qd_score"),
            ("cmoea", {"objectives.more": "max"}, "performance"),
        ):
            change = second | {
                "algorithm.name": algorithm,
                "algorithm.population": 6,
                "stop.generations": 3,
            }
            sweep = self.sweep(self.write_grid(study | change, {"run.seed": "1..3"}), out=algorithm)
            (row,) = sweep.comparison
            self.assertEqual(row["measure"], measure)
            self.assertEqual(
                float(row["median"]),
                numpy.median([cell.summary[measure] for cell in sweep.cells()]),
            )


if __name__ == "__main__":
    unittest.main()
