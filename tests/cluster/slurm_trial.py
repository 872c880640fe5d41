#!/usr/bin/env python3
"""Tries examples/cluster/slurm.sh, and srun, on a real Slurm. It takes some minutes.

Usage, as root: tests/cluster/slurm_trial.py build/polydeme
It needs Debian's slurmctld, slurmd, slurm-client, munge and iproute2."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from private_slurm import job_fields, output_of, private_slurm, wait_for

HERE = Path(__file__).resolve().parent
SCRIPT = HERE.parents[1] / "examples" / "cluster" / "slurm.sh"
RESULTS = ("front.csv", "population.csv", "history.csv", "evaluations.csv")
RANKS = 3
EVALUATIONS = 1200
STUDY = f"""\
[problem]
command = {sys.executable} -S sleepy.py
[variables]
x[2] = real 0 1
[objectives]
cost = minimize
mass = minimize
[algorithm]
population = 12
[islands]
count = 4
interval = 3
[stop]
evaluations = {EVALUATIONS}
[checkpoint]
seconds = 5
"""


def expect(holds, claim):
    if not holds:
        raise AssertionError(claim)


def words_in(path):
    return os.fsdecode(path.read_bytes()).split("\0")


class Job:
    """A folder with the study and the script, and the last job submitted from it."""

    def __init__(self, folder, polydeme):
        self.folder = folder
        self.polydeme = polydeme
        self.id = None
        (folder / "model").mkdir(parents=True)
        (folder / "tmp").mkdir()
        (folder / "model" / "study.ini").write_text(STUDY)
        shutil.copy(HERE / "sleepy.py", folder / "model")

    def submit(self, seconds, *options, flags=""):
        """The evaluations sleep for `seconds` on each rank, in all."""
        settings = {"polydeme": self.polydeme, "study": "model/study.ini", "flags": f"({flags})"}
        text = SCRIPT.read_text()
        for name, value in settings.items():
            text = re.sub(rf"^{name}=\S+", f"{name}={value}", text, flags=re.MULTILINE)
        (self.folder / "slurm.sh").write_text(text)
        own = {"PAUSE": str(seconds * RANKS / EVALUATIONS), "TMPDIR": str(self.folder / "tmp")}
        self.id = output_of(
            *("sbatch", "--parsable", "--output=job.log", "--nodes=1"),
            *(f"--mincpus={RANKS}", *options, "slurm.sh"),
            cwd=self.folder,
            env=os.environ | own,
        )

    def run_under(self, *words):
        """The last word is the command of Polydeme, and the others start it."""
        command = [*words[:-1], self.polydeme, words[-1], "model/study.ini", "--out=run"]
        return subprocess.run(
            command, cwd=self.folder, capture_output=True, text=True, timeout=120, check=False
        )

    def processes(self, variable=None, argument=None):
        """The ids of this job's processes that have that variable and that first argument."""
        wanted = {f"SLURM_JOB_ID={self.id}", f"SLURM_SUBMIT_DIR={self.folder}", variable} - {None}
        found = []
        for process in Path("/proc").glob("[0-9]*"):
            try:
                variables = words_in(process / "environ")
                arguments = words_in(process / "cmdline")
            except OSError:
                continue
            if wanted <= set(variables) and argument in (None, *arguments[1:2]):
                found.append(int(process.name))
        return found

    def log(self):
        path = self.folder / "job.log"
        return path.read_text() if path.exists() else ""

    def await_progress(self):
        wait_for("a tenth of the run", lambda: re.search(r"evaluations \(\d\d%\)", self.log()))

    def expect_end(self, state):
        """Returns how often the job was requeued."""
        wait_for(f"job {self.id}", lambda: self.id not in queued_jobs(), 900)
        fields = job_fields(self.id)
        expect(fields["JobState"] == state, f"the job is {fields['JobState']}, not {state}")
        wait_for("the job's processes to end", lambda: not self.processes(), 10)
        return int(fields["Restarts"])

    def expect_results_of(self, reference):
        for name in RESULTS:
            same = (self.folder / "run" / name).read_bytes() == (reference / name).read_bytes()
            expect(same, f"{name} differs")


def queued_jobs():
    return output_of("squeue", "--noheader", "--format=%i").split()


