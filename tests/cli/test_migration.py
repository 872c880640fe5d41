"""Migrants go where and when the study says."""

import unittest

import oracle
from support import CommandTest, beam, built_in

# Children are copies of their parents, so a design can reach another island only by migration.
# With one objective the best design of all is taken up wherever it arrives, and soon copied.
CLONES = {
    "problem.command": "cat",
    "variables.x": "real 0 1",
    "objectives.cost": "minimize",
    "algorithm.name": "nsga2",
    "algorithm.population": 10,
    "algorithm.crossover_rate": 0,
    "algorithm.mutation_rate": 0,
    "islands.count": 5,
    "islands.interval": 4,
    "islands.migrants": 1,
}


class Migration(CommandTest):
    def reach(self, study, generations, ranks=1):
        """The islands that hold the best design, counted along the ring from its home."""
        run = self.optimise(CLONES | study | {"stop.generations": generations}, ranks=ranks)
        best = min(run.table("evaluations.csv"), key=lambda row: row["cost"])
        holders = [row for row in run.table("population.csv") if row["x"] == best["x"]]
        return {(row["island"] - best["island"]) % 5 for row in holders}

    def test_migrants_travel_for_the_stated_generations(self):
        for delay, ranks in ((0, 1), (1, 3), (6, 2)):
            with self.subTest(delay=delay):
                self.assertEqual(self.reach({"islands.delay": delay}, 4 + delay, ranks), {0})
                self.assertEqual(self.reach({"islands.delay": delay}, 5 + delay, ranks), {4, 0, 1})

    def test_directed_ring_passes_them_on_one_way(self):
        study = {"islands.directed": "yes"}
        self.assertEqual(self.reach(study, 9), {0, 1})
        self.assertEqual(self.reach(study, 10, ranks=3), {0, 1, 2})

    def test_islands_can_be_kept_apart(self):
        self.assertEqual(self.reach({}, 20), {0, 1, 2, 3, 4})
        self.assertEqual(self.reach({"islands.topology": "none"}, 20, ranks=2), {0})
        self.assertEqual(self.reach({"islands.migrants": 0}, 20, ranks=2), {0})

    def test_log_shows_what_was_sent_and_what_survived(self):
        study = beam("dawdle") | {
            "islands.count": 4,
            "islands.topology": "star",
            "islands.interval": 2,
            "islands.migrants": 3,
            "islands.replace": "compete",
            "islands.delay": 1,
            "stop.generations": 12,
            "output.migrations": "yes",
        }
        run = self.optimise(study)
        self.assertEqual(
            run.text("migrations.csv"), self.optimise(study, ranks=6).text("migrations.csv")
        )
        rows = run.table("migrations.csv")
        links = [(1, 0), (2, 0), (3, 0), (0, 1), (0, 2), (0, 3)]
        self.assertEqual(
            [(row["generation"], row["arrival"], row["from"], row["to"]) for row in rows],
            [(g, g + 1, a, b) for g in (2, 4, 6, 8, 10) for a, b in links for _ in range(3)],
        )
        evaluated = run.table("evaluations.csv")
        # A run that ends after generation 11 shows the islands just before the last arrivals.
        before = self.optimise(study | {"stop.generations": 11}).table("population.csv")
        held = {(row["island"], oracle.design_of(row)) for row in before}
        in_the_end = {(row["island"], oracle.design_of(row)) for row in run.table("population.csv")}
        for row in rows:
            origin = evaluated[int(row["evaluation"]) - 1]
            self.assertEqual(row["migrant_stiffness"], origin["stiffness"])
            self.assertEqual(row["feasible"], origin["feasible"])
            if row["arrival"] == 11:
                there = (row["to"], oracle.design_of(origin))
                self.assertEqual(row["known"], there in held)
                self.assertGreaterEqual(row["survived"], there in in_the_end)
        self.assertEqual(
            {(row["known"], row["survived"]) for row in rows} - {(1, 0)}, {(0, 0), (0, 1), (1, 1)}
        )

        unlogged = self.optimise(study | {"output.migrations": "no"})
        self.assertNotIn("migrations.csv", unlogged.files())
        self.assert_same_results(run, unlogged)

    def test_failed_run_keeps_its_log(self):
        # One design never comes back, so no mark is ever complete.
        answers = "for i in $(seq 149); do read -r x; echo $x; done; read -r x; exit 1"
        study = CLONES | {
            "problem.command": f"if mkdir first; then sleep 1000; else {answers}; fi",
            "stop.failure_share": 0.01,
            "islands.mode": "async",
            "islands.interval": 1,
            "output.migrations": "yes",
        }
        run = self.attempt(study, ranks=2)
        self.assertEqual(run.summary["status"], "failed")
        self.assertGreaterEqual(run.text("evaluations.csv").count("\n"), 1 + 150)
        self.assertGreater(len({row["to"] for row in run.table("migrations.csv")}), 1)

    def test_each_policy_gives_its_own_result_on_any_ranks(self):
        study = built_in("zdt1") | {
            "islands.count": 3,
            "islands.interval": 2,
            "islands.migrants": 4,
            "stop.generations": 40,
        }
        populations = set()
        for emigrants in ("best", "random", "spread"):
            for replace in ("compete", "worst", "random"):
                chosen = study | {"islands.emigrants": emigrants, "islands.replace": replace}
                run = self.optimise(chosen)
                self.assert_same_results(run, self.optimise(chosen, ranks=2))
                populations.add(run.text("population.csv"))
        self.assertEqual(len(populations), 9)

    def test_a_megabyte_each_way_in_every_generation(self):
        study = built_in("zdt1") | {
            "problem.variables": 2700,
            "algorithm.population": 50,
            "islands.count": 2,
            "islands.interval": 1,
            "islands.migrants": 50,
            "stop.generations": 3,
            "output.evaluations": "no",
        }
        for delay in (0, 1):
            with self.subTest(delay=delay):
                run = self.optimise(study | {"islands.delay": delay}, "--quiet", ranks=2)
                # MPI would complain here of messages that were never received.
                self.assertEqual(run.stderr, "")
                self.assertTrue(run.stdout.splitlines()[-1].startswith("  results"), run.stdout)
                members = [set(), set()]
                for row in run.table("population.csv"):
                    members[int(row["island"])].add(oracle.design_of(row))
                self.assertTrue(members[0] & members[1], "no migrant settled")


if __name__ == "__main__":
    unittest.main()
