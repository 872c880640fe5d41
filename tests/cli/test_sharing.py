"""Every rank evaluates for any island, and the run says where the time went."""

import re
import unittest

from support import CommandTest, beam, built_in, echo

ACTIVITIES = ("evaluating", "breeding", "communicating", "waiting")


def after(condition):
    """An evaluator that holds its first answer until a shell condition is true."""
    return f"read x; touch $$.began; until {condition}; do sleep 0.02; done; echo $x; cat"


class Sharing(CommandTest):
    def test_one_island_has_sixteen_ranks_evaluate_at_once(self):
        study = echo(after("[ $(ls *.began | wc -l) = 16 ]")) | {"algorithm.population": 16}
        run = self.optimise(study, ranks=16)
        self.assertNotIn("note", run.stderr.replace("note: the ranks have been idle", ""))
        self.assert_same_results(run, self.optimise(study | {"problem.command": "cat"}))

    def test_host_that_is_stuck_in_an_evaluation_starves_nobody(self):
        # The evaluator's parent is its rank, which has that rank's log open.
        is_host = "ls -l /proc/$PPID/fd | grep -q rank-0.log"
        stuck = after("[ $(cat *.answers /dev/null | wc -l) = 39 ]")
        command = f"if {is_host}; then {stuck}; else tee $$.answers; fi"
        study = echo(command) | {"algorithm.population": 40, "stop.generations": 1}
        shares = self.optimise(study, ranks=4).summary["rank_shares"]
        self.assertEqual(shares[0]["evaluations"], 1)

    def test_each_design_is_paid_for_once(self):
        study = beam("record", "dawdle") | {"islands.count": 3, "stop.evaluations": 1001}
        run = self.optimise(study, ranks=8)
        files = list(self.scratch.glob("*.asked"))
        asked = [
            tuple(map(float, line.split()))
            for path in files
            for line in path.read_text().splitlines()
        ]
        recorded = [(r["width"], r["depth1"], r["depth2"]) for r in run.table("evaluations.csv")]
        self.assertEqual(len(files), 8)
        self.assertEqual(sorted(asked), sorted(recorded))
        self.assertEqual(len(asked), 1001)

    def test_failure_keeps_the_evaluations_of_all_ranks(self):
        study = echo("sed -u 12q; read x; exit 1") | {"stop.failure_share": 0.01}
        study |= {"algorithm.population": 30, "islands.count": 2}
        run = self.attempt(study, ranks=7)
        whole = self.optimise(study | {"problem.command": "cat"}).table("evaluations.csv")
        rows = run.table("evaluations.csv")
        self.assertEqual(run.summary["status"], "failed")
        self.assertEqual(len(rows), run.summary["evaluations"])
        self.assertEqual(len({row["evaluation"] for row in rows}), len(rows))
        # An island may breed on before the stop reaches it, and a failure changes its children.
        last = min(row["generation"] for row in rows if row["cost"] is None)
        rows = [row for row in rows if row["cost"] is not None]
        self.assertEqual([(r["cost"], r["gain"]) for r in rows], [(r["x1"], r["x2"]) for r in rows])
        rows = [row for row in rows if row["generation"] <= last]
        self.assertGreaterEqual(len(rows), 12)
        self.assertEqual(rows, [whole[n - 1] for n in sorted({int(r["evaluation"]) for r in rows})])

    def test_built_in_problem_stays_at_home(self):
        study = built_in("zdt1") | {"islands.count": 2, "stop.generations": 20}
        shares = self.optimise(study, ranks=4).summary["rank_shares"]
        self.assertEqual([rank["islands"] for rank in shares], [1, 0, 1, 0])
        self.assertEqual([rank["evaluations"] for rank in shares], [200, 0, 200, 0])
        self.assertEqual([rank["evaluating"] > 0 for rank in shares], [True, False, True, False])

    def test_duplicates_are_bred_again_unless_that_is_turned_off(self):
        def repeats(study):
            rows = self.optimise(study).table("evaluations.csv")
            designs = [(row["generation"], row["x1"], row["x2"]) for row in rows]
            best = min((row for row in rows if row["generation"] == 1), key=lambda r: r["cost"])
            # No design beats the best in one objective, so it is still a member in generation 2.
            return len(designs) - len(set(designs)) + designs.count((2, best["x1"], best["x2"]))

        study = echo() | {"stop.generations": 40, "algorithm.mutation_rate": 0.2}
        self.assertEqual(repeats(study), 0)
        self.assertGreater(repeats(study | {"algorithm.rebreed": "no"}), 0)

    def test_time_of_each_rank_adds_up_and_is_shown(self):
        study = echo("while read x; do sleep 0.02; echo $x; done") | {"algorithm.population": 12}
        run = self.optimise(study, ranks=3)
        summary = run.summary
        shares = summary["rank_shares"]
        self.assertEqual([rank["rank"] for rank in shares], [0, 1, 2])
        self.assertEqual(sum(rank["evaluations"] for rank in shares), 60)
        self.assertGreaterEqual(summary["rank_seconds"]["evaluating"], 60 * 0.02)
        self.assertEqual([rank["breeding"] > 0 for rank in shares], [True, False, False])
        for rank in shares:
            self.assertAlmostEqual(sum(rank[activity] for activity in ACTIVITIES), 1)
            self.assertGreater(rank["communicating"], 0)
            line = re.search(rf"^ +rank {rank['rank']} (.*)$", run.stdout, re.MULTILINE)
            shown = [float(word.rstrip("%")) for word in line[1].split()]
            expected = [100 * rank[activity] for activity in ACTIVITIES] + [rank["evaluations"]]
            for number, value in zip(shown, expected, strict=True):
                self.assertAlmostEqual(number, value, delta=0.051)


if __name__ == "__main__":
    unittest.main()