def time_limits_and_a_killed_rank(job, reference):
    job.submit(110, "--time=1", "--signal=B:USR1@10", flags="--stage model")
    job.await_progress()
    steps = output_of("squeue", "--noheader", "--steps", f"--jobs={job.id}", "--format=%j")
    expect("hydra_pmi_proxy" in steps, "Hydra did not start the ranks through srun")
    (rank,) = job.processes("PMI_RANK=1", "run")
    os.kill(rank, signal.SIGKILL)
    requeues = job.expect_end("COMPLETED")
    expect(requeues >= 2, f"the job was requeued {requeues} times")
    expect("killed by signal 9" in job.log(), "no death was reported")
    expect(not any(job.folder.glob("tmp/polydeme-*")), "a staged copy was left")
    job.expect_results_of(reference)
    return f"requeued {requeues} times, same bytes"


def a_limit_without_warning(job, reference):
    job.submit(100, "--time=1", "--signal=B:CONT@10")
    requeues = job.expect_end("COMPLETED")
    expect(requeues >= 1, "the job never met its limit")
    job.expect_results_of(reference)
    return f"requeued {requeues} times, same bytes"


def scancel_and_a_new_submission(job, reference):
    job.submit(100, flags="--stage model")
    job.await_progress()
    output_of("scancel", job.id)
    expect(job.expect_end("CANCELLED") == 0, "a cancelled job was requeued")
    expect(not any(job.folder.glob("tmp/polydeme-*")), "a staged copy was left")
    status = json.loads((job.folder / "run" / "summary.json").read_text())["status"]
    expect(status == "stopped", f"the run's status is {status}")
    job.submit(0)
    job.expect_end("COMPLETED")
    job.expect_results_of(reference)
    return "stopped and not requeued, then same bytes"


def a_failing_evaluator(job, _):
    (job.folder / "model" / "sleepy.py").write_text("raise SystemExit('no licence')")
    job.submit(0)
    expect(job.expect_end("FAILED") == 0, "a failed job was requeued")
    return "not requeued"


def srun_without_and_with_pmi(job, reference):
    refused = job.run_under("srun", "--nodes=2", "--ntasks=3", "--mpi=none", "run")
    expect(refused.returncode == 2, f"srun exited with {refused.returncode}")
    expect(refused.stderr.count("srun started 3 processes") == 1, refused.stderr)
    expect(not (job.folder / "run").exists(), "a copy ran")
    job.run_under("srun", "--nodes=2", "--ntasks=3", "--mpi=pmi2", "run").check_returncode()
    job.expect_results_of(reference)
    return "refused, then same bytes"


def launch_within_a_step(job, reference):
    outcome = job.run_under("salloc", "--nodes=2", "--mincpus=2", "srun", "-N1", "-n1", "launch")
    expect(outcome.returncode == 0 and "4 ranks on 2 nodes" in outcome.stderr, outcome.stderr)
    job.expect_results_of(reference)
    return "same bytes"


TRIALS = (
    srun_without_and_with_pmi,
    launch_within_a_step,
    time_limits_and_a_killed_rank,
    a_limit_without_warning,
    scancel_and_a_new_submission,
    a_failing_evaluator,
)


def run_trials(scratch, polydeme):
    plain = Job(scratch / "undisturbed", polydeme).folder
    output_of(polydeme, "run", "model/study.ini", "--out=run", cwd=plain, stderr=subprocess.STDOUT)
    with ThreadPoolExecutor(len(TRIALS)) as pool, private_slurm(scratch / "slurm"):
        print(output_of("sinfo", "--version"), flush=True)
        futures = {
            trial.__name__: pool.submit(
                trial, Job(scratch / trial.__name__, polydeme), plain / "run"
            )
            for trial in TRIALS
        }
        for name, future in futures.items():
            error = future.exception()
            print(f"{name}: {f'FAILED: {error!r}' if error else future.result()}", flush=True)
    return not any(future.exception() for future in futures.values())


def main():
    if len(sys.argv) == 2:
        # srun and Hydra listen on every address, so give them a network that has only loopback.
        os.execvp("unshare", ["unshare", "--net", sys.executable, "-B", *sys.argv, "--isolated"])
    if sys.argv[2:] != ["--isolated"]:
        sys.exit(__doc__)
    output_of("ip", "link", "set", "lo", "up")
    # With 127.0.0.1 alone, getaddrinfo() takes the machine to have no IPv4.
    output_of("ip", "address", "add", "127.0.0.2/8", "dev", "lo")
    os.environ["UCX_NET_DEVICES"] = "lo"
    scratch = Path(tempfile.mkdtemp(prefix="polydeme-slurm-"))
    scratch.chmod(0o755)  # munged insists
    print(f"The logs are in {scratch}", flush=True)
    sys.exit(0 if run_trials(scratch, os.path.abspath(sys.argv[1])) else 1)


if __name__ == "__main__":
    main()
