#!/usr/bin/env python3
"""Kills random ranks of random studies at random moments, under polydeme launch.

The seed fixes the studies, the victims and the pauses. What a kill interrupts is up to the machine.
"""

import argparse
import contextlib
import os
import random
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

from measure import print_header, print_row
from witnessed import HERE, Testimony, read_results, read_testimonies, write_study

EVALUATION_SECONDS = 0.01
SECONDS_OF_WORK = 2.5
LONGEST_PAUSE = 2.0
PATIENCE = 300
MARK = "POLYDEME_SOAK"
GROUPS = (range(4, 8), range(8, 12), range(12, 17))


@dataclass(frozen=True)
class Process:
    pid: int
    words: list[str]
    variables: dict[str, str]


@dataclass(frozen=True)
class Kill:
    attempt: int
    rank: int
    time: float


@dataclass
class Trial:
    ranks: int
    kills: list[Kill] = field(default_factory=list)
    is_same: bool = False
    repeats: list[int] = field(default_factory=list)  # of each rank in each attempt
    delays: list[float] = field(default_factory=list)
    leftovers: list[str] = field(default_factory=list)


def find_processes(folder: Path) -> list[Process]:
    """Those of the job in `folder`, which its environment marks. A zombie has none."""
    found = []
    for entry in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            settings = (entry / "environ").read_text(errors="replace").split("\0")
            if f"{MARK}={folder}" in settings:
                words = (entry / "cmdline").read_text(errors="replace").split("\0")
                variables = dict(setting.partition("=")[::2] for setting in settings)
                found.append(Process(int(entry.name), words, variables))
    return found


def kill_a_rank(folder: Path, rank: int, after: list[Kill]) -> Kill | None:
    """Spares an attempt that is dying already."""
    for process in find_processes(folder):
        is_rank = process.words[1:2] in (["run"], ["resume"])
        if is_rank and process.variables.get("PMI_RANK") == str(rank):
            attempt = int(process.variables["POLYDEME_ATTEMPT"])
            if not after or attempt > after[-1].attempt:
                with contextlib.suppress(ProcessLookupError):
                    os.kill(process.pid, signal.SIGKILL)
                    return Kill(attempt, rank, time.monotonic())
    return None


def draw_settings(rng: random.Random, ranks: int) -> dict[str, object]:
    return {
        "run.seed": rng.getrandbits(32),
        "islands.count": rng.randint(1, 8),
        "islands.topology": rng.choice(["ring", "star", "full"]),
        "islands.interval": rng.randint(1, 4),
        "islands.delay": rng.randint(0, 3),
        "algorithm.name": rng.choice(["auto", "nsga2"]),
        "algorithm.population": rng.randint(12, 40),
        "stop.evaluations": round(ranks * SECONDS_OF_WORK / EVALUATION_SECONDS) + rng.randrange(99),
        "checkpoint.seconds": rng.choice([60, 0.5, 0.01]),
        "output.migrations": "yes",
    }


def harass(command: list[str], folder: Path, rng: random.Random, trial: Trial, most: int) -> bool:
    """Returns whether the launch finished."""
    (folder / "tmp").mkdir()
    environment = os.environ | {MARK: str(folder), "TMPDIR": str(folder / "tmp")}
    with (
        open(folder / "output", "w") as output,
        subprocess.Popen(command, cwd=folder, env=environment, stdout=output, stderr=output) as job,
    ):
        deadline = time.monotonic() + PATIENCE
        while len(trial.kills) < most and job.poll() is None and time.monotonic() < deadline:
            victim = rng.randrange(trial.ranks)
            with contextlib.suppress(subprocess.TimeoutExpired):
                job.wait(rng.uniform(0, LONGEST_PAUSE))
            if kill := kill_a_rank(folder, victim, trial.kills):
                trial.kills.append(kill)
        with contextlib.suppress(subprocess.TimeoutExpired):
            job.wait(PATIENCE)
        job.kill()
    if job.returncode != 0:
        print((folder / "output").read_text(), file=sys.stderr)
    return job.returncode == 0


