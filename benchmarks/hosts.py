#!/usr/bin/env python3
"""Runs studies again and again on several loopback hosts over TCP, and counts the clean exits.

A clean exit comes by itself, with the exit code of one rank and its summary or its one message.
UCX's log tells how each rank reached the others. The bytes that crossed the loopback device confirm
it, beside those of the same job in shared memory; other programs' traffic counts too. Exits with 1
unless every run was clean, went over TCP and wrote the files of one rank.
"""

import argparse
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from measure import print_header, print_row

RESULTS = ["front.csv", "population.csv", "history.csv", "evaluations.csv"]
TRUSS = Path(__file__).resolve().parents[1] / "examples/truss/truss.ini"
LAYOUTS = [(2, 2), (4, 4)]  # hosts, and ranks on each
TIME_LIMIT = 30
TIMED_OUT = (124, -9)  # by timeout's first signal, and by its second


@dataclass(frozen=True)
class Case:
    title: str
    study: str
    settings: str
    exit_code: int = 0


CASES = [
    Case("built-in", os.devnull, "problem.name=zdt1 islands.count=16 stop.generations=50"),
    Case("command", str(TRUSS), "islands.count=3 stop.evaluations=3000"),
    Case("failing command", str(TRUSS), "islands.count=3 problem.command=cat", exit_code=1),
    Case("bad study", os.devnull, "problem.name=unknown", exit_code=2),
]


@dataclass(frozen=True)
class Run:
    exit_code: int
    messages: int
    has_summary: bool
    results: list[bytes]
    ranks_over_tcp: int
    loopback_bytes: int
    seconds: float


def loopback_bytes() -> int:
    devices = dict(line.split(":") for line in Path("/proc/net/dev").read_text().splitlines()[2:])
    return next(int(counts.split()[0]) for name, counts in devices.items() if name.strip() == "lo")


def uses_tcp_alone(log: Path) -> bool:
    return set(re.findall(r" tag\((?!self)(.*?)\)", log.read_text())) == {"tcp/lo"}


def run(build: Path, case: Case, launcher: list[str], transports: str) -> Run:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "run")
        command = [str(build.resolve() / "polydeme"), "run", case.study, f"--out={folder}"]
        settings = [f"--set={pair}" for pair in ["output.evaluations=yes", *case.settings.split()]]
        ucx = {
            "UCX_TLS": transports,
            "UCX_NET_DEVICES": "lo",
            "UCX_LOG_LEVEL": "info",
            "UCX_LOG_FILE": f"{scratch}/ucx-%p.log",
        }
        bytes_before, start = loopback_bytes(), time.monotonic()
        process = subprocess.run(
            ["timeout", "--kill-after=5", str(TIME_LIMIT), *launcher, *command, *settings],
            env=os.environ | ucx,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        return Run(
            seconds=time.monotonic() - start,
            loopback_bytes=loopback_bytes() - bytes_before,
            exit_code=process.returncode,
            messages=len(re.findall(r"^polydeme: (?!note|warning)", process.stderr, re.MULTILINE)),
            has_summary=bool(process.stdout),
            results=[(folder / name).read_bytes() for name in RESULTS if process.returncode == 0],
            ranks_over_tcp=sum(map(uses_tcp_alone, Path(scratch).glob("ucx-*.log"))),
        )


def ends_alike(one: Run, other: Run) -> bool:
    return (
        one.exit_code == other.exit_code
        and one.messages == other.messages
        and one.has_summary == other.has_summary
    )


def repeat(build: Path, case: Case, hosts: int, ranks_each: int, count: int) -> bool:
    alone = run(build, case, [], "all")
    if alone.exit_code != case.exit_code:
        sys.exit(f"{case.title}: one rank gave exit code {alone.exit_code}")
    ranks = hosts * ranks_each
    places = ",".join(f"127.0.0.{1 + host}:{ranks_each}" for host in range(hosts))
    launcher = ["mpiexec", "-launcher", "fork", "-hosts", places, "-n", str(ranks)]
    in_memory = run(build, case, launcher, "sm,self")
    runs = [run(build, case, launcher, "tcp,self") for _ in range(count)]
    clean = sum(ends_alike(one, alone) for one in runs)
    same = sum(one.results == alone.results for one in runs)
    over_tcp = sum(one.ranks_over_tcp == ranks for one in runs)
    traffic = statistics.median(one.loopback_bytes for one in runs)
    seconds = sorted(one.seconds for one in runs)
    print_row(
        f"{case.title} ({case.exit_code})",
        f"{hosts} x {ranks_each}",
        f"{clean} of {count}",
        str(sum(one.exit_code in TIMED_OUT for one in runs)),
        str(same) if alone.results else "no files",
        str(over_tcp),
        f"{traffic / 1e3:,.0f} ({in_memory.loopback_bytes / 1e3:,.0f})",
        f"{statistics.median(seconds):.2f} ({seconds[-1]:.2f})",
    )
    return clean == same == over_tcp == count


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--runs", type=int, default=20)
    arguments = parser.parse_args()
    subprocess.run(["ninja", "-C", arguments.build, "polydeme"], stdout=sys.stderr, check=True)

    print_header(
        "study (exit code)",
        "hosts x ranks",
        "clean exits",
        "hit the time limit",
        "same bytes",
        "all ranks on TCP",
        "loopback kB (in shared memory)",
        "seconds (longest)",
    )
    met = [
        repeat(arguments.build, case, *layout, arguments.runs)
        for case in CASES
        for layout in LAYOUTS
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
