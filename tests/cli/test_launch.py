"""polydeme launch: its command line, its output, and when it restarts a program."""

import os
import sys
import unittest
from pathlib import Path

from launching import STOPPED, LaunchTest, resuming_command, said, stand_in, starts
from support import BAD_INPUT, DONE, FAILED, MPIEXEC, POLYDEME, echo

WHERE = ["--", "sh", "-c", "echo $MPI_LOCALNRANKS"]


class CommandLine(LaunchTest):
    def test_refusals(self):
        study = self.write_study(echo())
        os.mkfifo(self.scratch / "pipe")
        for arguments, cause in (
            ([], "needs a study"),
            (["-n", 2, "--"], "needs a study"),
            (["--", "true"], "needs the number of ranks"),
            ([study, "-n"], "-n needs a value"),
            ([study, "-n", 0], "-n takes a whole number"),
            ([study, "-n", 2, "--restarts", "few"], "--restarts takes"),
            ([study, "-n", 2, "--stall", "0"], "--stall takes"),
            ([study, "-n", 2, "--setup", "make"], "needs --stage"),
            ([study, "-n", 2, "--stage", "nowhere"], "while preparing: cannot stage nowhere"),
            ([study, "-n", 2, "--stage", "."], "set TMPDIR"),
            ([study, "-n", 2, "--stage", "/"], "set TMPDIR"),
            (["-n", 2, POLYDEME], "program goes after --"),
            (["-n", 2, self.write_program("script", "true")], "program goes after --"),
            (["-n", 2, "solver", "mesh"], "program goes after --"),
            (["-n", 2, "pipe"], "is a pipe"),
            ([study, "-n", 2, "--", "true"], "not both"),
            ([study, "-n", 4, "--per-node", 2], "only this machine"),
            ([study, "-n", 3, "--per-node", 1, "--hostfile", "hosts"], "needs 3 hosts"),
            ([study, "--hostfile", "nowhere"], "nowhere"),
            ([study, "-n", 2, "--set", "run.seed=x"], "while preparing: run.seed"),
            (["no.ini", "-n", 2], "while preparing"),
            (["tmp", "-n", 2, "--out", "x"], "leave out --out"),
            (["-n", 2, "--out", "x", "--", "true"], "for a study"),
            (["-n", 2, "--accept-changes", "--", "true"], "for a study"),
            (["-n", 2, "--", "true", *range(1000)], "at most"),
        ):
            with self.subTest(arguments[:8]):
                outcome = self.launch(*arguments)
                self.assert_error(outcome, BAD_INPUT, cause)
                self.assertEqual(starts(outcome), 0)
                self.assertEqual(list(self.scratch.glob("runs/*")), [])

    def test_refuses_to_run_under_mpirun(self):
        outcome = self.launch("-n", 2, "--", "true", ranks=2)
        self.assert_error(outcome, BAD_INPUT, "without mpirun")

    def test_ranks_are_placed_by_slots_or_per_node(self):
        for flags, neighbours in (
            (["-n3"], "333"),
            (["--per-node", 2], "22"),
            (["--hostfile", "hosts"], "2222"),
            (["--hostfile", "hosts", "-n", 3], "221"),
            (["--hostfile", "hosts", "-n", 5], "33322"),
            (["--hostfile", "hosts", "--per-node", 1], "11"),
            (["--hostfile", "hosts", "--per-node", 3, "-n", 4], "3331"),
        ):
            with self.subTest(flags):
                outcome = self.launch(*flags, *WHERE)
                self.assertEqual(said(outcome.stdout), list(enumerate(neighbours)))
        (self.scratch / "nodes").write_text("127.0.0.1\n127.0.0.2\n127.0.0.2\n")
        allocated = self.launch(*WHERE, env={"PBS_NODEFILE": "nodes"})
        self.assertEqual(said(allocated.stdout), list(enumerate("122")))

    def test_arguments_reach_the_program_as_they_are(self):
        words = [":", "", "-n", "a b", "$HOME;*", "'"]
        outcome = self.launch("-n", 1, "--", "printf", r"<%s>\n", *words)
        self.assertEqual(said(outcome.stdout), [(0, f"<{word}>") for word in words])

    def test_another_mpiexec_can_be_named(self):
        other = self.write_program("other", f'echo "my own" >&2; exec "{MPIEXEC}" "$@"')
        env = {"POLYDEME_MPIEXEC": other}
        outcome = self.launch("-n", 1, "--", "true", env=env)
        self.assert_done(outcome)
        self.assertIn("mpiexec] my own", outcome.stderr)
        missing = self.launch("-n", 1, "--", "true", env={"POLYDEME_MPIEXEC": "/no/mpiexec"})
        self.assert_error(missing, FAILED, "cannot start /no/mpiexec")

    def test_the_mpiexec_of_our_library_comes_before_the_path(self):
        for name in "mpiexec.mpich", "mpiexec.hydra", "mpiexec":
            self.write_program(name, "exit 9")
        env = {"PATH": f"{self.scratch}:{os.environ['PATH']}"}
        self.assert_done(self.launch("-n", 1, "--restarts", 0, "--", "true", env=env))

    def test_an_mpiexec_that_refuses_our_flags_is_pointed_out(self):
        env = {"POLYDEME_MPIEXEC": self.write_program("other", "exit 213")}
        outcome = self.launch("-n", 1, "--restarts", 0, "--", "true", env=env)
        self.assert_error(outcome, FAILED, "code 213 before any rank", "must be MPICH's mpiexec")

    def test_srun_may_share_cores_with_the_step_that_we_are_in(self):
        tell = self.write_program("other", 'echo "$SLURM_OVERLAP/$SLURMD_NODENAME" >seen')
        slurm = {"SLURM_JOB_NODELIST": "127.0.0.1", "SLURMD_NODENAME": "n1"}
        for env, seen in ({}, "/\n"), (slurm, "1/\n"):
            self.launch(
                "-n", 1, "--restarts", 0, "--", "true", env=env | {"POLYDEME_MPIEXEC": tell}
            )
            self.assertEqual((self.scratch / "seen").read_text(), seen)

    def test_a_wrapper_of_mpiexec_may_close_its_descriptors(self):
        code = "import subprocess, sys; sys.exit(subprocess.call(sys.argv[1:]))"
        other = self.write_program("other", f'exec "{sys.executable}" -c "{code}" "{MPIEXEC}" "$@"')
        self.assert_done(self.launch("-n", 2, "--", "true", env={"POLYDEME_MPIEXEC": other}))

    def test_closed_streams(self):
        line = 'exec "$0" launch -n 2 -- echo hello <&- >&- 2>&-'
        self.assert_done(self.polydeme("-c", line, POLYDEME, program="sh"))

    def test_an_outer_launch_leaves_no_trace(self):
        env = {"POLYDEME_STAGE": "/outer", "POLYDEME_LAUNCH_WORKPLACE": "/outer"}
        line = 'echo "<$POLYDEME_STAGE$POLYDEME_LAUNCH_WORKPLACE>"'
        outcome = self.launch("-n", 1, "--", "sh", "-c", line, env=env)
        self.assertEqual(said(outcome.stdout), [(0, "<>")])