def weigh(testimonies: list[Testimony], trial: Trial) -> None:
    last_asked_in = {}
    for testimony in sorted(testimonies, key=lambda each: each.attempt):
        last_asked_in.update(dict.fromkeys(testimony.designs, testimony.attempt))
    trial.repeats = [
        sum(last_asked_in[design] > each.attempt for design in each.designs) for each in testimonies
    ]
    for kill in trial.kills:
        times = [t for each in testimonies if each.attempt == kill.attempt + 1 for t in each.times]
        if times:
            trial.delays.append(min(times) - kill.time)


def find_leftovers(folder: Path, shared_memory: set[Path]) -> list[str]:
    time.sleep(0.5)
    files = [*folder.glob("tmp/*"), *folder.rglob("*.part"), *folder.glob("run/journal/rank-*")]
    files += set(Path("/dev/shm").iterdir()) - shared_memory
    return [*map(str, files), *(" ".join(each.words) for each in find_processes(folder))]


def run_trial(polydeme: str, seed: str, most_kills: int) -> Trial:
    rng = random.Random(seed)
    trial = Trial(rng.randint(4, 16))
    settings = draw_settings(rng, trial.ranks)
    with tempfile.TemporaryDirectory() as calm_name, tempfile.TemporaryDirectory() as name:
        calm, folder = Path(calm_name), Path(name)
        undisturbed = [polydeme, "run", *write_study(calm, 0, settings)]
        subprocess.run(undisturbed, cwd=calm, check=True, timeout=PATIENCE, capture_output=True)
        study = write_study(folder, EVALUATION_SECONDS, settings)
        shared_memory = set(Path("/dev/shm").iterdir())
        launch = [polydeme, "launch", *study, "-n", str(trial.ranks)]
        finished = harass(launch, folder, rng, trial, most_kills)
        trial.is_same = finished and read_results(folder) == read_results(calm)
        trial.leftovers = find_leftovers(folder, shared_memory)
        weigh(read_testimonies(folder), trial)
    if not trial.is_same or trial.leftovers:
        print(f"trial {seed}: {settings} {trial}", file=sys.stderr)
    return trial


def report(title: str, trials: list[Trial]) -> None:
    kills = [kill for trial in trials for kill in trial.kills]
    delays = [delay for trial in trials for delay in trial.delays]
    if not delays:
        return
    repeats = [count for trial in trials for count in trial.repeats]
    print_row(
        title,
        str(len(trials)),
        f"{len(kills)} ({sum(kill.rank == 0 for kill in kills)})",
        str(sum(not trial.is_same for trial in trials)),
        f"{sum(repeats) / sum(len(trial.kills) * trial.ranks for trial in trials):.2f}",
        str(max(repeats)),
        str(sum(len(trial.leftovers) for trial in trials)),
        f"{statistics.median(delays):.2f}",
        f"{max(delays):.2f}",
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=HERE.parent / "build")
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()

    polydeme = str(arguments.build.resolve() / "polydeme")
    trials: list[Trial] = []
    while left := arguments.kills - sum(len(trial.kills) for trial in trials):
        trials.append(run_trial(polydeme, f"{arguments.seed}-{len(trials)}", left))
    print_header(
        *("ranks", "runs", "kills (of rank 0)", "runs that differ"),
        *("repeats per rank and kill, mean", "most", "processes and files left"),
        *("seconds to the next evaluation, median", "most"),
    )
    for group in GROUPS:
        report(f"{group[0]} to {group[-1]}", [trial for trial in trials if trial.ranks in group])
    report("all", trials)
    return int(any(not t.is_same or t.leftovers or max(t.repeats) > 2 for t in trials))


if __name__ == "__main__":
    sys.exit(main())
