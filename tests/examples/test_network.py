"""The growing network, against a second implementation, on several ranks and after a kill."""

import csv
import functools
import os
import struct
import unittest
from pathlib import Path

from support import CommandTest

NETWORK = Path(os.environ["BUILT_EXAMPLES"]) / "network/network"
SETTINGS = ["checkpoint.generations", 20]
TABLES = ["front.csv", "population.csv", "history.csv"]
GRID = [(x / 4, y / 4) for x in range(5) for y in range(5)]
OUTPUT = 65535


def links_of(row):
    return list(struct.iter_unpack("HHf", bytes.fromhex(row["network"].removeprefix("0x"))))


def output_of(links, x, y):
    @functools.cache
    def value(node):
        if node < 3:
            return (1, x, y)[node]
        total = sum(weight * value(source) for source, target, weight in links if target == node)
        return total if node == OUTPUT else max(0, total)

    return value(OUTPUT)


class Network(CommandTest):
    def grow(self, folder, *settings, **options):
        outcome = self.polydeme(folder, *SETTINGS, *settings, program=NETWORK, **options)
        outcome.folder = self.scratch / folder
        return outcome

    def front_of(self, outcome):
        self.assert_done(outcome)
        return list(csv.DictReader(outcome.text("front.csv").splitlines()))

    def test_networks_grow_from_one_link_until_they_multiply(self):
        first = self.front_of(self.grow("first", "stop.generations", 1))
        self.assertEqual([len(links_of(row)) for row in first], [1])
        outcome = self.grow("grown")
        front = self.front_of(outcome)
        for row, line in zip(front, outcome.stdout.splitlines()[1:], strict=True):
            links = links_of(row)
            error = sum((output_of(links, x, y) - x * y) ** 2 for x, y in GRID) / len(GRID)
            hidden = len({target for _, target, _ in links} - {OUTPUT})
            self.assertAlmostEqual(float(row["error"]), error)
            self.assertEqual(float(row["links"]), len(links))
            self.assertEqual(line.split(), [str(len(links)), str(hidden), f"{error:.4g}"])
        # With no hidden node the error is at least the square of the grid's variance, 1 / 64.
        self.assertLess(float(front[0]["error"]), 0.5 / 64)
        self.assertGreaterEqual(len(links_of(front[0])), 6)

    def test_ranks_and_a_kill_leave_the_bytes_alone(self):
        alone = self.grow("alone")
        fault = {"POLYDEME_FAULTS": "rank=1 at=migration call=100"}
        killed = self.grow("killed", ranks=2, env=fault)
        self.assertNotEqual(killed.code, 0)
        self.assertNotIn("front.csv", killed.files())
        self.assertGreater(len(list(killed.folder.glob("checkpoints/*.ckpt"))), 1)
        resumed = self.grow("killed", ranks=3)
        self.assertEqual(resumed.summary["starts"], 2)
        for other in [self.grow("three", ranks=3), resumed]:
            self.assert_done(other)
            self.assertEqual(other.stdout, alone.stdout)
            for name in TABLES:
                self.assertTrue(other.text(name) == alone.text(name), f"{name} differs")


if __name__ == "__main__":
    unittest.main(verbosity=2)
