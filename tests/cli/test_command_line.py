"""Flags, wrong studies and polydeme check."""

import re
import unittest
from pathlib import Path

from support import BAD_INPUT, DONE, FAILED, POLYDEME, CommandTest, beam, built_in, echo, script


class Flags(CommandTest):
    def test_help_and_version_appear_once(self):
        for arguments, pattern in (
            (["--version"], r"\Apolydeme \d+\.\d+\.\d+\n\Z"),
            (["--help"], r"(?s)\AUsage:.*\n  run .*\n  check .*\n  eval .*\n  generate "),
            (["rank", "--help"], r"(?s)\AUsage: polydeme rank POINTS(?!.*--set).*--maximize"),
            (["run", "--help"], r"(?s)\AUsage:.*--out DIR.*islands\.count"),
        ):
            with self.subTest(arguments):
                alone = self.polydeme(*arguments)
                self.assert_done(alone)
                self.assertRegex(alone.stdout, pattern)
                self.assertEqual(alone.stderr, "")
                self.assertEqual(self.polydeme(*arguments, ranks=3), alone)

    def test_help_lists_every_key_of_a_resolved_study(self):
        listed = self.polydeme("help", "run").stdout.split()
        for study in (built_in("zdt1"), echo()):
            resolved = self.polydeme("check", self.write_study(study)).stdout
            sections = dict(re.findall(r"(?m)^\[(\w+)\]\n([^[]*)", resolved))
            for section in ("problem", "algorithm", "islands", "stop", "run", "output"):
                for name in re.findall(r"(?m)^(\w+) =", sections[section]):
                    self.assertIn(f"{section}.{name}", listed)

    def test_both_spellings_in_any_place_and_the_last_setting_wins(self):
        expected = self.optimise(echo() | {"run.seed": 7, "stop.generations": 3})
        study = self.write_study(echo(), "-odd.ini")
        settings = ["--set", "run.seed=2", "--set=Stop.Generations=3", "--set", "run.seed=7"]
        run = self.polydeme("--out=a=b", "run", *settings, "--", study)
        self.assert_done(run)
        run.folder = self.scratch / "a=b"
        self.assert_same_results(run, expected)

    def test_setting_keeps_equals_signs_and_comment_marks(self):
        run = self.optimise(echo("false"), "--set", "problem.command=mesh=2 ; cat # plain")
        self.assert_same_results(run, self.optimise(run.folder / "study.ini"))


class Refusals(CommandTest):
    def assert_refused(self, arguments, *causes, rank_counts=(1,)):
        for ranks in rank_counts:
            with self.subTest(arguments=arguments, ranks=ranks):
                self.assert_error(self.polydeme(*arguments, ranks=ranks), BAD_INPUT, *causes)
                self.assertEqual([path.name for path in self.scratch.iterdir()], ["study.ini"])

    def test_wrong_flags(self):
        study = self.write_study(echo())
        self.assert_refused(["run", study, "--fast"], "unknown flag --fast", rank_counts=(1, 4))
        for arguments, cause in (
            ([], "no command"),
            (["optimise", study], 'unknown command "optimise"'),
            (["run"], "needs a study"),
            (["run", study, "other.ini"], '"other.ini"'),
            (["run", study, "-n", "4"], "run does not take -n"),
            (["run", study, "-x"], "unknown flag -x"),
            (["run", study, "--ou", "x"], "unknown flag --ou"),
            (["run", study, "--ou"], "unknown flag --ou"),
            (["run", study, "--out"], "--out needs a value"),
            (["run", study, "--out", "--quiet"], "--out needs a value"),
            (["run", study, "--quiet=yes"], "--quiet takes no value"),
            (["run", study, "--set", "run.seed"], "run.seed has no value"),
            (["run", study, "--set", "run.sede=1"], "did you mean run.seed"),
            (["run", study, "--set", "run.seed=-1"], "run.seed"),
            (["check", study, "--out", "x"], "does not take --out"),
            (["eval", study], "eval needs a CSV file of designs"),
            (["eval", study, "a.csv", "b.csv"], '"b.csv" is one word too many'),
            (["rank"], "rank needs a CSV file"),
            (["rank", "a.csv", "--set", "run.seed=1"], "rank does not take --set"),
            (["run", study, "--seed", "1"], "run does not take --seed"),
        ):
            self.assert_refused(arguments, cause)

    def test_missing_study(self):
        self.write_study(echo())
        for command in ("run", "check"):
            self.assert_refused([command, "no.ini"], "no.ini", "No such file", rank_counts=(1, 3))
        self.assert_refused(["run", "."], "Is a directory")

    def test_misspelt_key(self):
        study = self.write_study({"problem.name": "zdt1", "algorithm.popluation": 10})
        causes = ("study.ini:4", "popluation", "did you mean algorithm.population")
        for command in ("run", "check"):
            self.assert_refused([command, study], *causes, rank_counts=(1, 4))

    def test_wrong_values(self):
        for key, value in (
            ("algorithm.population", 1),
            ("variables.y", "real 2 1"),
            ("islands.migrants", 11),
            ("output.reference", "1 2 3"),
            ("problem.directory", "nowhere"),
        ):
            study = self.write_study(echo() | {key: value})
            self.assert_refused(["run", study], key, rank_counts=(1, 3))


