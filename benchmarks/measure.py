"""Running a program, and reading what its whole process cost."""

import json
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Cost:
    cpu_seconds: float
    peak_megabytes: float


def run_measured(command: list[str]) -> tuple[Cost, str]:
    """Returns the cost and the standard output."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024), output


def run_polydeme(build: Path, settings: dict[str, object]) -> tuple[Cost, dict[str, Any]]:
    """Runs a study that has these keys alone. Returns the cost and summary.json."""
    with tempfile.TemporaryDirectory() as folder:
        command = [str(build.resolve() / "polydeme"), "run", os.devnull, "--quiet", "--out", folder]
        cost, _ = run_measured(
            command + [f"--set={key}={value}" for key, value in settings.items()]
        )
        return cost, json.loads(Path(folder, "summary.json").read_text())


def build_targets(build: Path, *targets: str) -> list[str]:
    """Builds the command and these targets, and returns the targets' paths."""
    subprocess.run(
        ["ninja", "--quiet", "-C", build, "polydeme", *targets], stdout=sys.stderr, check=True
    )
    return [str(build.resolve() / target) for target in targets]


def print_header(*titles: str) -> None:
    print_row(*titles)
    print("|" + "---|" * len(titles))


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)
