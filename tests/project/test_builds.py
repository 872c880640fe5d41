"""Other builds of the same source give the same bytes, embedded runs are clean under the
sanitizers, and an installed library can be used."""

import os
import shutil
import subprocess
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
TABLES = ["front.csv", "population.csv", "history.csv"]
PROBLEMS = ["zdt3", "zdt4", "zdt6", "dtlz4", "dtlz6", "dtlz7", "tnk", "welded_beam"]
STUDIES = [[f"problem.name={name}"] for name in PROBLEMS]
STUDIES.append(["problem.name=dtlz2", "problem.objectives=8"])

# The other algorithms and genomes. cat returns a design as its results.
SHORT = ["islands.count=3", "algorithm.population=7", "stop.evaluations=300"]
MIXTURE = ["problem.command=cat", "variables.a=real 0.1 1 log", "variables.b=integer 0 9"]
MIXTURE += ["variables.c=choice 1 2 4", "variables.d=binary", "variables.e[3]=permutation"]
MIXTURE += ["objectives.f=max", "behaviours.g[6]=grid 0 4 2", *SHORT]
SUBTASKS = ["objectives.f[2]=max", "behaviours.g[5]=real", "algorithm.name=cmoea"]
STUDIES += [
    ["problem.name=rosenbrock", "algorithm.name=cmaes", *SHORT],
    [*MIXTURE, "algorithm.name=mapelites+auto+nsga2+nsga3+moead+smsemoa+gde3", "islands.count=7"],
    [*MIXTURE, *SUBTASKS],
]
SETTINGS = ["islands.count=7", "algorithm.population=21", "stop.evaluations=8000"]
SETTINGS.append("algorithm.name=nsga2+auto+nsga3+moead+smsemoa+gde3")


def call(*command, **environment):
    done = subprocess.run(
        [str(word) for word in command],
        env=os.environ | {"UBSAN_OPTIONS": "halt_on_error=1"} | environment,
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


def tables_of_all(program, *settings):
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(lambda study: tables_of([program], [*study, *settings]), STUDIES))


class Builds(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.expected = tables_of_all(os.environ["POLYDEME"])

    def set_up(self, compiler, *options):
        if not shutil.which(compiler):
            self.skipTest(f"{compiler} is not installed")
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        places = [f"--prefix={folder}/prefix", "--libdir=lib"]
        options = ["--werror", "-Dbenchmarks=disabled", *places, *options]
        call("meson", "setup", folder, SOURCE, *options, CC=compiler)
        return folder

    def install(self, compiler, *options):
        folder = self.set_up(compiler, "-Dtests=disabled", *options)
        call("meson", "install", "-C", folder)
        return folder / "prefix"

    def expect_same_bytes(self, program):
        for simd in ["auto", "portable"]:
            found = tables_of_all(program, f"run.simd={simd}")
            for study, tables, expected in zip(STUDIES, found, self.expected, strict=True):
                with self.subTest(study=study, simd=simd):
                    self.assertTrue(tables == expected)
        for ranks in [2, 3, 7, 16]:
            with self.subTest(ranks=ranks):
                tables = tables_of([os.environ["MPIEXEC"], "-n", ranks, program], STUDIES[0])
                self.assertTrue(tables == self.expected[0])

    def test_gcc_without_optimisation_under_the_sanitizers(self):
        folder = self.set_up("gcc", "-Doptimization=0", "-Db_sanitize=address,undefined")
        programs = [f"tests/embedding/test_{name}" for name in ("driving", "models", "ranks")]
        call("ninja", "-C", folder, "polydeme", *programs)
        call(folder / programs[0])
        call(folder / programs[1])
        call(os.environ["MPIEXEC"], "-n", 3, folder / programs[2])
        self.expect_same_bytes(folder / "polydeme")

    def test_gcc_tuned_for_this_processor(self):
        prefix = self.install("gcc", "-Doptimization=3", "-Dc_args=-march=native")
        self.expect_same_bytes(prefix / "bin/polydeme")

    def test_clang_and_a_program_on_the_installed_library(self):
        prefix = self.install("clang", "-Doptimization=3")
        self.expect_same_bytes(prefix / "bin/polydeme")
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