class Check(CommandTest):
    def test_evaluates_the_middle_once_and_makes_no_run(self):
        outcome = self.polydeme("check", self.write_study(beam("record")), ranks=3)
        self.assert_done(outcome)
        (asked,) = self.scratch.glob("*.asked")
        self.assertEqual(list(map(float, asked.read_text().split())), [1.05, 1.75, 1.75])
        self.assertEqual(outcome.stdout.count("mass = 1.8375, stiffness = 0.468945"), 1)
        self.assertIn("is feasible", outcome.stdout)
        self.assertFalse((self.scratch / "runs").exists())

    def test_prints_a_study_that_runs_the_same(self):
        study = beam() | {"stop.generations": 4}
        checked = self.polydeme("check", self.write_study(study), "--set", "run.seed=5")
        (self.scratch / "resolved.ini").write_text(checked.stdout)
        expected = self.optimise(study | {"run.seed": 5})
        self.assert_same_results(self.optimise("resolved.ini"), expected)

    def test_built_in_problem_gets_no_advice_on_evaluators(self):
        outcome = self.polydeme("check", self.write_study(built_in("zdt1")))
        self.assertEqual((outcome.code, outcome.stderr), (0, ""))

    def test_finds_a_bad_evaluator(self):
        for command, code, cause in (
            ("./solver", BAD_INPUT, "was not found"),
            ("head -n 1", FAILED, "line after line"),
            ("cat; sleep 300", FAILED, "still running"),
            (script("faulty.py", "say", 0, "1 2 3"), FAILED, "3 numbers"),
        ):
            outcome = self.polydeme("check", self.write_study(echo(command)), ranks=3)
            self.assertEqual(outcome.code, code)
            self.assertEqual(outcome.stderr.count(cause), 1, outcome.stderr)
            self.assertNotIn("is valid", outcome.stdout)
        self.assert_no_evaluator_left()


class OtherLaunchers(CommandTest):
    """Each is played by the variables that it gives to its processes."""

    def processes_of(self, size, rank, **more):
        return [{size: "3", rank: str(number)} | more for number in (0, 2)]

    def test_only_the_first_process_objects_and_none_runs(self):
        open_mpi = "OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_RANK"
        step = "SLURM_STEP_NUM_TASKS", "SLURM_PROCID"
        study = self.write_study(echo())
        for launcher, (first, last) in (
            ("Open MPI's mpirun", self.processes_of(*open_mpi, PMIX_RANK="0")),
            ("Open MPI's mpirun", self.processes_of(*open_mpi, PMI_SIZE="1", PMI_RANK="0")),
            ("srun", self.processes_of(*step)),
            ("srun", self.processes_of(*step, PMIX_RANK="0")),
            ("the launcher", self.processes_of("PMI_SIZE", "PMI_RANK")),
        ):
            for command in "run", "launch":
                with self.subTest(command=command, env=first):
                    said = self.polydeme(command, study, env=first)
                    self.assert_error(said, BAD_INPUT, f"{launcher} started 3", "mpirun.mpich")
                    silent = self.polydeme(command, study, env=last)
                    code = BAD_INPUT if launcher == "srun" else DONE
                    self.assertEqual((silent.code, silent.stdout, silent.stderr), (code, "", ""))
                    self.assertEqual([path.name for path in self.scratch.iterdir()], [study])

    def test_a_program_of_the_library_is_refused(self):
        program = Path(POLYDEME).parent / "examples" / "library"
        for env in self.processes_of("SLURM_STEP_NUM_TASKS", "SLURM_PROCID"):
            outcome = self.polydeme(program=program, env=env)
            self.assertEqual((outcome.code, outcome.stdout), (FAILED, ""))
            self.assertIn("srun started 3 processes", outcome.stderr)

    def test_one_process_in_an_allocation_runs(self):
        batch = {"SLURM_NTASKS": "3", "SLURM_NPROCS": "3", "SLURM_PROCID": "0"}
        for env in (
            batch,
            batch | {"SLURM_STEP_NUM_TASKS": "1"},
            batch | {"SLURM_STEP_NUM_TASKS": "3", "SLURM_PTY_PORT": "1"},
            batch | {"SLURM_STEP_NUM_TASKS": "3", "PMI_SIZE": "1", "PMI_RANK": "0"},
        ):
            with self.subTest(env):
                self.assertEqual(self.optimise(echo(), env=env).summary["evaluations"], 50)

    def test_a_simulator_is_not_taken_for_a_process_of_our_launcher(self):
        env = {"SLURM_STEP_NUM_TASKS": "2", "SLURM_PROCID": "0"}
        env |= {"OMPI_COMM_WORLD_SIZE": "2", "OMPI_COMM_WORLD_RANK": "0"}
        self.optimise(echo(f"'{POLYDEME}' --version >version; cat"), ranks=2, env=env)
        self.assertRegex((self.scratch / "version").read_text(), r"\Apolydeme \d")


if __name__ == "__main__":
    unittest.main()
