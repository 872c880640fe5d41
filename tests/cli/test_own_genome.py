"""The contract of test_contract.py, for a genome of the user's own: evaluators/words.c."""

import os
import unittest

import oracle
from archives import ArchiveTest, declared, scores_of
from resuming import ISLANDS
from simulating import ids, rows
from support import BAD_INPUT

BUDGET = 600
WORDS = {
    "problem.library": os.path.abspath(os.environ["WORDS_MODEL"]),
    "variables.word": "genome 24",
    "objectives.first": "maximize",
    "constraints.load": "at most 1",
    "behaviours.length": "grid 0 24 12",
    "behaviours.vowels": "grid 0 8 4",
    "algorithm.population": 7,
    "stop.evaluations": BUDGET,
    "checkpoint.generations": 2,
}
THREE = WORDS | {"objectives.second": "maximize", "objectives.third": "maximize"}
CMOEA = THREE | {"algorithm.name": "cmoea", "algorithm.bin_size": 3}
STUDIES = {
    "nsga2": THREE | ISLANDS | {"algorithm.name": "nsga2"},
    "cmoea": CMOEA,
    "cmoea on islands": CMOEA | {"islands.count": 3},
    "mapelites": WORDS | ISLANDS | {"algorithm.name": "mapelites", "islands.emigrants": "random"},
}


def word_of(row):
    return bytes.fromhex(row["word"].removeprefix("0x"))


def results(word, objectives):
    if sum(place * letter for place, letter in enumerate(word, 1)) % 12 == 0:
        return []
    scores = [word[k::3].count(b"abc"[k]) for k in range(objectives)]
    return [*scores, word.count(b"d"), len(word), word.count(b"a")]


class OwnGenome(ArchiveTest):
    def assert_rows_are_true(self, study, run):
        objectives = declared(study, "objectives")
        for name in ("evaluations.csv", "population.csv", "front.csv"):
            for row in rows(run, name):
                given = [int(row[k]) for k in (*objectives, "load", "length", "vowels") if row[k]]
                self.assertEqual(given, results(word_of(row), len(objectives)))

    def assert_front_is_that_of_the_members(self, study, run):
        points = {
            word_of(row): tuple(-score for score in scores_of(study, row).values())
            for row in rows(run, "population.csv")
            if row["feasible"] == "1"
        }
        best = [
            w for w, p in points.items() if not any(oracle.dominates(q, p) for q in points.values())
        ]
        self.assertCountEqual(map(word_of, rows(run, "front.csv")), best)

    def assert_contract(self, study):
        run = self.optimise(study)
        evaluations = rows(run, "evaluations.csv")
        self.assertEqual(ids(run, "evaluations.csv"), set(range(1, BUDGET + 1)))
        self.assert_rows_are_true(study, run)
        self.assert_front_is_that_of_the_members(study, run)
        failed = {int(row["evaluation"]) for row in evaluations if not row["load"]}
        self.assertTrue(failed)
        self.assertEqual(ids(run, "failures.csv"), failed)
        # None begins with more than six letters.
        self.assertGreater(max(len(word_of(row)) for row in rows(run, "front.csv")), 6)
        if study["algorithm.name"] != "nsga2":
            self.assert_archive(study, run)
        if study["algorithm.name"] != "cmoea":
            self.assertIn("1", {row["survived"] for row in rows(run, "migrations.csv")})

        # Killed on two ranks, cut short by a budget on one, and finished on four.
        short = study | {"stop.evaluations": 400}
        broken = self.die(short, "rank=any at=evaluation call=120", ranks=2)
        self.assert_done(self.resume(broken))
        self.assert_ends_as(run, self.resume(broken, {"stop.evaluations": BUDGET}, ranks=4))

    def test_each_algorithm(self):
        for name, study in STUDIES.items():
            with self.subTest(name):
                self.assert_contract(study)

    def test_members_that_are_evaluated_again_keep_their_archive(self):
        for name in ("cmoea", "cmoea on islands", "mapelites"):
            with self.subTest(name):
                study = STUDIES[name] | {"noise.refresh": 3}
                run = self.optimise(study)
                self.assert_archive(study, run, "population.csv")
                self.assert_ends_as(run, self.optimise(study, ranks=2))

    def test_a_megabyte_travels_each_way_up_to_the_last_generation(self):
        """As migrants from each algorithm, and as the offspring that cmoea gathers."""
        mixture = "auto+nsga2+nsga3+moead+smsemoa+gde3+mapelites"
        for name, islands in ((mixture, 7), ("cmoea", 2)):
            with self.subTest(name):
                study = WORDS | {"algorithm.name": name, "islands.count": islands}
                study |= {"variables.word": "genome 500000", "algorithm.population": 2}
                study |= {"islands.interval": 1, "islands.migrants": 2, "islands.delay": 0}
                study |= {"stop.evaluations": 6 * islands, "checkpoint.generations": "none"}
                run = self.optimise(study | {"algorithm.bin_size": 2}, "--quiet", ranks=2)
                # MPI would complain here of messages that were never received.
                self.assertEqual([x for x in run.stderr.splitlines() if "note:" not in x], [])
                self.assertEqual(run.summary["evaluations"], 6 * islands)
                self.assert_rows_are_true(study, run)

    def test_cmoea_asks_the_model_for_distances(self):
        spoilt = CMOEA | {"problem.argument": "negative"}
        self.assert_error(self.attempt(spoilt), BAD_INPUT, "distance function", "negative")
        by_l1 = self.optimise(spoilt | {"algorithm.distance": "l1"})
        self.assertNotEqual(
            by_l1.text("population.csv"), self.optimise(CMOEA).text("population.csv")
        )


if __name__ == "__main__":
    unittest.main()
