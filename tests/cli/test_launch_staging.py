"""polydeme launch --stage and --setup."""

import signal
import unittest

from launching import STOPPED, LaunchTest, said, stand_in, starts
from support import DONE, FAILED, MPIEXEC, POLYDEME, echo

NOTE_SETUP = 'pwd >>"$POLYDEME_ORIGIN/set-ups"; cp data built'


class Staging(LaunchTest):
    def setUp(self):
        super().setUp()
        (self.scratch / "sim/deep").mkdir(parents=True)
        (self.scratch / "sim/data").write_text("mesh")
        self.flags = ["--hostfile", "hosts", "--stage", "sim"]

    def set_ups(self):
        return (self.scratch / "set-ups").read_text().splitlines()

    def test_once_on_each_node_and_not_again_at_a_restart(self):
        code = "attempt or die(); print(open('built').read(), os.getcwd())"
        env = {"POLYDEME_FAULTS": "rank=any attempt=any"}
        outcome = self.launch(*self.flags, "--setup", NOTE_SETUP, *stand_in(code), env=env)
        self.assertEqual((outcome.code, starts(outcome)), (DONE, 2), outcome.stderr)
        first, second = sorted(self.set_ups())
        self.assertNotEqual(first, second)
        self.assertTrue(first.startswith(str(self.temporary)))
        places = [f"mesh {copy}" for copy in (first, first, second, second)]
        self.assertEqual(said(outcome.stdout), list(enumerate(places)))
        self.assertFalse((self.scratch / "sim/built").exists())

    def test_a_lost_copy_is_made_again_on_its_node_alone(self):
        lose = "import shutil; shutil.rmtree(os.getcwd()); die()"
        code = f"if attempt == 0 and rank == 3: {lose}\nattempt or hang(); open('built')"
        self.assert_done(self.launch(*self.flags, "--setup", NOTE_SETUP, *stand_in(code)))
        first, second, again = sorted(self.set_ups())
        self.assertEqual(second, again)

    def test_a_programs_relative_run_folder_outlasts_the_copy(self):
        self.write_study(echo(), "sim/study.ini")
        program = [POLYDEME, "run", "study.ini", "--out", "kept"]
        self.assert_done(self.launch(*self.flags, "--", *program))
        expected = self.optimise(echo()).text("front.csv")
        self.assertEqual((self.scratch / "kept/front.csv").read_text(), expected)

    def test_a_failed_set_up_is_not_tried_again(self):
        setup = 'case $POLYDEME_STAGE in *-1/files) echo "no compiler" >&2; exit 7;; esac'
        outcome = self.launch(*self.flags, "--setup", setup, "--", "true")
        self.assert_error(outcome, FAILED, "while staging, on rank 1 (host 127.0.0.2)", "code 7")
        self.assertEqual(said(outcome.stderr), [(1, "no compiler")])
        self.assertEqual(starts(outcome), 0)

    def test_a_stop_during_the_set_up(self):
        setup = 'touch "$POLYDEME_ORIGIN/began-$$"; sleep 600'
        process = self.start("launch", *self.flags, "--setup", setup, "--", "true")
        self.await_file("began-*", 2)
        process.send_signal(signal.SIGTERM)
        self.assert_error(self.finish(process), STOPPED, "stopped while staging", "--stage sim")

    def test_the_path_of_a_program_leads_into_the_copy(self):
        for name in ("sim/deep/inner", "outer"):
            self.write_program(name, 'realpath "$0"')
        for program, place in (
            ("sim/deep/inner", self.temporary),
            (self.scratch / "sim/deep/inner", self.temporary),
            ("./made", self.temporary),
            ("./outer", self.scratch / "outer"),
        ):
            flags = ["-n", 1, "--stage", "sim", "--setup", "cp deep/inner made"]
            ((_, path),) = said(self.launch(*flags, "--", program).stdout)
            self.assertTrue(path.startswith(str(place)), (program, path))

    def test_the_evaluator_runs_in_its_part_of_the_copy(self):
        expected = self.optimise(echo())
        study = self.write_study(echo("test -e ../built && cat"), "sim/deep/study.ini")
        flags = [*self.flags, "--setup", NOTE_SETUP]
        outcome = self.launch(study, "--out", "sim/out", *flags)
        self.assert_finished_as(expected, outcome, "sim/out")
        longer = self.optimise(echo() | {"stop.generations": 7})
        flags[-1] += "; test ! -e out"
        outcome = self.launch("sim/out", "--set", "stop.generations=7", *flags)
        self.assert_finished_as(longer, outcome, "sim/out")

    def test_a_node_that_lacks_the_working_directory(self):
        expected = self.optimise(echo())
        lose = 'test "$PMI_RANK" -lt 2 || export POLYDEME_ORIGIN=/nowhere; exec "$@"'
        own = "$1 $2 $3 $4 $5 $6 $7"
        line = (
            f'own="{own}"; shift 7; exec "{MPIEXEC}" $own {self.write_program("lose", lose)} "$@"'
        )
        env = {"POLYDEME_MPIEXEC": self.write_program("other", line)}
        command = 'test -d ../out/logs -o "${POLYDEME_STAGE%-0/files}" != "$POLYDEME_STAGE" && cat'
        study = self.write_study(echo(command), "sim/study.ini")
        self.assert_finished_as(expected, self.launch(study, "--out", "out", *self.flags, env=env))
        self.assertFalse((self.scratch / "out/logs/rank-2.log").exists())

    def test_an_evaluator_outside_the_folder_is_told_of_the_copy(self):
        expected = self.optimise(echo())
        study = self.write_study(echo('test -e hosts -a -e "$POLYDEME_STAGE/data" && cat'))
        outcome = self.launch(study, "--out", "out", *self.flags)
        self.assert_finished_as(expected, outcome)
        self.assertIn("is not inside", outcome.stderr)


if __name__ == "__main__":
    unittest.main()
