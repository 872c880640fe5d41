"""The front in a browser: its points, picking and saving."""

import math
import unittest
from xml.etree import ElementTree

from browser import Axis, PageTest, number_in, pairs_in
from support import beam, built_in

PLOT = "#front-plot"
SVG = "{http://www.w3.org/2000/svg}"


def fairest(costs):
    """The row whose worst scaled cost is least."""
    ends = [(min(column), max(column)) for column in zip(*costs, strict=True)]
    worst = [
        max((cost - least) / (most - least) for cost, (least, most) in zip(row, ends, strict=True))
        for row in costs
    ]
    return worst.index(min(worst))


def points_of(run, names):
    return [tuple(row[name] for name in names) for row in run.table("front.csv")]


class Front(PageTest):
    def show_beam(self):
        run = self.optimise(beam() | {"algorithm.population": 20, "stop.generations": 8})
        self.open(run.folder)
        return run, self.scatter(PLOT, points_of(run, ["mass", "stiffness"]))

    def show_sphere(self, objectives):
        study = {"problem.objectives": objectives, "algorithm.population": 40}
        run = self.optimise(built_in("dtlz2") | study | {"stop.generations": 150})
        self.open(run.folder)
        return run, points_of(run, [f"f{i + 1}" for i in range(objectives)])

    def assert_picked(self, run, index):
        front = run.table("front.csv")
        self.assertIn(f"Design {index + 1} of {len(front)}", self.text("#front .design h3"))
        names = self.texts("#front .design td:first-child")
        exact = self.each("#front .design td:nth-child(2)", "Number(e.title)")
        self.assertEqual(dict(zip(names, exact, strict=True)), front[index])
        for shown, value in zip(self.texts("#front .design td:nth-child(2)"), exact, strict=True):
            self.assertTrue(math.isclose(number_in(shown), value, rel_tol=1e-5), shown)

    def assert_saves(self, run, indices):
        header, *lines = run.text("front.csv").splitlines()
        saved = self.save("#front", self.text("#front .save"), "front-selection.csv")
        self.assertEqual(saved.splitlines(), [header, *(lines[i] for i in indices)])

    def test_two_objectives_are_drawn_where_the_axes_say(self):
        run, places = self.show_beam()
        self.assert_at(self.places(f"{PLOT} .layer.front path"), places)
        titles = ["stiffness (higher is better)", "mass (lower is better)"]
        self.assertEqual(self.texts(f"{PLOT} .title"), titles)
        best = fairest([(m, -s) for m, s in points_of(run, ["mass", "stiffness"])])
        self.assert_at(self.places(f"{PLOT} .compromise path"), [places[best]])
        self.assert_picked(run, best)
        self.assert_fits()

    def test_picking_selecting_and_saving(self):
        run, places = self.show_beam()
        self.assert_saves(run, range(len(places)))
        self.drag(PLOT, places[-1])
        self.assert_picked(run, len(places) - 1)
        self.element(f"{PLOT} svg").send_keys("\ue012", " ")  # the left arrow
        self.assert_picked(run, len(places) - 2)
        self.assert_saves(run, [len(places) - 2])
        alone = max(
            range(len(places) - 2),
            key=lambda i: sorted(math.dist(places[i], other) for other in places)[1],
        )
        x, y = places[alone]
        self.drag(PLOT, (x - 3, y - 3), (x + 3, y + 3), adds=True)
        self.assert_saves(run, [alone, len(places) - 2])
        self.element(f"{PLOT} svg").send_keys("\ue00c")  # Escape
        self.assertEqual(self.texts(f"{PLOT} .selected path"), [])

        last = max(range(3, 10), key=lambda i: places[i + 1][0] - places[i][0])
        corner = ((places[last][0] + places[last + 1][0]) / 2, places[-1][1])
        self.drag(PLOT, (places[0][0] - 5, places[0][1] + 5), corner)
        self.assert_at(self.places(f"{PLOT} .selected path"), places[: last + 1])
        self.assert_saves(run, range(last + 1))
        self.press(PLOT, "Zoom to selection")
        zoomed = self.scatter(PLOT, points_of(run, ["mass", "stiffness"])[: last + 1])
        self.assert_at(self.places(f"{PLOT} .layer.front path"), zoomed)

        svg = ElementTree.fromstring(self.save(PLOT, "Save as SVG", "front.svg"))
        dots = svg.findall(f".//{SVG}g[@class='layer front']/{SVG}path")
        self.assert_at([pairs_in(dot.get("transform"))[0] for dot in dots], zoomed)
        self.assertIn("mass (lower is better)", list(svg.itertext()))
        self.assertNotIn("picked", ElementTree.tostring(svg, "unicode"))

    def test_three_objectives_are_drawn_along_three_edges(self):
        run, points = self.show_sphere(3)
        drawn = self.places(f"{PLOT} .layer.front path")
        self.assertEqual(len(drawn), len(points))
        ticks = self.each(
            f"{PLOT} .axis",
            "[...e.querySelectorAll('g')].map(g => [g.getAttribute('transform'), g.textContent])",
        )

        def offset(point, side):
            edges = [Axis([(pairs_in(at)[0][side], number_in(n)) for at, n in t]) for t in ticks]
            return sum(e(v) - e(first) for e, v, first in zip(edges, point, points[0], strict=True))

        self.assert_at(drawn, [[drawn[0][i] + offset(p, i) for i in (0, 1)] for p in points])
        # All of a sphere is equally far from the ideal point, but only its middle is a compromise.
        self.assertGreater(min(points[fairest(points)]), 0.3)
        self.assert_picked(run, fairest(points))
        self.assert_fits()
        for slider in ("turn", "tilt"):
            self.element(f"{PLOT} [name={slider}]").send_keys("\ue014")  # the right arrow
            drawn, before = self.places(f"{PLOT} .layer.front path"), drawn
            self.assertNotEqual(drawn, before)

    def test_long_numbers_are_told_apart_and_fit(self):
        study = {"problem.command": "cat", "variables.x[3]": "real 1000000 1000000.01"}
        study |= {f"objectives.{name}_of_the_whole_arm": "minimize" for name in "abc"}
        run = self.optimise(study | {"algorithm.population": 30, "stop.generations": 1})
        self.open(run.folder)
        cells = "#front .design td:nth-child(2)"
        for shown, exact in zip(self.texts(cells), self.each(cells, "e.title"), strict=True):
            self.assertAlmostEqual(number_in(shown), float(exact), delta=1e-5)
        self.assert_fits()

    def test_more_objectives_are_parallel_coordinates(self):
        run, points = self.show_sphere(5)
        self.assertEqual(self.texts(f"{PLOT} .title"), ["f1", "f2", "f3", "f4", "f5"])
        lines = f"{PLOT} .axis line"
        xs, worst, best = (self.numbers(lines, name) for name in ("x1", "y1", "y2"))
        ends = list(map(number_in, self.texts(f"{PLOT} .end")))
        axes = [Axis([(worst[d], ends[2 * d]), (best[d], ends[2 * d + 1])]) for d in range(5)]
        expected = [(xs[d], axes[d](point[d])) for point in points for d in range(5)]
        self.assert_at(
            [at for line in self.outlines(f"{PLOT} .front path") for at in line], expected
        )
        limit = round(axes[1](0.4))
        self.drag(PLOT, (xs[1] - 9, best[1] - 3), (xs[1] + 9, limit))
        inside = [i for i, point in enumerate(points) if axes[1](point[1]) <= limit]
        self.assertLess(len(inside), len(points))
        self.assert_saves(run, inside)
        limit = round(axes[3](0.3))
        self.drag(PLOT, (xs[3] - 9, best[3] - 3), (xs[3] + 9, limit))
        fewer = [i for i in inside if axes[3](points[i][3]) <= limit]
        self.assertTrue(0 < len(fewer) < len(inside))
        self.assert_saves(run, fewer)
        self.assert_fits()

    def test_a_front_of_100000_points_is_thinned_and_can_be_used(self):
        count = 100_000
        rows = "".join(f"{i / (count - 1)!r},0\n" for i in range(count))
        (self.scratch / "start.csv").write_text(f"x1,x2\n{rows}")
        study = {"problem.name": "zdt1", "problem.variables": 2, "algorithm.start": "start.csv"}
        run = self.optimise(study | {"algorithm.population": count, "stop.generations": 1})
        self.open(run.folder)
        self.assertRegex(self.text("#front .notice"), "Thinned: 5,00[01] of the 100,000 designs")
        self.assertRegex(self.text(f"{PLOT} svg"), "Thinned to 5,00[01] of 100,000 designs")
        header, *lines = run.text("front.csv").splitlines()
        saved = self.save("#front", self.text("#front .save"), "front-selection.csv").splitlines()
        self.assertLessEqual(set(saved), {header, *lines})
        self.assertEqual([saved[1], saved[-1]], [lines[0], lines[-1]])
        places = self.scatter(PLOT, [map(float, line.split(",")[2:]) for line in saved[1:]])
        self.assert_at(self.places(f"{PLOT} .layer.front path"), places)
        self.assertLess(max(map(math.dist, places, places[1:])), 2)
        self.drag(PLOT, (places[0][0], places[0][1] - 8))
        self.assertEqual(self.text("#front .design h3"), "Design 1 of 100,000")

    def test_means_on_unseen_seeds_are_drawn_beside_the_front(self):
        (self.scratch / "noisy.py").write_text(
            "def evaluate(x, seed):\n    return x + seed % 7 / 50, 1 - x\n"
        )
        study = {"problem.python": "noisy.py:evaluate", "variables.x": "real 0 1"}
        study |= {"objectives.a": "minimize", "objectives.b": "minimize", "noise.check": 3}
        run = self.optimise(study | {"algorithm.population": 8, "stop.generations": 2})
        self.open(run.folder)
        means = [(row["a"], row["b"]) for row in run.table("check.csv")]
        self.assertNotEqual(means, points_of(run, "ab"))
        self.assert_at(self.places(f"{PLOT} .unseen path"), self.scatter(PLOT, means))


if __name__ == "__main__":
    unittest.main()