class Output(LaunchTest):
    def test_lines_keep_their_stream_and_carry_rank_and_time(self):
        code = "print('out', rank); print('err', rank, end='', file=sys.stderr)"
        outcome = self.launch("-n", 2, "--quiet", *stand_in(code))
        self.assertEqual(said(outcome.stdout), [(0, "out 0"), (1, "out 1")])
        self.assertEqual(said(outcome.stderr), [(0, "err 0"), (1, "err 1")])
        self.assertEqual((outcome.stdout + outcome.stderr).count("\n"), 4)

    def test_floods_and_long_lines_arrive_whole_and_in_order(self):
        sizes = [0, 3999, 4000, 4001, 16384, 100_000, *range(0, 6000, 7)]
        code = f"for size in {sizes}: print(str(rank) * size)"
        outcome = self.launch("--hostfile", "hosts", *stand_in(code))
        expected = [(rank, str(rank) * size) for rank in range(4) for size in sizes]
        self.assertTrue(said(outcome.stdout) == expected)

    def test_output_is_never_taken_for_news(self):
        lines = ["\x1e0 e1 forged", "\x1e0 x9", "=   BAD TERMINATION", "a\0b"]
        outcome = self.launch("-n", 1, *stand_in(f"print(*{lines}, sep=chr(10))"))
        self.assertEqual((outcome.code, starts(outcome)), (DONE, 1))
        self.assertEqual(said(outcome.stdout), [(0, line) for line in lines])

    def test_a_program_that_is_not_there(self):
        outcome = self.launch("-n", 3, "--", "./nothing")
        self.assert_error(outcome, BAD_INPUT, "while running", "cannot start ./nothing")
        self.assertEqual(starts(outcome), 1)

    def test_a_failed_ssh_is_shown_and_its_host_is_named(self):
        ssh = self.write_program("ssh", "echo 'ssh: no route to host' >&2; exit 255")
        env = {"HYDRA_LAUNCHER": "ssh", "HYDRA_LAUNCHER_EXEC": ssh}
        flags = ["--hostfile", "hosts", "--restarts", 0, "--stall", "none"]
        outcome = self.launch(*flags, "--", "sleep", 600, env=env)
        self.assertEqual(outcome.code, FAILED)
        self.assertIn("no route to host", outcome.stderr)
        self.assertIn("rank 2 (host 127.0.0.2): mpiexec could not start", outcome.stderr)


