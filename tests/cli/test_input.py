"""Every command, with files where users keep them, and with files that are missing."""

import re
import subprocess
import unittest

from launching import LaunchTest
from support import BAD_INPUT, FAILED, Outcome, echo

FILES = {
    "mein Netz ü.edges": "0 1\n",
    "Entwürfe 1.csv": "x1;x2\n0,25;0,5\n",
    "Löser 解.sh": "cat\n",
    "Knoten ä": "127.0.0.1:2\n",
}
STUDY = echo("sh 'Löser 解.sh'") | {
    "islands.topology": "./mein Netz ü.edges",
    "algorithm.start": "Entwürfe 1.csv",
    "output.reference": "1.5 -0.5",
    "stop.generations": 3,
}
COMMA = 'LC_NUMERIC\ndecimal_point ","\nthousands_sep "."\ngrouping 3\nEND LC_NUMERIC\n'


class Abroad(LaunchTest):
    def comma_locale(self):
        (self.scratch / "comma.txt").write_text(COMMA)
        # It warns of the other categories, with status 1.
        subprocess.call(["localedef", "--quiet", "-ci", "./comma.txt", "./comma"], cwd=self.scratch)
        env = {"LOCPATH": str(self.scratch), "LC_ALL": "", "LC_NUMERIC": "comma", "LANG": "C"}
        env["ASAN_OPTIONS"] = "detect_leaks=0"  # glibc's newlocale() leaks its copy of LOCPATH
        self.assertEqual(self.polydeme("%.1f", 1, program="printf", env=env).stdout, "1,0")
        return env

    def test_odd_paths_and_a_decimal_comma_change_nothing(self):
        home = self.scratch / "Meine Brücke 桥"
        home.mkdir()
        for name, text in FILES.items():
            (home / name).write_text(text)
        study = self.write_study(STUDY, f"{home.name}/Träger 1.ini")
        expected = self.optimise(study)
        self.assertEqual(expected.table("evaluations.csv")[0]["x1"], 0.25)
        env = self.comma_locale()

        def output(*arguments):
            outcome = self.polydeme(*arguments, env=env)
            self.assert_done(outcome)
            return outcome.stdout

        run, launched, swept = (home / name for name in ("Lauf ñ", "Start é", "Raster ø"))
        output("run", study, "--out", run, "--set=stop.generations=2")
        output("resume", run, "--set=stop.generations=3")
        output("launch", study, "--out", launched, "--hostfile", home / "Knoten ä", "--stage", home)
        output("sweep", study, "--out", swept, "--set=sweep.stop.tolerance=0.25..0.5 step 0.25")
        for folder in (run, launched, swept / "cells/stop.tolerance=0.25"):
            self.assert_same_results(expected, Outcome(0, "", "", folder))
        volume = expected.summary["hypervolume"]
        self.assertEqual(float(output("indicator", "hv", run / "front.csv")), volume)
        self.assertIn("\n0.25,0.5,0.25,0.5,1,", output("eval", study, home / "Entwürfe 1.csv"))
        for folder in (run, swept):
            output("report", folder)
            self.assertIn(f"{volume:.17g}"[:8], (folder / "report.html").read_text())

    def test_simulator_that_prints_decimal_commas_is_told_so(self):
        for answer in ("%.1f %.1f", "cost=%.1f gain=%.1f"):
            study = echo(f"env printf '{answer}' 1 2; : {{{{x}}}}") | {"stop.evaluations": 1}
            outcome = self.attempt(study, env=self.comma_locale())
            self.assert_error(outcome, FAILED, '"1,0"', "decimal point")


