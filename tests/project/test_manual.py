"""The installed man page and completion say what --help says."""

import re
import shutil
import unittest

from installing import InstalledTest

ASK = """
compopt() { :; }
source "$0"; COMP_LINE=$1; COMP_POINT=${#1}; _polydeme; echo "${COMPREPLY[@]}"
"""


class Manual(InstalledTest):
    def completions(self, line):
        (script,) = self.scratch.rglob("bash-completion/completions/polydeme")
        return self.call("bash", "-euc", ASK, script, f"polydeme {line}").split()

    def help(self, *words):
        return self.call(self.command, *words, "--help")

    def test_completion_offers_what_each_command_takes(self):
        listed = self.help().partition("Flags:")[0]
        commands = re.findall(r"^  (\w+)", listed, re.MULTILINE)
        self.assertCountEqual(self.completions(""), commands)
        for command in commands:
            flags = re.findall(r"^  (--[\w-]+)", self.help(command), re.MULTILINE)
            self.assertEqual(self.completions(f"{command} x -"), flags)

    def test_completion_of_keys_names_and_operands(self):
        for line, words in {
            "run a.ini --set stop.ev": ["stop.evaluations="],
            "run a.ini --set=stop.ev": ["stop.evaluations="],
            "run a.ini --set algorithm.name=ns": ["nsga2", "nsga3"],
            "run a.ini --set=islands.topology=t": ["torus"],
            "run a.ini --set =x": [],
            "indicator ig": ["igd", "igd+"],
            "list to": ["topologies"],
            "generate ": ["scheduling"],
            "run ": [],
            "run a.ini --out=": [],
        }.items():
            self.assertEqual(self.completions(line), words, line)

    @unittest.skipUnless(shutil.which("groff"), "there is no groff")
    def test_the_man_page_has_every_entry_of_the_help(self):
        (page,) = self.scratch.rglob("man1/polydeme.1")
        self.assertEqual(self.call("sh", "-c", 'groff -man -ww -z "$0" 2>&1', page), "")
        shown = " ".join(
            self.call("groff", "-man", "-Tascii", "-P-cbou", "-rLL=999n", page).split()
        )
        text = self.help().partition("Flags:")[2] + self.help("run") + self.help("generate")
        entries = re.findall(r"^  \S.*(?:\n   .*)*", text, re.MULTILINE)
        self.assertGreater(len(entries), 100)
        for entry in entries:
            self.assertIn(" ".join(entry.split()), shown)


if __name__ == "__main__":
    unittest.main(verbosity=2)
