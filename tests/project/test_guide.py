"""Types in the embedding guide's files, and runs its commands against the installed library."""

import csv
import json
import os
import re
import shlex
import shutil
import unittest

from installing import SANITIZE, STRICT, InstalledTest, guide_blocks, write_guide_files


@unittest.skipUnless(shutil.which("c++"), "there is no C++ compiler")
class Guide(InstalledTest):
    # The shell would split what pkg-config prints at a blank.
    destination = "prefix"

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.files = write_guide_files(cls.scratch)
        tools = {
            "cc": ["cc", "-std=c11", *STRICT, *SANITIZE],
            "cxx": ["c++", "-std=c++11", *STRICT, *SANITIZE],
            "mpiexec": [os.environ.get("MPIEXEC", "mpiexec")],
            "polydeme": [str(cls.command)],
        }
        preamble = "".join(
            f'{name}() {{ command {shlex.join(words)} "$@"; }}\n' for name, words in tools.items()
        )
        scripts = [text for language, text in guide_blocks() if language == "sh"]
        cls.outputs = {
            script.split()[1]: cls.call(
                "sh",
                "-ec",
                preamble + re.sub(r"^c\+\+", "cxx", script),
                LD_LIBRARY_PATH=str(cls.library.parent),
            )
            for script in scripts
        }

    def table(self, path):
        with open(self.scratch / path, newline="") as file:
            return list(csv.DictReader(file))

    def test_every_source_file_was_compiled(self):
        sources = [name for name in self.files if name.endswith((".c", ".cpp"))]
        self.assertCountEqual(self.outputs, sources)
        self.assertEqual([name for name in self.files if name.endswith(".h")], ["walker.h"])

    def test_the_first_program_finds_that_power_is_twice_the_speed(self):
        rows = re.findall(r"speed (.*), power (.*)", self.outputs["first.c"])
        self.assertGreater(len(rows), 50)
        for speed, power in rows:
            self.assertAlmostEqual(float(power), 2 * float(speed), delta=0.05)
        written = self.table("walks/front.csv")
        self.assertEqual([f"{float(row['speed']):.4f}" for row in written], [r[0] for r in rows])

    def test_a_seed_gives_one_result_however_it_is_run(self):
        summary = json.loads((self.scratch / "walks/summary.json").read_text())
        expected = f"hypervolume {summary['hypervolume']:.17g}"
        self.assertEqual(self.outputs["folder.c"].strip(), expected)
        self.assertEqual(self.outputs["ask.c"].strip(), expected)
        halves = self.outputs["halves.c"].splitlines()
        self.assertEqual((len(halves), halves.count(expected)), (2, 1))

    def test_the_route_grows_through_the_maze(self):
        self.assertEqual(self.outputs["route.c"], "LRRLLRLRRRLL\n")

    def test_the_champion_is_confirmed(self):
        speed = float(self.table("walks/front.csv")[0]["speed"])
        self.assertEqual(self.outputs["replay.c"], f"confirmed: speed {speed:.4f}\n")

    def test_the_library_has_notes_noise_and_failures_under_run_and_launch(self):
        front = self.table("alone/front.csv")
        self.assertEqual(self.table("launched/front.csv"), front)
        self.assertGreater(len(front), 1)
        for row in front:
            note = b"trot" if float(row["x2"]) > 0.5 else b"amble"
            self.assertEqual(row["note"], f"0x{note.hex()}")
            self.assertTrue(0.99 * float(row["slip"]) <= float(row["speed"]) <= float(row["slip"]))
        self.assertTrue(any(row["speed"] != row["slip"] for row in front))
        self.assertIn("the simulation diverged", self.table("alone/failures.csv")[0]["detail"])


if __name__ == "__main__":
    unittest.main(verbosity=2)
