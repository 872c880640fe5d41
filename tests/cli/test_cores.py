"""Evaluations that take several cores, are MPI jobs themselves, or take long."""

import os
import re
import shlex
import signal
import unittest
from pathlib import Path

from launching import RANK, STOPPED, LaunchTest, send, starts
from support import BAD_INPUT, MPIEXEC, POLYDEME, comes_true, echo

SOLVER = Path(POLYDEME).parent / "tests" / "launch" / "solver"
TINY = {"algorithm.population": 2, "stop.generations": 2}
CORES = sorted(os.sched_getaffinity(0))[:2]


def on_cores(count):
    return {"preexec_fn": lambda: os.sched_setaffinity(0, CORES[:count])}


class Placement(LaunchTest):
    def place(self, *arguments, env=None, **options):
        """The ranks on each host, as a stand-in for mpiexec is given them."""
        seen = self.scratch / "seen"
        seen.unlink(missing_ok=True)
        env = {"POLYDEME_MPIEXEC": self.write_program("mpiexec", 'cat "$2" >seen')} | (env or {})
        self.outcome = self.launch(*arguments, "--restarts", 0, env=env, **options)
        self.assertTrue(seen.exists(), self.outcome.stderr)
        return [int(line.partition(":")[2]) for line in seen.read_text().split()]

    def setUp(self):
        super().setUp()
        self.study = self.write_study(echo() | TINY | {"problem.cores": 4})
        (self.scratch / "hosts").write_text("127.0.0.1:16\n127.0.0.2:10\n127.0.0.3:3\n")

    def test_slots_of_a_file_are_cores(self):
        for flags, ranks in (
            ([], [4, 2, 1]),
            (["--set", "problem.cores=1"], [16, 10, 3]),
            (["--set", "problem.cores=5"], [3, 2, 1]),
            (["-n", 5], [4, 1]),
            (["-n", 9], [6, 2, 1]),
            (["--per-node", 3], [3, 3, 3]),
        ):
            self.assertEqual(self.place(self.study, "--hostfile", "hosts", *flags), ranks, flags)
        self.assertIn("needs 12 cores for 3 ranks, but 127.0.0.2 offers 10", self.outcome.stderr)
        self.assertEqual(self.place("--hostfile", "hosts", "--per-node", 1, self.study), [1, 1, 1])

    def test_lines_of_pbs_are_cores(self):
        (self.scratch / "nodes").write_text("127.0.0.1\n" * 8 + "127.0.0.2\n" * 4)
        self.assertEqual(self.place(self.study, env={"PBS_NODEFILE": "nodes"}), [2, 1])

    def test_slurm_is_divided_once(self):
        for option, tasks, cpus, stated, ranks in (
            ("--mincpus=16", "16(x2)", "16(x2)", {}, [4, 4]),
            ("--ntasks=22", "16,6", "16,6", {}, [4, 1]),
            ("--ntasks=6 --exclusive", "3(x2)", "32(x2)", {}, [3, 3]),
            ("--cpus-per-task=4", "8(x2)", "32(x2)", {"SLURM_CPUS_PER_TASK": "4"}, [8, 8]),
            ("--ntasks-per-node=8", "8(x2)", "8(x2)", {"SLURM_NTASKS_PER_NODE": "8"}, [8, 8]),
        ):
            env = stated | {
                "SLURM_JOB_NODELIST": "127.0.0.[1-2]",
                "SLURM_TASKS_PER_NODE": tasks,
                "SLURM_JOB_CPUS_PER_NODE": cpus,
            }
            self.assertEqual(self.place(self.study, env=env), ranks, option)
            self.assertEqual("needs 32 cores" in self.outcome.stderr, cpus == "8(x2)", option)

    @unittest.skipIf(len(CORES) < 2, "needs two cores")
    def test_this_machine_gives_the_cores_that_may_be_used(self):
        for usable, cores, ranks in ((2, 1, 2), (1, 1, 1), (2, 2, 1), (2, 4, 1)):
            setting = f"--set=problem.cores={cores}"
            self.assertEqual(self.place(self.study, setting, **on_cores(usable)), [ranks])

    def test_a_run_folder_has_its_cores(self):
        folder = self.optimise(self.study).folder
        self.assertEqual(self.place(folder, "--hostfile=hosts"), [4, 2, 1])
        self.assertEqual(self.place(folder, "--hostfile=hosts", "--set=problem.cores=8"), [2, 1, 1])
        self.assert_done(self.launch(folder, "--set=stop.generations=3"))

    def test_wrong_cores_are_refused(self):
        for value in 0, "many":
            outcome = self.launch(self.study, f"--set=problem.cores={value}")
            self.assert_error(outcome, BAD_INPUT, "problem.cores")