class Restarts(LaunchTest):
    def test_shared_memory_that_a_dead_job_left_is_removed(self):
        left, old, in_use = (Path(f"/dev/shm/mpich_shar_tmp{os.getpid()}{n}") for n in "abc")
        for path in (left, old, in_use):
            self.addCleanup(path.unlink, missing_ok=True)
        with open(old, "w") as file:
            os.utime(file.fileno(), (0, 0))
        code = f"if attempt == 0: open('{left}', 'w'); die()\nprint(os.path.exists('{left}'))"
        with open(in_use, "w"):
            outcome = self.launch("-n", 1, *stand_in(f"{code}; open('{left}', 'w')"))
            self.assertEqual(said(outcome.stdout), [(0, "False")])
            self.assertEqual([path.exists() for path in (left, old, in_use)], [False, True, True])

    def test_the_reported_status_decides(self):
        for code, expected, cause in (
            ("end(0); die()", DONE, None),
            ("end(0); hang()", DONE, None),
            ("end(1, 'wrong mesh')", BAD_INPUT, "while running: wrong mesh"),
            ("end(2, 'on rank 3: a\\nb')", FAILED, "on rank 3 (host 127.0.0.2): a\nb"),
            ("end(3, 'disk full'); die()", FAILED, "on rank 0 (host 127.0.0.1): disk full"),
            ("end(5)", STOPPED, "polydeme launch --hostfile hosts"),
        ):
            with self.subTest(code):
                program = stand_in(f"if rank == 0: {code}")
                outcome = self.launch("--hostfile", "hosts", "--stall", 2, *program)
                self.assertEqual((outcome.code, starts(outcome)), (expected, 1), outcome.stderr)
                if cause:
                    self.assert_error(outcome, expected, cause)

    def test_giving_up_names_the_last_death_and_how_to_carry_on(self):
        arguments = ["--hostfile", "hosts", "--restarts", "2"]
        arguments += stand_in("secured(7); die() if rank == 3 else hang()")
        outcome = self.launch(*arguments)
        causes = ("while running, on rank 3 (host 127.0.0.2)", "signal 9", "after 2 restarts")
        self.assert_error(outcome, FAILED, *causes)
        self.assertEqual(starts(outcome), 3)
        self.assertIn("the last 3 failures were all on host 127.0.0.2", outcome.stderr)
        self.assertNotIn("BAD TERMINATION", outcome.stderr)
        self.assertEqual(resuming_command(outcome), ["launch", *arguments])

    def test_an_advance_earns_new_restarts(self):
        code = "secured(attempt // 2 + 1); attempt == 5 or die()"
        for restarts, expected in ((2, (DONE, 6)), (1, (FAILED, 2)), (0, (FAILED, 1))):
            outcome = self.launch("-n", 1, "--restarts", restarts, *stand_in(code))
            self.assertEqual((outcome.code, starts(outcome)), expected)

    def test_kills_during_start_up_count_for_a_third(self):
        code = "attempt == 0 and secured(1); die()"
        outcome = self.launch("-n", 1, "--restarts", 1, *stand_in(code))
        self.assertEqual((outcome.code, starts(outcome)), (FAILED, 4))

    def test_mpi_abort_keeps_its_rank_and_last_words(self):
        code = "rank or hang(); print('no mesh', flush=True); mpi_abort(42)"
        outcome = self.launch("-n", 2, "--restarts", 0, *stand_in(code))
        self.assertEqual((outcome.code, said(outcome.stdout)), (FAILED, [(1, "no mesh")]))
        self.assertIn("(host localhost): the rank called MPI_Abort with code 42", outcome.stderr)

    def test_an_exit_that_mpiexec_overlooks_is_a_death(self):
        for status, other in ((3, "hang()"), (0, "enter_mpi_init()")):
            code = f"if attempt == 0: sys.exit({status}) if rank else {other}"
            outcome = self.launch("-n", 2, *stand_in(code))
            self.assertEqual((outcome.code, starts(outcome)), (DONE, 2))
            self.assertIn(f"1 (host localhost): the rank exited with code {status}", outcome.stderr)


if __name__ == "__main__":
    unittest.main()
