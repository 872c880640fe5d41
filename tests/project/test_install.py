"""The installed command, headers and library, and a C++ project that finds them."""

import csv
import json
import shutil
import unittest

from installing import SANITIZER, SOURCE, STRICT, InstalledTest, exported_by, write_guide_files

COMPILERS = [
    ("gcc", "c", "c11"),
    ("clang", "c", "c11"),
    ("g++", "c++", "c++11"),
    ("clang++", "c++", "c++20"),
]


class Install(InstalledTest):
    def test_the_command_runs_with_no_library_path(self):
        self.call(self.command, "run", SOURCE / "examples/zdt1.ini", "--out", "zdt1")
        summary = json.loads((self.scratch / "zdt1/summary.json").read_text())
        self.assertEqual(summary["status"], "finished")

    def test_pkg_config_follows_the_files(self):
        paths = [flag[2:] for flag in self.flags("--cflags", "--libs", "polydeme")]
        places = [(self.scratch / path).resolve() for path in paths]
        self.assertIn(self.headers.parent.resolve(), places)
        self.assertIn(self.library.parent.resolve(), places)

    def test_only_prefixed_symbols_are_exported(self):
        symbols = exported_by(self.library)
        self.assertIn("pdeme_run_embed", symbols)
        self.assertEqual([name for name in symbols if not name.startswith("pdeme_")], [])

    def test_each_header_and_a_model_compile_as_c_and_as_cpp(self):
        names = sorted(path.name for path in self.headers.iterdir())
        self.assertEqual(names, sorted(p.name for p in (SOURCE / "include/polydeme").iterdir()))
        write_guide_files(self.scratch)
        for name in names:
            (self.scratch / f"only_{name}").write_text(f"#include <polydeme/{name}>\n")
        flags = [*STRICT, "-fsyntax-only", *self.flags("--cflags", "polydeme", "mpich")]
        for compiler, language, standard in COMPILERS:
            with self.subTest(compiler=compiler):
                if not shutil.which(compiler):
                    self.skipTest(f"{compiler} is not installed")
                files = [f"only_{name}" for name in names]
                files += ["model.c", "first.c"] if language == "c" else ["model.cpp"]
                self.call(compiler, f"-std={standard}", *flags, "-x", language, *files)

    @unittest.skipUnless(shutil.which("c++"), "there is no C++ compiler")
    def test_the_cpp_project_finds_the_library_and_tunes_its_servo(self):
        options = ["--werror", f"-Db_sanitize={SANITIZER}"]
        self.call("meson", "setup", "tune", SOURCE / "examples/cpp", *options)
        self.call("ninja", "-C", "tune")
        front = self.call("tune/tune", 1)
        self.assertEqual(self.call("tune/tune", 7), front)
        rows = [list(map(float, row)) for row in list(csv.reader(front.splitlines()))[1:]]
        self.assertGreater(len(rows), 10)
        for stiffness, damping, error, effort in rows:
            # The integrals of a damped spring, in closed form.
            self.assertAlmostEqual(error / (damping / stiffness + 1 / damping), 0.5, delta=0.01)
            self.assertAlmostEqual(effort / (stiffness**2 / damping), 0.5, delta=0.01)


if __name__ == "__main__":
    unittest.main(verbosity=2)
