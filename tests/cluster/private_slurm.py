"""A Slurm of two nodes in a scratch folder, on the loopback address."""

import contextlib
import os
import re
import socket
import subprocess
import time
from pathlib import Path

CONFIGURATION = """\
ClusterName=trial
SlurmctldHost={host}(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthType=auth/munge
# A requeued job waits until its credential has expired.
AuthInfo=socket={folder}/munge.socket,cred_expire=10
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool-%n
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd-%n.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=2
MinJobAge=3600
# The ranks mostly sleep, so a node may claim more processors than it has.
SlurmdParameters=config_overrides
NodeName=n[1-2] NodeHostname={host} NodeAddr=127.0.0.1 Port=[7001-7002] CPUs=32
PartitionName=trial Nodes=ALL Default=YES State=UP
"""


def output_of(*command, **options):
    return subprocess.check_output(command, text=True, timeout=120, **options).strip()


def wait_for(what, condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds} s for {what}")
        time.sleep(0.5)
    return result


def job_fields(job):
    return dict(re.findall(r"(\w+)=(\S*)", output_of("scontrol", "show", "job", job)))


@contextlib.contextmanager
def daemon(folder, *command):
    with open(folder / f"{command[0]}.log", "a") as log:
        process = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)
    try:
        yield
    finally:
        process.terminate()
        process.wait()


@contextlib.contextmanager
def private_slurm(folder: Path):
    """Sets SLURM_CONF, so that Slurm's commands reach this one and no other."""
    for name in "state", "spool-n1", "spool-n2":
        (folder / name).mkdir(parents=True)
    host = socket.gethostname().partition(".")[0]
    (folder / "slurm.conf").write_text(CONFIGURATION.format(folder=folder, host=host))
    os.environ["SLURM_CONF"] = str(folder / "slurm.conf")
    output_of("mungekey", "--create", f"--keyfile={folder}/munge.key")
    files = [f"--{kind}-file={folder}/munge.{kind}" for kind in ("key", "pid", "seed")]
    with daemon(folder, "munged", "--foreground", f"--socket={folder}/munge.socket", *files):
        wait_for("munged", (folder / "munge.socket").exists, 20)
        with (
            daemon(folder, "slurmctld", "-D"),
            daemon(folder, "slurmd", "-D", "-N", "n1"),
            daemon(folder, "slurmd", "-D", "-N", "n2"),
        ):
            wait_for("the nodes", lambda: output_of("sinfo", "-h", "-o", "%T") == "idle", 30)
            try:
                yield
            finally:
                output_of("scancel", "--partition=trial")
                wait_for("the jobs to end", lambda: not output_of("squeue", "-h"))
