"""Under islands.mode = async no two runs agree, but each one's files agree with each other."""

import unittest
from collections import Counter

import oracle
from support import CommandTest, beam, built_in, echo

ASYNC = {
    "islands.mode": "async",
    "islands.count": 5,
    "islands.interval": 1,
    "islands.migrants": 2,
    "islands.queue": 1,
    "output.migrations": "yes",
}


class Async(CommandTest):
    def run_and_cross_check(self, study, ranks):
        run = self.optimise(ASYNC | study, "--quiet", ranks=ranks)
        # MPI would complain here of messages that were never received.
        self.assertNotRegex(run.stderr + run.stdout, "UCX|WARN")
        rows = run.table("evaluations.csv")
        history = run.table("history.csv")
        self.assertEqual(len({row["evaluation"] for row in rows}), len(rows))
        self.assertEqual(run.summary["evaluations"], len(rows))
        self.assertEqual(history[-1]["evaluations"], len(rows))
        self.assertEqual(history[-1]["front_size"], len(run.table("front.csv")))
        generations = [row["generation"] for row in history]
        self.assertEqual(generations, sorted(set(generations)))
        self.assertTrue(all(row["evaluations"] >= 50 * row["generation"] for row in history[:-1]))
        members = set(map(oracle.design_of, run.table("population.csv")))
        self.assertLessEqual(members, set(map(oracle.design_of, rows)))
        return run

    def test_budget_is_exact(self):
        for study, budget in ((built_in("zdt1"), 20003), (beam("dawdle"), 1234), (beam(), 7)):
            for ranks in (1, 3, 8):
                with self.subTest(budget=budget, ranks=ranks):
                    run = self.run_and_cross_check(study | {"stop.evaluations": budget}, ranks)
                    numbers = sorted(row["evaluation"] for row in run.table("evaluations.csv"))
                    self.assertEqual(numbers, list(range(1, budget + 1)))

    def test_other_limits_leave_no_evaluation_uncounted(self):
        limits = {
            "seconds": {"stop.seconds": 0.1},
            "stagnation": {"stop.stagnation": 3, "stop.tolerance": 0.2},
        }
        # Wide designs keep the table short: a built-in problem makes millions in a second.
        for study in (built_in("dtlz2") | {"problem.variables": 100}, beam("dawdle")):
            for reason, limit in limits.items():
                with self.subTest(reason):
                    run = self.run_and_cross_check(study | limit, 4)
                    self.assertEqual(run.summary["stop_reason"], reason)

    def test_no_more_than_a_queue_arrives_at_once(self):
        study = beam("dawdle") | {"stop.generations": 40, "islands.queue": 2}
        # On one rank the islands take turns, so every link is sure to be used again and again.
        for ranks in (3, 1):
            passages = self.run_and_cross_check(study, ranks).table("migrations.csv")
            arrivals = Counter((row["arrival"], row["from"], row["to"]) for row in passages)
            self.assertLessEqual(max(arrivals.values()), 2 * 2)
        uses = Counter((source, target) for _, source, target in arrivals)
        self.assertEqual(len(uses), 10)
        self.assertGreater(min(uses.values()), 10)
        self.assertTrue(any(row["survived"] for row in passages))

    def test_time_limit_holds_while_one_island_is_stuck(self):
        stuck = "if mkdir first; then sleep 3; fi; while read x; do sleep 0.01; echo $x; done"
        study = echo(stuck) | {"stop.seconds": 0.5, "stop.generations": "none"}
        run = self.run_and_cross_check(study, 2)
        # Half a second of 10 ms each, the generations under way, and the stuck island's.
        self.assertLessEqual(run.summary["evaluations"], 50 + 5 * 10 + 10)
        self.assertEqual(run.summary["generations"], 1)


if __name__ == "__main__":
    unittest.main()
