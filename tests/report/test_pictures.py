"""The other plots of a run, each against the table that it draws."""

import math
import unittest
from collections import Counter
from xml.etree import ElementTree

from browser import Axis, PageTest, number_in
from support import EXAMPLES, built_in, echo
from sweeping import rows_of

ACTIVITIES = ("evaluating", "breeding", "communicating", "waiting")
TITLE_AND_LABEL = "['title', 'text'].map(name => e.querySelector(name).textContent)"


def grid(behaviours):
    """A study for cat, whose first variable is its cost, and whose others are its behaviours."""
    study = {"problem.command": "cat", f"variables.x[{1 + len(behaviours)}]": "real 0 1"}
    study |= {"objectives.cost": "minimize", "algorithm.name": "mapelites"}
    study |= {f"behaviours.{name}": f"grid 0 1 {cells}" for name, cells in behaviours.items()}
    return study | {"algorithm.population": 10, "stop.generations": 3}


def holds(box, place):
    return all(box[i] <= place[i] <= box[i] + box[i + 2] for i in (0, 1))


class Pictures(PageTest):
    def assert_progress(self, run, column):
        history = [(row["evaluations"], row[column]) for row in run.table("history.csv")]
        [curve] = self.outlines("#progress-plot .curve")
        self.assert_at(curve, self.scatter("#progress-plot", history))

    def test_progress_islands_ranks_and_study(self):
        study = built_in("zdt1") | {"islands.count": 3, "islands.interval": 2}
        study |= {"output.migrations": "yes", "output.history": 1, "stop.generations": 12}
        run = self.optimise(study, ranks=2)
        self.open(run.folder)
        self.assert_progress(run, "hypervolume")

        links = {}
        for row in run.table("migrations.csv"):
            counts = links.setdefault(f"{row['from']:.0f} → {row['to']:.0f}", [0, 0, 0])
            counts[0] += 1
            counts[1] += not row["known"]
            counts[2] += bool(row["survived"] and not row["known"])
        self.assertEqual({n: list(map(int, c)) for n, *c in self.rows(".migrants")}, links)
        labels = {title.split(":")[0]: int(n) for title, n in self.each(".link", TITLE_AND_LABEL)}
        self.assertEqual(labels, {name: counts[2] for name, counts in links.items()})
        front = {(row["f1"], row["f2"]) for row in run.table("front.csv")}
        members = {(row["island"], row["f1"], row["f2"]) for row in run.table("population.csv")}
        held = Counter(island for island, *point in members if tuple(point) in front)
        self.assertEqual([int(n) for _, n in self.rows(".held")], [held[i] for i in range(3)])

        percent = self.axis("#ranks-plot", "x").slope
        shares = [rank[name] for rank in run.summary["rank_shares"] for name in ACTIVITIES]
        self.assert_at(
            [[w] for w in self.numbers(".rank rect", "width")],
            [[100 * percent * s] for s in shares],
        )
        self.assertEqual(self.text("#study pre"), run.text("study.ini").rstrip("\n"))

        for name in ("front", "progress", "islands", "ranks"):
            svg = ElementTree.fromstring(self.save(f"#{name}-plot", "Save as SVG", f"{name}.svg"))
            shown = self.text(f"#{name}-plot svg").replace("pickedselected", "")
            self.assertEqual("".join(svg.itertext()), shown)
        self.assert_fits()

    def test_many_islands_are_grouped(self):
        study = built_in("zdt1") | {"islands.count": 200, "islands.topology": "star"}
        self.open(self.optimise(study | {"stop.generations": 2}).folder)
        self.assertEqual(len(self.texts(".island")), 50)
        self.assertIn("A circle stands for 4 of them", self.text("#islands figcaption"))
        self.assertIn("output.migrations = yes", self.text("#islands .notice"))
        self.assert_fits()

    def test_one_objective(self):
        study = {"problem.variables": 3, "stop.generations": 3, "output.history": 1}
        run = self.optimise(built_in("sphere") | study)
        self.open(run.folder)
        self.assert_progress(run, "best_f1")
        self.element("#progress-plot input").click()  # log evaluations
        counts = [math.log(row["evaluations"]) for row in run.table("history.csv")]
        xs = [x for x, _ in self.outlines("#progress-plot .curve")[0]]
        across = Axis(list(zip(xs, counts, strict=True)))
        self.assert_at([[x] for x in xs], [[across(count)] for count in counts])
        [best] = run.table("front.csv")
        left, right = (self.numbers("#design-plot line", name)[0] for name in ("x1", "x2"))
        lower, upper = map(number_in, self.texts("#design-plot text")[1:3])
        places = [left + (right - left) * (best[f"x{i}"] - lower) / (upper - lower) for i in "123"]
        self.assert_at(
            [[x] for x in self.numbers("#design-plot circle", "cx")], [[x] for x in places]
        )
        self.assert_fits()

    def test_each_elite_lies_in_its_cell(self):
        run = self.optimise(grid({"stride": 5, "height": 7}))
        self.open(run.folder)
        elites = sorted(run.table("archive.csv"), key=lambda row: row["cost"])
        places = self.scatter("#archive-plot", [(row["stride"], row["height"]) for row in elites])
        tiles = self.boxes(".elites rect")
        self.assertEqual(
            [holds(*pair) for pair in zip(tiles, places, strict=True)], [True] * len(elites)
        )
        lightness = self.each(".elites rect", "d3.lab(e.getAttribute('fill')).l")
        self.assertLess(lightness[0] + 50, lightness[-1])
        self.assertEqual(lightness, sorted(lightness))
        x, y, width, height = tiles[-1]
        self.drag("#archive-plot", (x + width / 2, y + height / 2))
        self.assertEqual(self.text("#archive h3"), f"Elite of cell {elites[-1]['cell_index']:.0f}")
        saved = self.save("#archive", self.text("#archive .save"), "archive-selection.csv")
        self.assertEqual(saved, run.text("archive.csv"))
        self.assert_fits()

    def test_archives_of_one_and_of_three_behaviours(self):
        for behaviours in ({"stride": 9}, {"stride": 4, "height": 3, "sway": 5}):
            run = self.optimise(grid(behaviours))
            self.open(run.folder)
            self.assertEqual(len(self.boxes(".elites rect")), len(run.table("archive.csv")))
            self.assert_fits()

    def test_the_bins_of_cmoea(self):
        study = {"problem.command": "cat", "variables.x[3]": "real 0 1"}
        study |= {f"objectives.{name}": "maximize" for name in ("walk", "turn", "jump")}
        study |= {"algorithm.name": "cmoea", "algorithm.population": 10, "stop.generations": 3}
        run = self.optimise(study)
        self.open(run.folder)
        bins = sorted(rows_of(run.folder / "bins.csv"), key=lambda b: -b["bin_subtasks"].count(" "))
        across = self.axis("#bins-plot", "x")
        ends = [[x + width] for x, _, width, _ in self.boxes(".performances rect")]
        self.assert_at(ends, [[across(float(row["bin_performance"]))] for row in bins])
        self.assertEqual(len(self.boxes(".scores rect")), 7 * 3)
        self.assertEqual(self.text("#bins h3"), "Bin 0, for all subtasks")
        self.assert_fits()

    def test_the_schedule_follows_the_picked_design(self):
        run = self.optimise(EXAMPLES / "scheduling/scheduling.ini", "--set", "stop.evaluations=500")
        self.open(run.folder)
        self.drag("#front-plot", self.places(".layer.front path")[0])
        across = self.axis("#schedule-plot", "x")
        bars = zip(self.texts(".bars title"), self.boxes(".bars rect"), strict=True)
        drawn = {title.split(":")[0]: (x, x + width) for title, (x, _, width, _) in bars}
        slots = [row for row in rows_of(run.folder / "schedules.csv") if row["front_row"] == "1"]
        self.assertEqual(len(drawn), len(slots))
        self.assert_at(
            [drawn[slot["task"]] for slot in slots],
            [(across(float(slot["start"])), across(float(slot["end"]))) for slot in slots],
        )
        self.assert_fits()

    def test_designs_beyond_the_reference_point_are_counted(self):
        run = self.optimise(built_in("zdt1") | {"output.reference": "0.5 9", "stop.generations": 2})
        self.open(run.folder)
        beyond = sum(row["f1"] >= 0.5 for row in run.table("front.csv"))
        self.assertIn(f"no hypervolume: {beyond} design", self.text("header .notice"))

    def test_nothing_is_feasible(self):
        study = echo() | {"variables.x[3]": "real 0 1", "constraints.load": "at least 2"}
        del study["variables.x[2]"]
        run = self.optimise(study)
        self.open(run.folder)
        self.assertIn("No design is feasible", self.text("#front"))
        self.assert_progress(run, "least_violation")
        self.assert_fits()


if __name__ == "__main__":
    unittest.main()