class NestedJobs(LaunchTest):
    def study(self, mode, flags=""):
        command = f"{shlex.quote(MPIEXEC)} {flags} -n {{{{cores}}}} {shlex.quote(str(SOLVER))}"
        command += " {{x}}" if mode == "once" else ""
        return echo(command) | TINY | {"problem.cores": 2, "problem.mode": mode}

    def assert_solved(self, outcome):
        self.assert_done(outcome)
        rows = outcome.table("evaluations.csv")
        self.assertEqual([(row["cost"], row["gain"]) for row in rows], [(r["x1"], 2) for r in rows])
        self.assertEqual(len(rows), 4)

    def test_under_mpirun_and_under_launch(self):
        for mode in "once", "loop":
            with self.subTest(mode):
                self.assert_solved(self.attempt(self.study(mode), ranks=2))
                outcome = self.launch("study.ini", "--hostfile=hosts", "--out", mode)
                outcome.folder = self.scratch / mode
                self.assert_solved(outcome)

    def test_they_stay_on_their_node(self):
        """Hydra tells each rank of the host that it was meant for."""
        (self.scratch / "nodes").write_text("127.0.0.2\n")
        nodes = str(self.scratch / "nodes")
        names = "MPIR_CVAR_CH3_INTERFACE_HOSTNAME PMI_HOSTNAME"  # of MPICH 4.0, and of 5
        tell = f"{shlex.quote(MPIEXEC)} -n 1 sh -c 'printenv {names}; :'"
        slurm = {"SLURM_JOBID": "1", "SLURM_NODELIST": "127.0.0.2", "SLURM_NNODES": "1"}
        slurm |= {"SLURM_JOB_NODELIST": "127.0.0.2", "SLURM_JOB_NUM_NODES": "1"}
        for env in (
            slurm | {"SLURM_TASKS_PER_NODE": "2"},
            slurm | {"SLURM_TASKS_PER_NODE": "2", "HYDRA_RMK": "slurm"},
            {"PBS_NODEFILE": nodes},
            {"HYDRA_HOST_FILE": nodes},
        ):
            with self.subTest(env):
                bare = self.polydeme("-c", tell, program="sh", env=env)
                self.assertEqual(bare.stdout.strip(), "127.0.0.2")
                self.optimise(echo(f"{tell} >host </dev/null; cat") | TINY, env=env)
                self.assertEqual((self.scratch / "host").read_text().strip(), os.uname().nodename)

    def test_none_is_left_after_a_timeout(self):
        for mode in "once", "loop":
            study = self.study(mode) | {"problem.timeout": 3, "stop.failure_share": 0.01}
            outcome = self.attempt(study, env={"HANG": str(self.scratch)})
            self.assertIn("problem.timeout", outcome.stderr)
            self.assert_no_evaluator_left()
            self.assert_nothing_left()

    def test_none_is_left_after_their_rank_is_killed(self):
        for mode in "once", "loop":
            study = self.write_study(self.study(mode))
            for command in ["run"], ["launch", "-n", 1, "--restarts", 0]:
                process = self.start(*command, study, env={"HANG": str(self.scratch)})
                self.await_file("*.pid", 2)
                send(self.processes(RANK), signal.SIGKILL)
                self.finish(process)
                self.assert_no_evaluator_left()
                self.assert_nothing_left()

    def test_a_simulator_may_be_a_run_itself(self):
        (self.scratch / "model" / "inner").mkdir(parents=True)
        self.write_study(
            echo("test -e study.ini -a ! -e inner && cat") | TINY, "model/inner/study.ini"
        )
        inner = f"{shlex.quote(POLYDEME)} run inner/study.ini --quiet >&2 </dev/null"
        study = self.write_study(echo(f"{inner} && cat") | TINY, "model/study.ini")
        fault = {"POLYDEME_FAULTS": "at=evaluation call=3"}
        outcome = self.launch(study, "-n", 1, "--stage=model", "--out=out", env=fault)
        self.assert_done(outcome)
        self.assertEqual(starts(outcome), 2)
        self.assertNotIn("has failed", outcome.stderr)


