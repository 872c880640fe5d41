"""Includes point down the table of folders in docs/architecture.md."""

import re
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
ROOTS = ("src", "operators", "comm", "include", "examples")
# These see even less than the table allows.
ONLY = {
    "examples/": {"include/polydeme/"},
    "src/cli/": {
        "src/report/",
        "src/sweep/",
        "src/launch/",
        "include/command/",
        "include/polydeme/",
    },
    "src/algorithms/": {"src/breeding/", "operators/", "include/internal/", "include/polydeme/"},
}


def read_depths():
    table = (SOURCE / "docs/architecture.md").read_text().partition("| folder |")[2]
    cells = [row.split("|")[1] for row in table.partition("\n\n")[0].splitlines()[2:]]
    return {name: i for i, cell in enumerate(cells) for name in re.findall("`(.+?)`", cell)}


DEPTHS = read_depths()
FILES = sorted(path for root in ROOTS for path in (SOURCE / root).rglob("*.[ch]"))


def folder_of(path):
    name = str(path.relative_to(SOURCE))
    return next((folder for folder in DEPTHS if name.startswith(folder)), None)


def included_by(path):
    for name in re.findall(r'^#include [<"](.+)[>"]', path.read_text(), re.MULTILINE):
        places = [(base / name).resolve() for base in (SOURCE, SOURCE / "include", path.parent)]
        yield from [place for place in places if place.is_file()][:1]


def may_use(user, used):
    return user == used or (DEPTHS[user] < DEPTHS[used] and used in ONLY.get(user, DEPTHS))


class Layers(unittest.TestCase):
    def test_the_table_has_every_folder_and_no_other(self):
        self.assertEqual({folder_of(path) for path in FILES}, set(DEPTHS))

    def test_includes_point_down(self):
        pairs = [(path, header) for path in FILES for header in included_by(path)]
        self.assertGreater(len(pairs), len(FILES))
        upward = [
            f"{path} includes {header}"
            for path, header in pairs
            if not may_use(folder_of(path), folder_of(header))
        ]
        self.assertEqual(upward, [])

    def test_only_comm_and_one_public_header_know_mpi(self):
        users = [path for path in FILES if re.search(r"#include <(\w+/)?mpi\.h>", path.read_text())]
        others = [path for path in users if folder_of(path) not in ("comm/", "examples/")]
        self.assertEqual(others, [SOURCE / "include/polydeme/mpi.h"])


if __name__ == "__main__":
    unittest.main()
