"""What programs and scripts rely on never disappears. surface.txt has a line for each part."""

import json
import os
import re
import unittest
from pathlib import Path

from api import COMMENT, HEADERS, read_header
from installing import SOURCE, exported_by
from support import EXAMPLES, CommandTest

RELEASED = Path(__file__).with_name("surface.txt")
SOURCES = [path for part in ("src", "comm") for path in (SOURCE / part).rglob("*.[ch]")]
SIMULATOR = {
    "problem.command": "cat",
    "variables.VARIABLE[2]": "real 0 1",
    "objectives.OBJECTIVE[2]": "maximize",
    "algorithm.population": 4,
    "stop.generations": 3,
    "stop.failure_share": "none",
    "islands.count": 2,
    "islands.interval": 1,
    "islands.delay": 0,
}
ONE_DESIGN = {"problem.command": "echo {{VARIABLE}}", "noise.check": 1}
# Between them they write every table, with every column.
STUDIES = {
    "run": SIMULATOR,
    "noisy": SIMULATOR | ONE_DESIGN,
    "cmoea": SIMULATOR | ONE_DESIGN | {"algorithm.name": "cmoea", "islands.count": 1},
    "mapelites": {key: text for key, text in SIMULATOR.items() if "OBJECTIVE" not in key}
    | ONE_DESIGN
    | {"algorithm.name": "mapelites", "islands.count": 1}
    | {"objectives.OBJECTIVE": "maximize", "behaviours.BEHAVIOUR": "grid 0 1 2"},
}


def unnamed(code):
    """Parameters may be renamed."""
    return re.sub(r"(?<=[ *])\w+(?=,|\)$)", "", code).replace(" ,", ",").replace(" )", ")")


def declarations():
    """A field and a constant have their place, so that none can move."""
    for path in sorted(HEADERS.glob("*.h")):
        yield f"header {path.name}"
        for declared in read_header(path).declarations:
            code = " ".join(re.sub(COMMENT, "", declared.code, flags=re.DOTALL).split())
            if body := re.search(r"\{(.*)\}", code):
                parts = body[1].split("," if " enum " in code else ";")
                for place, part in enumerate(filter(None, map(str.strip, parts))):
                    if "reserved" not in part:
                        yield f"member {declared.name} {place} {unnamed(part)}"
            elif not code or code.startswith("#define"):
                yield f"macro {declared.name}"
                if value := re.fullmatch(r"#define \w+_RANK (.*)", code):
                    yield f"value {declared.name} {value[1]}"
            else:
                yield f"declaration {unnamed(code.removesuffix(';'))}"


def names_in_sources():
    """The environment's variables, and the symbol that a model's library defines."""
    text = "".join(path.read_text() for path in SOURCES)
    variables = set(re.findall(r'"POLYDEME_(?!LAUNCH_|ADAPTER|BEACON|WATCHDOG)(\w+)', text))
    yield from (f"variable POLYDEME_{name}" for name in variables)
    yield from (f"plug-in {name}" for name in re.findall(r'"(polydeme_model)"', text))


def keys_in(listed):
    for entry in re.findall(r"^  \w+\.\S+.*(?:\n   .*)*", listed, re.MULTILINE):
        key, _, text = " ".join(entry.split()).partition(" ")
        yield f"key {key}"
        values, _, default = text.partition(" Takes ")[2].partition(" Default: ")
        if default:
            yield f"default {key} {default}"
        words = re.split(r",? or |, |; ", re.sub(r"^names.*commas|\.$", "", values))
        yield from (f"name {key} {word}" for word in words if re.fullmatch(r"\w+", word))


def names_in(value, above=""):
    if isinstance(value, dict):
        for name, part in value.items():
            yield above + name
            yield from names_in(part, f"{above}{name}.")
    elif isinstance(value, list) and value:
        yield from names_in(value[0], above)


class Surface(CommandTest):
    def output(self, *arguments):
        outcome = self.polydeme(*arguments)
        self.assert_done(outcome)
        return outcome.stdout

    def words(self):
        listed = self.output("--help").partition("Commands:")[2].partition("Flags:")[0]
        for command in re.findall(r"^  (\w+)", listed, re.MULTILINE):
            words = [command, "scheduling"] if command == "generate" else [command]
            text = self.output(*words, "--help")
            for term in re.findall(r"^  (--[\w-]+(?:, -\w)?)", text, re.MULTILINE):
                yield from (f"flag {command} {flag}" for flag in term.split(", "))
        yield from keys_in(self.output("run", "--help").partition("Study keys:")[2])
        for key, offers in re.findall(r"for (\S+):\n((?:  .*\n)+)", self.output("list")):
            yield from (f"name {key} {name}" for name in re.findall(r"^  (\w+)", offers, re.M))

    def files(self, kind, folder):
        for path in sorted(folder.glob("?*.*")):
            yield f"file {kind} {path.name}"
            if path.suffix == ".csv":
                header = path.read_text().partition("\n")[0]
                yield from (f"column {kind} {path.name} {name}" for name in header.split(","))
        if summary := next(folder.glob("summary.json"), None):
            yield from (f"summary {name}" for name in names_in(json.loads(summary.read_text())))

    def outputs(self):
        for kind, study in STUDIES.items():
            yield from self.files(kind, self.optimise(study).folder)
        tasks = self.optimise(EXAMPLES / "scheduling/scheduling.ini", "--set=stop.evaluations=100")
        yield from (
            line for line in self.files("tasks", tasks.folder) if not re.search(r"\d$", line)
        )
        grid = ["--set=sweep.run.seed=1,2", "--set=sweep.algorithm.population=4,6"]
        other = self.write_study(SIMULATOR | {"stop.generations": 2}, "other.ini")
        self.output("sweep", self.write_study(SIMULATOR), other, *grid, "--out=sweep")
        yield from self.files("sweep", self.scratch / "sweep")
        for command in (["eval", "study.ini"], ["rank"]):
            header = self.output(*command, "run-1/front.csv").partition("\n")[0]
            yield from (f"column {command[0]} {name}" for name in header.split(","))

    def test_it_is_what_the_list_says(self):
        symbols = (f"symbol {name}" for name in exported_by(os.environ["LIBRARY"]))
        present = {*symbols, *declarations(), *names_in_sources(), *self.words(), *self.outputs()}
        released = set(RELEASED.read_text().splitlines())
        gone, new = ("\n".join(sorted(part)) for part in (released - present, present - released))
        self.assertFalse(bool(gone), f"users rely on these, so bring them back:\n{gone}")
        self.assertFalse(bool(new), f"to support these for good, add them to {RELEASED}:\n{new}")


if __name__ == "__main__":
    unittest.main()
