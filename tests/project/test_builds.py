"""Other builds of the same source give the same bytes, and an installed library can be used."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
TABLES = ["front.csv", "population.csv", "history.csv"]
PROBLEMS = ["zdt3", "zdt4", "zdt6", "dtlz4", "dtlz6", "dtlz7", "tnk", "welded_beam"]
STUDIES = [[f"problem.name={name}"] for name in PROBLEMS]
STUDIES.append(["problem.name=dtlz2", "problem.objectives=8"])
SETTINGS = ["islands.count=7", "algorithm.population=21", "stop.evaluations=8000"]


def call(*command, **environment):
    done = subprocess.run(
        [str(word) for word in command],
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=300,
        check=False,
    )
    if done.returncode != 0:
        raise AssertionError(f"{command} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def tables_of(launch, study):
    with tempfile.TemporaryDirectory() as out:
        call(*launch, "run", os.devnull, "--out", out, *[f"--set={s}" for s in SETTINGS + study])
        return [Path(out, name).read_bytes() for name in TABLES]


class Builds(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.expected = [tables_of([os.environ["POLYDEME"]], study) for study in STUDIES]

    def build(self, compiler, *options):
        if not shutil.which(compiler):
            self.skipTest(f"{compiler} is not installed")
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        unwanted = ["-Dtests=disabled", "-Dbenchmarks=disabled"]
        places = [f"--prefix={folder}/prefix", "--libdir=lib"]
        call(
            "meson", "setup", folder, SOURCE, "--werror", *unwanted, *places, *options, CC=compiler
        )
        call("meson", "install", "-C", folder)
        return folder / "prefix"

    def expect_same_bytes(self, prefix):
        program = prefix / "bin/polydeme"
        for study, expected in zip(STUDIES, self.expected, strict=True):
            for simd in ["auto", "portable"]:
                with self.subTest(study=study, simd=simd):
                    tables = tables_of([program], [*study, f"run.simd={simd}"])
                    self.assertTrue(tables == expected)
        for ranks in [2, 3, 7, 16]:
            with self.subTest(ranks=ranks):
                tables = tables_of([os.environ["MPIEXEC"], "-n", ranks, program], STUDIES[0])
                self.assertTrue(tables == self.expected[0])

    def test_gcc_without_optimisation(self):
        self.expect_same_bytes(self.build("gcc", "-Doptimization=0"))

    def test_gcc_tuned_for_this_processor(self):
        self.expect_same_bytes(self.build("gcc", "-Doptimization=3", "-Dc_args=-march=native"))

    def test_clang_and_a_program_on_the_installed_library(self):
        prefix = self.build("clang", "-Doptimization=3")
        self.expect_same_bytes(prefix)
        flags = call(
            "pkg-config",
            "--cflags",
            "--libs",
            "polydeme",
            PKG_CONFIG_PATH=f"{prefix}/lib/pkgconfig",
        )
        call("clang", SOURCE / "examples/library.c", "-o", prefix / "example", *flags.split())
        outputs = [
            call(
                os.environ["MPIEXEC"], "-n", n, prefix / "example", LD_LIBRARY_PATH=f"{prefix}/lib"
            )
            for n in (1, 3)
        ]
        self.assertGreater(len(outputs[0].splitlines()), 20)
        self.assertEqual(outputs[0], outputs[1])


if __name__ == "__main__":
    unittest.main(verbosity=2)
