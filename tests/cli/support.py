"""Runs the polydeme command in a scratch folder, and reads what it wrote."""

import csv
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from dataclasses import dataclass
from pathlib import Path

POLYDEME = os.path.abspath(os.environ["POLYDEME"])
MPIEXEC = os.environ.get("MPIEXEC", "mpiexec")
HERE = Path(__file__).resolve().parent
EXAMPLES = HERE.parents[1] / "examples"
RESULTS = ("front.csv", "population.csv", "history.csv", "evaluations.csv")
DONE, FAILED, BAD_INPUT = 0, 1, 2

# Only a hang takes this many seconds, even on a busy machine under a sanitizer.
PATIENCE = 60


def script(name, *arguments):
    """The command for one of the scripts in evaluators/."""
    return shlex.join([sys.executable, "-S", str(HERE / "evaluators" / name), *map(str, arguments)])


def built_in(name):
    return {"problem.name": name, "algorithm.population": 10, "output.evaluations": "yes"}


def echo(command="cat"):
    """A study whose two objectives are its two variables, so that cat can evaluate it."""
    return {
        "problem.command": command,
        "variables.x[2]": "real 0 1",
        "objectives.cost": "minimize",
        "objectives.gain": "maximize",
        "algorithm.population": 10,
        "stop.generations": 5,
    }


def beam(*arguments):
    """A study for evaluators/beam.py, with each sense of objective and of constraint."""
    return {
        "problem.command": script("beam.py", *arguments),
        "variables.width": "real 0.1 2",
        "variables.depth[2]": "real 0.5 3",
        "objectives.mass": "minimize",
        "objectives.stiffness": "maximize",
        "constraints.stress": "at most 4",
        "constraints.aspect": "at least 0.3",
        "algorithm.population": 10,
    }


def study_text(study):
    sections = {}
    for key, value in study.items():
        section, name = key.split(".")
        sections.setdefault(section, []).append(f"{name} = {value}\n")
    return "".join(f"[{section}]\n{''.join(lines)}" for section, lines in sections.items())


def seconds_in(text):
    units = {"d": 86400, "h": 3600, "min": 60, "s": 1, "ms": 0.001}
    return sum(float(n) * units[unit] for n, unit in re.findall(r"([\d.]+) (d|h|min|s|ms)\b", text))


def status_of(pid):
    """The fields of /proc/PID/stat, from the state and the parent on."""
    return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()


def is_running(pid):
    """A zombie has ended: in a container, nobody may be there to reap it."""
    try:
        return status_of(pid)[0] not in "ZX"
    except (FileNotFoundError, ProcessLookupError):
        return False


def comes_true(condition, seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.01)
    return True


def stop(process):
    if process.poll() is None:
        process.kill()
    process.wait()
    for stream in filter(None, (process.stdout, process.stderr)):
        stream.close()


@dataclass
class Outcome:
    code: int
    stdout: str
    stderr: str
    folder: Path | None = None

    def table(self, name):
        with open(self.folder / name, newline="") as file:
            rows = list(csv.DictReader(file))
        return [{key: float(text) if text else None for key, text in row.items()} for row in rows]

    def text(self, name):
        return (self.folder / name).read_text()

    def files(self):
        return sorted(path.name for path in self.folder.iterdir())

    @property
    def summary(self):
        return json.loads(self.text("summary.json"))


class CommandTest(unittest.TestCase):
    def setUp(self):
        self.scratch = Path(tempfile.mkdtemp(prefix="polydeme-")).resolve()
        self.addCleanup(shutil.rmtree, self.scratch)
        self.run_count = 0

    def require(self, found, what):
        if not found:
            if os.environ.get("POLYDEME_TEST_NO_SKIP"):
                self.fail(f"{what} is missing, and POLYDEME_TEST_NO_SKIP is set")
            self.skipTest(f"{what} is missing")

    def write_study(self, study, name="study.ini"):
        (self.scratch / name).write_text(study_text(study), encoding="utf-8")
        return name

    def start(self, *arguments, ranks=1, env=None, program=POLYDEME, **options):
        """One rank runs without a launcher."""
        launcher = [MPIEXEC, "-n", str(ranks)] if ranks > 1 else []
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        process = subprocess.Popen(
            [*launcher, program, *map(str, arguments)],
            cwd=self.scratch,
            env={"UCX_NET_DEVICES": "lo", **os.environ, **(env or {})},
            stdin=subprocess.DEVNULL,
            encoding="utf-8",
            **(streams | options),
        )
        self.addCleanup(stop, process)
        return process

    def finish(self, process):
        stdout, stderr = process.communicate(timeout=PATIENCE)
        self.assertNotRegex(stderr or "", "Sanitizer|runtime error")
        return Outcome(process.returncode, stdout, stderr)

    def polydeme(self, *arguments, **options):
        return self.finish(self.start(*arguments, **options))

    def attempt(self, study, *flags, **options):
        """Runs a study, given as a path or as its keys, into a new folder."""
        self.run_count += 1
        folder = self.scratch / f"run-{self.run_count}"
        path = self.write_study(study) if isinstance(study, dict) else study
        outcome = self.polydeme("run", path, "--out", folder, *flags, **options)
        outcome.folder = folder
        return outcome

    def optimise(self, study, *flags, **options):
        outcome = self.attempt(study, *flags, **options)
        self.assert_done(outcome)
        self.assertEqual(outcome.summary["status"], "finished")
        return outcome

    def assert_done(self, outcome):
        self.assertEqual(outcome.code, DONE, outcome.stderr)

    def assert_error(self, outcome, code, *causes):
        """There is one message, it names the causes, and there are no results."""
        self.assertEqual(outcome.code, code, outcome.stderr)
        lines = outcome.stderr.splitlines()
        starts = [line for line in lines if line.startswith("polydeme: ") and "note:" not in line]
        self.assertEqual(len(starts), 1, outcome.stderr)
        message = "\n".join(lines[lines.index(starts[0]) :])
        for cause in causes:
            self.assertIn(cause, message)
        self.assertFalse(outcome.stdout)

    def assert_same_results(self, first, second):
        for name in RESULTS:
            same = (first.folder / name).read_bytes() == (second.folder / name).read_bytes()
            self.assertTrue(same, f"{name} differs")

    def evaluator_pids(self):
        """What evaluators/faulty.py noted of itself and its children."""
        return [int(path.stem) for path in self.scratch.glob("*.pid")]

    def assert_no_evaluator_left(self):
        pids = self.evaluator_pids()
        self.assertTrue(pids, "no evaluator was started")
        ended = comes_true(lambda: not any(map(is_running, pids)), PATIENCE / 4)
        self.assertTrue(ended, f"still running: {list(filter(is_running, pids))}")
        for path in self.scratch.glob("*.pid"):
            path.unlink()
