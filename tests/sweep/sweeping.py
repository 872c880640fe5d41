"""What the tests of polydeme sweep share."""

import csv
import json
from collections import Counter

from launching import LaunchTest
from support import Outcome

TIMELESS = ("front.csv", "population.csv", "history.csv", "evaluations.csv", "migrations.csv")

SMALL = {"problem.name": "zdt1", "algorithm.population": 8, "stop.generations": 3}

# Answers as cat does, and notes each question. It holds the designs of a study whose second
# variable is above 5 for as long as the file $GATE exists.
NOTING = """
while read -r line; do
    case $line in *" "[5-9]*) while [ -e "$GATE" ]; do : >"$GATE.$$"; sleep 0.02; done ;; esac
    echo "$line" >>"$$.asked"
    echo "$line"
done
"""


def rows_of(path):
    with open(path, newline="", encoding="utf-8", errors="replace") as file:
        return list(csv.DictReader(file))


def study_text(study, swept):
    sections = {}
    for key, value in study.items():
        section, name = key.split(".")
        sections.setdefault(section, []).append(f"{name} = {value}\n")
    sections["sweep"] = [f"{key} = {values}\n" for key, values in swept.items()]
    return "".join(f"[{section}]\n{''.join(lines)}" for section, lines in sections.items())


class Sweep(Outcome):
    @property
    def results(self):
        return rows_of(self.folder / "results.csv")

    @property
    def comparison(self):
        return rows_of(self.folder / "comparison.csv")

    @property
    def manifest(self):
        return json.loads(self.text("sweep.json"))

    def column(self, name):
        return [row[name] for row in self.results]

    def cells(self):
        return [Outcome(0, "", "", self.folder / name) for name in self.column("folder")]

    def values(self):
        """All that may not depend on ranks, time or deaths."""
        tables = {
            (cell.folder.name, name): cell.text(name)
            for cell in self.cells()
            for name in TIMELESS
            if (cell.folder / name).exists()
        }
        results = [row | {"seconds": ""} for row in self.results]
        return results, self.text("comparison.csv"), self.text("pairs.csv"), tables


class SweepTest(LaunchTest):
    def write_grid(self, study, swept, name="study.ini"):
        (self.scratch / name).write_text(study_text(study, swept), encoding="utf-8")
        return name

    def into(self, out, outcome):
        return Sweep(outcome.code, outcome.stdout, outcome.stderr, self.scratch / out)

    def try_sweep(self, *arguments, out="out", **options):
        return self.into(out, self.polydeme("sweep", *arguments, "--out", out, **options))

    def sweep(self, *arguments, **options):
        sweep = self.try_sweep(*arguments, **options)
        self.assert_done(sweep)
        self.assertEqual(set(sweep.column("status")), {"finished"})
        return sweep

    def noting_study(self):
        (self.scratch / "noting.sh").write_text(NOTING)
        return {
            "problem.command": "sh noting.sh",
            "variables.x": "real 0 1",
            "variables.y": "real 0 1",
            "objectives.cost": "minimize",
            "objectives.gain": "maximize",
            "algorithm.population": 6,
            "islands.count": 2,
            "islands.interval": 1,
            "stop.generations": 4,
        }

    def take_questions(self):
        questions = Counter()
        for path in self.scratch.glob("*.asked"):
            questions.update(path.read_text().splitlines())
            path.unlink()
        return questions
