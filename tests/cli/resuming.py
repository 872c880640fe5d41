"""What the tests of checkpoints, deaths and signals share."""

import shutil
from collections import Counter

from support import CommandTest, beam

STOPPED = 75
KILLED = (-9, 9, 255)

# With migrants under way at every checkpoint.
ISLANDS = {
    "islands.count": 3,
    "islands.interval": 2,
    "islands.delay": 2,
    "islands.migrants": 2,
    "output.migrations": "yes",
}
RECORDED = beam("record") | ISLANDS | {"stop.generations": 12, "checkpoint.generations": 3}


def settings(changes):
    return [f"--set={key}={value}" for key, value in changes.items()]


def contents(folder):
    """Of all but the logs."""
    files = (path for path in folder.rglob("*") if path.is_file() and path.parent.name != "logs")
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def flip_a_bit(path, offset):
    data = bytearray(path.read_bytes())
    data[offset] ^= 4
    path.write_bytes(data)


class ResumeTest(CommandTest):
    def resume(self, run, changes=None, **options):
        outcome = self.polydeme("resume", run.folder, *settings(changes or {}), **options)
        outcome.folder = run.folder
        return outcome

    def die(self, study, faults, **options):
        run = self.attempt(study, env={"POLYDEME_FAULTS": faults}, **options)
        self.assertIn(run.code, KILLED, f"{faults} did not strike: {run.stderr}")
        return run

    def copy_of(self, run):
        self.run_count += 1
        folder = shutil.copytree(run.folder, self.scratch / f"run-{self.run_count}")
        return type(run)(run.code, run.stdout, run.stderr, folder)

    def checkpoints(self, run):
        return sorted((run.folder / "checkpoints").glob("*.ckpt"))

    def take_questions(self):
        """The designs that evaluators/beam.py has been asked for since the last call."""
        questions = Counter()
        for path in self.scratch.glob("*.asked"):
            questions.update(path.read_text().splitlines())
            path.unlink()
        return questions

    def assert_ends_as(self, expected, run):
        self.assert_done(run)
        self.assert_same_results(expected, run)
        for name in {"migrations.csv", "archive.csv", "bins.csv"}.intersection(expected.files()):
            self.assertEqual(run.text(name), expected.text(name))
        for key in ("status", "stop_reason", "evaluations", "generations", "reference"):
            self.assertEqual(run.summary[key], expected.summary[key], key)
        self.assertEqual([*run.folder.rglob("*.part"), *run.folder.glob("journal/rank-*")], [])