class LongEvaluations(LaunchTest):
    """Each wait is three times --stall, and there is a rank that has nothing to do."""

    def assert_no_stall(self, study, **options):
        study = self.write_study(study | TINY | {"stop.generations": 1})
        outcome = self.launch(study, "-n", 3, "--stall", 1, "--restarts", 0, **options)
        self.assert_done(outcome)
        self.assertNotRegex(outcome.stderr, "stall|failed")

    def test_python_that_is_slow_to_load_and_to_answer(self):
        model = "import time\ntime.sleep(3)\ndef evaluate(x):\n    time.sleep(3)\n    return x\n"
        (self.scratch / "model.py").write_text(model)
        study = echo() | {"problem.python": "model.py:evaluate"}
        del study["problem.command"]
        self.assert_no_stall(study)

    def test_loop_that_is_slow_to_start_to_answer_and_to_end(self):
        self.assert_no_stall(echo("sleep 3; while read x; do sleep 3; echo $x; done; sleep 3"))

    def test_program_that_is_slow_to_copy_and_to_answer(self):
        (self.scratch / "bin").mkdir()
        self.write_program("bin/cp", 'touch "$GATE.copied"; sleep 3; exec /bin/cp "$@"')
        study = echo("sleep 3; echo {{x}}") | {"problem.inputs": "hosts"}
        self.assert_no_stall(study, env={"PATH": f"{self.scratch}/bin:{os.environ['PATH']}"})
        self.assertTrue((self.scratch / "gate.copied").exists())


@unittest.skipIf(len(CORES) < 2, "needs two cores")
class Hint(LaunchTest):
    HELD = 'while read x; do while [ -e "$GATE" ]; do sleep 0.1; done; echo $x; done'

    def start_slow(self, name, *flags, **options):
        with open(self.scratch / f"{name}.err", "w") as errors:
            arguments = ("run", "study.ini", "--out", name, *flags)
            return self.start(*arguments, stderr=errors, **(on_cores(2) | options))

    def errors_of(self, name):
        return (self.scratch / f"{name}.err").read_text()

    def test_a_slow_run_is_told_once_of_a_line_that_works(self):
        expected = self.optimise(echo(self.HELD))
        self.gate.touch()
        name = "it's slow"
        runs = {
            name: self.start_slow(name),
            "wide": self.start_slow("wide", "--set=problem.cores=2"),
            "confined": self.start_slow("confined", **on_cores(1)),
            "parallel": self.start_slow("parallel", ranks=2),
        }
        # That note comes well after the hint would.
        for each in runs:
            self.assertTrue(comes_true(lambda each=each: "not answered" in self.errors_of(each)))
        runs[name].send_signal(signal.SIGINT)
        self.assertEqual(self.finish(runs.pop(name)).code, STOPPED)
        self.gate.unlink()
        for each, process in runs.items():
            self.assert_done(self.finish(process))
            self.assertNotIn("mpirun", self.errors_of(each))
        (line,) = re.findall(r"(?m)^  (mpirun\S* -n 2 .*)$", self.errors_of(name))
        self.assert_finished_as(expected, self.polydeme("-c", f"exec {line}", program="sh"), name)

    def test_a_quick_run_is_not(self):
        study = echo() | {"stop.generations": "none", "stop.seconds": 6}
        self.assertNotIn("mpirun", self.optimise(study, **on_cores(2)).stderr)


if __name__ == "__main__":
    unittest.main()
