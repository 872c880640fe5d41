"""A run is a pure function of its resolved study."""

import unittest

from support import RESULTS, CommandTest, beam, built_in

SEVEN_ISLANDS = {"islands.count": 7, "islands.interval": 3, "islands.migrants": 2}
# 2,345 is 33 generations of 70, three more islands and half of the fourth.
CUT_BUDGET = {"stop.evaluations": 2345}
WITHOUT_AVX2 = {"GLIBC_TUNABLES": "glibc.cpu.hwcaps=-AVX2,-FMA,-FMA4"}


class SameBytes(CommandTest):
    def compare_ranks(self, study, rank_counts=(2, 3, 7)):
        alone = self.optimise(study)
        self.assertTrue(alone.table("front.csv"))
        for ranks in rank_counts:
            with self.subTest(ranks=ranks):
                spread = self.optimise(study, ranks=ranks)
                self.assertEqual(spread.summary["ranks"], ranks)
                self.assert_same_results(alone, spread)
        return alone

    def compare_everywhere(self, study):
        alone = self.compare_ranks(study, (2, 3, 7, 16))
        portable = self.optimise(study | {"run.simd": "portable"})
        old_processor = self.optimise(study, env=WITHOUT_AVX2)
        self.assertEqual(portable.summary["simd"], "portable")
        self.assert_same_results(alone, portable)
        self.assert_same_results(alone, old_processor)

    def test_problem_with_trigonometry(self):
        self.compare_everywhere(built_in("dtlz2") | SEVEN_ISLANDS | CUT_BUDGET)

    def test_constrained_problem(self):
        self.compare_everywhere(built_in("tnk") | SEVEN_ISLANDS | CUT_BUDGET)

    def test_auto(self):
        for problem, algorithms in (("dtlz2", "auto"), ("osy", "auto+nsga2")):
            larger = {"algorithm.name": algorithms, "algorithm.population": 26}
            self.compare_everywhere(built_in(problem) | SEVEN_ISLANDS | CUT_BUDGET | larger)

    def test_command_with_random_delays(self):
        self.compare_everywhere(beam("dawdle") | SEVEN_ISLANDS | {"stop.evaluations": 875})

    def test_stagnation(self):
        stop = {"stop.stagnation": 3, "stop.tolerance": 0.02}
        for study in (built_in("zdt3"), beam("dawdle")):
            run = self.compare_ranks(study | SEVEN_ISLANDS | stop)
            self.assertEqual(run.summary["stop_reason"], "stagnation")

    def test_delays_and_directions(self):
        study = built_in("zdt3") | SEVEN_ISLANDS | CUT_BUDGET
        populations = {self.optimise(study).text("population.csv")}
        changes = [
            {"islands.delay": 0, "islands.interval": 1},
            {"islands.delay": 25},
            {"islands.delay": 1000},
            {"islands.directed": "yes"},
        ]
        for change in changes:
            with self.subTest(change):
                populations.add(self.compare_ranks(study | change, (3, 7)).text("population.csv"))
        self.assertEqual(len(populations), len(changes) + 1, "a key had no effect")

    def test_resolved_study_repeats_the_run(self):
        for study in (built_in("osy"), beam()):
            flags = ("--set", "islands.count=ranks", "--set", "run.seed=18446744073709551615")
            first = self.optimise(study | {"stop.evaluations": 777}, *flags, ranks=3)
            again = self.optimise(first.folder / "study.ini", ranks=2)
            self.assertEqual(again.summary["islands"], 3)
            self.assert_same_results(first, again)
            self.assertEqual(first.text("study.ini"), again.text("study.ini"))

    def test_another_seed_differs(self):
        study = built_in("zdt1") | {"stop.generations": 20}
        runs = [self.optimise(study | {"run.seed": seed}) for seed in (1, 2, 2**32 + 1)]
        for name in RESULTS:
            self.assertEqual(len({run.text(name) for run in runs}), len(runs), name)

    def test_islands_start_from_different_designs(self):
        run = self.optimise(built_in("zdt1") | SEVEN_ISLANDS | {"stop.generations": 1}, ranks=2)
        self.assertEqual(len({row["x1"] for row in run.table("population.csv")}), 70)

    def test_larger_budget_carries_on_from_the_smaller(self):
        for study in (built_in("zdt1"), beam()):
            smaller = self.optimise(study | SEVEN_ISLANDS | {"stop.evaluations": 523}, ranks=3)
            larger = self.optimise(study | SEVEN_ISLANDS | {"stop.evaluations": 900})
            lines = larger.text("evaluations.csv").splitlines()
            self.assertEqual(smaller.text("evaluations.csv").splitlines(), lines[: 1 + 523])
            history = smaller.table("history.csv")[:-1]
            self.assertEqual(history, larger.table("history.csv")[: len(history)])


if __name__ == "__main__":
    unittest.main()
