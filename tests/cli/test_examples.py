"""The examples run as they are shipped, and the truss is right."""

import math
import runpy
import unittest

import oracle
from support import EXAMPLES, CommandTest

TRUSS = runpy.run_path(str(EXAMPLES / "truss" / "truss.py"))
BAY, LOAD, MODULUS, DENSITY = 3.0, 100e3, 210e9, 7850.0
ROOT_2 = math.sqrt(2)
LENGTHS = [BAY] * 6 + [BAY * ROOT_2] * 4


def by_the_force_method(areas_cm2):
    """Statics and least work, which share nothing with the script's stiffness matrix.

    Without bars h and j the truss is determinate, and its tensions follow from the joints. The
    lists give the tensions of bars a to j, under a unit load or a unit tension in h or j."""
    areas = [area * 1e-4 for area in areas_cm2]
    side = -1 / ROOT_2
    tip_load = [1, 0, -2, -1, -1, 0, ROOT_2, 0, ROOT_2, 0]
    inner_load = [0, 0, -1, 0, 0, 0, ROOT_2, 0, 0, 0]
    inner_loop = [side, 0, side, 0, side, 0, 1, 1, 0, 0]
    outer_loop = [0, side, 0, side, side, side, 0, 0, 1, 1]

    def work(first, second):
        bars = zip(first, second, LENGTHS, areas, strict=True)
        return sum(p * q * length / (MODULUS * area) for p, q, length, area in bars)

    loaded = [LOAD * (p + q) for p, q in zip(tip_load, inner_load, strict=True)]
    a, b, d = work(inner_loop, inner_loop), work(inner_loop, outer_loop), work(*[outer_loop] * 2)
    inner_gap, outer_gap = work(loaded, inner_loop), work(loaded, outer_loop)
    h = (b * outer_gap - d * inner_gap) / (a * d - b * b)
    j = (b * inner_gap - a * outer_gap) / (a * d - b * b)
    tensions = [t + h * p + j * q for t, p, q in zip(loaded, inner_loop, outer_loop, strict=True)]
    bars = list(zip(tensions, LENGTHS, areas, strict=True))
    return (
        sum(DENSITY * length * area for _, length, area in bars),
        work(tensions, tip_load) * 1e3,
        max(abs(tension) / area for tension, _, area in bars) / 1e6,
        min(MODULUS * (math.pi * area / length) ** 2 / -t for t, length, area in bars if t < 0),
    )


class Examples(CommandTest):
    def test_zdt1_comes_close_to_its_known_front(self):
        volume = self.optimise(EXAMPLES / "zdt1.ini", ranks=2).summary["hypervolume"]
        self.assertTrue(0.86 < volume < 0.8767, volume)

    def test_truss_gives_a_front_of_safe_designs(self):
        run = self.optimise(EXAMPLES / "truss" / "truss.ini", ranks=4)
        self.assertEqual(run.summary["evaluations"], 20000)
        history = run.table("history.csv")
        self.assertGreater(history[-1]["hypervolume"], history[0]["hypervolume"])
        front = run.table("front.csv")
        self.assertGreater(len(front), 20)
        for row in front:
            self.assertTrue(row["stress"] <= 160 and row["buckling"] >= 2, row)
            design = oracle.design_of(row)
            for value, expected in zip(design[10:], by_the_force_method(design[:10]), strict=True):
                self.assertAlmostEqual(value / expected, 1, places=9)

    def test_truss_script_agrees_with_statics_at_its_bounds(self):
        for areas in ([1] * 10, [100] * 10, [1, 100] * 5, [100, 1] * 5):
            for value, expected in zip(
                TRUSS["evaluate"](areas), by_the_force_method(areas), strict=True
            ):
                self.assertAlmostEqual(value / expected, 1, places=9)


if __name__ == "__main__":
    unittest.main()
