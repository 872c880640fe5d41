"""polydeme rank"""

import random
import shutil
import unittest

from support import beam, echo
from tabling import DATA, TableTest, as_csv, ranks_by_definition, rows_of


class Files(TableTest):
    def test_reference_ranks(self):
        for case in rows_of((DATA / "sorting/index.csv").read_text()):
            with self.subTest(case["file"]):
                path = DATA / "sorting" / case["file"]
                names = ",".join(f"f{d + 1}" for d in range(int(case["objectives"])))
                expected = [
                    row | {"earlier_rank": row["rank"]} for row in rows_of(path.read_text())
                ]
                self.assertEqual(
                    rows_of(self.output("rank", path, "--objectives", names)), expected
                )

    def test_dominance_with_a_tie(self):
        self.assertEqual(self.ranks(self.write("1,2,3\n1,2,4\n")), [0, 1])
        self.assertEqual(self.ranks(self.write("1,2,3\n2,2,1\n")), [0, 0])

    def test_random_sets_with_ties(self):
        rng = random.Random(2)
        for dimensions in (1, 2, 3, 4, 5, 9):
            for levels in (3, 1000):
                points = [
                    tuple(float(rng.randrange(levels)) for _ in range(dimensions))
                    for _ in range(rng.randrange(200, 500))
                ]
                with self.subTest(dimensions=dimensions, levels=levels):
                    ranks = self.ranks(self.write(as_csv(points)))
                    self.assertEqual(ranks, ranks_by_definition(points))

    def test_a_million_rows(self):
        side = range(1000)
        path = self.write("".join(f"{a},{b}\n" for a in side for b in side))
        lines = self.output("rank", path).splitlines()
        self.assertTrue(lines[1:] == [f"{a},{b},{a + b}" for a in side for b in side])

    def test_flags_choose_columns_and_senses(self):
        path = self.write("name,total cost,gain\nx,1,1\ny,2,2\nz,2,0\n")
        both = ["--objectives", "Total Cost, gain"]
        self.assertEqual(self.ranks(path, *both), [0, 1, 0])
        self.assertEqual(self.ranks(path, *both, "--maximize", "GAIN"), [0, 0, 1])
        self.assertEqual(self.ranks(path, "--objectives=total cost"), [0, 1, 1])
        self.assertEqual(
            self.output("rank", path, *both, ranks=3), self.output("rank", path, *both)
        )
        for flags, cause in (
            ([], "every column is an objective unless --objectives"),
            (["--objectives", "mass"], "points.csv:1: no column is named mass"),
            (["--objectives", "gain,Gain"], "listed twice"),
            (["--objectives="], "names no column"),
            (["--objectives", "gain", "--maximize", "name"], "not among the 1 objective (gain)"),
        ):
            self.assert_refused(["rank", path, *flags], cause)

    def test_header_alone(self):
        self.assertEqual(self.output("rank", self.write("a,b\n")), "a,b,rank\n")


