"""polydeme report as a command: what it writes, prints and refuses."""

import unittest

from support import CommandTest, built_in


class Command(CommandTest):
    def test_it_adds_the_page_and_prints_its_path_once(self):
        run = self.optimise(built_in("zdt1") | {"stop.generations": 3})
        before = run.files()
        outcome = self.polydeme("report", f"{run.folder}/", ranks=2)
        self.assert_done(outcome)
        self.assertEqual(outcome.stdout, f"{run.folder}/report.html\n")
        self.assertEqual(run.files(), sorted([*before, "report.html"]))


if __name__ == "__main__":
    unittest.main()
