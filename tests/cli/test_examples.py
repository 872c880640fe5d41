"""The examples run as they are shipped, and their fronts agree with theory."""

import json
import math
import os
import re
import runpy
import shutil
import statistics
import subprocess
import unittest
from itertools import combinations, pairwise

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


def dot(first, second):
    return sum(p * q for p, q in zip(first, second, strict=True))


def solve(matrix, right):
    """For a positive definite matrix, which needs no pivoting."""
    rows = [[*row, value] for row, value in zip(matrix, right, strict=True)]
    for i, pivot in enumerate(rows):
        for row in rows:
            if row is not pivot:
                factor = row[i] / pivot[i]
                row[:] = [own - factor * other for own, other in zip(row, pivot, strict=True)]
    return [row[-1] / row[i] for i, row in enumerate(rows)]


def least_risk(gains, covariance, gain=None):
    """The least risk of any portfolio, or of any with this gain.

    Lagrange's multipliers give the best shares of a set of assets. The answer is the best among
    the sets in which no share is negative."""
    variances = []
    for size in range(2, len(gains) + 1):
        for held in combinations(range(len(gains)), size):
            matrix = [[covariance[i][j] for j in held] for i in held]
            means = [gains[i] for i in held]
            safe, bold = solve(matrix, [1] * size), solve(matrix, means)
            a, b, c = sum(safe), sum(bold), dot(bold, means)
            target = b / a if gain is None else gain
            p, q = (c - b * target) / (a * c - b * b), (a * target - b) / (a * c - b * b)
            if all(p * x + q * y > -1e-12 for x, y in zip(safe, bold, strict=True)):
                variances.append(p + q * target)
    return math.sqrt(min(variances))


def ladder_response(row, hertz):
    """The filter's loss in dB and its standing-wave ratio, by Ohm's law from the load backwards."""
    s = 2j * math.pi * hertz
    volts, amperes = 1, 1 / 50 + s * row["c3"] * 1e-12
    for coil, capacitor in (("l2", "c2"), ("l1", "c1")):
        volts += amperes * s * row[coil] * 1e-9
        amperes += volts * s * row[capacitor] * 1e-12
    forward, reflected = abs(volts + 50 * amperes) / 2, abs(volts - 50 * amperes) / 2
    return 20 * math.log10(forward), (forward + reflected) / (forward - reflected)


def chebyshev_rejection(loss):
    """The most dB that a ladder of five parts can reject at twice the edge of its passband."""
    return 10 * math.log10(1 + (10 ** (loss / 10) - 1) * math.cosh(5 * math.acosh(2)) ** 2)


def python_with_numpy():
    """Debian's numpy serves /usr/bin/python3, which another python3 may hide on the PATH."""
    for folder in [*os.get_exec_path(), "/usr/bin"]:
        if python := shutil.which("python3", path=folder):
            trial = subprocess.run([python, "-c", "import numpy"], capture_output=True, check=False)
            if trial.returncode == 0:
                return os.path.abspath(python)
    return None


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

    def test_portfolio_finds_the_efficient_frontier(self):
        python = python_with_numpy()
        self.require(python, "a python3 with numpy")
        env = {"PATH": os.pathsep.join([os.path.dirname(python), *os.get_exec_path()])}
        folder = EXAMPLES / "portfolio"
        show = "from portfolio import *; print([GAIN.tolist(), COVARIANCE.tolist()])"
        gains, covariance = json.loads(
            subprocess.check_output([python, "-B", "-c", show], cwd=folder)
        )

        run = self.optimise(folder / "portfolio.ini", env=env)
        front = run.table("front.csv")
        self.assertGreater(len(front), 80)
        excesses = []
        for row in front:
            holdings = oracle.design_of(row)[:5]
            shares = [holding / sum(holdings) for holding in holdings]
            variance = dot(shares, [dot(shares, line) for line in covariance])
            self.assertAlmostEqual(row["risk"], math.sqrt(variance), places=12)
            self.assertAlmostEqual(row["gain"], dot(shares, gains), places=12)
            excesses.append(row["risk"] / least_risk(gains, covariance, row["gain"]) - 1)
        self.assertGreater(min(excesses), -1e-9)
        self.assertLess(statistics.median(excesses), 0.01)
        self.assertLess(max(excesses), 0.06)

        # It reaches from the safest mix to the best single asset, and leaves no hole.
        self.assertLess(min(row["risk"] for row in front), 1.01 * least_risk(gains, covariance))
        found = sorted(row["gain"] for row in front)
        self.assertGreater(found[-1], 0.99 * max(gains))
        self.assertLess(max(high - low for low, high in pairwise(found)), 0.3)

        self.assert_same_results(run, self.optimise(folder / "portfolio.ini", ranks=3, env=env))

    def run_filter(self, evaluations, ranks):
        self.require(shutil.which("ngspice"), "ngspice")
        budget = ["--set", f"stop.evaluations={evaluations}", "--set", "algorithm.population=20"]
        run = self.optimise(EXAMPLES / "filter" / "filter.ini", *budget, ranks=ranks)
        self.assertEqual(run.table("failures.csv"), [])
        return run

    def test_filter_comes_close_to_chebyshev_and_never_beats_that_bound(self):
        front = self.run_filter(2000, ranks=3).table("front.csv")
        self.assertGreater(len(front), 15)
        for row in front:
            loss, swr = max(ladder_response(row, 50e3 * step) for step in range(1, 201))
            self.assertAlmostEqual(row["loss"], loss, places=8)
            self.assertAlmostEqual(row["swr"], swr, places=8)
            self.assertAlmostEqual(row["rejection"], ladder_response(row, 20e6)[0], places=8)
            self.assertLessEqual(row["swr"], 3)
        shortfalls = [chebyshev_rejection(row["loss"]) - row["rejection"] for row in front]
        # The sweep may step over the very top of a ripple.
        self.assertGreater(min(shortfalls), -0.01)
        self.assertLess(min(shortfalls), 0.7)
        self.assertLess(statistics.median(shortfalls), 2)
        losses = [row["loss"] for row in front]
        self.assertTrue(min(losses) < 0.2 and max(losses) > 1, losses)

    def test_filter_keeps_what_ngspice_said_of_the_front_on_any_ranks(self):
        runs = [self.run_filter(300, ranks) for ranks in (1, 3)]
        self.assert_same_results(*runs)
        for run in runs:
            front = {str(int(row["evaluation"])): row for row in run.table("front.csv")}
            self.assertTrue(front)
            self.assertCountEqual(os.listdir(run.folder / "evaluations"), front)
            for number, row in front.items():
                output = run.text(f"evaluations/{number}/polydeme.stdout")
                self.assertIn("Circuit: low-pass ladder", output)
                said = dict(re.findall(r"^(\w+) = (\S+)$", output, re.MULTILINE))
                for name in ("loss", "rejection", "swr"):
                    self.assertEqual(float(said[name]), row[name])
                deck = run.text(f"evaluations/{number}/filter.cir")
                parts = dict(re.findall(r"^([CL]\d) \w+ \w+ (\S+)[pn]$", deck, re.MULTILINE))
                for name in ("c1", "l1", "c2", "l2", "c3"):
                    self.assertEqual(float(parts[name.upper()]), row[name])


if __name__ == "__main__":
    unittest.main()