class RunFolders(TableTest):
    HEADER = "mass,stiffness,stress,aspect\n"

    def test_tables_follow_the_study(self):
        run = self.optimise(beam() | {"stop.generations": 4})
        self.assertEqual(set(self.ranks(run.folder / "front.csv")), {0})
        rows = rows_of(self.output("rank", run.folder / "evaluations.csv"))
        feasible = [row for row in rows if row["feasible"] == "1"]
        ranks = [int(row["rank"]) for row in feasible]
        points = [(float(row["mass"]), -float(row["stiffness"])) for row in feasible]
        self.assertEqual(ranks, ranks_by_definition(points))
        self.assertGreater(min(int(row["rank"]) for row in rows if row not in feasible), max(ranks))

        shutil.copy(run.folder / "evaluations.csv", run.folder / "copy.csv")
        (self.scratch / "study.ini").unlink()
        self.assertEqual(rows_of(self.output("rank", run.folder / "copy.csv")), rows)

    def test_archives_follow_the_study(self):
        study = echo('while read -r x y seed; do echo "$x $y $x"; done') | {
            "objectives.cost": "maximize",
            "behaviours.place": "grid 0 1 8",
            "noise.seeds": "each",
        }
        single = {key: value for key, value in study.items() if key != "objectives.gain"}
        for keys, name, objectives in (
            (study | {"algorithm.name": "cmoea"}, "bins.csv", ["cost", "gain"]),
            (
                single | {"behaviours.spare": "real", "algorithm.name": "mapelites"},
                "archive.csv",
                ["cost"],
            ),
        ):
            run = self.optimise(keys)
            (run.folder / "summary.json").unlink()
            shutil.rmtree(run.folder / "checkpoints")
            rows = rows_of(self.output("rank", run.folder / name))
            ranks = [int(row.pop("rank")) for row in rows]
            points = [tuple(-float(row[column]) for column in objectives) for row in rows]
            self.assertEqual(ranks, ranks_by_definition(points))
            self.assertEqual(rows, rows_of(run.text(name)))
            by_cost = self.ranks(run.folder / name, "--objectives=cost")
            self.assertEqual(by_cost, ranks_by_definition([point[:1] for point in points]))
            self.assertGreater(max(by_cost), 0)

    def test_tables_of_an_embedded_run_with_its_own_genome(self):
        self.write_study(
            {
                "problem.embedded": "yes",
                "problem.note": 8,
                "variables.net": "genome 100000",
                "objectives.cost": "minimize",
                "objectives.gain": "maximize",
                "behaviours.pose": "real",
            }
        )
        header = "net,cost,gain,pose,note,seed"
        lines = ["0x,1,3,9,0x,7", f"0x{'1e' * 100000},2,2,0,0x00ff,1", "0x0d10,,,,0x,5"]
        for name in "population.csv", "check.csv":
            path = self.write("\n".join([header, *lines]), name)
            expected = [f"{header},rank", *(f"{line},{rank}" for rank, line in enumerate(lines))]
            self.assertEqual(self.output("rank", path).splitlines(), expected)
            self.assertEqual(float(self.output("indicator", "hv", path, "--reference=3,0")), 6)

    def test_infeasible_rows_follow_by_violation_and_failed_ones_last(self):
        self.write_study(beam())
        table = ",,,,0\n0,9,8,1,0\n1,2,4,1,1\n0,9,5,1,0\n1,1,4,1,1\n0,9,5,1,0\n"
        path = self.write(self.HEADER.replace("\n", ",feasible\n") + table, "population.csv")
        self.assertEqual(self.ranks(path), [4, 3, 0, 2, 1, 2])
        self.assertEqual(self.ranks(self.write(self.HEADER + "0,9,8,1\n", "front.csv")), [1])

    def test_flags_replace_what_they_name(self):
        self.write_study(beam())
        path = self.write(self.HEADER + "1,1,4,1\n2,2,4,1\n", "front.csv")
        self.assertEqual(self.ranks(path), [0, 0])
        self.assertEqual(self.ranks(path, "--objectives", "stiffness"), [1, 0])
        self.assertEqual(self.ranks(path, "--maximize", "mass,stiffness"), [1, 0])
        self.assertEqual(self.ranks(path, "--maximize="), [0, 1])

    def test_other_files_beside_a_study_are_plain(self):
        self.write_study(beam())
        self.assertEqual(self.ranks(self.write(self.HEADER + "1,1,4,1\n2,2,4,1\n")), [0, 1])
        self.assertEqual(self.ranks(self.write("a,b\n1,1\n2,2\n", "front.csv")), [0, 1])

    def test_table_or_study_that_is_incomplete(self):
        self.write_study(beam())
        self.assertEqual(self.ranks(self.write("mass,stiffness\n1,1\n1,2\n", "front.csv")), [1, 0])
        path = self.write("mass,stiffness,stress\n1,1,4\n", "front.csv")
        self.assert_refused(["rank", path], "no column is named aspect", "study.ini")
        self.write("[problem]\nname = none\n", "study.ini")
        self.assert_refused(["rank", path], "study.ini:2", "front.csv follows that study")


if __name__ == "__main__":
    unittest.main()
