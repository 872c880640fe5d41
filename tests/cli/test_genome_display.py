"""check and rank, for a genome of the user's own."""

import csv
import re
import unittest

from simulating import SimulatorTest, rows
from test_own_genome import THREE, results


class OwnGenome(SimulatorTest):
    def test_check_shows_the_genome_that_it_tried(self):
        outcome = self.polydeme("check", self.write_study(THREE))
        self.assert_done(outcome)
        shown = outcome.stdout.partition("A random genome is ")[2]
        digits, size = re.search(r"genome +word = 0x(\w+) \((\d+) bytes?\)", shown).groups()
        word = bytes.fromhex(digits)
        self.assertEqual(len(word), int(size))
        self.assertEqual([*map(int, re.findall(r" = (\d+)[,\n]", shown))], results(word, 3))

    def test_rank_follows_the_study_and_keeps_the_genomes(self):
        run = self.optimise(THREE | {"noise.check": 2})
        for name in "front.csv", "check.csv":
            ranked = csv.DictReader(self.polydeme("rank", run.folder / name).stdout.splitlines())
            self.assertEqual([*ranked], [row | {"rank": "0"} for row in rows(run, name)])


if __name__ == "__main__":
    unittest.main()
