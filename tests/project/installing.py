"""Installs the build that is under test, and runs programs as its user would."""

import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
STRICT = ["-Wall", "-Wextra", "-pedantic", "-Werror"]
# A program that loads a sanitized library must be sanitized too.
SANITIZER = os.environ.get("SANITIZER", "none")
SANITIZE = [] if SANITIZER == "none" else [f"-fsanitize={SANITIZER}"]


def exported_by(library):
    symbols = subprocess.check_output(["nm", "-D", "--defined-only", library], text=True)
    return {line.split()[-1] for line in symbols.splitlines()}


def guide_blocks():
    """Each fenced block of the embedding guide, as its language and its text."""
    text = (SOURCE / "docs/embedding.md").read_text()
    return re.findall(r"^```(\w*)\n(.*?)^```$", text, re.DOTALL | re.MULTILINE)


def write_guide_files(folder):
    """A block's first line names its file. Returns the names."""
    files = {}
    for language, text in guide_blocks():
        if language != "sh":
            name = re.match(r"(?:/\*|;) (\w+\.\w+)", text)
            assert name, f"this block names no file:\n{text}"
            files[name[1]] = files.get(name[1], "") + text
    for name, text in files.items():
        (folder / name).write_text(text)
    return list(files)


class InstalledTest(unittest.TestCase):
    """The files land far from the prefix that they were built for, in a path with a blank."""

    destination = "odd place"

    @classmethod
    def setUpClass(cls):
        cls.scratch = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="polydeme-")))
        cls.environment = {"UCX_NET_DEVICES": "lo", **os.environ}
        cls.environment.pop("LD_LIBRARY_PATH", None)
        root = cls.scratch / cls.destination
        cls.call("meson", "install", "--no-rebuild", "-C", os.environ["BUILD"], "--destdir", root)
        (cls.command,) = root.rglob("bin/polydeme")
        (cls.library,) = root.rglob("libpolydeme.so")
        (description,) = root.rglob("polydeme.pc")
        (umbrella,) = root.rglob("polydeme.h")
        cls.headers = umbrella.parent
        others = cls.environment.get("PKG_CONFIG_PATH", "")
        cls.environment["PKG_CONFIG_PATH"] = f"{description.parent}:{others}"

    @classmethod
    def call(cls, *command, **environment):
        done = subprocess.run(
            [str(word) for word in command],
            cwd=cls.scratch,
            env=cls.environment | environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=120,
            check=False,
        )
        if done.returncode != 0 or "runtime error" in done.stderr:
            raise AssertionError(f"{command} failed:\n{done.stdout}{done.stderr}")
        return done.stdout

    def flags(self, *words):
        return shlex.split(self.call("pkg-config", *words))
