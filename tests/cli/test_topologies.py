"""Named topologies and .edges files, through the command."""

import itertools
import random
import unittest

from support import BAD_INPUT, EXAMPLES, CommandTest, built_in

STUDY = built_in("zdt1") | {"islands.interval": 2, "stop.generations": 8}
LINKS_OF_SIX = {
    "ring": [(0, 1), (1, 2), (2, 3), (3, 4), (4, 5), (5, 0)],
    "star": [(0, 1), (0, 2), (0, 3), (0, 4), (0, 5)],
    "full": list(itertools.combinations(range(6), 2)),
    "torus": [(0, 1), (1, 2), (2, 0), (3, 4), (4, 5), (5, 3), (0, 3), (1, 4), (2, 5)],
    "hypercube": [(0, 1), (0, 2), (0, 4), (1, 3), (1, 5), (2, 3), (4, 5)],
}


def named(topology, islands=6):
    return STUDY | {"islands.count": islands, "islands.topology": topology}


class Topologies(CommandTest):
    def with_file(self, links):
        lines = [f"{a} {b}\n" for a, b in links]
        random.Random(1).shuffle(lines)
        (self.scratch / "links.edges").write_text("".join(lines))
        return STUDY | {"islands.topology": "links.edges"}

    def test_a_file_gives_the_bytes_of_the_topology_with_its_links(self):
        populations = set()
        for topology, links in LINKS_OF_SIX.items():
            with self.subTest(topology):
                run = self.optimise(named(topology))
                self.assert_same_results(run, self.optimise(self.with_file(links), ranks=2))
                populations.add(run.text("population.csv"))
        self.assertEqual(len(populations), len(LINKS_OF_SIX))

    def test_directed_links_go_from_the_first_island_to_the_second(self):
        directed = {"islands.directed": "yes"}
        ring = self.optimise(named("ring") | directed)
        links = LINKS_OF_SIX["ring"]
        self.assert_same_results(ring, self.optimise(self.with_file(links) | directed))
        turned = self.optimise(self.with_file([(b, a) for a, b in links]) | directed)
        self.assertNotEqual(ring.text("population.csv"), turned.text("population.csv"))

    def test_a_prime_number_of_islands_gives_the_same_bytes_on_any_ranks(self):
        for topology, directed in (("random", "no"), ("random", "yes"), ("torus", "yes")):
            with self.subTest(topology, directed=directed):
                study = named(topology, 7) | {"islands.directed": directed}
                self.assert_same_results(self.optimise(study), self.optimise(study, ranks=3))

    def test_the_resolved_study_repeats_the_run_without_the_file(self):
        first = self.optimise(self.with_file([(0, 1), (3, 1), (2, 3), (1, 2)]))
        (self.scratch / "links.edges").unlink()
        again = self.optimise(first.folder / "study.ini", ranks=3)
        self.assert_same_results(first, again)
        self.assertEqual(first.text("study.ini"), again.text("study.ini"))

    def test_the_example_is_the_star_and_runs_from_another_folder(self):
        study = EXAMPLES / "star.ini"
        flags = ("--set", "output.evaluations=yes", "--set", "stop.generations=25")
        star = ("--set", "islands.topology=star", "--set", "islands.count=6")
        self.assert_same_results(self.optimise(study, *flags), self.optimise(study, *flags, *star))

    def test_a_link_to_no_island_is_refused_once(self):
        (self.scratch / "links.edges").write_text("3\n0 1\n1 3\n")
        run = self.attempt(STUDY | {"islands.topology": "links.edges"}, ranks=2)
        self.assert_error(run, BAD_INPUT, "links.edges:3: island 3 does not exist")
        self.assertFalse(run.folder.exists())


if __name__ == "__main__":
    unittest.main()