class Missing(LaunchTest):
    def test_each_command_names_the_line(self):
        (self.scratch / "points.csv").write_text("0.5,0.5\n")
        (self.scratch / "plain.in").write_text("no name in braces\n")
        rest = {key: value for key, value in echo().items() if key != "problem.command"}
        for problem, line, cause in (
            ({"command": "echo {{x}}", "inputs": "gone.dat"}, 3, "gone.dat, which is not there"),
            ({"command": "echo {{x}}", "templates": "plain.in"}, 3, "nothing to fill in"),
            ({"command": "gone-solver --fast"}, 2, "not found"),
            ({"command": "sh gone.sh"}, 2, "gone.sh"),
            ({"library": "gone.so"}, 2, "gone.so"),
        ):
            study = self.write_study({f"problem.{k}": v for k, v in problem.items()} | rest)
            for arguments, ranks in (
                (["run", study, "--out=out"], 2),
                (["check", study], 1),
                (["eval", study, "points.csv"], 1),
                (["sweep", study, "--out=out", "--set=sweep.run.seed=1,2"], 1),
            ):
                with self.subTest(cause, command=arguments[0], ranks=ranks):
                    outcome = self.polydeme(*arguments, ranks=ranks)
                    if arguments[0] == "check":
                        outcome.stdout = ""  # It prints the study before its trial.
                    self.assert_error(outcome, BAD_INPUT, f"study.ini:{line}: problem.", cause)
                    self.assertFalse((self.scratch / "out").exists())

    def test_sweep_refuses_no_command_that_may_work(self):
        (self.scratch / "made.sh.tpl").write_text("#!/bin/sh\necho {{x}}\n")
        for study in (
            echo("while read x; do echo $x; done"),
            echo("solve() ( cat ) && solve"),
            echo("gone-solver || cat"),
            echo("module load solver; cat"),
            echo("PATH=bin:$PATH solver"),
            echo("2>/dev/null cat"),
            echo("cd build && ./solver"),
            echo("$SOLVER"),
            echo("bash script-on-the-path"),
            echo("THREADS=1 ./made.sh") | {"problem.templates": "made.sh.tpl"},
            echo("./made.sh") | {"problem.templates": "made.sh.tpl"},
        ):
            with self.subTest(study["problem.command"]):
                path = self.write_study(study)
                self.assert_done(
                    self.polydeme("sweep", path, "--dry-run", "--set=sweep.run.seed=1")
                )

    def test_a_finished_sweep_needs_no_solver(self):
        (self.scratch / "solver").symlink_to("/bin/cat")
        sweep = ["sweep", self.write_study(echo("solver")), "--set=sweep.run.seed=1", "--out=out"]
        self.assert_done(self.polydeme(*sweep, env={"PATH": f"{self.scratch}:/usr/bin"}))
        self.assert_done(self.polydeme(*sweep))


class Counts(LaunchTest):
    def test_flag_takes_an_exponent(self):
        study = self.write_study({"problem.name": "zdt1"})
        outcomes = [self.polydeme("check", study, "-n", n) for n in ("1e3", "1000")]
        self.assert_done(outcomes[0])
        self.assertEqual(outcomes[0], outcomes[1])
        for count in ("1.000", "1e-1", "15e-1", "1e", "e3"):
            self.assert_error(self.polydeme("check", study, "-n", count), BAD_INPUT, f'"{count}"')

    def test_one_of_anything_is_no_plural(self):
        (self.scratch / "two.csv").write_text("0.5,0.5\n")
        (self.scratch / "one.edges").write_text("1\n")
        lone = {"problem.command": "cat", "variables.x": "real 0 1", "objectives.cost": "min"}
        texts = [self.polydeme("list").stdout]
        for changes in (
            {"output.reference": "1 1"},
            {"algorithm.start": "two.csv"},
            {"algorithm.start": "| 0 0"},
            {"islands.topology": "one.edges", "islands.count": 2},
        ):
            outcome = self.attempt(lone | changes)
            self.assert_error(outcome, BAD_INPUT, " 1 ")
            texts.append(outcome.stderr)
        self.assertEqual(re.findall(r"\s1\s+[a-z]{3,}s\b", " ".join(texts)), [])


if __name__ == "__main__":
    unittest.main()
